//! The behaviours that turn particles.

use glam::Vec3;

use super::by_speed::BySpeed;
use super::kernel::{Block, Kernel, Reads, require_mode};
use crate::generator::{Rotation, Value, ValueLanes, turn_about_own};
use crate::schema::{Table, group, key, table};
use crate::simd::F4;
use crate::store::columns::ROTATION;
use crate::store::{Column, ColumnSet, Rows, shared_columns};

table! {
    /// `angle += angularVelocity(t) · dt`. A mesh turns about its own Z, or its `rotationAxis`.
    struct Spin = Table::named("");
    keys {
        /// How fast it turns.
        angular_velocity: Value = key("angularVelocity").default(0.0).unit("rad/s"),
        /// Written by three.quarks.
        _dynamic: () = key("dynamic"),
    }
    derived(node) {
        orientation: Option<Column<[f32; 4]>> = node.find_column(shared_columns::ORIENTATION),
        axes: Option<Column<[f32; 3]>> = node.find_column(shared_columns::ROTATION_AXIS),
    }
}

impl Spin {
    #[inline(never)]
    fn turn(&self, xs: &[F4], rows: &Rows, dt: f32, [speeds, ..]: &mut ValueLanes) {
        let speeds = self.angular_velocity.fill(xs, rows, speeds);
        if let Some(column) = self.orientation {
            return turn_about_own(self.axes, Vec3::Z, speeds, dt, rows, column);
        }
        for (angle, &mut speed) in rows.groups(ROTATION).iter().zip(speeds) {
            angle.set(angle.get() + speed * dt);
        }
    }
}

table! {
    /// Spins a particle about Z.
    pub struct RotationOverLife = Table::typed("RotationOverLife");
    keys {
        spin: Spin = group(),
    }
}

impl Kernel for RotationOverLife {
    fn writes(&self) -> ColumnSet {
        ColumnSet::of(ROTATION)
    }

    fn reads(&self, _world_space: bool) -> Reads {
        Reads::Nothing
    }

    fn step(&self, Block { rows, progress, work, uniforms, .. }: &mut Block) {
        self.spin.turn(progress, rows, uniforms.dt, &mut work.values);
    }
}

table! {
    /// Spins a particle about Z, at a rate that is read at its speed.
    pub struct RotationBySpeed = Table::typed("RotationBySpeed");
    keys {
        spin: Spin = group(),
        speed: BySpeed = group(),
    }
}

impl Kernel for RotationBySpeed {
    fn writes(&self) -> ColumnSet {
        ColumnSet::of(ROTATION)
    }

    fn reads(&self, _world_space: bool) -> Reads {
        Reads::Nothing
    }

    fn step(&self, Block { rows, work, uniforms, .. }: &mut Block) {
        self.spin.turn(self.speed.fractions(rows, uniforms, &mut work.parameter), rows, uniforms.dt, &mut work.values);
    }
}

table! {
    /// Tumbles a particle. Meshes only.
    pub struct Rotation3DOverLife =
        Table::typed("Rotation3DOverLife").rule(|json, at| require_mode(json, "mesh", "RotationOverLife", at));
    keys {
        /// The turn that it makes in a second.
        angular_velocity: Rotation = key("angularVelocity").expected(),
        /// Written by three.quarks.
        _dynamic: () = key("dynamic"),
    }
    derived(node) {
        orientation: Column<[f32; 4]> = node.shared_column(shared_columns::ORIENTATION),
    }
}

impl Kernel for Rotation3DOverLife {
    fn writes(&self) -> ColumnSet {
        ColumnSet::NONE
    }

    fn reads(&self, _world_space: bool) -> Reads {
        Reads::Nothing
    }

    fn step(&self, Block { rows, progress, work, uniforms, .. }: &mut Block) {
        self.angular_velocity.turn(progress, uniforms.dt, rows, self.orientation, &mut work.values);
    }
}
