//! Takes each particle's step into the world, collides it there, and reports the hits.

use glam::{Affine3A, Vec3};

use super::context::Context;
use super::events::{Event, EventKind};
use super::{Emitter, motion};
use crate::behavior::Trigger;
use crate::collision::{Clock, Flight, Impact, Nearby, Region, Responses};
use crate::effect::EmitterSpec;
use crate::memory::reserve;
use crate::placement::inverse_or_zero;
use crate::store::MaybeIndex;
use crate::store::columns::*;

impl Emitter {
    /// See [`crate::collision::Pace::plan`].
    pub fn plan_pace(&mut self, clock: &Clock, update: [f64; 2], has_moved: bool) -> f64 {
        self.pace.plan(self.identity.steps, clock, update, has_moved)
    }

    #[inline(never)]
    pub(super) fn collide(&mut self, spec: &EmitterSpec, responses: &Responses, context: &mut Context) {
        let colliders = context.colliders;
        if colliders.slots().is_empty() {
            return;
        }
        let mut impacts = std::mem::take(&mut context.scratch.impacts);
        impacts.clear();
        let usual_space = self.space_of(spec, 0);
        let rows = self.store.rows();
        let passage = self.pace.passage(self.identity.steps, colliders.now);
        let obstacles = &mut context.scratch.obstacles;
        let mut nearby = Nearby {
            colliders,
            responses,
            scale: self.placement.motion_scale.factor,
            passage,
            obstacles,
            searched: Region::NOWHERE,
        };
        // A guess, which saves most searches.
        nearby.search(Region::of_points(rows.cells(POSITION), &usual_space));
        let previous = rows.cells(PREVIOUS_POSITION);
        let positions = rows.cells(POSITION);
        let velocities = rows.cells(VELOCITY);
        for (row, (scalars, touching)) in rows.cells(SCALARS).iter().zip(rows.cells(responses.touching)).enumerate() {
            let [age, life, modifier] = scalars.get();
            if age >= life {
                continue;
            }
            let run = || spec.anchor.and_then(|anchor| self.runs.matrix_of(rows.cells(anchor)[row].get()));
            let space: Option<Affine3A> = (!spec.world_positions).then(|| run().unwrap_or(self.placement.matrix));
            let [from, position, velocity] =
                [previous, positions, velocities].map(|cells| Vec3::from(cells[row].get()));
            let mut flight = space.map_or(Flight { previous: from, position, velocity }, |space| Flight {
                previous: space.transform_point3(from),
                position: space.transform_point3(position),
                velocity: space.transform_vector3(velocity),
            });
            let outcome = nearby.resolve(&mut flight, row >= self.first_newborn, context.dt as f32);
            let touched = touching.replace(MaybeIndex::new(outcome.impact.as_ref().map(|impact| impact.collider)));
            if !outcome.changed {
                continue;
            }
            if let Some(space) = space {
                let inverse = inverse_or_zero(space.matrix3.into());
                let origin = Vec3::from(space.translation);
                flight.previous = inverse * (flight.previous - origin);
                flight.position = inverse * (flight.position - origin);
                flight.velocity = inverse * flight.velocity;
            }
            previous[row].set(flight.previous.into());
            positions[row].set(flight.position.into());
            velocities[row].set(flight.velocity.into());
            if !(flight.position + flight.velocity).is_finite() {
                motion::retire_runaways(&rows.part(row, 1));
            }
            if outcome.killed {
                // A trail still gets the hit as its last sample.
                scalars.set([age, life.min(age + context.dt), modifier]);
            }
            // A particle that rests on a surface touches it on every step; that is one hit.
            let Some(impact) = outcome.impact.filter(|impact| Some(impact.collider) != touched.get()) else { continue };
            if EventKind::Collision.is_in(self.listens) {
                let Impact { met_at: position, velocity, normal, .. } = impact;
                let id = rows.cells(ID)[row].get();
                let event = Event { kind: EventKind::Collision, id, position, velocity, normal };
                context.events.push(&event, &mut context.budget.dropped);
            }
            if spec.behaviors.links.iter().any(|link| link.trigger == Trigger::Collision) {
                if reserve(&mut impacts, 1) {
                    impacts.push((row, impact));
                } else {
                    context.budget.dropped += 1.0;
                }
            }
        }
        for (row, impact) in &impacts {
            self.fire(spec, Trigger::Collision, *row, Some(impact), context);
        }
        context.scratch.impacts = impacts;
    }
}
