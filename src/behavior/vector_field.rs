//! A grid of vectors, read with trilinear interpolation.

use std::rc::Rc;

use glam::Vec3;

use super::kernel::{Block, Kernel};
use super::steering::{Centre, STEERED, lanes_of};
use crate::generator::{Value, Vector};
use crate::json::{Json, count_to_text, join};
use crate::limits;
use crate::schema::{Compiler, Cursor, Kind, Range, Table, choices, group, key, table};
use crate::simd::{F4, V3};
use crate::store::ColumnSet;

choices! {
    enum Mode { Force = "force", Velocity = "velocity" }
}

table! {
    /// Pushes a particle by a grid of vectors that fills a box. Outside the box it does nothing.
    pub struct VectorField = Table::typed("VectorField").rule(check_count);
    keys {
        /// Samples along each axis. The outermost lie on the faces of the box.
        resolution: Vec3 = key("resolution").of(Kind::EXTENT).default_parts(&[2.0; 3]).range(Range::new(2.0, limits::FIELD_SAMPLES)).expected(),
        /// Three numbers per sample. X runs fastest, then Y, then Z, as in a `Data3DTexture`.
        vectors: Rc<[f32]> = key("vectors").expected(),
        /// The full extent of the box.
        size: Vector = key("size").of(Vector::EXTENT).default_parts(&[1.0; 3]).advised(Range::NOT_NEGATIVE).unit("units"),
        /// The vectors are accelerations, or velocities that particles are dragged toward.
        mode: Mode = key("mode"),
        /// Multiplies an acceleration. For velocities, it is how fast the difference decays, per second.
        strength: Value = key("strength").default(1.0),
        centre: Centre = group(),
    }
}

fn check_count(field: &mut Json, at: &Cursor) {
    let resolution: Vec3 = Compiler::default().compile(field.get("resolution"));
    let most = limits::FIELD_SAMPLES as f32;
    if resolution.floor().clamp(Vec3::splat(2.0), Vec3::splat(most)) != resolution {
        let remedy = join(&["use whole numbers from 2 to ", &count_to_text(most as usize)]);
        return at.fail_key(field, "resolution", &remedy);
    }
    let needed = 3 * resolution.element_product() as usize;
    if field.get("vectors").len() != needed {
        at.fail_key(field, "vectors", &join(&["give 3 numbers per sample, ", &count_to_text(needed), " in all"]));
    }
}

impl VectorField {
    /// `place` is from 0 to 1 on each axis.
    #[inline(never)]
    fn at(&self, place: V3) -> V3 {
        let samples: &[Vec3] = bytemuck::cast_slice(&self.vectors);
        let mut first = F4::ZERO;
        let mut stride = 1.0;
        // For each axis: how far its next sample lies in the list, and that one's share.
        let mut axes = [(0, F4::ZERO); 3];
        for ((axis, share), count) in axes.iter_mut().zip([place.x, place.y, place.z]).zip(self.resolution.to_array()) {
            let cells = share * (count - 1.0);
            let cell = cells.floor().saturate(F4::splat(count - 2.0));
            first += cell * stride;
            *axis = (stride as usize, cells - cell);
            stride *= count;
        }
        let [a, b, c, d] = first.to_array().map(|index| index as usize);
        let mut sum = V3::ZERO;
        for corner in 0..8 {
            let mut weight = F4::ONE;
            let mut offset = 0;
            for (axis, &(stride, share)) in axes.iter().enumerate() {
                let is_next = corner >> axis & 1 == 1;
                weight = weight * if is_next { share } else { F4::ONE - share };
                offset += if is_next { stride } else { 0 };
            }
            let samples = &samples[offset..];
            sum = sum + lanes_of([samples[a], samples[b], samples[c], samples[d]]) * weight;
        }
        sum
    }
}

impl Kernel for VectorField {
    fn writes(&self) -> ColumnSet {
        STEERED
    }

    fn follows_move(&self) -> bool {
        true
    }

    fn step(&self, block: &mut Block) {
        let dt = block.uniforms.dt;
        let size = self.size.get(block.rows.parameters()).abs();
        self.centre.steer(block, &[&self.strength], &mut |flight| {
            let place = flight.from * V3::splat((size * flight.scale).recip());
            let half = F4::splat(0.5);
            let is_inside = place.x.abs().le(half) & place.y.abs().le(half) & place.z.abs().le(half);
            let vector = self.at(place + V3::new(half, half, half)) * F4::splat(flight.scale);
            let gain = flight.values[0] * dt;
            let change = match self.mode {
                Mode::Force => vector * gain,
                Mode::Velocity => (vector - flight.velocity) * (F4::ONE - (-gain).exp()),
            };
            flight.redirect(flight.velocity + V3::select(is_inside, change, V3::ZERO));
            true
        });
    }
}
