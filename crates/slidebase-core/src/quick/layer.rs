use super::{
    halt::{Halt, with_room},
    history::Route,
    scoring::Summary,
};
use crate::Direction;

/// The boards that a beam keeps at one depth.
pub struct Layer {
    pub(super) summaries: Vec<Summary>,
    pub(super) routes: Vec<Route>,
    states: Vec<u8>,
    state_bytes: usize,
}

impl Layer {
    pub(super) fn new(width: usize, state_bytes: usize) -> Result<Self, Halt> {
        Ok(Self {
            summaries: with_room(width)?,
            routes: with_room(width)?,
            states: with_room(width * state_bytes)?,
            state_bytes,
        })
    }

    /// The summary of each board.
    #[inline]
    pub fn summaries(&self) -> &[Summary] {
        &self.summaries
    }

    /// The state of one board.
    #[inline(always)]
    pub fn state(&self, board: usize) -> &[u8] {
        &self.states[board * self.state_bytes..][..self.state_bytes]
    }

    /// The direction of the move that led to one board.
    #[inline(always)]
    pub fn last_direction(&self, board: usize) -> Direction {
        self.routes[board].last_direction()
    }

    pub(super) fn rescore(&mut self, score: impl Fn(&[u8], Summary) -> i32) {
        for (summary, state) in self.summaries.iter_mut().zip(self.states.chunks(self.state_bytes))
        {
            summary.score = score(state, *summary);
        }
    }

    /// Adds a board, and returns its copy of the state.
    #[inline(always)]
    pub(super) fn push(&mut self, summary: Summary, route: Route, state: &[u8]) -> &mut [u8] {
        let start = self.states.len();
        self.summaries.push(summary);
        self.routes.push(route);
        self.states.extend_from_slice(state);
        &mut self.states[start..]
    }

    pub(super) fn clear(&mut self) {
        self.summaries.clear();
        self.routes.clear();
        self.states.clear();
    }
}
