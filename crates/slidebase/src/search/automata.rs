//! The automata that prune repeated moves. They depend only on a size, so a process keeps them.

use std::{
    collections::HashMap,
    sync::{Arc, LazyLock, Mutex, MutexGuard, PoisonError},
};

use slidebase_core::limits::MAX_PROVED_CELLS;
use slidebase_gen::Automaton;

use crate::{Size, threads::Workers};

/// How deep an automaton looks, and when that pays.
#[derive(Clone, Copy)]
struct Depth {
    /// The boards that it is made from.
    boards: usize,
    /// The nodes of a 5x5 search from which its extra pruning saves more than it takes to make.
    worth_from: u64,
}

/// The deepest first. Each saves from a twentieth to a fifth of the nodes that the one after it leaves.
const DEPTHS: [Depth; 4] = [
    Depth { boards: 20_000_000, worth_from: 60_000_000 },
    Depth { boards: 2_000_000, worth_from: 4_000_000 },
    Depth { boards: 300_000, worth_from: 250_000 },
    Depth { boards: 60_000, worth_from: 30_000 },
];

/// A node on up to 16 cells reads fewer views, and so takes about a quarter of the time.
const SMALL_NODES_FOR_A_LARGE: u64 = 4;

/// A round that is expected to have fewer nodes does not wait for an automaton to be made.
const LEAST_NODES_TO_WAIT: u64 = 1000;

/// Beyond this many automata, the one that was made first is dropped.
const MOST_KEPT: usize = 8;

struct Kept {
    size: Size,
    boards: usize,
    automaton: Arc<Automaton>,
}

/// The newest first.
static KEPT: Mutex<Vec<Kept>> = Mutex::new(Vec::new());
/// The nodes that the process has searched at each size.
static NODES: LazyLock<Mutex<HashMap<Size, u64>>> = LazyLock::new(Mutex::default);
/// Held while an automaton is made, so that other threads search on and do not make it too.
static MAKING: Mutex<()> = Mutex::new(());

/// The automaton that a search of this many nodes repays. It does not depend on what else the process
/// has done, so neither do the search's nodes.
pub fn reproducible_for(size: Size, nodes: u64) -> Option<Arc<Automaton>> {
    let depth = depth_worth(size, nodes)?;
    let known = lock(&KEPT)
        .iter()
        .find(|kept| kept.size == size && kept.boards == depth.boards)
        .map(|kept| kept.automaton.clone());
    Some(known.unwrap_or_else(|| keep(size, depth, Automaton::new(size, depth.boards))))
}

/// The deepest automaton at hand, or a deeper one if a round of this many nodes repays it.
///
/// A batch that has searched much will probably search more, so half of the past nodes count too.
pub fn best_for(size: Size, expected_nodes: u64, workers: &Workers) -> Option<Arc<Automaton>> {
    let past_nodes = lock(&NODES).get(&size).copied().unwrap_or(0);
    let (known_boards, known) = deepest_kept(size).unzip();
    if expected_nodes > LEAST_NODES_TO_WAIT
        && let Some(depth) = depth_worth(size, past_nodes / 2 + expected_nodes)
        && Some(depth.boards) > known_boards
        && let Ok(_making) = MAKING.try_lock()
    {
        let in_parallel = workers.share(|| Automaton::new_in_parallel(size, depth.boards));
        let automaton = in_parallel.unwrap_or_else(|| Automaton::new(size, depth.boards));
        return Some(keep(size, depth, automaton));
    }
    known
}

/// Notes that the process has searched this many more nodes at a size.
pub fn record_nodes(size: Size, nodes: u64) {
    *lock(&NODES).entry(size).or_default() += nodes;
}

fn depth_worth(size: Size, nodes: u64) -> Option<Depth> {
    if size.cells() > MAX_PROVED_CELLS {
        return None;
    }
    let work = if size.fits_board() { nodes / SMALL_NODES_FOR_A_LARGE } else { nodes };
    DEPTHS.into_iter().find(|depth| work >= depth.worth_from)
}

fn deepest_kept(size: Size) -> Option<(usize, Arc<Automaton>)> {
    let kept = lock(&KEPT);
    let deepest = kept.iter().filter(|kept| kept.size == size).max_by_key(|kept| kept.boards)?;
    Some((deepest.boards, deepest.automaton.clone()))
}

fn keep(size: Size, depth: Depth, automaton: Automaton) -> Arc<Automaton> {
    let automaton = Arc::new(automaton);
    let mut kept = lock(&KEPT);
    kept.truncate(MOST_KEPT - 1);
    kept.insert(0, Kept { size, boards: depth.boards, automaton: automaton.clone() });
    automaton
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

// The automata belong to the process, so each test has sizes of its own.
#[cfg(test)]
mod tests {
    use super::*;

    fn size(text: &str) -> Size {
        text.parse().unwrap()
    }

    #[test]
    fn more_work_is_worth_a_deeper_one_up_to_25_cells() {
        let boards = |text, nodes| depth_worth(size(text), nodes).map(|depth| depth.boards);
        assert_eq!(boards("5x5", 29_000), None);
        assert_eq!(boards("5x5", 250_000), Some(300_000));
        assert_eq!(boards("4x4", 250_000), Some(60_000));
        assert_eq!(boards("6x6", u64::MAX), None);
    }

    #[test]
    fn one_is_made_once_and_serves_only_its_own_size_and_depth() {
        let get = |text, nodes| reproducible_for(size(text), nodes).unwrap();
        let shallow = get("2x10", 30_000);
        let deep = get("2x10", 250_000);
        assert!(!Arc::ptr_eq(&shallow, &deep));
        assert!(!Arc::ptr_eq(&shallow, &get("10x2", 30_000)));
        assert!(Arc::ptr_eq(&shallow, &get("2x10", 30_000)));
        let best = best_for(size("2x10"), 250_000, &Workers::default());
        assert!(Arc::ptr_eq(&deep, &best.unwrap()));
    }

    #[test]
    fn half_of_the_past_nodes_count_but_a_tiny_round_waits_for_none() {
        let size = size("2x11");
        let has_one = |nodes| best_for(size, nodes, &Workers::default()).is_some();
        record_nodes(size, 40_000);
        assert!(!has_one(5000));
        record_nodes(size, 20_000);
        assert!(!has_one(100));
        assert!(has_one(5000));
    }
}
