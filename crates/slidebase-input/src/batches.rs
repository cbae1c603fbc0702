//! Drives the stages, and hands over their items.

use std::io::{self, Read};

use slidebase::Workers;

use crate::{
    format::choose_splitter,
    item::Item,
    pairing::Pairing,
    record::Record,
    settings::Settings,
    source::{NeedMore, Source, decoded},
    splitter::Splitter,
};

/// A batch is handed over at this many items, so that very short lines do not take much memory.
const BATCH_ITEMS: usize = 4096;

/// The items of an input, in batches. Each comes before any wait for more input, so a caller that
/// answers it can hold a dialogue over a pipe.
pub struct Batches<'a> {
    input: Box<dyn Read + 'a>,
    settings: &'a Settings,
    workers: &'a Workers,
    source: Source,
    /// `None` until the first lines have shown the format.
    splitter: Option<Box<dyn Splitter + 'a>>,
    pairing: Pairing<'a>,
    state: State,
}

enum State {
    Splitting,
    NeedsInput,
    /// The error comes after the items that were read before it.
    Failed(io::Error),
    Ended,
}

impl<'a> Batches<'a> {
    /// Reads nothing until the first batch is asked for.
    pub fn new(
        input: impl Read + 'a,
        settings: &'a Settings,
        workers: &'a Workers,
    ) -> io::Result<Self> {
        Ok(Self {
            input: Box::new(decoded(input)?),
            settings,
            workers,
            source: Source::new(),
            splitter: None,
            pairing: Pairing::new(&settings.goals),
            state: State::NeedsInput,
        })
    }

    fn fill(&mut self) -> State {
        match self.source.fill(&mut self.input) {
            Ok(()) => State::Splitting,
            Err(error) => {
                self.pairing.take(Record::End);
                State::Failed(error)
            }
        }
    }

    /// Passes records on to the pairing until there is a batch, or the source has no more.
    fn split(&mut self) -> State {
        while self.pairing.ready_items() < BATCH_ITEMS {
            let Ok(records) = self.next_records() else {
                let is_in_goal =
                    self.splitter.as_ref().is_some_and(|splitter| splitter.is_in_goal());
                if self.source.unread().is_empty() && !is_in_goal {
                    self.pairing.prepare_to_wait();
                }
                return State::NeedsInput;
            };
            for record in records {
                let is_last = matches!(record, Record::Fault { .. } | Record::End);
                self.pairing.take(record);
                if is_last {
                    return State::Ended;
                }
            }
        }
        State::Splitting
    }

    fn next_records(&mut self) -> Result<Vec<Record>, NeedMore> {
        let splitter = match &mut self.splitter {
            Some(splitter) => splitter,
            unknown => unknown.insert(choose_splitter(&self.source, self.settings, self.workers)?),
        };
        splitter.split(&mut self.source)
    }
}

impl Iterator for Batches<'_> {
    type Item = io::Result<Vec<Item>>;

    fn next(&mut self) -> Option<Self::Item> {
        while self.pairing.ready_items() == 0 {
            self.state = match std::mem::replace(&mut self.state, State::Ended) {
                State::Splitting => self.split(),
                State::NeedsInput => self.fill(),
                State::Failed(error) => return Some(Err(error)),
                State::Ended => return None,
            };
        }
        Some(Ok(self.pairing.take_items()))
    }
}
