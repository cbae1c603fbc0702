//! A hint for users whose course or contest has another goal than the default.

use slidebase::{Grid, Tablebase};
use slidebase_input::Item;

use crate::report;

/// The first boards of an input say enough of the rest.
const MOST_SAMPLED: usize = 64;

/// Looks at the first boards that have no goal of their own.
pub struct OtherGoals<'a> {
    tablebase: &'a Tablebase,
    boards: Vec<Grid>,
    has_suggested: bool,
}

impl<'a> OtherGoals<'a> {
    pub fn new(tablebase: &'a Tablebase) -> Self {
        Self { tablebase, boards: Vec::new(), has_suggested: false }
    }

    pub fn add_items(&mut self, items: &[Item]) {
        let packed = items
            .iter()
            .filter_map(|item| if let Item::Boards(run) = item { Some(&run.boards) } else { None });
        let others = items.iter().filter_map(|item| match item {
            Item::Case(case) if case.goal.is_none() => Some(case.board),
            _ => None,
        });
        self.add_boards(packed.flatten().map(|&board| board.into()).chain(others));
    }

    /// It speaks before the boards are answered, since a search for the wrong goal can take hours.
    pub fn add_boards(&mut self, boards: impl IntoIterator<Item = Grid>) {
        let before = self.boards.len();
        self.boards.extend(boards.into_iter().take(MOST_SAMPLED - before));
        if self.has_suggested || self.boards.len() == before {
            return;
        }
        if let Some(name) = self.tablebase.likelier_goal(&self.boards) {
            let subject =
                if self.boards.len() == 1 { "the board seems" } else { "the boards seem" };
            report::note(format_args!("{subject} to be meant for --goal {name}"));
            self.has_suggested = true;
        }
    }

    pub fn finish(self) {
        if let [board] = self.boards[..]
            && !self.has_suggested
            && self.tablebase.is_solvable(board).is_ok_and(|is_solvable| !is_solvable)
        {
            report::note("exchanging any two tiles would make the board solvable");
        }
    }
}
