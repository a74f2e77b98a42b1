//! One update of a world, which scripts may interrupt any number of times.

use std::ops::Range;

use super::World;
use super::instance::{Instance, Pause};
use super::prefetch::prefetch;
use crate::Error;

#[derive(Default)]
pub struct Update {
    /// The instances that have finished in it.
    pub ended: Vec<f64>,
    /// The most steps that any instance took.
    pub steps_taken: u32,
    /// Its length, in steps.
    frame: f64,
    /// The instances that it has yet to step. Those played during it wait for the next.
    waiting: Range<usize>,
    /// The first waiting instance has been given the frame already.
    is_scheduled: bool,
    has_endings: bool,
}

impl World {
    /// Advances every instance by `seconds`, in whole steps.
    pub fn update(&mut self, seconds: f64) -> Result<(), Error> {
        self.begin_update(seconds)?;
        while let Some((index, pause)) = self.resume_update(&mut |_| {}) {
            self.run_behavior(index, pause);
        }
        Ok(())
    }

    pub(crate) fn begin_update(&mut self, seconds: f64) -> Result<(), Error> {
        if !(seconds >= 0.0 && seconds.is_finite()) {
            let remedy = "pass the time since the last update: finite, and 0 or more";
            return Err(Error::number("seconds", seconds, remedy));
        }
        self.state.close_gaps();
        self.update.ended.clear();
        self.update.steps_taken = 0;
        self.update.frame = (seconds / self.step).min(1e9);
        self.update.waiting = 0..self.state.instances.len();
        self.update.is_scheduled = false;
        self.events.clear();
        self.time_colliders(self.update.frame);
        Ok(())
    }

    /// Goes on with the update until a script must run, and returns that script's instance.
    /// `stepped` sees each instance after its last step, while its rows are still in the cache.
    pub(crate) fn resume_update(&mut self, stepped: &mut impl FnMut(&mut Instance)) -> Option<(usize, Pause)> {
        let step = self.step;
        // An instance that a script has paused is in the cache already.
        let mut fetched_until = self.update.waiting.start + usize::from(self.update.is_scheduled);
        while !self.update.waiting.is_empty() {
            let index = self.update.waiting.start;
            if index >= fetched_until {
                fetched_until = index + prefetch(&self.state.instances[index..], &mut self.scratch.prefetched);
            }
            if !self.update.is_scheduled {
                let steps = self.state.instances[index].schedule(self.update.frame);
                self.update.steps_taken = self.update.steps_taken.max(steps);
                self.update.is_scheduled = true;
            }
            let (instance, mut context) = self.split(index);
            if let Some(pause) = instance.advance(true, &mut context) {
                return Some((index, pause));
            }
            stepped(instance);
            let is_finished = instance.is_finished(step);
            instance.ended &= is_finished;
            self.update.has_endings |= is_finished && !instance.ended;
            self.update.waiting.start += 1;
            self.update.is_scheduled = false;
        }
        if std::mem::take(&mut self.update.has_endings) {
            self.settle_endings();
        }
        None
    }

    /// This comes last, because a later instance's script may have given a finished one new particles.
    fn settle_endings(&mut self) {
        let state = &mut self.state;
        for instance in state.instances.iter_mut().filter(|instance| !instance.ended && instance.is_finished(self.step))
        {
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
