//! `v += d · magnitude · dt / |d|³`, where `d` points to the centre.

use super::kernel::{Block, Kernel, Reads, add_to};
use crate::generator::{Number, Vector};
use crate::schema::{Table, key, table};
use crate::simd::{F4, V3};
use crate::store::ColumnSet;
use crate::store::columns::{POSITION, VELOCITY};

table! {
    /// Accelerates toward a point by `magnitude / distance²`.
    pub struct Gravity = Table::typed("GravityForce");
    keys {
        /// In simulation space.
        center: Vector = key("center").default_parts(&[0.0; 3]).unit("units"),
        /// The acceleration at a distance of 1.
        magnitude: Number = key("magnitude").default(1.0).unit("units/s²"),
    }
}

impl Kernel for Gravity {
    fn writes(&self) -> ColumnSet {
        ColumnSet::of(VELOCITY)
    }

    fn reads(&self, _world_space: bool) -> Reads {
        Reads::Nothing
    }

    fn step(&self, Block { rows, uniforms, .. }: &mut Block) {
        let scale = uniforms.length_scale;
        let center = V3::splat(self.center.get(rows.parameters()) * scale + uniforms.origin);
        let pull = F4::splat(self.magnitude.get(rows.parameters()) * uniforms.dt * (scale * scale * scale));
        let pulls = rows.groups(POSITION).iter().map(|position| {
            let toward = center - V3::unpack(position.get());
            let squared = toward.dot(toward);
            toward * ((pull / (squared * squared.sqrt())) & squared.gt(F4::splat(1e-12)))
        });
        add_to(rows, VELOCITY, pulls);
    }
}
