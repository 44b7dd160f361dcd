//! Ctrl-C and SIGTERM. SIGHUP is left alone, so that `nohup` works.

use std::io::{self, ErrorKind};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Arc, LazyLock};
use std::time::Duration;

use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::flag;

use crate::Watch;

/// The exit status after a signal.
pub(super) const INTERRUPTED: u8 = 130;

/// After a signal, a pipe gets one to two of these to take what is being written to it.
const GRACE: Duration = Duration::from_millis(125);

static REQUESTED: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);
static EXIT_AT_ONCE: LazyLock<Arc<AtomicBool>> = LazyLock::new(|| Arc::new(true.into()));

/// From now on, a signal ends the program at once. A second one always does.
pub(super) fn listen() {
    for signal in [SIGINT, SIGTERM] {
        // If these fail, the signal keeps its usual effect, which harms no file.
        for condition in [&EXIT_AT_ONCE, &REQUESTED] {
            let _ = flag::register_conditional_shutdown(
                signal,
                INTERRUPTED.into(),
                Arc::clone(condition),
            );
        }
        let _ = flag::register(signal, REQUESTED.clone());
    }
}

/// From now on, the first signal only sets [`is_requested`], since there is work to save.
pub(super) fn defer() {
    EXIT_AT_ONCE.store(false, Ordering::SeqCst);
}

/// It is stopped by a signal.
pub(super) fn watch() -> Watch {
    Watch::of(REQUESTED.clone())
}

pub(super) fn is_requested() -> bool {
    REQUESTED.load(Ordering::SeqCst)
}

/// Does what may wait for ever on another program, such as writing to a pipe. After a signal it
/// is left behind, and the error is one that [`is_abandoned`].
pub(super) fn abandonable<T: Send + 'static>(
    action: impl FnOnce() -> io::Result<T> + Send + 'static,
) -> io::Result<T> {
    if EXIT_AT_ONCE.load(Ordering::SeqCst) {
        return action();
    }
    let (sender, receiver) = mpsc::channel();
    std::thread::Builder::new().spawn(move || sender.send(action()))?;
    let mut is_last_wait = false;
    loop {
        match receiver.recv_timeout(GRACE) {
            Ok(result) => return result,
            Err(RecvTimeoutError::Timeout) if !is_last_wait => is_last_wait = is_requested(),
            Err(_) => return Err(ErrorKind::TimedOut.into()),
        }
    }
}

pub(super) fn is_abandoned(error: &io::Error) -> bool {
    error.kind() == ErrorKind::TimedOut && is_requested()
}
