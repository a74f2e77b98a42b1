//! Two 16-bit numbers in each of four lanes.

use std::ops::{Add, BitAnd, Mul, Sub};

use bytemuck::{Pod, Zeroable, cast};
use wide::{i16x8, i32x4, u16x8};

use super::U4;
use super::intrinsics::{high_halves, swap_halves};

/// A low and a high number per lane. Arithmetic wraps, and a comparison gives -1 where it holds and 0 elsewhere.
/// Aligned like [`super::F4`], so that the same buffers can hold either.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, packed(4))]
pub struct Pairs(i16x8);

macro_rules! halfwise {
    ($($operator:ident $method:ident),*) => {$(
        impl $operator for Pairs {
            type Output = Pairs;
            #[inline(always)]
            fn $method(self, other: Pairs) -> Pairs {
                Pairs($operator::$method(self.0, other.0))
            }
        }
    )*};
}
halfwise!(Add add, Sub sub, Mul mul, BitAnd bitand);

impl Pairs {
    #[inline(always)]
    pub const fn new(low: i16, high: i16) -> Pairs {
        Pairs(i16x8::from_array([low, high, low, high, low, high, low, high]))
    }

    #[inline(always)]
    pub const fn splat(both: i16) -> Pairs {
        Pairs::new(both, both)
    }

    /// The low 16 bits of two numbers.
    #[inline(always)]
    pub fn of(low: U4, high: U4) -> Pairs {
        cast((low & U4::splat(0xffff)) | (high << 16))
    }

    #[inline(always)]
    pub fn swapped(self) -> Pairs {
        Pairs(swap_halves(self.0))
    }

    /// The high number in both places.
    #[inline(always)]
    pub fn highs(self) -> Pairs {
        Pairs(high_halves(self.0))
    }

    #[inline(always)]
    pub fn gt(self, other: Pairs) -> Pairs {
        Pairs(i16x8::simd_gt(self.0, other.0))
    }

    /// -1 for a negative number, and 1 for any other.
    #[inline(always)]
    pub fn signs(self) -> Pairs {
        Pairs(self.0 >> 15 | i16x8::splat(1))
    }

    /// Half of each number, taken as unsigned.
    #[inline(always)]
    pub fn halved(self) -> Pairs {
        cast(cast::<Pairs, u16x8>(self) >> 1)
    }

    /// Where the sum of two unsigned numbers wraps.
    #[inline(always)]
    pub fn carries(self, other: Pairs) -> Pairs {
        let (first, second): (u16x8, u16x8) = (cast(self), cast(other));
        cast(!first.saturating_add(second).simd_eq(first + second))
    }

    /// `low · low + high · high`, in 32 bits.
    #[inline(always)]
    pub fn dot(self, other: Pairs) -> i32x4 {
        i16x8::dot(self.0, other.0)
    }
}
