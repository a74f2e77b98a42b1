//! What the core needs from its host: numbers as text, text as numbers, and the size of its memory.

#[cfg(not(target_arch = "wasm32"))]
mod native;
#[cfg(target_arch = "wasm32")]
mod web;

#[cfg(not(target_arch = "wasm32"))]
pub use native::{memory_bytes, number_to_text, text_to_number};
#[cfg(target_arch = "wasm32")]
pub use web::{memory_bytes, number_to_text, text_to_number};
