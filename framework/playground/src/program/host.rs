//! What the worker lends the program. `page/script/worker.js` is the other side.

#![expect(unsafe_code, reason = "there is no other way to name an import")]

use std::time::Duration;

use serde_json::Value;

// SAFETY: the worker's functions have these types, and none of them writes to the program's memory.
#[link(wasm_import_module = "host")]
unsafe extern "C" {
    safe fn next_byte() -> i32;
    safe fn milliseconds() -> f64;
    #[link_name = "reply"]
    safe fn post(start: *const u8, length: usize);
}

/// Why a job has nothing more to give, in words for the page.
pub(super) type Failure = Box<dyn std::error::Error>;

/// The JSON of the job at hand.
pub(super) fn job() -> Vec<u8> {
    std::iter::from_fn(|| u8::try_from(next_byte()).ok()).collect()
}

pub(super) fn now() -> Duration {
    Duration::from_secs_f64(milliseconds() / 1000.0)
}

/// Sends the page one `Reply`, at once.
pub(super) fn reply(reply: &Value) {
    let text = reply.to_string();
    post(text.as_ptr(), text.len());
}
