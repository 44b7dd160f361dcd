//! Questions about one position or one log, in either game.
//!
//! [`advice`] turns moves that a user wrote, a log or taps on the web page into a transcript of
//! what one seat saw. It then ranks that seat's legal actions, by search or with the solver, or
//! reviews every choice that the seat made. [`adviser`] offers the ranking to library users.
//! [`check`] reads another program's log, replays its moves under the rules, and tests its deals
//! against a fair shuffle. In `advice` and `check`, the generic part is written once, over a trait
//! that `domino` and `truco` implement.
//!
//! Depend on `simstats`, not on this crate: only the names that it exports are stable.

pub mod advice;
pub mod adviser;
pub mod check;
