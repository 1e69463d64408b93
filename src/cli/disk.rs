//! The files of a book on disk: which are wanted, and which a book may read.

use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use ignore::gitignore::{Gitignore, GitignoreBuilder};

use super::{Context, Failure};
use crate::prose::Files;

/// Entries of a folder that are looked at in the search for a book's main file.
const ENTRIES: usize = 2_000;

pub struct Disk<'a> {
    context: &'a Context,
    exclusions: Gitignore,
    /// The folders that were given to be checked.
    folders: Vec<PathBuf>,
    /// Standard input can be read only once.
    input: OnceLock<Result<Vec<u8>, String>>,
}

fn canonical(path: &Path) -> PathBuf {
    let path = if path.as_os_str().is_empty() { Path::new(".") } else { path };
    path.canonicalize().unwrap_or_else(|_| path.into())
}

impl<'a> Disk<'a> {
    pub fn new(context: &'a Context, patterns: &[String]) -> Result<Self, Failure> {
        let mut builder = GitignoreBuilder::new("");
        let refused = |error: ignore::Error| Failure::new(format!("--exclude: {error}"));
        for pattern in patterns {
            builder.add_line(None, pattern.trim_start_matches("./")).map_err(refused)?;
        }
        Ok(Self { context, exclusions: builder.build().map_err(refused)?, folders: Vec::new(), input: OnceLock::new() })
    }

    pub fn add_folder(&mut self, folder: &Path) {
        self.folders.push(canonical(folder));
    }
}

impl Files for Disk<'_> {
    fn read(&self, name: &str) -> Result<Vec<u8>, String> {
        let read = || self.context.read(Path::new(name));
        if name == "-" { self.input.get_or_init(read).clone() } else { read() }
    }

    fn exists(&self, name: &str) -> bool {
        Path::new(name).is_file()
    }

    fn in_folder(&self, folder: &str) -> Vec<String> {
        let entries = canonical(Path::new(folder)).read_dir().into_iter().flatten().flatten().take(ENTRIES);
        let names = entries.filter_map(|entry| Some(format!("{folder}{}", entry.file_name().to_str()?)));
        itertools::sorted(names.filter(|name| self.exists(name))).collect()
    }

    fn identity(&self, name: &str) -> String {
        canonical(Path::new(name)).to_string_lossy().into_owned()
    }

    /// A book reads only in its main file's folder, in a folder that is being checked, or in its Git repository.
    fn may_include(&self, main: &str, name: &str) -> bool {
        let (home, file) = (canonical(Path::new(main).parent().unwrap_or(Path::new(""))), canonical(Path::new(name)));
        let repository = || home.ancestors().find(|folder| folder.join(".git").exists());
        file.starts_with(&home)
            || self.folders.iter().any(|folder| file.starts_with(folder))
            || repository().is_some_and(|folder| file.starts_with(folder))
    }

    /// A pattern is matched from the current folder, and from each that was given.
    fn is_excluded(&self, name: &str) -> bool {
        if self.exclusions.is_empty() {
            return false;
        }
        let (file, here) = (canonical(Path::new(name)), canonical(Path::new(".")));
        let mut relative = self.folders.iter().chain([&here]).filter_map(|folder| file.strip_prefix(folder).ok());
        relative.any(|path| self.exclusions.matched_path_or_any_parents(path, false).is_ignore())
    }
}
