//! Reading moves in each notation.

use core::iter;

use super::style::Notation;
use crate::{
    Direction, Grid,
    puzzle::{Alphabet, Cause},
    text::plain_char,
};

/// One move as it was written.
#[derive(Clone, Copy)]
pub(super) enum Written {
    Steps(Direction, u32),
    Label(u32),
}

/// What parts moves in lists of the usual kinds, beside white space.
const PARTINGS: &str = ",;[](){}\"'`|.->=";

const WORDS: [&str; 4] = ["down", "left", "right", "up"];
const ARROWS: [&str; 4] = ["↓⬇⇩⇓", "←⬅⇦⇐", "→➡⇨⇒", "↑⬆⇧⇑"];

/// A direction as `Notation::Words` writes it.
pub(super) fn word(direction: Direction) -> &'static str {
    WORDS[direction as usize]
}

/// Whether an answer says that there is no path, in the words of any judge.
pub(super) fn claims_unsolvable(answer: &str) -> bool {
    let claim = answer.trim_matches(|c: char| c.is_whitespace() || ".\"'".contains(c));
    ["unsolvable", "This puzzle is not solvable", "Impossible", "-1"]
        .iter()
        .any(|it| it.eq_ignore_ascii_case(claim))
}

/// The moves in a text. Labels are those of `start`.
pub(super) fn read<'a>(
    text: &'a str,
    notation: Notation,
    start: Option<&Grid>,
) -> impl Iterator<Item = Result<Written, Cause>> + use<'a> {
    let alphabet = start.map_or(Alphabet::Numbers, |start| start.alphabet);
    let labels_are_digits = notation == Notation::Labels
        && start.is_some_and(|start| start.tiles().iter().all(|&tile| tile < 10));
    // In `U → L` the arrow only says "then".
    let has_names =
        text.contains(|c: char| c.is_ascii_alphabetic()) || notation == Notation::Labels;
    let is_spaced = text.match_indices('→').all(|(at, arrow)| {
        let (before, after) = (
            text[..at].trim_end().chars().next_back(),
            text[at + arrow.len()..].trim_start().chars().next(),
        );
        [before, after].iter().all(|it| it.is_some_and(|c| c.is_ascii_alphanumeric()))
    });
    let is_parting = move |c: &char| {
        c.is_whitespace()
            || PARTINGS.contains(*c)
            || *c == '\u{fe0f}'
            || (*c == '→' && has_names && is_spaced)
    };
    let mut chars = text.chars().filter_map(plain_char).peekable();
    let mut is_numbered = false;
    iter::from_fn(move || {
        loop {
            while chars.next_if(is_parting).is_some() {}
            let letter = chars.next_if(|c| !c.is_ascii_digit());
            let named = letter.and_then(|first| {
                let is_it = |&it: &Direction| {
                    it.letter() == first.to_ascii_lowercase() || ARROWS[it as usize].contains(first)
                };
                Direction::ALL.into_iter().find(is_it).filter(|_| notation != Notation::Labels)
            });
            if let Some(rest) = named.map(|it| &word(it)[1..])
                && chars.clone().take(rest.len()).map(|c| c.to_ascii_lowercase()).eq(rest.chars())
            {
                chars.nth(rest.len() - 1);
            }
            let mut number = None;
            // Where no tile has two digits, labels need nothing between them.
            while !(notation == Notation::Labels
                && (letter.is_some() || (labels_are_digits && number > Some(0))))
                && let Some(digit) =
                    chars.next_if(char::is_ascii_digit).and_then(|c| c.to_digit(10))
            {
                number = Some(number.unwrap_or(0_u32).saturating_mul(10).saturating_add(digit));
            }
            let mut ahead = chars.clone();
            let ends_item_number = number.is_some()
                && ahead.next().is_some_and(|c| ".):".contains(c))
                && ahead.next().is_some();
            return Some(match (notation, letter, named) {
                (Notation::Labels, None, _) => Ok(Written::Label(number?)),
                (Notation::Labels, Some(found), _) => {
                    let tile = found.is_ascii_alphabetic().then(|| alphabet.tile(found as u8));
                    tile.flatten().map(Written::Label).ok_or(Cause::NotALabel { found })
                }
                // The number of an item in a list.
                (_, None, _) if ends_item_number => {
                    chars.next();
                    is_numbered = true;
                    continue;
                }
                (_, None, _) => number.map(|_| Err(Cause::StrayCount))?,
                (_, Some(found), None) => Err(Cause::NotAMove { found }),
                (_, Some(found), _) if has_names && !found.is_ascii() => {
                    Err(Cause::ArrowAmongNames)
                }
                _ if is_numbered && ends_item_number => Err(Cause::CountOrItem),
                _ if number == Some(0) => Err(Cause::StrayCount),
                (Notation::Tile, _, Some(named)) => {
                    Ok(Written::Steps(named.opposite(), number.unwrap_or(1)))
                }
                (_, _, Some(named)) => Ok(Written::Steps(named, number.unwrap_or(1))),
            });
        }
    })
}
