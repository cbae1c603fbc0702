//! The stream of random boards.

use std::fmt;

use slidebase_core::puzzle::Puzzle;

use super::{Drawn, Scramble, Wanted, random::Random, source::Source, stratum::Stratum};
use crate::{Error, Grid, Size, Tablebase, refusal::NoScramble, tables::LookUp};

/// Boards that one thread draws in a row. What a seed gives depends on it.
const BOARDS_A_TASK: usize = 4096;

/// A stream of random boards, from [`Tablebase::shuffles`] or [`Tablebase::scramble`].
#[derive(Clone)]
pub struct Shuffles {
    tablebase: Tablebase,
    puzzle: Puzzle,
    /// The last is drawn from first.
    strata: Vec<Stratum>,
}

impl Tablebase {
    /// Random boards of the goal's size, without end. A seed gives the same boards on every platform.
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
        let kept_size = match &wanted {
            Wanted::Keeping(kept) => kept.size(),
            _ => None,
        };
        let puzzle = kept_size.map_or_else(|| self.puzzle(), |size| self.puzzle_at(size))?;
        let source = Source::new(self, &puzzle, wanted)?;
        let strata = vec![Stratum::new(source, Random::new(seed), u64::MAX)];
        Ok(Shuffles { tablebase: self.clone(), puzzle, strata })
    }

    /// A set of random boards. A request that cannot be met is refused here, before the first of them.
    ///
    /// ```
    /// use slidebase::{Request, Scramble, Size};
    ///
    /// let tablebase = Request::default().size(Size::new(3, 3)?).open()?;
    /// let strata = Scramble { distance: Some(1..=3), each: true, distinct: true, count: 5, ..Scramble::default() };
    /// assert_eq!(tablebase.scramble(&strata)?.remaining(), 2 + 4 + 5);
    /// # Ok::<(), slidebase::Error>(())
    /// ```
    pub fn scramble(&self, scramble: &Scramble) -> Result<Shuffles, Error> {
        let Shuffles { tablebase, puzzle, mut strata } =
            self.shuffles(scramble.wanted()?, scramble.seed)?;
        if scramble.each {
            strata = self.strata(&puzzle, &strata[0], scramble)?;
        }
        for stratum in &mut strata {
            stratum.remaining = scramble.count;
            if scramble.distinct {
                stratum.make_distinct(self, &puzzle, scramble.each)?;
            }
        }
        Ok(Shuffles { tablebase, puzzle, strata })
    }

    /// One stratum for each distance of a range. The farthest comes first, since it is the likeliest to be
    /// refused.
    fn strata(
        &self,
        puzzle: &Puzzle,
        whole: &Stratum,
        scramble: &Scramble,
    ) -> Result<Vec<Stratum>, Error> {
        let distances = scramble.distance.clone().ok_or(NoScramble::EachWithoutDistance)?;
        let (least, mut most) = distances.into_inner();
        if let Some(radius) = whole.source.radius().filter(|_| scramble.distinct) {
            most = most.min(radius);
        }
        let mut strata = Vec::new();
        for distance in (least.max(1)..=most).rev() {
            let source = Source::new(self, puzzle, scramble.at(distance..=distance))?;
            strata.push(Stratum::new(source, whole.random.branch(distance.into()), 0));
        }
        Ok(strata)
    }
}

impl Shuffles {
    /// How many boards are still to come. An endless stream starts from `u64::MAX`.
    pub fn remaining(&self) -> u64 {
        self.strata.iter().fold(0, |sum, stratum| sum.saturating_add(stratum.remaining))
    }

    /// The next board, with its distance if one was asked for and is proved.
    pub fn next_with_distance(&mut self) -> Result<Option<(Grid, Option<u32>)>, Error> {
        let Some((board, distance)) = self.next_drawn()? else { return Ok(None) };
        let table = self.strata.last().and_then(|stratum| stratum.source.table());
        match table.filter(|_| distance.is_none()) {
            Some(table) => {
                let tables = self.tablebase.tables(&self.puzzle);
                Ok(Some((board, Some(LookUp { tables, table }.distance(board)?))))
            }
            None => Ok(Some((board, distance))),
        }
    }

    /// Whether each board takes a search, so that a program should show it as soon as it comes.
    pub fn is_slow(&self) -> bool {
        self.strata.last().is_some_and(|stratum| stratum.source.is_slow())
    }

    /// The tiles of the next `count` boards, drawn on all threads. Each task has random numbers of its
    /// own, so the number of threads does not change the boards. The first task's are this stream's.
    pub fn tiles(self, count: usize) -> Result<Vec<u8>, Error> {
        let count = count.min(self.remaining().try_into().unwrap_or(usize::MAX));
        // One task cannot know what the others have given.
        let can_split = matches!(&self.strata[..], [only] if !only.is_distinct());
        let task_len = if can_split { BOARDS_A_TASK } else { count.max(1) };
        let draw_from = |&first: &usize| -> Result<Vec<u8>, Error> {
            let mut boards = self.clone();
            if first > 0 {
                boards.strata[0].random = self.strata[0].random.branch(first as u64);
            }
            let mut tiles = Vec::new();
            for board in boards.take(task_len.min(count - first)) {
                if self.tablebase.options.is_stopped() {
                    return Err(Error::Stopped);
                }
                tiles.extend(board?.numbers());
            }
            Ok(tiles)
        };
        let firsts: Vec<_> = (0..count).step_by(task_len).collect();
        Ok(self.tablebase.options.workers().map(&firsts, draw_from)?.concat())
    }

    /// The size of its boards.
    pub fn size(&self) -> Size {
        self.puzzle.size()
    }

    fn next_drawn(&mut self) -> Result<Option<Drawn>, Error> {
        while self.strata.pop_if(|stratum| stratum.remaining == 0).is_some() {}
        let Some(stratum) = self.strata.last_mut() else { return Ok(None) };
        stratum.next(&self.tablebase, &self.puzzle).map(Some)
    }
}

impl Iterator for Shuffles {
    type Item = Result<Grid, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        let drawn = self.next_drawn().transpose()?;
        Some(drawn.map(|(board, _)| board))
    }
}

impl fmt::Debug for Shuffles {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Shuffles").finish_non_exhaustive()
    }
}
