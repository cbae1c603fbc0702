//! The progress bar's one call to `pow` is all that would load the system's maths library.
//! `build.rs` says why that matters.

#[allow(unsafe_code)]
// SAFETY: this has the signature and the meaning of C's `pow`.
#[unsafe(no_mangle)]
extern "C" fn pow(base: f64, exponent: f64) -> f64 {
    libm::pow(base, exponent)
}
