use itertools::Itertools;
use rust_xlsxwriter::{ExcelDateTime, Format, FormatScript, Workbook};

use super::columns::NoColumn;
use super::mark::Marked;
use super::question::Question;
use super::sheet::{self, Cell};
use super::stored::Stored;
use super::{Mark, MarkedQuiz, Questions, Quiz, QuizError};
use crate::output::render::{self, Colour};
use crate::output::wording::Language;
use crate::trusted::budget::Budget;

const SQUARES: &str = "1 + 4 + 9 + ... + n^2";
const GAUSS: &str = "1 + 2 + ... + n";

fn question(text: &str) -> Question {
    Question::new(text, None, Language::English, &Budget::default()).expect("a question")
}

fn mark(question: &Question, answer: &str) -> Marked {
    question.mark(&Stored::typed(answer), &Budget::default())
}

fn assert_marks(question_text: &str, wanted: Mark, answers: &[&str]) {
    let question = question(question_text);
    for answer in answers {
        let marked = mark(&question, answer);
        assert_eq!(marked.mark, wanted, "{question_text} -> {answer}: {}", marked.why.plain());
    }
}

fn quiz(bytes: impl AsRef<[u8]>, questions: Questions) -> Result<MarkedQuiz, QuizError> {
    let quiz = Quiz::read(bytes.as_ref(), questions, Language::English, &Budget::default)?;
    let marks = quiz.answers.iter().map(|answer| quiz.mark(answer, &Budget::default())).collect();
    Ok(MarkedQuiz::new(quiz, marks))
}

fn sheet(bytes: impl AsRef<[u8]>, column: Option<&str>) -> Result<MarkedQuiz, QuizError> {
    quiz(bytes, Questions::One { question: GAUSS, column })
}

fn field(marked: &MarkedQuiz, name: &str) -> String {
    marked.json().map(|row| row[name].to_string().replace('"', "")).join(" ")
}

fn marks(bytes: impl AsRef<[u8]>) -> String {
    field(&sheet(bytes, None).expect("a sheet"), "mark")
}

fn for_seven(saved: impl AsRef<[u8]>) -> Result<MarkedQuiz, QuizError> {
    quiz(saved, Questions::One { question: "3 + 4", column: None })
}

fn summary(marked: &MarkedQuiz) -> String {
    render::text(&marked.summary(), Colour::Plain).split_whitespace().join(" ")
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
        let marked = mark(&question(asked), answer);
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
        "name,Q1\nAda,n(n+1)/2\nBo,Answer: n^2\nCy,no answer\n",
        "who,sum\nAda,n(n+1)/2\nMark,n^2\nCy,answer\n",
        "Homework answers,Year 9,\n\nwho,set,sum\nAda,top,n(n+1)/2\nBo,top,n^2\nCy,top,\n",
        "Class,9B\nYear,9\nName,Q1\nAda,n(n+1)/2\nBo,n^2\nCy,\n",
        "| name | answer |\n|---|---|\n| Ada | n(n+1)/2 |\n| Bo | n^2 |\n| Cy | |\n",
        "name,Q1,Correct answer\nAda,n(n+1)/2,n(n+1)/2\nBo,n^2,n(n+1)/2\nCy,,n(n+1)/2\n",
    ] {
        assert_eq!(marks(saved), "right wrong review", "{saved}");
    }
}

#[test]
fn a_first_pupil_is_not_taken_for_a_header() {
    assert_eq!(marks("Ada,no idea\nBo,n(n+1)/2\n"), "review right");
    assert_eq!(marks("Ada,36\nBo,n(n+1)/2\n"), "wrong right");
    assert_eq!(marks("S1\nS2,n(n+1)/2\nS3,n\n"), "review right wrong");
}

