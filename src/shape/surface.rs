//! Births spread evenly over triangles, heading along their normals.

use glam::Vec3;

use crate::limits;
use crate::random::Random;
use crate::reader::{Fields, Json, Range};
use crate::simd::V3;

pub struct Surface {
    triangles: Vec<[Vec3; 3]>,
    /// The area up to and including each triangle.
    areas: Vec<f64>,
}

impl Surface {
    pub fn read(fields: &mut Fields) -> Surface {
        let given = fields.take("triangles");
        let mut numbers = given.floats();
        if numbers.len() > 9 * limits::TRIANGLES {
            fields.fail("triangles", &format!("the limit is {} triangles", limits::TRIANGLES));
            numbers.clear();
        } else if !numbers.len().is_multiple_of(9) || !numbers.iter().all(|&part| Range::ANY.contains(f64::from(part)))
        {
            fields.fail("triangles", "use nine finite numbers per triangle");
            numbers.clear();
        } else if numbers.is_empty() && fields.is_code() {
            fields
                .fail("geometry", "give a BufferGeometry with triangles, or nine numbers per triangle as `triangles`");
        }
        let triangles: Vec<[Vec3; 3]> = bytemuck::cast_slice(&numbers).to_vec();
        let mut total = 0.0;
        let areas = triangles.iter().map(|[a, b, c]| {
            total += (b - a).as_dvec3().cross((c - a).as_dvec3()).length();
            total
        });
        fields.record("triangles", Json::Numbers(numbers));
        Surface { areas: areas.collect(), triangles }
    }

    /// Positions and normals; the origin and +Z if there are no triangles.
    pub fn sample(&self, random: &mut Random) -> (V3, V3) {
        let Some(total) = self.areas.last() else { return (V3::ZERO, V3::Z) };
        let picked = [(); 4].map(|()| {
            let area = random.unit() * total;
            self.triangles[self.areas.partition_point(|&so_far| so_far <= area).min(self.areas.len() - 1)]
        });
        let [a, b, c] = [0, 1, 2].map(|corner| V3::unpack(bytemuck::cast(picked.map(|triangle| triangle[corner]))));
        let (reach, across) = (random.lanes().sqrt(), random.lanes());
        let normal = (b - a).unit_or(V3::ZERO).cross((c - a).unit_or(V3::ZERO)).unit_or(V3::Z);
        (a + (b - a + (c - b) * across) * reach, normal)
    }
}
