//! RotationOverLife, RotationBySpeed and Rotation3DOverLife.

use glam::Vec3;

use super::parameter::Parameter;
use super::{Block, Kernel};
use crate::generator::{Rotation, Value, turn_about};
use crate::store::Column;
use crate::store::columns::ROTATION;

/// `angle += angularVelocity(x) · dt`. A mesh turns about its own Z.
pub struct Spin {
    pub angular_velocity: Value,
    pub parameter: Parameter,
    pub quaternion: Option<Column<[f32; 4]>>,
}

impl Kernel for Spin {
    fn step(&self, Block { rows, progress, work, around, .. }: &mut Block) {
        let xs = self.parameter.lanes(progress, rows, &mut work.parameter);
        let speeds = self.angular_velocity.fill(xs, rows, &mut work.values[0]);
        if let Some(column) = self.quaternion {
            return turn_about(Vec3::Z, speeds, around.dt, rows, column);
        }
        let dt = around.dt;
        for (angle, &mut speed) in rows.groups(ROTATION).iter().zip(speeds) {
            angle.set(angle.get() + speed * dt);
        }
    }
}

/// `q = q · rotation(t, dt)`.
pub struct Tumble(pub Rotation, pub Column<[f32; 4]>);

impl Kernel for Tumble {
    fn step(&self, block: &mut Block) {
        self.0.turn(block.progress, block.around.dt, &block.rows, self.1, &mut block.work.values);
    }
}
