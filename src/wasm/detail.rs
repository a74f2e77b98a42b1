//! Cameras, sleep, falloff and the budget. `js/core` has checked every number.

use glam::DVec3;
use wasm_bindgen::prelude::*;

use super::shared::{address_of, read_shared, receive, share, shared_struct};
use super::world::{RawWorld, instance_id};
use crate::world::Falloff;

shared_struct! {
    SharedCamera {
        position: [f64; 3],
        view_projection: [[f64; 4]; 4],
    }
}

shared_struct! {
    /// The settings that are in force for a play, and what has come of them.
    SharedDetail {
        sleeps: f64,
        near: f64,
        far: f64,
        least: f64,
        priority: f64,
        is_asleep: f64,
        birth_share: f64,
    }
}

/// A setting of a play or, with the id 0, of the world.
#[wasm_bindgen]
#[derive(Clone, Copy)]
pub enum DetailSetting {
    Sleeps,
    /// Its three numbers are shared.
    Falloff,
    Priority,
    Budget,
}

#[wasm_bindgen]
impl RawWorld {
    /// With a negative `value`, a play takes the world's setting again.
    pub fn set_detail(&mut self, id: f64, setting: DetailSetting, value: f64) {
        let governor = &mut self.governor;
        let [near, far, least] = read_shared();
        let falloff = Falloff { near, far, least };
        let is_given = value >= 0.0;
        governor.is_used |= is_given && !matches!(setting, DetailSetting::Priority);
        match (self.world.instance(instance_id(id)), setting) {
            (Ok(instance), DetailSetting::Sleeps) => instance.detail.sleeps = is_given.then_some(value > 0.0),
            (Ok(instance), DetailSetting::Falloff) => instance.detail.falloff = is_given.then_some(falloff),
            (Ok(instance), DetailSetting::Priority) => instance.detail.priority = value,
            (Err(_), DetailSetting::Sleeps) => governor.sleeps = value > 0.0,
            (Err(_), DetailSetting::Falloff) => governor.falloff = falloff,
            (Err(_), DetailSetting::Budget) => governor.throttle.set_budget(value),
            (Ok(_), DetailSetting::Budget) | (Err(_), DetailSetting::Priority) => {}
        }
    }

    /// False if the world does not hold the instance.
    pub fn share_detail(&mut self, id: f64) -> bool {
        let Ok(instance) = self.world.instance(instance_id(id)) else { return false };
        let &Falloff { near, far, least } = self.governor.falloff_of(instance);
        share(SharedDetail {
            sleeps: self.governor.lets_sleep(instance).into(),
            near,
            far,
            least,
            priority: instance.detail.priority,
            is_asleep: instance.sleep.is_asleep.into(),
            birth_share: instance.controls.birth_share.into(),
        });
        true
    }

    pub fn needs_camera(&self) -> bool {
        self.governor.needs_camera(&self.world.state.instances)
    }

    /// Reads a `SharedCamera`.
    pub fn set_camera(&mut self, index: usize) {
        let camera: SharedCamera = receive();
        let position = DVec3::from(camera.position).as_vec3();
        self.governor.cameras.set(index, position, &camera.view_projection);
        if index == 0 {
            self.world.camera_position = position;
        }
    }

    pub fn set_camera_count(&mut self, count: usize) {
        self.governor.cameras.count = count;
    }

    /// Comes before an update. Returns how many plays have woken or fallen asleep, and shares the address of their ids.
    pub fn govern(&mut self, seconds: f64) -> usize {
        if !self.governor.is_used {
            return 0;
        }
        let throttle = &mut self.governor.throttle;
        if throttle.budget > 0.0 {
            throttle.follow(self.stopwatch.milliseconds(), seconds);
        }
        self.governor.govern(&mut self.world.state.instances, &mut self.lists, seconds as f32, self.world.step);
        share(address_of(&self.governor.changed));
        self.governor.changed.len()
    }
}
