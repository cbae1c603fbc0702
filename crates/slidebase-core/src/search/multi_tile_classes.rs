//! The heuristic of a table of classes in multi-tile moves, where a step that goes straight on is free.
//!
//! The boards along one row of the table share a sequence, so one read gives all their bounds. A step
//! that leads to another row reads that row, and notes the *stops*: the cells where a slide along it may
//! end and still arrive in time. A slide then goes only as far as its last stop. With a projection and
//! its transpose, that is one read for each stop.

use core::array::from_fn;

use super::{
    heuristic::{CHILDREN, Child, Heuristic, Node, WithHeuristic},
    single_tile_classes::{ClassBounds, Sequences},
    steps::{FEW_WORDS, MOST_WORDS},
};
use crate::{
    Direction, Grid, Size, TableError,
    classes::{Projection, Sequence},
    limits::MAX_PACKED_CELLS,
};

/// A bit for each of the user's cells.
type Cells = u16;

/// No board has this sequence, since classes count from 1.
const NO_GOAL: Sequence = Sequence(0);

/// With sides no longer than this, a shortest path has at most 43 slides of up to three steps.
const LONGEST_SIDE_FOR_FEW_WORDS: usize = 4;

/// Runs `work` with the heuristic of a table in multi-tile moves, on the smallest nodes that suit it.
pub fn with_multi_tile_heuristic<W: WithHeuristic>(table: ClassBounds<'_>, work: W) -> W::Output {
    let size = table.size();
    let heuristic = MultiTileClasses::new(table);
    if size.rows().max(size.columns()) <= LONGEST_SIDE_FOR_FEW_WORDS {
        work.run::<_, FEW_WORDS>(&heuristic)
    } else {
        work.run::<_, MOST_WORDS>(&heuristic)
    }
}

/// Bounds from the rows of one or two projections.
pub struct MultiTileClasses<'a> {
    table: ClassBounds<'a>,
    /// By cell and direction: the cells from there to the edge.
    beyond: [[Cells; 4]; MAX_PACKED_CELLS],
    /// By projection. A lone one fills both.
    rows: [Rows; 2],
    /// By the blank's cell: the puzzle's own sequence, or `NO_GOAL` if the blank may not end there.
    goals: [Sequence; MAX_PACKED_CELLS],
}

/// How the table's rows lie on the user's board, in one projection.
struct Rows {
    /// By the user's cell: the table's first cell of its row.
    first_cell: [u8; MAX_PACKED_CELLS],
    /// By the user's cell, and by a bit for each of four cells of its row: the user's cells.
    user_cells: [[Cells; 16]; MAX_PACKED_CELLS],
    /// The same for the other cells of a longer row.
    later_user_cells: [[Cells; 16]; MAX_PACKED_CELLS],
    width: usize,
    /// By the user's direction: whether it leads to another row.
    is_left_by: [bool; 4],
}

impl Rows {
    fn of(projection: &Projection, size: Size) -> Self {
        let width = projection.width;
        let mut user_cell = [0; MAX_PACKED_CELLS];
        for cell in 0..size.cells() {
            user_cell[projection.cell(cell)] = 1 << cell;
        }
        let first_cell = projection.cells.map(|cell| cell - cell % width as u8);
        let user_cells_from = |first_column: usize| {
            first_cell.map(|first| {
                from_fn(|bits| {
                    let columns = (first_column..width)
                        .filter(|column| bits >> (column - first_column) & 1 == 1);
                    columns.map(|column| user_cell[usize::from(first) + column]).sum()
                })
            })
        };
        let is_vertical = |direction| matches!(direction, Direction::Down | Direction::Up);
        Self {
            first_cell,
            user_cells: user_cells_from(0),
            later_user_cells: user_cells_from(4),
            width,
            is_left_by: projection.directions.map(is_vertical),
        }
    }
}

