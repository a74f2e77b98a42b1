//! Outside the browser, with the standard library.

pub fn number_to_text(number: f64) -> String {
    number.to_string()
}

pub fn text_to_number(text: &str) -> Option<f64> {
    text.parse().ok()
}

/// The system's allocator sees to its own growth.
pub fn memory_bytes() -> usize {
    0
}
