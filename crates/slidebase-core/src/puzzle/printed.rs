//! Reads a board with no allocator, in the forms that slidebase prints: `1 2/3 0`, `1 2 3 0`, `1230` and
//! `ABC*`.

use arrayvec::ArrayVec;

use super::{
    alphabet::Alphabet,
    error::{Cause, InputError},
    size::Size,
    tiles::{Expected, Tiles},
};
use crate::limits::MAX_CELLS;

const BETWEEN_TILES: [char; 2] = [' ', ','];
const BLANKS: [char; 4] = ['x', 'X', '*', '_'];

pub fn read_one(text: &str, expected: Expected) -> Result<Tiles, InputError> {
    let text = text.trim();
    let alphabet = alphabet_of(text);
    let is_separated = text.contains(BETWEEN_TILES);
    let mut values = ArrayVec::<u32, MAX_CELLS>::new();
    let mut columns = None;
    for (above, row) in text.split('/').enumerate() {
        let before = values.len();
        // With nothing between the tiles, each character is one.
        let pieces = row.split_inclusive(|c| !is_separated || BETWEEN_TILES.contains(&c));
        let words = pieces.map(|piece| piece.trim_end_matches(BETWEEN_TILES));
        for word in words.filter(|word| !word.is_empty()) {
            let full = Cause::TooManyCells { cells: MAX_CELLS + 1 };
            values.try_push(value(word, alphabet)?).map_err(|_| full)?;
        }
        let cells = values.len() - before;
        let usual = *columns.get_or_insert(cells);
        if cells != usual {
            return Err(Cause::Ragged { row: above + 1, cells, usual }.into());
        }
    }
    let rows = text.split('/').count();
    let shape = (rows > 1).then(|| Size::new(rows, values.len() / rows)).transpose()?;
    let tiles =
        Tiles::new(values.iter().copied(), shape.or(expected.size), alphabet, expected.tile_set)?;
    if let Some(size) = expected.size {
        tiles.grid_of(size)?;
    }
    Ok(tiles)
}

fn alphabet_of(text: &str) -> Alphabet {
    let letter = text.chars().find(|c| c.is_ascii_alphabetic() && !BLANKS.contains(c));
    let has_numbers = text.contains(|c| matches!(c, '1'..='9'));
    letter.map_or(Alphabet::Numbers, |letter| Alphabet::with_letter(letter as u8, has_numbers))
}

fn value(word: &str, alphabet: Alphabet) -> Result<u32, Cause> {
    let found = word.chars().find(|c| !c.is_ascii_digit());
    match (found, word.len()) {
        (None, _) => word.parse::<u16>().map(u32::from).map_err(|_| Cause::HugeNumber),
        (Some(blank), 1) if BLANKS.contains(&blank) => Ok(0),
        (Some(found), 1) if found.is_ascii_alphabetic() => {
            alphabet.tile(found as u8).ok_or(Cause::Unexpected { found })
        }
        (Some(found), _) => Err(Cause::Unexpected { found }),
    }
}

#[cfg(all(test, feature = "alloc"))]
mod tests {
    use super::{Expected, read_one};

    #[test]
    fn it_agrees_with_the_full_reader() {
        let sound =
            ["1 2 3/4 5 0", "283104765", "AB*/DEC", "8,1,3,4,x,2,7,6,5", "123456789abcde0f"];
        for text in sound.into_iter().chain(["1 2/3", "1231", "12=0", "", "1 2 3 99999"]) {
            let grid = |tiles: Result<super::Tiles, _>| tiles.and_then(|tiles| tiles.grid()).ok();
            let own = grid(read_one(text, Expected::default()));
            assert_eq!(own, grid(crate::text::read_one(text, Expected::default())), "{text}");
            assert_eq!(own.is_some(), sound.contains(&text), "{text}");
        }
    }
}
