//! The automata that prune repeated moves. They depend only on a size, so a process keeps them.

use std::{
    collections::BTreeMap,
    sync::{Arc, Mutex, PoisonError},
};

use slidebase_core::limits::MAX_PROVED_CELLS;
use slidebase_gen::Automaton;

use crate::Size;

/// Beyond this many, the one that was made first is dropped.
const MOST_KEPT: usize = 8;

static KEPT: Mutex<Vec<(Size, Grade, Arc<Automaton>)>> = Mutex::new(Vec::new());
static MAKING: Mutex<()> = Mutex::new(());

/// How many boards an automaton is made from.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Grade(usize);

impl Grade {
    /// The best that a search of this many nodes would repay, if any.
    pub fn worth(nodes: u64, size: Size) -> Option<Self> {
        // Each beside the nodes from which its extra pruning saves more than it takes to make.
        let grades = [(20_000_000, 60_000_000), (2_000_000, 4_000_000), (60_000, 100_000)];
        let grade = grades
            .into_iter()
            .find(|&(_, least)| nodes >= least && size.cells() <= MAX_PROVED_CELLS);
        grade.map(|(boards, _)| Self(boards))
    }

    /// [`Grade::worth`] for a search that the process expects, beside all that it has made at that size.
    pub fn worth_in_all(made: u64, expected: u64, size: Size) -> Option<Self> {
        static NODES: Mutex<BTreeMap<(usize, usize), u64>> = Mutex::new(BTreeMap::new());
        let mut by_size = NODES.lock().unwrap_or_else(PoisonError::into_inner);
        let nodes = by_size.entry((size.rows(), size.columns())).or_default();
        let before = std::mem::replace(nodes, *nodes + made);
        Self::worth(before / 2 + expected, size).filter(|_| expected > 1000)
    }

    /// The automaton of exactly this grade.
    pub fn automaton(self, size: Size) -> Arc<Automaton> {
        let kept = || KEPT.lock().unwrap_or_else(PoisonError::into_inner);
        let known = kept().iter().find(|it| (it.0, it.1) == (size, self)).map(|it| it.2.clone());
        known.unwrap_or_else(|| {
            let (automaton, mut kept) = (Arc::new(Automaton::new(size, self.0)), kept());
            kept.truncate(MOST_KEPT - 1);
            kept.insert(0, (size, self, automaton.clone()));
            automaton
        })
    }

    /// The best automaton at hand, after making that of `wanted` unless another thread is making one.
    pub fn best(wanted: Option<Self>, size: Size) -> Option<Arc<Automaton>> {
        let best = || {
            let kept = KEPT.lock().unwrap_or_else(PoisonError::into_inner);
            kept.iter()
                .filter(|it| it.0 == size)
                .max_by_key(|it| it.1)
                .map(|it| (it.1, it.2.clone()))
        };
        let (grade, known) = best().unzip();
        match wanted
            .filter(|_| wanted > grade)
            .and_then(|wanted| Some((wanted, MAKING.try_lock().ok()?)))
        {
            Some((wanted, _turn)) => Some(wanted.automaton(size)),
            None => known,
        }
    }
}