#[test]
fn the_result_says_what_was_marked() {
    let marked = sheet("Week 3\r\n\r\nname,set,Q1\r\nAda,a,n\r\n\r\nBo,b,n^2\r\n", None).expect("a sheet");
    assert!(summary(&marked).contains("column C “Q1”, in 2 rows below the header in row 3"), "{}", summary(&marked));
    assert_eq!(field(&marked, "row_number"), "4 6");
}

#[test]
fn a_doubtful_column_is_asked_for() {
    let two = "pupil,Q1,Q2\nP1,n^2,n(n+1)/2\n";
    assert_eq!(sheet(two, None).err().expect("a doubt").choices(), ["Q1", "Q2"]);
    for name in ["q2", "3", "C", "Question 2"] {
        assert_eq!(field(&sheet(two, Some(name)).expect("a sheet"), "mark"), "right");
    }
    assert!(matches!(sheet(two, Some("Q3")), Err(QuizError::Column(NoColumn::Missing(..)))));
    assert!(matches!(sheet("pupil,answer\n", None), Err(QuizError::NoRows)));
    for saved in ["name,Q1,result\nAda,5,0\n", "name,Q1,Answer\nAda,5,7\n", "name,score\nAda,7\n"] {
        assert!(matches!(for_seven(saved), Err(QuizError::Column(_))), "{saved}");
    }
}

#[test]
fn what_the_file_may_have_changed_goes_to_review() {
    let marked = for_seven("name,answer,set\nAda,03-Apr,a\nBo,14/2/2026,a\nCy,7,5,a\nDi,7,a\n").expect("a sheet");
    assert_eq!(field(&marked, "mark"), "review review review right");
    assert!(field(&marked, "why").starts_with("the spreadsheet has turned this into a date"));
}

#[test]
fn the_decimal_mark_is_that_of_the_sheet() {
    let first = |saved| field(&for_seven(saved).expect("a sheet"), "mark").starts_with("right");
    assert!(first("name;answer\nAda;7,000\nBo;6,5\n") && !first("name;answer\nAda;7,000\nBo;6.5\n"));
}

#[test]
fn a_formula_stays_text_and_no_column_is_lost() {
    let marked = sheet("mark;answer\n-3;=n*(n+1)/2\n", None).expect("a sheet");
    assert_eq!(marked.csv(marked.csv_delimiter()).expect("CSV"), "mark;answer;mark 2;why\n-3;'=n*(n+1)/2;right;\n");
}

fn workbook() -> Result<Vec<u8>, rust_xlsxwriter::XlsxError> {
    let mut book = Workbook::new();
    book.add_worksheet().set_name("Read me")?.write_column(
        0,
        0,
        ["Write your answer on your class's sheet", "Due soon"],
    )?;
    let (plain, raised) = (Format::new(), Format::new().set_font_script(FormatScript::Superscript));
    let date = Format::new().set_num_format("d-mmm");
    book.add_worksheet()
        .set_name("North")?
        .write_row(1, 0, ["Name", "Age", "Answer"])?
        .write_column(2, 0, ["<Ada&>", "007"])?
        .write_column(2, 1, [13.5, 14.0])?
        .write_rich_string(2, 2, &[(&plain, "2"), (&raised, "3"), (&plain, " - 1")])?
        .write_datetime_with_format(3, 2, ExcelDateTime::from_ymd(2026, 2, 14)?, &date)?;
    book.add_worksheet().set_name("Old")?.set_hidden(true).write_column(0, 0, ["Answer", "1"])?;
    book.add_worksheet().set_name("South")?.write_row(0, 0, ["Name", "Answer"])?.write(1, 0, "Cy")?.write(1, 1, 8)?;
    book.save_to_buffer()
}

#[test]
fn every_visible_sheet_is_marked_or_named() {
    let marked = for_seven(workbook().expect("a workbook")).expect("a sheet");
    assert_eq!([field(&marked, "mark"), field(&marked, "sheet")], ["right review wrong", "North North South"]);
    assert!(["“Read me” is not marked", "“Old” is hidden"].iter().all(|note| summary(&marked).contains(note)));
    assert!(marked.csv(b',').expect("CSV").contains("\nSouth,Cy,,8,wrong,"));
    assert!(matches!(sheet(b"PK\x03\x04 cut short", None), Err(QuizError::Unreadable(_))));
}

