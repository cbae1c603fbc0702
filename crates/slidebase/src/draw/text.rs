use super::{boards_along, label};
use crate::{Board, Notation, Path};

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
        let boards = boards_along(start, path);
        let goal = boards[boards.len() - 1];
        let cell_width = start.tiles().map(|tile| label(start, tile).len()).max().unwrap_or(1);
        let panel_width = start.size().columns() * (cell_width + 1) + 3;

        let mut panels = vec![self.panel("start", start, start, goal, cell_width)];
        for ((number, step), pair) in (1..).zip(path.moves()).zip(boards.windows(2)) {
            let caption = format!("{number}. {}", step.spell(pair[0], self.notation));
            panels.push(self.panel(&caption, pair[0], pair[1], goal, cell_width));
        }
        let across =
            (self.width.saturating_add(GUTTER.len()) / (panel_width + GUTTER.len())).max(1);
        let strip = |panels: &[Vec<String>]| {
            let line = |at: usize| {
                panels.iter().map(|panel| panel[at].as_str()).collect::<Vec<_>>().join(GUTTER)
            };
            (0..panels[0].len()).map(|at| format!("{}\n", line(at).trim_end())).collect::<String>()
        };
        panels.chunks(across).map(strip).collect::<Vec<_>>().join("\n")
    }

    /// The lines of one board, all equally wide.
    fn panel(
        &self,
        caption: &str,
        before: Board,
        board: Board,
        goal: Board,
        cell_width: usize,
    ) -> Vec<String> {
        let cell = |((tile, was), wanted): ((u8, u8), u8)| {
            let text = format!(
                "{:>cell_width$}",
                if tile == 0 { "·".to_owned() } else { label(board, tile) }
            );
            match (self.colour && tile != 0, tile != was, tile == wanted) {
                (true, true, _) => format!("{MOVED}{text}{PLAIN}"),
                (true, _, true) => format!("{HOME}{text}{PLAIN}"),
                _ => text,
            }
        };
        let cells: Vec<_> = board.tiles().zip(before.tiles()).zip(goal.tiles()).map(cell).collect();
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
