//! The learned weights: which there are, and their file.
//!
//! A *feature* is something that a board may have, such as a certain window, and each has a weight. The features
//! are numbered: first the windows of cells, then the windows of homes, and then the *terms*, which are about one
//! tile. There is a term for each offset, and one for each near offset at each place of a home.
//!
//! A metric's file has a set of weights for each range of sizes. A set has one signed byte for each class of
//! windows of cells, the same for windows of homes, and then two bytes for each term, the low one first.

use std::sync::OnceLock;

use slidebase_tables::{MTM_WEIGHTS, STM_WEIGHTS};

use super::{
    offsets::{BY_NUMBER, NEAR_OFFSETS, NO_OFFSET, OFFSETS},
    windows::{self, BLANK, CLASSES, HOME, OUTSIDE, WINDOWS, window_classes},
};
use crate::{Metric, Size};

/// What one move is worth in a score.
pub const MOVE: i32 = 32;

/// A home's *place* is its rows above the blank's home and its columns to the left, clipped to these. A subgoal is
/// turned so that most of the board lies that way.
const FARTHEST_BEFORE: i32 = 11;
const FARTHEST_AFTER: i32 = 3;
const PLACES_A_SIDE: usize = (FARTHEST_BEFORE + FARTHEST_AFTER + 1) as usize;
const TERMS: usize = OFFSETS + PLACES_A_SIDE * PLACES_A_SIDE * NEAR_OFFSETS;

/// The bytes of one set in a file.
const SET_BYTES: usize = 2 * CLASSES + 2 * TERMS;

/// About how many tiles a move of a short path slides.
pub fn steps_a_move(metric: Metric) -> u8 {
    match metric {
        Metric::Stm => 1,
        Metric::Mtm => 2,
    }
}

/// The term for near offset 0 at a place.
pub(super) fn first_term_of_place(above: i32, left: i32) -> usize {
    let clipped =
        |away: i32| (away.clamp(-FARTHEST_AFTER, FARTHEST_BEFORE) + FARTHEST_AFTER) as usize;
    OFFSETS + (clipped(above) * PLACES_A_SIDE + clipped(left)) * NEAR_OFFSETS
}

/// The sets of a metric's file. Each is unpacked at its first use, which takes a few milliseconds.
pub struct WeightSets<'a> {
    pub(super) metric: Metric,
    file: &'a [u8],
    unpacked: [OnceLock<Weights>; 3],
}

impl<'a> WeightSets<'a> {
    /// Those of a file.
    pub const fn new(metric: Metric, file: &'a [u8]) -> Self {
        Self { metric, file, unpacked: [const { OnceLock::new() }; _] }
    }

    /// Those that every package carries.
    pub fn built_in(metric: Metric) -> &'static WeightSets<'static> {
        static STM: WeightSets<'_> = WeightSets::new(Metric::Stm, STM_WEIGHTS);
        static MTM: WeightSets<'_> = WeightSets::new(Metric::Mtm, MTM_WEIGHTS);
        match metric {
            Metric::Stm => &STM,
            Metric::Mtm => &MTM,
        }
    }

    /// The set for boards of a size.
    pub fn get(&self, size: Size) -> &Weights {
        let number = match (self.metric, size.cells()) {
            (_, ..=25) => 0,
            (Metric::Mtm, _) | (Metric::Stm, 26..=49) => 1,
            (Metric::Stm, _) => 2,
        };
        // A file that is too short is one that is being trained. Weights only order boards, so any will do.
        self.unpacked[number].get_or_init(|| match self.file.as_chunks().0.get(number) {
            Some(bytes) => Weights::from_bytes(self.metric, bytes),
            None => Weights::untrained(self.metric),
        })
    }
}

/// A set: the weight of each feature, for one metric.
#[derive(Clone)]
pub struct Weights {
    /// What counts as a move.
    pub metric: Metric,
    pub(super) cell_windows: Box<[i8; WINDOWS]>,
    pub(super) home_windows: Box<[i8; WINDOWS]>,
    pub(super) terms: Box<[i16; TERMS]>,
}

