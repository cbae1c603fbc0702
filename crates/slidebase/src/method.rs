//! The planner: the one place that decides how a board is answered, and from which tables.
//!
//! It opens no table. Every call of a `Tablebase` asks it for a [`Method`] or a [`QuickMethod`], and
//! matches on that.

use slidebase_core::{
    classes::ClassLookup,
    limits::{MAX_COMPLETE_CELLS, MAX_PROVED_CELLS},
};

use crate::{
    Board, Error, Grid, Layout, Metric, Options,
    goal::SizedGoal,
    refusal::Refusal,
    search::{BoundSource, SearchPlan, Tier, Ties},
    tables::{
        ClassTable, TableId, Tables,
        catalog::{Kind, TableSpec},
    },
};

/// The nodes that a search spends before it turns to its first table, or to a stronger one that is
/// stored: about as long as the first reads from a table take.
const NODES_BEFORE_OPENING: u64 = 200_000;
/// The nodes that it spends before it builds the large table: about as long as the build takes.
const NODES_BEFORE_BUILDING: u64 = 40_000_000;

/// Before it builds a table of classes, a search tries one of up to this many boards, which is made in
/// memory in some milliseconds.
const ROUGH_TABLE_BOARDS: u64 = 200_000;
/// A table of up to this many boards is built so soon that trying without it is not worth while.
const MOST_BOARDS_BUILT_AT_ONCE: u64 = 4_000_000;

/// Above 25 cells a search gives up after about a second: this many nodes with no table at all.
const NODES_WITH_NO_TABLE: u64 = 12_000_000;
/// Where there is a table, that second is shared between these two tiers.
const NODES_BEFORE_THE_TABLE: u64 = 3_000_000;
const NODES_WITH_THE_TABLE: u64 = 5_000_000;

/// How shortest paths to one goal are found.
#[derive(Clone)]
pub enum Method {
    /// A table has every board's distance.
    LookUp(CompleteTable),
    /// Tables give lower bounds to a search.
    Search(SearchPlan),
}

/// How quick paths to one goal are found.
#[derive(Clone)]
#[expect(clippy::large_enum_variant, reason = "one is made for a whole batch")]
pub enum QuickMethod {
    /// A table has every board's distance, so they are shortest.
    LookUp(CompleteTable),
    /// A beam search finds a path, and a short proof a lower bound.
    Beam(BeamPlan),
}

/// A table that has an entry for every board.
#[derive(Clone, Copy)]
#[expect(clippy::large_enum_variant, reason = "one is made for a whole batch")]
pub enum CompleteTable {
    /// Up to 12 cells, with tiles that all differ.
    Packed { id: TableId, goal: Board },
    /// Up to 16 cells, with tiles that are known by their class.
    Classes(ClassTable),
}

#[derive(Clone, Copy)]
pub struct BeamPlan {
    pub goal: SizedGoal,
    /// The pattern table for lower bounds, from effort 2 on. Large or thin boards have none, and nor do goals
    /// with alike tiles.
    pub table: Option<TableId>,
}

impl Method {
    /// The tables that it may come to need, the strongest last.
    pub fn tables(&self) -> Vec<TableId> {
        match self {
            Self::LookUp(table) => vec![table.id()],
            Self::Search(plan) => {
                let tables = plan.tiers.iter().filter_map(|tier| tier.source.table().copied());
                tables.filter(|table| !matches!(table, TableId::Scratch(_))).collect()
            }
        }
    }
}

impl CompleteTable {
    pub fn id(&self) -> TableId {
        match self {
            Self::Packed { id, .. } => *id,
            Self::Classes(table) => table.id,
        }
    }
}

/// Chooses among the tables that the options allow.
#[derive(Clone, Copy)]
pub struct Planner<'a> {
    pub tables: Tables<'a>,
}

