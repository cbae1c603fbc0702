//! An automaton that refuses a step if it would end a stretch of moves that has a shorter spelling, or
//! an equal one that is earlier in the alphabet. The first shortest path has no such stretch.

/// A borrowed automaton: for each state and direction, the next state.
#[derive(Clone, Copy, Debug)]
pub struct Repeats<'a> {
    next: &'a [[u32; 4]],
    /// Whether it knows the blank's cell, and so starts in the state of that number.
    is_by_cell: bool,
    longest: usize,
}

/// The state after one step in a direction, then `turns` steps of circling that way round.
const fn circling(last: usize, before: usize, turns: usize) -> u32 {
    (1 + last + 4 * before + 16 * turns) as u32
}

/// The automaton that refuses to undo a step and, if `laps`, to go half round four cells (`ldruld`)
/// when the other way round (`dlurdl`) is earlier.
const fn circles(laps: bool) -> [[u32; 4]; 81] {
    let mut next =
        [[circling(0, 0, 0), circling(1, 1, 0), circling(2, 2, 0), circling(3, 3, 0)]; 81];
    let mut at = 0;
    while at < 80 * 4 {
        let (step, last, before, turns) = (at % 4, at / 4 % 4, at / 16 % 4, at / 64);
        next[circling(last, before, turns) as usize][step] = match turns {
            _ if step == 3 - last => Repeats::REFUSED,
            _ if step == last || !laps => circling(step, step, 0),
            // The fifth step repeats the first, and this one the second.
            4 if step == 3 - before && step < last => Repeats::REFUSED,
            1.. if step == 3 - before => {
                circling(step, last, if turns < 4 { turns + 1 } else { 4 })
            }
            _ => circling(step, last, 1),
        };
        at += 1;
    }
    next
}

impl<'a> Repeats<'a> {
    /// In place of a next state.
    pub const REFUSED: u32 = u32::MAX;
    /// Refuses only to undo a step, and so suits any metric.
    pub const UNDOING: Self = Self { next: &circles(false), is_by_cell: false, longest: 0 };
    /// Looks six steps back, and needs no memory.
    pub const SIX_STEPS: Self = Self { next: &circles(true), is_by_cell: false, longest: 6 };

    /// An automaton whose first states are those of each cell of the blank, before any step.
    pub fn by_cell(next: &'a [[u32; 4]], longest: usize) -> Self {
        Self { next, is_by_cell: true, longest }
    }

    /// The steps in the longest stretch that it refuses.
    pub fn longest(self) -> usize {
        self.longest
    }

    pub(super) fn start(self, blank: usize) -> u32 {
        if self.is_by_cell { blank as u32 } else { 0 }
    }

    #[inline(always)]
    pub(super) fn prefetch(self, state: u32) {
        crate::prefetch(self.next.as_ptr().wrapping_add(state as usize));
    }

    #[inline(always)]
    pub(super) fn after(self, state: u32) -> [u32; 4] {
        self.next.get(state as usize).copied().unwrap_or([Self::REFUSED; 4])
    }
}
