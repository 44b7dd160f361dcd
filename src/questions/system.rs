//! What takes an operating system, or the program's crates. no_system.rs stands in without them.

use std::io::{
    Write, {self},
};
use std::sync::Arc;
use std::time::Duration;

use super::process::Program;
use crate::game::bot::Reply;
use crate::present::xlsx;
use crate::{Error, Report, Watch};

pub(super) fn program(
    command: &str,
    timeout: Duration,
    watch: &Watch,
) -> Result<Arc<Reply>, Error> {
    let program = Program::new(command, timeout, watch);
    Ok(Arc::new(move |request| program.reply(request)))
}

pub(super) fn write_workbook(reports: &[Report], writer: &mut dyn Write) -> io::Result<()> {
    xlsx::check_size(reports).map_err(io::Error::other)?;
    xlsx::write(reports, writer)
}
