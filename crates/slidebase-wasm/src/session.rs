//! Serves requests from the library. Answers are JSON.

use slidebase::{
    Effort, Event, Goal, Grid, Move, Moves, Notation, Options, Request, Size, TableFile, Tablebase,
    Verdict, Wanted, draw,
};

use crate::{
    fields::{Fields, Result},
    games::Games,
    host,
    json::{self, list, object, or_null, quoted},
};

#[derive(Default)]
pub struct Session {
    /// A table file that `open` is to use.
    pub table: Option<Vec<u8>>,
    tablebase: Option<Tablebase>,
    games: Games,
}

impl Session {
    pub fn serve(&mut self, fields: Fields<'_>) -> Result<String> {
        let (job, text) =
            (fields.text("job").unwrap_or_default(), fields.text("board").unwrap_or_default());
        if let Some(id) = fields.get("game")? {
            return self.games.serve(job, id, fields);
        }
        let (size, goal): (Option<Size>, Option<Goal>) = (fields.get("size")?, fields.get("goal")?);
        let (request, opened) = (
            Request::default().goal(goal).size(size),
            self.tablebase.as_ref().ok_or("no table is open"),
        );
        Ok(match job {
            "parseBoard" => json::board(&Grid::parse(text, size)?),
            "parseGoal" => json::board(&request.open()?.goal()?),
            "isSolvable" => {
                request.open().and_then(|it| it.is_solvable(it.read(text)?))?.to_string()
            }
            "rewrite" => rewrite(fields)?,
            "open" => self.open(goal, size, fields)?,
            "counts" => or_null(
                opened?
                    .prepare()?
                    .as_ref()
                    .and_then(|it| it.counts())
                    .filter(|_| opened.is_ok_and(has_every_board))
                    .map(list),
            ),
            "scramble" => scrambles(opened?, fields)?,
            "game" => {
                or_null(opened?.game(opened?.read(text)?)?.map(|game| self.games.start(game)))
            }
            job => answer(opened?, job, opened?.read(text)?, fields)?,
        })
    }

    fn open(
        &mut self,
        goal: Option<Goal>,
        size: Option<Size>,
        fields: Fields<'_>,
    ) -> Result<String> {
        let options =
            Options::new().in_memory().frugal(true).stop_when(|| host::is_overdue()).on_event(
                |event| {
                    if let Event::Progress { done, .. } = event {
                        host::progress(done);
                    }
                },
            );
        let table = self.table.take().map(|bytes| TableFile::from_bytes(bytes, &options));
        let request = Request::new(options)
            .goal(goal)
            .table(table.transpose()?)
            .metric(fields.get("metric")?);
        let goal = request.clone().size(size).open()?.goal()?;
        let tablebase = self.tablebase.insert(request.size(goal.size()).open()?);
        Ok(object!(goal: json::board(&goal), metric: quoted(tablebase.metric())))
    }
}

/// A table that only guides a search has counts too, but of another puzzle.
fn has_every_board(tablebase: &Tablebase) -> bool {
    tablebase.size().is_some_and(|size| tablebase.batch_len(size) > 1)
}

fn answer(tablebase: &Tablebase, job: &str, board: Grid, fields: Fields<'_>) -> Result<String> {
    let (moves, effort): (_, Option<Effort>) =
        (fields.text("moves").unwrap_or_default(), fields.get("effort")?);
    let notation: Notation = fields.get("notation")?.unwrap_or_default();
    let (spell, film) = (
        |board: Grid, slide: Move| quoted(slide.spell_on(board, notation)),
        || tablebase.play(board, moves, notation),
    );
    Ok(match job {
        "distance" => or_null(tablebase.distance(board)?),
        "bound" => or_null(tablebase.bound(board)?),
        "solve" => or_null(tablebase.solve(board)?.map(|path| quoted(path.spell(board, notation)))),
        "moves" => or_null(tablebase.solve(board)?.map(|path| list(draw::Film::new(board, &path).spell(notation).map(quoted)))),
        "quick" => or_null(tablebase.quick(effort.unwrap_or_default()).solve(board)?.map(|path| json::solution(&path, board, notation))),
        "allPaths" => list(tablebase.all_solutions(board)?.iter().map(|path| quoted(path.spell(board, notation)))),
        "countPaths" => tablebase.count_solutions(board)?.to_string(),
        "hint" => or_null(tablebase.hint(board)?.map(|hint| object!(distance: hint.distance(), moves: list(hint.moves().map(|best| spell(board, best)))))),
        "check" => {
            let verdict = match effort {
                Some(effort) => tablebase.quick(effort).check(board, moves, notation),
                None => tablebase.check(board, moves, notation),
            }?;
            let illegal = if let Verdict::Illegal { number, .. } = verdict { Some(number) } else { None };
            object!(
                name: quoted(verdict.name()), accepted: verdict.is_accepted(), message: quoted(verdict),
                length: or_null(tablebase.count_moves(board, moves, notation)?), illegalMove: or_null(illegal),
            )
        }
        "review" => list(tablebase.review(board, moves, notation)?.mistakes.iter().map(|it| {
            object!(number: it.number, played: spell(it.board, it.played), best: list(it.best.iter().map(|&best| spell(it.board, best))))
        })),
        "apply" => or_null(film()?.boards().last().map(json::board)),
        "drawText" => quoted(draw::Text::new().notation(notation).draw_film(&film()?)),
        "drawSvg" => quoted(film()?.svg()),
        _ => return Err(format!("there is no job {job}").into()),
    })
}

fn rewrite(fields: Fields<'_>) -> Result<String> {
    let (notation, is_set) =
        (fields.get("notation")?.unwrap_or_default(), |name| fields.text(name) == Some("true"));
    let moves = Moves::parse(fields.text("moves").unwrap_or_default(), notation)?;
    let moves = if is_set("invert") { moves.inverted() } else { moves };
    let moves = if is_set("transpose") { moves.transposed() } else { moves };
    let moves = if is_set("simplify") { moves.simplified() } else { moves };
    Ok(quoted(moves.spell(fields.get("to")?.unwrap_or(notation))?))
}

fn scrambles(tablebase: &Tablebase, fields: Fields<'_>) -> Result<String> {
    let (seed, count): (_, usize) =
        (fields.get("seed")?.unwrap_or_default(), fields.get("count")?.unwrap_or(1));
    let shuffles = match (
        fields.get("least")?.zip(fields.get("most")?),
        fields.get("solvable")?.unwrap_or(true),
        fields.get("effort")?,
    ) {
        (None, true, _) => tablebase.shuffles(Wanted::Solvable, seed),
        (None, false, _) => tablebase.shuffles(Wanted::Unsolvable, seed),
        (Some(_), false, _) => return Err("an unsolvable board has no distance".into()),
        (Some((least, most)), _, None) => tablebase.shuffles(Wanted::Distance(least..=most), seed),
        (Some((least, most)), _, Some(effort)) => {
            tablebase.quick(effort).shuffles(least..=most, seed)
        }
    }?;
    let shuffles = if fields.text("distinct") == Some("true") {
        shuffles.distinct(count as u64)?
    } else {
        shuffles
    };
    let boards = shuffles.take(count).map(|board| Ok(json::board(&board?)));
    boards.collect::<Result<Vec<_>>>().map(list)
}
