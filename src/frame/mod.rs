//! The frame pass: from stores to the interleaved, world-space records that a renderer draws.
//!
//! | Mode | Record, in `vec4`s |
//! |---|---|
//! | sprites | position and angle; size and tile; colour |
//! | stretched | those, then velocity times `speedFactor`, and `lengthFactor` |
//! | mesh | those, then the quaternion |
//! | trail | per segment: the point before and the tile; start and width; end and width; the point after and the segment's place; both colours |
//!
//! A batch for a user's material adds one more: progress through life and a random number that the particle keeps.

mod bounds;
mod ribbons;
mod sort;
mod sprites;

pub use bounds::{Bounds, column_bounds};
use sort::Sorter;

use crate::effect::{EmitterSpec, RenderMode};
use crate::emitter::Emitter;
use crate::simd::F4;
use crate::world::Instance;

/// Everything drawn with one call.
#[derive(Default)]
pub struct Batch {
    /// The whole buffer, which a renderer binds as a view.
    pub records: Vec<F4>,
    pub count: usize,
    /// `vec4`s per record.
    pub stride: usize,
    /// How far the instancing geometry reaches from its origin.
    pub reach: f32,
    is_trail: bool,
    /// Records in the order they were made, while sorting.
    unsorted: Vec<F4>,
}

impl Batch {
    pub fn new(stride: usize, reach: f32) -> Batch {
        Batch { stride, reach, ..Batch::default() }
    }
}

#[derive(Default)]
pub struct Frame {
    pub batches: Vec<Batch>,
    /// The batch of each look.
    pub routes: Vec<u32>,
    /// The view matrix's third row, which gives a point's depth.
    pub sort_by: Option<F4>,
    /// Inward-facing planes.
    pub frustum: Option<[F4; 6]>,
    sorter: Sorter,
    /// Records made only to find their bounds.
    measured: Vec<F4>,
}

fn base_stride(spec: &EmitterSpec) -> usize {
    match spec.mode {
        RenderMode::Sprite => 3,
        RenderMode::Stretched { .. } | RenderMode::Mesh { .. } => 4,
        RenderMode::Trail(_) => ribbons::STRIDE,
    }
}

/// Grows a buffer to hold `records` and a spare group. False if there is no memory.
#[inline(always)]
fn make_room(buffer: &mut Vec<F4>, records: usize, stride: usize) -> bool {
    #[cold]
    fn grow(buffer: &mut Vec<F4>, records: usize, stride: usize) -> bool {
        let len = records.max(64).next_power_of_two().saturating_mul(stride);
        buffer.try_reserve_exact(len - buffer.len()).map(|()| buffer.resize(len, F4::ZERO)).is_ok()
    }
    (records + 4).saturating_mul(stride) <= buffer.len() || grow(buffer, records + 4, stride)
}

/// Appends an emitter's records after the first `count`, and returns how many.
fn write(
    emitter: &mut Emitter,
    spec: &EmitterSpec,
    fraction: f32,
    buffer: &mut Vec<F4>,
    count: usize,
    stride: usize,
) -> usize {
    let needed = match spec.trail() {
        Some(trail) => ribbons::count(emitter, trail.ring),
        None => emitter.store.count(),
    };
    if stride < base_stride(spec) || !make_room(buffer, count + needed, stride) {
        return 0;
    }
    let out = &mut buffer[count * stride..];
    match spec.trail() {
        Some(trail) => ribbons::write(emitter, spec, trail.ring, fraction, out, stride),
        None => sprites::write(emitter, spec, fraction, out, stride),
    }
    needed
}

impl Frame {
    pub fn begin(&mut self) {
        self.batches.iter_mut().for_each(|batch| batch.count = 0);
    }

    pub fn add(&mut self, instance: &mut Instance) {
        if !instance.visible {
            return;
        }
        let fraction = instance.step_fraction as f32;
        for (emitter, spec) in instance.parts().filter(|(emitter, _)| emitter.store.count() > 0) {
            let route = self.routes.get(emitter.look as usize);
            let Some(batch) = route.and_then(|&route| self.batches.get_mut(route as usize)) else { continue };
            let buffer = if self.sort_by.is_some() { &mut batch.unsorted } else { &mut batch.records };
            let added = write(emitter, spec, fraction, buffer, batch.count, batch.stride);
            let records = buffer.get(batch.count * batch.stride..(batch.count + added) * batch.stride).unwrap_or(&[]);
            if self
                .frustum
                .is_none_or(|planes| Bounds::EMPTY.around(records, batch.stride, spec, batch.reach).meets(&planes))
            {
                batch.count += added;
                batch.is_trail = spec.trail().is_some();
            }
        }
    }

    pub fn finish(&mut self) {
        let Some(depth_row) = self.sort_by else { return };
        for batch in self.batches.iter_mut().filter(|batch| batch.count > 0) {
            let unsorted = &batch.unsorted[..batch.count * batch.stride];
            let sorted = make_room(&mut batch.records, batch.count, batch.stride)
                && self.sorter.back_to_front(
                    unsorted,
                    batch.stride,
                    usize::from(batch.is_trail),
                    depth_row,
                    &mut batch.records,
                );
            if !sorted {
                batch.count = 0;
            }
        }
    }

    /// The world-space box around what an emitter would draw now.
    pub fn bounds(&mut self, emitter: &mut Emitter, spec: &EmitterSpec, fraction: f32, so_far: Bounds) -> Bounds {
        let batch = self.routes.get(emitter.look as usize).and_then(|&route| self.batches.get(route as usize));
        let (stride, scratch) = (base_stride(spec), &mut self.measured);
        let count = write(emitter, spec, fraction, scratch, 0, stride);
        let reach = batch.map_or(std::f32::consts::FRAC_1_SQRT_2, |batch| batch.reach);
        so_far.around(&scratch[..count * stride], stride, spec, reach)
    }
}
