//! The contest problems.

use std::io::{self, Write};

use slidebase::{Board, Grid, Solution};

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub enum Format {
    /// n, then n boards of ABCDE*: 1 if ABCDE* reaches it, else 0
    Reach2x3,
    /// n, then n pairs of nine digits: the fewest moves, or Impossible
    Pairs,
    /// Nine digits a board, to 123804765: the fewest moves, or -1 (Luogu P1379)
    P1379,
    /// Nine tokens a board, x the blank: the path, or unsolvable (HDU 1043, POJ 1077)
    Hdu1043,
    /// n, then n starts and targets, X the blank: the length and the path (HDU 3567)
    Hdu3567,
    /// n, then n 4x4 grids: the path in upper case (UVa 10181)
    Uva10181,
}

impl Format {
    /// The goal or, where each case has its own, just a board of the right size.
    pub fn goal(self) -> Result<Board, slidebase::InputError> {
        match self {
            Self::Reach2x3 => "ABCDE*",
            Self::P1379 => "123804765",
            Self::Uva10181 => "123456789abcdef0",
            Self::Pairs | Self::Hdu1043 | Self::Hdu3567 => "123456780",
        }
        .parse()
    }

    /// Whether the input starts with the number of cases.
    pub fn has_count(self) -> bool {
        !matches!(self, Self::P1379 | Self::Hdu1043)
    }

    /// Whether each case has a goal after its start.
    pub fn has_pairs(self) -> bool {
        matches!(self, Self::Pairs | Self::Hdu3567)
    }

    /// A board as the input has it, with its line ends.
    pub fn spell(self, board: &Grid) -> String {
        let tile = |&tile: &u8| match (self, tile) {
            (Self::Reach2x3, 0) => "*".to_owned(),
            (Self::Reach2x3, _) => char::from(b'A' + tile - 1).to_string(),
            (Self::Hdu1043, 0) => "x".to_owned(),
            (Self::Hdu3567, 0) => "X".to_owned(),
            _ => tile.to_string(),
        };
        let between = if matches!(self, Self::Hdu1043 | Self::Uva10181) { " " } else { "" };
        let tiles_per_line = if self == Self::Uva10181 { 4 } else { board.tiles().len() };
        let mut text = String::new();
        for line in board.tiles().chunks(tiles_per_line) {
            let tiles: Vec<_> = line.iter().map(tile).collect();
            text += &tiles.join(between);
            text.push('\n');
        }
        text
    }

    /// Writes the answer to a case, whose shortest path this is.
    pub fn answer(self, number: u64, path: Option<&Solution>, out: &mut Vec<u8>) -> io::Result<()> {
        match (self, &path) {
            (Self::Reach2x3, _) => writeln!(out, "{}", u8::from(path.is_some())),
            (Self::Pairs | Self::P1379, Some(path)) => writeln!(out, "{}", path.len()),
            (Self::Pairs, None) => writeln!(out, "Impossible"),
            (Self::P1379, None) => writeln!(out, "-1"),
            (Self::Hdu1043, Some(path)) => writeln!(out, "{path}"),
            (Self::Hdu1043, None) => writeln!(out, "unsolvable"),
            (Self::Hdu3567, Some(path)) => writeln!(out, "Case {number}: {}\n{path}", path.len()),
            (Self::Hdu3567, None) => writeln!(out, "Case {number}: -1\n"),
            (Self::Uva10181, Some(path)) => writeln!(out, "{}", path.to_string().to_uppercase()),
            (Self::Uva10181, None) => writeln!(out, "This puzzle is not solvable."),
        }
    }

    /// The tile that a character of the input stands for.
    pub fn tile(self, c: char) -> Option<u8> {
        match (self, c) {
            (Self::Reach2x3, '*') => Some(0),
            (Self::Reach2x3, 'A'..='E') => Some(c as u8 - b'A' + 1),
            (Self::Reach2x3, _) => None,
            (_, 'x' | 'X') => Some(0),
            _ => c.to_digit(10).map(|digit| digit as u8),
        }
    }
}
