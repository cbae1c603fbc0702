//! Works through some jobs of one round, on one thread or several.
//!
//! Threads take tasks in alphabetical order. A path does not end the tasks before its own, so the first
//! path does not depend on the number of threads.

use std::{
    ops::ControlFlow,
    sync::{
        OnceLock,
        atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed},
    },
};

use portable_atomic::AtomicU64;
use slidebase_core::search::{
    Heuristic, NearMisses, Node, Repeats, Round, Scratch, Steps, Visitor, WithHeuristic,
};

use super::{
    job::{self, Job},
    resources::Parallelism,
    task::{Task, TaskMaker},
};
use crate::{Grid, TableError};

/// A task that has had this many nodes gives way when another thread has nothing to do, so that the
/// rest of it can be shared. Cutting it up again costs about as much as a tenth of them.
const NODES_BEFORE_GIVING_WAY: u64 = 50_000;

/// Asked often and from any thread, with the nodes so far. `true` pauses the work.
pub type Pause<'a> = &'a (dyn Fn(u64) -> bool + Sync);

/// Which of the paths that the automaton allows are wanted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Paths {
    First,
    /// The same, and also a path of the next round if near misses lead to one.
    FirstOrLonger,
    All,
}

/// Some jobs, and how to do them.
#[derive(Clone, Copy)]
pub struct Exploration<'a> {
    pub board: &'a Grid,
    /// The length of all the jobs.
    pub length: usize,
    /// In alphabetical order.
    pub jobs: &'a [Job],
    pub wanted: Paths,
    pub repeats: Repeats<'a>,
    /// With none, it runs on the caller's thread, and its nodes never vary.
    pub parallelism: Option<Parallelism<'a>>,
    pub pause: Pause<'a>,
}

/// What an exploration came to.
#[derive(Default)]
pub struct Explored {
    /// In alphabetical order.
    pub paths: Vec<Steps>,
    /// What was not done, in alphabetical order. A search for the first path leaves what follows one.
    pub left: Vec<Job>,
    /// A path of the next round.
    pub longer_path: Option<Steps>,
    pub nodes: u64,
}

impl WithHeuristic for Exploration<'_> {
    type Output = Result<Explored, TableError>;

    fn run<H: Heuristic<WORDS>, const WORDS: usize>(self, heuristic: &H) -> Self::Output {
        let round = Round::new(heuristic, self.repeats, self.length)?;
        let Some(root) = round.root(self.board)? else { return Ok(Explored::default()) };
        let mut scratch = Scratch::default();
        let mut maker = TaskMaker { round: &round, scratch: &mut scratch };
        let mut tasks = Vec::new();
        for task in maker.tasks(root, self.jobs)? {
            match self.parallelism {
                Some(parallelism) => {
                    tasks.extend(maker.split(task, parallelism.tasks / self.jobs.len())?)
                }
                None if task.roots.is_empty() => {}
                None => tasks.push(task),
            }
        }
        let queue = Queue::new(self, &round, tasks);
        match self.parallelism {
            Some(parallelism) => {
                on_every_thread(parallelism, &|| queue.work(&mut Scratch::default()))
            }
            None => queue.work(&mut scratch),
        }
        queue.into_explored()
    }
}

/// Runs `work` once on each thread or, if none is to be had, on the caller's.
fn on_every_thread(parallelism: Parallelism<'_>, work: &(dyn Fn() + Sync)) {
    let shared = parallelism.workers.share(|| {
        rayon::scope(|scope| {
            for _ in 0..parallelism.workers.count() {
                scope.spawn(|_| work());
            }
        });
    });
    shared.unwrap_or_else(work);
}

/// What one task came to.
struct Done {
    paths: Vec<Steps>,
    left: Option<Job>,
}

/// What the threads of one exploration tell each other.
struct Signals {
    nodes: AtomicU64,
    /// The tasks from this one on are not to be worked on any more.
    first_unwanted: AtomicUsize,
    has_idle_thread: AtomicBool,
    /// Whether any path has been met, of this round or the next.
    has_path: AtomicBool,
}

/// The tasks of one exploration, which threads claim in order.
struct Queue<'a, H: Heuristic<WORDS>, const WORDS: usize> {
    exploration: Exploration<'a>,
    round: &'a Round<'a, H, WORDS>,
    tasks: Vec<Task<H::State, WORDS>>,
    results: Vec<OnceLock<Result<Done, TableError>>>,
    next_task: AtomicUsize,
    signals: Signals,
    longer_path: OnceLock<Result<Steps, TableError>>,
}

impl<'a, H: Heuristic<WORDS>, const WORDS: usize> Queue<'a, H, WORDS> {
    fn new(
        exploration: Exploration<'a>,
        round: &'a Round<'a, H, WORDS>,
        tasks: Vec<Task<H::State, WORDS>>,
    ) -> Self {
        let signals = Signals {
            nodes: AtomicU64::new(0),
            first_unwanted: AtomicUsize::new(tasks.len()),
            has_idle_thread: AtomicBool::new(false),
            has_path: AtomicBool::new(false),
        };
        let results = tasks.iter().map(|_| OnceLock::new()).collect();
        let next_task = AtomicUsize::new(0);
        Self {
            exploration,
            round,
            tasks,
            results,
            next_task,
            signals,
            longer_path: OnceLock::new(),
        }
    }

