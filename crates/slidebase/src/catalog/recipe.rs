use slidebase_core::{
    format::{Groups, Header, Split, Version},
    index::Shape,
    limits::{MAX_COMPLETE_CELLS, MAX_PACKED_CELLS, MAX_PROVED_CELLS},
    quick,
};
use slidebase_gen::Plan;

use super::splits;
use crate::{Error, Grid, Layout, Metric, Options, Size};

/// Up to this a full table is under a megabyte.
const MOST_CELLS_IN_A_MEGABYTE: usize = 9;

/// Refuses options that no board could suit.
pub fn check_options(options: &Options) -> Result<(), Error> {
    match options.metric {
        Some(metric @ Metric::Mtm) if options.compact => {
            Err(Error::unsupported(format!("compact tables are for the stm metric, not {metric}")))
        }
        _ => Ok(()),
    }
}

/// Refuses a size that is too large for `work`, which needs an entry for every board.
pub fn check_complete(size: Size, work: &str) -> Result<(), Error> {
    match size.cells() {
        ..=MAX_COMPLETE_CELLS => Ok(()),
        cells => Err(Error::unsupported(format!(
            "{work} is limited to {MAX_COMPLETE_CELLS} cells, and {size} has {cells}"
        ))),
    }
}

/// The last part of a stored table's name. What a name holds never changes, since files of it exist.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// A byte a board or, from 13 to 16 cells, one split in two groups.
    Full,
    /// A bit a board or, from 13 to 16 cells, one split in three groups.
    Compact,
    /// Patterns that are built in a moment, from 13 to 49 cells.
    Small,
    /// The strongest patterns, for 3x5 and from 17 to 25 cells.
    Large,
}

impl Kind {
    const NAMES: [(Self, &str); 4] = [
        (Self::Full, "full"),
        (Self::Compact, "compact"),
        (Self::Small, "small"),
        (Self::Large, "large"),
    ];

    fn name(self) -> &'static str {
        Self::NAMES[self as usize].1
    }
}

/// One table that can be built.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Recipe {
    goal: Grid,
    shape: Shape,
    metric: Metric,
    kind: Kind,
}

impl Recipe {
    /// The table of this kind for a goal, if there is one.
    pub fn new(goal: &Grid, metric: Metric, kind: Kind) -> Option<Self> {
        let cells = goal.size().cells();
        let exists = match kind {
            Kind::Full if metric != Metric::Stm => cells <= MAX_COMPLETE_CELLS,
            _ if metric != Metric::Stm => false,
            Kind::Full | Kind::Compact => cells <= MAX_PACKED_CELLS,
            Kind::Small => cells > MAX_COMPLETE_CELLS && quick::has_patterns(goal.size()),
            Kind::Large => {
                cells == 15 || (MAX_PACKED_CELLS + 1..=MAX_PROVED_CELLS).contains(&cells)
            }
        };
        exists.then(|| Self { goal: *goal, shape: Shape::of(goal), metric, kind })
    }

    /// The tables that exact answers use, in the order that a hard board comes to need them. The
    /// largest boards have none.
    pub fn exact(
        goal: &Grid,
        options: &Options,
    ) -> Result<impl DoubleEndedIterator<Item = Self>, Error> {
        let (metric, size) = (options.metric.unwrap_or_default(), goal.size());
        if metric != Metric::Stm {
            check_complete(size, "a shortest path in the mtm metric")?;
        }
        check_options(options)?;
        let is_large = metric == Metric::Stm && size.cells() > MOST_CELLS_IN_A_MEGABYTE;
        let kinds: &[Kind] = match (size.cells(), options.compact || (options.frugal && is_large)) {
            (..=MAX_COMPLETE_CELLS, true) => &[Kind::Compact],
            (_, true) => &[Kind::Small],
            (15, false) => &[Kind::Large],
            (..=MAX_PACKED_CELLS, false) => &[Kind::Full],
            (_, false) => &[Kind::Small, Kind::Large],
        };
        Ok(kinds.iter().filter_map(move |&kind| Self::new(goal, metric, kind)))
    }

