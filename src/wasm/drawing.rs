//! The frame pass as a renderer sets it up and reads it.

use wasm_bindgen::prelude::*;

use super::world::{RawWorld, instance_id};
use super::{read_shared, write_shared};
use crate::emitter::NONE;
use crate::frame::{Batch, Bounds};
use crate::simd::F4;

pub(super) fn share_bounds(bounds: Bounds) -> f64 {
    write_shared(&bytemuck::cast::<_, [f32; 8]>([bounds.min, bounds.max]).map(f64::from));
    0.0
}

#[wasm_bindgen]
impl RawWorld {
    /// Starts a batch afresh, freeing what it held.
    pub fn reset_batch(&mut self, index: usize, stride: usize, reach: f32) {
        let batches = &mut self.frame.batches;
        batches.resize_with(batches.len().max(index + 1), Batch::default);
        batches[index] = Batch::new(stride, reach);
    }

    pub fn route(&mut self, look: usize, batch: u32) {
        let routes = &mut self.frame.routes;
        routes.resize(routes.len().max(look + 1), NONE);
        routes[look] = batch;
    }

    pub fn set_look(&mut self, id: f64, emitter: usize, look: u32) {
        if let Ok(Some(emitter)) =
            self.world.instance(instance_id(id)).map(|instance| instance.emitters.get_mut(emitter))
        {
            emitter.look = look;
        }
    }

    /// Reads the depth row and the six frustum planes from the shared buffer.
    pub fn set_view(&mut self, sorts: bool, culls: bool) {
        let [depth_row, planes @ ..]: [F4; 7] = bytemuck::cast(read_shared::<28>().map(|number| number as f32));
        (self.frame.sort_by, self.frame.frustum) = (sorts.then_some(depth_row), culls.then_some(planes));
    }

    /// Makes the frame again without stepping.
    pub fn redraw(&mut self) {
        self.frame.begin();
        self.world.state.instances.iter_mut().for_each(|instance| self.frame.add(instance));
        self.frame.finish();
    }

    /// Returns a batch's count, and shares its address and its length in numbers.
    pub fn batch(&self, index: usize) -> usize {
        self.frame.batches.get(index).map_or(0, |batch| {
            write_shared(&[batch.records.as_ptr() as usize as f64, batch.records.len() as f64 * 4.0]);
            batch.count
        })
    }

    /// Shares the box around the emitters `from..to` of an instance.
    pub fn bounds(&mut self, id: f64, from: usize, to: usize) {
        let mut bounds = Bounds::EMPTY;
        if let Ok(instance) = self.world.instance(instance_id(id)) {
            let fraction = instance.step_fraction as f32;
            for (emitter, spec) in instance.parts().take(to).skip(from) {
                bounds = self.frame.bounds(emitter, spec, fraction, bounds);
            }
        }
        share_bounds(bounds);
    }
}
