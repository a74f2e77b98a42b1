//! One play of an effect: its emitters, its matrix and its clock.

use std::rc::Rc;

use glam::Affine3A;

use super::motion::Motion;
use super::painter::Painter;
use crate::effect::{Effect, EmitterSpec};
use crate::emitter::{Budget, Context, Controls, Emitter, EventSource, Phase, settle_links};
use crate::limits;
use crate::random::SeedSequence;
use crate::store::{BLOCK, ColumnSet};

/// From this many particles on, a play steps alone, and an emitter is drawn block by block as it steps.
const LARGE: usize = 2048;

/// Why stepping has handed control back.
#[derive(Clone, Copy)]
pub enum Pause {
    /// A script must run in the middle of a step.
    Script { emitter: usize, script: usize },
    /// A step with scripts is over, so the calls they queued can be made.
    BetweenSteps,
    /// The owner must pose the emitters for this time, in steps.
    Pose { time: f64 },
}

/// Where stepping goes on.
#[derive(Clone, Copy)]
enum Resume {
    /// At the start of a step.
    Spawn,
    /// In the middle of one. A stage is the kernels between two of an emitter's scripts.
    Simulate { emitter: usize, stage: usize },
}

#[derive(Clone)]
pub struct Instance {
    pub id: u64,
    /// Shared with its copies in snapshots, so that a weak reference tells whether the play can still come back.
    pub presence: Rc<()>,
    pub effect: Effect,
    pub emitters: Vec<Emitter>,
    pub controls: Controls,
    pub time_scale: f64,
    pub paused: bool,
    pub auto_dispose: bool,
    /// The signed remainder of the clock, in steps.
    pub step_fraction: f64,
    /// Steps taken since the start, prewarm aside.
    pub steps: f64,
    /// Its end has been announced.
    pub ended: bool,
    pub seed: u64,
    /// Its particles when the latest step ended.
    pub recent_count: usize,
    stopped: bool,
    pub(super) steps_due: u32,
    prewarm_due: u32,
    prewarm_work: usize,
    resume: Resume,
    pub matrix: Affine3A,
    pub motion: Motion,
}

fn steps_in(seconds: f64, step: f64) -> u32 {
    (seconds * step.recip()).ceil().min(limits::PREWARM_STEPS) as u32
}

/// The nearest whole number, with ties going down.
fn nearest(steps: f64) -> f64 {
    (steps - 0.5).ceil().max(0.0)
}

/// What a step will cost, in particles. Taken after the births, since they may all die within the step.
fn work_of(emitter: &Emitter) -> usize {
    emitter.store.count() + 16 * (1 + emitter.runs.open_count())
}

impl Instance {
    pub fn new(id: u64, effect: &Effect, matrix: Affine3A) -> Instance {
        let emitters = effect.0.emitters.iter().map(Emitter::new).collect();
        let mut instance = Instance {
            id,
            presence: Rc::new(()),
            effect: effect.clone(),
            emitters,
            controls: Controls::NEUTRAL,
            time_scale: 1.0,
            paused: false,
            auto_dispose: true,
            step_fraction: 0.0,
            steps: 0.0,
            ended: false,
            seed: 0,
            recent_count: 0,
            stopped: false,
            steps_due: 0,
            prewarm_due: 0,
            prewarm_work: 0,
            resume: Resume::Spawn,
            matrix,
            motion: Motion::default(),
        };
        instance.place_emitters();
        instance
    }

    pub fn parts(&mut self) -> impl Iterator<Item = (&mut Emitter, &EmitterSpec)> {
        self.emitters.iter_mut().zip(&self.effect.0.emitters)
    }

