//! Bounces one particle's step off the colliders near it.
//!
//! A moving collider is swept in its own frame: the start of the path is carried along to the pose at the end of the step.

use glam::Vec3;

use super::hit::Hit;
use super::mesh::Sweep;
use super::nearby::{Nearby, Obstacle};
use super::response::Reaction;
use super::solid::{Pose, Solid};

const MAX_BOUNCES: usize = 4;
/// The furthest a frame continues a particle past its position, in steps.
const DRAWN_AHEAD: f32 = 0.5;

/// A particle's step in world space.
pub struct Flight {
    pub previous: Vec3,
    pub position: Vec3,
    pub velocity: Vec3,
}

/// The first hit of a step.
pub struct Impact {
    pub collider: u32,
    /// Where the particle was.
    pub met_at: Vec3,
    /// Where that spot of the collider is at the end of the step.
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

/// The straight part of a flight from its start or latest bounce on.
struct Leg {
    start: Vec3,
    travel: Vec3,
    /// The share of the step that it takes, and that of the colliders' moves that it is swept against.
    time: f32,
    sweep: f32,
    /// The slot of the collider that it bounced off, and exactly where that carries its start.
    leaves: Option<(usize, Vec3)>,
}

struct Meeting<'a> {
    obstacle: &'a Obstacle,
    solid: &'a Solid,
    hit: Hit,
    /// The leg's travel as the collider sees it.
    travel: Vec3,
}

impl Reaction {
    #[inline(never)]
    fn reflect(&self, vector: Vec3, normal: Vec3) -> Vec3 {
        match vector.dot(normal) {
            inward if inward < 0.0 => (vector - normal * inward) * self.glide - normal * (inward * self.bounce),
            _ => vector,
        }
    }
}

impl Nearby<'_> {
    #[inline(never)]
    fn first_meeting(&mut self, leg: &Leg, is_birth: bool) -> Option<Meeting<'_>> {
        let path = self.cover(leg.start, leg.start + leg.travel * (1.0 + DRAWN_AHEAD));
        let mut first: Option<Meeting> = None;
        for obstacle in self.obstacles.iter().filter(|obstacle| obstacle.region.meets(&path)) {
            let Some(collider) = &self.colliders.slots()[obstacle.slot].item else { continue };
            let solid = &collider.solid;
            let radius = obstacle.reaction.radius;
            let start = match (leg.leaves, &obstacle.earlier) {
                (_, None) => leg.start,
                (Some((slot, carried)), _) if slot == obstacle.slot => carried,
                (_, Some(earlier)) => leg.start + solid.carry(earlier, &obstacle.pose, leg.start, radius) * leg.sweep,
            };
            let travel = leg.travel - (start - leg.start);
            let sweep = Sweep { from: start, travel: travel * (1.0 + DRAWN_AHEAD), radius, is_birth };
            if let Some(hit) = solid.sweep(&obstacle.pose, sweep)
                && first.as_ref().is_none_or(|earlier| hit.fraction < earlier.hit.fraction)
                && hit.point.is_finite()
            {
                first = Some(Meeting { obstacle, solid, hit, travel });
            }
        }
        first
    }

    /// Bounces a flight off the colliders. Afterwards the whole line that frames draw it on is clear of them.
    ///
    /// A newborn was not there while they moved, and so finds them standing at the ends of their moves.
    pub fn resolve(&mut self, flight: &mut Flight, is_newborn: bool, dt: f32) -> Outcome {
        let colliders = self.colliders;
        let mut outcome = Outcome::default();
        let sweep = if is_newborn { 0.0 } else { 1.0 };
        let mut leg =
            Leg { start: flight.previous, travel: flight.position - flight.previous, time: 1.0, sweep, leaves: None };
        for bounces in 1..=MAX_BOUNCES {
            let meeting = self.first_meeting(&leg, is_newborn && bounces == 1);
            let Some(Meeting { obstacle, solid, hit, travel }) = meeting else { break };
            let Hit { point, normal, .. } = hit;
            let Obstacle { reaction, pose, slot, .. } = obstacle;
            let fraction = hit.fraction * (1.0 + DRAWN_AHEAD);
            outcome.changed = true;
            if fraction > 1.0 {
                // The hit is still to come, but a frame would reach it: shorten the line that frames continue.
                flight.previous = leg.start + travel * (1.0 - (fraction - 1.0) / DRAWN_AHEAD * 0.98);
                break;
            }
            // A hair's breadth off the surface, so that rounding cannot put the particle inside. A mesh keeps its own.
            let hair = 1e-5 + 1e-6 * point.abs().max(pose.position.abs()).max_element();
            let clear = if let Solid::Mesh(_) = solid { point } else { point + normal * hair };
            // How far that spot moves in the whole step, and how much of that is steady motion.
            let since = |start: &Option<Pose>| {
                start.as_ref().map_or(Vec3::ZERO, |start| -solid.carry(pose, start, clear, reaction.radius))
            };
            let moved = since(&obstacle.earlier);
            let steady = since(&obstacle.steadily);

            leg.time *= 1.0 - fraction;
            leg.sweep *= 1.0 - fraction;
            let carried = moved * leg.sweep;
            let collider = colliders.slots()[*slot].id as u32;
            let velocity = flight.velocity;
            outcome.impact.get_or_insert(Impact { collider, met_at: point - carried, point, normal, velocity });
            leg.start = clear - carried;
            leg.leaves = Some((*slot, clear));
            if reaction.kill {
                outcome.killed = true;
                flight.previous = leg.start;
                flight.position = leg.start;
                break;
            }

            let bounced = reaction.reflect(leg.travel * (1.0 - fraction) - steady * leg.time, normal);
            // The rest of the collider's move pushes the particle aside, and does not drag it along.
            let slip = (carried - steady * leg.time).reject_from_normalized(normal);
            let away = if bounces == MAX_BOUNCES { Vec3::ZERO } else { bounced - slip };
            leg.travel = away + carried;
            flight.previous = clear - moved * sweep;
            flight.position = clear + away;
            flight.velocity = reaction.reflect(velocity - steady / dt, normal) + steady / dt;
        }
        outcome
    }
}
