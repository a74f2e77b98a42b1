//! One update of a world, which scripts may interrupt any number of times.

use std::ops::Range;

use super::World;
use super::instance::Pause;
use super::painter::Painter;
use super::round::Round;
use super::wave::{MAX_ROWS, wave_length};
use crate::Error;

#[derive(Default)]
pub struct Update {
    /// The instances that have finished in the latest round.
    pub ended: Vec<f64>,
    /// The most steps that any instance took.
    pub steps_taken: u32,
    pub round: Round,
    /// The instances that the round has yet to step. Those played during it wait for the next.
    waiting: Range<usize>,
    /// The first waiting instance has been given the round already.
    is_scheduled: bool,
    has_endings: bool,
}

impl World {
    /// Advances every instance by `seconds`, in whole steps.
    pub fn update(&mut self, seconds: f64) -> Result<(), Error> {
        self.begin_update(seconds)?;
        loop {
            while let Some((index, pause)) = self.resume_update(None) {
                self.run_behavior(index, pause);
            }
            self.end_round();
            if !self.next_round() {
                return Ok(());
            }
        }
    }

    pub(crate) fn begin_update(&mut self, seconds: f64) -> Result<(), Error> {
        if !(seconds >= 0.0 && seconds.is_finite()) {
            let remedy = "pass the time since the last update: finite, and 0 or more";
            return Err(Error::number("seconds", seconds, remedy));
        }
        self.update.steps_taken = 0;
        self.state.budget.fast_work = 0;
        self.begin_round(Round::first((seconds / self.step).min(1e9), self.state.has_scripts));
        Ok(())
    }

    /// False if the update is over.
    pub(crate) fn next_round(&mut self) -> bool {
        self.update.round.next().map(|round| self.begin_round(round)).is_some()
    }

    #[inline(never)]
    fn begin_round(&mut self, round: Round) {
        self.state.close_gaps();
        self.update.round = round;
        self.update.waiting = 0..self.state.instances.len();
        self.update.is_scheduled = false;
        // What scripts ask for may end a play after its step.
        self.update.has_endings = self.state.has_scripts;
        self.events.clear(round.is_first);
        self.time_colliders(round);
    }

    /// Goes on with the round until a script must run, and returns that script's instance.
    pub(crate) fn resume_update(&mut self, mut painter: Option<&mut dyn Painter>) -> Option<(usize, Pause)> {
        while !self.update.waiting.is_empty() {
            let first = self.update.waiting.start;
            // Near the cap, each play's deaths must make room for the next one's births.
            let is_crowded = self.state.budget.max_particles.saturating_sub(self.state.budget.particles) < MAX_ROWS;
            let length = if self.update.is_scheduled || is_crowded {
                0
            } else {
                wave_length(&self.state.instances[self.update.waiting.clone()])
            };
            let plays = first..first + length.max(1);
            let steps = if self.update.is_scheduled { 0 } else { self.schedule(plays.clone()) };
            let (instances, wave, mut context) = self.parts();
            let instances = &mut instances[plays.clone()];
            if length > 0 {
                (0..steps).for_each(|_| wave.step(instances, &mut context));
            } else if let Some(pause) =
                instances[0].advance(true, painter.as_mut().map(|painter| &mut **painter as _), &mut context)
            {
                self.update.is_scheduled = true;
                return Some((first, pause));
            }
            if let Some(painter) = &mut painter {
                painter.paint(instances);
            }
            for instance in self.state.instances[plays.clone()].iter_mut().filter(|play| !play.sleep.is_asleep) {
                let is_finished = instance.is_finished(self.step);
                self.update.steps_taken = self.update.steps_taken.max(instance.steps_in_update);
                instance.ended &= is_finished;
                self.update.has_endings |= is_finished && !instance.ended;
            }
            self.update.waiting.start = plays.end;
            self.update.is_scheduled = false;
        }
        None
    }

    /// Gives some plays the round, and returns the most steps that any is due.
    fn schedule(&mut self, plays: Range<usize>) -> u32 {
        let awake = self.state.instances[plays].iter_mut().filter(|instance| !instance.sleep.is_asleep);
        awake.map(|instance| instance.schedule(self.update.round)).max().unwrap_or(0)
    }

    /// Notes and frees the plays that have finished. It comes after the scripts' calls, which may give one new particles.
    pub(crate) fn end_round(&mut self) {
        self.update.ended.clear();
        if !std::mem::take(&mut self.update.has_endings) {
            return;
        }
        let state = &mut self.state;
        // A script's moves take one step, however long the next frame is.
        if state.has_scripts {
            state.colliders.time_moves(state.colliders.now, state.colliders.now + 1.0);
        }
        for instance in &mut state.instances {
            instance.motion.credit_scripts();
            if instance.ended || instance.is_gap() || !instance.is_finished(self.step) {
                continue;
            }
            instance.ended = true;
            self.update.ended.push(instance.id as f64);
            if instance.auto_dispose {
                instance.vacate(&mut state.budget);
                state.gaps += 1;
            }
        }
        state.close_gaps();
    }
}
