//! From a question to its answer: the puzzle is resolved, the planner gives a method, and that is run.

use slidebase_core::puzzle::Puzzle;

use super::Tablebase;
use crate::{
    AnyBoard, Effort, Error, Grid, SearchStats,
    answer::{Answer, Limit, Work},
    planner::{Method, Question, SearchPlan, plan},
    search::{Estimate, TieredSearch, TimeLimit},
    tables::LookUp,
};

/// One bound is too little work to hand to another thread.
const BOUNDS_A_TASK: usize = 256;

impl Tablebase {
    /// The puzzle of a board, or `None` if the board is unsolvable and so needs no table.
    pub(crate) fn puzzle_of(&self, board: &Grid) -> Result<Option<Puzzle>, Error> {
        let puzzle = self.puzzle_at(board.size())?;
        Ok(puzzle.is_solvable(board)?.then_some(puzzle))
    }

    /// The best path that a question is worth, or `None` if the board is unsolvable.
    pub(crate) fn answer(&self, board: Grid, question: Question) -> Result<Option<Answer>, Error> {
        let Some(puzzle) = self.puzzle_of(&board)? else { return Ok(None) };
        let method = plan(self.tables(&puzzle), question, 1)?;
        self.run(&puzzle, board, question, method).map(Some)
    }

    /// Runs a method on a solvable board.
    pub(crate) fn run(
        &self,
        puzzle: &Puzzle,
        board: Grid,
        question: Question,
        method: Method,
    ) -> Result<Answer, Error> {
        let tables = self.tables(puzzle);
        let (best, read) = match method {
            Method::Search(plan) => {
                let checkpoint = self.checkpoint.as_deref().filter(|_| question.may_take_long());
                return self.search(puzzle, board, question, plan).answer(checkpoint);
            }
            Method::LookUp(table) => (LookUp { tables, table }.solution(board)?, vec![table.id()]),
            Method::Estimate(plan) => {
                let stop = || self.options.is_stopped();
                let best = Estimate { tables, plan: &plan, stop: &stop }.path(&board)?;
                let has_read_table = best.effort_spent() > Effort::LEAST;
                (best.solution(), Vec::from_iter(plan.source().table().filter(|_| has_read_table)))
            }
        };
        Ok(Answer { best, limit: Limit::Nodes, work: Work::reading(read) })
    }

    pub(super) fn search<'a>(
        &'a self,
        puzzle: &'a Puzzle,
        board: Grid,
        question: Question,
        plan: SearchPlan,
    ) -> TieredSearch<'a> {
        let time_limit = if question.may_take_long() { self.time_limit } else { TimeLimit::None };
        TieredSearch::new(self.tables(puzzle), plan, board, time_limit)
    }

    /// Answers some boards: `together`, if one table has them all, and otherwise each `alone`, on every core.
    pub(super) fn answer_each<B: AnyBoard, T: Send>(
        &self,
        boards: &[B],
        question: Question,
        together: impl FnOnce(LookUp<'_>) -> Result<Vec<T>, Error>,
        alone: impl Fn(Grid) -> Result<T, Error> + Sync,
    ) -> Result<Vec<T>, Error> {
        let Some(size) = boards.first().map(B::size) else { return Ok(Vec::new()) };
        if boards.iter().all(|board| board.size() == size) {
            let puzzle = self.puzzle_at(size)?;
            let tables = self.tables(&puzzle);
            // A question that is refused still has an answer for each unsolvable board.
            if let Ok(Method::LookUp(table)) = plan(tables, question, boards.len()) {
                return together(LookUp { tables, table });
            }
        }
        let boards_a_task = if question == Question::Bound { BOUNDS_A_TASK } else { 1 };
        let tasks: Vec<_> = boards.chunks(boards_a_task).collect();
        let answers = self.options.workers().map(&tasks, |boards| {
            boards.iter().map(|&board| alone(board.into())).collect::<Result<Vec<_>, _>>()
        })?;
        Ok(answers.into_iter().flatten().collect())
    }

    /// Times some work on a board, which is `None` if that is unsolvable.
    pub(super) fn with_stats<T>(
        &self,
        board: Grid,
        work: impl FnOnce(&Puzzle) -> Result<(T, Work), Error>,
    ) -> Result<(Option<T>, SearchStats), Error> {
        let start = self.options.now();
        let Some(puzzle) = self.puzzle_of(&board)? else {
            return Ok((None, SearchStats::default()));
        };
        let (result, work) = work(&puzzle)?;
        let stats = SearchStats {
            nodes: work.nodes(),
            seconds: self.options.now().saturating_sub(start).as_secs_f64(),
            tables: work.tables.iter().map(|&id| self.tables(&puzzle).name(id)).collect(),
            rounds: work.rounds,
        };
        Ok((Some(result), stats))
    }
}
