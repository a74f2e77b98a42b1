//! The host's memory, its clock, and its console for a panic.

use wasm_bindgen::prelude::*;
use web_sys::{Performance, console};

/// Smaller in the download than the standard library's, and quicker to start and end a play.
#[cfg(feature = "allocator")]
#[global_allocator]
static ALLOCATOR: talc::wasm::WasmDynamicTalc = talc::wasm::new_wasm_dynamic_allocator();

#[wasm_bindgen]
extern "C" {
    // The global, because `web_sys::window` is missing in workers and in Node.
    #[wasm_bindgen(thread_local_v2, js_name = performance)]
    static PERFORMANCE: Performance;
}

/// In milliseconds.
pub fn now() -> f64 {
    PERFORMANCE.with(Performance::now)
}

/// Makes a panic throw its message and place, where the trap that follows it would say only "unreachable".
#[wasm_bindgen]
pub fn report_panics() {
    std::panic::set_hook(Box::new(|panic| {
        let message = format!("Emberwake has a bug, and {panic}");
        // The console keeps the cause in sight if the caller swallows the error, since later calls fail too.
        console::error_1(&message.as_str().into());
        wasm_bindgen::throw_str(&message);
    }));
}
