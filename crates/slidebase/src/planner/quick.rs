//! The answers that always come at once.

use std::{ops::RangeInclusive, path::PathBuf};

use slidebase_core::{patterns::Bounds, quick::core_of, search::LinearConflict};

use super::{shelf::Which, tablebase::Tablebase};
use crate::{
    AnyBoard, Effort, Error, Grid, Layout, Metric, Notation, Shuffles, Size, Solution, Verdict,
    catalog::{Kind, TableSpec},
    search::Draft,
};

/// Short paths at one [`Effort`], from [`Tablebase::quick`]. Each comes with a lower bound, and says
/// whether it is proved shortest. Up to 12 cells every one is.
///
/// An effort gives the same path on every run, thread count and platform, whatever tables are stored.
///
/// ```
/// use slidebase::{Effort, Request, Size, Wanted};
///
/// let tablebase = Request::default().size(Size::new(9, 9)?).open()?;
/// let board = tablebase.shuffles(Wanted::Solvable, 7)?.next().expect("it is endless")?;
/// let path = tablebase.quick(Effort::LEAST).solve(board)?.expect("it is solvable");
/// assert!(path.at_least() < path.len() && !path.is_shortest());
/// # Ok::<(), slidebase::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Quick {
    pub(crate) tablebase: Tablebase,
    effort: Effort,
}

impl Quick {
    /// A path from `board` to the goal, or `None` if it is unsolvable.
    pub fn solve(&self, board: impl AnyBoard) -> Result<Option<Solution>, Error> {
        let (tablebase, board) = (&self.tablebase, board.into());
        let goal = tablebase.goal_at(board.size())?;
        if !tablebase.is_solvable(board)? || tablebase.is_exact_at_once(goal.size())? {
            return tablebase.thrifty(&goal).solve(board);
        }
        let mut draft = Draft::new(&board, &goal, &tablebase.options)?;
        tablebase.improve(&mut draft, &goal, self.effort)?;
        Ok(Some(draft.solution(tablebase.metric())))
    }

    /// [`Quick::solve`] for each board, on every core.
    pub fn solutions<B: AnyBoard>(&self, boards: &[B]) -> Result<Vec<Option<Solution>>, Error> {
        match self.tablebase.thrifty_for_all(boards)? {
            Some(tablebase) => tablebase.solutions(boards),
            None => self.tablebase.options.workers().map(boards, |&board| self.solve(board)),
        }
    }

    /// As [`Tablebase::check`], but moves that reach the goal are [`Verdict::Unproved`] where this effort
    /// cannot tell how good they are.
    pub fn check(
        &self,
        board: impl AnyBoard,
        moves: &str,
        notation: Notation,
    ) -> Result<Verdict, Error> {
        let bounds = || Ok(self.solve(board)?.map_or((0, 0), |path| (path.at_least(), path.len())));
        self.tablebase.replay(&board.into(), moves, notation)?.verdict(bounds)
    }

    /// Random boards of the goal's size whose bounds at this effort both lie in a range. Up to 12 cells
    /// each is equally likely. A range that is narrow and far may have none that can be found.
    pub fn shuffles(&self, distances: RangeInclusive<u32>, seed: u64) -> Result<Shuffles, Error> {
        let goal = self.tablebase.goal()?;
        self.tablebase.is_exact_at_once(goal.size())?;
        Shuffles::of_level(
            Self { tablebase: self.tablebase.thrifty(&goal), ..*self },
            goal,
            distances,
            seed,
        )
    }

    /// As [`Tablebase::rebuild`], for all that [`Quick::solve`] could need.
    pub fn rebuild(&self) -> Result<Vec<Option<PathBuf>>, Error> {
        let goal = self.tablebase.goal()?;
        match self.tablebase.is_exact_at_once(goal.size())? {
            true => self.tablebase.thrifty(&goal).rebuild(),
            false => {
                let efforts = (2..=self.effort.get()).flat_map(Effort::new);
                let mut goals: Vec<_> =
                    efforts.flat_map(|effort| [goal, core_of(&goal, effort)]).collect();
                goals.sort_by_key(Grid::size);
                goals.dedup();
                self.tablebase.rebuild_all(
                    goals.iter().filter_map(|goal| TableSpec::new(goal, Metric::Stm, Kind::Small)),
                )
            }
        }
    }
}

impl Tablebase {
    /// The same tables and settings, for paths that come at once and may not be shortest.
    pub fn quick(&self, effort: Effort) -> Quick {
        Quick { tablebase: self.clone(), effort }
    }

