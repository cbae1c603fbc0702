use super::film::Film;
use crate::{Board, Grid, Notation, Path};

const MOVED: &str = "\x1b[1;33m";
const HOME: &str = "\x1b[32m";
const PLAIN: &str = "\x1b[0m";
const GUTTER: &str = "  ";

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

    /// The boards along `path`, which solves `start`.
    pub fn draw(&self, start: Board, path: &Path) -> String {
        self.draw_film(&Film::new(start, &(*path).into()))
    }

    /// As [`Text::draw`], at any size. A last line says so if a solution is not proved shortest.
    pub fn draw_film(&self, film: &Film) -> String {
        let start = &film.boards[0];
        let cell_width =
            start.tiles().iter().map(|&tile| film.label(tile).len()).max().unwrap_or(1);
        let panel_width = start.size().columns() * (cell_width + 1) + 3;

        let mut panels = vec![self.panel("start", start, start, film, cell_width)];
        for ((number, step), pair) in (1..).zip(&film.moves).zip(film.boards.windows(2)) {
            let caption = format!("{number}. {}", step.spell_on(pair[0], self.notation));
            panels.push(self.panel(&caption, &pair[0], &pair[1], film, cell_width));
        }
        let across =
            (self.width.saturating_add(GUTTER.len()) / (panel_width + GUTTER.len())).max(1);
        let strip = |panels: &[Vec<String>]| {
            let line = |at: usize| {
                panels.iter().map(|panel| panel[at].as_str()).collect::<Vec<_>>().join(GUTTER)
            };
            (0..panels[0].len()).map(|at| format!("{}\n", line(at).trim_end())).collect::<String>()
        };
        panels
            .chunks(across)
            .map(strip)
            .chain(film.caveat().map(|line| line + "\n"))
            .collect::<Vec<_>>()
            .join("\n")
    }

    /// The lines of one board, all equally wide.
    fn panel(
        &self,
        caption: &str,
        before: &Grid,
        board: &Grid,
        film: &Film,
        cell_width: usize,
    ) -> Vec<String> {
        let cell = |((&tile, &was), &wanted): ((&u8, &u8), &u8)| {
            let text = format!(
                "{:>cell_width$}",
                if tile == 0 { "·".to_owned() } else { film.label(tile) }
            );
            match (self.colour && tile != 0, tile != was, tile == wanted) {
                (true, true, _) => format!("{MOVED}{text}{PLAIN}"),
                (true, _, true) => format!("{HOME}{text}{PLAIN}"),
                _ => text,
            }
        };
        let cells: Vec<_> =
            board.tiles().iter().zip(before.tiles()).zip(film.goal.tiles()).map(cell).collect();
        let inner = board.size().columns() * (cell_width + 1) + 1;
        let rule = "─".repeat(inner);
        let mut lines = vec![format!("{caption:0$}", inner + 2), format!("┌{rule}┐")];
        lines.extend(
            cells.chunks(board.size().columns()).map(|row| format!("│ {} │", row.join(" "))),
        );
        lines.push(format!("└{rule}┘"));
        lines
    }
}
