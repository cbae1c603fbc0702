//! The moves of a group of up to six tiles, which every group of as many tiles shares.
//!
//! Such a group has millions of planes on a large board, so this graph is more compact than `Graph`. A
//! *node* is a region with both of its planes. A move always changes the colour of the group's set of
//! cells, so the nodes fall into two *sides*, and every move leads from one side to the other.

use rayon::prelude::*;

use crate::{
    error::Error,
    kernel::Shuffle,
    memory,
    regions::Regions,
    reorder::{UNCHANGED, moved, shuffle_of},
};

/// Nodes in a *chunk*, the unit of work. The links of so many can be counted in 16 bits.
pub const CHUNK_NODES: usize = 1024;

/// A link has three bits for each of two places.
const PLACES: usize = 8;
const PLACE_PAIRS: usize = PLACES * PLACES;

/// A move: the node that it leads to on the other side, and the tile's old and new places in the order.
#[derive(Clone, Copy, Default)]
pub struct Link(u32);

impl Link {
    fn new(node: u32, old_place: usize, new_place: usize) -> Self {
        Self(node * PLACE_PAIRS as u32 + (old_place * PLACES + new_place) as u32)
    }

    #[inline(always)]
    pub fn node(self) -> usize {
        self.0 as usize / PLACE_PAIRS
    }

    /// Both places, as an index into `RegionGraph::shuffles`.
    #[inline(always)]
    pub fn places(self) -> usize {
        self.0 as usize % PLACE_PAIRS
    }

    #[inline(always)]
    pub fn tiles_passed(self) -> usize {
        (self.places() / PLACES).abs_diff(self.places() % PLACES)
    }
}

/// The links from a chunk of nodes.
pub struct ChunkLinks {
    pub links: Vec<Link>,
    /// Where each node's links end.
    pub ends: Vec<u16>,
}

/// Where a region is in the graph.
#[derive(Clone, Copy, Default)]
pub struct Node {
    pub side: u8,
    /// Its number on that side.
    pub number: u32,
}

pub struct RegionGraph<'a> {
    pub regions: &'a Regions,
    /// Each region's node.
    pub nodes: Vec<Node>,
    /// The chunks of each side.
    pub sides: [Vec<ChunkLinks>; 2],
    /// What a move does to the bits of a plane, by `Link::places`.
    pub shuffles: Vec<Shuffle>,
}

impl<'a> RegionGraph<'a> {
    pub fn new(regions: &'a Regions) -> Result<Self, Error> {
        let mut nodes = memory::filled(regions.list.len(), Node::default())?;
        let mut regions_by_side = [Vec::new(), Vec::new()];
        for (region, node) in nodes.iter_mut().enumerate() {
            let side = regions.list[region].set.colour(regions.size);
            let members = &mut regions_by_side[usize::from(side)];
            *node = Node { side, number: members.len() as u32 };
            members.push(region);
        }

        let mut sides = [Vec::new(), Vec::new()];
        for (side, members) in sides.iter_mut().zip(regions_by_side) {
            let chunks = members.par_chunks(CHUNK_NODES);
            let chunks: Vec<_> = chunks.map(|chunk| links_from(chunk, regions, &nodes)).collect();
            *side = chunks.into_iter().collect::<Result<_, _>>()?;
        }

        // No link has a place past the last tile's, so any shuffle will do for those.
        let last_place = regions.tiles - 1;
        let shuffle = |places: usize| {
            let old_place = last_place.min(places / PLACES);
            let new_place = last_place.min(places % PLACES);
            shuffle_of(regions.tiles, moved(UNCHANGED, old_place, new_place))
        };
        Ok(Self { regions, nodes, sides, shuffles: (0..PLACE_PAIRS).map(shuffle).collect() })
    }
}

/// The links from the regions that have these numbers.
fn links_from(chunk: &[usize], regions: &Regions, nodes: &[Node]) -> Result<ChunkLinks, Error> {
    // Each tile can go at most four ways.
    let mut links = memory::with_capacity(4 * regions.tiles * chunk.len())?;
    let mut ends = Vec::with_capacity(chunk.len());
    for &region in chunk {
        regions.steps(region).for_each(|step| {
            links.push(Link::new(nodes[step.region].number, step.old_place, step.new_place));
        });
        ends.push(links.len() as u16);
    }
    Ok(ChunkLinks { links, ends })
}
