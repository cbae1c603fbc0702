//! Which method and which tables suit a question.

use slidebase_core::{
    classes::ClassLookup,
    index::Shape,
    limits::{MAX_CLASS_BOARDS, MAX_COMPLETE_CELLS, MAX_PROVED_CELLS, MAX_SEARCHED_SCRAMBLE},
    puzzle::Puzzle,
};

use super::{
    method::{
        Beams, BoundSource, CompleteTable, EstimatePlan, Method, Sampling, SearchPlan, Tier, Ties,
    },
    question::{MANY_BOARDS, Question},
};
use crate::{
    Effort, Error, Layout, Metric,
    refusal::Refusal,
    tables::{
        TableId, Tables,
        catalog::{Kind, TableSpec},
    },
};

/// Up to this many cells a full table is under a megabyte, and is built in a millisecond.
const MOST_CELLS_OF_A_TINY_TABLE: usize = 9;
/// On 3x5 one split in two groups is too weak, so that size has a large table of two splits.
const CELLS_OF_3X5: usize = 15;
/// A bound, or a path of the least effort, builds no larger table.
const MOST_BYTES_BUILT_IN_PASSING: u64 = 50_000_000;

/// A table's parents give the alphabetically first path only to the goal that it was built for. To a
/// mirrored one, this many paths take longer than building a table for it, which is several times as fast.
const PATHS_WORTH_THEIR_OWN_TABLE: usize = 2048;
/// A larger batch is all but sure to have a board that needs the table of classes.
const MOST_BOARDS_TRIED_WITHOUT_A_TABLE: usize = 64;

// The boards in a table of classes, at a byte each.
/// One that is made in memory in some milliseconds. A search tries it before it builds a larger one.
const ROUGH_TABLE_BOARDS: u64 = 200_000;
/// One that is built so soon that trying without it is not worth while.
const MOST_BOARDS_BUILT_AT_ONCE: u64 = 4_000_000;
/// One for a user who asks for compact tables: about the size of the compact 3x4 table.
const MOST_BOARDS_IF_COMPACT: u64 = 32_000_000;
/// One that only guides a search: about the size of the largest pattern tables.
const MOST_BOARDS_FOR_A_SEARCH: u64 = 320_000_000;

/// The nodes that a search spends before it turns to its first table, or to a stronger one that is
/// stored: about as long as the first reads from a table take.
const NODES_BEFORE_OPENING: u64 = 200_000;
/// The nodes that it spends before it builds the large table: about as long as the build takes.
const NODES_BEFORE_BUILDING: u64 = 40_000_000;
/// Above 25 cells a search gives up after about a second: this many nodes with no table at all.
const NODES_WITH_NO_TABLE: u64 = 12_000_000;
/// Where there is a table, that second is shared between these two tiers.
const NODES_BEFORE_THE_TABLE: u64 = 3_000_000;
const NODES_WITH_THE_TABLE: u64 = 5_000_000;

/// The limit of a scramble in multi-tile moves on 4x4, whose farthest boards are at 43.
const FARTHEST_SCRAMBLE_IN_4X4_MTM: u32 = 36;

/// The method for a question about this many boards of the tables' puzzle.
pub fn plan(tables: Tables<'_>, question: Question, boards: usize) -> Result<Method, Error> {
    let planner = Planner { tables, puzzle: tables.puzzle, boards };
    let refusal = planner.why_no_proof();
    Ok(match question {
        Question::AllPaths => match refusal {
            Some(refusal) => return Err(refusal.into()),
            None => planner.all_paths(),
        },
        // The bounds of a board that is near its goal still meet.
        Question::Distance | Question::Path if refusal.is_some() => {
            planner.estimate(Effort::default())
        }
        Question::WholeTable => match planner.complete_table(planner.wants_compact()) {
            Some(table) => Method::LookUp(table),
            None => return plan(tables, Question::AllPaths, boards),
        },
        Question::Distance => planner.exact(),
        Question::Path => planner.with_own_parents(planner.exact()),
        Question::PartialCredit | Question::Overview if planner.puzzle.size().fits_board() => {
            planner.exact()
        }
        Question::PartialCredit => planner.estimate(Effort::LEAST),
        Question::Overview => planner.estimate(Effort::default()),
        Question::Quick(effort) => planner.with_own_parents(planner.quick(effort)),
        Question::Level(effort) => planner.level(effort),
        Question::Bound => planner.bound(),
        Question::Instant => planner.instant(),
    })
}

