//! The guide of a table of classes in `mtm`, where a step that goes straight on is free.
//!
//! The boards along a row share a sequence, so one read gives all their bounds. A step that a projection shows
//! as vertical reads its new row, and notes the *stops*: the cells where the next slide may end. A slide
//! then goes only as far as its last stop. With a projection and its transpose, that is one read for each stop.

use super::{
    by_classes::{ByClasses, Seen, WORDS},
    round::{CHILDREN, Child, Guide, Node},
};
use crate::{Direction, Grid, Size, TableError, classes::Projection};

/// A bit for each of the user's cells.
type Cells = u16;

/// Guides by the rows of one or two projections.
pub struct BySlides<'a> {
    table: ByClasses<'a>,
    /// By cell and direction: the cells from there to the edge.
    beyond: [[Cells; 4]; 16],
    rows: [Rows; 2],
}

/// The rows of a projection.
struct Rows {
    /// By the user's cell: the table's first cell of its row.
    start: [u8; 16],
    /// By the table's cell: the user's.
    shown: [Cells; 16],
    /// By the user's direction: whether it leads to another row.
    is_left_by: [bool; 4],
}

/// A board, perhaps in the middle of a slide.
#[derive(Clone, Copy, Debug)]
pub struct State {
    seen: Seen,
    /// Where the slide under way may still end, and where one that starts here may.
    ahead: Cells,
    across: Cells,
    /// The moves that may follow the one under way.
    left: u8,
    is_met: bool,
}

/// For each projection, the children that have a row to read, each with that row's first entry.
pub struct Reads([[(u32, u32); CHILDREN]; 2]);

impl Default for Reads {
    fn default() -> Self {
        Self([[(0, 0); _]; _])
    }
}

impl Rows {
    fn of(projection: &Projection, size: Size) -> Self {
        let mut shown = [0; 16];
        (0..size.cells()).for_each(|cell| shown[projection.cell(cell)] = 1 << cell);
        Self {
            start: projection.cells.map(|cell| cell - cell % projection.width as u8),
            shown,
            is_left_by: projection
                .directions
                .map(|it| matches!(it, Direction::Down | Direction::Up)),
        }
    }
}

impl<'a> BySlides<'a> {
    /// The guide of a table in `mtm`.
    pub fn new(table: ByClasses<'a>) -> Self {
        let (size, projections) = (table.lookup.target.example.size(), &table.lookup.projections);
        let mut beyond = [[0; 4]; 16];
        for (cell, beyond) in beyond.iter_mut().enumerate().take(size.cells()) {
            *beyond = Direction::ALL.map(|direction| {
                core::iter::successors(Some(cell), |&cell| size.neighbour(cell, direction))
                    .skip(1)
                    .map(|cell| 1 << cell)
                    .sum()
            });
        }
        let rows = [0, projections.len() - 1].map(|view| Rows::of(&projections[view], size));
        Self { table, beyond, rows }
    }

    /// The first entry of the row that a projection shows the blank in.
    #[inline(always)]
    fn row(&self, view: usize, state: &State, blank: usize) -> usize {
        let start = self.rows[view % 2].start[blank % 16];
        self.table.lookup.index.entry(state.seen.by_projection[view % 2], start.into())
    }

    /// Drops the stops in that row that are too far from the target.
    #[inline(always)]
    fn sift(
        &self,
        view: usize,
        state: &mut State,
        blank: usize,
        row: usize,
    ) -> Result<(), TableError> {
        let (rows, width) = (&self.rows[view % 2], self.table.lookup.projections[view].width);
        let bounds = self.table.entries.bytes(row..row + width)?;
        let cells = bounds.iter().zip(&rows.shown[rows.start[blank % 16].into()..]);
        let too_far = |(&bound, &cell)| cell * Cells::from(bound >= state.left);
        state.across &= !cells.map(too_far).fold(0, |all, cell: Cells| all | cell);
        Ok(())
    }

