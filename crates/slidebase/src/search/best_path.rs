//! The best path so far for a board, and how much of it is proved.

use slidebase_core::{
    limits::MAX_SEARCHED_STEPS,
    puzzle::{Puzzle, raw},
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
use crate::{Direction, Effort, Error, Grid, Metric, Size, Solution, TableError};

/// The nodes of each effort's proof, in 256ths of the default's, beyond `LEAST_PROOF_NODES`.
const PROOF_SHARES: [u64; 9] = [1, 10, 40, 256, 512, 1024, 2048, 7168, 20480];
/// Enough to prove a board that is a few moves from its goal.
const LEAST_PROOF_NODES: u64 = 1500;

/// Asked often; `true` ends the work with [`Error::Stopped`].
pub type Stop<'a> = &'a (dyn Fn() -> bool + Sync);

/// The fewest single steps that a board may need, and the fewest moves in its puzzle's metric.
#[derive(Clone, Copy)]
pub struct Proved {
    pub steps: usize,
    pub moves: usize,
}

/// A solvable board, with a path that is short in its puzzle's metric, and a lower bound.
///
/// The proof counts single steps in either metric, and a bound on multi-tile moves follows from that.
/// With a table of multi-tile moves, a second proof counts those.
///
/// Each effort goes on from the one below it, and none looks at a clock. So an effort always gives the
/// same path, and a higher one never a longer.
#[derive(Clone)]
pub struct BestPath {
    puzzle: Puzzle,
    tableless: Tableless,
    /// The path, its last step first, so that playing a step is a `pop`.
    reversed_steps: Vec<Direction>,
    /// Some path has this many steps. In multi-tile moves it may not be the one that is kept.
    most_steps: usize,
    /// The search that raises the lower bound. It also holds the board.
    proof: Proof,
    /// The search that counts multi-tile moves, once one has begun.
    proof_in_slides: Option<Proof>,
    /// What is proved in the puzzle's metric, beyond what follows from those searches.
    least_moves: usize,
    /// The highest effort that has been spent on this board.
    spent: Effort,
}

impl BestPath {
    /// The path of the least effort, which needs no table.
    pub fn new(puzzle: &Puzzle, board: &Grid, stop: Stop<'_>) -> Result<Self, Error> {
        let mut best = Self::of_one_beam(puzzle, board, Effort::LEAST, stop)?;
        best.prove(Effort::LEAST, None, stop)?;
        Ok(best)
    }

    /// The path of just this effort's beam, with no search for a bound.
    pub fn of_one_beam(
        puzzle: &Puzzle,
        board: &Grid,
        effort: Effort,
        stop: Stop<'_>,
    ) -> Result<Self, Error> {
        let mut best = Self::without_path(puzzle, board);
        best.run_beam(effort, None, stop)?;
        Ok(best)
    }

    /// A path that is known to be a shortest one.
    pub fn of_shortest(puzzle: &Puzzle, board: &Grid, shortest: &Solution) -> Result<Self, Error> {
        let mut best = Self::without_path(puzzle, board);
        best.accept_shortest(shortest)?;
        Ok(best)
    }

    /// A path and a bound that were found before, unless they cannot be right.
    pub fn restored(
        puzzle: &Puzzle,
        board: &Grid,
        steps: Vec<Direction>,
        proved: Proved,
    ) -> Option<Self> {
        if proved.steps > steps.len() || proved.moves > count_moves(&steps, puzzle.metric()) {
            return None;
        }
        let mut best = Self::without_path(puzzle, board);
        best.accept(steps).ok()?;
        best.raise(proved);
        Some(best)
    }

    fn without_path(puzzle: &Puzzle, board: &Grid) -> Self {
        let tableless = Tableless::new(puzzle);
        let proof = proof_in_steps(puzzle, *board, tableless.at_least(board));
        Self {
            puzzle: *puzzle,
            tableless,
            reversed_steps: Vec::new(),
            most_steps: usize::MAX,
            proof,
            least_moves: 0,
            proof_in_slides: None,
            spent: Effort::LEAST,
        }
    }

    pub fn board(&self) -> &Grid {
        self.proof.board()
    }

    pub fn puzzle(&self) -> &Puzzle {
        &self.puzzle
    }

    /// The moves of the path.
    pub fn len(&self) -> usize {
        count_moves(&self.reversed_steps, self.puzzle.metric())
    }

    /// No path has fewer steps.
    fn least_steps(&self) -> usize {
        self.proof.at_least()
    }

    /// No path has fewer moves.
    pub fn at_least(&self) -> usize {
        let in_slides = self.proof_in_slides.as_ref().map_or(0, Proof::at_least);
        self.moves_for(self.least_steps()).max(self.least_moves).max(in_slides)
    }

    pub fn proved(&self) -> Proved {
        Proved { steps: self.least_steps(), moves: self.at_least() }
    }

    /// The fewest moves that are left, if it is proved that so many steps are.
    fn moves_for(&self, steps: usize) -> usize {
        self.tableless.in_metric(self.board(), steps, self.puzzle.metric())
    }

    pub fn is_proved(&self) -> bool {
        self.len() == self.at_least()
    }

    /// Whether more nodes for the proof that counts in this metric could still raise the bound or find a
    /// shorter path.
    pub fn can_prove_more(&self, metric: Metric) -> bool {
        if metric != Metric::Stm {
            return !self.is_proved();
        }
        let best_bound = self.moves_for(self.most_steps);
        self.least_steps() < MAX_SEARCHED_STEPS && self.at_least() < best_bound
    }

    pub fn steps(&self) -> impl Iterator<Item = Direction> + Clone {
        self.reversed_steps.iter().rev().copied()
    }

    pub fn solution(&self) -> Solution {
        raw::solution(self.steps().collect(), self.puzzle.metric(), self.at_least())
    }

    pub fn effort_spent(&self) -> Effort {
        self.spent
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
        table: Option<AnyHeuristic<'_>>,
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
        let options = BeamOptions { metric: self.puzzle.metric(), effort, shorter_than, stop };
        let found = if self.puzzle.is_one_board() {
            short_path(self.board(), self.puzzle.example(), options)
        } else {
            short_path_to_alike(self.board(), &self.puzzle, options)
        };
        match found.map_err(Error::halted)? {
            Some(steps) => self.accept(steps),
            None => Ok(()),
        }
    }

    /// Spends an effort's nodes on raising the lower bound, from wherever that last got to.
    pub fn prove(
        &mut self,
        effort: Effort,
        table: Option<AnyHeuristic<'_>>,
        stop: Stop<'_>,
    ) -> Result<(), Error> {
        let board = *self.board();
        let budget = proof_nodes(effort, board.size());
        let tableless;
        let reading;
        let heuristic = match table {
            Some(AnyHeuristic::Patterns(bounds)) => {
                reading = bounds.read(&board)?;
                AnyHeuristic::Patterns(bounds.with_reading(Some(&reading)))
            }
            Some(classes) => classes,
            None => {
                tableless = self.tableless.clone();
                tableless.heuristic()
            }
        };
        self.take_bound_of(heuristic)?;
        // Up to 16 cells a proof with a table is likely to succeed, so it is worth its automaton from the start.
        let expected = if table.is_some() && board.size().fits_board() { budget } else { 0 };
        self.run_rounds(heuristic, budget, expected, stop)?;
        // Only wrong entries give a bound above a path's length.
        let is_wrong = self.least_steps() > self.most_steps || self.at_least() > self.len();
        if is_wrong { Err(TableError::Entries.into()) } else { Ok(()) }
    }

    /// Raises the proof that counts in a heuristic's metric to its bound for the board.
    fn take_bound_of(&mut self, heuristic: AnyHeuristic<'_>) -> Result<(), Error> {
        let board = *self.board();
        let at_least = heuristic.at_least(&board)?;
        if heuristic.metric() == Metric::Stm {
            self.proof.raise(at_least);
        } else {
            let at_least = at_least.max(self.at_least());
            let first_round = || Proof::new(&self.puzzle, board, at_least, Paths::First);
            self.proof_in_slides.get_or_insert_with(first_round).raise(at_least);
        }
        Ok(())
    }

    /// Goes on with that proof for `budget` nodes, with an automaton that suits at least the `expected` ones.
    fn run_rounds(
        &mut self,
        heuristic: AnyHeuristic<'_>,
        budget: u64,
        expected: u64,
        stop: Stop<'_>,
    ) -> Result<(), Error> {
        let size = self.board().size();
        let counts_steps = heuristic.metric() == Metric::Stm;
        let mut spent = 0;
        while self.can_prove_more(heuristic.metric()) {
            let (proof, automaton) = match &mut self.proof_in_slides {
                Some(proof) if !counts_steps => (proof, None),
                _ => {
                    let nodes = expected.max(spent).min(budget);
                    (&mut self.proof, automata::reproducible_for(size, nodes))
                }
            };
            let resources = Resources { automaton, parallelism: None };
            let pause = |nodes| spent + nodes >= budget || stop();
            let advance = proof.advance(heuristic, &resources, &pause)?;
            spent += advance.nodes;
            match advance.status {
                Status::Refuted => {}
                Status::Found => {
                    let path = proof.paths()[0];
                    self.consider(path.iter().collect())?;
                    break;
                }
                Status::Unfinished if stop() => return Err(Error::Stopped),
                Status::Unfinished => break,
            }
        }
        Ok(())
    }

    /// Notes bounds that were proved in another way.
    pub fn raise(&mut self, Proved { steps, moves }: Proved) {
        let counts_steps = self.puzzle.metric() == Metric::Stm;
        self.proof.raise(if counts_steps { steps.max(moves) } else { steps });
        self.least_moves = self.least_moves.max(moves);
    }

    /// Takes some steps up to where they first meet the goal, if they do and that is fewer moves. It says
    /// whether it took them.
    pub fn offer(&mut self, steps: impl IntoIterator<Item = Direction>) -> bool {
        // More steps than these cannot be fewer moves, and the iterator may be endless.
        let metric = self.puzzle.metric();
        let mut steps = steps.into_iter().take(self.len() * usize::from(metric.reach()));
        let mut taken = Vec::new();
        let mut board = *self.board();
        while !self.puzzle.is_met_by(&board) {
            let Some(step) = steps.next() else { return false };
            let Some(next) = board.slide(step) else { return false };
            taken.push(step);
            board = next;
        }
        count_moves(&taken, metric) < self.len() && self.accept(taken).is_ok()
    }

    /// Takes a path of the fewest steps, unless it has more moves than the one that is kept.
    fn consider(&mut self, steps: Vec<Direction>) -> Result<(), Error> {
        if count_moves(&steps, self.puzzle.metric()) <= self.len() {
            return self.accept(steps);
        }
        self.most_steps = steps.len();
        Ok(())
    }

    /// Takes a path, once it has been replayed to the goal.
    pub fn accept(&mut self, mut steps: Vec<Direction>) -> Result<(), Error> {
        if !self.puzzle.is_solved_by(self.board(), steps.iter().copied()) {
            return Err(TableError::Entries.into());
        }
        self.most_steps = self.most_steps.min(steps.len());
        steps.reverse();
        self.reversed_steps = steps;
        Ok(())
    }

    /// Takes a path that is known to be a shortest one.
    pub fn accept_shortest(&mut self, shortest: &Solution) -> Result<(), Error> {
        self.accept(shortest.steps().collect())?;
        self.raise(Proved { steps: 0, moves: self.len() });
        Ok(())
    }

    /// Makes a legal step, and keeps what is still known.
    pub fn play(&mut self, step: Direction) {
        let Some(board) = self.board().slide(step) else { return };
        if self.puzzle.is_met_by(&board) {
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
        self.proof = proof_in_steps(&self.puzzle, board, at_least);
        let in_slides = self.proof_in_slides.take().map_or(0, |proof| proof.at_least());
        self.least_moves = self.least_moves.max(in_slides).saturating_sub(1);
        self.spent = Effort::LEAST;
    }
}

fn proof_in_steps(puzzle: &Puzzle, board: Grid, at_least: usize) -> Proof {
    Proof::new(&puzzle.with_metric(Metric::Stm), board, at_least, Paths::First)
}

/// The nodes that an effort spends on a proof. Above 16 cells one is rare, so they mostly raise the lower
/// bound.
fn proof_nodes(effort: Effort, size: Size) -> u64 {
    let at_default_effort = match size.cells() {
        ..=16 => 153_600,
        17..=25 => 9216,
        26..=100 => 16_384,
        _ => 3072,
    };
    LEAST_PROOF_NODES + at_default_effort / 256 * PROOF_SHARES[effort.get() as usize - 1]
}

#[cfg(test)]
#[test]
fn a_bound_above_the_path_in_steps_or_in_moves_blames_the_table() {
    let puzzle = Puzzle::of_board("123456780".parse().unwrap(), Metric::Mtm);
    // Its path has four steps in two moves.
    let board = "023156478".parse().unwrap();
    for proved in [Proved { steps: 6, moves: 0 }, Proved { steps: 0, moves: 3 }] {
        let mut best = BestPath::new(&puzzle, &board, &|| false).unwrap();
        best.prove(Effort::LEAST, None, &|| false).unwrap();
        best.raise(proved);
        let error = best.prove(Effort::LEAST, None, &|| false).unwrap_err();
        assert!(matches!(error, Error::Damaged { fault: TableError::Entries, .. }), "{error:?}");
    }
}
