//! Reading moves in each notation.

use core::iter;

use super::style::Notation;
use crate::{Direction, Grid, puzzle::Cause, text::plain_char};

/// One move as it was written.
#[derive(Clone, Copy)]
pub(super) enum Written {
    Steps(Direction, u32),
    Label(u32),
}

/// The moves in a text. `start` has the labels.
pub(super) fn read<'a>(
    text: &'a str,
    notation: Notation,
    start: &Grid,
) -> impl Iterator<Item = Result<Written, Cause>> + use<'a> {
    let alphabet = start.alphabet;
    let labels_are_digits = notation == Notation::Labels && start.size().cells() <= 10;
    let mut chars = text.chars().filter_map(plain_char).peekable();
    iter::from_fn(move || {
        while chars.next_if(|c| c.is_whitespace() || ",;[]\"'".contains(*c)).is_some() {}
        let letter = chars.next_if(|c| !c.is_ascii_digit());
        let mut number = || {
            let mut number = None;
            // Where no tile has two digits, labels need nothing between them.
            while !(labels_are_digits && number > Some(0))
                && let Some(digit) =
                    chars.next_if(char::is_ascii_digit).and_then(|c| c.to_digit(10))
            {
                number = Some(number.unwrap_or(0_u32).saturating_mul(10).saturating_add(digit));
            }
            number
        };
        Some(match (notation, letter) {
            (Notation::Labels, None) => Ok(Written::Label(number()?)),
            (Notation::Labels, Some(found)) => {
                let tile = found.is_ascii_alphabetic().then(|| alphabet.tile(found as u8));
                tile.flatten().map(Written::Label).ok_or(Cause::NotALabel { found })
            }
            (_, None) => number().map(|_| Err(Cause::StrayCount))?,
            (_, Some(found)) => {
                let named =
                    Direction::ALL.into_iter().find(|d| d.letter() == found.to_ascii_lowercase());
                let blank_goes =
                    |d: Direction| if notation == Notation::Tile { d.opposite() } else { d };
                match (named.map(blank_goes), number().unwrap_or(1)) {
                    (None, _) => Err(Cause::NotAMove { found }),
                    (_, 0) => Err(Cause::StrayCount),
                    (Some(direction), count) => Ok(Written::Steps(direction, count)),
                }
            }
        })
    })
}
