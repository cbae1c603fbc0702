//! The questions whose answers are proved. An unsolvable board is answered with no table.

use slidebase_core::search::{LongTrail, best_moves, first_path};

use super::{ladder::Ladder, tablebase::Tablebase};
use crate::{
    AnyBoard, Board, Error, Grid, Hint, Metric, Path, Solution, Solver, search::all_paths,
};

type LookUpAll<T> = fn(&Solver, &[Board]) -> Result<Vec<Option<T>>, Error>;

impl Tablebase {
    /// The fewest moves from `board` to the goal, or `None` if it is unsolvable.
    pub fn distance(&self, board: impl AnyBoard) -> Result<Option<u32>, Error> {
        self.ask(&board.into(), Solver::distance, |ladder, board| {
            Ok(Some(first_path(ladder, board)?.depth() as u32))
        })
    }

    /// A shortest path from `board` to the goal, or `None` if it is unsolvable.
    ///
    /// Up to 16 cells it is the first in the alphabet, and above that the same on every run. A hard
    /// 5x5 takes hours, and above 25 cells a hard board gives [`Error::TooHard`].
    /// [`Tablebase::quick`] always answers at once.
    pub fn solve(&self, board: impl AnyBoard) -> Result<Option<Solution>, Error> {
        let look_up = |solver: &Solver, board| Ok(solver.solve(board)?.map(Solution::from));
        self.ask(&board.into(), look_up, |ladder, board| {
            Ok(Some(shortest(&first_path(ladder, board)?)))
        })
    }

    /// The best next moves from `board`, or `None` if it is unsolvable.
    pub fn hint(&self, board: impl AnyBoard) -> Result<Option<Hint>, Error> {
        self.ask(&board.into(), Solver::hint, |ladder, board| best_moves(ladder, board).map(Some))
    }

    /// Every shortest path, in alphabetical order. A solved board has one, and an unsolvable one none.
    pub fn all_solutions(&self, board: impl AnyBoard) -> Result<Vec<Solution>, Error> {
        let look_up = |solver: &Solver, board| {
            Ok(solver.all_paths(board)?.into_iter().map(Solution::from).collect())
        };
        self.ask(&board.into(), look_up, |ladder, board| {
            Ok(all_paths(ladder, board)?.iter().map(shortest).collect())
        })
    }

    /// The number of shortest paths.
    pub fn count_solutions(&self, board: impl AnyBoard) -> Result<u64, Error> {
        self.ask(&board.into(), Solver::count_paths, |ladder, board| {
            Ok(all_paths(ladder, board)?.len() as u64)
        })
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
        look_up: fn(&Solver, Board) -> Result<T, Error>,
        search: fn(&mut Ladder<'_>, &Grid) -> Result<T, Error>,
    ) -> Result<T, Error> {
        let goal = self.goal_at(board.size())?;
        if !board.can_reach(&goal) {
            return Ok(T::default());
        }
        match self.is_looked_up(goal.size()) {
            true => self.with_solver(&goal, |solver| look_up(solver, (*board).try_into()?)),
            false => search(&mut Ladder::new(self, board, &goal)?, board),
        }
    }

    fn ask_all<B: AnyBoard, T: Clone + Send>(
        &self,
        boards: &[B],
        look_up: LookUpAll<T>,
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

fn shortest(trail: &LongTrail) -> Solution {
    Solution::new(trail.steps().collect(), Metric::Stm, trail.depth())
}
