use std::{collections::HashSet, fmt, ops::RangeInclusive, sync::Arc};

use slidebase_core::{
    limits::{MAX_COMPLETE_CELLS, MAX_SEARCHED_SCRAMBLE},
    puzzle::{FACTORIALS, Target, raw::refuse_identical_tiles},
    search::LinearConflict,
};

use super::{
    dice::Dice,
    levels::{climb, level},
};
use crate::{Error, Grid, Metric, Quick, TableError, Tablebase};

/// Distances that have up to this many boards are listed. Drawing at random finds the others quickly.
const MOST_LISTED: usize = 1 << 20;
/// Far more draws than an honest table ever needs for one board.
const MOST_DRAWS: usize = 1 << 16;
/// Boards that one thread draws in a row. What a seed gives depends on it.
const SHARE: usize = 4096;

/// `MAX_SEARCHED_SCRAMBLE` for a 4x4 in multi-tile moves, whose farthest boards are at 43.
const MAX_SEARCHED_MTM: u32 = 36;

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

/// A stream of random boards, from [`Tablebase::shuffles`]. It is endless, unless it is made
/// [`distinct`](Shuffles::distinct).
#[derive(Clone)]
pub struct Shuffles {
    dice: Dice,
    tablebase: Tablebase,
    goal: Grid,
    /// If the goal has alike tiles.
    target: Option<Target>,
    source: Source,
    /// The boards so far, and how many there are to be, if none may come twice.
    given: Option<(HashSet<Box<[u8]>>, u64)>,
}

#[derive(Clone)]
enum Source {
    Half {
        solvable: bool,
    },
    /// The entries of a complete table.
    Listed(Arc<[usize]>),
    /// Random boards, until a look-up finds one of the many at the distance.
    Drawn(RangeInclusive<u32>, usize),
    /// Boards along the shortest paths of random ones.
    AlongPaths(RangeInclusive<u32>),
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
        Ok(Shuffles::new(self.clone(), goal, source, seed))
    }

    fn source_at(
        &self,
        goal: &Grid,
        distances: RangeInclusive<u32>,
        quick: Option<&Quick>,
    ) -> Result<Source, Error> {
        let ((least, most), size) = (distances.into_inner(), goal.size());
        let distances = least.max(1)..=most;
        let none = |why: &str| {
            let asked = if least == most { least.to_string() } else { format!("{least}..{most}") };
            Err(Error::unsupported(format!("no scramble is at distance {asked}: {why}")))
        };
        let farthest = if self.metric() == Metric::Mtm && size.columns() == 4 {
            MAX_SEARCHED_MTM
        } else {
            MAX_SEARCHED_SCRAMBLE
        };
        match (self.walked(size)?, quick) {
            _ if least > most => none("the range runs backwards"),
            _ if most == 0 => none("only the goal itself is"),
            _ if self.is_looked_up(size) => {
                self.with_solver(goal, |solver| match solver.count_at(&distances) {
                    0 => none(&format!("the farthest {size} board is at {}", solver.radius())),
                    1..=MOST_LISTED => {
                        Ok(Source::Listed(solver.entries_at(distances.clone())?.into()))
                    }
                    count => Ok(Source::Drawn(distances.clone(), count)),
                })
            }
            (Some(target), _) => match self.class_entries(&target, &distances, MOST_LISTED)? {
                Ok(entries) if entries.is_empty() => {
                    none(&format!("the farthest board is at {}", self.census()?.counts.len() - 1))
                }
                Ok(entries) => Ok(Source::Listed(entries.into())),
                Err(count) => Ok(Source::Drawn(distances, count)),
            },
            (None, Some(quick)) => Ok(Source::Level(quick.clone().into(), distances)),
            (None, None) if least > farthest => none(&format!(
                "above {MAX_COMPLETE_CELLS} cells an exact one is limited to {farthest}"
            )),
            (None, None) => self.prepare().map(|_| Source::AlongPaths(distances)),
        }
    }
}

impl Shuffles {
    fn new(tablebase: Tablebase, goal: Grid, source: Source, seed: u64) -> Self {
        let target =
            tablebase.target_at(goal.size()).ok().flatten().filter(|it| !it.is_one_board());
        Self { dice: Dice::new(seed), tablebase, goal, target, source, given: None }
    }

    pub(super) fn of_half(goal: Grid, solvable: bool, seed: u64) -> Self {
        Self::new(Tablebase::new(), goal, Source::Half { solvable }, seed)
    }

    pub(crate) fn of_level(
        quick: Quick,
        goal: Grid,
        distances: RangeInclusive<u32>,
        seed: u64,
    ) -> Result<Self, Error> {
        let source = quick.tablebase.source_at(&goal, distances, Some(&quick))?;
        Ok(Self::new(quick.tablebase, goal, source, seed))
    }

