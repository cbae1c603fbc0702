//! What to build, and the steps that build it.

use std::{io::Write, ops::RangeInclusive, sync::atomic::Ordering::Relaxed};

use portable_atomic::AtomicU64;
use slidebase_core::{
    Grid, Layout, Metric,
    format::{Groups, Header, Version},
    puzzle::{Classes, Target},
};

use crate::{
    Error, Kernel,
    classes::ClassSweep,
    encode::DISTANCE_BITS,
    graph::Graph,
    lines::LOW_TILES,
    regions::Regions,
    seal::Sealer,
    small_groups::Web,
    sweep::{Marks, Sweep},
};

/// Hears how much of the work is done, from 0 to 1, and returns `false` to stop it.
pub type Watch<'a> = &'a (dyn Fn(f64) -> bool + Sync);

const BIT_ONE: Marks<'static> = Marks { bits: 1, of: &|distance| distance >> 1 & 1 };

/// A table that is about to be built.
pub struct Plan {
    header: Header,
    /// For each size of group in a pattern table, with its directory.
    regions: Vec<(Regions, Vec<u8>)>,
    kernel: Kernel,
}

impl Plan {
    /// A byte for each board. The goal has up to 12 cells.
    pub fn full(goal: Grid, metric: Metric) -> Self {
        Self::new(Header::new(Version::One, goal, metric, Layout::Full))
    }

    /// A bit for each board. The goal has up to 12 cells.
    pub fn compact(goal: Grid) -> Self {
        Self::new(Header::new(Version::One, goal, Metric::Stm, Layout::Compact))
    }

    /// A bit for each placing of each group.
    pub fn patterns(version: Version, goal: Grid, groups: Groups) -> Self {
        let mut plan = Self::new(Header {
            groups,
            ..Header::new(version, goal, Metric::Stm, Layout::Patterns)
        });
        let (size, Groups { patterns, censuses, .. }) =
            (plan.header.shape().size, &mut plan.header.groups);
        for (tiles, census) in (1..).zip(censuses) {
            if patterns.iter().any(|pattern| pattern.home.members() == tiles) {
                let regions = Regions::new(size, tiles);
                let (counted, directory) = regions.directory(version);
                *census = counted;
                plan.regions.push((regions, directory));
            }
        }
        plan
    }

    /// A byte for each board of the `stored` classes, which serve the target.
    pub fn classes(target: &Target, stored: Classes, metric: Metric) -> Self {
        Self::new(Header::of_classes(target, stored, metric))
    }

    fn new(header: Header) -> Self {
        Self { header, regions: Vec::new(), kernel: Kernel::detect() }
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
        if let Some([_, stored]) = &self.header.classes {
            return HOPS_AND_BUFFERS + ClassSweep::bytes(stored);
        }
        let Header { metric, layout, .. } = self.header;
        let tiles = self.header.shape().tiles();
        let group = |(regions, _): &(Regions, _)| match regions.tiles {
            ..=LOW_TILES => Web::bytes(regions),
            tiles => Sweep::bytes(tiles, 2 * regions.list.len(), true, 1),
        };
        let marks = if layout == Layout::Full { DISTANCE_BITS } else { 1 };
        let largest_group = self.regions.iter().map(group).max();
        HOPS_AND_BUFFERS
            + largest_group
                .unwrap_or_else(|| Sweep::bytes(tiles, tiles + 1, metric == Metric::Stm, marks))
    }

    /// Builds the table, and writes its whole file.
    pub fn write(&self, out: impl Write + Send, watch: Watch<'_>) -> Result<(), Error> {
        match self.header.classes {
            Some([_, stored]) => self.write_classes(stored, out, watch),
            None if self.header.layout == Layout::Patterns => self.write_patterns(out, watch),
            None => self.write_complete(out, watch),
        }
    }

    /// The entries of the boards at these distances, in ascending order, found without a table.
    pub fn entries_at(
        &self,
        distances: RangeInclusive<u32>,
        watch: Watch<'_>,
    ) -> Result<Vec<usize>, Error> {
        let (graph, meter) =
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
        let meter = Meter::new((header.boards() + header.payload_bytes()) as u64, watch);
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

    fn write_classes(
        &self,
        stored: Classes,
        out: impl Write + Send,
        watch: Watch<'_>,
    ) -> Result<(), Error> {
        let (meter, mut header) = (Meter::new(stored.boards() + 1, watch), self.header.clone());
        let mut sweep = ClassSweep::run(stored, header.metric, &|found| meter.add(found))?;
        header
            .counts
            .iter_mut()
            .zip(&sweep.counts)
            .for_each(|(stored, &count)| *stored = count as u32);
        let mut sealer = Sealer::new(out, &header);
        for run in sweep.finish().chunks(8 << 20) {
            meter.add(0).and_then(|()| Ok(sealer.write(run)?))?;
        }
        sealer.finish()?;
        meter.add(stored.boards() + 1 - sweep.counts.iter().sum::<u64>())
    }

    fn write_patterns(&self, out: impl Write + Send, watch: Watch<'_>) -> Result<(), Error> {
        let groups = &self.header.groups;
        let meter = Meter::new(groups.patterns.iter().map(|&it| groups.entries(it)).sum(), watch);
        let (mut sealer, mut written) = (Sealer::new(out, &self.header), 0);
        let mut webs: Vec<Option<Web<'_>>> = self.regions.iter().map(|_| None).collect();
        for section in self.header.sections() {
            let mut all = self.regions.iter().zip(&mut webs);
            let Some(((regions, directory), web)) =
                all.find(|it| it.0.0.tiles == section.pattern.home.members())
            else {
                continue;
            };
            if std::mem::replace(&mut written, section.bits.end) == section.records.start {
                sealer.write(directory)?;
            }
            let sink = &mut |bytes: &[u8]| meter.add(0).and_then(|()| Ok(sealer.write(bytes)?));
            if regions.tiles <= LOW_TILES {
                let known = web.take().map_or_else(|| Web::new(regions), Ok)?;
                web.insert(known).write(
                    section.pattern,
                    self.kernel,
                    &|found| meter.add(found),
                    sink,
                )?;
            } else {
                let graph = Graph::pattern(regions, section.pattern);
                Sweep::run(&graph, &BIT_ONE, self.kernel, &mut |found| meter.add(found))?
                    .write_bits(sink)?;
            }
        }
        Ok(sealer.finish()?)
    }
}

/// Reports progress, and notices when the caller gives up.
struct Meter<'a> {
    done: AtomicU64,
    total: u64,
    watch: Watch<'a>,
}

impl<'a> Meter<'a> {
    fn new(total: u64, watch: Watch<'a>) -> Self {
        Self { done: AtomicU64::new(0), total, watch }
    }

    fn add(&self, work: u64) -> Result<(), Error> {
        let done = self.done.fetch_add(work, Relaxed) + work;
        (self.watch)(done as f64 / self.total as f64).then_some(()).ok_or(Error::Stopped)
    }
}