    /// A lower bound on the moves from `board`, with no search, or `None` if it is unsolvable. Up to 12
    /// cells it is the distance. It uses the table that [`Tablebase::quick`] does.
    pub fn bound(&self, board: impl AnyBoard) -> Result<Option<u32>, Error> {
        let (board, goal) = (board.into(), self.goal_at(board.size())?);
        if !self.is_solvable(board)? || self.is_looked_up(goal.size()) {
            return self.thrifty(&goal).distance(board);
        }
        if let Some(target) = self.target_at(goal.size())?.filter(|target| !target.is_one_board()) {
            return Ok(self.ask_classes(&target, &[board], super::alike::distances)?[0]);
        }
        let by_table = self.with_quick_table(&goal, |table| {
            Ok(table.map(|it| it.at_least(&board)).transpose()?)
        })?;
        let lines = LinearConflict::new(&goal);
        let steps = lines.at_least(&board).max(by_table.unwrap_or(0));
        Ok(Some(lines.in_metric(&board, steps, self.metric()) as u32))
    }

    /// [`Tablebase::bound`] for each board, on every core.
    pub fn bounds<B: AnyBoard>(&self, boards: &[B]) -> Result<Vec<Option<u32>>, Error> {
        if let Some(tablebase) = self.thrifty_for_all(boards)? {
            return tablebase.distances(boards);
        }
        let bounds = |boards: &&[B]| {
            boards.iter().map(|&board| self.bound(board)).collect::<Result<Vec<_>, _>>()
        };
        Ok(self.options.workers().map(&boards.chunks(256).collect::<Vec<_>>(), bounds)?.concat())
    }

    fn quick_table(&self, goal: &Grid) -> Option<Which> {
        match self.shelf.given().map(|given| given.image.header().layout) {
            Some(Layout::Patterns) => Some(Which::Given),
            _ => TableSpec::new(goal, Metric::Stm, Kind::Small).map(Which::Stored),
        }
    }

    /// Whether a table of every board gives the quick answers. A goal with alike tiles has no others.
    pub(crate) fn is_exact_at_once(&self, size: Size) -> Result<bool, Error> {
        match self.target_at(size)?.filter(|target| !target.is_one_board()) {
            Some(target) if self.is_complete_for(&target) => Ok(true),
            Some(_) => Err(Error::unsupported(
                "with alike tiles, quick paths are limited to goals of up to a billion boards",
            )),
            None => Ok(self.is_looked_up(size)),
        }
    }

    /// Spends on a draft each effort up to this one that it has not had.
    pub(crate) fn improve(
        &self,
        draft: &mut Draft,
        goal: &Grid,
        effort: Effort,
    ) -> Result<(), Error> {
        while let Some(next) = draft.next_effort(effort) {
            let core = if self.shelf.given().is_some() { *goal } else { core_of(goal, next) };
            self.with_quick_table(goal, |whole| {
                self.with_quick_table(&core, |core| {
                    draft.improve(next, [core, whole], &self.options)
                })
            })?;
        }
        Ok(())
    }

    /// Runs `work` with a goal's small table, if it has one.
    pub(crate) fn with_quick_table<T>(
        &self,
        goal: &Grid,
        mut work: impl FnMut(Option<Bounds<'_>>) -> Result<T, Error>,
    ) -> Result<T, Error> {
        match self.quick_table(goal) {
            Some(table) => self.with_bounds(&table, goal, |bounds| work(Some(bounds))),
            None => work(None),
        }
    }

    /// The same, but it builds a compact table where it would have had to build a large one. The
    /// answers do not differ.
    pub(crate) fn thrifty(&self, goal: &Grid) -> Self {
        let thrifty = Self { options: self.options.clone().frugal(true), ..self.clone() };
        let is_at_hand = || {
            TableSpec::best(goal, &self.options).is_ok_and(|it| self.is_at_hand(&Which::Stored(it)))
        };
        if !thrifty.is_instant(goal.size()) && is_at_hand() { self.clone() } else { thrifty }
    }

    /// That, if the boards are all looked up in one table.
    fn thrifty_for_all<B: AnyBoard>(&self, boards: &[B]) -> Result<Option<Self>, Error> {
        let size = boards
            .first()
            .map(B::size)
            .filter(|&size| self.is_looked_up(size) && boards.iter().all(|it| it.size() == size));
        size.map(|size| Ok(self.thrifty(&self.goal_at(size)?))).transpose()
    }
}
