//! Which part of a shape's arc each birth takes: at random, in a loop, back and forth, or spread over a burst.

use crate::generator::Value;
use crate::random::Random;
use crate::reader::{Fields, Range};
use crate::simd::F4;

#[derive(Clone, Copy, PartialEq)]
enum Mode {
    Random,
    Loop,
    PingPong,
    Burst,
}

pub struct Sweep {
    mode: Mode,
    spread: f64,
    /// Arcs per second.
    pub speed: Value,
}

/// Where a sweep stands for one set of births.
#[derive(Clone, Copy)]
pub struct SweepState {
    pub phase: f64,
    /// The unrounded count, when the births are a burst.
    pub burst: Option<f64>,
}

impl Sweep {
    pub const RANDOM: Sweep = Sweep { mode: Mode::Random, spread: 0.0, speed: Value::Constant(0.0) };

    pub fn read(fields: &mut Fields) -> Sweep {
        let mode = fields.choice("mode", &["random", "loop", "pingPong", "burst"], 0);
        Sweep {
            mode: [Mode::Random, Mode::Loop, Mode::PingPong, Mode::Burst][mode],
            spread: fields.number_in("spread", 0.0, Range::NOT_NEGATIVE),
            speed: Value::read_shared(fields, "speed", 1.0, Range::ANY),
        }
    }

    pub fn has_phase(&self) -> bool {
        self.mode != Mode::Random
    }

    /// The fraction of the arc for four births, the first of them number `first` of its set.
    pub fn along(&self, state: SweepState, first: usize, random: &mut Random) -> F4 {
        let rolled = random.lanes();
        if self.mode == Mode::Random && self.spread == 0.0 {
            return rolled;
        }
        F4::new(std::array::from_fn(|lane| {
            let raw = match (self.mode, state.burst) {
                (Mode::Random, _) => f64::from(rolled.to_array()[lane]),
                (Mode::Burst, Some(count)) => (first + lane) as f64 / count.max(1e-9),
                _ => state.phase,
            };
            let snapped = if self.spread > 1e-12 { (raw / self.spread).floor() * self.spread } else { raw };
            (match self.mode {
                Mode::Loop => snapped.fract(),
                Mode::PingPong => ((snapped / 2.0).fract() * 2.0 - 1.0).abs(),
                _ => snapped,
            }) as f32
        }))
    }
}
