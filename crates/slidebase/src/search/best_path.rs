//! The best path so far for a board, and how much of it is proved.

use slidebase_core::{
    limits::MAX_SEARCHED_STEPS,
    patterns::Bounds,
    quick::{Halt, Pass},
    search::LinearConflict,
};

use super::{
    automata,
    explore::Paths,
    heuristic::AnyHeuristic,
    pace::Pace,
    proof::{Proof, Status},
};
use crate::{Direction, Effort, Error, Grid, Metric, Solution, TableError};

/// Asked often; `true` ends the work with [`Error::Stopped`].
type Stop<'a> = &'a (dyn Fn() -> bool + Sync);

/// A solvable board, with a path and a lower bound in single-tile moves.
///
/// Each effort goes on from the one below it, and none looks at a clock. So an effort always gives the
/// same path, and a higher one never a longer.
#[derive(Clone)]
pub struct BestPath {
    linear_conflict: LinearConflict,
    /// The path, its last step first, so that playing a step is a `pop`.
    reversed_steps: Vec<Direction>,
    /// The search that raises the lower bound. It also holds the board.
    proof: Proof,
    /// The highest effort that has been spent on this board.
    spent: Effort,
}

impl BestPath {
    /// The path of the least effort, which needs no table.
    pub fn new(board: &Grid, goal: &Grid, stop: Stop<'_>) -> Result<Self, Error> {
        let linear_conflict = LinearConflict::new(goal);
        let proof = Proof::new(*board, linear_conflict.at_least(board), Paths::First);
        let mut best =
            Self { linear_conflict, reversed_steps: Vec::new(), proof, spent: Effort::LEAST };
        best.run_beam(Effort::LEAST, None, usize::MAX, stop)?;
        best.prove(Effort::LEAST, None, stop)?;
        Ok(best)
    }

    pub fn board(&self) -> &Grid {
        self.proof.board()
    }

    pub fn goal(&self) -> &Grid {
        self.linear_conflict.goal()
    }

    /// The steps of the path.
    pub fn len(&self) -> usize {
        self.reversed_steps.len()
    }

    /// No path has fewer steps.
    pub fn least_steps(&self) -> usize {
        self.proof.at_least()
    }

    /// The lower bound in a metric.
    pub fn at_least(&self, metric: Metric) -> usize {
        self.linear_conflict.in_metric(self.board(), self.least_steps(), metric)
    }

    pub fn is_proved(&self) -> bool {
        self.len() == self.least_steps()
    }

    pub fn steps(&self) -> impl Iterator<Item = Direction> + Clone {
        self.reversed_steps.iter().rev().copied()
    }

    pub fn solution(&self, metric: Metric) -> Solution {
        Solution::new(self.steps().collect(), metric, self.at_least(metric))
    }

    /// The next effort to spend on the way to this one, unless there is nothing left to gain.
    pub fn next_effort(&self, most: Effort) -> Option<Effort> {
        let next = Effort::new(self.spent.get() + 1).ok()?;
        (next <= most && !self.is_proved()).then_some(next)
    }

    /// Spends the next effort, on a beam that ends on one table and on a proof that reads another.
    pub fn improve(
        &mut self,
        effort: Effort,
        beam_table: Option<Bounds<'_>>,
        proof_table: Option<Bounds<'_>>,
        stop: Stop<'_>,
    ) -> Result<(), Error> {
        self.run_beam(effort, beam_table, self.len(), stop)?;
        self.prove(effort, proof_table, stop)?;
        self.spent = effort;
        Ok(())
    }

    fn run_beam(
        &mut self,
        effort: Effort,
        bounds: Option<Bounds<'_>>,
        shorter_than: usize,
        stop: Stop<'_>,
    ) -> Result<(), Error> {
        let pass = Pass { effort, bounds, stop };
        match pass.run(self.board(), self.goal(), shorter_than) {
            Ok(Some(steps)) => self.accept(steps),
            Ok(None) => Ok(()),
            Err(Halt::Stopped) => Err(Error::Stopped),
            Err(Halt::OutOfMemory(needed)) => Err(Error::OutOfMemory { needed }),
            Err(Halt::Table(fault)) => Err(fault.into()),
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
            Some(bounds) => AnyHeuristic::Patterns(bounds.knowing(reading.as_ref())),
            None => AnyHeuristic::LinearConflict(&self.linear_conflict),
        };
        self.proof.raise(heuristic.at_least(&board)?);
        let budget = effort.proof_nodes(board.size());
        let mut spent = 0;
        while self.least_steps() < self.len().min(MAX_SEARCHED_STEPS) {
            let automaton = automata::exactly_for(board.size(), spent.min(budget));
            let pace = Pace { automaton, sharing: None };
            let pause = |nodes| spent + nodes >= budget || stop();
            let advance = self.proof.advance(heuristic, &pace, &pause)?;
            spent += advance.nodes;
            match advance.status {
                Status::Refuted => {}
                Status::Found => return self.accept(self.proof.paths()[0].iter().collect()),
                Status::Unfinished if stop() => return Err(Error::Stopped),
                Status::Unfinished => return Ok(()),
            }
        }
        // Only wrong entries give a bound above a path's length.
        if self.least_steps() > self.len() { Err(TableError::Entries.into()) } else { Ok(()) }
    }

    /// Notes that no path has fewer steps.
    pub fn raise(&mut self, least_steps: usize) {
        self.proof.raise(least_steps);
    }

    /// Takes a path, once it has been replayed to the goal.
    pub fn accept(&mut self, mut steps: Vec<Direction>) -> Result<(), Error> {
        let end = steps.iter().copied().try_fold(*self.board(), Grid::slide);
        if end.as_ref() != Some(self.goal()) {
            return Err(TableError::Entries.into());
        }
        steps.reverse();
        self.reversed_steps = steps;
        Ok(())
    }

    /// Makes a legal step, and keeps what is still known.
    pub fn play(&mut self, step: Direction) {
        let Some(board) = self.board().slide(step) else { return };
        if self.reversed_steps.last() == Some(&step) {
            self.reversed_steps.pop();
        } else {
            self.reversed_steps.push(step.opposite());
        }
        let inherited = self.least_steps().saturating_sub(1);
        let at_least = inherited.max(self.linear_conflict.at_least(&board));
        self.proof = Proof::new(board, at_least, Paths::First);
        self.spent = Effort::LEAST;
    }
}
