//! The records that are drawn with one call.

use super::arrange::Arranger;
use super::bounds::Bounds;
use super::easel::Easel;
use super::records::{Format, RecordKind};
use super::sort::{Sorter, Stack};
use super::sprites::Subject;
use super::view::View;
use crate::effect::{EmitterSpec, SortMode};
use crate::emitter::Emitter;
use crate::memory;
use crate::simd::F4;
use crate::world::Instance;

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
    stacks: Vec<Stack>,
}

impl Batch {
    pub fn new(format: Format, reach: f32) -> Batch {
        Batch { format, reach, count: 0, records: Vec::new(), unsorted: Vec::new(), stacks: Vec::new() }
    }

    pub fn clear(&mut self) {
        self.count = 0;
        self.stacks.clear();
    }

    /// Room for `more` records after the present ones. `None` if there is no memory.
    #[inline(always)]
    pub fn room(&mut self, more: usize, view: &View) -> Option<&mut [F4]> {
        let buffer = if view.backward.is_some() { &mut self.unsorted } else { &mut self.records };
        make_room(buffer, self.count + more, self.format.stride).then(|| &mut buffer[self.count * self.format.stride..])
    }

    /// Takes in the records of one emitter that were written to its room, unless the view culls them.
    #[inline(always)]
    pub fn keep(&mut self, added: usize, view: &View, spec: &EmitterSpec, emitter: &Emitter) {
        let buffer = if view.backward.is_some() { &self.unsorted } else { &self.records };
        // What has a least size on screen can reach into the view from any distance.
        if let Some(planes) = view.frustum.as_ref().filter(|_| spec.stance.min_size == 0.0) {
            let stride = self.format.stride;
            let records = buffer.get(self.count * stride..(self.count + added) * stride).unwrap_or_default();
            if !Bounds::EMPTY.around(records, &self.format, self.reach).meets(planes) {
                return;
            }
        }
        if spec.stance.sort_mode != SortMode::None {
            let origin = emitter.placement.origin();
            memory::push(&mut self.stacks, Stack { first: self.count, count: added, origin });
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
            && sorter.back_to_front(unsorted, &self.format, backward, &self.stacks, &mut self.records);
        if !is_sorted {
            self.count = 0;
        }
    }
}

/// Grows `bounds` to hold what an emitter would draw now. Its records are made in `scratch`.
pub fn drawn_bounds(
    bounds: Bounds,
    instance: &mut Instance,
    index: usize,
    reach: f32,
    easel: &mut Easel,
    arranger: &mut Arranger,
    scratch: &mut Vec<F4>,
) -> Bounds {
    let mut subject = Subject::of(instance, index);
    let format = Format::new(RecordKind::of(subject.spec), None);
    let count = subject.record_count();
    if !make_room(scratch, count, format.stride) {
        return bounds;
    }
    let count = arranger.write(easel, &mut subject, None, (&format, count), scratch);
    bounds.around(&scratch[..count * format.stride], &format, reach)
}

/// False if there is no memory.
#[inline(always)]
pub fn make_room(buffer: &mut Vec<F4>, records: usize, stride: usize) -> bool {
    #[cold]
    fn grow(buffer: &mut Vec<F4>, records: usize, stride: usize) -> bool {
        let len = records.max(64).next_power_of_two().saturating_mul(stride);
        memory::reserve_exact(buffer, len - buffer.len()).then(|| buffer.resize(len, F4::ZERO)).is_some()
    }
    let records = records + SPARE_RECORDS;
    records.saturating_mul(stride) <= buffer.len() || grow(buffer, records, stride)
}
