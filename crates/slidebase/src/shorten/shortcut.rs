//! Shortcuts along a path: finding the plain ones, choosing among them, and taking them.

use std::{collections::HashMap, ops::Range};

use slidebase_core::puzzle::moves_of;

use crate::{Direction, Grid, Metric, Move, Moves, draw::Film, segment::steps_of};

/// Fewer moves that can stand in for some of a path's.
#[derive(Clone)]
pub struct Shortcut {
    /// The indices of the moves that it replaces.
    pub replaced: Range<usize>,
    pub moves: Vec<Move>,
}

impl Shortcut {
    fn saving(&self) -> usize {
        self.replaced.len() - self.moves.len()
    }
}

/// The stretches that come back to the board that they began at.
pub fn loops(path: &Film) -> Vec<Shortcut> {
    let mut last_visits = HashMap::new();
    let mut loops = Vec::new();
    for (index, board) in path.boards().iter().enumerate() {
        if let Some(visit) = last_visits.insert(board, index) {
            loops.push(Shortcut { replaced: visit..index, moves: Vec::new() });
        }
    }
    loops
}

/// The shortcuts in another way through a stretch. It is cut wherever it meets the path, so that each
/// shortcut holds only moves that matter.
pub fn along(
    path: &Film,
    stretch: Range<usize>,
    steps: &[Direction],
    metric: Metric,
) -> Vec<Shortcut> {
    let boards = path.boards();
    let other_way = film_of(boards[stretch.start], steps, metric);
    let indices: HashMap<_, _> =
        (stretch.start..=stretch.end).map(|index| (&boards[index], index)).collect();

    let mut shortcuts = Vec::new();
    let mut parted_at = indices[&boards[stretch.start]];
    if parted_at > stretch.start {
        // The path comes back to the stretch's first board.
        shortcuts.push(Shortcut { replaced: stretch.start..parted_at, moves: Vec::new() });
    }
    let mut moves = Vec::new();
    for (&slide, board) in other_way.moves().iter().zip(&other_way.boards()[1..]) {
        moves.push(slide);
        let Some(&met_at) = indices.get(board).filter(|&&index| index > parted_at) else {
            continue;
        };
        if moves.len() < met_at - parted_at {
            shortcuts.push(Shortcut { replaced: parted_at..met_at, moves: moves.clone() });
        }
        parted_at = met_at;
        moves.clear();
    }
    shortcuts
}

/// The shortcuts that save the most together and do not overlap, in the path's order.
pub fn best_set(mut shortcuts: Vec<Shortcut>) -> Vec<Shortcut> {
    // Of two that end together and save the same, the one that starts later shows better what was lost.
    shortcuts.sort_by_key(|shortcut| (shortcut.replaced.end, shortcut.replaced.len()));
    let count_before = |shortcut: &Shortcut| {
        shortcuts.partition_point(|other| other.replaced.end <= shortcut.replaced.start)
    };

    // `savings[n]` is the most that can be saved with the first `n` shortcuts.
    let mut savings = vec![0];
    for (index, shortcut) in shortcuts.iter().enumerate() {
        let with_it = savings[count_before(shortcut)] + shortcut.saving();
        savings.push(savings[index].max(with_it));
    }

    let mut chosen = Vec::new();
    let mut count = shortcuts.len();
    while count > 0 {
        if savings[count] == savings[count - 1] {
            count -= 1;
        } else {
            let shortcut = &shortcuts[count - 1];
            chosen.push(shortcut.clone());
            count = count_before(shortcut);
        }
    }
    chosen.reverse();
    chosen
}

/// The path that takes these shortcuts, which are in order. Moves that then undo or continue each other
/// are cancelled or joined.
pub fn take(path: &Film, shortcuts: &[Shortcut], metric: Metric) -> Film {
    let mut moves = Vec::new();
    let mut done = 0;
    for shortcut in shortcuts {
        moves.extend(&path.moves()[done..shortcut.replaced.start]);
        moves.extend(&shortcut.moves);
        done = shortcut.replaced.end;
    }
    moves.extend(&path.moves()[done..]);

    let tidy = steps_of(&moves).collect::<Moves>().simplified();
    film_of(path.boards()[0], tidy.steps(), metric)
}

fn film_of(start: Grid, steps: &[Direction], metric: Metric) -> Film {
    Film::played(start, moves_of(steps.iter().copied(), metric).collect(), None)
}
