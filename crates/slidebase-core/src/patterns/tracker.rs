//! Following a move of one tile to the new value of its part. A search spends most of its time here.
//!
//! Every index is masked into an array whose length is a power of two, so that none is checked.

use core::array::from_fn;

use super::{
    bounds::{Bounds, Position},
    placing::{Packing, Placing},
    section::PartEntries,
    views::{MAX_PARTS, Slide, Slides},
};
use crate::{TableError, format::Entries};

const PART_SLOTS: usize = MAX_PARTS.next_power_of_two();

/// What one view needs to follow one tile.
#[derive(Clone, Copy)]
struct Track<'a, const CELLS: usize> {
    /// By another tile: the change in the part's order when this one passes it.
    passing: [u16; CELLS],
    slides: &'a Slides,
    /// The records of the part's directory, which are only prefetched from here.
    records: &'a [[u8; 8]],
    tile_count: u8,
    /// The number of the part that has the tile, and a bit for each view that has that part.
    part: u8,
    views: u16,
}

/// The read of one part, after a move of one of its tiles.
#[derive(Clone, Copy, Default)]
#[repr(align(32))]
pub(crate) struct Probe {
    placing: Placing,
    /// The place of its entry in the payload, in bits.
    address: u64,
    set_rank: u32,
    /// The views that have the part.
    pub views: u16,
    part: u8,
    /// The blank's stored cell.
    blank: u8,
    /// The part's value before the move.
    value: u8,
    /// Once it is read: 1 if the move raises that value, and 0 if it lowers it.
    pub growth: u8,
    /// The caller's number for the move.
    pub child: u8,
}

/// The blank's step from one board, which moves `tile`.
#[derive(Clone, Copy, Default)]
pub(crate) struct TileMove {
    pub tile: u8,
    /// Four times the blank's cell, plus its direction.
    pub step: u8,
    /// The caller's number for it.
    pub child: u8,
}

/// Follows the first `VIEWS` views of a table, on a board of up to `CELLS`, which is a power of two.
pub(crate) struct Tracker<'a, const CELLS: usize, const VIEWS: usize> {
    tracks: [[Track<'a, CELLS>; VIEWS]; CELLS],
    parts: [PartEntries<'a>; PART_SLOTS],
    packing: Packing,
    entries: Entries<'a>,
}

impl<'a, const CELLS: usize, const VIEWS: usize> Tracker<'a, CELLS, VIEWS> {
    pub fn new(bounds: &Bounds<'a>) -> Self {
        let views = bounds.views;
        let mut parts = [bounds.entries_of(&views.parts[0]); PART_SLOTS];
        for (entries, part) in parts.iter_mut().zip(bounds.parts) {
            *entries = bounds.entries_of(part);
        }
        let track = |tile: usize, view: usize| {
            let number = views.part_of[tile][view];
            let part = &views.parts[usize::from(number)];
            let by_rank = views.packing.passing(part.ranks[tile]);
            Track {
                passing: from_fn(|other| by_rank[usize::from(part.ranks[other]) % by_rank.len()]),
                slides: &views.maps[usize::from(part.map)].slides,
                records: parts[usize::from(number)].directory.records,
                tile_count: part.tile_count,
                part: number,
                views: part.views,
            }
        };
        let mut tracks = [[track(0, 0); VIEWS]; CELLS];
        for (tile, by_view) in tracks.iter_mut().enumerate().take(views.goal.size().cells()) {
            *by_view = from_fn(|view| track(tile, view));
        }
        Self { tracks, parts, packing: views.packing, entries: bounds.entries }
    }

    #[inline(always)]
    fn track(&self, tile: u8, view: usize) -> &Track<'a, CELLS> {
        &self.tracks[usize::from(tile) % CELLS][view % VIEWS]
    }

    /// The views that have a tile in the same part as this one has.
    #[inline(always)]
    pub fn views_like(&self, tile: u8, view: usize) -> u16 {
        self.track(tile, view).views
    }

    /// Aims a probe at the part that a move changes in one view.
    #[inline(always)]
    pub fn aim<const PARTS: usize>(
        &self,
        probe: &mut Probe,
        before: &Position<CELLS, PARTS>,
        TileMove { tile, step, child }: TileMove,
        view: usize,
    ) {
        let track = self.track(tile, view);
        let Slide { cells, between, from, sign } = &track.slides[usize::from(step)];
        let part = usize::from(track.part);
        let in_new_cells = before.placings[part].toggled(*cells);
        let set_rank = self.packing.set_rank::<CELLS>(in_new_cells, track.tile_count);
        crate::prefetch(track.records.as_ptr().wrapping_add(set_rank));
        // A horizontal move passes nothing, but summing anyway is cheaper than a branch that cannot be
        // predicted. A stored board is no wider than it is tall, which bounds the cells between.
        let mut change = 0_u16;
        for &cell in between.iter().take(const { CELLS.isqrt() - 1 }) {
            let passed = before.tiles[usize::from(cell) % CELLS];
            change = change.wrapping_add(track.passing[usize::from(passed) % CELLS]);
        }
        probe.placing = in_new_cells.reordered(change.wrapping_mul(*sign as u16));
        probe.set_rank = set_rank as u32;
        probe.views = track.views;
        probe.part = track.part;
        probe.blank = *from;
        probe.value = before.values[part];
        probe.child = child;
    }

    /// Reads the entries that some probes are aimed at.
    #[inline(never)]
    pub fn read(&self, probes: &mut [Probe]) -> Result<(), TableError> {
        let entries = self.entries;
        for probe in &mut *probes {
            let part = &self.parts[usize::from(probe.part) % PART_SLOTS];
            let set_rank = probe.set_rank as usize;
            probe.address = part.address::<CELLS>(probe.placing, set_rank, probe.blank.into());
        }
        // A prefetch holds up later work until its page is found. Only a loop as short as this one has
        // many of those look-ups under way at once.
        for probe in &*probes {
            entries.prefetch((probe.address / 8) as usize);
        }
        for probe in probes {
            let bit_if_nearer = probe.value.wrapping_sub(1) >> 1 & 1;
            probe.growth = entries.bit(probe.address)? ^ bit_if_nearer;
        }
        Ok(())
    }
}

impl<const CELLS: usize, const PARTS: usize> Position<CELLS, PARTS> {
    /// Moves a tile into the blank.
    #[inline(always)]
    pub(crate) fn slide(&mut self, tile: u8, from: u8, to: u8) {
        self.tiles[usize::from(to) % CELLS] = tile;
        self.tiles[usize::from(from) % CELLS] = 0;
    }

    /// Takes over a part from a probe that has been read.
    #[inline(always)]
    pub(crate) fn update(&mut self, probe: &Probe) {
        let part = usize::from(probe.part);
        self.placings[part] = probe.placing;
        self.values[part] = probe.value.wrapping_sub(1).wrapping_add(2 * probe.growth);
    }
}
