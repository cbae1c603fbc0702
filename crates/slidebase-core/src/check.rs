//! Reading someone else's moves, and judging them.

use core::{fmt, iter};

use crate::{Board, Direction, InputError, Metric, Move, Notation, error::Cause, text::plain_char};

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
    /// A move leaves the board, or names a tile that cannot slide.
    #[non_exhaustive]
    Illegal {
        /// Which move, counted from 1.
        number: u64,
    },
    /// The moves end elsewhere, or the claim `unsolvable` is false.
    Unsolved,
}

impl Verdict {
    /// `optimal`, `solves`, `illegal` or `unsolved`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Optimal => "optimal",
            Self::Solves { .. } => "solves",
            Self::Illegal { .. } => "illegal",
            Self::Unsolved => "unsolved",
        }
    }

    /// Whether the answer is right, shortest or not.
    pub fn is_accepted(self) -> bool {
        matches!(self, Self::Optimal | Self::Solves { .. })
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())?;
        match self {
            Self::Optimal | Self::Unsolved => Ok(()),
            Self::Solves { extra: 1 } => f.write_str(" (1 move too long)"),
            Self::Solves { extra } => write!(f, " ({extra} moves too long)"),
            Self::Illegal { number } => write!(f, " (move {number} cannot be made)"),
        }
    }
}

/// How far replaying gets without a table.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Replay {
    /// The verdict does not depend on the distance.
    Decided(Verdict),
    /// The goal was reached in this many moves.
    Arrived(u64),
}

impl Replay {
    /// The verdict. `distance` is asked only if it matters.
    pub fn verdict<E>(
        self,
        distance: impl FnOnce() -> Result<Option<u32>, E>,
    ) -> Result<Verdict, E> {
        Ok(match self {
            Self::Decided(verdict) => verdict,
            Self::Arrived(moves) => match moves.saturating_sub(distance()?.unwrap_or(0).into()) {
                0 => Verdict::Optimal,
                extra => Verdict::Solves { extra },
            },
        })
    }
}

/// Plays `moves` from `start`. Text that is not moves at all is an error, wherever it stands.
pub fn replay(
    start: Board,
    goal: Board,
    metric: Metric,
    moves: &str,
    notation: Notation,
) -> Result<Replay, InputError> {
    if moves.trim().eq_ignore_ascii_case("unsolvable") {
        return Ok(Replay::Decided(if start.can_reach(goal) {
            Verdict::Unsolved
        } else {
            Verdict::Optimal
        }));
    }
    read(moves, notation, start).try_for_each(|written| written.map(drop))?;

    let (mut board, mut made, mut last) = (start, 0, None);
    for written in read(moves, notation, start) {
        let (step, repeats) = match written? {
            Written::Steps(direction, count) => (Some(direction.into()), count),
            Written::Label(tile) => (move_of(board, tile, metric), 1),
        };
        for _ in 0..repeats {
            let continues = metric == Metric::Mtm && notation != Notation::Labels && step == last;
            made += u64::from(!continues);
            let Some(after) = step.and_then(|step| board.slide(step)) else {
                return Ok(Replay::Decided(Verdict::Illegal { number: made }));
            };
            (board, last) = (after, step);
        }
    }
    Ok(if board == goal { Replay::Arrived(made) } else { Replay::Decided(Verdict::Unsolved) })
}

/// The move whose farthest tile is `tile`.
fn move_of(board: Board, tile: u32, metric: Metric) -> Option<Move> {
    let lengths = |direction| (1..=metric.reach()).map(move |tiles| Move { direction, tiles });
    let ends_at_tile = |after: Board| u32::from(board.tile(after.blank())) == tile;
    Direction::ALL
        .into_iter()
        .flat_map(lengths)
        .find(|&step| board.slide(step).is_some_and(ends_at_tile))
}

enum Written {
    Steps(Direction, u32),
    Label(u32),
}

fn read(
    text: &str,
    notation: Notation,
    start: Board,
) -> impl Iterator<Item = Result<Written, Cause>> {
    let labels_are_digits = notation == Notation::Labels && start.size().cells() <= 10;
    let mut chars = text.chars().filter_map(plain_char).peekable();
    iter::from_fn(move || {
        while chars.next_if(|c| c.is_whitespace() || ",;[]\"'".contains(*c)).is_some() {}
        let letter = chars.next_if(|c| !c.is_ascii_digit());
        let mut number = || {
            let mut number = None;
            // Where no tile has two digits, labels need nothing between them.
            while !(labels_are_digits && number > Some(0))
                && let Some(digit) =
                    chars.next_if(char::is_ascii_digit).and_then(|c| c.to_digit(10))
            {
                number = Some(number.unwrap_or(0_u32).saturating_mul(10).saturating_add(digit));
            }
            number
        };
        Some(match (notation, letter) {
            (Notation::Labels, None) => Ok(Written::Label(number()?)),
            (Notation::Labels, Some(found)) => {
                let tile = found.is_ascii_alphabetic().then(|| start.alphabet.tile(found as u8));
                tile.flatten().map(Written::Label).ok_or(Cause::NotALabel { found })
            }
            (_, None) => number().map(|_| Err(Cause::StrayCount))?,
            (_, Some(found)) => {
                let named =
                    Direction::ALL.into_iter().find(|d| d.letter() == found.to_ascii_lowercase());
                let blank_goes =
                    |d: Direction| if notation == Notation::Tile { d.opposite() } else { d };
                match (named.map(blank_goes), number().unwrap_or(1)) {
                    (None, _) => Err(Cause::NotAMove { found }),
                    (_, 0) => Err(Cause::StrayCount),
                    (Some(direction), count) => Ok(Written::Steps(direction, count)),
                }
            }
        })
    })
}
