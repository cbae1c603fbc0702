//! Gets boards from the arguments, from files or from standard input.

use std::{
    fmt,
    fs::File,
    io::{self, IsTerminal, Read},
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, bail, ensure};
use slidebase::{Goal, Grid, Notation, Size, Tablebase, Workers};
use slidebase_input::{Batches, Column, Goals, Item, Note, Settings, SolveLines};

use crate::{
    explain,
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

impl<'a> Origin<'a> {
    /// The file, or standard input for `-`.
    pub fn of(path: &'a Path) -> Self {
        if path == Path::new("-") { Self::StandardInput } else { Self::File(path) }
    }

    /// Opens a file or standard input. Someone at a terminal is told what `content` is awaited.
    pub fn open(self, content: &str) -> io::Result<Box<dyn Read>> {
        if let Self::File(path) = self {
            return Ok(Box::new(File::open(path)?));
        }
        if io::stdin().is_terminal() {
            report::note(format_args!(
                "reading {content} from the terminal, until the end of input"
            ));
        }
        Ok(Box::new(io::stdin().lock()))
    }

    /// Names a line, or an argument, in a message.
    pub fn at(self, line: u64) -> impl fmt::Display + use<> {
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
            Note::BlankAtEndOfRow(row) => {
                format!("{place}: row {row} is a cell short, so the blank was put at its end")
            }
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
            Note::NotUtf8 => {
                format!(
                    "{place}: some bytes are not UTF-8, so a label, a name, an id or a reply may be misread; save the file as UTF-8"
                )
            }
        });
    }
}

/// Where someone's answers are.
#[derive(Clone, Copy)]
pub enum Answers<'a> {
    InColumn {
        answers: &'a Column,
        /// The column that names them.
        ids: Option<&'a Column>,
        /// Whether a row that lacks its answer is graded all the same.
        may_be_missing: bool,
    },
    /// After each line's board, or alone on their line.
    OnLines(Notation),
}

/// The boards that the flags name.
pub struct Input<'a> {
    pub boards: &'a Boards,
    pub tablebase: &'a Tablebase,
    pub answers: Option<Answers<'a>>,
    /// The flags that may give a goal, unless the question has none.
    pub goals: Option<Puzzle>,
    pub workers: &'a Workers,
}

/// How the reading of one input ended.
enum Outcome {
    HadItems,
    Empty,
    Unreadable(io::Error),
}

