//! A list whose items keep their index when others are removed.

use crate::{Error, memory};

pub struct Slots<T>(Vec<Option<T>>);

impl<T> Default for Slots<T> {
    fn default() -> Slots<T> {
        Slots(Vec::new())
    }
}

impl<T> Slots<T> {
    /// Fills the first gap, and returns its index.
    #[inline(never)]
    pub fn insert(&mut self, item: T) -> Result<usize, Error> {
        let index = self.0.iter().position(Option::is_none).unwrap_or(self.0.len());
        if index == self.0.len() {
            memory::granted(memory::reserve_urgently(&mut self.0, 1))?;
            self.0.push(None);
        }
        self.0[index] = Some(item);
        Ok(index)
    }

    pub fn remove(&mut self, index: usize) {
        if let Some(slot) = self.0.get_mut(index) {
            *slot = None;
        }
    }

    pub fn get_mut(&mut self, index: usize) -> Option<&mut T> {
        self.0.get_mut(index)?.as_mut()
    }

    pub fn iter_mut(&mut self) -> impl Iterator<Item = &mut T> {
        self.0.iter_mut().filter_map(Option::as_mut)
    }
}
