//! The marks that are given as the work is read, and the result that they come to.

use std::collections::BTreeMap;

use itertools::Itertools;

use super::wording::{Named, Say};
use crate::output::render::Line;
use crate::output::wording::{Language, Phrase, Wording, say};
use crate::terms::order::InOrder;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// Every line was read and follows, and the question is finished.
    Sound,
    /// Every line was read, and a number shows that one is false, or a part is certainly missing.
    Flawed,
    /// A person must look.
    Review,
}

/// What is the matter with a line, or with the work as a whole.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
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
    LostSolution,
    ExtraneousSolution,
    SignNotTurned,
    // The rest are only ever grounds for review.
    Unreadable,
    Leap,
    Unclear,
    Unfinished,
}

#[derive(Clone, Debug)]
pub struct Finding {
    pub kind: Kind,
    /// None for something that is left out.
    pub line: Option<usize>,
    /// Whole sentences.
    pub message: Line,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LineMark {
    Tick,
    Cross,
    Query,
}

#[derive(Clone, Debug)]
pub struct MarkedLine {
    /// From 1.
    pub number: usize,
    pub text: String,
    /// None for the question, and for a line that asserts no formula.
    pub mark: Option<LineMark>,
    /// The earlier slip that this line follows from.
    pub follows_from: Option<usize>,
    pub why: Line,
}

/// How the question was read.
#[derive(Clone, Debug)]
pub struct Asked {
    pub task: &'static str,
    /// In the explicit form.
    pub reading: String,
    pub shown: Line,
}

#[derive(Clone, Debug)]
pub struct MarkedProof {
    pub question: Option<Asked>,
    /// The first thing that is certainly wrong.
    pub fault: Option<Finding>,
    /// The places that could not be settled, up to the fault.
    pub doubts: Vec<Finding>,
    /// The lines that are not blank.
    pub lines: Vec<MarkedLine>,
    /// What is said of the work as a whole.
    pub comments: Vec<Line>,
    /// Whether the working gets as far as an answer or the goal, right or wrong.
    pub is_finished: bool,
    pub language: Language,
}

impl Verdict {
    pub fn name(self) -> &'static str {
        self.wording().english
    }

    pub(super) fn wording(self) -> Wording {
        match self {
            Self::Sound => Say::Sound,
            Self::Flawed => Say::Flawed,
            Self::Review => Say::Review,
        }
    }
}

impl LineMark {
    pub fn name(self) -> &'static str {
        match self {
            Self::Tick => "tick",
            Self::Cross => "cross",
            Self::Query => "query",
        }
    }
}

impl Kind {
    /// Its name in JSON, and in words.
    pub(super) fn names(self) -> (&'static str, Wording) {
        match self {
            Self::FalseLine => ("false-line", Named::FalseLine),
            Self::DivisionByZero => ("division-by-zero", Named::DivisionByZero),
            Self::NeedsLargerStart => ("needs-larger-start", Named::NeedsLargerStart),
            Self::MissingBase => ("missing-base", Named::MissingBase),
            Self::FalseBase => ("false-base", Named::FalseBase),
            Self::WrongBase => ("wrong-base", Named::WrongBase),
            Self::WrongHypothesis => ("wrong-hypothesis", Named::WrongHypothesis),
            Self::AssumesGoal => ("assumes-goal", Named::AssumesGoal),
            Self::UnfinishedStep => ("unfinished-step", Named::UnfinishedStep),
            Self::ExamplesOnly => ("examples-only", Named::ExamplesOnly),
            Self::MissingCase => ("missing-case", Named::MissingCase),
            Self::FalseClaim => ("false-claim", Named::FalseClaim),
            Self::LostSolution => ("lost-solution", Named::LostSolution),
            Self::ExtraneousSolution => ("extraneous-solution", Named::ExtraneousSolution),
            Self::SignNotTurned => ("sign-not-turned", Named::SignNotTurned),
            Self::Unreadable => ("unreadable", Named::Unreadable),
            Self::Leap => ("leap", Named::Leap),
            Self::Unclear => ("unclear", Named::Unclear),
            Self::Unfinished => ("unfinished", Named::Unfinished),
        }
    }

