use std::{array::from_fn, fmt, ops::RangeInclusive};

use rand_pcg::{
    Pcg64Mcg,
    rand_core::{RngCore, SeedableRng},
};
use slidebase_core::{
    engine::Method,
    limits::{MAX_CELLS, MAX_SEARCHED_SCRAMBLE},
    raw,
};

use crate::{Board, Error, Solver, TableError};

/// Distances that have up to this many boards are listed. Drawing at random finds the others quickly.
const MOST_LISTED: usize = 1 << 20;
/// Far more draws than an honest table ever needs for one board.
const MOST_DRAWS: usize = 1 << 16;

/// An endless stream of random boards. A seed gives the same boards on every platform.
///
/// ```
/// use slidebase::{Scrambles, Solver};
///
/// let solver = Solver::open("123456780".parse()?)?;
/// for board in Scrambles::at_distance(&solver, 20..=25, 7)?.take(3) {
///     assert!(matches!(solver.distance(board?)?, Some(20..=25)));
/// }
/// # Ok::<(), slidebase::Error>(())
/// ```
#[derive(Clone)]
pub struct Scrambles {
    dice: Dice,
    source: Source,
}

#[derive(Clone)]
enum Source {
    Half { goal: Board, solvable: bool },
    Listed { solver: Solver, entries: Vec<usize> },
    Drawn { solver: Solver, distances: RangeInclusive<u32> },
}

impl Scrambles {
    /// Boards that can reach `goal`, other than itself, each equally likely. This needs no table.
    pub fn solvable(goal: Board, seed: u64) -> Self {
        Self { dice: Dice::new(seed), source: Source::Half { goal, solvable: true } }
    }

    /// Boards that cannot reach `goal`, each equally likely. This needs no table.
    pub fn unsolvable(goal: Board, seed: u64) -> Self {
        Self { dice: Dice::new(seed), source: Source::Half { goal, solvable: false } }
    }

    /// Boards at these distances from the solver's goal, other than the goal.
    ///
    /// Up to 12 cells each is equally likely. Above that the distance is exact but the choice is not
    /// uniform, and the range must start at 60 or less.
    pub fn at_distance(
        solver: &Solver,
        distances: RangeInclusive<u32>,
        seed: u64,
    ) -> Result<Self, Error> {
        let (least, most) = (*distances.start(), *distances.end());
        let (solver, distances) = (solver.clone(), least.max(1)..=most);
        let none = |why: String| {
            let asked = if least == most { least.to_string() } else { format!("{least}..{most}") };
            Err(Error::unsupported(format!("no scramble is at distance {asked}: {why}")))
        };
        let source = match (solver.info().counts(), solver.count_at(&distances)) {
            _ if least > most => return none("the range runs backwards".to_owned()),
            _ if most == 0 => return none("only the goal itself is".to_owned()),
            (Some(counts), 0) => {
                return none(format!(
                    "the farthest {} board is at {}",
                    solver.goal().size(),
                    counts.len() - 1
                ));
            }
            (Some(_), ..=MOST_LISTED) => {
                Source::Listed { entries: solver.entries_at(distances)?, solver }
            }
            (None, _) if least > MAX_SEARCHED_SCRAMBLE => {
                return none(format!("above 12 cells the limit is {MAX_SEARCHED_SCRAMBLE}"));
            }
            _ => Source::Drawn { solver, distances },
        };
        Ok(Self { dice: Dice::new(seed), source })
    }
}

impl Iterator for Scrambles {
    type Item = Result<Board, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        let dice = &mut self.dice;
        Some(match &self.source {
            &Source::Half { goal, solvable } => dice.board(goal, solvable),
            Source::Listed { solver, entries } => solver
                .lookup("listing")
                .map(|lookup| lookup.index().board(entries[dice.below(entries.len())])),
            Source::Drawn { solver, distances } => draw(solver, distances, dice),
        })
    }
}

fn draw(solver: &Solver, distances: &RangeInclusive<u32>, dice: &mut Dice) -> Result<Board, Error> {
    let (least, most) = (*distances.start() as usize, *distances.end() as usize);
    for _ in 0..MOST_DRAWS {
        let board = dice.board(solver.goal(), true)?;
        if let Method::Lookup(_) = solver.engine.method() {
            if solver.distance(board)?.is_some_and(|distance| distances.contains(&distance)) {
                return Ok(board);
            }
        } else if let Some(path) = solver.solve(board)?.filter(|path| path.len() >= least) {
            // Each board along a shortest path has a known distance.
            let distance =
                if path.len() <= most { path.len() } else { least + dice.below(most - least + 1) };
            return Ok(path
                .steps()
                .take(path.len() - distance)
                .try_fold(board, Board::slide)
                .unwrap_or(board));
        }
    }
    Err(match solver.engine.method() {
        Method::Lookup(_) => solver.image.blame(TableError::Entries),
        Method::Search(_) => Error::unsupported(format!("found no board at distance {least}")),
    })
}

impl fmt::Debug for Scrambles {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Scrambles").finish_non_exhaustive()
    }
}

/// Users rely on what a seed gives, so nothing here may change; a test pins it.
#[derive(Clone)]
struct Dice(Pcg64Mcg);

impl Dice {
    fn new(seed: u64) -> Self {
        Self(Pcg64Mcg::seed_from_u64(seed))
    }

    fn below(&mut self, bound: usize) -> usize {
        let bound = bound as u64;
        loop {
            // Lemire's method: the few rolls that would favour some results are thrown away.
            let scaled = u128::from(self.0.next_u64()) * u128::from(bound);
            if scaled as u64 >= bound || scaled as u64 >= bound.wrapping_neg() % bound {
                return (scaled >> 64) as usize;
            }
        }
    }

    /// A uniform board from one half, other than the goal.
    fn board(&mut self, goal: Board, solvable: bool) -> Result<Board, Error> {
        let size = goal.size();
        loop {
            let mut tiles: [u8; MAX_CELLS] = from_fn(|tile| tile as u8);
            for last in (1..size.cells()).rev() {
                tiles.swap(last, self.below(last + 1));
            }
            let board = Board::new(size, &tiles[..size.cells()])?;
            // Twins pair off the two halves, so this keeps the choice uniform.
            let board = if board.can_reach(goal) == solvable { board } else { raw::twin(board) };
            if board != goal {
                return Ok(board);
            }
        }
    }
}
