//! All of the program's file access: wildcards, atomic writes, backups and checkpoint locks.
//!
//! A new CSV overwrites an old file only if that is a finished result of the same kind, such as a
//! report or a log. Any other file is first renamed, as a backup.

use std::ffi::OsString;
use std::fs::{self, File, OpenOptions, TryLockError};
use std::io::{self, BufRead, BufReader, BufWriter, ErrorKind, Read, Write};
use std::path::{Component, Path, PathBuf, Prefix};
use std::time::Duration;

use glob::{MatchOptions, Pattern};
use same_file::Handle;
use simstats_core::report::csv::COLUMNS;
use simstats_core::report::read::{self, column_name};
use simstats_core::{Error, Result, Setup, Span, failed, tr};
use tempfile::{NamedTempFile, PersistError};

use crate::cli::console::Stream;
use crate::questions::{Format, GAMES, Input};

/// Expands the wildcards `*` and `?`, which no Windows shell does. The name of an existing file, or
/// a pattern that matches nothing, is returned unchanged.
pub(super) fn expanded(path: &Path) -> Vec<PathBuf> {
    let is_pattern = |text: &&str| text.contains(['*', '?']) && !path.exists();
    let Some(text) = path.to_str().filter(is_pattern) else { return vec![path.into()] };
    // Only `*` and `?` are wildcards: brackets stay literal.
    let pattern = Pattern::escape(text).replace("[*]", "*").replace("[?]", "?");
    let options = MatchOptions { case_sensitive: !cfg!(windows), ..MatchOptions::new() };
    let found = Vec::from_iter(glob::glob_with(&pattern, options).into_iter().flatten().flatten());
    if found.is_empty() { vec![path.into()] } else { found }
}

/// Opens a file for reading, along with its name for messages.
pub(super) fn open(path: &Path) -> Result<Input> {
    let name = path.display().to_string();
    let file = File::open(path).map_err(|cause| match cause.kind() {
        ErrorKind::NotFound | ErrorKind::InvalidFilename => failed!("there is no file {name}"),
        kind => failed!("cannot read {name}: {kind}"),
    })?;
    Ok((name, Box::new(file)))
}

/// The wait between attempts to replace a file. On Windows, a virus scanner or a spreadsheet may
/// hold the old file for a moment.
const RETRY_DELAY: Duration = Duration::from_millis(100);

/// A file that is being written. An old file is only ever replaced by a complete, synced one.
pub(super) enum AtomicFile {
    /// A pipe, a device or a standard stream, which is written directly.
    Stream(Stream),
    /// A hidden file beside its target, which is renamed to the target when it is finished.
    Staged { file: NamedTempFile, target: PathBuf },
    /// A new file under its final name, so that the user can watch it grow.
    Growing { file: File, target: PathBuf },
}

/// The number of tries at moving a finished file into place.
pub(super) enum Attempts {
    /// For a save that will be repeated, or that has a fallback, so a failure is not worth a wait.
    One = 1,
    /// For the final save of a result.
    Several = 6,
}

impl AtomicFile {
    /// Starts writing `path`. A regular file is first written under a temporary name, and a stream
    /// is written directly.
    pub fn create(path: &Path) -> io::Result<AtomicFile> {
        match target(path) {
            Target::Stdout => Ok(AtomicFile::Stream(Stream::Stdout)),
            Target::Stderr => Ok(AtomicFile::Stream(Stream::Stderr)),
            Target::Stream(path) => Ok(AtomicFile::Stream(Stream::open(path)?)),
            Target::File(target) => Ok(AtomicFile::Staged { file: staging_file(&target)?, target }),
        }
    }

    /// Starts writing a log like [`AtomicFile::create`], but under its final name if there is no
    /// old file to protect. The path `-` is standard output.
    pub fn create_log(path: &Path) -> io::Result<AtomicFile> {
        match target(path) {
            _ if path == Path::new("-") => Ok(AtomicFile::Stream(Stream::Stdout)),
            Target::File(target) if !target.exists() => {
                Ok(AtomicFile::Growing { file: File::create(&target)?, target })
            }
            _ => AtomicFile::create(path),
        }
    }

    pub fn writer(&mut self) -> &mut dyn Write {
        match self {
            AtomicFile::Stream(stream) => stream,
            AtomicFile::Staged { file, .. } => file.as_file_mut(),
            AtomicFile::Growing { file, .. } => file,
        }
    }

