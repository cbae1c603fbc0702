use core::fmt::{self, Write};

/// How a board's text spelt its tiles.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Alphabet {
    /// 1, 2, 3 and so on.
    Numbers,
    /// 0, 1, 2 and so on, with -1 for the blank.
    NumbersFromZero,
    /// A, B, C and so on.
    UpperLetters,
    /// a, b, c and so on.
    LowerLetters,
    /// 1 to 9, then A to F.
    UpperHex,
    /// 1 to 9, then a to f.
    LowerHex,
}

impl Alphabet {
    /// The name of a tile.
    pub fn label(self, tile: u32) -> impl fmt::Display {
        Label(self, tile)
    }

    /// The tile that a number names.
    pub(crate) fn tile_numbered(self, number: u32) -> u32 {
        if self == Self::NumbersFromZero { number.saturating_add(1) } else { number }
    }

    /// The tile that a letter names, if this alphabet has letters.
    pub(crate) fn tile(self, letter: u8) -> Option<u32> {
        let place = u32::from(letter.to_ascii_lowercase().checked_sub(b'a')?);
        match self {
            Self::Numbers | Self::NumbersFromZero => None,
            Self::UpperLetters | Self::LowerLetters => Some(place + 1),
            Self::UpperHex | Self::LowerHex => Some(place + 10),
        }
    }
}

struct Label(Alphabet, u32);

impl fmt::Display for Label {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let letter = match *self {
            Self(Alphabet::UpperLetters, tile @ 1..=26) => b'A' + (tile - 1) as u8,
            Self(Alphabet::LowerLetters, tile @ 1..=26) => b'a' + (tile - 1) as u8,
            Self(Alphabet::UpperHex, tile @ 10..=35) => b'A' + (tile - 10) as u8,
            Self(Alphabet::LowerHex, tile @ 10..=35) => b'a' + (tile - 10) as u8,
            Self(Alphabet::NumbersFromZero, tile) => return write!(f, "{}", i64::from(tile) - 1),
            Self(_, tile) => return write!(f, "{tile}"),
        };
        f.write_char(letter.into())
    }
}
