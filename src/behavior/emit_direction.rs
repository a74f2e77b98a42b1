//! ChangeEmitDirection: at birth, tilts the velocity by exactly `angle` toward a random side.

use std::f32::consts::TAU;

use super::{Block, Kernel};
use crate::generator::Value;
use crate::random::Random;
use crate::simd::V3;
use crate::store::columns::VELOCITY;

pub struct ChangeEmitDirection(pub Value);

impl Kernel for ChangeEmitDirection {
    fn birth(&self, Block { rows, progress, work, .. }: &mut Block, random: &mut Random) {
        for (cell, &mut angle) in rows.groups(VELOCITY).iter().zip(self.0.fill(progress, rows, &mut work.values[0])) {
            let velocity = V3::unpack(cell.get());
            let heading = velocity.unit_or(V3::Z);
            let hinge = V3::Z.cross(heading).unit_or(V3::X).turn(heading, random.lanes() * TAU);
            cell.set(velocity.turn(hinge, angle).pack());
        }
    }
}
