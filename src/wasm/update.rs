//! An update or a seek, which returns to JavaScript at each script.

use wasm_bindgen::prelude::*;

use super::offsets::export_offsets;
use super::shared::{address_of, share, shared_struct, succeeded};
use super::world::{RawWorld, Task, instance_id};
use crate::emitter::EventSpan;
use crate::frame::DrawList;
use crate::world::Pause;

shared_struct! {
    /// The script that must run.
    ScriptPause {
        instance: f64,
        emitter: f64,
        script: f64,
        /// How far the world has come since its step, in steps.
        lag: f64,
    }
}

shared_struct! {
    /// The play whose emitters must be posed, and for when.
    PosePause {
        instance: f64,
        seconds: f64,
    }
}

shared_struct! {
    /// Where the events of a round lie.
    Outcome {
        spans_address: f64,
        spans_count: f64,
        /// The columns that the spans point into.
        id_address: f64,
        position_address: f64,
        velocity_address: f64,
        normal_address: f64,
    }
}

export_offsets!(EventSpan { instance, emitter, kind, first, count });

#[wasm_bindgen]
#[derive(Clone, Copy)]
pub enum Progress {
    Done,
    /// A `ScriptPause` is shared.
    Script,
    BetweenSteps,
    /// A `PosePause` is shared.
    Pose,
}

#[wasm_bindgen]
impl RawWorld {
    pub fn begin_update(&mut self, seconds: f64) -> bool {
        if !succeeded(self.world.begin_update(seconds)) {
            return false;
        }
        self.stopwatch.start();
        self.begin_round();
        true
    }

    /// Returns how many plays have finished, and shares the address of their ids.
    pub fn end_round(&mut self) -> usize {
        self.world.end_round();
        share(address_of(&self.world.update.ended));
        self.world.update.ended.len()
    }

    /// False if the update is over.
    pub fn next_round(&mut self) -> bool {
        self.world.next_round().then(|| self.begin_round()).is_some()
    }

    pub fn begin_seek(&mut self, id: f64, seconds: f64) -> bool {
        succeeded(self.world.begin_seek(instance_id(id), seconds).map(|instance| self.task = Task::Seek { instance }))
    }

    /// Goes on with what was begun. A round that is done shares its `Outcome`.
    pub fn resume(&mut self) -> Progress {
        let paused = match self.task {
            Task::Update => self.resume_update(),
            Task::Seek { instance } => self.world.resume_seek(instance).map(|pause| (instance, pause)),
        };
        match paused {
            Some((index, Pause::Script { emitter, script })) => {
                let instance = &self.world.state.instances[index];
                let lag = if matches!(self.task, Task::Update) { instance.lag() } else { 0.0 };
                share(ScriptPause {
                    instance: instance.id as f64,
                    emitter: emitter as f64,
                    script: script as f64,
                    lag,
                });
                Progress::Script
            }
            Some((index, Pause::Pose { time })) => {
                share(PosePause {
                    instance: self.world.state.instances[index].id as f64,
                    seconds: time * self.world.step,
                });
                Progress::Pose
            }
            Some((_, Pause::BetweenSteps)) => Progress::BetweenSteps,
            None => Progress::Done,
        }
    }

    /// Comes after the listeners. `has_changed` if they or a script changed what the update had already drawn.
    pub fn end_update(&mut self, has_changed: bool) {
        for list in self.lists.slots.iter_mut().filter(|list| has_changed && list.auto_fill) {
            list.fill(&mut self.world.state.instances, &mut self.lists.easel);
        }
        self.stopwatch.stop();
    }
}

impl RawWorld {
    /// Only the last is drawn.
    fn begin_round(&mut self) {
        self.task = Task::Update;
        if self.world.update.round.is_last() {
            self.lists.slots.iter_mut().filter(|list| list.auto_fill).for_each(DrawList::begin_fill);
        }
    }

    fn resume_update(&mut self) -> Option<(usize, Pause)> {
        let paused = self.world.resume_update(Some(&mut self.lists));
        if paused.is_none() {
            self.lists.slots.iter_mut().for_each(DrawList::end_fill);
            share(self.outcome());
        }
        paused
    }

    fn outcome(&self) -> Outcome {
        let events = &self.world.events;
        let [position, velocity, normal] = &events.vectors;
        Outcome {
            spans_address: address_of(&events.spans),
            spans_count: events.spans.len() as f64,
            id_address: address_of(&events.ids),
            position_address: address_of(position),
            velocity_address: address_of(velocity),
            normal_address: address_of(normal),
        }
    }
}