    /// Abandons the write, and leaves any old file untouched. A new file that was written under its
    /// final name is cut to its first `whole` bytes, or removed if `whole` is 0.
    pub fn abandon(self, whole: u64) {
        if let AtomicFile::Growing { file, target } = self {
            // The failure that led here is the one to report.
            let _ = if whole > 0 { file.set_len(whole) } else { fs::remove_file(target) };
        }
    }

    /// Moves a finished CSV into place. The old file is first backed up, unless the new one
    /// `is_whole` and the old one [`is_replaceable`]. Returns a note for the user if a backup was
    /// made.
    pub fn finish_csv(self, path: &Path, is_whole: bool) -> Result<Option<String>, PersistError> {
        let AtomicFile::Staged { file, target } = self else { return Ok(None) };
        let has_content = fs::metadata(&target).is_ok_and(|old| old.is_file() && old.len() > 0);
        let is_kept = has_content && !(is_whole && is_replaceable(&target, file.path()));
        let sentence = match is_kept.then(|| back_up(path, &target)).transpose() {
            Ok(sentence) => sentence,
            Err(error) => return Err(PersistError { error, file }),
        };
        AtomicFile::Staged { file, target }.finish(Attempts::Several).map(|()| sentence)
    }

    /// Syncs the temporary file to disk, and renames it to its target. Other variants need neither.
    pub fn finish(self, attempts: Attempts) -> Result<(), PersistError> {
        let AtomicFile::Staged { mut file, target } = self else { return Ok(()) };
        if let Err(error) = file.as_file().sync_all() {
            return Err(PersistError { error, file });
        }
        let mut tries_left = attempts as u32;
        while let Err(refused) = file.persist(&target) {
            tries_left -= 1;
            if tries_left == 0 {
                return Err(refused);
            }
            file = refused.file;
            std::thread::sleep(RETRY_DELAY);
        }
        // Syncing the folder makes the new name survive a power cut. Not every system can do that.
        let _ = target.parent().map(|folder| File::open(folder)?.sync_all());
        Ok(())
    }
}

/// A function that writes a file's content.
type WriteFn<'a> = &'a dyn Fn(&mut dyn Write) -> io::Result<()>;

/// Writes a whole file atomically.
pub(super) fn save(path: &Path, attempts: Attempts, write: WriteFn) -> io::Result<()> {
    let mut file = AtomicFile::create(path)?;
    buffered(file.writer(), write)?;
    Ok(file.finish(attempts)?)
}

/// Writes a result atomically, and returns a note if an old CSV was backed up.
pub(super) fn save_result(path: &Path, write: WriteFn) -> io::Result<Option<String>> {
    if Format::of(path) != Some(Format::Csv) {
        return save(path, Attempts::Several, write).map(|()| None);
    }
    let mut file = AtomicFile::create(path)?;
    buffered(file.writer(), write)?;
    Ok(file.finish_csv(path, true)?)
}

/// Calls `write` on a large buffer over `writer`, and flushes it.
pub(super) fn buffered(writer: &mut dyn Write, write: WriteFn) -> io::Result<()> {
    let mut buffer = BufWriter::with_capacity(1 << 18, writer);
    write(&mut buffer)?;
    buffer.flush()
}

/// Checks that `path` can be written, without changing it.
pub(super) fn try_writing(path: &Path) -> io::Result<()> {
    let Target::File(target) = target(path) else { return Ok(()) };
    match OpenOptions::new().append(true).open(path) {
        _ if path.as_os_str().to_string_lossy().ends_with(std::path::is_separator) => {
            Err(ErrorKind::IsADirectory.into())
        }
        Err(cause) if cause.kind() != ErrorKind::NotFound => Err(cause),
        _ => staging_file(&target).map(drop),
    }
}

/// Creates a hidden temporary file beside `target`, with the permissions that `target` should have.
fn staging_file(target: &Path) -> io::Result<NamedTempFile> {
    let mut builder = tempfile::Builder::new();
    // A temporary file is private, but a report should get the mode of any new file.
    #[cfg(unix)]
    builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o666));
    let folder = target.parent().unwrap_or(Path::new("."));
    let file = builder.prefix(".simstats-").suffix(".tmp").tempfile_in(folder)?;
    if let Some(old) = fs::metadata(target).ok().filter(fs::Metadata::is_file) {
        // A failure is ignored, since some file systems have no permissions.
        let _ = file.as_file().set_permissions(old.permissions());
    }
    Ok(file)
}

