//! A board in play, with a plan for it.

mod saved;

use std::{
    fmt,
    sync::{Mutex, PoisonError},
};

use slidebase_core::puzzle::raw;

use crate::{
    AnyBoard, Direction, Effort, Error, Grid, Metric, Move, Solution, Tablebase,
    planner::{MANY_BOARDS, Method, Question, plan},
    refusal::Refusal,
    search::{BestPath, Estimate, Proved},
};

/// A board in play and a plan for it, for a program that wants a hint on every frame.
///
/// Only [`Game::think`] searches, or opens a table. Every other call takes microseconds. Following the
/// plan always reaches the goal, and lowers [`Game::at_most`] by one with each move.
///
/// ```
/// use slidebase::{Direction, Effort, Grid, Tablebase};
///
/// let board: Grid = "1 2 3 4 5/6 7 8 9 10/11 12 0 13 15/16 17 18 14 20/21 22 23 19 24".parse()?;
/// let mut game = Tablebase::new().game(board)?.expect("it is solvable");
/// game.play(Direction::Up)?;
/// game.think(Effort::default())?;
/// assert_eq!((game.at_least(), game.at_most()), (5, 5));
/// while let Some(next) = game.next_move() {
///     game.play_cell(next.cell())?;
/// }
/// assert!(game.is_solved());
/// # Ok::<(), slidebase::Error>(())
/// ```
#[derive(Clone)]
pub struct Game {
    tablebase: Tablebase,
    /// The board, the plan and the lower bound.
    best: BestPath,
    played: Vec<Played>,
}

/// A move that can be taken back.
#[derive(Clone, Copy)]
struct Played {
    slide: Move,
    /// The lower bounds before it.
    proved: Proved,
}

/// A move on a certain board, in each way that a program may want to show it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Turn {
    slide: Move,
    tile: u8,
    cell: u8,
}

impl Turn {
    /// Where the blank goes.
    pub fn direction(self) -> Direction {
        self.slide.direction()
    }

    /// The tile to push: of several that slide, the farthest from the blank.
    pub fn tile(self) -> u8 {
        self.tile
    }

    /// That tile's cell, counted from 0 in reading order.
    pub fn cell(self) -> usize {
        self.cell.into()
    }

    fn on(board: &Grid, slide: Move) -> Option<Self> {
        let cell = board.slide(slide)?.blank();
        Some(Self {
            slide,
            tile: raw::alphabet(board).number(board.tiles()[cell]),
            cell: cell as u8,
        })
    }
}

impl From<Turn> for Move {
    fn from(turn: Turn) -> Self {
        turn.slide
    }
}

impl Tablebase {
    /// A game that starts at `board`, or `None` if that is unsolvable. Its first plan needs no table,
    /// and takes some milliseconds on the largest boards.
    pub fn game(&self, board: impl AnyBoard) -> Result<Option<Game>, Error> {
        let board = board.into();
        let Some(puzzle) = self.puzzle_of(&board)? else { return Ok(None) };
        let tables = self.tables(&puzzle);
        let best = match plan(tables, Question::Instant, 1)? {
            Method::Estimate(plan) => {
                Estimate { tables, plan: &plan, stop: &|| self.options.is_stopped() }
                    .path(&board)?
            }
            exact => {
                let shortest = self.run(&puzzle, board, Question::Instant, exact)?.proved()?;
                BestPath::of_shortest(&puzzle, &board, &shortest)?
            }
        };
        Ok(Some(Game { tablebase: self.clone(), best, played: Vec::new() }))
    }
}

impl Game {
    /// The board now.
    pub fn board(&self) -> Grid {
        *self.best.board()
    }

    /// The goal. For one with alike tiles, it is a board that meets it.
    pub fn goal(&self) -> Grid {
        *self.best.puzzle().example()
    }

    /// Whether the board meets the goal.
    pub fn is_solved(&self) -> bool {
        self.best.puzzle().is_met_by(self.best.board())
    }

    /// The moves that can be made now, in alphabetical order.
    pub fn legal_moves(&self) -> impl Iterator<Item = Turn> {
        self.turns(self.tablebase.metric())
    }

    /// The moves that have been played and not undone, from the first.
    pub fn played(&self) -> impl ExactSizeIterator<Item = Move> {
        self.played.iter().map(|played| played.slide)
    }

    /// The fewest moves that may be left.
    pub fn at_least(&self) -> usize {
        self.best.at_least()
    }

    /// The moves that are left in the plan.
    pub fn at_most(&self) -> usize {
        self.best.len()
    }

    /// Whether no path is shorter than the plan.
    pub fn is_proved(&self) -> bool {
        self.at_least() == self.at_most()
    }

    /// The plan's next move, unless the board is solved.
    pub fn next_move(&self) -> Option<Turn> {
        let direction = self.best.steps().next()?;
        let reach = usize::from(self.tablebase.metric().reach());
        let tiles = self.best.steps().take(reach).take_while(|&step| step == direction).count();
        Turn::on(self.best.board(), Move::new(direction, tiles))
    }

    /// The whole plan.
    pub fn plan(&self) -> Solution {
        raw::solution(self.best.steps().collect(), self.tablebase.metric(), self.at_least())
    }

