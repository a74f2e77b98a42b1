use wasm_bindgen::prelude::*;

use super::effect::RawEffect;
use super::platform::from_js;
use super::store::{self, StoreCall};
use super::{FAILED, fail, read_shared, status, write_shared};
use crate::frame::Frame;
use crate::world::{Pause, checked_matrix};
use crate::{Error, InstanceId, Overrides, PlayOptions, SceneryId, Snapshot, World, WorldOptions};

/// Calls that take or give a list use the shared buffer.
#[wasm_bindgen]
#[derive(Clone, Copy)]
pub enum Command {
    SetMatrix,
    Teleport,
    /// The argument names the emitter.
    SetEmitterMatrix,
    SetPaused,
    SetVisible,
    SetAutoDispose,
    SetTimeScale,
    SetRateScale,
    SetSizeScale,
    SetTint,
    Stop,
    Clear,
    /// A NaN argument keeps the seed.
    Restart,
    Dispose,
}

#[wasm_bindgen]
#[derive(Clone, Copy)]
pub enum Query {
    Count,
    Finished,
    /// It has finished, and an update has reported that.
    Reported,
    Paused,
    Time,
    /// Shared, because it may be negative like a failure.
    StepFraction,
    TimeScale,
    RateScale,
    SizeScale,
    Tint,
    EmitterMatrix,
}

#[wasm_bindgen]
#[derive(Clone, Copy)]
pub enum Progress {
    Done,
    /// The instance, the emitter and the script are shared.
    Script,
    BetweenSteps,
}

#[wasm_bindgen]
pub struct RawSnapshot(Snapshot);

#[wasm_bindgen]
pub struct RawWorld {
    pub(super) world: World,
    pub(super) frame: Frame,
    /// The running update also makes a frame.
    draws: bool,
    seeking: Option<usize>,
}

pub(super) fn instance_id(id: f64) -> InstanceId {
    InstanceId(id as u64)
}

fn shared_matrix() -> [f32; 16] {
    read_shared().map(|number| number as f32)
}

/// Every number is its own seed, fractions and negatives too.
fn seed_from(number: f64) -> Option<u64> {
    let whole = number.fract() == 0.0 && (0.0..9e15).contains(&number);
    (!number.is_nan()).then(|| if whole { number as u64 } else { number.to_bits() })
}

#[wasm_bindgen]
impl RawWorld {
    pub fn create(seed: f64, step: f64, max_particles: usize) -> Option<RawWorld> {
        let world = World::new(WorldOptions { seed: seed_from(seed).unwrap_or(0), step, max_particles });
        Some(RawWorld { world: world.map_err(fail).ok()?, frame: Frame::default(), draws: false, seeking: None })
    }

    pub fn take_id(&mut self) -> f64 {
        self.world.take_id() as f64
    }

    pub fn play(&mut self, id: f64, effect: &RawEffect, seed: f64, auto_dispose: bool) -> f64 {
        let options = PlayOptions { seed: seed_from(seed), matrix: shared_matrix(), auto_dispose };
        status(self.world.play_as(instance_id(id), &effect.0, options))
    }

    pub fn begin_update(&mut self, seconds: f64, draws: bool) -> f64 {
        (self.draws, self.seeking) = (draws, None);
        if draws {
            self.frame.begin();
        }
        status(self.world.begin_update(seconds))
    }

    pub fn begin_seek(&mut self, id: f64, seconds: f64) -> f64 {
        status(self.world.begin_seek(instance_id(id), seconds).map(|index| self.seeking = Some(index)))
    }

    /// Goes on with the update or seek that was begun.
    pub fn resume(&mut self) -> Progress {
        let (frame, draws) = (&mut self.frame, self.draws && self.seeking.is_none());
        let paused = match self.seeking {
            Some(index) => self.world.resume_seek(index).map(|pause| (index, pause)),
            None => self.world.resume_update(&mut |instance| {
                if draws {
                    frame.add(instance);
                }
            }),
        };
        match paused {
            Some((index, Pause::Script { emitter, script })) => {
                write_shared(&[self.world.state.instances[index].id as f64, emitter as f64, script as f64]);
                Progress::Script
            }
            Some((_, Pause::BetweenSteps)) => Progress::BetweenSteps,
            None => {
                if draws {
                    frame.finish();
                }
                Progress::Done
            }
        }
    }

    /// Shares the latest update's steps, its ended instances, its event spans and its four event columns.
    pub fn share_outcome(&self) {
        let (ended, events) = (&self.world.ended, &self.world.events);
        let [position, velocity, normal] = events.vectors.each_ref().map(|column| column.as_ptr() as usize);
        let spans = events.spans.as_ptr() as usize;
        let steps = self.world.steps_taken as usize;
        let outcome = [
            steps,
            ended.as_ptr() as usize,
            ended.len(),
            spans,
            events.spans.len(),
            events.ids.as_ptr() as usize,
            position,
            velocity,
            normal,
        ];
        write_shared(&outcome.map(|number| number as f64));
    }

