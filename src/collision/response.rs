//! ApplyCollision: what happens to a particle whose path this step met a collider.

use glam::Vec3;

use super::collider::Collider;
use super::hit::Hit;
use crate::schema::{Range, Table, key, table};
use crate::store::{Column, MaybeIndex};

const MAX_BOUNCES: usize = 4;
/// The furthest a frame continues a particle past its position, in steps.
const DRAWN_AHEAD: f32 = 0.5;

table! {
    /// Hits the world's colliders. Its `bounce` and `friction` apply on top of theirs.
    pub struct Response = Table::typed("ApplyCollision");
    keys {
        /// The share of speed into the surface that comes back out.
        bounce: f32 = key("bounce").default(1.0).range(Range::new(0.0, 10.0)),
        /// The share of speed along the surface that a hit takes away.
        friction: f32 = key("friction").default(0.0).range(Range::UNIT).saved_range(Range::new(-9.0, 1.0)),
        /// A hit ends the particle's life.
        kill: bool = key("kill"),
        /// Makes each particle a ball.
        radius: f32 = key("radius").default(0.0).range(Range::NOT_NEGATIVE).unit("units"),
        /// A mask: it meets the colliders that share a bit with it.
        layers: u32 = key("layers").default(Range::MASK.high).range(Range::MASK),
    }
    derived(node) {
        /// The collider that each particle touched on the previous step.
        pub touching: Column<MaybeIndex> = node.column("touching"),
    }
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
    #[inline(never)]
    fn first_hit<'c>(&self, colliders: &'c [Collider], from: Vec3, travel: Vec3) -> Option<(&'c Collider, Hit)> {
        let mut first: Option<(&Collider, Hit)> = None;
        for collider in colliders.iter().filter(|collider| collider.surface.layers & self.layers != 0) {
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
            let Hit { point, normal, .. } = hit;
            let surface = &collider.surface;
            let fraction = hit.fraction * (1.0 + DRAWN_AHEAD);
            outcome.changed = true;
            if fraction > 1.0 {
                // The hit is still to come, but a frame would reach it: shorten the line that frames continue.
                flight.previous = flight.position - travel * ((fraction - 1.0) / DRAWN_AHEAD * 0.98);
                break;
            }
            let velocity = flight.velocity;
            outcome.impact.get_or_insert(Impact { collider: collider.id as u32, point, normal, velocity });
            // A hair's breadth off the surface, so that rounding cannot put the particle inside.
            flight.previous = point + normal * (1e-5 + 1e-6 * point.abs().max(surface.position.abs()).max_element());
            outcome.killed = self.kill || surface.kill;
            let bounce = self.bounce * surface.bounce;
            let glide = (1.0 - self.friction) * (1.0 - surface.friction);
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
