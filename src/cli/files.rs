//! Reading files up to the stated limit, and writing them whole or not at all.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::atomic::Ordering;

use super::{Context, Failure};
use crate::read;
use crate::trusted::limits::FILE_BYTES;

impl Context {
    /// The bytes of a file, or of standard input for `-`. The error is a whole message that names the file.
    pub fn read(&self, path: &Path) -> Result<Vec<u8>, String> {
        let is_output =
            |output: &Path| output.canonicalize().is_ok_and(|it| path.canonicalize().is_ok_and(|input| input == it));
        if self.output.as_deref().is_some_and(is_output) {
            self.would_overwrite.store(true, Ordering::Relaxed);
        }
        read_limited(path).map_err(|error| format!("{}: {}", path.display(), cause(&error)))
    }

    /// As [`Context::read`], for text in any of the usual encodings.
    pub fn read_text(&self, path: &Path) -> Result<String, String> {
        read::decode(&self.read(path)?).map(String::from).map_err(|error| format!("{}: {error}", path.display()))
    }
}

/// The wanted files in a folder and below it, in order of name, less those that are hidden or that Git ignores.
pub fn in_folder(folder: &Path, is_wanted: impl Fn(&Path) -> bool) -> impl Iterator<Item = Result<PathBuf, String>> {
    let walk = ignore::WalkBuilder::new(folder).require_git(false).sort_by_file_name(Ord::cmp).build();
    let paths = walk.map(|entry| entry.map(ignore::DirEntry::into_path).map_err(|error| error.to_string()));
    paths.filter(move |path| path.as_ref().map_or(true, |path| is_wanted(path) && path.is_file()))
}

/// Whether an argument that names no file was meant to: it has an extension or a word, and nothing of a formula.
pub fn looks_like_a_path(argument: &str) -> bool {
    let is_word = |part: &str| part.len() >= 3 && part.chars().all(char::is_alphabetic);
    let has_extension = argument.rsplit_once('.').is_some_and(|(stem, extension)| {
        let is_name = extension.starts_with(char::is_alphabetic) && extension.chars().all(char::is_alphanumeric);
        is_name && extension.len() >= 2 && !stem.ends_with('.')
    });
    let is_plain = argument.chars().all(|it| it.is_alphanumeric() || "_-./~".contains(it));
    let has_word = argument.split(|it: char| !it.is_alphabetic()).any(is_word) || argument.ends_with('/');
    !argument.contains(['=', '<', '>', '≤', '≥', '≠', '≈', '≡', '|']) && (has_extension || (is_plain && has_word))
}

fn read_limited(path: &Path) -> io::Result<Vec<u8>> {
    let too_large = || io::Error::other(format!("larger than the limit of {} MB for a file", FILE_BYTES >> 20));
    let source: Box<dyn Read> = if path == Path::new("-") {
        Box::new(io::stdin())
    } else if fs::metadata(path)?.len() > FILE_BYTES as u64 {
        return Err(too_large());
    } else {
        Box::new(File::open(path)?)
    };
    let mut bytes = Vec::new();
    source.take(FILE_BYTES as u64 + 1).read_to_end(&mut bytes)?;
    if bytes.len() > FILE_BYTES { Err(too_large()) } else { Ok(bytes) }
}

fn cause(error: &io::Error) -> String {
    match error.kind() {
        io::ErrorKind::NotFound => "no such file or folder".into(),
        io::ErrorKind::PermissionDenied => "permission denied".into(),
        io::ErrorKind::IsADirectory => "this is a folder, not a file".into(),
        _ => error.to_string(),
    }
}

/// Writes a file beside the target and renames it, so that an interruption leaves the old file or the new one.
pub fn write_atomically(path: &Path, bytes: &[u8]) -> Result<(), Failure> {
    replace(path, bytes).map_err(|error| Failure::new(format!("cannot write {}: {}", path.display(), cause(&error))))
}

fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let old = fs::metadata(path).ok();
    // A device or a pipe must be written to, not replaced.
    if old.as_ref().is_some_and(|old| !old.is_file()) {
        return fs::write(path, bytes);
    }
    let target = path.canonicalize().unwrap_or_else(|_| path.into());
    let draft = target.with_file_name(format!(".sissa-{}.part", std::process::id()));
    let mut file = File::create_new(&draft)?;
    let written = old
        .map_or(Ok(()), |old| file.set_permissions(old.permissions()))
        .and_then(|()| io::Write::write_all(&mut file, bytes))
        .and_then(|()| fs::rename(&draft, &target));
    written.inspect_err(|_| drop(fs::remove_file(&draft)))
}

/// Whether two paths name one file, which need not exist yet.
pub fn is_same_file(one: &Path, other: &Path) -> bool {
    let place = |path: &Path| path.canonicalize().or_else(|_| std::path::absolute(path)).ok();
    place(one) == place(other)
}
