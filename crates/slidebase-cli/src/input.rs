//! Gets boards from the arguments, from files or from standard input.

use std::{
    fmt,
    fs::File,
    io::{self, IsTerminal, Read},
    path::Path,
};

use anyhow::{Context, Result, bail, ensure};
use slidebase::{Grid, InputError, Tablebase, internal::Workers};
use slidebase_input::{Column, Goals, Item, Note, Settings};

use crate::{
    explain_input,
    flags::{Boards, Puzzle},
    report,
};

/// Where a batch came from.
#[derive(Clone, Copy)]
pub enum Origin<'a> {
    Arguments,
    StandardInput,
    File(&'a Path),
}

impl Origin<'_> {
    /// Names a line, or an argument, in a message.
    pub fn at(self, line: u64) -> impl fmt::Display {
        match self {
            Self::Arguments => format!("board {line}"),
            Self::StandardInput => format!("line {line}"),
            Self::File(path) => format!("{}, line {line}", path.display()),
        }
    }

    pub fn note(self, line: u64, note: Note) {
        let place = self.at(line);
        report::note(match note {
            Note::Title => format!("{place}: skipped as a title"),
            Note::TwoBoards => {
                "these two boards were answered apart; for a start and its goal, use --pairs"
                    .to_owned()
            }
            Note::NoGoal => {
                format!("{place}: this board has no goal of its own, although others do")
            }
            Note::GoalFirst => {
                format!("{place}: by its label, this board is taken as the goal of the next")
            }
            Note::NamedTwice => {
                format!(
                    "{place}: two columns have the same name; to read the other, give its number"
                )
            }
            Note::UnusedGoals => {
                format!("{place}: to take each row's goal from its column, use --goal-column")
            }
        });
    }
}

/// The boards that the flags name.
pub struct Input<'a> {
    pub boards: &'a Boards,
    pub tablebase: &'a Tablebase,
    /// The column of someone's answers.
    pub answers: Option<&'a Column>,
    /// The flags that may give a goal, unless the question has none.
    pub goals: Option<Puzzle>,
    pub workers: &'a Workers,
}

impl Input<'_> {
    /// Passes on each batch as it arrives. Returns `false` if a file could not be read; the others still are.
    pub fn each_batch(
        &self,
        mut take: impl FnMut(Origin<'_>, Vec<Item>) -> Result<()>,
    ) -> Result<bool> {
        let (Boards { boards: arguments, input: files, pairs, .. }, settings) =
            (self.boards, self.settings()?);
        let mut read = |origin, source: &mut dyn Read| {
            let (mut taken, mut is_empty) = (Ok(()), true);
            let read = slidebase_input::read(source, &settings, self.workers, &mut |items| {
                (taken, is_empty) = (take(origin, items), false);
                taken.is_ok()
            });
            taken.map(|()| read.map(|()| is_empty))
        };
        if !arguments.is_empty()
            && (*pairs || arguments.iter().any(|text| slidebase_input::labels_a_goal(text)))
        {
            return Ok(read(Origin::Arguments, &mut arguments.join("\n").as_bytes())?.is_ok());
        }
        if !arguments.is_empty() {
            let mut items = Vec::new();
            for (line, board) in (1..).zip(from_arguments(arguments, self.tablebase)?) {
                match board {
                    Ok(board) => Item::push_board(&mut items, line, board, None),
                    Err(error) => items.push(Item::Bad { line, problem: error.into() }),
                }
            }
            return take(Origin::Arguments, items).map(|()| true);
        }
        let (standard_input, mut all_read) = (["-".into()], true);
        for path in if files.is_empty() { &standard_input[..] } else { files } {
            let origin =
                if path == Path::new("-") { Origin::StandardInput } else { Origin::File(path) };
            match open(origin)
                .map_or_else(|cause| Ok(Err(cause)), |mut source| read(origin, &mut source))?
            {
                Ok(true) if matches!(origin, Origin::File(_)) => {
                    report::note(format_args!("{} has no boards", path.display()))
                }
                Ok(_) => {}
                Err(cause) => {
                    report::error(format_args!("cannot read {}: {cause}", path.display()));
                    all_read = false;
                }
            }
        }
        Ok(all_read)
    }

    /// The board of a command that takes exactly one, and its goal if the input gives one.
    pub fn one_board(&self) -> Result<(Grid, Option<Grid>)> {
        let mut found = None;
        let all_read = self.each_batch(|origin, items| {
            for item in items {
                match item {
                    Item::Boards(run) if found.is_none() && run.boards.len() == 1 => {
                        found = Some((run.boards[0].into(), None))
                    }
                    Item::Case(case) if found.is_none() => found = Some((case.board, case.goal)),
                    Item::Boards(_) | Item::Case(_) => {
                        bail!("found more than one board; for a start and its goal, use --pairs")
                    }
                    Item::Note { line, note } => origin.note(line, note),
                    Item::Bad { line, problem } | Item::Fault { line, problem } => {
                        bail!("{}: {}", origin.at(line), explain_input::problem(&problem))
                    }
                }
            }
            Ok(())
        })?;
        found.filter(|_| all_read).context("found no board")
    }

    fn settings(&self) -> Result<Settings> {
        let Boards { column, goal_column, pairs, header, no_header, .. } = self.boards;
        let own = goal_column.clone().map(Goals::Column).or(pairs.then_some(Goals::Paired));
        let usual = match self.goals {
            Some(Puzzle { goal: None, .. }) => Goals::Labelled,
            Some(_) => Goals::Given,
            None => Goals::Unwanted,
        };
        ensure!(
            own.is_none() || usual != Goals::Given,
            "give either --goal or each board's own goal, not both"
        );
        ensure!(own.is_none() || usual != Goals::Unwanted, "this command has no use for a goal");
        let header = (*header || *no_header).then_some(*header);
        Ok(Settings {
            expected: self.tablebase.expected(),
            answers: self.answers.cloned(),
            column: column.clone(),
            header,
            goals: own.unwrap_or(usual),
        })
    }
}

