//! The phases of one play's step: births, then each emitter's kernels and sub-emitters, then the count.

use super::instance::{Instance, Pause, Resume, nearest, steps_in};
use super::painter::Painter;
use crate::effect::EmitterSpec;
use crate::emitter::{Budget, Context, Emitter, EventSource, Phase, settle_links};
use crate::limits;
use crate::store::{BLOCK, ColumnSet};

/// From this many particles on, a play steps alone, and an emitter is drawn block by block as it steps.
const LARGE: usize = 2048;
/// So many trail points count as one particle's work.
const POINTS_PER_PARTICLE: usize = 4;

/// What a step will cost, in particles. Taken after the births, since they may all die within the step.
fn work_of(emitter: &Emitter) -> usize {
    emitter.store.count() + 16 * (1 + emitter.runs.open_count())
}

impl Instance {
    /// Its steps cannot be part of a wave, or would gain nothing there.
    pub fn steps_alone(&self) -> bool {
        self.effect.0.has_scripts || self.motion.is_posed || self.is_prewarming() || self.recent_count >= LARGE
    }

    /// Takes the steps that are due, until a script must run. Call it again afterwards.
    #[inline(never)]
    pub fn advance(
        &mut self,
        reports: bool,
        mut painter: Option<&mut dyn Painter>,
        context: &mut Context,
    ) -> Option<Pause> {
        context.controls = self.controls;
        while self.steps_due > 0 || self.is_prewarming() {
            let (emitter, stage) = match std::mem::replace(&mut self.resume, Resume::Spawn) {
                Resume::Spawn => {
                    if let Some(time) = self.take_pose_request() {
                        return Some(Pause::Pose { time });
                    }
                    self.spawn(context);
                    (0, 0)
                }
                Resume::Simulate { emitter, stage } => (emitter, stage),
            };
            let is_last = self.steps_due == 1 && !self.is_prewarming() && !self.effect.0.has_scripts;
            let painter = painter.as_mut().filter(|_| is_last).map(|painter| &mut **painter as &mut dyn Painter);
            if let Some(pause) = self.simulate(emitter, stage, reports, painter, context) {
                return Some(pause);
            }
            self.count_step();
            if self.effect.0.has_scripts && (self.is_due() || self.is_prewarming()) {
                return Some(Pause::BetweenSteps);
            }
        }
        None
    }

    /// All of a step in a wave that comes after [`Instance::spawn`].
    pub fn conclude_step(&mut self, context: &mut Context) {
        context.controls = self.controls;
        self.simulate(0, 0, true, None, context);
        self.count_step();
    }

    pub(super) fn is_prewarming(&self) -> bool {
        self.prewarm_due > 0
    }

    /// Whether something that prewarms for so many seconds takes part in the running step.
    fn takes_part(&self, step: f64) -> impl Fn(f64) -> bool + Copy + use<> {
        let prewarm_due = self.prewarm_due;
        move |seconds| prewarm_due == 0 || prewarm_due <= steps_in(seconds, step)
    }

    /// The first phase of a step: all births, before any emitter simulates.
    #[inline(never)]
    pub fn spawn(&mut self, context: &mut Context) {
        context.controls = self.controls;
        if !self.is_prewarming() {
            if self.motion.is_under_way {
                let end = self.steps + 1.0;
                for (emitter, spec) in self.parts() {
                    emitter.follow_path(spec, end, context.dt);
                    emitter.follow_scale(spec);
                }
            }
            if !self.stopped {
                self.follow_timeline(context);
            }
        }
        let specs = &self.effect.0.emitters;
        let is_due = self.takes_part(context.dt);
        for (emitter, spec) in self.emitters.iter_mut().zip(specs) {
            if is_due(spec.prewarm_emission) {
                context.skips_births = self.prewarm_due > 0
                    && (f64::from(self.prewarm_due) - spec.afterglow.steps) * context.dt > spec.afterglow.seconds;
                emitter.emit_own(spec, context);
                context.skips_births = false;
            }
            if emitter.runs.open_count() > 0 {
                emitter.emit_for_runs(
                    spec,
                    false,
                    &|parent| is_due(specs[parent as usize].prewarm_simulation),
                    context,
                );
            }
            if is_due(spec.prewarm_emission) {
                emitter.advance_sweep(spec, context);
            }
        }
        if self.is_prewarming() {
            self.prewarm_work += self.emitters.iter().map(work_of).sum::<usize>();
        } else if self.time_scale > 1.0 && !self.motion.is_seeking {
            self.limit_work(context.budget);
        }
    }

