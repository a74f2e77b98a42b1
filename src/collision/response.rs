//! ApplyCollision: what happens to a particle whose path this step met a collider.

use glam::Vec3;

use super::Collider;
use super::collider::Hit;
use crate::reader::{Fields, Range};
use crate::store::Column;

const MAX_BOUNCES: usize = 4;
/// The furthest a frame continues a particle past its position, in steps.
const DRAWN_AHEAD: f32 = 0.5;

pub struct Response {
    bounce: f32,
    friction: f32,
    kill: bool,
    radius: f32,
    layers: u32,
    /// The collider each particle touched on the previous step; 0 for none.
    pub touching: Column<u32>,
}

/// A particle's step in world space.
pub struct Flight {
    pub previous: Vec3,
    pub position: Vec3,
    pub velocity: Vec3,
}

/// The first hit of a step.
pub struct Impact {
    pub collider: u32,
    pub point: Vec3,
    pub normal: Vec3,
    /// Before the bounce.
    pub velocity: Vec3,
}

#[derive(Default)]
pub struct Outcome {
    pub impact: Option<Impact>,
    pub killed: bool,
    /// Also true when only `previous` changed.
    pub changed: bool,
}

impl Response {
    pub fn read(fields: &mut Fields) -> Response {
        let bounce = fields.number_in("bounce", 1.0, Range(0.0, 10.0));
        // three.quarks scales the whole reflected velocity, along the surface too.
        let friction = fields.number_in("friction", fields.either(0.0, 1.0 - bounce), Range(-9.0, 1.0));
        if friction < 0.0 && fields.is_code() {
            fields.fail("friction", &Range::UNIT.remedy());
        }
        Response {
            bounce: bounce as f32,
            friction: friction as f32,
            kill: fields.flag("kill", false),
            radius: fields.number_in("radius", 0.0, Range::NOT_NEGATIVE) as f32,
            layers: fields.mask("layers", u32::MAX),
            touching: fields.reading.layout.borrow_mut().add(),
        }
    }

    #[inline(never)]
    fn first_hit<'c>(&self, colliders: &'c [Collider], from: Vec3, travel: Vec3) -> Option<(&'c Collider, Hit)> {
        let mut first: Option<(&Collider, Hit)> = None;
        for collider in colliders.iter().filter(|collider| collider.layers & self.layers != 0) {
            if let Some(hit) = collider.sweep(from, travel, self.radius)
                && first.as_ref().is_none_or(|(_, earlier)| hit.fraction < earlier.fraction)
                && hit.point.is_finite()
            {
                first = Some((collider, hit));
            }
        }
        first
    }

    /// Bounces a flight off the colliders. Afterwards the whole line that frames draw it on is clear of them.
    pub fn resolve(&self, colliders: &[Collider], flight: &mut Flight) -> Outcome {
        let mut outcome = Outcome::default();
        let mut travel = flight.position - flight.previous;
        for bounces in 1..=MAX_BOUNCES {
            let Some((collider, hit)) = self.first_hit(colliders, flight.previous, travel * (1.0 + DRAWN_AHEAD)) else {
                break;
            };
            let (fraction, normal) = (hit.fraction * (1.0 + DRAWN_AHEAD), hit.normal);
            outcome.changed = true;
            if fraction > 1.0 {
                // The hit is still to come, but a frame would reach it: shorten the line that frames continue.
                flight.previous = flight.position - travel * ((fraction - 1.0) / DRAWN_AHEAD * 0.98);
                break;
            }
            let (point, velocity) = (hit.point, flight.velocity);
            outcome.impact.get_or_insert(Impact { collider: collider.id as u32, point, normal, velocity });
            // A hair's breadth off the surface, so that rounding cannot put the particle inside.
            flight.previous = point + normal * (1e-5 + 1e-6 * point.abs().max(collider.position.abs()).max_element());
            outcome.killed = self.kill || collider.kill;
            let (bounce, glide) = (self.bounce * collider.bounce, (1.0 - self.friction) * (1.0 - collider.friction));
            let reflect = |vector: Vec3| match vector.dot(normal) {
                inward if inward < 0.0 => (vector - normal * inward) * glide - normal * (inward * bounce),
                _ => vector,
            };
            travel =
                if outcome.killed || bounces == MAX_BOUNCES { Vec3::ZERO } else { reflect(travel * (1.0 - fraction)) };
            flight.position = flight.previous + travel;
            if outcome.killed {
                break;
            }
            flight.velocity = reflect(velocity);
        }
        outcome
    }
}