struct Planner<'a> {
    tables: Tables<'a>,
    puzzle: &'a Puzzle,
    boards: usize,
}

/// The methods.
impl Planner<'_> {
    fn why_no_proof(&self) -> Option<Refusal> {
        let size = self.puzzle.size();
        if size.fits_board() {
            None
        } else if !self.puzzle.is_one_board() {
            Some(Refusal::ShortestToAlike(size))
        } else {
            (self.puzzle.metric() == Metric::Mtm).then_some(Refusal::ShortestSlides(size))
        }
    }

    /// A look-up or a search, for a puzzle that has proofs.
    fn exact(&self) -> Method {
        if let Some(table) = self.complete_table(self.wants_compact()) {
            return self.look_up(table);
        }
        let tiers = match self.class_table() {
            Some(table) => self.class_tiers(table),
            None => self.pattern_tiers(),
        };
        let ties =
            if self.puzzle.size().fits_board() { Ties::Alphabetical } else { Ties::BeamFirst };
        self.search(tiers, ties)
    }

    /// As [`Planner::exact`], but a look-up is only ever in a packed table, which can walk every path.
    fn all_paths(&self) -> Method {
        match self.exact() {
            // With exact bounds, a search expands only the boards that lie on shortest paths.
            Method::LookUp(CompleteTable::Classes(id)) => {
                self.search(vec![unlimited(BoundSource::Classes(id))], Ties::Alphabetical)
            }
            method => method,
        }
    }

    /// A look-up, or a search that gives the same answers if the table is not worth waiting for.
    fn look_up(&self, table: CompleteTable) -> Method {
        let is_worth_building =
            self.boards > MOST_BOARDS_TRIED_WITHOUT_A_TABLE && self.tables.may_build();
        match table {
            CompleteTable::Classes(id) if !is_worth_building && self.is_slow_to_build(id) => {
                self.search_in_place_of_look_up(self.class_tiers(id))
            }
            _ => Method::LookUp(table),
        }
    }

    /// The same, with a table of the goal's own if a batch of paths repays that.
    fn with_own_parents(&self, method: Method) -> Method {
        let Method::LookUp(CompleteTable::Packed(id)) = method else { return method };
        let goal = self.puzzle.example();
        let is_worth_a_table = (PATHS_WORTH_THEIR_OWN_TABLE..MANY_BOARDS).contains(&self.boards)
            && self.cells() <= MOST_CELLS_OF_A_TINY_TABLE
            && self.puzzle.metric() == Metric::Stm
            && self.tables.ties_of_parents(id).is_some_and(|ties| ties != Shape::ties(goal));
        if !is_worth_a_table {
            return method;
        }
        let own = TableId::ForBlank { size: goal.size(), blank: goal.blank() };
        Method::LookUp(CompleteTable::Packed(own))
    }

    /// One effort gives one path, whatever tables are stored. So those choose only among exact methods.
    fn quick(&self, effort: Effort) -> Method {
        let Some(table) = self.thrifty_complete_table() else {
            let has_quick_proofs = self.is_small() && self.tables.given().is_none();
            return if has_quick_proofs { self.exact() } else { self.estimate(effort) };
        };
        if effort > Effort::LEAST || !self.is_large(table.id()) {
            self.look_up(table)
        } else if !self.is_small() {
            self.estimate(effort)
        } else if self.tables.is_at_hand(table.id()) {
            Method::LookUp(table)
        } else {
            self.search_in_place_of_look_up(self.tiers_of_merged_classes())
        }
    }

    /// One seed gives one level, so a table that this effort would not build is not used even if it is stored.
    fn level(&self, effort: Effort) -> Method {
        let would_build =
            |table: CompleteTable| effort > Effort::LEAST || !self.is_large(table.id());
        match self.quick(effort) {
            look_up @ Method::LookUp(_) if self.complete_table(true).is_some_and(would_build) => {
                look_up
            }
            _ => self.estimate(effort),
        }
    }

    /// The distance where that is cheap, and otherwise the bounds of each table that is.
    fn bound(&self) -> Method {
        if self.is_small() && self.tables.given().is_none() {
            return self.quick(Effort::LEAST);
        }
        let is_cheap =
            |id| self.tables.is_at_hand(id) || (self.tables.may_build() && !self.is_large(id));
        if let Some(table) = self.thrifty_complete_table().filter(|table| is_cheap(table.id())) {
            return Method::LookUp(table);
        }
        let mut sources = Vec::new();
        if self.puzzle.is_one_board() {
            sources.extend(self.small_pattern_table().map(BoundSource::Patterns));
        }
        if let Some(table) = self.class_table() {
            sources.extend(self.class_tiers(table).iter().map(|tier| tier.source));
        } else if self.why_no_proof().is_none() && self.tables.given().is_none() {
            let stronger = self.pattern_tables().pop().filter(|&id| self.tables.is_at_hand(id));
            let stronger = stronger.filter(|&id| Some(id) != self.small_pattern_table());
            sources.extend(stronger.map(BoundSource::Patterns));
        }
        sources.retain(|source| source.table().is_some_and(is_cheap));
        Method::Estimate(EstimatePlan { effort: Effort::LEAST, sources })
    }

    fn instant(&self) -> Method {
        let mut tables =
            [false, true].into_iter().filter_map(|compact| self.complete_table(compact));
        match tables.find(|table| self.tables.is_open(table.id())) {
            Some(table) => Method::LookUp(table),
            None => self.estimate(Effort::LEAST),
        }
    }

    fn estimate(&self, effort: Effort) -> Method {
        let is_wanted = |&id: &TableId| {
            // A goal with alike tiles reads it only to keep up with the board that it names.
            let serves_named_board = || {
                let is_available = self.tables.may_build() || self.tables.is_at_hand(id);
                is_available && id != TableId::Given && !self.puzzle.has_identical_tiles()
            };
            effort > Effort::LEAST && (self.puzzle.is_one_board() || serves_named_board())
        };
        let table = self.small_pattern_table().filter(is_wanted);
        let sources = table.map(BoundSource::Patterns).into_iter().collect();
        Method::Estimate(EstimatePlan { effort, sources })
    }

    fn search_in_place_of_look_up(&self, tiers: Vec<Tier>) -> Method {
        let counts_steps = self.puzzle.metric() == Metric::Stm;
        self.search(tiers, if counts_steps { Ties::Alphabetical } else { Ties::ShortestSlideFirst })
    }

    fn search(&self, tiers: Vec<Tier>, ties: Ties) -> Method {
        let size = self.puzzle.size();
        let beams = match size.cells() {
            _ if size.fits_board() => Beams::ForReports,
            ..=MAX_PROVED_CELLS => Beams::Rising,
            _ => Beams::Once,
        };
        let is_4x4_mtm = self.puzzle.metric() == Metric::Mtm && size.columns() == 4;
        let sampling = Sampling {
            farthest: if is_4x4_mtm { FARTHEST_SCRAMBLE_IN_4X4_MTM } else { MAX_SEARCHED_SCRAMBLE },
            solves_shuffled_boards: size.fits_board(),
            may_give_up: size.cells() > MAX_PROVED_CELLS,
        };
        Method::Search(SearchPlan { tiers, ties, beams, sampling })
    }
}

