//! Short passages of each kind, and what must come of them.

mod alarms;
mod containers;
mod proofs;

use crate::commands::Verdict;
use crate::prose::{Document, Kind};
use crate::trusted::budget::Budget;

/// What came of one link.
#[derive(Debug)]
struct Seen {
    line: usize,
    verdict: Verdict,
    claim: String,
    /// The reading of a proof, the correction of a refutation, or else the reason.
    detail: String,
}

fn seen_in(document: Document) -> Vec<Seen> {
    let seen = |task: &super::Task| {
        let finding = task.check(&Budget::default());
        let field = match finding.verdict() {
            Verdict::Proved => "reading",
            Verdict::Refuted => "suggestion",
            _ => "reason",
        };
        let detail = finding.json()[field].as_str().unwrap_or_default().into();
        Seen { line: task.line, verdict: finding.verdict(), claim: task.text.clone(), detail }
    };
    super::tasks(document).iter().map(seen).collect()
}

fn check(kind: Kind, text: impl AsRef<[u8]>) -> Vec<Seen> {
    seen_in(Document::read_alone("sample", kind, text.as_ref()).expect("the sample can be read"))
}

/// The line and the verdict of each link that was not skipped.
fn verdicts(seen: &[Seen]) -> Vec<(usize, Verdict)> {
    seen.iter().filter(|it| it.verdict != Verdict::Skipped).map(|it| (it.line, it.verdict)).collect()
}

/// The passages of a list, which has an empty line between each two and comments after `%%`.
fn passages(list: &str) -> impl Iterator<Item = (Kind, &str)> {
    let blocks = list.split("\n\n").map(str::trim).filter(|block| !block.is_empty() && !block.starts_with("%%"));
    blocks.map(|block| block.strip_prefix("text: ").map_or((Kind::Latex, block), |plain| (Kind::Text, plain)))
}
