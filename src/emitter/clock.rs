//! Turns time and distance into births, for an emitter's own emission and for each sub-emitter run.

use super::context::Context;
use super::spawn::{Births, Source, Spacing};
use super::{Emitter, Phase};
use crate::effect::EmitterSpec;
use crate::placement::Placement;
use crate::store::EmissionClock;

impl Emitter {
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
        if self.phase != Phase::Emitting {
            return;
        }
        if self.clock.time > emission.duration {
            if emission.looping {
                self.clock.time -= emission.duration;
                self.begin_loop();
            } else {
                self.phase = Phase::Elapsed;
            }
        }
        let mut clock = self.clock;
        self.tick(spec, &mut clock, &Source { run: None, from, velocity: self.velocity }, context);
        self.clock = clock;
    }

    pub(super) fn begin_loop(&mut self) {
        self.clock.next_cycle = 0;
        self.clock.round = self.clock.round.wrapping_add(1);
        self.identity.steps_before_loop = self.identity.steps;
        self.identity.first_of_loop = self.born;
    }

    /// Comes after the step's births, those of runs too.
    #[inline(always)]
    pub fn advance_sweep(&mut self, spec: &EmitterSpec, context: &Context) {
        if let Some(speed) = spec.birth.shape.sweep_speed() {
            self.sweep_phase += speed.at(spec.emission.fraction(self.clock.time), self.identity.seed) * context.dt;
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
        let has_rate = emission.over_time.formula.ceiling() > 0.0 || emission.over_distance.formula.ceiling() > 0.0;
        let delay = emission.delay.at(0.0, self.identity.seed);
        let first = self.store.count();
        let mut index = 0;
        while let Some(run) = self.runs.list.get(index as usize) {
            if run.emitting && run.late == late && is_due(run.parent) {
                let mut clock = run.clock;
                let has_work = has_rate || clock.next_cycle < emission.cycles.len() || run.children > 0;
                let goes_on = has_work && clock.time < emission.duration;
                if clock.waited + context.dt / 2.0 < delay {
                    clock.waited += context.dt;
                } else if goes_on {
                    let placement = Placement::new(run.matrix);
                    let source =
                        Source { run: Some((index, &placement)), from: run.previous_origin, velocity: run.velocity };
                    self.tick(spec, &mut clock, &source, context);
                }
                context.budget.runs -= self.runs.change(index, |run| {
                    run.clock = clock;
                    run.emitting = goes_on;
                });
            }
            index += 1;
        }
        if late {
            self.present_unstepped(spec, first);
        }
    }

    fn tick(&mut self, spec: &EmitterSpec, clock: &mut EmissionClock, source: &Source, context: &mut Context) {
        let emission = &spec.emission;
        let seed = self.identity.seed;
        let fraction = emission.fraction(clock.time);
        let start_x = if emission.reads_seconds { self.clock.time } else { fraction };
        let births = Births { count: 0.0, fraction, start_x, burst: None, spacing: Spacing::AT_END };
        let rate_scale = context.controls.rate_scale;

        let count = clock.owed.ceil();
        clock.owed -= count;
        if count > 0.0 {
            let spacing = Spacing { first: 1.0 / count, stride: 1.0 / count };
            self.spawn(spec, source, &Births { count, spacing, ..births }, context);
        }
        while let Some(cycle) = emission.cycles.get(clock.next_cycle).filter(|cycle| cycle.time <= clock.time) {
            let burst = &emission.bursts[cycle.burst];
            if burst.probability >= 1.0 || seed.sample(cycle.chance.and(clock.round)) < burst.probability {
                let count = burst.count.at(start_x, seed) * rate_scale;
                self.spawn(spec, source, &Births { count: count.ceil(), burst: Some(count), ..births }, context);
            }
            clock.next_cycle += 1;
        }
        if self.phase != Phase::Elapsed {
            clock.owed += emission.over_time.at(fraction, seed) * rate_scale * context.dt;
            let per_unit = emission.over_distance.at(fraction, seed) * rate_scale;
            if per_unit > 0.0 {
                let to = source.run.map_or(&self.placement, |(_, placement)| placement).origin();
                let moved = source.from.as_dvec3().distance(to.as_dvec3());
                let carried = clock.distance * per_unit;
                let count = (carried + moved * per_unit).floor();
                clock.distance = (clock.distance + moved - count / per_unit).max(0.0);
                // Each birth lies exactly at its mark on the path.
                let marks = (moved * per_unit).max(1e-9);
                let spacing = Spacing { first: (1.0 - carried) / marks, stride: 1.0 / marks };
                self.spawn(spec, source, &Births { count, spacing, ..births }, context);
            }
        }
        clock.time += context.dt;
    }
}
