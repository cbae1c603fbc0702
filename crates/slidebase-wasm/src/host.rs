//! What JavaScript provides.

// SAFETY: `wasm.js` gives each of these this signature, and they only read the module's memory.
#[link(wasm_import_module = "host")]
unsafe extern "C" {
    /// Takes the answer to a request, or its failure, as JSON.
    pub safe fn answer(text: *const u8, length: usize);
    /// Hears how much of a build is done.
    pub safe fn progress(done: f64);
    /// The seconds since some fixed moment.
    pub safe fn now() -> f64;
}
