//! The kinds of table: which one a request needs, what it is named, and their limits.

use slidebase_core::{
    format::{Header, Split},
    index::Shape,
    limits::MAX_COMPLETE_CELLS,
};
use slidebase_gen::Plan;

use crate::{Board, Error, Grid, Layout, Metric, Options, Size};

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

/// One table that can be built.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Recipe {
    goal: Board,
    shape: Shape,
    metric: Metric,
    compact: bool,
}

impl Recipe {
    pub fn new(goal: Grid, options: &Options) -> Result<Self, Error> {
        let metric = options.metric.unwrap_or_default();
        let is_large = metric == Metric::Stm && goal.size().cells() > MOST_CELLS_IN_A_MEGABYTE;
        let compact = options.compact || (options.frugal && is_large);
        if metric != Metric::Stm {
            check_complete(goal.size(), "the mtm metric")?;
        }
        check_options(options)?;
        Ok(Self { goal: goal.try_into()?, shape: Shape::of(&goal), metric, compact })
    }

    /// The table that all goals of this shape share.
    pub fn shared(self) -> Self {
        Self { goal: self.shape.usual_goal().try_into().unwrap_or(self.goal), ..self }
    }

    /// The name of a shared table in the table directory.
    pub fn file_name(&self) -> String {
        let kind = if self.compact { "compact" } else { "full" };
        format!("{}-blank{}-{}-{kind}.slide", self.goal.size(), self.goal.blank(), self.metric)
    }

    /// The shared table that has this name, if any has.
    pub fn named(name: &str) -> Option<Self> {
        let [size, blank, metric, kind] = name.split('-').collect::<Vec<_>>()[..] else {
            return None;
        };
        let shape =
            Shape { size: size.parse().ok()?, blank: blank.strip_prefix("blank")?.parse().ok()? };
        let goal = (shape.blank < shape.size.cells()).then(|| shape.goal())?;
        let recipe = Self::new(
            goal,
            &Options::new().metric(metric.parse().ok()?).compact(kind.starts_with("compact")),
        )
        .ok()?
        .shared();
        (recipe.file_name() == name).then_some(recipe)
    }

    pub fn goal(&self) -> Board {
        self.goal
    }

    /// Whether a table with this header can stand in for this one.
    pub fn is_met_by(&self, header: &Header) -> bool {
        let (layout, split) = self.contents();
        (header.shape(), header.metric, header.layout, header.split)
            == (self.shape, self.metric, layout, split)
    }

    fn contents(&self) -> (Layout, Split) {
        match Split::usual(self.shape, self.compact) {
            Some(split) => (Layout::Patterns, split),
            None if self.compact => (Layout::Compact, Split::NONE),
            None => (Layout::Full, Split::NONE),
        }
    }

    pub fn plan(&self) -> Plan {
        match self.contents() {
            (Layout::Patterns, split) => Plan::patterns(self.goal, split),
            (Layout::Compact, _) => Plan::compact(self.goal),
            _ => Plan::full(self.goal, self.metric),
        }
    }

    /// The compressed table, if the crate carries it.
    pub fn bundled(&self) -> Option<&'static [u8]> {
        #[cfg(feature = "bundled")]
        if self.metric == Metric::Stm && !self.compact {
            let serves = |goal: &str| goal.parse().is_ok_and(|goal| Shape::of(&goal) == self.shape);
            return slidebase_tables::TABLES
                .iter()
                .find(|(goal, _)| serves(goal))
                .map(|&(_, bytes)| bytes);
        }
        None
    }
}
