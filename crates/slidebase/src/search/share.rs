//! One of several equal shares of a search, for hosts that have only a directory in common.

use std::{fmt, str::FromStr};

use slidebase_core::search::{Heuristic, Repeats, Round, Scratch, WithHeuristic};

use super::{job::Job, task::TaskMaker};
use crate::{Error, Grid, TableError, refusal::Refusal};

/// Pieces of a tree differ widely in size, so each share needs many to come out near the mean.
const PIECES_A_SHARE: usize = 2048;
/// The roots of more pieces than this would take too much memory.
const MOST_PIECES: usize = 1 << 18;
/// More shares than this would get too few pieces each.
const MOST_SHARES: u32 = 10_000;

/// The `number`-th of `count` shares of a search, for
/// [`Tablebase::search_share`](crate::Tablebase::search_share). It parses from, and prints as, `3/16`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Share {
    number: u32,
    count: u32,
}

impl Share {
    /// The share of this number, from 1, among up to 10,000.
    pub fn new(number: u32, count: u32) -> Result<Self, Error> {
        if count > MOST_SHARES || !(1..=count).contains(&number) {
            return Err(Refusal::NotAShare { most: MOST_SHARES }.into());
        }
        Ok(Self { number, count })
    }

    /// Which it is, from 1.
    pub fn number(self) -> u32 {
        self.number
    }

    /// How many there are.
    pub fn count(self) -> u32 {
        self.count
    }
}

impl FromStr for Share {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let (number, count) = text.split_once('/').unwrap_or_default();
        Self::new(number.trim().parse().unwrap_or(0), count.trim().parse().unwrap_or(0))
    }
}

impl fmt::Display for Share {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.number, self.count)
    }
}

/// Cuts a round into pieces, and deals them to the shares in turn.
///
/// Hosts with the same tables cut alike. If they do not, some pieces are done twice and some are left
/// for the last run, which no answer depends on.
pub struct Deal<'a> {
    pub board: &'a Grid,
    pub length: usize,
    /// The parts of the round that are to be searched.
    pub jobs: &'a [Job],
    pub repeats: Repeats<'a>,
    pub share: Share,
}

impl WithHeuristic for Deal<'_> {
    type Output = Result<Vec<Job>, TableError>;

    fn run<H: Heuristic<WORDS>, const WORDS: usize>(self, heuristic: &H) -> Self::Output {
        let count = self.share.count as usize;
        let pieces_a_job = (count * PIECES_A_SHARE).min(MOST_PIECES) / self.jobs.len();
        let round = Round::new(heuristic, self.repeats, self.length)?;
        let Some(root) = round.root(self.board)? else { return Ok(Vec::new()) };
        let mut maker = TaskMaker { round: &round, scratch: &mut Scratch::default() };
        let mut pieces = Vec::new();
        for whole in maker.tasks(root, self.jobs)? {
            let job = whole.job;
            let parts = maker.split(whole, pieces_a_job)?;
            // Some share must still write down that it has no path.
            if parts.is_empty() {
                pieces.push(job);
            }
            pieces.extend(parts.into_iter().map(|part| part.job));
        }
        Ok(pieces.into_iter().skip(self.share.number as usize - 1).step_by(count).collect())
    }
}
