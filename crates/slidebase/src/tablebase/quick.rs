//! The answers that always come at once.

use std::path::PathBuf;

use slidebase_core::patterns::Bounds;

use super::{Tablebase, common_size};
use crate::{
    AnyBoard, Effort, Error, Grid, Notation, Solution, Verdict,
    method::{BeamPlan, QuickMethod},
    search::BestPath,
    tables::TableId,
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
    pub(crate) effort: Effort,
}

impl Quick {
    /// A path from `board` to the goal, or `None` if it is unsolvable.
    pub fn solve(&self, board: impl AnyBoard) -> Result<Option<Solution>, Error> {
        let tablebase = &self.tablebase;
        let board = board.into();
        let goal = tablebase.sized_goal(board.size())?;
        if !goal.is_reached_from(&board)? {
            return Ok(None);
        }
        match tablebase.planner().quick(&goal)? {
            QuickMethod::LookUp(table) => tablebase.look_up_solution(&table, board),
            QuickMethod::Beam(plan) => {
                let stop = || tablebase.options.is_stopped();
                let mut best = BestPath::new(&board, &plan.goal, tablebase.metric(), &stop)?;
                tablebase.improve(&mut best, &plan, self.effort)?;
                Ok(Some(best.solution()))
            }
        }
    }

    /// [`Quick::solve`] for each board, on every core.
    pub fn solutions<B: AnyBoard>(&self, boards: &[B]) -> Result<Vec<Option<Solution>>, Error> {
        let tablebase = &self.tablebase;
        if let Some(size) = common_size(boards)
            && let Ok(QuickMethod::LookUp(table)) =
                tablebase.planner().quick(&tablebase.sized_goal(size)?)
        {
            return tablebase.look_up_solutions(&table, boards);
        }
        tablebase.options.workers().map(boards, |&board| self.solve(board))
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

    /// As [`Tablebase::rebuild`], for all that [`Quick::solve`] could need.
    pub fn rebuild(&self) -> Result<Vec<Option<PathBuf>>, Error> {
        let tablebase = self.tablebase.without_given_table();
        let table = match tablebase.planner().quick(&tablebase.own_goal()?)? {
            QuickMethod::LookUp(table) => Some(table.id()),
            QuickMethod::Beam(plan) => plan.table.filter(|_| self.effort > Effort::LEAST),
        };
        tablebase.rebuild_all(table.as_slice())
    }
}

impl Tablebase {
    /// The same tables and settings, for paths that come at once and may not be shortest.
    pub fn quick(&self, effort: Effort) -> Quick {
        Quick { tablebase: self.clone(), effort }
    }

    /// Spends on a path each effort up to this one that it has not had.
    pub(crate) fn improve(
        &self,
        best: &mut BestPath,
        plan: &BeamPlan,
        effort: Effort,
    ) -> Result<(), Error> {
        let stop = || self.options.is_stopped();
        while let Some(next) = best.next_effort(effort) {
            self.with_optional_patterns(plan.table, &plan.goal.example(), |bounds| {
                best.improve(next, bounds, &stop)
            })?;
        }
        Ok(())
    }

    /// Runs `work` with a pattern table's bounds for a goal, or with none if there is no table.
    pub(crate) fn with_optional_patterns<T>(
        &self,
        table: Option<TableId>,
        goal: &Grid,
        mut work: impl FnMut(Option<Bounds<'_>>) -> Result<T, Error>,
    ) -> Result<T, Error> {
        match table {
            Some(id) => self.tables().with_patterns(&id, goal, |bounds| work(Some(bounds))),
            None => work(None),
        }
    }
}
