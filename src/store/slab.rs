//! All the columns of some rows, in one allocation.

use std::cell::Cell;

use wide::u32x4;

use super::rows::Rows;
use crate::memory;

#[derive(Default)]
pub struct Slab {
    pub(super) words: Vec<Cell<u32x4>>,
    /// Allocated rows per column.
    pub(super) stride: usize,
    /// Words per row.
    pub(super) width: usize,
}

impl Slab {
    /// `None` if there is no memory.
    #[inline(never)]
    pub fn new(rows: usize, width: usize) -> Option<Slab> {
        // Kernels read whole groups, so a column has spare rows. Large ones get more, so that columns of a power-of-two
        // capacity do not all compete for the same cache sets.
        let stride = rows.next_multiple_of(4) + if rows < 1024 { 4 } else { 68 };
        let len = (stride / 4).checked_mul(width)?;
        let mut words = Vec::new();
        memory::reserve_exact(&mut words, len).then(|| {
            words.resize(len, Cell::new(u32x4::splat(0)));
            Slab { words, stride, width }
        })
    }

    #[inline(always)]
    pub fn rows(&self, start: usize, len: usize) -> Rows<'_> {
        Rows::new(&self.words, self.stride, self.width, start, len)
    }
}
