//! Stands in for system.rs without the feature `cli`, as in a browser.

use std::io::{
    Write, {self},
};
use std::sync::Arc;
use std::time::Duration;

use crate::error::invalid;
use crate::game::bot::Reply;
use crate::{Error, Report, Watch};

pub(super) fn program(_: &str, _: Duration, _: &Watch) -> Result<Arc<Reply>, Error> {
    Err(invalid!("{--bot} starts a program, which cannot be done here"))
}

pub(super) fn write_workbook(_: &[Report], _: &mut dyn Write) -> io::Result<()> {
    Err(io::ErrorKind::Unsupported.into())
}
