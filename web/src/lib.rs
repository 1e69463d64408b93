//! The library as a WebAssembly module: it gives [`sissa::web::reply`] the browser's clock.

use sissa::budget::Budget;
use sissa::limits::SECONDS;
use wasm_bindgen::prelude::wasm_bindgen;

#[wasm_bindgen]
extern "C" {
    /// Milliseconds from some fixed moment.
    #[wasm_bindgen(js_namespace = performance)]
    fn now() -> f64;
}

/// The JSON reply to a JSON request about these bytes.
#[wasm_bindgen]
pub fn reply(request: &str, file: &[u8]) -> String {
    sissa::web::reply(request, file, &|| {
        let deadline = now() + 1000.0 * SECONDS as f64;
        Budget::until(move || now() > deadline)
    })
}