    /// Makes the running step its last, once fast plays have done as much in this update as a full world could.
    #[inline(never)]
    fn limit_work(&mut self, budget: &mut Budget) {
        let work_with_trails = |emitter: &Emitter| work_of(emitter) + emitter.trail_points() / POINTS_PER_PARTICLE;
        budget.fast_work = budget.fast_work.saturating_add(self.emitters.iter().map(work_with_trails).sum());
        let most = limits::FAST_WORK.max(limits::STEPS_PER_UPDATE as usize * budget.max_particles);
        if budget.fast_work > most && self.steps_due > 1 {
            let dropped = std::mem::replace(&mut self.steps_due, 1) - 1;
            self.steps_in_update -= dropped;
            budget.dropped += f64::from(dropped);
            self.cut_move_short();
        }
    }

    /// The second phase: from a stage of the `first` emitter on, each runs its kernels and serves its sub-emitters.
    #[inline(never)]
    fn simulate(
        &mut self,
        first: usize,
        mut stage: usize,
        reports: bool,
        mut painter: Option<&mut dyn Painter>,
        context: &mut Context,
    ) -> Option<Pause> {
        let effect = self.effect.clone();
        let specs = &effect.0.emitters;
        let is_due = self.takes_part(context.dt);
        let parent_is_due = |parent: u32| is_due(specs[parent as usize].prewarm_simulation);
        let reports = reports && !self.is_prewarming();
        let mut count = 0;
        for (index, spec) in specs.iter().enumerate().skip(first) {
            if is_due(spec.prewarm_simulation) {
                context.events.source = reports.then_some(EventSource { instance: self.id, emitter: index });
                if !painter.as_mut().is_some_and(|painter| self.simulate_and_paint(spec, index, *painter, context)) {
                    self.emitters[index].simulate(spec, stage, context);
                }
                if stage < spec.behaviors.scripts.len() {
                    self.resume = Resume::Simulate { emitter: index, stage: stage + 1 };
                    return Some(Pause::Script { emitter: index, script: stage });
                }
                if !spec.behaviors.links.is_empty() {
                    settle_links(&mut self.emitters, spec, index, context);
                }
            }
            let emitter = &mut self.emitters[index];
            emitter.jump_depth = 0;
            if emitter.runs.open_count() > 0 {
                emitter.emit_for_runs(spec, true, &parent_is_due, context);
            }
            count += emitter.store.count();
            stage = 0;
        }
        self.recent_count = count;
        None
    }

    /// Draws each block right after its step, which spares reading a large emitter twice. False if that cannot be done.
    #[inline(never)]
    fn simulate_and_paint(
        &mut self,
        spec: &EmitterSpec,
        index: usize,
        painter: &mut dyn Painter,
        context: &mut Context,
    ) -> bool {
        let count = self.emitters[index].store.count();
        // What comes after the blocks must only remove rows, and the frame's own matrix comes back only afterwards.
        if count < LARGE
            || (self.motion.is_under_way && !spec.world_positions)
            || !spec.ages_in_blocks()
            || spec.is_target
            || !painter.begin_blocks(self, index)
        {
            return false;
        }
        context.scratch.died.clear();
        for first_row in (0..count).step_by(BLOCK) {
            self.emitters[index].step_block(spec, 0, first_row, ColumnSet::NONE, context);
            painter.paint_block(self, index, first_row);
        }
        self.emitters[index].simulate_after_blocks(spec, context);
        painter.end_blocks(self, index, &context.scratch.moves);
        true
    }

    /// The last phase. A prewarm that has done too much work ends early.
    fn count_step(&mut self) {
        if !self.is_prewarming() {
            self.steps += 1.0;
            self.steps_due -= 1;
            if self.steps_due == 0 && self.motion.is_under_way {
                self.place_emitters();
                self.follow_growth();
            }
        } else if self.prewarm_work < limits::PREWARM_WORK {
            self.prewarm_due -= 1;
        } else {
            self.prewarm_due = 0;
        }
    }

    fn follow_timeline(&mut self, context: &mut Context) {
        let now = self.steps;
        let timeline = self.effect.0.timeline;
        for (emitter, spec) in self.parts().filter(|(_, spec)| !spec.emission.tracks.is_empty()) {
            let step = context.dt;
            let is_now = |seconds: f64| nearest(seconds / step) == now;
            if spec.emission.tracks.iter().any(|track| is_now(spec.emission.end_of(track))) {
                emitter.phase = Phase::Silent;
            }
            if spec.emission.tracks.iter().any(|track| is_now(track.start) && !is_now(spec.emission.end_of(track))) {
                emitter.start_over(spec, context.budget);
            }
            if timeline > 0.0 && is_now(timeline) {
                emitter.clear(context.budget);
            }
        }
    }
}
