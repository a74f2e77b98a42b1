//! The few operations `wide` lacks: the only wasm intrinsics in the crate, each beside a portable twin.

use super::F4;

/// Four rows of `[age, life, speed modifier]`.
type Scalars = [[f64; 3]; 4];

#[cfg(target_feature = "simd128")]
pub use wasm::*;

#[cfg(not(target_feature = "simd128"))]
pub use portable::*;

#[cfg(target_feature = "simd128")]
mod wasm {
    use std::arch::wasm32::*;
    use std::cell::Cell;

    use bytemuck::cast;

    use super::{F4, Scalars};

    #[inline(always)]
    pub fn shuffle<const A: usize, const B: usize, const C: usize, const D: usize>(first: F4, second: F4) -> F4 {
        cast(i32x4_shuffle::<A, B, C, D>(cast(first), cast(second)))
    }

    #[inline(always)]
    fn narrow(low: v128, high: v128) -> F4 {
        cast(i32x4_shuffle::<0, 1, 4, 5>(f32x4_demote_f64x2_zero(low), f32x4_demote_f64x2_zero(high)))
    }

    #[inline(always)]
    fn age_and_life(row: [f64; 3]) -> v128 {
        f64x2(row[0], row[1])
    }

    #[inline(always)]
    pub fn ages_and_lives([a, b, c, d]: Scalars) -> (F4, F4) {
        let (low, high) = (narrow(age_and_life(a), age_and_life(b)), narrow(age_and_life(c), age_and_life(d)));
        (shuffle::<0, 2, 4, 6>(low, high), shuffle::<1, 3, 5, 7>(low, high))
    }

    #[inline(always)]
    pub fn speed_modifiers([a, b, c, d]: Scalars) -> F4 {
        narrow(f64x2(a[2], b[2]), f64x2(c[2], d[2]))
    }

    #[inline(always)]
    pub fn add_to_ages(rows: &[[Cell<f64>; 3]; 4], seconds: f64) -> u32 {
        let alive = |a: &[Cell<f64>; 3], b: &[Cell<f64>; 3]| {
            let (first, second) = (f64x2(a[0].get(), a[1].get()), f64x2(b[0].get(), b[1].get()));
            let ages = f64x2_add(i64x2_shuffle::<0, 2>(first, second), f64x2_splat(seconds));
            a[0].set(f64x2_extract_lane::<0>(ages));
            b[0].set(f64x2_extract_lane::<1>(ages));
            f64x2_lt(ages, i64x2_shuffle::<1, 3>(first, second))
        };
        let both = i32x4_shuffle::<0, 2, 4, 6>(alive(&rows[0], &rows[1]), alive(&rows[2], &rows[3]));
        u32::from(i32x4_bitmask(both)) ^ 15
    }
}

#[cfg(any(test, not(target_feature = "simd128")))]
mod portable {
    use std::cell::Cell;

    use super::{F4, Scalars};

    /// Lanes 0 to 3 name `first`, 4 to 7 `second`.
    #[inline(always)]
    pub fn shuffle<const A: usize, const B: usize, const C: usize, const D: usize>(first: F4, second: F4) -> F4 {
        let both = [first.to_array(), second.to_array()];
        F4::new([A, B, C, D].map(|lane| both[lane / 4][lane % 4]))
    }

    #[inline(always)]
    pub fn ages_and_lives(rows: Scalars) -> (F4, F4) {
        (F4::new(rows.map(|row| row[0] as f32)), F4::new(rows.map(|row| row[1] as f32)))
    }

    #[inline(always)]
    pub fn speed_modifiers(rows: Scalars) -> F4 {
        F4::new(rows.map(|row| row[2] as f32))
    }

    /// Returns one bit per row that is no longer younger than its life.
    #[inline(always)]
    pub fn add_to_ages(rows: &[[Cell<f64>; 3]; 4], seconds: f64) -> u32 {
        let mut expired = 0;
        for (lane, [age, life, _]) in rows.iter().enumerate() {
            age.set(age.get() + seconds);
            let alive = age.get() < life.get();
            expired |= u32::from(!alive) << lane;
        }
        expired
    }
}

#[cfg(all(test, target_feature = "simd128"))]
mod tests {
    use std::cell::Cell;

    use super::{F4, Scalars, portable, wasm};

    #[wasm_bindgen_test::wasm_bindgen_test]
    fn intrinsics_equal_their_portable_twins() {
        let rows: Scalars = [[0.1, 0.2, 1.5], [0.3, 0.35, 2.5], [f64::NAN, 1.0, 3.5], [0.0, 9.0, 4.5]];
        let bits = |lanes: F4| lanes.to_array().map(f32::to_bits);
        assert_eq!(bits(wasm::ages_and_lives(rows).0), bits(portable::ages_and_lives(rows).0));
        assert_eq!(bits(wasm::ages_and_lives(rows).1), bits(portable::ages_and_lives(rows).1));
        assert_eq!(bits(wasm::speed_modifiers(rows)), bits(portable::speed_modifiers(rows)));

        let cells = || rows.map(|row| row.map(Cell::new));
        let (fast, plain) = (cells(), cells());
        assert_eq!(wasm::add_to_ages(&fast, 0.07), 0b0110);
        assert_eq!(portable::add_to_ages(&plain, 0.07), 0b0110);
        assert_eq!((&fast[0], &fast[1], &fast[3]), (&plain[0], &plain[1], &plain[3]));

        let (a, b) = (F4::new([0.0, 1.0, 2.0, 3.0]), F4::new([4.0, 5.0, 6.0, 7.0]));
        assert_eq!(bits(wasm::shuffle::<7, 0, 5, 2>(a, b)), bits(portable::shuffle::<7, 0, 5, 2>(a, b)));
    }
}
