//! The few numbers that were tuned on the lengths of whole paths, and their file.
//!
//! The weights are learned from a few moves at a time, and miss what pays only hundreds of moves later. A
//! *tuning* adds that. What pays depends on how far the board has come, so a tuning has its *knobs* at several
//! mean distances of a tile from home, and goes in a straight line between those.
//!
//! A metric's file has the tuning of a line, and then that of a whole board for each range of sizes. Each knob is
//! two bytes, the low one first.

use core::{
    array::from_fn,
    ops::{Range, RangeInclusive},
};
use std::sync::LazyLock;

use serde::{Deserialize, Serialize};
use slidebase_tables::{MTM_TUNINGS, STM_TUNINGS};

use super::subgoal::Aim;
use crate::{Metric, Size, limits::MAX_CELLS};

/// The share by which the windows of cells, and of homes, count for more than their weights.
pub const WINDOW_KNOBS: Range<usize> = 0..2;
/// What each cell of a line's gap weighs.
pub const GAP_KNOB: usize = 2;
/// The pulls on the tiles of a line, and of the lines after it.
pub const LINE_KNOBS: Range<usize> = 3..6;
/// What a tile's offset weighs.
pub const OFFSET_KNOBS: Range<usize> = 6..12;
/// The pulls on a tile for where its home is.
pub const HOME_KNOBS: Range<usize> = 12..21;
/// The pulls on a tile for where it is now.
pub const CELL_KNOBS: Range<usize> = 21..30;
/// How many there are.
pub const KNOBS: usize = CELL_KNOBS.end;

/// A value for each knob. All but the windows' are in moves.
pub type Knobs = [f32; KNOBS];

/// The mean distances at which a tuning has knobs. That of a shuffled board is two thirds of its side.
const MEAN_DISTANCES: [f32; 4] = [0.3, 1.5, 4.0, 9.0];

/// The cells of the boards that each tuning of a whole board serves. Smaller boards have none: their paths are
/// short, and the first tuning does not shorten them.
pub const TUNED_CELLS: [RangeInclusive<usize>; 3] = [26..=49, 50..=121, 122..=MAX_CELLS];

/// A file counts in these parts of 1.
const FILE_PARTS: f32 = 1024.0;

/// The knobs at each of the mean distances.
#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub struct Tuning(pub [Knobs; MEAN_DISTANCES.len()]);

impl Tuning {
    /// The one that leaves the weights as they are.
    pub const NONE: Self = Self([[0.0; _]; _]);

    pub(super) fn knobs_at(&self, mean_distance: f32) -> Knobs {
        let passed = MEAN_DISTANCES.iter().filter(|&&known| known < mean_distance).count();
        let upper = passed.clamp(1, MEAN_DISTANCES.len() - 1);
        let lower = upper - 1;
        let span = MEAN_DISTANCES[upper] - MEAN_DISTANCES[lower];
        let share = ((mean_distance - MEAN_DISTANCES[lower]) / span).clamp(0.0, 1.0);
        from_fn(|knob| (1.0 - share) * self.0[lower][knob] + share * self.0[upper][knob])
    }
}

/// All the tunings of a metric, in the order of its file.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Tunings(pub [Tuning; 1 + TUNED_CELLS.len()]);

impl Tunings {
    /// Those that leave the weights as they are.
    pub(super) const NONE: Self = Self([Tuning::NONE; _]);

    /// The place of a line's.
    pub const OF_A_LINE: usize = 0;

    /// Those that every package carries.
    pub fn built_in(metric: Metric) -> &'static Self {
        static STM: LazyLock<Tunings> = LazyLock::new(|| Tunings::from_bytes(STM_TUNINGS));
        static MTM: LazyLock<Tunings> = LazyLock::new(|| Tunings::from_bytes(MTM_TUNINGS));
        match metric {
            Metric::Stm => &STM,
            Metric::Mtm => &MTM,
        }
    }

    /// The place of the tuning for a whole board of so many cells, if it has one.
    pub fn of_a_whole_board(cells: usize) -> Option<usize> {
        let range = TUNED_CELLS.iter().position(|range| range.contains(&cells))?;
        Some(1 + range)
    }

    pub(super) fn get(&self, aim: Aim, size: Size) -> &Tuning {
        let place = match aim {
            Aim::Line => Some(Self::OF_A_LINE),
            Aim::WholeBoard => Self::of_a_whole_board(size.cells()),
        };
        place.map_or(&Tuning::NONE, |place| &self.0[place])
    }

    /// Those of a file.
    pub fn from_bytes(bytes: &[u8]) -> Self {
        let mut tunings = Self::default();
        let knobs = tunings.0.iter_mut().flat_map(|tuning| tuning.0.as_flattened_mut());
        for (knob, &parts) in knobs.zip(bytes.as_chunks().0) {
            *knob = f32::from(i16::from_le_bytes(parts)) / FILE_PARTS;
        }
        tunings
    }

    /// Their file.
    pub fn to_bytes(&self) -> Vec<u8> {
        let knobs = self.0.iter().flat_map(|tuning| tuning.0.as_flattened());
        knobs.flat_map(|knob| ((knob * FILE_PARTS).round() as i16).to_le_bytes()).collect()
    }
}
