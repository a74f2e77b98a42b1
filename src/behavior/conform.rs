//! `distance - radius` decays by `e^(-rate · dt)`, while the speed around the centre is kept.

use super::kernel::{Block, Kernel};
use super::steering::{Centre, STEERED};
use crate::generator::Value;
use crate::schema::{Range, Table, group, key, table};
use crate::simd::{F4, V3};
use crate::store::ColumnSet;

table! {
    /// Draws a particle onto a sphere's surface, from inside or outside. It glides on there at the speed it has along it.
    pub struct ConformToSphere = Table::typed("ConformToSphere");
    keys {
        /// From the centre to the surface.
        radius: Value = key("radius").default(1.0).advised(Range::NOT_NEGATIVE).unit("units"),
        /// After `s` seconds, its distance from the surface is `e^(-rate × s)` of what it was.
        rate: Value = key("rate").default(5.0).advised(Range::NOT_NEGATIVE).unit("1/s"),
        centre: Centre = group(),
    }
}

impl Kernel for ConformToSphere {
    fn writes(&self) -> ColumnSet {
        STEERED
    }

    fn follows_move(&self) -> bool {
        true
    }

    fn step(&self, block: &mut Block) {
        let dt = block.uniforms.dt;
        self.centre.steer(block, &[&self.radius, &self.rate], &mut |flight| {
            let [radius, rate, ..] = flight.values;
            let distance = flight.from.length();
            let rise = (radius * flight.scale - distance) * (F4::ONE - (rate * -dt).exp()).saturate(F4::ONE);
            let up = direction_of(flight.from, direction_of(flight.to, V3::Y));
            flight.redirect(across(flight.velocity, up));
            let up = direction_of(flight.to, up);
            flight.to = up * (distance + rise);
            let heading = direction_of(across(flight.velocity, up), V3::ZERO);
            flight.velocity = heading * flight.velocity.length() + up * (rise / dt);
            true
        });
    }
}

#[inline(never)]
fn direction_of(vector: V3, otherwise: V3) -> V3 {
    vector.unit_or(otherwise)
}

/// The part of a vector that is at right angles to a unit `axis`.
#[inline(never)]
fn across(vector: V3, axis: V3) -> V3 {
    vector - axis * vector.dot(axis)
}
