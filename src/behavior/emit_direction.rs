//! Scatters the headings of newborns.

use std::f32::consts::TAU;

use super::kernel::{Block, Kernel, Reads};
use crate::generator::{Value, read_at_zero};
use crate::random::{SampleKey, any_direction};
use crate::schema::{Range, Table, key, table};
use crate::simd::{F4, V3};
use crate::store::ColumnSet;
use crate::store::columns::VELOCITY;

table! {
    /// At birth, tilts the velocity toward a random side.
    pub struct ChangeEmitDirection = Table::typed("ChangeEmitDirection");
    keys {
        /// The exact tilt. It is read at 0.
        angle: Value = key("angle").default(0.0).unit("rad").rule(read_at_zero),
        /// Then blends its direction this far toward a random one, keeping the speed.
        randomness: f32 = key("randomness").range(Range::UNIT),
    }
    derived(node) {
        side: SampleKey = node.sample_key(),
    }
}

impl Kernel for ChangeEmitDirection {
    fn writes(&self) -> ColumnSet {
        ColumnSet::NONE
    }

    fn reads(&self, _world_space: bool) -> Reads {
        Reads::Nothing
    }

    fn birth(&self, block: &mut Block) {
        let rows = block.rows;
        self.angle.fill(block.progress, &rows, &mut block.work.parameter);
        for (group, (cell, &angle)) in rows.groups(VELOCITY).iter().zip(&block.work.parameter).enumerate() {
            let velocity = V3::unpack(cell.get());
            let heading = velocity.unit_or(V3::Z);
            let hinge = V3::Z.cross(heading).unit_or(V3::X).turn(heading, block.seeds(group).sample(self.side) * TAU);
            let mut velocity = velocity.turn(hinge, angle);
            if self.randomness > 0.0 {
                let random = any_direction(block.seeds(group), [1, 2].map(|part| self.side.and(part)));
                let speed = velocity.length();
                let blend = velocity * F4::splat(1.0 - self.randomness) + random * (speed * self.randomness);
                velocity = blend.unit_or(random) * speed;
            }
            cell.set(velocity.pack());
        }
    }
}
