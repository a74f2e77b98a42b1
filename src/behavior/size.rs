//! SizeOverLife and SizeBySpeed: `size = startSize · size(x)`.

use super::parameter::Parameter;
use super::{Block, Kernel};
use crate::generator::Size;
use crate::store::columns::{PREVIOUS_SIZE, SIZE, START_SIZE};

pub struct SizeChange(pub Size, pub Parameter);

impl Kernel for SizeChange {
    fn step(&self, block: &mut Block) {
        let xs = self.1.lanes(block.progress, &block.rows, &mut block.work.parameter);
        let saved = if std::mem::take(&mut block.unsaved.size) { PREVIOUS_SIZE } else { SIZE };
        self.0.scale(xs, &block.rows, [START_SIZE, SIZE, saved], block.around.size_scale, &mut block.work.values);
    }

    fn is_appearance(&self) -> bool {
        true
    }
}
