//! Which columns a store has, and where each lies.

use std::marker::PhantomData;

use bytemuck::Pod;

use crate::simd::F4;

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
rows!(f32 => F4, u32 => F4, [f32; 3] => [F4; 3], [f32; 4] => [F4; 4], [f64; 3] => [[f64; 3]; 4]);

/// Names one column of a store. `T` is the type of a row.
#[derive(Clone, Copy)]
pub struct Column<T> {
    /// The width of all earlier columns, in 4-byte words.
    pub(super) offset: u32,
    row: PhantomData<T>,
}

impl<T: Row> Column<T> {
    pub(super) const WIDTH: usize = size_of::<T>() / 4;

    const fn at(offset: u32) -> Self {
        Column { offset, row: PhantomData }
    }

    const fn next<U: Row>(self) -> Column<U> {
        Column::at(self.offset + Self::WIDTH as u32)
    }

    pub(crate) fn span(self) -> Span {
        Span { offset: self.offset, width: Self::WIDTH as u32 }
    }
}

/// A column whose width is known only at run time, in 4-byte words.
#[derive(Clone, Copy, PartialEq)]
pub struct Span {
    pub offset: u32,
    pub width: u32,
}

/// The columns every store has.
pub mod columns {
    use super::Column;

    /// Age, life (both in seconds) and speed modifier.
    pub const SCALARS: Column<[f64; 3]> = Column::at(0);
    /// In simulation space: the world's or the emitter's.
    pub const POSITION: Column<[f32; 3]> = SCALARS.next();
    /// The position when the latest step began.
    pub const PREVIOUS_POSITION: Column<[f32; 3]> = POSITION.next();
    /// Units per second, in simulation space.
    pub const VELOCITY: Column<[f32; 3]> = PREVIOUS_POSITION.next();
    /// Size per axis.
    pub const SIZE: Column<[f32; 3]> = VELOCITY.next();
    /// The size when the latest step began.
    pub const PREVIOUS_SIZE: Column<[f32; 3]> = SIZE.next();
    /// The size at birth, which size behaviours multiply.
    pub const START_SIZE: Column<[f32; 3]> = PREVIOUS_SIZE.next();
    /// Linear RGBA.
    pub const COLOR: Column<[f32; 4]> = START_SIZE.next();
    /// The colour when the latest step began.
    pub const PREVIOUS_COLOR: Column<[f32; 4]> = COLOR.next();
    /// The colour at birth, which colour behaviours multiply.
    pub const START_COLOR: Column<[f32; 4]> = PREVIOUS_COLOR.next();
    /// A sprite's angle, in radians.
    pub const ROTATION: Column<f32> = START_COLOR.next();
    /// The angle when the latest step began.
    pub const PREVIOUS_ROTATION: Column<f32> = ROTATION.next();
    /// The sprite-sheet frame.
    pub const UV_TILE: Column<f32> = PREVIOUS_ROTATION.next();
    /// The birth number within the emitter.
    pub const ID: Column<u32> = UV_TILE.next();
}

pub const FIXED_WIDTH: u32 = columns::ID.offset + 1;

/// The columns a store has beyond the fixed ones. Stores of one emitter share it.
#[derive(Clone, Default)]
pub struct Layout {
    pub(super) extras: Vec<Span>,
    /// Generator memory, in the order it was claimed.
    pub slots: Vec<Column<f32>>,
    pub previous_velocity: Option<Column<[f32; 3]>>,
    pub progress: Option<Column<f32>>,
}

impl Layout {
    /// Words per row.
    pub fn width(&self) -> usize {
        self.extras.last().map_or(FIXED_WIDTH, |last| last.offset + last.width) as usize
    }

    pub fn add_span(&mut self, width: u32) -> Span {
        let span = Span { offset: self.width() as u32, width };
        self.extras.push(span);
        span
    }

    pub fn add<T: Row>(&mut self) -> Column<T> {
        Column::at(self.add_span(Column::<T>::WIDTH as u32).offset)
    }

    /// Adds a column that is filled with a random sample at each birth.
    pub fn claim_slot(&mut self) -> Column<f32> {
        let slot = self.add();
        self.slots.push(slot);
        slot
    }
}
