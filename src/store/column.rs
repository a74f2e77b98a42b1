//! The name of one column, and the types that its rows can have.

use std::marker::PhantomData;

use bytemuck::{Pod, Zeroable};

use crate::simd::{F4, U4};

/// The values of one row of a column.
pub trait Row: Pod {
    /// Four consecutive rows, as kernels read them.
    type Group: Pod;
}

macro_rules! rows {
    ($($row:ty => $group:ty),*) => {$(
        impl Row for $row {
            type Group = $group;
        }
        const _: () = assert!(size_of::<$group>() == 4 * size_of::<$row>() && align_of::<$group>() <= align_of::<$row>());
    )*};
}
rows! {
    f32 => F4, u32 => F4, MaybeIndex => F4,
    [f32; 2] => [F4; 2], [f32; 3] => [F4; 3], [f32; 4] => [F4; 4], [f64; 3] => [[f64; 3]; 4]
}

/// An `Option<u32>` that fits one word of a column.
#[derive(Clone, Copy, PartialEq, Pod, Zeroable)]
#[repr(transparent)]
pub struct MaybeIndex(u32);

impl MaybeIndex {
    pub fn new(index: Option<u32>) -> MaybeIndex {
        MaybeIndex(index.map_or(0, |index| index.wrapping_add(1)))
    }

    pub fn get(self) -> Option<u32> {
        self.0.checked_sub(1)
    }

    /// The same in four rows.
    pub fn group(self) -> F4 {
        F4::from_bits(U4::splat(self.0))
    }
}

/// Names one column of a store. `T` is the type of a row.
#[derive(Clone, Copy)]
pub struct Column<T> {
    /// The width of all earlier columns, in 4-byte words.
    pub(super) offset: u32,
    row: PhantomData<T>,
}

impl<T: Row> Column<T> {
    pub(super) const WIDTH: usize = size_of::<T>() / 4;

    pub(super) const fn at(offset: u32) -> Self {
        Column { offset, row: PhantomData }
    }

    pub(crate) const fn span(self) -> Span {
        Span { offset: self.offset, width: Self::WIDTH as u32 }
    }
}

/// A column whose width is known only at run time, in 4-byte words.
#[derive(Clone, Copy, PartialEq)]
pub struct Span {
    pub offset: u32,
    pub width: u32,
}

impl Span {
    pub const fn end(self) -> u32 {
        self.offset + self.width
    }
}

/// A row of the table of columns.
pub struct FixedColumn {
    pub span: Span,
    #[cfg(feature = "generate")]
    pub name: &'static str,
    /// Its row's type in Rust.
    #[cfg(feature = "generate")]
    pub row: fn() -> &'static str,
}

impl FixedColumn {
    pub const fn new<T: Row>(column: Column<T>, _name: &'static str) -> FixedColumn {
        FixedColumn {
            span: column.span(),
            #[cfg(feature = "generate")]
            name: _name,
            #[cfg(feature = "generate")]
            row: std::any::type_name::<T>,
        }
    }
}
