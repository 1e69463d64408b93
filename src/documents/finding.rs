//! What came of one link, as JSON, as a page, as a compiler's message and as an annotation for GitHub.

use serde_json::{Value as Json, json};

use super::Task;
use super::judge::Skip;
use crate::commands::{self, Checked, Verdict};
use crate::output::print;
use crate::output::render::{Block, Diagnostic, Inline, Line, Page, Severity, prose};
use crate::output::wording::{Language, say, wording};
use crate::prose::Span;
use crate::prove::Change;
use crate::trusted::expr::{Claim, Formula};

wording! { Say {
    Write: "write: {0}", "écrire : {0}";
} }

pub struct Finding<'a> {
    pub task: &'a Task,
    /// The answer, or why it was skipped.
    pub answer: Result<Checked<Formula>, Skip>,
    /// The correction, in the notation of the document.
    pub suggestion: Option<String>,
}

impl<'a> Finding<'a> {
    pub(super) fn skipped(task: &'a Task, reason: Skip) -> Self {
        Self { task, answer: Err(reason), suggestion: None }
    }

    pub(super) fn checked(task: &'a Task, checked: Checked<Formula>, repaired: Option<String>) -> Self {
        let written = |math: print::Math| if task.is_latex { print::latex(math) } else { print::text(math) };
        let suggestion = match &checked.finding {
            commands::Finding::Refuted(counterexample) => repaired.or_else(|| {
                counterexample.correction.as_ref().map(|correction| match correction.change {
                    Change::Condition(_) => {
                        written(Claim { definitions: Vec::new(), ..correction.claim.clone() }.into())
                    }
                    Change::Formula | Change::Relation => written((&correction.claim.statement).into()),
                })
            }),
            _ => repaired,
        };
        Self { task, answer: Ok(checked), suggestion }
    }

    pub fn verdict(&self) -> Verdict {
        self.answer.as_ref().map_or(Verdict::Skipped, Checked::verdict)
    }

    /// Whether the author should see it without asking: a false formula, or something that could not be read at all.
    pub fn is_alarm(&self) -> bool {
        self.verdict() == Verdict::Refuted || self.task.is_fault
    }

    pub fn json(&self) -> Json {
        let Task { source, line, span, text, .. } = self.task;
        let mut object = json!({"file": source.name, "line": line, "span": [span.start, span.end], "claim": text});
        let answer = match &self.answer {
            Ok(checked) => checked.json(),
            Err(reason) => json!({"verdict": self.verdict().word(), "reason": reason.to_string()}),
        };
        for (field, value) in answer.as_object().into_iter().flatten() {
            object[field] = value.clone();
        }
        if let Some(landmark) = source.landmark(span.start) {
            object["place"] = landmark.to_string().into();
        }
        if let Some(suggestion) = &self.suggestion {
            object["suggestion"] = suggestion.as_str().into();
        }
        object
    }

    /// `chapter.tex:12`, or `chapter.docx, under “Sums”, after “we find that”`.
    fn place(&self) -> String {
        let Task { source, line, span, .. } = self.task;
        let name = &source.name;
        source.landmark(span.start).map_or_else(|| format!("{name}:{line}"), |landmark| format!("{name}, {landmark}"))
    }

    /// The bytes of its source to underline.
    pub fn underlined(&self) -> Span {
        self.task.underlined.clone()
    }

    /// The reason, or for a proof the claim as it was read.
    fn summary(&self) -> String {
        match &self.answer {
            Ok(checked) => checked.reason().unwrap_or_else(|| {
                let provisos = checked.provisos().iter().map(|proviso| proviso.condition.clone());
                print::text(checked.reading.given(provisos))
            }),
            Err(reason) => reason.to_string(),
        }
    }

    /// One line, for a list of all the formulas.
    pub fn brief(&self) -> Line {
        let typed = if self.verdict() == Verdict::Proved {
            Line::default()
        } else {
            prose![Inline::Code(shortened(&self.task.text)), ": "]
        };
        prose![self.place(), ": ", self.verdict().of(prose![typed, self.summary()])]
    }

    /// The formula underlined in its source.
    pub fn diagnostic(&self) -> Diagnostic<'_> {
        let (source, span) = (&self.task.source, &self.task.underlined);
        let lines = source.line_span(span.start).start..source.line_span(span.end).end;
        let mut diagnostic = Diagnostic {
            file: Some(&source.name),
            first_line: source.line(span.start),
            ..Diagnostic::error(
                self.summary(),
                &source.text[lines.clone()],
                span.start - lines.start..span.end - lines.start,
            )
        };
        if source.landmark(span.start).is_some() {
            (diagnostic.file, diagnostic.first_line) = (None, 1);
            diagnostic.notes.push(("in", self.place()));
        }
        match &self.answer {
            Ok(checked) => {
                diagnostic.name = Some(self.verdict().word());
                diagnostic.notes.push(("read as", print::text(&checked.reading)));
                diagnostic.notes.extend(self.suggestion.iter().map(|suggestion| ("correction", suggestion.clone())));
            }
            Err(_) => diagnostic.severity = Severity::Warning,
        }
        diagnostic
    }

    pub fn page(&self, language: Language) -> Page {
        let place = prose![Inline::Code(self.place()), ": ", Inline::Code(shortened(&self.task.text))];
        let suggestion = self
            .suggestion
            .as_ref()
            .map(|text| prose![Inline::Break, language.line(say!(Write, Inline::Code(text.clone())))]);
        match &self.answer {
            Ok(checked) => checked.page_in(prose![place, suggestion.unwrap_or_default()], language),
            Err(reason) => Page::new(vec![Block::Entry(
                self.verdict().of_in(reason.to_string(), language),
                vec![Block::Paragraph(place)],
            )]),
        }
    }

    /// The message of an annotation, with the correction on a line of its own.
    pub fn annotation(&self) -> String {
        let suggestion = self.suggestion.as_ref().map(|text| format!("\ncorrection: {text}"));
        format!("{}: {}{}", shortened(&self.task.text), self.summary(), suggestion.unwrap_or_default())
    }
}

fn shortened(text: &str) -> String {
    text.char_indices().nth(200).map_or_else(|| text.into(), |(end, _)| format!("{}…", &text[..end]))
}
