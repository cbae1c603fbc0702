use core::{fmt, str::FromStr};

use crate::{InputError, Metric, Size, puzzle::Cause};

/// How hard to try for a short path, from 1 to 9. The default is 4.
///
/// A quick path also tries every lower effort, so a higher one is never longer. Each step takes a
/// few times as long as the one before, and effort 1 builds no table of over 50 MB.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Effort(u8);

/// The width of each effort from 2 on, in 256ths of the default's.
const WIDTH_SHARES: [usize; 8] = [16, 56, 256, 512, 1024, 2304, 6144, 16384];

impl Effort {
    /// 1.
    pub const LEAST: Self = Self(1);
    /// 9.
    pub const MOST: Self = Self(9);

    /// The effort of this number.
    pub fn new(number: u32) -> Result<Self, InputError> {
        match number {
            1..=9 => Ok(Self(number as u8)),
            _ => Err(Cause::NotAnEffort.into()),
        }
    }

    /// Its number.
    pub fn get(self) -> u32 {
        self.0.into()
    }
}

/// The boards that a beam of this effort keeps in each layer.
pub fn beam_width(effort: Effort, size: Size, metric: Metric) -> usize {
    // The least effort must give a game its first plan in milliseconds. The default takes about a second of
    // one core on the largest boards, and a fortieth of that on 5x5.
    let (least, default) = match size.cells() {
        ..=16 => (32, 1024),
        17..=25 => (56, 1400),
        26..=49 => (32, 3600),
        50..=144 => (16, 2400),
        _ => (8, 800),
    };
    let width = match effort.0 {
        1 => least,
        number => default * WIDTH_SHARES[usize::from(number) - 2] / 256,
    };
    // In multi-tile moves, a larger board has several times as many children.
    if metric == Metric::Mtm && size.cells() > 25 { width / 2 } else { width }
}

impl Default for Effort {
    fn default() -> Self {
        Self(4)
    }
}

impl FromStr for Effort {
    type Err = InputError;

    fn from_str(text: &str) -> Result<Self, InputError> {
        Self::new(text.trim().parse().unwrap_or(0))
    }
}

impl fmt::Display for Effort {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}
