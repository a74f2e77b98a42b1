//! Setting a play's parameters.

use super::{InstanceId, World, checked};
use crate::schema::{Range, one_of};
use crate::store::ParameterValue;
use crate::{Error, json, limits, memory};

impl World {
    /// Sets a parameter to one number, or to the three of a vector, or to linear RGBA. Its `min` and `max` apply.
    pub fn set_parameter(&mut self, id: InstanceId, name: &str, parts: &[f64]) -> Result<(), Error> {
        let declared = &self.instance(id)?.effect.0.parameters;
        let Some(slot) = declared.iter().position(|parameter| parameter.name == name) else {
            let names: Vec<&str> = declared.iter().map(|parameter| parameter.name.as_str()).collect();
            let remedy = if names.is_empty() { "the effect declares no parameters".into() } else { one_of(&names) };
            return Err(Error::field("name", &json::quoted(name), &remedy));
        };
        let width = declared[slot].width();
        checked("the number of parts", parts.len() as f64, Range::new(width as f64, width as f64))?;
        let mut value = ParameterValue::default();
        for (kept, &part) in value.iter_mut().zip(parts) {
            *kept = checked(name, part, Range::ANY)?;
        }
        self.set_slot(id, slot, value)
    }

    /// The parts must be within [`Range::ANY`].
    pub(crate) fn set_slot(&mut self, id: InstanceId, slot: usize, value: ParameterValue) -> Result<(), Error> {
        let (instance, mut context) = self.split(self.index_of(id)?);
        let Some(value) = instance.effect.0.parameters.get(slot).map(|parameter| parameter.limit(value)) else {
            return Ok(());
        };
        if instance.parameters().is_shared() {
            memory::require(instance.emitters.len() * limits::PARAMETERS * size_of::<ParameterValue>())?;
        }
        instance.note_change();
        for (emitter, spec) in instance.parts() {
            emitter.store.parameters.set(slot, value);
            if spec.derived_look.as_ref().is_some_and(|look| look.is_driven) {
                emitter.renew_revealed_look(spec, &mut context);
            }
        }
        Ok(())
    }
}
