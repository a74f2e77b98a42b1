//! Four-lane arithmetic. Relaxed SIMD and fused multiply-add are never used, so that every browser gets the same bits.

mod intrinsics;
mod pairs;
mod scalars;
mod vector;

use std::ops::{Add, AddAssign, BitAnd, BitOr, BitXor, Div, Mul, Neg, Sub};

use bytemuck::{Pod, Zeroable, cast};
pub use intrinsics::shuffle;
pub use pairs::Pairs;
pub use scalars::{ScalarGroup, add_to_ages, ages_and_lives, progress_of, speed_modifiers};
pub use vector::{Q4, V3};
pub use wide::u32x4 as U4;
use wide::{f32x4, i32x4};

/// Four `f32` lanes. Aligned like one `f32`, so a group may start at any row of a column.
#[derive(Clone, Copy, Default, Pod, Zeroable)]
#[repr(C, packed(4))]
pub struct F4(f32x4);

macro_rules! lanewise {
    ($($operator:ident $method:ident),*) => {$(
        impl $operator for F4 {
            type Output = F4;
            #[inline(always)]
            fn $method(self, other: F4) -> F4 {
                F4($operator::$method(self.0, other.0))
            }
        }
        impl $operator<f32> for F4 {
            type Output = F4;
            #[inline(always)]
            fn $method(self, other: f32) -> F4 {
                $operator::$method(self, F4::splat(other))
            }
        }
    )*};
}
lanewise!(Add add, Sub sub, Mul mul, Div div, BitAnd bitand, BitOr bitor, BitXor bitxor);

