//! A looping play that nobody sees stands still in its steady state, so waking it has nothing to catch up on.

use glam::Vec3;

use super::instance::{Instance, Motion};
use super::sleep::Sleep;
use crate::collision::Region;
use crate::effect::EmitterSpec;
use crate::limits;

/// Seconds without a change before a sleeper runs to take changes in. One that changes all the time sleeps on.
const PATIENCE: f32 = 0.5;
/// Steps between two measurements of its bounds. Primes, so that they fall on different moments of each loop.
const MEASURE_SETTLED: f64 = 31.0;
const MEASURE_SETTLING: f64 = 7.0;
/// A period of measurements is so many times its settling, so that the rare ones still find the whole of a burst.
const PERIOD: f64 = 5.0;

/// In particles.
const LARGE: usize = 4096;

/// In steps.
struct Settling {
    /// After this, nothing is left of how the play began, or of what disturbed it.
    transient: f64,
    /// The longest of its emitters'.
    cycle: f64,
}

/// How long it must be watched to have shown all that it does. An even rate looks the same at any time.
fn cycle_of(EmitterSpec { emission, .. }: &EmitterSpec) -> f64 {
    let is_even = emission.cycles.is_empty() && !emission.over_time.formula.is_curved();
    if emission.only_for_others || (is_even && emission.looping) { 0.0 } else { emission.duration }
}

impl Instance {
    /// One that will end must get there, and one that follows the camera, a clip or a mesh may be needed anywhere.
    /// Nothing here knows how far the particles on a GPU reach.
    pub fn can_sleep(&self) -> bool {
        let loops = |EmitterSpec { emission, .. }: &EmitterSpec| {
            emission.looping && !emission.only_for_others && emission.tracks.is_empty()
        };
        let follows = self.motion.is_posed
            || self.follows_camera()
            || self.emitters.iter().any(|own| own.mesh.is_some() || own.remote.is_some());
        !self.stopped && !follows && self.effect.0.emitters.iter().any(loops)
    }

    pub fn follows_camera(&self) -> bool {
        self.effect.0.follows_camera
    }

    #[inline(never)]
    fn settling(&self, step: f64) -> Settling {
        let mut transient = self.effect.0.timeline;
        let mut cycle = 0.0f64;
        for spec in self.effect.0.emitters.iter().filter(|spec| !spec.emission.only_for_others) {
            let EmitterSpec { emission, afterglow, birth, .. } = spec;
            let lasts = if afterglow.seconds.is_finite() { afterglow.seconds } else { birth.life.formula.ceiling() };
            let played = if self.sleep.disturbed_at == 0.0 { spec.prewarm_emission } else { 0.0 };
            let once = if emission.looping { 0.0 } else { emission.duration };
            transient =
                transient.max(emission.delay.formula.ceiling() + once + lasts + afterglow.steps * step - played);
            cycle = cycle.max(cycle_of(spec));
        }
        let steps_in = |seconds: f64| seconds.min(limits::SETTLING_SECONDS) / step;
        Settling { transient: steps_in(transient), cycle: steps_in(cycle) }
    }

    /// It is in its steady state, and has been watched through a whole cycle.
    pub fn is_settled(&self, step: f64) -> bool {
        let Settling { transient, cycle } = self.settling(step);
        let Sleep { disturbed_at, watched_since, .. } = self.sleep;
        self.steps > disturbed_at + transient + cycle && self.steps >= watched_since.min(self.steps) + cycle
    }

    /// Comes when the game changes what its steady state would be.
    #[inline(always)]
    pub fn note_change(&mut self) {
        if self.steps > 0.0 {
            self.sleep.quiet = 0.0;
        }
    }

    /// Comes before the game adds or removes particles.
    #[inline(never)]
    pub fn disturb(&mut self) {
        self.wake();
        self.sleep.disturbed_at = self.steps;
        self.sleep.next_measurement = self.sleep.next_measurement.min(self.steps + MEASURE_SETTLING);
    }

