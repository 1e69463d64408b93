//! Where the files of a book come from. Names have `/` between their parts.

/// A set of files: a disk, or those that a user has handed over.
pub trait Files: Sync {
    /// The error is a whole message that names the file.
    fn read(&self, name: &str) -> Result<Vec<u8>, String>;

    fn exists(&self, name: &str) -> bool;

    /// The files of a folder in which the main file of a chapter's book may be looked for.
    fn in_folder(&self, _folder: &str) -> Vec<String> {
        Vec::new()
    }

    /// The same for all names of one file.
    fn identity(&self, name: &str) -> String {
        joined("", name).trim_start_matches("./").into()
    }

    /// Whether the book with this main file is allowed to read the other.
    fn may_include(&self, _main: &str, _name: &str) -> bool {
        true
    }

    /// Whether a file is to be left unchecked even where another includes it.
    fn is_excluded(&self, _name: &str) -> bool {
        false
    }
}

/// Files that are held in memory, each with its name.
pub struct InMemory<'a>(pub &'a [(&'a str, &'a [u8])]);

impl InMemory<'_> {
    fn find(&self, name: &str) -> Option<&[u8]> {
        let wanted = self.identity(name);
        self.0.iter().find(|(known, _)| self.identity(known) == wanted).map(|(_, bytes)| *bytes)
    }
}

impl Files for InMemory<'_> {
    fn read(&self, name: &str) -> Result<Vec<u8>, String> {
        self.find(name).map(Vec::from).ok_or_else(|| format!("{name}: no such file"))
    }

    fn exists(&self, name: &str) -> bool {
        self.find(name).is_some()
    }

    fn in_folder(&self, folder: &str) -> Vec<String> {
        let is_inside = |name: &&str| self.identity(folder_of(name)) == self.identity(folder);
        self.0.iter().map(|(name, _)| *name).filter(is_inside).map(String::from).collect()
    }
}

/// The name up to and with its last separator.
pub fn folder_of(name: &str) -> &str {
    &name[..name.rfind(['/', std::path::MAIN_SEPARATOR]).map_or(0, |at| at + 1)]
}

/// A path from a folder, with each `..` and all but a leading `.` worked out.
pub fn joined(folder: &str, path: &str) -> String {
    let whole = if path.starts_with('/') { path.into() } else { format!("{folder}{}", path.trim_start_matches("./")) };
    let mut parts: Vec<&str> = Vec::new();
    for part in whole.split('/') {
        match (part, parts.last()) {
            ("." | "", Some(_)) => {}
            ("..", Some(last)) if !matches!(*last, "" | "." | "..") => drop(parts.pop()),
            _ => parts.push(part),
        }
    }
    parts.join("/")
}

/// The folder of a file and those above it, each ending in a separator unless it is the current one.
pub fn folders_above(name: &str) -> impl Iterator<Item = String> {
    let up =
        |folder: &String| Some(joined(folder, "..")).map(|above| if above.is_empty() { above } else { above + "/" });
    std::iter::successors(Some(folder_of(name).to_owned()), up).take(4)
}
