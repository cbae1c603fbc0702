//! One table that can be built: its puzzle, its kind and its name in the table directory.

use slidebase_core::{
    format::{Groups, Header, Split, Version},
    index::Shape,
    limits::{MAX_COMPLETE_CELLS, MAX_PACKED_CELLS, MAX_PATTERN_CELLS, MAX_PROVED_CELLS},
    puzzle::{Classes, Target},
};
use slidebase_gen::Plan;

use super::{merges, splits};
use crate::{
    Error, Goal, Grid, Layout, Metric, Options, Size,
    options::Place,
    refusal::{BuildRequest, Refusal},
};

/// Up to this a full table is under a megabyte.
const MOST_CELLS_IN_A_MEGABYTE: usize = 9;
/// On 3x5 one split in two groups is too weak, so that size has a large table of two splits.
const CELLS_OF_3X5: usize = 15;

/// Refuses options that no board could suit.
pub fn check_options(options: &Options) -> Result<(), Error> {
    match options.metric {
        Some(metric @ Metric::Mtm) if options.compact => Err(Refusal::CompactMetric(metric).into()),
        _ => Ok(()),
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
    const ALL: [Self; 4] = [Self::Full, Self::Compact, Self::Small, Self::Large];

    fn name(self) -> &'static str {
        match self {
            Self::Full => "full",
            Self::Compact => "compact",
            Self::Small => "small",
            Self::Large => "large",
        }
    }

    fn exists_for(self, size: Size, metric: Metric) -> bool {
        let cells = size.cells();
        if metric != Metric::Stm {
            return self == Self::Full && cells <= MAX_COMPLETE_CELLS;
        }
        match self {
            Self::Full | Self::Compact => cells <= MAX_PACKED_CELLS,
            Self::Small => cells > MAX_COMPLETE_CELLS && has_small_table(size),
            Self::Large => {
                cells == CELLS_OF_3X5 || (cells > MAX_PACKED_CELLS && cells <= MAX_PROVED_CELLS)
            }
        }
    }
}

/// The last part of the name of a table of classes.
const CLASSES_NAME: &str = "classes";

/// One table that can be built.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct TableSpec {
    metric: Metric,
    puzzle: Puzzle,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Puzzle {
    /// Every tile is told from every other.
    Distinct { goal: Grid, shape: Shape, kind: Kind },
    /// Tiles are known by their class. The stored classes are the target's, with some merged if need be.
    Classes { target: Target, stored: Classes },
}

/// What the payload of a table of distinct tiles holds.
enum Payload {
    BytePerBoard,
    BitPerBoard,
    Patterns(Version, Vec<Split>),
}

impl Payload {
    fn of(kind: Kind, shape: Shape) -> Self {
        let is_complete = shape.size.cells() <= MAX_COMPLETE_CELLS;
        match kind {
            Kind::Full if is_complete => Self::BytePerBoard,
            Kind::Compact if is_complete => Self::BitPerBoard,
            Kind::Full => Self::Patterns(Version::One, splits::in_two(shape)),
            Kind::Compact => Self::Patterns(Version::One, splits::in_three(shape)),
            Kind::Small => Self::Patterns(Version::Two, splits::small(shape)),
            Kind::Large => Self::Patterns(Version::Two, splits::large(shape)),
        }
    }

    fn is_in(&self, header: &Header) -> bool {
        match self {
            Self::BytePerBoard => header.version == Version::One && header.layout() == Layout::Full,
            Self::BitPerBoard => {
                header.version == Version::One && header.layout() == Layout::Compact
            }
            Self::Patterns(version, splits) => {
                header.version == *version && header.splits() == splits
            }
        }
    }
}

impl TableSpec {
    /// The table of this kind for a goal, if there is one.
    pub fn new(goal: &Grid, metric: Metric, kind: Kind) -> Option<Self> {
        if !kind.exists_for(goal.size(), metric) {
            return None;
        }
        Some(Self {
            metric,
            puzzle: Puzzle::Distinct { goal: *goal, shape: Shape::of(goal), kind },
        })
    }