    /// Makes a [`Move`], a [`Turn`] or one step in a [`Direction`]. An illegal one changes nothing.
    pub fn play(&mut self, slide: impl Into<Move>) -> Result<(), Error> {
        let slide = slide.into();
        if self.best.board().slide(slide).is_none() {
            return Err(Refusal::MoveOffBoard(slide).into());
        }
        self.played.push(Played { slide, proved: self.best.proved() });
        self.slide(slide.direction(), slide.tiles());
        Ok(())
    }

    /// Pushes the tile in a cell of the blank's row or column, and those between, as a tap does.
    pub fn play_cell(&mut self, cell: usize) -> Result<(), Error> {
        let turn = self.turns(Metric::Mtm).find(|turn| turn.cell() == cell);
        self.play(turn.ok_or(Refusal::CellNotInLine(cell))?)
    }

    /// Takes back the last move, and returns it.
    pub fn undo(&mut self) -> Option<Move> {
        let Played { slide, proved } = self.played.pop()?;
        self.slide(slide.direction().opposite(), slide.tiles());
        self.best.raise(proved);
        Some(slide)
    }

    /// Improves the plan and the bound, for about as long as [`Tablebase::quick`] takes at this effort.
    /// The first call may build a table. Further calls go on with the proof from where it stopped, and
    /// the answer is `false` once they could add nothing.
    pub fn think(&mut self, effort: Effort) -> Result<bool, Error> {
        let puzzle = *self.best.puzzle();
        let tables = self.tablebase.tables(&puzzle);
        let question = Question::Quick(effort);
        let plan = match plan(tables, question, MANY_BOARDS)? {
            Method::Estimate(plan) => plan,
            exact => {
                self.solve_exactly(question, exact)?;
                return Ok(false);
            }
        };
        if self.is_proved() {
            return Ok(false);
        }
        let estimate = Estimate { tables, plan: &plan, stop: &|| tables.options.is_stopped() };
        if self.best.next_effort(effort).is_some() {
            estimate.improve(&mut self.best)?;
        } else {
            estimate.prove_more(&mut self.best)?;
        }
        Ok(estimate.can_prove_more(&self.best))
    }

    /// As [`Game::think`], for a game that other threads read and play meanwhile. It ends early once `stop`
    /// returns `true`.
    ///
    /// The lock is held only for microseconds. What is found is taken up from wherever the board then is,
    /// even after an error.
    pub fn think_in_background(
        game: &Mutex<Self>,
        effort: Effort,
        stop: impl Fn() -> bool + Send + Sync + 'static,
    ) -> Result<bool, Error> {
        let lock = || game.lock().unwrap_or_else(PoisonError::into_inner);
        let mut thinker = lock().clone();
        thinker.tablebase = thinker.tablebase.stop_when(stop);
        let board_thought_about = thinker.board();
        let outcome = thinker.think(effort);

        let mut game = lock();
        game.merge(thinker)?;
        let can_improve = outcome?;
        Ok(if game.board() == board_thought_about { can_improve } else { !game.is_proved() })
    }

    /// Takes these steps as the plan if they reach the goal in fewer moves than it does, and says whether they
    /// did. So a copy of the game can think elsewhere.
    pub fn adopt(&mut self, steps: impl IntoIterator<Item = Direction>) -> bool {
        self.best.offer(steps)
    }

    /// Takes over what a clone of this game has found by thinking. The game may have been played since it
    /// was cloned.
    fn merge(&mut self, mut thinker: Self) -> Result<(), Error> {
        let both_played = self.played().zip(thinker.played());
        let same_moves = both_played.take_while(|(ours, theirs)| ours == theirs).count();
        while thinker.played().len() > same_moves {
            thinker.undo();
        }
        for slide in self.played().skip(same_moves) {
            thinker.play(slide)?;
        }
        // Only a plan can be handed over, so keep whichever of the two has the better lower bound.
        if thinker.at_least() >= self.at_least() {
            thinker.adopt(self.plan().steps());
            *self = Self { tablebase: self.tablebase.clone(), ..thinker };
        } else {
            self.adopt(thinker.plan().steps());
        }
        Ok(())
    }

    fn turns(&self, metric: Metric) -> impl Iterator<Item = Turn> {
        let along = move |direction| {
            (1..=metric.reach().into())
                .map_while(move |tiles| Turn::on(self.best.board(), Move::new(direction, tiles)))
        };
        Direction::ALL.into_iter().flat_map(along)
    }

    fn slide(&mut self, direction: Direction, tiles: usize) {
        let moves_made = if self.tablebase.metric() == Metric::Stm { tiles } else { 1 };
        let moves = self.at_least().saturating_sub(moves_made);
        for _ in 0..tiles {
            self.best.play(direction);
        }
        self.best.raise(Proved { steps: 0, moves });
        self.look_up_if_instant();
    }

    /// Takes the plan from a table of every board, if that is open and so takes only microseconds.
    fn look_up_if_instant(&mut self) {
        let tables = self.tablebase.tables(self.best.puzzle());
        if let Ok(method @ Method::LookUp(_)) = plan(tables, Question::Instant, 1) {
            // If this fails the plan is still a path, and `think` reports the table's fault.
            let _ = self.solve_exactly(Question::Instant, method);
        }
    }

    fn solve_exactly(&mut self, question: Question, method: Method) -> Result<(), Error> {
        let answer = self.tablebase.run(self.best.puzzle(), self.board(), question, method)?;
        self.best.accept_shortest(&answer.proved()?)
    }
}

impl fmt::Debug for Game {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "Game({}, {}..{} moves left)",
            *self.best.board(),
            self.at_least(),
            self.at_most()
        )
    }
}
