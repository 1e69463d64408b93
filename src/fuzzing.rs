//! What must hold of any input, as the targets in `fuzz/` assert it. The tests run the same checks on `fuzz/seeds`.

use crate::classroom;
use crate::commands::{self, Fault, Spelling};
use crate::explain::{self, Language};
use crate::export::certificate::recheck;
use crate::output::print;
use crate::output::render::{self, Colour};
use crate::prose::{Document, Kind};
use crate::prove;
use crate::read;
use crate::trusted::budget::Budget;

/// Few, so that most of the time goes to the parsers.
const STEPS: u64 = 3_000;

const KINDS: [Kind; 9] = [
    Kind::Latex,
    Kind::Markdown,
    Kind::Notebook,
    Kind::Xml,
    Kind::Html,
    Kind::Word,
    Kind::Text,
    Kind::Rst,
    Kind::Typst,
];

/// An error points into the text; a claim can be printed, read back and answered.
pub fn formula(text: &str) {
    let reading = match read::formula(text) {
        Ok(reading) => reading,
        Err(error) => {
            assert!(text.get(error.span.clone()).is_some(), "the error lies outside the text");
            Fault::from(error).diagnostic(text).rendered(Colour::Plain);
            return;
        }
    };
    let explicit = reading.value.to_string();
    if let Ok(again) = read::formula(&explicit) {
        assert!(again.value == reading.value, "`{explicit}` reads back as `{}`", again.value);
    }
    let checked = commands::check_formula(&reading, &Budget::steps(STEPS));
    checked.json();
    render::text(&checked.page(), Colour::Plain);
    render::html(&checked.page());
}

/// As [`formula`], for LaTeX, and then for the LaTeX that sissa writes of it.
pub fn latex(text: &str) {
    formula(text);
    if let Ok(reading) = read::formula(text) {
        formula(&print::latex(&reading.value.statement));
    }
}

/// Every other command that takes a formula ends, with an answer or a fault.
pub fn commands(text: &str) {
    let budget = || Budget::steps(10 * STEPS);
    let reports = [
        read::claim(text).ok().and_then(|reading| explain::answer(&reading, None, Language::English, &budget()).ok()),
        commands::find(text, &budget()).ok(),
        commands::value(text, Spelling::default(), &budget()).ok(),
        commands::expand(text, "", Some(4), &budget()).ok().map(|expansion| expansion.report),
        commands::fit(text, None, Default::default(), &budget()).ok(),
    ];
    for report in reports.into_iter().flatten() {
        render::text(&report.page, Colour::Plain);
        render::latex(&report.page);
    }
}

/// A pupil's proof is marked or refused.
pub fn proof(text: &str) {
    if let Ok(marked) = classroom::mark_proof(text, Default::default(), &Budget::steps(10 * STEPS)) {
        render::text(&marked.page(None), Colour::Plain);
    }
}

/// Each formula is checked and reported. The last byte gives the kind of document.
pub fn document(bytes: &[u8]) {
    let Some((last, bytes)) = bytes.split_last() else { return };
    let kind = KINDS[usize::from(last % 16) % KINDS.len()];
    for task in Document::read_alone("input", kind, bytes).map(crate::documents::tasks).unwrap_or_default() {
        let finding = task.check(&Budget::steps(STEPS));
        finding.json();
        finding.diagnostic().rendered(Colour::Plain);
    }
}

/// What is accepted has no counterexample.
pub fn certificate(line: &str) {
    if let Ok(rechecked) = recheck(line, &Budget::steps(100 * STEPS)) {
        let claim = &rechecked.claim;
        let verdict = prove::decide_formula(claim, &Budget::steps(STEPS)).verdict;
        assert!(!matches!(verdict, prove::Verdict::Refuted(_)), "`{claim}` is accepted, and is false");
    }
}

#[cfg(test)]
mod tests {
    use std::fs;
    use std::path::Path;

    fn seeds(target: &str) -> Vec<Vec<u8>> {
        let folder = fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("fuzz/seeds").join(target)).unwrap();
        folder.map(|entry| fs::read(entry.unwrap().path()).unwrap()).collect()
    }

    #[test]
    fn the_seeds_pass() {
        seeds("document").iter().for_each(|seed| super::document(seed));
        let texts = |target| seeds(target).into_iter().map(|seed| String::from_utf8(seed).unwrap());
        texts("plain").for_each(|seed| super::formula(&seed));
        texts("latex").for_each(|seed| super::latex(&seed));
        texts("commands").for_each(|seed| super::commands(&seed));
        texts("proof").for_each(|seed| super::proof(&seed));
        texts("certificate").for_each(|seed| super::certificate(&seed));
    }
}
