//! `v *= e^(-rate(t) · dt)`, which is exact for any step and never turns a particle round.

use super::kernel::{Block, Kernel, Reads};
use crate::generator::Value;
use crate::schema::{Range, Table, key, table};
use crate::store::ColumnSet;
use crate::store::columns::VELOCITY;

table! {
    /// Slows a particle: after `s` seconds, its velocity is `e^(-rate × s)` of what it was.
    pub struct Drag = Table::typed("Drag");
    keys {
        /// How fast the velocity decays.
        rate: Value = key("rate").default(1.0).advised(Range::NOT_NEGATIVE).unit("1/s"),
    }
}

impl Kernel for Drag {
    fn writes(&self) -> ColumnSet {
        ColumnSet::of(VELOCITY)
    }

    fn reads(&self, _world_space: bool) -> Reads {
        Reads::Nothing
    }

    fn step(&self, Block { rows, progress, work, uniforms, .. }: &mut Block) {
        let rates = self.rate.fill(progress, rows, &mut work.parameter);
        for (velocity, &mut rate) in rows.groups(VELOCITY).iter().zip(rates) {
            let [a, b, c] = velocity.get();
            let [x, y, z] = (rate * -uniforms.dt).exp().spread();
            velocity.set([a * x, b * y, c * z]);
        }
    }
}
