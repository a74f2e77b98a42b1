//! ColorOverLife and ColorBySpeed: `colour = startColor · color(x)`.

use super::parameter::Parameter;
use super::{Block, Kernel};
use crate::generator::{Color, Shading};
use crate::store::columns::{COLOR, PREVIOUS_COLOR, START_COLOR};

pub struct ColorChange(pub Color, pub Parameter);

impl Kernel for ColorChange {
    fn step(&self, block: &mut Block) {
        let xs = self.1.lanes(block.progress, &block.rows, &mut block.work.parameter);
        let around = block.around;
        let noise_seed = around.seed.wrapping_add(around.step.wrapping_mul(0x85eb_ca6b));
        let saved = if std::mem::take(&mut block.unsaved.color) { PREVIOUS_COLOR } else { COLOR };
        self.0.shade(xs, &block.rows, &Shading { base: START_COLOR, tint: around.tint, out: COLOR, saved, noise_seed });
    }

    fn is_appearance(&self) -> bool {
        true
    }
}