    /// Lets the world's time pass.
    #[inline(always)]
    pub fn wait_for_quiet(&mut self, seconds: f32) {
        if self.sleep.quiet.is_finite() {
            self.sleep.quiet += seconds;
            if self.sleep.quiet > PATIENCE {
                self.sleep.quiet = f32::INFINITY;
                self.disturb();
            }
        }
    }

    /// The centre and half the size of the box that its particles keep to, in the world.
    #[inline(always)]
    pub fn usual_bounds(&self) -> (Vec3, Vec3) {
        (self.sleep.centre + Vec3::from(self.matrix.translation), self.sleep.half)
    }

    /// Measuring a large play would be a hitch. An even one can wait until it seems to be out of view.
    pub fn is_due_for_measuring(&self, is_seen: bool, step: f64) -> bool {
        let can_wait = || is_seen && self.recent_count >= LARGE && self.settling(step).cycle == 0.0;
        self.steps >= self.sleep.next_measurement && !can_wait()
    }

    /// Takes in the box around what it draws now.
    #[inline(never)]
    pub fn note_bounds(&mut self, min: Vec3, max: Vec3, step: f64) {
        let Settling { transient, cycle } = self.settling(step);
        let origin = Vec3::from(self.matrix.translation);
        // The id spreads the work of plays that began together over the frames.
        let wait = if self.is_settled(step) { MEASURE_SETTLED } else { MEASURE_SETTLING };
        let late = self.steps + self.id as f64;
        self.sleep.next_measurement = self.steps + wait * ((late / wait).floor() + 1.0) - late;
        self.sleep.scale = self.largest_scale();
        let sleep = &mut self.sleep;
        if self.steps > sleep.period_began + PERIOD * (transient + cycle) {
            sleep.period_began = self.steps;
            sleep.measured = [Region::NOWHERE, sleep.measured[0]];
        }
        sleep.watched_since = sleep.watched_since.min(self.steps);
        sleep.measured[0] = sleep.measured[0].union(Region::between(min - origin, max - origin));
        (sleep.centre, sleep.half) = sleep.measured_box();
    }

    #[inline(never)]
    fn largest_scale(&self) -> f32 {
        let axes = self.matrix.matrix3;
        axes.x_axis.length().max(axes.y_axis.length()).max(axes.z_axis.length())
    }

    /// Comes when a sleeper has been turned or scaled, after which its particles may lie on any side.
    #[inline(never)]
    pub(super) fn widen_bounds(&mut self) {
        let (centre, half) = self.sleep.measured_box();
        let growth = (self.largest_scale() / self.sleep.scale).max(1.0);
        self.sleep.centre = Vec3::ZERO;
        self.sleep.half = Vec3::splat((centre.abs() + half).length() * growth);
    }

    pub fn fall_asleep(&mut self) {
        self.cut_move_short();
        self.motion = Motion::default();
        self.steps_in_update = 0;
        self.sleep.is_asleep = true;
        self.sleep.origin = self.matrix.translation.into();
    }

    /// Takes a sleeper's world-space particles along to where it has been moved.
    #[inline(never)]
    pub fn bring_particles(&mut self) {
        let moved = Vec3::from(self.matrix.translation) - self.sleep.origin;
        if self.sleep.is_asleep && moved != Vec3::ZERO {
            self.sleep.origin = self.matrix.translation.into();
            self.parts().for_each(|(emitter, spec)| emitter.shift(spec, moved));
            self.place_emitters();
        }
    }

    #[inline(never)]
    pub fn wake(&mut self) {
        if self.sleep.is_asleep {
            self.bring_particles();
            self.cut_move_short();
            self.sleep.is_asleep = false;
            // What it draws now does not yet show the change.
            if self.sleep.quiet.is_finite() {
                self.sleep.disturbed_at = self.steps;
            }
        }
    }
}
