//! Takes each particle's step into the world, collides it there, and reports the hits.

use glam::{Affine3A, Vec3};

use super::{Context, Emitter, EventKind, inverse_or_zero, motion};
use crate::behavior::Trigger;
use crate::collision::{Flight, Response};
use crate::effect::EmitterSpec;
use crate::store::columns::*;

impl Emitter {
    pub(super) fn collide(&mut self, spec: &EmitterSpec, response: &Response, context: &mut Context) {
        if context.colliders.is_empty() {
            return;
        }
        let mut hits = std::mem::take(&mut context.scratch.hits);
        hits.clear();
        let rows = self.store.rows();
        let (previous, positions, velocities) =
            (rows.cells(PREVIOUS_POSITION), rows.cells(POSITION), rows.cells(VELOCITY));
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
            let touched = touching.replace(outcome.impact.as_ref().map_or(0, |impact| impact.collider));
            if !outcome.changed {
                continue;
            }
            if let Some(space) = space {
                let (inverse, origin) = (inverse_or_zero(space.matrix3.into()), Vec3::from(space.translation));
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
            let Some(impact) = outcome.impact.filter(|impact| impact.collider != touched) else { continue };
            if self.listens & 1 << EventKind::Collision as u8 != 0 {
                context.events.push(
                    EventKind::Collision,
                    rows.cells(ID)[row].get(),
                    [impact.point, impact.velocity, impact.normal],
                );
            }
            if !spec.behaviors.links.is_empty() {
                hits.push((row, [impact.point + impact.normal * 1e-4, impact.normal]));
            }
        }
        for &(row, surface) in &hits {
            self.fire(spec, Trigger::Collision, row, Some(surface), context);
        }
        context.scratch.hits = hits;
    }
}
