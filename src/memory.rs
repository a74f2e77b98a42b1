//! Allocating when memory may run out. A plain allocation that fails would trap, and leave its world locked for good.
//!
//! So all that grows with the input, and each new object, asks here first, and gets its memory only if [`HEADROOM`] stays
//! free beside it. The small allocations of fixed size that follow, an error's message among them, then cannot fail.

use crate::Error;
use crate::platform::memory_bytes;

const HEADROOM: usize = 256 << 10;
const MOST_SPARE: usize = 32 << 20;

/// A refusal for want of memory.
#[cold]
#[inline(never)]
pub fn shortage() -> Error {
    Error::field("memory", "full", "dispose of plays, snapshots or stores that you no longer need, and try again")
}

/// Runs `allocate` while `bytes` are kept from it.
#[inline(never)]
fn keeping_free(bytes: usize, allocate: &mut dyn FnMut() -> bool) -> bool {
    let size = memory_bytes();
    let mut kept = Vec::<u8>::new();
    let succeeded = kept.try_reserve_exact(bytes).is_ok() && allocate();
    // The compiler would otherwise leave out an allocation that nothing reads.
    drop(std::hint::black_box(kept));
    // The allocator grows the memory by no more than it must, and each time the host collects its garbage.
    if memory_bytes() > size {
        let mut spare = Vec::<u8>::new();
        let _ = spare.try_reserve_exact((size / 4).min(MOST_SPARE));
        drop(std::hint::black_box(spare));
    }
    succeeded
}

/// Whether plain allocations of `bytes` in all may follow.
#[inline(never)]
pub fn has_room(bytes: usize) -> bool {
    keeping_free(bytes.saturating_add(HEADROOM), &mut || true)
}

#[inline(never)]
pub fn require(bytes: usize) -> Result<(), Error> {
    granted(has_room(bytes))
}

/// Turns another function's `false` into the refusal.
#[inline(never)]
pub fn granted(has_room: bool) -> Result<(), Error> {
    if has_room { Ok(()) } else { Err(shortage()) }
}

/// Makes room for `more` items, doubling. False if there is no memory.
#[inline(always)]
pub fn reserve<T>(list: &mut Vec<T>, more: usize) -> bool {
    list.capacity() - list.len() >= more || grow(list, more)
}

#[cold]
#[inline(never)]
fn grow<T>(list: &mut Vec<T>, more: usize) -> bool {
    keeping_free(HEADROOM, &mut || list.try_reserve(more).is_ok())
}

/// Makes room for `len` items in all, doubling.
#[inline(always)]
pub fn reserve_total<T>(list: &mut Vec<T>, len: usize) -> bool {
    list.capacity() >= len || grow(list, len - list.len())
}

/// As [`reserve`], with nothing to spare.
pub fn reserve_exact<T>(list: &mut Vec<T>, more: usize) -> bool {
    keeping_free(HEADROOM, &mut || list.try_reserve_exact(more).is_ok())
}

/// As [`reserve`], but it may take half the headroom: for the little that a renderer needs once a play has started.
pub fn reserve_urgently<T>(list: &mut Vec<T>, more: usize) -> bool {
    keeping_free(HEADROOM / 2, &mut || list.try_reserve(more).is_ok())
}

/// False if there is no memory for the item.
#[inline(always)]
pub fn push<T>(list: &mut Vec<T>, item: T) -> bool {
    reserve(list, 1).then(|| list.push(item)).is_some()
}

/// Copies each item with `copy`. `None` if there is no memory.
pub fn copy_each<T>(items: &[T], copy: impl Fn(&T) -> Option<T>) -> Option<Vec<T>> {
    let mut copies = Vec::new();
    reserve(&mut copies, items.len()).then_some(())?;
    for item in items {
        copies.push(copy(item)?);
    }
    Some(copies)
}

/// `None` if there is no memory.
pub fn copy<T: Copy>(items: &[T]) -> Option<Vec<T>> {
    (items.is_empty() || has_room(size_of_val(items))).then(|| items.to_vec())
}
