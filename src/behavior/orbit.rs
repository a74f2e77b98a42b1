//! OrbitOverLife: turns positions, not velocities, about an axis.

use glam::Vec3;

use super::{Block, Kernel};
use crate::generator::Value;
use crate::simd::V3;
use crate::store::columns::POSITION;

pub struct Orbit {
    pub speed: Value,
    /// Its length scales the speed.
    pub axis: Vec3,
    /// Otherwise the axis passes through the origin of simulation space.
    pub about_emitter: bool,
}

impl Kernel for Orbit {
    fn step(&self, block: &mut Block) {
        block.save_positions();
        let Block { rows, progress, work, around, .. } = block;
        let follows = self.about_emitter && around.world_space;
        let center = V3::splat(if follows { around.placement.origin() } else { around.origin });
        let (axis, scale) = (V3::splat(self.axis.normalize_or(Vec3::Y)), self.axis.length() * around.dt);
        for (cell, &mut speed) in rows.groups(POSITION).iter().zip(self.speed.fill(progress, rows, &mut work.values[0]))
        {
            cell.set(((V3::unpack(cell.get()) - center).turn(axis, speed * scale) + center).pack());
        }
    }
}
