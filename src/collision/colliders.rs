//! All colliders of a world, and the clock that their moves are timed by.

use std::mem::discriminant;

use glam::Vec3;

use super::collider::Collider;
use super::shelf::{Shelf, Slot};
use super::solid::Solid;
use crate::json::Json;
use crate::{Error, memory};

#[derive(Clone, Default)]
pub struct Colliders {
    shelf: Shelf<Collider>,
    /// The ids of those that have been moved lately.
    moving: Vec<u64>,
    /// The end of the latest round, in steps.
    pub now: f64,
    /// A move has been timed that the plays have yet to hear of.
    pub has_moved: bool,
}

impl Colliders {
    pub fn slots(&self) -> &[Slot<Collider>] {
        self.shelf.slots()
    }

    /// About what a copy takes. Height samples and triangles are shared.
    pub fn bytes(&self) -> usize {
        let tracks = self.slots().iter().filter_map(|slot| Some(slot.item.as_ref()?.track.bytes()));
        self.shelf.bytes() + tracks.sum::<usize>() + size_of_val(self.moving.as_slice())
    }

    pub fn has_moves(&self) -> bool {
        !self.moving.is_empty()
    }

    /// Adds or replaces a collider. Unless it `jumps`, the way to its new pose is a move that is yet to be timed.
    /// A mesh that is given no triangles shares those of the collider `twin`.
    pub fn put(&mut self, id: u64, json: Json, twin: u64, jumps: bool) -> Result<(), Error> {
        let mesh = match self.shelf.find(twin).and_then(|slot| slot.item.as_deref()) {
            Some(Collider { solid: Solid::Mesh(mesh), .. }) => Some(mesh.clone()),
            _ => None,
        };
        self.shelf.make_room(id)?;
        memory::granted(memory::reserve(&mut self.moving, 1))?;
        let old = self.shelf.find(id).and_then(|slot| slot.item.as_deref_mut());
        let mut new = Collider::read(json, mesh, old.as_deref(), self.now)?;
        if let Some(old) = old {
            new.added = old.added;
            new.is_listed = old.is_listed;
            // A mirror image cannot be reached by moving.
            let flips = matches!(new.solid, Solid::Mesh(_)) && (old.pose.extent * new.pose.extent).min_element() < 0.0;
            // Until its first update, it is still being put in its place.
            if !jumps && !flips && old.added < self.now && discriminant(&old.solid) == discriminant(&new.solid) {
                new.track = std::mem::take(&mut old.track);
                new.timed_pose = old.timed_pose;
            }
        }
        if new.timed_pose != new.pose && !new.is_listed {
            new.is_listed = true;
            self.moving.push(id);
        }
        self.shelf.put(id, new.region(), new);
        Ok(())
    }

    pub fn remove(&mut self, id: u64) {
        self.shelf.remove(id);
    }

    /// Says when the moves that are yet to be timed take place.
    #[inline(never)]
    pub fn time_moves(&mut self, start: f64, end: f64) {
        let mut has_moved = false;
        self.visit_moving(&mut |collider| {
            if collider.timed_pose != collider.pose {
                collider.track.add(collider.timed_pose, collider.pose, start, end);
                collider.timed_pose = collider.pose;
                has_moved = true;
            }
        });
        self.has_moved |= has_moved;
    }

    /// Forgets the moves that no play has yet to step through.
    pub fn forget_before(&mut self, time: f64) {
        self.visit_moving(&mut |collider| collider.track.forget_before(time));
    }

    #[inline(never)]
    fn visit_moving(&mut self, visit: &mut dyn FnMut(&mut Collider)) {
        self.moving.retain(|&id| {
            let Some(Slot { region, item: Some(collider), .. }) = self.shelf.find(id) else { return false };
            visit(collider);
            *region = collider.region();
            collider.is_listed = !collider.track.is_empty();
            collider.is_listed
        });
    }

    pub fn shift(&mut self, offset: Vec3) {
        for Slot { region, item, .. } in self.shelf.slots_mut() {
            let Some(collider) = item else { continue };
            collider.pose.position += offset;
            collider.timed_pose.position += offset;
            collider.track.shift(offset);
            *region = collider.region();
        }
    }
}
