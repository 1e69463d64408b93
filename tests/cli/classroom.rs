//! `mark` and `worksheet`: their files and exit codes.

use std::fs;

use crate::sissa_in;

const SHEET: &str = "pupil,answer\nP1,=n*(n+1)/2\nP2,n²\n";
const QUESTION: &str = "--question=1 + 2 + ... + n";

#[test]
fn a_missing_proof_loses_no_other() {
    let folder = tempfile::tempdir().expect("a folder");
    let proof = "Prove that (a+b)^2 - (a-b)^2 = 4ab\nLHS = a^2 + 2ab + b^2 - a^2 - 2ab + b^2\n";
    let run = sissa_in(folder.path(), &["mark", "proof", "lost.txt", "-", "--format", "json"], proof.as_bytes());
    let objects = run.objects();
    assert_eq!([&objects[0]["verdict"], &objects[1]["verdict"]], ["error", "flawed"]);
    assert_eq!((run.code, &objects[1]["first_bad_line"]), (2, &2.into()));
    assert!(run.stderr.contains("lost.txt: no such file"));
}

#[test]
fn marks_go_to_a_new_spreadsheet_and_never_over_the_input() {
    let folder = tempfile::tempdir().expect("a folder");
    let read = |name| fs::read_to_string(folder.path().join(name)).expect("a file");
    fs::write(folder.path().join("class.csv"), SHEET).expect("a file");
    let mark = |output| sissa_in(folder.path(), &["mark", "answers", "class.csv", QUESTION, "--output", output], b"");
    assert_eq!((mark("./class.csv").code, read("class.csv")), (2, SHEET.into()));
    assert!(mark("marks.tsv").stdout.contains("1 right, 1 wrong, 0 to review, of 2."));
    assert!(read("marks.tsv").starts_with("\u{feff}pupil\tanswer\tmark\twhy\nP1\t'=n*(n+1)/2\tright\t\n"));
}

#[test]
fn the_key_goes_to_a_file_of_its_own() {
    let folder = tempfile::tempdir().expect("a folder");
    let spec = b"title: 100% <sums>\nfind: 1 + 2 + ... + n";
    let run = sissa_in(folder.path(), &["worksheet", "-", "--format", "html", "--key", "key.html"], spec);
    let key = fs::read_to_string(folder.path().join("key.html")).expect("a key");
    assert!(run.stdout.contains("100% &lt;sums&gt;") && !run.stdout.contains("Answer") && key.contains("Answer"));
    assert_eq!(sissa_in(folder.path(), &["worksheet", "-", "--key", "a.tex", "--output", "a.tex"], spec).code, 2);
}
