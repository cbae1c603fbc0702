//! A cheap look for a path of the next round.
//!
//! The *near misses* of a round are its deepest nodes, which came nearest to the goal. If the next round has a path,
//! one usually goes through them. Trying the deepest first, as A* breaks its ties, meets it on 4x4 after about
//! a twentieth of the nodes that the alphabet's order takes.

use alloc::vec::Vec;
use core::ops::ControlFlow;

use super::{
    heuristic::{BATCH, Heuristic, Node},
    round::{Round, Scratch, Visitor},
    steps::Steps,
};
use crate::{Direction, TableError};

/// A node is no near miss before it has gone this many tenths of its round's length.
const LEAST_TENTHS_GONE: usize = 3;
/// One in this many nodes is kept, but no fewer and no more than these.
const NODES_FOR_EACH_KEPT: u64 = 8;
const FEWEST_KEPT: u64 = 128;
const MOST_KEPT: u64 = 8192;

/// Following them may take these nodes, and this many tenths of those that were seen. They are wasted if
/// the next round has no path, but with fewer it would often miss one.
const LEAST_NODES_TO_FOLLOW: u64 = 150;
const TENTHS_TO_FOLLOW: u64 = 4;

/// They are followed a few at a time, since the first are the likeliest, and then ever more together.
const FEWEST_TOGETHER: usize = 4;
const FOLLOWED_FOR_EACH_MORE: usize = 8;

/// The near misses of as much of a round as it has seen.
pub struct NearMisses<'a, H: Heuristic<WORDS>, const WORDS: usize> {
    round: &'a Round<'a, H, WORDS>,
    nodes: Vec<Node<H::State, WORDS>>,
    /// No node of fewer steps is kept any more.
    least_steps: usize,
    seen: u64,
}

/// What following them came to.
#[derive(Default)]
pub struct Followed {
    /// The nodes that were expanded.
    pub nodes: u64,
    /// A path of the next round.
    pub path: Option<Steps>,
}

impl<'a, H: Heuristic<WORDS>, const WORDS: usize> NearMisses<'a, H, WORDS> {
    /// None yet, unless this round's cannot be followed at all.
    pub fn new(round: &'a Round<'a, H, WORDS>) -> Option<Self> {
        let least_steps = round.length() * LEAST_TENTHS_GONE / 10;
        H::CAN_ADD_SLACK.then_some(Self { round, nodes: Vec::new(), least_steps, seen: 0 })
    }

    /// Takes the deepest of some nodes.
    pub fn add(&mut self, batch: &[Node<H::State, WORDS>]) {
        self.seen += batch.len() as u64;
        self.nodes.extend(batch.iter().filter(|node| node.steps.len() >= self.least_steps));
        let most_kept = (self.seen / NODES_FOR_EACH_KEPT).clamp(FEWEST_KEPT, MOST_KEPT) as usize;
        while self.nodes.len() > most_kept {
            self.least_steps += 1;
            self.nodes.retain(|node| node.steps.len() >= self.least_steps);
        }
    }

    /// Explores what the next round adds below them, until it meets a path, has spent its nodes, or is stopped.
    pub fn follow(
        mut self,
        scratch: &mut Scratch<H::Scratch>,
        stop: &dyn Fn() -> bool,
    ) -> Result<Followed, TableError> {
        let Some(next) = self.round.with_more_slack() else { return Ok(Followed::default()) };
        let most_nodes = LEAST_NODES_TO_FOLLOW + self.seen * TENTHS_TO_FOLLOW / 10;
        let mut follower = Follower { followed: Followed::default(), most_nodes, stop };
        self.nodes.sort_unstable_by_key(|node| node.steps.len());
        for node in &mut self.nodes {
            H::add_slack(&mut node.state);
        }
        let mut stack = Vec::new();
        let mut left = &self.nodes[..];
        while let Some(&any_node) = left.first() {
            let followed = self.nodes.len() - left.len();
            let together = (FEWEST_TOGETHER + followed / FOLLOWED_FOR_EACH_MORE).min(BATCH);
            let (shallower, deepest) = left.split_at(left.len().saturating_sub(together));
            left = shallower;

            // A heuristic may write one node past those that it keeps.
            stack.resize(Direction::ALL.len() * deepest.len() + 1, any_node);
            let children = next.expand(deepest, &mut stack, scratch)?;
            follower.followed.nodes += deepest.len() as u64;
            stack.truncate(children);
            // The others were in the last round, and so are near misses themselves.
            stack.retain(|child| !H::has_slack(&child.state));
            if stack.is_empty() {
                continue;
            }
            let height = stack.len();
            let ending = next.explore(&mut stack, height, scratch, &mut follower)?;
            follower.followed.nodes += ending.nodes;
            if ending.stopped_at.is_some() {
                break;
            }
        }
        Ok(follower.followed)
    }
}

struct Follower<'a> {
    /// Before the exploration under way.
    followed: Followed,
    most_nodes: u64,
    stop: &'a dyn Fn() -> bool,
}

impl<N> Visitor<N> for Follower<'_> {
    fn wants_pause(&mut self, nodes: u64) -> bool {
        self.followed.nodes + nodes > self.most_nodes || (self.stop)()
    }

    fn visit(&mut self, path: Steps) -> ControlFlow<()> {
        self.followed.path = Some(path);
        ControlFlow::Break(())
    }
}
