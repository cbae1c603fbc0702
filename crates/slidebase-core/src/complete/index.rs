//! From a user's board to its entry, and from one entry to its neighbours'.
//!
//! `entry = blank's stored cell * orders + halved index of the tiles' order`. The entries with the blank
//! in one cell are a *plane*. The change of frame is folded into small tables here, so a board is never
//! rewritten.
//!
//! Take `3 1/0 2`, for the goal `1 2/3 0`. Its tiles in order are 3 1 2, whose halved index is 2 of
//! the 3 that there are. Its blank is in cell 2, so its entry is 2 x 3 + 2 = 8.

use core::hint::select_unpredictable;

use crate::{
    Board, Direction,
    index::{Crossing, Frame, INVERSION, PassTable, Ranking, order},
};

/// A board together with its entry.
#[derive(Clone, Copy, Debug, Default)]
pub struct Cursor {
    cells: u64,
    entry: u32,
    /// The blank's offset in `cells`, in bits.
    blank: u32,
}

impl Cursor {
    /// The entry's number.
    #[inline(always)]
    pub fn entry(self) -> usize {
        self.entry as usize
    }

    /// `first` or else `second`, a field at a time so that it stays in registers.
    #[inline(always)]
    pub(super) fn select(is_first: bool, first: Self, second: Self) -> Self {
        Self {
            cells: select_unpredictable(is_first, first.cells, second.cells),
            entry: select_unpredictable(is_first, first.entry, second.entry),
            blank: select_unpredictable(is_first, first.blank, second.blank),
        }
    }
}

/// What a step of the blank, from one cell in one direction, does to a cursor.
#[derive(Clone, Copy, Debug)]
struct Step {
    /// A one in each of the two cells that change.
    swap: u64,
    /// The change in the entry from the blank's new cell alone.
    plane_change: u32,
    crossing: Crossing<2>,
    /// The blank's new offset.
    to: u8,
}

impl Step {
    /// It leads to an entry beyond every table, so that following a wrong parent fails the next read.
    const OFF_BOARD: Self =
        Self { swap: 0, plane_change: 1 << 31, crossing: Crossing::NONE, to: 0 };
}

/// Numbers the solvable boards of one goal.
#[derive(Clone, Debug)]
pub struct Index {
    frame: Frame,
    goal_entry: u32,
    ranking: Ranking,
    /// By the user's cell of the blank: its plane's first entry, plus `INVERSION` if its solvable
    /// boards have odd orders.
    planes: [u32; 16],
    /// By the user's cell of the blank: bit 0 of the distance in single-tile moves.
    colours: [u8; 16],
    /// By the user's cell of the blank: a bit for each user's direction that stays on the board.
    legal: [u8; 16],
    /// At four times the user's cell of the blank, plus the stored direction.
    steps: [Step; 64],
    stored_directions: [Direction; 4],
    user_directions: [Direction; 4],
    passes: PassTable,
}

impl Index {
    /// The index for a frame of up to 12 cells.
    pub fn new(frame: Frame) -> Self {
        let shape = frame.shape();
        let cells = shape.size.cells();
        let orders = order::count(shape.tiles());
        let plane_start = |blank: usize| frame.cell(blank) as u32 * orders;

        let mut planes = [0; 16];
        let mut colours = [0; 16];
        let mut legal = [0; 16];
        let mut steps = [Step::OFF_BOARD; 64];
        for blank in 0..cells {
            let parity = INVERSION * u32::from(shape.has_odd_orders(frame.cell(blank)));
            planes[blank] = plane_start(blank) + parity;
            colours[blank] = shape.colour(frame.cell(blank));
            for direction in Direction::ALL {
                let Some((crossing, to)) = Crossing::new(&frame, blank, direction) else {
                    continue;
                };
                legal[blank] |= 1 << direction as u8;
                steps[4 * blank + frame.direction(direction) as usize] = Step {
                    swap: 1 << (4 * blank) | 1 << (4 * to),
                    plane_change: plane_start(to).wrapping_sub(plane_start(blank)),
                    crossing,
                    to: 4 * to as u8,
                };
            }
        }
        let passing =
            |moving, passed| order::passing(frame.tile(moving) - 1, frame.tile(passed) - 1);
        Self {
            frame,
            goal_entry: shape.blank as u32 * orders,
            ranking: Ranking::new(&frame),
            planes,
            colours,
            legal,
            steps,
            stored_directions: Direction::ALL.map(|direction| frame.direction(direction)),
            user_directions: Direction::ALL.map(|stored| frame.user_direction(stored)),
            passes: PassTable::new(cells, passing),
        }
    }

