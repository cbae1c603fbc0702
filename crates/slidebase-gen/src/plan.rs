//! What to build, and the steps that build it.

use std::{io::Write, ops::RangeInclusive};

use slidebase_core::{
    Grid, Layout, Metric,
    format::{Groups, Header, Pattern, Version},
    index::Shape,
    puzzle::{Classes, Puzzle},
};

use crate::{
    class_search::ClassSearch,
    encode::DISTANCE_BITS,
    error::Error,
    graph::Graph,
    kernel::Kernel,
    line::LOW_TILES,
    plane_search::{Marks, PlaneSearch},
    progress::{Progress, Watch},
    region_graph::RegionGraph,
    regions::Regions,
    small_group_search,
    writer::{Output, Sink, TableWriter},
};

/// What a compact table and a pattern table keep of a distance.
const BIT_ONE: Marks<'static> = Marks { count: 1, of_distance: &|distance| distance >> 1 & 1 };
/// What a full table keeps in `stm`, where the blank's cell gives bit 0.
const HALF_DISTANCE: Marks<'static> =
    Marks { count: DISTANCE_BITS, of_distance: &|distance| distance / 2 };
/// What a full table keeps in `mtm`.
const WHOLE_DISTANCE: Marks<'static> =
    Marks { count: DISTANCE_BITS, of_distance: &|distance| distance };

/// Memory that a build needs beside its bitsets: the moves of lines, and the buffers for writing.
const OVERHEAD_BYTES: u64 = 24 << 20;

/// How much of a table of classes is written between two chances to stop.
const BYTES_BETWEEN_STOPS: usize = 8 << 20;

/// A table that is about to be built.
pub struct Plan {
    header: Header,
    kind: Kind,
    kernel: Kernel,
}

/// Which search makes a table.
enum Kind {
    /// A full or a compact table.
    Complete,
    /// A pattern table, with one item for each number of tiles that some group has.
    Patterns { group_sizes: Vec<GroupSize>, entries: u64 },
    /// A table of these classes.
    Classes(Classes),
}

/// What all the groups with one number of tiles share.
struct GroupSize {
    regions: Regions,
    directory: Vec<u8>,
}

impl Plan {
    /// A byte for each board. The goal has up to 12 cells.
    pub fn full(goal: Grid, metric: Metric) -> Self {
        Self::new(Header::full(goal, metric), Kind::Complete)
    }

    /// A bit for each board. The goal has up to 12 cells.
    pub fn compact(goal: Grid) -> Self {
        Self::new(Header::compact(goal), Kind::Complete)
    }

    /// A bit for each placing of each group.
    pub fn patterns(version: Version, goal: Grid, mut groups: Groups) -> Self {
        let mut group_sizes = Vec::new();
        for tiles in groups.tile_counts() {
            let regions = Regions::new(Shape::of(&goal).size, tiles);
            let (size, directory) = regions.directory(version);
            groups.set_directory_size(tiles, size);
            group_sizes.push(GroupSize { regions, directory });
        }
        let entries = groups.patterns.iter().map(|&pattern| groups.entries(pattern)).sum();
        Self::new(
            Header::of_patterns(version, goal, groups),
            Kind::Patterns { group_sizes, entries },
        )
    }

    /// A byte for each board of the `stored` classes, which serve the puzzle.
    pub fn classes(puzzle: &Puzzle, stored: Classes) -> Self {
        Self::new(Header::of_classes(puzzle, stored), Kind::Classes(stored))
    }

    fn new(header: Header, kind: Kind) -> Self {
        Self { header, kind, kernel: Kernel::detect() }
    }

    /// Uses these instructions, and not the fastest.
    #[must_use]
    pub fn with_kernel(self, kernel: Kernel) -> Self {
        Self { kernel, ..self }
    }

    /// The table's header, but for its counts.
    pub fn header(&self) -> &Header {
        &self.header
    }

    /// About how much memory the build takes, in bytes.
    pub fn memory(&self) -> u64 {
        let search_bytes = match &self.kind {
            Kind::Complete => {
                let shape = self.header.shape();
                let has_colours = self.header.metric == Metric::Stm;
                let marks = self.complete_marks().count;
                PlaneSearch::bytes(shape.tiles(), shape.size.cells(), has_colours, marks)
            }
            Kind::Patterns { group_sizes, .. } => {
                group_sizes.iter().map(GroupSize::search_bytes).max().unwrap_or(0)
            }
            Kind::Classes(stored) => ClassSearch::bytes(stored),
        };
        OVERHEAD_BYTES + search_bytes
    }

    /// Builds the table, and writes its whole file.
    pub fn write(&self, mut out: impl Write + Send, watch: Watch<'_>) -> Result<(), Error> {
        // The rest is not generic, so that it is compiled once and not for each kind of output.
        self.write_to(&mut out, watch)
    }

    /// The entries of the boards at these distances, in ascending order, found without a table.
    pub fn entries_at(
        &self,
        distances: RangeInclusive<u32>,
        watch: Watch<'_>,
    ) -> Result<Vec<usize>, Error> {
        let graph = self.complete_graph();
        let progress = Progress::new(self.header.boards() as u64, watch);
        let marks =
            Marks { count: 1, of_distance: &|distance| distances.contains(&distance).into() };
        Ok(PlaneSearch::run(&graph, &marks, self.kernel, &progress)?.marked())
    }

