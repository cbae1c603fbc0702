//! The arguments of `Solver(...)`.

use std::{
    ffi::CString,
    io,
    path::{self, Path, PathBuf},
    time::Duration,
};

use pyo3::{
    exceptions::{PyRuntimeWarning, PyValueError},
    prelude::*,
    types::PyDict,
};
use slidebase::{Event, Goal, Metric, Options, Request, Size, TableFile, Tablebase};

use crate::errors::to_exception;

pub struct Settings<'a> {
    pub goal: Option<String>,
    pub size: Option<Size>,
    pub metric: Option<&'a str>,
    pub compact: bool,
    pub table: Option<PathBuf>,
    pub tables: Option<PathBuf>,
    pub threads: Option<usize>,
    pub timeout: Option<f64>,
    pub checkpoint: Option<PathBuf>,
}

impl Settings<'_> {
    /// The keywords that make the same solver again, even from another working directory.
    pub fn to_keywords<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        let keywords = PyDict::new(py);
        keywords.set_item("goal", &self.goal)?;
        keywords.set_item("size", self.size.map(|size| size.to_string()))?;
        keywords.set_item("metric", self.metric)?;
        keywords.set_item("compact", self.compact)?;
        keywords.set_item("table", absolute(self.table.as_deref())?)?;
        keywords.set_item("tables", absolute(self.tables.as_deref())?)?;
        keywords.set_item("threads", self.threads)?;
        keywords.set_item("timeout", self.timeout)?;
        keywords.set_item("checkpoint", absolute(self.checkpoint.as_deref())?)?;
        Ok(keywords)
    }

    pub fn open(&self) -> PyResult<Tablebase> {
        let timeout = self.timeout.map(read_timeout).transpose()?;
        let goal = self.goal.as_deref().map(read_goal).transpose()?;
        let metric = self.metric.map(str::parse::<Metric>).transpose().map_err(to_exception)?;
        if self.compact && self.table.is_some() {
            return Err(PyValueError::new_err("give either table or compact, not both"));
        }

        let mut options = Options::new().compact(self.compact).on_event(warn_of_unsaved_progress);
        if let Some(threads) = self.threads {
            options = options.threads(threads);
        }
        if let Some(directory) = &self.tables {
            options = options.directory(directory);
        }
        let table = match &self.table {
            Some(file) => Some(TableFile::open(file, &options).map_err(to_exception)?),
            None => None,
        };
        let request = Request::new(options).goal(goal).size(self.size).metric(metric);
        let checkpoint = absolute(self.checkpoint.as_deref())?;
        request.table(table).timeout(timeout).checkpoint(checkpoint).open().map_err(to_exception)
    }
}

fn warn_of_unsaved_progress(event: Event<'_>) {
    let Event::UnsavedProgress { cause, .. } = event else { return };
    let message = CString::new(format!("cannot save the progress ({cause})")).unwrap_or_default();
    // Where warnings are errors this one is dropped, since the search must go on.
    Python::try_attach(|py| PyErr::warn(py, &py.get_type::<PyRuntimeWarning>(), &message, 1));
}

fn absolute(path: Option<&Path>) -> io::Result<Option<PathBuf>> {
    path.map(path::absolute).transpose()
}

fn read_timeout(seconds: f64) -> PyResult<Duration> {
    match Duration::try_from_secs_f64(seconds) {
        Ok(timeout) if !timeout.is_zero() => Ok(timeout),
        _ => Err(PyValueError::new_err("a timeout is a number of seconds above 0")),
    }
}

/// `Solver("3x3")` is a common slip, so a size that is not also a whole board gets its own message.
fn read_goal(text: &str) -> PyResult<Goal> {
    let goal = text.parse::<Goal>();
    if let Ok(size) = text.parse::<Size>()
        && !goal.as_ref().is_ok_and(|goal| goal.implied_size().is_ok())
    {
        return Err(PyValueError::new_err(format!(
            "the first argument is the goal; for a size, write Solver(size='{size}')"
        )));
    }
    goal.map_err(to_exception)
}
