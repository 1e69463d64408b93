//! How much of a book was checked, and why not the rest.

use std::collections::BTreeMap;

use itertools::Itertools;

use super::finding::Finding;
use crate::commands::Verdict;
use crate::output::render::Line;
use crate::output::wording::{Language, say, wording};
use crate::terms::order::InOrder;

/// With fewer formulas than this, each can be listed instead.
const FEWEST: usize = 20;

/// How many reasons, and how many kinds of file, are named.
const REASONS: usize = 4;
const ENDINGS: usize = 6;

/// Kinds of file that may hold a book's text, and so are named first.
const TEXTS: [&str; 11] = ["pdf", "doc", "rtf", "odt", "epub", "pptx", "odp", "lyx", "adoc", "org", "rnw"];

wording! { Say {
    Checked: "{0} of {1} formulas were checked ({2}%)", "{0} formules sur {1} ont été vérifiées ({2} %)";
    Reasons: "most of the rest: {0}", "pour la plupart des autres : {0}";
    Undecided: "neither proved nor refuted", "ni démontrée ni réfutée";
    PassedOver: "files passed over: {0}", "fichiers laissés de côté : {0}";
    Others: "{0} of other kinds", "{0} d'autres types";
} }

#[derive(Default)]
pub struct Summary {
    checked: usize,
    reasons: BTreeMap<String, usize>,
    undecided: usize,
    endings: BTreeMap<String, usize>,
}

impl Summary {
    pub fn add(&mut self, finding: &Finding) {
        match &finding.answer {
            Err(reason) => *self.reasons.entry(reason.kind().into()).or_default() += 1,
            Ok(_) if finding.verdict() == Verdict::Unknown => self.undecided += 1,
            Ok(_) => self.checked += 1,
        }
    }

    /// Notes a file that is of no kind that can be read.
    pub fn pass_over(&mut self, name: &str) {
        let ending = name.rsplit('/').next().and_then(|last| last.rsplit_once('.')).map(|(_, it)| it.to_lowercase());
        *self.endings.entry(ending.unwrap_or_default()).or_default() += 1;
    }

    /// The share that was checked, and the commonest reasons for the rest.
    pub fn coverage(&self, language: Language) -> Vec<Line> {
        let total = self.checked + self.undecided + self.reasons.values().sum::<usize>();
        if total < FEWEST || total == self.checked {
            return Vec::new();
        }
        let undecided = language.text(say!(Undecided));
        let reasons = self.reasons.iter().chain([(&undecided, &self.undecided)]).filter(|(_, count)| **count > 0);
        let commonest = reasons.in_order_of(|(_, count)| std::cmp::Reverse(**count)).take(REASONS);
        let reasons = commonest.map(|(reason, count)| format!("{reason} ({count})")).join(", ");
        let [checked, share, total] = [self.checked, 100 * self.checked / total, total].map(|it| it.to_string());
        vec![language.line(say!(Checked, checked, total, share)), language.line(say!(Reasons, reasons))]
    }

    /// The kinds of file that were passed over, if any were.
    pub fn passed_over(&self, language: Language) -> Option<Line> {
        let rank = |ending: &str| (!TEXTS.contains(&ending), ending.is_empty());
        let endings = self.endings.iter().in_order_of(|(ending, count)| (rank(ending), std::cmp::Reverse(**count)));
        let (named, others): (Vec<_>, Vec<_>) =
            endings.enumerate().partition(|(at, (ending, _))| !rank(ending).0 || (*at < ENDINGS && !ending.is_empty()));
        let others: usize = others.iter().map(|(_, (_, count))| **count).sum();
        let named = named.iter().map(|(_, (ending, count))| format!("{count} .{ending}"));
        let all = named.chain((others > 0).then(|| language.text(say!(Others, others.to_string())))).join(", ");
        (!all.is_empty()).then(|| language.line(say!(PassedOver, all)))
    }
}
