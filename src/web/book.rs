//! Documents and lists of claims that are dropped on the page, checked as one book.

use std::collections::BTreeMap;

use itertools::Itertools;
use serde::Deserialize;

use super::card::{self, Card};
use super::session::Session;
use crate::commands::{self, Fault, Tally, Verdict};
use crate::documents::{self, Summary};
use crate::output::render::{self, Block, Inline, Line, Page, Tone, prose};
use crate::output::wording::{Language, say, wording};
use crate::prose::{self, Error, InMemory, Kind};
use crate::read;

wording! { Say {
    Pasted: "pasted", "collé";
    OtherKind: "{0} is not a kind of document that can be checked", "{0} n’est pas un type de document vérifiable";
    NoneRead: "none of these files is of a kind that can be checked", "aucun de ces fichiers n’est d’un type vérifiable";
    Kinds: "the kinds are {0}, and sissa for a list of claims", "les types lus sont {0}, et sissa pour une liste d’énoncés";
    NotText: "{0} is not a text file", "{0} n’est pas un fichier texte";
    TypeIt: "a picture cannot be read: type or paste its text", "une image ne peut pas être lue : saisissez ou collez son texte";
    BadWord: "{0} is damaged, or is not a Word file", "{0} est abîmé, ou n’est pas un fichier Word";
    SaveAgain: "open it in Word, and save it again as .docx", "ouvrez-le dans Word, et enregistrez-le de nouveau en .docx";
    ToCorrect: "To correct", "À corriger";
    Files: "{0} files were read.", "{0} fichiers ont été lus.";
} }

/// One of the files whose bytes come with a request.
#[derive(Deserialize)]
pub struct Listed {
    name: String,
    size: usize,
    /// Why the browser could not read it.
    fault: Option<String>,
}

/// The text of a file, to go into a box.
pub fn text_of(name: &str, bytes: &[u8], language: Language) -> Result<String, Fault> {
    if Kind::of(name) == Some(Kind::Word) {
        let files = InMemory(&[(name, bytes)]);
        let document = prose::volumes(&[(name.into(), Kind::Word)], &files).pop().map(|volume| volume.read(&files));
        let document = document.transpose().map_err(|error| unreadable(name, error, language))?;
        return Ok(document
            .iter()
            .flat_map(|it| it.sources.first())
            .map(|source| source.text.lines().map(str::trim_end).join("\n"))
            .collect());
    }
    let not_text = |_| Fault::new(language.text(say!(NotText, name))).hint(language.text(Say::TypeIt));
    read::decode(bytes).map(String::from).map_err(not_text)
}

fn unreadable(name: &str, error: Error, language: Language) -> Fault {
    match error {
        Error::Word(_) => Fault::new(language.text(say!(BadWord, name))).hint(language.text(Say::SaveAgain)),
        Error::File(message) => Fault::new(message),
        error => Fault::new(format!("{name}: {error}")),
    }
}

/// With no files listed, the bytes are pasted text.
pub fn check(listed: &[Listed], mut bytes: &[u8], session: &Session) -> Result<Card, Fault> {
    let language = session.language;
    let (mut report, mut files, mut wanted) = (Report::default(), Vec::new(), Vec::new());
    let pasted = language.text(Say::Pasted);
    if listed.is_empty() {
        files.push((pasted.as_str(), bytes));
        wanted.push((pasted.clone(), kind_of_pasted(&String::from_utf8_lossy(bytes))));
    }
    for Listed { name, size, fault } in listed {
        let own = bytes.split_off(..*size).unwrap_or_default();
        files.push((name, own));
        match Kind::of(name) {
            Some(_) if fault.is_some() => report.faults.extend(fault.iter().map(Fault::new)),
            Some(kind) => wanted.push((name.clone(), kind)),
            None if name.to_lowercase().ends_with(".sissa") => report.add_claims(name, own, session),
            // These are read for their macros.
            None if name.ends_with(".sty") || name.ends_with(".cls") => {}
            None => report.summary.pass_over(name),
        }
    }
    let (files, mut tasks) = (InMemory(&files), Vec::new());
    for volume in prose::volumes(&wanted, &files) {
        match volume.read(&files) {
            Ok(document) => {
                report.files += document.sources.len();
                tasks.extend(documents::tasks(document));
            }
            Err(error) if error.is_of_another_kind() => report.summary.pass_over(&volume.name),
            Err(error) => report.faults.push(unreadable(&volume.name, error, language)),
        }
    }
    if report.files == 0 {
        let none = if let [only] = listed { say!(OtherKind, &only.name) } else { say!(NoneRead) };
        let of_other_kinds = || Fault::new(language.text(none)).hint(language.text(say!(Kinds, Kind::ENDINGS)));
        return Err(report.faults.into_iter().next().unwrap_or_else(of_other_kinds));
    }
    let findings = session.each(&tasks, |task, budget| task.check(budget));
    // A file is read again where its macros have changed, which most of its formulas do not feel.
    for finding in
        findings.iter().unique_by(|it| (&it.task.source.name, it.task.span.clone(), &it.task.text, it.verdict().word()))
    {
        report.summary.add(finding);
        report.add(finding.verdict(), finding.is_alarm(), finding.page(language));
    }
    Ok(report.card(language))
}

