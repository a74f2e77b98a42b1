//! A window on consecutive rows of every column, which is what a kernel works on.
#![allow(unsafe_code)]

use std::cell::Cell;
use std::marker::PhantomData;
use std::slice;

use super::column::{Column, Row, Span};
use super::columns::FIXED_WIDTH;
use super::parameters::Parameters;
use crate::simd::{F4, ScalarGroup};

/// Rows per block: a block's working columns stay in the first-level cache.
pub const BLOCK: usize = 256;
/// One `f32` per row of a block.
pub type Lanes = [F4; BLOCK / 4];

/// Columns come out as cells, so a kernel may hold any number of them at once.
#[derive(Clone, Copy)]
pub struct Rows<'a> {
    words: *mut u32,
    /// Allocated rows per column: a multiple of 4, and at least `base + start + len + 4` unless there are none.
    stride: usize,
    /// Words per row, over all columns.
    width: usize,
    /// The row of the slab at which the store begins.
    base: usize,
    start: usize,
    len: usize,
    parameters: &'a Parameters,
    slab: PhantomData<&'a [Cell<u32>]>,
}

impl<'a> Rows<'a> {
    #[inline(always)]
    pub(super) fn new(slab: &'a [Cell<wide::u32x4>], stride: usize, width: usize, base: usize, len: usize) -> Self {
        assert!(width >= FIXED_WIDTH as usize && stride.is_multiple_of(4) && stride / 4 * width <= slab.len());
        assert!(base + len + 4 <= stride || base + len == 0);
        let words = slab.as_ptr().cast_mut().cast();
        Rows { words, stride, width, base, start: 0, len, parameters: Parameters::NONE, slab: PhantomData }
    }

    /// Those of the play that the rows belong to.
    #[inline(always)]
    pub fn parameters(&self) -> &'a Parameters {
        self.parameters
    }

    #[inline(always)]
    pub fn with_parameters(self, parameters: &'a Parameters) -> Rows<'a> {
        Rows { parameters, ..self }
    }

    /// The first row, within its store.
    #[inline(always)]
    pub fn start(&self) -> usize {
        self.start
    }

    #[inline(always)]
    pub fn len(&self) -> usize {
        self.len
    }

    #[inline(always)]
    pub fn group_count(&self) -> usize {
        self.len.div_ceil(4)
    }

    /// At most `len` rows, from `from` rows into this window.
    #[inline(always)]
    pub fn part(&self, from: usize, len: usize) -> Rows<'a> {
        let from = from.min(self.len);
        Rows { start: self.start + from, len: len.min(self.len - from), ..*self }
    }

    /// The rows from `first` to the end of this window.
    #[inline(always)]
    pub fn starting_at(&self, first: usize) -> Rows<'a> {
        self.part(first, self.len)
    }

    #[inline(always)]
    pub fn blocks(self) -> impl Iterator<Item = Rows<'a>> {
        (0..self.len.div_ceil(BLOCK)).map(move |block| self.part(block * BLOCK, BLOCK))
    }

    #[inline(always)]
    fn first(&self, Span { offset, width }: Span) -> *mut u32 {
        // The first test settles it at compile time for the columns that every store has.
        assert!(offset + width <= FIXED_WIDTH || (offset + width) as usize <= self.width);
        self.words.wrapping_add(offset as usize * self.stride + (self.base + self.start) * width as usize)
    }

    #[inline(always)]
    pub fn cells<T: Row>(&self, column: Column<T>) -> &'a [Cell<T>] {
        // SAFETY: `first` checks that the column lies in the slab, and `new` that the rows lie in the column. Columns
        // begin on 16 bytes and a row's size is a multiple of its alignment. The slab is borrowed for 'a and is made
        // of cells, and every bit pattern is a valid `T`.
        unsafe { slice::from_raw_parts(self.first(column.span()).cast(), self.len) }
    }

    /// The rows in fours. The last group may reach up to three rows past the window, so a window that is written
    /// must end on a multiple of four or at the last live row.
    #[inline(always)]
    pub fn groups<T: Row>(&self, column: Column<T>) -> &'a [Cell<T::Group>] {
        // SAFETY: as in `cells`. A group is four rows with no stricter alignment (asserted in column.rs), and the
        // stride leaves four spare rows after any window.
        unsafe { slice::from_raw_parts(self.first(column.span()).cast(), self.group_count()) }
    }

    /// A column as plain lanes, `span.width` of them per group.
    #[inline(always)]
    pub fn flat(&self, span: Span) -> &'a [Cell<F4>] {
        // SAFETY: as in `groups`; `F4` is aligned to 4 bytes.
        unsafe { slice::from_raw_parts(self.first(span).cast(), self.group_count() * span.width as usize) }
    }

    /// A column as plain numbers, `span.width` of them per row.
    #[inline(always)]
    pub fn numbers(&self, span: Span) -> &'a [Cell<f32>] {
        // SAFETY: as in `cells`.
        unsafe { slice::from_raw_parts(self.first(span).cast(), self.len * span.width as usize) }
    }

    #[inline(always)]
    pub fn triples(&self, column: Column<[f32; 3]>) -> Triples<'a> {
        Triples { groups: self.first(column.span()).cast(), len: self.group_count(), cells: PhantomData }
    }

    /// The scalars in fours, each value its own cell.
    #[inline(always)]
    pub fn scalar_groups(&self) -> &'a [ScalarGroup] {
        // SAFETY: as in `groups`; a `ScalarRow` is cells with the layout of `[f64; 3]` (asserted beside it).
        unsafe { slice::from_raw_parts(self.first(super::columns::SCALARS.span()).cast(), self.group_count()) }
    }

    #[inline(always)]
    pub fn copy<T: Row>(&self, from: Column<T>, to: Column<T>) {
        for (from, to) in self.groups(from).iter().zip(self.groups(to)) {
            to.set(from.get());
        }
    }

    #[inline(always)]
    pub fn fill<T: Row>(&self, column: Column<T>, group: T::Group) {
        for cell in self.groups(column) {
            cell.set(group);
        }
    }
}

/// Groups of three-wide rows that are followed by at least one more number, so that one load reads a row.
#[derive(Clone, Copy)]
pub struct Triples<'a> {
    groups: *const [F4; 3],
    len: usize,
    cells: PhantomData<&'a [Cell<f32>]>,
}

impl<'a> Triples<'a> {
    /// The first `len` groups, which must not be all.
    #[inline(always)]
    pub fn new(groups: &'a [[F4; 3]], len: usize) -> Triples<'a> {
        assert!(len < groups.len());
        Triples { groups: groups.as_ptr(), len, cells: PhantomData }
    }

    #[inline(always)]
    pub fn len(&self) -> usize {
        self.len
    }

    /// A row of a group. The fourth lane means nothing.
    #[inline(always)]
    pub fn get(&self, group: usize, row: usize) -> F4 {
        assert!(group < self.len && row < 4);
        // SAFETY: a window's last group ends at least one row before its column does, and `new` leaves a group to
        // spare. `F4` is aligned like `f32`.
        unsafe { self.groups.add(group).cast::<f32>().add(3 * row).cast::<F4>().read() }
    }
}
