//! Boards side by side, for a terminal.

use slidebase_core::puzzle::raw;

use super::film::Film;
use crate::{
    Grid, Notation, Solution, StagedSolution,
    segment::{end_of, steps_of},
};

const BOLD_YELLOW: &str = "\x1b[1;33m";
const GREEN: &str = "\x1b[32m";
const RESET: &str = "\x1b[0m";
/// What stands between two boards.
const GUTTER: &str = "  ";
/// As many as a person keeps their place in.
const MOVES_A_GROUP: usize = 10;

/// Draws a solution for a terminal, board by board.
#[derive(Clone, Copy, Debug)]
pub struct Text {
    width: usize,
    colour: bool,
    notation: Notation,
}

impl Default for Text {
    fn default() -> Self {
        Self { width: 80, colour: false, notation: Notation::Blank }
    }
}

impl Text {
    /// 80 columns, no colour, and the blank's directions.
    pub fn new() -> Self {
        Self::default()
    }

    /// Puts as many boards side by side as fit in this many columns, and at least one.
    #[must_use]
    pub fn width(self, width: usize) -> Self {
        Self { width, ..self }
    }

    /// Whether ANSI colours mark the tiles that have just moved, and those that are home.
    #[must_use]
    pub fn colour(self, colour: bool) -> Self {
        Self { colour, ..self }
    }

    /// How the move above each board is written.
    #[must_use]
    pub fn notation(self, notation: Notation) -> Self {
        Self { notation, ..self }
    }

    /// The boards along some moves. A last line says so if a solution is not proved shortest.
    pub fn draw_film(&self, film: &Film) -> String {
        let panels = Panels::new(film, self.colour);
        let start = &film.boards[0];
        let mut drawn = vec![panels.draw("start", start, start)];
        for (index, spelled) in film.spell(self.notation).enumerate() {
            let caption = format!("{}. {spelled}", index + 1);
            drawn.push(panels.draw(&caption, &film.boards[index], &film.boards[index + 1]));
        }

        let mut strips = self.strips(&drawn, panels.width());
        if let Some(caveat) = film.caveat() {
            strips.push(caveat + "\n");
        }
        strips.join("\n")
    }

    /// The board after each stage, and then the tiles of each, and its moves in numbered groups of ten.
    pub fn draw_stages(&self, staged: &StagedSolution) -> String {
        let Some(first) = staged.stages.first() else { return String::new() };
        let film = Film::new(first.board, &staged.path);
        let panels = Panels::new(&film, self.colour);
        let mut drawn = vec![panels.draw("start", &first.board, &first.board)];
        let mut list = String::new();
        for (number, stage) in (1..).zip(&staged.stages) {
            let end = stage.path.moves().try_fold(stage.board, Grid::slide).unwrap_or(stage.board);
            // So many tiles move in a stage that marking them would only hide those that are home.
            drawn.push(panels.draw(&format!("stage {number}"), &end, &end));

            let labels: Vec<_> = stage.tiles.iter().map(|&tile| film.label(tile)).collect();
            let length = match stage.path.len() {
                0 => "home already".to_owned(),
                1 => "1 move".to_owned(),
                moves => format!("{moves} moves"),
            };
            list += &format!("stage {number} ({}): {length}\n", labels.join(" "));
            list += &self.groups(stage.board, &stage.path);
        }
        let mut strips = self.strips(&drawn, panels.width());
        strips.push(list);
        strips.join("\n")
    }

    /// A line for each group of a path's moves, after the number of its first.
    fn groups(&self, mut board: Grid, path: &Solution) -> String {
        let moves: Vec<_> = path.moves().collect();
        let mut lines = String::new();
        for (first, group) in (1..).step_by(MOVES_A_GROUP).zip(moves.chunks(MOVES_A_GROUP)) {
            let part = raw::solution(steps_of(group).collect(), path.metric(), 0);
            lines += &format!("{first:>5}. {}\n", part.spell(board, self.notation));
            board = end_of(board, group).unwrap_or(board);
        }
        lines
    }

    /// Puts as many panels in each strip as fit.
    fn strips(&self, panels: &[Vec<String>], panel_width: usize) -> Vec<String> {
        // The last panel of a strip needs no gutter after it.
        let room = self.width.saturating_add(GUTTER.len());
        let panels_per_strip = (room / (panel_width + GUTTER.len())).max(1);
        panels.chunks(panels_per_strip).map(side_by_side).collect()
    }
}

/// Joins panels, each a list of lines, into one strip.
fn side_by_side(panels: &[Vec<String>]) -> String {
    let mut strip = String::new();
    for line in 0..panels[0].len() {
        let pieces: Vec<_> = panels.iter().map(|panel| panel[line].as_str()).collect();
        strip.push_str(pieces.join(GUTTER).trim_end());
        strip.push('\n');
    }
    strip
}

/// Draws a film's boards as panels: a caption, and under it the board in a frame.
struct Panels<'a> {
    film: &'a Film,
    has_colour: bool,
    /// The length of the longest label.
    cell_width: usize,
}

impl<'a> Panels<'a> {
    fn new(film: &'a Film, has_colour: bool) -> Self {
        let label_widths = film.boards[0].tiles().iter().map(|&tile| film.label(tile).len());
        Self { film, has_colour, cell_width: label_widths.max().unwrap_or(1) }
    }

    /// The width inside the frame, with a space on each side of every cell.
    fn inner_width(&self) -> usize {
        self.film.boards[0].size().columns() * (self.cell_width + 1) + 1
    }

    fn width(&self) -> usize {
        self.inner_width() + 2
    }

    /// The lines of the panel for `board`, which one move has made of `before`.
    fn draw(&self, caption: &str, before: &Grid, board: &Grid) -> Vec<String> {
        let size = board.size();
        let cells: Vec<_> =
            (0..size.cells()).map(|cell| self.draw_cell(cell, before, board)).collect();
        let width = self.width();
        let edge = "─".repeat(self.inner_width());

        let mut lines = vec![format!("{caption:width$}"), format!("┌{edge}┐")];
        for row in cells.chunks(size.columns()) {
            lines.push(format!("│ {} │", row.join(" ")));
        }
        lines.push(format!("└{edge}┘"));
        lines
    }

    fn draw_cell(&self, cell: usize, before: &Grid, board: &Grid) -> String {
        let width = self.cell_width;
        let tile = board.tiles()[cell];
        if tile == 0 {
            return format!("{:>width$}", "·");
        }
        let label = format!("{:>width$}", self.film.label(tile));
        let has_moved = tile != before.tiles()[cell];
        let is_home = self.film.goal.tiles().get(cell) == Some(&tile);
        if self.has_colour && has_moved {
            format!("{BOLD_YELLOW}{label}{RESET}")
        } else if self.has_colour && is_home {
            format!("{GREEN}{label}{RESET}")
        } else {
            label
        }
    }
}