    /// The one table that serves a goal best.
    pub fn best(goal: &Grid, options: &Options) -> Result<Self, Error> {
        let none = || {
            Error::unsupported(format!(
                "{} is too large or too thin to have a table of its own",
                goal.size()
            ))
        };
        Self::exact(goal, options)?.next_back().ok_or_else(none)
    }

    /// The table that serves in this one's place where it is stored and this one may not be built.
    pub fn stand_in(&self) -> Option<Self> {
        match self.kind {
            Kind::Small => Self::new(&self.goal, self.metric, Kind::Compact),
            Kind::Large => Self::new(&self.goal, self.metric, Kind::Full),
            Kind::Full | Kind::Compact => None,
        }
    }

    /// The table that all goals of this shape share.
    pub fn shared(self) -> Self {
        Self { goal: self.shape.usual_goal(), ..self }
    }

    /// The name of a shared table in the table directory.
    pub fn file_name(&self) -> String {
        format!(
            "{}-blank{}-{}-{}.slide",
            self.goal.size(),
            self.goal.blank(),
            self.metric,
            self.kind.name()
        )
    }

    /// The shared table that has this name, if any has.
    pub fn named(name: &str) -> Option<Self> {
        let [size, blank, metric, kind] =
            name.strip_suffix(".slide")?.split('-').collect::<Vec<_>>()[..]
        else {
            return None;
        };
        let shape =
            Shape { size: size.parse().ok()?, blank: blank.strip_prefix("blank")?.parse().ok()? };
        let goal = (shape.blank < shape.size.cells()).then(|| shape.goal())?;
        let kind = Kind::NAMES.into_iter().find(|it| it.1 == kind)?.0;
        Some(Self::new(&goal, metric.parse().ok()?, kind)?.shared())
            .filter(|it| it.file_name() == name)
    }

    pub fn size(&self) -> Size {
        self.goal.size()
    }

    /// Whether a table with this header can stand in for this one.
    pub fn is_met_by(&self, header: &Header) -> bool {
        let (version, layout, splits) = self.contents();
        (header.shape(), header.metric, header.version, header.layout)
            == (self.shape, self.metric, version, layout)
            && header.groups.splits[..] == splits
    }

    fn contents(&self) -> (Version, Layout, Vec<Split>) {
        let is_complete = self.size().cells() <= MAX_COMPLETE_CELLS;
        match self.kind {
            Kind::Full if is_complete => (Version::One, Layout::Full, Vec::new()),
            Kind::Compact if is_complete => (Version::One, Layout::Compact, Vec::new()),
            Kind::Full => (Version::One, Layout::Patterns, splits::in_two(self.shape)),
            Kind::Compact => (Version::One, Layout::Patterns, splits::in_three(self.shape)),
            Kind::Small => (Version::Two, Layout::Patterns, splits::small(self.shape)),
            Kind::Large => (Version::Two, Layout::Patterns, splits::large(self.shape)),
        }
    }

    pub fn plan(&self) -> Plan {
        match self.contents() {
            (version, Layout::Patterns, splits) => Plan::patterns(
                version,
                self.goal,
                Groups::new(version, self.shape, &splits).unwrap_or_default(),
            ),
            (_, Layout::Compact, _) => Plan::compact(self.goal),
            _ => Plan::full(self.goal, self.metric),
        }
    }

    /// The compressed table, if the crate carries it.
    pub fn bundled(&self) -> Option<&'static [u8]> {
        #[cfg(feature = "bundled")]
        if (self.metric, self.kind) == (Metric::Stm, Kind::Full) {
            let serves = |goal: &str| goal.parse().is_ok_and(|goal| Shape::of(&goal) == self.shape);
            return slidebase_tables::TABLES
                .iter()
                .find(|(goal, _)| serves(goal))
                .map(|&(_, bytes)| bytes);
        }
        None
    }
}
