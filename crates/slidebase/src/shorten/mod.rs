//! Shortening a path. Any stretch of it is a puzzle from one board to another, which a beam may solve in
//! fewer moves.
//!
//! 1. Short `window`s slide along the path. With its loops, they give the *local* shortcuts of a review.
//! 2. The path that takes those is solved anew as a whole.
//! 3. Long windows then slide along whichever is shorter.
//!
//! After each round, `shortcut` chooses the set that saves the most. The board's size limits the work of
//! the second, and the others take time in step with the path's length.

mod shortcut;
mod window;

use std::ops::Range;

use slidebase_core::quick::{BeamOptions, Pass, count_moves, short_path, steps_a_move};

use self::{shortcut::Shortcut, window::Window};
use crate::{Effort, Error, Metric, Options, draw::Film, segment};

/// Windows of one length, in single-tile moves, and how far apart they start.
#[derive(Clone, Copy)]
struct Windows {
    length: usize,
    stride: usize,
}

/// A longer stretch would no longer show a player where moves were lost. Any 40 moves in a row lie in one of
/// the second kind, and the first kind tells apart mistakes that are close together.
const LOCAL_WINDOWS: [Windows; 2] =
    [Windows { length: 24, stride: 8 }, Windows { length: 48, stride: 8 }];
/// They mend the seams of a path that was found line by line, and do the work where no new path is shorter.
const LONG_WINDOWS: [Windows; 2] =
    [Windows { length: 256, stride: 64 }, Windows { length: 128, stride: 32 }];
/// The width of a window's beam at each effort. A window is far easier than a shuffled board.
const WIDTHS: [usize; 9] = [4, 8, 16, 48, 128, 256, 512, 1024, 2048];

pub struct Shortener<'a> {
    pub metric: Metric,
    pub effort: Effort,
    pub options: &'a Options,
}

impl Shortener<'_> {
    /// The best set of short shortcuts and loops, in the path's order.
    pub fn local_shortcuts(&self, path: &Film) -> Result<Vec<Shortcut>, Error> {
        let mut shortcuts = shortcut::loops(path);
        for windows in LOCAL_WINDOWS {
            shortcuts.extend(self.search_windows(path, windows)?);
        }
        Ok(shortcut::best_set(shortcuts))
    }

    /// The shortest path that can be found, starting from these shortcuts.
    pub fn shorten(&self, path: &Film, local_shortcuts: &[Shortcut]) -> Result<Film, Error> {
        let mut path = shortcut::take(path, local_shortcuts, self.metric);
        path = shortcut::take(&path, &self.search_whole_path(&path)?, self.metric);
        for windows in LONG_WINDOWS {
            let shortcuts = shortcut::best_set(self.search_windows(&path, windows)?);
            path = shortcut::take(&path, &shortcuts, self.metric);
        }
        Ok(path)
    }

    /// The shortcuts in each window, which may overlap.
    fn search_windows(&self, path: &Film, windows: Windows) -> Result<Vec<Shortcut>, Error> {
        let steps_a_move = usize::from(steps_a_move(self.metric));
        let length = path.moves().len().min(windows.length / steps_a_move);
        let last_start = path.moves().len() - length;
        let starts = (0..last_start).step_by(windows.stride / steps_a_move).chain([last_start]);
        let stretches: Vec<_> = starts.map(|start| start..start + length).collect();
        let search = |stretch: &Range<usize>| self.search_window(path, stretch.clone());
        Ok(self.options.workers().map(&stretches, search)?.concat())
    }

    fn search_window(&self, path: &Film, stretch: Range<usize>) -> Result<Vec<Shortcut>, Error> {
        let stop = || self.options.is_stopped();
        if stop() {
            return Err(Error::Stopped);
        }
        let Window { start, end } = Window::new(path, stretch.clone())?;
        if start == end {
            return Ok(shortcut::along(path, stretch, &[], self.metric));
        }
        if segment::at_least(&start, &end, self.metric) >= stretch.len() {
            return Ok(Vec::new());
        }
        let width = WIDTHS[self.effort.get() as usize - 1];
        let pass = Pass::new(self.metric, width, &stop);
        Ok(match pass.direct_path(&start, &end, stretch.len()).map_err(Error::halted)? {
            Some(steps) => shortcut::along(path, stretch, &steps, self.metric),
            None => Vec::new(),
        })
    }

    /// The shortcuts along a quick path between the path's two ends, in order.
    fn search_whole_path(&self, path: &Film) -> Result<Vec<Shortcut>, Error> {
        let everything = 0..path.moves().len();
        let Window { start, end } = Window::new(path, everything.clone())?;
        let stop = || self.options.is_stopped();
        let mut fewest = everything.len();
        let mut shortcuts = Vec::new();
        // A quick path of the full effort would take longer than all the windows, and save little more.
        let last_effort = (self.effort.get() - 1).max(1);
        for number in 1..=last_effort {
            let effort = Effort::new(number)?;
            let options = BeamOptions {
                metric: self.metric,
                effort,
                shorter_than: Some(fewest),
                stop: &stop,
            };
            if let Some(steps) = short_path(&start, &end, options).map_err(Error::halted)? {
                fewest = count_moves(&steps, self.metric);
                shortcuts = shortcut::along(path, everything.clone(), &steps, self.metric);
            }
        }
        Ok(shortcuts)
    }
}
