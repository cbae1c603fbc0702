//! Where the boards of a scramble come from.

use std::{ops::RangeInclusive, sync::Arc};

use slidebase_core::puzzle::Puzzle;

use super::{along_paths::board_along_a_path, levels::level, random::Random};
use crate::{
    Effort, Error, Grid, TableError, Tablebase,
    planner::{CompleteTable, MANY_BOARDS, Method, Question, Sampling, plan},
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
    Half { solvable: bool },
    /// The few entries that a complete table has at the distances.
    Listed { table: CompleteTable, entries: Arc<[usize]> },
    /// Random boards, until a look-up finds one of the `count` at the distances.
    Drawn { table: CompleteTable, distances: RangeInclusive<u32>, count: usize },
    /// Boards along the shortest paths of random ones.
    AlongPaths { sampling: Sampling, distances: RangeInclusive<u32> },
    /// Boards whose bounds at an effort lie in the range.
    Level { effort: Effort, distances: RangeInclusive<u32> },
}

impl Source {
    /// The source of boards at some distances: proved ones or, with an effort, between quick bounds.
    pub fn at_distance(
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
            Method::Search(plan) if least > plan.sampling.farthest => {
                Err(NoScramble::BeyondLimit { limit: plan.sampling.farthest }.into())
            }
            Method::Search(plan) => Ok(Self::AlongPaths { sampling: plan.sampling, distances }),
            Method::Estimate(plan) => Ok(Self::Level { effort: plan.effort, distances }),
        }
    }

    fn from_table(layers: LookUp<'_>, distances: RangeInclusive<u32>) -> Result<Self, Error> {
        let table = layers.table;
        let counts = layers.counts()?;
        match count_at(&counts, &distances) {
            0 => {
                let least = *distances.start();
                let size = layers.tables.puzzle.size();
                Err(NoScramble::BeyondRadius { least, size, radius: counts.len() - 1 }.into())
            }
            1..=MOST_LISTED => {
                Ok(Self::Listed { table, entries: layers.entries_at(&distances)?.into() })
            }
            count => Ok(Self::Drawn { table, distances, count }),
        }
    }

    /// The next board, and its distance if finding it has proved that.
    pub fn draw(
        &self,
        tablebase: &Tablebase,
        puzzle: &Puzzle,
        random: &mut Random,
    ) -> Result<(Grid, Option<u32>), Error> {
        let look_up = |&table| LookUp { tables: tablebase.tables(puzzle), table };
        match self {
            Self::Half { solvable } => Ok((random.board(puzzle, *solvable)?, None)),
            Self::Listed { table, entries } => {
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
            Self::AlongPaths { sampling, distances } => {
                let (board, distance) =
                    board_along_a_path(tablebase, puzzle, *sampling, distances, random)?;
                Ok((board, Some(distance)))
            }
            Self::Level { effort, distances } => {
                level(&tablebase.quick(*effort), puzzle, distances, random)
            }
        }
    }
}
