//! Every stated limit, in one place. Input past one of them is refused with its name.

/// Bytes in one input file.
pub const FILE_BYTES: usize = 32 << 20;

/// Characters in one formula.
pub const FORMULA_CHARS: usize = 2_000_000;

/// Brackets, calls and powers inside one another.
pub const NESTING: usize = 200;

/// Sums, products and counted letters inside one another.
pub const NESTED_SUMS: usize = 12;

/// Clauses, and links in them, in the clausal form of a claim with connectives.
pub const CLAUSES: usize = 10_000;

/// Series and products written with dots in one formula.
pub const DOTTED_SERIES: usize = 100;

/// Decimal digits in one exact number.
pub const DIGITS: u64 = 1_000_000;

/// The degree of a polynomial in one letter.
pub const DEGREE: u32 = 5_000;

/// Terms in one multiplied-out polynomial.
pub const POLYNOMIAL_TERMS: usize = 200_000;

/// Terms of a sum, a product or a recurrence that are evaluated one by one.
pub const EVALUATED_TERMS: u64 = 2_000_000;

/// Goals inside one another in the search for a proof.
pub const SEARCH_DEPTH: usize = 64;

/// Symbols in one line of a worked solution.
pub const EXPLAINED_LINE_SIZE: usize = 300;

/// Characters in one question to `solve`.
pub const QUESTION_CHARS: usize = 2_000;

/// Lines in one chain of an answer's working, and symbols in one of them.
pub const SOLUTION_LINES: usize = 40;
pub const SOLUTION_LINE_SIZE: usize = 1_000;

/// Steps of work spent on proving one line of a worked solution.
pub const EXPLAINED_STEP_WORK: u64 = 5_000_000;

/// Lemmas inside one another in a worked solution.
pub const EXPLAINED_LEMMA_DEPTH: usize = 2;

/// Nodes in one expression that the kernel works on.
pub const EXPRESSION_NODES: usize = 4_000_000;

/// Terms and facts in all the goals that wait while a certificate is checked.
pub const WAITING_TERMS: usize = 5_000_000;

/// Levels in one term of a certificate, and nodes in all that its steps name when nothing is shared.
pub const CERTIFICATE_TERM_DEPTH: usize = 1_000;
pub const CERTIFICATE_TERM_SIZE: usize = 4_000_000;

/// Symbols in one side of a claim that is exported to Lean, and the size of a numeric exponent in it.
pub const LEAN_CLAIM_SIZE: usize = 500;
pub const LEAN_EXPONENT: u32 = 256;

/// Steps spent on the Lean proof of one claim, and bytes in it.
pub const LEAN_STEPS: u64 = 5_000_000;
pub const LEAN_PROOF_BYTES: usize = 200_000;

/// Seconds spent on one claim, unless `--timeout` says otherwise.
pub const SECONDS: u64 = 10;

/// Cells in the polyominoes that are counted. The next size has more than 2⁶⁴ fixed pieces.
pub const POLYOMINO_COUNT_CELLS: usize = 35;

/// Cells in the polyominoes that are listed one by one.
pub const POLYOMINO_LIST_CELLS: usize = 12;

/// Cells in the polyominoes that are tabled by outline or classed by quarters.
pub const POLYOMINO_TABLE_CELLS: usize = 16;

/// Cells in a rectangle whose polyominoes of any size are classed by quarters.
pub const POLYOMINO_QUARTERS_AREA: usize = 32;

/// Cells in one polyomino given as a number or a drawing.
pub const POLYOMINO_PIECE_CELLS: usize = 64;

/// Terms given to `fit`.
pub const FIT_TERMS: usize = 20_000;

/// The degree of a polynomial, and the order of a recurrence, that `fit` looks for.
pub const FIT_DEGREE: usize = 24;
pub const FIT_ORDER: usize = 10;

/// Rows in a table of `expand`, and digits in all of them together.
pub const EXPANDED_ROWS: usize = 10_000;
pub const EXPANDED_DIGITS: usize = 20_000_000;

/// Significant digits that `value` gives of a decimal.
pub const SIGNIFICANT_DIGITS: usize = 10_000;

/// Characters in a proof that is marked, and in one of its lines.
pub const PROOF_CHARS: usize = 30_000;
pub const PROOF_LINE_CHARS: usize = 3_000;

/// Numbers, letters and operations in one side of a line of such a proof.
pub const PROOF_FORMULA_PARTS: usize = 2_000;

/// Cells in a sheet of answers.
pub const SHEET_CELLS: usize = 5_000_000;

/// Bytes in an Excel workbook once it is unpacked.
pub const WORKBOOK_BYTES: u64 = 256 << 20;

/// Questions in a quiz.
pub const QUIZ_QUESTIONS: usize = 500;

/// Characters in one answer on a sheet.
pub const ANSWER_CHARS: usize = 2_000;

/// Exercises on a worksheet, and variants of it.
pub const WORKSHEET_EXERCISES: usize = 200;
pub const WORKSHEET_VARIANTS: usize = 200;

/// Bytes of stack for each thread. Only the part that is used takes up memory.
pub const STACK_BYTES: usize = 64 << 20;

/// Claims checked at the same time, so that their stacks and heaps fit in 2 GB of address space.
pub const THREADS: usize = 8;

/// Bytes in one formula of a document, before and after its macros are replaced.
pub const DOCUMENT_FORMULA_BYTES: usize = 200_000;

/// Different letters in one link of a formula in a document.
pub const DOCUMENT_FORMULA_LETTERS: usize = 12;

/// Steps spent on one try at proving a link of a formula in a document.
pub const DOCUMENT_STEPS: u64 = 400_000;

/// Steps spent on refuting such a link, and as many on correcting it.
pub const ALARM_STEPS: u64 = 2_000_000;

/// Macros of a document that use one another.
pub const MACRO_DEPTH: usize = 40;

/// Files of a document that include one another.
pub const INCLUDE_DEPTH: usize = 20;

/// Readings of one included file, whose macros have changed in between.
pub const INCLUDE_REPEATS: usize = 8;

/// The limit that stopped a piece of work.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Limit {
    #[error("a number would have more than {DIGITS} digits")]
    Digits,
    #[error("a polynomial would have a degree above {DEGREE}")]
    Degree,
    #[error("a polynomial would have more than {POLYNOMIAL_TERMS} terms")]
    PolynomialTerms,
    #[error("more than {EVALUATED_TERMS} terms would have to be evaluated one by one")]
    EvaluatedTerms,
    #[error("the claim would split into more than {CLAUSES} clauses and links")]
    Clauses,
    #[error("the work is nested too deeply")]
    Nesting,
    #[error("the allowed number of steps ran out")]
    Steps,
    #[error("the time ran out")]
    Time,
}
