//! A beam's latest layer of boards, and the making of the next. This is where a quick path spends its time.

use core::ops::Range;

use super::{
    halt::{Halt, with_room},
    history::{History, Route},
    scoring::{Scoring, Summary},
    seen::Seen,
    weights::MOVE,
};
use crate::{Direction, Metric, prefetch};

/// Parents that are expanded together, one direction after another. Their states stay in the fastest cache.
const BATCH: usize = 32;
/// Scores that are more than this above a layer's best count as equal. Hardly any such board is kept.
const SCORE_RANGE: usize = 32 * MOVE as usize;
/// A wide beam's children do not fit in the cache, so each is asked for this many turns before it is read.
const PREFETCH_TURNS: usize = 8;

/// The boards that a beam keeps at one depth.
pub struct Layer {
    summaries: Vec<Summary>,
    routes: Vec<Route>,
    states: Vec<u8>,
    state_bytes: usize,
}

impl Layer {
    fn new(width: usize, state_bytes: usize) -> Result<Self, Halt> {
        Ok(Self {
            summaries: with_room(width)?,
            routes: with_room(width)?,
            states: with_room(width * state_bytes)?,
            state_bytes,
        })
    }

    /// The summary of each board.
    #[inline]
    pub fn summaries(&self) -> &[Summary] {
        &self.summaries
    }

    /// The state of one board.
    #[inline(always)]
    pub fn state(&self, board: usize) -> &[u8] {
        &self.states[board * self.state_bytes..][..self.state_bytes]
    }

    /// The direction of the move that led to one board.
    #[inline(always)]
    pub fn last_direction(&self, board: usize) -> Direction {
        self.routes[board].last_direction()
    }

    /// Adds a board, and returns its copy of the state.
    #[inline(always)]
    fn push(&mut self, summary: Summary, route: Route, state: &[u8]) -> &mut [u8] {
        let start = self.states.len();
        self.summaries.push(summary);
        self.routes.push(route);
        self.states.extend_from_slice(state);
        &mut self.states[start..]
    }

    fn clear(&mut self) {
        self.summaries.clear();
        self.routes.clear();
        self.states.clear();
    }
}

/// A board that is one move from a layer's. It gets a state only if it is kept.
#[derive(Clone, Copy)]
struct Child {
    summary: Summary,
    parent: u32,
    step: Direction,
    tiles: u8,
}

/// A board that a beam may end at.
#[derive(Clone, Copy)]
pub(super) struct Candidate {
    pub score: i32,
    pub depth: usize,
    route: Route,
}

impl Candidate {
    /// The first board, as one that any other beats.
    pub fn start() -> Self {
        Self { score: i32::MAX, depth: 0, route: Route::default() }
    }

    /// A guess at the length of a whole path through it.
    pub fn cost(&self) -> i32 {
        self.score + MOVE * self.depth as i32
    }
}

/// A beam's latest layer, and the memory with which it makes the next.
pub(super) struct Frontier<'a, S> {
    scorer: &'a S,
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

impl<'a, S: Scoring> Frontier<'a, S> {
    /// The frontier whose only board has this state and summary.
    pub fn new(scorer: &'a S, state: &[u8], summary: Summary, width: usize) -> Result<Self, Halt> {
        let most_children = match scorer.metric() {
            Metric::Stm => 3 * width,
            Metric::Mtm => scorer.size().rows().max(scorer.size().columns()) * width,
        };
        let mut frontier = Self {
            scorer,
            width,
            layer: Layer::new(width, scorer.state_bytes())?,
            spare_layer: Layer::new(width, scorer.state_bytes())?,
            children: with_room(most_children)?,
            ranking: with_room(most_children)?,
            is_kept: with_room(most_children)?,
            seen: Seen::new(width)?,
            history: History::new(scorer.metric()),
        };
        frontier.layer.push(summary, Route::default(), state);
        frontier.seen.insert(summary.hash);
        Ok(frontier)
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
        let boards = self.layer.summaries.len();
        let mut scratch = Vec::new();
        for first in (0..boards).step_by(BATCH) {
            let batch = first..boards.min(first + BATCH);
            // Four calls and not a loop, so that each is compiled for its own direction.
            self.add_moves(batch.clone(), Direction::Down, depth, &mut scratch);
            self.add_moves(batch.clone(), Direction::Left, depth, &mut scratch);
            self.add_moves(batch.clone(), Direction::Right, depth, &mut scratch);
            self.add_moves(batch, Direction::Up, depth, &mut scratch);
        }
    }

    #[inline(always)]
    fn add_moves(
        &mut self,
        batch: Range<usize>,
        step: Direction,
        depth: usize,
        scratch: &mut Vec<u8>,
    ) {
        // A parent is dropped by overwriting it, since a branch here could not be predicted.
        let mut parents = [0; BATCH];
        let mut count = 0;
        for parent in batch {
            parents[count % BATCH] = parent;
            count += usize::from(self.may_move(parent, step, depth));
        }
        match self.scorer.metric() {
            Metric::Stm => self.add_steps(&parents[..count], step),
            Metric::Mtm => self.add_slides(&parents[..count], step, scratch),
        }
    }

    /// Whether a move is legal, and neither undoes the last nor could have been part of it.
    #[inline(always)]
    fn may_move(&self, parent: usize, step: Direction, depth: usize) -> bool {
        let last = self.layer.last_direction(parent);
        let continues = (self.scorer.metric() == Metric::Mtm) & (last == step);
        let is_needless = (depth > 1) & ((last == step.opposite()) | continues);
        self.scorer.can_step(self.layer.summaries[parent], step) & !is_needless
    }

    #[inline(always)]
    fn add_steps(&mut self, parents: &[usize], step: Direction) {
        for &parent in parents {
            let summary =
                self.scorer.after(self.layer.state(parent), self.layer.summaries[parent], step);
            self.children.push(Child { summary, parent: parent as u32, step, tiles: 1 });
        }
    }

    #[inline(always)]
    fn add_slides(&mut self, parents: &[usize], step: Direction, state: &mut Vec<u8>) {
        for &parent in parents {
            state.clear();
            state.extend_from_slice(self.layer.state(parent));
            let mut before = self.layer.summaries[parent];
            for tiles in 1.. {
                let summary = self.scorer.after(state, before, step);
                self.children.push(Child { summary, parent: parent as u32, step, tiles });
                if !self.scorer.can_step(summary, step) {
                    break;
                }
                self.scorer.slide(state, before, step, 1);
                before = summary;
            }
        }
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
        Candidate { score: child.summary.score, route: self.route_to(child), depth }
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
