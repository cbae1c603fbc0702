//! Some boards from one source, which may all have to differ.

use std::collections::HashSet;

use slidebase_core::puzzle::{Puzzle, raw};

use super::{
    Drawn,
    population::{Population, boards_near_the_goal},
    random::Random,
    source::Source,
};
use crate::{Error, Tablebase, refusal::NoScramble};

/// If n of some equally likely boards have been given and one is left, it is all but sure to come
/// within this many draws for each of them, and a few more.
const DRAWS_FOR_EACH_GIVEN: usize = 40;
const LEAST_DRAWS: usize = 200;

#[derive(Clone)]
pub struct Stratum {
    pub source: Source,
    pub random: Random,
    pub remaining: u64,
    /// The boards so far, if none may come twice.
    given: Option<HashSet<Box<[u8]>>>,
    /// A list of all the source's boards, for those that it never draws.
    reserve: Option<Source>,
}

impl Stratum {
    pub fn new(source: Source, random: Random, remaining: u64) -> Self {
        Self { source, random, remaining, given: None, reserve: None }
    }

    pub fn is_distinct(&self) -> bool {
        self.given.is_some()
    }

    /// Lets no board come twice. Too few boards are an error, unless it may fall short.
    pub fn make_distinct(
        &mut self,
        tablebase: &Tablebase,
        puzzle: &Puzzle,
        may_fall_short: bool,
    ) -> Result<(), Error> {
        self.given = Some(HashSet::new());
        let asked = self.remaining;
        let mut population = Population::of(&self.source, puzzle);
        if asked <= population.at_least {
            return Ok(());
        }
        if let Source::AlongPaths(paths) = &self.source
            && let Some(boards) = boards_near_the_goal(puzzle, &paths.distances)
        {
            let list = Source::Near(boards.into());
            population = Population::of(&list, puzzle);
            if may_fall_short {
                self.source = list;
            } else {
                self.reserve = Some(list);
            }
        }
        if asked > population.at_most && !may_fall_short {
            return Err(NoScramble::TooFewExist { asked, boards: population }.into());
        }
        self.remaining = asked.min(population.at_most);
        if self.remaining > population.at_least {
            self.remaining = self.clone().count_new_boards(tablebase, puzzle)?;
        }
        if self.remaining < asked && !may_fall_short {
            return Err(NoScramble::TooFewFound { asked, found: self.remaining }.into());
        }
        Ok(())
    }

    pub fn next(&mut self, tablebase: &Tablebase, puzzle: &Puzzle) -> Result<Drawn, Error> {
        let Some((board, distance)) = self.new_board(tablebase, puzzle)? else {
            let found = self.given.as_ref().map_or(0, HashSet::len) as u64;
            return Err(NoScramble::TooFewFound { asked: found + self.remaining, found }.into());
        };
        self.remaining -= 1;
        Ok((raw::numbered_as(board, puzzle.example()), distance))
    }

    /// How many of its remaining boards it will find.
    fn count_new_boards(mut self, tablebase: &Tablebase, puzzle: &Puzzle) -> Result<u64, Error> {
        let mut found = 0;
        while found < self.remaining && self.new_board(tablebase, puzzle)?.is_some() {
            if tablebase.options.is_stopped() {
                return Err(Error::Stopped);
            }
            found += 1;
        }
        Ok(found)
    }

    /// The next board that may be given, unless none seems to be left.
    fn new_board(
        &mut self,
        tablebase: &Tablebase,
        puzzle: &Puzzle,
    ) -> Result<Option<Drawn>, Error> {
        let Some(given) = &mut self.given else {
            return self.source.draw(tablebase, puzzle, &mut self.random).map(Some);
        };
        loop {
            for _ in 0..LEAST_DRAWS + DRAWS_FOR_EACH_GIVEN * given.len() {
                let (board, distance) = self.source.draw(tablebase, puzzle, &mut self.random)?;
                if given.insert(board.tiles().into()) {
                    return Ok(Some((board, distance)));
                }
            }
            let Some(reserve) = self.reserve.take() else { return Ok(None) };
            self.source = reserve;
        }
    }
}
