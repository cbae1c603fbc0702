//! The jobs that are about one board.

use slidebase::{
    Error, Grid, Mistake, Move, Notation, Quick, Solution, Stage, Stretch, Tablebase,
    draw::{Film, Text},
};

use crate::{
    boards, bounds,
    fields::{Fields, Result},
    grading, host,
    json::{self, list, object, or_null, quoted},
};

/// A board, with whatever else a job about it may need.
pub struct Question<'a> {
    tablebase: &'a Tablebase,
    board: Grid,
    moves: &'a str,
    notation: Notation,
    fields: Fields<'a>,
}

impl<'a> Question<'a> {
    pub fn read(tablebase: &'a Tablebase, fields: Fields<'a>) -> Result<Self> {
        Ok(Self {
            tablebase,
            board: boards::board(fields, tablebase)?,
            moves: fields.text_or_empty("moves"),
            notation: fields.get_or_default("notation")?,
            fields,
        })
    }

    pub fn answer(&self, job: &str) -> Result<String> {
        match job {
            "bound" => Ok(or_null(self.tablebase.bound(self.board)?)),
            "quick" => self.quick_path(),
            "solveInStages" => self.solve_in_stages(),
            "shorten" => self.shorten(),
            "review" => self.review(),
            "apply" => Ok(or_null(self.play()?.boards().last().map(json::board))),
            "drawText" => Ok(quoted(Text::new().notation(self.notation).draw_film(&self.play()?))),
            "drawSvg" => Ok(quoted(self.play()?.svg())),
            _ => {
                let outcome = self.prove(job);
                if let Err(error) = &outcome {
                    self.add_best_path_to(error.as_ref());
                }
                outcome
            }
        }
    }

    /// Does a job that needs the distance of this board, and of no other.
    fn prove(&self, job: &str) -> Result<String> {
        bounds::forget_report();
        match job {
            "distance" => Ok(or_null(self.tablebase.distance(self.board)?)),
            "solve" => self.solve(),
            "solveWithStats" => self.solve_with_stats(),
            "moves" => self.list_moves(),
            "allPaths" => self.all_paths(),
            "countPaths" => Ok(self.tablebase.count_solutions(self.board)?.to_string()),
            "hint" => self.hint(),
            "check" => grading::check(self.tablebase, self.board, self.fields),
            _ => Err(format!("there is no job {job}").into()),
        }
    }

    /// Passes on what the search found, if the error is that the board is too hard.
    fn add_best_path_to(&self, error: &(dyn std::error::Error + 'static)) {
        if let Some(Error::TooHard { at_least, path, .. }) = error.downcast_ref() {
            let known = bounds::describe(*at_least, Some(path), self.board, self.notation);
            host::add_to_error(known.as_ptr(), known.len());
        }
    }

    fn solve(&self) -> Result<String> {
        let path = self.tablebase.solve(self.board)?;
        Ok(or_null(path.map(|path| self.spell_path(&path))))
    }

    fn solve_with_stats(&self) -> Result<String> {
        let (path, stats) = self.tablebase.solve_with_stats(self.board)?;
        let rounds =
            stats.rounds.iter().map(|round| object! { length: round.length, nodes: round.nodes });
        Ok(object! {
            moves: or_null(path.map(|path| self.spell_path(&path))),
            nodes: stats.nodes(),
            rounds: list(rounds),
        })
    }

    fn list_moves(&self) -> Result<String> {
        let Some(path) = self.tablebase.solve(self.board)? else {
            return Ok(json::NULL.to_owned());
        };
        Ok(list(Film::new(self.board, &path).spell(self.notation).map(quoted)))
    }

    fn quick(&self) -> Result<Quick> {
        Ok(self.tablebase.quick(self.fields.get_or_default("effort")?))
    }

    fn quick_path(&self) -> Result<String> {
        let path = self.quick()?.solve(self.board)?;
        Ok(or_null(path.map(|path| json::solution(&path, self.board, self.notation))))
    }

    fn solve_in_stages(&self) -> Result<String> {
        let Some(staged) = self.quick()?.solve_in_stages(self.board)? else {
            return Ok(json::NULL.to_owned());
        };
        Ok(object! {
            moves: self.spell_path(&staged.path),
            length: staged.path.len(),
            atLeast: staged.path.at_least(),
            shortest: staged.path.is_shortest(),
            stages: list(staged.stages.iter().map(|stage| self.describe_stage(stage))),
        })
    }

    fn describe_stage(&self, stage: &Stage) -> String {
        object! {
            tiles: list(&stage.tiles),
            moves: quoted(stage.path.spell(stage.board, self.notation)),
        }
    }

    fn shorten(&self) -> Result<String> {
        let shortened = self.quick()?.shorten(self.board, self.moves, self.notation)?;
        let stretches = shortened.stretches.iter().map(|stretch| self.describe_stretch(stretch));
        Ok(object! {
            moves: self.spell_path(&shortened.path),
            length: shortened.path.len(),
            originalLength: shortened.original_length,
            stretches: list(stretches),
        })
    }

    fn describe_stretch(&self, stretch: &Stretch) -> String {
        object! {
            first: stretch.first,
            last: stretch.last,
            better: quoted(stretch.better.spell(stretch.board, self.notation)),
        }
    }

    fn all_paths(&self) -> Result<String> {
        let paths = self.tablebase.all_solutions(self.board)?;
        Ok(list(paths.iter().map(|path| self.spell_path(path))))
    }

    fn hint(&self) -> Result<String> {
        let Some(hint) = self.tablebase.hint(self.board)? else {
            return Ok(json::NULL.to_owned());
        };
        Ok(object! {
            distance: hint.distance(),
            moves: list(hint.moves().map(|best| self.spell_move(self.board, best))),
        })
    }

    fn review(&self) -> Result<String> {
        let review = self.tablebase.review(self.board, self.moves, self.notation)?;
        Ok(list(review.mistakes.iter().map(|mistake| self.describe_mistake(mistake))))
    }

    fn describe_mistake(&self, mistake: &Mistake) -> String {
        object! {
            number: mistake.number,
            played: self.spell_move(mistake.board, mistake.played),
            best: list(mistake.best.iter().map(|&best| self.spell_move(mistake.board, best))),
        }
    }

    fn play(&self) -> Result<Film> {
        Ok(self.tablebase.play(self.board, self.moves, self.notation)?)
    }

    fn spell_path(&self, path: &Solution) -> String {
        quoted(path.spell(self.board, self.notation))
    }

    fn spell_move(&self, board: Grid, slide: Move) -> String {
        quoted(slide.spell_on(board, self.notation))
    }
}
