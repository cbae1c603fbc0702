//! The breadth-first search over the planes of a `Graph`.
//!
//! For each board it keeps a bit that says whether it has been seen, and some *marks*: the bits of its
//! distance that the table needs.

use std::mem;

use rayon::prelude::*;

use crate::{
    error::Error,
    graph::{Edge, Graph},
    kernel::{Job, Kernel, Operations},
    line::{self, BLOCK_LINES, LINE_WORDS, Line, PlaneSize, merge, ones},
    line_moves::LineMoves,
    memory::{self, Zeroed},
    progress::Progress,
};

/// The fewest blocks that are worth a task of their own.
const MIN_TASK_BLOCKS: usize = 16;

/// What to record of each board's distance.
pub struct Marks<'a> {
    /// How many marks a board has.
    pub count: usize,
    /// Its marks, from the lowest bit.
    pub of_distance: &'a dyn Fn(u32) -> u32,
}

/// The planes of one colour. A layer lies wholly on one side, and is reached from the other.
/// Where planes have no colours there is one side.
struct Side {
    planes: Vec<u32>,
    /// Each block has its lines of boards seen, and then as many lines for each mark.
    state: Zeroed,
    /// For each block, a bit for each line that has unseen boards.
    unfinished: Vec<u64>,
}

/// The boards at one distance.
struct Layer {
    lines: Zeroed,
    /// For each block, a bit for each line that has boards. The other lines hold stale bits.
    occupied: Vec<u64>,
}

impl Layer {
    /// An empty layer, with room for a side's boards.
    fn new(side: &Side, size: PlaneSize) -> Result<Self, Error> {
        let blocks = side.planes.len() * size.blocks;
        let lines = Zeroed::new(blocks * size.block_lines * LINE_WORDS)?;
        Ok(Self { lines, occupied: memory::filled(blocks, 0)? })
    }
}

/// A finished search.
pub struct PlaneSearch<'a> {
    pub graph: &'a Graph,
    pub moves: LineMoves,
    /// The number of boards at each distance.
    pub counts: Vec<u32>,
    sides: Vec<Side>,
    /// Each plane's first block on its side.
    first_blocks: Vec<usize>,
    mark_count: usize,
}

impl<'a> PlaneSearch<'a> {
    /// About how much memory a search takes.
    pub fn bytes(tiles: usize, planes: usize, has_colours: bool, mark_count: usize) -> u64 {
        // With colours, each of the two layers covers only half of the planes.
        let layers = if has_colours { 1 } else { 2 };
        let bitsets = 1 + mark_count + layers;
        let lines = planes * PlaneSize::new(tiles).lines();
        lines as u64 * (size_of::<Line>() * bitsets) as u64
    }

    /// Searches the whole graph.
    pub fn run(
        graph: &'a Graph,
        marks: &Marks<'_>,
        kernel: Kernel,
        progress: &Progress<'_>,
    ) -> Result<Self, Error> {
        let mut search = Self::new(graph, marks.count)?;
        let size = search.moves.size;
        let mut next = Layer::new(&search.sides[0], size)?;
        let mut last = Layer::new(&search.sides[search.sides.len() - 1], size)?;
        for distance in 0.. {
            let layer_marks = (marks.of_distance)(distance as u32);
            let found = search.find_layer(distance, layer_marks, kernel, &last, &mut next);
            if found == 0 {
                break;
            }
            search.counts.push(found as u32);
            progress.add(found)?;
            mem::swap(&mut last, &mut next);
        }
        Ok(search)
    }

    fn new(graph: &'a Graph, mark_count: usize) -> Result<Self, Error> {
        let moves = LineMoves::new(graph)?;
        let size = moves.size;

        let side_count = if graph.colours.is_some() { 2 } else { 1 };
        let mut planes_by_side = vec![Vec::new(); side_count];
        let mut first_blocks = Vec::with_capacity(graph.planes());
        for plane in 0..graph.planes() {
            let planes = &mut planes_by_side[side_of(graph, plane)];
            first_blocks.push(planes.len() * size.blocks);
            planes.push(plane as u32);
        }

        let mut sides = Vec::new();
        for planes in planes_by_side {
            let blocks = planes.len() * size.blocks;
            let state = Zeroed::new(blocks * size.block_lines * (1 + mark_count) * LINE_WORDS)?;
            let every_line = (1 << size.block_lines) - 1;
            sides.push(Side { planes, state, unfinished: memory::filled(blocks, every_line)? });
        }
        Ok(Self { graph, moves, counts: Vec::new(), sides, first_blocks, mark_count })
    }

    /// Finds the boards at `distance`, gives them these marks, and counts them.
    fn find_layer(
        &mut self,
        distance: usize,
        marks: u32,
        kernel: Kernel,
        last: &Layer,
        next: &mut Layer,
    ) -> u64 {
        let graph = self.graph;
        let size = self.moves.size;
        let last = LastLayer {
            moves: &self.moves,
            first_blocks: &self.first_blocks,
            lines: last.lines.items(),
            occupied: &last.occupied,
        };
        let side_number = distance % self.sides.len();
        let Side { planes, state, unfinished } = &mut self.sides[side_number];

        let blocks = (
            state.items_mut::<Line>().par_chunks_mut(size.block_lines * (1 + self.mark_count)),
            unfinished,
            next.lines.items_mut::<Line>().par_chunks_mut(size.block_lines),
            &mut next.occupied,
        );
        let blocks = blocks.into_par_iter().enumerate().with_min_len(MIN_TASK_BLOCKS);
        let found = blocks.map(|(number, (state, unfinished, layer, occupied))| {
            let plane = planes[number / size.blocks] as usize;
            let block = number % size.blocks;
            kernel.run(FindInBlock {
                last: &last,
                edges: graph.edges(plane),
                block,
                starts_at_goal: distance == 0 && plane == graph.goal && block == 0,
                marks,
                state,
                unfinished,
                layer,
                occupied,
            })
        });
        found.sum()
    }