/// Renames `target`, the file that `path` resolves to, to a free name, and returns a note that says
/// so.
fn back_up(path: &Path, target: &Path) -> io::Result<String> {
    let old = free_name_beside(if path.is_symlink() { target } else { path }, "old");
    fs::rename(target, &old)?;
    let (path, old) = (path.display(), old.display());
    Ok(tr!("The {path} that was there is kept as {old}."))
}

/// Whether `old` may be overwritten by `new` without a backup, since rerunning a command would
/// recreate it. A column that a user has added, or an unfinished run, must not be lost.
fn is_replaceable(old: &Path, new: &Path) -> bool {
    let (old_header, new_header) = (header(old), header(new));
    let own =
        [simstats_domino::output::log_columns(), simstats_truco::output::log_columns()].concat();
    let has = |header: &[String], name: &str| header.iter().any(|column| column == name);
    let is_log = |header: &[String]| {
        ["game_number", "hand_2", "moves", "ending", "winners"].iter().all(|name| has(header, name))
            && (has(header, "passes") || has(header, "vira"))
            && header.iter().all(|column| own.contains(column))
    };
    if is_log(&new_header) {
        return is_log(&old_header);
    }
    if !new_header.starts_with(&COLUMNS.map(String::from)) {
        return !old_header.is_empty() && new_header.starts_with(&old_header);
    }
    // A further column may hold a fact of `--by`: one of the logs' columns, or a fact of matches.
    let of_matches = GAMES.map(|game| (game.facts)(&Setup::new(game.name, 4).rule("match")));
    let is_fact = |name| own.contains(name) || of_matches.iter().any(|it| it.place(name).is_some());
    let shard = |parts: &[Span]| parts.first()?.shard();
    let is_played_again = |parts: Vec<Span>| {
        let new_shard = || shard(&unfinished(new)?);
        parts.is_empty() || shard(&parts).is_some_and(|it| Some(it) == new_shard())
    };
    old_header.iter().all(|name| new_header.contains(name) || is_fact(name))
        && unfinished(old).is_some_and(is_played_again)
}

/// The seed and range of games of each unfinished run in a saved report, or `None` if the file is
/// not a valid report.
fn unfinished(path: &Path) -> Option<Vec<Span>> {
    let saved = read::read(&mut File::open(path).ok()?, &GAMES).ok()?;
    let spans = saved.reports.iter().filter_map(|report| report.span);
    Some(spans.filter(|span| !span.is_whole()).collect())
}

/// The column names in the first line of a CSV, or none if that line cannot be read.
fn header(path: &Path) -> Vec<String> {
    const LONGEST: u64 = 1 << 16;
    let first_line = |file: File| BufReader::new(file.take(LONGEST)).lines().next()?.ok();
    let line = File::open(path).ok().and_then(first_line);
    line.iter().flat_map(|line| line.split([',', ';'])).map(column_name).collect()
}

/// A run's exclusive lock on its checkpoint.
///
/// Each save replaces the checkpoint, so the lock is on a file beside it. The system releases the
/// lock when its holder dies, so a lock file that is left behind is harmless.
pub(super) struct Lock {
    path: PathBuf,
    _held: File,
}

fn in_use(path: &Path) -> Error {
    let path = path.display();
    failed!("another run is using {path} as its checkpoint; wait for it, or name another file")
}

fn lock_path(checkpoint: &Path) -> Option<PathBuf> {
    let Target::File(checkpoint) = target(checkpoint) else { return None };
    let mut name = OsString::from(".");
    name.extend([checkpoint.file_name().unwrap_or_default(), ".lock".as_ref()]);
    Some(checkpoint.with_file_name(name))
}

impl Lock {
    /// Fails if `file` is the checkpoint of another run in progress.
    pub fn check_free(file: &Path) -> Result {
        let lock = lock_path(file).and_then(|path| File::open(path).ok());
        let tried = lock.map(|lock| lock.try_lock_shared());
        if let Some(Err(TryLockError::WouldBlock)) = tried { Err(in_use(file)) } else { Ok(()) }
    }

