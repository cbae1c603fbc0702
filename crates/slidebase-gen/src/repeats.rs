//! Makes the automaton that refuses a stretch of moves with a shorter or an earlier spelling.
//!
//! A breadth-first search from each cell of the blank meets boards in the order of their first
//! spellings, so a stretch that reaches a board again is refused. A trie of those stretches, with Aho
//! and Corasick's links, finds them anywhere in a path.

use std::{collections::VecDeque, mem};

use rayon::prelude::*;
use rustc_hash::FxHashSet;
use slidebase_core::{Direction, Size, search::Repeats};

/// A board of up to 25 cells. Each tile is named for the cell that it started in, from 1.
type Packed = u128;
const CELL_BITS: usize = 5;

/// The state that each direction leads to.
type Transitions = [u32; 4];

/// In the trie, a step that leads nowhere yet. State 0 is a root, and so nobody's child.
const NO_CHILD: u32 = 0;

/// Some steps of the blank from a cell.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Stretch {
    start: u8,
    /// Two bits each, the last lowest, under a leading 1.
    steps: u64,
}

impl Stretch {
    /// The most steps that fit.
    const LONGEST: usize = 31;

    fn empty(start: usize) -> Self {
        Self { start: start as u8, steps: 1 }
    }

    fn len(self) -> usize {
        self.steps.ilog2() as usize / 2
    }

    fn step(self, at: usize) -> Direction {
        let later_steps = self.len() - 1 - at;
        Direction::ALL[(self.steps >> (2 * later_steps)) as usize % 4]
    }

    fn last_step(self) -> Direction {
        Direction::ALL[self.steps as usize % 4]
    }

    fn followed_by(self, direction: Direction) -> Self {
        Self { steps: self.steps << 2 | direction as u64, ..self }
    }

    fn without_first_step(self, size: Size) -> Self {
        let start = size.neighbour(self.start.into(), self.step(0)).unwrap_or(0);
        let leading_one = 1 << (2 * (self.len() - 1));
        Self { start: start as u8, steps: leading_one + self.steps % leading_one }
    }
}

/// The transitions of a [`Repeats`], for one size of up to 25 cells.
pub struct Automaton {
    next: Vec<Transitions>,
    longest: usize,
}

impl Automaton {
    /// The automaton that knows what searches of about this many boards in all can show.
    pub fn new(size: Size, boards: usize) -> Self {
        let from = |start| refused_from(size, start, boards / size.cells());
        Self::refusing(size, (0..size.cells()).flat_map(from).collect())
    }

    /// The same, made on the threads of the current rayon pool.
    pub fn new_in_parallel(size: Size, boards: usize) -> Self {
        let from = |start| refused_from(size, start, boards / size.cells());
        Self::refusing(size, (0..size.cells()).into_par_iter().flat_map_iter(from).collect())
    }

    fn refusing(size: Size, refused: Vec<Stretch>) -> Self {
        let longest = refused.iter().map(|stretch| stretch.len()).max().unwrap_or(0);
        Self { next: with_links(size, &trie_of(size, &refused)), longest }
    }

    /// The form that a search uses.
    pub fn repeats(&self) -> Repeats<'_> {
        Repeats::by_cell(&self.next, self.longest)
    }
}

/// A board of a breadth-first search, with the first spelling that reaches it.
struct Node {
    board: Packed,
    steps: u64,
    blank: u8,
}

