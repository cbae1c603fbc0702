//! What the planner is asked.

use crate::Effort;

/// The work in hand of a call that goes on for as long as its user likes, such as a game.
pub const MANY_BOARDS: usize = usize::MAX;

/// What is wanted for each board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Question {
    /// The fewest moves, where they can be proved, and otherwise bounds.
    Distance,
    /// As `Distance`, with the path that the manual promises.
    Path,
    /// Something that only a whole proof gives, such as a hint or every shortest path.
    AllPaths,
    /// What a whole table says of all its boards, such as their number at each distance.
    WholeTable,
    /// A lower bound, at once.
    Bound,
    /// A short path, at once.
    Quick(Effort),
    /// Boards whose quick bounds at this effort lie in a range.
    Level(Effort),
    /// What is known of the distance without a long search, beside a wrong answer.
    PartialCredit,
    /// As `PartialCredit`, for one of many right answers that are summed up, which is worth more effort.
    Overview,
    /// A shortest path if an open table has it, and otherwise whatever needs no table.
    Instant,
}

impl Question {
    /// Whether a timeout and a checkpoint apply. The other questions are always answered soon.
    pub fn may_take_long(self) -> bool {
        matches!(
            self,
            Self::Distance | Self::Path | Self::AllPaths | Self::PartialCredit | Self::Overview
        )
    }
}
