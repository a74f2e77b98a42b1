//! What the core needs from its host: numbers as text, and text as numbers.

#[cfg(not(target_arch = "wasm32"))]
mod native;
#[cfg(target_arch = "wasm32")]
mod web;

#[cfg(not(target_arch = "wasm32"))]
pub use native::{number_to_text, text_to_number};
#[cfg(target_arch = "wasm32")]
pub use web::{number_to_text, text_to_number};