    fn complete_graph(&self) -> Graph {
        Graph::complete(self.header.shape(), self.header.metric, self.header.ties)
    }

    fn complete_marks(&self) -> Marks<'static> {
        match (self.header.layout(), self.header.metric) {
            (Layout::Compact, _) => BIT_ONE,
            (_, Metric::Stm) => HALF_DISTANCE,
            _ => WHOLE_DISTANCE,
        }
    }

    fn write_to(&self, out: Output<'_>, watch: Watch<'_>) -> Result<(), Error> {
        match &self.kind {
            Kind::Complete => self.write_complete(out, watch),
            Kind::Patterns { group_sizes, entries } => {
                self.write_patterns(group_sizes, out, &Progress::new(*entries, watch))
            }
            Kind::Classes(stored) => self.write_classes(*stored, out, watch),
        }
    }

    fn write_complete(&self, out: Output<'_>, watch: Watch<'_>) -> Result<(), Error> {
        let work = self.header.boards() + self.header.payload_bytes();
        let progress = Progress::new(work as u64, watch);
        let graph = self.complete_graph();
        let search = PlaneSearch::run(&graph, &self.complete_marks(), self.kernel, &progress)?;

        let mut writer = TableWriter::new(out, &self.header.clone().with_counts(&search.counts));
        let sink = &mut |bytes: &[u8]| {
            progress.add(bytes.len() as u64)?;
            writer.write(bytes)
        };
        if self.header.layout() == Layout::Full {
            search.write_full(self.kernel, sink)?;
        } else {
            search.write_bits(sink)?;
        }
        writer.finish()
    }

    fn write_classes(
        &self,
        stored: Classes,
        out: Output<'_>,
        watch: Watch<'_>,
    ) -> Result<(), Error> {
        // The one unit more keeps the work short of done until the file is written.
        let progress = Progress::new(stored.boards() + 1, watch);
        let search = ClassSearch::run(stored, self.header.metric, &progress)?;

        let mut writer = TableWriter::new(out, &self.header.clone().with_counts(&search.counts));
        for bytes in search.entries().chunks(BYTES_BETWEEN_STOPS) {
            progress.check_stop()?;
            writer.write(bytes)?;
        }
        writer.finish()?;
        progress.finish()
    }

    fn write_patterns(
        &self,
        group_sizes: &[GroupSize],
        out: Output<'_>,
        progress: &Progress<'_>,
    ) -> Result<(), Error> {
        let mut writer = TableWriter::new(out, &self.header);
        let mut searches: Vec<_> = group_sizes.iter().map(GroupSearch::new).collect();
        let mut written = 0;
        for section in self.header.sections() {
            let pattern = section.pattern;
            let search = searches.iter_mut().find(|search| search.tiles() == pattern.tiles());
            let Some(search) = search else { continue };

            // A directory that patterns share has been written before the first of them.
            let has_own_directory = section.records.start == written;
            if has_own_directory {
                writer.write(&search.shared.directory)?;
            }
            search.write_bits(pattern, self.kernel, progress, &mut |bytes| {
                progress.check_stop()?;
                writer.write(bytes)
            })?;
            written = section.bits.end;
        }
        writer.finish()
    }
}

impl GroupSize {
    /// Whether a plane of its groups is a single line.
    fn is_small(&self) -> bool {
        self.regions.tiles <= LOW_TILES
    }

    /// About how much memory the search for one of its groups takes.
    fn search_bytes(&self) -> u64 {
        if self.is_small() {
            return small_group_search::bytes(&self.regions);
        }
        let planes = 2 * self.regions.list.len();
        PlaneSearch::bytes(self.regions.tiles, planes, true, BIT_ONE.count)
    }
}

/// Searches the groups that have one number of tiles.
struct GroupSearch<'a> {
    shared: &'a GroupSize,
    /// Small groups all use one graph, which is made for the first of them.
    small_graph: Option<RegionGraph<'a>>,
}

impl<'a> GroupSearch<'a> {
    fn new(shared: &'a GroupSize) -> Self {
        Self { shared, small_graph: None }
    }

    fn tiles(&self) -> usize {
        self.shared.regions.tiles
    }

    /// Writes bit 1 of the value of each of a pattern's entries.
    fn write_bits(
        &mut self,
        pattern: Pattern,
        kernel: Kernel,
        progress: &Progress<'_>,
        sink: Sink<'_>,
    ) -> Result<(), Error> {
        let regions = &self.shared.regions;
        if !self.shared.is_small() {
            let graph = Graph::pattern(regions, pattern);
            return PlaneSearch::run(&graph, &BIT_ONE, kernel, progress)?.write_bits(sink);
        }
        let graph = match &mut self.small_graph {
            Some(graph) => graph,
            unmade => unmade.insert(RegionGraph::new(regions)?),
        };
        small_group_search::write_bits(graph, pattern, kernel, progress, sink)
    }
}
