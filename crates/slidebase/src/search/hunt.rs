//! One round of IDA*, which can be paused and taken up again, or shared among threads.
//!
//! A shared round is cut into subtrees in alphabetical order. The answer comes from the earliest that has
//! one, not the quickest, so it does not depend on the number of threads.

use std::{
    ops::ControlFlow,
    sync::{
        Mutex, PoisonError,
        atomic::{AtomicUsize, Ordering::Relaxed},
    },
};

use portable_atomic::AtomicU64;
use slidebase_core::{
    patterns::Bounds,
    search::{
        ByClasses, BySlides, Ending, Guide, LinearConflict, LongTrail, Node, Repeats, Round,
        Scratch, WithGuide, with_guide,
    },
};

use crate::{Grid, Metric, TableError, threads::Workers};

/// Where a round's lower bounds come from.
#[derive(Clone, Copy)]
#[expect(clippy::large_enum_variant, reason = "it is copied once a round")]
pub enum Guidance<'a> {
    Lines(&'a LinearConflict),
    Patterns(Bounds<'a>),
    Classes(ByClasses<'a>),
}

impl Guidance<'_> {
    pub fn metric(self) -> Metric {
        match self {
            Self::Classes(guide) => guide.lookup.metric,
            Self::Lines(_) | Self::Patterns(_) => Metric::Stm,
        }
    }

    pub fn at_least(self, board: &Grid) -> Result<usize, TableError> {
        match self {
            Self::Lines(lines) => Ok(lines.at_least(board)),
            Self::Patterns(bounds) => bounds.at_least(board),
            Self::Classes(guide) => guide.lookup.at_least(guide.entries, board),
        }
    }
}

/// Which of the paths that the automaton allows are wanted.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Paths {
    First,
    All,
}

/// A search for paths of `length` moves, from a board that has none shorter.
#[derive(Clone, Copy)]
pub struct Hunt<'a> {
    pub board: &'a Grid,
    pub length: usize,
    pub wanted: Paths,
    pub repeats: Repeats<'a>,
    /// All that comes before this in the alphabet is skipped.
    pub resume: LongTrail,
    /// Threads, and how many subtrees to cut for them.
    pub sharing: Option<(&'a Workers, usize)>,
    /// Asked often, with the nodes so far; `true` pauses the round.
    pub pause: &'a (dyn Fn(u64) -> bool + Sync),
}

/// What a hunt came to.
#[derive(Default)]
pub struct Catch {
    /// In alphabetical order.
    pub paths: Vec<LongTrail>,
    pub nodes: u64,
    /// Where to take it up, if it was paused.
    pub paused: Option<LongTrail>,
}

impl<'a> Hunt<'a> {
    /// For the first path, on this thread and with no automaton to make. Its nodes never vary.
    pub fn new(board: &'a Grid, length: usize, pause: &'a (dyn Fn(u64) -> bool + Sync)) -> Self {
        Self {
            board,
            length,
            wanted: Paths::First,
            repeats: Repeats::SIX_STEPS,
            resume: LongTrail::EMPTY,
            sharing: None,
            pause,
        }
    }

    pub fn with(self, guidance: Guidance<'_>) -> Result<Catch, TableError> {
        match guidance {
            Guidance::Lines(lines) => self.run(lines),
            Guidance::Classes(guide) if guide.lookup.metric == Metric::Stm => self.run(&guide),
            Guidance::Classes(guide) => self.run(&BySlides::new(guide)),
            Guidance::Patterns(bounds) => with_guide(bounds, self),
        }
    }
}

impl WithGuide for Hunt<'_> {
    type Output = Result<Catch, TableError>;

    fn run<G: Guide<WORDS>, const WORDS: usize>(self, guide: &G) -> Self::Output {
        let chase = Chase { hunt: self, round: Round::new(guide, self.repeats, self.length)? };
        let starts = chase.starts()?;
        match self.sharing {
            _ if starts.is_empty() => Ok(Catch::default()),
            Some((workers, subtrees)) => chase.shared(&chase.widened(starts, subtrees)?, workers),
            None => chase.explore(&mut Vec::new(), &starts, self.pause),
        }
    }
}

struct Chase<'a, G, const WORDS: usize> {
    hunt: Hunt<'a>,
    round: Round<'a, G, WORDS>,
}

