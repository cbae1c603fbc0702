//! Short paths to a goal with alike tiles. There are two ways to one, and where either could be the shorter, both
//! are tried.
//!
//! - *By labels.* `labels` gives each tile a home of its own, and the learned beam solves that puzzle. This
//!   cannot fail, and is the better way for most goals. But it must also put every `?` tile in its place.
//! - *By classes.* A beam whose `scorer` sees only each tile's class goes through the goal's `subgoals`. It lets
//!   `?` tiles go where they will, but it may stall.

mod labels;
mod scorer;
mod subgoals;

use self::{
    labels::Labelled,
    scorer::ClassScorer,
    subgoals::{Subgoals, filler},
};
use super::{
    beam::{Limits, Outcome},
    beam_width,
    frontier::Frontier,
    halt::Halt,
    pass::{BeamOptions, short_path},
    remainder::count_moves,
};
use crate::{Direction, Grid, Metric, puzzle::Puzzle};

/// A narrower beam of classes often fails to fit the last tile of a row in.
const LEAST_WIDTH: usize = 32;
/// A subgoal that stalls gets one more beam, in single steps and of at least this width.
const RETRY_WIDTH: usize = 256;
/// On a larger board, a beam of classes wins only if most of the goal is filler.
const MOST_CELLS_FOR_ANY_GOAL: usize = 36;
/// If at most one cell in this many is not filler, labels cannot win, and would take far longer.
const SPARSE_ONE_IN: usize = 8;

/// As [`short_path`], to a goal with alike tiles that the board can reach. The path ends where it first meets
/// the goal.
pub fn short_path_to_alike(
    board: &Grid,
    goal: &Puzzle,
    options: BeamOptions<'_>,
) -> Result<Option<Vec<Direction>>, Halt> {
    let cells = goal.size().cells();
    let filler_cells = filler(goal).map_or(0, |class| goal.homes(class).count());
    let mut by_classes = Journey { board: *board, goal, steps: Vec::new() };
    let mut by_labels = by_classes.clone();
    if 2 * filler_cells > cells || cells <= MOST_CELLS_FOR_ANY_GOAL {
        by_classes.go_by_classes(options)?;
    }
    let is_sparse = SPARSE_ONE_IN * (cells - filler_cells) <= cells;
    if !is_sparse || !by_classes.is_over() {
        by_labels.go_by_labels(options)?;
    }

    let moves = |steps: &Vec<Direction>| count_moves(steps, options.metric);
    let arrived = [by_labels, by_classes].into_iter().filter(Journey::is_over);
    let shortest = arrived.map(|journey| journey.steps).min_by_key(moves);
    Ok(shortest.filter(|steps| options.shorter_than.is_none_or(|limit| moves(steps) < limit)))
}

/// A path by classes alone, unless a beam stalls.
pub(super) fn path_by_classes(
    board: &Grid,
    goal: &Puzzle,
    options: BeamOptions<'_>,
) -> Result<Option<Vec<Direction>>, Halt> {
    let mut journey = Journey { board: *board, goal, steps: Vec::new() };
    journey.go_by_classes(options)?;
    Ok(journey.is_over().then_some(journey.steps))
}

/// A board on its way to the goal.
#[derive(Clone)]
struct Journey<'a> {
    board: Grid,
    goal: &'a Puzzle,
    steps: Vec<Direction>,
}

impl Journey<'_> {
    fn is_over(&self) -> bool {
        self.goal.is_met_by(&self.board)
    }

    /// Makes legal steps until the goal is met. One that undoes the step before it cancels that step.
    fn play(&mut self, steps: Vec<Direction>) {
        for step in steps {
            if self.is_over() {
                return;
            }
            self.board.step(step);
            if self.steps.last() == Some(&step.opposite()) {
                self.steps.pop();
            } else {
                self.steps.push(step);
            }
        }
    }

    /// Goes all the way.
    fn go_by_labels(&mut self, options: BeamOptions<'_>) -> Result<(), Halt> {
        let Labelled { board, goal } = Labelled::new(&self.board, self.goal);
        // A path that is too long for the labels may meet the goal early enough.
        let steps = short_path(&board, &goal, BeamOptions { shorter_than: None, ..options })?;
        self.play(steps.unwrap_or_default());
        Ok(())
    }

    /// Goes as far as the first subgoal that stalls.
    fn go_by_classes(&mut self, options: BeamOptions<'_>) -> Result<(), Halt> {
        let width = beam_width(options.effort, self.goal.size(), options.metric);
        let limits = Limits { overtime: 0, shorter_than: None, stop: options.stop };
        let mut subgoals = Subgoals::new(self.goal);
        while !self.is_over() {
            let subgoal = subgoals.next(&self.board);
            self.run_beam(&subgoal, options.metric, width.max(LEAST_WIDTH), &limits)?;
            self.run_beam(&subgoal, Metric::Stm, width.max(RETRY_WIDTH), &limits)?;
            if !subgoal.is_met_by(&self.board) {
                break;
            }
        }
        Ok(())
    }

    /// Goes towards a subgoal's goal, unless that is met.
    fn run_beam(
        &mut self,
        subgoal: &Puzzle,
        metric: Metric,
        width: usize,
        limits: &Limits<'_>,
    ) -> Result<(), Halt> {
        if subgoal.is_met_by(&self.board) {
            return Ok(());
        }
        let scorer = ClassScorer::new(subgoal, metric);
        let (state, summary) = scorer.start(&self.board);
        let frontier = Frontier::new(scorer, &state, summary, width)?;
        if let Outcome::Finished(steps) | Outcome::Stalled(steps) =
            limits.search(frontier, |_, _, _| {})?
        {
            self.play(steps);
        }
        Ok(())
    }
}
