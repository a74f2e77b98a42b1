//! Displaces particles, then turns them about the emitter's X, Y and Z, then pushes them outward.

use glam::{Mat3, Vec3};

use super::kernel::{Block, Kernel, Reads, add_along};
use super::orbit::orbit;
use super::steering::Space;
use super::world_axes::RunSpaces;
use crate::generator::{Value, Vector};
use crate::schema::{Key, Table, key, table};
use crate::simd::V3;
use crate::store::columns::POSITION;
use crate::store::{Column, ColumnSet, MaybeIndex, shared_columns};

const fn speed(name: &'static str, unit: &'static str) -> Key {
    key(name).default(0.0).unit(unit)
}

table! {
    /// Moves a particle along the axes, then around the emitter's axes, then outward. Its velocity stays as it is.
    pub struct VelocityOverLife = Table::typed("VelocityOverLife");
    keys {
        /// Along X.
        linear_x: Value = speed("linearX", "units/s"),
        /// Along Y.
        linear_y: Value = speed("linearY", "units/s"),
        /// Along Z.
        linear_z: Value = speed("linearZ", "units/s"),
        /// Whose axes the linear part follows: the emitter's or the world's.
        space: Space = key("space"),
        /// Around X.
        orbital_x: Value = speed("orbitalX", "rad/s"),
        /// Around Y.
        orbital_y: Value = speed("orbitalY", "rad/s"),
        /// Around Z.
        orbital_z: Value = speed("orbitalZ", "rad/s"),
        /// Away from the centre.
        radial: Value = speed("radial", "units/s"),
        /// The centre, relative to the emitter.
        offset: Vector = key("orbitalOffset").default_parts(&[0.0; 3]).unit("units"),
    }
    derived(node) {
        /// There when particles follow sub-emitter runs, each in its own space, and move along the world's axes.
        anchor: Option<Column<MaybeIndex>> = node.find_column(shared_columns::ANCHOR).filter(|_| space == Space::World),
    }
}

fn is_used(speed: &Value) -> bool {
    speed.formula.constant() != Some(0.0)
}

impl Kernel for VelocityOverLife {
    fn writes(&self) -> ColumnSet {
        ColumnSet::of(POSITION)
    }

    fn reads(&self, world_space: bool) -> Reads {
        if world_space || self.anchor.is_some() { Reads::Play } else { Reads::Axes }
    }

    fn acts_in_world(&self) -> bool {
        self.space == Space::World
    }

    fn step(&self, Block { rows, progress, work, uniforms, runs, .. }: &mut Block) {
        let placement = uniforms.placement;
        let mut axes = if uniforms.world_space { placement.axes } else { Mat3::IDENTITY };
        // In a mirror, things also go round the other way.
        let mut sense = 1.0;
        if uniforms.world_space && uniforms.mirrors && placement.is_mirrored() {
            axes.x_axis = -axes.x_axis;
            sense = -1.0;
        }
        let scale = uniforms.length_scale;
        let linear_axes = match self.space {
            Space::Local => axes * scale,
            Space::World if uniforms.world_space => Mat3::IDENTITY * scale,
            Space::World => placement.world_to_local() * placement.motion_scale.factor,
        };
        let speeds = &mut work.parameter;
        for (axis, speed) in [&self.linear_x, &self.linear_y, &self.linear_z].into_iter().enumerate() {
            if !is_used(speed) {
                continue;
            }
            let speeds = speed.fill(progress, rows, speeds);
            if let Some(anchor) = self.anchor.filter(|_| !uniforms.world_space) {
                let velocities = &mut speeds.iter().map(|&speed| V3::splat(Vec3::AXES[axis]) * speed);
                RunSpaces { anchor, runs, uniforms }.add(rows, POSITION, velocities);
            } else {
                add_along(rows, POSITION, linear_axes.col(axis) * uniforms.dt, speeds);
            }
        }

        let center = if uniforms.world_space { placement.origin() } else { Vec3::ZERO }
            + axes * (self.offset.get(rows.parameters()) * scale);
        for (axis, speed) in [&self.orbital_x, &self.orbital_y, &self.orbital_z].into_iter().enumerate() {
            if is_used(speed) {
                orbit(rows, center, axes.col(axis) * sense, speed.fill(progress, rows, speeds), uniforms.dt);
            }
        }
        if is_used(&self.radial) {
            for (cell, &mut speed) in rows.groups(POSITION).iter().zip(self.radial.fill(progress, rows, speeds)) {
                let position = V3::unpack(cell.get());
                let outward = (position - V3::splat(center)).unit_or(V3::ZERO);
                cell.set((position + outward * (speed * (uniforms.dt * scale))).pack());
            }
        }
    }
}
