//! Closing the gaps that dead rows leave.

use std::cell::Cell;

use super::column::{Column, Row, Span};
use super::column_set::ColumnSet;
use super::layout::Layout;
use super::rows::Rows;

/// A row that has filled the gap of a removed one.
#[derive(Clone, Copy)]
pub struct RowMove {
    pub from: u32,
    pub to: u32,
}

/// Fills each gap of the ascending rows `dead` with the last live row. `from` descends.
#[inline(always)]
pub fn plan_moves(mut count: u32, mut dead: &[u32], moves: &mut Vec<RowMove>) {
    moves.clear();
    while let [gap, rest @ ..] = dead {
        count -= 1;
        if dead.last() == Some(&count) {
            dead = &dead[..dead.len() - 1];
        } else {
            moves.push(RowMove { from: count, to: *gap });
            dead = rest;
        }
    }
}

/// Column by column, so that the cache misses of one column overlap.
#[inline(never)]
pub fn move_rows(rows: &Rows, layout: &Layout, skipped: ColumnSet, moves: &[RowMove]) {
    #[inline(always)]
    fn within<T: Row>(rows: &Rows, span: Span, moves: &[RowMove]) {
        let cells: &[Cell<T>] = rows.cells(Column::at(span.offset));
        for &RowMove { from, to } in moves {
            cells[to as usize].set(cells[from as usize].get());
        }
    }
    for span in layout.spans().filter(|&span| !skipped.meets(ColumnSet::of_span(span))) {
        match span.width {
            1 => within::<f32>(rows, span, moves),
            2 => within::<[f32; 2]>(rows, span, moves),
            3 => within::<[f32; 3]>(rows, span, moves),
            4 => within::<[f32; 4]>(rows, span, moves),
            _ => within::<[f64; 3]>(rows, span, moves),
        }
    }
}
