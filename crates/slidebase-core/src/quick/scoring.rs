//! What a beam asks of whatever puts its boards in order.

use super::layer::Layer;
use crate::{Direction, Metric, Size};

/// What is known of a board without reading its state.
#[derive(Clone, Copy, Default)]
pub struct Summary {
    /// Boards with one hash count as the same.
    pub hash: u64,
    /// The lower, the better.
    pub score: i32,
    /// The distances from home of the tiles that the subgoal wants. It ends where this is 0.
    pub distance: u16,
    /// The blank's cell.
    pub(super) blank: u8,
    /// The blank's distance to the nearest tile of a line, or of alike tiles, that is not home.
    pub(super) gap: u8,
}

/// Scores boards. Each is kept as a *state*, a run of bytes that only its scorer reads.
pub trait Scoring {
    /// What counts as a move.
    fn metric(&self) -> Metric;

    /// The size of the boards.
    fn size(&self) -> Size;

    /// The bytes of a state.
    fn state_bytes(&self) -> usize;

    /// Scores a layer anew if its best board begins another leg, and says whether it did.
    fn rescore(&mut self, _layer: &mut Layer, _leader: Summary) -> bool {
        false
    }

    /// Whether the blank has a cell to go to.
    fn can_step(&self, summary: Summary, step: Direction) -> bool;

    /// The summary after a step that the blank can make. The state stays as it is.
    fn after(&self, state: &[u8], before: Summary, step: Direction) -> Summary;

    /// Makes so many steps in one direction, in the state of the board that has this summary.
    fn slide(&self, state: &mut [u8], before: Summary, step: Direction, tiles: u8);
}

/// A fixed number with well-mixed bits: the output function of SplitMix64.
pub(super) fn random_key(seed: usize) -> u64 {
    let mut bits = (seed as u64 + 1).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    bits = (bits ^ bits >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    bits = (bits ^ bits >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    bits ^ bits >> 31
}