/// The tiers of a search.
impl Planner<'_> {
    fn class_tiers(&self, table: TableId) -> Vec<Tier> {
        let to_the_end = unlimited(BoundSource::Classes(table));
        if self.is_slow_to_build(table) {
            vec![self.rough_tier(), to_the_end]
        } else {
            vec![to_the_end]
        }
    }

    /// Those of a puzzle whose complete table is too large to build in passing.
    fn tiers_of_merged_classes(&self) -> Vec<Tier> {
        let within = |most_boards| TableSpec::of_classes(self.puzzle, most_boards);
        let stored = TableId::Stored(within(MOST_BOARDS_IF_COMPACT));
        let to_the_end = |table| unlimited(BoundSource::Classes(table));
        if self.tables.is_at_hand(stored) {
            return vec![to_the_end(stored)];
        }
        let in_memory = TableId::InMemory(within(MOST_BOARDS_BUILT_AT_ONCE));
        vec![
            self.rough_tier(),
            to_the_end(if self.tables.may_build() { stored } else { in_memory }),
        ]
    }

    fn rough_tier(&self) -> Tier {
        let table = TableId::InMemory(TableSpec::of_classes(self.puzzle, ROUGH_TABLE_BOARDS));
        Tier { node_limit: NODES_BEFORE_OPENING, ..unlimited(BoundSource::Classes(table)) }
    }

    fn pattern_tiers(&self) -> Vec<Tier> {
        let reproducible = |source, node_limit| Tier { source, node_limit, is_reproducible: true };
        let tableless = |node_limit| reproducible(BoundSource::Tableless, node_limit);
        let to_the_end = |id| unlimited(BoundSource::Patterns(id));
        match self.pattern_tables()[..] {
            [] => vec![tableless(NODES_WITH_NO_TABLE)],
            [only] if self.puzzle.size().fits_board() && self.tables.is_at_hand(only) => {
                vec![to_the_end(only)]
            }
            [only] if self.cells() > MAX_PROVED_CELLS => vec![
                tableless(NODES_BEFORE_THE_TABLE),
                reproducible(BoundSource::Patterns(only), NODES_WITH_THE_TABLE),
            ],
            [only] => vec![tableless(NODES_BEFORE_OPENING), to_the_end(only)],
            [small, .., large] => {
                let is_stored = self.tables.is_at_hand(large);
                let node_limit =
                    if is_stored { NODES_BEFORE_OPENING } else { NODES_BEFORE_BUILDING };
                let for_a_while = Tier { node_limit, ..to_the_end(small) };
                vec![tableless(NODES_BEFORE_OPENING), for_a_while, to_the_end(large)]
            }
        }
    }
}

