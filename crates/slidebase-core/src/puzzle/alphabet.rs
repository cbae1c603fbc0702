use core::fmt::{self, Write};

/// How a board's text spelt its tiles.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Alphabet {
    /// 1, 2, 3 and so on.
    Numbers,
    /// 0, 1, 2 and so on, with -1 for the blank.
    NumbersFromZero,
    /// A picture's own numbers: 1, 2, 3 and so on, without this one.
    NumbersWithout(u8),
    /// A, B, C and so on.
    UpperLetters,
    /// a, b, c and so on.
    LowerLetters,
    /// 1 to 9, then A, B, C and so on.
    UpperHex,
    /// 1 to 9, then a, b, c and so on.
    LowerHex,
}

impl Alphabet {
    /// The name of a tile.
    pub fn label(self, tile: u32) -> impl fmt::Display {
        Label(self, tile)
    }

    /// That of a board which has this letter, and numbers too or not.
    pub(crate) fn with_letter(letter: u8, has_numbers: bool) -> Self {
        match (letter.is_ascii_uppercase(), has_numbers) {
            (true, false) => Self::UpperLetters,
            (false, false) => Self::LowerLetters,
            (true, true) => Self::UpperHex,
            (false, true) => Self::LowerHex,
        }
    }

    /// That of the same tiles as numbers. Only a picture's own numbers are more than a spelling.
    pub(crate) fn without_spelling(self) -> Self {
        if matches!(self, Self::NumbersWithout(_)) { self } else { Self::Numbers }
    }

    /// The number that a tile is printed as. Only a picture's own numbers differ from the tiles.
    #[inline]
    pub fn number(self, tile: u8) -> u8 {
        match self {
            Self::NumbersWithout(lacking) if tile >= lacking => tile.saturating_add(1),
            _ => tile,
        }
    }

    /// The tile that a number names, if any.
    pub(crate) fn tile_numbered(self, number: u32) -> Option<u32> {
        match self {
            Self::NumbersFromZero => number.checked_add(1),
            Self::NumbersWithout(lacking) if number == lacking.into() => None,
            Self::NumbersWithout(lacking) if number > lacking.into() => Some(number - 1),
            _ => Some(number),
        }
    }

    /// The tile that a letter names, if this alphabet has letters.
    pub(crate) fn tile(self, letter: u8) -> Option<u32> {
        let place = u32::from(letter.to_ascii_lowercase().checked_sub(b'a')?);
        match self {
            Self::Numbers | Self::NumbersFromZero | Self::NumbersWithout(_) => None,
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
            Self(Alphabet::NumbersWithout(lacking), tile) if tile >= lacking.into() => {
                return write!(f, "{}", u64::from(tile) + 1);
            }
            Self(_, tile) => return write!(f, "{tile}"),
        };
        f.write_char(letter.into())
    }
}
