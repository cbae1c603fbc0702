//! Finds a board's goal and its size among the other cells of its row, or the other keys of its object.

use slidebase::{Goal, Metric};
use slidebase_core::{
    limits::MAX_LINE_BYTES,
    puzzle::{Puzzle, TileSet},
    text::{Role, names_a_start, names_only_a_goal, resembles_board_of},
};

use crate::{item::Problem, settings::Settings, written::Written};

/// The keys of slidebase's own output that may hold a board, or look like one, and are no goal.
const OWN_KEYS: [&str; 13] = [
    "board", "reached", "id", "line", "rank", "count", "nodes", "moves", "played", "better",
    "tiles", "hints", "paths",
];

/// What the name of a column or a key says of its cells.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Named {
    /// It is such as `goal` or `target_state`, so it can be nothing else.
    Goal,
    /// It has such a word. A `target` that is no goal may be a number to learn, and an `end` a time.
    PerhapsGoal,
    NoGoal,
    Unknown,
}

impl Named {
    pub fn of(name: &str) -> Self {
        let last_key = name.rsplit('.').next().unwrap_or(name);
        match Role::of(name) {
            Role::Goal if names_only_a_goal(last_key) => Self::Goal,
            Role::Goal => Self::PerhapsGoal,
            Role::Labelled if names_a_start(name) || OWN_KEYS.contains(&last_key) => Self::NoGoal,
            _ => Self::Unknown,
        }
    }
}

/// A cell or a value that nothing else reads.
pub struct Field<'a> {
    pub name: &'a str,
    pub named: Named,
    pub text: &'a str,
}

/// The goal that some fields give a board. Any other board among them could be its goal too, and is refused.
pub fn find(
    start: &Written,
    fields: &[Field<'_>],
    settings: &Settings,
) -> Result<Option<Written>, Problem> {
    let Some(cells) = start.cells() else { return Ok(None) };
    let read = |field: &Field<'_>| Written::read(field.text, settings.expected);
    let fits = |field: &&Field<'_>| field.text.len() <= MAX_LINE_BYTES;
    let mut goal = None;
    let mut others = Vec::new();
    for field in fields.iter().filter(fits) {
        match field.named {
            Named::Goal | Named::PerhapsGoal => {
                let written = read(field);
                let is_goal = field.named == Named::Goal
                    || resembles_board_of(field.text, cells)
                    || start.with_goal(&written).is_ok();
                match goal {
                    None if is_goal => goal = Some(written),
                    Some(_) if is_goal => others.push((field.name, written)),
                    _ => {}
                }
            }
            Named::Unknown if may_be_board(field.text, cells, settings) => {
                let written = read(field);
                if start.with_goal(&written).is_ok() && written.cells() == Some(cells) {
                    others.push((field.name, written));
                }
            }
            Named::Unknown | Named::NoGoal => {}
        }
    }
    if others.is_empty() {
        return Ok(goal);
    }
    let (board, taken) = match &goal {
        Some(goal) => start.with_goal(goal)?,
        None => (
            start.alone().or_else(|_| start.with_goal(&others[0].1).map(|(board, _)| board))?,
            settings.usual_goal,
        ),
    };
    let puzzle = |goal: &Goal| Puzzle::new(goal, board.size(), Metric::default()).ok();
    for (name, other) in others {
        if puzzle(&start.with_goal(&other)?.1) != puzzle(&taken) {
            return Err(Problem::SecondBoard(name.to_owned()));
        }
    }
    Ok(goal)
}

/// A quick test that spares most notes the reader. A board has all but a few of the first digits, or of
/// the first letters.
fn may_be_board(text: &str, cells: usize, settings: &Settings) -> bool {
    const MOST_LACKING: usize = 2;
    let has_most_of = |first: u8| {
        let has = |sign: &u8| text.bytes().any(|byte| byte.eq_ignore_ascii_case(sign));
        (first..).take((cells - 1).min(8)).filter(|sign| !has(sign)).nth(MOST_LACKING).is_none()
    };
    let is_plain = text.is_ascii() && settings.expected.tile_set != TileSet::WithIdentical;
    text.len() + 1 >= cells && (!is_plain || has_most_of(b'1') || has_most_of(b'a'))
}

/// The names and the values of the fields that are short enough to be a size.
pub fn short_fields(fields: &[Field<'_>]) -> String {
    const LONGEST_SIZE: usize = "[16, 16]".len();
    let short = fields.iter().filter(|field| field.text.len() <= LONGEST_SIZE);
    short.map(|field| format!(" {} {}", field.name, field.text)).collect()
}

/// Whether a line above a sheet's rows gives a goal, as `Goal: snail` does.
pub fn is_stated_in(line: &str) -> bool {
    let is_goal = |text: &str| text.trim_matches([' ', ',']).parse::<Goal>().is_ok();
    line.split_once([':', '='])
        .is_some_and(|(label, text)| Role::of(label) == Role::Goal && is_goal(text))
}
