//! Serves requests from the library. Answers are JSON.

use std::time::Duration;

use serde::Serialize;
use slidebase::{
    Error, Event, Options, Request, Rewrite, Scramble, Size, TableFile, Tablebase,
    record::{Board, Unproved},
};

use crate::{
    boards,
    fields::{Fields, Result},
    games::Games,
    host, json,
    question::Question,
};

#[derive(Serialize)]
struct Opened {
    goal: Board,
    metric: String,
}

#[derive(Serialize)]
struct Level {
    board: Board,
    is_exact: bool,
}

/// What JavaScript makes its error from.
#[derive(Serialize)]
pub struct Failure {
    message: String,
    is_timeout: bool,
    unproved: Option<Unproved>,
}

/// All that one instance of the module keeps between requests.
#[derive(Default)]
pub struct Session {
    /// A table file that `open` is to use.
    pub table: Option<Vec<u8>>,
    tablebase: Option<Tablebase>,
    games: Games,
}

impl Session {
    pub fn serve(&mut self, fields: &Fields) -> Result<String> {
        let job = fields.text_or_empty("job");
        if let Some(id) = fields.get("game")? {
            return self.games.serve(job, id, fields);
        }
        match job {
            "parseBoard" => json::write(Board::from(boards::board_alone(fields)?)),
            "parseGoal" => json::write(Board::from(goal_request(fields)?.open()?.goal()?)),
            "isSolvable" => is_solvable(fields),
            "rewrite" => rewrite(fields),
            "open" => self.open(fields),
            "counts" => json::write(self.tablebase()?.counts()?),
            "scramble" => scrambles(self.tablebase()?, fields),
            "level" => level(self.tablebase()?, fields),
            "game" => self.start_game(fields),
            "restoreGame" => {
                let game = self.tablebase()?.restore_game(fields.text_or_empty("saved"))?;
                self.games.start(game)
            }
            "boardSolvedBy" => board_solved_by(self.tablebase()?, fields),
            _ => Question::read(self.tablebase()?, fields)?.answer(job),
        }
    }

    /// What JavaScript is told of a request's error.
    pub fn failure(&self, fields: &Fields, error: &(dyn std::error::Error + 'static)) -> Failure {
        let cause: Option<&Error> = error.downcast_ref();
        let question = self.tablebase().and_then(|tablebase| Question::read(tablebase, fields));
        let unproved = question.ok().zip(cause);
        let unproved = unproved
            .and_then(|(question, cause)| question.unproved(fields.text_or_empty("job"), cause));
        let is_timeout = matches!(cause, Some(Error::TimedOut { .. }));
        Failure { message: error.to_string(), is_timeout, unproved }
    }

    fn tablebase(&self) -> Result<&Tablebase> {
        Ok(self.tablebase.as_ref().ok_or("no table is open")?)
    }

    fn open(&mut self, fields: &Fields) -> Result<String> {
        let size: Option<Size> = fields.get("size")?;
        let goal = boards::goal(fields)?;
        let options = Options::new()
            .in_memory()
            .frugal(true)
            .clock(|| Duration::from_secs_f64(host::now()))
            .on_event(report);
        let table = match self.table.take() {
            Some(bytes) => Some(TableFile::from_bytes(bytes, &options)?),
            None => None,
        };
        let request = Request::new(options).goal(goal).table(table).metric(fields.get("metric")?);
        // A timeout that is too long for a `Duration` is none.
        let timeout =
            fields.get("timeout")?.and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());

        // A solver is for one size. Where none is given, the goal or the table shows it.
        let goal = request.clone().size(size).open()?.goal()?;
        let tablebase = self.tablebase.insert(request.size(goal.size()).timeout(timeout).open()?);
        json::write(Opened { goal: goal.into(), metric: tablebase.metric().to_string() })
    }

    fn start_game(&mut self, fields: &Fields) -> Result<String> {
        let tablebase = self.tablebase()?;
        let board = boards::board(fields, tablebase)?;
        match tablebase.game(board)? {
            Some(game) => self.games.start(game),
            None => json::write(()),
        }
    }
}

fn report(event: Event<'_>) {
    if let Event::Progress { done, .. } = event {
        host::progress(done);
    }
}

/// A request for the goal and the size in the fields, for the jobs that need no table.
fn goal_request(fields: &Fields) -> Result<Request> {
    let size: Option<Size> = fields.get("size")?;
    let goal = boards::goal(fields)?;
    Ok(Request::default().goal(goal).size(size))
}

fn is_solvable(fields: &Fields) -> Result<String> {
    let tablebase = goal_request(fields)?.open()?;
    let board = boards::board(fields, &tablebase)?;
    json::write(tablebase.is_solvable(board)?)
}

fn rewrite(fields: &Fields) -> Result<String> {
    let rewrite = Rewrite {
        notation: fields.get_or_default("notation")?,
        invert: fields.is_true("invert"),
        transpose: fields.is_true("transpose"),
        simplify: fields.is_true("simplify"),
        to: fields.get("to")?,
    };
    json::write(rewrite.apply(fields.text_or_empty("moves"))?.moves)
}

fn board_solved_by(tablebase: &Tablebase, fields: &Fields) -> Result<String> {
    let notation = fields.get_or_default("notation")?;
    json::write(Board::from(tablebase.board_solved_by(fields.text_or_empty("moves"), notation)?))
}

fn scrambles(tablebase: &Tablebase, fields: &Fields) -> Result<String> {
    let ends = Option::zip(fields.get("least")?, fields.get("most")?);
    let scramble = Scramble {
        count: fields.get("count")?.unwrap_or(1),
        seed: fields.get_or_default("seed")?,
        unsolvable: fields.get("solvable")? == Some(false),
        mixed: fields.is_true("mixed"),
        keep: boards::goal(fields)?,
        distance: ends.map(|(least, most)| least..=most),
        about: fields.get("about")?,
        quick: fields.get("effort")?,
        each: fields.is_true("each"),
        distinct: fields.is_true("distinct"),
    };
    let mut boards = Vec::new();
    for board in tablebase.scramble(&scramble)? {
        boards.push(Board::from(board?));
    }
    json::write(boards)
}

fn level(tablebase: &Tablebase, fields: &Fields) -> Result<String> {
    let level =
        tablebase.level(fields.get_or_default("length")?, fields.get_or_default("seed")?)?;
    json::write(Level { board: level.board.into(), is_exact: level.is_exact })
}
