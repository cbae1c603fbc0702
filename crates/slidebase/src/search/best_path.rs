//! The best path so far for a board, and how much of it is proved.

use slidebase_core::{
    limits::MAX_SEARCHED_STEPS,
    patterns::Bounds,
    quick::{BeamOptions, count_moves, short_path, short_path_to_alike},
};

use super::{
    automata,
    explore::Paths,
    heuristic::AnyHeuristic,
    proof::{Proof, Status},
    resources::Resources,
    tableless::Tableless,
};
use crate::{Direction, Effort, Error, Grid, Metric, Solution, TableError, goal::SizedGoal};

/// Asked often; `true` ends the work with [`Error::Stopped`].
type Stop<'a> = &'a (dyn Fn() -> bool + Sync);

/// A solvable board, with a path that is short in a metric, and a lower bound.
///
/// The proof counts single steps in either metric, and a bound on multi-tile moves follows from that.
///
/// Each effort goes on from the one below it, and none looks at a clock. So an effort always gives the
/// same path, and a higher one never a longer.
#[derive(Clone)]
pub struct BestPath {
    metric: Metric,
    /// The goal, and the bounds that need no table.
    tableless: Tableless,
    /// The path, its last step first, so that playing a step is a `pop`.
    reversed_steps: Vec<Direction>,
    /// Some path has this many steps. In multi-tile moves it may not be the one that is kept.
    most_steps: usize,
    /// The search that raises the lower bound. It also holds the board.
    proof: Proof,
    /// The highest effort that has been spent on this board.
    spent: Effort,
}

impl BestPath {
    /// The path of the least effort, which needs no table.
    pub fn new(
        board: &Grid,
        goal: &SizedGoal,
        metric: Metric,
        stop: Stop<'_>,
    ) -> Result<Self, Error> {
        let tableless = Tableless::new(goal);
        let proof = Proof::new(*board, tableless.at_least(board), Paths::First);
        let mut best = Self {
            metric,
            tableless,
            reversed_steps: Vec::new(),
            most_steps: usize::MAX,
            proof,
            spent: Effort::LEAST,
        };
        best.run_beam(Effort::LEAST, None, stop)?;
        best.prove(Effort::LEAST, None, stop)?;
        Ok(best)
    }

    pub fn board(&self) -> &Grid {
        self.proof.board()
    }

    /// A board that meets the goal.
    pub fn goal(&self) -> &Grid {
        self.tableless.example()
    }

    pub fn is_solved(&self) -> bool {
        self.tableless.is_met_by(self.board())
    }

    /// The moves of the path.
    pub fn len(&self) -> usize {
        count_moves(&self.reversed_steps, self.metric)
    }

    /// No path has fewer steps.
    pub fn least_steps(&self) -> usize {
        self.proof.at_least()
    }

    /// No path has fewer moves.
    pub fn at_least(&self) -> usize {
        self.moves_for(self.least_steps())
    }

    /// The fewest moves that are left, if it is proved that so many steps are.
    fn moves_for(&self, steps: usize) -> usize {
        self.tableless.in_metric(self.board(), steps, self.metric)
    }

    pub fn is_proved(&self) -> bool {
        self.len() == self.at_least()
    }

    /// Whether more nodes for [`BestPath::prove`] could still raise the bound or find a shorter path.
    pub fn can_prove_more(&self) -> bool {
        let best_bound = self.moves_for(self.most_steps);
        self.least_steps() < MAX_SEARCHED_STEPS && self.at_least() < best_bound
    }

    pub fn steps(&self) -> impl Iterator<Item = Direction> + Clone {
        self.reversed_steps.iter().rev().copied()
    }

    pub fn solution(&self) -> Solution {
        Solution::new(self.steps().collect(), self.metric, self.at_least())
    }

    /// The next effort to spend on the way to this one, unless there is nothing left to gain.
    pub fn next_effort(&self, most: Effort) -> Option<Effort> {
        let next = Effort::new(self.spent.get() + 1).ok()?;
        (next <= most && !self.is_proved()).then_some(next)
    }

