//! The instructions that may be used beyond those of every CPU.

use std::{env, sync::OnceLock};

/// The variable that caps them, so that each kernel can be timed and tested on one machine.
pub const VARIABLE: &str = "SLIDEBASE_CPU";

/// How wide the instructions are.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Level {
    /// Those of every CPU.
    Portable,
    /// AVX2, or on Arm NEON.
    Vector,
    /// AVX-512.
    Widest,
}

/// The variable's values.
pub const NAMES: [(&str, Level); 4] = [
    ("portable", Level::Portable),
    ("avx2", Level::Vector),
    ("neon", Level::Vector),
    ("avx512", Level::Widest),
];

/// The cap, or `None` if the variable names none.
pub fn cap() -> Option<Level> {
    static CAP: OnceLock<Option<Level>> = OnceLock::new();
    *CAP.get_or_init(|| level_named(env::var(VARIABLE).unwrap_or_default().trim()))
}

fn level_named(text: &str) -> Option<Level> {
    if text.is_empty() {
        return Some(Level::Widest);
    }
    let (_, level) = NAMES.into_iter().find(|(name, _)| name.eq_ignore_ascii_case(text))?;
    Some(level)
}

/// Whether the cap allows a level. If the variable names no level, none is allowed.
#[inline]
pub fn allows(level: Level) -> bool {
    cap().is_some_and(|cap| level <= cap)
}

/// Whether AVX2 is both there and allowed.
#[cfg(target_arch = "x86_64")]
#[inline]
pub fn has_avx2() -> bool {
    allows(Level::Vector) && is_x86_feature_detected!("avx2")
}
