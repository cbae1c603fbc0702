//! What `tracker` does, for all the moves of a board at once, with AVX2.
//!
//! It serves a table of two groups, on up to 16 cells. The blank's four directions, in each of two views,
//! are the eight *lanes* of a vector: lane `4 * view + direction`. No lane reads the table until it is asked to.

use core::{arch::x86_64::*, array::from_fn};

use bytemuck::cast;

use super::{
    bounds::{self, Bounds},
    placing::{PARITY, Placing},
    section::region_in_record,
    views::{CellMap, FEW_VIEWS as VIEWS, Slide},
};
use crate::{
    TableError, cpu,
    format::{Entries, Version},
    index::{CellSet, order},
    limits::{MAX_GROUP_TILES, MAX_PACKED_CELLS as CELLS},
};

pub const PARTS: usize = 2 * VIEWS;
pub const LANES_OF_A_VIEW: usize = 4;
pub const LANES: usize = LANES_OF_A_VIEW * VIEWS;

/// In a lane, the bits below its last byte.
const LAST_BYTE: i32 = 24;
/// In a narrowed placing, the bits below the index of its order. Its top bit is the parity.
const SET_BITS: i32 = CELLS as i32;

/// A tile's *code* in a view is its part's number, and then these bits for its rank there, from 0.
const RANK_BITS: i32 = MAX_GROUP_TILES.ilog2() as i32;
/// The blank is in no part.
const BLANK_CODE: u8 = (PARTS as u8) << RANK_BITS;

/// A board, with each part's narrowed placing and its value.
#[derive(Clone, Copy, Debug)]
pub struct Position {
    pub tiles: [u8; CELLS],
    placings: [u32; PARTS],
    values: [u8; PARTS],
}

/// For each lane of a board: the part that its move changes, as that is after the move.
#[derive(Clone, Copy, Default)]
#[repr(align(32))]
pub struct Moved {
    placings: [u32; LANES],
    /// Where its entry would be, in bits, if the blank were in the part's first region.
    first_addresses: [u32; LANES],
    /// The entries of one region.
    region_lengths: [u32; LANES],
    /// The part's number, the blank's stored cell, a spare byte, and the value if the move lowers it.
    details: [[u8; 4]; LANES],
}

/// The [`Slide`] of each lane, for one cell of the blank.
#[derive(Clone, Copy)]
struct Slides {
    /// Four of the user's cells: that of the tile that moves, and those of the three that it may pass.
    touched: __m256i,
    cells: __m256i,
    signs: __m256i,
    /// As in [`Moved::details`].
    blanks: __m256i,
}

impl Slides {
    fn new(maps: [&CellMap; VIEWS], blank: usize) -> Self {
        let map = |lane: usize| maps[lane / LANES_OF_A_VIEW];
        let slide = |lane: usize| map(lane).slides[4 * blank + lane % LANES_OF_A_VIEW];
        let touched = |lane| {
            let Slide { from, between: [first, second, third, ..], .. } = slide(lane);
            [map(lane).user[usize::from(from)], first, second, third]
        };
        Self {
            touched: by_lane(|lane| u32::from_le_bytes(touched(lane))),
            cells: by_lane(|lane| slide(lane).cells.0 as u32),
            signs: by_lane(|lane| i32::from(slide(lane).sign) as u32),
            blanks: by_lane(|lane| u32::from_le_bytes([0, slide(lane).from, 0, 0])),
        }
    }
}

/// Exists only on a CPU with AVX2.
pub struct Tracker<'a> {
    /// By the blank's cell.
    slides: [Slides; CELLS],
    /// A byte for each view and tile.
    codes: __m256i,
    /// These three are by the part's number, as in its `PartEntries`.
    first_bits: __m256i,
    orders: __m256i,
    records: [&'a [[u8; 8]]; PARTS],
    entries: Entries<'a>,
}

impl<'a> Tracker<'a> {
    /// The tracker, if the table and the CPU allow it. `views` has the number of each view to follow.
    pub fn new(bounds: &Bounds<'a>, views: [usize; VIEWS]) -> Option<Self> {
        let parts = bounds.parts;
        // Version 1 has at most 16 cells, and too few entries to overflow a lane.
        if bounds.views.version != Version::One || parts.len() > PARTS || !cpu::has_avx2() {
            return None;
        }
        let maps = [bounds.views.map_of(views[0])?, bounds.views.map_of(views[1])?];
        let code = |tile: usize, view: usize| {
            let number = bounds.views.part_of[tile][view];
            let rank = parts[usize::from(number)].ranks[tile].checked_sub(1);
            rank.map_or(BLANK_CODE, |rank| number << RANK_BITS | rank)
        };
        let of_part = |number: usize| bounds.entries_of(&parts[number % parts.len()]);
        Some(Self {
            slides: from_fn(|blank| Slides::new(maps, blank)),
            codes: cast(views.map(|view| from_fn::<_, CELLS, _>(|tile| code(tile, view)))),
            first_bits: by_lane(|number| of_part(number).first_bit as u32),
            orders: by_lane(|number| of_part(number).orders.into()),
            records: from_fn(|number| of_part(number).directory.records),
            entries: bounds.entries,
        })
    }

