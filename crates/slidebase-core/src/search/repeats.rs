//! An automaton that prunes different spellings of the same change to a board.
//!
//! It refuses a step that would end a stretch of moves with a shorter spelling, or with an equally long
//! one that is earlier in the alphabet. The first shortest path has no such stretch, so every automaton
//! allows it, however many steps that one looks back.

/// A borrowed automaton: for each state and direction, the next state.
#[derive(Clone, Copy, Debug)]
pub struct Repeats<'a> {
    next: &'a [[u32; 4]],
    /// Whether it knows the blank's cell, and so starts in the state of that number.
    is_by_cell: bool,
    longest: usize,
}

impl<'a> Repeats<'a> {
    /// In place of a next state. It has every bit set.
    pub const REFUSED: u32 = u32::MAX;
    /// Refuses only to undo a step, and so suits any metric.
    pub const UNDOING: Self = Self { next: &transitions(false), is_by_cell: false, longest: 0 };
    /// Looks six steps back, and needs no memory.
    pub const SIX_STEPS: Self = Self { next: &transitions(true), is_by_cell: false, longest: 6 };

    /// An automaton whose first states are those of each cell of the blank, before any step.
    pub fn by_cell(next: &'a [[u32; 4]], longest: usize) -> Self {
        Self { next, is_by_cell: true, longest }
    }

    /// The steps in the longest stretch that it refuses in favour of an equally long one.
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

/// Turns in a row after which one more, the same way round, ends six steps about four cells.
const MOST_TURNS: usize = 4;
/// The start, and one state for each last step, step before it and number of turns.
const STATES: usize = 1 + 4 * 4 * (MOST_TURNS + 1);

/// The state after the steps `before` and `last`, which end this many turns the same way round.
const fn state(last: usize, before: usize, turns: usize) -> u32 {
    (1 + last + 4 * before + 16 * turns) as u32
}

/// Directions are numbered in alphabetical order, which puts opposites at either end.
const fn opposite(direction: usize) -> usize {
    3 - direction
}

/// The automaton that refuses to undo a step. Six steps round four cells do the same whichever way they
/// go, so with `refuses_circles` it also refuses `ldruld`, where `dlurdl` is earlier.
const fn transitions(refuses_circles: bool) -> [[u32; 4]; STATES] {
    let first_steps = [state(0, 0, 0), state(1, 1, 0), state(2, 2, 0), state(3, 3, 0)];
    let mut next = [first_steps; STATES];
    // A constant function cannot have `for` loops, so one counter runs over all four numbers.
    let mut counter = 0;
    while counter < (STATES - 1) * 4 {
        let step = counter % 4;
        let last = counter / 4 % 4;
        let before = counter / 16 % 4;
        let turns = counter / 64;
        let circles_on = turns > 0 && step == opposite(before);
        next[state(last, before, turns) as usize][step] = if step == opposite(last) {
            Repeats::REFUSED
        } else if step == last || !refuses_circles {
            state(step, step, 0)
        } else if !circles_on {
            state(step, last, 1)
        } else if turns < MOST_TURNS {
            state(step, last, turns + 1)
        } else if step < last {
            // The last two steps repeat the circle's first two, so the other way round starts earlier.
            Repeats::REFUSED
        } else {
            state(step, last, turns)
        };
        counter += 1;
    }
    next
}
