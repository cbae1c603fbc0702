//! What lines of words and comments mean for the boards around them.

use alloc::string::String;
use core::mem;

use super::{Event, Grouper, Held, HeldKind, grids::is_row_of_letters};
use crate::{
    Goal,
    limits::MAX_TITLES,
    puzzle::Cause,
    text::{
        cells::Cells,
        label::{Role, names_a_start, names_only_a_goal},
        symbol::Symbol,
    },
};

impl Grouper {
    pub(super) fn take_words(&mut self, text: String, line: u64) {
        let cells = Cells::read(&text);
        // Such as `The goal is snail`, or `snail` below `Goal:`.
        let last_word = text.trim_end_matches([' ', '.']).rsplit(' ').next().unwrap_or_default();
        let is_announced = self.held.is_none() && Role::of(&self.heading.label) == Role::Goal;
        if Goal::named(last_word).is_some() && (is_announced || Role::of(&text) == Role::Goal) {
            self.end_held();
            self.add_label(&text);
            return self.report(Ok(Cells::read(last_word)), line);
        }
        let may_be_row = cells.is_unseparated
            && cells.height() == 1
            && cells.symbols().all(Symbol::is_cell)
            && Role::of(&text) != Role::Goal
            && !names_a_start(&text);
        if may_be_row
            && self.held.as_ref().is_some_and(|held| is_row_of_letters(&held.cells, &cells))
        {
            return self.add_row(cells);
        }
        self.end_held_above_words();
        if may_be_row && self.is_in_lines != Some(true) {
            self.held = Some(Held { kind: HeldKind::Word, cells, line });
        } else {
            self.note_words(text, line);
        }
    }

    pub(super) fn note_words(&mut self, text: String, line: u64) {
        if self.boards > 0 {
            self.heading.stray_lines.push(line);
            if self.heading.stray_lines.len() > MAX_TITLES {
                let oldest = self.heading.stray_lines.remove(0);
                self.report_stray_line(oldest);
            }
        } else if self.titles == MAX_TITLES {
            self.fault(line, Cause::TooManyTitles);
        } else {
            self.titles += 1;
            self.events.push(Event::Title { line });
        }
        self.remember(&text);
        self.heading.words = text;
    }

    pub(super) fn take_comment(&mut self, text: String, is_whole_line: bool) {
        // Such as Markdown's `## Goal`.
        if is_whole_line && names_only_a_goal(&text) {
            self.end_held();
            self.heading.words.clone_from(&text);
        }
        self.remember(&text);
        self.heading.last_comment = text;
    }

    fn remember(&mut self, remark: &str) {
        const MOST_BYTES: usize = 1024;
        if self.remarks.len() + remark.len() < MOST_BYTES {
            self.remarks = mem::take(&mut self.remarks) + " " + remark;
        }
    }
}
