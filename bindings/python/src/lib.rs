//! The extension module `simstats._native`, which passes a command's arguments to
//! [`simstats::Request`] and returns the rendered bytes.

mod stepping;
mod work;

use std::ffi::OsString;
use std::fs::File;
use std::io::{self, Cursor};
use std::path::{Path, PathBuf};

use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;
use pyo3::types::PyBytes;
use simstats::{Column, Request, internal};
use work::{Bots, Callable, exception, work};

#[pyclass(frozen, module = "simstats._native")]
struct Response(simstats::Response);

#[pymethods]
impl Response {
    fn render<'py>(&self, py: Python<'py>, form: &str) -> PyResult<Bound<'py, PyBytes>> {
        copied(py, &py.detach(|| self.0.render(form)).map_err(exception)?)
    }

    /// One `part` of the result as JSON, if the result has that part.
    fn data(&self, py: Python, part: &str) -> Option<String> {
        py.detach(|| self.0.data(part))
    }

    fn notes(&self) -> Vec<String> {
        self.0.notes().to_vec()
    }
}

/// An input of `check` or `merge`, as bytes or as a path.
#[derive(FromPyObject)]
enum Input<'py> {
    Content(Bound<'py, PyBytes>),
    File(PathBuf),
}

/// Runs the command that the JSON `call` describes, without holding the GIL.
#[pyfunction]
fn respond(call: &str, bots: Bots, inputs: Vec<Input>, progress: Callable) -> PyResult<Response> {
    let mut request = Request::of_fields(call).map_err(exception)?.allow_programs();
    for input in inputs {
        request = match input {
            Input::Content(bytes) => request.input(Cursor::new(bytes.as_bytes().to_vec())),
            Input::File(path) => request.input(File::open(&path).map_err(|it| about(&path, it))?),
        };
    }
    work(request, bots, &progress, |request, _| request.respond()).map(Response)
}

/// Writes a file as `--output` would, and returns a note if an old file was backed up.
#[pyfunction]
fn save(py: Python, path: PathBuf, content: &[u8]) -> io::Result<Option<String>> {
    py.detach(|| internal::save_rendered(&path, content)).map_err(|cause| about(&path, cause))
}

/// Adds the `path` to the message of an I/O error.
fn about(path: &Path, cause: io::Error) -> io::Error {
    io::Error::new(cause.kind(), format!("{}: {cause}", path.display()))
}

/// Plays a run, and hands its games to Python many at a time: `take` is called with each column's
/// name, data type and bytes. Returns the seed, and the remarks for the user.
#[pyfunction]
fn games(
    call: &str,
    bots: Bots,
    columns: Option<Vec<String>>,
    take: Py<PyAny>,
    progress: Callable,
) -> PyResult<(u64, Vec<String>)> {
    let request = Request::of_fields(call).map_err(exception)?.allow_programs();
    let take = std::sync::Arc::new(take);
    work(request, bots, &progress, |request, caller| {
        request.each_chunk(columns, &mut move |chunk| {
            let take = take.clone();
            caller.run(move |py| chunk.iter().try_for_each(|column| pass_column(py, &take, column)))
        })
    })
}

fn pass_column(py: Python, take: &Py<PyAny>, (name, column): &(String, Column)) -> PyResult<()> {
    let names = if let Column::Named(_, names) = column { &names[..] } else { &[] };
    let (kind, bytes) = match column {
        Column::Text(bytes) => ("text", bytes),
        Column::Whole(bytes) => ("<i8", bytes),
        Column::Small(bytes) | Column::Named(bytes, _) => ("u1", bytes),
        Column::Truth(bytes) => ("bool", bytes),
        _ => return Err(PyRuntimeError::new_err(format!("{name} is of an unknown kind"))),
    };
    take.call1(py, (name, kind, copied(py, bytes)?, names)).map(drop)
}

/// Runs the `simstats` program, and returns its exit status.
#[pyfunction]
fn main(py: Python, words: Vec<OsString>) -> u8 {
    py.detach(|| internal::run(words))
}

/// Copies `bytes` to Python. Unlike `PyBytes::new`, this raises `MemoryError` if there is no room.
fn copied<'py>(py: Python<'py>, bytes: &[u8]) -> PyResult<Bound<'py, PyBytes>> {
    PyBytes::new_with(py, bytes.len(), |room| {
        room.copy_from_slice(bytes);
        Ok(())
    })
}

#[pymodule]
mod _native {
    #[pymodule_export]
    use super::{Response, games, main, respond, save, stepping::Environments, stepping::State};

    #[pymodule_export]
    #[allow(non_upper_case_globals)]
    const __version__: &str = env!("CARGO_PKG_VERSION");
}
