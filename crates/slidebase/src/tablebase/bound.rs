//! Lower bounds, with no search.

use super::{Tablebase, common_size};
use crate::{
    AnyBoard, Error, Grid,
    goal::SizedGoal,
    method::{BeamPlan, QuickMethod},
    search::Tableless,
};

/// One bound is too little work to hand to another thread.
const BOARDS_A_TASK: usize = 256;

impl Tablebase {
    /// A lower bound on the moves from `board`, with no search, or `None` if it is unsolvable. Up to 12
    /// cells it is the distance. It uses the table that [`Tablebase::quick`] does.
    pub fn bound(&self, board: impl AnyBoard) -> Result<Option<u32>, Error> {
        let board = board.into();
        let goal = self.sized_goal(board.size())?;
        if !goal.is_reached_from(&board)? {
            return Ok(None);
        }
        if let (SizedGoal::Alike(_), Some(table)) = (goal, self.planner().class_table(&goal)) {
            return Ok(self.class_bounds(&table, &[board])?[0]);
        }
        match self.planner().quick(&goal)? {
            QuickMethod::LookUp(table) => self.look_up_distance(&table, board),
            QuickMethod::Beam(plan) => self.beam_bound(&plan, &board).map(Some),
        }
    }

    /// [`Tablebase::bound`] for each board, on every core.
    pub fn bounds<B: AnyBoard>(&self, boards: &[B]) -> Result<Vec<Option<u32>>, Error> {
        if let Some(size) = common_size(boards)
            && let Ok(QuickMethod::LookUp(table)) = self.planner().quick(&self.sized_goal(size)?)
        {
            return self.look_up_distances(&table, boards);
        }
        let tasks: Vec<_> = boards.chunks(BOARDS_A_TASK).collect();
        let bounds = self.options.workers().map(&tasks, |boards| {
            boards.iter().map(|&board| self.bound(board)).collect::<Result<Vec<_>, _>>()
        })?;
        Ok(bounds.concat())
    }

    /// The bound that a quick path starts with.
    fn beam_bound(&self, plan: &BeamPlan, board: &Grid) -> Result<u32, Error> {
        let by_table =
            self.with_optional_patterns(plan.table, &plan.goal.example(), |bounds| match bounds {
                Some(bounds) => Ok(bounds.at_least(board)?),
                None => Ok(0),
            })?;
        let tableless = Tableless::new(&plan.goal);
        let steps = tableless.at_least(board).max(by_table);
        Ok(tableless.in_metric(board, steps, self.metric()) as u32)
    }
}
