//! The breadth-first search itself.

use rayon::prelude::*;

use crate::{
    Error, Kernel,
    graph::{Edge, Graph},
    kernel::{Job, Operations, ones},
    lines::{BLOCK_LINES, Cut, Hop, Line, Lines},
    memory::{self, Zeroed},
};

/// What to record of each board's distance: `bits` bits, which `of` gives.
pub struct Marks<'a> {
    pub bits: usize,
    pub of: &'a dyn Fn(u32) -> u32,
}

/// Blocks of lines, with a flag for each line.
struct Blocks {
    lines: Zeroed,
    flags: Vec<u64>,
}

impl Blocks {
    fn new(blocks: usize, lines_each: usize, flags: u64) -> Result<Self, Error> {
        Ok(Self {
            lines: Zeroed::new(blocks * lines_each * 6)?,
            flags: memory::filled(blocks, flags)?,
        })
    }
}

/// The planes of one colour. A layer lies wholly on one side, and pulls from the other.
/// Where planes have no colours there is one side.
struct Side {
    planes: Vec<u32>,
    /// Each block has its lines of boards seen, and then as many for each mark.
    /// A line's flag says that some of its boards are unseen.
    state: Blocks,
}

/// A finished search.
pub struct Sweep<'a> {
    pub graph: &'a Graph,
    pub lines: Lines,
    /// The number of boards at each distance.
    pub counts: Vec<u64>,
    sides: Vec<Side>,
    /// Each plane's first block on its side.
    slots: Vec<usize>,
    marks: usize,
}

impl<'a> Sweep<'a> {
    /// About how much memory a search takes.
    pub fn bytes(tiles: usize, planes: usize, coloured: bool, marks: usize) -> u64 {
        let Cut { lines, blocks, .. } = Cut::new(tiles);
        (planes * blocks * lines) as u64
            * (size_of::<Line>() * (marks + if coloured { 2 } else { 3 })) as u64
    }

    /// Searches the whole graph. `layer_done` hears each layer's size, and may end the search with an error.
    pub fn run(
        graph: &'a Graph,
        marks: &Marks<'_>,
        kernel: Kernel,
        layer_done: &mut dyn FnMut(u64) -> Result<(), Error>,
    ) -> Result<Self, Error> {
        let mut sweep = Self::new(graph, marks.bits)?;
        let cut = sweep.lines.cut;
        // A frontier's flag says that the line has boards; other lines hold stale bits.
        let frontier = |side: &Side| Blocks::new(side.state.flags.len(), cut.lines, 0);
        let (mut next, mut last) =
            (frontier(&sweep.sides[0])?, frontier(&sweep.sides[sweep.sides.len() - 1])?);
        for distance in 0.. {
            let found =
                sweep.layer(distance, (marks.of)(distance as u32), kernel, &last, &mut next);
            if found == 0 {
                break;
            }
            sweep.counts.push(found);
            layer_done(found)?;
            std::mem::swap(&mut last, &mut next);
        }
        Ok(sweep)
    }

    fn new(graph: &'a Graph, marks: usize) -> Result<Self, Error> {
        let lines = Lines::new(graph)?;
        let (cut, mut slots, mut sides) = (lines.cut, vec![0; graph.planes()], Vec::new());
        for colour in 0..if graph.colours.is_some() { 2 } else { 1 } {
            let planes: Vec<u32> = (0..graph.planes())
                .filter(|&plane| side_of(graph, plane) == colour)
                .map(|plane| plane as u32)
                .collect();
            planes
                .iter()
                .enumerate()
                .for_each(|(slot, &plane)| slots[plane as usize] = slot * cut.blocks);
            let state = Blocks::new(
                planes.len() * cut.blocks,
                cut.lines * (1 + marks),
                (1 << cut.lines) - 1,
            )?;
            sides.push(Side { planes, state });
        }
        Ok(Self { graph, lines, counts: Vec::new(), sides, slots, marks })
    }