impl Input<'_> {
    /// Passes on each batch as it arrives. Returns `false` if a file could not be read; the others still are.
    pub fn each_batch(
        &self,
        mut take: impl FnMut(Origin<'_>, Vec<Item>) -> Result<()>,
    ) -> Result<bool> {
        let settings = self.settings()?;
        let arguments = &self.boards.boards;
        if !arguments.is_empty() {
            take(Origin::Arguments, self.items_in_arguments(&settings)?)?;
            return Ok(true);
        }
        let mut all_read = true;
        for path in paths_or_standard_input(&self.boards.input) {
            let origin = Origin::of(path);
            match self.read(origin, &settings, &mut take)? {
                Outcome::Empty if matches!(origin, Origin::File(_)) => {
                    report::note(format_args!("{} has no boards", path.display()));
                }
                Outcome::Empty | Outcome::HadItems => {}
                Outcome::Unreadable(cause) => {
                    report::error(format_args!("cannot read {}: {cause}", path.display()));
                    all_read = false;
                }
            }
        }
        Ok(all_read)
    }

    fn items_in_arguments(&self, settings: &Settings) -> Result<Vec<Item>> {
        let arguments = &self.boards.boards;
        let items = slidebase_input::items_in_arguments(arguments, settings, self.workers)?;
        if items.iter().any(|item| matches!(item, Item::Bad { .. }))
            && let Some(file) = arguments.iter().find(|text| Path::new(text).is_file())
        {
            bail!("{file} is a file; to read the boards in it, use --input {file}");
        }
        Ok(items)
    }

    /// Reads a file or standard input. Only an error of `take` is an error here.
    fn read(
        &self,
        origin: Origin<'_>,
        settings: &Settings,
        take: &mut impl FnMut(Origin<'_>, Vec<Item>) -> Result<()>,
    ) -> Result<Outcome> {
        let opened =
            origin.open("boards").and_then(|input| Batches::new(input, settings, self.workers));
        let batches = match opened {
            Ok(batches) => batches,
            Err(cause) => return Ok(Outcome::Unreadable(cause)),
        };
        let mut outcome = Outcome::Empty;
        for batch in batches {
            match batch {
                Ok(items) => take(origin, items)?,
                Err(cause) => return Ok(Outcome::Unreadable(cause)),
            }
            outcome = Outcome::HadItems;
        }
        Ok(outcome)
    }

    /// The board of a command that takes exactly one, and the tablebase for its goal.
    pub fn one_board(&self) -> Result<(Grid, Tablebase)> {
        let mut found = None;
        let all_read = self.each_batch(|origin, items| {
            for item in items {
                match item {
                    Item::Boards(run) if found.is_none() && run.boards.len() == 1 => {
                        found = Some((run.boards[0].into(), None))
                    }
                    Item::Case(case) if found.is_none() => found = Some((case.board, case.goal)),
                    Item::Boards(run) if found.is_none() && run.boards.len() == 2 => {
                        bail!("found two boards; for a start and its goal, use --pairs")
                    }
                    Item::Boards(_) | Item::Case(_) => bail!("found more than one board"),
                    Item::Note { line, note } => origin.note(line, note),
                    Item::Bad { line, problem, .. } | Item::Fault { line, problem } => {
                        bail!("{}: {}", origin.at(line), explain::problem(&problem))
                    }
                }
            }
            Ok(())
        })?;
        let (board, goal) = found.filter(|_| all_read).context("found no board")?;
        let flag = self.goals.and_then(|puzzle| puzzle.goal);
        ensure!(!do_goals_differ(flag, goal, board.size()), GOALS_DIFFER);
        Ok((board, tablebase_for(goal, self.tablebase)))
    }

    fn settings(&self) -> Result<Settings> {
        let Boards { column, header, no_header, .. } = self.boards;
        let mut settings = Settings {
            column: column.clone(),
            header: (*header || *no_header).then_some(*header),
            goals: self.where_goals_are()?,
            ..Settings::for_tablebase(self.tablebase)
        };
        match self.answers {
            Some(Answers::InColumn { answers, ids, may_be_missing }) => {
                settings.answers = Some(answers.clone());
                settings.ids = ids.cloned();
                settings.may_lack_answer = may_be_missing;
            }
            Some(Answers::OnLines(notation)) => {
                let tablebase = self.tablebase.clone();
                settings.solve_lines = Some(SolveLines { tablebase, notation });
            }
            None => {}
        }
        Ok(settings)
    }

    fn where_goals_are(&self) -> Result<Goals> {
        let own_goals = match &self.boards.goal_column {
            Some(column) => Some(Goals::Column(column.clone())),
            None => self.boards.pairs.then_some(Goals::Paired),
        };
        let Some(puzzle) = self.goals else {
            ensure!(own_goals.is_none(), "this command has no use for a goal");
            return Ok(Goals::Unwanted);
        };
        if puzzle.goal.is_some() {
            ensure!(own_goals.is_none(), "give either --goal or each board's own goal, not both");
            return Ok(Goals::Given);
        }
        Ok(own_goals.unwrap_or(Goals::Labelled))
    }
}

pub const GOALS_DIFFER: &str = "this board's own goal differs from --goal";

/// Whether `--goal` and the input both give a goal for a board of this size, and not the same one.
pub fn do_goals_differ(flag: Option<Goal>, own: Option<Goal>, size: Size) -> bool {
    let (Some(flag), Some(own)) = (flag, own) else { return false };
    let text_of = |goal: Goal| Tablebase::new().for_goal(goal).goal_text(size).ok();
    text_of(flag) != text_of(own)
}

/// The tablebase for a board's own goal, if it has one.
pub fn tablebase_for(own_goal: Option<Goal>, usual: &Tablebase) -> Tablebase {
    match own_goal {
        Some(goal) => usual.for_goal(goal),
        None => usual.clone(),
    }
}

fn paths_or_standard_input(files: &[PathBuf]) -> Vec<&Path> {
    if files.is_empty() {
        return vec![Path::new("-")];
    }
    files.iter().map(PathBuf::as_path).collect()
}
