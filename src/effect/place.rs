//! Where an emitter stands within its effect.

use glam::{Affine3A, Quat, Vec3};

use crate::schema::{Kind, Table, key, table};

table! {
    /// An emitter's transform, relative to the playing instance.
    pub struct Transform = Table::named("");
    keys {
        /// In place of `position`, `rotation` and `scale`.
        matrix: Option<Affine3A> = key("matrix"),
        /// Relative to the playing instance.
        position: Vec3 = key("position").default_parts(&[0.0; 3]).unit("units").unless("matrix"),
        /// Shapes face +Z until this turns them.
        rotation: Quat = key("rotation").unit("rad").unless("matrix"),
        /// Scales the shape and the particles.
        scale: Vec3 = key("scale").of(Kind::EXTENT).default_parts(&[1.0; 3]).unless("matrix"),
    }
}

impl Transform {
    #[inline(never)]
    pub fn affine(&self) -> Affine3A {
        self.matrix
            .unwrap_or_else(|| Affine3A::from_scale_rotation_translation(self.scale, self.rotation, self.position))
    }
}