    /// The cursor for a board of the goal's size, and whether it is solvable. If not, the entry is that
    /// of the board with stored tiles 1 and 2 exchanged.
    #[inline(always)]
    pub fn locate(&self, board: Board) -> (Cursor, bool) {
        // The two `INVERSION` bits cancel just when the order has the parity that its plane needs.
        let sum = self.ranking.index(board.cells).wrapping_add(self.planes[board.blank()]);
        let is_solvable = sum < INVERSION;
        let at =
            Cursor { cells: board.cells, entry: sum & !INVERSION, blank: 4 * board.blank() as u32 };
        (at, is_solvable)
    }

    /// The frame.
    pub fn frame(&self) -> &Frame {
        &self.frame
    }

    /// The solvable board that has this entry.
    pub fn board(&self, entry: usize) -> Board {
        self.frame.user_board(self.stored_board(entry))
    }

    /// The solvable board that has this entry, in the stored frame.
    pub fn stored_board(&self, entry: usize) -> Board {
        let shape = self.frame.shape();
        let orders = order::count(shape.tiles()) as usize;
        let blank = entry / orders;
        let index = (entry % orders) as u32;
        let from_zero = order::arrange(shape.tiles(), index, shape.has_odd_orders(blank));
        let one_for_each_tile = 0x1111_1111_1111_1111 >> (64 - 4 * shape.tiles());
        Board::trusted(shape.size, order::insert(from_zero + one_for_each_tile, blank, 0))
    }

    /// A 3x3 board as the ring that `three_by_three` describes.
    #[inline(always)]
    pub(super) fn ring(&self, at: Cursor) -> u32 {
        let stored = self.ranking.stored::<9>(at.cells);
        let blank_offset = 4 * (at.entry / order::count(8));
        let after_blank = stored >> (blank_offset + 4);
        let before_blank = stored << (32 - blank_offset);
        // A ring numbers its tiles from 0.
        (after_blank | before_blank) as u32 - 0x1111_1111
    }

    /// The goal's entry.
    #[inline(always)]
    pub(super) fn goal_entry(&self) -> u32 {
        self.goal_entry
    }

    /// Whether this is the goal.
    #[inline(always)]
    pub fn is_goal(&self, at: Cursor) -> bool {
        at.entry == self.goal_entry
    }

    /// Bit 0 of the distance in single-tile moves.
    #[inline(always)]
    pub fn colour(&self, at: Cursor) -> u8 {
        self.colours[at.blank as usize / 4 % 16]
    }

    /// A bit for each of the user's directions that stays on the board.
    #[inline(always)]
    pub(super) fn legal(&self, at: Cursor) -> u8 {
        self.legal[at.blank as usize / 4 % 16]
    }

    /// One step in a user's direction, unless that leaves the board.
    #[inline(always)]
    pub fn step(&self, at: Cursor, direction: Direction) -> Option<Cursor> {
        let is_legal = self.legal(at) >> direction as u8 & 1 == 1;
        is_legal.then(|| self.legal_step(at, direction))
    }

    /// One step in a user's direction that stays on the board.
    #[inline(always)]
    pub(super) fn legal_step(&self, at: Cursor, direction: Direction) -> Cursor {
        self.parent(at, self.stored_directions[direction as usize] as u8)
    }

    /// The user's direction for each two bits of a word of stored ones.
    #[inline(always)]
    pub(super) fn user_directions(&self, stored: u64) -> u64 {
        const LOW_BITS: u64 = 0x5555_5555_5555_5555;
        // Every permutation of the four values is affine: it starts from what 0 becomes, and each set
        // bit flips some bits of that.
        let [for_zero, for_one, for_two, _] =
            self.user_directions.map(|direction| direction as u64);
        let flipped_by_low_bits = (stored & LOW_BITS) * (for_zero ^ for_one);
        let flipped_by_high_bits = (stored >> 1 & LOW_BITS) * (for_zero ^ for_two);
        (LOW_BITS * for_zero) ^ flipped_by_low_bits ^ flipped_by_high_bits
    }

    /// One step, without a branch, to the parent that a full table's entry names.
    #[inline(always)]
    pub(super) fn parent(&self, at: Cursor, entry: u8) -> Cursor {
        let step = &self.steps[(at.blank as usize | usize::from(entry % 4)) % 64];
        let tile = at.cells.wrapping_shr(step.to.into()) & 15;
        let order_change = self.passes.change(at.cells, tile, &step.crossing);
        let change = step.plane_change.wrapping_add(order_change);
        Cursor {
            cells: at.cells ^ (tile * step.swap),
            entry: at.entry.wrapping_add(change),
            blank: step.to.into(),
        }
    }
}