    /// Locks a checkpoint. Returns `None` if the file system has no locks, which is no reason to
    /// stop a run.
    pub fn on(checkpoint: &Path) -> Result<Option<Lock>> {
        let Some(path) = lock_path(checkpoint) else { return Ok(None) };
        // A run that is just ending may remove the file between our opening and our locking it.
        for _ in 0..3 {
            let opened =
                OpenOptions::new().read(true).write(true).create(true).truncate(false).open(&path);
            let Ok(file) = opened else { break };
            match file.try_lock() {
                Ok(()) if is_at(&file, &path) => return Ok(Some(Lock { path, _held: file })),
                Ok(()) => {}
                Err(TryLockError::WouldBlock) => return Err(in_use(checkpoint)),
                Err(TryLockError::Error(_)) => {
                    let _ = fs::remove_file(&path);
                    break;
                }
            }
        }
        Ok(None)
    }
}

/// Whether the open `file` is still the one that `path` names.
fn is_at(file: &File, path: &Path) -> bool {
    let held = file.try_clone().and_then(Handle::from_file);
    held.is_ok_and(|held| Handle::from_path(path).is_ok_and(|named| held == named))
}

impl Drop for Lock {
    fn drop(&mut self) {
        let _ = fs::remove_file(&self.path);
    }
}

/// The most symbolic links that are followed in a row, as on Linux.
const MAX_LINKS: usize = 40;

/// The destination that a path resolves to.
pub(super) enum Target {
    Stdout,
    Stderr,
    /// A pipe, a device or an open descriptor, which is appended to and never replaced.
    Stream(PathBuf),
    /// An absolute path without links, whether or not the file exists yet.
    File(PathBuf),
}

/// Resolves `path`. Links are followed one at a time, to notice `/dev/stdout` and the like on the
/// way, and to get past a link whose file does not exist yet.
pub(super) fn target(path: &Path) -> Target {
    if let Some(device) = std::path::absolute(path).ok().filter(|path| is_windows_device(path)) {
        return Target::Stream(device);
    }
    let mut path = in_real_folder(path);
    for _ in 0..MAX_LINKS {
        let folder = path.parent().unwrap_or(&path);
        if folder == Path::new("/dev/fd") || folder.starts_with("/proc") && folder.ends_with("fd") {
            return match path.file_name().and_then(|number| number.to_str()) {
                Some("1") => Target::Stdout,
                Some("2") => Target::Stderr,
                _ => Target::Stream(path),
            };
        }
        let Ok(next) = fs::read_link(&path) else { break };
        path = in_real_folder(&folder.join(next));
    }
    if path.metadata().is_ok_and(|file| !file.is_file() && !file.is_dir()) {
        return Target::Stream(path);
    }
    // Canonicalising also settles the letter case, on file systems that ignore it.
    Target::File(fs::canonicalize(&path).unwrap_or(path))
}

/// A canonical name, which is equal for all paths that lead to one place.
pub(super) fn identity(path: &Path) -> PathBuf {
    match target(path) {
        Target::Stdout => "/dev/stdout".into(),
        Target::Stderr => "/dev/stderr".into(),
        Target::Stream(path) | Target::File(path) => path,
    }
}

/// Whether a path names a Windows device, such as `\\.\NUL` for `NUL`. A device has no metadata, so
/// only its name tells.
fn is_windows_device(absolute: &Path) -> bool {
    let Some(Component::Prefix(prefix)) = absolute.components().next() else { return false };
    // `\\.\C:\a.csv` is an ordinary file.
    matches!(prefix.kind(), Prefix::DeviceNS(name) if !name.as_encoded_bytes().ends_with(b":"))
}

/// Makes `path` absolute, and resolves the links in its folder but not in its last component.
fn in_real_folder(path: &Path) -> PathBuf {
    let absolute = std::path::absolute(path).unwrap_or_else(|_| path.into());
    let real = || Some(fs::canonicalize(absolute.parent()?).ok()?.join(absolute.file_name()?));
    real().unwrap_or(absolute)
}

/// The first unused name among `name.label.csv`, `name.label-2.csv` and so on.
pub(super) fn free_name_beside(path: &Path, label: &str) -> PathBuf {
    let (mut free, mut number) = (path.with_extension(format!("{label}.csv")), 1);
    while free.symlink_metadata().is_ok() {
        number += 1;
        free = path.with_extension(format!("{label}-{number}.csv"));
    }
    free
}
