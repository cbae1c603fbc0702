//! Divides a round among the shares of a search.

use slidebase_core::search::{Heuristic, Repeats, Round, Scratch, WithHeuristic};

use super::{
    explore::{Exploration, Paths},
    job::Job,
    share::Share,
    task::TaskMaker,
};
use crate::{Grid, TableError};

/// Pieces of a tree differ widely in size, so each share needs many to come out near the mean.
const MOST_PIECES_A_SHARE: u64 = 2048;
/// In a round too small to repay more, balance hardly matters.
const LEAST_PIECES_A_SHARE: u64 = 8;
/// The roots of more pieces than this would take too much memory.
const MOST_PIECES: u64 = 1 << 18;
/// Cutting off a piece takes as long as searching about this many nodes.
const NODES_OF_A_CUT: u64 = 25;
/// A round of this many nodes says enough about how the later ones grow.
const NODES_OF_A_SAMPLE: u64 = 20_000;
/// A sample that runs to this many nodes is given up.
const MOST_NODES_OF_A_SAMPLE: u64 = 1_000_000;

/// Cuts a round into pieces, and deals them to the shares in turn.
///
/// Hosts with the same tables cut alike. If they do not, some pieces are done twice and some are left
/// for the last run, which no answer depends on.
pub struct Deal<'a> {
    pub board: &'a Grid,
    pub length: usize,
    /// The difference between the lengths of two rounds.
    pub stride: usize,
    /// The parts of the round that are to be searched.
    pub jobs: &'a [Job],
    pub repeats: Repeats<'a>,
    pub share: Share,
}

impl WithHeuristic for Deal<'_> {
    type Output = Result<Vec<Job>, TableError>;

    fn run<H: Heuristic<WORDS>, const WORDS: usize>(self, heuristic: &H) -> Self::Output {
        let pieces_a_job = self.pieces_for(self.expected_nodes(heuristic)?) / self.jobs.len();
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
        let first = self.share.number() as usize - 1;
        Ok(pieces.into_iter().skip(first).step_by(self.share.count() as usize).collect())
    }
}

impl Deal<'_> {
    /// Every share cuts the whole round, so that should take no longer than its own part of the search.
    fn pieces_for(&self, nodes: u64) -> usize {
        let count = u64::from(self.share.count());
        let repaid = nodes / count / NODES_OF_A_CUT;
        let pieces = repaid.clamp(count * LEAST_PIECES_A_SHARE, count * MOST_PIECES_A_SHARE);
        pieces.min(MOST_PIECES) as usize
    }

    /// The round's size, roughly, from the growth of the first few. Where those say nothing, it is huge.
    fn expected_nodes<H: Heuristic<WORDS>, const WORDS: usize>(
        &self,
        heuristic: &H,
    ) -> Result<u64, TableError> {
        let mut earlier_nodes = 0;
        for rounds_below in (0..=self.length / self.stride).rev() {
            let length = self.length - rounds_below * self.stride;
            let sample = Exploration {
                board: self.board,
                length,
                jobs: &[Job::whole(length)],
                wanted: Paths::First,
                repeats: self.repeats,
                parallelism: None,
                pause: &|nodes| nodes >= MOST_NODES_OF_A_SAMPLE,
            };
            let sample = sample.run(heuristic)?;
            if !sample.left.is_empty() {
                return Ok(u64::MAX);
            }
            if sample.nodes >= NODES_OF_A_SAMPLE {
                // Whole numbers give every host the same result.
                let growth = sample.nodes.div_ceil(earlier_nodes.max(1));
                return Ok(sample.nodes.saturating_mul(growth.saturating_pow(rounds_below as u32)));
            }
            earlier_nodes = sample.nodes;
        }
        Ok(earlier_nodes)
    }
}
