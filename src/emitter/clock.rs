//! Turns time and distance into births, for an emitter's own emission and for each sub-emitter run.

use glam::Vec3;

use super::context::Context;
use super::path::RateBirths;
use super::spawn::{Births, Source};
use super::{Emitter, Phase};
use crate::effect::EmitterSpec;
use crate::generator::PlayValue;
use crate::leg::{Leg, Spacing};
use crate::limits;
use crate::placement::Placement;
use crate::store::EmissionClock;

/// Sums of births, and of loops, miss a whole count by far less than this.
const ROUNDING: f64 = 1e-6;

impl Emitter {
    #[inline(always)]
    pub(super) fn read(&self, value: &PlayValue, x: f64) -> f64 {
        value.at(x, self.identity.seed, &self.store.parameters)
    }

    /// One step of the emitter's own emission.
    pub fn emit_own(&mut self, spec: &EmitterSpec, context: &mut Context) {
        let emission = &spec.emission;
        self.rate_births.count = 0;
        if let Phase::Delayed(seconds) = &mut self.phase {
            if *seconds > context.dt / 2.0 {
                *seconds -= context.dt;
            } else {
                self.phase = Phase::Emitting;
            }
        }
        let mut path = self.path.take();
        let leftover = path.as_mut().and_then(|path| path.leftover.take());
        let jumps = self.jumps.wrapping_add(u8::from(self.jump_depth > 0 && spec.world_space));
        if self.phase == Phase::Emitting {
            let mut clock = self.clock;
            let source = Source::on(path.as_deref(), self.velocity);
            if let Some(leg) = &leftover {
                let placement = Placement::new(leg.end.matrix);
                let source = Source { placement: Some(&placement), leg: Some(leg), step_start: leg.end.time, ..source };
                self.emit_by_distance(spec, &mut clock, &source, context);
            }
            self.jumps = jumps;
            if clock.time > emission.duration {
                self.end_loop(spec, &mut clock, &source, context);
            }
            self.tick(spec, &mut clock, &source, emission.looping, context);
            self.clock = clock;
        }
        self.jumps = jumps;
        self.path = path;
    }

    /// Fires what is left of each loop that has ended within the latest step.
    #[inline(never)]
    fn end_loop(&mut self, spec: &EmitterSpec, clock: &mut EmissionClock, source: &Source, context: &mut Context) {
        let emission = &spec.emission;
        if !emission.looping {
            self.phase = Phase::Elapsed;
        } else if emission.whole_steps || emission.duration == 0.0 {
            clock.time -= emission.duration;
            self.begin_loop(clock, source.run);
        } else {
            let loops = ((clock.time / emission.duration - ROUNDING).ceil() - 1.0).max(1.0);
            let bursts = emission.cycles.len();
            let played = loops.min(limits::BURST_CYCLES.checked_div(bursts).unwrap_or(1) as f64);
            context.budget.dropped += (loops - played) * bursts as f64;
            for _ in 0..played as usize {
                self.fire_bursts(spec, clock, emission.duration, source, context);
                clock.time = (clock.time - emission.duration * (loops / played)).max(0.0);
                self.begin_loop(clock, source.run);
            }
        }
    }

    pub(super) fn begin_loop(&mut self, clock: &mut EmissionClock, run: Option<u32>) {
        clock.next_cycle = 0;
        clock.round = clock.round.wrapping_add(1);
        if run.is_none() {
            self.identity.steps_before_loop = self.identity.steps;
            self.identity.first_of_loop = self.born;
        }
    }

