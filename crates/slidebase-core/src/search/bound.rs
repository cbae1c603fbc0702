//! The lower bound for a board, and how a move changes it.

use core::array::from_fn;

use super::group::{Group, Placing};
use crate::{
    Board, Direction, Metric, Path, TableError,
    format::{Entries, Header, MAX_GROUPS, Split},
    index::{Crossing, Frame, PassTable},
};

/// A symmetric shape can be read in two frames, and the larger of their two bounds holds.
pub(super) const MAX_VIEWS: usize = 2;

/// A board in the search, with the path to it and its bounds.
#[derive(Clone, Copy, Debug)]
pub struct Node {
    pub(super) path: Path,
    pub(super) cells: u64,
    pub(super) placings: [[Placing; MAX_GROUPS]; MAX_VIEWS],
    /// For each view, the groups' values and then their sum.
    pub(super) values: [[u8; MAX_GROUPS + 1]; MAX_VIEWS],
    /// The last steps, two bits each, the latest lowest.
    pub(super) recent: u16,
    pub(super) blank: u8,
}

/// The place of the sum in `Node::values`.
pub(super) const SUM: usize = MAX_GROUPS;

impl Node {
    /// The least length of a path to the goal through this node.
    pub fn estimate(&self) -> usize {
        self.path.step_count() + usize::from(self.values[0][SUM].max(self.values[1][SUM]))
    }
}

/// One step of the blank, as a view sees it.
#[derive(Clone, Copy, Debug)]
pub(super) struct Step {
    pub crossing: Crossing<3>,
    /// The two stored cells that change.
    pub cells: u16,
    /// The blank's new cell, in the user's frame and in the stored one.
    pub to: u8,
    pub stored_to: u8,
}

/// The tables as one frame sees them.
#[derive(Clone, Debug)]
pub(super) struct View {
    frame: Frame,
    /// Each user's tile's group.
    pub groups: [u8; 16],
    /// By the blank's cell and the user's direction.
    pub steps: [Step; 64],
    pub passes: PassTable,
}

impl View {
    fn new(frame: Frame, split: Split) -> Self {
        let cells = frame.shape().size.cells();
        let places: [_; 16] = from_fn(|tile| split.place(frame.tile(tile)));
        let step = |at: usize| {
            let (crossing, to) = (at / 4 < cells)
                .then(|| Crossing::new(&frame, at / 4, Direction::ALL[at % 4]))??;
            let cells = 1 << frame.cell(at / 4) | 1 << frame.cell(to);
            Some(Step { crossing, cells, to: to as u8, stored_to: frame.cell(to) as u8 })
        };
        Self {
            frame,
            groups: places.map(|(group, _)| group as u8),
            steps: from_fn(|at| {
                step(at).unwrap_or(Step { crossing: Crossing::NONE, cells: 0, to: 0, stored_to: 0 })
            }),
            passes: PassTable::new(cells, |a, b| match (places[a], places[b]) {
                ((group, a), (other, b)) if group == other => Placing::passing(a, b),
                _ => 0,
            }),
        }
    }
}

/// Bounds for one goal from a pattern table.
#[derive(Clone, Debug)]
pub struct Patterns {
    split: Split,
    pub(super) goal: Board,
    pub(super) groups: [Group; MAX_GROUPS],
    pub(super) first: View,
    pub(super) second: Option<View>,
    /// For each cell, a bit for each direction that stays on the board.
    pub(super) legal: [u8; 16],
}

impl Patterns {
    /// The bounds for a frame of the table's shape.
    pub fn new(header: &Header, frame: Frame) -> Self {
        let first = View::new(frame, header.split);
        Self {
            split: header.split,
            goal: frame.goal(),
            groups: from_fn(|group| Group::new(header, group)),
            second: Frame::all(frame.goal())
                .nth(1)
                .map(|mirrored| View::new(mirrored, header.split)),
            legal: from_fn(|cell| {
                (0..4).map(|d| u8::from(first.steps[4 * cell + d].cells != 0) << d).sum()
            }),
            first,
        }
    }

    /// The node that a search from `board`, which has the right size, starts with.
    pub fn root(&self, entries: Entries<'_>, board: Board) -> Result<Node, TableError> {
        let mut node = Node {
            path: Path::new(Metric::Stm),
            cells: board.cells,
            placings: Default::default(),
            values: Default::default(),
            recent: 0,
            blank: board.blank() as u8,
        };
        for (view, View { frame, .. }) in [&self.first].into_iter().chain(&self.second).enumerate()
        {
            let mut members = [0; MAX_GROUPS];
            for (cell, tile) in board.tiles().enumerate().filter(|&(_, tile)| tile != 0) {
                let (group, rank) = self.split.place(frame.tile(tile.into()));
                members[group] |= (rank as u64 + 1) << (4 * frame.cell(cell));
            }
            for (group, &tiles) in members.iter().enumerate().take(self.split.groups()) {
                let value = self.groups[group].value(entries, tiles, frame.cell(board.blank()))?;
                node.placings[view][group] = Placing::of(tiles);
                node.values[view][group] = value;
                node.values[view][SUM] =
                    node.values[view][SUM].checked_add(value).ok_or(TableError::Entries)?;
            }
        }
        Ok(node)
    }
}
