//! What every shape does.

use super::sweep::{Sweep, SweepState};
use crate::random::{ParticleSeeds, SampleKey};
use crate::schema::{Key, Range, key};
use crate::simd::{F4, V3};
use crate::store::Parameters;

/// Four births that are still to be given a place.
pub struct Placing<'a> {
    pub seeds: ParticleSeeds,
    pub sweep: SweepState,
    pub parameters: &'a Parameters,
}

impl Placing<'_> {
    /// Uniform in `[0, 1)`.
    #[inline(never)]
    pub fn sample(&self, key: SampleKey) -> F4 {
        self.seeds.sample(key)
    }
}

/// Four births with their places.
pub struct Launch {
    pub position: V3,
    /// The velocity at a start speed of 1.
    pub heading: V3,
}

/// What an unrotated mesh particle is turned along.
#[derive(Clone, Copy)]
pub enum Facing {
    Position,
    Velocity,
}

pub trait Form {
    fn launch(&self, births: &Placing) -> Launch;

    fn sweep(&self) -> Option<&Sweep> {
        None
    }

    fn facing(&self) -> Option<Facing> {
        None
    }

    /// What multiplies each birth's start colour, if anything does.
    fn colors(&self, _: ParticleSeeds) -> Option<[F4; 4]> {
        None
    }
}

/// The row of a length.
pub const fn length(name: &'static str) -> Key {
    key(name).default(1.0).advised(Range::NOT_NEGATIVE).unit("units")
}

/// How far inside its rim a birth lies.
pub const DEPTH: SampleKey = SampleKey::named("shape.thickness");
