//! What marking a proof comes to, as JSON and as a page.

use serde_json::{Value, json};

use crate::output::render::{Block, Inline, Line, Page, Tone, prose};
use crate::trusted::expr::Claim;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// Every line was read and follows, and no part is missing.
    Sound,
    /// A number shows that a line is false, or a part is certainly missing.
    Flawed,
    /// A person must look.
    Review,
}

/// What is the matter with a line, or with the proof as a whole.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    FalseLine,
    DivisionByZero,
    NeedsLargerStart,
    MissingBase,
    FalseBase,
    WrongBase,
    WrongHypothesis,
    AssumesGoal,
    UnfinishedStep,
    ExamplesOnly,
    MissingCase,
    FalseClaim,
    // The rest are only ever grounds for review.
    Unreadable,
    Leap,
    Unclear,
}

#[derive(Clone, Debug)]
pub struct Finding {
    pub kind: Kind,
    /// None for something that is left out.
    pub line: Option<usize>,
    /// Whole sentences.
    pub message: Line,
}

#[derive(Clone, Debug)]
pub struct MarkedProof {
    /// What the proof sets out to prove, if that could be read.
    pub claim: Option<Claim>,
    /// The first thing that is certainly wrong.
    pub fault: Option<Finding>,
    /// The places that could not be settled, up to the fault.
    pub doubts: Vec<Finding>,
    /// The proof as it was typed.
    pub lines: Vec<String>,
}

impl Verdict {
    pub fn name(self) -> &'static str {
        match self {
            Self::Sound => "sound",
            Self::Flawed => "flawed",
            Self::Review => "review",
        }
    }
}

impl Kind {
    pub fn name(self) -> &'static str {
        match self {
            Self::FalseLine => "false-line",
            Self::DivisionByZero => "division-by-zero",
            Self::NeedsLargerStart => "needs-larger-start",
            Self::MissingBase => "missing-base",
            Self::FalseBase => "false-base",
            Self::WrongBase => "wrong-base",
            Self::WrongHypothesis => "wrong-hypothesis",
            Self::AssumesGoal => "assumes-goal",
            Self::UnfinishedStep => "unfinished-step",
            Self::ExamplesOnly => "examples-only",
            Self::MissingCase => "missing-case",
            Self::FalseClaim => "false-claim",
            Self::Unreadable => "unreadable",
            Self::Leap => "leap",
            Self::Unclear => "unclear",
        }
    }

    pub fn is_fault(self) -> bool {
        !matches!(self, Self::Unreadable | Self::Leap | Self::Unclear)
    }
}

impl MarkedProof {
    pub fn verdict(&self) -> Verdict {
        match (&self.fault, self.doubts.as_slice()) {
            (Some(_), _) => Verdict::Flawed,
            (None, []) => Verdict::Sound,
            (None, _) => Verdict::Review,
        }
    }

    pub fn json(&self) -> Value {
        let doubt = |it: &Finding| json!({ "line": it.line, "kind": it.kind.name(), "why": it.message.plain() });
        json!({
            "verdict": self.verdict().name(),
            "first_bad_line": self.fault.as_ref().and_then(|fault| fault.line),
            "fault": self.fault.as_ref().map(|fault| fault.message.plain()),
            "kind": self.fault.as_ref().map(|fault| fault.kind.name()),
            "reading": self.claim.as_ref().map(Claim::to_string),
            "review": self.doubts.iter().map(doubt).collect::<Vec<_>>(),
        })
    }

    /// The verdict and its grounds, under the name of the file if there is one.
    pub fn page(&self, name: Option<&str>) -> Page {
        let (tone, summary) = match self.verdict() {
            Verdict::Sound => (Tone::Good, "every line follows, and the proof is complete".into()),
            Verdict::Review => (Tone::Unsure, "no fault was found, but a person should look".into()),
            Verdict::Flawed => match self.fault.as_ref().and_then(|fault| fault.line) {
                Some(line) => (Tone::Bad, format!("the first bad line is line {line}")),
                None => (Tone::Bad, String::from("it does not prove the claim")),
            },
        };
        let name = name.map_or(Line::default(), |name| prose![Inline::Code(name.into()), ": "]);
        let head = prose![name, Inline::Verdict(tone, self.verdict().name().into()), ": ", summary];
        let claim = self.claim.iter().map(|claim| Block::Paragraph(prose!["Claim: ", claim]));
        let findings = self.doubts.iter().chain(&self.fault).map(|finding| self.entry(finding));
        Page::new(vec![Block::Entry(head, claim.chain(findings).collect())])
    }

    fn entry(&self, finding: &Finding) -> Block {
        let message = Block::Paragraph(finding.message.clone());
        match finding.line.and_then(|line| Some((line, self.lines.get(line.checked_sub(1)?)?))) {
            Some((line, text)) => {
                Block::Entry(prose![format!("Line {line}: "), Inline::Code(text.trim().into())], vec![message])
            }
            None => message,
        }
    }
}
