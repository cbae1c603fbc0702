//! Makes the automaton that refuses a stretch of moves with a shorter or an earlier spelling.
//!
//! A breadth-first search from each cell of the blank meets boards in the order of their first
//! spellings, so a stretch that reaches a board again is refused. A trie of those stretches, with Aho
//! and Corasick's links, finds them anywhere in a path.

use std::collections::VecDeque;

use rustc_hash::FxHashSet;
use slidebase_core::{Direction, Size, search::Repeats};

/// A board of up to 25 cells, five bits a cell. Each tile is named for its first cell, from 1.
type Packed = u128;

/// Steps from a cell: two bits each, the last lowest, under a leading 1.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Stretch {
    start: u8,
    steps: u64,
}

impl Stretch {
    const LONGEST: usize = 31;

    fn len(self) -> usize {
        self.steps.ilog2() as usize / 2
    }

    fn step(self, at: usize) -> Direction {
        Direction::ALL[(self.steps >> (2 * (self.len() - 1 - at))) as usize % 4]
    }

    /// The same without its first step.
    fn tail(self, size: Size) -> Self {
        let (start, top) =
            (size.neighbour(self.start.into(), self.step(0)), 1 << (2 * self.len() - 2));
        Self { start: start.unwrap_or(0) as u8, steps: self.steps % top + top }
    }
}

/// The transitions of a [`Repeats`], for one size of up to 25 cells.
pub struct Automaton {
    next: Vec<[u32; 4]>,
    longest: usize,
}

impl Automaton {
    /// The automaton that knows what searches of about this many boards in all can show.
    pub fn new(size: Size, boards: usize) -> Self {
        let refused: Vec<_> = (0..size.cells())
            .flat_map(|start| refused_from(size, start, boards / size.cells()))
            .collect();
        let known: FxHashSet<_> = refused.iter().copied().collect();
        // The first states are the roots, so 0 can stand for no child.
        let mut trie = vec![[0; 4]; size.cells()];
        for stretch in refused.iter().filter(|stretch| !known.contains(&stretch.tail(size))) {
            let mut state = usize::from(stretch.start);
            for step in (0..stretch.len() - 1).map(|at| stretch.step(at) as usize) {
                if trie[state][step] == 0 {
                    trie[state][step] = trie.len() as u32;
                    trie.push([0; 4]);
                }
                state = trie[state][step] as usize;
            }
            trie[state][stretch.step(stretch.len() - 1) as usize] = Repeats::REFUSED;
        }
        Self {
            next: linked(size, &trie),
            longest: refused.iter().map(|it| it.len()).max().unwrap_or(0),
        }
    }

    /// It, for a search.
    pub fn repeats(&self) -> Repeats<'_> {
        Repeats::by_cell(&self.next, self.longest)
    }
}

/// The stretches from a cell whose last step is the first to make them needless.
fn refused_from(size: Size, start: usize, most_boards: usize) -> Vec<Stretch> {
    let first: Packed = (0..size.cells())
        .filter(|&cell| cell != start)
        .map(|cell| (cell as Packed + 1) << (5 * cell))
        .sum();
    let (mut layer, mut refused) = (vec![(first, 1_u64, start as u8)], Vec::new());
    // A step changes the blank's colour, so a board can only come again an even number of layers on.
    let mut seen = [FxHashSet::from_iter([first]), FxHashSet::default()];
    for length in 1..=Stretch::LONGEST {
        if seen[0].len() + seen[1].len() + 2 * layer.len() > most_boards {
            break;
        }
        seen[length % 2].reserve(2 * layer.len());
        for (board, steps, blank) in std::mem::take(&mut layer) {
            for direction in Direction::ALL {
                let Some(from) = size.neighbour(blank.into(), direction) else { continue };
                let (tile, steps): (Packed, _) =
                    (board >> (5 * from) & 31, steps << 2 | direction as u64);
                let board = board ^ tile << (5 * from) ^ tile << (5 * blank);
                let undoes = length > 1 && (steps >> 2) % 4 == direction.opposite() as u64;
                match undoes {
                    true if length > 2 => {}
                    false if seen[length % 2].insert(board) => {
                        layer.push((board, steps, from as u8))
                    }
                    _ => refused.push(Stretch { start: start as u8, steps }),
                }
            }
        }
    }
    refused
}

/// Fills each gap in the trie from the state of the longest ending that it knows. The states are
/// numbered anew by depth, which keeps those that are used most together.
fn linked(size: Size, trie: &[[u32; 4]]) -> Vec<[u32; 4]> {
    let roots = |cell| {
        Direction::ALL
            .map(|it| size.neighbour(cell, it).map_or(Repeats::REFUSED, |cell| cell as u32))
    };
    let mut queue: VecDeque<_> = (0..size.cells()).map(|cell| (cell, None)).collect();
    let mut next: Vec<[u32; 4]> = Vec::with_capacity(trie.len());
    while let Some((state, ending)) = queue.pop_front() {
        let mut row = ending.map_or_else(|| roots(state), |ending: u32| next[ending as usize]);
        for (target, &child) in row.iter_mut().zip(&trie[state]) {
            if child == Repeats::REFUSED {
                *target = child;
            } else if child != 0 && *target != Repeats::REFUSED {
                queue.push_back((child as usize, Some(*target)));
                *target = (next.len() + queue.len()) as u32;
            }
        }
        next.push(row);
    }
    next
}
