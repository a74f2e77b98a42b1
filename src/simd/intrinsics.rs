//! The few operations `wide` lacks: the only wasm intrinsics in the crate, each beside a portable twin.

use wide::{f64x2, i16x8};

use super::F4;

#[cfg(not(target_feature = "simd128"))]
pub use portable::*;
#[cfg(target_feature = "simd128")]
pub use wasm::*;

#[cfg(target_feature = "simd128")]
mod wasm {
    use std::arch::wasm32::{f32x4_add, f32x4_demote_f64x2_zero, i16x8_shuffle, i32x4_shuffle, i64x2_shuffle};

    use bytemuck::cast;

    use super::{F4, f64x2, i16x8};

    #[inline(always)]
    pub fn swap_halves(lanes: i16x8) -> i16x8 {
        cast(i16x8_shuffle::<1, 0, 3, 2, 5, 4, 7, 6>(cast(lanes), cast(lanes)))
    }

    #[inline(always)]
    pub fn high_halves(lanes: i16x8) -> i16x8 {
        cast(i16x8_shuffle::<1, 1, 3, 3, 5, 5, 7, 7>(cast(lanes), cast(lanes)))
    }

    #[inline(always)]
    pub fn shuffle<const A: usize, const B: usize, const C: usize, const D: usize>(first: F4, second: F4) -> F4 {
        cast(i32x4_shuffle::<A, B, C, D>(cast(first), cast(second)))
    }

    #[inline(always)]
    pub fn narrow(low: f64x2, high: f64x2) -> F4 {
        let low = f32x4_demote_f64x2_zero(cast(low));
        let high = f32x4_demote_f64x2_zero(cast(high));
        // Joined by a sum, because LLVM turns a plain shuffle of the two into four scalar conversions.
        cast(f32x4_add(low, i64x2_shuffle::<1, 0>(high, high)))
    }

    #[inline(always)]
    pub fn unzip(first: f64x2, second: f64x2) -> (f64x2, f64x2) {
        let first = cast(first);
        let second = cast(second);
        (cast(i64x2_shuffle::<0, 2>(first, second)), cast(i64x2_shuffle::<1, 3>(first, second)))
    }
}

#[cfg(any(test, not(target_feature = "simd128")))]
mod portable {
    use super::{F4, f64x2, i16x8};

    /// Swaps the two numbers of each 32-bit lane.
    #[inline(always)]
    pub fn swap_halves(lanes: i16x8) -> i16x8 {
        i16x8::from_array(std::array::from_fn(|index| lanes.to_array()[index ^ 1]))
    }

    /// Repeats the second number of each 32-bit lane.
    #[inline(always)]
    pub fn high_halves(lanes: i16x8) -> i16x8 {
        i16x8::from_array(std::array::from_fn(|index| lanes.to_array()[index | 1]))
    }

    /// Lanes 0 to 3 name `first`, 4 to 7 `second`.
    #[inline(always)]
    pub fn shuffle<const A: usize, const B: usize, const C: usize, const D: usize>(first: F4, second: F4) -> F4 {
        let both = [first.to_array(), second.to_array()];
        F4::new([A, B, C, D].map(|lane| both[lane / 4][lane % 4]))
    }

    /// Four `f64`s as `f32`s.
    #[inline(always)]
    pub fn narrow(low: f64x2, high: f64x2) -> F4 {
        let [a, b] = low.to_array();
        let [c, d] = high.to_array();
        F4::new([a, b, c, d].map(|number| number as f32 + 0.0))
    }

    /// The first lanes of both, and the second lanes of both.
    #[inline(always)]
    pub fn unzip(first: f64x2, second: f64x2) -> (f64x2, f64x2) {
        let [a, b] = first.to_array();
        let [c, d] = second.to_array();
        ([a, c].into(), [b, d].into())
    }
}

#[cfg(all(test, target_feature = "simd128"))]
mod tests {
    use super::{F4, f64x2, i16x8, portable, wasm};

    #[wasm_bindgen_test::wasm_bindgen_test]
    fn intrinsics_equal_their_portable_twins() {
        let bits = |lanes: F4| lanes.to_array().map(f32::to_bits);
        let low = f64x2::from([0.1, -0.0]);
        let high = f64x2::from([1e300, -7.25]);
        assert_eq!(bits(wasm::narrow(low, high)), bits(portable::narrow(low, high)));
        assert_eq!(wasm::unzip(low, high), portable::unzip(low, high));
        let halves = i16x8::from_array([0, 1, -2, 3, 4, -5, 6, 7]);
        assert_eq!(wasm::swap_halves(halves), portable::swap_halves(halves));
        assert_eq!(wasm::high_halves(halves), portable::high_halves(halves));
        let a = F4::new([0.0, 1.0, 2.0, 3.0]);
        let b = F4::new([4.0, 5.0, 6.0, 7.0]);
        assert_eq!(bits(wasm::shuffle::<7, 0, 5, 2>(a, b)), bits(portable::shuffle::<7, 0, 5, 2>(a, b)));
    }
}
