//! Where the boards of a scramble come from.

use std::{ops::RangeInclusive, sync::Arc};

use super::{
    along_paths::{self, board_along_a_path},
    levels::level,
    random::Random,
};
use crate::{
    Effort, Error, Grid, TableError, Tablebase,
    goal::SizedGoal,
    method::{CompleteTable, Method, QuickMethod},
    packed::count_at,
    refusal::NoScramble,
    tablebase::Layers,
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
    AlongPaths { distances: RangeInclusive<u32> },
    /// Boards whose bounds at an effort lie in the range.
    Level { effort: Effort, distances: RangeInclusive<u32> },
}

impl Source {
    /// The source of boards at some distances: proved ones or, with an effort, between quick bounds.
    pub fn at_distance(
        tablebase: &Tablebase,
        goal: &SizedGoal,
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
        if let Some(effort) = effort {
            return match tablebase.planner().quick(goal)? {
                QuickMethod::LookUp(table) => Self::from_table(tablebase, goal, table, distances),
                QuickMethod::Beam(_) => Ok(Self::Level { effort, distances }),
            };
        }
        match tablebase.planner().exact(goal)? {
            Method::LookUp(table) => Self::from_table(tablebase, goal, table, distances),
            Method::Search(_) => {
                let limit = along_paths::farthest(goal.size(), tablebase.metric());
                if least > limit {
                    return Err(NoScramble::BeyondLimit { limit }.into());
                }
                Ok(Self::AlongPaths { distances })
            }
        }
    }

    fn from_table(
        tablebase: &Tablebase,
        goal: &SizedGoal,
        table: CompleteTable,
        distances: RangeInclusive<u32>,
    ) -> Result<Self, Error> {
        let layers = Layers { tablebase, table: &table };
        let counts = layers.counts()?;
        match count_at(&counts, &distances) {
            0 => {
                let least = *distances.start();
                Err(NoScramble::BeyondRadius { least, size: goal.size(), radius: counts.len() - 1 }
                    .into())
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
        goal: &SizedGoal,
        random: &mut Random,
    ) -> Result<(Grid, Option<u32>), Error> {
        match self {
            Self::Half { solvable } => Ok((random.board(goal, *solvable)?, None)),
            Self::Listed { table, entries } => {
                let entry = entries[random.below(entries.len())];
                let board =
                    Layers { tablebase, table }.board(entry, |count| random.below(count))?;
                Ok((board, None))
            }
            Self::Drawn { table, distances, .. } => {
                for _ in 0..MOST_DRAWS {
                    let board = random.board(goal, true)?;
                    let distance = tablebase.look_up_distance(table, board)?;
                    if distance.is_some_and(|distance| distances.contains(&distance)) {
                        return Ok((board, distance));
                    }
                }
                Err(TableError::Entries.into())
            }
            Self::AlongPaths { distances } => {
                let (board, distance) = board_along_a_path(tablebase, goal, distances, random)?;
                Ok((board, Some(distance)))
            }
            Self::Level { effort, distances } => {
                level(&tablebase.quick(*effort), goal, distances, random)
            }
        }
    }
}
