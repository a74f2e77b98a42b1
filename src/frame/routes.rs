//! Which batch each emitter of each play goes to.
//!
//! Routes lie in the order in which a world visits its instances, so a frame finds them by walking along.

use std::rc::{Rc, Weak};

use crate::world::Instance;
use crate::{Error, memory};

pub struct Route {
    play: u64,
    /// See [`Instance::presence`].
    presence: Weak<()>,
    pub batch: Option<usize>,
    pub is_visible: bool,
}

impl Route {
    #[inline(always)]
    fn is_of(&self, instance: &Instance) -> bool {
        self.presence.as_ptr() == Rc::as_ptr(&instance.presence)
    }
}

#[derive(Default)]
pub struct Routes {
    /// By ascending play. A play has one for each of its emitters, or none; and so for each effect that it has had.
    list: Vec<Route>,
    /// How far the running walk has come, and how many routes it has used.
    walked: usize,
    used: usize,
    /// About how many lie ahead of it that it has no use for.
    passed: usize,
}

impl Routes {
    fn start_of(&self, instance: &Instance) -> usize {
        self.skip_to(self.list.partition_point(|route| route.play < instance.id), instance)
    }

    #[inline(always)]
    fn skip_to(&self, mut place: usize, instance: &Instance) -> usize {
        while self.list.get(place).is_some_and(|route| route.play <= instance.id && !route.is_of(instance)) {
            place += 1;
        }
        place
    }

    fn starting_at(&self, start: usize, instance: &Instance) -> &[Route] {
        let routes = self.list.get(start..start + instance.emitters.len());
        routes.filter(|routes| routes.first().is_some_and(|route| route.is_of(instance))).unwrap_or_default()
    }

    /// One per emitter, or none.
    pub fn of(&self, instance: &Instance) -> &[Route] {
        self.starting_at(self.start_of(instance), instance)
    }

    /// One per emitter. A new play's are visible and lead nowhere.
    pub fn entry(&mut self, instance: &Instance) -> Result<&mut [Route], Error> {
        let count = instance.emitters.len();
        let mut start = self.start_of(instance);
        if self.starting_at(start, instance).is_empty() {
            if self.list.len() + count > self.list.capacity() {
                // Room for as many again as are left, so that a play pays a constant share of each sweep.
                self.sweep();
                let room = self.list.len() + count;
                memory::granted(memory::reserve(&mut self.list, room))?;
                start = self.start_of(instance);
            }
            for _ in 0..count {
                let presence = Rc::downgrade(&instance.presence);
                self.list.insert(start, Route { play: instance.id, presence, batch: None, is_visible: true });
            }
        }
        Ok(&mut self.list[start..start + count])
    }

    /// Forgets a batch, whose index may come to name another.
    pub fn close(&mut self, batch: usize) {
        for route in self.list.iter_mut().filter(|route| route.batch == Some(batch)) {
            route.batch = None;
        }
    }

    pub fn begin_walk(&mut self) {
        self.walked = 0;
        self.used = 0;
        self.passed = 0;
    }

    /// As [`Routes::of`], for instances that come by ascending id. After a change of routes, walk again.
    #[inline(always)]
    pub fn walk_to(&mut self, instance: &Instance) -> &[Route] {
        let passed = std::mem::take(&mut self.passed);
        if passed > 0 && self.list.get(self.walked + passed - 1).is_some_and(|route| route.play < instance.id) {
            self.walked += passed;
        }
        self.walked = self.skip_to(self.walked, instance);
        let start = self.walked;
        let found = self.starting_at(start, instance).len();
        self.walked += found;
        self.used += found;
        self.list.get(start..start + found).unwrap_or_default()
    }

    /// For an instance that the walk has no use for. Its routes are still worth keeping.
    #[inline(always)]
    pub fn pass(&mut self, instance: &Instance) {
        self.used += instance.emitters.len();
        self.passed += instance.emitters.len();
    }

    pub fn end_walk(&mut self) {
        if self.list.len() > 2 * self.used {
            self.sweep();
        }
    }

    /// Drops the routes of plays that have ended and that no snapshot can bring back.
    #[inline(never)]
    fn sweep(&mut self) {
        self.list.retain(|route| route.presence.strong_count() > 0);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Effect, PlayOptions, World, WorldOptions};

    fn world_and_effect() -> (World, Effect) {
        (World::new(WorldOptions::default()).unwrap(), Effect::new("[{}, {}, {}]").unwrap())
    }

    #[test]
    fn routes_of_ended_plays_do_not_pile_up_without_a_walk() {
        let (mut world, effect) = world_and_effect();
        let mut routes = Routes::default();
        for _ in 0..1000 {
            let id = world.play(&effect, PlayOptions::default()).unwrap();
            routes.entry(world.instance(id).unwrap()).unwrap();
            world.dispose(id);
        }
        assert!(routes.list.capacity() <= 12, "there is room for {}", routes.list.capacity());
    }

    #[test]
    fn routes_last_as_long_as_a_snapshot_holds_their_play() {
        let (mut world, effect) = world_and_effect();
        let mut routes = Routes::default();
        let id = world.play(&effect, PlayOptions::default()).unwrap();
        routes.entry(world.instance(id).unwrap()).unwrap();
        let snapshot = world.snapshot().unwrap();
        world.dispose(id);
        routes.end_walk();
        assert_eq!(routes.list.len(), 3);
        drop(snapshot);
        routes.end_walk();
        assert_eq!(routes.list.len(), 0);
    }
}