    /// Back to before the first step, with the given seed.
    pub fn rewind(&mut self, seed: u64, step: f64, budget: &mut Budget) {
        let mut seeds = SeedSequence::new(seed);
        let mut prewarm = 0.0f64;
        for (emitter, spec) in self.parts() {
            emitter.rewind(spec, seeds.next_seed(), budget);
            prewarm = prewarm.max(spec.prewarm_emission);
        }
        self.seed = seed;
        self.steps = 0.0;
        self.step_fraction = 0.0;
        self.rewind_motion();
        self.stopped = false;
        self.ended = false;
        self.prewarm_due = steps_in(prewarm, step);
        self.prewarm_work = 0;
    }

    pub fn set_paused(&mut self, paused: bool) {
        self.paused = paused;
        if paused {
            self.steps_due = 0;
            self.place_emitters();
        }
    }

    pub fn stop(&mut self) {
        self.stopped = true;
        self.prewarm_due = 0;
        for emitter in &mut self.emitters {
            emitter.is_stopped = true;
            if emitter.phase != Phase::Elapsed {
                emitter.phase = Phase::Silent;
            }
        }
    }

    #[inline(never)]
    pub fn clear(&mut self, budget: &mut Budget) {
        self.emitters.iter_mut().for_each(|emitter| emitter.clear(budget));
    }

    /// Frees what it holds, and leaves a gap in the world's list.
    pub fn vacate(&mut self, budget: &mut Budget) {
        self.clear(budget);
        self.emitters = Vec::new();
    }

    /// Every effect has an emitter, so only a gap has none.
    pub fn is_gap(&self) -> bool {
        self.emitters.is_empty()
    }

    #[inline(never)]
    pub fn is_finished(&self, step: f64) -> bool {
        let ahead =
            |spec: &EmitterSpec| spec.emission.tracks.iter().any(|track| self.steps * step <= track.start + step);
        self.emitters.iter().all(Emitter::is_done)
            && (self.stopped
                || (self.steps * step >= self.effect.0.timeline && !self.effect.0.emitters.iter().any(ahead)))
    }

    pub fn bytes(&self) -> usize {
        size_of::<Instance>() + self.emitters.iter().map(Emitter::bytes).sum::<usize>()
    }

    /// The steps to take for `owed` steps of time. An effect that begins with a burst shows it at once.
    #[inline(always)]
    fn steps_for(&self, owed: f64, is_first: bool) -> f64 {
        let is_awaited = is_first && owed > 0.0 && self.effect.0.begins_with_burst;
        if is_awaited { nearest(owed).max(1.0) } else { nearest(owed) }
    }

    /// Adds a frame to the clock and returns the steps it is due. The rest of a long stall is dropped.
    pub fn schedule(&mut self, frame_in_steps: f64) -> u32 {
        let added = if self.paused { 0.0 } else { frame_in_steps * self.time_scale };
        let owed = (self.step_fraction + added).min(1e9);
        let steps = self.steps_for(owed, self.steps == 0.0);
        self.step_fraction = owed - steps;
        self.steps_due = steps.min(limits::STEPS_PER_UPDATE * self.time_scale.max(1.0)) as u32;
        self.note_frame(added, steps - f64::from(self.steps_due));
        self.steps_due
    }

    /// Schedules the steps that reach `target`, rewinding first if it lies behind.
    pub fn schedule_seek(&mut self, target: f64, step: f64, budget: &mut Budget) {
        let steps = self.steps_for(target, true);
        if steps < self.steps {
            self.rewind(self.seed, step, budget);
        }
        self.stand_for_seek();
        self.steps_due = (steps - self.steps) as u32;
        self.step_fraction = target - steps;
    }

    pub fn is_due(&self) -> bool {
        self.steps_due > 0
    }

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
            if self.effect.0.has_scripts {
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
                self.emitters.iter_mut().for_each(|emitter| emitter.follow_path(self.steps + 1.0, context.dt));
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
        if count < LARGE || (self.motion.is_under_way && !spec.world_positions) || !spec.ages_in_blocks() || spec.is_target || !painter.begin_blocks(self, index) {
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
