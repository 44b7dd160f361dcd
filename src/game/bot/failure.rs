//! A `Strategy` has no way to fail. So a bot's failure waits here, on the thread that met it, while
//! the games under way run out on first options. Whoever asked for those games then drops them.

use std::cell::RefCell;

use crate::Error;

thread_local! {
    static FAILURE: RefCell<Option<Error>> = const { RefCell::new(None) };
}

pub(super) fn has_failed() -> bool {
    FAILURE.with_borrow(Option::is_some)
}

pub(super) fn fail(error: Error) {
    FAILURE.set(Some(error));
}

/// What was just `played` on this thread, unless a bot failed in it.
pub(crate) fn unless_failed<T>(played: Result<T, Error>) -> Result<T, Error> {
    FAILURE.take().map_or(played, Err)
}