    /// The table of classes that serves a target.
    pub fn for_target(target: &Target, options: &Options) -> Self {
        let stored = merges::stored(target, options.compact);
        let metric = options.metric.unwrap_or_default();
        Self { metric, puzzle: Puzzle::Classes { target: *target, stored } }
    }

    /// A table of at most this many boards, whose bounds for a target are weak.
    pub fn rough(target: &Target, metric: Metric, most_boards: u64) -> Self {
        let stored = merges::within(target, most_boards);
        Self { metric, puzzle: Puzzle::Classes { target: *target, stored } }
    }

    /// The tables that exact answers use, in the order that a hard board comes to need them. The
    /// largest boards have none.
    pub fn exact(
        goal: &Grid,
        options: &Options,
    ) -> Result<impl DoubleEndedIterator<Item = Self>, Error> {
        let metric = options.metric.unwrap_or_default();
        let size = goal.size();
        if metric != Metric::Stm && !size.fits_board() {
            return Err(Refusal::ShortestSlides(size).into());
        }
        if metric != Metric::Stm && size.cells() > MAX_COMPLETE_CELLS {
            return Err(Refusal::SolverSlides(size).into());
        }
        check_options(options)?;
        let would_be_large = metric == Metric::Stm && size.cells() > MOST_CELLS_IN_A_MEGABYTE;
        let is_compact = options.compact || (options.frugal && would_be_large);
        let kinds: &[Kind] = match size.cells() {
            ..=MAX_COMPLETE_CELLS if is_compact => &[Kind::Compact],
            _ if is_compact => &[Kind::Small],
            CELLS_OF_3X5 => &[Kind::Large],
            ..=MAX_PACKED_CELLS => &[Kind::Full],
            _ => &[Kind::Small, Kind::Large],
        };
        Ok(kinds.iter().filter_map(move |&kind| Self::new(goal, metric, kind)))
    }

    /// The one table that serves a goal best.
    pub fn best(goal: &Grid, options: &Options) -> Result<Self, Error> {
        let strongest = Self::exact(goal, options)?.next_back();
        Ok(strongest.ok_or(Refusal::NoTable(goal.size()))?)
    }

    /// The table of format version 1 for the same job. It serves where this one may not be built.
    pub fn stand_in(&self) -> Option<Self> {
        match &self.puzzle {
            Puzzle::Distinct { goal, kind: Kind::Small, .. } => {
                Self::new(goal, self.metric, Kind::Compact)
            }
            Puzzle::Distinct { goal, kind: Kind::Large, .. } => {
                Self::new(goal, self.metric, Kind::Full)
            }
            _ => None,
        }
    }

    /// The table that all goals of this shape, or of these classes, share.
    pub fn shared(self) -> Self {
        let puzzle = match self.puzzle {
            Puzzle::Distinct { shape, kind, .. } => {
                Puzzle::Distinct { goal: shape.usual_goal(), shape, kind }
            }
            Puzzle::Classes { stored, .. } => {
                Puzzle::Classes { target: Target::in_order(stored), stored }
            }
        };
        Self { puzzle, ..self }
    }

    pub fn size(&self) -> Size {
        match &self.puzzle {
            Puzzle::Distinct { goal, .. } => goal.size(),
            Puzzle::Classes { target, .. } => target.example.size(),
        }
    }

    /// The classes that it stores.
    pub fn classes(&self) -> Option<Classes> {
        match self.puzzle {
            Puzzle::Distinct { .. } => None,
            Puzzle::Classes { stored, .. } => Some(stored),
        }
    }

    /// The name of a shared table in the table directory.
    pub fn file_name(&self) -> String {
        let (goal, kind) = match &self.puzzle {
            Puzzle::Distinct { goal, kind, .. } => (format!("blank{}", goal.blank()), kind.name()),
            Puzzle::Classes { stored, .. } => (stored.to_string(), CLASSES_NAME),
        };
        format!("{}-{goal}-{}-{kind}.slide", self.size(), self.metric)
    }

