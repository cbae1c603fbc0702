//! Bounds with no promise of a proof: quick paths, and what tables say with no search.

use super::{
    best_path::{BestPath, Stop},
    heuristic::AnyHeuristic,
    tableless::Tableless,
};
use crate::{
    Error, Grid, Metric,
    planner::{BoundSource, EstimatePlan},
    tables::Tables,
};

/// The planner's method of that name, with what it runs on.
#[derive(Clone, Copy)]
pub struct Estimate<'a> {
    pub tables: Tables<'a>,
    pub plan: &'a EstimatePlan,
    pub stop: Stop<'a>,
}

impl Estimate<'_> {
    /// The quick path for a solvable board.
    pub fn path(&self, board: &Grid) -> Result<BestPath, Error> {
        let mut best = BestPath::new(self.tables.puzzle, board, self.stop)?;
        self.improve(&mut best)?;
        Ok(best)
    }

    /// Spends on a path each effort up to the plan's that it has not had.
    pub fn improve(&self, best: &mut BestPath) -> Result<(), Error> {
        while let Some(next) = best.next_effort(self.plan.effort) {
            self.with_table(|bounds| best.improve(next, bounds, self.stop))?;
        }
        self.keep_up_with_named_board(best)
    }

    /// Goes on with a path's proof, for the nodes of the plan's effort.
    pub fn prove_more(&self, best: &mut BestPath) -> Result<(), Error> {
        self.with_table(|bounds| best.prove(self.plan.effort, bounds, self.stop))
    }

    /// Whether [`Estimate::prove_more`] could still add anything.
    pub fn can_prove_more(&self, best: &BestPath) -> bool {
        let counts_slides = matches!(self.plan.source(), BoundSource::Classes(_));
        best.can_prove_more(if counts_slides { Metric::Mtm } else { Metric::Stm })
    }

    /// The greatest lower bound that the plan's tables and the tiles' distances give for a solvable board.
    pub fn lower_bound(&self, board: &Grid) -> Result<usize, Error> {
        bound_from(self.tables, &self.plan.sources, board)
    }

    /// A goal such as `rows` is met on the way to the board that it names. Near that board, the beam
    /// that knows each tile's home often finds the shorter path.
    fn keep_up_with_named_board(&self, best: &mut BestPath) -> Result<(), Error> {
        let Some(named) = self.tables.puzzle.named_board() else { return Ok(()) };
        let board = *best.board();
        if best.is_proved() || !named.is_reached_from(&board) {
            return Ok(());
        }
        let tables = Tables { puzzle: &named, ..self.tables };
        let to_named = Estimate { tables, plan: &self.plan.for_named_board(), ..*self };
        if bound_from(tables, &[], &board)? < best.len() {
            let path = to_named.path(&board)?;
            // Cutting it short where it first meets this goal could make a higher effort's path longer.
            if path.len() < best.len() {
                best.accept(path.steps().collect())?;
            }
        }
        Ok(())
    }

    /// Runs `work` with the plan's table, if it has one.
    fn with_table(
        &self,
        mut work: impl FnMut(Option<AnyHeuristic<'_>>) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let tables = self.tables;
        match self.plan.source() {
            BoundSource::Tableless => work(None),
            BoundSource::Patterns(id) => {
                tables.with_patterns(id, |bounds| work(Some(AnyHeuristic::Patterns(bounds))))
            }
            BoundSource::Classes(id) => {
                tables.with_classes(id, |bounds, _| work(Some(AnyHeuristic::Classes(bounds))))
            }
        }
    }
}

fn bound_from(tables: Tables<'_>, sources: &[BoundSource], board: &Grid) -> Result<usize, Error> {
    let puzzle = tables.puzzle;
    let tableless = Tableless::new(puzzle);
    let mut steps = tableless.at_least(board);
    let mut moves = 0;
    for &source in sources {
        match source {
            BoundSource::Tableless => {}
            BoundSource::Patterns(id) => {
                let bound = tables.with_patterns(id, |bounds| Ok(bounds.at_least(board)?))?;
                steps = steps.max(bound);
            }
            BoundSource::Classes(id) => {
                let bound = tables.with_classes(id, |bounds, _| Ok(bounds.at_least(board)?))?;
                moves = moves.max(bound);
            }
        }
    }
    steps = puzzle.with_metric(Metric::Stm).round_up(board, steps);
    Ok(puzzle.round_up(board, moves.max(tableless.in_metric(board, steps, puzzle.metric()))))
}
