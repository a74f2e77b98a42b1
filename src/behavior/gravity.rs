//! GravityForce: `v += d · magnitude · dt / |d|³`, where `d` points to the centre.

use glam::Vec3;

use super::{Block, Kernel, add_to};
use crate::simd::{F4, V3};
use crate::store::columns::{POSITION, VELOCITY};

pub struct Gravity {
    pub center: Vec3,
    pub magnitude: f32,
}

impl Kernel for Gravity {
    fn step(&self, Block { rows, around, .. }: &mut Block) {
        let (center, pull) = (V3::splat(self.center + around.origin), F4::splat(self.magnitude * around.dt));
        let pulls = rows.groups(POSITION).iter().map(|position| {
            let toward = center - V3::unpack(position.get());
            let squared = toward.dot(toward);
            toward * ((pull / (squared * squared.sqrt())) & squared.gt(F4::splat(1e-12)))
        });
        add_to(rows, VELOCITY, pulls);
    }
}
