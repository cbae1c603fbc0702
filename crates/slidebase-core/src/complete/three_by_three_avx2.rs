//! A batch of 3x3 walks with AVX2, which gives what `Lookup::follow_parents` does.
//!
//! A step here is arithmetic alone, on the rings of `three_by_three`, for eight walks at once.

use core::{arch::x86_64::*, array::from_fn};

use bytemuck::{cast, cast_mut, cast_ref};

use super::{
    index::Cursor,
    lookup::{LANES, Lookup},
    three_by_three::{self, EDGES, LAST_THREE, ORDERS, Payload, RADIUS, STRIDES, read},
};
use crate::{Direction, Path, TableError, cpu, format::Entries, index::order};

/// The steps that one 32-bit trail holds, at two bits each. Two trails hold any path.
const TRAIL_STEPS: u32 = 16;

/// A value for each walk of a batch.
type Lanes = [__m256i; LANES / 8];

/// The same values, one at a time.
fn numbers(lanes: &Lanes) -> &[u32; LANES] {
    cast_ref(lanes)
}

fn numbers_mut(lanes: &mut Lanes) -> &mut [u32; LANES] {
    cast_mut(lanes)
}

/// Exists only on a CPU with AVX2, for a full 3x3 table.
pub(super) struct Avx2Paths<'a> {
    lookup: &'a Lookup,
    payload: &'a Payload,
}

impl Lookup {
    /// The vector way to follow parents, if the table and the CPU allow it.
    pub(super) fn avx2_paths<'a>(&'a self, entries: Entries<'a>) -> Option<Avx2Paths<'a>> {
        let payload = three_by_three::payload(entries)?;
        cpu::has_avx2().then_some(Avx2Paths { lookup: self, payload })
    }
}

impl Avx2Paths<'_> {
    /// As `Lookup::follow_parents`.
    pub fn write(
        &self,
        starts: &[(Cursor, bool)],
        out: &mut [Option<Path>],
    ) -> Result<(), TableError> {
        #[allow(unsafe_code)]
        // SAFETY: `self` shows that the CPU has AVX2.
        unsafe {
            write_paths(self.lookup, self.payload, starts, out)
        }
    }
}

#[target_feature(enable = "avx2")]
fn write_paths(
    lookup: &Lookup,
    payload: &Payload,
    starts: &[(Cursor, bool)],
    out: &mut [Option<Path>],
) -> Result<(), TableError> {
    let zeros: Lanes = [_mm256_setzero_si256(); _];
    let mut walks = Walks { ring: zeros, blank: zeros, entry: zeros, steps: zeros };
    for (lane, &(at, is_solvable)) in (0..LANES).zip(starts) {
        let entry = at.entry() as u32;
        let distance = lookup.distance_in(read(payload, entry)?, at);
        numbers_mut(&mut walks.ring)[lane] = lookup.index.ring(at);
        numbers_mut(&mut walks.blank)[lane] = entry / ORDERS;
        numbers_mut(&mut walks.entry)[lane] = entry;
        numbers_mut(&mut walks.steps)[lane] = distance * u32::from(is_solvable);
    }
    let longest = numbers(&walks.steps).iter().copied().fold(0, u32::max);
    if longest > RADIUS {
        return Err(TableError::Entries);
    }

    let mut stored = zeros;
    let mut trails = [zeros; 2];
    let mut is_sound = true;
    for step in 0..longest {
        for (byte, &entry) in numbers_mut(&mut stored).iter_mut().zip(numbers(&walks.entry)) {
            *byte = read(payload, entry)?.into();
        }
        is_sound &= walks.step(step, &stored, &mut trails[(step / TRAIL_STEPS) as usize]);
    }

    for ((lane, &(_, is_solvable)), out) in (0..LANES).zip(starts).zip(out) {
        is_sound &= !is_solvable | (numbers(&walks.entry)[lane] == lookup.index.goal_entry());
        let [early, late] = trails.each_ref().map(|trails| u64::from(numbers(trails)[lane]));
        let steps = numbers(&walks.steps)[lane];
        *out = is_solvable.then_some(lookup.path_of(early | late << 32, steps));
    }
    if is_sound { Ok(()) } else { Err(TableError::Entries) }
}

