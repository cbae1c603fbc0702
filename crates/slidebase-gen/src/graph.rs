//! The planes of a search, and the moves between them.

use std::collections::HashMap;

use slidebase_core::{
    Direction, Metric,
    format::Pattern,
    index::{CellSet, Shape},
};

use crate::regions::Regions;

/// How a move reorders the tiles: nibble `i` is the old place of the tile now in place `i`.
pub type Reorder = u64;

pub const UNCHANGED: Reorder = 0xfedc_ba98_7654_3210;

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
    /// Each plane's distance from the goal modulo 2, if all its boards agree on that.
    pub colours: Option<Vec<u8>>,
    pub reorders: Vec<Reorder>,
    edges: Vec<Edge>,
    /// Where each plane's edges start, and where the last plane's end.
    starts: Vec<usize>,
}

impl Graph {
    /// A plane for each cell of the blank, with its moves in the order of `ties`.
    pub fn complete(shape: Shape, metric: Metric, ties: [Direction; 4]) -> Self {
        let cells = shape.size.cells();
        let mut graph = Builder::new(shape.tiles());
        for start in 0..cells {
            for direction in ties {
                let (mut blank, mut reorder) = (start, UNCHANGED);
                while let Some(next) = shape.neighbour(blank, direction) {
                    reorder = slide(reorder, CellSet(!(1 << blank)), next, blank);
                    graph.edge(next, reorder, direction);
                    blank = next;
                    if metric == Metric::Stm {
                        break;
                    }
                }
            }
            graph.end_plane();
        }
        let colours =
            (metric == Metric::Stm).then(|| (0..cells).map(|cell| shape.colour(cell)).collect());
        graph.finish(shape.blank, colours)
    }

    /// Two planes, for even and odd orders, for each region of a group.
    pub fn pattern(regions: &Regions, pattern: Pattern) -> Self {
        let (mut graph, mut colours) = (Builder::new(regions.tiles), Vec::new());
        for (number, region) in regions.list.iter().enumerate() {
            for odd in 0..2 {
                for step in regions.steps(number) {
                    // No parent is stored, so the direction does not matter.
                    let plane = 2 * step.region + (odd + step.old.abs_diff(step.new)) % 2;
                    graph.edge(plane, moved(UNCHANGED, step.old, step.new), Direction::Down);
                }
                graph.end_plane();
                colours.push(region.set.colour(regions.size) ^ pattern.home.colour(regions.size));
            }
        }
        graph.finish(2 * regions.home(pattern), Some(colours))
    }

    pub fn planes(&self) -> usize {
        self.starts.len() - 1
    }

    #[inline]
    pub fn edges(&self, plane: usize) -> &[Edge] {
        &self.edges[self.starts[plane]..self.starts[plane + 1]]
    }
}

struct Builder {
    graph: Graph,
    known: HashMap<Reorder, u16>,
}

impl Builder {
    fn new(tiles: usize) -> Self {
        let graph = Graph {
            tiles,
            goal: 0,
            colours: None,
            reorders: vec![UNCHANGED],
            edges: Vec::new(),
            starts: vec![0],
        };
        Self { graph, known: HashMap::from([(UNCHANGED, 0)]) }
    }

    fn edge(&mut self, plane: usize, reorder: Reorder, direction: Direction) {
        let reorder = *self.known.entry(reorder).or_insert_with(|| {
            self.graph.reorders.push(reorder);
            self.graph.reorders.len() as u16 - 1
        });
        self.graph.edges.push(Edge { plane: plane as u32, reorder, direction });
    }

    fn end_plane(&mut self) {
        self.graph.starts.push(self.graph.edges.len());
    }

    fn finish(self, goal: usize, colours: Option<Vec<u8>>) -> Graph {
        Graph { goal, colours, ..self.graph }
    }
}

/// The order after the tile in cell `from`, one of those in `set`, has moved to cell `to`.
fn slide(order: Reorder, set: CellSet, from: usize, to: usize) -> Reorder {
    moved(order, set.place(from), set.moved(from, to).place(to))
}

/// The order after the tile in one place has gone to another.
pub fn moved(order: Reorder, old: usize, new: usize) -> Reorder {
    let (old, new, below) = (4 * old, 4 * new, |shift: usize| (1_u64 << shift) - 1);
    let others = order & below(old) | order >> 4 & !below(old);
    others & below(new) | (order >> old & 15) << new | (others & !below(new)) << 4
}
