//! Per axis `j`, `v_j += dt · multiplier_j · Σ noise(L · p / scale, L · w_j) / L` for `L = 1, 2, 4…`.

use glam::Vec3;

use super::kernel::{Block, Kernel, add_along};
use crate::generator::Vector;
use crate::json::Json;
use crate::limits;
use crate::noise::{Place, fill_octaves};
use crate::random::SampleKey;
use crate::schema::parameters::is_reference;
use crate::schema::{Compiler, Cursor, Range, Table, key, table};
use crate::simd::{F4, U4, V3};
use crate::store::ColumnSet;
use crate::store::columns::{POSITION, VELOCITY};

/// Below this, a scale counts as none, and the noise does not vary along that axis.
const SMALLEST_SCALE: f32 = 1e-12;

table! {
    /// Accelerates by noise that neighbouring particles share.
    pub struct Turbulence = Table::typed("TurbulenceField");
    keys {
        /// The width of its features.
        scale: Vector = key("scale").of(Vector::EXTENT).default_parts(&[1.0; 3]).unit("units").rule(check_scale),
        /// Each one adds detail of half the width and strength.
        octaves: u32 = key("octaves").default(1.0).range(Range::new(0.0, limits::OCTAVES as f64)).limit(limits::OCTAVES),
        /// Its strength.
        multiplier: Vector = key("velocityMultiplier").of(Vector::EXTENT).default_parts(&[1.0; 3]).unit("units/s²"),
        /// How fast it changes.
        time_scale: Vector = key("timeScale").of(Vector::EXTENT).default_parts(&[1.0; 3]).unit("1/s"),
    }
    derived(node) {
        key: SampleKey = node.sample_key(),
    }
}

fn check_scale(scale: &mut Json, at: &Cursor) {
    if at.is_written()
        && !is_reference(scale)
        && Compiler::default().compile::<Vec3>(scale).abs().min_element() < SMALLEST_SCALE
    {
        at.fail(scale, "use sizes above 0 on every axis");
    }
}

impl Kernel for Turbulence {
    fn writes(&self) -> ColumnSet {
        ColumnSet::of(VELOCITY)
    }

    fn step(&self, Block { rows, uniforms, work, .. }: &mut Block) {
        let parameters = rows.parameters();
        let frequency =
            self.scale.get(parameters).map(|size| if size.abs() < SMALLEST_SCALE { 0.0 } else { size.recip() });
        // One sample seeds the field, and three more say where each axis starts in time.
        let field = uniforms.seed.of_particles(U4::from_array([0, 1, 2, 3]));
        let [.., seed] = field.bits(self.key).to_array();
        let starts = Vec3::from_slice(&field.sample(self.key).to_array()) * frequency;
        let times = (starts + (uniforms.elapsed as f32 + uniforms.dt)) * self.time_scale.get(parameters);
        let origin = V3::splat(uniforms.origin);
        let frequency = V3::splat(frequency / uniforms.length_scale);
        let groups = rows.group_count();
        let places: &mut [Place] = bytemuck::cast_slice_mut(&mut work.values.as_flattened_mut()[..groups * 3]);
        for (position, place) in rows.groups(POSITION).iter().zip(&mut *places) {
            *place = Place::of((V3::unpack(position.get()) - origin) * frequency, F4::ZERO);
        }
        // Each axis has its time in one lane.
        let moments = Place::of(V3::ZERO, F4::new(times.extend(0.0).to_array()));
        let gains = (self.multiplier.get(parameters) * (uniforms.dt * uniforms.length_scale)).to_array();
        for (axis, gain) in gains.into_iter().enumerate().filter(|(_, gain)| *gain != 0.0) {
            let sums = &mut work.parameter[..groups];
            fill_octaves(places, moments.lane(axis), self.octaves, seed, sums);
            add_along(rows, VELOCITY, Vec3::AXES[axis] * gain, sums);
        }
    }
}
