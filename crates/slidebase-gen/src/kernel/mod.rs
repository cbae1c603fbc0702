//! The instructions that the generator runs on. A *kernel* is one set of them, such as AVX2, and every
//! kernel makes the same bytes.

#[cfg(target_arch = "x86_64")]
#[allow(unsafe_code)]
mod avx2;
#[cfg(target_arch = "x86_64")]
#[allow(unsafe_code)]
mod avx512;
#[cfg(all(target_arch = "aarch64", target_feature = "neon", target_endian = "little"))]
#[allow(unsafe_code)]
mod neon;
mod operations;
#[cfg(target_feature = "simd128")]
mod simd128;

pub use operations::{Job, Operations, Shuffle};
use slidebase_core::cpu::{self, Level};

/// A set of instructions that this CPU has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Kernel(Kind);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Kind {
    Portable,
    #[cfg(target_arch = "x86_64")]
    Avx2(avx2::Avx2),
    #[cfg(target_arch = "x86_64")]
    Avx512(avx512::Avx512),
    #[cfg(all(target_arch = "aarch64", target_feature = "neon", target_endian = "little"))]
    Neon,
    #[cfg(target_feature = "simd128")]
    Simd128,
}

impl Kernel {
    /// All that this CPU has and `SLIDEBASE_CPU` allows, from the portable one to the fastest.
    pub fn all() -> impl Iterator<Item = Self> {
        let vectors: &[(Level, Option<Kind>)] = &[
            #[cfg(target_arch = "x86_64")]
            (Level::Vector, avx2::Avx2::detect().map(Kind::Avx2)),
            #[cfg(target_arch = "x86_64")]
            (Level::Widest, avx512::Avx512::detect().map(Kind::Avx512)),
            #[cfg(all(
                target_arch = "aarch64",
                target_feature = "neon",
                target_endian = "little"
            ))]
            (Level::Vector, Some(Kind::Neon)),
            #[cfg(target_feature = "simd128")]
            (Level::Vector, Some(Kind::Simd128)),
        ];
        let mut kernels = vec![Self(Kind::Portable)];
        for &(level, detected) in vectors {
            if cpu::allows(level) {
                kernels.extend(detected.map(Self));
            }
        }
        kernels.into_iter()
    }

    /// The fastest of those.
    pub fn detect() -> Self {
        Self::all().last().unwrap_or(Self(Kind::Portable))
    }

    /// Runs the form of a job that was compiled for these instructions.
    #[inline]
    pub(crate) fn run<J: Job>(self, job: J) -> J::Output {
        match self.0 {
            Kind::Portable => job.run(operations::Portable),
            #[cfg(target_arch = "x86_64")]
            Kind::Avx2(avx2) => avx2.run(job),
            #[cfg(target_arch = "x86_64")]
            Kind::Avx512(avx512) => avx512.run(job),
            #[cfg(all(target_arch = "aarch64", target_feature = "neon", target_endian = "little"))]
            Kind::Neon => job.run(neon::Neon),
            #[cfg(target_feature = "simd128")]
            Kind::Simd128 => job.run(simd128::Simd128),
        }
    }
}
