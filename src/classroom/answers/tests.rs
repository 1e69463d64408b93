use itertools::Itertools;

use super::{Mark, MarkedSheet, Question, SheetError, mark_answers};
use crate::trusted::budget::Budget;

const SQUARES: &str = "1 + 4 + 9 + ... + n^2";

fn question(text: &str) -> Question {
    Question::new(text, &Budget::default()).expect("a question")
}

fn assert_marks(question_text: &str, mark: Mark, answers: &[&str]) {
    let question = question(question_text);
    for answer in answers {
        let marked = question.mark(answer, &Budget::default());
        assert_eq!(marked.mark, mark, "{answer}: {}", marked.why.plain());
    }
}

fn sheet(bytes: impl AsRef<[u8]>, column: Option<&str>) -> Result<MarkedSheet, SheetError> {
    mark_answers(bytes.as_ref(), &question("1 + 2 + ... + n"), column, Budget::default)
}

fn marks(bytes: impl AsRef<[u8]>) -> String {
    sheet(bytes, None).expect("a sheet").rows().map(|(_, marked)| marked.mark.name()).join(" ")
}

#[test]
fn any_equivalent_form_is_right() {
    let forms = ["1/6n(n+1)(2n+1)", "S_n = N(N+1)(2N+1)/6", "'=n*(n+1)*(2*n+1)/6", "n x (n+1) x (2n+1) ÷ 6."];
    assert_marks(SQUARES, Mark::Right, &forms);
    let sentences = ["I think it's n³/3 + n²/2 + n/6?", "1 + 4 + ... + n^2 = n(n+1)(2n+1)/6 for n >= 1"];
    assert_marks(SQUARES, Mark::Right, &sentences);
    assert_marks("sum(2^k, k = 0..9)", Mark::Right, &["1,023 grains of rice", "2^10 - 1 = 1023", "Answer: 1023"]);
    assert_marks("sum(r^k, k = 0..n-1)", Mark::Right, &["(1 - r^n)/(1 - r)"]);
    assert_marks("let a(0) = 0; let a(n+1) = 2a(n) + 1; a(n)", Mark::Right, &["a(n) = 2^n - 1"]);
}

#[test]
fn what_is_not_an_answer_goes_to_review() {
    let cells = ["", "-", "idk", "n/a", "no idea", "n(n+1", SQUARES, "sum(k^2, k = 1..n)", "k(k+1)(2k+1)/6", "n or 2n"];
    assert_marks(SQUARES, Mark::Review, &cells);
    assert_marks("sum(2^k, k = 0..63)", Mark::Review, &["1.84467E+19", "18446744073709500000", "2^64 - 1 = 127"]);
}

#[test]
fn an_answer_that_agrees_at_many_points_is_not_right() {
    let far = "n(n+1)/2 + (n-1)(n-2)(n-3)(n-4)(n-5)(n-6)(n-7)(n-8)(n-9)(n-10)";
    assert_marks("1 + 2 + ... + n", Mark::Wrong, &[far]);
}

#[test]
fn a_wrong_answer_gets_a_diagnosis() {
    for (asked, answer, why) in [
        (SQUARES, "n(n-1)(2n-1)/6", "this is the sum to n − 1, one term too few; fails at n = 1: 1, not 0"),
        (SQUARES, "n^2", "this is the last term, not the sum; fails at n = 2: 5, not 4"),
        (SQUARES, "n(n+1)(2n+1)/3", "2 times the right answer; fails at n = 1: 1, not 2"),
        (SQUARES, "55", "this is the value at n = 5 only; fails at n = 1: 1, not 55"),
        ("sum(3^k, k = 0..n-1)", "3^n - 1/2", "one slip away from (3ⁿ−1)/2; fails at n = 1: 1, not 5/2"),
        ("sum(2^k, k = 0..9)", "1024", "too large by 1; the value is 1023, not 1024"),
        ("sum(2^k, k = 0..63)", "1.8 x 10^19", "rounded to 2 significant figures"),
    ] {
        let marked = question(asked).mark(answer, &Budget::default());
        assert_eq!(marked.mark, Mark::Wrong);
        assert!(marked.why.plain().starts_with(why), "{answer}: {}", marked.why.plain());
    }
}

#[test]
fn sheets_are_read_however_they_were_saved() {
    let clean = "pupil,answer\nP1,\"C(n+1,2)\"\nP2,n^2\nP3,\n";
    let utf16 =
        "\u{feff}pupil\tanswer\r\nP1\tC(n+1,2)\r\nP2\tn^2\r\nP3\t\r\n".encode_utf16().flat_map(u16::to_le_bytes);
    assert_eq!(marks(utf16.collect_vec()), "right wrong review");
    for saved in [
        clean,
        "Year 9, answers to homework 3\n\npupil;Answer\nP1;C(n+1,2)\n;\nP2;n^2\nP3\n",
        "sep=;\npupil;answer\nP1;C(n+1,2)\nP2;n^2\nP3;\n",
        "pupil,answer\nP1,C(n+1,2)\nP2,n^2\nP3,\n",
        "pupil,answer\nP1,\"C(n+1,2)\nP2,n^2\nP3,\n",
        "id,Q1,score\n1,n(n+1)/2,3\n2,n^2,0\n3,,0\n",
        "P1,n(n+1)/2\nP2,n^2\nP3,\n",
        "answer\nC(n+1,2)\nn^2\n?\n",
    ] {
        assert_eq!(marks(saved), "right wrong review", "{saved}");
    }
}

#[test]
fn a_doubtful_column_is_asked_for() {
    let two = "pupil,Q1,Q2\nP1,n^2,n(n+1)/2\n";
    assert_eq!(sheet(two, None).err(), Some(SheetError::WhichColumn("`Q1`, `Q2`".into())));
    for name in ["q2", "3", "C"] {
        assert_eq!(sheet(two, Some(name)).expect("a sheet").count(Mark::Right), 1);
    }
    assert!(matches!(sheet(two, Some("Q3")), Err(SheetError::NoSuchColumn(..))));
    assert_eq!(sheet("pupil,answer\n", None).err(), Some(SheetError::Empty));
}

#[test]
fn a_formula_stays_text_and_no_column_is_lost() {
    let marked = sheet("mark;answer\n-3;=n*(n+1)/2\n", None).expect("a sheet");
    assert_eq!(marked.csv(None).expect("CSV"), "mark;answer;mark 2;why\n-3;'=n*(n+1)/2;right;\n");
}

#[test]
fn a_written_workbook_reads_back() {
    let marked = sheet("pupil,answer\n<P&1>,=n*(n+1)/2\nP2,n\n", None).expect("a sheet");
    let again = sheet(marked.xlsx().expect("a workbook"), None).expect("a sheet");
    let first = again.json().next().expect("a row");
    assert_eq!([&first["row"]["pupil"], &first["row"]["answer"], &first["mark"]], ["<P&1>", "=n*(n+1)/2", "right"]);
    assert!(matches!(sheet(b"PK\x03\x04 cut short", None), Err(SheetError::Unreadable(_))));
}
