//! One table that can be built: what it holds, and its name in the table directory.

use slidebase_core::{
    format::{Groups, Header, Split, Version},
    index::{Shape, order},
    limits::{MAX_COMPLETE_CELLS, MAX_PACKED_CELLS, MAX_PATTERN_CELLS, MAX_PROVED_CELLS},
    puzzle::{Classes, Puzzle},
};
use slidebase_gen::Plan;

use super::{merges, splits};
use crate::{Layout, Metric, Size};

/// The last part of the name of a table of classes.
const CLASSES_NAME: &str = "classes";

/// What a table for tiles that all differ holds. That never changes, since files of it exist.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// A byte a board, up to 12 cells.
    Full,
    /// A bit a board, up to 12 cells.
    Compact,
    /// One split in two groups, from 13 to 16 cells.
    TwoGroups,
    /// One split in three groups, from 13 to 16 cells. It is read if it is stored, and is not built.
    ThreeGroups,
    /// Patterns that are built in a moment, from 13 to 49 cells.
    Small,
    /// The strongest patterns, for 3x5 and from 17 to 25 cells.
    Large,
}

impl Kind {
    const ALL: [Self; 6] =
        [Self::Full, Self::Compact, Self::TwoGroups, Self::ThreeGroups, Self::Small, Self::Large];

    /// The last part of a file's name. Kinds that share one are for different sizes.
    fn name(self) -> &'static str {
        match self {
            Self::Full | Self::TwoGroups => "full",
            Self::Compact | Self::ThreeGroups => "compact",
            Self::Small => "small",
            Self::Large => "large",
        }
    }

    fn exists_for(self, size: Size, metric: Metric) -> bool {
        let cells = size.cells();
        let is_thin = size.rows().min(size.columns()) <= 3;
        // A long, thin board is too far above any table's bounds for one to be worth building.
        let most_cells = if is_thin { MAX_PROVED_CELLS } else { MAX_PATTERN_CELLS };
        match self {
            Self::Full => cells <= MAX_COMPLETE_CELLS,
            _ if metric != Metric::Stm => false,
            Self::Compact => cells <= MAX_COMPLETE_CELLS,
            _ if cells <= MAX_COMPLETE_CELLS => false,
            Self::TwoGroups | Self::ThreeGroups => cells <= MAX_PACKED_CELLS,
            Self::Small => cells <= most_cells,
            Self::Large if cells <= MAX_PACKED_CELLS => cells == 3 * 5,
            Self::Large => cells <= MAX_PROVED_CELLS,
        }
    }

    /// The version of its file and its splits, if it is a pattern table.
    fn patterns(self, shape: Shape) -> Option<(Version, Vec<Split>)> {
        match self {
            Self::Full | Self::Compact => None,
            Self::TwoGroups => Some((Version::One, splits::in_two(shape))),
            Self::ThreeGroups => Some((Version::One, splits::in_three(shape))),
            Self::Small => Some((Version::Two, splits::small(shape))),
            Self::Large => Some((Version::Two, splits::large(shape))),
        }
    }
}

/// One table that can be built. All the goals of its shape, or of its classes, share it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct TableSpec {
    metric: Metric,
    content: Content,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Content {
    /// Every tile is told from every other.
    Distinct { shape: Shape, kind: Kind },
    /// Tiles are known by their class.
    Classes(Classes),
}

impl TableSpec {
    /// The table of this kind for a puzzle's example, if there is one.
    pub fn new(puzzle: &Puzzle, kind: Kind) -> Option<Self> {
        Self::of_shape(Shape::of(puzzle.example()), puzzle.metric(), kind)
    }

    fn of_shape(shape: Shape, metric: Metric, kind: Kind) -> Option<Self> {
        let content = Content::Distinct { shape, kind };
        kind.exists_for(shape.size, metric).then_some(Self { metric, content })
    }

    /// The table of a puzzle's classes, with some merged if they make more boards than these.
    pub fn of_classes(puzzle: &Puzzle, most_boards: u64) -> Self {
        let content = Content::Classes(merges::within(puzzle, most_boards));
        Self { metric: puzzle.metric(), content }
    }

    /// The classes of the largest such table.
    pub fn finest_classes(puzzle: &Puzzle) -> Classes {
        merges::finest(puzzle)
    }