impl Planner<'_> {
    /// The method for shortest paths.
    pub fn exact(&self, goal: &SizedGoal) -> Result<Method, Error> {
        if self.has_only_quick_paths(goal) {
            return Err(Refusal::ShortestToAlike(goal.size()).into());
        }
        if let Some(table) = self.complete_table(goal, self.tables.options)? {
            return Ok(Method::LookUp(table));
        }
        let tiers = match self.class_table(goal) {
            Some(table) => self.class_tiers(table),
            None => self.pattern_tiers(&goal.example())?,
        };
        let metric = self.metric();
        Ok(Method::Search(SearchPlan { goal: *goal, metric, tiers, ties: Ties::Alphabetical }))
    }

    /// Whether a goal has alike tiles, and is too large for any table of classes.
    pub fn has_only_quick_paths(&self, goal: &SizedGoal) -> bool {
        matches!(goal, SizedGoal::Alike(_)) && !goal.size().fits_board()
    }

    /// The method for a few boards. It gives the same answers as [`Planner::exact`], but a board that is
    /// near its goal does not wait for a large table of classes to be built.
    pub fn exact_for_few(&self, goal: &SizedGoal) -> Result<Method, Error> {
        match self.exact(goal)? {
            Method::LookUp(CompleteTable::Classes(table)) if self.is_slow_to_build(&table) => {
                let metric = self.metric();
                let ties = if metric == Metric::Stm {
                    Ties::Alphabetical
                } else {
                    Ties::ShortestSlideFirst
                };
                let tiers = self.class_tiers(table);
                Ok(Method::Search(SearchPlan { goal: *goal, metric, tiers, ties }))
            }
            method => Ok(method),
        }
    }

    /// The method for paths that come at once.
    pub fn quick(&self, goal: &SizedGoal) -> Result<QuickMethod, Error> {
        if let Some(table) = self.thrifty_complete_table(goal)? {
            return Ok(QuickMethod::LookUp(table));
        }
        let table = match goal {
            SizedGoal::Board(board) => self.small_pattern_table(board),
            SizedGoal::Alike(_) => None,
        };
        Ok(QuickMethod::Beam(BeamPlan { goal: *goal, table }))
    }

    /// The table of classes that serves a goal, if it needs one: for its alike tiles, or for
    /// multi-tile moves from 13 to 16 cells, or because the user gave one.
    pub fn class_table(&self, goal: &SizedGoal) -> Option<ClassTable> {
        let size = goal.size();
        if !size.fits_board() {
            return None;
        }
        let is_alike = matches!(goal, SizedGoal::Alike(_));
        if let Some(given) = self.tables.given() {
            let is_needed = is_alike || given.layout() == Layout::Classes;
            return is_needed.then(|| ClassTable { id: TableId::Given, target: goal.target() });
        }
        let counts_slides = self.metric() == Metric::Mtm && size.cells() > MAX_COMPLETE_CELLS;
        (is_alike || counts_slides).then(|| {
            let target = goal.target();
            let spec = TableSpec::for_target(&target, self.tables.options);
            ClassTable { id: TableId::Stored(spec), target }
        })
    }

    /// The pattern table that is built in a moment, or the user's.
    fn small_pattern_table(&self, goal: &Grid) -> Option<TableId> {
        match self.tables.given() {
            Some(given) if given.layout() == Layout::Patterns => Some(TableId::Given),
            _ => TableSpec::new(goal, Metric::Stm, Kind::Small).map(TableId::Stored),
        }
    }

    fn metric(&self) -> Metric {
        self.tables.options.metric.unwrap_or_default()
    }

    fn complete_table(
        &self,
        goal: &SizedGoal,
        options: &Options,
    ) -> Result<Option<CompleteTable>, Error> {
        if let Some(table) = self.class_table(goal) {
            return Ok(self.has_every_board(&table).then_some(CompleteTable::Classes(table)));
        }
        let SizedGoal::Board(goal) = *goal else { return Ok(None) };
        let id = match self.tables.given().map(|given| given.layout()) {
            Some(Layout::Full | Layout::Compact) => TableId::Given,
            None if goal.size().cells() <= MAX_COMPLETE_CELLS => {
                TableId::Stored(TableSpec::best(&goal, options)?)
            }
            _ => return Ok(None),
        };
        Ok(Some(CompleteTable::Packed { id, goal: goal.try_into()? }))
    }

    /// A quick answer must not wait for a large table where a compact one gives the same. So the large
    /// one is used only if it is at hand, and the compact one is not yet open.
    fn thrifty_complete_table(&self, goal: &SizedGoal) -> Result<Option<CompleteTable>, Error> {
        let frugal = self.tables.options.clone().frugal(true);
        let Some(compact) = self.complete_table(goal, &frugal)? else { return Ok(None) };
        if self.tables.is_open(&compact.id()) {
            return Ok(Some(compact));
        }
        let usual = self.complete_table(goal, self.tables.options)?;
        Ok(usual.filter(|usual| self.tables.is_at_hand(&usual.id())).or(Some(compact)))
    }

    /// Whether a table stores the target's own classes, with none merged.
    fn has_every_board(&self, table: &ClassTable) -> bool {
        let stored = match &table.id {
            TableId::Stored(spec) | TableId::Scratch(spec) => spec.classes(),
            TableId::Given => self.tables.given().and_then(|given| given.stored_classes()),
        };
        stored.is_some_and(|stored| ClassLookup::is_complete_for(&table.target.classes, &stored))
    }

    fn is_slow_to_build(&self, table: &ClassTable) -> bool {
        let TableId::Stored(spec) = &table.id else { return false };
        let is_large =
            spec.classes().is_some_and(|stored| stored.boards() > MOST_BOARDS_BUILT_AT_ONCE);
        spec.size().cells() > MAX_COMPLETE_CELLS && is_large && !self.tables.is_at_hand(&table.id)
    }

    fn class_tiers(&self, table: ClassTable) -> Vec<Tier> {
        let to_the_end = Tier::unlimited(BoundSource::Classes(table));
        if !self.is_slow_to_build(&table) {
            return vec![to_the_end];
        }
        let rough = TableSpec::rough(&table.target, self.metric(), ROUGH_TABLE_BOARDS);
        let source = BoundSource::Classes(ClassTable { id: TableId::Scratch(rough), ..table });
        vec![Tier { node_limit: NODES_BEFORE_OPENING, ..Tier::unlimited(source) }, to_the_end]
    }

    fn pattern_tiers(&self, goal: &Grid) -> Result<Vec<Tier>, Error> {
        let tables: Vec<_> = match self.tables.given() {
            Some(_) => vec![TableId::Given],
            None => TableSpec::exact(goal, self.tables.options)?.map(TableId::Stored).collect(),
        };
        let reproducible = |source, node_limit| Tier { source, node_limit, is_reproducible: true };
        let tableless = |node_limit| reproducible(BoundSource::LinearConflict, node_limit);
        let to_the_end = |id| Tier::unlimited(BoundSource::Patterns(id));
        let size = goal.size();
        Ok(match tables[..] {
            [] => vec![tableless(NODES_WITH_NO_TABLE)],
            [only] if size.fits_board() && self.tables.is_at_hand(&only) => vec![to_the_end(only)],
            [only] if size.cells() > MAX_PROVED_CELLS => vec![
                tableless(NODES_BEFORE_THE_TABLE),
                reproducible(BoundSource::Patterns(only), NODES_WITH_THE_TABLE),
            ],
            [only] => vec![tableless(NODES_BEFORE_OPENING), to_the_end(only)],
            [small, .., large] => {
                let node_limit = if self.tables.is_at_hand(&large) {
                    NODES_BEFORE_OPENING
                } else {
                    NODES_BEFORE_BUILDING
                };
                let for_a_while = Tier { node_limit, ..to_the_end(small) };
                vec![tableless(NODES_BEFORE_OPENING), for_a_while, to_the_end(large)]
            }
        })
    }
}