    /// Spends the next effort, on a beam and then on a proof that reads this table.
    pub fn improve(
        &mut self,
        effort: Effort,
        table: Option<Bounds<'_>>,
        stop: Stop<'_>,
    ) -> Result<(), Error> {
        self.run_beam(effort, Some(self.len()), stop)?;
        self.prove(effort, table, stop)?;
        self.spent = effort;
        Ok(())
    }

    /// Looks for a path with one beam, and takes it if it has fewer moves than asked for.
    pub fn run_beam(
        &mut self,
        effort: Effort,
        shorter_than: Option<usize>,
        stop: Stop<'_>,
    ) -> Result<(), Error> {
        let options = BeamOptions { metric: self.metric, effort, shorter_than, stop };
        let found = match &self.tableless {
            Tableless::Board(heuristic) => short_path(self.board(), heuristic.goal(), options),
            Tableless::Alike(heuristic) => {
                short_path_to_alike(self.board(), heuristic.goal(), options)
            }
        };
        match found? {
            Some(steps) => self.accept(steps),
            None => Ok(()),
        }
    }

    /// Spends an effort's nodes on raising the lower bound, from wherever that last got to.
    pub fn prove(
        &mut self,
        effort: Effort,
        table: Option<Bounds<'_>>,
        stop: Stop<'_>,
    ) -> Result<(), Error> {
        let board = *self.board();
        let reading = table.map(|bounds| bounds.read(&board)).transpose()?;
        let heuristic = match table {
            Some(bounds) => AnyHeuristic::Patterns(bounds.with_reading(reading.as_ref())),
            None => self.tableless.heuristic(),
        };
        self.proof.raise(heuristic.at_least(&board)?);
        let budget = effort.proof_nodes(board.size());
        let mut spent = 0;
        while self.can_prove_more() {
            let automaton = automata::reproducible_for(board.size(), spent.min(budget));
            let resources = Resources { automaton, parallelism: None };
            let pause = |nodes| spent + nodes >= budget || stop();
            let advance = self.proof.advance(heuristic, &resources, &pause)?;
            spent += advance.nodes;
            match advance.status {
                Status::Refuted => {}
                Status::Found => return self.consider(self.proof.paths()[0].iter().collect()),
                Status::Unfinished if stop() => return Err(Error::Stopped),
                Status::Unfinished => return Ok(()),
            }
        }
        // Only wrong entries give a bound above a path's length.
        if self.least_steps() > self.most_steps { Err(TableError::Entries.into()) } else { Ok(()) }
    }

    /// Notes that no path has fewer steps.
    pub fn raise(&mut self, least_steps: usize) {
        self.proof.raise(least_steps);
    }

    /// Takes a path of the fewest steps, unless it has more moves than the one that is kept.
    fn consider(&mut self, steps: Vec<Direction>) -> Result<(), Error> {
        if count_moves(&steps, self.metric) <= self.len() {
            return self.accept(steps);
        }
        self.most_steps = steps.len();
        Ok(())
    }

    /// Takes a path, once it has been replayed to the goal.
    pub fn accept(&mut self, mut steps: Vec<Direction>) -> Result<(), Error> {
        let end = steps.iter().copied().try_fold(*self.board(), Grid::slide);
        if !end.is_some_and(|end| self.tableless.is_met_by(&end)) {
            return Err(TableError::Entries.into());
        }
        self.most_steps = self.most_steps.min(steps.len());
        steps.reverse();
        self.reversed_steps = steps;
        Ok(())
    }

    /// Makes a legal step, and keeps what is still known.
    pub fn play(&mut self, step: Direction) {
        let Some(board) = self.board().slide(step) else { return };
        if self.tableless.is_met_by(&board) {
            // With alike tiles, a step off the path may meet the goal too.
            self.reversed_steps.clear();
        } else if self.reversed_steps.last() == Some(&step) {
            self.reversed_steps.pop();
        } else {
            self.reversed_steps.push(step.opposite());
        }
        self.most_steps = self.reversed_steps.len().min(self.most_steps + 1);
        let inherited = self.least_steps().saturating_sub(1);
        let at_least = inherited.max(self.tableless.at_least(&board));
        self.proof = Proof::new(board, at_least, Paths::First);
        self.spent = Effort::LEAST;
    }
}
