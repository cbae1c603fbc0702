//! Which method suits a question. `tables` picks its tables, `tiers` lines them up for a search, and `beams`
//! says which quick paths that looks for. `levels` lines up the ways to a board at some distance.

mod beams;
mod levels;
mod tables;
mod tiers;

use slidebase_core::{
    index::Shape,
    limits::{MAX_COMPLETE_CELLS, MAX_PROVED_CELLS, MAX_SEARCHED_SCRAMBLE},
    puzzle::Puzzle,
};

use self::{
    beams::{BEAMS_ABOVE_16_CELLS, BEAMS_IN_SLIDES, BEAMS_IN_STEPS},
    tiers::unlimited,
};
pub use self::{
    beams::{EFFORT_FOR_SHARES, after_giving_up, for_want_of_a_path},
    levels::ways_to_a_level,
};
use super::{
    method::{
        Beams, BoundSource, CompleteTable, EstimatePlan, Method, Sampling, SearchPlan, Tier, Ties,
    },
    question::{MANY_BOARDS, Question},
    repay::{WORK_OF_A_COMPACT_LOOK_UP, WORK_OF_A_SHORT_SEARCH},
};
use crate::{
    Effort, Error, Metric,
    refusal::Refusal,
    tables::{TableId, Tables},
};

/// Up to this many cells a full table is under a megabyte, and is built in a millisecond.
const MOST_CELLS_OF_A_TINY_TABLE: usize = 9;
/// A table's parents give the alphabetically first path only to the goal that it was built for. To a
/// mirrored one, this many paths take longer than building a table for it, which is several times as fast.
const PATHS_WORTH_THEIR_OWN_TABLE: usize = 2048;
/// A larger batch is all but sure to have a board that needs the table of classes.
const MOST_BOARDS_TRIED_WITHOUT_A_TABLE: usize = 64;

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
        Question::Distance => planner.distance(),
        Question::Path => planner.with_own_parents(planner.exact()),
        Question::PartialCredit | Question::Overview if planner.puzzle.size().fits_board() => {
            planner.distance()
        }
        Question::PartialCredit => planner.estimate(Effort::LEAST),
        Question::Overview => planner.estimate(Effort::default()),
        Question::Quick(effort) => planner.with_own_parents(planner.quick(effort)),
        Question::Level(effort) => Planner { boards: MANY_BOARDS, ..planner }.level(effort),
        Question::Bound => planner.bound(),
        Question::Instant => planner.instant(),
    })
}

/// A table that gives this many paths sooner than that of [`Question::WholeTable`], if there is one.
pub fn table_for_paths(tables: Tables<'_>, boards: usize) -> Option<CompleteTable> {
    let planner = Planner { tables, puzzle: tables.puzzle, boards };
    planner.table_with_own_parents(planner.complete_table(planner.wants_compact())?)
}