impl Weights {
    /// The number of the first feature of each of the two kinds of window.
    pub const FIRST_WINDOWS: [usize; 2] = [0, WINDOWS];
    /// The number of the first feature that is a term.
    pub const FIRST_TERM: usize = 2 * WINDOWS;
    /// How many features there are.
    pub const FEATURES: usize = Self::FIRST_TERM + TERMS;

    fn zero(metric: Metric) -> Self {
        Self { metric, cell_windows: zeros(), home_windows: zeros(), terms: zeros() }
    }

    /// The weights that training starts from. A tile that is not home counts one move, one for each cell of its
    /// distance, and a tenth of its squared distance, so that none is left far behind.
    pub fn untrained(metric: Metric) -> Self {
        let mut weights = Self::zero(metric);
        for (weight, offset) in weights.terms.iter_mut().zip(&BY_NUMBER) {
            let distance = i32::from(offset.distance);
            let square: i32 = offset.ways.iter().map(|&way| i32::from(way * way)).sum();
            let steps = MOVE * (distance.min(1) + distance) + MOVE * square / 10;
            *weight = steps as i16 / i16::from(steps_a_move(metric));
        }
        weights
    }

    fn from_bytes(metric: Metric, bytes: &[u8; SET_BYTES]) -> Self {
        let mut weights = Self::zero(metric);
        let mut number = 0;
        window_classes(|class| {
            for window in class {
                weights.cell_windows[window] = bytes[number] as i8;
                weights.home_windows[window] = bytes[CLASSES + number] as i8;
            }
            number += 1;
        });
        let (terms, _) = bytes[2 * CLASSES..].as_chunks();
        for (weight, &term) in weights.terms.iter_mut().zip(terms) {
            *weight = i16::from_le_bytes(term);
        }
        weights
    }

    /// The set as a file holds it. The windows of a class must have equal weights.
    pub fn to_bytes(&self) -> Vec<u8> {
        let mut bytes = Vec::with_capacity(SET_BYTES);
        for table in [&self.cell_windows, &self.home_windows] {
            window_classes(|class| bytes.push(table[class[0]] as u8));
        }
        bytes.extend(self.terms.iter().flat_map(|weight| weight.to_le_bytes()));
        bytes
    }

    /// The weight of a feature.
    #[inline]
    pub fn get(&self, feature: usize) -> i32 {
        match feature {
            ..WINDOWS => self.cell_windows[feature].into(),
            WINDOWS..Self::FIRST_TERM => self.home_windows[feature - WINDOWS].into(),
            _ => self.terms[feature - Self::FIRST_TERM].into(),
        }
    }

    /// Sets the weight of a feature, or the nearest that it can hold.
    #[inline]
    pub fn set(&mut self, feature: usize, weight: i32) {
        let narrow = weight.clamp(i8::MIN.into(), i8::MAX.into()) as i8;
        let wide = weight.clamp(i16::MIN.into(), i16::MAX.into()) as i16;
        match feature {
            ..WINDOWS => self.cell_windows[feature] = narrow,
            WINDOWS..Self::FIRST_TERM => self.home_windows[feature - WINDOWS] = narrow,
            _ => self.terms[feature - Self::FIRST_TERM] = wide,
        }
    }

    /// Whether a solved board may have a feature. Such a one keeps the weight 0, so that the goal scores 0.
    pub fn is_solved_feature(feature: usize) -> bool {
        let Some(term) = feature.checked_sub(Self::FIRST_TERM) else {
            let codes = windows::window(feature % WINDOWS);
            return codes.iter().all(|code| [HOME, BLANK, OUTSIDE].contains(code));
        };
        match term.checked_sub(OFFSETS) {
            None => term == NO_OFFSET,
            Some(by_place) => by_place % NEAR_OFFSETS == usize::from(BY_NUMBER[NO_OFFSET].near),
        }
    }
}

/// An array that is made on the heap, since it is too large for some stacks.
fn zeros<T: Copy + Default, const N: usize>() -> Box<[T; N]> {
    let slice = vec![T::default(); N].into_boxed_slice();
    slice.try_into().unwrap_or_else(|_| unreachable!("the slice has N items"))
}
