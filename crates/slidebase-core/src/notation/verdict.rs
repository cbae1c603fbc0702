use core::fmt;

/// What a list of moves amounts to. Its printed form starts with its [name](Verdict::name).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Verdict {
    /// The moves are a shortest path, or the claim `unsolvable` is true.
    Optimal,
    /// The moves reach the goal, but a shorter path exists.
    #[non_exhaustive]
    Solves {
        /// How many moves too long they are.
        extra: u64,
    },
    /// The moves reach the goal, but the distance was not proved. Its name is `solves`.
    #[non_exhaustive]
    Unproved {
        /// The fewest moves that they may be too long by.
        least_extra: u64,
        /// The most.
        most_extra: u64,
    },
    /// A move leaves the board, or names a tile that cannot slide.
    #[non_exhaustive]
    Illegal {
        /// Which move, counted from 1.
        number: u64,
    },
    /// The moves end elsewhere, or the claim `unsolvable` is false.
    Unsolved,
    /// No moves were found in a longer reply. Only grading such a reply gives this.
    Unreadable,
}

impl Verdict {
    /// `optimal`, `solves`, `illegal`, `unsolved` or `unreadable`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Optimal => "optimal",
            Self::Solves { .. } | Self::Unproved { .. } => "solves",
            Self::Illegal { .. } => "illegal",
            Self::Unsolved => "unsolved",
            Self::Unreadable => "unreadable",
        }
    }

    /// Whether the answer is right, shortest or not.
    pub fn is_accepted(self) -> bool {
        matches!(self, Self::Optimal | Self::Solves { .. } | Self::Unproved { .. })
    }
}

/// The verdict on a path that is too long by some number of moves in this range.
pub fn verdict_on_path(least_extra: u64, most_extra: u64) -> Verdict {
    if most_extra == 0 {
        Verdict::Optimal
    } else if least_extra == most_extra {
        Verdict::Solves { extra: most_extra }
    } else {
        Verdict::Unproved { least_extra, most_extra }
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())?;
        match self {
            Self::Optimal | Self::Unsolved | Self::Unreadable => Ok(()),
            Self::Solves { extra: 1 } => f.write_str(" (1 move too long)"),
            Self::Solves { extra } => write!(f, " ({extra} moves too long)"),
            Self::Unproved { least_extra, most_extra } => {
                write!(f, " (from {least_extra} to {most_extra} moves too long)")
            }
            Self::Illegal { number } => write!(f, " (move {number} cannot be made)"),
        }
    }
}
