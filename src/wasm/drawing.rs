//! Draw lists, and the bounds of what they draw. A list and a batch are named by their index, which `js/core` uses only
//! while they live.

use glam::DVec3;
use js_sys::Object;
use wasm_bindgen::prelude::*;

use super::shared::{SharedBounds, address_of, fail, receive, share, shared_struct, succeeded};
use super::values::set;
use super::world::{RawWorld, instance_id};
use crate::frame::{Batch, Bounds, DrawList, Format, MOST_VALUES, RecordKind, Slots, View};

shared_struct! {
    SharedView {
        forward: [f64; 3],
        view_projection: [[f64; 4]; 4],
    }
}

shared_struct! {
    BatchState {
        count: f64,
        /// Of the whole buffer, with its length in `f32`s.
        address: f64,
        length: f64,
    }
}

shared_struct! {
    LightUpdate {
        eye: [f64; 3],
        seconds: f64,
    }
}

shared_struct! {
    SharedLight {
        x: f64,
        y: f64,
        z: f64,
        /// Times the intensity.
        r: f64,
        g: f64,
        b: f64,
        range: f64,
    }
}

#[inline(never)]
fn list_at(lists: &mut Slots<DrawList>, index: usize) -> &mut DrawList {
    lists.get_mut(index).expect("no such draw list")
}

#[wasm_bindgen]
impl RawWorld {
    pub fn add_list(&mut self) -> Option<usize> {
        self.lists.slots.insert(DrawList::default()).map_err(fail).ok()
    }

    pub fn remove_list(&mut self, list: usize) {
        self.lists.slots.remove(list);
    }

    pub fn set_auto_fill(&mut self, list: usize, auto_fill: bool) {
        list_at(&mut self.lists.slots, list).auto_fill = auto_fill;
    }

    pub fn fill(&mut self, list: usize) {
        list_at(&mut self.lists.slots, list).fill(&mut self.world.state.instances, &mut self.lists.easel);
    }

    /// Reads the parts of a `SharedView` that it is told to use.
    pub fn set_view(&mut self, list: usize, sorts: bool, culls: bool) {
        let view: SharedView = receive();
        let view = View::new(sorts.then_some(view.forward), culls.then_some(&view.view_projection));
        list_at(&mut self.lists.slots, list).view = view;
    }

    pub fn add_batch(&mut self, list: usize, kind: RecordKind, values: Option<usize>, reach: f32) -> Option<usize> {
        list_at(&mut self.lists.slots, list)
            .batches
            .insert(Batch::new(Format::new(kind, values.map(|values| values.min(MOST_VALUES))), reach))
            .map_err(fail)
            .ok()
    }

    pub fn remove_batch(&mut self, list: usize, batch: usize) {
        list_at(&mut self.lists.slots, list).remove_batch(batch);
    }

    pub fn share_batch(&mut self, list: usize, batch: usize) {
        let batch = list_at(&mut self.lists.slots, list).batches.get_mut(batch).expect("no such batch");
        let numbers: &[f32] = bytemuck::cast_slice(&batch.records);
        share(BatchState { count: batch.count as f64, address: address_of(numbers), length: numbers.len() as f64 });
    }

    /// Reads a `LightUpdate`.
    pub fn update_lights(&mut self, list: usize, size: usize, has_eye: bool) {
        let LightUpdate { eye, seconds } = receive();
        let list = list_at(&mut self.lists.slots, list);
        list.lights.begin(size, seconds as f32, has_eye.then(|| DVec3::from(eye).as_vec3()));
        list.gather_lights(&mut self.world.state.instances, &mut self.lists.easel, &mut self.lists.measured);
        list.lights.end();
    }

    pub fn share_light(&mut self, list: usize, index: usize) {
        let slot = &list_at(&mut self.lists.slots, list).lights.slots[index];
        let [x, y, z] = slot.source.position.as_dvec3().to_array();
        let [r, g, b] = (slot.source.color * slot.level).as_dvec3().to_array();
        share(SharedLight { x, y, z, r, g, b, range: slot.source.range.into() });
    }

    pub fn route(&mut self, list: usize, id: f64, emitter: usize, batch: Option<usize>) -> bool {
        let list = list_at(&mut self.lists.slots, list);
        succeeded(self.world.instance(instance_id(id)).and_then(|instance| list.route(instance, emitter, batch)))
    }

    pub fn set_visible(&mut self, list: usize, id: f64, is_visible: bool) -> bool {
        let list = list_at(&mut self.lists.slots, list);
        succeeded(self.world.instance(instance_id(id)).and_then(|instance| list.set_visible(instance, is_visible)))
    }

    /// Shares the box around one emitter of an instance, or around all, with the largest geometry each is routed to.
    pub fn share_bounds(&mut self, id: f64, only: Option<usize>) {
        let mut bounds = Bounds::EMPTY;
        if let Ok(instance) = self.world.instance(instance_id(id)) {
            instance.bring_particles();
            bounds = self.lists.bounds_of(bounds, instance, only);
        }
        share(SharedBounds::from(bounds));
    }
}

/// The `DrawLayout` of a batch, but for the names of its values.
#[wasm_bindgen]
pub fn record_layout(kind: RecordKind, values: Option<usize>) -> Object {
    let format = Format::new(kind, values);
    let attributes = Object::new();
    format.each_attribute(|attribute| {
        let place = Object::new();
        set(&place, "offset", &attribute.offset.into());
        set(&place, "size", &attribute.size.into());
        set(&attributes, attribute.name, &place);
    });
    let layout = Object::new();
    set(&layout, "stride", &(format.stride * 4).into());
    set(&layout, "attributes", &attributes);
    layout
}