    /// One mark of each line in a block.
    #[inline(always)]
    pub fn marks(&self, plane: usize, block: usize, mark: usize) -> &[Line] {
        let block_lines = self.moves.size.block_lines;
        let block_on_side = self.first_blocks[plane] + block;
        let first = (block_on_side * (1 + self.mark_count) + 1 + mark) * block_lines;
        &self.sides[side_of(self.graph, plane)].state.items::<Line>()[first..][..block_lines]
    }
}

#[inline(always)]
fn side_of(graph: &Graph, plane: usize) -> usize {
    graph.colour(plane).unwrap_or(0).into()
}

/// The last layer, with what it takes to find a line's neighbours in it.
struct LastLayer<'a> {
    moves: &'a LineMoves,
    first_blocks: &'a [usize],
    lines: &'a [Line],
    occupied: &'a [u64],
}

/// Finds one block's share of a layer, and counts it.
struct FindInBlock<'a> {
    last: &'a LastLayer<'a>,
    edges: &'a [Edge],
    /// Its number in its plane.
    block: usize,
    starts_at_goal: bool,
    marks: u32,
    /// Its part of a `Side`.
    state: &'a mut [Line],
    unfinished: &'a mut u64,
    /// Its part of the new `Layer`.
    layer: &'a mut [Line],
    occupied: &'a mut u64,
}

impl Job for FindInBlock<'_> {
    type Output = u64;

    #[inline(always)]
    fn run(self, operations: impl Operations) -> u64 {
        *self.occupied = 0;
        if *self.unfinished == 0 {
            return 0;
        }
        let mut reached = [[0; LINE_WORDS]; BLOCK_LINES];
        reached[0][0] = self.starts_at_goal.into();
        let touched = u64::from(self.starts_at_goal) | self.reach(operations, &mut reached);
        self.keep_unseen(&reached, touched)
    }
}

impl FindInBlock<'_> {
    /// Adds to `reached` the boards that have a neighbour in the last layer. Returns a bit for each line
    /// that it added to.
    #[inline(always)]
    fn reach(&self, operations: impl Operations, reached: &mut [Line; BLOCK_LINES]) -> u64 {
        let LastLayer { moves, first_blocks, lines, occupied } = *self.last;
        let PlaneSize { blocks, block_lines, .. } = moves.size;
        let unfinished = *self.unfinished;
        let mut touched = 0;
        for edge in self.edges {
            let first_block = first_blocks[edge.plane as usize];
            if edge.reorder == 0 {
                // Each line's neighbour has the same place in the other plane.
                let block = first_block + self.block;
                let neighbours = &lines[block * block_lines..][..block_lines];
                let wanted = unfinished & occupied[block];
                for line in ones(wanted) {
                    merge(&mut reached[line], &neighbours[line]);
                }
                touched |= wanted;
                continue;
            }
            if blocks == 1 && occupied[first_block] == 0 {
                continue;
            }

            // Choosing the lines first spares a branch that cannot be predicted.
            let line_moves = moves.of_block(edge.reorder, self.block);
            let mut wanted = 0;
            for line in ones(unfinished) {
                let to = line_moves[line];
                wanted |= (occupied[first_block + to.block()] >> to.line() & 1) << line;
            }
            for line in ones(wanted) {
                let to = line_moves[line];
                let neighbour = &lines[(first_block + to.block()) * block_lines + to.line()];
                if to.shuffle() == 0 {
                    merge(&mut reached[line], neighbour);
                } else {
                    let shuffled = operations.shuffle(neighbour, &moves.shuffles[to.shuffle()]);
                    merge(&mut reached[line], &shuffled);
                }
            }
            touched |= wanted;
        }
        touched
    }

    /// Puts the reached boards that are new into the layer, marks them, and counts them.
    #[inline(always)]
    fn keep_unseen(self, reached: &[Line; BLOCK_LINES], touched: u64) -> u64 {
        let moves = self.last.moves;
        let block_lines = moves.size.block_lines;
        let mut found = 0;
        let mut occupied = 0;
        let mut finished = 0;
        for line in ones(touched) {
            let seen = &mut self.state[line];
            let new = line::without(&reached[line], seen);
            merge(seen, &new);
            let count = line::count(&new);
            finished |= u64::from(*seen == moves.full_line) << line;
            occupied |= u64::from(count > 0) << line;
            found += u64::from(count);
            self.layer[line] = new;
        }
        for mark in ones(self.marks.into()) {
            let marked = &mut self.state[(1 + mark) * block_lines..][..block_lines];
            for line in ones(occupied) {
                merge(&mut marked[line], &self.layer[line]);
            }
        }
        *self.occupied = occupied;
        *self.unfinished &= !finished;
        found
    }
}