type Nodes<G, const WORDS: usize> = Vec<Node<<G as Guide<WORDS>>::State, WORDS>>;

impl<G: Guide<WORDS>, const WORDS: usize> Chase<'_, G, WORDS> {
    /// The node to resume at and the later siblings on its way, in alphabetical order.
    fn starts(&self) -> Result<Nodes<G, WORDS>, TableError> {
        let (mut on_way, mut later, mut scratch) =
            (self.round.root(self.hunt.board)?, Vec::new(), None);
        for step in self.hunt.resume.steps() {
            let (Some(node), mut place) = (on_way.take(), 0) else { break };
            self.round.branch(&node, scratch.get_or_insert_default(), |direction, child| {
                if direction == step {
                    on_way = Some(child);
                } else if direction > step {
                    later.insert(place, child);
                    place += 1;
                }
            })?;
        }
        Ok(on_way.into_iter().chain(later).collect())
    }

    /// The tree below these nodes, level by level, until it is `wanted` nodes wide.
    fn widened(
        &self,
        mut level: Nodes<G, WORDS>,
        wanted: usize,
    ) -> Result<Nodes<G, WORDS>, TableError> {
        let mut scratch = Scratch::default();
        for _ in 0..self.hunt.length {
            if level.len() >= wanted {
                break;
            }
            for node in std::mem::take(&mut level) {
                if !self.round.branch(&node, &mut scratch, |_, child| level.push(child))? {
                    level.push(node);
                }
            }
        }
        Ok(level)
    }

    fn explore(
        &self,
        stack: &mut Nodes<G, WORDS>,
        starts: &[Node<G::State, WORDS>],
        pause: &dyn Fn(u64) -> bool,
    ) -> Result<Catch, TableError> {
        stack.splice(..stack.len().min(starts.len()), starts.iter().rev().copied());
        let mut catch = Catch::default();
        let ending =
            self.round.explore((stack, starts.len()), &mut catch.nodes, pause, &mut |trail| {
                catch.paths.push(*trail);
                if self.hunt.wanted == Paths::First {
                    ControlFlow::Break(())
                } else {
                    ControlFlow::Continue(())
                }
            })?;
        if let Ending::Paused(trail) = ending {
            catch.paused = Some(trail);
        }
        Ok(catch)
    }

    fn shared(
        &self,
        subtrees: &[Node<G::State, WORDS>],
        workers: &Workers,
    ) -> Result<Catch, TableError> {
        let (next, nodes, catches) =
            (AtomicUsize::new(0), AtomicU64::new(0), Mutex::new(Vec::new()));
        // Subtrees after this one no longer matter.
        let last = AtomicUsize::new(usize::MAX);
        let ends = |catch: &Catch| {
            catch.paused.is_some() || (self.hunt.wanted == Paths::First && !catch.paths.is_empty())
        };
        let help = || {
            let mut stack = Vec::new();
            let claims = std::iter::repeat_with(|| next.fetch_add(1, Relaxed));
            for at in claims.take_while(|&at| at < subtrees.len() && at <= last.load(Relaxed)) {
                let pause =
                    |own| last.load(Relaxed) < at || (self.hunt.pause)(nodes.load(Relaxed) + own);
                let catch = self.explore(&mut stack, &subtrees[at..=at], &pause);
                nodes.fetch_add(catch.as_ref().map_or(0, |catch| catch.nodes), Relaxed);
                if catch.as_ref().map_or(true, ends) {
                    last.fetch_min(at, Relaxed);
                }
                catches.lock().unwrap_or_else(PoisonError::into_inner).push((at, catch));
            }
        };
        let with_helpers =
            || rayon::scope(|scope| (0..workers.count()).for_each(|_| scope.spawn(|_| help())));
        workers.share(with_helpers).unwrap_or_else(help);

        let mut catches = catches.into_inner().unwrap_or_else(PoisonError::into_inner);
        catches.sort_by_key(|&(at, _)| at);
        let mut whole = Catch { nodes: nodes.into_inner(), ..Catch::default() };
        for (_, catch) in catches.into_iter().take(last.into_inner().saturating_add(1)) {
            let Catch { paths, paused, .. } = catch?;
            whole.paths.extend(paths);
            whole.paused = paused;
        }
        Ok(whole)
    }
}
