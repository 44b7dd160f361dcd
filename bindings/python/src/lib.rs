//! `simstats._native`: hands a question's fields to [`simstats::Request`], and its bytes back.

use std::ffi::OsString;
use std::fs::File;
use std::path::PathBuf;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use pyo3::exceptions::{PyRuntimeError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::PyBytes;
use simstats::{Column, Error, Request};

/// How often Python gets to hear of Ctrl-C, and of the progress.
const PULSE: Duration = Duration::from_millis(50);

type Bots = Vec<(String, Py<PyAny>)>;

#[pyclass(frozen, module = "simstats._native")]
struct Response(simstats::Response);

#[pymethods]
impl Response {
    fn render<'py>(&self, py: Python<'py>, form: &str) -> PyResult<Bound<'py, PyBytes>> {
        Ok(PyBytes::new(py, &py.detach(|| self.0.render(form)).map_err(exception)?))
    }

    /// The columns and the rows, as JSON.
    fn records(&self, py: Python) -> PyResult<String> {
        py.detach(|| self.0.data("records")).map_err(exception)
    }

    fn notes(&self) -> Vec<String> {
        self.0.notes().to_vec()
    }
}

#[pyfunction]
fn respond(
    py: Python,
    call: &str,
    bots: Bots,
    files: Vec<PathBuf>,
    progress: Py<PyAny>,
) -> PyResult<Response> {
    let mut request = request(call)?;
    for path in files {
        let named = |cause: std::io::Error| {
            std::io::Error::new(cause.kind(), format!("{}: {cause}", path.display()))
        };
        request = request.input(File::open(&path).map_err(named)?);
    }
    work(py, request, bots, &progress, Request::respond).map(Response)
}

/// Each column's name, kind and bytes.
#[pyfunction]
fn games(
    py: Python<'_>,
    call: &str,
    bots: Bots,
    progress: Py<PyAny>,
) -> PyResult<Vec<(String, &'static str, Bound<'_, PyBytes>)>> {
    let columns = work(py, request(call)?, bots, &progress, Request::games)?;
    let convert = |(name, column)| match column {
        Column::Text(bytes) => Ok((name, "text", PyBytes::new(py, &bytes))),
        Column::Whole(bytes) => Ok((name, "<i8", PyBytes::new(py, &bytes))),
        Column::Truth(bytes) => Ok((name, "bool", PyBytes::new(py, &bytes))),
        _ => Err(PyRuntimeError::new_err(format!("the column {name} is of an unknown kind"))),
    };
    columns.into_iter().map(convert).collect()
}

#[pyfunction]
fn main(py: Python, words: Vec<OsString>) -> u8 {
    py.detach(|| simstats::__cli_run(words))
}

/// Works on another thread, without the GIL, so that this one can hear signals.
fn work<T: Send>(
    py: Python,
    mut request: Request,
    bots: Bots,
    progress: &Py<PyAny>,
    task: fn(Request) -> Result<T, Error>,
) -> PyResult<T> {
    let raised = Arc::new(OnceLock::new());
    for (name, function) in bots {
        let raised = Arc::clone(&raised);
        let reply = move |line: &str| {
            let answer = Python::attach(|py| function.call1(py, (line,))?.extract::<String>(py));
            answer.map_err(|error| {
                raised.get_or_init(|| error);
                "it raised an exception".to_owned()
            })
        };
        request = request.bot(&name, reply).map_err(exception)?;
    }
    let watch = request.watch();
    let result = py.detach(|| {
        std::thread::scope(|scope| {
            let (sender, receiver) = mpsc::channel();
            scope.spawn(move || sender.send(task(request)));
            loop {
                match receiver.recv_timeout(PULSE) {
                    Ok(result) => return result,
                    Err(RecvTimeoutError::Disconnected) => return Err(Error::Stopped),
                    Err(RecvTimeoutError::Timeout) => {}
                }
                let [played, total] = watch.progress().max(watch.steps());
                if let Err(error) = Python::attach(|py| {
                    py.check_signals().and_then(|()| progress.call1(py, (played, total)))
                }) {
                    raised.get_or_init(|| error);
                    watch.stop();
                }
            }
        })
    });
    match raised.get() {
        Some(error) => Err(error.clone_ref(py)),
        None => result.map_err(exception),
    }
}

fn request(call: &str) -> PyResult<Request> {
    Request::of_fields(call).map_err(|complaint| exception(complaint.into()))
}

fn exception(error: Error) -> PyErr {
    match error {
        Error::Invalid(sentence) => PyValueError::new_err(sentence),
        other => PyRuntimeError::new_err(other.to_string()),
    }
}

#[pymodule]
fn _native(module: &Bound<PyModule>) -> PyResult<()> {
    module.add("__version__", env!("CARGO_PKG_VERSION"))?;
    module.add_class::<Response>()?;
    module.add_function(wrap_pyfunction!(respond, module)?)?;
    module.add_function(wrap_pyfunction!(games, module)?)?;
    module.add_function(wrap_pyfunction!(main, module)?)
}
