//! In wasm, where JavaScript's number printing and parsing save Rust's from the download.

use wasm_bindgen::prelude::*;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_name = String)]
    pub fn number_to_text(number: f64) -> String;
    #[wasm_bindgen(js_name = Number)]
    fn parse_number(text: &str) -> f64;
}

pub fn text_to_number(text: &str) -> Option<f64> {
    Some(parse_number(text)).filter(|number| !number.is_nan() && !text.is_empty())
}

/// The size of the module's memory.
pub fn memory_bytes() -> usize {
    std::arch::wasm32::memory_size::<0>().saturating_mul(1 << 16)
}
