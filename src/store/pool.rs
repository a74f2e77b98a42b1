//! Pages of rows that the small stores of one emitter's plays share, so that a kernel can pass over many at once.
//!
//! Berths are handed out in the order they are asked for, which keeps plays of one age together. A page is never
//! refilled: it goes with its last berth.

use std::cell::{Cell, RefCell};
use std::rc::{Rc, Weak};

use super::rows::{BLOCK, Rows};
use super::slab::Slab;

/// The largest berth, which must fit one block.
pub const MAX_BERTH: usize = BLOCK;
const MAX_PAGE: usize = 2048;

#[derive(Default)]
pub struct Pool {
    open_page: RefCell<Weak<Page>>,
    /// The rows of all its berths.
    rows_in_use: Cell<usize>,
}

pub struct Page {
    pub(super) slab: Slab,
    pool: Rc<Pool>,
    rows: usize,
    rows_handed_out: Cell<usize>,
    rows_in_use: Cell<usize>,
    /// A hint for [`super::Crews`].
    pub(super) latest_crew: Cell<usize>,
}

/// One store's rows within a page. Both numbers are multiples of four, so no group of lanes holds two stores.
pub struct Berth {
    pub(super) page: Rc<Page>,
    pub(super) start: usize,
    pub(super) rows: usize,
}

impl Pool {
    /// `None` if there is no memory.
    pub fn berth(self: &Rc<Pool>, rows: usize, width: usize) -> Option<Berth> {
        let open = self.open_page.borrow().upgrade().filter(|page| page.rows_handed_out.get() + rows <= page.rows);
        let page = open.or_else(|| self.open_page_for(rows, width))?;
        let start = page.rows_handed_out.replace(page.rows_handed_out.get() + rows);
        page.rows_in_use.update(|used| used + rows);
        self.rows_in_use.update(|used| used + rows);
        Some(Berth { page, start, rows })
    }

    /// Pages grow with the pool, so an effect that plays once takes no more than its own rows.
    fn open_page_for(self: &Rc<Pool>, berth: usize, width: usize) -> Option<Rc<Page>> {
        let rows = (self.rows_in_use.get().min(MAX_PAGE) / berth).max(1) * berth;
        let page = Rc::new(Page {
            slab: Slab::new(rows, width)?,
            pool: self.clone(),
            rows,
            rows_handed_out: Cell::new(0),
            rows_in_use: Cell::new(0),
            latest_crew: Cell::new(0),
        });
        self.open_page.replace(Rc::downgrade(&page));
        Some(page)
    }
}

impl Page {
    #[inline(always)]
    pub fn rows(&self, start: usize, len: usize) -> Rows<'_> {
        self.slab.rows(start, len)
    }
}

impl Berth {
    pub fn pool(&self) -> &Rc<Pool> {
        &self.page.pool
    }

    /// It keeps a page alive that most others have left.
    pub fn is_stranded(&self) -> bool {
        let page = &self.page;
        4 * page.rows_in_use.get() < page.rows_handed_out.get() || 4 * page.pool.rows_in_use.get() < page.rows
    }

    /// Stops new berths from joining its page.
    pub fn close_page(&self) {
        self.page.rows_handed_out.set(self.page.rows);
    }
}

impl Drop for Berth {
    fn drop(&mut self) {
        self.page.rows_in_use.update(|used| used - self.rows);
        self.page.pool.rows_in_use.update(|used| used - self.rows);
    }
}
