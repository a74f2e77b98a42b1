//! Picks among weighted things with one look-up, however many they are: Walker's alias method.

#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
struct Lot {
    /// The chance that a draw of this lot stays with it, and what it goes to otherwise.
    keep: f32,
    other: u32,
}

pub struct Lottery(Vec<Lot>);

impl Lottery {
    /// Weights are finite, and 0 or more. If all are 0, the first thing is always picked.
    #[inline(never)]
    pub fn new(weights: &[f32]) -> Lottery {
        let total: f64 = weights.iter().map(|&weight| f64::from(weight)).sum();
        let scale = weights.len() as f64 / (total + f64::MIN_POSITIVE * 1e9);
        // What rounding leaves over must not go to a thing without weight.
        let other = weights.iter().position(|&weight| weight > 0.0).unwrap_or(0) as u32;
        let lot = |&weight: &f32| Lot { keep: (f64::from(weight) * scale) as f32, other };
        let mut lots: Vec<Lot> = weights.iter().map(lot).collect();
        let mut donor = 0;
        for reached in 0..lots.len() {
            let mut needy = reached;
            // A donor that has given too much is filled next, unless its own turn is still to come.
            while needy <= reached && lots[needy].keep < 1.0 {
                while lots.get(donor).is_some_and(|lot| lot.keep < 1.0) {
                    donor += 1;
                }
                if donor == lots.len() {
                    break;
                }
                lots[needy].other = donor as u32;
                lots[donor].keep -= 1.0 - lots[needy].keep;
                needy = donor;
            }
        }
        Lottery(lots)
    }

    pub fn words(&self) -> &[u32] {
        bytemuck::cast_slice(&self.0)
    }

    /// The whole part of `bits`, scaled to the count, draws a lot, and the fraction decides whether it is kept.
    #[inline(always)]
    pub fn pick(&self, bits: u32) -> usize {
        let scaled = u64::from(bits) * self.0.len() as u64;
        let drawn = (scaled >> 32) as u32;
        let Some(lot) = self.0.get(drawn as usize) else { return 0 };
        let fraction = (scaled as u32 >> 8) as i32 as f32 / 16_777_216.0;
        std::hint::select_unpredictable(fraction < lot.keep, drawn, lot.other) as usize
    }
}
