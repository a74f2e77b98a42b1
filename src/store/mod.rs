//! Particles as rows of flat columns, all in one allocation.

mod column;
mod column_set;
pub mod columns;
mod layout;
mod particles;
mod rows;
mod runs;
mod trails;

use std::cell::Cell;
use std::rc::Rc;

pub use column::{Column, MaybeIndex, Row, Span};
pub use column_set::ColumnSet;
use columns::*;
pub use layout::{Layout, NamedColumn, shared_columns};
pub use particles::Particles;
pub use rows::{BLOCK, Lanes, Rows, rows_of, split_rows};
pub use runs::{EmissionClock, Run, Runs};
pub use trails::{Sample, Trails};
use wide::u32x4;

use crate::{Error, limits};

/// The live particles of one emitter: rows `0..count`, with no gaps.
#[derive(Clone)]
pub struct ParticleStore {
    slab: Vec<u32x4>,
    stride: usize,
    width: usize,
    count: usize,
    capacity: usize,
    layout: Rc<Layout>,
    /// The columns that user code may have written; the step skips work on the others.
    exposed: ColumnSet,
}

/// A row that has filled the gap of a removed one.
#[derive(Clone, Copy)]
pub struct RowMove {
    pub from: u32,
    pub to: u32,
}

/// Kernels read whole groups, so a column has spare rows. Large ones get more, so that columns of a power-of-two
/// capacity do not all compete for the same cache sets.
fn stride_for(capacity: usize) -> usize {
    capacity.next_multiple_of(4) + if capacity < 1024 { 4 } else { 68 }
}

impl ParticleStore {
    /// A store that stands alone, with room for `capacity` rows.
    pub fn new(capacity: usize) -> Result<ParticleStore, Error> {
        ParticleStore::with_layout(Rc::default(), capacity)
    }

    pub(crate) fn with_layout(layout: Rc<Layout>, capacity: usize) -> Result<ParticleStore, Error> {
        if capacity > limits::ROWS {
            return Err(Error::Capacity(capacity));
        }
        let stride = stride_for(capacity);
        let width = layout.width();
        let len = (stride / 4).checked_mul(width).ok_or(Error::Capacity(capacity))?;
        let mut slab = Vec::new();
        slab.try_reserve_exact(len).map_err(|_| Error::Capacity(capacity))?;
        slab.resize(len, u32x4::splat(0));
        Ok(ParticleStore { slab, stride, width, count: 0, capacity, layout, exposed: ColumnSet::NONE })
    }

    /// The number of live rows.
    pub fn count(&self) -> usize {
        self.count
    }

    /// The number of rows there is room for.
    pub fn capacity(&self) -> usize {
        self.capacity
    }

    /// The memory the columns take.
    pub fn bytes(&self) -> usize {
        size_of_val(self.slab.as_slice())
    }

    /// The live rows of a column.
    pub fn column<T: Row>(&self, column: Column<T>) -> &[T] {
        bytemuck::cast_slice(&self.words(column.span())[..self.count * Column::<T>::WIDTH])
    }

    /// The live rows of a column, for writing.
    pub fn column_mut<T: Row>(&mut self, column: Column<T>) -> &mut [T] {
        self.expose(column.span());
        let first = column.offset as usize * self.stride;
        let words: &mut [u32] = bytemuck::cast_slice_mut(&mut self.slab);
        bytemuck::cast_slice_mut(&mut words[first..first + self.count * Column::<T>::WIDTH])
    }

    /// Makes room for `rows`, keeping the contents. True if the columns moved.
    pub fn ensure_capacity(&mut self, rows: usize) -> Result<bool, Error> {
        if rows <= self.capacity {
            return Ok(false);
        }
        let doubled = rows.max((self.capacity * 2).min(limits::ROWS));
        self.move_to(self.layout.clone(), doubled).or_else(|_| self.move_to(self.layout.clone(), rows))?;
        Ok(true)
    }

    /// Starts keeping the velocity each step began with. True on the call that allocated.
    pub fn keep_previous_velocity(&mut self) -> Result<bool, Error> {
        if self.layout.previous_velocity.is_some() {
            return Ok(false);
        }
        let mut layout = Layout::clone(&self.layout);
        let column = layout.keep_previous_velocity();
        self.move_to(Rc::new(layout), self.capacity)?;
        self.rows().copy(VELOCITY, column);
        Ok(true)
    }