fn unlimited(source: BoundSource) -> Tier {
    Tier { source, node_limit: u64::MAX, is_reproducible: false }
}

/// The tables. One that the user has given serves in place of any other for its job.
impl Planner<'_> {
    fn complete_table(&self, wants_compact: bool) -> Option<CompleteTable> {
        if let Some(id) = self.class_table() {
            let stored = self.tables.stored_classes(id)?;
            let has_every_board = ClassLookup::is_complete_for(&self.puzzle.classes(), &stored);
            return has_every_board.then_some(CompleteTable::Classes(id));
        }
        if !self.puzzle.is_one_board() {
            return None;
        }
        let id = match self.tables.given().map(|given| given.layout()) {
            Some(Layout::Full | Layout::Compact) => TableId::Given,
            Some(_) => return None,
            None => {
                let is_compact = wants_compact && self.puzzle.metric() == Metric::Stm;
                let kind = if is_compact { Kind::Compact } else { Kind::Full };
                TableId::Stored(TableSpec::new(self.puzzle, kind)?)
            }
        };
        Some(CompleteTable::Packed(id))
    }

    /// An answer at once must not wait for a large table where a compact one gives the same. So the large
    /// one is used only if it is at hand, and the compact one is not yet open.
    fn thrifty_complete_table(&self) -> Option<CompleteTable> {
        let usual = self.complete_table(self.wants_compact())?;
        if self.cells() <= MOST_CELLS_OF_A_TINY_TABLE {
            return Some(usual);
        }
        let compact = self.complete_table(true)?;
        let prefers_usual =
            !self.tables.is_open(compact.id()) && self.tables.is_at_hand(usual.id());
        Some(if prefers_usual { usual } else { compact })
    }

    /// The table of classes, if the puzzle needs one: for its alike tiles, or for multi-tile moves from
    /// 13 to 16 cells.
    fn class_table(&self) -> Option<TableId> {
        if !self.puzzle.size().fits_board() {
            return None;
        }
        let is_alike = !self.puzzle.is_one_board();
        if let Some(given) = self.tables.given() {
            return (is_alike || given.layout() == Layout::Classes).then_some(TableId::Given);
        }
        let counts_slides = self.puzzle.metric() == Metric::Mtm && !self.is_small();
        if !is_alike && !counts_slides {
            return None;
        }
        let most_boards = if self.tables.options.compact {
            MOST_BOARDS_IF_COMPACT
        } else if TableSpec::finest_classes(self.puzzle).boards() <= MAX_CLASS_BOARDS {
            MAX_CLASS_BOARDS
        } else {
            MOST_BOARDS_FOR_A_SEARCH
        };
        Some(TableId::Stored(TableSpec::of_classes(self.puzzle, most_boards)))
    }

    /// The pattern tables of a search, in the order that a hard board comes to need them. The largest
    /// boards have none.
    fn pattern_tables(&self) -> Vec<TableId> {
        if self.tables.given().is_some() {
            return vec![TableId::Given];
        }
        let kinds: &[Kind] = match self.cells() {
            _ if self.wants_compact() => &[Kind::Small],
            CELLS_OF_3X5 => &[Kind::Large],
            _ if self.puzzle.size().fits_board() => &[Kind::TwoGroups],
            _ => &[Kind::Small, Kind::Large],
        };
        let mut tables: Vec<_> =
            kinds.iter().filter_map(|&kind| self.pattern_table(kind)).collect();
        // A stronger table that may not be built is done without.
        if tables.len() > 1 && !self.tables.may_build() {
            tables.pop_if(|&mut strongest| !self.tables.is_at_hand(strongest));
        }
        tables
    }

    /// The pattern table that is built in a moment.
    fn small_pattern_table(&self) -> Option<TableId> {
        match self.tables.given() {
            Some(given) if given.layout() == Layout::Patterns => Some(TableId::Given),
            _ => self.pattern_table(Kind::Small),
        }
    }

    /// The table of a kind. If that is missing and may not be built, a stored one for the same job serves.
    fn pattern_table(&self, kind: Kind) -> Option<TableId> {
        let in_steps = self.puzzle.with_metric(Metric::Stm);
        let of_kind = |kind| TableSpec::new(&in_steps, kind).map(TableId::Stored);
        let table = of_kind(kind)?;
        if self.tables.may_build() || self.tables.is_at_hand(table) {
            return Some(table);
        }
        let stand_in = match kind {
            Kind::Small => of_kind(Kind::ThreeGroups),
            Kind::Large => of_kind(Kind::TwoGroups),
            _ => None,
        };
        stand_in.filter(|&id| self.tables.is_at_hand(id)).or(Some(table))
    }

    fn wants_compact(&self) -> bool {
        let options = self.tables.options;
        options.compact || (options.frugal && self.cells() > MOST_CELLS_OF_A_TINY_TABLE)
    }

    fn is_slow_to_build(&self, class_table: TableId) -> bool {
        let boards = self.tables.stored_classes(class_table).map_or(0, |stored| stored.boards());
        !self.is_small()
            && boards > MOST_BOARDS_BUILT_AT_ONCE
            && !self.tables.is_at_hand(class_table)
    }

    /// Whether it is a table of the table directory that is too large to build in passing.
    fn is_large(&self, id: TableId) -> bool {
        matches!(id, TableId::Stored(spec) if spec.estimated_bytes() > MOST_BYTES_BUILT_IN_PASSING)
    }

    /// Whether every answer is exact, since one table could hold all its boards.
    fn is_small(&self) -> bool {
        self.cells() <= MAX_COMPLETE_CELLS
    }

    fn cells(&self) -> usize {
        self.puzzle.size().cells()
    }
}