    /// The next `count` boards that differ from each other. Asking for more than exist is an error:
    /// now if their number is known, and otherwise once no new one can be found.
    pub fn distinct(self, count: u64) -> Result<Self, Error> {
        match self.population().filter(|&boards| boards < count) {
            Some(boards) => Err(Error::unsupported(format!(
                "{count} different boards were asked for, but there are only {boards}"
            ))),
            None => Ok(Self { given: Some((HashSet::new(), count)), ..self }),
        }
    }

    /// The tiles of the next `count` boards, drawn on all threads. Each share has dice of its own, so
    /// the number of threads does not change the boards. The first share is this stream's.
    #[doc(hidden)]
    pub fn tiles(
        self,
        count: usize,
        is_stopped: impl Fn() -> bool + Sync,
    ) -> Result<Vec<u8>, Error> {
        // A share cannot know what the others have given.
        let share = if self.given.is_some() { count.max(1) } else { SHARE };
        let draw = |&first: &usize| {
            let dice = if first == 0 { self.dice.clone() } else { self.dice.branch(first as u64) };
            let (boards, mut tiles) = (Self { dice, ..self.clone() }, Vec::<u8>::new());
            for board in boards.take(share.min(count - first)).take_while(|_| !is_stopped()) {
                tiles.extend(board?.tiles());
            }
            Ok::<_, Error>(tiles)
        };
        let firsts: Vec<_> = (0..count).step_by(share).collect();
        Ok(self.tablebase.options.workers().map(&firsts, draw)?.concat())
    }

    fn population(&self) -> Option<u64> {
        let orders = FACTORIALS.get(self.goal.size().cells());
        // Each of a table's entries stands for this many boards.
        let each = match self.target {
            Some(target) if refuse_identical_tiles(&self.goal).is_ok() => {
                orders? / target.classes.boards()
            }
            _ => 1,
        };
        match &self.source {
            Source::Listed(entries) => Some(entries.len() as u64 * each),
            Source::Drawn(_, count) => Some(*count as u64 * each),
            Source::Half { solvable } if self.target.is_none() => {
                Some(orders? / 2 - u64::from(*solvable))
            }
            _ => None,
        }
    }

    fn random(&mut self, solvable: bool) -> Result<Grid, Error> {
        match &self.target {
            Some(target) => self.dice.alike(target, solvable),
            None => self.dice.board(&self.goal, solvable),
        }
    }

    fn listed(&mut self, entries: &[usize]) -> Result<Grid, Error> {
        let entry = entries[self.dice.below(entries.len())];
        match self.tablebase.target_at(self.goal.size())? {
            Some(target) => self.tablebase.with_classes(&target, |guide, _| {
                Ok(guide.lookup.board(entry, |count| self.dice.below(count)))
            }),
            None => self.tablebase.with_solver(&self.goal, |solver| {
                Ok(solver.lookup("listing")?.index().board(entry).into())
            }),
        }
    }

    fn drawn(&mut self, distances: &RangeInclusive<u32>) -> Result<Grid, Error> {
        for _ in 0..MOST_DRAWS {
            let board = self.random(true)?;
            if self.tablebase.distance(board)?.is_some_and(|distance| distances.contains(&distance))
            {
                return Ok(board);
            }
        }
        Err(TableError::Entries.into())
    }

    fn along_paths(&mut self, range: &RangeInclusive<u32>) -> Result<Grid, Error> {
        let (tablebase, least, most) =
            (self.tablebase.started(), *range.start() as usize, *range.end() as usize);
        for _ in 0..MOST_DRAWS {
            // Above 16 cells a random board is too hard to solve.
            let board = match self.goal.size().fits_board() {
                true => self.random(true)?,
                false => {
                    let aim = least
                        + self.dice.below(most.min(MAX_SEARCHED_SCRAMBLE as usize) - least + 1);
                    climb(&LinearConflict::new(&self.goal), aim, &mut self.dice)
                }
            };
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

    fn any(&mut self) -> Result<Grid, Error> {
        match self.source.clone() {
            Source::Half { solvable } => self.random(solvable),
            Source::Listed(entries) => self.listed(&entries),
            Source::Drawn(distances, _) => self.drawn(&distances),
            Source::AlongPaths(range) => self.along_paths(&range),
            Source::Level(quick, range) => level(&quick, &self.goal, &range, &mut self.dice),
        }
    }
}

impl Iterator for Shuffles {
    type Item = Result<Grid, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        let Some((given, count)) = &self.given else { return Some(self.any()) };
        let found = Some(given.len()).filter(|&found| (found as u64) < *count)?;
        // Among equally likely boards, one that is left is all but sure to come in this many draws.
        for _ in 0..200 + 40 * found {
            match (self.any(), &mut self.given) {
                (Ok(board), Some((given, _))) if given.contains(board.tiles()) => {}
                (Ok(board), Some((given, _))) => {
                    return Some(Ok((board, given.insert(board.tiles().into())).0));
                }
                (outcome, _) => return Some(outcome),
            }
        }
        Some(Err(Error::unsupported(format!("found only {found} different boards"))))
    }
}

impl fmt::Debug for Shuffles {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Shuffles").finish_non_exhaustive()
    }
}
