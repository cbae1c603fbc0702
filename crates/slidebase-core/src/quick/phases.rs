//! Someone's solve, cut where each outer line is done, and a short way through each part.

use core::ops::Range;

use super::{
    alike::path_by_classes,
    beam_width,
    halt::Halt,
    pass::{BeamOptions, Pass, short_path},
    remainder::{Line, Remainder},
};
use crate::{Direction, Grid, Move, puzzle::Puzzle};

/// Some moves in a row that bring some cells' tiles home.
pub struct Phase {
    /// In reading order.
    pub cells: Vec<usize>,
    /// Which moves, counted from 0.
    pub moves: Range<usize>,
    /// Another way to bring those tiles home, which may be longer. It leaves earlier phases' cells alone.
    pub other_way: Vec<Direction>,
}

/// The phases of legal moves from a board towards a goal that it can reach. Each but the last ends once an
/// outer line of what is left is home for good.
pub fn phases(
    board: &Grid,
    goal: &Grid,
    moves: &[Move],
    options: BeamOptions<'_>,
) -> Result<Vec<Phase>, Halt> {
    let settled_after = moves_to_settle(*board, goal, moves);
    // A line that only the solving move finishes would leave the last phase with nothing.
    let is_solved = settled_after.iter().all(Option::is_some);
    let mut remainder = Remainder::new(board, goal, options.metric);
    let mut cells_left: Vec<usize> = (0..goal.size().cells()).collect();
    let mut phases = Vec::new();
    let mut start = 0;
    while let Some((line, end)) = first_settled(&remainder, |cell| settled_after[cells_left[cell]])
        && (end < moves.len() || !is_solved)
    {
        let end = end.max(start);
        let cells: Vec<usize> = line.cells.iter().map(|&cell| cells_left[cell]).collect();
        cells_left.retain(|cell| !cells.contains(cell));
        let other_way = path_to_line(&remainder, &line, options)?;
        phases.push(Phase { cells, moves: start..end, other_way });
        for &slide in &moves[start..end] {
            remainder.board = remainder.board.slide(slide).unwrap_or(remainder.board);
        }
        remainder.crop(&line);
        start = end;
    }
    let other_way = short_path(&remainder.board, &remainder.goal, options)?.unwrap_or_default();
    phases.push(Phase { cells: cells_left, moves: start..moves.len(), other_way });
    Ok(phases)
}

/// For each cell, the number of moves after which it holds its tile for good, if it ends with that.
fn moves_to_settle(mut board: Grid, goal: &Grid, moves: &[Move]) -> Vec<Option<usize>> {
    let mut last_change = vec![0; goal.size().cells()];
    for (number, slide) in (1..).zip(moves) {
        last_change[board.blank()] = number;
        for _ in 0..slide.tiles() {
            board.step(slide.direction());
            last_change[board.blank()] = number;
        }
    }
    let is_home = |cell: usize| board.tiles()[cell] == goal.tiles()[cell];
    last_change.into_iter().enumerate().map(|(cell, last)| is_home(cell).then_some(last)).collect()
}

/// The outer line that is first to be home for good, and after how many moves.
fn first_settled(
    remainder: &Remainder,
    settled_after: impl Fn(usize) -> Option<usize>,
) -> Option<(Line, usize)> {
    let goal = &remainder.goal;
    let lines = Direction::ALL.into_iter().filter_map(|inwards| Line::outer(goal.size(), inwards));
    let with_time = |line: Line| {
        let time =
            line.cells.iter().try_fold(0, |last, &cell| Some(settled_after(cell)?.max(last)));
        Some((line, time?))
    };
    let lines_of_tiles = lines.filter(|line| !line.cells.contains(&goal.blank()));
    lines_of_tiles.filter_map(with_time).min_by_key(|&(_, time)| time)
}

/// A short way to bring a line home. The beam of classes ignores the other tiles, but may stall. The
/// learned beam always has a way, but spends moves on the other tiles too.
fn path_to_line(
    remainder: &Remainder,
    line: &Line,
    options: BeamOptions<'_>,
) -> Result<Vec<Direction>, Halt> {
    let BeamOptions { metric, effort, stop, .. } = options;
    let key_of = |cell| line.cells.iter().position(|&own| own == cell).map_or(0, |at| at as u8 + 1);
    let line_alone = Puzzle::with_keys(remainder.goal, metric, key_of);
    if let Some(steps) = path_by_classes(&remainder.board, &line_alone, options)? {
        return Ok(steps);
    }
    let mut learned = remainder.clone();
    let width = beam_width(effort, remainder.goal.size(), metric);
    Pass::new(metric, width, stop).bring_home(&mut learned, line)?;
    Ok(learned.steps)
}
