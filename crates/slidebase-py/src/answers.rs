//! The library's records, as the classes in `answers.py`.

use pyo3::{prelude::*, sync::PyOnceLock};
use pythonize::pythonize;
use serde::Serialize;

/// A record, on its way to becoming an instance of the class that has this name.
pub struct Answer<R> {
    class: &'static str,
    record: R,
}

impl<R> Answer<R> {
    pub fn new(class: &'static str, record: R) -> Self {
        Self { class, record }
    }
}

impl<'py, R: Serialize> IntoPyObject<'py> for Answer<R> {
    type Target = PyAny;
    type Output = Bound<'py, PyAny>;
    type Error = PyErr;

    fn into_pyobject(self, py: Python<'py>) -> PyResult<Self::Output> {
        static FROM_RECORD: PyOnceLock<Py<PyAny>> = PyOnceLock::new();
        let from_record = FROM_RECORD.import(py, "slidebase.answers", "_from_record")?;
        from_record.call1((self.class, pythonize(py, &self.record)?))
    }
}