    /// The cells that a step leads towards.
    #[inline(always)]
    fn way(&self, child: Child) -> Cells {
        self.beyond[usize::from(child.to % 16)][usize::from(child.direction % 4)]
    }

    /// The state after a step towards a stop, before any row is read.
    #[inline(always)]
    fn after(&self, parent: &State, child: Child) -> State {
        let (lookup, way, cell) = (self.table.lookup, self.way(child), 1 << (child.from % 16));
        let (stops, seen) =
            ((parent.ahead | parent.across) & way, parent.seen.after(lookup, child));
        let left = parent.left.wrapping_sub(u8::from(parent.across & way != 0));
        // Flipping the lowest bit of a direction turns it, and 3 less it is its opposite.
        let (around, turn) =
            (&self.beyond[usize::from(child.from % 16)], usize::from(child.direction % 4) ^ 1);
        let is_stop = stops & cell != 0;
        State {
            seen,
            ahead: stops & !cell,
            across: (around[turn] | around[3 - turn]) * Cells::from(is_stop & (left > 0)),
            left,
            is_met: left == 0 && is_stop && seen.meets(lookup, child),
        }
    }
}

impl Guide<WORDS> for BySlides<'_> {
    type State = State;
    type Scratch = Reads;

    fn size(&self) -> Size {
        self.table.size()
    }

    fn is_goal(&self, state: &State) -> bool {
        state.is_met
    }

    #[inline(always)]
    fn is_end(state: &State, _: usize) -> bool {
        state.is_met
    }

    fn root(&self, board: &Grid, length: usize) -> Result<Option<State>, TableError> {
        let (lookup, blank) = (self.table.lookup, board.blank());
        let left = u8::try_from(length).map_err(|_| TableError::Entries)?;
        let mut state = State {
            seen: Seen::of(lookup, board),
            ahead: 0,
            across: if left > 0 { self.beyond[blank].iter().sum() } else { 0 },
            left,
            is_met: lookup.target.is_met_by(board),
        };
        for view in 0..lookup.projections.len() {
            let row = self.row(view, &state, blank);
            self.sift(view, &mut state, blank, row)?;
        }
        Ok((state.is_met || state.across != 0).then_some(state))
    }

    fn expand(
        &self,
        parents: &[Node<State, WORDS>],
        children: &mut [Child],
        out: &mut [Node<State, WORDS>],
        Reads(reads): &mut Reads,
    ) -> Result<usize, TableError> {
        let (parent_of, mut count) = (|child: Child| &parents[usize::from(child.parent)].state, 0);
        for at in 0..children.len() {
            let (child, parent) = (children[at], parent_of(children[at]));
            children[count] = child;
            count += usize::from((parent.ahead | parent.across) & self.way(child) != 0);
        }
        let (children, out, mut wanted) = (&mut children[..count], &mut out[..count], [0; 2]);
        for (at, (node, &child)) in (0..).zip(out.iter_mut().zip(&*children)) {
            node.state = self.after(parent_of(child), child);
            for view in 0..2 {
                let is_new_row = self.rows[view].is_left_by[usize::from(child.direction % 4)];
                reads[view][wanted[view] % CHILDREN].0 = at;
                wanted[view] += usize::from(is_new_row & (node.state.across != 0));
            }
        }
        let views = 0..self.table.lookup.projections.len();
        for view in views.clone() {
            for (at, row) in &mut reads[view][..wanted[view]] {
                let at = *at as usize;
                *row = self.row(view, &out[at].state, children[at].from.into()) as u32;
                self.table.entries.prefetch(*row as usize);
            }
        }
        for view in views {
            for &(at, row) in &reads[view][..wanted[view]] {
                let at = at as usize;
                self.sift(view, &mut out[at].state, children[at].from.into(), row as usize)?;
            }
        }
        for at in 0..core::mem::take(&mut count) {
            let state = out[at].state;
            (children[count], out[count].state) = (children[at], state);
            count += usize::from(state.is_met | (state.ahead | state.across != 0));
        }
        Ok(count)
    }
}
