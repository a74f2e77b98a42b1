//! Random numbers that are the same on every platform.
//!
//! Nothing draws from a shared stream. Each sample is a hash of a seed, a particle's id and the path of the key that
//! asks for it, so changing one key leaves the samples of all others as they were.

use rand::rngs::Xoshiro128PlusPlus;
use rand::{RngExt, SeedableRng};

use crate::simd::{F4, U4, V3, scramble};

/// The seeds that follow from one: a world's for its plays, and a play's for its emitters.
#[derive(Clone)]
pub struct SeedSequence(Xoshiro128PlusPlus);

impl SeedSequence {
    #[inline(never)]
    pub fn new(seed: u64) -> SeedSequence {
        SeedSequence(Xoshiro128PlusPlus::seed_from_u64(seed))
    }

    #[inline(never)]
    pub fn next_seed(&mut self) -> u64 {
        self.0.random()
    }
}

/// The hash of a path in the description.
#[derive(Clone, Copy)]
pub struct SampleKey(u32);

/// `scramble` for one lane, at compile time too.
const fn mix(mut bits: u32) -> u32 {
    bits = (bits ^ (bits >> 16)).wrapping_mul(0x7feb_352d);
    bits = (bits ^ (bits >> 15)).wrapping_mul(0x846c_a68b);
    bits ^ (bits >> 16)
}

impl SampleKey {
    pub const fn named(path: &str) -> SampleKey {
        let mut key = SampleKey(0);
        let mut rest = path.as_bytes();
        while let [byte, others @ ..] = rest {
            key = key.and(*byte as u32);
            rest = others;
        }
        key
    }

    /// A further key under this one: for an axis, a step or a loop.
    #[inline(never)]
    pub const fn and(self, number: u32) -> SampleKey {
        SampleKey(mix(self.0.wrapping_add(0x9e37_79b9) ^ number))
    }
}

/// The seed of one emitter in one play.
#[derive(Clone, Copy, Default)]
pub struct Seed(pub u64);

impl Seed {
    /// The seeds of four particles. Ids are scrambled between the two halves of the seed, so that no two emitters'
    /// samples are one sequence, shifted.
    #[inline(always)]
    pub fn of_particles(self, ids: U4) -> ParticleSeeds {
        ParticleSeeds(scramble(ids + U4::splat(self.0 as u32)) ^ U4::splat((self.0 >> 32) as u32))
    }

    /// The draws that belong to the emitter as a whole.
    #[inline(never)]
    fn draws(self, key: SampleKey) -> SeedSequence {
        SeedSequence::new(self.0 ^ u64::from(key.0))
    }

    /// Uniform in `[0, 1)`.
    #[inline(never)]
    pub fn sample(self, key: SampleKey) -> f64 {
        self.draws(key).0.random()
    }

    pub fn bits(self, key: SampleKey) -> u32 {
        self.draws(key).next_seed() as u32
    }
}

/// What four particles' samples are hashed from.
#[derive(Clone, Copy)]
pub struct ParticleSeeds(pub U4);

impl ParticleSeeds {
    #[inline(always)]
    pub fn bits(self, key: SampleKey) -> U4 {
        scramble(self.0 + U4::splat(key.0))
    }

    /// Uniform in `[0, 1)`.
    #[inline(always)]
    pub fn sample(self, key: SampleKey) -> F4 {
        F4::unit_from(self.bits(key))
    }
}

/// Unit vectors that are spread evenly over all directions.
#[inline(never)]
pub fn any_direction(seeds: ParticleSeeds, [azimuth, elevation]: [SampleKey; 2]) -> V3 {
    let (sin, cos) = (seeds.sample(azimuth) * std::f32::consts::TAU).sin_cos();
    let z = seeds.sample(elevation) * 2.0 - 1.0;
    let level = (F4::ONE - z * z).max(F4::ZERO).sqrt();
    V3::new(cos * level, sin * level, z)
}
