//! Serves requests from the library. Answers are JSON, and no string in one needs escaping.

use slidebase::{Board, Event, Goal, Metric, Notation, Options, Path, Scrambles, Size, Solver};

use crate::{host, request::Request};

type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

/// Up to this a full table is under 200 KB.
const MOST_CELLS_IN_FULL: usize = 9;

#[derive(Default)]
pub struct Session {
    /// A table file that `open` is to use.
    pub table: Option<Vec<u8>>,
    solver: Option<Solver>,
    /// So that spelling one path in several notations takes one search.
    last_solved: Option<(Board, Option<Path>)>,
}

impl Session {
    pub fn serve(&mut self, request: Request<'_>) -> Result<String> {
        let (size, goal): (Option<Size>, Option<Goal>) =
            (request.get("size")?, request.get("goal")?);
        let board = |size| Board::parse(request.text("board").unwrap_or_default(), size);
        match request.text("job").unwrap_or_default() {
            "parseBoard" => Ok(describe(board(size)?)),
            "parseGoal" => Ok(describe(goal.unwrap_or_default().resolve(size)?)),
            "isSolvable" => {
                let goal = goal.unwrap_or_default();
                let board = board(size.or(goal.size()))?;
                Ok(board.can_reach(goal.board(board.size())?).to_string())
            }
            "open" => self.open(goal, size, request.get("metric")?),
            "scramble" => Ok(describe(scramble(self.solver()?, request)?)),
            job => self.answer(job, board(Some(self.solver()?.goal().size()))?, request),
        }
    }

    fn solver(&self) -> Result<&Solver> {
        Ok(self.solver.as_ref().ok_or("no table is open")?)
    }

    fn open(
        &mut self,
        goal: Option<Goal>,
        size: Option<Size>,
        metric: Option<Metric>,
    ) -> Result<String> {
        let solver = match self.table.take() {
            None => build(goal.unwrap_or_default().resolve(size)?, metric.unwrap_or_default())?,
            Some(bytes) => {
                let table = Options::new().open_bytes(bytes)?;
                let own = table.goal();
                table.for_goal(goal.unwrap_or(own.into()).board(size.unwrap_or(own.size()))?)?
            }
        };
        let (goal, info) = (describe(solver.goal()), solver.info());
        let (counts, own_metric) =
            (or_null(info.counts().map(|counts| format!("{counts:?}"))), info.metric());
        if let Some(metric) = metric.filter(|&metric| metric != own_metric) {
            return Err(format!("the metric is {metric}, but the table is for {own_metric}").into());
        }
        self.solver = Some(solver.stop_when(|| host::is_overdue()));
        Ok(format!(r#"{{"goal":{goal},"metric":"{own_metric}","counts":{counts}}}"#))
    }

    fn answer(&mut self, job: &str, board: Board, request: Request<'_>) -> Result<String> {
        let (solver, notation): (_, Notation) =
            (self.solver()?, request.get("notation")?.unwrap_or_default());
        Ok(match job {
            "distance" => or_null(solver.distance(board)?.map(|distance| distance.to_string())),
            "solve" => {
                let path = match self.last_solved {
                    Some((last, path)) if last == board => path,
                    _ => solver.solve(board)?,
                };
                self.last_solved = Some((board, path));
                or_null(path.map(|path| format!(r#""{}""#, path.spell(board, notation))))
            }
            "hint" => or_null(solver.hint(board)?.map(|hint| {
                let moves: Vec<_> =
                    hint.moves().map(|best| best.spell(board, notation).to_string()).collect();
                format!(r#"{{"distance":{},"moves":{moves:?}}}"#, hint.distance())
            })),
            "check" => {
                let verdict =
                    solver.check(board, request.text("moves").unwrap_or_default(), notation)?;
                let (name, accepted) = (verdict.name(), verdict.is_accepted());
                format!(r#"{{"name":"{name}","accepted":{accepted},"message":"{verdict}"}}"#)
            }
            _ => return Err(format!("there is no job {job}").into()),
        })
    }
}

fn or_null(json: Option<String>) -> String {
    json.unwrap_or_else(|| "null".to_owned())
}

fn describe(board: Board) -> String {
    let (rows, columns) = (board.size().rows(), board.size().columns());
    let tiles: Vec<_> = board.tiles().collect();
    format!(r#"{{"rows":{rows},"columns":{columns},"tiles":{tiles:?}}}"#)
}

fn build(goal: Board, metric: Metric) -> Result<Solver> {
    let compact = metric == Metric::Stm && goal.size().cells() > MOST_CELLS_IN_FULL;
    let options = Options::new().in_memory().metric(metric).compact(compact).on_event(|event| {
        if let Event::Progress { done, .. } = event {
            host::progress(done);
        }
    });
    Ok(options.open(goal)?)
}

fn scramble(solver: &Solver, request: Request<'_>) -> Result<Board> {
    let (goal, seed) = (solver.goal(), request.get("seed")?.unwrap_or_default());
    let distances = request.get("least")?.zip(request.get("most")?);
    let mut scrambles = match (distances, request.get("solvable")?.unwrap_or(true)) {
        (None, true) => Scrambles::solvable(goal, seed),
        (None, false) => Scrambles::unsolvable(goal, seed),
        (Some((least, most)), true) => Scrambles::at_distance(solver, least..=most, seed)?,
        (Some(_), false) => return Err("an unsolvable board has no distance".into()),
    };
    Ok(scrambles.next().ok_or("the scrambles ran out")??)
}
