//! A beam's latest layer of boards, and the making of the next.

use super::{
    children::{Child, list_children},
    halt::{Halt, with_room},
    history::{History, Route},
    layer::Layer,
    scoring::{Scoring, Summary},
    seen::Seen,
    weights::MOVE,
};
use crate::{Direction, Metric, prefetch};

/// Scores that are more than this above a layer's best count as equal. Hardly any such board is kept.
const SCORE_RANGE: usize = 32 * MOVE as usize;
/// A wide beam's children do not fit in the cache, so each is asked for this many turns before it is read.
const PREFETCH_TURNS: usize = 8;

/// A board that a beam may end at.
#[derive(Clone, Copy)]
pub(super) struct Candidate {
    pub summary: Summary,
    pub depth: usize,
    route: Route,
}

impl Candidate {
    /// The first board, as one that any other beats.
    pub fn start() -> Self {
        Self {
            summary: Summary { score: i32::MAX, ..Summary::default() },
            depth: 0,
            route: Route::default(),
        }
    }

    /// A guess at the length of a whole path through it.
    pub fn cost(&self) -> i32 {
        self.summary.score + MOVE * self.depth as i32
    }
}

/// A beam's latest layer, and the memory with which it makes the next.
pub(super) struct Frontier<S> {
    scorer: S,
    width: usize,
    layer: Layer,
    spare_layer: Layer,
    children: Vec<Child>,
    /// The children's indices, from the best score.
    ranking: Vec<u32>,
    is_kept: Vec<bool>,
    seen: Seen,
    history: History,
}

impl<S: Scoring> Frontier<S> {
    /// The frontier whose only board has this state and summary.
    pub fn new(scorer: S, state: &[u8], summary: Summary, width: usize) -> Result<Self, Halt> {
        let most_children = match scorer.metric() {
            Metric::Stm => 3 * width,
            Metric::Mtm => scorer.size().rows().max(scorer.size().columns()) * width,
        };
        let mut frontier = Self {
            width,
            layer: Layer::new(width, scorer.state_bytes())?,
            spare_layer: Layer::new(width, scorer.state_bytes())?,
            children: with_room(most_children)?,
            ranking: with_room(most_children)?,
            is_kept: with_room(most_children)?,
            seen: Seen::new(width)?,
            history: History::new(scorer.metric()),
            scorer,
        };
        frontier.layer.push(summary, Route::default(), state);
        frontier.seen.insert(summary.hash);
        Ok(frontier)
    }

    pub fn scorer(&self) -> &S {
        &self.scorer
    }

    pub fn layer(&self) -> &Layer {
        &self.layer
    }

    /// The steps from the first board to a candidate.
    pub fn steps_to(&self, candidate: Candidate) -> Vec<Direction> {
        self.history.steps(candidate.route, candidate.depth)
    }

    /// Lists the layer's children, which are `depth` moves from the first board.
    pub fn expand(&mut self, depth: usize) {
        self.children.clear();
        list_children(&self.scorer, &self.layer, depth, &mut self.children);
    }

    /// Drops the children whose tiles are too far from home to get there in fewer than this many moves.
    pub fn prune(&mut self, moves: usize) {
        let size = self.scorer.size();
        let tiles_a_move = match self.scorer.metric() {
            Metric::Stm => 1,
            Metric::Mtm => size.rows().max(size.columns()) - 1,
        };
        let Some(most_moves) = moves.checked_sub(1) else { return self.children.clear() };
        let farthest = most_moves.saturating_mul(tiles_a_move);
        self.children.retain(|child| usize::from(child.summary.distance) <= farthest);
    }

    /// The best of the children that end the subgoal.
    pub fn best_ending(&self, depth: usize) -> Option<Candidate> {
        let endings = self.children.iter().filter(|child| child.summary.distance == 0);
        let best = endings.min_by_key(|child| child.summary.score)?;
        Some(self.candidate(best, depth))
    }

    fn candidate(&self, child: &Child, depth: usize) -> Candidate {
        Candidate { summary: child.summary, route: self.route_to(child), depth }
    }

    #[inline(always)]
    fn route_to(&self, child: &Child) -> Route {
        self.history.extend(self.layer.routes[child.parent as usize], child.step, child.tiles)
    }

    /// Makes the best new children the layer, and returns the best of all, unless none is new.
    pub fn advance(&mut self, depth: usize) -> Result<Option<Candidate>, Halt> {
        self.rank_children();
        self.keep_best_new();
        let Some(&leader) = self.ranking.first() else { return Ok(None) };
        let leader = self.candidate(&self.children[leader as usize], depth);
        self.sort_kept_by_index();

        self.spare_layer.clear();
        for &kept in &self.ranking {
            let child = &self.children[kept as usize];
            let parent = child.parent as usize;
            let route = self.route_to(child);
            let state = self.spare_layer.push(child.summary, route, self.layer.state(parent));
            self.scorer.slide(state, self.layer.summaries[parent], child.step, child.tiles);
        }
        core::mem::swap(&mut self.layer, &mut self.spare_layer);
        self.history.make_room(&mut self.layer.routes, depth)?;
        Ok(Some(leader))
    }

    /// Scores the layer anew if its leader begins another leg, and says whether it did.
    pub fn rescore(&mut self, leader: Candidate) -> bool {
        self.scorer.rescore(&mut self.layer, leader.summary)
    }

    /// A counting sort, which leaves children with equal scores in their order.
    fn rank_children(&mut self) {
        let mut lowest = i32::MAX;
        let mut highest = i32::MIN;
        for child in &self.children {
            lowest = lowest.min(child.summary.score);
            highest = highest.max(child.summary.score);
        }
        let bucket = |score: i32| (score.abs_diff(lowest) as usize).min(SCORE_RANGE);
        let mut starts = vec![0_u32; bucket(highest) + 1];
        for child in &self.children {
            starts[bucket(child.summary.score)] += 1;
        }
        let mut total = 0;
        for start in &mut starts {
            let count = *start;
            *start = total;
            total += count;
        }
        self.ranking.resize(self.children.len(), 0);
        for (index, child) in (0..).zip(&self.children) {
            let start = &mut starts[bucket(child.summary.score)];
            self.ranking[*start as usize] = index;
            *start += 1;
        }
    }

    /// Cuts the ranking down to the first `width` children that have not been seen.
    fn keep_best_new(&mut self) {
        let mut kept = 0;
        for rank in 0..self.ranking.len() {
            if kept == self.width {
                break;
            }
            if let Some(&later) = self.ranking.get(rank + 2 * PREFETCH_TURNS) {
                let sooner = self.ranking[rank + PREFETCH_TURNS];
                prefetch(&raw const self.children[later as usize]);
                self.seen.prefetch(self.children[sooner as usize].summary.hash);
            }
            let index = self.ranking[rank];
            let is_new = self.seen.insert(self.children[index as usize].summary.hash);
            self.ranking[kept] = index;
            kept += usize::from(is_new);
        }
        self.ranking.truncate(kept);
    }

    /// Puts what is left of the ranking back in the children's order, so that their parents' states are read
    /// from one end of memory to the other.
    fn sort_kept_by_index(&mut self) {
        self.is_kept.clear();
        self.is_kept.resize(self.children.len(), false);
        for &index in &self.ranking {
            self.is_kept[index as usize] = true;
        }
        let mut kept = 0;
        for (index, &is_kept) in (0..).zip(&self.is_kept) {
            let Some(slot) = self.ranking.get_mut(kept) else { break };
            *slot = index;
            kept += usize::from(is_kept);
        }
    }
}
