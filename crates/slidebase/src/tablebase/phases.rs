//! Which row or column of a solve cost the most.

use slidebase_core::{
    puzzle::{moves_of, raw},
    quick::{BeamOptions, phases},
};

use super::Quick;
use crate::{
    AnyBoard, Error, Grid, Move, Notation, Solution,
    segment::{end_of, numbered_board, replayed},
};

/// The moves of a solve that bring some tiles home, from [`Quick::phases`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Phase {
    /// The tiles, in the reading order of their homes.
    pub tiles: Vec<u8>,
    /// The board that it starts from.
    pub board: Grid,
    /// Its moves. There are none if the tiles were home already.
    pub played: Solution,
    /// The shortest way found to bring the same tiles home from that board, which leaves those of earlier
    /// phases alone. Only for the last phase of moves that do not reach the goal may it be the longer.
    pub better: Solution,
}

impl Quick {
    /// Cuts someone's moves into phases, or is `None` if the board is unsolvable. A phase ends when an outer
    /// row or column of what is left is home and is not moved again, and the last has the rest. An illegal
    /// move is an error.
    ///
    /// ```
    /// use slidebase::{Effort, Grid, Notation, Tablebase};
    ///
    /// let quick = Tablebase::new().quick(Effort::default());
    /// let board: Grid = "1 0 3/4 2 5/7 8 6".parse()?;
    /// let phases = quick.phases(board, "lrdrd", Notation::Blank)?.expect("it is solvable");
    /// assert_eq!(phases[0].tiles, [1, 4, 7]);
    /// assert_eq!((phases[0].played.len(), phases[0].better.len()), (2, 0));
    /// # Ok::<(), slidebase::Error>(())
    /// ```
    pub fn phases(
        &self,
        board: impl AnyBoard,
        moves: &str,
        notation: Notation,
    ) -> Result<Option<Vec<Phase>>, Error> {
        let film = self.tablebase.play(board, moves, notation)?;
        let boards = film.boards();
        let moves = film.moves();
        if !self.tablebase.is_solvable(boards[0])? {
            return Ok(None);
        }
        let end = boards[moves.len()];
        let is_solved = self.tablebase.is_solved(end)?;
        let Homes { goal, numbered_start, numbered_goal } = self.homes(boards[0], moves)?;
        let metric = self.tablebase.metric();
        let stop = || self.tablebase.options.is_stopped();
        let options = BeamOptions { metric, effort: self.effort, shorter_than: None, stop: &stop };
        let cuts =
            phases(&numbered_start, &numbered_goal, moves, options).map_err(Error::halted)?;

        let mut found = Vec::new();
        for (number, cut) in (1..).zip(&cuts) {
            let board = boards[cut.moves.start];
            let path = |moves: &[Move]| replayed(&board, moves, &end_of(board, moves)?, metric);
            let played = path(&moves[cut.moves.clone()])?;
            let other_way = path(&Vec::from_iter(moves_of(cut.other_way.iter().copied(), metric)))?;
            let is_finished = is_solved || number < cuts.len();
            let is_best = is_finished && played.len() <= other_way.len();
            let better = if is_best { played.clone() } else { other_way };
            found.push(Phase { tiles: tiles_in(&goal, &cut.cells), board, played, better });
        }
        Ok(Some(found))
    }

    /// Each of some alike tiles has the home where the moves leave it, or else a quick path after them.
    fn homes(&self, board: Grid, moves: &[Move]) -> Result<Homes, Error> {
        let puzzle = self.tablebase.puzzle_at(board.size())?;
        if puzzle.is_one_board() {
            let goal = *puzzle.example();
            return Ok(Homes { goal, numbered_start: board, numbered_goal: goal });
        }
        let mut moves = moves.to_vec();
        let end = end_of(board, &moves)?;
        if !puzzle.is_met_by(&end) {
            moves.extend(self.solve(end)?.iter().flat_map(Solution::moves));
        }
        let numbered_start = numbered_board(board.size(), board.blank())?;
        let numbered_goal = end_of(numbered_start, &moves)?;
        Ok(Homes { goal: end_of(board, &moves)?, numbered_start, numbered_goal })
    }
}

/// The one board that some moves are on their way to, and the same journey with tiles that all differ.
struct Homes {
    goal: Grid,
    numbered_start: Grid,
    numbered_goal: Grid,
}

/// The numbers of the tiles in some cells of a board.
pub(super) fn tiles_in(board: &Grid, cells: &[usize]) -> Vec<u8> {
    let tiles = cells.iter().map(|&cell| board.tiles()[cell]).filter(|&tile| tile != 0);
    tiles.map(|tile| raw::alphabet(board).number(tile)).collect()
}
