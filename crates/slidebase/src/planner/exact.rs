//! The questions whose answers are proved. An unsolvable board is answered with no table.

use slidebase_core::{
    puzzle::Target,
    search::{ByClasses, LongTrail, best_moves, first_path},
};

use super::{alike, ladder::Ladder, tablebase::Tablebase};
use crate::{
    AnyBoard, Board, Error, Grid, Hint, Metric, Path, Size, Solution, Solver, TableError,
    search::{Searcher, all_paths},
};

/// How each kind of complete table answers a question about many boards.
struct LookUps<T> {
    packed: BySolverFor<T>,
    classes: Option<ByClassesFor<T>>,
}

type BySolverFor<T> = fn(&Solver, &[Board]) -> Result<Vec<Option<T>>, Error>;
type ByClassesFor<T> = fn(ByClasses<'_>, &[Grid]) -> Result<Vec<T>, TableError>;

impl Tablebase {
    /// The fewest moves from `board` to the goal, or `None` if it is unsolvable.
    pub fn distance(&self, board: impl AnyBoard) -> Result<Option<u32>, Error> {
        if self.walked(board.size())?.is_some() {
            return Ok(self.distances(&[board])?[0]);
        }
        self.ask(&board.into(), Solver::distance, |search, board| {
            Ok(Some(self.shortest(&first_path(search, board)?).len() as u32))
        })
    }

    /// A shortest path from `board` to the goal, or `None` if it is unsolvable.
    ///
    /// Up to 16 cells, in single-tile moves, it is the first in the alphabet. Otherwise it is the same on
    /// every run. A hard 5x5 takes hours, and above 25 cells a hard board gives [`Error::TooHard`].
    /// [`Tablebase::quick`] always answers at once.
    pub fn solve(&self, board: impl AnyBoard) -> Result<Option<Solution>, Error> {
        if self.walked(board.size())?.is_some() {
            return Ok(self.solutions(&[board])?.remove(0));
        }
        let look_up = |solver: &Solver, board| Ok(solver.solve(board)?.map(Solution::from));
        self.ask(&board.into(), look_up, |search, board| {
            Ok(Some(self.shortest(&first_path(search, board)?)))
        })
    }

    /// The best next moves from `board`, or `None` if it is unsolvable.
    pub fn hint(&self, board: impl AnyBoard) -> Result<Option<Hint>, Error> {
        self.ask(&board.into(), Solver::hint, |search, board| best_moves(search, board).map(Some))
    }

    /// Every shortest path, in alphabetical order. A solved board has one, and an unsolvable one none.
    pub fn all_solutions(&self, board: impl AnyBoard) -> Result<Vec<Solution>, Error> {
        let look_up = |solver: &Solver, board| {
            Ok(solver.all_paths(board)?.into_iter().map(Solution::from).collect())
        };
        self.ask(&board.into(), look_up, |search, board| {
            Ok(all_paths(search, board)?.iter().map(|it| self.shortest(it)).collect())
        })
    }

    /// The number of shortest paths.
    pub fn count_solutions(&self, board: impl AnyBoard) -> Result<u64, Error> {
        self.ask(&board.into(), Solver::count_paths, |search, board| {
            Ok(all_paths(search, board)?.len() as u64)
        })
    }

    /// [`Tablebase::distance`] for each board, and faster. Look-ups keep many reads in flight on the
    /// calling thread, and searches use every core.
    pub fn distances<B: AnyBoard>(&self, boards: &[B]) -> Result<Vec<Option<u32>>, Error> {
        self.ask_all(
            boards,
            LookUps { packed: Solver::distances, classes: Some(alike::distances) },
            |&board| self.distance(board),
        )
    }

    /// [`Tablebase::solve`] for each board, and faster in the way that [`Tablebase::distances`] is.
    pub fn solutions<B: AnyBoard>(&self, boards: &[B]) -> Result<Vec<Option<Solution>>, Error> {
        let packed = |solver: &Solver, boards: &[Board]| {
            Ok(solver.solutions(boards)?.into_iter().map(|path| path.map(Path::into)).collect())
        };
        self.ask_all(boards, LookUps { packed, classes: Some(alike::paths) }, |&board| {
            self.solve(board)
        })
    }

    /// [`Tablebase::hint`] for each board, and faster in the way that [`Tablebase::distances`] is.
    pub fn hints<B: AnyBoard>(&self, boards: &[B]) -> Result<Vec<Option<Hint>>, Error> {
        let packed =
            |solver: &Solver, boards: &[Board]| boards.iter().map(|&it| solver.hint(it)).collect();
        self.ask_all(boards, LookUps { packed, classes: None }, |&board| self.hint(board))
    }

    /// [`Tablebase::is_solvable`] for each board, and faster.
    pub fn are_solvable<B: AnyBoard>(&self, boards: &[B]) -> Result<Vec<bool>, Error> {
        let mut answers = Vec::with_capacity(boards.len());
        for boards in boards.chunk_by(|a, b| a.size() == b.size()) {
            let goal = Board::try_from(self.goal_at(boards[0].size())?)
                .ok()
                .filter(|_| !self.goal.is_alike());
            match B::packed(boards).zip(goal) {
                Some((boards, goal)) => {
                    answers.extend(boards.iter().map(|board| board.can_reach(goal)))
                }
                None => boards
                    .iter()
                    .try_for_each(|&board| self.is_solvable(board).map(|it| answers.push(it)))?,
            }
        }
        Ok(answers)
    }

    /// The target for boards of this size, if a complete table of classes answers them.
    pub(crate) fn walked(&self, size: Size) -> Result<Option<Target>, Error> {
        Ok(self.target_at(size)?.filter(|target| self.is_complete_for(target)))
    }

    fn shortest(&self, trail: &LongTrail) -> Solution {
        let (steps, metric) = (trail.steps().collect::<Vec<_>>(), self.metric());
        let moves = steps.chunk_by(|a, b| a == b && metric == Metric::Mtm).count();
        Solution::new(steps, metric, moves)
    }

    /// The empty answer is the one for an unsolvable board.
    fn ask<T: Default>(
        &self,
        board: &Grid,
        look_up: fn(&Solver, Board) -> Result<T, Error>,
        search: impl Fn(&mut dyn Searcher, &Grid) -> Result<T, Error>,
    ) -> Result<T, Error> {
        let goal = self.goal_at(board.size())?;
        match self.target_at(board.size())? {
            _ if !self.is_solvable(*board)? => Ok(T::default()),
            Some(target) => self.search_classes(&target, board, |searcher| search(searcher, board)),
            None if self.is_looked_up(goal.size()) => {
                self.with_solver(&goal, |solver| look_up(solver, (*board).try_into()?))
            }
            None => search(&mut Ladder::new(self, board, &goal)?, board),
        }
    }

    fn ask_all<B: AnyBoard, T: Clone + Send>(
        &self,
        boards: &[B],
        look_ups: LookUps<T>,
        ask: impl Fn(&B) -> Result<Option<T>, Error> + Sync,
    ) -> Result<Vec<Option<T>>, Error> {
        let Some(size) = boards.first().map(B::size) else { return Ok(Vec::new()) };
        let (goal, is_one_size) =
            (self.goal_at(size)?, boards.iter().all(|board| board.size() == size));
        if let Some((target, look_up)) =
            self.walked(size)?.zip(look_ups.classes).filter(|_| is_one_size)
        {
            return self.ask_classes(&target, boards, look_up);
        }
        if boards.len() == 1 || !is_one_size || !self.is_looked_up(size) {
            return self.options.workers().map(boards, ask);
        }
        let (boards, packed_goal) = (B::pack(boards)?, goal.try_into()?);
        if !boards.iter().any(|board| board.can_reach(packed_goal)) {
            return Ok(vec![None; boards.len()]);
        }
        self.with_solver(&goal, |solver| (look_ups.packed)(solver, &boards))
    }
}
