//! TurbulenceField: per axis `j`, `v_j += dt · multiplier_j · Σ noise(L · p / scale, L · w_j) / L` for `L = 1, 2, 4…`.

use glam::Vec3;

use super::{Block, Kernel, add_to};
use crate::limits;
use crate::noise::{REACH, add_simplex};
use crate::random::hashed_unit;
use crate::reader::{Fields, Range};
use crate::simd::{F4, V3};
use crate::store::columns::{POSITION, VELOCITY};

pub struct Turbulence {
    frequency: Vec3,
    octaves: u32,
    multiplier: Vec3,
    time_scale: Vec3,
    /// Tells this field from others of the same emitter.
    salt: u32,
}

impl Turbulence {
    pub fn read(fields: &mut Fields, salt: u32) -> Turbulence {
        let scale = fields.extent("scale", Vec3::ONE);
        if scale.abs().min_element() < 1e-12 && fields.is_code() {
            fields.fail("scale", "use sizes above 0 on every axis");
        }
        fields.refuse_above("octaves", limits::OCTAVES);
        Turbulence {
            frequency: scale.map(|size| if size.abs() < 1e-12 { 0.0 } else { size.recip() }),
            octaves: fields.whole("octaves", 1.0, Range(0.0, limits::OCTAVES)),
            multiplier: fields.extent("velocityMultiplier", Vec3::ONE),
            time_scale: fields.extent("timeScale", Vec3::ONE),
            salt,
        }
    }
}

impl Kernel for Turbulence {
    fn step(&self, Block { rows, around, work, .. }: &mut Block) {
        let seed = around.seed ^ self.salt.wrapping_mul(0x2545_f491);
        let seconds = around.elapsed as f32 + around.dt;
        let starts = Vec3::from([0, 1, 2].map(|axis| hashed_unit(seed, axis) as f32)) * self.frequency;
        let times = (starts + seconds) * self.time_scale;
        let (origin, frequency) = (V3::splat(around.origin), V3::splat(self.frequency));
        let [xs, ys, zs, _] = &mut work.values;
        for (((position, x), y), z) in rows.groups(POSITION).iter().zip(&mut *xs).zip(&mut *ys).zip(&mut *zs) {
            let point = (V3::unpack(position.get()) - origin) * frequency;
            (*x, *y, *z) = (point.x.clamp(REACH), point.y.clamp(REACH), point.z.clamp(REACH));
        }
        for (axis, gain) in
            (self.multiplier * around.dt).to_array().into_iter().enumerate().filter(|(_, gain)| *gain != 0.0)
        {
            let sums = &mut work.parameter[..rows.group_count()];
            sums.fill(F4::ZERO);
            for level in (0..self.octaves).map(|octave| (1 << octave) as f32) {
                add_simplex([xs, ys, zs], level, times[axis] * level, seed, gain / level, sums);
            }
            add_to(rows, VELOCITY, sums.iter().map(|&sum| V3::splat(Vec3::AXES[axis]) * sum));
        }
    }
}
