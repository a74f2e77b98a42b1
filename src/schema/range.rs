//! The numbers that a key or an argument accepts.

use crate::json::join;
use crate::limits::MAGNITUDE;
use crate::platform::number_to_text;

/// Both ends are included.
#[derive(Clone, Copy, PartialEq)]
pub struct Range {
    pub low: f64,
    pub high: f64,
}

impl Range {
    pub const ANY: Range = Range::new(-MAGNITUDE, MAGNITUDE);
    pub const NOT_NEGATIVE: Range = Range::new(0.0, MAGNITUDE);
    pub const UNIT: Range = Range::new(0.0, 1.0);
    /// 32 bits, signed or not.
    pub const MASK: Range = Range::new(i32::MIN as f64, u32::MAX as f64);

    pub const fn new(low: f64, high: f64) -> Range {
        Range { low, high }
    }

    pub fn contains(self, number: f64) -> bool {
        number >= self.low && number <= self.high
    }

    /// Unlike `clamp`, it cannot panic, and so does not bring the formatting of floats into the download.
    #[inline(always)]
    pub fn nearest(self, number: f64) -> f64 {
        if number < self.low {
            self.low
        } else if number > self.high {
            self.high
        } else {
            number
        }
    }

    #[inline(never)]
    pub fn remedy(self) -> String {
        join(&["use a number from ", &bound_to_text(self.low), " to ", &bound_to_text(self.high)])
    }
}

#[inline(never)]
fn bound_to_text(bound: f64) -> String {
    if bound.abs() == MAGNITUDE { join(&[if bound < 0.0 { "-" } else { "" }, "1e16"]) } else { number_to_text(bound) }
}
