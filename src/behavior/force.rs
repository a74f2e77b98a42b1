//! ApplyForce and ForceOverLife: accelerations that do not depend on position.

use glam::{Mat3, Vec3};

use super::{Block, Kernel, add_to, add_uniform};
use crate::generator::{Value, vectors};
use crate::simd::{F4, V3};
use crate::store::columns::VELOCITY;

/// `v += direction · magnitude(0) · dt`, in simulation space.
pub struct ApplyForce {
    pub direction: Vec3,
    pub magnitude: Value,
}

impl Kernel for ApplyForce {
    fn step(&self, Block { rows, work, around, .. }: &mut Block) {
        let push = self.direction * around.dt;
        if self.magnitude.samples(rows).is_empty() {
            return add_uniform(rows, VELOCITY, push * self.magnitude.at(0.0, 0.0) as f32);
        }
        work.parameter.fill(F4::ZERO);
        let magnitudes = self.magnitude.fill(&work.parameter, rows, &mut work.values[0]);
        add_to(rows, VELOCITY, magnitudes.iter().map(|&magnitude| V3::splat(push) * magnitude));
    }
}

/// `v += F(t) · dt`, with `F` in world axes.
pub struct ForceOverLife(pub [Value; 3]);

impl Kernel for ForceOverLife {
    fn step(&self, Block { rows, progress, work, around, .. }: &mut Block) {
        let to_simulation =
            if around.world_space { Mat3::IDENTITY } else { around.placement.force_to_local() } * around.dt;
        if let [Some(x), Some(y), Some(z)] = self.0.each_ref().map(Value::constant) {
            return add_uniform(rows, VELOCITY, to_simulation * Vec3::new(x as f32, y as f32, z as f32));
        }
        let forces = vectors(&self.0, progress, rows, &mut work.values);
        add_to(rows, VELOCITY, forces.map(|force| force.transform(&to_simulation)));
    }
}
