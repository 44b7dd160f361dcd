//! Where a path really leads.

use std::fs;
use std::path::{Component, Path, PathBuf, Prefix};

/// As many as Linux follows.
const MOST_LINKS: usize = 40;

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
    for _ in 0..MOST_LINKS {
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
pub(in crate::cli) fn free_name_beside(path: &Path, label: &str) -> PathBuf {
    let (mut free, mut number) = (path.with_extension(format!("{label}.csv")), 1);
    while free.symlink_metadata().is_ok() {
        number += 1;
        free = path.with_extension(format!("{label}-{number}.csv"));
    }
    free
}
