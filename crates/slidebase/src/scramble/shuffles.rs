use std::{fmt, ops::RangeInclusive, sync::Arc};

use slidebase_core::{
    limits::{MAX_COMPLETE_CELLS, MAX_SEARCHED_SCRAMBLE},
    search::ByLines,
};

use super::{
    dice::Dice,
    levels::{climb, level},
};
use crate::{Error, Grid, Quick, TableError, Tablebase};

/// Distances that have up to this many boards are listed. Drawing at random finds the others quickly.
const MOST_LISTED: usize = 1 << 20;
/// Far more draws than an honest table ever needs for one board.
const MOST_DRAWS: usize = 1 << 16;

/// Which boards a shuffle may give. None gives the goal itself.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Wanted {
    /// Those that can reach the goal, each equally likely. This needs no table.
    #[default]
    Solvable,
    /// Those that cannot, each equally likely. This needs no table.
    Unsolvable,
    /// Those at these distances. Up to 12 cells each is equally likely. Above that the distance is
    /// exact but the choice is not uniform, and the range cannot start above 60.
    Distance(RangeInclusive<u32>),
}

/// An endless stream of random boards, from [`Tablebase::shuffles`].
#[derive(Clone)]
pub struct Shuffles {
    dice: Dice,
    tablebase: Tablebase,
    goal: Grid,
    source: Source,
}

#[derive(Clone)]
enum Source {
    Half {
        solvable: bool,
    },
    /// The entries of a complete table.
    Listed(Arc<[usize]>),
    /// Random boards, until a look-up finds one at the distance.
    Drawn(RangeInclusive<u32>),
    /// Boards along the shortest paths of random ones.
    AlongPaths(RangeInclusive<u32>),
    /// The same for the ends of random walks, where a random board is too hard to solve.
    Walked(RangeInclusive<u32>),
    /// Boards whose quick bounds lie in the range.
    Level(Arc<Quick>, RangeInclusive<u32>),
}

impl Tablebase {
    /// Random boards of the goal's size. A seed gives the same boards on every platform.
    ///
    /// ```
    /// use slidebase::{Request, Size, Wanted};
    ///
    /// let tablebase = Request::default().size(Size::new(5, 5)?).open()?;
    /// for board in tablebase.shuffles(Wanted::Solvable, 7)?.take(3) {
    ///     assert!(tablebase.is_solvable(board?)?);
    /// }
    /// # Ok::<(), slidebase::Error>(())
    /// ```
    pub fn shuffles(&self, wanted: Wanted, seed: u64) -> Result<Shuffles, Error> {
        let goal = self.goal()?;
        let source = match wanted {
            Wanted::Solvable => Source::Half { solvable: true },
            Wanted::Unsolvable => Source::Half { solvable: false },
            Wanted::Distance(distances) => self.source_at(&goal, distances, None)?,
        };
        Ok(Shuffles { dice: Dice::new(seed), tablebase: self.clone(), goal, source })
    }

    fn source_at(
        &self,
        goal: &Grid,
        distances: RangeInclusive<u32>,
        quick: Option<&Quick>,
    ) -> Result<Source, Error> {
        let (least, most) = distances.into_inner();
        let distances = least.max(1)..=most;
        let none = |why: &str| {
            let asked = if least == most { least.to_string() } else { format!("{least}..{most}") };
            Err(Error::unsupported(format!("no scramble is at distance {asked}: {why}")))
        };
        match (self.is_looked_up(goal.size()), quick) {
            _ if least > most => none("the range runs backwards"),
            _ if most == 0 => none("only the goal itself is"),
            (false, Some(quick)) => Ok(Source::Level(quick.clone().into(), distances)),
            (false, None) if least > MAX_SEARCHED_SCRAMBLE => none(&format!(
                "above {MAX_COMPLETE_CELLS} cells an exact one is limited to {MAX_SEARCHED_SCRAMBLE}"
            )),
            (false, None) if goal.size().fits_board() => {
                self.prepare().map(|_| Source::AlongPaths(distances))
            }
            (false, None) => Ok(Source::Walked(distances)),
            (true, _) => self.with_solver(goal, |solver| match solver.count_at(&distances) {
                0 => none(&format!("the farthest {} board is at {}", goal.size(), solver.radius())),
                1..=MOST_LISTED => Ok(Source::Listed(solver.entries_at(distances.clone())?.into())),
                _ => Ok(Source::Drawn(distances.clone())),
            }),
        }
    }
}

