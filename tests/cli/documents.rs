//! `sissa check` on documents and folders of them.

use std::fs;

use tempfile::TempDir;

use crate::{Run, sissa_in};

fn folder(files: &[(&str, &str)]) -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    for (name, text) in files {
        let path = folder.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }
    folder
}

fn check(folder: &TempDir, arguments: &[&str]) -> Run {
    sissa_in(folder.path(), &[&["check"], arguments].concat(), b"")
}

/// `file:line verdict` for each answer.
fn places(run: &Run) -> Vec<String> {
    let word = |value: &serde_json::Value| value.as_str().unwrap().replace('\\', "/");
    run.objects().iter().map(|it| format!("{}:{} {}", word(&it["file"]), it["line"], word(&it["verdict"]))).collect()
}

#[test]
fn a_book_is_checked_once_with_its_macros_and_without_what_git_ignores() {
    let book = folder(&[
        ("book/main.tex", "\\newcommand{\\sq}[1]{#1^2}\n\\input{parts/one}"),
        ("book/parts/one.tex", "So $\\sq{3} = 9$.\nSo $\\sq{4} = 15$."),
        ("book/notes.md", "So $1 + 1 = 2$."),
        ("book/.gitignore", "build/"),
        ("book/build/old.tex", "So $2 + 2 = 5$."),
    ]);
    let run = check(&book, &["book", "--format", "json"]);
    assert_eq!(places(&run), ["book/parts/one.tex:1 proved", "book/parts/one.tex:2 refuted", "book/notes.md:1 proved"]);
    assert_eq!(run.code, 1);
}

#[test]
fn files_outside_the_folder_of_a_document_are_not_read() {
    let files = folder(&[("book/main.tex", "\\input{../other}"), ("other.tex", "So $2 + 2 = 5$.")]);
    let run = check(&files, &["book/main.tex"]);
    assert!(run.stdout.contains("outside the book's folder"), "{}", run.stdout);
    assert_eq!(run.code, 0);
}

#[test]
fn files_that_include_each_other_are_still_checked() {
    let files = folder(&[("a.tex", "\\input{b} $1+2=3$"), ("b.tex", "\\input{a} $2+2=4$")]);
    assert_eq!(places(&check(&files, &["a.tex", "b.tex", "--format", "json"])), ["a.tex:1 proved", "b.tex:1 proved"]);
}

#[test]
fn what_is_skipped_fails_only_a_strict_check() {
    let files = folder(&[("a.md", "Solve $x^2 = 3x$. Note that $3^2 = 9$.")]);
    let (lenient, strict) = (check(&files, &["a.md"]), check(&files, &["a.md", "--strict"]));
    assert_eq!((lenient.code, &*lenient.stdout), (0, "1 proved, 1 skipped\n"));
    assert!(strict.code == 3 && strict.stdout.contains("a.md:1: skipped"), "{}", strict.stdout);
}

#[test]
fn a_broken_file_hides_no_other() {
    let files = folder(&[("a.docx", "not an archive"), ("b.txt", "So 2 + 2 = 5.")]);
    let run = check(&files, &["a.docx", "b.txt"]);
    assert!(run.stderr.contains("a.docx: not a readable Word file"), "{}", run.stderr);
    assert!(run.code == 2 && run.stdout.contains("refuted"), "{}", run.stdout);
}

#[test]
fn annotations_name_the_line_and_escape_the_text() {
    let files = folder(&[("a,b.txt", "\nSo 50% × 8 = 5.")]);
    let run = check(&files, &["a,b.txt", "--format", "github"]);
    assert!(
        run.stdout.starts_with("::error file=a%2Cb.txt,line=2,col=4,endColumn=14,title=refuted::50%25 × 8 = 5: "),
        "{}",
        run.stdout
    );
    assert!(run.stdout.contains("%0Acorrection: "), "{}", run.stdout);
}

#[test]
fn a_report_keeps_the_text_of_a_document_as_text() {
    let files = folder(&[("a.tex", "So $1<b>\\script$ and $2 + 2 = 5$.")]);
    let run = check(&files, &["a.tex", "--format", "html", "--verbose"]);
    assert!(run.stdout.contains("a.tex:1") && run.stdout.contains("refuted"), "{}", run.stdout);
    assert!(run.stdout.contains("&lt;") && !run.stdout.contains("<b>"), "{}", run.stdout);
}

#[test]
fn pasted_text_is_read_from_standard_input() {
    let run = sissa_in(folder(&[]).path(), &["check", "-", "--as", "txt"], b"Three rows give 3x3 = 9 squares.");
    assert_eq!((run.code, &*run.stdout), (0, "1 proved\n"));
}

#[test]
fn a_chapter_alone_is_checked_with_the_macros_of_its_book() {
    let book = folder(&[
        ("main.tex", "\\newcommand{\\sq}[1]{#1^2}\\begin{document}$1+1=3$\\input{parts/one}\\end{document}"),
        ("parts/one.tex", "So $\\sq{3} = 9$."),
    ]);
    assert_eq!(places(&check(&book, &["parts/one.tex", "--format", "json"])), ["parts/one.tex:1 proved"]);
}

#[test]
fn what_is_excluded_is_not_checked_even_where_it_is_included() {
    let book = folder(&[("main.tex", "$1+2=3$ \\input{drafts/a}"), ("drafts/a.tex", "$2+2=5$"), ("old.md", "$2+2=5$")]);
    let run = check(&book, &[".", "--exclude", "drafts", "--exclude", "*.md", "--format", "json"]);
    assert_eq!(places(&run), ["./main.tex:1 proved"]);
}

#[test]
fn files_that_are_passed_over_are_named() {
    let files = folder(&[("a/b.pdf", ""), ("a/settings.xml", "<settings/>"), ("c.md", "$1+2=3$")]);
    let (some, none) = (check(&files, &["."]), check(&files, &["a"]));
    assert_eq!((some.code, &*some.stdout), (0, "1 proved\nfiles passed over: 1 .pdf, 1 .xml\n"));
    assert!(none.code == 2 && none.stderr.contains("1 .pdf"), "{}", none.stderr);
}

#[test]
fn a_long_document_gets_the_share_that_was_checked() {
    let files = folder(&[("a.tex", &("So $1+2=3$.\n\n".repeat(15) + &"So $\\odd + 1 = 3 \\odd$.\n\n".repeat(5)))]);
    let run = check(&files, &["a.tex"]);
    assert!(
        run.stdout.contains("15 of 20 formulas were checked (75%)") && run.stdout.contains("(5)"),
        "{}",
        run.stdout
    );
}

#[test]
fn check_a_document_and_the_marker_read_a_claim_alike() {
    let claims = [
        r"\sec^2 x - \tan^2 x = 1",
        r"\frac{d}{dx} x^3 = 3x^2",
        r"2\frac{1}{2} + \frac{1}{2} = 3",
        r"(2 + i)(2 - i) = 5",
    ];
    for claim in claims {
        let files = folder(&[
            ("book.tex", &format!("We have ${claim}$.")),
            ("proof.txt", &format!("Prove that ${claim}$.\n${claim}$\n")),
        ]);
        let statement = |arguments: &[&str]| {
            let run = sissa_in(files.path(), &[arguments, &["--format", "json"]].concat(), b"");
            run.objects()[0]["reading"].as_str().and_then(|it| it.split(" for ").next()).map(String::from)
        };
        let alone = statement(&["check", claim]);
        assert!(alone.is_some(), "{claim}");
        assert_eq!(statement(&["check", "book.tex"]), alone);
        assert_eq!(statement(&["mark", "proof", "proof.txt"]), alone);
    }
}
