//! The box.

use glam::Vec3;

use super::form::{Form, Launch, Placing, length};
use super::transform::Transform;
use crate::generator::{Number, Vector};
use crate::random::SampleKey;
use crate::schema::{Table, Unread, choices, group, key, table};
use crate::simd::{F4, V3};

const SIDE: SampleKey = SampleKey::named("shape.emitFrom");
const AXES: [SampleKey; 3] =
    [SampleKey::named("shape.width"), SampleKey::named("shape.height"), SampleKey::named("shape.depth")];

choices! {
    enum EmitFrom { Volume = "volume", Faces = "faces", Edges = "edges" }
}

table! {
    /// Births in or on a box, heading along +Z.
    pub struct Cuboid = Table::typed("box");
    keys {
        /// Along X.
        width: Number = length("width"),
        /// Along Y.
        height: Number = length("height"),
        /// Along Z.
        depth: Number = length("depth"),
        /// The part that births are spread over.
        emit_from: EmitFrom = key("emitFrom").numbered(),
        /// How far faces and edges reach toward the centre, from 0 to 1.
        thickness: Vector = key("boxThickness").of(Vector::EXTENT).default_parts(&[0.0; 3]),
        _transform: Unread<Transform> = group(),
    }
}

impl Form for Cuboid {
    fn launch(&self, births: &Placing) -> Launch {
        let size = Vec3::new(
            self.width.get(births.parameters),
            self.height.get(births.parameters),
            self.depth.get(births.parameters),
        );
        // Faces are picked by area and edges by length, so the density is even.
        let weights = match self.emit_from {
            EmitFrom::Faces => Vec3::new(size.y * size.z, size.x * size.z, size.x * size.y),
            EmitFrom::Volume | EmitFrom::Edges => size,
        };
        let pick = births.sample(SIDE) * weights.element_sum();
        let past_x = pick.ge(F4::splat(weights.x));
        let past_y = pick.ge(F4::splat(weights.x + weights.y));
        let picked = [pick.lt(F4::splat(weights.x)), past_x ^ past_y, past_y];
        let [x, y, z] = std::array::from_fn(|axis| self.fraction(axis, picked[axis], births) * size[axis]);
        Launch { position: V3::new(x, y, z), heading: V3::Z }
    }
}

impl Cuboid {
    /// From -0.5 to 0.5 along one axis. `is_picked` marks the births whose face lies across it, or edge along it.
    #[inline(never)]
    fn fraction(&self, axis: usize, is_picked: F4, births: &Placing) -> F4 {
        let free = births.sample(AXES[axis]) - 0.5;
        let thickness = F4::splat(self.thickness.get(births.parameters)[axis]).saturate(F4::ONE);
        let wall = (F4::splat(0.5) - free.abs() * thickness) | (free & -0.0);
        match self.emit_from {
            EmitFrom::Volume => free,
            EmitFrom::Faces => is_picked.select(wall, free),
            EmitFrom::Edges => is_picked.select(free, wall),
        }
    }
}
