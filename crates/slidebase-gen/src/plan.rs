//! What to build, and the steps that build it.

use std::{io::Write, ops::RangeInclusive};

use slidebase_core::{
    Board, Layout, Metric,
    format::{Header, Split},
    index::order,
};

use crate::{
    Error, Kernel,
    encode::DISTANCE_BITS,
    graph::{Graph, Regions},
    seal::Sealer,
    sweep::{Marks, Sweep},
};

/// Hears how much of the work is done, from 0 to 1, and returns `false` to stop it.
pub type Watch<'a> = &'a (dyn Fn(f64) -> bool + Sync);

const BIT_ONE: Marks<'static> = Marks { bits: 1, of: &|distance| distance >> 1 & 1 };

/// A table that is about to be built.
pub struct Plan {
    header: Header,
    /// For each group of a pattern table.
    regions: Vec<Regions>,
    kernel: Kernel,
}

impl Plan {
    /// A byte for each board. The goal has up to 12 cells.
    pub fn full(goal: Board, metric: Metric) -> Self {
        Self {
            header: Header::new(goal, metric, Layout::Full),
            regions: Vec::new(),
            kernel: Kernel::detect(),
        }
    }

    /// A bit for each board. The goal has up to 12 cells.
    pub fn compact(goal: Board) -> Self {
        Self {
            header: Header::new(goal, Metric::Stm, Layout::Compact),
            ..Self::full(goal, Metric::Stm)
        }
    }

    /// A bit for each placing of each group.
    pub fn patterns(goal: Board, split: Split) -> Self {
        let mut header = Header { split, ..Header::new(goal, Metric::Stm, Layout::Patterns) };
        let shape = header.shape();
        let regions: Vec<_> = (0..split.groups())
            .map(|group| Regions::new(shape, split.members(group).count()))
            .collect();
        header
            .regions
            .iter_mut()
            .zip(&regions)
            .for_each(|(count, regions)| *count = regions.len() as u32);
        Self { header, regions, kernel: Kernel::detect() }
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
        const HOPS_AND_BUFFERS: u64 = 24 << 20;
        let Header { metric, layout, split, .. } = self.header;
        let tiles = self.header.shape().tiles();
        let group = |(group, regions): (usize, &Regions)| {
            Sweep::bytes(split.members(group).count(), 2 * regions.len(), true, 1)
        };
        let marks = if layout == Layout::Full { DISTANCE_BITS } else { 1 };
        let largest_group = self.regions.iter().enumerate().map(group).max();
        HOPS_AND_BUFFERS
            + largest_group
                .unwrap_or_else(|| Sweep::bytes(tiles, tiles + 1, metric == Metric::Stm, marks))
    }

    /// Builds the table, and writes its whole file.
    pub fn write(&self, out: impl Write + Send, watch: Watch<'_>) -> Result<(), Error> {
        if self.header.layout == Layout::Patterns {
            self.write_patterns(out, watch)
        } else {
            self.write_complete(out, watch)
        }
    }

    /// The entries of the boards at these distances, in ascending order, found without a table.
    pub fn entries_at(
        &self,
        distances: RangeInclusive<u32>,
        watch: Watch<'_>,
    ) -> Result<Vec<usize>, Error> {
        let (graph, mut meter) =
            (self.complete_graph(), Meter::new(self.header.boards() as u64, watch));
        let marks = Marks { bits: 1, of: &|distance| distances.contains(&distance).into() };
        Ok(Sweep::run(&graph, &marks, self.kernel, &mut |found| meter.add(found))?
            .marked()
            .collect())
    }

    fn complete_graph(&self) -> Graph {
        Graph::complete(self.header.shape(), self.header.metric, self.header.ties)
    }

    fn write_complete(&self, out: impl Write + Send, watch: Watch<'_>) -> Result<(), Error> {
        let (graph, mut header) = (self.complete_graph(), self.header.clone());
        let mut meter = Meter::new((header.boards() + header.payload_bytes()) as u64, watch);
        let marks = match (header.layout, header.metric) {
            (Layout::Compact, _) => BIT_ONE,
            (_, Metric::Stm) => Marks { bits: DISTANCE_BITS, of: &|distance| distance / 2 },
            _ => Marks { bits: DISTANCE_BITS, of: &|distance| distance },
        };
        let sweep = Sweep::run(&graph, &marks, self.kernel, &mut |found| meter.add(found))?;
        header
            .counts
            .iter_mut()
            .zip(&sweep.counts)
            .for_each(|(stored, &count)| *stored = count as u32);

        let mut sealer = Sealer::new(out, &header);
        let sink = &mut |bytes: &[u8]| {
            meter.add(bytes.len() as u64).and_then(|()| Ok(sealer.write(bytes)?))
        };
        if header.layout == Layout::Full {
            sweep.write_full(self.kernel, sink)?
        } else {
            sweep.write_bits(sink)?
        }
        Ok(sealer.finish()?)
    }

    fn write_patterns(&self, out: impl Write + Send, watch: Watch<'_>) -> Result<(), Error> {
        let (shape, split) = (self.header.shape(), self.header.split);
        let entries = |(group, regions): (usize, &Regions)| {
            2 * regions.len() as u64 * u64::from(order::count(split.members(group).count()))
        };
        let mut meter = Meter::new(self.regions.iter().enumerate().map(entries).sum(), watch);
        let mut sealer = Sealer::new(out, &self.header);
        for (group, regions) in self.regions.iter().enumerate() {
            let graph = Graph::pattern(
                shape,
                regions,
                split.members(group).map(|tile| 1 << shape.home(tile)).sum(),
            );
            let sweep = Sweep::run(&graph, &BIT_ONE, self.kernel, &mut |found| meter.add(found))?;
            sealer.write(&regions.directory())?;
            sweep.write_bits(&mut |bytes| meter.add(0).and_then(|()| Ok(sealer.write(bytes)?)))?;
        }
        Ok(sealer.finish()?)
    }
}

/// Reports progress, and notices when the caller gives up.
struct Meter<'a> {
    done: u64,
    total: u64,
    watch: Watch<'a>,
}

impl<'a> Meter<'a> {
    fn new(total: u64, watch: Watch<'a>) -> Self {
        Self { done: 0, total, watch }
    }

    fn add(&mut self, work: u64) -> Result<(), Error> {
        self.done += work;
        if (self.watch)(self.done as f64 / self.total as f64) {
            Ok(())
        } else {
            Err(Error::Stopped)
        }
    }
}
