//! The settings of a [`Tablebase`], and their defaults.

use std::{path::PathBuf, sync::Arc, time::Duration};

use slidebase_core::puzzle::Puzzle;

use super::Tablebase;
use crate::{
    Error, Goal, Metric, Options, Size, TableFile,
    refusal::Refusal,
    search::TimeLimit,
    tables::{OpenTable, TableCache},
};

/// What a [`Tablebase`] is for. Each setting also takes an `Option`.
///
/// ```
/// use slidebase::{Goal, Grid, Metric, Options, Request};
///
/// let request = Request::new(Options::new().in_memory()).goal(Goal::SNAIL).metric(Metric::Mtm);
/// assert_eq!(request.open()?.distance("283104765".parse::<Grid>()?)?, Some(4));
/// # Ok::<(), slidebase::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Request {
    options: Options,
    goal: Option<Goal>,
    size: Option<Size>,
    metric: Option<Metric>,
    table: Option<TableFile>,
    timeout: Option<Duration>,
    checkpoint: Option<PathBuf>,
}

impl Request {
    /// The standard goal at every size, with tables that are kept as `options` says.
    pub fn new(options: Options) -> Self {
        Self { options, ..Self::default() }
    }

    /// The goal that answers lead to.
    pub fn goal(self, goal: impl Into<Option<Goal>>) -> Self {
        Self { goal: goal.into(), ..self }
    }

    /// The one size that boards may have.
    pub fn size(self, size: impl Into<Option<Size>>) -> Self {
        Self { size: size.into(), ..self }
    }

    /// What counts as a move.
    pub fn metric(self, metric: impl Into<Option<Metric>>) -> Self {
        Self { metric: metric.into(), ..self }
    }

    /// Answers from this table, which is never changed. Its size, goal and metric become the defaults.
    pub fn table(self, table: impl Into<Option<TableFile>>) -> Self {
        Self { table: table.into(), ..self }
    }

    /// Gives up on a proof after this much search, with [`Error::TimedOut`]. Building a table does not count.
    pub fn timeout(self, timeout: impl Into<Option<Duration>>) -> Self {
        Self { timeout: timeout.into(), ..self }
    }

    /// Keeps the progress of each search for a shortest path or a distance in this directory: every few
    /// seconds, and when it is stopped or times out. A later call goes on from there, in any process
    /// and with any number of threads, and gives the answer that an unbroken search would.
    pub fn checkpoint(self, directory: impl Into<Option<PathBuf>>) -> Self {
        Self { checkpoint: directory.into(), ..self }
    }

    /// The tablebase, unless the settings contradict each other. No table is built yet.
    pub fn open(mut self) -> Result<Tablebase, Error> {
        let mut cache = TableCache::default();
        if let Some(table) = self.table.take() {
            self.take_defaults_from(&table)?;
            cache = TableCache::with_given(Arc::new(OpenTable::new(table.bytes)));
        }
        let goal = self.goal.unwrap_or_default();
        let mut size = self.size.or(goal.size());
        if size.is_none() && goal.has_alike_tiles() {
            // The reader cannot tell where a board of identical tiles ends, so it needs a size.
            size = goal.implied_size().ok();
        }
        let metric = self.metric.unwrap_or_default();
        if let Some(size) = size {
            Puzzle::new(&goal, size, metric)?;
        }
        if self.options.compact && metric != Metric::Stm {
            return Err(Refusal::CompactMetric(metric).into());
        }
        Ok(Tablebase {
            cache: Arc::new(cache),
            goal,
            size,
            metric,
            options: self.options,
            time_limit: self.timeout.map_or(TimeLimit::None, TimeLimit::EachSearch),
            checkpoint: self.checkpoint.map(Arc::from),
        })
    }

    /// Fills in the size, the metric and the goal from a table, and refuses those that it cannot serve.
    fn take_defaults_from(&mut self, table: &TableFile) -> Result<(), Refusal> {
        let header = table.bytes.header();
        let table_size = header.goal.size();
        let size = *self.size.get_or_insert(table_size);
        let is_transposed =
            size.rows() == table_size.columns() && size.columns() == table_size.rows();
        if size != table_size && !is_transposed {
            return Err(Refusal::TableSize { asked: size, table: table_size });
        }
        let metric = *self.metric.get_or_insert(header.metric);
        if metric != header.metric {
            return Err(Refusal::TableMetric { asked: metric, table: header.metric });
        }
        self.goal.get_or_insert_with(|| header.puzzle().goal());
        Ok(())
    }
}
