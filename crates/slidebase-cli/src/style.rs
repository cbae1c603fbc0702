//! The ways to print a board.

use slidebase::Board;

use crate::flags::Printing;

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
    pub fn board(self, board: Board, is_first: bool) -> String {
        let (between_tiles, between_rows) = match self.style {
            Style::Rows => (" ", "/"),
            Style::Flat => (" ", " "),
            Style::Digits => ("", ""),
            Style::Grid => (" ", "\n"),
        };
        let is_grid = self.style == Style::Grid;
        let mut text = String::from(if is_grid && !is_first { "\n" } else { "" });
        for (cell, tile) in board.tiles().enumerate() {
            if cell > 0 {
                text += if cell.is_multiple_of(board.size().columns()) {
                    between_rows
                } else {
                    between_tiles
                };
            }
            let is_teen = tile > 9 && self.style != Style::Digits;
            if is_teen || (is_grid && board.size().cells() > 10) {
                text.push(if is_teen { '1' } else { ' ' });
            }
            let digit = if is_teen { tile - 10 } else { tile };
            text.push(if tile == 0 {
                self.blank
            } else {
                b"0123456789abcdef"[usize::from(digit)].into()
            });
        }
        text + "\n"
    }
}
