//! Four rows of the `f64` column: age, life and speed modifier.

use std::cell::Cell;

use bytemuck::{Pod, Zeroable, cast};
use wide::f64x2;

use super::intrinsics::{narrow, unzip};
use super::{F4, shuffle};

/// Age and life, which are read with one load.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, packed(8))]
pub struct AgeAndLife(f64x2);

#[repr(C)]
pub struct ScalarRow {
    age_and_life: Cell<AgeAndLife>,
    pub speed_modifier: Cell<f64>,
}

const _: () = assert!(size_of::<ScalarRow>() == size_of::<[f64; 3]>() && align_of::<ScalarRow>() == align_of::<f64>());

pub type ScalarGroup = [ScalarRow; 4];

impl ScalarRow {
    #[inline(always)]
    fn pair(&self) -> f64x2 {
        self.age_and_life.get().0
    }

    pub fn exact_progress(&self) -> f64 {
        let [age, life] = self.pair().to_array();
        age / life
    }
}

#[inline(always)]
pub fn ages_and_lives([a, b, c, d]: &ScalarGroup) -> (F4, F4) {
    let low = narrow(a.pair(), b.pair());
    let high = narrow(c.pair(), d.pair());
    (shuffle::<0, 2, 4, 6>(low, high), shuffle::<1, 3, 5, 7>(low, high))
}

/// `age / life`, within `0..=1`.
#[inline(always)]
pub fn progress_of(rows: &ScalarGroup) -> F4 {
    let (ages, lives) = ages_and_lives(rows);
    (ages / lives).saturate(F4::ONE)
}

#[inline(always)]
pub fn speed_modifiers([a, b, c, d]: &ScalarGroup) -> F4 {
    F4::new([a, b, c, d].map(|row| row.speed_modifier.get() as f32))
}

/// Returns one bit per row that is still younger than its life.
#[inline(always)]
pub fn add_to_ages([a, b, c, d]: &ScalarGroup, seconds: f64) -> u32 {
    let step = f64x2::from([seconds, 0.0]);
    let alive = |first: &ScalarRow, second: &ScalarRow| -> F4 {
        let pairs = [first.pair() + step, second.pair() + step];
        first.age_and_life.set(AgeAndLife(pairs[0]));
        second.age_and_life.set(AgeAndLife(pairs[1]));
        let (ages, lives) = unzip(pairs[0], pairs[1]);
        cast(ages.simd_lt(lives))
    };
    shuffle::<0, 2, 4, 6>(alive(a, b), alive(c, d)).bits()
}
