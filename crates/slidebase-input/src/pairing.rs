//! Gives each board its goal, which makes items of the records.

use slidebase::{Goal, Grid, Size};
use slidebase_core::text::Role;

use crate::{
    item::{Case, Item, Note, Problem},
    record::{FullRow, LoneBoard, Record},
    settings::Goals,
    written::Written,
};

pub struct Pairing<'a> {
    goals: &'a Goals,
    items: Vec<Item>,
    /// The last board, whose goal or start may be the next.
    held: Option<LoneBoard>,
    /// The boards so far, good or bad.
    boards: u64,
    /// The most that any label has said.
    strongest_role: Role,
    /// The line of the last board that had no goal of its own.
    last_without_goal: Option<u64>,
    /// Whether the input starts with a goal, which may have been meant for every board.
    starts_with_goal: bool,
    /// The sizes of the first two such boards.
    first_sizes: Vec<Size>,
}

impl<'a> Pairing<'a> {
    pub fn new(goals: &'a Goals) -> Self {
        Self {
            goals,
            items: Vec::new(),
            held: None,
            boards: 0,
            strongest_role: Role::Plain,
            last_without_goal: None,
            starts_with_goal: false,
            first_sizes: Vec::new(),
        }
    }

    pub fn ready_items(&self) -> usize {
        self.items.len()
    }

    pub fn take_items(&mut self) -> Vec<Item> {
        std::mem::take(&mut self.items)
    }

    pub fn take(&mut self, record: Record) {
        match record {
            Record::Board(board) => self.take_board(*board),
            Record::Row(row) => self.take_row(*row),
            Record::Run(run) => {
                self.release_held();
                self.boards += run.boards.len() as u64;
                self.last_without_goal = Some(run.line(0));
                self.items.push(Item::Boards(run));
            }
            Record::Note { line, note } => {
                // Words below a board are the last of the input.
                if note == Note::Title {
                    self.release_held();
                }
                self.items.push(Item::Note { line, note });
            }
            Record::Fault { line, problem } => {
                self.release_held();
                self.items.push(Item::Fault { line, problem });
            }
            Record::End => self.finish(),
        }
    }

    /// The writer may be waiting for an answer, so a board among unlabelled ones waits for no goal.
    pub fn prepare_to_wait(&mut self) {
        if *self.goals != Goals::Paired && self.strongest_role == Role::Plain {
            self.release_held();
        }
    }

    fn take_board(&mut self, next: LoneBoard) {
        let is_goal = next.role == Role::Goal;
        let is_first_goal = is_goal && self.strongest_role != Role::Goal;
        let is_paired = *self.goals == Goals::Paired;
        self.starts_with_goal |= is_goal && self.boards == 0;
        self.boards += 1;
        self.strongest_role = self.strongest_role.max(next.role);
        if *self.goals == Goals::Unwanted {
            return self.push(next.line, next.written, None);
        }

        let Some(held) = self.held.take() else {
            // The board before it was answered while the input paused.
            let is_too_late = is_first_goal && self.boards > 1 && !is_paired;
            if is_too_late {
                self.items.push(Item::bad(next.line, Problem::NoStart));
            } else {
                self.held = Some(next);
            }
            return;
        };
        let is_held_a_goal = held.role == Role::Goal;
        if is_held_a_goal && !is_goal {
            if self.boards == 2 && next.role == Role::Plain {
                self.items.push(Item::Note { line: held.line, note: Note::GoalFirst });
            }
            self.push(next.line, next.written, Some(held.written));
        } else if is_paired || (is_goal && !is_held_a_goal) {
            self.push(held.line, held.written, Some(next.written));
        } else {
            self.push_unpaired(held);
            self.held = Some(next);
        }
    }

    fn take_row(&mut self, FullRow { line, start, goal, answer, id }: FullRow) {
        let Some(answer) = answer else {
            self.release_held();
            self.boards += 1;
            self.strongest_role = Role::Goal;
            return self.push(line, start, goal);
        };
        let pair = self.paired(line, &start, goal.as_ref());
        self.items.push(match (pair, answer) {
            (Ok((board, goal)), Ok(answer)) => {
                Item::Case(Box::new(Case { line, board, goal, answer: Some(answer), id }))
            }
            (Err(problem), _) | (_, Err(problem)) => Item::Bad { line, id, problem },
        });
    }

    fn finish(&mut self) {
        self.release_held();
        let Some(line) = self.last_without_goal else { return };
        let may_be_pair =
            self.boards == 2 && matches!(self.first_sizes[..], [one, other] if one == other);
        let note = match self.strongest_role {
            Role::Plain | Role::Labelled if may_be_pair && *self.goals == Goals::Labelled => {
                Note::TwoBoards
            }
            Role::Goal if self.boards > 1 && *self.goals != Goals::Unwanted => Note::NoGoal,
            _ => return,
        };
        self.items.push(Item::Note { line, note });
    }

    fn release_held(&mut self) {
        if let Some(held) = self.held.take() {
            self.push_unpaired(held);
        }
    }

    /// Gives up on a partner for a board. A goal that is all there is, is a board.
    fn push_unpaired(&mut self, LoneBoard { line, role, written }: LoneBoard) {
        let is_sound = written.tiles.is_ok();
        if is_sound && *self.goals == Goals::Paired {
            self.items.push(Item::bad(line, Problem::NoGoal));
        } else if is_sound && role == Role::Goal && self.boards > 1 {
            self.items.push(Item::bad(line, Problem::NoStart));
        } else if is_sound
            && self.starts_with_goal
            && self.boards > 1
            && *self.goals == Goals::Labelled
        {
            self.items.push(Item::bad(line, Problem::GoalForAll));
        } else {
            self.push(line, written, None);
        }
    }

    fn push(&mut self, line: u64, start: Written, goal: Option<Written>) {
        match self.paired(line, &start, goal.as_ref()) {
            Ok((board, goal)) => {
                if goal.is_none() {
                    self.last_without_goal = Some(line);
                    if self.first_sizes.len() < 2 {
                        self.first_sizes.push(board.size());
                    }
                }
                Item::push_board(&mut self.items, line, board, goal);
            }
            Err(problem) => self.items.push(Item::bad(line, problem)),
        }
    }

    /// A board with any goal, and a note on each blank of theirs that was only assumed.
    fn paired(
        &mut self,
        line: u64,
        start: &Written,
        goal: Option<&Written>,
    ) -> Result<(Grid, Option<Goal>), Problem> {
        for row in
            [start].into_iter().chain(goal).filter_map(|written| written.row_of_assumed_blank)
        {
            self.items.push(Item::Note { line, note: Note::BlankAtEndOfRow(row) });
        }
        let Some(goal) = goal else { return Ok((start.alone()?, None)) };
        let (start, goal) = start.with_goal(goal)?;
        Ok((start, Some(goal)))
    }
}
