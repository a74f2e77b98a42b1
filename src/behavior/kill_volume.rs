//! Ends lives in a box or a ball, or outside one. Both are measured in halves of their size.

use glam::Vec3;

use super::kernel::{Block, Kernel};
use super::steering::{Centre, STEERED, vectors_of};
use crate::collision::{sweep_box, sweep_sphere};
use crate::generator::Vector;
use crate::schema::{Range, Table, choices, group, key, table};
use crate::simd::{F4, V3};
use crate::store::ColumnSet;

/// A box with no thickness is still a sheet that particles die on.
const LEAST_HALF: f32 = 1e-6;

choices! {
    enum Form { Box = "box", Sphere = "sphere" }
}

table! {
    /// Ends a particle's life where it enters a volume. Each step's whole path is tested.
    pub struct KillVolume = Table::typed("KillVolume");
    keys {
        /// A sphere fills the box of its `size`.
        form: Form = key("shape"),
        /// Its full extent: for a sphere, twice the radius.
        size: Vector = key("size").of(Vector::EXTENT).default_parts(&[1.0; 3]).advised(Range::NOT_NEGATIVE).unit("units"),
        /// Ends the lives of those that are outside it instead.
        kills_outside: bool = key("outside"),
        centre: Centre = group(),
    }
}

impl Kernel for KillVolume {
    fn writes(&self) -> ColumnSet {
        STEERED
    }

    fn follows_move(&self) -> bool {
        true
    }

    fn step(&self, block: &mut Block) {
        let size = self.size.get(block.rows.parameters()).abs();
        self.centre.steer(block, &[], &mut |flight| {
            let per_half = V3::splat((size * (0.5 * flight.scale)).max(Vec3::splat(LEAST_HALF)).recip());
            let (from, to) = (flight.from * per_half, flight.to * per_half);
            if self.kills_outside {
                let reach = match self.form {
                    Form::Box => to.x.abs().max(to.y.abs()).max(to.z.abs()),
                    Form::Sphere => to.dot(to),
                };
                flight.dies = reach.gt(F4::ONE);
                return flight.dies.bits() != 0;
            }
            let passes_by = |from: F4, to: F4| from.min(to).max(-from.max(to)).gt(F4::ONE);
            if (passes_by(from.x, to.x) | passes_by(from.y, to.y) | passes_by(from.z, to.z)).bits() == 0b1111 {
                return false;
            }
            let mut entries = [f32::INFINITY; 4];
            for ((entry, from), travel) in entries.iter_mut().zip(vectors_of(from)).zip(vectors_of(to - from)) {
                let hit = match self.form {
                    Form::Box => sweep_box(Vec3::ONE, from, travel),
                    Form::Sphere => sweep_sphere(1.0, from, travel),
                };
                *entry = hit.map_or(*entry, |hit| hit.fraction);
            }
            let entries = F4::new(entries);
            flight.dies = entries.le(F4::ONE);
            flight.stops = flight.dies;
            flight.to = V3::select(flight.dies, flight.from + (flight.to - flight.from) * entries, flight.to);
            true
        });
    }
}
