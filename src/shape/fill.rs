//! How births are spread between a shape's rim and its middle.

use super::form::{DEPTH, Placing};
use crate::generator::Number;
use crate::schema::{Range, Table, key, table};
use crate::simd::F4;

table! {
    /// The part of a shape that has births.
    pub struct Fill = Table::named("");
    keys {
        /// 1 fills the shape, and 0 keeps to its rim.
        thickness: Number = key("thickness").default(1.0).advised(Range::UNIT),
        /// Spreads births evenly over the area or volume, where otherwise they crowd the middle.
        pub is_even: bool = key("evenFill").optional(),
    }
}

impl Fill {
    /// Each birth's share of the way from the middle to the rim.
    #[inline(never)]
    pub fn reach(&self, births: &Placing, is_solid: bool) -> F4 {
        let thickness = self.thickness.get(births.parameters);
        let depth = births.seeds.sample(DEPTH);
        if !self.is_even {
            return F4::ONE - depth * thickness;
        }
        let inner = (1.0 - thickness).clamp(0.0, 1.0);
        let hollow = inner * inner * if is_solid { inner } else { 1.0 };
        let share = F4::ONE - depth * (1.0 - hollow);
        if is_solid { share.cbrt() } else { share.sqrt() }
    }
}
