//! The meshes that plays bear particles on.

use std::rc::Rc;

use wasm_bindgen::prelude::*;

use super::shared::fail;
use super::values::from_js;
use super::world::{RawWorld, instance_id};
use crate::memory;
use crate::shape::Model;
use crate::simd::F4;

#[wasm_bindgen]
pub struct RawModel {
    model: Rc<Model>,
    /// JavaScript writes each pose here.
    pose: Vec<F4>,
}

#[wasm_bindgen]
impl RawModel {
    pub fn read(model: &JsValue, pose_length: usize) -> Option<RawModel> {
        let json = from_js(model).map_err(fail).ok()?;
        memory::require(json.bytes() + pose_length * size_of::<F4>()).map_err(fail).ok()?;
        Some(RawModel { model: Rc::new(Model::new(json)), pose: vec![F4::ZERO; pose_length] })
    }

    pub fn pose_address(&self) -> usize {
        self.pose.as_ptr() as usize
    }
}

#[wasm_bindgen]
impl RawWorld {
    /// Gives a play the pose that has been written, as that at the end of an update of `seconds`, or with 0 of now.
    pub fn pose_mesh(&mut self, id: f64, model: &RawModel, seconds: f64) {
        let step = self.world.step;
        let Ok(instance) = self.world.instance(instance_id(id)) else { return };
        instance.wake();
        let duration = if instance.paused { 0.0 } else { seconds * instance.time_scale / step };
        let lead = instance.step_fraction + instance.carried + duration;
        for (emitter, _) in instance.parts().filter(|(_, spec)| spec.birth.shape.mesh.is_some()) {
            emitter.pose_mesh(&model.model, &model.pose, duration as f32, lead as f32);
            // What moves while a play stands still has jumped.
            if let Some(mesh) = emitter.mesh.as_mut().filter(|_| seconds > 0.0 && duration == 0.0) {
                mesh.stand();
            }
        }
    }

    pub fn remove_mesh(&mut self, id: f64) {
        if let Ok(instance) = self.world.instance(instance_id(id)) {
            instance.emitters.iter_mut().for_each(|emitter| emitter.mesh = None);
        }
    }
}
