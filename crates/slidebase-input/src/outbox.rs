//! Gives each board its goal, and hands the boards over in batches.

use slidebase::Grid;
use slidebase_core::{puzzle::Tiles, text::Role};

use crate::{
    item::{Case, Item, Note, Problem, RUN_BOARDS, Run},
    settings::{Goals, Settings},
};

/// A board as it was read, or what stands in its place.
pub struct Record {
    pub line: u64,
    pub role: Role,
    pub tiles: Result<Tiles, Problem>,
}

pub struct Outbox<'a> {
    goals: &'a Goals,
    /// `None` once a fault or the caller has ended the reading.
    deliver: Option<&'a mut dyn FnMut(Vec<Item>) -> bool>,
    items: Vec<Item>,
    /// The last record, whose goal or start may be the next.
    held: Option<Record>,
    records: u64,
    /// The most that any label has said.
    labels: Role,
    /// The line of the last board that had no goal of its own.
    goalless: Option<u64>,
    /// Whether the next record is known to be a goal.
    pub is_goal_next: bool,
}

impl<'a> Outbox<'a> {
    pub fn new(settings: &'a Settings, deliver: &'a mut dyn FnMut(Vec<Item>) -> bool) -> Self {
        let (goals, deliver, labels) = (&settings.goals, Some(deliver), Role::Plain);
        Self {
            goals,
            deliver,
            items: Vec::new(),
            held: None,
            records: 0,
            labels,
            goalless: None,
            is_goal_next: false,
        }
    }

    pub fn is_open(&self) -> bool {
        self.deliver.is_some()
    }

    /// Whether boards with no labels can come in runs, since none of them is one of a pair.
    pub fn takes_runs(&self) -> bool {
        *self.goals != Goals::Paired && self.labels != Role::Goal
    }

    pub fn run(&mut self, run: Run) {
        self.release();
        (self.records, self.goalless) = (self.records + run.boards.len() as u64, Some(run.line(0)));
        self.items.push(Item::Boards(run));
    }

    /// Takes a record that may be the start or the goal of the one beside it.
    pub fn record(&mut self, next: Record) {
        let is_goal = |record: &Record| record.role == Role::Goal;
        let is_late = is_goal(&next) && self.labels != Role::Goal && self.records > 0;
        (self.records, self.labels) = (self.records + 1, self.labels.max(next.role));
        match (self.held.take(), self.goals) {
            (_, Goals::Unwanted) => self.answer(next.line, next.tiles, None),
            (Some(goal), _) if is_goal(&goal) && !is_goal(&next) => {
                if self.records == 2 && next.role == Role::Plain {
                    self.note(goal.line, Note::GoalFirst);
                }
                self.answer(next.line, next.tiles, Some(goal.tiles))
            }
            (Some(start), goals)
                if *goals == Goals::Paired || (is_goal(&next) && !is_goal(&start)) =>
            {
                self.answer(start.line, start.tiles, Some(next.tiles));
            }
            (None, goals) if is_late && *goals != Goals::Paired => {
                self.answer(next.line, Err(Problem::NoStart), None)
            }
            (earlier, _) => {
                self.held = earlier;
                self.release();
                self.held = Some(next);
            }
        }
    }

    /// Takes a record together with its goal.
    pub fn pair(&mut self, line: u64, start: Result<Tiles, Problem>, goal: Result<Tiles, Problem>) {
        self.release();
        (self.records, self.labels) = (self.records + 1, Role::Goal);
        self.answer(line, start, Some(goal));
    }

    /// Takes a record together with someone's answer for it, and perhaps its goal.
    pub fn answered(
        &mut self,
        line: u64,
        start: Result<Tiles, Problem>,
        goal: Option<Result<Tiles, Problem>>,
        answer: Result<String, Problem>,
    ) {
        let case = sized(start, goal)
            .and_then(|(board, goal)| Ok(Case { line, board, goal, answer: Some(answer?) }));
        self.items.push(
            case.map_or_else(
                |problem| Item::Bad { line, problem },
                |case| Item::Case(Box::new(case)),
            ),
        );
    }

    pub fn note(&mut self, line: u64, note: Note) {
        self.items.push(Item::Note { line, note });
    }

    pub fn fault(&mut self, line: u64, problem: Problem) {
        self.release();
        self.items.push(Item::Fault { line, problem });
        self.send();
        self.deliver = None;
    }

    /// Hands over what can be, before a wait for more input. A board with no label is answered now
    /// unless more `is_coming`, since the writer may be waiting for that.
    pub fn pause(&mut self, is_coming: bool) {
        if !is_coming && !self.is_goal_next && self.takes_runs() && self.labels == Role::Plain {
            self.release();
        }
        self.send();
    }

    pub fn finish(&mut self) {
        self.release();
        match (self.labels, self.goalless) {
            (Role::Plain, Some(line)) if self.records == 2 && *self.goals == Goals::Labelled => {
                self.note(line, Note::TwoBoards)
            }
            (Role::Goal, Some(line)) if self.records > 1 && *self.goals != Goals::Unwanted => {
                self.note(line, Note::NoGoal)
            }
            _ => {}
        }
        self.send();
    }

    /// Gives up on a partner for the held record. A goal that is all there is, is a board.
    fn release(&mut self) {
        let Some(Record { line, role, tiles }) = self.held.take() else { return };
        let tiles = match role {
            _ if *self.goals == Goals::Paired => tiles.and(Err(Problem::NoGoal)),
            Role::Goal if self.records > 1 => tiles.and(Err(Problem::NoStart)),
            _ => tiles,
        };
        self.answer(line, tiles, None);
    }

    fn answer(
        &mut self,
        line: u64,
        start: Result<Tiles, Problem>,
        goal: Option<Result<Tiles, Problem>>,
    ) {
        match sized(start, goal) {
            Ok((board, goal)) => {
                self.goalless = goal.map_or(Some(line), |_| self.goalless);
                Item::push_board(&mut self.items, line, board, goal);
            }
            Err(problem) => self.items.push(Item::Bad { line, problem }),
        }
        // A batch of very short lines must not take much memory.
        if self.items.len() >= RUN_BOARDS {
            self.send();
        }
    }

    fn send(&mut self) {
        let items = std::mem::take(&mut self.items);
        self.deliver.take_if(|deliver| !items.is_empty() && !deliver(items));
    }
}

/// A board and its goal, in the size that either shows.
fn sized(
    start: Result<Tiles, Problem>,
    goal: Option<Result<Tiles, Problem>>,
) -> Result<(Grid, Option<Grid>), Problem> {
    let in_goal = |problem: Problem| Problem::InGoal(Box::new(problem));
    start.and_then(|start| {
        let goal = goal.transpose().map_err(in_goal)?;
        let size = start.shape().or(goal.and_then(|goal| goal.shape()));
        let start = size.map_or_else(|| start.grid(), |size| start.grid_of(size))?;
        let goal = goal.map(|goal| goal.grid_of(start.size())).transpose();
        Ok((start, goal.map_err(|error| in_goal(error.into()))?))
    })
}
