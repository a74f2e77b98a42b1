//! Above the limit `L`, `v *= 1 - 20 · dt · dampen · (|v| - L) / |v|`.

use super::kernel::{Block, Kernel, Reads};
use crate::generator::{Number, Value};
use crate::schema::{Range, Table, key, table};
use crate::simd::{F4, V3};
use crate::store::ColumnSet;
use crate::store::columns::VELOCITY;

table! {
    /// Brakes by `20 × dampen` times the speed above a limit, per second.
    pub struct LimitSpeed = Table::typed("LimitSpeedOverLife");
    keys {
        /// The limit.
        limit: Value = key("speed").default(1.0).unit("units/s"),
        /// How hard it brakes.
        dampen: Number = key("dampen").default(1.0).advised(Range::NOT_NEGATIVE),
    }
}

impl Kernel for LimitSpeed {
    fn writes(&self) -> ColumnSet {
        ColumnSet::of(VELOCITY)
    }

    fn reads(&self, _world_space: bool) -> Reads {
        Reads::Nothing
    }

    fn step(&self, Block { rows, progress, work, uniforms, .. }: &mut Block) {
        let strength = 20.0 * uniforms.dt * self.dampen.get(rows.parameters());
        let limits = self.limit.fill(progress, rows, &mut work.parameter);
        for (cell, &mut limit) in rows.groups(VELOCITY).iter().zip(limits) {
            let limit = limit * uniforms.length_scale;
            let [a, b, c] = cell.get();
            let speed = V3::unpack([a, b, c]).length();
            let excess = ((speed - limit) / speed) & speed.gt(limit) & speed.gt(F4::ZERO);
            // Braking stops a particle at most; it never turns it round.
            let [x, y, z] = (F4::ONE - excess * strength).max(F4::ZERO).spread();
            cell.set([a * x, b * y, c * z]);
        }
    }
}
