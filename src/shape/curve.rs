//! Births along a line through points.

use std::f32::consts::TAU;

use glam::Vec3;

use super::form::{DEPTH, Facing, Form, Launch, Placing, length};
use super::sweep::Sweep;
use super::transform::Transform;
use crate::generator::Number;
use crate::json::Json;
use crate::limits;
use crate::random::SampleKey;
use crate::schema::{Cursor, Table, Unread, choices, group, key, table};
use crate::simd::{F4, V3};

const AROUND: SampleKey = SampleKey::named("shape.radius");

choices! {
    enum Heading { Along = "along", Outward = "outward" }
}

table! {
    /// Births spread evenly along a line.
    pub struct Curve = Table::typed("curve").rule(check_points);
    keys {
        /// A three.js `Curve`, from which `points` is made.
        _curve: () = key("curve").typescript("object"),
        /// Joined by straight lines. To close it, end with the first.
        points: Vec<Vec3> = key("points").limit(limits::CURVE_POINTS),
        /// Makes it a filled tube.
        radius: Number = length("radius").default(0.0),
        /// Toward its end, or away from it on all sides.
        heading: Heading = key("heading"),
        sweep: Sweep = group(),
        _transform: Unread<Transform> = group(),
    }
    derived(_node) {
        /// The length up to each point.
        distances: Vec<f32> = distances_along(&points),
    }
}

fn check_points(curve: &mut Json, at: &Cursor) {
    if curve.get("points").len() < 2 {
        at.fail_key(curve, "points", "give a `curve`, or two points or more");
    }
}

fn distances_along(points: &[Vec3]) -> Vec<f32> {
    let mut distance = 0.0;
    let distances = (0..points.len()).map(|index| {
        distance += points[index].distance(points[index.saturating_sub(1)]);
        distance
    });
    distances.collect()
}

impl Form for Curve {
    fn launch(&self, births: &Placing) -> Launch {
        let last = self.points.len() - 1;
        let distances = self.sweep.along(&births.sweep, births.seeds) * self.distances[last];
        let mut centres = [Vec3::ZERO; 4];
        let mut tangents = [Vec3::ZERO; 4];
        // Hiding the length keeps the loop from being unrolled.
        for (lane, &distance) in std::hint::black_box(&distances.to_array()[..]).iter().enumerate() {
            let start = self.distances[1..last].partition_point(|&so_far| so_far <= distance);
            tangents[lane] = (self.points[start + 1] - self.points[start]).normalize_or(Vec3::Z);
            centres[lane] = self.points[start] + tangents[lane] * (distance - self.distances[start]);
        }
        let tangent = V3::unpack(bytemuck::cast(tangents));
        let side = V3::new(-tangent.y, tangent.x, F4::ZERO).unit_or(V3::X);
        let (sin, cos) = (births.sample(AROUND) * TAU).sin_cos();
        let outward = side * cos + tangent.cross(side) * sin;
        Launch {
            position: V3::unpack(bytemuck::cast(centres))
                + outward * (births.sample(DEPTH).sqrt() * self.radius.get(births.parameters)),
            heading: if self.heading == Heading::Along { tangent } else { outward },
        }
    }

    fn sweep(&self) -> Option<&Sweep> {
        Some(&self.sweep)
    }

    fn facing(&self) -> Option<Facing> {
        Some(Facing::Velocity)
    }
}
