//! The stream of random boards.

use std::{collections::HashSet, fmt, ops::RangeInclusive};

use slidebase_core::puzzle::{FACTORIALS, Puzzle, raw};

use super::{random::Random, source::Source};
use crate::{
    Effort, Error, Grid, Tablebase,
    refusal::{NoScramble, Refusal},
    tables::LookUp,
};

/// Boards that one thread draws in a row. What a seed gives depends on it.
const BOARDS_A_TASK: usize = 4096;

/// If n of some equally likely boards have been given and one is left, it is all but sure to come
/// within this many draws for each of them, and a few more.
const DRAWS_FOR_EACH_GIVEN: usize = 40;
const LEAST_DRAWS: usize = 200;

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
    /// Those whose quick bounds at this effort both lie in the range, at any size. A range that is narrow
    /// and far may have none that can be found.
    Level(RangeInclusive<u32>, Effort),
}

impl Wanted {
    /// What the usual three settings ask for together. The effort matters only with a distance.
    pub fn new(
        solvable: bool,
        distance: Option<RangeInclusive<u32>>,
        effort: Option<Effort>,
    ) -> Result<Self, Error> {
        match (distance, effort) {
            (None, _) => Ok(if solvable { Self::Solvable } else { Self::Unsolvable }),
            (Some(_), _) if !solvable => Err(Refusal::UnsolvableAtDistance.into()),
            (Some(distance), None) => Ok(Self::Distance(distance)),
            (Some(distance), Some(effort)) => Ok(Self::Level(distance, effort)),
        }
    }
}

/// A stream of random boards, from [`Tablebase::shuffles`]. It is endless, unless it is made
/// [`distinct`](Shuffles::distinct).
#[derive(Clone)]
pub struct Shuffles {
    random: Random,
    tablebase: Tablebase,
    puzzle: Puzzle,
    source: Source,
    distinct: Option<Distinct>,
}

/// What a stream keeps if no board may come twice.
#[derive(Clone)]
struct Distinct {
    given: HashSet<Box<[u8]>>,
    wanted: u64,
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
        let puzzle = self.puzzle()?;
        let source = match wanted {
            Wanted::Solvable => Source::Half { solvable: true },
            Wanted::Unsolvable => Source::Half { solvable: false },
            Wanted::Distance(distances) => Source::at_distance(self, &puzzle, distances, None)?,
            Wanted::Level(distances, effort) => {
                Source::at_distance(self, &puzzle, distances, Some(effort))?
            }
        };
        let random = Random::new(seed);
        Ok(Shuffles { random, tablebase: self.clone(), puzzle, source, distinct: None })
    }
}

impl Shuffles {
    /// The next `count` boards that differ from each other. Asking for more than exist is an error:
    /// now if their number is known, and otherwise once no new one can be found. With `None` nothing changes.
    pub fn distinct(self, count: impl Into<Option<u64>>) -> Result<Self, Error> {
        let Some(count) = count.into() else { return Ok(self) };
        if let Some(boards) = self.population().filter(|&boards| boards < count) {
            return Err(NoScramble::TooFewExist { asked: count, boards }.into());
        }
        Ok(Self { distinct: Some(Distinct { given: HashSet::new(), wanted: count }), ..self })
    }

    /// The next board, with its distance if one was asked for and is proved.
    pub fn next_with_distance(&mut self) -> Result<Option<(Grid, Option<u32>)>, Error> {
        let Some((board, mut distance)) = self.next_draw()? else { return Ok(None) };
        if let Source::Listed { table, .. } = self.source {
            let tables = self.tablebase.tables(&self.puzzle);
            distance = Some(LookUp { tables, table }.distance(board)?);
        }
        Ok(Some((board, distance)))
    }

    /// Whether each board takes a search, so that a program should show it as soon as it comes.
    pub fn is_slow(&self) -> bool {
        matches!(self.source, Source::AlongPaths { .. } | Source::Level { .. })
    }

    /// The tiles of the next `count` boards, drawn on all threads. Each task has random numbers of its
    /// own, so the number of threads does not change the boards. The first task's are this stream's.
    pub fn tiles(self, count: usize) -> Result<Vec<u8>, Error> {
        // One task cannot know what the others have given.
        let task_len = if self.distinct.is_some() { count.max(1) } else { BOARDS_A_TASK };
        let draw_from = |&first: &usize| -> Result<Vec<u8>, Error> {
            let mut boards = self.clone();
            if first > 0 {
                boards.random = self.random.branch(first as u64);
            }
            let mut tiles = Vec::new();
            for board in boards.take(task_len.min(count - first)) {
                if self.tablebase.options.is_stopped() {
                    return Err(Error::Stopped);
                }
                tiles.extend(board?.tiles());
            }
            Ok(tiles)
        };
        let firsts: Vec<_> = (0..count).step_by(task_len).collect();
        Ok(self.tablebase.options.workers().map(&firsts, draw_from)?.concat())
    }

    /// How many different boards the stream has, if that is known.
    fn population(&self) -> Option<u64> {
        let orders = FACTORIALS.get(self.puzzle.size().cells()).copied();
        let entries = match &self.source {
            Source::Listed { entries, .. } => entries.len() as u64,
            Source::Drawn { count, .. } => *count as u64,
            // The goal itself is never given.
            Source::Half { solvable } if self.puzzle.is_one_board() => {
                orders? / 2 - u64::from(*solvable)
            }
            _ => return None,
        };
        let boards_an_entry = match self.puzzle.named_board() {
            Some(_) => orders? / self.puzzle.classes().boards(),
            None => 1,
        };
        Some(entries * boards_an_entry)
    }

    /// The next board that may be given, unless all that were wanted have been.
    fn next_draw(&mut self) -> Result<Option<(Grid, Option<u32>)>, Error> {
        let Self { random, tablebase, puzzle, source, distinct } = self;
        let mut draw = || -> Result<_, Error> {
            let (board, distance) = source.draw(tablebase, puzzle, random)?;
            Ok((raw::numbered_as(board, puzzle.example()), distance))
        };
        let Some(Distinct { given, wanted }) = distinct else {
            return draw().map(Some);
        };
        if given.len() as u64 >= *wanted {
            return Ok(None);
        }
        for _ in 0..LEAST_DRAWS + DRAWS_FOR_EACH_GIVEN * given.len() {
            let (board, distance) = draw()?;
            if given.insert(board.tiles().into()) {
                return Ok(Some((board, distance)));
            }
        }
        Err(NoScramble::TooFewFound(given.len()).into())
    }
}

impl Iterator for Shuffles {
    type Item = Result<Grid, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        let draw = self.next_draw().transpose()?;
        Some(draw.map(|(board, _)| board))
    }
}

impl fmt::Debug for Shuffles {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Shuffles").finish_non_exhaustive()
    }
}
