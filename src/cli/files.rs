//! The one way in which a path is read, written or locked.
//!
//! A CSV replaces only a finished file of its own kind. Anything else is first put aside.

use std::ffi::OsString;
use std::fs::{File, OpenOptions, TryLockError};
use std::io::{BufRead, BufReader, BufWriter, ErrorKind, Read, Write};
use std::path::{Component, Path, PathBuf, Prefix};
use std::time::Duration;
use std::{fs, io};

use glob::{MatchOptions, Pattern};
use same_file::Handle;
use tempfile::{NamedTempFile, PersistError};

use crate::cli::console::Stream;
use crate::questions::{Format, Input, Result};
use crate::report::csv::COLUMNS;
use crate::report::read::column_name;
use crate::report::{Span, read};
use crate::{Error, catalog, domino, failed, tr, truco};

/// The files that `*` and `?` stand for, since no Windows shell expands them. The name of a file
/// that exists, or a pattern that matches nothing, stays as it is.
pub(super) fn expanded(path: &Path) -> Vec<PathBuf> {
    let is_pattern = |text: &&str| text.contains(['*', '?']) && !path.exists();
    let Some(text) = path.to_str().filter(is_pattern) else { return vec![path.into()] };
    // Only `*` and `?` are wildcards: brackets stay literal.
    let pattern = Pattern::escape(text).replace("[*]", "*").replace("[?]", "?");
    let options = MatchOptions { case_sensitive: !cfg!(windows), ..MatchOptions::new() };
    let found = Vec::from_iter(glob::glob_with(&pattern, options).into_iter().flatten().flatten());
    if found.is_empty() { vec![path.into()] } else { found }
}

pub(super) fn open(path: &Path) -> Result<Input> {
    let name = path.display().to_string();
    match File::open(path).map_err(|cause| cause.kind()) {
        Ok(file) => Ok((name, Box::new(file))),
        Err(ErrorKind::NotFound | ErrorKind::InvalidFilename) => {
            Err(failed!("there is no file {name}"))
        }
        Err(kind) => Err(failed!("cannot read {name}: {kind}")),
    }
}

/// On Windows, a virus scanner or a spreadsheet may hold the old file for a moment.
const RETRY_DELAY: Duration = Duration::from_millis(100);

/// A file that is being written. An old file is replaced only by a whole, synced one.
pub(super) enum AtomicFile {
    /// A pipe, a device or a standard stream, which is written directly.
    Stream(Stream),
    /// A hidden file beside its target, whose place it takes when it is finished.
    Staged { file: NamedTempFile, target: PathBuf },
    /// A new file under its own name, which can be watched as it grows.
    Growing { file: File, target: PathBuf },
}

/// How many times to try to move a finished file into place.
pub(super) enum Attempts {
    /// For a save that will be repeated, or that has a fallback, so a failure is not worth a wait.
    One = 1,
    /// For the final save of a result.
    Several = 6,
}

impl AtomicFile {
    pub fn create(path: &Path) -> io::Result<AtomicFile> {
        match target(path) {
            Target::Stdout => Ok(AtomicFile::Stream(Stream::Stdout)),
            Target::Stderr => Ok(AtomicFile::Stream(Stream::Stderr)),
            Target::Stream(path) => Ok(AtomicFile::Stream(Stream::open(path)?)),
            Target::File(target) => Ok(AtomicFile::Staged { file: staging_file(&target)?, target }),
        }
    }

    /// As [`AtomicFile::begin`], but where there is no old file to protect, the new one shows at once.
    pub fn create_visible(path: &Path) -> io::Result<AtomicFile> {
        match target(path) {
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

    /// Gives up. An old file stays as it is, and a new one keeps its first `whole` bytes, if any.
    pub fn abandon(self, whole: u64) {
        if let AtomicFile::Growing { file, target } = self {
            // The failure that led here is the one to report.
            let _ = if whole > 0 { file.set_len(whole) } else { fs::remove_file(target) };
        }
    }

    /// As [`AtomicFile::finish`], for a CSV. An old file is first put aside, unless this one `is_whole` and
    /// may replace it. Gives the sentence that says so.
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
        // The new name survives a power cut once its folder is synced, where folders can be.
        if let Some(Ok(folder)) = target.parent().map(File::open) {
            let _ = folder.sync_all();
        }
        Ok(())
    }
}

/// The bytes of a file, as the call that writes them.
type WriteFn<'a> = &'a dyn Fn(&mut dyn Write) -> io::Result<()>;

/// Writes all of a file.
pub(super) fn save(path: &Path, attempts: Attempts, write: WriteFn) -> io::Result<()> {
    let mut file = AtomicFile::create(path)?;
    buffered(file.writer(), write)?;
    Ok(file.finish(attempts)?)
}

/// Writes all of a result, and gives the sentence on an old file that it has put aside.
pub(super) fn save_result(path: &Path, write: WriteFn) -> io::Result<Option<String>> {
    if Format::of(path) != Some(Format::Csv) {
        return save(path, Attempts::Several, write).map(|()| None);
    }
    let mut file = AtomicFile::create(path)?;
    buffered(file.writer(), write)?;
    Ok(file.finish_csv(path, true)?)
}

pub(super) fn buffered(writer: &mut dyn Write, write: WriteFn) -> io::Result<()> {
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
        _ => staging_file(&target).map(drop),
    }
}

