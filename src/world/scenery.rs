//! A world's colliders and fields, and moving the whole world.

use glam::DVec3;

use super::instance::Instance;
use super::round::Round;
use super::{Snapshot, World, checked};
use crate::collision::{Clock, Pace};
use crate::json::{Json, parse_json};
use crate::schema::Range;
use crate::{Error, memory};

/// Names a collider or a field.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SceneryId(pub(crate) u64);

impl Instance {
    /// For steps that are no part of an update's time, and so see no collider or mesh move.
    #[inline(never)]
    pub fn forget_pace(&mut self) {
        for emitter in &mut self.emitters {
            emitter.pace = Pace::NONE;
            emitter.mesh.iter_mut().for_each(|mesh| mesh.stand());
        }
    }
}

impl World {
    /// Adds a collider from its JSON description, or replaces the one named. That one then moves, turns and grows to
    /// its new pose during the next update, and pushes the particles in its way.
    pub fn put_collider(&mut self, id: Option<SceneryId>, description: &str) -> Result<SceneryId, Error> {
        let id = id.unwrap_or_else(|| SceneryId(self.take_id()));
        self.read_collider(id, parse_json(description)?, id, false).map(|()| id)
    }

    /// Replaces a collider at once, touching nothing on the way.
    pub fn teleport_collider(&mut self, id: SceneryId, description: &str) -> Result<(), Error> {
        self.read_collider(id, parse_json(description)?, id, true)
    }

    /// Adds a field from its JSON description, or replaces the one named.
    pub fn put_field(&mut self, id: Option<SceneryId>, description: &str) -> Result<SceneryId, Error> {
        let id = id.unwrap_or_else(|| SceneryId(self.take_id()));
        self.read_field(id, parse_json(description)?).map(|()| id)
    }

    pub(crate) fn read_collider(
        &mut self,
        id: SceneryId,
        json: Json,
        twin: SceneryId,
        jumps: bool,
    ) -> Result<(), Error> {
        // A step that had no room for a collider would let particles through it.
        let colliders = self.state.colliders.slots().len() + 1;
        memory::granted(memory::reserve_total(&mut self.scratch.obstacles, colliders))?;
        self.state.colliders.put(id.0, json, twin.0, jumps)
    }

    pub(crate) fn read_field(&mut self, id: SceneryId, json: Json) -> Result<(), Error> {
        self.state.fields.read(id.0, json)
    }

    /// Removes a collider or a field. Repeating it does nothing.
    pub fn remove_scenery(&mut self, id: SceneryId) {
        self.state.colliders.remove(id.0);
        self.state.fields.remove(id.0);
    }

    /// Spreads the colliders' moves over the time to come, and tells emitters where their steps fall in the round.
    #[inline(never)]
    pub(super) fn time_colliders(&mut self, round: Round) {
        let Snapshot { colliders, instances, .. } = &mut self.state;
        let [start, end] = [colliders.now, colliders.now + round.length];
        colliders.now = end;
        let arrival = end + round.ahead();
        if start == arrival || !colliders.has_moves() {
            return;
        }
        colliders.time_moves(start, arrival);
        let has_moved = std::mem::take(&mut colliders.has_moved);
        let mut earliest = start;
        // The first update of a play may hold a whole prewarm.
        for instance in instances.iter_mut().filter(|instance| instance.steps > 0.0 && !instance.sleep.is_asleep) {
            let clock = Clock {
                fraction: instance.step_fraction,
                time_scale: if instance.paused { 0.0 } else { instance.time_scale },
                most_steps: round.most_steps(instance.time_scale),
            };
            for (emitter, _) in instance.parts().filter(|(_, spec)| spec.behaviors.collision.is_some()) {
                earliest = earliest.min(emitter.plan_pace(&clock, [start, end], has_moved));
            }
        }
        colliders.forget_before(earliest);
    }

    /// Adds `offset` to every particle, trail, instance, collider and field, with no streak and no distance births.
    pub fn shift_origin(&mut self, offset: [f64; 3]) -> Result<(), Error> {
        for part in offset {
            checked("offset", part, Range::ANY)?;
        }
        let offset = DVec3::from(offset).as_vec3();
        self.camera_position += offset;
        let state = &mut self.state;
        state.origin += offset;
        state.instances.iter_mut().for_each(|instance| instance.shift(offset));
        state.colliders.shift(offset);
        state.fields.shift(offset);
        Ok(())
    }
}
