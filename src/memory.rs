//! Allocations that may fail.

/// Makes room for `more` items, doubling. False if there is no memory.
pub fn reserve<T>(list: &mut Vec<T>, more: usize) -> bool {
    list.try_reserve(more).is_ok()
}

/// As [`reserve`], with nothing to spare.
pub fn reserve_exact<T>(list: &mut Vec<T>, more: usize) -> bool {
    list.try_reserve_exact(more).is_ok()
}