fn staging_file(target: &Path) -> io::Result<NamedTempFile> {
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

/// Renames the file at `target`, to which `path` leads, and gives the sentence that says so.
fn back_up(path: &Path, target: &Path) -> io::Result<String> {
    let old = free_name_beside(if path.is_symlink() { target } else { path }, "old");
    fs::rename(target, &old)?;
    let (path, old) = (path.display(), old.display());
    Ok(tr!("The {path} that was there is kept as {old}."))
}

/// Whether nothing of the `old` file is lost but a result that its command gives again. A column that
/// somebody has added is their own work.
fn is_replaceable(old: &Path, new: &Path) -> bool {
    let (old_header, new_header) = (header(old), header(new));
    let own = [domino::log_columns(), truco::log_columns()].concat();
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
    let is_known = |column: &String| new_header.contains(column) || is_fact(column, &own);
    let shard = |parts: &[Span]| parts.first()?.shard();
    let is_played_again = |parts: Vec<Span>| {
        let new_shard = || shard(&unfinished(new)?);
        parts.is_empty() || shard(&parts).is_some_and(|it| Some(it) == new_shard())
    };
    old_header.iter().all(is_known) && unfinished(old).is_some_and(is_played_again)
}

fn is_fact(column: &String, of_logs: &[String]) -> bool {
    let of_matches = |game| catalog::all_facts(&crate::Setup::new(game, 4).rule("match"));
    of_logs.contains(column)
        || [domino::NAME, truco::NAME].iter().any(|game| of_matches(game).place(column).is_some())
}

/// The games of each run in a report that lacks some. `None` if it is no sound report.
fn unfinished(path: &Path) -> Option<Vec<Span>> {
    let saved = read::read(File::open(path).ok()?, catalog::layout).ok()?;
    let spans = saved.reports.iter().filter_map(|report| report.span);
    Some(spans.filter(|span| !span.is_whole()).collect())
}

/// Empty if the first line cannot be read.
fn header(path: &Path) -> Vec<String> {
    const LONGEST: u64 = 1 << 16;
    let first_line = |file: File| BufReader::new(file.take(LONGEST)).lines().next()?.ok();
    let line = File::open(path).ok().and_then(first_line);
    line.iter().flat_map(|line| line.split([',', ';'])).map(column_name).collect()
}

/// The claim of one run on its checkpoint.
///
/// The checkpoint itself is replaced at every save, so the lock is on a file beside it. The system
/// frees that when its holder dies, and a file that is left behind means nothing.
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
    /// Refuses a `file` that is another run's checkpoint.
    pub fn check_free(file: &Path) -> Result {
        let lock = lock_path(file).and_then(|path| File::open(path).ok());
        match lock.map(|lock| lock.try_lock_shared()) {
            Some(Err(TryLockError::WouldBlock)) => Err(in_use(file)),
            _ => Ok(()),
        }
    }

    /// `None` where the file system has no locks, which is no reason to stop a run.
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

fn is_at(file: &File, path: &Path) -> bool {
    let held = file.try_clone().and_then(Handle::from_file);
    held.is_ok_and(|held| Handle::from_path(path).is_ok_and(|named| held == named))
}

impl Drop for Lock {
    fn drop(&mut self) {
        let _ = fs::remove_file(&self.path);
    }
}

/// As many as Linux follows.
const MAX_LINKS: usize = 40;

pub(super) enum Target {
    Stdout,
    Stderr,
    /// A pipe, a device or an open descriptor, which is added to and never replaced.
    Stream(PathBuf),
    /// An absolute path without links, whether or not the file exists yet.
    File(PathBuf),
}

/// Follows links one by one, to notice `/dev/stdout` and the like on the way, and to get past a
/// link whose file is still to be made.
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
        match fs::read_link(&path) {
            Ok(next) => path = in_real_folder(&folder.join(next)),
            Err(_) => break,
        }
    }
    if path.metadata().is_ok_and(|file| !file.is_file() && !file.is_dir()) {
        return Target::Stream(path);
    }
    // This also settles the letter case, where the file system ignores it.
    Target::File(fs::canonicalize(&path).unwrap_or(path))
}

/// The same for all the paths that lead to one place.
pub(super) fn identity(path: &Path) -> PathBuf {
    match target(path) {
        Target::Stdout => "/dev/stdout".into(),
        Target::Stderr => "/dev/stderr".into(),
        Target::Stream(path) | Target::File(path) => path,
    }
}

/// Such as `\\.\NUL`, which is what `NUL` stands for. Only its name tells, as it has no metadata.
fn is_windows_device(absolute: &Path) -> bool {
    let Some(Component::Prefix(prefix)) = absolute.components().next() else { return false };
    // `\\.\C:\a.csv` is an ordinary file.
    matches!(prefix.kind(), Prefix::DeviceNS(name) if !name.as_encoded_bytes().ends_with(b":"))
}

fn in_real_folder(path: &Path) -> PathBuf {
    let absolute = std::path::absolute(path).unwrap_or_else(|_| path.into());
    match (absolute.parent().map(fs::canonicalize), absolute.file_name()) {
        (Some(Ok(folder)), Some(name)) => folder.join(name),
        _ => absolute,
    }
}

/// `name.label.csv`, or `name.label-2.csv` and so on, since an earlier one must not be lost.
pub(super) fn free_name_beside(path: &Path, label: &str) -> PathBuf {
    let (mut free, mut number) = (path.with_extension(format!("{label}.csv")), 1);
    while free.symlink_metadata().is_ok() {
        number += 1;
        free = path.with_extension(format!("{label}-{number}.csv"));
    }
    free
}
