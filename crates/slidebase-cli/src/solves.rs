//! Works through a file of boards with someone's moves, on every core.

use std::io::Write;

use anyhow::{Result, bail, ensure};
use serde_json::Value;
use slidebase::{Error, Grid, Notation, Tablebase, Workers};
use slidebase_input::{Answer, Item};

use crate::{
    explain,
    flags::{Boards, Puzzle, Solves, Work},
    input::{self, Answers, Input},
    printer::Printer,
    report,
    status::Status,
};

/// A board and someone's answer for it.
pub struct Solve<'a> {
    /// It has the board's own goal, if there is one.
    pub tablebase: &'a Tablebase,
    pub board: Grid,
    pub answer: &'a Answer,
    /// Its line, if it is from a file.
    pub line: Option<u64>,
    pub id: Option<&'a Value>,
}

impl<'a> Solve<'a> {
    pub fn from_arguments(tablebase: &'a Tablebase, board: Grid, answer: &'a Answer) -> Self {
        Self { tablebase, board, answer, line: None, id: None }
    }

    pub fn moves(&self) -> Result<&str> {
        let Answer::Text(moves) = self.answer else { bail!("this row has no moves") };
        Ok(moves)
    }
}

/// The file that the flags name.
pub struct SolveFile<'a> {
    pub flags: &'a Solves,
    pub tablebase: &'a Tablebase,
    pub puzzle: Puzzle,
    pub notation: Notation,
    pub work: Work,
    /// Whether a row that lacks its answer is taken all the same.
    pub may_lack_answer: bool,
}

impl SolveFile<'_> {
    /// Prints the text that `work` makes of each solve, in the file's order.
    pub fn print_each(
        &self,
        printer: Printer,
        work: impl Fn(&Solve<'_>) -> Result<Vec<u8>> + Sync,
    ) -> Result<Status> {
        Ok(self.each(printer, work, |text| text)?.0)
    }

    /// Runs `work` on each solve, and prints what `take` makes of the results, in the file's order. It
    /// returns how that went, and the number of rows with an error.
    pub fn each<R: Send>(
        &self,
        mut printer: Printer,
        work: impl Fn(&Solve<'_>) -> Result<R> + Sync,
        mut take: impl FnMut(R) -> Vec<u8>,
    ) -> Result<(Status, u64)> {
        let Self { flags, tablebase, .. } = *self;
        let boards = &self.boards();
        let workers = &Workers::new(self.work.threads);
        let answers = Some(self.answers());
        let input = Input { boards, tablebase, answers, goals: Some(self.puzzle), workers };
        printer.has_ids = flags.id_column.is_some();

        let work_on_item = |item: &Item| {
            let Item::Case(case) = item else { return None };
            Some(work(&Solve {
                tablebase: &input::tablebase_for(case.goal, tablebase),
                board: case.board,
                answer: case.answer.as_ref()?,
                line: Some(case.line),
                id: case.id.as_ref(),
            }))
        };
        let mut has_solves = false;
        let all_read = input.each_batch(|origin, items| {
            workers.in_order(&items, work_on_item, |item, result| {
                match (item, result) {
                    (_, Some(Ok(result))) => {
                        has_solves = true;
                        let text = take(result);
                        report::beside_bar(|| printer.out.write_all(&text))?;
                    }
                    (Item::Case(case), Some(Err(error))) => {
                        let cause = cause_in_row(error)?;
                        printer.error_with_id(origin, case.line, case.id.as_ref(), &cause)?;
                    }
                    _ => printer.report(origin, item)?,
                }
                anyhow::Ok(())
            })?;
            Ok(printer.out.flush()?)
        })?;

        let errors = printer.bad_boards();
        let status = printer.finish(all_read);
        ensure!(status != Status::Answered || has_solves, "found no row with moves");
        Ok((status, errors))
    }

    fn boards(&self) -> Boards {
        let Solves { input, column, goal_column, header, no_header, .. } = self.flags.clone();
        let input = input.into_iter().collect();
        Boards { input, column, goal_column, header, no_header, ..Boards::default() }
    }

    fn answers(&self) -> Answers<'_> {
        match &self.flags.answer_column {
            Some(answers) => Answers::InColumn {
                answers,
                ids: self.flags.id_column.as_ref(),
                may_be_missing: self.may_lack_answer,
            },
            None => Answers::OnLines(self.notation),
        }
    }
}

/// What is wrong with one row. An error that would come for every row, as of a table, ends the run.
fn cause_in_row(error: anyhow::Error) -> Result<String> {
    match error.downcast::<Error>() {
        Ok(error) => Ok(explain::refusal(&error).ok_or(error)?),
        Err(worded) => Ok(worded.to_string()),
    }
}