    /// Finds the boards at `distance`, and counts them.
    fn layer(
        &mut self,
        distance: usize,
        marks: u32,
        kernel: Kernel,
        last: &Blocks,
        next: &mut Blocks,
    ) -> u64 {
        let Self { graph, lines, slots, sides, .. } = self;
        let side = distance % sides.len();
        let (Side { planes, state }, cut) = (&mut sides[side], lines.cut);
        let source = Source { lines, slots, frontier: last.lines.items(), live: &last.flags };
        let states = state
            .lines
            .items_mut::<Line>()
            .par_chunks_mut(cut.lines * (1 + self.marks))
            .zip(&mut state.flags);
        let frontiers =
            next.lines.items_mut::<Line>().par_chunks_mut(cut.lines).zip(&mut next.flags);
        let pull = |(at, ((state, open), (frontier, live))): (usize, _)| {
            let (plane, block) = (planes[at / cut.blocks] as usize, at % cut.blocks);
            let is_start = distance == 0 && (plane, block) == (graph.goal, 0);
            kernel.run(Pull {
                source: &source,
                edges: graph.edges(plane),
                block,
                is_start,
                marks,
                state,
                open,
                frontier,
                live,
            })
        };
        states.zip(frontiers).enumerate().with_min_len(16).map(pull).sum()
    }

    /// One mark of each line in a block.
    #[inline(always)]
    pub fn marks(&self, plane: usize, block: usize, mark: usize) -> &[Line] {
        let lines = self.lines.cut.lines;
        let first = ((self.slots[plane] + block) * (1 + self.marks) + 1 + mark) * lines;
        &self.sides[side_of(self.graph, plane)].state.lines.items::<Line>()[first..][..lines]
    }
}

#[inline(always)]
fn side_of(graph: &Graph, plane: usize) -> usize {
    graph.colours.as_ref().map_or(0, |colours| colours[plane].into())
}

/// The last layer.
struct Source<'a> {
    lines: &'a Lines,
    slots: &'a [usize],
    frontier: &'a [Line],
    live: &'a [u64],
}

/// Finds one block's share of a layer.
struct Pull<'a> {
    source: &'a Source<'a>,
    edges: &'a [Edge],
    block: usize,
    is_start: bool,
    marks: u32,
    state: &'a mut [Line],
    open: &'a mut u64,
    frontier: &'a mut [Line],
    live: &'a mut u64,
}

impl Job for Pull<'_> {
    type Output = u64;

    #[inline(always)]
    fn run(self, operations: impl Operations) -> u64 {
        let Source { lines, slots, frontier: last, live: last_live } = *self.source;
        let (cut, open) = (lines.cut, *self.open);
        *self.live = 0;
        if open == 0 {
            return 0;
        }
        let mut reached = [[0; 6]; BLOCK_LINES];
        reached[0][0] = self.is_start.into();
        let mut touched = u64::from(self.is_start);
        for edge in self.edges {
            let first = slots[edge.plane as usize];
            if edge.reorder == 0 {
                let sources = &last[(first + self.block) * cut.lines..][..cut.lines];
                let fed = open & last_live[first + self.block];
                ones(fed).for_each(|line| merge(&mut reached[line], &sources[line]));
                touched |= fed;
            } else if cut.blocks > 1 || last_live[first] != 0 {
                let hops = lines.hops(edge.reorder, self.block);
                let is_live =
                    |hop: Hop| last_live[first + usize::from(hop.block)] >> hop.line() & 1;
                let fed = ones(open).fold(0, |fed, line| fed | is_live(hops[line]) << line);
                for line in ones(fed) {
                    let hop = hops[line];
                    let source = &last[(first + usize::from(hop.block)) * cut.lines + hop.line()];
                    match hop.shuffle() {
                        0 => merge(&mut reached[line], source),
                        id => merge(
                            &mut reached[line],
                            &operations.shuffle(source, &lines.shuffles[id]),
                        ),
                    }
                }
                touched |= fed;
            }
        }

        let (mut found, mut live, mut finished) = (0, 0, 0);
        for line in ones(touched) {
            let seen = &mut self.state[line];
            let fresh: Line = std::array::from_fn(|word| reached[line][word] & !seen[word]);
            merge(seen, &fresh);
            let count: u32 = fresh.iter().map(|word| word.count_ones()).sum();
            finished |= u64::from(*seen == lines.used) << line;
            live |= u64::from(count > 0) << line;
            found += u64::from(count);
            self.frontier[line] = fresh;
        }
        for mark in ones(self.marks.into()) {
            let marked = &mut self.state[(1 + mark) * cut.lines..][..cut.lines];
            ones(live).for_each(|line| merge(&mut marked[line], &self.frontier[line]));
        }
        (*self.live, *self.open) = (live, open & !finished);
        found
    }
}

#[inline(always)]
fn merge(into: &mut Line, from: &Line) {
    *into = std::array::from_fn(|word| into[word] | from[word]);
}
