//! One emitter's rows: where they live, and how they grow and shrink.
#![allow(unsafe_code)]

use std::rc::Rc;

use super::column::{Column, Row, Span};
use super::column_set::ColumnSet;
use super::columns::*;
use super::layout::Layout;
use super::parameters::Parameters;
use super::pool::{Berth, MAX_BERTH, Pool};
use super::removal::{RowMove, move_rows, plan_moves};
use super::rows::Rows;
use super::slab::Slab;
use crate::{Error, limits};

/// Rows that are filled in fours, from any row on, may spill this far past the last live one.
const SPILL: usize = 3;

/// The most rows that a store is given for being looked at before its first birth.
const FIRST_VIEW: usize = 64;

enum Home {
    Own(Slab),
    Pooled(Berth),
}

/// The live particles of one emitter: rows `0..count`, with no gaps.
pub struct ParticleStore {
    home: Home,
    count: usize,
    capacity: usize,
    /// The highest count since the latest trim.
    peak: usize,
    layout: Rc<Layout>,
    /// The columns that user code may have written; the step skips work on the others.
    exposed: ColumnSet,
    /// The columns that hold nothing, because they follow from others and nobody has looked.
    unstored: ColumnSet,
    /// User code may hold views of it, so it has a slab of its own and moves only to grow.
    is_pinned: bool,
    /// Its play's. They are here so that every window on its rows has them.
    pub(crate) parameters: Parameters,
}

impl ParticleStore {
    /// A store that stands alone, with room for `capacity` rows.
    pub fn new(capacity: usize) -> Result<ParticleStore, Error> {
        ParticleStore::with_layout(Rc::default(), capacity)
    }

    pub(crate) fn with_layout(layout: Rc<Layout>, capacity: usize) -> Result<ParticleStore, Error> {
        let mut store = ParticleStore::empty(layout, ColumnSet::NONE);
        store.is_pinned = true;
        store.move_to(store.layout.clone(), capacity, None)?;
        Ok(store)
    }

    /// An emitter's store, which takes no memory until its first birth.
    pub(crate) fn empty(layout: Rc<Layout>, unstored: ColumnSet) -> ParticleStore {
        let home = Home::Own(Slab { width: layout.width(), ..Slab::default() });
        let exposed = ColumnSet::NONE;
        let parameters = Parameters::default();
        ParticleStore { home, count: 0, capacity: 0, peak: 0, layout, exposed, unstored, is_pinned: false, parameters }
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
        match &self.home {
            Home::Own(slab) => size_of_val(slab.words.as_slice()),
            Home::Pooled(berth) => berth.rows * self.layout.width() * size_of::<u32>(),
        }
    }

    /// The live rows of a column.
    pub fn column<T: Row>(&self, column: Column<T>) -> &[T] {
        assert!(self.is_pinned);
        let cells = self.window(self.count).cells(column);
        // SAFETY: a pinned store has a slab of its own, which is written only through `&mut self`. A cell has the
        // layout of its value.
        unsafe { std::slice::from_raw_parts(cells.as_ptr().cast(), cells.len()) }
    }

    /// The live rows of a column, for writing.
    pub fn column_mut<T: Row>(&mut self, column: Column<T>) -> &mut [T] {
        assert!(self.is_pinned);
        self.expose(column.span());
        let cells = self.window(self.count).cells(column);
        // SAFETY: a pinned store has a slab of its own, and `&mut self` keeps everyone else from it.
        unsafe { std::slice::from_raw_parts_mut(cells.as_ptr().cast_mut().cast(), cells.len()) }
    }

    /// Makes room for `rows`, keeping the contents. True if the columns moved.
    pub fn ensure_capacity(&mut self, rows: usize) -> Result<bool, Error> {
        if rows <= self.capacity {
            return Ok(false);
        }
        let doubled = rows.max((self.capacity * 2).min(limits::ROWS));
        self.move_to(self.layout.clone(), doubled, None).or_else(|_| self.move_to(self.layout.clone(), rows, None))?;
        Ok(true)
    }

    /// Starts keeping the velocity each step began with. True on the call that allocated.
    pub fn keep_previous_velocity(&mut self) -> Result<bool, Error> {
        if self.layout.previous_velocity.is_some() {
            return Ok(false);
        }
        let mut layout = Layout::clone(&self.layout);
        let column = layout.keep_previous_velocity();
        self.move_to(Rc::new(layout), self.capacity, None)?;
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
        self.move_to(Rc::new(layout), self.capacity, None)?;
        write_progress(&self.rows(), column);
        Ok(true)
    }

