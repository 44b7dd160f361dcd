//! Ctrl-C and SIGTERM. SIGHUP is left alone, so that `nohup` works.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, LazyLock};

use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::flag;

use super::failure::INTERRUPTED;

static REQUESTED: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);
static EXIT_AT_ONCE: LazyLock<Arc<AtomicBool>> = LazyLock::new(|| Arc::new(true.into()));

/// From now on, a signal ends the program at once with the status for an interruption.
pub(super) fn listen() {
    for signal in [SIGINT, SIGTERM] {
        // If these fail, the signal keeps its usual effect, which harms no file.
        let _ =
            flag::register_conditional_shutdown(signal, INTERRUPTED.into(), EXIT_AT_ONCE.clone());
        let _ = flag::register(signal, REQUESTED.clone());
    }
}

/// From now on, a signal only sets [`is_requested`], since there is work to save.
pub(super) fn defer() {
    EXIT_AT_ONCE.store(false, Ordering::SeqCst);
}

pub(super) fn is_requested() -> bool {
    REQUESTED.load(Ordering::SeqCst)
}