    pub fn count(&self) -> usize {
        self.world.count()
    }

    pub fn dropped(&self) -> f64 {
        self.world.dropped()
    }

    pub fn bytes(&self) -> usize {
        self.world.bytes()
    }

    pub fn command(&mut self, id: f64, command: Command, argument: f64) -> f64 {
        status(run_command(&mut self.world, instance_id(id), command, argument))
    }

    /// -1, with no message, for an instance that is gone.
    pub fn query(&mut self, id: f64, query: Query, emitter: usize) -> f64 {
        let step = self.world.step;
        let Ok(instance) = self.world.instance(instance_id(id)) else { return FAILED };
        let share = |numbers: &[f64]| {
            write_shared(numbers);
            0.0
        };
        match query {
            Query::Count => instance.emitters.iter().map(|emitter| emitter.store.count()).sum::<usize>() as f64,
            Query::Finished => instance.is_finished(step).into(),
            Query::Reported => (instance.ended && instance.is_finished(step)).into(),
            Query::Paused => instance.paused.into(),
            Query::Time => ((instance.steps + instance.step_fraction) * step).max(0.0),
            Query::StepFraction => share(&[instance.step_fraction]),
            Query::TimeScale => instance.time_scale,
            Query::RateScale => instance.controls.rate_scale,
            Query::SizeScale => instance.controls.size_scale.into(),
            Query::Tint => share(&instance.controls.tint.to_array().map(f64::from)),
            Query::EmitterMatrix => instance.emitters.get(emitter).map_or(FAILED, |emitter| {
                share(&glam::Mat4::from(emitter.placement.matrix).to_cols_array().map(f64::from))
            }),
        }
    }

    pub fn store_call(&mut self, id: f64, emitter: usize, call: StoreCall, argument: f64) -> f64 {
        let found = self.world.instance(instance_id(id)).ok().and_then(|instance| instance.parts().nth(emitter));
        found.map_or(0.0, |(emitter, spec)| {
            store::call(&mut emitter.store, &spec.behaviors.named_columns, call, argument)
        })
    }

    pub fn listen(&mut self, id: f64, emitter: usize, kinds: u8) {
        if let Ok(Some(emitter)) =
            self.world.instance(instance_id(id)).map(|instance| instance.emitters.get_mut(emitter))
        {
            emitter.listens = kinds;
        }
    }

    /// `numbers` holds the five overrides one after another; their lengths are shared.
    pub fn emit(&mut self, id: f64, emitter: usize, count: f64, mut numbers: &[f64]) -> f64 {
        let [position, velocity, life, size, color] =
            read_shared().map(|len: f64| numbers.split_off(..len as usize).unwrap_or_default());
        let [position, velocity, size] = [position, velocity, size].map(|list| list.as_chunks().0);
        let overrides = Overrides { position, velocity, life, size, color: color.as_chunks().0 };
        self.world.emit(instance_id(id), emitter, count, &overrides).map_or_else(fail, |born| born as f64)
    }

    pub fn put_scenery(&mut self, id: f64, is_collider: bool, description: &JsValue) -> f64 {
        let (id, json) = (SceneryId(id as u64), from_js(description));
        status(if is_collider { self.world.read_collider(id, &json) } else { self.world.read_field(id, &json) })
    }

    pub fn remove_scenery(&mut self, id: f64) {
        self.world.remove_scenery(SceneryId(id as u64));
    }

    pub fn shift_origin(&mut self) -> f64 {
        status(self.world.shift_origin(read_shared()))
    }

    pub fn snapshot(&self) -> Option<RawSnapshot> {
        self.world.snapshot().map(RawSnapshot).map_err(fail).ok()
    }

    pub fn restore(&mut self, snapshot: &RawSnapshot) -> f64 {
        status(self.world.restore(&snapshot.0))
    }
}

fn run_command(world: &mut World, id: InstanceId, command: Command, argument: f64) -> Result<(), Error> {
    let on = argument != 0.0;
    match command {
        Command::SetMatrix => world.set_matrix(id, &shared_matrix())?,
        Command::Teleport => world.teleport(id, &shared_matrix())?,
        Command::SetEmitterMatrix => {
            world.instance(id)?.set_emitter_matrix(argument as usize, checked_matrix(&shared_matrix())?)
        }
        Command::SetPaused => world.set_paused(id, on)?,
        Command::SetVisible => world.instance(id)?.visible = on,
        Command::SetAutoDispose => world.instance(id)?.auto_dispose = on,
        Command::SetTimeScale => world.set_time_scale(id, argument)?,
        Command::SetRateScale => world.set_rate_scale(id, argument)?,
        Command::SetSizeScale => world.set_size_scale(id, argument)?,
        Command::SetTint => world.set_tint(id, read_shared())?,
        Command::Stop => world.stop(id)?,
        Command::Clear => world.clear_particles(id)?,
        Command::Restart => world.restart(id, seed_from(argument))?,
        Command::Dispose => world.dispose(id),
    }
    Ok(())
}
