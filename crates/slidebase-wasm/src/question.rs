//! The jobs that are about one board.

use slidebase::{
    Effort, Grid, Mistake, Move, Notation, Solution, Tablebase, Verdict,
    draw::{Film, Text},
};

use crate::{
    boards, bounds,
    fields::{Fields, Result},
    json::{self, list, object, or_null, quoted},
};

/// A board, with whatever else a job about it may need.
pub struct Question<'a> {
    tablebase: &'a Tablebase,
    board: Grid,
    moves: &'a str,
    effort: Option<Effort>,
    notation: Notation,
}

impl<'a> Question<'a> {
    pub fn read(tablebase: &'a Tablebase, fields: Fields<'a>) -> Result<Self> {
        Ok(Self {
            tablebase,
            board: boards::board(fields, tablebase)?,
            moves: fields.text_or_empty("moves"),
            effort: fields.get("effort")?,
            notation: fields.get_or_default("notation")?,
        })
    }

    pub fn answer(&self, job: &str) -> Result<String> {
        bounds::forget_report();
        match job {
            "distance" => Ok(or_null(self.tablebase.distance(self.board)?)),
            "bound" => Ok(or_null(self.tablebase.bound(self.board)?)),
            "solve" => self.solve(),
            "moves" => self.list_moves(),
            "quick" => self.quick(),
            "allPaths" => self.all_paths(),
            "countPaths" => Ok(self.tablebase.count_solutions(self.board)?.to_string()),
            "hint" => self.hint(),
            "check" => self.check(),
            "review" => self.review(),
            "apply" => Ok(or_null(self.play()?.boards().last().map(json::board))),
            "drawText" => Ok(quoted(Text::new().notation(self.notation).draw_film(&self.play()?))),
            "drawSvg" => Ok(quoted(self.play()?.svg())),
            _ => Err(format!("there is no job {job}").into()),
        }
    }

    fn solve(&self) -> Result<String> {
        let path = self.tablebase.solve(self.board)?;
        Ok(or_null(path.map(|path| self.spell_path(&path))))
    }

    fn list_moves(&self) -> Result<String> {
        let Some(path) = self.tablebase.solve(self.board)? else {
            return Ok(json::NULL.to_owned());
        };
        Ok(list(Film::new(self.board, &path).spell(self.notation).map(quoted)))
    }

    fn quick(&self) -> Result<String> {
        let path = self.tablebase.quick(self.effort.unwrap_or_default()).solve(self.board)?;
        Ok(or_null(path.map(|path| json::solution(&path, self.board, self.notation))))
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

    fn check(&self) -> Result<String> {
        let Self { tablebase, board, moves, effort, notation } = *self;
        let verdict = match effort {
            Some(effort) => tablebase.quick(effort).check(board, moves, notation)?,
            None => tablebase.check(board, moves, notation)?,
        };
        let illegal_move = match verdict {
            Verdict::Illegal { number, .. } => Some(number),
            _ => None,
        };
        Ok(object! {
            name: quoted(verdict.name()),
            accepted: verdict.is_accepted(),
            message: quoted(verdict),
            length: or_null(tablebase.count_moves(board, moves, notation)?),
            illegalMove: or_null(illegal_move),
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
