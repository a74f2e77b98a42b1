//! Births spread evenly over triangles, heading along their normals.

use std::rc::Rc;

use glam::Vec3;

use super::form::{Form, Launch, Placing};
use super::transform::Transform;
use crate::random::SampleKey;
use crate::schema::{Table, Unread, group, key, require_triangles, table};
use crate::simd::V3;

const TRIANGLE: SampleKey = SampleKey::named("shape.triangles");
const REACH: SampleKey = SampleKey::named("shape.triangles.reach");
const ACROSS: SampleKey = SampleKey::named("shape.triangles.across");

table! {
    /// Births spread evenly over a surface, heading along its faces' normals.
    pub struct Surface = Table::typed("mesh_surface").rule(require_triangles);
    keys {
        /// A `BufferGeometry`, from which `triangles` is made.
        _geometry: () = key("geometry").typescript("object"),
        /// Nine numbers per triangle.
        corners: Rc<[f32]> = key("triangles").default_parts(&[]),
        _transform: Unread<Transform> = group(),
    }
    derived(_node) {
        /// The area up to and including each triangle.
        areas: Vec<f64> = running_areas(bytemuck::cast_slice(&corners)),
    }
}

fn running_areas(triangles: &[[Vec3; 3]]) -> Vec<f64> {
    let mut total = 0.0;
    let areas = triangles.iter().map(|[a, b, c]| {
        total += (b - a).as_dvec3().cross((c - a).as_dvec3()).length();
        total
    });
    areas.collect()
}

impl Surface {
    /// The triangle that covers the share `bits / 2³²` of the whole area.
    #[inline(never)]
    fn triangle_at(&self, bits: u32, total: f64) -> &[Vec3; 3] {
        let area = f64::from(bits) / (1u64 << 32) as f64 * total;
        let index = self.areas.partition_point(|&so_far| so_far <= area).min(self.areas.len() - 1);
        &bytemuck::cast_slice(&self.corners)[index]
    }
}

impl Form for Surface {
    /// Without triangles, births are at the origin and head along +Z.
    fn launch(&self, births: &Placing) -> Launch {
        let Some(&total) = self.areas.last() else { return Launch { position: V3::ZERO, heading: V3::Z } };
        let picked = births.seeds.bits(TRIANGLE).to_array().map(|bits| self.triangle_at(bits, total));
        let [a, b, c] = [0, 1, 2].map(|corner| V3::unpack(bytemuck::cast(picked.map(|triangle| triangle[corner]))));
        let position = a + (b - a + (c - b) * births.sample(ACROSS)) * births.sample(REACH).sqrt();
        Launch { position, heading: (b - a).unit_or(V3::ZERO).cross((c - a).unit_or(V3::ZERO)).unit_or(V3::Z) }
    }
}
