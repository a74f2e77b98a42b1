//! The records that are drawn with one call.

use super::bounds::Bounds;
use super::records::{Format, RecordKind};
use super::sort::Sorter;
use super::view::View;
use super::{ribbons, sprites};
use crate::effect::EmitterSpec;
use crate::emitter::Emitter;
use crate::simd::F4;

/// Sprites are written four at a time, so a buffer has a group to spare.
const SPARE_RECORDS: usize = 4;

pub struct Batch {
    pub format: Format,
    /// How far the instanced geometry reaches from its origin.
    pub reach: f32,
    pub count: usize,
    /// The whole buffer, which a renderer binds as a view.
    pub records: Vec<F4>,
    /// Records in the order they were made, while sorting.
    unsorted: Vec<F4>,
}

impl Batch {
    pub fn new(format: Format, reach: f32) -> Batch {
        Batch { format, reach, count: 0, records: Vec::new(), unsorted: Vec::new() }
    }

    /// Appends an emitter's records, unless the view culls them. The emitter must write this batch's kind.
    #[inline(always)]
    pub fn add(&mut self, emitter: &mut Emitter, spec: &EmitterSpec, fraction: f32, view: &View) {
        let buffer = if view.backward.is_some() { &mut self.unsorted } else { &mut self.records };
        let added = write(emitter, spec, fraction, &self.format, buffer, self.count);
        if let Some(planes) = &view.frustum {
            let stride = self.format.stride;
            let records = buffer.get(self.count * stride..(self.count + added) * stride).unwrap_or_default();
            if !Bounds::EMPTY.around(records, &self.format, self.reach).meets(planes) {
                return;
            }
        }
        self.count += added;
    }

    /// Ends a sorted fill. Without the memory to sort, nothing is drawn.
    pub fn sort(&mut self, sorter: &mut Sorter, backward: F4) {
        if self.count == 0 {
            return;
        }
        let unsorted = &self.unsorted[..self.count * self.format.stride];
        let is_sorted = make_room(&mut self.records, self.count, self.format.stride)
            && sorter.back_to_front(unsorted, &self.format, backward, &mut self.records);
        if !is_sorted {
            self.count = 0;
        }
    }
}

/// Grows `bounds` to hold what an emitter would draw now. Its records are made in `scratch`.
pub fn drawn_bounds(
    bounds: Bounds,
    emitter: &mut Emitter,
    spec: &EmitterSpec,
    fraction: f32,
    reach: f32,
    scratch: &mut Vec<F4>,
) -> Bounds {
    let format = Format::new(RecordKind::of(spec), false);
    let count = write(emitter, spec, fraction, &format, scratch, 0);
    bounds.around(&scratch[..count * format.stride], &format, reach)
}

/// Writes an emitter's records after the first `kept`, and returns how many: none if there is no memory.
fn write(
    emitter: &mut Emitter,
    spec: &EmitterSpec,
    fraction: f32,
    format: &Format,
    buffer: &mut Vec<F4>,
    kept: usize,
) -> usize {
    let needed = match spec.trail() {
        Some(trail) => ribbons::count(emitter, trail.ring),
        None => emitter.store.count(),
    };
    if !make_room(buffer, kept + needed, format.stride) {
        return 0;
    }
    let out = &mut buffer[kept * format.stride..];
    match spec.trail() {
        Some(trail) => ribbons::write(emitter, spec, trail.ring, fraction, out),
        None => sprites::write(emitter, spec, fraction, format, out),
    }
    needed
}

/// False if there is no memory.
#[inline(always)]
fn make_room(buffer: &mut Vec<F4>, records: usize, stride: usize) -> bool {
    #[cold]
    fn grow(buffer: &mut Vec<F4>, records: usize, stride: usize) -> bool {
        let len = records.max(64).next_power_of_two().saturating_mul(stride);
        buffer.try_reserve_exact(len - buffer.len()).map(|()| buffer.resize(len, F4::ZERO)).is_ok()
    }
    let records = records + SPARE_RECORDS;
    records.saturating_mul(stride) <= buffer.len() || grow(buffer, records, stride)
}
