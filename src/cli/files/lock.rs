//! Keeps two runs from sharing a checkpoint.
//!
//! The checkpoint itself is replaced at every save, so the lock is on a file beside it. The system
//! frees that when its holder dies, and a file that is left behind means nothing.

use std::ffi::OsString;
use std::fs::{
    File, OpenOptions, TryLockError, {self},
};
use std::path::{Path, PathBuf};

use same_file::Handle;

use super::paths::{Target, target};
use crate::Error;
use crate::error::failed;

pub(super) struct Lock {
    path: PathBuf,
    _held: File,
}

fn taken(path: &Path) -> Error {
    failed!(
        "another run is using {path} as its checkpoint; wait for it, or name another file",
        path = path.display()
    )
}

fn path_of_lock(checkpoint: &Path) -> Option<PathBuf> {
    let Target::File(checkpoint) = target(checkpoint) else { return None };
    let mut name = OsString::from(".");
    name.extend([checkpoint.file_name().unwrap_or_default(), ".lock".as_ref()]);
    Some(checkpoint.with_file_name(name))
}

impl Lock {
    /// Refuses a `file` that is another run's checkpoint.
    pub fn check_free(file: &Path) -> Result<(), Error> {
        let lock = path_of_lock(file).and_then(|path| File::open(path).ok());
        match lock.map(|lock| lock.try_lock_shared()) {
            Some(Err(TryLockError::WouldBlock)) => Err(taken(file)),
            _ => Ok(()),
        }
    }

    /// `None` where the file system has no locks, which is no reason to stop a run.
    pub fn on(checkpoint: &Path) -> Result<Option<Lock>, Error> {
        let Some(path) = path_of_lock(checkpoint) else { return Ok(None) };
        // A run that is just ending may remove the file between our opening and our locking it.
        for _ in 0..3 {
            let opened =
                OpenOptions::new().read(true).write(true).create(true).truncate(false).open(&path);
            let Ok(file) = opened else { break };
            match file.try_lock() {
                Ok(()) if is_at(&file, &path) => return Ok(Some(Lock { path, _held: file })),
                Ok(()) => {}
                Err(TryLockError::WouldBlock) => return Err(taken(checkpoint)),
                Err(TryLockError::Error(_)) => {
                    let _ = fs::remove_file(&path);
                    break;
                }
            }
        }
        Ok(None)
    }
}

fn is_at(file: &File, path: &Path) -> bool {
    match (file.try_clone().and_then(Handle::from_file), Handle::from_path(path)) {
        (Ok(held), Ok(named)) => held == named,
        _ => false,
    }
}

impl Drop for Lock {
    fn drop(&mut self) {
        let _ = fs::remove_file(&self.path);
    }
}
