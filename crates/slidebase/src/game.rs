use std::{fmt, iter};

use crate::{
    AnyBoard, Direction, Effort, Error, Grid, Metric, Move, Solution, Tablebase, search::Draft,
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
    goal: Grid,
    draft: Draft,
    /// Whether the plan comes from a table of every board, and so is shortest in the game's metric.
    is_looked_up: bool,
    /// Each move, with the lower bound before it.
    played: Vec<(Move, usize)>,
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
        Some(Self { slide, tile: board.tiles()[cell], cell: cell as u8 })
    }
}

impl From<Turn> for Move {
    fn from(turn: Turn) -> Self {
        turn.slide
    }
}

impl Tablebase {
    /// A game that starts at `board`, or `None` if that is unsolvable. Its first plan needs no table,
    /// and takes some milliseconds on the largest boards. A goal with alike tiles is refused.
    pub fn game(&self, board: impl AnyBoard) -> Result<Option<Game>, Error> {
        let (board, goal) = (board.into(), self.goal.grid(self.goal_at(board.size())?.size())?);
        if !self.is_solvable(board)? {
            return Ok(None);
        }
        let (tablebase, draft) = (self.thrifty(&goal), Draft::new(&board, &goal, &self.options)?);
        let mut game = Game { tablebase, goal, draft, is_looked_up: false, played: Vec::new() };
        game.look_up_if_instant();
        Ok(Some(game))
    }
}

impl Game {
    /// The board now.
    pub fn board(&self) -> Grid {
        self.draft.board
    }

    /// The goal.
    pub fn goal(&self) -> Grid {
        self.goal
    }

    /// Whether the board is the goal.
    pub fn is_solved(&self) -> bool {
        self.draft.board == self.goal
    }

    /// The moves that can be made now, in alphabetical order.
    pub fn legal_moves(&self) -> impl Iterator<Item = Turn> {
        self.turns(self.tablebase.metric())
    }

    /// The moves that have been played and not undone, from the first.
    pub fn played(&self) -> impl ExactSizeIterator<Item = Move> {
        self.played.iter().map(|&(played, _)| played)
    }

    /// The fewest moves that may be left.
    pub fn at_least(&self) -> usize {
        if self.is_looked_up { self.at_most() } else { self.draft.bound(self.tablebase.metric()) }
    }

    /// The moves that are left in the plan.
    pub fn at_most(&self) -> usize {
        match self.tablebase.metric() {
            Metric::Stm => self.draft.len(),
            metric => Solution::new(self.draft.steps().collect(), metric, 0).len(),
        }
    }

    /// Whether no path is shorter than the plan.
    pub fn is_proved(&self) -> bool {
        self.at_least() == self.at_most()
    }

    /// The plan's next move, unless the board is solved.
    pub fn next_move(&self) -> Option<Turn> {
        let direction = self.draft.steps().next()?;
        let run = self
            .draft
            .steps()
            .take(self.tablebase.metric().reach().into())
            .take_while(|&step| step == direction);
        Turn::on(&self.draft.board, Move::new(direction, run.count()))
    }

    /// The whole plan.
    pub fn plan(&self) -> Solution {
        Solution::new(self.draft.steps().collect(), self.tablebase.metric(), self.at_least())
    }

    /// Makes a [`Move`], a [`Turn`] or one step in a [`Direction`]. An illegal one changes nothing.
    pub fn play(&mut self, slide: impl Into<Move>) -> Result<(), Error> {
        let slide = slide.into();
        Turn::on(&self.draft.board, slide)
            .ok_or_else(|| Error::unsupported(format!("the move {slide} leaves the board")))?;
        self.played.push((slide, self.draft.at_least));
        self.slide(slide.direction(), slide.tiles());
        Ok(())
    }

    /// Pushes the tile in a cell of the blank's row or column, and those between, as a tap does.
    pub fn play_cell(&mut self, cell: usize) -> Result<(), Error> {
        let turn = self.turns(Metric::Mtm).find(|turn| turn.cell() == cell);
        self.play(turn.ok_or_else(|| {
            Error::unsupported(format!("cell {cell} has no tile in line with the blank"))
        })?)
    }

    /// Takes back the last move, and returns it.
    pub fn undo(&mut self) -> Option<Move> {
        let (slide, at_least) = self.played.pop()?;
        self.slide(slide.direction().opposite(), slide.tiles());
        self.draft.raise(at_least);
        Some(slide)
    }

    /// Improves the plan and the bound, for about as long as [`Tablebase::quick`] takes at this effort.
    /// The first call may build a table. Further calls go on with the proof from where it stopped, and
    /// the answer is `false` once they could add nothing.
    pub fn think(&mut self, effort: Effort) -> Result<bool, Error> {
        let Self { tablebase, goal, draft, .. } = self;
        if tablebase.is_looked_up(goal.size()) {
            return self.look_up().map(|()| false);
        }
        match effort {
            _ if draft.is_proved() => {}
            _ if draft.next_effort(effort).is_some() => tablebase.improve(draft, goal, effort)?,
            Effort::LEAST => draft.prove(effort, None, &tablebase.options)?,
            _ => tablebase
                .with_quick_table(goal, |table| draft.prove(effort, table, &tablebase.options))?,
        }
        Ok(!self.draft.is_proved())
    }

    /// Takes these steps as the plan if they reach the goal in fewer than it does, and says whether they
    /// did. So a copy of the game can think on another thread.
    pub fn adopt(&mut self, steps: impl IntoIterator<Item = Direction>) -> bool {
        let steps: Vec<_> = steps.into_iter().take(self.draft.len()).collect();
        !self.is_looked_up && steps.len() < self.draft.len() && self.draft.accept(steps).is_ok()
    }

    /// The same game, but [`Game::think`] ends once `stop` returns `true`. It keeps what it has found.
    #[must_use]
    pub fn stop_when(self, stop: impl Fn() -> bool + Send + Sync + 'static) -> Self {
        Self { tablebase: self.tablebase.stop_when(stop), ..self }
    }

    fn turns(&self, metric: Metric) -> impl Iterator<Item = Turn> {
        let along = move |direction| {
            (1..=metric.reach().into())
                .map_while(move |tiles| Turn::on(&self.draft.board, Move::new(direction, tiles)))
        };
        Direction::ALL.into_iter().flat_map(along)
    }

    fn slide(&mut self, direction: Direction, tiles: usize) {
        iter::repeat_n(direction, tiles).for_each(|step| self.draft.play(step));
        self.look_up_if_instant();
    }

    fn look_up_if_instant(&mut self) {
        self.is_looked_up = false;
        if self.tablebase.is_instant(self.goal.size()) {
            // The plan is still a path, and `think` reports a table's fault.
            let _ = self.look_up();
        }
    }

    fn look_up(&mut self) -> Result<(), Error> {
        let path = self.tablebase.solve(self.draft.board)?;
        self.draft.accept(path.iter().flat_map(Solution::steps).collect())?;
        self.is_looked_up = true;
        Ok(())
    }
}

impl fmt::Debug for Game {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Game({}, {}..{} moves left)", self.draft.board, self.at_least(), self.at_most())
    }
}
