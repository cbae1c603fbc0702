//! The questions whose answers are proved. An unsolvable board is answered with no table.

use super::tablebase::Tablebase;
use crate::{AnyBoard, Board, Error, Grid, Hint, Path, Solution, Solver};

impl Tablebase {
    /// The fewest moves from `board` to the goal, or `None` if it is unsolvable.
    pub fn distance(&self, board: impl AnyBoard) -> Result<Option<u32>, Error> {
        self.ask(&board.into(), Solver::distance)
    }

    /// A shortest path from `board` to the goal, or `None` if it is unsolvable.
    pub fn solve(&self, board: impl AnyBoard) -> Result<Option<Solution>, Error> {
        Ok(self.ask(&board.into(), Solver::solve)?.map(Solution::from))
    }

    /// The best next moves from `board`, or `None` if it is unsolvable.
    pub fn hint(&self, board: impl AnyBoard) -> Result<Option<Hint>, Error> {
        self.ask(&board.into(), Solver::hint)
    }

    /// Every shortest path, in alphabetical order. A solved board has one, and an unsolvable one none.
    pub fn all_solutions(&self, board: impl AnyBoard) -> Result<Vec<Solution>, Error> {
        Ok(self.ask(&board.into(), Solver::all_paths)?.into_iter().map(Solution::from).collect())
    }

    /// The number of shortest paths.
    pub fn count_solutions(&self, board: impl AnyBoard) -> Result<u64, Error> {
        self.ask(&board.into(), Solver::count_paths)
    }

    /// [`Tablebase::distance`] for each board, and faster. Look-ups keep many reads in flight on the
    /// calling thread, and searches use every core.
    pub fn distances<B: AnyBoard>(&self, boards: &[B]) -> Result<Vec<Option<u32>>, Error> {
        self.ask_all(boards, Solver::distances, |&board| self.distance(board))
    }

    /// [`Tablebase::solve`] for each board, and faster in the way that [`Tablebase::distances`] is.
    pub fn solutions<B: AnyBoard>(&self, boards: &[B]) -> Result<Vec<Option<Solution>>, Error> {
        let look_up = |solver: &Solver, boards: &[Board]| {
            Ok(solver.solutions(boards)?.into_iter().map(|path| path.map(Path::into)).collect())
        };
        self.ask_all(boards, look_up, |&board| self.solve(board))
    }

    /// [`Tablebase::hint`] for each board, and faster in the way that [`Tablebase::distances`] is.
    pub fn hints<B: AnyBoard>(&self, boards: &[B]) -> Result<Vec<Option<Hint>>, Error> {
        let look_up =
            |solver: &Solver, boards: &[Board]| boards.iter().map(|&it| solver.hint(it)).collect();
        self.ask_all(boards, look_up, |&board| self.hint(board))
    }

    /// [`Tablebase::is_solvable`] for each board, and faster.
    pub fn are_solvable<B: AnyBoard>(&self, boards: &[B]) -> Result<Vec<bool>, Error> {
        let mut answers = Vec::with_capacity(boards.len());
        for alike in boards.chunk_by(|a, b| a.size() == b.size()) {
            let goal = self.goal_at(alike[0].size())?;
            match B::packed(alike).zip(Board::try_from(goal).ok()) {
                Some((boards, goal)) => {
                    answers.extend(boards.iter().map(|board| board.can_reach(goal)))
                }
                None => answers.extend(alike.iter().map(|&board| goal.can_reach(&board.into()))),
            }
        }
        Ok(answers)
    }

    /// The empty answer is the one for an unsolvable board.
    fn ask<T: Default>(
        &self,
        board: &Grid,
        question: fn(&Solver, Board) -> Result<T, Error>,
    ) -> Result<T, Error> {
        let goal = self.goal_at(board.size())?;
        if !board.can_reach(&goal) {
            return Ok(T::default());
        }
        self.with_solver(&goal, |solver| question(solver, (*board).try_into()?))
    }

    fn ask_all<B: AnyBoard, T: Clone + Send>(
        &self,
        boards: &[B],
        look_up: fn(&Solver, &[Board]) -> Result<Vec<Option<T>>, Error>,
        ask: impl Fn(&B) -> Result<Option<T>, Error> + Sync,
    ) -> Result<Vec<Option<T>>, Error> {
        let Some(size) = boards.first().map(B::size) else { return Ok(Vec::new()) };
        let is_one_size = boards.iter().all(|board| board.size() == size);
        if boards.len() == 1 || !is_one_size || !self.is_looked_up(size) {
            return self.options.workers().map(boards, ask);
        }
        let goal = self.goal_at(size)?;
        if !boards.iter().any(|&board| goal.can_reach(&board.into())) {
            return Ok(vec![None; boards.len()]);
        }
        let boards = B::pack(boards)?;
        self.with_solver(&goal, |solver| look_up(solver, &boards))
    }
}