impl Shuffles {
    pub(super) fn of_half(goal: Grid, solvable: bool, seed: u64) -> Self {
        let source = Source::Half { solvable };
        Self { dice: Dice::new(seed), tablebase: Tablebase::new(), goal, source }
    }

    pub(crate) fn of_level(
        quick: Quick,
        goal: Grid,
        distances: RangeInclusive<u32>,
        seed: u64,
    ) -> Result<Self, Error> {
        let source = quick.tablebase.source_at(&goal, distances, Some(&quick))?;
        Ok(Self { dice: Dice::new(seed), tablebase: quick.tablebase, goal, source })
    }

    fn drawn(&mut self, distances: &RangeInclusive<u32>) -> Result<Grid, Error> {
        for _ in 0..MOST_DRAWS {
            let board = self.dice.board(&self.goal, true)?;
            if self.tablebase.distance(board)?.is_some_and(|distance| distances.contains(&distance))
            {
                return Ok(board);
            }
        }
        self.tablebase
            .with_solver(&self.goal, |solver| Err(solver.image.blame(TableError::Entries)))
    }

    /// `start` draws the boards whose paths are followed.
    fn along_paths(
        &mut self,
        range: &RangeInclusive<u32>,
        start: impl Fn(&mut Dice, &Grid) -> Result<Grid, Error>,
    ) -> Result<Grid, Error> {
        let (least, most) = (*range.start() as usize, *range.end() as usize);
        let tablebase = self.tablebase.started();
        for _ in 0..MOST_DRAWS {
            let board = start(&mut self.dice, &self.goal)?;
            let path = match tablebase.solve(board) {
                Err(Error::TooHard { .. }) => continue,
                path => path?,
            };
            if let Some(path) = path.filter(|path| path.len() >= least) {
                // Each board along a shortest path has a known distance.
                let distance = if path.len() <= most {
                    path.len()
                } else {
                    least + self.dice.below(most - least + 1)
                };
                return Ok(path
                    .moves()
                    .take(path.len() - distance)
                    .try_fold(board, Grid::slide)
                    .unwrap_or(board));
            }
        }
        Err(Error::unsupported(format!("found no board at distance {least}")))
    }
}

impl Iterator for Shuffles {
    type Item = Result<Grid, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        Some(match self.source.clone() {
            Source::Half { solvable } => self.dice.board(&self.goal, solvable),
            Source::Listed(entries) => {
                let entry = entries[self.dice.below(entries.len())];
                self.tablebase.with_solver(&self.goal, |solver| {
                    Ok(solver.lookup("listing")?.index().board(entry).into())
                })
            }
            Source::Drawn(distances) => self.drawn(&distances),
            Source::AlongPaths(range) => {
                self.along_paths(&range, |dice, goal| dice.board(goal, true))
            }
            Source::Walked(range) => self.along_paths(&range, |dice, goal| {
                let (least, most) =
                    (*range.start() as usize, (*range.end()).min(MAX_SEARCHED_SCRAMBLE) as usize);
                let aim = least + dice.below(most - least + 1);
                Ok(climb(&ByLines::new(goal), aim, dice))
            }),
            Source::Level(quick, range) => level(&quick, &self.goal, &range, &mut self.dice),
        })
    }
}

impl fmt::Debug for Shuffles {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Shuffles").finish_non_exhaustive()
    }
}
