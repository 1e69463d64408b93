//! Sorts files into volumes, so that each is checked once, and with the macros of the book that it belongs to.

use std::rc::Rc;

use itertools::Itertools;
use rustc_hash::{FxHashMap, FxHashSet};

use super::document::Document;
use super::error::Error;
use super::files::{Files, folder_of, folders_above};
use super::formats::{self, Kind};
use super::stream::Stream;
use crate::terms::order::{InOrder, OrderBy};

/// A main file, and those of the files that are read with it which are to be checked there.
pub struct Volume {
    pub name: String,
    kind: Kind,
    /// By their identity. The others give only their macros.
    checked: FxHashSet<String>,
    /// Files that lie among the book's own, though it does not include them.
    strays: Vec<String>,
}

impl Volume {
    pub fn read(&self, files: &dyn Files) -> Result<Document, Error> {
        let is_checked = |identity: &str| self.checked.contains(identity);
        let mut stream = Stream::new(files, &is_checked);
        formats::read(&mut stream, &self.name, self.kind)?;
        for stray in &self.strays {
            formats::read(&mut stream, stray, self.kind)?;
        }
        Ok(Document::of(stream))
    }
}

/// The volumes that hold these files and all that they include.
pub fn volumes(wanted: &[(String, Kind)], files: &dyn Files) -> Vec<Volume> {
    let mut planner =
        Planner { files, volumes: Vec::new(), covered: FxHashSet::default(), mains: FxHashMap::default() };
    let outlines = wanted.iter().map(|(name, kind)| Outline::of(name, *kind, files)).collect_vec();
    // The largest first, so that a chapter is checked in its book.
    for outline in outlines.iter().in_order_of(|it| (!it.is_main, std::cmp::Reverse(it.files.len()))) {
        planner.place(outline);
    }
    let places: FxHashMap<_, _> = wanted.iter().enumerate().rev().map(|(at, (name, _))| (name, at)).collect();
    planner.volumes.order_by(|volume| places.get(&volume.name).copied());
    planner.volumes
}

/// What a file includes.
struct Outline {
    name: String,
    kind: Kind,
    /// Whether it is a part that may take its macros from a book.
    is_chapter: bool,
    is_main: bool,
    /// The identity of the file and of each that it includes, with the place of the file that includes that.
    files: Vec<(String, Option<usize>)>,
}

impl Outline {
    fn of(name: &str, kind: Kind, files: &dyn Files) -> Self {
        let mut outline = Self {
            name: name.into(),
            kind,
            is_chapter: false,
            is_main: false,
            files: vec![(files.identity(name), None)],
        };
        let mut stream = Stream::new(files, &|_| false);
        if kind.has_includes() && formats::read(&mut stream, name, kind).is_ok() {
            (outline.is_main, outline.is_chapter) =
                (stream.is_whole_book, !stream.is_whole_book && kind.shares_macros());
            outline.files = stream.inclusions();
        }
        outline
    }

    /// Whether a file that it does not include is still one of its chapters. A project of PreTeXt has its folder to itself.
    fn lies_among(&self, identity: &str) -> bool {
        self.kind == Kind::Xml || self.files[1..].iter().any(|(known, _)| folder_of(known) == folder_of(identity))
    }

    /// The file at this place and all that it includes.
    fn below(&self, top: usize) -> impl Iterator<Item = &String> {
        let is_below = move |at: &usize| std::iter::successors(Some(*at), |at| self.files[*at].1).contains(&top);
        (top..self.files.len()).filter(is_below).map(|at| &self.files[at].0)
    }
}

struct Planner<'a> {
    files: &'a dyn Files,
    volumes: Vec<Volume>,
    covered: FxHashSet<String>,
    /// The main files in each folder that has been looked at.
    mains: FxHashMap<(String, Kind), Vec<Rc<Outline>>>,
}

impl Planner<'_> {
    fn place(&mut self, outline: &Outline) {
        let identity = &outline.files[0].0;
        if self.covered.contains(identity) {
            return;
        }
        let mains = if outline.is_chapter { self.mains_above(outline) } else { Vec::new() };
        let place_in = |main: &Outline| main.files.iter().position(|(known, _)| known == identity);
        if let Some((main, place)) = mains.iter().find_map(|main| Some((main, place_in(main)?))) {
            self.cover(main, main.below(place));
        } else if let Some(main) = mains.iter().find(|main| main.lies_among(identity)) {
            self.cover(main, outline.below(0)).strays.push(outline.name.clone());
        } else {
            self.cover(outline, outline.below(0));
        }
    }

    /// Has those of the files that no volume checks yet checked in the volume of this main file.
    fn cover<'b>(&mut self, main: &Outline, identities: impl Iterator<Item = &'b String>) -> &mut Volume {
        let known = main.is_main.then(|| self.volumes.iter().position(|volume| volume.name == main.name)).flatten();
        let at = known.unwrap_or_else(|| {
            let (name, kind) = (main.name.clone(), main.kind);
            self.volumes.push(Volume { name, kind, checked: FxHashSet::default(), strays: Vec::new() });
            self.volumes.len() - 1
        });
        let fresh = identities.filter(|it| !self.files.is_excluded(it) && self.covered.insert((*it).clone()));
        self.volumes[at].checked.extend(fresh.cloned());
        &mut self.volumes[at]
    }

    /// The main files beside and above a file, the nearest and then the largest first.
    fn mains_above(&mut self, Outline { name, kind, .. }: &Outline) -> Vec<Rc<Outline>> {
        let (files, mut found) = (self.files, Vec::new());
        for folder in folders_above(name) {
            let mains = self.mains.entry((folder.clone(), *kind)).or_insert_with(|| {
                let is_main = |name: &String| {
                    Kind::of(name) == Some(*kind) && files.read(name).is_ok_and(|bytes| kind.may_be_main(&bytes))
                };
                let names = files.in_folder(&folder).into_iter().filter(is_main);
                let outlines = names.map(|name| Rc::new(Outline::of(&name, *kind, files)));
                outlines.in_order_of(|it| std::cmp::Reverse(it.files.len())).collect()
            });
            found.extend(mains.iter().filter(|main| main.is_main).cloned());
        }
        found
    }
}
