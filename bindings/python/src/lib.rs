//! `simstats._native`: hands a question's fields to [`simstats::Request`], and its bytes back.

mod stepping;
mod work;

use std::ffi::OsString;
use std::fs::File;
use std::io;
use std::io::Cursor;
use std::path::{Path, PathBuf};

use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;
use pyo3::types::PyBytes;
use simstats::{Column, Request};
use work::{Bots, exception, work};

#[pyclass(frozen, module = "simstats._native")]
struct Response(simstats::Response);

#[pymethods]
impl Response {
    fn render<'py>(&self, py: Python<'py>, form: &str) -> PyResult<Bound<'py, PyBytes>> {
        copied(py, &py.detach(|| self.0.render(form)).map_err(exception)?)
    }

    /// As JSON, if the result has that part.
    fn data(&self, py: Python, part: &str) -> Option<String> {
        py.detach(|| self.0.data(part))
    }

    fn notes(&self) -> Vec<String> {
        self.0.notes().to_vec()
    }
}

#[derive(FromPyObject)]
enum Input<'py> {
    Content(Bound<'py, PyBytes>),
    File(PathBuf),
}

#[pyfunction]
fn respond(
    py: Python,
    call: &str,
    bots: Bots,
    inputs: Vec<Input>,
    progress: Py<PyAny>,
) -> PyResult<Response> {
    let mut request = Request::of_fields(call).map_err(exception)?.allow_programs();
    for input in inputs {
        request = match input {
            Input::Content(bytes) => request.input(Cursor::new(bytes.as_bytes().to_vec())),
            Input::File(path) => request.input(File::open(&path).map_err(|it| about(&path, it))?),
        };
    }
    work(py, request, bots, &progress, |request, _| request.respond()).map(Response)
}

/// Gives the sentence on an old file that was put aside.
#[pyfunction]
fn save(py: Python, path: PathBuf, content: &[u8]) -> io::Result<Option<String>> {
    py.detach(|| simstats::internal::save_rendered(&path, content))
        .map_err(|cause| about(&path, cause))
}

fn about(path: &Path, cause: io::Error) -> io::Error {
    io::Error::new(cause.kind(), format!("{}: {cause}", path.display()))
}

/// Gives the seed and the notes. `take` gets each column of each chunk: its name, its kind and its bytes.
#[pyfunction]
fn games(
    py: Python,
    call: &str,
    bots: Bots,
    columns: Option<Vec<String>>,
    take: Py<PyAny>,
    progress: Py<PyAny>,
) -> PyResult<(u64, Vec<String>)> {
    let request = Request::of_fields(call).map_err(exception)?.allow_programs();
    let take = std::sync::Arc::new(take);
    work(py, request, bots, &progress, |request, caller| {
        request.each_chunk(columns, move |chunk| {
            let take = take.clone();
            caller.run(move |py| chunk.iter().try_for_each(|column| pass_column(py, &take, column)))
        })
    })
}

fn pass_column(py: Python, take: &Py<PyAny>, (name, column): &(String, Column)) -> PyResult<()> {
    let (kind, bytes) = match column {
        Column::Text(bytes) => ("text", bytes),
        Column::Whole(bytes) => ("<i8", bytes),
        Column::Small(bytes) => ("u1", bytes),
        Column::Truth(bytes) => ("bool", bytes),
        _ => return Err(PyRuntimeError::new_err(format!("{name} is of an unknown kind"))),
    };
    take.call1(py, (name, kind, copied(py, bytes)?)).map(drop)
}

#[pyfunction]
fn main(py: Python, words: Vec<OsString>) -> u8 {
    py.detach(|| simstats::internal::run(words))
}

/// Unlike `PyBytes::new`, it raises `MemoryError` where there is no room.
fn copied<'py>(py: Python<'py>, bytes: &[u8]) -> PyResult<Bound<'py, PyBytes>> {
    PyBytes::new_with(py, bytes.len(), |room| {
        room.copy_from_slice(bytes);
        Ok(())
    })
}

#[pymodule]
fn _native(module: &Bound<PyModule>) -> PyResult<()> {
    module.add("__version__", env!("CARGO_PKG_VERSION"))?;
    module.add_class::<Response>()?;
    module.add_class::<stepping::State>()?;
    module.add_class::<stepping::Environments>()?;
    module.add_function(wrap_pyfunction!(respond, module)?)?;
    module.add_function(wrap_pyfunction!(games, module)?)?;
    module.add_function(wrap_pyfunction!(save, module)?)?;
    module.add_function(wrap_pyfunction!(main, module)?)
}
