//! One play of an effect: its emitters, its matrix and its clock.

use std::rc::Rc;

use glam::Affine3A;

use super::detail::Detail;
use super::round::Round;
use super::sleep::Sleep;
use crate::effect::{Effect, EmitterSpec};
use crate::emitter::{Budget, Controls, Emitter, Phase};
use crate::random::SeedSequence;
use crate::store::Parameters;
use crate::{limits, memory};

/// Why stepping has handed control back.
#[derive(Clone, Copy)]
pub enum Pause {
    /// A script must run in the middle of a step.
    Script { emitter: usize, script: usize },
    /// A step with scripts is over and another follows, so the calls they queued must be made.
    BetweenSteps,
    /// The owner must pose the emitters for this time, in steps.
    Pose { time: f64 },
}

/// Where stepping goes on.
#[derive(Clone, Copy)]
pub(super) enum Resume {
    /// At the start of a step.
    Spawn,
    /// In the middle of one. A stage is the kernels between two of an emitter's scripts.
    Simulate { emitter: usize, stage: usize },
}

/// Who has made a move that is yet to be given its time.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) enum Mover {
    #[default]
    Nobody,
    /// It takes the whole frame.
    Game,
    /// It takes one step.
    Script,
}

#[derive(Clone, Copy, Default)]
pub struct Motion {
    /// Some emitter has a path.
    pub is_under_way: bool,
    /// The play's own matrix has changed since the latest update.
    pub(super) has_moved: bool,
    /// The end of the latest update in which it did.
    pub(super) moved_until: f64,
    /// Its owner poses the emitters for each step, as a clip does.
    pub is_posed: bool,
    /// How many poses have been asked for: that of the start, and then one for each step.
    pub(super) poses: f64,
    pub(super) is_seeking: bool,
    pub(super) mover: Mover,
    /// When the latest move ends, which may be in a later round.
    pub(super) arrival: f64,
}

pub struct Instance {
    pub id: u64,
    /// Shared with its copies in snapshots, so that a weak reference tells whether the play can still come back.
    /// A new effect brings a new one.
    pub presence: Rc<()>,
    pub effect: Effect,
    pub emitters: Vec<Emitter>,
    pub controls: Controls,
    pub time_scale: f64,
    pub paused: bool,
    pub auto_dispose: bool,
    /// The signed remainder of the clock, in steps.
    pub step_fraction: f64,
    /// Time that joins the clock with the next round, in steps.
    pub carried: f64,
    pub steps_in_update: u32,
    /// Steps taken since the start, prewarm aside.
    pub steps: f64,
    /// Its end has been announced.
    pub ended: bool,
    pub seed: u64,
    /// Its particles when the latest step ended.
    pub recent_count: usize,
    pub(super) stopped: bool,
    pub(super) steps_due: u32,
    pub(super) prewarm_due: u32,
    pub(super) prewarm_work: usize,
    pub(super) resume: Resume,
    pub matrix: Affine3A,
    pub motion: Motion,
    /// `None` leaves it to the effect.
    pub(super) scales_motion: Option<bool>,
    pub detail: Detail,
    pub sleep: Sleep,
}

pub(super) fn steps_in(seconds: f64, step: f64) -> u32 {
    (seconds * step.recip()).ceil().min(limits::PREWARM_STEPS) as u32
}

/// The nearest whole number, with ties going down.
pub(super) fn nearest(steps: f64) -> f64 {
    (steps - 0.5).ceil().max(0.0)
}

impl Instance {
    pub fn new(id: u64, effect: &Effect, matrix: Affine3A) -> Instance {
        let emitters = effect.0.emitters.iter().map(|spec| Emitter::new(spec, &effect.0.defaults)).collect();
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
            carried: 0.0,
            steps_in_update: 0,
            steps_due: 0,
            prewarm_due: 0,
            prewarm_work: 0,
            resume: Resume::Spawn,
            matrix,
            motion: Motion::default(),
            scales_motion: None,
            detail: Detail::DEFAULT,
            sleep: Sleep::NEW,
        };
        instance.place_emitters();
        instance
    }

    /// `None` if there is no memory.
    pub fn try_clone(&self) -> Option<Instance> {
        let emitters = memory::copy_each(&self.emitters, Emitter::try_clone)?;
        Some(Instance { emitters, presence: self.presence.clone(), effect: self.effect.clone(), ..*self })
    }

    pub fn parts(&mut self) -> impl Iterator<Item = (&mut Emitter, &EmitterSpec)> {
        self.emitters.iter_mut().zip(&self.effect.0.emitters)
    }

    /// Each of its emitters has the same.
    #[inline(always)]
    pub fn parameters(&self) -> &Parameters {
        self.emitters.first().map_or(Parameters::NONE, |emitter| &emitter.store.parameters)
    }

    /// Back to before the first step, with the given seed.
    pub fn rewind(&mut self, seed: u64, step: f64, budget: &mut Budget) {
        self.sleep.rewind();
        let mut seeds = SeedSequence::new(seed);
        let mut prewarm = 0.0f64;
        for (emitter, spec) in self.parts() {
            emitter.rewind(spec, seeds.next_seed(), budget);
            prewarm = prewarm.max(spec.prewarm_emission);
        }
        self.seed = seed;
        self.steps = 0.0;
        self.step_fraction = 0.0;
        self.carried = 0.0;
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
        self.wake();
        self.stopped = true;
        self.prewarm_due = 0;
        for (emitter, spec) in self.parts() {
            emitter.end_endless(spec);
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

    /// Adds a round to the clock and returns the steps it is due. The rest of a long stall is dropped.
    pub fn schedule(&mut self, round: Round) -> u32 {
        let added = if self.paused { 0.0 } else { std::mem::take(&mut self.carried) + round.length * self.time_scale };
        let owed = (self.step_fraction + added).min(1e9);
        let steps = self.steps_for(owed, self.steps == 0.0);
        self.step_fraction = owed - steps;
        self.steps_due = steps.min(round.most_steps(self.time_scale)) as u32;
        self.steps_in_update = self.steps_due + if round.is_first { 0 } else { self.steps_in_update };
        self.note_frame(round, added, steps - f64::from(self.steps_due));
        self.steps_due
    }

    /// Lets so many of the world's steps pass on its clock, or takes them back.
    pub fn move_clock(&mut self, world_steps: f64) {
        if !self.paused && !self.sleep.is_asleep {
            self.carried += world_steps * self.time_scale;
        }
    }

    /// How far the world has come since the running step, in steps. Only a clock that keeps the world's pace can tell.
    pub fn lag(&self) -> f64 {
        if self.time_scale == 1.0 { self.step_fraction } else { 0.0 }
    }

    /// Schedules the steps that reach `target`, rewinding first if it lies behind.
    pub fn schedule_seek(&mut self, target: f64, step: f64, budget: &mut Budget) {
        self.wake();
        let steps = self.steps_for(target, true);
        if steps < self.steps {
            self.rewind(self.seed, step, budget);
        }
        self.stand_for_seek();
        self.steps_due = (steps - self.steps) as u32;
        self.step_fraction = target - steps;
        self.carried = 0.0;
    }

    pub fn is_due(&self) -> bool {
        self.steps_due > 0
    }
}
