//! All the draw lists of a world, as its updates paint them.

use super::easel::Easel;
use super::list::DrawList;
use super::slots::Slots;
use crate::store::RowMove;
use crate::world::{Instance, Painter};

#[derive(Default)]
pub struct DrawLists {
    pub slots: Slots<DrawList>,
    pub easel: Box<Easel>,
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
