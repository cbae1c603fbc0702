//! The best next moves from a board.

use super::moves::{Direction, Move};

/// How many moves are left, and every first move of a shortest path.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Hint {
    distance: u32,
    /// For each direction, bit `n` is set if sliding `n` tiles that way is a best move.
    best: [u8; 4],
}

impl Hint {
    pub(crate) fn new(distance: u32) -> Self {
        Self { distance, best: [0; 4] }
    }

    /// It has no branch, so that a look-up's next read need not wait for the one that decides this.
    pub(crate) fn add_if(&mut self, is_best: bool, slide: Move) {
        self.best[slide.direction as usize] |= u8::from(is_best) << slide.tiles;
    }

    /// The fewest moves left.
    pub fn distance(&self) -> u32 {
        self.distance
    }

    /// The best moves, in alphabetical order. A solved board has none.
    pub fn moves(&self) -> impl Iterator<Item = Move> + Clone + use<> {
        Direction::ALL.into_iter().zip(self.best).flat_map(|(direction, best)| {
            let lengths = (1..u8::BITS as u8).filter(move |tiles| best >> tiles & 1 == 1);
            lengths.map(move |tiles| Move { direction, tiles })
        })
    }
}