    pub fn name(self) -> &'static str {
        self.names().0
    }

    pub fn is_fault(self) -> bool {
        !matches!(self, Self::Unreadable | Self::Leap | Self::Unclear | Self::Unfinished)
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
}

#[derive(Default)]
pub struct Marks {
    pub language: Language,
    pub findings: Vec<Finding>,
    /// The lines that were accepted, each with the slip that it follows from, if any.
    ticks: BTreeMap<usize, Option<usize>>,
    /// What is worth saying, but costs nothing.
    remarks: Vec<(Option<usize>, Line)>,
    pub is_finished: bool,
}

impl Marks {
    pub fn new(language: Language) -> Self {
        Self { language, ..Self::default() }
    }

    pub fn tick(&mut self, line: usize, follows_from: Option<usize>) {
        let slip = self.ticks.entry(line).or_default();
        *slip = slip.or(follows_from);
    }

    pub fn note(&mut self, line: impl Into<Option<usize>>, kind: Kind, sentences: impl IntoIterator<Item = Phrase>) {
        let line = line.into();
        if !self.findings.iter().any(|old| old.line == line && old.kind == kind) {
            let message = Line::joined(sentences.into_iter().map(|it| self.language.line(it)), " ");
            self.findings.push(Finding { kind, line, message });
        }
    }

    pub fn remark(&mut self, line: impl Into<Option<usize>>, sentence: Phrase) {
        self.remarks.push((line.into(), self.language.line(sentence)));
    }

    pub fn has(&self, kind: Kind) -> bool {
        self.findings.iter().any(|finding| finding.kind == kind)
    }

    pub fn has_fault(&self) -> bool {
        self.findings.iter().any(|finding| finding.kind.is_fault())
    }

    /// With a line unread, no fault is certain: that line may have given the others another meaning.
    pub fn result<'a>(self, question: Option<Asked>, lines: impl Iterator<Item = &'a str>) -> MarkedProof {
        let is_understood = !self.has(Kind::Unreadable);
        let said = |line: Option<usize>| {
            let findings = self.findings.iter().filter(move |it| it.line == line).map(|it| it.message.clone());
            findings
                .chain(self.remarks.iter().filter(move |it| it.0 == line).map(|it| it.1.clone()))
                .unique_by(Line::plain)
        };
        let marked = |(number, text): (usize, &str)| {
            let kinds = self.findings.iter().filter(|it| it.line == Some(number)).map(|it| it.kind).collect_vec();
            let mark = match kinds.iter().any(|kind| kind.is_fault()) {
                true if is_understood => Some(LineMark::Cross),
                _ if !kinds.is_empty() => Some(LineMark::Query),
                _ => self.ticks.contains_key(&number).then_some(LineMark::Tick),
            };
            let follows_from =
                self.ticks.get(&number).copied().flatten().filter(|slip| kinds.is_empty() && *slip < number);
            let carried = follows_from.map(|slip| self.language.line(say!(FollowsFromSlip, slip.to_string())));
            MarkedLine {
                number,
                text: text.into(),
                mark,
                follows_from,
                why: Line::joined(said(Some(number)).chain(carried), " "),
            }
        };
        let lines = (1..).zip(lines).filter(|(_, text)| !text.trim().is_empty()).map(marked).collect();
        let place = |finding: &Finding| finding.line.unwrap_or(usize::MAX);
        let mut doubts = self.findings.iter().cloned().in_order_of(place).collect_vec();
        let fault = doubts.iter().find(|it| it.kind.is_fault() && is_understood).cloned();
        doubts.retain(|doubt| fault.as_ref().is_none_or(|fault| !doubt.kind.is_fault() && place(doubt) < place(fault)));
        let comments = said(None).collect();
        MarkedProof { question, fault, doubts, lines, comments, is_finished: self.is_finished, language: self.language }
    }
}
