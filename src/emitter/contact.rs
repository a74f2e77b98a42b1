//! Takes each particle's step into the world, collides it there, and reports the hits.

use glam::{Affine3A, Vec3};

use super::context::Context;
use super::events::{Event, EventKind};
use super::{Emitter, motion};
use crate::behavior::Trigger;
use crate::collision::{Flight, Impact, Response};
use crate::effect::EmitterSpec;
use crate::placement::inverse_or_zero;
use crate::store::MaybeIndex;
use crate::store::columns::*;

impl Emitter {
    #[inline(never)]
    pub(super) fn collide(&mut self, spec: &EmitterSpec, response: &Response, context: &mut Context) {
        if context.colliders.is_empty() {
            return;
        }
        let mut impacts = std::mem::take(&mut context.scratch.impacts);
        impacts.clear();
        let rows = self.store.rows();
        let previous = rows.cells(PREVIOUS_POSITION);
        let positions = rows.cells(POSITION);
        let velocities = rows.cells(VELOCITY);
        for (row, (scalars, touching)) in rows.cells(SCALARS).iter().zip(rows.cells(response.touching)).enumerate() {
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
            let outcome = response.resolve(context.colliders, &mut flight);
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
                let Impact { point: position, velocity, normal, .. } = impact;
                let id = rows.cells(ID)[row].get();
                context.events.push(&Event { kind: EventKind::Collision, id, position, velocity, normal });
            }
            if !spec.behaviors.links.is_empty() {
                impacts.push((row, impact));
            }
        }
        for (row, impact) in &impacts {
            self.fire(spec, Trigger::Collision, *row, Some(impact), context);
        }
        context.scratch.impacts = impacts;
    }
}
