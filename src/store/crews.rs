//! Gathers pooled stores that lie side by side into blocks, which a kernel passes over with one call.

use std::rc::Rc;

use super::particle_store::ParticleStore;
use super::pool::Page;
use super::rows::{BLOCK, Rows};

/// More spare rows than this between two stores cost more to pass over than a second call does.
const MAX_SPARE_ROWS: usize = 24;

/// Neighbouring stores, with the spare rows between them. What those hold means nothing, and may be changed.
pub struct Crew {
    page: Rc<Page>,
    start: usize,
    /// Where the last store's live rows end, and where its berth does.
    live_end: usize,
    berth_end: usize,
}

impl Crew {
    #[inline(always)]
    pub fn rows(&self) -> Rows<'_> {
        self.page.rows(self.start, self.live_end - self.start)
    }
}

/// A store's place in a crew.
#[derive(Clone, Copy)]
pub struct Seat {
    pub crew: usize,
    /// Its first row, within the crew's.
    pub first_row: usize,
}

/// Clear it after use, since it keeps the pages alive.
#[derive(Default)]
pub struct Crews {
    pub list: Vec<Crew>,
}

impl Crews {
    /// `None` for a store that is not pooled, and for one that would need a crew beyond the `most`.
    #[inline(always)]
    pub fn seat(&mut self, store: &ParticleStore, most: usize) -> Option<Seat> {
        let berth = store.berth()?;
        let live_end = berth.start + store.count();
        let berth_end = berth.start + berth.rows;
        let latest = berth.page.latest_crew.get();
        if let Some(crew) = self.list.get_mut(latest)
            && Rc::ptr_eq(&crew.page, &berth.page)
            && crew.berth_end == berth.start
            && berth.start - crew.live_end <= MAX_SPARE_ROWS
            && live_end - crew.start <= BLOCK
        {
            crew.live_end = live_end;
            crew.berth_end = berth_end;
            return Some(Seat { crew: latest, first_row: berth.start - crew.start });
        }
        let crew = self.list.len();
        (crew < most).then(|| {
            berth.page.latest_crew.set(crew);
            self.list.push(Crew { page: berth.page.clone(), start: berth.start, live_end, berth_end });
            Seat { crew, first_row: 0 }
        })
    }
}
