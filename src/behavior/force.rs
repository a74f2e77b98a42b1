//! Accelerations that do not depend on position.

use glam::{Mat3, Vec3};

use super::kernel::{Block, Kernel, Reads, add_along, add_to, add_uniform};
use crate::generator::{Value, read_at_zero, vectors};
use crate::schema::{Table, key, table};
use crate::simd::F4;
use crate::store::ColumnSet;
use crate::store::columns::VELOCITY;

table! {
    /// Accelerates by `direction × magnitude`.
    pub struct ApplyForce = Table::typed("ApplyForce");
    keys {
        /// In simulation space. Its length counts.
        direction: Vec3 = key("direction").default_parts(&[0.0, -1.0, 0.0]),
        /// It is read at 0; `ForceOverLife` follows a curve.
        magnitude: Value = key("magnitude").default(1.0).unit("units/s²").rule(read_at_zero),
    }
}

impl Kernel for ApplyForce {
    fn writes(&self) -> ColumnSet {
        ColumnSet::of(VELOCITY)
    }

    fn reads(&self, _world_space: bool) -> Reads {
        Reads::Nothing
    }

    fn step(&self, Block { rows, work, uniforms, .. }: &mut Block) {
        let push = self.direction * uniforms.dt;
        if self.magnitude.samples(rows).is_empty() {
            return add_uniform(rows, VELOCITY, push * self.magnitude.formula.at(0.0, 0.0) as f32);
        }
        work.parameter.fill(F4::ZERO);
        let [magnitudes, ..] = &mut work.values;
        add_along(rows, VELOCITY, push, self.magnitude.fill(&work.parameter, rows, magnitudes));
    }
}

table! {
    /// Accelerates along the world's axes.
    pub struct ForceOverLife = Table::typed("ForceOverLife");
    keys {
        /// Along X.
        x: Value = key("x").default(0.0).unit("units/s²"),
        /// Along Y.
        y: Value = key("y").default(0.0).unit("units/s²"),
        /// Along Z.
        z: Value = key("z").default(0.0).unit("units/s²"),
    }
}

impl Kernel for ForceOverLife {
    fn writes(&self) -> ColumnSet {
        ColumnSet::of(VELOCITY)
    }

    fn reads(&self, world_space: bool) -> Reads {
        if world_space { Reads::Nothing } else { Reads::Axes }
    }

    fn step(&self, Block { rows, progress, work, uniforms, .. }: &mut Block) {
        let to_simulation =
            if uniforms.world_space { Mat3::IDENTITY } else { uniforms.placement.force_to_local() } * uniforms.dt;
        let axes = [&self.x, &self.y, &self.z];
        if let [Some(x), Some(y), Some(z)] = axes.map(|axis| axis.formula.constant()) {
            return add_uniform(rows, VELOCITY, to_simulation * Vec3::new(x as f32, y as f32, z as f32));
        }
        let forces = vectors(axes, progress, rows, &mut work.values);
        add_to(rows, VELOCITY, forces.map(|force| force.transform(&to_simulation)));
    }
}
