//! TurbulenceField: per axis `j`, `v_j += dt · multiplier_j · Σ noise(L · p / scale, L · w_j) / L` for `L = 1, 2, 4…`.

use glam::Vec3;

use super::{Block, Kernel, add_to};
use crate::limits;
use crate::noise::simplex_slices;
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
    fn step(&self, Block { rows, around, .. }: &mut Block) {
        let seed = around.seed ^ self.salt.wrapping_mul(0x2545_f491);
        let seconds = around.elapsed as f32 + around.dt;
        let starts = Vec3::from([0, 1, 2].map(|axis| hashed_unit(seed, axis) as f32)) * self.frequency;
        let times = (starts + seconds) * self.time_scale;
        let (origin, frequency) = (V3::splat(around.origin), V3::splat(self.frequency));
        let gain = V3::splat(self.multiplier * around.dt);
        let pushes = rows.groups(POSITION).iter().map(|position| {
            let point = (V3::unpack(position.get()) - origin) * frequency;
            let (mut sum, mut level) = (V3::ZERO, 1.0);
            for _ in 0..self.octaves {
                sum = sum + simplex_slices(point * F4::splat(level), times * level, seed) * F4::splat(1.0 / level);
                level *= 2.0;
            }
            sum * gain
        });
        add_to(rows, VELOCITY, pushes);
    }
}