    /// Makes every move of a board. The lanes of a move off the board get nonsense.
    #[inline]
    #[target_feature(enable = "avx2")]
    pub fn move_all(&self, before: &Position, blank: u8) -> Moved {
        const FIRST_BYTES: [[[u8; 4]; 4]; VIEWS] = [[[0; 4], [4; 4], [8; 4], [12; 4]]; VIEWS];
        let slides = &self.slides[usize::from(blank) % CELLS];
        let codes_by_cell = _mm256_shuffle_epi8(self.codes, cast([before.tiles; VIEWS]));
        let touched = _mm256_shuffle_epi8(codes_by_cell, slides.touched);
        let moving = _mm256_shuffle_epi8(touched, cast(FIRST_BYTES));
        let part = _mm256_srli_epi32::<{ LAST_BYTE + RANK_BITS }>(moving);
        let of_part = |by_part| _mm256_permutevar8x32_epi32(by_part, part);

        let in_new_cells = _mm256_xor_si256(of_part(cast([before.placings; 2])), slides.cells);
        let change = _mm256_sign_epi32(order_change(moving, touched), slides.signs);
        let placings = _mm256_add_epi32(in_new_cells, _mm256_slli_epi32::<SET_BITS>(change));

        let orders = of_part(self.orders);
        let without_parity = _mm256_and_si256(placings, _mm256_set1_epi32(i32::MAX));
        let index = _mm256_srli_epi32::<SET_BITS>(without_parity);
        let orders_if_odd = _mm256_and_si256(_mm256_srai_epi32::<31>(placings), orders);
        let in_region = _mm256_add_epi32(orders_if_odd, index);

        let values = _mm256_cvtepu8_epi32(_mm_cvtsi32_si128(cast(before.values)));
        let lowered = _mm256_sub_epi32(of_part(values), _mm256_set1_epi32(1));
        let part_and_blank = _mm256_or_si256(part, slides.blanks);
        Moved {
            placings: cast(placings),
            first_addresses: cast(_mm256_add_epi32(of_part(self.first_bits), in_region)),
            region_lengths: cast(_mm256_add_epi32(orders, orders)),
            details: cast(_mm256_or_si256(part_and_blank, _mm256_slli_epi32::<LAST_BYTE>(lowered))),
        }
    }

    /// Finds a lane's entry, and starts to bring it into the cache. It gives its place in the payload, in bits.
    #[inline(always)]
    pub fn fetch(&self, moved: &Moved, lane: usize) -> u32 {
        let [part, blank, ..] = moved.details[lane];
        let set = CellSet((moved.placings[lane] as u16).into());
        let records = self.records[usize::from(part) % PARTS];
        let record = records.get(set.rank_in_sixteen()).copied().unwrap_or_default();
        let region = region_in_record(u64::from_le_bytes(record), blank.into()) as u32;
        let earlier_regions = region.wrapping_mul(moved.region_lengths[lane]);
        let address = moved.first_addresses[lane].wrapping_add(earlier_regions);
        self.entries.prefetch(address as usize / 8);
        address
    }

    /// Reads the entry that was fetched for a lane: 1 if its move raises the part's value, and 0 if it lowers it.
    #[inline(always)]
    pub fn growth(&self, moved: &Moved, lane: usize, address: u32) -> Result<u8, TableError> {
        let [.., lowered] = moved.details[lane];
        Ok(self.entries.bit(address.into())? ^ (lowered >> 1 & 1))
    }
}

impl From<bounds::Position<CELLS, PARTS>> for Position {
    fn from(wide: bounds::Position<CELLS, PARTS>) -> Self {
        Self {
            tiles: wide.tiles,
            placings: wide.placings.map(Placing::narrowed),
            values: wide.values,
        }
    }
}

impl Position {
    /// Takes over the part of a lane that has been read.
    #[inline(always)]
    pub fn update(&mut self, moved: &Moved, lane: usize, growth: u8) {
        let [part, .., lowered] = moved.details[lane];
        let part = usize::from(part) % PARTS;
        self.placings[part] = moved.placings[lane];
        self.values[part] = lowered.wrapping_add(2 * growth);
    }
}

fn by_lane(value: impl Fn(usize) -> u32) -> __m256i {
    cast::<[u32; LANES], _>(from_fn(value))
}

/// By a tile's code, one byte of what it adds to a placing's top 16 bits to be passed by a smaller tile.
const fn weights(byte: usize) -> [[u8; 16]; VIEWS] {
    let mut bytes = [0; 16];
    let mut code = 0;
    while code < bytes.len() {
        let weight = order::count(code % MAX_GROUP_TILES) as u16 + PARITY;
        bytes[code] = weight.to_le_bytes()[byte];
        code += 1;
    }
    [bytes; VIEWS]
}

/// For each lane, the sum of `Packing::passing` for the tile that moves and the others that it touches.
#[inline]
#[target_feature(enable = "avx2")]
fn order_change(moving: __m256i, touched: __m256i) -> __m256i {
    let differing_bits = _mm256_xor_si256(moving, touched);
    let is_of_part = _mm256_cmpgt_epi8(_mm256_set1_epi8(1 << RANK_BITS), differing_bits);
    // 1 for a larger tile of the same part, -1 for a smaller, and otherwise 0.
    let signs = _mm256_sign_epi8(is_of_part, _mm256_sub_epi8(moving, touched));
    let larger = _mm256_max_epu8(moving, touched);
    let sum = |weights: [[u8; 16]; VIEWS], place_value| {
        let pairs = _mm256_maddubs_epi16(_mm256_shuffle_epi8(cast(weights), larger), signs);
        _mm256_madd_epi16(pairs, _mm256_set1_epi16(place_value))
    };
    _mm256_add_epi32(sum(const { weights(0) }, 1), sum(const { weights(1) }, 256))
}
