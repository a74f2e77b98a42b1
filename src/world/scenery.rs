//! A world's colliders and fields, and moving the whole world.

use glam::DVec3;

use super::{World, checked};
use crate::Error;
use crate::collision::{Collider, Field};
use crate::json::{Json, parse_json};
use crate::schema::Range;

/// Names a collider or a field.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SceneryId(pub(crate) u64);

fn put<T>(list: &mut Vec<T>, place: Option<usize>, item: T) {
    match place {
        Some(index) => list[index] = item,
        None => list.push(item),
    }
}

impl World {
    /// Adds a collider from its JSON description, or replaces the one named.
    pub fn put_collider(&mut self, id: Option<SceneryId>, description: &str) -> Result<SceneryId, Error> {
        let id = id.unwrap_or_else(|| SceneryId(self.take_id()));
        self.read_collider(id, parse_json(description)?).map(|()| id)
    }

    /// Adds a field from its JSON description, or replaces the one named.
    pub fn put_field(&mut self, id: Option<SceneryId>, description: &str) -> Result<SceneryId, Error> {
        let id = id.unwrap_or_else(|| SceneryId(self.take_id()));
        self.read_field(id, parse_json(description)?).map(|()| id)
    }

    pub(crate) fn read_collider(&mut self, SceneryId(id): SceneryId, json: Json) -> Result<(), Error> {
        let colliders = &mut self.state.colliders;
        let place = colliders.iter().position(|collider| collider.id == id);
        let collider = Collider::read(json, id, place.map(|index| &colliders[index]))?;
        put(colliders, place, collider);
        Ok(())
    }

    pub(crate) fn read_field(&mut self, SceneryId(id): SceneryId, json: Json) -> Result<(), Error> {
        let place = self.state.fields.iter().position(|field| field.id == id);
        put(&mut self.state.fields, place, Field::read(json, id)?);
        Ok(())
    }

    /// Removes a collider or a field. Repeating it does nothing.
    pub fn remove_scenery(&mut self, id: SceneryId) {
        self.state.colliders.retain(|collider| collider.id != id.0);
        self.state.fields.retain(|field| field.id != id.0);
    }

    /// Adds `offset` to every particle, trail, instance, collider and field, with no streak and no distance births.
    pub fn shift_origin(&mut self, offset: [f64; 3]) -> Result<(), Error> {
        for part in offset {
            checked("offset", part, Range::ANY)?;
        }
        let offset = DVec3::from(offset).as_vec3();
        let state = &mut self.state;
        state.origin += offset;
        state.instances.iter_mut().for_each(|instance| instance.shift(offset));
        state.colliders.iter_mut().for_each(|collider| collider.surface.position += offset);
        state.fields.iter_mut().for_each(|field| field.reach.position += offset);
        Ok(())
    }
}