    /// Starts keeping `age / life` as an `f32` column. True on the call that allocated.
    pub fn keep_progress(&mut self) -> Result<bool, Error> {
        if self.layout.progress.is_some() {
            return Ok(false);
        }
        let mut layout = Layout::clone(&self.layout);
        let column = layout.keep_progress();
        self.move_to(Rc::new(layout), self.capacity)?;
        write_progress(&self.rows(), column);
        Ok(true)
    }

    fn move_to(&mut self, layout: Rc<Layout>, capacity: usize) -> Result<(), Error> {
        let mut moved = ParticleStore::with_layout(layout, capacity)?;
        let words: &mut [u32] = bytemuck::cast_slice_mut(&mut moved.slab);
        for span in self.layout.spans() {
            let old = self.words(span);
            words[span.offset as usize * moved.stride..][..old.len()].copy_from_slice(old);
        }
        *self = ParticleStore { count: self.count, exposed: self.exposed, ..moved };
        Ok(())
    }

    /// A column over the whole capacity.
    pub(crate) fn words(&self, Span { offset, width }: Span) -> &[u32] {
        &bytemuck::cast_slice(&self.slab)[offset as usize * self.stride..][..self.capacity * width as usize]
    }

    /// Reads one word of each cache line of a small, well-filled store, and returns the bytes covered.
    ///
    /// A step meets a small store's short columns one cache miss at a time. These reads do not depend on each other,
    /// so their misses overlap: it is the prefetch that wasm lacks.
    #[inline(always)]
    pub(crate) fn prefetch(&self, sink: &mut u32) -> usize {
        if self.count == 0 || self.capacity > 256.min(16 + 3 * self.count) {
            return 0;
        }
        let lines = bytemuck::cast_slice::<_, u32>(&self.slab).as_chunks::<16>().0;
        *sink ^= lines.iter().fold(0, |sum, line| sum ^ line[0]);
        self.bytes()
    }

    pub(crate) fn layout(&self) -> &Layout {
        &self.layout
    }

    pub(crate) fn expose(&mut self, span: Span) {
        self.exposed = self.exposed.union(ColumnSet::of_span(span));
    }

    pub(crate) fn exposed(&self) -> ColumnSet {
        self.exposed
    }

    pub(crate) fn set_count(&mut self, count: usize) {
        self.count = count.min(self.capacity);
    }

    #[inline(always)]
    pub(crate) fn rows(&mut self) -> Rows<'_> {
        Rows::new(&mut self.slab, self.stride, self.width, self.count)
    }

    /// The live rows together with the layout, which `rows` alone would lock away.
    #[inline(always)]
    pub(crate) fn rows_and_layout(&mut self) -> (Rows<'_>, &Layout) {
        (Rows::new(&mut self.slab, self.stride, self.width, self.count), &self.layout)
    }

    /// Removes the ascending rows `dead`, each gap filled by the last live row. `moves` receives every move,
    /// with `from` descending.
    pub(crate) fn remove_rows(&mut self, mut dead: &[u32], moves: &mut Vec<RowMove>) {
        moves.clear();
        let mut count = self.count as u32;
        while let [gap, rest @ ..] = dead {
            count -= 1;
            if dead.last() == Some(&count) {
                dead = &dead[..dead.len() - 1];
            } else {
                moves.push(RowMove { from: count, to: *gap });
                dead = rest;
            }
        }
        if !moves.is_empty() {
            let (rows, layout) = self.rows_and_layout();
            move_rows(&rows, layout, moves);
        }
        self.count = count as usize;
    }
}

/// Column by column, so that the cache misses of one column overlap.
#[inline(never)]
fn move_rows(rows: &Rows, layout: &Layout, moves: &[RowMove]) {
    #[inline(always)]
    fn within<T: Row>(rows: &Rows, span: Span, moves: &[RowMove]) {
        let cells: &[Cell<T>] = rows.cells(Column::at(span.offset));
        for &RowMove { from, to } in moves {
            cells[to as usize].set(cells[from as usize].get());
        }
    }
    for span in layout.spans() {
        match span.width {
            1 => within::<f32>(rows, span, moves),
            2 => within::<[f32; 2]>(rows, span, moves),
            3 => within::<[f32; 3]>(rows, span, moves),
            4 => within::<[f32; 4]>(rows, span, moves),
            _ => within::<[f64; 3]>(rows, span, moves),
        }
    }
}

pub(crate) fn write_progress(rows: &Rows, column: Column<f32>) {
    for (scalars, progress) in rows.scalar_groups().iter().zip(rows.groups(column)) {
        progress.set(crate::simd::progress_of(scalars));
    }
}
