//! Runs a request on a worker thread, without the GIL. Python callbacks run on the calling thread,
//! which is the only one that receives Ctrl-C.

use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::time::{Duration, Instant};

use pyo3::exceptions::{PyMemoryError, PyRuntimeError, PyValueError};
use pyo3::prelude::*;
use simstats::{Error, Request, Watch};

/// The interval at which Python checks for Ctrl-C, and is told the progress.
const POLL_INTERVAL: Duration = Duration::from_millis(50);

/// A Python function.
pub type Callable<'py> = Bound<'py, PyAny>;

/// Python functions that act as strategies, with their names.
pub type Bots = Vec<(String, Py<PyAny>)>;

/// A function to run on the calling thread, or `None` once the work is done.
type Callback = Option<Box<dyn FnOnce(Python) -> PyResult<()> + Send>>;

/// A handle with which a worker thread runs Python code on the calling thread.
#[derive(Clone)]
pub struct Caller(Sender<Callback>);

impl Caller {
    /// Runs `callback` on the calling thread, and waits for its result. An exception stops the
    /// work, and is raised to the Python caller.
    pub fn run<T: Send + 'static>(
        &self,
        callback: impl FnOnce(Python) -> PyResult<T> + Send + 'static,
    ) -> Result<T, Error> {
        let (answer, answered) = mpsc::channel();
        let callback = move |py: Python| {
            answer.send(callback(py)?).expect("the asker waits for it");
            Ok(())
        };
        self.0.send(Some(Box::new(callback))).map_err(|_| Error::Stopped)?;
        answered.recv().map_err(|_| Error::Stopped)
    }
}

/// Runs `task` on a worker thread, while this thread runs the Python `bots`, calls `progress` and
/// checks for signals.
pub fn work<T: Send>(
    mut request: Request,
    bots: Bots,
    progress: &Callable,
    task: impl FnOnce(Request, Caller) -> Result<T, Error> + Send,
) -> PyResult<T> {
    let (sender, callbacks) = mpsc::channel();
    for (name, bot) in bots {
        let caller = Caller(sender.clone());
        let bot = Arc::new(bot);
        let reply = move |line: &str| {
            let (bot, line) = (bot.clone(), line.to_owned());
            let answer = caller.run(move |py| bot.call1(py, (line,))?.extract::<String>(py));
            answer.map_err(|_| "it raised an exception".to_owned())
        };
        request = request.bot(&name, reply).map_err(exception)?;
    }
    let watch = request.watch();
    let (py, progress) = (progress.py(), progress.as_unbound());
    py.detach(|| {
        std::thread::scope(|scope| {
            let worker = scope.spawn(move || {
                let result = task(request, Caller(sender.clone()));
                // The send fails only if an exception has already ended the receiving loop.
                sender.send(None).ok();
                result
            });
            serve(callbacks, &watch, progress).inspect_err(|_| watch.stop())?;
            let result = worker.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic));
            result.map_err(exception)
        })
    })
}

/// Runs the `callbacks` until the work is done, or until one of them or a signal raises an
/// exception.
fn serve(callbacks: Receiver<Callback>, watch: &Watch, progress: &Py<PyAny>) -> PyResult<()> {
    let mut last_poll = Instant::now();
    loop {
        match callbacks.recv_timeout(POLL_INTERVAL) {
            Ok(Some(call)) => Python::attach(|py| py.check_signals().and_then(|()| call(py)))?,
            Ok(None) | Err(RecvTimeoutError::Disconnected) => return Ok(()),
            Err(RecvTimeoutError::Timeout) => {}
        }
        if last_poll.elapsed() >= POLL_INTERVAL {
            last_poll = Instant::now();
            let steps: (u64, u64) = watch.progress().into();
            Python::attach(|py| py.check_signals().and_then(|()| progress.call1(py, steps)))?;
        }
    }
}

/// Converts an error to the Python exception of its kind.
pub fn exception(error: Error) -> PyErr {
    match error {
        Error::Invalid(_) | Error::Failed(_) => PyValueError::new_err(error.to_string()),
        Error::OutOfMemory => PyMemoryError::new_err(error.to_string()),
        _ => PyRuntimeError::new_err(error.to_string()),
    }
}
