//! Answering many boards in one call.

use slidebase_core::{complete::Lookup, format::Entries};

use super::one_goal::Solver;
use crate::{Board, Error, Options, Path, TableError};

/// Paths to a mirrored goal that take longer than building a 3x3 table for it, which makes them several
/// times as fast.
const WORTH_A_TABLE: usize = 2048;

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
        let is_worth_it = boards.len() >= WORTH_A_TABLE && self.goal().size().cells() <= 9;
        let own = (is_worth_it && self.engine.lookup().is_some_and(Lookup::has_other_ties))
            .then(|| self.own.get_or_init(|| self.with_own_table()));
        own.and_then(Option::as_ref).unwrap_or(self).batch(boards, Lookup::paths, Self::solve)
    }

    fn with_own_table(&self) -> Option<Self> {
        let (options, mut bytes) = (Options::new().threads(1), Vec::new());
        options.build_into(self.goal(), &mut bytes).and_then(|()| options.open_bytes(bytes)).ok()
    }

    fn batch<T: Copy + Send>(
        &self,
        boards: &[Board],
        look_up: LookUp<T>,
        search: fn(&Self, Board) -> Result<Option<T>, Error>,
    ) -> Result<Vec<Option<T>>, Error> {
        let Some(lookup) = self.engine.lookup() else {
            boards.iter().try_for_each(|&board| self.engine.admit(board).map(drop))?;
            return self.options.workers().map(boards, |&board| search(self, board));
        };
        let mut answers = Vec::with_capacity(boards.len());
        // A few at a time, so that the boards and the answers stay in the cache between the passes.
        for boards in boards.chunks(256) {
            boards.iter().try_for_each(|&board| self.engine.admit(board).map(drop))?;
            let done = answers.len();
            answers.resize(done + boards.len(), None);
            look_up(lookup, self.image.entries(), boards, &mut answers[done..])
                .map_err(|fault| self.image.blame(fault))?;
        }
        Ok(answers)
    }
}
