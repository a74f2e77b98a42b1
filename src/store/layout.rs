//! Which columns a store has, and where each lies.

use super::column::{Column, Row, Span};
use super::columns::{FIXED, FIXED_WIDTH};
use crate::random::SampleKey;

/// The names of columns that several parts of an emitter use. Every other is named by its path in the description.
pub mod shared_columns {
    pub const ORIENTATION: &str = "orientation";
    pub const TRAIL: &str = "trail";
    /// The sub-emitter run whose matrix a particle follows.
    pub const ANCHOR: &str = "anchor";
    pub const BIRTH_SPEED: &str = "birthSpeed";
    pub const ROTATION_AXIS: &str = "rotationAxis";
}

#[derive(Clone)]
pub struct NamedColumn {
    pub name: Box<str>,
    pub span: Span,
}

/// A column in which each particle keeps one random sample for life.
#[derive(Clone, Copy)]
pub struct SampleColumn {
    pub column: Column<f32>,
    pub key: SampleKey,
}

/// A column of `f32`s that a store has only when it is asked to, or needs it.
pub struct OptionalColumn {
    pub name: &'static str,
    pub width: u32,
}

const PREVIOUS_VELOCITY: OptionalColumn = OptionalColumn { name: "previousVelocity", width: 3 };
const PROGRESS: OptionalColumn = OptionalColumn { name: "progress", width: 1 };
const ORIENTATION: OptionalColumn = OptionalColumn { name: shared_columns::ORIENTATION, width: 4 };

impl OptionalColumn {
    fn add_to<T: Row>(&self, layout: &mut Layout) -> Column<T> {
        Column::at(layout.add_span(self.name, self.width).offset)
    }
}

/// The columns a store has beyond the fixed ones. Stores of one emitter share it.
#[derive(Clone, Default)]
pub struct Layout {
    pub(super) extras: Vec<NamedColumn>,
    /// In the order of the tables.
    pub samples: Vec<SampleColumn>,
    pub previous_velocity: Option<Column<[f32; 3]>>,
    pub progress: Option<Column<f32>>,
}

impl Layout {
    /// The public columns that only some stores have.
    pub const OPTIONAL: [OptionalColumn; 3] = [PREVIOUS_VELOCITY, PROGRESS, ORIENTATION];

    /// Words per row.
    pub fn width(&self) -> usize {
        self.extras.last().map_or(FIXED_WIDTH, |last| last.span.end()) as usize
    }

    #[inline(never)]
    pub fn find_span(&self, name: &str) -> Option<Span> {
        self.extras.iter().find(|column| *column.name == *name).map(|column| column.span)
    }

    #[inline(never)]
    pub fn add_span(&mut self, name: &str, width: u32) -> Span {
        let span = Span { offset: self.width() as u32, width };
        self.extras.push(NamedColumn { name: name.into(), span });
        span
    }

    pub fn add<T: Row>(&mut self, name: &str) -> Column<T> {
        Column::at(self.add_span(name, Column::<T>::WIDTH as u32).offset)
    }

    pub fn find<T: Row>(&self, name: &str) -> Option<Column<T>> {
        self.find_span(name).map(|span| Column::at(span.offset))
    }

    /// Adds a column that is filled at each birth with the sample of this path.
    pub fn sample_column(&mut self, path: &str) -> Column<f32> {
        let column = self.add(path);
        self.samples.push(SampleColumn { column, key: SampleKey::named(path) });
        column
    }

    pub fn keep_previous_velocity(&mut self) -> Column<[f32; 3]> {
        let column = PREVIOUS_VELOCITY.add_to(self);
        *self.previous_velocity.insert(column)
    }

    pub fn keep_progress(&mut self) -> Column<f32> {
        let column = PROGRESS.add_to(self);
        *self.progress.insert(column)
    }

    /// Where `other` keeps one of this layout's columns, if it has one of that name and width.
    #[inline(never)]
    pub fn twin_in(&self, span: Span, other: &Layout) -> Option<Span> {
        let Some(column) = self.extras.iter().find(|column| column.span == span) else { return Some(span) };
        other.find_span(&column.name).filter(|twin| twin.width == span.width)
    }

    /// Every column of a store, the fixed ones too.
    pub fn spans(&self) -> impl Iterator<Item = Span> {
        FIXED.iter().map(|column| column.span).chain(self.extras.iter().map(|column| column.span))
    }
}