/// A board, perhaps in the middle of a slide.
#[derive(Clone, Copy, Debug)]
pub struct State {
    sequences: Sequences,
    /// The stops that the slide under way has yet to come to.
    stops_ahead: Cells,
    /// The stops of a slide that starts here, across the one under way.
    stops_across: Cells,
    /// The moves that may follow the one under way.
    moves_left: u8,
    is_goal: bool,
}

impl State {
    #[inline(always)]
    fn stops(&self) -> Cells {
        self.stops_ahead | self.stops_across
    }
}

/// A row that one child waits for.
#[derive(Clone, Copy, Default)]
struct Probe {
    child: u32,
    first_entry: u32,
}

/// By projection.
pub struct Probes([[Probe; CHILDREN]; 2]);

impl Default for Probes {
    fn default() -> Self {
        Self([[Probe::default(); _]; _])
    }
}

impl<'a> MultiTileClasses<'a> {
    fn new(table: ClassBounds<'a>) -> Self {
        let size = table.size();
        let mut beyond = [[0; 4]; MAX_PACKED_CELLS];
        for (start, by_direction) in beyond.iter_mut().enumerate().take(size.cells()) {
            for (cells, direction) in by_direction.iter_mut().zip(Direction::ALL) {
                let mut cell = start;
                while let Some(next) = size.neighbour(cell, direction) {
                    *cells |= 1 << next;
                    cell = next;
                }
            }
        }
        let projections = &table.lookup.projections;
        let rows = [0, projections.len() - 1].map(|at| Rows::of(&projections[at], size));
        let classes = &table.lookup.classes;
        let mut goals = [NO_GOAL; MAX_PACKED_CELLS];
        for blank in classes.blanks() {
            goals[blank] = Sequence::of(classes.cells().iter().copied(), blank);
        }
        Self { table, beyond, rows, goals }
    }

    /// The first entry of the row that a projection shows the blank in.
    #[inline(always)]
    fn first_entry(&self, view: usize, state: &State, blank: usize) -> usize {
        let first_cell = self.rows[view % 2].first_cell[blank % MAX_PACKED_CELLS];
        self.table.lookup.index.entry(state.sequences.projected[view % 2], first_cell.into())
    }

    /// Drops the stops in the blank's row that are too far from the goal.
    #[inline(always)]
    fn drop_far_stops(
        &self,
        view: usize,
        state: &mut State,
        blank: usize,
        first_entry: usize,
    ) -> Result<(), TableError> {
        let rows = &self.rows[view % 2];
        let bounds = self.table.entries.short_run(first_entry, rows.width)?;
        let too_far = usize::from(bytes_at_least(bounds, state.moves_left));
        let blank = blank % MAX_PACKED_CELLS;
        state.stops_across &=
            !(rows.user_cells[blank][too_far % 16] | rows.later_user_cells[blank][too_far / 16]);
        Ok(())
    }

    /// The cells that a step leads towards.
    #[inline(always)]
    fn towards(&self, child: Child) -> Cells {
        self.beyond[usize::from(child.to) % MAX_PACKED_CELLS][usize::from(child.direction % 4)]
    }

    /// The state after a step towards a stop, before any row is read.
    #[inline(always)]
    fn after(&self, parent: &State, child: Child) -> State {
        let blank = usize::from(child.from) % MAX_PACKED_CELLS;
        let stops = parent.stops() & self.towards(child);
        let is_stop = stops & (1 << blank) != 0;
        let starts_slide = parent.stops_across & self.towards(child) != 0;
        let moves_left = parent.moves_left.wrapping_sub(u8::from(starts_slide));
        let sequences = parent.sequences.after(self.table.lookup, child);
        // Flipping the lowest bit of a direction turns it, and 3 less it is its opposite.
        let turned = usize::from(child.direction % 4) ^ 1;
        let across = self.beyond[blank][turned] | self.beyond[blank][3 - turned];
        State {
            sequences,
            stops_ahead: stops & !(1 << blank),
            stops_across: across * Cells::from(is_stop & (moves_left > 0)),
            moves_left,
            is_goal: is_stop & (sequences.own == self.goals[blank]),
        }
    }
}

