//! What JavaScript provides.

// SAFETY: `wasm.js` gives each of these this signature, and they only read the module's memory.
#[link(wasm_import_module = "host")]
unsafe extern "C" {
    /// Takes the answer to a request.
    pub safe fn answer(text: *const u8, length: usize);
    /// Takes a JSON object, whose members the request's error is to have.
    pub safe fn add_to_error(text: *const u8, length: usize);
    /// Hears how much of a build is done.
    pub safe fn progress(done: f64);
    /// Whether the request has run out of time.
    pub safe fn is_overdue() -> bool;
}
