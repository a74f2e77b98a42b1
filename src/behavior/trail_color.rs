//! Each point of a strip is drawn with `colour · color(along)`. The frame pass works that out.

use super::kernel::{AlongLength, Kernel, Reads, require_strip};
use crate::generator::Gradient;
use crate::schema::{Table, key, table};
use crate::store::ColumnSet;

table! {
    /// Tints a trail, blade, ribbon or beam along its length.
    pub struct ColorOverLength = Table::typed("ColorOverLength").rule(|json, at| require_strip(json, "ColorOverLife", at));
    keys {
        /// The multiplier, from 0 at the head to 1 at the tail.
        color: Gradient = key("color").typescript("GeneratorLike"),
    }
}

impl Kernel for ColorOverLength {
    fn writes(&self) -> ColumnSet {
        ColumnSet::NONE
    }

    fn reads(&self, _world_space: bool) -> Reads {
        Reads::Nothing
    }

    fn along_length(&self) -> Option<AlongLength<'_>> {
        Some(AlongLength::Color(&self.color))
    }
}