impl<const WORDS: usize> Heuristic<WORDS> for MultiTileClasses<'_> {
    type State = State;
    type Scratch = Probes;

    fn size(&self) -> Size {
        self.table.size()
    }

    #[inline(always)]
    fn is_bound_zero(state: &State, _: usize) -> bool {
        state.is_goal
    }

    fn is_goal(&self, state: &State) -> bool {
        state.is_goal
    }

    fn root(&self, board: &Grid, length: usize) -> Result<Option<State>, TableError> {
        let lookup = self.table.lookup;
        let blank = board.blank();
        let moves_left = i8::try_from(length).map_err(|_| TableError::Entries)? as u8;
        let mut state = State {
            sequences: Sequences::of(lookup, board),
            stops_ahead: 0,
            stops_across: if moves_left > 0 { self.beyond[blank].iter().sum() } else { 0 },
            moves_left,
            is_goal: lookup.puzzle.is_met_by(board),
        };
        for view in 0..lookup.projections.len() {
            let first_entry = self.first_entry(view, &state, blank);
            self.drop_far_stops(view, &mut state, blank, first_entry)?;
        }
        Ok((state.is_goal || state.stops() != 0).then_some(state))
    }

    fn expand(
        &self,
        parents: &[Node<State, WORDS>],
        children: &mut [Child],
        out: &mut [Node<State, WORDS>],
        Probes(probes): &mut Probes,
    ) -> Result<usize, TableError> {
        // Throughout, a child is dropped by overwriting it, since a branch cannot be predicted.
        let parent_of = |child: Child| &parents[usize::from(child.parent)].state;
        let mut count = 0;
        for at in 0..children.len() {
            let child = children[at];
            children[count] = child;
            count += usize::from(parent_of(child).stops() & self.towards(child) != 0);
        }
        let children = &mut children[..count];
        let out = &mut out[..count];

        let mut wanted = [0; 2];
        for (at, (node, &child)) in (0..).zip(out.iter_mut().zip(&*children)) {
            node.state = self.after(parent_of(child), child);
            for view in 0..2 {
                let is_new_row = self.rows[view].is_left_by[usize::from(child.direction % 4)];
                probes[view][wanted[view] % CHILDREN].child = at;
                wanted[view] += usize::from(is_new_row & (node.state.stops_across != 0));
            }
        }
        let views = self.table.lookup.projections.len();
        for view in 0..views {
            for probe in &mut probes[view][..wanted[view]] {
                let at = probe.child as usize;
                let first_entry = self.first_entry(view, &out[at].state, children[at].from.into());
                probe.first_entry = first_entry as u32;
            }
        }
        // Only a loop as short as this has many pages looked up at once.
        for view in 0..views {
            for probe in &probes[view][..wanted[view]] {
                self.table.entries.prefetch(probe.first_entry as usize);
            }
        }
        for view in 0..views {
            for probe in &probes[view][..wanted[view]] {
                let at = probe.child as usize;
                let blank = children[at].from.into();
                self.drop_far_stops(view, &mut out[at].state, blank, probe.first_entry as usize)?;
            }
        }

        let mut kept = 0;
        for at in 0..count {
            let state = out[at].state;
            children[kept] = children[at];
            out[kept].state = state;
            kept += usize::from(state.is_goal | (state.stops() != 0));
        }
        Ok(kept)
    }
}

/// A bit for each of eight bytes that is at least `least`, which is below 128.
#[inline(always)]
fn bytes_at_least(bytes: u64, least: u8) -> u8 {
    const EACH_BYTE: u64 = 0x0101_0101_0101_0101;
    const TOP_BITS: u64 = 0x80 * EACH_BYTE;
    // A byte whose top bit has been set keeps it through the subtraction only if it is large enough.
    let top_bits = (((bytes | TOP_BITS) - u64::from(least % 128) * EACH_BYTE) | bytes) & TOP_BITS;
    // The product gathers them into the top byte.
    ((top_bits >> 7).wrapping_mul(0x0102_0408_1020_4080) >> 56) as u8
}
