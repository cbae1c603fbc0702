use arrayvec::ArrayString;

use crate::{Direction, puzzle::Cause};

/// Room for a word such as `north`, or for an emoji.
const LONGEST_SYMBOL: usize = 8;

/// Four symbols of the user's for the directions, from [`Notation::with_letters`](super::Notation::with_letters).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Letters {
    /// For each direction of the blank, in the order of `Direction`.
    symbols: [ArrayString<LONGEST_SYMBOL>; 4],
    /// Whether the user named the tiles' directions.
    pub(super) name_tiles: bool,
}

impl Letters {
    /// Reads the symbols for up, down, left and right, with commas between them.
    pub(super) fn parse(text: &str, name_tiles: bool) -> Result<Self, Cause> {
        const ORDER: [Direction; 4] =
            [Direction::Up, Direction::Down, Direction::Left, Direction::Right];
        if text.split(',').count() != ORDER.len() {
            return Err(Cause::NotLetters);
        }
        let mut symbols = [ArrayString::new(); 4];
        for (named, symbol) in ORDER.into_iter().zip(text.split(',').map(str::trim)) {
            // An emoji's selector is dropped from the moves too.
            let symbol = symbol.trim_end_matches('\u{fe0f}');
            let is_clear = !symbol.is_empty()
                && !symbol.contains(|c: char| c.is_whitespace() || c.is_control());
            if !is_clear || symbols.iter().any(|other| other == symbol) {
                return Err(Cause::NotLetters);
            }
            symbols[named as usize] = ArrayString::from(symbol).map_err(|_| Cause::NotLetters)?;
        }
        let letters = Self { symbols, name_tiles: false };
        Ok(if name_tiles { letters.reversed() } else { letters })
    }

    /// The same symbols, for the tiles if these are for the blank, and the other way round.
    pub(super) fn reversed(self) -> Self {
        let symbols = Direction::ALL.map(|direction| self.symbols[direction.opposite() as usize]);
        Self { symbols, name_tiles: !self.name_tiles }
    }

    /// The symbol for a step of the blank.
    pub(super) fn symbol(&self, direction: Direction) -> &str {
        &self.symbols[direction as usize]
    }

    /// Whether a path needs spaces to be read back.
    pub(super) fn need_spaces(&self) -> bool {
        self.symbols.iter().any(|symbol| symbol.chars().count() > 1)
    }
}

#[cfg(feature = "alloc")]
impl Letters {
    pub(super) fn have_digits(&self) -> bool {
        self.symbols.iter().any(|symbol| symbol.contains(|c: char| c.is_ascii_digit()))
    }

    /// The longest symbol that a text starts with, in its own case or else in any, and its bytes.
    pub(super) fn at_start_of(&self, text: &str) -> Option<(Direction, usize)> {
        let found = Direction::ALL.into_iter().filter_map(|direction| {
            let symbol = self.symbol(direction);
            let start =
                text.get(..symbol.len()).filter(|start| start.eq_ignore_ascii_case(symbol))?;
            Some((symbol.len(), start == symbol, direction))
        });
        found.max().map(|(bytes, _, direction)| (direction, bytes))
    }
}
