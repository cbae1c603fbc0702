//! A game as one line of text. `docs/format.md` has the format.

use slidebase_core::{puzzle::raw, quick::count_moves};

use super::{Game, Played};
use crate::{
    Direction, Error, Grid, Metric, Move, Moves, Size, Tablebase,
    refusal::NotRestored,
    search::{BestPath, Proved},
};

const TITLE: &str = "slidebase game ";
const VERSION: u32 = 1;

impl Game {
    /// The game as one line of ASCII, with its plan, its bounds and its moves to undo. Every later
    /// version restores it, in any language, with [`Tablebase::restore_game`].
    ///
    /// ```
    /// use slidebase::{Direction, Grid, Tablebase};
    ///
    /// let tablebase = Tablebase::new();
    /// let mut game = tablebase.game("123456078".parse::<Grid>()?)?.expect("it is solvable");
    /// game.play(Direction::Up)?;
    /// let mut restored = tablebase.restore_game(&game.save())?;
    /// assert_eq!(restored.plan(), game.plan());
    /// assert_eq!(restored.undo(), Some(Direction::Up.into()));
    /// # Ok::<(), slidebase::Error>(())
    /// ```
    pub fn save(&self) -> String {
        let puzzle = self.best.puzzle();
        let played =
            self.played.iter().map(|played| format!("{}:{}", played.slide, written(played.proved)));
        let fields = [
            format!("{TITLE}{VERSION}"),
            puzzle.size().to_string(),
            puzzle.metric().to_string(),
            puzzle.to_string(),
            as_spelt(self.best.board()),
            played.collect::<Vec<_>>().join(","),
            self.best.steps().map(Direction::letter).collect(),
            written(self.best.proved()),
        ];
        let text = fields.join(";");
        format!("{text};{}", checksum(&text))
    }
}

impl Tablebase {
    /// The game that [`Game::save`] wrote, which must have this goal and this metric. It needs no table
    /// and no search.
    pub fn restore_game(&self, saved: &str) -> Result<Game, Error> {
        let [size, metric, goal, board, played, plan, proved] = fields(saved)?;
        let size: Size = size.parse()?;
        if let Some(own) = self.size().filter(|&own| own != size) {
            return Err(NotRestored::Size { saved: size, own }.into());
        }
        let puzzle = self.puzzle_at(size)?;
        let own_goal = puzzle.to_string();
        if goal != own_goal {
            return Err(NotRestored::Goal { saved: goal.into(), own: own_goal }.into());
        }
        let metric: Metric = metric.parse()?;
        if metric != self.metric() {
            return Err(NotRestored::Metric { saved: metric, own: self.metric() }.into());
        }
        let board = self.read(board)?;
        if board.size() != size {
            return Err(NotRestored::Damaged.into());
        }
        puzzle.admit(&board)?;

        let restore = || {
            let plan = directions(plan)?;
            let played = history(played, board, &plan, metric)?;
            let best = BestPath::restored(&puzzle, &board, plan, read_bounds(proved)?)?;
            Some(Game { tablebase: self.clone(), best, played })
        };
        let mut game = restore().ok_or(NotRestored::Damaged)?;
        if !game.is_proved() {
            game.look_up_if_instant();
        }
        Ok(game)
    }
}

/// A board with the labels that it was read with, so that its plan's labels stay the same.
fn as_spelt(board: &Grid) -> String {
    let label = |&tile: &u8| raw::alphabet(board).label(tile.into()).to_string();
    let row = |tiles: &[u8]| tiles.iter().map(label).collect::<Vec<_>>().join(" ");
    board.tiles().chunks(board.size().columns()).map(row).collect::<Vec<_>>().join("/")
}

fn checksum(text: &str) -> String {
    format!("{:08x}", crc32fast::hash(text.as_bytes()))
}

/// The fields between the title and the checksum, once those two are found right.
fn fields(saved: &str) -> Result<[&str; 7], NotRestored> {
    // An editor may have put a byte-order mark before it, and a line end after it.
    let saved = saved.trim_start_matches('\u{feff}').trim();
    let rest = saved.strip_prefix(TITLE).ok_or(NotRestored::NotAGame)?;
    let (version, _) = rest.split_once(';').ok_or(NotRestored::Damaged)?;
    match version.parse() {
        Ok(VERSION) => {}
        Ok(version) if version > VERSION => return Err(NotRestored::Newer(version)),
        _ => return Err(NotRestored::Damaged),
    }
    let (text, sum) = saved.rsplit_once(';').ok_or(NotRestored::Damaged)?;
    if sum != checksum(text) {
        return Err(NotRestored::Damaged);
    }
    text.split(';').skip(1).collect::<Vec<_>>().try_into().map_err(|_| NotRestored::Damaged)
}

fn directions(letters: &str) -> Option<Vec<Direction>> {
    let named = |letter| Direction::ALL.into_iter().find(|step| step.letter() == letter);
    letters.chars().map(named).collect()
}

fn written(Proved { steps, moves }: Proved) -> String {
    format!("{steps}:{moves}")
}

fn read_bounds(text: &str) -> Option<Proved> {
    let (steps, moves) = text.split_once(':')?;
    Some(Proved { steps: steps.parse().ok()?, moves: moves.parse().ok()? })
}

/// The moves that led to a board, if they can be undone, and their bounds can be true given its plan.
fn history(text: &str, mut board: Grid, plan: &[Direction], metric: Metric) -> Option<Vec<Played>> {
    let mut played = Vec::new();
    let mut most_steps = plan.len();
    let mut most_moves = count_moves(plan, metric);
    for entry in text.rsplit_terminator(',') {
        let (letters, bounds) = entry.split_once(':')?;
        let slide = Moves::from_iter(directions(letters)?).single().ok()?;
        let proved = read_bounds(bounds)?;
        board = board.slide(Move::new(slide.direction().opposite(), slide.tiles()))?;
        most_steps += slide.tiles();
        most_moves += if metric == Metric::Stm { slide.tiles() } else { 1 };
        if proved.steps > most_steps || proved.moves > most_moves {
            return None;
        }
        played.push(Played { slide, proved });
    }
    played.reverse();
    Some(played)
}
