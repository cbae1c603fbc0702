//! Serves requests from the library. Answers are JSON.

use slidebase::{
    Event, Moves, Options, Request, Size, TableFile, Tablebase, internal::ShuffleRequest,
};

use crate::{
    boards, bounds,
    fields::{Fields, Result},
    games::Games,
    host,
    json::{self, list, object, or_null, quoted},
    question::Question,
};

/// All that one instance of the module keeps between requests.
#[derive(Default)]
pub struct Session {
    /// A table file that `open` is to use.
    pub table: Option<Vec<u8>>,
    tablebase: Option<Tablebase>,
    games: Games,
}

impl Session {
    pub fn serve(&mut self, fields: Fields<'_>) -> Result<String> {
        let job = fields.text_or_empty("job");
        if let Some(id) = fields.get("game")? {
            return self.games.serve(job, id, fields);
        }
        match job {
            "parseBoard" => Ok(json::board(&boards::board_alone(fields)?)),
            "parseGoal" => Ok(json::board(&goal_request(fields)?.open()?.goal()?)),
            "isSolvable" => is_solvable(fields),
            "rewrite" => rewrite(fields),
            "open" => self.open(fields),
            "counts" => counts(self.tablebase()?),
            "scramble" => scrambles(self.tablebase()?, fields),
            "boundsAfterTimeout" => bounds_after_timeout(self.tablebase()?, fields),
            "game" => self.start_game(fields),
            _ => Question::read(self.tablebase()?, fields)?.answer(job),
        }
    }

    fn tablebase(&self) -> Result<&Tablebase> {
        Ok(self.tablebase.as_ref().ok_or("no table is open")?)
    }

    fn open(&mut self, fields: Fields<'_>) -> Result<String> {
        let size: Option<Size> = fields.get("size")?;
        let goal = boards::goal(fields)?;
        let options = Options::new()
            .in_memory()
            .frugal(true)
            .stop_when(|| host::is_overdue())
            .on_event(report);
        let table = match self.table.take() {
            Some(bytes) => Some(TableFile::from_bytes(bytes, &options)?),
            None => None,
        };
        let request = Request::new(options).goal(goal).table(table).metric(fields.get("metric")?);

        // A solver is for one size. Where none is given, the goal or the table shows it.
        let goal = request.clone().size(size).open()?.goal()?;
        let tablebase = self.tablebase.insert(request.size(goal.size()).open()?);
        Ok(object! {
            goal: json::board(&goal),
            metric: quoted(tablebase.metric()),
        })
    }

    fn start_game(&mut self, fields: Fields<'_>) -> Result<String> {
        let tablebase = self.tablebase()?;
        let board = boards::board(fields, tablebase)?;
        match tablebase.game(board)? {
            Some(game) => Ok(self.games.start(game)),
            None => Ok(json::NULL.to_owned()),
        }
    }
}

fn report(event: Event<'_>) {
    match event {
        Event::Progress { done, .. } => host::progress(done),
        Event::Searching { at_least, .. } => bounds::note_report(at_least),
        _ => {}
    }
}

/// A request for the goal and the size in the fields, for the jobs that need no table.
fn goal_request(fields: Fields<'_>) -> Result<Request> {
    let size: Option<Size> = fields.get("size")?;
    let goal = boards::goal(fields)?;
    Ok(Request::default().goal(goal).size(size))
}

fn bounds_after_timeout(tablebase: &Tablebase, fields: Fields<'_>) -> Result<String> {
    let board = boards::board(fields, tablebase)?;
    Ok(bounds::after_timeout(tablebase, board, fields.get_or_default("notation")?))
}

fn is_solvable(fields: Fields<'_>) -> Result<String> {
    let tablebase = goal_request(fields)?.open()?;
    let board = boards::board(fields, &tablebase)?;
    Ok(tablebase.is_solvable(board)?.to_string())
}

fn rewrite(fields: Fields<'_>) -> Result<String> {
    let notation = fields.get_or_default("notation")?;
    let mut moves = Moves::parse(fields.text_or_empty("moves"), notation)?;
    if fields.is_true("invert") {
        moves = moves.inverted();
    }
    if fields.is_true("transpose") {
        moves = moves.transposed();
    }
    if fields.is_true("simplify") {
        moves = moves.simplified();
    }
    let wanted_notation = fields.get("to")?.unwrap_or(notation);
    Ok(quoted(moves.spell(wanted_notation)?))
}

/// Opens the goal's table, and returns the number of boards at each distance if it has every board.
fn counts(tablebase: &Tablebase) -> Result<String> {
    let contents = tablebase.prepare()?;
    // A table that only guides a search has counts too, but of another puzzle.
    let has_every_board = tablebase.size().is_some_and(|size| tablebase.batch_len(size) > 1);
    match contents {
        Some(contents) if has_every_board => Ok(or_null(contents.counts().map(list))),
        _ => Ok(json::NULL.to_owned()),
    }
}

fn scrambles(tablebase: &Tablebase, fields: Fields<'_>) -> Result<String> {
    let count: usize = fields.get("count")?.unwrap_or(1);
    let distance = match (fields.get("least")?, fields.get("most")?) {
        (Some(least), Some(most)) => Some(least..=most),
        _ => None,
    };
    let request = ShuffleRequest {
        seed: fields.get_or_default("seed")?,
        distance,
        unsolvable: fields.get("solvable")? == Some(false),
        effort: fields.get("effort")?,
        distinct: fields.is_true("distinct").then_some(count as u64),
    };
    let mut boards = Vec::new();
    for board in request.open(tablebase)?.take(count) {
        boards.push(json::board(&board?));
    }
    Ok(list(boards))
}
