//! Signal handling: Ctrl-C, SIGTERM and SIGHUP, and on Windows Ctrl-Break and a closing console.

use std::io::{self, ErrorKind};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::RecvTimeoutError;
use std::sync::{Arc, LazyLock, mpsc};
use std::time::Duration;

use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::flag;
use simstats_core::Watch;

/// The exit status after a signal.
pub(super) const INTERRUPTED: u8 = 130;

/// How long a blocked write may still take after a signal. The write is abandoned within one to two
/// times this duration.
const GRACE: Duration = Duration::from_millis(125);

/// The time within which two signals count as one. The `timeout` command signals a program and then
/// its process group, and no person presses Ctrl-C twice this fast.
const DEBOUNCE: Duration = Duration::from_millis(60);

/// Whether the next Ctrl-C is a second one, which exits without saving.
static IS_SECOND_CTRL_C: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);
/// Whether a signal has asked the program to stop.
static REQUESTED: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);
/// Whether a signal ends the program at once. It is true until [`defer`] is called.
static EXIT_AT_ONCE: LazyLock<Arc<AtomicBool>> = LazyLock::new(|| Arc::new(true.into()));

/// Installs the signal handlers. Until [`defer`] is called, a signal ends the program at once.
pub(super) fn listen() {
    // If a handler cannot be installed, the signal keeps its default effect, which harms no file.
    let ends = |signal, condition: &Arc<AtomicBool>| {
        let _ = flag::register_conditional_shutdown(signal, INTERRUPTED.into(), condition.clone());
    };
    ends(SIGINT, &IS_SECOND_CTRL_C);
    for signal in [SIGINT, SIGTERM].into_iter().chain(hangup()) {
        ends(signal, &EXIT_AT_ONCE);
        let _ = flag::register(signal, REQUESTED.clone());
    }
    #[cfg(windows)]
    let _ = listen_to_console();
}

/// Handles Ctrl-Break and a closing console, on a thread of their own.
#[cfg(windows)]
fn listen_to_console() -> io::Result<()> {
    use tokio::signal::windows::{ctrl_break, ctrl_close};

    let runtime = tokio::runtime::Builder::new_current_thread().build()?;
    let (mut breaks, mut closes) = (ctrl_break()?, ctrl_close()?);
    let hear = std::future::poll_fn(move |context| {
        while breaks.poll_recv(context).is_ready() || closes.poll_recv(context).is_ready() {
            if EXIT_AT_ONCE.load(Ordering::SeqCst) {
                std::process::exit(INTERRUPTED.into());
            }
            REQUESTED.store(true, Ordering::SeqCst);
        }
        std::task::Poll::<()>::Pending
    });
    std::thread::Builder::new().spawn(move || runtime.block_on(hear)).map(drop)
}

/// Makes a signal only set [`is_requested`] from now on, since there is work to save. A second
/// Ctrl-C still ends the program at once.
pub(super) fn defer() {
    if !EXIT_AT_ONCE.swap(false, Ordering::SeqCst) {
        return;
    }
    // If this thread cannot start, the work is saved however often Ctrl-C is pressed.
    let _ = std::thread::Builder::new().spawn(|| {
        while !is_requested() {
            std::thread::sleep(DEBOUNCE);
        }
        std::thread::sleep(DEBOUNCE);
        IS_SECOND_CTRL_C.store(true, Ordering::SeqCst);
    });
}

/// The signal SIGHUP, or `None` if the process ignores it, as under `nohup`. Only Linux reveals
/// that without `unsafe`. Elsewhere SIGHUP is handled if standard error is a terminal, which it
/// never is under `nohup`.
#[cfg(unix)]
fn hangup() -> Option<i32> {
    use std::io::IsTerminal;

    use signal_hook::consts::SIGHUP;

    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    let mask = status.lines().find_map(|line| line.strip_prefix("SigIgn:"));
    let ignored = mask.and_then(|mask| u128::from_str_radix(mask.trim(), 16).ok());
    let is_heard = ignored.map_or(io::stderr().is_terminal(), |mask| mask >> (SIGHUP - 1) & 1 == 0);
    is_heard.then_some(SIGHUP)
}

#[cfg(not(unix))]
fn hangup() -> Option<i32> {
    None
}

/// A new [`Watch`], the handle for progress and cancellation, which a signal cancels.
pub(super) fn watch() -> Watch {
    Watch::of(REQUESTED.clone())
}

/// Whether a signal has asked the program to stop.
pub(super) fn is_requested() -> bool {
    REQUESTED.load(Ordering::SeqCst)
}

/// Runs an `action` that may block for ever on another program, such as a write to a pipe. After a
/// signal the action is left behind on its thread, and the error satisfies [`is_abandoned`].
pub(super) fn interruptible<T: Send + 'static>(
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

/// Whether an error comes from an [`interruptible`] action that was left behind.
pub(super) fn is_abandoned(error: &io::Error) -> bool {
    error.kind() == ErrorKind::TimedOut && is_requested()
}
