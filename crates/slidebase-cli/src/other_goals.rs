//! A hint for users whose course or contest has another goal than the default.

use slidebase::{AnyBoard, Goal, Tablebase};
use slidebase_input::Item;

use crate::report;

/// Notices when no board reaches the goal, and all of them reach another named one.
pub struct OtherGoals {
    candidates: Vec<(&'static str, Goal)>,
    boards: u64,
}

impl OtherGoals {
    pub fn new() -> Self {
        let candidates = vec![
            ("standard", Goal::STANDARD),
            ("snail", Goal::SNAIL),
            ("blank-first", Goal::BLANK_FIRST),
        ];
        Self { candidates, boards: 0 }
    }

    pub fn add_items(&mut self, tablebase: &Tablebase, items: &[Item]) {
        for item in items {
            if self.candidates.is_empty() {
                return;
            }
            match item {
                Item::Boards(run) => self.add_boards(tablebase, &run.boards),
                Item::Case(case) if case.goal.is_none() => {
                    self.add_boards(tablebase, &[case.board])
                }
                Item::Case(_) => self.candidates.clear(),
                _ => {}
            }
        }
    }

    /// Takes note of some boards of one size.
    pub fn add_boards(&mut self, tablebase: &Tablebase, boards: &[impl AnyBoard]) {
        let Ok(goal) = tablebase.goal_at(boards[0].size()) else { return };
        // Boards fall into two halves, so a goal that the goal cannot reach is one that they can.
        self.candidates.retain(|(_, other)| {
            other.grid(goal.size()).is_ok_and(|other| !other.can_reach(&goal))
        });
        for &board in boards {
            if self.candidates.is_empty() || tablebase.is_solvable(board).unwrap_or(true) {
                return self.candidates.clear();
            }
            self.boards += 1;
        }
    }

    pub fn suggest(&self) {
        if self.boards > 0 && !self.candidates.is_empty() {
            let flags: Vec<_> =
                self.candidates.iter().map(|(name, _)| format!("--goal {name}")).collect();
            let subject = if self.boards == 1 { "the board is" } else { "every board is" };
            report::note(format_args!(
                "{subject} unsolvable for this goal, but solvable with {}",
                flags.join(" or ")
            ));
        }
    }
}
