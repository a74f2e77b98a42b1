//! Turns time and distance into births, for an emitter's own emission and for each sub-emitter run.

use glam::Vec3;

use super::birth::{Births, Source};
use super::{Context, Emitter, NONE, Phase, Placement};
use crate::effect::EmitterSpec;
use crate::random::hashed_unit;

/// Keys of the samples that an emitter draws once per play. Burst `i` uses `BURSTS + i`.
pub mod samples {
    pub const DELAY: u32 = 0;
    pub const OVER_TIME: u32 = 1;
    pub const OVER_DISTANCE: u32 = 2;
    pub const SWEEP: u32 = 3;
    pub const BURSTS: u32 = 4;
}

#[derive(Clone, Copy, Default)]
pub struct Clock {
    /// Seconds into the current loop.
    pub time: f64,
    /// Births owed by the rate. It is rounded up, so it is usually negative.
    pub owed: f64,
    /// Distance moved since the last distance birth.
    pub distance: f64,
    /// The next burst wave.
    pub wave: usize,
    /// Seconds that a run has waited for the start delay.
    pub waited: f64,
}

impl Emitter {
    #[inline(always)]
    pub(super) fn shared_value(&self, value: &crate::generator::Value, key: u32, x: f64) -> f64 {
        value.constant().unwrap_or_else(|| value.at(x, hashed_unit(self.identity.seed, key)))
    }

    /// One step of the emitter's own emission.
    pub fn emit_own(&mut self, spec: &EmitterSpec, context: &mut Context) {
        let emission = &spec.emission;
        let origin = self.placement.origin();
        let from = self.previous_origin.replace(origin).unwrap_or(origin);
        self.velocity = (origin - from) / context.dt as f32;
        if let Phase::Delayed(seconds) = &mut self.phase {
            if *seconds > context.dt / 2.0 {
                *seconds -= context.dt;
            } else {
                self.phase = Phase::Emitting;
            }
        }
        if self.phase == Phase::Emitting {
            if self.clock.time > emission.duration {
                if emission.looping {
                    (self.clock.time, self.clock.wave) = (self.clock.time - emission.duration, 0);
                    self.identity.before_loop = (self.identity.steps, self.born);
                } else {
                    self.phase = Phase::Elapsed;
                }
            }
            let mut clock = self.clock;
            self.tick(spec, &mut clock, &Source { placement: None, from, velocity: self.velocity, run: NONE }, context);
            self.clock = clock;
        }
    }

    /// Comes after the step's births, those of runs too.
    #[inline(always)]
    pub fn advance_sweep(&mut self, spec: &EmitterSpec, context: &Context) {
        if spec.shape.sweep.has_phase() {
            let fraction = spec.emission.fraction(self.clock.time);
            let speed = self.shared_value(&spec.shape.sweep.speed, samples::SWEEP, fraction);
            self.sweep_phase += speed * context.dt;
        }
    }

    /// One step of every run that is `late` or not, and whose parent emitter `is_due` accepts.
    pub fn emit_for_runs(
        &mut self,
        spec: &EmitterSpec,
        late: bool,
        is_due: &dyn Fn(u32) -> bool,
        context: &mut Context,
    ) {
        let emission = &spec.emission;
        let has_rate = emission.over_time.ceiling() > 0.0 || emission.over_distance.ceiling() > 0.0;
        let delay = self.shared_value(&emission.delay, samples::DELAY, 0.0);
        let (mut index, first) = (0, self.store.count());
        while let Some(run) = self.runs.list.get(index as usize) {
            if run.emitting && run.late == late && is_due(run.parent) {
                let mut clock = run.clock;
                let has_work = has_rate || clock.wave < emission.waves.len() || run.children > 0;
                let goes_on = has_work && clock.time < emission.duration;
                if clock.waited + context.dt / 2.0 < delay {
                    clock.waited += context.dt;
                } else if goes_on {
                    let placement = Placement::new(run.matrix);
                    let source = Source {
                        placement: Some(&placement),
                        from: run.previous_origin,
                        velocity: run.velocity,
                        run: index,
                    };
                    self.tick(spec, &mut clock, &source, context);
                }
                context.budget.runs -= self.runs.change(index, |run| (run.clock, run.emitting) = (clock, goes_on));
            }
            index += 1;
        }
        if late {
            self.present_unstepped(spec, first);
        }
    }

    fn tick(&mut self, spec: &EmitterSpec, clock: &mut Clock, source: &Source, context: &mut Context) {
        let emission = &spec.emission;
        let fraction = emission.fraction(clock.time);
        let start_x = if emission.reads_seconds { self.clock.time } else { fraction };
        let births = Births { count: 0.0, fraction, start_x, burst: None, path: [1.0, 0.0] };
        let rate_scale = context.controls.rate_scale;

        let count = clock.owed.ceil();
        clock.owed -= count;
        if count > 0.0 {
            self.bear(spec, source, &Births { count, path: [1.0 / count; 2], ..births }, context);
        }
        while let Some(&(_, index)) = emission.waves.get(clock.wave).filter(|(time, _)| *time <= clock.time) {
            let burst = &emission.bursts[index];
            if burst.probability >= 1.0 || self.random.unit() < burst.probability {
                let count = self.shared_value(&burst.count, samples::BURSTS + index as u32, start_x) * rate_scale;
                self.bear(spec, source, &Births { count: count.ceil(), burst: Some(count), ..births }, context);
            }
            clock.wave += 1;
        }
        if self.phase != Phase::Elapsed {
            clock.owed +=
                self.shared_value(&emission.over_time, samples::OVER_TIME, fraction) * rate_scale * context.dt;
            let per_unit = self.shared_value(&emission.over_distance, samples::OVER_DISTANCE, fraction) * rate_scale;
            if per_unit > 0.0 {
                let to: Vec3 = source.placement.unwrap_or(&self.placement).origin();
                let moved = source.from.as_dvec3().distance(to.as_dvec3());
                let carried = clock.distance * per_unit;
                let count = (carried + moved * per_unit).floor();
                clock.distance = (clock.distance + moved - count / per_unit).max(0.0);
                // Each birth lies exactly at its mark on the path.
                let marks = (moved * per_unit).max(1e-9);
                self.bear(
                    spec,
                    source,
                    &Births { count, path: [(1.0 - carried) / marks, 1.0 / marks], ..births },
                    context,
                );
            }
        }
        clock.time += context.dt;
    }
}