    /// The shared table that has this name, if any has.
    pub fn named(name: &str) -> Option<Self> {
        let parts: Vec<_> = name.strip_suffix(".slide")?.split('-').collect();
        let [size, goal, metric, kind] = parts[..] else { return None };
        let size: Size = size.parse().ok()?;
        let metric = metric.parse().ok()?;
        let spec = if kind == CLASSES_NAME {
            let stored = Classes::parse(size, goal)?;
            Self { metric, puzzle: Puzzle::Classes { target: Target::in_order(stored), stored } }
        } else {
            let kind = Kind::ALL.into_iter().find(|known| known.name() == kind)?;
            let blank = goal.strip_prefix("blank")?.parse().ok()?;
            if blank >= size.cells() {
                return None;
            }
            Self::new(&Shape { size, blank }.goal(), metric, kind)?.shared()
        };
        (spec.file_name() == name).then_some(spec)
    }

    /// Whether a table with this header can serve as this one.
    pub fn is_met_by(&self, header: &Header) -> bool {
        let has_same_puzzle = match self.puzzle {
            Puzzle::Distinct { shape, kind, .. } => {
                header.shape() == shape && Payload::of(kind, shape).is_in(header)
            }
            Puzzle::Classes { stored, .. } => header.stored_classes() == Some(stored),
        };
        has_same_puzzle && header.metric == self.metric
    }

    /// The generator's plan for it.
    pub fn plan(&self) -> Plan {
        match self.puzzle {
            Puzzle::Classes { target, stored } => Plan::classes(&target, stored, self.metric),
            Puzzle::Distinct { goal, shape, kind } => match Payload::of(kind, shape) {
                Payload::BytePerBoard => Plan::full(goal, self.metric),
                Payload::BitPerBoard => Plan::compact(goal),
                Payload::Patterns(version, splits) => {
                    let groups = Groups::new(version, shape, &splits).unwrap_or_default();
                    Plan::patterns(version, goal, groups)
                }
            },
        }
    }

    /// The settings under which `table build` makes this table, in the directory of these options.
    pub fn build_request(&self, options: &Options) -> BuildRequest {
        let (goal, compact) = match &self.puzzle {
            Puzzle::Distinct { goal, kind, .. } => {
                (goal.to_string(), matches!(kind, Kind::Compact | Kind::Small))
            }
            Puzzle::Classes { target, .. } => (target.to_string(), options.compact),
        };
        let standard = Goal::STANDARD.grid(self.size()).map(|goal| goal.to_string());
        let directory = match &options.place {
            Place::Directory(path) => Some(path.clone()),
            Place::Usual | Place::Memory => None,
        };
        BuildRequest {
            size: self.size(),
            goal: (standard.as_ref() != Ok(&goal)).then_some(goal),
            metric: self.metric,
            compact,
            directory,
        }
    }

    /// The compressed table, if the crate carries it.
    pub fn bundled(&self) -> Option<&'static [u8]> {
        #[cfg(feature = "bundled")]
        if let (Metric::Stm, Puzzle::Distinct { shape, kind: Kind::Full, .. }) =
            (self.metric, &self.puzzle)
        {
            let serves = |goal: &str| goal.parse().is_ok_and(|goal| Shape::of(&goal) == *shape);
            let (_, bytes) = slidebase_tables::TABLES.iter().find(|(goal, _)| serves(goal))?;
            return Some(bytes);
        }
        None
    }
}

/// A long, thin board is too far above any table's bounds for one to be worth building.
fn has_small_table(size: Size) -> bool {
    let is_thin = size.rows().min(size.columns()) <= 3;
    size.cells() <= if is_thin { MAX_PROVED_CELLS } else { MAX_PATTERN_CELLS }
}
