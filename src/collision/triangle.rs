//! Where a moving ball first meets a triangle or, if two of its corners are one, a line.
//!
//! It is in `f64`, so that a triangle as large as a level is still exact to far less than a particle keeps from it.

use glam::{DVec3, Vec3};

use super::hit::Hit;

const MAX_ADVANCES: usize = 32;

pub type Triangle = [DVec3; 3];

pub struct Ball {
    pub from: DVec3,
    pub travel: DVec3,
    pub radius: f64,
    /// A gap this small is a touch.
    pub tolerance: f64,
}

#[derive(Clone, Copy)]
pub struct Touch {
    pub fraction: f64,
    /// From the triangle to the ball's centre: less than the radius if the ball began in it.
    pub distance: f64,
    pub normal: DVec3,
}

/// The way to `point` from the nearest point of the triangle.
#[inline(never)]
fn offset_from(triangle: &Triangle, point: DVec3) -> DVec3 {
    let [a, b, c] = *triangle;
    let normal = (b - a).cross(c - a);
    let mut start = c;
    let mut beside: Option<DVec3> = None;
    for &end in std::hint::black_box(triangle.as_slice()) {
        let edge = end - start;
        let reach = point - start;
        if edge.cross(reach).dot(normal) <= 0.0 {
            let along = (reach.dot(edge) / (edge.length_squared() + f64::MIN_POSITIVE)).clamp(0.0, 1.0);
            let offset = reach - edge * along;
            if beside.is_none_or(|nearest| offset.length_squared() < nearest.length_squared()) {
                beside = Some(offset);
            }
        }
        start = end;
    }
    beside.unwrap_or_else(|| normal * ((point - a).dot(normal) / normal.length_squared()))
}

impl Ball {
    /// Its first touch, if that comes by the fraction `latest` of its travel.
    ///
    /// The distance is convex along the path, so Newton's steps never pass the touch. One step finds a face.
    #[inline(never)]
    pub fn touch(&self, triangle: &Triangle, latest: f64) -> Option<Touch> {
        let mut fraction = 0.0;
        let mut advances = 0;
        loop {
            let offset = offset_from(triangle, self.from + self.travel * fraction);
            let distance = offset.length();
            let normal = if distance > 0.0 { offset / distance } else { DVec3::ONE / 3f64.sqrt() };
            let gap = distance - self.radius;
            let approach = -self.travel.dot(normal);
            let is_near = gap < self.tolerance || advances == MAX_ADVANCES;
            if gap < 0.0 || (is_near && approach > 0.0) {
                return Some(Touch { fraction, distance, normal });
            }
            fraction += gap / approach;
            (approach > 0.0 && fraction <= latest).then_some(())?;
            advances += 1;
        }
    }

    /// The hit that leaves it `push` further from the triangle.
    #[inline(never)]
    pub fn hit(&self, touch: &Touch, push: f64) -> Hit {
        let point = self.from + self.travel * touch.fraction + touch.normal * push;
        Hit { fraction: touch.fraction as f32, point: point.as_vec3(), normal: touch.normal.as_vec3() }
    }
}

/// The capsule's axis runs `half` each way along Y.
pub fn sweep_capsule(half: f32, radius: f32, from: Vec3, travel: Vec3) -> Option<Hit> {
    let top = DVec3::Y * f64::from(half);
    let ball = Ball { from: from.into(), travel: travel.into(), radius: radius.into(), tolerance: 1e-7 };
    let touch = ball.touch(&[top, -top, -top], 1.0)?;
    Some(ball.hit(&touch, ball.radius - touch.distance))
}