    /// Appends up to `wanted` rows, and returns how many there was memory for. `usual` is the count to expect.
    #[inline(always)]
    pub(crate) fn append(&mut self, wanted: usize, usual: usize, pool: Option<&Rc<Pool>>) -> usize {
        let end = self.count + wanted;
        // A berth has no spare rows of its own, and the first set of rows begins on a whole group.
        let spill = if self.count > 0 && self.berth().is_some() { SPILL } else { 0 };
        let fits = end + spill <= self.capacity || self.grow(end, usual, pool);
        let added = if fits { wanted } else { self.capacity.saturating_sub(self.count + spill) };
        self.count += added;
        self.peak = self.peak.max(self.count);
        added
    }

    /// Reads a new row once in each column, so that those cache misses overlap. Filling it would meet them one by one.
    #[inline(always)]
    pub(crate) fn approach(&self, row: usize) {
        let row = self.window(self.count).part(row, 1);
        let stored = self.layout.spans().filter(|&span| !self.unstored.meets(ColumnSet::of_span(span)));
        let firsts = stored.filter_map(|span| row.numbers(span).first());
        std::hint::black_box(firsts.fold(0, |sum, cell| sum ^ cell.get().to_bits()));
    }

    #[inline(never)]
    fn grow(&mut self, rows: usize, usual: usize, pool: Option<&Rc<Pool>>) -> bool {
        let spill = if self.count > 0 { SPILL } else { 0 };
        let needed = rows + spill;
        let roomy = needed.max(usual).max(2 * self.capacity);
        match pool.filter(|_| !self.is_pinned && needed.max(usual) <= MAX_BERTH) {
            Some(pool) => self.move_to(self.layout.clone(), roomy.min(MAX_BERTH), Some(pool)).is_ok(),
            None => self.ensure_capacity(rows.max(self.capacity + 1).max(usual.min(MAX_BERTH))).is_ok(),
        }
    }

    /// Gives back what has not been needed since the last call. Without the memory to move, it stays as it is.
    #[inline(never)]
    pub(crate) fn trim(&mut self, usual: usize, pool: Option<&Rc<Pool>>) {
        let peak = std::mem::replace(&mut self.peak, self.count);
        let enough = (2 * peak + SPILL).max(usual.min(MAX_BERTH));
        let stranded = self.berth().filter(|berth| berth.is_stranded()).inspect(|berth| berth.close_page());
        if !self.is_pinned && (stranded.is_some() || 2 * enough < self.capacity) {
            let rows = enough.min(self.capacity);
            let _ = self.move_to(self.layout.clone(), rows, pool.filter(|_| rows <= MAX_BERTH));
        }
    }

    /// Takes a new berth, beside the store that did so before. An idle one only leaves a page that it would keep alive.
    #[inline(never)]
    pub(crate) fn regroup(&mut self, pool: &Rc<Pool>, is_idle: bool) -> bool {
        let is_free = !self.is_pinned && (1..=MAX_BERTH).contains(&self.capacity);
        is_free
            && (!is_idle || self.berth().is_some_and(Berth::is_stranded))
            && self.move_to(self.layout.clone(), self.capacity, (!is_idle).then_some(pool)).is_ok()
    }

    /// Moves it to a slab of its own, for at least `usual` rows if it has none yet.
    pub(crate) fn leave_pool(&mut self, usual: usize) -> Result<(), Error> {
        match self.capacity {
            // With no rows, it can do without.
            0 => self.move_to(self.layout.clone(), usual.clamp(4, FIRST_VIEW), None).or(Ok(())),
            capacity if self.berth().is_some() => self.move_to(self.layout.clone(), capacity, None),
            _ => Ok(()),
        }
    }

    /// Readies a store that has left its pool for user code. Returns the columns that the caller must now fill.
    pub(crate) fn pin(&mut self) -> ColumnSet {
        assert!(self.berth().is_none());
        self.is_pinned = true;
        std::mem::take(&mut self.unstored)
    }

    fn move_to(&mut self, layout: Rc<Layout>, capacity: usize, pool: Option<&Rc<Pool>>) -> Result<(), Error> {
        *self = self.copy_to(layout, capacity, pool)?;
        Ok(())
    }

