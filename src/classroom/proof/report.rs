//! Marked work as JSON and as a page, and the summary of a class.

use itertools::Itertools;
use serde_json::{Value, json};

use super::marks::{Finding, LineMark, MarkedLine, MarkedProof, Verdict};
use super::wording::Say;
use crate::output::render::{Align, Block, Inline, Line, Page, Table, Tone, prose};
use crate::output::wording::{Language, say};
use crate::terms::order::InOrder;

/// The pupils who are named beside a common fault.
const MOST_NAMES: usize = 6;

impl MarkedProof {
    pub fn json(&self) -> Value {
        let doubt = |it: &Finding| json!({ "line": it.line, "kind": it.kind.name(), "why": it.message.plain() });
        let line = |it: &MarkedLine| {
            let (mark, why) = (it.mark.map(LineMark::name), Some(it.why.plain()).filter(|why| !why.is_empty()));
            json!({ "line": it.number, "text": it.text, "mark": mark, "follows_from": it.follows_from, "why": why })
        };
        json!({
            "verdict": self.verdict().name(),
            "first_bad_line": self.fault.as_ref().and_then(|fault| fault.line),
            "fault": self.fault.as_ref().map(|fault| fault.message.plain()),
            "kind": self.fault.as_ref().map(|fault| fault.kind.name()),
            "task": self.question.as_ref().map(|question| question.task),
            "reading": self.question.as_ref().map(|question| &question.reading),
            "finished": self.is_finished,
            "review": self.doubts.iter().map(doubt).collect_vec(),
            "lines": self.lines.iter().map(line).collect_vec(),
            "comments": self.comments.iter().map(Line::plain).collect_vec(),
        })
    }

    /// The verdict and every line with its mark, under the name of the file if there is one.
    pub fn page(&self, name: Option<&str>) -> Page {
        let language = self.language;
        let (tone, summary) = match (self.verdict(), self.fault.as_ref().and_then(|fault| fault.line)) {
            (Verdict::Sound, _) => (Tone::Good, say!(AllFollows)),
            (Verdict::Review, _) => (Tone::Unsure, say!(PersonShouldLook)),
            (Verdict::Flawed, Some(line)) => (Tone::Bad, say!(FirstBadLine, line.to_string())),
            (Verdict::Flawed, None) => (Tone::Bad, say!(PartMissing)),
        };
        let verdict = Inline::Verdict(tone, language.text(self.verdict().wording()));
        let head = language.line(say!(Titled, verdict, language.line(summary)));
        let head = name.map_or(head.clone(), |name| language.line(say!(Titled, Inline::Code(name.into()), head)));
        let question = self.question.iter().map(|question| Block::Paragraph(question.shown.clone()));
        let width = self.lines.last().map_or(0, |last| last.number.to_string().len());
        let mut lines = Vec::new();
        for (is_noted, group) in &self.lines.iter().chunk_by(|line| !line.why.0.is_empty()) {
            let shown = group.map(|line| (line.shown(width), line.why.clone()));
            if is_noted {
                lines.extend(shown.map(|(line, why)| Block::Entry(line, vec![Block::Paragraph(why)])));
            } else {
                lines.push(Block::Paragraph(Line::joined(shown.map(|(line, _)| line), Inline::Break)));
            }
        }
        let comments = self.comments.iter().cloned().map(Block::Paragraph);
        let blocks = vec![Block::Entry(head, question.chain(lines).chain(comments).collect())];
        Page { language: Some(language.tag()), ..Page::new(blocks) }
    }
}

impl MarkedLine {
    fn shown(&self, width: usize) -> Line {
        let mark = match self.mark {
            Some(LineMark::Tick) => Inline::Verdict(Tone::Good, "✓".into()),
            Some(LineMark::Cross) => Inline::Verdict(Tone::Bad, "✗".into()),
            Some(LineMark::Query) => Inline::Verdict(Tone::Unsure, "?".into()),
            None => Inline::Text("·".into()),
        };
        prose![format!("{:0width$} ", self.number), mark, " ", Inline::Code(self.text.trim().into())]
    }
}

/// The count of each verdict, and the first faults that the most pupils share.
pub fn class_summary(class: &[(String, MarkedProof)], language: Language) -> Page {
    let count = |verdict| class.iter().filter(|(_, marked)| marked.verdict() == verdict).count().to_string();
    let total = say!(
        ClassTotal,
        count(Verdict::Sound),
        count(Verdict::Flawed),
        count(Verdict::Review),
        class.len().to_string()
    );
    let mut page = Page::new(vec![Block::Paragraph(language.line(total))]);
    let faults = class.iter().filter_map(|(name, marked)| Some((marked.fault.as_ref()?.kind, name)));
    let groups =
        faults.into_group_map().into_iter().in_order_of(|(kind, names)| (std::cmp::Reverse(names.len()), kind.name()));
    let rows = groups.map(|(kind, names)| {
        let shown = names.iter().take(MOST_NAMES).map(|name| prose![Inline::Code((*name).clone())]);
        let who = Line::joined(shown.chain((names.len() > MOST_NAMES).then(|| "…".into())), ", ");
        vec![names.len().to_string().into(), language.line(kind.names().1), who]
    });
    let header = [Say::Pupils, Say::Fault, Say::Who].map(|title| language.line(title)).into();
    let table = Table { align: vec![Align::Right, Align::Left, Align::Left], ..Table::new(header, rows.collect()) };
    if !table.rows.is_empty() {
        page.paragraph(language.line(Say::CommonFaults));
        page.push(Block::Table(table));
    }
    Page { language: Some(language.tag()), ..page }
}