fn open(origin: Origin<'_>) -> io::Result<Box<dyn Read>> {
    if let Origin::File(path) = origin {
        return Ok(Box::new(File::open(path)?));
    }
    if io::stdin().is_terminal() {
        report::note("reading boards from the terminal, until the end of input");
    }
    Ok(Box::new(io::stdin().lock()))
}

/// Arguments that are each a whole board are separate boards. Tiles or rows are one.
fn from_arguments(
    arguments: &[String],
    tablebase: &Tablebase,
) -> Result<Vec<Result<Grid, InputError>>> {
    let read = |text: &str| slidebase_input::read_one(text, tablebase.expected())?.grid();
    let separate: Vec<_> = arguments.iter().map(|text| read(text)).collect();
    if separate.iter().all(Result::is_ok) {
        return Ok(separate);
    }
    let is_row = |text: &String| text.trim_matches([',', ';', ' ']).contains([' ', ',', '\t']);
    let joined = read(&arguments.join(if arguments.iter().any(is_row) { "\n" } else { " " }));
    // A comment must not swallow the arguments after it.
    if joined.is_ok() && !arguments.iter().rev().skip(1).any(|text| text.contains('#')) {
        return Ok(vec![joined]);
    }
    let mut unread = arguments.iter().zip(&separate).filter(|(_, board)| board.is_err());
    if let Some((file, _)) = unread.find(|(text, _)| Path::new(text).is_file()) {
        bail!("{file} is a file; to read the boards in it, use --input {file}");
    }
    // Too many cells for one board, or a board among them, means that they were meant as several.
    let cells = |text: &String| {
        let words =
            text.split(|c: char| !c.is_alphanumeric() && c != '*').filter(|word| !word.is_empty());
        words.map(|word| if word.len() > 2 { word.len() } else { 1 }).sum::<usize>()
    };
    let has_board =
        separate.iter().flatten().any(|board| board.size().cells() > 4 || arguments.len() != 4);
    let are_several =
        arguments.len() == 1 || has_board || arguments.iter().any(|text| cells(text) > 8);
    Ok(if are_several { separate } else { vec![joined] })
}
