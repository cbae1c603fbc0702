//! A path that is good so far, and how much of it is proved.

use slidebase_core::{
    limits::MAX_SEARCHED_STEPS,
    patterns::Bounds,
    quick::{Halt, Pass},
    search::{LinearConflict, LongTrail, Repeats},
};
use slidebase_gen::Automaton;

use super::{
    automata::Grade,
    hunt::{Guidance, Hunt},
};
use crate::{Direction, Effort, Error, Grid, Metric, Options, Solution, TableError};

/// A solvable board, with bounds on its distance in single-tile moves.
///
/// Each effort goes on from the one below it, and none looks at a clock. So an effort always gives the
/// same path, and a higher one never a longer.
#[derive(Clone)]
pub struct Draft {
    pub board: Grid,
    lines: LinearConflict,
    /// The path, its last step first.
    steps: Vec<Direction>,
    pub at_least: usize,
    /// The highest effort that has been spent on this board.
    spent: u32,
    /// How far the round of `at_least` moves has got.
    resume: LongTrail,
}

impl Draft {
    /// The draft of the least effort, which needs no table.
    pub fn new(board: &Grid, goal: &Grid, options: &Options) -> Result<Self, Error> {
        let lines = LinearConflict::new(goal);
        let at_least = lines.at_least(board);
        let mut draft = Self {
            board: *board,
            lines,
            steps: Vec::new(),
            at_least,
            spent: 0,
            resume: LongTrail::EMPTY,
        };
        draft.improve(Effort::LEAST, [None; 2], options)?;
        Ok(draft)
    }

    pub fn len(&self) -> usize {
        self.steps.len()
    }

    pub fn is_proved(&self) -> bool {
        self.spent > 0 && self.len() == self.at_least
    }

    pub fn steps(&self) -> impl Iterator<Item = Direction> + Clone {
        self.steps.iter().rev().copied()
    }

    /// The next effort to spend on the way to this one, unless there is nothing left to gain.
    pub fn next_effort(&self, most: Effort) -> Option<Effort> {
        Effort::new(self.spent + 1).ok().filter(|&next| next <= most && !self.is_proved())
    }

    /// Spends the next effort, with the tables of the goal's core and of the goal.
    pub fn improve(
        &mut self,
        effort: Effort,
        [core, whole]: [Option<Bounds<'_>>; 2],
        options: &Options,
    ) -> Result<(), Error> {
        let pass = Pass { effort, bounds: core, stop: &|| options.is_stopped() };
        let known = if self.spent == 0 { usize::MAX } else { self.len() };
        if let Some(steps) = pass.run(&self.board, self.lines.goal(), known).map_err(explain)? {
            self.accept(steps)?;
        }
        self.prove(effort, whole, options)?;
        self.spent = effort.get();
        Ok(())
    }

    /// Spends an effort's nodes on raising the lower bound, from wherever that last got to.
    pub fn prove(
        &mut self,
        effort: Effort,
        table: Option<Bounds<'_>>,
        options: &Options,
    ) -> Result<(), Error> {
        let (size, lines) = (self.board.size(), self.lines.clone());
        let reading = table.map(|it| it.read(&self.board)).transpose()?;
        let guidance = table
            .map_or(Guidance::Lines(&lines), |it| Guidance::Patterns(it.knowing(reading.as_ref())));
        self.raise(guidance.at_least(&self.board)?);
        let mut nodes = effort.proof_nodes(size);
        while self.at_least < self.len().min(MAX_SEARCHED_STEPS) {
            let automaton =
                Grade::worth(effort.proof_nodes(size) - nodes, size).map(|it| it.automaton(size));
            let repeats = automaton.as_deref().map_or(Repeats::SIX_STEPS, Automaton::repeats);
            let pause = |spent| spent >= nodes || options.is_stopped();
            let catch = Hunt {
                repeats,
                resume: self.resume,
                ..Hunt::new(&self.board, self.at_least, &pause)
            }
            .with(guidance)?;
            nodes = nodes.saturating_sub(catch.nodes);
            match (catch.paths.first(), catch.paused) {
                (Some(path), _) => self.accept(path.steps().collect())?,
                (None, None) => self.raise(self.at_least + 2),
                (None, Some(trail)) => {
                    self.resume = trail;
                    return if options.is_stopped() { Err(Error::Stopped) } else { Ok(()) };
                }
            }
        }
        // Only wrong entries give a bound above a path's length.
        if self.at_least <= self.len() { Ok(()) } else { Err(TableError::Entries.into()) }
    }

    /// Notes that no path has fewer steps.
    pub fn raise(&mut self, at_least: usize) {
        if at_least > self.at_least {
            (self.at_least, self.resume) = (at_least, LongTrail::EMPTY);
        }
    }

    /// Takes a path, once it has been replayed to the goal.
    pub fn accept(&mut self, mut steps: Vec<Direction>) -> Result<(), Error> {
        if steps.iter().copied().try_fold(self.board, Grid::slide).as_ref()
            != Some(self.lines.goal())
        {
            return Err(TableError::Entries.into());
        }
        steps.reverse();
        self.steps = steps;
        Ok(())
    }

    /// Makes a legal step, and keeps what is still known.
    pub fn play(&mut self, step: Direction) {
        self.board = self.board.slide(step).unwrap_or(self.board);
        if self.steps.pop_if(|next| *next == step).is_none() {
            self.steps.push(step.opposite());
        }
        self.at_least = self.at_least.saturating_sub(1).max(self.lines.at_least(&self.board));
        (self.spent, self.resume) = (1, LongTrail::EMPTY);
    }

    /// The lower bound in a metric.
    pub fn bound(&self, metric: Metric) -> usize {
        self.lines.in_metric(&self.board, self.at_least, metric)
    }

    pub fn solution(&self, metric: Metric) -> Solution {
        Solution::new(self.steps().collect(), metric, self.bound(metric))
    }
}

fn explain(halt: Halt) -> Error {
    match halt {
        Halt::Stopped => Error::Stopped,
        Halt::OutOfMemory(needed) => Error::OutOfMemory { needed },
        Halt::Table(fault) => fault.into(),
    }
}
