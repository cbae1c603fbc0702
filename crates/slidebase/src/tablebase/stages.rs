//! Paths that a person can follow: one outer row or column after another.

use slidebase_core::{
    puzzle::{Puzzle, moves_of},
    quick::{BeamOptions, cells_by_stage, count_moves, path_by_lines},
};

use super::{Quick, phases::tiles_in};
use crate::{
    AnyBoard, Direction, Effort, Error, Grid, Move, Solution,
    refusal::Refusal,
    segment::{end_of, numbered_board, replayed},
};

/// A path to the goal, cut into stages, from [`Quick::solve_in_stages`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct StagedSolution {
    /// The moves of all the stages, with a lower bound for any path.
    pub path: Solution,
    /// Each but the last brings home one outer row or column. The last brings home what is left, which
    /// is at most 3x3.
    pub stages: Vec<Stage>,
}

/// The moves that bring some tiles home. No later stage moves those tiles.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Stage {
    /// The tiles, in the reading order of their homes.
    pub tiles: Vec<u8>,
    /// The board that it starts from.
    pub board: Grid,
    /// Its moves. There are none if the tiles were home already.
    pub path: Solution,
}

impl Quick {
    /// A path that finishes an outer row or column and then leaves it alone, or `None` if the board is
    /// unsolvable. It is longer than that of [`Quick::solve`], and easier to follow on a real puzzle.
    ///
    /// The goal may have identical tiles. One that many boards meet, such as `rows` or a goal with `?`, is
    /// [`Error::Unsupported`].
    ///
    /// ```
    /// use slidebase::{Effort, Grid, Tablebase};
    ///
    /// let board: Grid = "8 14 0 4/9 5 2 6/15 10 1 13/12 3 7 11".parse()?;
    /// let quick = Tablebase::new().quick(Effort::default());
    /// let staged = quick.solve_in_stages(board)?.expect("it is solvable");
    /// assert_eq!(staged.stages[0].tiles, [1, 2, 3, 4]);
    /// assert_eq!(staged.stages[1].tiles, [5, 9, 13]);
    /// # Ok::<(), slidebase::Error>(())
    /// ```
    pub fn solve_in_stages(&self, board: impl AnyBoard) -> Result<Option<StagedSolution>, Error> {
        let board = board.into();
        let puzzle = self.tablebase.puzzle_at(board.size())?;
        if puzzle.named_board().is_some() {
            return Err(Refusal::StagesWithoutHomes.into());
        }
        if !puzzle.is_solvable(&board)? {
            return Ok(None);
        }

        let goal = puzzle.example();
        let stage_cells = cells_by_stage(goal);
        let path = if stage_cells.len() == 1 {
            // With one stage, any path will do.
            self.solve(board)?
        } else {
            Some(replayed(&board, &self.moves_by_lines(&puzzle, &board)?, goal, puzzle.metric())?)
        };
        let Some(path) = path else { return Ok(None) };
        let stages = self.cut_into_stages(board, &path, goal, &stage_cells)?;
        Ok(Some(StagedSolution { path, stages }))
    }

    /// The shortest of the paths of each effort up to this one, so that more effort is never longer.
    fn moves_by_lines(&self, puzzle: &Puzzle, board: &Grid) -> Result<Vec<Move>, Error> {
        let metric = puzzle.metric();
        let stop = || self.tablebase.options.is_stopped();
        let mut best: Option<Vec<Direction>> = None;
        for number in 1..=self.effort.get() {
            let effort = Effort::new(number)?;
            let [start, end] = self.with_distinct_tiles(puzzle, board, effort)?;
            let shorter_than = best.as_deref().map(|steps| count_moves(steps, metric));
            let options = BeamOptions { metric, effort, shorter_than, stop: &stop };
            best = path_by_lines(&start, &end, options).map_err(Error::halted)?.or(best);
        }
        Ok(moves_of(best.into_iter().flatten(), metric).collect())
    }

    /// A board and a goal whose tiles all differ. Each of some identical tiles is sent to the home where
    /// the quick path of this effort leaves it.
    fn with_distinct_tiles(
        &self,
        puzzle: &Puzzle,
        board: &Grid,
        effort: Effort,
    ) -> Result<[Grid; 2], Error> {
        if puzzle.is_one_board() {
            return Ok([*board, *puzzle.example()]);
        }
        let quick_path = self.tablebase.quick(effort).solve(*board)?;
        let moves: Vec<_> = quick_path.iter().flat_map(Solution::moves).collect();
        let start = numbered_board(board.size(), board.blank())?;
        Ok([start, end_of(start, &moves)?])
    }

    /// Each stage ends with the last move that changes one of its cells.
    fn cut_into_stages(
        &self,
        mut board: Grid,
        path: &Solution,
        goal: &Grid,
        stage_cells: &[Vec<usize>],
    ) -> Result<Vec<Stage>, Error> {
        let all_moves: Vec<_> = path.moves().collect();
        let mut moves_left = all_moves.as_slice();
        let mut stages = Vec::new();
        for cells in stage_cells {
            let (moves, later_moves) =
                moves_left.split_at(moves_to_settle(board, moves_left, cells)?);
            let end = end_of(board, moves)?;
            let path = replayed(&board, moves, &end, self.tablebase.metric())?;
            stages.push(Stage { tiles: tiles_in(goal, cells), board, path });
            board = end;
            moves_left = later_moves;
        }
        Ok(stages)
    }
}

/// How many of the moves are made before these cells stay as they are.
fn moves_to_settle(mut board: Grid, moves: &[Move], cells: &[usize]) -> Result<usize, Error> {
    let mut count = 0;
    for (index, &slide) in moves.iter().enumerate() {
        let next = end_of(board, &[slide])?;
        if cells.iter().any(|&cell| board.tiles()[cell] != next.tiles()[cell]) {
            count = index + 1;
        }
        board = next;
    }
    Ok(count)
}
