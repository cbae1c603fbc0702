use core::{fmt, str::FromStr};

use crate::{InputError, Size, puzzle::Cause};

/// How hard to try for a short path, from 1 to 9. The default is 4.
///
/// A higher effort never gives a longer path. Each step takes two to ten times as long as the one
/// before, and effort 1 needs no table above 12 cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Effort(u8);

/// Each effort's width, in 256ths of the default's.
const WIDTHS: [usize; 9] = [1, 10, 40, 256, 512, 1024, 2048, 7168, 20480];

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

    /// The boards that a beam keeps in each layer.
    pub(super) fn width(self, size: Size) -> usize {
        let usual = match size.cells() {
            ..=16 => 1536,
            17..=25 => 2304,
            26..=100 => 4096,
            _ => 768,
        };
        usual / 256 * WIDTHS[usize::from(self.0) - 1]
    }

    /// The nodes that are spent on a proof. Above 16 cells one is rare.
    #[doc(hidden)]
    pub fn proof_nodes(self, size: Size) -> u64 {
        1500 + self.width(size) as u64 * if size.fits_board() { 100 } else { 4 }
    }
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