fn kind_of_pasted(text: &str) -> Kind {
    if [r"\documentclass", r"\begin{", r"\section", r"\(", r"\["].iter().any(|sign| text.contains(sign)) {
        Kind::Latex
    } else if text.matches('$').count() > 1 {
        Kind::Markdown
    } else {
        Kind::Text
    }
}

#[derive(Default)]
struct Report {
    /// How many were read.
    files: usize,
    faults: Vec<Fault>,
    tally: Tally,
    summary: Summary,
    alarms: Page,
    others: BTreeMap<Verdict, Page>,
}

impl Report {
    fn add(&mut self, verdict: Verdict, is_alarm: bool, page: Page) {
        self.tally.add(verdict);
        let group = if is_alarm { &mut self.alarms } else { self.others.entry(verdict).or_default() };
        group.blocks.extend(page.blocks);
    }

    fn add_claims(&mut self, name: &str, bytes: &[u8], session: &Session) {
        let text = match text_of(name, bytes, session.language) {
            Ok(text) => text,
            Err(fault) => return self.faults.push(fault),
        };
        self.files += 1;
        let checked = session.each(&read::spec(&text), |entry, budget| {
            let place =
                prose![Inline::Code(format!("{name}:{}", entry.line)), " ", entry.name.clone().unwrap_or_default()];
            match entry.reading.as_ref().map(|reading| commands::check_formula(reading, budget)) {
                Ok(checked) => (checked.verdict(), checked.page_in(place, session.language)),
                Err(error) => {
                    let entry = Block::Entry(Verdict::Error.of(error.to_string()), vec![Block::Paragraph(place)]);
                    (Verdict::Error, Page::new(vec![entry]))
                }
            }
        });
        checked.into_iter().for_each(|(verdict, page)| self.add(verdict, verdict.tone() == Tone::Bad, page));
    }

    /// The totals, what the author should see, and then the rest by verdict.
    fn card(mut self, language: Language) -> Card {
        for fault in std::mem::take(&mut self.faults) {
            self.add(Verdict::Error, true, fault.page(""));
        }
        let files = (self.files > 1).then(|| language.line(say!(Files, self.files.to_string())));
        let facts = files.into_iter().chain(self.summary.coverage(language)).chain(self.summary.passed_over(language));
        let mut card = Card::headed(self.tally.summary_in(language));
        card.details = card::paragraph(Line::joined(facts, Inline::Break));
        card.add_titled(Say::ToCorrect, language, &self.alarms);
        for (verdict, page) in &self.others {
            card.add(verdict.counted(page.blocks.len(), language), page, true);
        }
        let is_all_true = !self.others.is_empty() && self.others.keys().all(|verdict| verdict.tone() == Tone::Good);
        let tone = match (self.alarms.blocks.is_empty(), is_all_true) {
            (false, _) => Tone::Bad,
            (true, true) => Tone::Good,
            (true, false) => Tone::Unsure,
        };
        self.alarms.paragraph(self.tally.summary_in(language));
        Card { tone: Some(card::tone_name(tone)), latex: render::latex_fragment(&self.alarms), ..card }
    }
}
