//! The ways to print a board.

use std::fmt::Write;

use anyhow::{Result, ensure};
use clap::Args;
use slidebase::Grid;

#[derive(Args, Clone, Copy)]
pub struct Printing {
    /// How boards are printed
    #[arg(long, value_enum, default_value_t, conflicts_with = "json")]
    pub style: Style,
    /// The character for the blank
    #[arg(long, value_name = "CHAR", default_value_t = '0', value_parser = blank, allow_hyphen_values = true, conflicts_with = "json")]
    pub blank: char,
}

fn blank(text: &str) -> Result<char, &'static str> {
    let is_visible = |c: char| c.is_ascii() || c.escape_debug().len() == 1;
    let is_clear = |c: &char| {
        is_visible(*c) && !c.is_control() && !matches!(c, '1'..='9' | 'a'..='f' | 'A'..='F')
    };
    text.parse().ok().filter(is_clear).ok_or("expected one printable character that is not a tile")
}

#[derive(Clone, Copy, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum Style {
    /// 1 2 3/4 5 0
    #[default]
    Rows,
    /// 1 2 3 4 5 0
    Flat,
    /// 123450, in hex above 9
    Digits,
    /// A line for each row, and an empty line between boards
    Grid,
}

impl Printing {
    /// A board with its line ending. `is_first` says that no board comes before it.
    pub fn board(self, board: &Grid, is_first: bool) -> Result<String> {
        let is_digits = self.style == Style::Digits;
        ensure!(
            !is_digits || board.numbers().all(|tile| tile < 16),
            "--style digits is limited to 16 cells"
        );
        let (between_tiles, between_rows) = match self.style {
            Style::Rows => (" ", "/"),
            Style::Flat => (" ", " "),
            Style::Digits => ("", ""),
            Style::Grid => (" ", "\n"),
        };
        let is_grid = self.style == Style::Grid;
        let largest_tile = board.numbers().max().unwrap_or(0);
        let width =
            if is_grid { largest_tile.checked_ilog10().unwrap_or(0) as usize + 1 } else { 1 };

        let mut text = String::from(if is_grid && !is_first { "\n" } else { "" });
        for (cell, tile) in board.numbers().enumerate() {
            if cell > 0 {
                let starts_row = cell.is_multiple_of(board.size().columns());
                text += if starts_row { between_rows } else { between_tiles };
            }
            if tile == 0 {
                write!(text, "{:>width$}", self.blank)?;
            } else if is_digits {
                write!(text, "{tile:x}")?;
            } else {
                write!(text, "{tile:>width$}")?;
            }
        }
        Ok(text + "\n")
    }
}
