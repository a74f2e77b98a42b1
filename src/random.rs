//! Seeded random numbers that are the same on every platform.

use rand_xoshiro::Xoshiro128PlusPlus;
use rand_xoshiro::rand_core::{RngCore, SeedableRng};

use crate::simd::{F4, U4, scramble};

#[derive(Clone)]
pub struct Random(Xoshiro128PlusPlus);

impl Random {
    pub fn new(seed: u64) -> Random {
        Random(Xoshiro128PlusPlus::seed_from_u64(seed))
    }

    pub fn bits(&mut self) -> u32 {
        self.0.next_u32()
    }

    pub fn seed(&mut self) -> u64 {
        self.0.next_u64()
    }

    /// Uniform in `[0, 1)`.
    pub fn unit(&mut self) -> f64 {
        f64::from(self.bits()) / 4_294_967_296.0
    }

    /// Four numbers, uniform in `[0, 1)`.
    #[inline(never)]
    pub fn lanes(&mut self) -> F4 {
        F4::unit_from(U4::from_array([self.bits(), self.bits(), self.bits(), self.bits()]))
    }
}

/// A number in `[0, 1)` that depends on its arguments alone: a sample that needs no storage.
#[inline(never)]
pub fn hashed_unit(seed: u32, key: u32) -> f64 {
    f64::from(hashed_lanes(U4::splat(seed), key).to_array()[0])
}

#[inline(always)]
pub fn hashed_lanes(seeds: U4, key: u32) -> F4 {
    F4::unit_from(scramble(seeds + U4::splat(key.wrapping_add(1).wrapping_mul(0x9e37_79b9))))
}
