//! Questions for other languages to ask, with no files and no terminal.

mod asking;
mod caller;
mod response;

pub use asking::Request;
pub use response::Response;
