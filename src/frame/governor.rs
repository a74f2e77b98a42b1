//! Before each update: puts unseen plays to sleep, wakes those that are seen, and thins births by distance and budget.

use glam::Vec3;

use super::bounds::Bounds;
use super::cameras::Cameras;
use super::lists::DrawLists;
use super::regroup::Regrouping;
use super::throttle::Throttle;
use crate::memory;
use crate::simd::F4;
use crate::world::{Falloff, Instance};

/// A sleeper has too few particles once its distance would leave it this much more of its rates.
const TOO_THIN: f32 = 0.25;

#[derive(Default)]
pub struct Governor {
    /// Something has been set that it must look after. Until then it costs nothing.
    pub is_used: bool,
    /// For the plays with no setting of their own.
    pub sleeps: bool,
    pub falloff: Falloff,
    pub cameras: Cameras,
    pub throttle: Throttle,
    /// The ids of the plays that have woken or fallen asleep since the update before.
    pub changed: Vec<f64>,
    regrouping: Regrouping,
}

impl Governor {
    #[inline(always)]
    pub fn lets_sleep(&self, instance: &Instance) -> bool {
        instance.detail.sleeps.unwrap_or(self.sleeps)
    }

    #[inline(always)]
    pub fn falloff_of<'a>(&'a self, instance: &'a Instance) -> &'a Falloff {
        instance.detail.falloff.as_ref().unwrap_or(&self.falloff)
    }

    pub fn needs_camera(&self, instances: &[Instance]) -> bool {
        let needs = |instance: &Instance| {
            !instance.is_gap()
                && (self.lets_sleep(instance) || !self.falloff_of(instance).is_none() || instance.follows_camera())
        };
        self.is_used && instances.iter().any(needs)
    }

    #[inline(never)]
    pub fn govern(&mut self, instances: &mut [Instance], lists: &mut DrawLists, seconds: f32, step: f64) {
        self.changed.clear();
        for instance in instances.iter_mut().filter(|instance| !instance.is_gap()) {
            let falloff = self.falloff_of(instance);
            let distance_share = match falloff.is_none() {
                true => 1.0,
                false => falloff.share_at(self.cameras.distance_to(instance.matrix.translation.into())),
            };
            if self.lets_sleep(instance) {
                instance.wait_for_quiet(seconds);
                let is_seen = self.cameras.see(instance.usual_bounds()) && !lists.hide(instance);
                if instance.sleep.is_asleep && !is_seen {
                    if distance_share <= instance.detail.distance_share + TOO_THIN {
                        continue;
                    }
                    instance.disturb();
                }
                self.watch(instance, is_seen, lists, step);
            } else {
                instance.wake();
            }
            let distance_share = if distance_share < 1.0 && instance.follows_camera() { 1.0 } else { distance_share };
            instance.detail.distance_share = distance_share;
            instance.controls.birth_share = distance_share * self.throttle.share_for(instance.detail.priority);
            let sleep = &mut instance.sleep;
            if sleep.is_asleep != sleep.is_known_asleep && memory::reserve(&mut self.changed, 1) {
                sleep.is_known_asleep = sleep.is_asleep;
                self.changed.push(instance.id as f64);
                self.regrouping.is_needed = true;
            }
        }
        self.regrouping.go_on(instances);
    }

    /// For a play that is awake, or seen again.
    #[inline(never)]
    fn watch(&self, instance: &mut Instance, is_seen: bool, lists: &mut DrawLists, step: f64) {
        instance.wake();
        let is_due = instance.is_due_for_measuring(is_seen, step);
        let is_tired = !is_seen && instance.is_settled(step);
        if !(is_due || is_tired) || !instance.can_sleep() {
            return;
        }
        // An emitter with no particles just now may have some soon.
        let mut bounds = Bounds::EMPTY;
        for emitter in &instance.emitters {
            bounds = bounds.with(F4::new(emitter.placement.origin().extend(0.0).to_array()), F4::ZERO);
        }
        let Bounds { min, max } = lists.bounds_of(bounds, instance, None);
        // What its lights fall on may be in view.
        let lights = instance.effect.0.emitters.iter().filter_map(|spec| spec.light.as_ref());
        let range = lights.fold(0.0, |range, light| light.range.max(range));
        let (min, max) = (min - range, max + range);
        instance.note_bounds(Vec3::from_slice(&min.to_array()), Vec3::from_slice(&max.to_array()), step);
        if is_tired && (lists.hide(instance) || !self.cameras.see(instance.usual_bounds())) {
            instance.fall_asleep();
        }
    }
}
