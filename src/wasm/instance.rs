//! Starting, controlling and asking after one play.

use glam::{Affine3A, Mat4};
use wasm_bindgen::prelude::*;

use super::effect::RawEffect;
use super::shared::{read_shared, receive, share, shared_struct, succeeded};
use super::store::{self, StoreCall};
use super::world::{RawWorld, instance_id, seed_from};
use crate::world::checked_matrix;
use crate::{Error, InstanceId, Overrides, PlayOptions, World, memory};

shared_struct! {
    /// A stretch of a list of numbers.
    Extent {
        start: f64,
        end: f64,
    }
}

shared_struct! {
    /// Where each override lies among the numbers given to `emit`.
    OverrideExtents {
        position: Extent,
        velocity: Extent,
        life: Extent,
        size: Extent,
        color: Extent,
    }
}

/// A command that takes a matrix or a colour finds it in the shared buffer.
#[wasm_bindgen]
#[derive(Clone, Copy)]
pub enum Command {
    SetMatrix,
    Teleport,
    /// The argument names the emitter.
    SetEmitterMatrix,
    /// The same for one step, during a `PosePause`.
    PoseEmitter,
    SetPosed,
    SetPaused,
    SetAutoDispose,
    SetScalesMotion,
    SetTimeScale,
    SetRateScale,
    SetSizeScale,
    SetTint,
    /// The argument is its place among the effect's.
    SetParameter,
    /// By the argument, in the world's steps.
    MoveClock,
    Stop,
    Clear,
    Restart,
    /// Restarts with the argument as the seed.
    Reseed,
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
    StepFraction,
    TimeScale,
    RateScale,
    SizeScale,
    Tint,
    /// The index is its place among the effect's.
    Parameter,
    EmitterMatrix,
}

fn shared_matrix() -> [f32; 16] {
    read_shared().map(|number| number as f32)
}

#[inline(never)]
fn shared_affine() -> Result<Affine3A, Error> {
    checked_matrix(&shared_matrix())
}

#[wasm_bindgen]
impl RawWorld {
    /// The matrix is shared.
    pub fn play(&mut self, id: f64, effect: &RawEffect, seed: Option<f64>, auto_dispose: bool) -> bool {
        let options = PlayOptions { seed: seed.map(seed_from), matrix: shared_matrix(), auto_dispose };
        self.governor.is_used |= effect.0.0.follows_camera;
        succeeded(self.world.play_as(instance_id(id), &effect.0, options))
    }

    pub fn set_effect(&mut self, id: f64, effect: &RawEffect) -> bool {
        self.governor.is_used |= effect.0.0.follows_camera;
        succeeded(self.world.set_effect(instance_id(id), &effect.0))
    }

    pub fn command(&mut self, id: f64, command: Command, argument: f64) -> bool {
        succeeded(run_command(&mut self.world, instance_id(id), command, argument))
    }

    /// Shares the answer. False, with no message, if the world does not hold the instance.
    pub fn query(&mut self, id: f64, query: Query, index: usize) -> bool {
        let step = self.world.step;
        let Ok(instance) = self.world.instance(instance_id(id)) else { return false };
        let number = match query {
            Query::Count => instance.emitters.iter().map(|emitter| emitter.store.count()).sum::<usize>() as f64,
            Query::Finished => instance.is_finished(step).into(),
            Query::Reported => (instance.ended && instance.is_finished(step)).into(),
            Query::Paused => instance.paused.into(),
            Query::Time => ((instance.steps + instance.step_fraction + instance.carried) * step).max(0.0),
            Query::StepFraction => instance.step_fraction,
            Query::TimeScale => instance.time_scale,
            Query::RateScale => instance.controls.rate_scale,
            Query::SizeScale => instance.controls.size_scale.into(),
            Query::Tint => {
                share(instance.controls.tint.to_array().map(f64::from));
                return true;
            }
            Query::Parameter => {
                share(instance.parameters().get(index));
                return true;
            }
            Query::EmitterMatrix => {
                let Some(emitter) = instance.emitters.get(index) else { return false };
                share(Mat4::from(emitter.placement.matrix).to_cols_array().map(f64::from));
                return true;
            }
        };
        share(number);
        true
    }

