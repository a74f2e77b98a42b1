//! A world's colliders and fields, and moving the whole world.

use glam::DVec3;

use super::{World, checked};
use crate::Error;
use crate::collision::{Collider, Field};
use crate::reader::{Fields, Json, Range, Reading, Source};

/// Names a collider or a field.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SceneryId(pub(crate) u64);

fn put<T>(list: &mut Vec<T>, place: Option<usize>, item: T) {
    match place {
        Some(index) => list[index] = item,
        None => list.push(item),
    }
}

fn read<T>(json: &Json, noun: &str, reader: impl FnOnce(&mut Fields) -> T) -> Result<T, Error> {
    let reading = Reading::new(Source::Code);
    let mut fields = reading.fields(json, noun.into());
    let item = reader(&mut fields);
    fields.finish();
    reading.check().map(|()| item)
}

impl World {
    /// Adds a collider from its JSON description, or replaces the one named.
    pub fn put_collider(&mut self, id: Option<SceneryId>, description: &str) -> Result<SceneryId, Error> {
        let id = id.unwrap_or_else(|| SceneryId(self.take_id()));
        self.read_collider(id, &crate::reader::parse_json(description)?).map(|()| id)
    }

    /// Adds a field from its JSON description, or replaces the one named.
    pub fn put_field(&mut self, id: Option<SceneryId>, description: &str) -> Result<SceneryId, Error> {
        let id = id.unwrap_or_else(|| SceneryId(self.take_id()));
        self.read_field(id, &crate::reader::parse_json(description)?).map(|()| id)
    }

    pub(crate) fn read_collider(&mut self, SceneryId(id): SceneryId, json: &Json) -> Result<(), Error> {
        let colliders = &mut self.state.colliders;
        let place = colliders.iter().position(|collider| collider.id == id);
        let collider =
            read(json, "collider", |fields| Collider::read(fields, id, place.map(|index| &colliders[index])))?;
        put(colliders, place, collider);
        Ok(())
    }

    pub(crate) fn read_field(&mut self, SceneryId(id): SceneryId, json: &Json) -> Result<(), Error> {
        let place = self.state.fields.iter().position(|field| field.id == id);
        put(&mut self.state.fields, place, read(json, "field", |fields| Field::read(fields, id))?);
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
        let (state, offset) = (&mut self.state, DVec3::from(offset).as_vec3());
        state.origin += offset;
        state.instances.iter_mut().for_each(|instance| instance.shift(offset));
        state.colliders.iter_mut().for_each(|collider| collider.position += offset);
        state.fields.iter_mut().for_each(|field| field.position += offset);
        Ok(())
    }
}
