//! What all answers have in common: a verdict, JSON and a page; or else a fault in the question.

use std::collections::BTreeMap;

use serde_json::{Value as Json, json};

use crate::output::render::{Block, Diagnostic, Inline, Line, Page, Tone, prose};
use crate::output::wording::{Language, Wording, say, wording};
use crate::read::{ReadError, Span};
use crate::trusted::limits::Limit;

wording! { Say {
    Proved: "proved", "démontrée";
    Computed: "computed", "calculée";
    Conjecture: "conjecture", "conjecture";
    Refuted: "refuted", "fausse";
    Unknown: "unknown", "indéterminée";
    None: "none", "aucune";
    Skipped: "skipped", "ignorée";
    Error: "error", "erreur";
    Labelled: "{0}: {1}", "{0} : {1}";
    NoClaims: "no claims were found", "aucune formule n’a été trouvée";
} }

/// What came of a question.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Verdict {
    /// The kernel accepted a proof for the whole domain.
    Proved,
    /// True by an enumeration or a calculation outside the kernel.
    Computed,
    /// A rule fits the terms, and is not proved.
    Conjecture,
    /// A point of the domain fails.
    Refuted,
    /// Neither a proof nor a counterexample was found.
    Unknown,
    /// No rule fits the terms.
    None,
    /// A formula of a document is not a claim.
    Skipped,
    /// The claim has no meaning, or passes a stated limit.
    Error,
}

impl Verdict {
    /// The verdict as JSON spells it.
    pub fn word(self) -> &'static str {
        self.wording().english
    }

    fn wording(self) -> Wording {
        match self {
            Self::Proved => Say::Proved,
            Self::Computed => Say::Computed,
            Self::Conjecture => Say::Conjecture,
            Self::Refuted => Say::Refuted,
            Self::Unknown => Say::Unknown,
            Self::None => Say::None,
            Self::Skipped => Say::Skipped,
            Self::Error => Say::Error,
        }
    }

    /// `9 proved`, `2 errors`
    pub(crate) fn counted(self, count: usize, language: Language) -> String {
        let is_plural = count > 1 && (self == Self::Error || language == Language::French);
        format!("{count} {}{}", language.text(self.wording()), if is_plural { "s" } else { "" })
    }

    pub(crate) fn tone(self) -> Tone {
        match self {
            Self::Proved | Self::Computed => Tone::Good,
            Self::Refuted | Self::Error => Tone::Bad,
            Self::Conjecture | Self::Unknown | Self::None | Self::Skipped => Tone::Unsure,
        }
    }

    /// The first line of an answer: `proved: 1 + 1 = 2`.
    pub(crate) fn of(self, subject: impl Into<Line>) -> Line {
        self.of_in(subject, Language::English)
    }

    pub(crate) fn of_in(self, subject: impl Into<Line>, language: Language) -> Line {
        language.line(say!(Labelled, Inline::Verdict(self.tone(), language.text(self.wording())), subject.into()))
    }
}

/// An answer, ready for any format.
#[derive(Clone, Debug)]
pub struct Report {
    pub verdict: Verdict,
    /// One object for each line of output.
    pub json: Vec<Json>,
    pub page: Page,
}

impl Report {
    /// An answer that is one line, with some lines of detail below it.
    pub(super) fn brief(verdict: Verdict, json: Json, subject: impl Into<Line>, details: Vec<Line>) -> Self {
        Self { verdict, json: vec![json], page: Page::new(vec![entry(verdict.of(subject), details)]) }
    }
}

pub(super) fn entry(head: Line, details: Vec<Line>) -> Block {
    let details = (!details.is_empty()).then(|| Block::Paragraph(Line::joined(details, Inline::Break)));
    Block::Entry(head, details.into_iter().collect())
}

/// Bad input, or a stated limit passed.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fault {
    pub message: String,
    /// The place in the question, where the fault has one.
    pub span: Option<Span>,
    pub hint: Option<String>,
}

impl Fault {
    pub fn new(message: impl ToString) -> Self {
        Self { message: message.to_string(), span: None, hint: None }
    }

    pub fn hint(self, hint: impl Into<String>) -> Self {
        Self { hint: Some(hint.into()), ..self }
    }

    pub fn json(&self) -> Json {
        json!({"verdict": Verdict::Error.word(), "reason": self.message, "hint": self.hint})
    }

    /// The fault, underlined in the text that it is about.
    pub fn diagnostic<'a>(&self, source: &'a str) -> Diagnostic<'a> {
        let notes = self.hint.iter().map(|hint| ("hint", hint.clone())).collect();
        let source = if self.span.is_some() { source } else { "" };
        Diagnostic { notes, ..Diagnostic::error(&self.message, source, self.span.clone().unwrap_or_default()) }
    }

    pub fn page(&self, source: &str) -> Page {
        let place = self.span.clone().and_then(|span| source.get(span)).filter(|place| !place.trim().is_empty());
        let place = place.map(|place| prose!["at ", Inline::Code(shortened(place))]);
        let whole = (!source.is_empty()).then(|| prose!["in ", Inline::Code(shortened(source))]);
        let hint = self.hint.as_ref().map(|hint| prose!["hint: ", hint]);
        Page::new(vec![entry(Verdict::Error.of(&self.message), [place, whole, hint].into_iter().flatten().collect())])
    }
}

fn shortened(text: &str) -> String {
    text.char_indices().nth(200).map_or_else(|| text.into(), |(end, _)| format!("{}…", &text[..end]))
}

impl From<ReadError> for Fault {
    fn from(error: ReadError) -> Self {
        Self { message: error.to_string(), span: Some(error.span), hint: error.hint.map(|hint| hint.to_string()) }
    }
}

impl From<Limit> for Fault {
    fn from(limit: Limit) -> Self {
        Self::new(format!("past a limit: {limit}"))
    }
}

/// How many answers had each verdict.
#[derive(Clone, Debug, Default)]
pub struct Tally(BTreeMap<Verdict, usize>);

impl Tally {
    pub fn add(&mut self, verdict: Verdict) {
        *self.0.entry(verdict).or_default() += 1;
    }

    pub fn total(&self) -> usize {
        self.0.values().sum()
    }

    /// `9 proved, 1 refuted, 2 errors`
    pub fn summary(&self) -> Line {
        self.summary_in(Language::English)
    }

    pub fn summary_in(&self, language: Language) -> Line {
        let part =
            |(verdict, count): (&Verdict, &usize)| Inline::Verdict(verdict.tone(), verdict.counted(*count, language));
        if self.0.is_empty() { language.line(Say::NoClaims) } else { Line::joined(self.0.iter().map(part), ", ") }
    }
}
