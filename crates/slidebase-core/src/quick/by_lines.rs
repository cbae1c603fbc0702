//! Paths that bring home one outer line after another, whatever the board's size, as people do.

use super::{
    beam_width,
    halt::Halt,
    pass::{BeamOptions, Pass},
    remainder::{Line, Remainder},
};
use crate::{Direction, Grid, Metric};

/// What is left is solved whole once neither side is longer than this.
const LAST_SIDE: usize = 3;

/// The cells that each stage of [`path_by_lines`] brings home, in reading order. The last stage has the
/// blank's home.
pub fn cells_by_stage(goal: &Grid) -> Vec<Vec<usize>> {
    let mut remainder = Remainder::new(goal, goal, Metric::Stm);
    let mut cells_left: Vec<usize> = (0..goal.size().cells()).collect();
    let mut stages = Vec::new();
    while let Some(line) = next_line(&remainder) {
        let cells: Vec<usize> = line.cells.iter().map(|&cell| cells_left[cell]).collect();
        cells_left.retain(|cell| !cells.contains(cell));
        stages.push(cells);
        remainder.crop(&line);
    }
    stages.push(cells_left);
    stages
}

/// As [`short_path`](super::short_path), but each stage's cells are left alone once they are done.
pub fn path_by_lines(
    board: &Grid,
    goal: &Grid,
    options: BeamOptions<'_>,
) -> Result<Option<Vec<Direction>>, Halt> {
    let width = beam_width(options.effort, goal.size(), options.metric);
    Pass::new(options.metric, width, options.stop).by_lines(board, goal, options.shorter_than)
}

impl Pass<'_> {
    /// As [`Pass::run`], but each stage's cells are left alone once they are done.
    pub fn by_lines(
        &self,
        board: &Grid,
        goal: &Grid,
        shorter_than: Option<usize>,
    ) -> Result<Option<Vec<Direction>>, Halt> {
        let mut remainder = Remainder::new(board, goal, self.weights.metric);
        while let Some(line) = next_line(&remainder) {
            self.bring_home(&mut remainder, &line)?;
            remainder.crop(&line);
        }
        let Some(last_stage) = self.run(&remainder.board, &remainder.goal, None)? else {
            return Ok(None);
        };
        remainder.play(last_stage);
        let is_short_enough = shorter_than.is_none_or(|limit| remainder.moves() < limit);
        Ok(is_short_enough.then_some(remainder.steps))
    }
}

fn next_line(remainder: &Remainder) -> Option<Line> {
    let size = remainder.goal.size();
    if size.rows().max(size.columns()) > LAST_SIDE { Line::next(&remainder.goal) } else { None }
}