    #[inline(never)]
    fn copy_to(&self, layout: Rc<Layout>, rows: usize, pool: Option<&Rc<Pool>>) -> Result<ParticleStore, Error> {
        let capacity = if pool.is_some() { rows.next_multiple_of(4) } else { rows };
        let home = match pool {
            _ if capacity > limits::ROWS => None,
            Some(pool) => pool.berth(capacity, layout.width()).map(Home::Pooled),
            None => Slab::new(capacity, layout.width()).map(Home::Own),
        };
        let home = home.ok_or(Error::Capacity(rows))?;
        let copy = ParticleStore { home, capacity, layout, parameters: self.parameters.clone(), ..*self };
        // User code may have written rows past the count.
        let kept = if self.is_pinned { self.capacity } else { self.count };
        if kept > 0 {
            let (from, to) = (self.window(kept), copy.window(kept));
            for span in self.layout.spans().filter(|&span| !self.unstored.meets(ColumnSet::of_span(span))) {
                from.flat(span).iter().zip(to.flat(span)).for_each(|(from, to)| to.set(from.get()));
            }
        }
        Ok(copy)
    }

    /// A copy that leaves out the spare rows, unless user code may know of them.
    pub(crate) fn try_clone(&self) -> Result<ParticleStore, Error> {
        match self.berth() {
            Some(berth) => self.copy_to(self.layout.clone(), berth.rows, Some(berth.pool())),
            None if self.is_pinned && self.capacity > 0 => self.copy_to(self.layout.clone(), self.capacity, None),
            None if self.count > 0 => self.copy_to(self.layout.clone(), self.count, None),
            None => {
                let empty = ParticleStore::empty(self.layout.clone(), self.unstored);
                let parameters = self.parameters.clone();
                Ok(ParticleStore { exposed: self.exposed, is_pinned: self.is_pinned, parameters, ..empty })
            }
        }
    }

    #[inline(always)]
    pub(super) fn berth(&self) -> Option<&Berth> {
        if let Home::Pooled(berth) = &self.home { Some(berth) } else { None }
    }

    /// Nothing may be written through this unless the caller holds the store mutably.
    #[inline(always)]
    fn window(&self, len: usize) -> Rows<'_> {
        let (slab, start) = match &self.home {
            Home::Own(slab) => (slab, 0),
            Home::Pooled(berth) => (&berth.page.slab, berth.start),
        };
        slab.rows(start, len).with_parameters(&self.parameters)
    }

    #[inline(always)]
    pub(crate) fn get<T: Row>(&self, column: Column<T>, row: usize) -> T {
        self.window(self.count).cells(column)[row].get()
    }

    /// Where a column begins.
    pub(crate) fn address_of(&self, span: Span) -> usize {
        self.window(0).numbers(span).as_ptr() as usize
    }

    pub(crate) fn layout(&self) -> &Layout {
        &self.layout
    }

    pub(crate) fn expose(&mut self, span: Span) {
        self.exposed = self.exposed.union(ColumnSet::of_span(span));
    }

    pub(crate) fn expose_as(&mut self, other: &ParticleStore) {
        self.exposed = other.exposed;
    }

    pub(crate) fn is_pinned(&self) -> bool {
        self.is_pinned
    }

    pub(crate) fn exposed(&self) -> ColumnSet {
        self.exposed
    }

    pub(crate) fn unstored(&self) -> ColumnSet {
        self.unstored
    }

    pub(crate) fn set_count(&mut self, count: usize) {
        self.count = count.min(self.capacity);
    }

    #[inline(always)]
    pub(crate) fn rows(&mut self) -> Rows<'_> {
        self.window(self.count)
    }

    /// The live rows together with the layout, which `rows` alone would lock away.
    #[inline(always)]
    pub(crate) fn rows_and_layout(&mut self) -> (Rows<'_>, &Layout) {
        (self.window(self.count), &self.layout)
    }

    /// Removes the ascending rows `dead`. `moves` receives how the gaps were filled.
    pub(crate) fn remove_rows(&mut self, dead: &[u32], moves: &mut Vec<RowMove>) {
        plan_moves(self.count as u32, dead, moves);
        if !moves.is_empty() {
            move_rows(&self.window(self.count), &self.layout, self.unstored, moves);
        }
        self.count -= dead.len();
    }
}

impl Clone for ParticleStore {
    /// Aborts without the memory, as a `Vec`'s does.
    fn clone(&self) -> ParticleStore {
        self.try_clone().unwrap_or_else(|_| std::alloc::handle_alloc_error(std::alloc::Layout::for_value(self)))
    }
}

pub(crate) fn write_progress(rows: &Rows, column: Column<f32>) {
    for (scalars, progress) in rows.scalar_groups().iter().zip(rows.groups(column)) {
        progress.set(crate::simd::progress_of(scalars));
    }
}
