//! Moving, turning and scaling a shape within its emitter.

use glam::{Mat3, Quat, Vec3};

use super::form::Launch;
use crate::generator::Vector;
use crate::schema::{Node, Setting, Table, key, table};
use crate::simd::V3;
use crate::store::Parameters;

table! {
    /// Where a shape lies within its emitter. They leave the particles' sizes and the behaviours' axes alone.
    pub struct Transform = Table::named("transform");
    keys {
        /// Moves it.
        position: Option<Vector> = key("position").unit("units"),
        /// Turns it, and its headings.
        _rotation: Option<Quat> = key("rotation").unit("rad"),
        /// Stretches it along its own axes. Speeds stay as they are.
        scale: Option<Vector> = key("scale").of(Vector::EXTENT),
        /// An uneven `scale` bends the headings too.
        scales_headings: bool = key("scaleHeadings").optional(),
    }
    derived(_node) {
        axes: Mat3 = Mat3::from_quat(_rotation.unwrap_or_default()),
    }
}

impl Transform {
    /// `None` if the shape has none of the keys.
    pub fn given(shape: &Node) -> Option<Box<Transform>> {
        let it = Transform::compile(shape);
        (it.position.is_some() || it._rotation.is_some() || it.scale.is_some()).then(|| Box::new(it))
    }

    #[inline(never)]
    pub fn apply(&self, launch: &mut Launch, parameters: &Parameters) {
        let scale = self.scale.as_ref().map_or(Vec3::ONE, |scale| scale.get(parameters));
        let position = self.position.as_ref().map_or(Vec3::ZERO, |position| position.get(parameters));
        launch.position = self.turn(launch.position, scale) + V3::splat(position);
        launch.heading = if self.scales_headings {
            self.turn(launch.heading, scale).unit_or(V3::ZERO) * launch.heading.length()
        } else {
            self.turn(launch.heading, Vec3::ONE.copysign(scale))
        };
    }

    #[inline(never)]
    fn turn(&self, vectors: V3, scale: Vec3) -> V3 {
        (vectors * V3::splat(scale)).transform(&self.axes)
    }
}
