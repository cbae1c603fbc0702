//! Where the boards of a scramble come from.

use std::{ops::RangeInclusive, sync::Arc};

use slidebase_core::puzzle::{Alphabet, Puzzle, raw};

use super::{Drawn, Wanted, along_paths::AlongPaths, levels::Levels, random::Random};
use crate::{
    Effort, Error, Goal, TableError, Tablebase,
    planner::{CompleteTable, MANY_BOARDS, Method, Question, plan},
    refusal::NoScramble,
    tables::{LookUp, count_at},
};

/// Distances that have up to this many boards are listed. Drawing at random finds the others quickly.
const MOST_LISTED: usize = 1 << 20;
/// Far more draws than a sound table ever needs for one board.
const MOST_DRAWS: usize = 1 << 16;

#[derive(Clone)]
pub enum Source {
    /// Any board that is solvable, or any that is not.
    Half {
        solvable: bool,
    },
    /// Either half, by the toss of a coin.
    Mixed,
    /// Any solvable board that meets the goal of this other puzzle.
    Keeping(Box<Puzzle>),
    /// The few entries that a complete table has at the distances.
    Listed {
        table: CompleteTable,
        radius: u32,
        entries: Arc<[usize]>,
    },
    /// Random boards, until a look-up finds one of the `count` at the distances.
    Drawn {
        table: CompleteTable,
        radius: u32,
        distances: RangeInclusive<u32>,
        count: usize,
    },
    /// The few boards at some distances near the goal.
    Near(Arc<[Drawn]>),
    AlongPaths(AlongPaths),
    Levels(Levels),
}

impl Source {
    /// The source of some boards, which is sure to have one.
    pub fn new(tablebase: &Tablebase, puzzle: &Puzzle, wanted: Wanted) -> Result<Self, Error> {
        let trial = &mut Random::for_trials();
        match wanted {
            Wanted::Solvable => trial.board(puzzle, true).map(|_| Self::Half { solvable: true }),
            Wanted::Unsolvable => {
                trial.board(puzzle, false).map(|_| Self::Half { solvable: false })
            }
            Wanted::Mixed => {
                trial.board(puzzle, true)?;
                trial.board(puzzle, false)?;
                Ok(Self::Mixed)
            }
            Wanted::Keeping(kept) => Self::keeping(puzzle, &kept),
            Wanted::Distance(distances) => Self::at_distance(tablebase, puzzle, distances, None),
            Wanted::Level(distances, effort) => {
                Self::at_distance(tablebase, puzzle, distances, Some(effort))
            }
            Wanted::About(moves, effort) => Self::about(tablebase, puzzle, moves, effort),
        }
    }

    fn keeping(puzzle: &Puzzle, kept: &Goal) -> Result<Self, Error> {
        if matches!(raw::alphabet(puzzle.example()), Alphabet::NumbersWithout(_)) {
            return Err(NoScramble::KeepingOwnNumbers.into());
        }
        let kept = Puzzle::new(kept, puzzle.size(), puzzle.metric())?;
        puzzle.admit(kept.example())?;
        Random::for_trials().board_keeping(puzzle, &kept)?;
        Ok(Self::Keeping(kept.into()))
    }

    /// The source of boards at some distances: proved ones or, with an effort, between quick bounds.
    fn at_distance(
        tablebase: &Tablebase,
        puzzle: &Puzzle,
        distances: RangeInclusive<u32>,
        effort: Option<Effort>,
    ) -> Result<Self, Error> {
        let (least, most) = distances.into_inner();
        if least > most {
            return Err(NoScramble::Backwards { least, most }.into());
        }
        if most == 0 {
            return Err(NoScramble::OnlyTheGoal.into());
        }
        let distances = least.max(1)..=most;
        let tables = tablebase.tables(puzzle);
        let question = effort.map_or(Question::WholeTable, Question::Level);
        match plan(tables, question, MANY_BOARDS)? {
            Method::LookUp(table) => Self::from_table(LookUp { tables, table }, distances),
            Method::Search(plan) => {
                AlongPaths::new(tablebase, puzzle, plan.sampling, distances).map(Self::AlongPaths)
            }
            Method::Estimate(plan) => {
                Levels::between(&tablebase.quick(plan.effort), puzzle, distances).map(Self::Levels)
            }
        }
    }

