//! The library as a WebAssembly module: it gives the engine the browser's clock.

use wasm_bindgen::prelude::wasm_bindgen;

#[wasm_bindgen]
extern "C" {
    /// Milliseconds from some fixed moment.
    #[wasm_bindgen(js_namespace = performance)]
    fn now() -> f64;

    /// Defined by `page/worker.ts`.
    #[wasm_bindgen(js_name = reportProgress)]
    fn report_progress(done: usize, total: usize);
}

/// The JSON reply to a JSON request about these bytes.
#[wasm_bindgen]
pub fn reply(request: &str, file: &[u8]) -> String {
    sissa::reply_to_page(request, file, now, report_progress)
}
