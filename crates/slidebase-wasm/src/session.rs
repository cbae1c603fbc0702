//! Serves requests from the library. Answers are JSON.

use std::fmt::Display;

use slidebase::{
    Event, Goal, Grid, Notation, Options, Request, Size, Solution, TableFile, Tablebase, Wanted, draw,
};

use crate::{fields::Fields, host};

type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

#[derive(Default)]
pub struct Session {
    /// A table file that `open` is to use.
    pub table: Option<Vec<u8>>,
    tablebase: Option<Tablebase>,
    /// So that spelling one path in several notations takes one search.
    last_solved: Option<(Grid, Option<Solution>)>,
}

impl Session {
    pub fn serve(&mut self, fields: Fields<'_>) -> Result<String> {
        let (size, goal): (Option<Size>, Option<Goal>) = (fields.get("size")?, fields.get("goal")?);
        let board = |size| Grid::parse(fields.text("board").unwrap_or_default(), size);
        let request = Request::default().goal(goal).size(size);
        match fields.text("job").unwrap_or_default() {
            "parseBoard" => Ok(describe(&board(size)?)),
            "parseGoal" => Ok(describe(&request.open()?.goal()?)),
            "isSolvable" => {
                let tablebase = request.open()?;
                Ok(tablebase.is_solvable(board(tablebase.size())?)?.to_string())
            }
            "open" => self.open(goal, size, fields),
            "scramble" => Ok(describe(&scramble(self.tablebase()?, fields)?)),
            job => self.answer(job, board(self.tablebase()?.size())?, fields),
        }
    }

    fn tablebase(&self) -> Result<&Tablebase> {
        Ok(self.tablebase.as_ref().ok_or("no table is open")?)
    }

    fn open(&mut self, goal: Option<Goal>, size: Option<Size>, fields: Fields<'_>) -> Result<String> {
        let options = Options::new().in_memory().frugal(true).on_event(|event| {
            if let Event::Progress { done, .. } = event {
                host::progress(done);
            }
        });
        let table = self.table.take().map(|bytes| TableFile::from_bytes(bytes, &options));
        let request = Request::new(options).goal(goal).table(table.transpose()?).metric(fields.get("metric")?);
        let size = size.or_else(|| goal?.size());
        let goal = request.clone().size(size).open()?.goal()?;
        let tablebase = request.size(goal.size()).open()?;
        let contents = tablebase.prepare()?;
        let counts = or_null(contents.as_ref().and_then(|it| Some(format!("{:?}", it.counts()?))));
        let (goal, metric) = (describe(&goal), tablebase.metric());
        self.tablebase = Some(tablebase.stop_when(|| host::is_overdue()));
        Ok(format!(r#"{{"goal":{goal},"metric":"{metric}","counts":{counts}}}"#))
    }

    fn answer(&mut self, job: &str, board: Grid, fields: Fields<'_>) -> Result<String> {
        let (tablebase, moves) = (self.tablebase()?, fields.text("moves").unwrap_or_default());
        let notation: Notation = fields.get("notation")?.unwrap_or_default();
        Ok(match job {
            "distance" => or_null(tablebase.distance(board)?),
            "solve" => {
                let path = match &self.last_solved {
                    Some((last, path)) if *last == board => path.clone(),
                    _ => tablebase.solve(board)?,
                };
                let spelt = or_null(path.as_ref().map(|path| quoted(path.spell(board, notation))));
                self.last_solved = Some((board, path));
                spelt
            }
            "hint" => or_null(tablebase.hint(board)?.map(|hint| {
                let moves: Vec<_> = hint.moves().map(|best| quoted(best.spell_on(board, notation))).collect();
                format!(r#"{{"distance":{},"moves":[{}]}}"#, hint.distance(), moves.join(","))
            })),
            "check" => {
                let verdict = tablebase.check(board, moves, notation)?;
                let (name, accepted) = (verdict.name(), verdict.is_accepted());
                format!(r#"{{"name":"{name}","accepted":{accepted},"message":"{verdict}"}}"#)
            }
            "apply" => or_null(tablebase.play(board, moves, notation)?.boards().last().map(describe)),
            "drawText" => quoted(draw::Text::new().notation(notation).draw_film(&tablebase.play(board, moves, notation)?)),
            "drawSvg" => quoted(tablebase.play(board, moves, notation)?.svg()),
            _ => return Err(format!("there is no job {job}").into()),
        })
    }
}

fn or_null(json: Option<impl Display>) -> String {
    json.map_or_else(|| "null".to_owned(), |json| json.to_string())
}

/// The library's own text as a string. It has no backslash, and no control code but the line end.
fn quoted(text: impl Display) -> String {
    format!("\"{}\"", text.to_string().replace('"', "\\\"").replace('\n', "\\n"))
}

fn describe(board: &Grid) -> String {
    let (rows, columns, tiles) = (board.size().rows(), board.size().columns(), board.tiles());
    format!(r#"{{"rows":{rows},"columns":{columns},"tiles":{tiles:?}}}"#)
}

fn scramble(tablebase: &Tablebase, fields: Fields<'_>) -> Result<Grid> {
    let distances = fields.get("least")?.zip(fields.get("most")?);
    let wanted = match (distances, fields.get("solvable")?.unwrap_or(true)) {
        (None, true) => Wanted::Solvable,
        (None, false) => Wanted::Unsolvable,
        (Some((least, most)), true) => Wanted::Distance(least..=most),
        (Some(_), false) => return Err("an unsolvable board has no distance".into()),
    };
    let mut shuffles = tablebase.shuffles(wanted, fields.get("seed")?.unwrap_or_default())?;
    Ok(shuffles.next().ok_or("the scrambles ran out")??)
}
