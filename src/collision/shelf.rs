//! Colliders or fields, in the order of their ids, with what a search for the near ones reads kept close together.

use super::region::Region;
use crate::{Error, memory};

#[derive(Clone)]
pub struct Slot<T> {
    /// It has no effect outside this.
    pub region: Region,
    pub id: u64,
    /// `None` once it is removed. Closing each gap at once would move all later slots every time.
    pub item: Option<Box<T>>,
}

#[derive(Clone)]
pub struct Shelf<T> {
    slots: Vec<Slot<T>>,
    gaps: usize,
}

impl<T> Default for Shelf<T> {
    fn default() -> Shelf<T> {
        Shelf { slots: Vec::new(), gaps: 0 }
    }
}

impl<T> Shelf<T> {
    pub fn slots(&self) -> &[Slot<T>] {
        &self.slots
    }

    pub fn slots_mut(&mut self) -> &mut [Slot<T>] {
        &mut self.slots
    }

    #[inline(never)]
    fn place_of(&self, id: u64) -> Result<usize, usize> {
        self.slots.binary_search_by_key(&id, |slot| slot.id)
    }

    pub fn find(&mut self, id: u64) -> Option<&mut Slot<T>> {
        self.place_of(id).ok().map(|index| &mut self.slots[index])
    }

    /// About what a copy takes, apart from what the items own.
    pub fn bytes(&self) -> usize {
        self.slots.len() * (size_of::<Slot<T>>() + 2 * size_of::<T>())
    }

    /// Comes before [`Shelf::put`].
    pub fn make_room(&mut self, id: u64) -> Result<(), Error> {
        memory::granted(self.place_of(id).is_ok() || memory::reserve(&mut self.slots, 1))
    }

    #[inline(never)]
    pub fn put(&mut self, id: u64, region: Region, item: T) {
        let slot = Slot { region, id, item: Some(Box::new(item)) };
        match self.place_of(id) {
            Ok(index) => self.slots[index] = slot,
            Err(index) => self.slots.insert(index, slot),
        }
    }

    pub fn remove(&mut self, id: u64) {
        let Some(slot) = self.find(id) else { return };
        slot.item = None;
        self.gaps += 1;
        if 2 * self.gaps > self.slots.len() {
            self.slots.retain(|slot| slot.item.is_some());
            self.gaps = 0;
        }
    }
}
