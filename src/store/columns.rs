//! The columns every store has.

use super::column::{Column, FixedColumn};

/// The one table of columns. Each follows the one before it, and JavaScript's list is generated from it.
macro_rules! columns {
    ($($(#[doc = $doc:literal])+ $name:ident $javascript:literal: $row:ty,)*) => {
        columns!(@constants 0; $($(#[doc = $doc])+ $name: $row,)*);

        pub(crate) const FIXED: &[FixedColumn] = &[$(FixedColumn::new($name, $javascript)),*];
    };
    (@constants $offset:expr; $(#[doc = $doc:literal])+ $name:ident: $row:ty, $($rest:tt)*) => {
        $(#[doc = $doc])+
        pub const $name: Column<$row> = Column::at($offset);
        columns!(@constants $name.span().end(); $($rest)*);
    };
    (@constants $offset:expr;) => {
        /// Words per row, over all of them.
        pub(crate) const FIXED_WIDTH: u32 = $offset;
    };
}

columns! {
    /// Age, life (both in seconds) and speed modifier.
    SCALARS "scalars": [f64; 3],
    /// In simulation space: the world's or the emitter's.
    POSITION "position": [f32; 3],
    /// The position when the latest step began.
    PREVIOUS_POSITION "previousPosition": [f32; 3],
    /// Units per second, in simulation space.
    VELOCITY "velocity": [f32; 3],
    /// Size per axis.
    SIZE "size": [f32; 3],
    /// The size when the latest step began.
    PREVIOUS_SIZE "previousSize": [f32; 3],
    /// The size at birth, which size behaviours multiply.
    START_SIZE "startSize": [f32; 3],
    /// Linear RGBA.
    COLOR "color": [f32; 4],
    /// The colour when the latest step began.
    PREVIOUS_COLOR "previousColor": [f32; 4],
    /// The colour at birth, which colour behaviours multiply.
    START_COLOR "startColor": [f32; 4],
    /// A sprite's angle, in radians.
    ROTATION "rotation": f32,
    /// The angle when the latest step began.
    PREVIOUS_ROTATION "previousRotation": f32,
    /// The sprite-sheet frame.
    UV_TILE "uvTile": f32,
    /// The birth number within the emitter.
    ID "id": u32,
}
