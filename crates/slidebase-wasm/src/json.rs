//! Writes answers. A JSON library would add a tenth to the download.

use std::fmt::Display;

use slidebase::{Grid, Notation, Solution, Turn};

/// An object, from its keys and their values as JSON.
macro_rules! object {
    ($($key:ident: $value:expr),+ $(,)?) => {
        format!("{{{}}}", [$(format!("\"{}\":{}", stringify!($key), $value)),+].join(","))
    };
}

pub(crate) use object;

pub fn or_null(json: Option<impl Display>) -> String {
    json.map_or_else(|| "null".to_owned(), |json| json.to_string())
}

pub fn list(items: impl IntoIterator<Item = impl Display>) -> String {
    format!("[{}]", items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(","))
}

/// The library's own text as a string. It has no backslash, and no control code but the line end.
pub fn quoted(text: impl Display) -> String {
    format!("\"{}\"", text.to_string().replace('"', "\\\"").replace('\n', "\\n"))
}

pub fn board(board: &Grid) -> String {
    object!(rows: board.size().rows(), columns: board.size().columns(), tiles: list(board.tiles()))
}

pub fn solution(path: &Solution, start: Grid, notation: Notation) -> String {
    object!(moves: quoted(path.spell(start, notation)), length: path.len(), atLeast: path.at_least(), shortest: path.is_shortest())
}

pub fn turn(turn: Turn) -> String {
    object!(direction: quoted(turn.direction().letter()), tile: turn.tile(), cell: turn.cell())
}
