//! Answering many boards in one call.

use slidebase_core::{complete::Lookup, format::Entries};

use super::solver::Solver;
use crate::{Board, Error, Options, Path, TableError, tables::files::TableBytes};

/// A table's parents give the alphabetically first path only to the goal that it was built for. To a
/// mirrored one, this many paths take longer than building a table for it, which is several times as fast.
const PATHS_WORTH_A_TABLE: usize = 2048;
/// A larger table takes too long to build for that.
const MOST_CELLS_WORTH_A_TABLE: usize = 9;
/// So few boards and their answers stay in the cache between the passes over them.
const BOARDS_AT_A_TIME: usize = 256;

type LookUp<T> = fn(&Lookup, Entries<'_>, &[Board], &mut [Option<T>]) -> Result<(), TableError>;

impl Solver {
    /// [`Solver::distance`] for each board, and faster. Up to 12 cells it keeps many reads in flight on
    /// the calling thread; above that it searches on every core.
    pub fn distances(&self, boards: &[Board]) -> Result<Vec<Option<u32>>, Error> {
        self.batch(boards, Lookup::distances, Self::distance)
    }

    /// [`Solver::solve`] for each board, and faster in the way that [`Solver::distances`] is.
    ///
    /// ```
    /// let solver = slidebase::Solver::open("ABCDE*".parse()?)?;
    /// let paths = solver.solutions(&["AB*DEC".parse()?, "CAED*B".parse()?])?;
    /// assert_eq!(paths[0].unwrap().to_string(), "d");
    /// assert_eq!(paths[1], None);
    /// # Ok::<(), slidebase::Error>(())
    /// ```
    pub fn solutions(&self, boards: &[Board]) -> Result<Vec<Option<Path>>, Error> {
        let is_worth_a_table = boards.len() >= PATHS_WORTH_A_TABLE
            && self.goal().size().cells() <= MOST_CELLS_WORTH_A_TABLE
            && self.engine.lookup().is_some_and(Lookup::has_other_ties);
        if is_worth_a_table && let Ok(solver) = self.with_table_for_own_goal() {
            return solver.batch(boards, Lookup::paths, Self::solve);
        }
        self.batch(boards, Lookup::paths, Self::solve)
    }

    fn with_table_for_own_goal(&self) -> Result<Self, Error> {
        let build = || {
            let mut bytes = Vec::new();
            let options = Options::new().metric(self.bytes.header().metric).threads(1);
            options.build_into(self.goal(), &mut bytes)?;
            TableBytes::from_bytes(bytes)
        };
        Self::new(self.table.sibling(self.goal(), build)?, self.goal(), self.options.clone())
    }

    fn check_sizes(&self, boards: &[Board]) -> Result<(), Error> {
        for &board in boards {
            self.engine.admit(board)?;
        }
        Ok(())
    }

    fn batch<T: Copy + Send>(
        &self,
        boards: &[Board],
        look_up: LookUp<T>,
        search: fn(&Self, Board) -> Result<Option<T>, Error>,
    ) -> Result<Vec<Option<T>>, Error> {
        let Some(lookup) = self.engine.lookup() else {
            self.check_sizes(boards)?;
            return self.options.workers().map(boards, |&board| search(self, board));
        };
        let mut answers = Vec::with_capacity(boards.len());
        for boards in boards.chunks(BOARDS_AT_A_TIME) {
            self.check_sizes(boards)?;
            let done = answers.len();
            answers.resize(done + boards.len(), None);
            look_up(lookup, self.bytes.entries(), boards, &mut answers[done..])
                .map_err(|fault| self.bytes.with_path(fault))?;
        }
        Ok(answers)
    }
}
