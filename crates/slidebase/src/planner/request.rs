use std::{sync::Arc, time::Duration};

use super::{
    shelf::Shelf,
    tablebase::{Limit, Tablebase, example},
};
use crate::{Error, Goal, Metric, Options, Size, TableFile, catalog};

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
    table: Option<TableFile>,
    timeout: Option<Duration>,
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
        Self { options: metric.into().into_iter().fold(self.options, Options::metric), ..self }
    }

    /// Answers from this table, which is never changed. Its size, goal and metric become the defaults.
    pub fn table(self, table: impl Into<Option<TableFile>>) -> Self {
        Self { table: table.into(), ..self }
    }

    /// Gives up on a proof after this much search, with [`Error::TimedOut`]. Building a table does not count.
    pub fn timeout(self, timeout: impl Into<Option<Duration>>) -> Self {
        Self { timeout: timeout.into(), ..self }
    }

    /// The tablebase, unless the settings contradict each other. No table is built yet.
    pub fn open(self) -> Result<Tablebase, Error> {
        let Self { mut options, mut goal, mut size, table, timeout } = self;
        if let Some(own) = table.as_ref().map(TableFile::contents) {
            let (own_size, own_metric) = (own.size(), own.metric());
            let size = *size.get_or_insert(own_size);
            let metric = *options.metric.get_or_insert(own_metric);
            let clash = |what, asked: &dyn ToString, own: &dyn ToString| {
                let (asked, own) = (asked.to_string(), own.to_string());
                Err(Error::unsupported(format!(
                    "the {what} is {asked}, but the table is for {own}"
                )))
            };
            if (size.rows().min(size.columns()), size.cells())
                != (own_size.rows().min(own_size.columns()), own_size.cells())
            {
                return clash("size", &size, &own_size);
            }
            if metric != own_metric {
                return clash("metric", &metric, &own_metric);
            }
            let target = table.as_ref().and_then(|table| table.image.header().target());
            goal = goal.or(Some(target.map_or(own.goal().into(), Goal::from)));
        }
        let goal = goal.unwrap_or_default();
        // Boards with identical tiles cannot be told apart by their tiles, so they need a size.
        let size =
            size.or(goal.size()).or_else(|| goal.implied_size().ok().filter(|_| goal.is_alike()));
        size.map(|size| example(&goal, size)).transpose()?;
        catalog::check_options(&options)?;
        Ok(Tablebase {
            shelf: Arc::new(Shelf::new(table)),
            goal,
            size,
            options,
            limit: timeout.map_or(Limit::None, Limit::Each),
        })
    }
}
