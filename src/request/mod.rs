//! Questions for other languages to ask, with no files and no terminal.

mod asking;
mod call;
mod caller;
mod environments;
mod response;
mod sitting;
mod state;

pub use asking::Request;
pub use environments::{Environments, Steps};
pub use response::Response;
pub use sitting::Sitting;
pub use state::State;
