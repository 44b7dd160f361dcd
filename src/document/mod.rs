//! What people read, as blocks, and the ways to draw them. It knows of no game and no report.

mod blocks;
#[cfg(feature = "requests")]
pub(crate) mod html;
#[cfg(feature = "requests")]
pub(crate) mod json;
mod plot;
#[cfg(feature = "requests")]
mod svg;
mod terminal;
mod value;

pub(crate) use blocks::{Align, Block, Document, Table};
pub(crate) use plot::{COLOURS, Plot, Series, Shape};
pub(crate) use terminal::wrapped;
pub(crate) use value::{Bar, Scale, Value, share_decimals};