    /// Comes after the step's births, those of runs too.
    #[inline(always)]
    pub fn advance_sweep(&mut self, spec: &EmitterSpec, context: &Context) {
        if let Some(speed) = spec.birth.shape.sweep_speed() {
            self.sweep_phase += self.read(speed, spec.emission.fraction(self.clock.time)) * context.dt;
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
        let has_distance_rate = emission.over_distance.formula.ceiling() > 0.0;
        let has_rate = has_distance_rate || emission.over_time.formula.ceiling() > 0.0;
        let delay = self.read(&emission.delay, 0.0);
        let first = self.store.count();
        let mut queue = std::mem::take(&mut self.runs.queue);
        queue.retain(|&index| {
            let run = &self.runs.list[index as usize];
            if run.late == late && is_due(run.parent) {
                let mut clock = run.clock;
                let loops = run.ends_with_parent && emission.looping;
                let has_ended = run.ends_with_parent && run.row.is_none();
                let next_burst = emission.cycles.get(clock.next_cycle);
                let is_burst_due = next_burst.is_some_and(|cycle| cycle.time <= clock.time);
                let has_work = has_rate || next_burst.is_some() || run.children > 0;
                let owes = clock.owed > ROUNDING || next_burst.is_some_and(|cycle| cycle.time <= emission.duration);
                let has_time = clock.time < emission.duration || (owes && !emission.whole_steps);
                let goes_on = !has_ended && (loops || (has_work && has_time));
                if clock.waited + context.dt / 2.0 < delay {
                    clock.waited += context.dt;
                } else if goes_on && !loops && !has_distance_rate && clock.owed <= 0.0 && !is_burst_due {
                    // It bears nothing in this step, which most runs do not, and so needs no placement.
                    self.tick(
                        spec,
                        &mut clock,
                        &Source { run: Some(index), ..Source::on(None, Vec3::ZERO) },
                        false,
                        context,
                    );
                } else if goes_on {
                    let placement = Placement::new(run.matrix);
                    let leg = (run.previous_origin != placement.origin())
                        .then(|| Leg::straight(run.previous_origin, run.matrix));
                    let source = Source {
                        run: Some(index),
                        placement: Some(&placement),
                        leg: leg.as_ref(),
                        ..Source::on(None, run.velocity)
                    };
                    if loops && clock.time > emission.duration {
                        self.end_loop(spec, &mut clock, &source, context);
                    }
                    self.tick(spec, &mut clock, &source, loops, context);
                }
                context.budget.runs -= self.runs.change(index, |run| {
                    run.clock = clock;
                    run.emitting = goes_on;
                });
                return goes_on;
            }
            true
        });
        self.runs.queue = queue;
        if late {
            self.present_unstepped(spec, first);
        }
    }

    /// The rate's births come in the step after the one that owed them.
    fn tick(
        &mut self,
        spec: &EmitterSpec,
        clock: &mut EmissionClock,
        source: &Source,
        loops: bool,
        context: &mut Context,
    ) {
        let emission = &spec.emission;
        let dt = context.dt;
        let births = Births::at(emission, clock.time);
        let count = if emission.whole_steps { clock.owed } else { clock.owed - ROUNDING }.ceil();
        if count > 0.0 {
            clock.owed -= count;
            let shares_step = emission.whole_steps && source.run.is_some();
            let spacing = if shares_step { spacing_of(0.0, count) } else { clock.spacing };
            let births = Births { count, spacing, ..births };
            let first_id = self.born;
            let born = self.spawn(spec, source, &births, context);
            if source.run.is_none() {
                self.rate_births = RateBirths { first_id, count: born as u32, spacing: births.spread_over(born) };
            }
        }
        let remaining = if emission.whole_steps || loops { dt } else { (emission.duration - clock.time).min(dt) };
        if self.phase != Phase::Elapsed && remaining > 0.0 {
            let rate = self.read(&emission.over_time, births.fraction) * context.controls.rate_factor();
            clock.spacing = spacing_of(clock.owed, rate * dt);
            clock.owed += rate * remaining;
        }
        if emission.cycles.get(clock.next_cycle).is_some_and(|cycle| cycle.time <= clock.time) {
            self.fire_bursts(spec, clock, clock.time, source, context);
        }
        if source.leg.is_some() && remaining > 0.0 {
            self.emit_by_distance(spec, clock, source, context);
        }
        clock.time += dt;
    }

    /// Fires those up to the loop's time `until`. Their moments lie in the step before.
    #[inline(never)]
    fn fire_bursts(
        &mut self,
        spec: &EmitterSpec,
        clock: &mut EmissionClock,
        until: f64,
        source: &Source,
        context: &mut Context,
    ) {
        let emission = &spec.emission;
        let seed = self.identity.seed;
        let births = Births::at(emission, until);
        while let Some(cycle) = emission.cycles.get(clock.next_cycle).filter(|cycle| cycle.time <= until) {
            let burst = &emission.bursts[cycle.burst];
            if burst.probability >= 1.0 || seed.sample(cycle.chance.and(clock.round)) < burst.probability {
                let count = self.read(&burst.count, births.start_x) * context.controls.rate_factor();
                // A run's way ends where this step begins.
                let moment =
                    if source.run.is_some() { 1.0 } else { ((cycle.time - clock.time) / context.dt).max(-1.0) };
                let births = Births {
                    count: count.ceil(),
                    burst: Some(count),
                    spacing: Spacing::all_at(moment as f32),
                    ..births
                };
                match source.earlier_leg.filter(|leg| source.step_start + moment < leg.end.time) {
                    Some(leg) => {
                        let placement = Placement::new(leg.at(source.step_start + 1.0).matrix);
                        self.spawn(
                            spec,
                            &Source { placement: Some(&placement), leg: Some(leg), ..*source },
                            &births,
                            context,
                        )
                    }
                    None => self.spawn(spec, source, &births, context),
                };
            }
            clock.next_cycle += 1;
        }
    }

    /// Each birth lies exactly at its mark on the source's leg.
    #[inline(never)]
    fn emit_by_distance(
        &mut self,
        spec: &EmitterSpec,
        clock: &mut EmissionClock,
        source: &Source,
        context: &mut Context,
    ) {
        let births = Births::at(&spec.emission, clock.time);
        let per_unit = self.read(&spec.emission.over_distance, births.fraction) * context.controls.rate_factor();
        let per_unit = per_unit / f64::from(self.placement.motion_scale.factor);
        let Some(leg) = source.leg.filter(|_| per_unit > 0.0 && self.phase != Phase::Elapsed) else { return };
        let moved = leg.displacement.as_dvec3().length();
        let carried = clock.distance * per_unit;
        let count = (carried + moved * per_unit).floor();
        clock.distance = (clock.distance + moved - count / per_unit).max(0.0);
        let stride = leg.duration() / (moved * per_unit).max(1e-9);
        let first = leg.begins - source.step_start + (1.0 - carried) * stride;
        let spacing = Spacing { first: first as f32, stride: stride as f32 };
        self.spawn(spec, source, &Births { count, spacing, ..births }, context);
    }
}

/// Each birth comes at the moment at which the rate owes it. `owed` is what earlier steps have left.
#[inline(always)]
fn spacing_of(owed: f64, per_step: f64) -> Spacing {
    let stride = (per_step as f32).max(1e-9).recip();
    // With a whole number to each step, either end of the step would do. The newest then lies at the emitter.
    let is_whole = owed.abs() < ROUNDING && (per_step - (per_step + 0.5).floor()).abs() < ROUNDING;
    Spacing { first: if is_whole { stride } else { -owed as f32 * stride }, stride }
}
