//! A collider made of triangles, which are solid from both sides.
//!
//! It has no inside to push a particle out of, so none may ever cross it. Each therefore counts as a ball a few hairs
//! thicker than it is, a hair being more than rounding can move it, and is only moved along paths known to be clear.

use std::rc::Rc;

use glam::{Mat3, Vec3};

use super::bvh::Bvh;
use super::hit::Hit;
use super::region::Region;
use super::triangle::{Ball, Touch};

const HAIRS_OF_SKIN: f32 = 3.0;
const SMALLEST_SCALE: f32 = 1e-9;

/// For numbers up to this magnitude.
fn hair_at(magnitude: f32) -> f32 {
    1e-4 + 1e-6 * magnitude
}

#[inline(never)]
pub fn magnitude_of(vector: Vec3) -> f32 {
    vector.abs().max_element()
}

/// What is swept, in the collider's own axes.
pub struct Sweep {
    pub from: Vec3,
    pub travel: Vec3,
    pub radius: f32,
    /// It begins where it was born. If that is on a triangle it has no side yet, and takes the one that it heads for.
    pub is_birth: bool,
}

#[derive(Clone)]
pub struct Mesh(pub Rc<Bvh>);

impl Mesh {
    /// Above the distance of any of its points from its origin.
    #[inline(never)]
    fn reach(&self, scale: Vec3) -> f32 {
        (self.0.low.abs().max(self.0.high.abs()) * scale).length()
    }

    /// Without `axes`, in any rotation.
    pub fn region(&self, position: Vec3, axes: Option<Mat3>, scale: Vec3) -> Region {
        let reach = self.reach(scale);
        let skin = 4.0 * HAIRS_OF_SKIN * hair_at(reach + magnitude_of(position));
        let Some(axes) = axes else { return Region::about(position, Vec3::splat(reach + skin)) };
        let half = (self.0.high - self.0.low) * scale / 2.0;
        Region::about(position + axes * (self.0.low * scale + half), axes.abs() * half.abs() + skin)
    }

    /// `remoteness` is the magnitude of the collider's position. The hit's point is clear of the surface already.
    #[inline(never)]
    pub fn sweep(&self, scale: Vec3, remoteness: f32, sweep: &Sweep) -> Option<Hit> {
        let Sweep { from, travel, radius, is_birth } = *sweep;
        let magnitude = remoteness + magnitude_of(from);
        let hair = hair_at(magnitude + magnitude_of(travel).min(2.0 * self.reach(scale)));
        let radius = radius + HAIRS_OF_SKIN * hair;
        let tolerance = f64::from(hair / 4.0);
        let ball = Ball { from: from.into(), travel: travel.into(), radius: radius.into(), tolerance };
        let mut touch = self.first_touch(&ball, scale, hair, false)?;
        if is_birth && touch.distance <= f64::from(1e-6 + 4e-7 * magnitude) {
            touch = self.first_touch(&ball, scale, hair, true)?;
        }
        // No triangle is nearer than this one, so half the way to it cannot lead through another.
        let room = (touch.distance / 2.0).max(f64::from(hair_at(magnitude) / 8.0));
        Some(ball.hit(&touch, (ball.radius + f64::from(hair) - touch.distance).min(room)))
    }

    /// Of the triangles that the ball begins in, that is the nearest, unless it `passes` them.
    #[inline(never)]
    fn first_touch(&self, ball: &Ball, scale: Vec3, hair: f32, passes: bool) -> Option<Touch> {
        let shrink = scale.recip().clamp(Vec3::splat(-1.0 / SMALLEST_SCALE), Vec3::splat(1.0 / SMALLEST_SCALE));
        let margin = shrink.abs() * (ball.radius as f32 + hair);
        let mut first: Option<Touch> = None;
        let mut latest = 1.0;
        self.0.along(ball.from.as_vec3() * shrink, ball.travel.as_vec3() * shrink, margin, |corners| {
            let triangle = corners.map(|corner| corner.as_dvec3() * scale.as_dvec3());
            if let Some(touch) = ball.touch(&triangle, latest)
                && !(passes && touch.fraction == 0.0)
                && first.is_none_or(|first| touch.fraction < latest || touch.distance < first.distance)
            {
                first = Some(touch);
                latest = touch.fraction;
            }
            latest as f32
        });
        first
    }
}