/// Where each walk of a batch is.
struct Walks {
    ring: Lanes,
    blank: Lanes,
    entry: Lanes,
    /// Its length, which is 0 for an unsolvable board.
    steps: Lanes,
}

impl Walks {
    /// Takes each walk that is not over to the parent that its `stored` byte names, and says whether
    /// all stayed on the board.
    #[inline]
    #[target_feature(enable = "avx2")]
    fn step(&mut self, step: u32, stored: &Lanes, trails: &mut Lanes) -> bool {
        let mut off_board = _mm256_setzero_si256();
        for (at, &stored) in stored.iter().enumerate() {
            let parent = _mm256_and_si256(stored, each(3));
            let ring = self.ring[at];
            let next_ring = ring_after(ring, parent);

            // A step down undoes what a step up from the cell below does.
            let is_down = _mm256_cmpeq_epi32(parent, each(Direction::Down as u32));
            let passed = passes(_mm256_blendv_epi8(ring, next_ring, is_down));
            let order_change = _mm256_sign_epi32(passed, pick(parent, [u32::MAX, 0, 0, 1]));
            let stride = pick(parent, STRIDES.map(|stride| stride.wrapping_mul(ORDERS)));
            let change = _mm256_add_epi32(stride, order_change);
            let is_at_edge = _mm256_srlv_epi32(pick(parent, EDGES), self.blank[at]);

            // Past its end a walk keeps its entry, and the rest no longer matters.
            let is_going = _mm256_cmpgt_epi32(self.steps[at], each(step));
            self.entry[at] = _mm256_add_epi32(self.entry[at], _mm256_and_si256(change, is_going));
            self.ring[at] = next_ring;
            self.blank[at] = _mm256_add_epi32(self.blank[at], pick(parent, STRIDES));
            let in_trail = _mm256_sllv_epi32(parent, each(2 * (step % TRAIL_STEPS)));
            trails[at] = _mm256_or_si256(trails[at], in_trail);
            off_board = _mm256_or_si256(off_board, _mm256_and_si256(is_at_edge, is_going));
        }
        _mm256_testz_si256(off_board, each(1)) == 1
    }
}

#[inline(always)]
fn each(value: u32) -> __m256i {
    cast([value; 8])
}

/// For each walk, the value for its parent: down, left, right or up.
#[inline]
#[target_feature(enable = "avx2")]
fn pick(parent: __m256i, values: [u32; 4]) -> __m256i {
    _mm256_permutevar8x32_epi32(cast([values; 2]), parent)
}

/// As `three_by_three::rings_after`, for just the parent's direction.
#[inline]
#[target_feature(enable = "avx2")]
fn ring_after(ring: __m256i, parent: __m256i) -> __m256i {
    let lowered = _mm256_srlv_epi32(ring, pick(parent, [12, 28, 4, 24]));
    let raised = _mm256_sllv_epi32(ring, pick(parent, [24, 4, 28, 12]));
    let moved_if_down = _mm256_and_si256(ring, pick(parent, [0xf00, 0, 0, 0]));
    let moved_if_up = _mm256_and_si256(ring, pick(parent, [0, 0, 0, 0xf0_0000]));
    let moved = _mm256_or_si256(
        _mm256_slli_epi32::<12>(moved_if_down),
        _mm256_srli_epi32::<12>(moved_if_up),
    );
    _mm256_or_si256(_mm256_or_si256(lowered, raised), moved)
}

/// What it adds to an index when the first of a ring's last three tiles passes the other two.
#[inline]
#[target_feature(enable = "avx2")]
fn passes(ring: __m256i) -> __m256i {
    let tile = |place: u32| {
        _mm256_and_si256(_mm256_srlv_epi32(ring, each(LAST_THREE + 4 * place)), each(15))
    };
    _mm256_add_epi32(passing(tile(0), tile(1)), passing(tile(0), tile(2)))
}

/// `order::passing` for tiles below 8.
#[inline]
#[target_feature(enable = "avx2")]
fn passing(moving: __m256i, passed: __m256i) -> __m256i {
    let weights = cast(from_fn::<_, 8, _>(order::count));
    let weight = _mm256_permutevar8x32_epi32(weights, _mm256_max_epu32(moving, passed));
    _mm256_sign_epi32(weight, _mm256_sub_epi32(passed, moving))
}