/// The stretches from a cell whose last step is the first to make them needless.
fn refused_from(size: Size, start: usize, most_boards: usize) -> Vec<Stretch> {
    let first: Packed = (0..size.cells())
        .filter(|&cell| cell != start)
        .map(|cell| (cell as Packed + 1) << (CELL_BITS * cell))
        .sum();
    let empty = Stretch::empty(start);
    let mut layer = vec![Node { board: first, steps: empty.steps, blank: empty.start }];
    let mut refused = Vec::new();
    // A step changes the blank's colour, so a board can only come again an even number of layers on.
    let mut seen_by_colour = [FxHashSet::from_iter([first]), FxHashSet::default()];
    for length in 1..=Stretch::LONGEST {
        // A layer is about twice as large as the one before.
        let expected = 2 * layer.len();
        if seen_by_colour[0].len() + seen_by_colour[1].len() + expected > most_boards {
            break;
        }
        let seen = &mut seen_by_colour[length % 2];
        seen.reserve(expected);
        for node in mem::take(&mut layer) {
            let so_far = Stretch { steps: node.steps, ..empty };
            for direction in Direction::ALL {
                let Some(blank) = size.neighbour(node.blank.into(), direction) else { continue };
                let stretch = so_far.followed_by(direction);
                if length > 1 && direction == so_far.last_step().opposite() {
                    // Refusing a step and its undoing also refuses every stretch that ends with them.
                    if length == 2 {
                        refused.push(stretch);
                    }
                    continue;
                }
                let board = slide(node.board, blank, node.blank.into());
                let is_new = seen.insert(board);
                if is_new {
                    layer.push(Node { board, steps: stretch.steps, blank: blank as u8 });
                } else {
                    refused.push(stretch);
                }
            }
        }
    }
    refused
}

/// The board after the tile in one cell has gone to another, which was empty.
fn slide(board: Packed, from: usize, to: usize) -> Packed {
    let tile = (board >> (CELL_BITS * from)) % (1 << CELL_BITS);
    board ^ tile << (CELL_BITS * from) ^ tile << (CELL_BITS * to)
}

/// A trie of the stretches, whose first states are the roots, one for each cell.
fn trie_of(size: Size, refused: &[Stretch]) -> Vec<Transitions> {
    let is_refused: FxHashSet<_> = refused.iter().copied().collect();
    let mut trie = vec![[NO_CHILD; 4]; size.cells()];
    for stretch in refused {
        // A stretch that ends with a shorter refused one needs no states of its own.
        if is_refused.contains(&stretch.without_first_step(size)) {
            continue;
        }
        let mut state = usize::from(stretch.start);
        for at in 0..stretch.len() - 1 {
            let step = stretch.step(at) as usize;
            if trie[state][step] == NO_CHILD {
                trie[state][step] = trie.len() as u32;
                trie.push([NO_CHILD; 4]);
            }
            state = trie[state][step] as usize;
        }
        trie[state][stretch.last_step() as usize] = Repeats::REFUSED;
    }
    trie
}

/// Fills each gap in a state of the trie from its *fallback*, the state of the longest ending of its
/// stretch. The states are numbered anew by depth, which keeps those that are used most together.
fn with_links(size: Size, trie: &[Transitions]) -> Vec<Transitions> {
    // A root has no fallback. Its gaps lead to the roots of the neighbouring cells.
    let from_root = |cell| {
        let root = |direction| {
            size.neighbour(cell, direction).map_or(Repeats::REFUSED, |next| next as u32)
        };
        Direction::ALL.map(root)
    };
    // Each state of the trie waits here with the new number of its fallback.
    let mut queue: VecDeque<(usize, Option<u32>)> =
        (0..size.cells()).map(|cell| (cell, None)).collect();
    let mut linked: Vec<Transitions> = Vec::with_capacity(trie.len());
    while let Some((state, fallback)) = queue.pop_front() {
        let mut transitions = match fallback {
            Some(fallback) => linked[fallback as usize],
            None => from_root(state),
        };
        for (target, &child) in transitions.iter_mut().zip(&trie[state]) {
            if child == Repeats::REFUSED {
                *target = Repeats::REFUSED;
            } else if child != NO_CHILD && *target != Repeats::REFUSED {
                queue.push_back((child as usize, Some(*target)));
                // The child is numbered after this state and all that wait before it.
                *target = (linked.len() + queue.len()) as u32;
            }
        }
        linked.push(transitions);
    }
    linked
}
