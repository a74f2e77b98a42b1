//! Sets of columns, for saying what a kernel or a user may have written.

use super::column::{Column, Row, Span};
use super::columns::FIXED_WIDTH;

/// Some of the columns that every store has.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct ColumnSet(u64);

const _: () = assert!(FIXED_WIDTH <= u64::BITS);

impl ColumnSet {
    pub const NONE: ColumnSet = ColumnSet(0);

    pub const fn of<T: Row>(column: Column<T>) -> ColumnSet {
        ColumnSet::of_span(column.span())
    }

    /// Empty for a column that not every store has.
    pub const fn of_span(span: Span) -> ColumnSet {
        ColumnSet(if span.offset < FIXED_WIDTH { 1 << span.offset } else { 0 })
    }

    pub const fn with<T: Row>(self, column: Column<T>) -> ColumnSet {
        self.union(ColumnSet::of(column))
    }

    pub const fn union(self, other: ColumnSet) -> ColumnSet {
        ColumnSet(self.0 | other.0)
    }

    pub fn without(self, other: ColumnSet) -> ColumnSet {
        ColumnSet(self.0 & !other.0)
    }

    pub fn meets(self, other: ColumnSet) -> bool {
        self.0 & other.0 != 0
    }

    pub fn has<T: Row>(self, column: Column<T>) -> bool {
        self.meets(ColumnSet::of(column))
    }

    /// Removes the columns that are also in `other`, and returns those.
    pub fn take(&mut self, other: ColumnSet) -> ColumnSet {
        let shared = self.0 & other.0;
        self.0 ^= shared;
        ColumnSet(shared)
    }
}
