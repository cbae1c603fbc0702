use slidebase_core::{
    format::{Groups, Header, Split, Version},
    index::Shape,
    limits::{MAX_COMPLETE_CELLS, MAX_PACKED_CELLS, MAX_PROVED_CELLS},
    puzzle::{Classes, Target},
    quick,
};
use slidebase_gen::Plan;

use super::{merges, splits};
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
    /// A byte for each board of some classes, up to 16 cells.
    Classes,
}

impl Kind {
    const NAMES: [(Self, &str); 5] = [
        (Self::Full, "full"),
        (Self::Compact, "compact"),
        (Self::Small, "small"),
        (Self::Large, "large"),
        (Self::Classes, "classes"),
    ];

    fn name(self) -> &'static str {
        Self::NAMES[self as usize].1
    }
}

/// One table that can be built.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct TableSpec {
    goal: Grid,
    shape: Shape,
    metric: Metric,
    kind: Kind,
    /// For a table of classes: what is aimed at, and what is stored.
    classes: Option<(Target, Classes)>,
}

impl TableSpec {
    /// The table of this kind for a goal, if there is one.
    pub fn new(goal: &Grid, metric: Metric, kind: Kind) -> Option<Self> {
        let cells = goal.size().cells();
        let exists = match kind {
            Kind::Classes => false,
            Kind::Full if metric != Metric::Stm => cells <= MAX_COMPLETE_CELLS,
            _ if metric != Metric::Stm => false,
            Kind::Full | Kind::Compact => cells <= MAX_PACKED_CELLS,
            Kind::Small => cells > MAX_COMPLETE_CELLS && quick::has_patterns(goal.size()),
            Kind::Large => {
                cells == 15 || (MAX_PACKED_CELLS + 1..=MAX_PROVED_CELLS).contains(&cells)
            }
        };
        exists.then(|| Self { goal: *goal, shape: Shape::of(goal), metric, kind, classes: None })
    }

    /// The table of classes that serves a target.
    pub fn for_target(target: &Target, options: &Options) -> Self {
        Self::of_classes(
            target,
            merges::stored(target, options.compact),
            options.metric.unwrap_or_default(),
        )
    }

    fn of_classes(target: &Target, stored: Classes, metric: Metric) -> Self {
        let goal = target.example;
        Self {
            goal,
            shape: Shape::of(&goal),
            metric,
            kind: Kind::Classes,
            classes: Some((*target, stored)),
        }
    }

    /// The classes that it stores.
    pub fn classes(&self) -> Option<Classes> {
        self.classes.map(|(_, stored)| stored)
    }

    /// The tables that exact answers use, in the order that a hard board comes to need them. The
    /// largest boards have none.
    pub fn exact(
        goal: &Grid,
        options: &Options,
    ) -> Result<impl DoubleEndedIterator<Item = Self>, Error> {
        let (metric, size) = (options.metric.unwrap_or_default(), goal.size());
        if metric != Metric::Stm && size.cells() > MAX_COMPLETE_CELLS {
            let limit = if size.fits_board() {
                "a Solver in the mtm metric is limited to 12"
            } else {
                "a shortest path in the mtm metric is limited to 16"
            };
            return Err(Error::unsupported(format!(
                "{limit} cells, and {size} has {}",
                size.cells()
            )));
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
            Kind::Full | Kind::Compact | Kind::Classes => None,
        }
    }

    /// The table that all goals of this shape share.
    pub fn shared(self) -> Self {
        match self.classes() {
            Some(stored) => Self::of_classes(&Target::in_order(stored), stored, self.metric),
            None => Self { goal: self.shape.usual_goal(), ..self },
        }
    }

    /// The name of a shared table in the table directory.
    pub fn file_name(&self) -> String {
        let goal = self
            .classes()
            .map_or_else(|| format!("blank{}", self.goal.blank()), |it| it.to_string());
        format!("{}-{goal}-{}-{}.slide", self.goal.size(), self.metric, self.kind.name())
    }

    /// The shared table that has this name, if any has.
    pub fn named(name: &str) -> Option<Self> {
        let [size, blank, metric, kind] =
            name.strip_suffix(".slide")?.split('-').collect::<Vec<_>>()[..]
        else {
            return None;
        };
        let (size, metric) = (size.parse().ok()?, metric.parse().ok()?);
        let spec = match Kind::NAMES.into_iter().find(|it| it.1 == kind)?.0 {
            Kind::Classes => Classes::parse(size, blank)
                .map(|it| Self::of_classes(&Target::in_order(it), it, metric)),
            kind => {
                let shape = Shape { size, blank: blank.strip_prefix("blank")?.parse().ok()? };
                Self::new(&(shape.blank < size.cells()).then(|| shape.goal())?, metric, kind)
            }
        };
        Some(spec?.shared()).filter(|it| it.file_name() == name)
    }

    pub fn size(&self) -> Size {
        self.goal.size()
    }

    /// Whether a table with this header can stand in for this one.
    pub fn is_met_by(&self, header: &Header) -> bool {
        if let Some(stored) = self.classes() {
            return header.metric == self.metric
                && header.classes.is_some_and(|it| it[1] == stored);
        }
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
            Kind::Classes => (Version::Two, Layout::Classes, Vec::new()),
            Kind::Large => (Version::Two, Layout::Patterns, splits::large(self.shape)),
        }
    }

    pub fn plan(&self) -> Plan {
        if let Some((target, stored)) = &self.classes {
            return Plan::classes(target, *stored, self.metric);
        }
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
