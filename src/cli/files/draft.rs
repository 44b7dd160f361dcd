//! The one way in which anything is written to a path. A file is replaced only by a whole, synced one.

use std::fs::{
    File, OpenOptions, {self},
};
use std::io::{
    BufWriter, ErrorKind, Write, {self},
};
use std::path::{Path, PathBuf};
use std::time::Duration;

use tempfile::NamedTempFile;

use super::keeping::{is_replaceable, put_aside};
use super::paths::{Target, target};
use crate::cli::stream::Stream;
use crate::questions::Form;

/// On Windows, a virus scanner or a spreadsheet may hold the old file for a moment.
const PAUSE: Duration = Duration::from_millis(100);
const TRIES_AT_THE_END: u32 = 6;

pub(super) enum Draft {
    Stream(Stream),
    /// A hidden file beside its target, whose place it takes when it is finished.
    Staged {
        file: NamedTempFile,
        target: PathBuf,
    },
    /// A new file under its own name, which can be watched as it grows.
    Growing {
        file: File,
        target: PathBuf,
    },
}

#[derive(Clone, Copy)]
pub(super) enum Chance {
    /// There will be another, so a failure is not worth a wait.
    Passing,
    Last,
}

/// A whole file that could not take the place of its target.
pub(super) struct Unplaced {
    pub cause: io::Error,
    pub file: NamedTempFile,
}

impl Draft {
    pub fn begin(path: &Path) -> io::Result<Draft> {
        match target(path) {
            Target::Stdout => Ok(Draft::Stream(Stream::Stdout)),
            Target::Stderr => Ok(Draft::Stream(Stream::Stderr)),
            Target::Stream(path) => Ok(Draft::Stream(Stream::open(path)?)),
            Target::File(target) => Ok(Draft::Staged { file: stand_in_for(&target)?, target }),
        }
    }

    /// As [`Draft::begin`], but where there is no old file to protect, the new one shows at once.
    pub fn begin_in_sight(path: &Path) -> io::Result<Draft> {
        match target(path) {
            Target::File(target) if !target.exists() => {
                Ok(Draft::Growing { file: File::create(&target)?, target })
            }
            _ => Draft::begin(path),
        }
    }

    pub fn writer(&mut self) -> &mut dyn Write {
        match self {
            Draft::Stream(stream) => stream,
            Draft::Staged { file, .. } => file.as_file_mut(),
            Draft::Growing { file, .. } => file,
        }
    }

    /// Gives up. An old file stays as it is, and a new one keeps its first `whole` bytes, if any.
    pub fn abandon(self, whole: u64) {
        if let Draft::Growing { file, target } = self {
            // The failure that led here is the one to report.
            let _ = if whole > 0 { file.set_len(whole) } else { fs::remove_file(target) };
        }
    }

    /// As [`Draft::finish`], for a CSV. An old file is first put aside, unless this one `is_whole` and
    /// may replace it. Gives the sentence that says so.
    pub fn finish_keeping(self, path: &Path, is_whole: bool) -> Result<Option<String>, Unplaced> {
        let Draft::Staged { file, target } = self else { return Ok(None) };
        let has_content = fs::metadata(&target).is_ok_and(|old| old.is_file() && old.len() > 0);
        let is_kept = has_content && !(is_whole && is_replaceable(&target, file.path()));
        match is_kept.then(|| put_aside(path, &target)).transpose() {
            Ok(sentence) => Draft::Staged { file, target }.finish(Chance::Last).map(|()| sentence),
            Err(cause) => Err(Unplaced { cause, file }),
        }
    }

    pub fn finish(self, chance: Chance) -> Result<(), Unplaced> {
        let Draft::Staged { mut file, target } = self else { return Ok(()) };
        if let Err(cause) = file.as_file().sync_all() {
            return Err(Unplaced { cause, file });
        }
        let mut tries_left = if matches!(chance, Chance::Last) { TRIES_AT_THE_END } else { 1 };
        while let Err(refused) = file.persist(&target) {
            (file, tries_left) = (refused.file, tries_left - 1);
            if tries_left == 0 {
                return Err(Unplaced { cause: refused.error, file });
            }
            std::thread::sleep(PAUSE);
        }
        // The new name survives a power cut once its folder is synced, where folders can be.
        if let Some(Ok(folder)) = target.parent().map(File::open) {
            let _ = folder.sync_all();
        }
        Ok(())
    }
}

/// Writes all of a file.
pub(super) fn save(
    path: &Path,
    chance: Chance,
    write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> io::Result<()> {
    let mut draft = Draft::begin(path)?;
    buffered(draft.writer(), write)?;
    draft.finish(chance).map_err(|unplaced| unplaced.cause)
}

/// Writes all of a result, and gives the sentence on an old file that it has put aside.
pub(super) fn save_result(
    path: &Path,
    write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> io::Result<Option<String>> {
    if Form::of(path) != Some(Form::Csv) {
        return save(path, Chance::Last, write).map(|()| None);
    }
    let mut draft = Draft::begin(path)?;
    buffered(draft.writer(), write)?;
    draft.finish_keeping(path, true).map_err(|unplaced| unplaced.cause)
}

pub(super) fn buffered(
    writer: &mut dyn Write,
    write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> io::Result<()> {
    let mut buffer = BufWriter::with_capacity(1 << 18, writer);
    write(&mut buffer)?;
    buffer.flush()
}

/// Finds out, without changing anything, whether `path` can be written.
pub(super) fn try_writing(path: &Path) -> io::Result<()> {
    let Target::File(target) = target(path) else { return Ok(()) };
    match OpenOptions::new().append(true).open(path) {
        _ if path.as_os_str().to_string_lossy().ends_with(std::path::is_separator) => {
            Err(ErrorKind::IsADirectory.into())
        }
        Err(cause) if cause.kind() != ErrorKind::NotFound => Err(cause),
        _ => stand_in_for(&target).map(drop),
    }
}

fn stand_in_for(target: &Path) -> io::Result<NamedTempFile> {
    let mut builder = tempfile::Builder::new();
    // A temporary file is private, but a report should get the mode of any new file.
    #[cfg(unix)]
    builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o666));
    let folder = target.parent().unwrap_or(Path::new("."));
    let file = builder.prefix(".simstats-").suffix(".tmp").tempfile_in(folder)?;
    if let Some(old) = fs::metadata(target).ok().filter(fs::Metadata::is_file) {
        // Some file systems have no modes, and the content matters more.
        let _ = file.as_file().set_permissions(old.permissions());
    }
    Ok(file)
}
