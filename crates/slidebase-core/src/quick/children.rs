//! The boards that are one move from a layer's. This is where a quick path spends its time.

use super::{
    layer::Layer,
    scoring::{Scoring, Summary},
};
use crate::{Direction, Metric};

/// Parents that are expanded together, one direction after another. Their states stay in the fastest cache, and a
/// `u32` has a bit for each.
const BATCH: usize = u32::BITS as usize;

/// It gets a state only if it is kept.
#[derive(Clone, Copy)]
pub(super) struct Child {
    pub summary: Summary,
    pub parent: u32,
    pub step: Direction,
    pub tiles: u8,
}

/// Adds a layer's children, which are `depth` moves from the first board.
///
/// Its arguments are apart, so that the compiler knows that adding a child changes nothing that it reads.
#[inline(never)]
pub(super) fn list_children(
    scorer: &impl Scoring,
    layer: &Layer,
    depth: usize,
    children: &mut Vec<Child>,
) {
    let mut scratch = Vec::new();
    for first in (0..layer.summaries.len()).step_by(BATCH) {
        let batch = Batch::new(scorer, layer, first, depth);
        // Four calls and not a loop, so that each is compiled for its own direction.
        batch.add_moves(Direction::Down, children, &mut scratch);
        batch.add_moves(Direction::Left, children, &mut scratch);
        batch.add_moves(Direction::Right, children, &mut scratch);
        batch.add_moves(Direction::Up, children, &mut scratch);
    }
}

struct Batch<'a, S> {
    scorer: &'a S,
    layer: &'a Layer,
    first: usize,
    /// By direction: a bit for each parent that may move that way.
    movers: [u32; 4],
}

impl<'a, S: Scoring> Batch<'a, S> {
    #[inline(always)]
    fn new(scorer: &'a S, layer: &'a Layer, first: usize, depth: usize) -> Self {
        let mut legal = [0; 4];
        let mut came = [0; 4];
        let parents = layer.summaries[first..].iter().zip(&layer.routes[first..]);
        for (place, (&summary, route)) in parents.take(BATCH).enumerate() {
            for step in Direction::ALL {
                legal[step as usize] |= u32::from(scorer.can_step(summary, step)) << place;
            }
            came[route.last_direction() as usize] |= u32::from(depth > 1) << place;
        }
        // No move undoes the last, or could have been part of it.
        let movers = Direction::ALL.map(|step| {
            let continuing = if scorer.metric() == Metric::Mtm { came[step as usize] } else { 0 };
            legal[step as usize] & !came[step.opposite() as usize] & !continuing
        });
        Self { scorer, layer, first, movers }
    }

    #[inline(always)]
    fn add_moves(&self, step: Direction, children: &mut Vec<Child>, scratch: &mut Vec<u8>) {
        let mut movers = self.movers[step as usize];
        while movers != 0 {
            let parent = self.first + movers.trailing_zeros() as usize;
            movers &= movers - 1;
            match self.scorer.metric() {
                Metric::Stm => children.push(self.after_step(parent, step)),
                Metric::Mtm => self.add_slides(parent, step, children, scratch),
            }
        }
    }

    #[inline(always)]
    fn after_step(&self, parent: usize, step: Direction) -> Child {
        let summary =
            self.scorer.after(self.layer.state(parent), self.layer.summaries[parent], step);
        Child { summary, parent: parent as u32, step, tiles: 1 }
    }

    #[inline(always)]
    fn add_slides(
        &self,
        parent: usize,
        step: Direction,
        children: &mut Vec<Child>,
        state: &mut Vec<u8>,
    ) {
        state.clear();
        state.extend_from_slice(self.layer.state(parent));
        let mut before = self.layer.summaries[parent];
        for tiles in 1.. {
            let summary = self.scorer.after(state, before, step);
            children.push(Child { summary, parent: parent as u32, step, tiles });
            if !self.scorer.can_step(summary, step) {
                break;
            }
            self.scorer.slide(state, before, step, 1);
            before = summary;
        }
    }
}
