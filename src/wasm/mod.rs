//! The only code that knows JavaScript. It converts and forwards; `js/core` is its one caller.
//!
//! Calls take and return plain numbers, because a `Result` or a slice would make the glue allocate on every frame.
//! Anything longer crosses in the shared buffer. A failed call returns -1 and leaves its message for `take_error`.

mod drawing;
mod effect;
mod generator;
pub mod platform;
mod store;
mod world;

use std::cell::{Cell, RefCell};

use wasm_bindgen::prelude::*;

use crate::Error;

const FAILED: f64 = -1.0;

thread_local! {
    static SHARED: [Cell<f64>; 32] = const { [const { Cell::new(0.0) }; 32] };
    static LAST_ERROR: RefCell<String> = const { RefCell::new(String::new()) };
}

/// The address of the 32 shared `f64`s.
#[wasm_bindgen]
pub fn shared_address() -> usize {
    SHARED.with(|shared| shared.as_ptr() as usize)
}

/// The message of the latest failed call.
#[wasm_bindgen]
pub fn take_error() -> String {
    LAST_ERROR.take()
}

fn read_shared<const N: usize>() -> [f64; N] {
    SHARED.with(|shared| std::array::from_fn(|index| shared[index].get()))
}

#[inline(never)]
fn write_shared(numbers: &[f64]) {
    SHARED.with(|shared| shared.iter().zip(numbers).for_each(|(cell, &number)| cell.set(number)));
}

#[cold]
#[inline(never)]
fn fail(error: Error) -> f64 {
    LAST_ERROR.set(error.to_string());
    FAILED
}

fn status(result: Result<(), Error>) -> f64 {
    result.map_or_else(fail, |()| 0.0)
}
