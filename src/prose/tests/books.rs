use itertools::Itertools;

use super::{Kind, listed, written};
use crate::prose::{InMemory, volumes};

/// The formulas, each after its file, and what was not read, when these of the files are checked.
pub fn checked(files: &[(&str, &str)], wanted: &str) -> String {
    let files = files.iter().map(|(name, text)| (*name, text.as_bytes())).collect_vec();
    let (files, wanted) =
        (InMemory(&files), wanted.split(' ').map(|it| (it.into(), Kind::of(it).unwrap())).collect_vec());
    let documents = volumes(&wanted, &files).into_iter().filter_map(|volume| volume.read(&files).ok());
    let shown = documents.flat_map(|document| {
        let formulas = listed(&document, |_, it| format!("{}:{}", document.sources[it.file].name, written(it)));
        [formulas].into_iter().chain(document.unread.into_iter().map(|it| it.cause))
    });
    shown.filter(|it| !it.is_empty()).join("  ")
}

const LATEX: [(&str, &str); 7] = [
    ("main.tex", r"\usepackage{own}\begin{document}$m=\v$\include{ch/1.2}\import{ch/}{two}\end{document}"),
    ("short.tex", r"\def\v{8}\begin{document}\input ch/1.2 \end{document}"),
    ("own.sty", r"\newcommand\v{7} $s=1$"),
    ("ch/1.2.tex", r"$a=\v$"),
    ("ch/two.tex", r"$b=\v$\input{three}"),
    ("ch/three.tex", r"$c=\v$\input{two}"),
    ("ch/spare.tex", r"$d=\v$"),
];

#[test]
fn a_file_that_two_books_include_is_checked_once() {
    let wanted = "ch/1.2.tex ch/spare.tex ch/three.tex ch/two.tex short.tex main.tex";
    assert_eq!(
        checked(&LATEX, wanted),
        "main.tex:m=7  ch/1.2.tex:a=7  ch/two.tex:b=7  ch/three.tex:c=7  ch/spare.tex:d=7"
    );
}

#[test]
fn a_chapter_alone_gets_the_macros_of_its_book() {
    assert_eq!(checked(&LATEX, "ch/two.tex"), "ch/two.tex:b=7  ch/three.tex:c=7");
    assert_eq!(checked(&[LATEX[0], LATEX[2], ("loose.tex", r"$a=\w$")], "loose.tex"), r"loose.tex:a=\w");
}

#[test]
fn a_file_is_read_again_only_if_a_macro_has_changed() {
    let files = [("a.tex", r"\def\v{1}\input{b}\input{b}\def\v{2}\input{b}\input{none}"), ("b.tex", r"$b=\v$ and")];
    assert_eq!(checked(&files, "a.tex"), "b.tex:b=1  b.tex:b=2  `none.tex` is not read: there is no such file");
}

#[test]
fn pretext_follows_its_includes_and_never_loops() {
    let files = [
        ("main.ptx", "<pretext><xi:include href='info.xml'/><xi:include href='./ch/a.xml'/></pretext>"),
        ("info.xml", "<docinfo><macros><xi:include parse='text' href='macros.tex'/></macros></docinfo>"),
        ("macros.tex", r"\newcommand{\v}{7}"),
        ("ch/a.xml", r"<chapter><m>a=\v</m><xi:include href='../main.ptx'/><xi:include href='urn:b'/></chapter>"),
        ("old/b.ptx", r"<section><m>b=\v</m></section>"),
        ("settings.xml", "<publication/>"),
    ];
    let chapter = "ch/a.xml:a=7  `urn:b` is not read: there is no such file";
    assert_eq!(checked(&files, "settings.xml main.ptx"), chapter);
    assert_eq!(checked(&files, "ch/a.xml"), chapter);
    assert_eq!(checked(&files, "old/b.ptx"), "old/b.ptx:b=7");
}