    pub fn store_call(&mut self, id: f64, emitter: usize, call: StoreCall, argument: f64) -> bool {
        let Ok(index) = self.world.index_with(instance_id(id), emitter) else {
            store::reply_empty(call);
            return true;
        };
        let (instance, mut context) = self.world.split(index);
        let spec = &instance.effect.0.emitters[emitter];
        let emitter = &mut instance.emitters[emitter];
        let readied = match call {
            StoreCall::Count => Ok(()),
            StoreCall::Capacity => emitter.store.leave_pool(spec.usual_count),
            _ => emitter.reveal(spec, &mut context),
        };
        succeeded(readied.and_then(|()| store::call(&mut emitter.store, &spec.behaviors.named_columns, call, argument)))
    }

    /// `kinds` has one bit per kind of event.
    pub fn listen(&mut self, id: f64, emitter: usize, kinds: u8) {
        if let Ok(instance) = self.world.instance(instance_id(id))
            && let Some(emitter) = instance.emitters.get_mut(emitter)
        {
            emitter.listens = kinds;
        }
    }

    /// Whether the glue can copy so many `bytes` for `emit`. If not, the births are counted as dropped.
    pub fn can_emit(&mut self, count: f64, bytes: f64) -> bool {
        let has_room = memory::has_room(bytes as usize);
        if !has_room {
            self.world.state.budget.dropped += count;
        }
        has_room
    }

    /// The `OverrideExtents` of `numbers` are shared.
    pub fn emit(&mut self, id: f64, emitter: usize, count: f64, numbers: &[f64]) -> bool {
        let extents: OverrideExtents = receive();
        let overrides = Overrides {
            position: extents.position.of(numbers).as_chunks().0,
            velocity: extents.velocity.of(numbers).as_chunks().0,
            life: extents.life.of(numbers),
            size: extents.size.of(numbers).as_chunks().0,
            color: extents.color.of(numbers).as_chunks().0,
        };
        succeeded(self.world.emit(instance_id(id), emitter, count, &overrides).map(drop))
    }
}

impl Extent {
    #[inline(never)]
    fn of(self, numbers: &[f64]) -> &[f64] {
        numbers.get(self.start as usize..self.end as usize).unwrap_or_default()
    }
}

fn run_command(world: &mut World, id: InstanceId, command: Command, argument: f64) -> Result<(), Error> {
    let on = argument != 0.0;
    match command {
        Command::SetMatrix => world.instance(id)?.set_matrix(shared_affine()?, false),
        Command::Teleport => world.instance(id)?.set_matrix(shared_affine()?, true),
        Command::SetEmitterMatrix => world.instance(id)?.set_emitter_matrix(argument as usize, shared_affine()?),
        Command::PoseEmitter => world.instance(id)?.pose_emitter(argument as usize, shared_affine()?),
        Command::SetPosed => world.instance(id)?.motion.is_posed = on,
        Command::SetPaused => world.set_paused(id, on)?,
        Command::SetAutoDispose => world.instance(id)?.auto_dispose = on,
        Command::SetScalesMotion => world.instance(id)?.set_scales_motion(on),
        Command::SetTimeScale => world.set_time_scale(id, argument)?,
        Command::SetRateScale => world.set_rate_scale(id, argument)?,
        Command::SetSizeScale => world.set_size_scale(id, argument)?,
        Command::SetTint => world.set_tint(id, read_shared())?,
        Command::SetParameter => world.set_slot(id, argument as usize, read_shared())?,
        Command::MoveClock => world.instance(id)?.move_clock(argument),
        Command::Stop => world.stop(id)?,
        Command::Clear => world.clear_particles(id)?,
        Command::Restart | Command::Reseed => {
            world.restart(id, matches!(command, Command::Reseed).then(|| seed_from(argument)))?
        }
        Command::Dispose => world.dispose(id),
    }
    Ok(())
}
