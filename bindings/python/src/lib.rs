//! `simstats._native`: hands a question's fields to [`simstats::Request`], and its bytes back.

use std::ffi::OsString;
use std::fs::File;
use std::path::PathBuf;
use std::sync::mpsc::{self, Sender};
use std::time::{Duration, Instant};

use pyo3::exceptions::{PyMemoryError, PyRuntimeError, PyValueError};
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
        copied(py, &py.detach(|| self.0.render(form)).map_err(exception)?)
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
fn games<'py>(
    py: Python<'py>,
    call: &str,
    bots: Bots,
    progress: Py<PyAny>,
) -> PyResult<Vec<(String, &'static str, Bound<'py, PyBytes>)>> {
    let columns = work(py, request(call)?, bots, &progress, Request::games)?;
    let convert = |(name, column)| match column {
        Column::Text(bytes) => Ok((name, "text", copied(py, &bytes)?)),
        Column::Whole(bytes) => Ok((name, "<i8", copied(py, &bytes)?)),
        Column::Truth(bytes) => Ok((name, "bool", copied(py, &bytes)?)),
        _ => Err(PyRuntimeError::new_err(format!("the column {name} is of an unknown kind"))),
    };
    columns.into_iter().map(convert).collect()
}

#[pyfunction]
fn main(py: Python, words: Vec<OsString>) -> u8 {
    py.detach(|| simstats::__cli_run(words))
}

/// What the working threads tell the calling one.
enum Message<T> {
    /// A request for the bot of this index, and where its answer goes.
    Ask(usize, String, Sender<String>),
    Done(Result<T, Error>),
}

/// Works on other threads, without the GIL. Python's functions are called on this one, which alone
/// hears Ctrl-C.
fn work<T: Send + 'static>(
    py: Python,
    mut request: Request,
    bots: Bots,
    progress: &Py<PyAny>,
    task: fn(Request) -> Result<T, Error>,
) -> PyResult<T> {
    let (sender, messages) = mpsc::channel();
    for (index, (name, _)) in bots.iter().enumerate() {
        let sender = sender.clone();
        let reply = move |line: &str| {
            let (answer, answered) = mpsc::channel();
            let asked = sender.send(Message::Ask(index, line.into(), answer));
            asked
                .ok()
                .and_then(|()| answered.recv().ok())
                .ok_or_else(|| "it raised an exception".to_owned())
        };
        request = request.bot(name, reply).map_err(exception)?;
    }
    let watch = request.watch();
    let serve = |messages: mpsc::Receiver<Message<T>>| -> PyResult<T> {
        let mut last_pulse = Instant::now();
        loop {
            match messages.recv_timeout(PULSE) {
                Ok(Message::Done(result)) => return result.map_err(exception),
                Ok(Message::Ask(index, line, answer)) => {
                    let reply = Python::attach(|py| {
                        py.check_signals()?;
                        bots[index].1.call1(py, (line,))?.extract::<String>(py)
                    })?;
                    answer.send(reply).expect("the asker waits for it");
                }
                Err(mpsc::RecvTimeoutError::Timeout) => {}
                // The work has panicked, and the scope passes that on.
                Err(mpsc::RecvTimeoutError::Disconnected) => return Err(exception(Error::Stopped)),
            }
            if last_pulse.elapsed() >= PULSE {
                last_pulse = Instant::now();
                let [played, total] = watch.progress().max(watch.steps());
                Python::attach(|py| {
                    py.check_signals().and_then(|()| progress.call1(py, (played, total)))
                })?;
            }
        }
    };
    py.detach(|| {
        std::thread::scope(|scope| {
            scope.spawn(move || sender.send(Message::Done(task(request))));
            serve(messages).inspect_err(|_| watch.stop())
        })
    })
}

/// Unlike `PyBytes::new`, it raises `MemoryError` where there is no room.
fn copied<'py>(py: Python<'py>, bytes: &[u8]) -> PyResult<Bound<'py, PyBytes>> {
    PyBytes::new_with(py, bytes.len(), |room| {
        room.copy_from_slice(bytes);
        Ok(())
    })
}

fn request(call: &str) -> PyResult<Request> {
    Request::of_fields(call).map_err(|complaint| exception(complaint.into()))
}

fn exception(error: Error) -> PyErr {
    match error {
        Error::Invalid(sentence) => PyValueError::new_err(sentence),
        Error::OutOfMemory => PyMemoryError::new_err(error.to_string()),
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
