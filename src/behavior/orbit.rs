//! Turns positions, not velocities, about an axis.

use glam::Vec3;

use super::kernel::{Block, Kernel, Reads};
use crate::generator::{Value, Vector};
use crate::schema::{Table, choices, key, table};
use crate::simd::{F4, V3};
use crate::store::columns::POSITION;
use crate::store::{ColumnSet, Rows};

choices! {
    enum Center { Emitter = "emitter", Origin = "origin" }
}

table! {
    /// Turns a particle's position about an axis.
    pub struct Orbit = Table::typed("OrbitOverLife");
    keys {
        /// How fast it circles.
        speed: Value = key("orbitSpeed").default(1.0).unit("rad/s"),
        /// In simulation space. Its length scales the speed.
        axis: Vector = key("axis").default_parts(&[0.0, 1.0, 0.0]),
        /// The axis passes through the emitter, or through the origin of simulation space.
        center: Center = key("center"),
    }
}

impl Kernel for Orbit {
    fn writes(&self) -> ColumnSet {
        ColumnSet::of(POSITION)
    }

    fn reads(&self, world_space: bool) -> Reads {
        if world_space && self.center == Center::Emitter { Reads::Play } else { Reads::Nothing }
    }

    fn step(&self, Block { rows, progress, work, uniforms, .. }: &mut Block) {
        let follows = self.center == Center::Emitter && uniforms.world_space;
        let center = if follows { uniforms.placement.origin() } else { uniforms.origin };
        let speeds = self.speed.fill(progress, rows, &mut work.parameter);
        let axis = self.axis.get(rows.parameters());
        orbit(rows, center, axis.normalize_or(Vec3::Y), speeds, axis.length() * uniforms.dt);
    }
}

/// Turns each position by `speed · seconds` about a unit axis through `center`.
#[inline(never)]
pub fn orbit(rows: &Rows, center: Vec3, axis: Vec3, speeds: &[F4], seconds: f32) {
    let center = V3::splat(center);
    for (cell, &speed) in rows.groups(POSITION).iter().zip(speeds) {
        cell.set(((V3::unpack(cell.get()) - center).turn(V3::splat(axis), speed * seconds) + center).pack());
    }
}
