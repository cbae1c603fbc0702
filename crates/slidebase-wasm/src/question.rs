//! The jobs that are about one board.

use serde::Serialize;
use slidebase::{
    Error, Grid, Notation, Quick, SearchStats, Solution, Tablebase,
    draw::{Film, Text},
    record,
};

use crate::{
    boards,
    fields::{Fields, Result},
    grading, json,
};

/// A board, with whatever else a job about it may need.
pub struct Question<'a> {
    tablebase: &'a Tablebase,
    board: Grid,
    moves: &'a str,
    notation: Notation,
    fields: &'a Fields,
}

#[derive(Serialize)]
struct Proof {
    moves: Option<String>,
    #[serde(flatten)]
    stats: SearchStats,
}

impl<'a> Question<'a> {
    pub fn read(tablebase: &'a Tablebase, fields: &'a Fields) -> Result<Self> {
        Ok(Self {
            tablebase,
            board: boards::board(fields, tablebase)?,
            moves: fields.text_or_empty("moves"),
            notation: fields.get_or_default("notation")?,
            fields,
        })
    }

    pub fn answer(&self, job: &str) -> Result<String> {
        let &Self { tablebase, board, moves, notation, fields } = self;
        let spell = |path: Solution| path.spell(board, notation).to_string();
        match job {
            "bound" => json::write(tablebase.bound(board)?),
            "distance" => json::write(tablebase.distance(board)?),
            "solve" => json::write(tablebase.solve(board)?.map(spell)),
            "solveWithStats" => {
                let (path, stats) = tablebase.solve_with_stats(board)?;
                json::write(Proof { moves: path.map(spell), stats })
            }
            "moves" => {
                let film = tablebase.solve(board)?.map(|path| Film::new(board, &path));
                json::write(film.map(|film| Vec::from_iter(film.spell(notation))))
            }
            "allPaths" => {
                json::write(Vec::from_iter(tablebase.all_solutions(board)?.into_iter().map(spell)))
            }
            "countPaths" => json::write(tablebase.count_solutions(board)?),
            "hint" => {
                let hint = tablebase.hint(board)?;
                json::write(hint.map(|hint| record::Hint::new(&hint, board, notation)))
            }
            "quick" => {
                let path = self.quick()?.solve(board)?;
                json::write(path.map(|path| record::Solution::new(&path, board, notation)))
            }
            "solveInStages" => {
                let staged = self.quick()?.solve_in_stages(board)?;
                json::write(
                    staged.map(|staged| record::StagedSolution::new(&staged, board, notation)),
                )
            }
            "shorten" => {
                let shortened = self.quick()?.shorten(board, moves, notation)?;
                json::write(record::Shortened::new(&shortened, board, notation))
            }
            "phases" => {
                let record = |phase| record::Phase::new(phase, notation);
                let phases = self.quick()?.phases(board, moves, notation)?;
                json::write(phases.as_ref().map(|phases| Vec::from_iter(phases.iter().map(record))))
            }
            "check" => json::write(grading::check(tablebase, board, fields)?),
            "review" => {
                let mistakes = tablebase.review(board, moves, notation)?.mistakes;
                let records =
                    mistakes.iter().map(|mistake| record::Mistake::new(mistake, notation));
                json::write(Vec::from_iter(records))
            }
            "apply" => json::write(self.play()?.boards().last().copied().map(record::Board::from)),
            "drawText" => json::write(Text::new().notation(notation).draw_film(&self.play()?)),
            "drawSvg" => json::write(self.play()?.svg()),
            _ => Err(format!("there is no job {job}").into()),
        }
    }

    /// What a job knew of this board when it gave up. A review may have given up on a later board.
    pub fn unproved(&self, job: &str, error: &Error) -> Option<record::Unproved> {
        record::Unproved::new(error, self.board, self.notation).filter(|_| job != "review")
    }

    fn quick(&self) -> Result<Quick> {
        Ok(self.tablebase.quick(self.fields.get_or_default("effort")?))
    }

    fn play(&self) -> Result<Film> {
        Ok(self.tablebase.play(self.board, self.moves, self.notation)?)
    }
}