macro_rules! forward {
    ($($(#[$doc:meta])* $name:ident($($argument:ident),*) = $inner:ident;)*) => {$(
        $(#[$doc])*
        #[inline(always)]
        pub fn $name(self $(, $argument: F4)*) -> F4 {
            F4(f32x4::$inner(self.0 $(, { $argument.0 })*))
        }
    )*};
}

impl F4 {
    pub const ZERO: F4 = F4::splat(0.0);
    pub const ONE: F4 = F4::splat(1.0);

    #[inline(always)]
    pub const fn splat(value: f32) -> F4 {
        F4(f32x4::splat(value))
    }

    #[inline(always)]
    pub const fn new(lanes: [f32; 4]) -> F4 {
        F4(f32x4::from_array(lanes))
    }

    #[inline(always)]
    pub fn to_array(self) -> [f32; 4] {
        cast(self)
    }

    forward! {
        abs() = abs;
        sqrt() = sqrt;
        floor() = floor;
        round() = round_ties_even;
        cbrt() = cbrt;
        exp() = exp;
        /// One instruction on x86, unlike wasm's `min`. The result for NaN depends on the platform.
        min(other) = fast_min;
        /// See [`F4::min`].
        max(other) = fast_max;
        lt(other) = simd_lt;
        le(other) = simd_le;
        gt(other) = simd_gt;
        ge(other) = simd_ge;
        equals(other) = simd_eq;
        /// `self` is a mask from a comparison.
        select(yes, no) = bitselect;
    }

    /// Clamps to `0..=high`; NaN gives 0.
    #[inline(always)]
    pub fn saturate(self, high: F4) -> F4 {
        (self & self.gt(F4::ZERO)).min(high)
    }

    /// Clamps to `±limit`; NaN gives 0.
    #[inline(always)]
    pub fn clamp(self, limit: f32) -> F4 {
        (self & self.equals(self)).min(F4::splat(limit)).max(F4::splat(-limit))
    }

    #[inline(always)]
    pub fn lerp(self, other: F4, amount: F4) -> F4 {
        self + (other - self) * amount
    }

    #[inline(never)]
    pub fn sin_cos(self) -> (F4, F4) {
        let (sin, cos) = f32x4::sin_cos(self.0);
        (F4(sin), F4(cos))
    }

    /// One bit per lane of a mask.
    #[inline(always)]
    pub fn bits(self) -> u32 {
        f32x4::to_bitmask(self.0)
    }

    #[inline(always)]
    pub fn to_bits(self) -> U4 {
        cast(self)
    }

    #[inline(always)]
    pub fn from_bits(bits: U4) -> F4 {
        cast(bits)
    }

    /// Whole numbers within ±2²² as integers plus a constant, without wasm's slow saturating cast.
    #[inline(always)]
    pub fn whole_bits(self) -> U4 {
        (self + 12_582_912.0).to_bits()
    }

    /// The nearest `f32`s.
    #[inline(always)]
    pub fn from_whole(numbers: i32x4) -> F4 {
        F4(f32x4::from_i32x4(numbers))
    }

    /// The top 24 bits as a number in `[0, 1)`.
    #[inline(always)]
    pub fn unit_from(bits: U4) -> F4 {
        F4::from_whole(cast(bits >> 8)) * (1.0 / 16_777_216.0)
    }

    /// Repeats each lane three times, to match four rows of a three-wide column.
    #[inline(always)]
    pub fn spread(self) -> [F4; 3] {
        [shuffle::<0, 0, 0, 1>(self, self), shuffle::<1, 1, 2, 2>(self, self), shuffle::<2, 3, 3, 3>(self, self)]
    }

    /// Each lane in all four lanes.
    #[inline(always)]
    pub fn broadcast(self) -> [F4; 4] {
        [
            shuffle::<0, 0, 0, 0>(self, self),
            shuffle::<1, 1, 1, 1>(self, self),
            shuffle::<2, 2, 2, 2>(self, self),
            shuffle::<3, 3, 3, 3>(self, self),
        ]
    }
}

impl AddAssign for F4 {
    #[inline(always)]
    fn add_assign(&mut self, other: F4) {
        *self = *self + other;
    }
}

impl Neg for F4 {
    type Output = F4;
    #[inline(always)]
    fn neg(self) -> F4 {
        F4(Neg::neg(self.0))
    }
}

/// One value for each row of a group. Unlike an array's `map`, it is always inlined.
#[inline(always)]
pub fn per_row<T>(value: impl Fn(usize) -> T) -> [T; 4] {
    [value(0), value(1), value(2), value(3)]
}

#[inline(always)]
pub fn transpose([a, b, c, d]: [F4; 4]) -> [F4; 4] {
    let (ab_low, cd_low) = (shuffle::<0, 4, 1, 5>(a, b), shuffle::<0, 4, 1, 5>(c, d));
    let (ab_high, cd_high) = (shuffle::<2, 6, 3, 7>(a, b), shuffle::<2, 6, 3, 7>(c, d));
    [
        shuffle::<0, 1, 4, 5>(ab_low, cd_low),
        shuffle::<2, 3, 6, 7>(ab_low, cd_low),
        shuffle::<0, 1, 4, 5>(ab_high, cd_high),
        shuffle::<2, 3, 6, 7>(ab_high, cd_high),
    ]
}

/// The first three lanes of `vector`, and the fourth of `last`.
#[inline(always)]
pub fn with_last(vector: F4, last: F4) -> F4 {
    shuffle::<0, 1, 2, 7>(vector, last)
}

/// One angle's sine and cosine from the lanes' arithmetic, which unlike `f32::sin_cos` is the same on every platform.
pub fn sin_cos(angle: f32) -> (f32, f32) {
    let (sin, cos) = F4::splat(angle).sin_cos();
    (sin.to_array()[0], cos.to_array()[0])
}

/// Scrambles each lane, so that neighbouring inputs give unrelated outputs.
#[inline(always)]
pub fn scramble(mut bits: U4) -> U4 {
    bits = (bits ^ (bits >> 16)) * U4::splat(0x7feb_352d);
    bits = (bits ^ (bits >> 15)) * U4::splat(0x846c_a68b);
    bits ^ (bits >> 16)
}

/// The dot product of the first three lanes, in all four.
#[inline(always)]
pub fn dot_of(a: F4, b: F4) -> F4 {
    let [x, y, z, _] = (a * b).broadcast();
    x + y + z
}

/// Of the first three lanes.
#[inline(always)]
pub fn length_of(vector: F4) -> f32 {
    dot_of(vector, vector).sqrt().to_array()[0]
}

/// The first three lanes at unit length, unless they are 0.
#[inline(never)]
pub fn unit_of(vector: F4) -> F4 {
    vector / length_of(vector).max(1e-18)
}
