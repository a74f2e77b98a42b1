//! An effect's parameters, as its plays need them.

use crate::json::Json;
use crate::schema::Range;
use crate::schema::parameters::{ParameterType, default_of, range_of};
use crate::store::{ParameterValue, Parameters};

pub struct Parameter {
    pub name: String,
    pub holds: ParameterType,
    range: Range,
}

impl Parameter {
    /// The nearest value that it may have.
    #[inline(never)]
    pub fn limit(&self, mut value: ParameterValue) -> ParameterValue {
        value[..self.width()].iter_mut().for_each(|part| *part = self.range.nearest(*part));
        value
    }

    pub fn width(&self) -> usize {
        match self.holds {
            ParameterType::Number => 1,
            ParameterType::Vector => 3,
            ParameterType::Color => 4,
        }
    }
}

/// The parameters of settled declarations, and their defaults.
pub fn compile(declarations: &Json) -> (Vec<Parameter>, Parameters) {
    let mut parameters = Vec::new();
    let mut defaults = Vec::new();
    for (name, json) in declarations.entries() {
        parameters.push(Parameter { name: name.clone(), holds: ParameterType::of(json), range: range_of(json) });
        defaults.push(default_of(json));
    }
    (parameters, Parameters::new(defaults))
}