    fn about(
        tablebase: &Tablebase,
        puzzle: &Puzzle,
        moves: u32,
        effort: Effort,
    ) -> Result<Self, Error> {
        if moves == 0 {
            return Err(NoScramble::OnlyTheGoal.into());
        }
        let tables = tablebase.tables(puzzle);
        let Method::LookUp(table) = plan(tables, Question::Level(effort), MANY_BOARDS)? else {
            return Levels::about(&tablebase.quick(effort), puzzle, moves).map(Self::Levels);
        };
        let layers = LookUp { tables, table };
        let usual = mean_distance(&layers.counts()?);
        if moves > usual {
            return Err(NoScramble::BeyondUsual { moves, size: puzzle.size(), usual }.into());
        }
        Self::from_table(layers, moves..=moves)
    }

    fn from_table(layers: LookUp<'_>, distances: RangeInclusive<u32>) -> Result<Self, Error> {
        let table = layers.table;
        let counts = layers.counts()?;
        let radius = counts.len() as u32 - 1;
        match count_at(&counts, &distances) {
            0 => {
                let least = *distances.start();
                let size = layers.tables.puzzle.size();
                Err(NoScramble::BeyondRadius { least, size, radius }.into())
            }
            1..=MOST_LISTED => {
                Ok(Self::Listed { table, radius, entries: layers.entries_at(&distances)?.into() })
            }
            count => Ok(Self::Drawn { table, radius, distances, count }),
        }
    }

    /// The table that has the distance of each of its boards, if it draws from one.
    pub fn table(&self) -> Option<CompleteTable> {
        match *self {
            Self::Listed { table, .. } | Self::Drawn { table, .. } => Some(table),
            _ => None,
        }
    }

    /// The distance of the puzzle's farthest board, if a table shows it.
    pub fn radius(&self) -> Option<u32> {
        match *self {
            Self::Listed { radius, .. } | Self::Drawn { radius, .. } => Some(radius),
            _ => None,
        }
    }

    pub fn is_slow(&self) -> bool {
        matches!(self, Self::AlongPaths(_) | Self::Levels(_))
    }

    pub fn draw(
        &self,
        tablebase: &Tablebase,
        puzzle: &Puzzle,
        random: &mut Random,
    ) -> Result<Drawn, Error> {
        let look_up = |&table| LookUp { tables: tablebase.tables(puzzle), table };
        match self {
            Self::Half { solvable } => Ok((random.board(puzzle, *solvable)?, None)),
            Self::Mixed => {
                let solvable = random.below(2) == 0;
                Ok((random.board(puzzle, solvable)?, None))
            }
            Self::Keeping(kept) => Ok((random.board_keeping(puzzle, kept)?, None)),
            Self::Listed { table, entries, .. } => {
                let entry = entries[random.below(entries.len())];
                let board = look_up(table).board(entry, |count| random.below(count))?;
                Ok((board, None))
            }
            Self::Drawn { table, distances, .. } => {
                for _ in 0..MOST_DRAWS {
                    let board = random.board(puzzle, true)?;
                    let distance = look_up(table).distance(board)?;
                    if distances.contains(&distance) {
                        return Ok((board, Some(distance)));
                    }
                }
                Err(TableError::Entries.into())
            }
            Self::Near(boards) => Ok(boards[random.below(boards.len())]),
            Self::AlongPaths(paths) => paths.draw(tablebase, puzzle, random),
            Self::Levels(levels) => levels.draw(tablebase, puzzle, random),
        }
    }
}

/// The mean distance of the boards that are not solved, from their number at each distance.
fn mean_distance(counts: &[u32]) -> u32 {
    let counts = counts.iter().map(|&boards| u64::from(boards));
    let moves: u64 = (0..).zip(counts.clone()).map(|(distance, boards)| distance * boards).sum();
    let boards: u64 = counts.skip(1).sum();
    (moves as f64 / boards.max(1) as f64).round() as u32
}
