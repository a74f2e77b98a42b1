//! The boundary with JavaScript. It converts and forwards; `js/core` is its one caller.
//!
//! Calls take and return plain numbers, because a `Result` or a slice would make the glue allocate on every frame.
//! Anything longer crosses in the shared buffer. A failed call returns `false` or nothing, and leaves its message for
//! `take_error`.

mod detail;
mod drawing;
mod effect;
mod generator;
mod host;
mod instance;
mod model;
mod offsets;
mod remote;
mod shared;
mod stopwatch;
mod store;
mod update;
mod values;
mod world;
