//! TurbulenceField against a scalar statement of its formula.

mod support;

use glam::{Mat4, Vec3};
use rand::rngs::Xoshiro128PlusPlus;
use rand::{Rng, SeedableRng};
use support::noise::{simplex, unit};
use support::scene::{SCATTERED, SEED, Scene};
use support::{DT, ROWS};

/// What a field takes from the seed of its play.
struct Draw {
    /// Picks the noise.
    seed: u32,
    /// From 0 to 1 per axis: where in time that axis starts.
    phases: Vec3,
}

fn mix(mut bits: u32) -> u32 {
    bits = (bits ^ (bits >> 16)).wrapping_mul(0x7feb_352d);
    bits = (bits ^ (bits >> 15)).wrapping_mul(0x846c_a68b);
    bits ^ (bits >> 16)
}

/// The one place that knows how the engine derives it, for the first emitter's turbulence number `place`.
fn draw_for(play_seed: u64, place: u32) -> Draw {
    let seed = Xoshiro128PlusPlus::seed_from_u64(play_seed).next_u64();
    let path = format!("behaviors.TurbulenceField[{place}]");
    let key = path.bytes().fold(0u32, |key, byte| mix(key.wrapping_add(0x9e37_79b9) ^ u32::from(byte)));
    let bits = |id: u32| mix((mix(id.wrapping_add(seed as u32)) ^ (seed >> 32) as u32).wrapping_add(key));
    Draw { seed: bits(3), phases: [0, 1, 2].map(bits).map(unit).into() }
}

struct Turbulence {
    scale: Vec3,
    octaves: i32,
    multiplier: Vec3,
    time_scale: Vec3,
}

const FINE: Turbulence = Turbulence {
    scale: Vec3::new(2.0, 1.0, 3.0),
    octaves: 3,
    multiplier: Vec3::new(5.0, -3.0, 2.0),
    time_scale: Vec3::new(1.0, 4.0, 0.5),
};
const FLAT: Turbulence =
    Turbulence { scale: Vec3::splat(1.5), octaves: 1, multiplier: Vec3::new(4.0, 0.0, 4.0), time_scale: Vec3::ONE };

impl Turbulence {
    fn description(&self) -> String {
        let Turbulence { scale, octaves, multiplier, time_scale } = self;
        format!(
            r#"{{ "type": "TurbulenceField", "scale": {scale}, "octaves": {octaves},
                  "velocityMultiplier": {multiplier}, "timeScale": {time_scale} }}"#
        )
    }

    fn acceleration(&self, draw: &Draw, position: Vec3, seconds: f32) -> Vec3 {
        let times = (draw.phases / self.scale + seconds) * self.time_scale;
        let noise_at = |time: f32| {
            let levels = (0..self.octaves).map(|octave| 2f32.powi(octave));
            levels.map(|level| simplex((position / self.scale).extend(time) * level, draw.seed) / level).sum()
        };
        times.map(noise_at) * self.multiplier
    }
}

/// The world is shifted by `shift` after the births.
fn check(fields: &[Turbulence], shift: Vec3) {
    let behaviors = fields.iter().map(Turbulence::description).collect::<Vec<_>>().join(", ");
    let mut scene =
        Scene::idle(&format!(r#"{SCATTERED}, "worldSpace": true, "behaviors": [{behaviors}]"#), Mat4::IDENTITY);
    scene.emit(ROWS);
    scene.world.shift_origin(shift.as_dvec3().to_array()).unwrap();
    for step in 1..=3 {
        scene.check_step(0, |_, particle| {
            for (place, field) in (0..).zip(fields) {
                let acceleration =
                    field.acceleration(&draw_for(SEED, place), particle.position - shift, step as f32 * DT);
                particle.velocity += acceleration * DT;
            }
        });
    }
}

everywhere! {
    fn turbulence_accelerates_by_octaves_of_noise() {
        check(&[FINE], Vec3::ZERO);
    }

    fn each_turbulence_of_an_emitter_has_its_own_noise() {
        check(&[FLAT, FLAT, FINE], Vec3::ZERO);
    }

    fn turbulence_moves_with_a_shift_of_the_origin() {
        check(&[FINE], Vec3::new(4.0, -2.0, 1.0));
    }
}
