//! Each step closes a share of the gap between the velocity and `speed` toward the target.

use super::kernel::{Block, Kernel};
use super::steering::{Arrival, STEERED, Space, Viewpoint};
use crate::generator::{Value, Vector};
use crate::schema::{Range, Table, group, key, table};
use crate::simd::{F4, V3};
use crate::store::{Column, ColumnSet};

/// The share is at least this many times the step's part of the distance. Above 1, the heading closes on the target
/// faster than the distance does, so no particle can circle it.
const TIGHTNESS: f32 = 3.0;
/// In steps. A frame is drawn up to half a step ahead, and must not show a particle beyond its target.
const LOOKAHEAD: f32 = 1.5;

table! {
    /// Flies to a target, and arrives there without overshooting it.
    pub struct Homing = Table::typed("Homing");
    keys {
        /// Where to. Make it a parameter to follow something.
        target: Vector = key("target").default_parts(&[0.0; 3]).unit("units"),
        /// Whether that lies in the world, or goes with the emitter.
        _space: Space = key("space").default_word("world"),
        /// It must be above the target's own to catch it.
        speed: Value = key("speed").default(5.0).advised(Range::NOT_NEGATIVE).unit("units/s"),
        /// How fast it takes on that speed and heading. Near the target it turns as hard as it must.
        steering: Value = key("steering").default(5.0).advised(Range::NOT_NEGATIVE).unit("1/s"),
        /// The age until which it flies freely.
        delay: Value = key("delay").default(0.0).advised(Range::NOT_NEGATIVE).unit("s"),
        /// It arrives at this distance from the target.
        radius: Value = key("radius").default(0.0).advised(Range::NOT_NEGATIVE).unit("units"),
        arrival: Arrival = group(),
    }
    derived(node) {
        viewpoint: Viewpoint = Viewpoint::new(node, _space, "target"),
    }
}

impl Kernel for Homing {
    fn writes(&self) -> ColumnSet {
        STEERED
    }

    fn follows_move(&self) -> bool {
        true
    }

    fn arrivals(&self) -> Option<Column<f32>> {
        Some(self.arrival.column)
    }

    fn step(&self, block: &mut Block) {
        let (rows, dt) = (block.rows, block.uniforms.dt);
        let values = [&self.speed, &self.steering, &self.delay, &self.radius];
        self.viewpoint.steer(self.target.get(rows.parameters()), block, &values, &mut |flight| {
            let [speed, steering, delay, radius] = flight.values;
            let (speed, radius) = (speed * flight.scale, radius * flight.scale);
            let is_homing = flight.age.ge(delay);
            let distance = flight.from.length();
            let outward = flight.from.unit_or(V3::ZERO);
            let velocity = flight.velocity;

            let needed = velocity.length().max(speed) * flight.dt * TIGHTNESS / distance;
            let share = (F4::ONE - (steering * -dt).exp()).max(needed.saturate(F4::ONE)) & is_homing;
            flight.redirect(velocity - (outward * speed + velocity) * share);

            let closing = (flight.from - flight.to).dot(outward).max(F4::ZERO);
            let is_there = (distance - radius).le(closing * LOOKAHEAD) & is_homing;
            let was_there = self.arrival.note(&rows, flight, is_there);
            flight.to = V3::select(flight.stops | was_there, outward * distance.min(radius), flight.to);
            flight.velocity = V3::select(was_there, V3::ZERO, flight.velocity);
            true
        });
    }
}
