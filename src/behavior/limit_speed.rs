//! LimitSpeedOverLife: above the limit `L`, `v *= 1 - 20 · dt · dampen · (|v| - L) / |v|`.

use super::{Block, Kernel};
use crate::generator::Value;
use crate::simd::{F4, V3};
use crate::store::columns::VELOCITY;

pub struct LimitSpeed {
    pub limit: Value,
    pub dampen: f32,
}

impl Kernel for LimitSpeed {
    fn step(&self, Block { rows, progress, work, around, .. }: &mut Block) {
        let strength = 20.0 * around.dt * self.dampen;
        for (cell, &mut limit) in rows.groups(VELOCITY).iter().zip(self.limit.fill(progress, rows, &mut work.values[0]))
        {
            let [a, b, c] = cell.get();
            let speed = V3::unpack([a, b, c]).length();
            let excess = ((speed - limit) / speed) & speed.gt(limit) & speed.gt(F4::ZERO);
            // Braking stops a particle at most; it never turns it round.
            let [x, y, z] = (F4::ONE - excess * strength).max(F4::ZERO).spread();
            cell.set([a * x, b * y, c * z]);
        }
    }
}
