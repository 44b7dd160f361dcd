//! Files on disk. A file is replaced only by a whole, synced one.

use std::fs::{self, File, OpenOptions};
use std::io::{self, ErrorKind, Read, Write};
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

use crate::catalog;
use crate::cli::failure::{Failure, Outcome, write_failure};
use crate::report::read::{self, Flaw, SIZE_LIMIT, Saved};

/// A file that will take the place of another when it is complete.
pub(in crate::cli) struct Replacement {
    file: NamedTempFile,
    target: PathBuf,
}

impl Replacement {
    pub fn begin(path: &Path) -> io::Result<Replacement> {
        let target = resolved(path);
        let mut builder = tempfile::Builder::new();
        // A temporary file is private, but a report should get the mode of any new file.
        #[cfg(unix)]
        builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o666));
        let folder = target.parent().unwrap_or(Path::new("."));
        let file = builder.prefix(".simstats-").suffix(".tmp").tempfile_in(folder)?;
        if let Ok(old) = fs::metadata(&target) {
            // Some file systems have no modes, and the content matters more.
            let _ = file.as_file().set_permissions(old.permissions());
        }
        Ok(Replacement { file, target })
    }

    pub fn file(&self) -> &File {
        self.file.as_file()
    }

    pub fn finish(self) -> io::Result<()> {
        self.file.as_file().sync_all()?;
        self.file.persist(&self.target)?;
        // The new name survives a power cut once its folder is synced, where folders can be.
        if let Some(Ok(folder)) = self.target.parent().map(File::open) {
            let _ = folder.sync_all();
        }
        Ok(())
    }
}

/// The absolute path with its links followed, whether or not the file exists.
pub(in crate::cli) fn resolved(path: &Path) -> PathBuf {
    fs::canonicalize(path).unwrap_or_else(|_| {
        let absolute = std::path::absolute(path).unwrap_or_else(|_| path.into());
        match (absolute.parent().map(fs::canonicalize), absolute.file_name()) {
            (Some(Ok(folder)), Some(name)) => folder.join(name),
            _ => absolute,
        }
    })
}

/// A device or a pipe, which is written to and never replaced.
fn is_special(path: &Path) -> bool {
    path.metadata().is_ok_and(|file| !file.is_file() && !file.is_dir())
}

/// Finds out, without changing anything, whether `path` can be written.
pub(in crate::cli) fn check_writable(path: &Path) -> Outcome {
    let check = || {
        if path.as_os_str().to_string_lossy().ends_with(std::path::is_separator) {
            return Err(ErrorKind::IsADirectory.into());
        }
        match OpenOptions::new().append(true).open(path) {
            Err(cause) if cause.kind() != ErrorKind::NotFound => Err(cause),
            _ => Replacement::begin(path).map(drop),
        }
    };
    if is_special(path) { Ok(()) } else { check().map_err(|cause| write_failure(path, &cause)) }
}

pub(in crate::cli) fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    if is_special(path) {
        return fs::write(path, bytes);
    }
    let replacement = Replacement::begin(path)?;
    replacement.file().write_all(bytes)?;
    replacement.finish()
}

pub(in crate::cli) fn read_report(path: &Path) -> Outcome<Saved> {
    let (name, mut bytes) = (path.display(), Vec::new());
    let failed = |cause: io::Error| match cause.kind() {
        ErrorKind::NotFound => Failure::Failed(format!("there is no file {name}")),
        kind => Failure::Failed(format!("cannot read {name}: {kind}")),
    };
    File::open(path)
        .and_then(|file| file.take(SIZE_LIMIT + 1).read_to_end(&mut bytes))
        .map_err(failed)?;
    if bytes.len() as u64 > SIZE_LIMIT {
        return Err(Failure::Failed(format!(
            "{name} is over the {} MiB that a report may have",
            SIZE_LIMIT >> 20
        )));
    }
    read::read(&bytes, catalog::layout)
        .map_err(|Flaw { line, cause }| Failure::Failed(format!("{name}, line {line}: {cause}")))
}