struct Planner<'a> {
    tables: Tables<'a>,
    puzzle: &'a Puzzle,
    boards: usize,
}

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

    /// As [`Planner::exact`], where any shortest path will do.
    fn distance(&self) -> Method {
        match self.exact() {
            // A search that may give up must do so just where one for the path does.
            Method::Search(plan) if !plan.sampling.may_give_up && self.puzzle.is_one_board() => {
                let beams = match self.puzzle.metric() {
                    _ if !self.puzzle.size().fits_board() => BEAMS_ABOVE_16_CELLS,
                    Metric::Stm => BEAMS_IN_STEPS,
                    _ => BEAMS_IN_SLIDES,
                };
                Method::Search(SearchPlan { early_beams: Some(beams), ..plan })
            }
            method => method,
        }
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
        let stand_in = match table {
            CompleteTable::Packed(id) => self.packed_stand_in(id),
            CompleteTable::Classes(id) => self.classes_stand_in(id),
        };
        stand_in.unwrap_or(Method::LookUp(table))
    }

    /// The search that gives the answers of a table of classes, while that is not worth building.
    fn classes_stand_in(&self, table: TableId) -> Option<Method> {
        let is_too_soon = self.until_repaid(table, WORK_OF_A_SHORT_SEARCH) > 0;
        let is_small_batch = self.boards <= MOST_BOARDS_TRIED_WITHOUT_A_TABLE;
        let may_do_without = is_small_batch || !self.tables.may_build();
        (is_too_soon || (may_do_without && self.is_slow_to_build(table)))
            .then(|| self.search_in_place_of_look_up(self.class_tiers(table)))
    }

    /// What gives the answers of a full table until that is repaid.
    fn packed_stand_in(&self, full: TableId) -> Option<Method> {
        if self.cells() <= MOST_CELLS_OF_A_TINY_TABLE {
            return None;
        }
        if self.puzzle.metric() == Metric::Mtm {
            let is_too_soon = self.until_repaid(full, WORK_OF_A_SHORT_SEARCH) > 0;
            return (is_too_soon && self.is_available(self.merged_table()))
                .then(|| self.search_in_place_of_look_up(self.tiers_of_merged_classes()));
        }
        let compact = self.complete_table(true)?;
        let is_too_soon = self.until_repaid(full, WORK_OF_A_COMPACT_LOOK_UP) > 0;
        (is_too_soon && self.is_available(compact.id())).then_some(Method::LookUp(compact))
    }

    /// The same, with a table of the goal's own if a batch of paths repays that.
    fn with_own_parents(&self, method: Method) -> Method {
        let Method::LookUp(table) = method else { return method };
        Method::LookUp(self.table_with_own_parents(table).unwrap_or(table))
    }

    fn table_with_own_parents(&self, usual: CompleteTable) -> Option<CompleteTable> {
        let CompleteTable::Packed(id) = usual else { return None };
        let goal = self.puzzle.example();
        let is_worth_a_table = (PATHS_WORTH_THEIR_OWN_TABLE..MANY_BOARDS).contains(&self.boards)
            && self.cells() <= MOST_CELLS_OF_A_TINY_TABLE
            && self.puzzle.metric() == Metric::Stm
            && self.tables.ties_of_parents(id).is_some_and(|ties| ties != Shape::ties(goal));
        let own = TableId::ForBlank { size: goal.size(), blank: goal.blank() };
        is_worth_a_table.then_some(CompleteTable::Packed(own))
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
            // Merged classes take too long to build for a bound.
            let is_worth_reading = |id| id == table || self.tables.is_at_hand(id);
            let of_a_search = self.class_tiers(table).into_iter().map(|tier| tier.source);
            sources
                .extend(of_a_search.filter(|source| source.table().is_some_and(is_worth_reading)));
        } else if self.why_no_proof().is_none() && self.tables.given().is_none() {
            let stronger = self.strongest_pattern_table().filter(|&id| self.tables.is_at_hand(id));
            let stronger = stronger.filter(|&id| Some(id) != self.small_pattern_table());
            sources.extend(stronger.map(BoundSource::Patterns));
        }
        sources.retain(|source| source.table().is_some_and(is_cheap));
        Method::Estimate(EstimatePlan::new(Effort::LEAST, sources))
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
        let without_table = EstimatePlan::new(effort, []);
        Method::Estimate(if effort == Effort::LEAST {
            without_table
        } else if let Some(table) = self.small_table_of_slides() {
            EstimatePlan::new(effort, [BoundSource::Classes(table)])
        } else if self.puzzle.is_one_board() {
            EstimatePlan::new(effort, self.small_pattern_table().map(BoundSource::Patterns))
        } else {
            EstimatePlan { table_of_named_board: self.table_of_named_board(), ..without_table }
        })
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
        let gives_usual_path = ties != Ties::BeamFirst || self.has_usual_small_table();
        Method::Search(SearchPlan {
            tiers,
            ties,
            gives_usual_path,
            beams,
            sampling,
            early_beams: None,
        })
    }

    /// Whether every answer is exact, since one table could hold all its boards.
    fn is_small(&self) -> bool {
        self.cells() <= MAX_COMPLETE_CELLS
    }

    fn cells(&self) -> usize {
        self.puzzle.size().cells()
    }
}
