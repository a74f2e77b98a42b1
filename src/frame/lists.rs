//! All the draw lists of a world, as its updates paint them.

use std::f32::consts::FRAC_1_SQRT_2;

use super::arrange::Arranger;
use super::batch::drawn_bounds;
use super::bounds::Bounds;
use super::easel::Easel;
use super::list::DrawList;
use super::slots::Slots;
use crate::simd::F4;
use crate::store::RowMove;
use crate::world::{Instance, Painter};

/// How far a unit quad reaches from its centre.
const QUAD_REACH: f32 = FRAC_1_SQRT_2;

#[derive(Default)]
pub struct DrawLists {
    pub slots: Slots<DrawList>,
    pub easel: Box<Easel>,
    /// Records that are made only to find their bounds or their lights.
    pub measured: Vec<F4>,
    arranger: Arranger,
}

impl DrawLists {
    /// Grows `bounds` to hold one emitter of an instance, or all, with the largest geometry that each is routed to.
    #[inline(never)]
    pub fn bounds_of(&mut self, mut bounds: Bounds, instance: &mut Instance, only: Option<usize>) -> Bounds {
        for index in (0..instance.emitters.len()).filter(|&index| only.is_none_or(|only| only == index)) {
            let reaches = self.slots.iter_mut().filter_map(|list| list.reach_of(instance, index));
            let reach = reaches
                .reduce(f32::max)
                .unwrap_or(QUAD_REACH + instance.effect.0.emitters[index].stance.pivot.length());
            bounds =
                drawn_bounds(bounds, instance, index, reach, &mut self.easel, &mut self.arranger, &mut self.measured);
        }
        bounds
    }

    /// Whether some list knows of the play, and none shows it.
    #[inline(never)]
    pub fn hide(&mut self, instance: &Instance) -> bool {
        self.slots.iter_mut().any(|list| list.has_hidden)
            && self.slots.iter_mut().filter_map(|list| list.shows(instance)).max() == Some(false)
    }
}

/// Only this one takes blocks. Any other is filled after the step.
fn first_filling(slots: &mut Slots<DrawList>) -> Option<&mut DrawList> {
    slots.iter_mut().find(|list| list.is_filling())
}

impl Painter for DrawLists {
    fn paint(&mut self, instances: &mut [Instance]) {
        for list in self.slots.iter_mut() {
            list.add(instances, &mut self.easel);
        }
    }

    fn begin_blocks(&mut self, instance: &Instance, emitter: usize) -> bool {
        first_filling(&mut self.slots).is_some_and(|list| list.begin_blocks(instance, emitter))
    }

    fn paint_block(&mut self, instance: &mut Instance, emitter: usize, first_row: usize) {
        if let Some(list) = first_filling(&mut self.slots) {
            list.add_block(instance, emitter, first_row, &mut self.easel);
        }
    }

    fn end_blocks(&mut self, instance: &Instance, emitter: usize, moves: &[RowMove]) {
        if let Some(list) = first_filling(&mut self.slots) {
            list.end_blocks(instance, emitter, moves);
        }
    }
}
