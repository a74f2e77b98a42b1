//! InheritVelocity: passes the emitter's motion on to its particles.

use super::{Block, Kernel, add_to};
use crate::generator::Value;
use crate::random::Random;
use crate::simd::V3;
use crate::store::Column;
use crate::store::columns::{POSITION, VELOCITY};

pub struct InheritVelocity {
    pub multiplier: Value,
    /// Displace on every step, instead of adding to the velocity at birth.
    pub current: bool,
}

impl InheritVelocity {
    fn add(&self, Block { rows, progress, work, around, .. }: &mut Block, column: Column<[f32; 3]>, seconds: f32) {
        let motion = V3::splat(around.localise(around.velocity) * seconds);
        add_to(
            rows,
            column,
            self.multiplier.fill(progress, rows, &mut work.values[0]).iter().map(|&share| motion * share),
        );
    }
}

impl Kernel for InheritVelocity {
    fn birth(&self, block: &mut Block, _: &mut Random) {
        if !self.current {
            self.add(block, VELOCITY, 1.0);
        }
    }

    fn step(&self, block: &mut Block) {
        if self.current {
            block.save_positions();
            self.add(block, POSITION, block.around.dt);
        }
    }
}
