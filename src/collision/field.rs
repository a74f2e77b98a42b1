//! Force fields in world space.

use glam::Vec3;

use crate::noise::curl;
use crate::reader::{Fields, Range};
use crate::simd::{F4, V3};

#[derive(Clone)]
enum Flow {
    /// Drags velocities toward its own.
    Wind {
        velocity: Vec3,
    },
    Attractor,
    Vortex {
        axis: Vec3,
        pull: f32,
    },
    Curl {
        frequency: f32,
        scroll: Vec3,
    },
}

#[derive(Clone)]
pub struct Field {
    pub id: u64,
    pub position: Vec3,
    flow: Flow,
    strength: f32,
    /// `1 / radius`, or 0 for a field that reaches everywhere.
    falloff: f32,
    pub layers: u32,
}

impl Field {
    pub fn read(fields: &mut Fields, id: u64) -> Field {
        let flow = match fields.kind(&["wind", "attractor", "vortex", "curlNoise"], "") {
            Some("wind") => Flow::Wind { velocity: fields.vector("velocity", Vec3::X) },
            Some("vortex") => Flow::Vortex { axis: fields.direction("axis", Vec3::Y), pull: fields.float("pull", 0.0) },
            Some("curlNoise") => Flow::Curl {
                frequency: 1.0 / fields.number_in("scale", 1.0, Range(1e-6, 1e9)) as f32,
                scroll: fields.vector("scroll", Vec3::ZERO),
            },
            _ => Flow::Attractor,
        };
        let radius = fields.number_in("radius", 0.0, Range::NOT_NEGATIVE) as f32;
        Field {
            id,
            flow,
            position: fields.vector("position", Vec3::ZERO),
            strength: fields.float("strength", 1.0),
            falloff: if radius > 0.0 { 1.0 / radius.max(1e-12) } else { 0.0 },
            layers: fields.mask("layers", 1),
        }
    }

    /// The change in velocity over one step.
    #[inline(never)]
    pub fn push(&self, point: V3, velocity: V3, dt: f32, elapsed: f64) -> V3 {
        let outward = point - V3::splat(self.position);
        let share = (F4::ONE - outward.length() * self.falloff).saturate(F4::ONE) * dt;
        let gain = share * self.strength;
        match self.flow {
            Flow::Wind { velocity: wind } => (V3::splat(wind) - velocity) * gain.saturate(F4::ONE),
            Flow::Attractor => outward.unit_or(V3::ZERO) * -gain,
            Flow::Vortex { axis, pull } => {
                let around = V3::splat(axis).cross(outward).unit_or(V3::ZERO);
                around * gain + V3::splat(axis).cross(around) * (share * pull)
            }
            Flow::Curl { frequency, scroll } => {
                curl((outward - V3::splat(scroll * elapsed as f32)) * F4::splat(frequency)) * gain
            }
        }
    }
}
