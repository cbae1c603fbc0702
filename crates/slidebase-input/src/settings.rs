//! What the user has said about the input.

use std::{ops::Range, str::FromStr, sync::LazyLock};

use slidebase::{Goal, Notation, Tablebase};
use slidebase_core::puzzle::{Expected, TileSet};

use crate::item::{Answer, Problem};

/// How to read a file.
#[derive(Clone, Debug, Default)]
pub struct Settings {
    /// The size and the tiles of every board.
    pub expected: Expected,
    /// The column, or the key, that has the boards.
    pub column: Option<Column>,
    /// The column, or the key, that has someone's answer for each board.
    pub answers: Option<Column>,
    /// Whether a row that lacks its answer has a null one, and is no error.
    pub may_lack_answer: bool,
    /// The column, or the key, whose value names each answer.
    pub ids: Option<Column>,
    /// Whether the first row names the columns.
    pub header: Option<bool>,
    /// Where the boards' goals are.
    pub goals: Goals,
    /// The goal of a board that has none of its own.
    pub usual_goal: Goal,
    /// Set if each line is a board and its moves, or only moves.
    pub solve_lines: Option<SolveLines>,
}

/// What finds the board of a line that has only moves.
#[derive(Clone, Debug)]
pub struct SolveLines {
    /// It has the goal and the size.
    pub tablebase: Tablebase,
    /// How the moves are written.
    pub notation: Notation,
}

impl Settings {
    /// Those for boards that a tablebase is to answer.
    pub fn for_tablebase(tablebase: &Tablebase) -> Self {
        let goal = tablebase.goal().ok();
        let tile_set = goal.as_ref().map_or(TileSet::Distinct, TileSet::of);
        let expected = Expected { size: tablebase.size(), tile_set };
        Self { expected, usual_goal: goal.map_or(Goal::STANDARD, Goal::from), ..Self::default() }
    }

    /// The answer of a row that has this problem in its place.
    pub(crate) fn lacking_answer(&self, problem: Problem) -> Result<Answer, Problem> {
        if self.may_lack_answer { Ok(Answer::Null) } else { Err(problem) }
    }

    /// Whether the input must have columns or keys.
    pub(crate) fn names_a_column(&self) -> bool {
        self.column.is_some() || self.answers.is_some() || self.goal_column().is_some()
    }

    pub(crate) fn board_column(&self) -> &Column {
        static DEFAULT: LazyLock<Column> =
            LazyLock::new(|| Column { name: "board".to_owned(), places: None });
        self.column.as_ref().unwrap_or(&DEFAULT)
    }

    pub(crate) fn goal_column(&self) -> Option<&Column> {
        if let Goals::Column(column) = &self.goals { Some(column) } else { None }
    }

    /// Every column that is read.
    pub(crate) fn columns(&self) -> impl Iterator<Item = &Column> {
        [self.board_column()]
            .into_iter()
            .chain(self.goal_column())
            .chain(&self.answers)
            .chain(&self.ids)
    }
}

/// Where each board's goal is.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum Goals {
    /// Wherever a label, or the name of a column or a key, says so.
    #[default]
    Labelled,
    /// The user has named one. A label may still give it too.
    Given,
    /// After each board.
    Paired,
    /// In this column.
    Column(Column),
    /// Nowhere, since the question has none.
    Unwanted,
}

/// A column's name, its number from 1, or a range of numbers such as `2-10`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Column {
    pub(crate) name: String,
    /// Counted from 0, if the name is a number or a range.
    pub(crate) places: Option<Range<usize>>,
}

impl FromStr for Column {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let (first, last) = text.split_once('-').unwrap_or((text, text));
        let places = match (first.trim().parse::<usize>(), last.trim().parse()) {
            (Ok(0), Ok(_)) => return Err("columns are numbered from 1"),
            (Ok(first), Ok(last)) if first > last => return Err("the range runs backwards"),
            (Ok(first), Ok(last)) => Some(first - 1..last),
            _ => None,
        };
        Ok(Self { name: text.trim().to_owned(), places })
    }
}

/// The place of a name among others, in its own case or else in any.
pub(crate) fn place_of<'a>(
    name: &str,
    names: impl IntoIterator<Item = &'a String> + Clone,
) -> Option<usize> {
    let exact = names.clone().into_iter().position(|other| other == name);
    exact
        .or_else(|| names.into_iter().position(|other| other.to_lowercase() == name.to_lowercase()))
}
