//! The view of an emitter's particles that a user's own behaviour gets.

use std::cell::Cell;

use super::{Column, NamedColumn, Row, Rows};

/// The live rows of one emitter. Columns are cells, so any number can be read and written together.
pub struct Particles<'a> {
    rows: Rows<'a>,
    declared: &'a [NamedColumn],
}

impl<'a> Particles<'a> {
    pub(crate) fn new(rows: Rows<'a>, declared: &'a [NamedColumn]) -> Particles<'a> {
        Particles { rows, declared }
    }

    /// The number of live particles.
    pub fn count(&self) -> usize {
        self.rows.len()
    }

    /// One of the [`columns`](crate::columns) that every store has.
    pub fn column<T: Row>(&self, column: Column<T>) -> &[Cell<T>] {
        self.rows.cells(column)
    }

    /// A column or generator that a script of this emitter declares, with its width in numbers per row.
    pub fn declared(&self, name: &str) -> Option<&[Cell<f32>]> {
        self.declared.iter().find(|column| *column.name == *name).map(|column| self.rows.numbers(column.span))
    }
}
