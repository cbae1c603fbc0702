//! The planes of a search, and the moves between them.

use slidebase_core::{
    Direction, Metric,
    format::Pattern,
    index::{CellSet, Shape},
};

use crate::{
    regions::Regions,
    reorder::{self, Reorder, UNCHANGED},
};

/// A move from a plane.
#[derive(Clone, Copy)]
pub struct Edge {
    /// The plane that it leads to.
    pub plane: u32,
    /// An index into `Graph::reorders`, where 0 leaves the order alone.
    pub reorder: u16,
    pub direction: Direction,
}

pub struct Graph {
    /// The number of tiles whose order a plane tracks.
    pub tiles: usize,
    /// The plane whose first bit is the goal.
    pub goal: usize,
    /// Each plane's *colour*, its distance from the goal modulo 2, if all its boards agree on that.
    pub colours: Option<Vec<u8>>,
    /// Each different way in which a move reorders the tiles.
    pub reorders: Vec<Reorder>,
    edges: Vec<Edge>,
    /// Where each plane's edges start, and where the last plane's end.
    starts: Vec<usize>,
}

impl Graph {
    /// A plane for each cell of the blank, with its moves in the order of `ties`.
    pub fn complete(shape: Shape, metric: Metric, ties: [Direction; 4]) -> Self {
        let cells = shape.size.cells();
        let mut graph = Self::empty(shape.tiles(), shape.blank);
        for start in 0..cells {
            for direction in ties {
                let mut blank = start;
                let mut reorder = UNCHANGED;
                for _ in 0..metric.reach() {
                    let Some(tile) = shape.neighbour(blank, direction) else { break };
                    reorder = after_step(reorder, blank, tile);
                    blank = tile;
                    graph.add_edge(blank, reorder, direction);
                }
            }
            graph.end_plane();
        }
        if metric == Metric::Stm {
            graph.colours = Some((0..cells).map(|cell| shape.colour(cell)).collect());
        }
        graph
    }

    /// Two planes, for even and odd orders, for each region of a group.
    pub fn pattern(regions: &Regions, pattern: Pattern) -> Self {
        let mut graph = Self::empty(regions.tiles, 2 * regions.home(pattern));
        let home_colour = pattern.home.colour(regions.size);
        let mut colours = Vec::new();
        for (number, region) in regions.list.iter().enumerate() {
            for parity in 0..2 {
                for step in regions.steps(number) {
                    let tiles_passed = step.old_place.abs_diff(step.new_place);
                    let plane = 2 * step.region + (parity + tiles_passed) % 2;
                    let reorder = reorder::moved(UNCHANGED, step.old_place, step.new_place);
                    // No parent is stored, so the direction does not matter.
                    graph.add_edge(plane, reorder, Direction::Down);
                }
                graph.end_plane();
                colours.push(region.set.colour(regions.size) ^ home_colour);
            }
        }
        graph.colours = Some(colours);
        graph
    }

    pub fn planes(&self) -> usize {
        self.starts.len() - 1
    }

    #[inline]
    pub fn edges(&self, plane: usize) -> &[Edge] {
        &self.edges[self.starts[plane]..self.starts[plane + 1]]
    }

    /// A plane's colour, if planes have them.
    #[inline(always)]
    pub fn colour(&self, plane: usize) -> Option<u8> {
        self.colours.as_ref().map(|colours| colours[plane])
    }

    fn empty(tiles: usize, goal: usize) -> Self {
        let reorders = vec![UNCHANGED];
        Self { tiles, goal, colours: None, reorders, edges: Vec::new(), starts: vec![0] }
    }

    /// Adds an edge from the plane that is being built.
    fn add_edge(&mut self, to_plane: usize, reorder: Reorder, direction: Direction) {
        // There are a few dozen reorderings at most.
        let number = self.reorders.iter().position(|&known| known == reorder);
        let number = number.unwrap_or(self.reorders.len());
        if number == self.reorders.len() {
            self.reorders.push(reorder);
        }
        self.edges.push(Edge { plane: to_plane as u32, reorder: number as u16, direction });
    }

    fn end_plane(&mut self) {
        self.starts.push(self.edges.len());
    }
}

/// A reordering after the tile in one cell has slid into the blank's.
fn after_step(reorder: Reorder, blank: usize, tile: usize) -> Reorder {
    let occupied = CellSet(!(1 << blank));
    let old_place = occupied.place(tile);
    let new_place = occupied.moved(tile, blank).place(blank);
    reorder::moved(reorder, old_place, new_place)
}
