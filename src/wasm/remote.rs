//! Emitters whose particles are on a GPU. `js/compute` is the one caller.

use wasm_bindgen::prelude::*;

use super::offsets::export_offsets;
use super::shared::{address_of, share, shared_struct};
use super::world::{RawWorld, instance_id};
use crate::collision::{FieldOrder, ObstacleOrder};
use crate::emitter::{Act, Amendment, BirthOrder, Heading, OrderKind, PoseOrder};
use crate::leg::LegOrder;

export_offsets!(u32: Heading { kind, length, stamp });
export_offsets!(u32: BirthOrder {
    first_id, count, first_of_loop, lasts, parent, cohort, fraction, start_x, burst, swept, first_moment, stride, velocity, matrix
});
export_offsets!(u32: Act {
    seed, step, serial, has_jumped, unborn, field_count, obstacle_count, elapsed, looped, ahead, time, motion_scale,
    size_scale, tint, origin, world_origin, camera, step_move, matrix
});
export_offsets!(u32: Amendment { first_id, count, first_moment, stride });
export_offsets!(u32: PoseOrder { is_steady, step_start, joint_count });
export_offsets!(u32: LegOrder {
    end, displacement, late, duration, reach, turns, axis, angle, start, centre, centre_move
});
export_offsets!(u32: FieldOrder { flow, layers, position, strength, falloff, vector, number });
export_offsets!(u32: ObstacleOrder {
    solid, id, kills, bounce, glide, radius, pose, earlier, steadily, cells, cells_per_unit, highest
});

shared_struct! {
    /// The words are good until the next call.
    SharedOrders {
        address: f64,
        /// -1 if some found no memory.
        length: f64,
        steps_left: f64,
    }
}

#[wasm_bindgen]
#[derive(Clone, Copy)]
pub enum RemoteCall {
    ToGpu,
    ToCpu,
    /// The GPU has found that no particle is left.
    Empty,
    /// Orders a frame, and shares `SharedOrders`.
    TakeOrders,
}

#[wasm_bindgen]
impl RawWorld {
    /// False if the world does not hold the emitter.
    pub fn remote_call(&mut self, id: f64, emitter: usize, call: RemoteCall) -> bool {
        let Ok(index) = self.world.index_with(instance_id(id), emitter) else { return false };
        let (instance, mut context) = self.world.split(index);
        let frame = [instance.step_fraction, instance.steps + instance.step_fraction];
        let spec = &instance.effect.0.emitters[emitter];
        let emitter = &mut instance.emitters[emitter];
        match call {
            RemoteCall::ToGpu | RemoteCall::ToCpu => {
                emitter.set_remote(matches!(call, RemoteCall::ToGpu), &mut context)
            }
            RemoteCall::Empty => emitter.remote.iter_mut().for_each(|remote| remote.steps_left = 0),
            RemoteCall::TakeOrders => {
                emitter.order_act(spec, OrderKind::Frame, frame, &mut context);
                let Some(remote) = &mut emitter.remote else { return false };
                let length = if remote.is_short { -1.0 } else { remote.orders.len() as f64 };
                share(SharedOrders {
                    address: address_of(&remote.orders),
                    length,
                    steps_left: remote.steps_left.into(),
                });
                remote.orders.clear();
            }
        }
        true
    }
}
