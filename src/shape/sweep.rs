//! Which part of a shape's arc each birth takes: at random, in a loop, back and forth, or spread over a burst.

use crate::generator::PlayValue;
use crate::random::{ParticleSeeds, SampleKey};
use crate::schema::{Range, Table, choices, key, table};
use crate::simd::F4;

const ALONG: SampleKey = SampleKey::named("shape.arc");

choices! {
    enum Mode { Random = "random", Loop = "loop", PingPong = "pingPong", Burst = "burst" }
}

table! {
    /// Which place along the arc or outline each birth takes.
    pub struct Sweep = Table::named("swept");
    keys {
        /// At random; round and round; back and forth; or each burst spaced evenly.
        mode: Mode = key("mode").numbered(),
        /// Above 0, snaps places to multiples of this.
        spread: f64 = key("spread").default(0.0).range(Range::NOT_NEGATIVE).unit("laps"),
        /// The pace of `'loop'` and `'pingPong'`.
        pub speed: PlayValue = key("speed").default(1.0).unit("laps/s"),
    }
}

/// Where a sweep stands for four births.
#[derive(Clone, Copy)]
pub struct SweepState {
    pub phase: f64,
    /// The unrounded count, when the births are a burst.
    pub burst: Option<f64>,
    /// The number of the first of the four within its set.
    pub first: usize,
}

impl Sweep {
    pub fn has_phase(&self) -> bool {
        self.mode != Mode::Random
    }

    /// Each birth's fraction of the arc.
    #[inline(never)]
    pub fn along(&self, state: &SweepState, seeds: ParticleSeeds) -> F4 {
        let rolled = seeds.sample(ALONG);
        if self.mode == Mode::Random && self.spread == 0.0 {
            return rolled;
        }
        F4::new(std::array::from_fn(|lane| self.fraction(state, lane, rolled.to_array()[lane])))
    }

    #[inline(never)]
    pub(super) fn fraction(&self, state: &SweepState, lane: usize, rolled: f32) -> f32 {
        let raw = match (self.mode, state.burst) {
            (Mode::Random, _) => f64::from(rolled),
            (Mode::Burst, Some(count)) => (state.first + lane) as f64 / count.max(1e-9),
            (Mode::Burst | Mode::Loop | Mode::PingPong, _) => state.phase,
        };
        let snapped = if self.spread > 1e-12 { (raw / self.spread).floor() * self.spread } else { raw };
        let wrapped = match self.mode {
            Mode::Loop => snapped.fract(),
            Mode::PingPong => ((snapped / 2.0).fract() * 2.0 - 1.0).abs(),
            Mode::Random | Mode::Burst => snapped,
        };
        wrapped as f32
    }
}