    /// The puzzle that it is built for when it is stored.
    pub fn usual_puzzle(&self) -> Puzzle {
        match self.content {
            Content::Distinct { shape, .. } => Puzzle::of_board(shape.usual_goal(), self.metric),
            Content::Classes(stored) => Puzzle::of_classes(stored, self.metric),
        }
    }

    pub fn metric(&self) -> Metric {
        self.metric
    }

    pub fn kind(&self) -> Option<Kind> {
        match self.content {
            Content::Distinct { kind, .. } => Some(kind),
            Content::Classes(_) => None,
        }
    }

    /// The classes that it stores.
    pub fn classes(&self) -> Option<Classes> {
        match self.content {
            Content::Distinct { .. } => None,
            Content::Classes(stored) => Some(stored),
        }
    }

    /// About how long its file is.
    pub fn estimated_bytes(&self) -> u64 {
        let (shape, kind) = match self.content {
            Content::Classes(stored) => return stored.boards(),
            Content::Distinct { shape, kind } => (shape, kind),
        };
        match kind.patterns(shape) {
            Some((_, splits)) => splits::estimated_bytes(shape, &splits).unwrap_or(u64::MAX),
            None if kind == Kind::Compact => u64::from(order::count(shape.size.cells())) / 8,
            None => u64::from(order::count(shape.size.cells())),
        }
    }

    /// Its name in the table directory.
    pub fn file_name(&self) -> String {
        let usual = self.usual_puzzle();
        let (goal, kind) = match self.content {
            Content::Distinct { kind, .. } => {
                (format!("blank{}", usual.example().blank()), kind.name())
            }
            Content::Classes(stored) => (stored.to_string(), CLASSES_NAME),
        };
        format!("{}-{goal}-{}-{kind}.slide", usual.size(), self.metric)
    }

    /// The table that has this name, if any has.
    pub fn named(name: &str) -> Option<Self> {
        let parts: Vec<_> = name.strip_suffix(".slide")?.split('-').collect();
        let [size, goal, metric, kind] = parts[..] else { return None };
        let size: Size = size.parse().ok()?;
        let metric = metric.parse().ok()?;
        let spec = if kind == CLASSES_NAME {
            Self { metric, content: Content::Classes(Classes::parse(size, goal)?) }
        } else {
            let blank = goal.strip_prefix("blank")?.parse().ok()?;
            if blank >= size.cells() {
                return None;
            }
            let shape = Shape::of(&Shape { size, blank }.goal());
            let mut kinds = Kind::ALL.into_iter().filter(|known| known.name() == kind);
            kinds.find_map(|kind| Self::of_shape(shape, metric, kind))?
        };
        (spec.file_name() == name).then_some(spec)
    }

    /// Whether a table with this header can serve as this one.
    pub fn is_met_by(&self, header: &Header) -> bool {
        let has_same_content = match self.content {
            Content::Classes(stored) => header.stored_classes() == Some(stored),
            Content::Distinct { shape, .. } if header.shape() != shape => false,
            Content::Distinct { shape, kind } => match kind.patterns(shape) {
                Some((version, splits)) => header.version == version && header.splits() == splits,
                None if kind == Kind::Compact => header.layout() == Layout::Compact,
                None => header.layout() == Layout::Full,
            },
        };
        has_same_content && header.metric == self.metric
    }

    /// The generator's plan for it, as a table for one of the puzzles that share it.
    pub fn plan(&self, puzzle: &Puzzle) -> Plan {
        let (shape, kind) = match self.content {
            Content::Classes(stored) => return Plan::classes(puzzle, stored),
            Content::Distinct { shape, kind } => (shape, kind),
        };
        let goal = *puzzle.example();
        match kind.patterns(shape) {
            Some((version, splits)) => {
                let groups = Groups::new(version, shape, &splits).unwrap_or_default();
                Plan::patterns(version, goal, groups)
            }
            None if kind == Kind::Compact => Plan::compact(goal),
            None => Plan::full(goal, self.metric),
        }
    }

    /// The compressed table, if the crate carries it.
    pub fn bundled(&self) -> Option<&'static [u8]> {
        #[cfg(feature = "bundled")]
        if let (Metric::Stm, Content::Distinct { shape, kind: Kind::Full }) =
            (self.metric, self.content)
        {
            let serves = |goal: &str| goal.parse().is_ok_and(|goal| Shape::of(&goal) == shape);
            let (_, bytes) = slidebase_tables::TABLES.iter().find(|(goal, _)| serves(goal))?;
            return Some(bytes);
        }
        None
    }
}
