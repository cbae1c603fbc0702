//! The planes of a search, and the moves between them.

use std::collections::HashMap;

use slidebase_core::{Direction, Metric, index::Shape};

use crate::kernel::ones;

/// How a move reorders the tiles: nibble `i` is the old place of the tile now in place `i`.
pub type Reorder = u64;

const UNCHANGED: Reorder = 0xfedc_ba98_7654_3210;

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
                    reorder = slide(reorder, !(1 << blank), next, blank);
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
    pub fn pattern(shape: Shape, regions: &Regions, home: u16) -> Self {
        let colour_of =
            |set: u16| cells_in(set ^ home).fold(0, |odd, cell| odd ^ shape.colour(cell));
        let (mut graph, mut colours) = (Builder::new(home.count_ones() as usize), Vec::new());
        for (&(set, region), odd) in
            regions.list.iter().flat_map(|region| [(region, 0), (region, 1)])
        {
            for (to, direction) in
                cells_in(region).flat_map(|cell| Direction::ALL.map(|d| (cell, d)))
            {
                if let Some(from) =
                    shape.neighbour(to, direction).filter(|from| set >> from & 1 == 1)
                {
                    let passed = place(set, from).abs_diff(place(set ^ 1 << from, to));
                    let region = regions.find(set ^ 1 << from ^ 1 << to, from);
                    graph.edge(
                        2 * region + (odd + passed) % 2,
                        slide(UNCHANGED, set, from, to),
                        direction,
                    );
                }
            }
            graph.end_plane();
            colours.push(colour_of(set));
        }
        graph.finish(2 * regions.find(home, shape.blank), Some(colours))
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
fn slide(order: Reorder, set: u16, from: usize, to: usize) -> Reorder {
    let (old, new) = (4 * place(set, from), 4 * place(set ^ 1 << from, to));
    let below = |shift: usize| (1_u64 << shift) - 1;
    let others = order & below(old) | order >> 4 & !below(old);
    others & below(new) | (order >> old & 15) << new | (others & !below(new)) << 4
}

/// How many cells of a set come before this one.
fn place(set: u16, cell: usize) -> usize {
    (set & ((1 << cell) - 1)).count_ones() as usize
}

fn cells_in(set: u16) -> impl Iterator<Item = usize> {
    ones(set.into())
}

/// Every set of cells that a group can occupy, with each region of free cells that it leaves.
pub struct Regions {
    /// By ascending set, and then by the region's first cell.
    list: Vec<(u16, u16)>,
    /// For each set, its first place in `list`.
    first: Vec<u32>,
}

impl Regions {
    pub fn new(shape: Shape, tiles: usize) -> Self {
        let cells = shape.size.cells();
        let next_to = |cell| {
            Direction::ALL.iter().filter_map(|&d| shape.neighbour(cell, d)).map(|c| 1 << c).sum()
        };
        let around: Vec<u16> = (0..cells).map(next_to).collect();
        let all = u16::MAX >> (16 - cells);
        let (mut list, mut first) = (Vec::new(), vec![0; 1 << cells]);
        for set in (0..=all).filter(|set| set.count_ones() as usize == tiles) {
            first[usize::from(set)] = list.len() as u32;
            let mut free = all & !set;
            while free != 0 {
                let (mut region, mut grown) = (0, 1 << free.trailing_zeros());
                while grown != region {
                    region = grown;
                    grown =
                        cells_in(region).fold(region, |grown, cell| grown | around[cell] & free);
                }
                list.push((set, region));
                free ^= region;
            }
        }
        Self { list, first }
    }

    pub fn len(&self) -> usize {
        self.list.len()
    }

    fn find(&self, set: u16, blank: usize) -> usize {
        let first = self.first[usize::from(set)] as usize;
        first + self.list[first..].iter().take_while(|(_, region)| region >> blank & 1 == 0).count()
    }

    /// For each set: the number of its first region, then three bits a cell for the cell's region.
    pub fn directory(&self) -> Vec<u8> {
        let record = |regions: &[(u16, u16)]| {
            let cells = (0..).zip(regions).flat_map(|(n, &(_, region))| {
                cells_in(region).map(move |cell| n << (16 + 3 * cell))
            });
            cells.fold(u64::from(self.first[usize::from(regions[0].0)]), |record, cell: u64| {
                record | cell
            })
        };
        self.list
            .chunk_by(|a, b| a.0 == b.0)
            .flat_map(|regions| record(regions).to_le_bytes())
            .collect()
    }
}
