//! A world as JavaScript holds it, with its draw lists.

use wasm_bindgen::prelude::*;

use super::shared::{fail, read_shared, share, shared_struct, succeeded};
use super::stopwatch::Stopwatch;
use super::values::from_js;
use crate::emitter::Scratch;
use crate::frame::{DrawLists, Easel, Governor};
use crate::world::{Detail, Instance, random_seed};
use crate::{InstanceId, SceneryId, Snapshot, World, WorldOptions, memory};

shared_struct! {
    Stats {
        dropped: f64,
        steps: f64,
        milliseconds: f64,
        bytes: f64,
        asleep: f64,
        thinned: f64,
        birth_share: f64,
    }
}

#[wasm_bindgen]
pub struct RawSnapshot(Snapshot);

/// What `resume` goes on with.
#[derive(Clone, Copy)]
pub enum Task {
    Update,
    Seek { instance: usize },
}

#[wasm_bindgen]
pub struct RawWorld {
    pub(super) world: World,
    pub(super) lists: DrawLists,
    pub(super) task: Task,
    pub(super) stopwatch: Stopwatch,
    pub(super) governor: Box<Governor>,
}

pub fn instance_id(id: f64) -> InstanceId {
    InstanceId(id as u64)
}

/// Every number is its own seed, fractions and negatives too.
pub fn seed_from(number: f64) -> u64 {
    let is_whole = number.fract() == 0.0 && (0.0..9e15).contains(&number);
    if is_whole { number as u64 } else { number.to_bits() }
}

#[wasm_bindgen]
impl RawWorld {
    pub fn create(seed: Option<f64>, step: f64, max_particles: usize) -> Option<RawWorld> {
        memory::require(size_of::<Easel>() + size_of::<Scratch>()).map_err(fail).ok()?;
        let seed = seed.map_or_else(random_seed, seed_from);
        let mut lists = DrawLists::default();
        lists.easel.step = step;
        Some(RawWorld {
            world: World::new(WorldOptions { seed, step, max_particles }).map_err(fail).ok()?,
            lists,
            task: Task::Update,
            stopwatch: Stopwatch::default(),
            governor: Box::default(),
        })
    }

    pub fn take_id(&mut self) -> f64 {
        self.world.take_id() as f64
    }

    pub fn count(&self) -> usize {
        self.world.count()
    }

    pub fn share_stats(&mut self) {
        let throttle = &self.governor.throttle;
        let live = || self.world.state.instances.iter().filter(|instance| !instance.is_gap());
        let is_thinned = |play: &&Instance| !play.sleep.is_asleep && throttle.share_for(play.detail.priority) < 1.0;
        share(Stats {
            asleep: live().filter(|instance| instance.sleep.is_asleep).count() as f64,
            thinned: live().filter(is_thinned).count() as f64,
            birth_share: throttle.share_for(Detail::USUAL_PRIORITY).into(),
            dropped: self.world.dropped(),
            steps: self.world.update.steps_taken.into(),
            milliseconds: self.stopwatch.milliseconds(),
            bytes: self.world.bytes() as f64,
        });
    }

    /// A mesh collider without triangles shares those of `twin`.
    pub fn put_scenery(&mut self, id: f64, twin: f64, is_collider: bool, jumps: bool, description: &JsValue) -> bool {
        let id = SceneryId(id as u64);
        let Ok(json) = from_js(description).map_err(fail) else { return false };
        succeeded(if is_collider {
            self.world.read_collider(id, json, SceneryId(twin as u64), jumps)
        } else {
            self.world.read_field(id, json)
        })
    }

    pub fn remove_scenery(&mut self, id: f64) {
        self.world.remove_scenery(SceneryId(id as u64));
    }

    /// The offset is shared.
    pub fn shift_origin(&mut self) -> bool {
        succeeded(self.world.shift_origin(read_shared()))
    }

    pub fn snapshot(&self) -> Option<RawSnapshot> {
        self.world.snapshot().map(RawSnapshot).map_err(fail).ok()
    }

    pub fn restore(&mut self, snapshot: &RawSnapshot) -> bool {
        succeeded(self.world.restore(&snapshot.0))
    }
}