#[test]
fn a_written_workbook_keeps_each_cell_in_its_place_and_type() {
    let given = workbook().expect("a workbook");
    let written = for_seven(&given).expect("a sheet").xlsx().expect("a workbook");
    let [before, after] = [given, written].map(|bytes| sheet::read(&bytes, &[]).expect("sheets").0);
    assert_eq!(before.len(), after.len());
    for (before, after) in before.iter().zip(&after) {
        assert_eq!((&before.name, before.is_hidden), (&after.name, after.is_hidden));
        for (before, after) in before.rows.iter().zip_eq(&after.rows) {
            assert!(before.number == after.number && after.cells.starts_with(&before.cells), "{after:?}");
        }
    }
    assert_eq!(after[1].rows[0].cell(3), &Cell::Text("right".into()));
}

#[test]
fn a_key_marks_several_columns_and_a_bad_line_loses_no_other() {
    let saved = "Name,Question 1,Question 2\nAda,7,n^2\nBo,7,n(n+1)/2\nCy,8,n*n\n";
    let marked = quiz(saved, Questions::Key("Q1: 3 + 4\nQ2: 1 + 2 + ... + n\nQ3: 1 + 1\nQ4: 1 +")).expect("a quiz");
    assert_eq!(
        [field(&marked, "mark"), field(&marked, "total")],
        ["right wrong right right wrong wrong", "1 1 2 2 0 0"]
    );
    assert_eq!(marked.quiz.notes.iter().filter(|note| note.is_fault).count(), 2);
    assert_eq!(marked.quiz.answers.len(), 5);
}

#[test]
fn the_form_that_is_asked_for_counts() {
    for (asked, right, lacking) in [
        ("Factorise 12x^2 - 27 fully", "3(3 + 2x)(2x - 3)", "(6x + 9)(2x - 3)"),
        ("Expand and simplify (y + 2)(y - 5)", "(y+2)(y-5) = y² - 3y - 10", "y^2 + 2y - 5y - 10"),
        ("Simplify 5a + a - 2a", "4a", "6a - 2a"),
        ("Write 35/42 in its lowest terms", "5/6", "10/12"),
        ("Write 1/a + 1/3 as a single fraction", "(a + 3)/(3a)", "(1 + 3/a)/3"),
        ("Express 2/(x^2 - 1) in partial fractions", "1/(x-1) - 1/(x+1)", "2/((x-1)(x+1))"),
        ("Complete the square for x^2 + 4x + 1", "(x + 2)^2 - 3", "x(x + 4) + 1"),
        ("Round 4.298 to 2 decimal places", "4.30", "4.3"),
        ("Work out 1/4 + 1/12", "4/12", "3/12 + 1/12"),
        ("Integrate 6x^2 with respect to x", "2x^3 + k", "2x^3"),
        ("Solve 4x - 1 > 7", "2 < x", "4x > 8"),
    ] {
        assert_marks(asked, Mark::Right, &[right]);
        let marked = mark(&question(asked), lacking);
        assert!(marked.mark == Mark::Wrong && marked.lacks_form, "{asked} -> {lacking}: {}", marked.why.plain());
    }
    assert_marks("Work out 1/2 + 3/4", Mark::Right, &["1 1/4", "1.25"]);
    assert_marks("Expand (y + 1)^2", Mark::Review, &["y^2 + y + y + 1"]);
    assert_marks("Factorise z^2 + 9 over the complex numbers", Mark::Right, &["(z + 3i)(z - 3i)"]);
    assert_eq!(mark(&question("Factorise 4a + 8"), "2(2a + 4)").why.plain(), "equal, but not factorised fully");
}

