//! A search that has just one table.

use slidebase_core::{
    patterns::Reading,
    puzzle::Target,
    search::{LongTrail, Rounds},
};

use super::{
    hunt::{Guidance, Hunt, Paths},
    pacer::{Pacer, Progress, Searcher},
};
use crate::{Error, Grid, Metric, Options};

pub struct OneTable<'a> {
    guidance: Guidance<'a>,
    start: Option<Reading>,
    options: &'a Options,
    pacer: Pacer,
    pub progress: Progress,
}

impl<'a> OneTable<'a> {
    pub fn new(guidance: Guidance<'a>, options: &'a Options) -> Self {
        Self {
            guidance,
            start: None,
            options,
            pacer: Pacer::new(options),
            progress: Progress::default(),
        }
    }
}

fn knowing<'a>(guidance: Guidance<'a>, start: &'a Option<Reading>) -> Guidance<'a> {
    match guidance {
        Guidance::Patterns(bounds) => Guidance::Patterns(bounds.knowing(start.as_ref())),
        other => other,
    }
}

impl Rounds for OneTable<'_> {
    type Error = Error;

    fn metric(&self) -> Metric {
        self.guidance.metric()
    }

    fn stride(&self) -> usize {
        match self.guidance {
            Guidance::Classes(guide)
                if guide.lookup.metric == Metric::Mtm
                    || guide.lookup.target.classes.roaming() > 0 =>
            {
                1
            }
            _ => 2,
        }
    }

    fn at_least(&mut self, board: &Grid) -> Result<usize, Error> {
        if let Guidance::Patterns(bounds) = self.guidance {
            self.start = Some(bounds.read(board)?);
        }
        Ok(knowing(self.guidance, &self.start).at_least(board)?)
    }

    fn path_of(&mut self, board: &Grid, length: usize) -> Result<Option<LongTrail>, Error> {
        Ok(self.paths_of(board, length, Paths::First)?.pop())
    }
}

impl Searcher for OneTable<'_> {
    fn paths_of(
        &mut self,
        board: &Grid,
        length: usize,
        wanted: Paths,
    ) -> Result<Vec<LongTrail>, Error> {
        self.progress.at_least = self.progress.at_least.max(length);
        let pause = self.progress.watcher(self.options, None);
        let catch = self.pacer.run(
            Hunt { wanted, ..Hunt::new(board, length, &pause) },
            knowing(self.guidance, &self.start),
        )?;
        self.progress.nodes += catch.nodes;
        match self.guidance {
            _ if catch.paused.is_some() => Err(Error::Stopped),
            Guidance::Classes(guide) if wanted == Paths::All && self.metric() == Metric::Mtm => {
                let target = &guide.lookup.target;
                Ok(catch.paths.iter().flat_map(|path| endings(board, path, target)).collect())
            }
            _ => Ok(catch.paths),
        }
    }
}

/// A path, and those whose last slide goes farther and meets the target too. A round ends at the first.
fn endings(start: &Grid, path: &LongTrail, target: &Target) -> Vec<LongTrail> {
    let (mut steps, mut paths) = (Vec::from_iter(path.steps()), vec![*path]);
    let mut end = path.steps().try_fold(*start, Grid::slide);
    while let Some((board, &last)) = end.zip(steps.last()) {
        end = board.slide(last);
        steps.push(last);
        if end.is_some_and(|end| target.is_met_by(&end)) {
            paths.push(steps.iter().copied().collect());
        }
    }
    paths
}
