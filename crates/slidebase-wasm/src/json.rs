//! Writes answers. A JSON library would add a tenth to the download.

use std::fmt::Display;

use slidebase::{Grid, Notation, Solution, Turn};

pub const NULL: &str = "null";

/// An object, from its keys and their values as JSON.
macro_rules! object {
    ($($key:ident: $value:expr),+ $(,)?) => {{
        let members = [$(format!("\"{}\":{}", stringify!($key), $value)),+];
        format!("{{{}}}", members.join(","))
    }};
}

pub(crate) use object;

pub fn or_null(json: Option<impl Display>) -> String {
    match json {
        Some(json) => json.to_string(),
        None => NULL.to_owned(),
    }
}

pub fn list(items: impl IntoIterator<Item = impl Display>) -> String {
    let items: Vec<String> = items.into_iter().map(|item| item.to_string()).collect();
    format!("[{}]", items.join(","))
}

/// The library's own text as a string. It has no backslash, and no control code but the line end.
pub fn quoted(text: impl Display) -> String {
    let escaped = text.to_string().replace('"', "\\\"").replace('\n', "\\n");
    format!("\"{escaped}\"")
}

pub fn board(board: &Grid) -> String {
    object! {
        rows: board.size().rows(),
        columns: board.size().columns(),
        tiles: list(board.tiles()),
    }
}

pub fn solution(path: &Solution, start: Grid, notation: Notation) -> String {
    object! {
        moves: quoted(path.spell(start, notation)),
        length: path.len(),
        atLeast: path.at_least(),
        shortest: path.is_shortest(),
    }
}

pub fn turn(turn: Turn) -> String {
    object! {
        direction: quoted(turn.direction().letter()),
        tile: turn.tile(),
        cell: turn.cell(),
    }
}
