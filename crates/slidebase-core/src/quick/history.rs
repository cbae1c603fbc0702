//! The moves that led to each board of a beam, in little memory.
//!
//! A board carries its latest moves in one word. When the words of a layer are full they are put away in the
//! `History`, and each board goes on with an empty word and the place of its full one.

use super::halt::Halt;
use crate::{Direction, Metric};

const DIRECTION_BITS: usize = 2;
const TILES_BITS: usize = 4;

/// The moves to one board.
#[derive(Clone, Copy, Default)]
pub(super) struct Route {
    /// The last move is in the lowest bits.
    latest: u64,
    /// Where the history has the moves before those.
    earlier: u32,
}

impl Route {
    /// The direction of the last move, if there has been one.
    #[inline(always)]
    pub fn last_direction(self) -> Direction {
        Direction::from_bits(self.latest as u8)
    }
}

pub(super) struct History {
    full_routes: Vec<Route>,
    bits_a_move: usize,
}

impl History {
    pub fn new(metric: Metric) -> Self {
        let bits_a_move = match metric {
            Metric::Stm => DIRECTION_BITS,
            Metric::Mtm => DIRECTION_BITS + TILES_BITS,
        };
        Self { full_routes: Vec::new(), bits_a_move }
    }

    /// A route with one more move.
    #[inline(always)]
    pub fn extend(&self, route: Route, step: Direction, tiles: u8) -> Route {
        let bits = u64::from(tiles - 1) << DIRECTION_BITS | step as u64;
        Route { latest: route.latest << self.bits_a_move | bits, earlier: route.earlier }
    }

    fn is_full_after(&self, moves: usize) -> bool {
        moves.is_multiple_of(u64::BITS as usize / self.bits_a_move)
    }

    /// Makes room for another move in each of a layer's routes, which have this many.
    pub fn make_room(&mut self, routes: &mut [Route], moves: usize) -> Result<(), Halt> {
        if !self.is_full_after(moves) {
            return Ok(());
        }
        let doubled = 2 * size_of_val(self.full_routes.as_slice()) as u64;
        self.full_routes.try_reserve(routes.len()).map_err(|_| Halt::OutOfMemory(doubled))?;
        for route in routes {
            self.full_routes.push(*route);
            route.earlier = self.full_routes.len() as u32 - 1;
        }
        Ok(())
    }

    /// The steps of a route of this many moves, as `extend` returned it.
    pub fn steps(&self, mut route: Route, moves: usize) -> Vec<Direction> {
        let mut steps = Vec::new();
        for moves_before in (0..moves).rev() {
            let bits = route.latest & ((1 << self.bits_a_move) - 1);
            let tiles = (bits >> DIRECTION_BITS) as usize + 1;
            steps.extend(core::iter::repeat_n(route.last_direction(), tiles));
            route.latest >>= self.bits_a_move;
            if moves_before > 0 && self.is_full_after(moves_before) {
                route = self.full_routes[route.earlier as usize];
            }
        }
        steps.reverse();
        steps
    }
}