    /// Claims tasks until none that is wanted is left.
    fn work(&self, scratch: &mut Scratch<H::Scratch>) {
        let mut stack = Vec::new();
        let wants_longer = self.exploration.wanted == Paths::FirstOrLonger;
        let mut near_misses = NearMisses::new(self.round).filter(|_| wants_longer);
        loop {
            let number = self.next_task.fetch_add(1, Relaxed);
            if number >= self.signals.first_unwanted.load(Relaxed) {
                self.signals.has_idle_thread.store(true, Relaxed);
                break;
            }
            let task = &self.tasks[number];
            // The stack keeps its length, so that it need not grow again for each task.
            stack.splice(..stack.len().min(task.roots.len()), task.roots.iter().rev().copied());
            let mut visitor = TaskVisitor {
                exploration: &self.exploration,
                signals: &self.signals,
                number,
                counted_nodes: 0,
                paths: Vec::new(),
                near_misses: near_misses.as_mut(),
            };
            let ending = self.round.explore(&mut stack, task.roots.len(), scratch, &mut visitor);
            let result = match ending {
                Ok(ending) => {
                    visitor.count(ending.nodes);
                    let left = ending.stopped_at.map(|start| Job { start, ..task.job });
                    Ok(Done { paths: visitor.paths, left })
                }
                Err(fault) => {
                    self.signals.first_unwanted.store(0, Relaxed);
                    Err(fault)
                }
            };
            self.results[number].get_or_init(|| result);
        }
        if let Some(near_misses) = near_misses {
            self.follow(near_misses, scratch);
        }
    }

    /// Looks for a longer path, until some thread has a path or the work is paused.
    fn follow(&self, near_misses: NearMisses<'_, H, WORDS>, scratch: &mut Scratch<H::Scratch>) {
        let Signals { nodes, has_path, .. } = &self.signals;
        let stop = || has_path.load(Relaxed) || (self.exploration.pause)(nodes.load(Relaxed));
        let path = near_misses.follow(scratch, &stop).map(|followed| {
            nodes.fetch_add(followed.nodes, Relaxed);
            followed.path
        });
        if let Some(path) = path.transpose() {
            has_path.store(true, Relaxed);
            self.longer_path.get_or_init(|| path);
        }
    }

    fn into_explored(self) -> Result<Explored, TableError> {
        let mut explored = Explored {
            nodes: self.signals.nodes.into_inner(),
            longer_path: self.longer_path.into_inner().transpose()?,
            ..Explored::default()
        };
        for (task, result) in self.tasks.iter().zip(self.results) {
            let untouched = Done { paths: Vec::new(), left: Some(task.job) };
            let done = result.into_inner().transpose()?.unwrap_or(untouched);
            explored.paths.extend(done.paths);
            if let Some(left) = done.left {
                job::append(&mut explored.left, left);
            }
        }
        Ok(explored)
    }
}

/// Follows one task, and passes its news to the other threads.
struct TaskVisitor<'a, 'round, H: Heuristic<WORDS>, const WORDS: usize> {
    exploration: &'a Exploration<'a>,
    signals: &'a Signals,
    number: usize,
    /// Its nodes that are in the exploration's count.
    counted_nodes: u64,
    paths: Vec<Steps>,
    near_misses: Option<&'a mut NearMisses<'round, H, WORDS>>,
}

impl<H: Heuristic<WORDS>, const WORDS: usize> TaskVisitor<'_, '_, H, WORDS> {
    /// Brings the exploration's count up to date with the task's, and returns it.
    fn count(&mut self, nodes: u64) -> u64 {
        let new_nodes = nodes - self.counted_nodes;
        self.counted_nodes = nodes;
        self.signals.nodes.fetch_add(new_nodes, Relaxed) + new_nodes
    }
}

impl<H: Heuristic<WORDS>, const WORDS: usize> Visitor<Node<H::State, WORDS>>
    for TaskVisitor<'_, '_, H, WORDS>
{
    fn see(&mut self, batch: &[Node<H::State, WORDS>]) {
        if let Some(near_misses) = &mut self.near_misses {
            near_misses.add(batch);
        }
    }

    fn wants_pause(&mut self, nodes: u64) -> bool {
        if (self.exploration.pause)(self.count(nodes)) {
            self.signals.first_unwanted.store(0, Relaxed);
        }
        let gives_way =
            nodes >= NODES_BEFORE_GIVING_WAY && self.signals.has_idle_thread.load(Relaxed);
        gives_way || self.number >= self.signals.first_unwanted.load(Relaxed)
    }

    fn visit(&mut self, path: Steps) -> ControlFlow<()> {
        self.paths.push(path);
        self.signals.has_path.store(true, Relaxed);
        if self.exploration.wanted == Paths::All {
            return ControlFlow::Continue(());
        }
        self.signals.first_unwanted.fetch_min(self.number + 1, Relaxed);
        ControlFlow::Break(())
    }
}
