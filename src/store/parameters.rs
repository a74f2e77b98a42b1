//! The values of a play's parameters, as its generators read them.

use std::rc::Rc;

/// A number uses the first part, and a vector the first three.
pub type ParameterValue = [f64; 4];

/// In the order of their declarations. Plays and snapshots share a list until one of them changes it.
#[derive(Clone, Default, PartialEq)]
pub struct Parameters(Option<Rc<Vec<ParameterValue>>>);

impl Parameters {
    pub const NONE: &Parameters = &Parameters(None);

    pub fn new(values: Vec<ParameterValue>) -> Parameters {
        Parameters((!values.is_empty()).then(|| Rc::new(values)))
    }

    #[inline(always)]
    pub fn get(&self, slot: usize) -> ParameterValue {
        self.0.as_ref().and_then(|values| values.get(slot)).copied().unwrap_or_default()
    }

    /// Four for each.
    pub fn numbers(&self) -> &[f64] {
        self.0.as_ref().map_or(&[], |values| values.as_flattened())
    }

    /// True if [`Parameters::set`] will allocate.
    #[inline(always)]
    pub fn is_shared(&self) -> bool {
        self.0.as_ref().is_some_and(|values| Rc::strong_count(values) > 1)
    }

    #[inline(never)]
    pub fn set(&mut self, slot: usize, value: ParameterValue) {
        if let Some(kept) = self.0.as_mut().and_then(|values| Rc::make_mut(values).get_mut(slot)) {
            *kept = value;
        }
    }
}