#[test]
fn solutions_are_right_in_any_spelling_and_none_may_be_lost_or_added() {
    let asked = "Solve x^2 = 3x + 4";
    assert_marks(
        asked,
        Mark::Right,
        &[
            "x = 4 or x = -1",
            "-1, 4",
            "X=4,X=-1",
            "x=4 x=-1",
            "x1 = 4, x2 = -1",
            "{4; -1}",
            "x = (3 ± 5)/2",
            "4 and -1",
        ],
    );
    assert_eq!(mark(&question(asked), "x = 4").why.plain(), "x = −1 is a solution, and is left out");
    assert_eq!(mark(&question(asked), "4, -1, 0").why.plain(), "x = 0 is not a solution");
    assert_marks(asked, Mark::Review, &["t = 4 or t = -1", "no idea"]);
    assert_marks("Solve x^2 - 8x + 15 = 0", Mark::Right, &["3,5", "(x-3)(x-5) = 0 so x = 3 or x = 5"]);
    assert_marks("Solve x^2 > 1", Mark::Right, &["x < -1, x > 1"]);
    assert_marks("Solve x^2 > 1", Mark::Review, &["x < -1 and x > 1"]);
    assert_marks("Solve cos x = 1/2 for 0° <= x <= 360°", Mark::Right, &["60,300", "x = 60° or 300°"]);
    assert_marks("Solve x^2 = 9 for x > 0", Mark::Wrong, &["x = ±3"]);
    assert_marks(
        "Solve x^2 = 5, giving your answers to 2 decimal places",
        Mark::Right,
        &["±2.24", "x ≈ 2.24 or x ≈ -2.24"],
    );
    assert_marks("Solve x + y = 5 and x - y = 1", Mark::Right, &["y = 2, x = 3", "(3, 2)"]);
}

#[test]
fn nothing_that_changes_the_value_is_dropped() {
    assert_marks("3 + 4", Mark::Right, &["7 cm", "7 degrees", "£7", "x = 7"]);
    assert_marks("3 + 4", Mark::Review, &["7 fifths", "7 dozens", "3 + 4", "2² = 7"]);
    assert_marks(GAUSS, Mark::Review, &["n^2 = n(n+1)/2", "n = n(n+1)/2"]);
}

#[test]
fn an_answer_that_matches_the_model_is_right() {
    assert_marks("1/(k^2 - 9)", Mark::Right, &["1/(k^2 - 9)", "1/((k - 3)(k + 3))"]);
    assert_marks("3/4", Mark::Right, &["3/4", "0.75"]);
    assert_marks("y = 2x + 1", Mark::Right, &["y = 2x + 1", "1 + 2x"]);
    let key = "Q1: How many legs have three dogs?\nanswer: 12\nQ2: Name the shape.\nanswer: kite\nQ3: Expand 2(a + 1)\nanswer: 2a + 1";
    let marked = quiz("Name,Q1,Q2,Q3\nAda,12 legs,Kite,2a+2\nBo,9,square,2a+1\n", Questions::Key(key)).expect("a quiz");
    assert_eq!(field(&marked, "mark"), "right right right wrong review wrong");
    assert!(summary(&marked).contains("the model answer is not used"));
}

#[test]
fn the_export_of_a_form_is_marked_by_its_titles() {
    let saved = "ID,Start time,Name,Total points,1. Expand 3(x + 2) (2 marks),Points - 1. Expand 3(x + 2) (2 marks),2. Solve 2x = 8,Did you enjoy it?\n\
        1,9:00,Ada,0,3x + 6,0,x = 4,yes\n2,9:01,Bo,0,3x + 2,0,4,no\n3,9:02,Cy,0,2 + 3x,0,,no\n";
    let marked = quiz(saved, Questions::Titles { column: None }).expect("a quiz");
    assert_eq!([field(&marked, "column"), field(&marked, "total")], ["E G E G E G", "3 3 1 1 0 0"]);
    insta::assert_snapshot!(render::text(&marked.page(), Colour::Plain));
}
