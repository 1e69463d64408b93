//! Comments that silence or guide the check: `% sissa: ignore`, `<!-- sissa: for n >= 2 -->`.

use std::collections::BTreeMap;

use super::context::Notation;
use crate::prose::Source;
use crate::prose::Span;
use crate::prose::tex::line_end;
use crate::prose::{Block, Formula, Node, Part};
use crate::read;
use crate::trusted::expr::Condition;

const MARK: &str = "sissa:";
const COMMENTS: [&str; 5] = ["%", "<!--", "#", "//", ".."];

/// Bytes of a comment that are read.
const LONGEST: usize = 300;

#[derive(Clone, PartialEq, Eq)]
enum Directive {
    Ignore,
    Off,
    On,
    For(String),
}

#[derive(Default)]
pub struct Directives {
    /// By the file and the offset of the formula that each is for.
    targets: BTreeMap<(usize, usize), Directive>,
    /// Where checking is turned off or on again.
    switches: BTreeMap<(usize, usize), Directive>,
    /// Comments that could not be read: the file, the place and why.
    pub faults: Vec<(usize, Span, String)>,
}

impl Directives {
    /// A comment is for the formulas on its line or, if there are none, for the next.
    pub fn find(sources: &[std::sync::Arc<Source>], body: &Block) -> Self {
        if sources.iter().all(|source| !source.text.contains(MARK)) {
            return Self::default();
        }
        // By the file and the end of each, its start.
        let mut formulas = BTreeMap::new();
        gather(body, &mut formulas);
        let mut found = Self::default();
        for (file, source) in sources.iter().enumerate() {
            for (span, directive) in comments(&source.text) {
                match directive {
                    Ok(switch @ (Directive::Off | Directive::On)) => {
                        drop(found.switches.insert((file, span.start), switch))
                    }
                    Ok(directive) => {
                        let line = source.line_span(span.start);
                        let later = formulas.range((file, line.start)..(file + 1, 0)).map(|(_, start)| *start);
                        let targets =
                            later.enumerate().take_while(|(position, start)| *position == 0 || *start < line.end);
                        found.targets.extend(targets.take(100).map(|(_, start)| ((file, start), directive.clone())));
                    }
                    Err(cause) => found.faults.push((file, span, cause)),
                }
            }
        }
        found
    }

    pub fn ignores(&self, formula: &Formula) -> bool {
        let place = (formula.file, formula.origin().start);
        let switch = self.switches.range((formula.file, 0)..=place).next_back();
        self.targets.get(&place) == Some(&Directive::Ignore)
            || switch.is_some_and(|(_, switch)| *switch == Directive::Off)
    }

    pub fn conditions(&self, formula: &Formula, notation: &Notation) -> Vec<Condition> {
        match self.targets.get(&(formula.file, formula.origin().start)) {
            Some(Directive::For(text)) => notation.conditions(text).unwrap_or_default(),
            _ => Vec::new(),
        }
    }
}

fn gather(block: &Block, found: &mut BTreeMap<(usize, usize), usize>) {
    for child in &block.children {
        match child {
            Node::Block(inner) => gather(inner, found),
            Node::Sentence(sentence) => found.extend(sentence.parts.iter().filter_map(|part| match part {
                Part::Formula(it) if !it.signs.is_empty() => Some(((it.file, it.origin().end), it.origin().start)),
                _ => None,
            })),
        }
    }
}

fn comments(text: &str) -> impl Iterator<Item = (Span, Result<Directive, String>)> {
    let marks = text
        .match_indices(MARK)
        .filter(move |(at, _)| COMMENTS.iter().any(|opener| text[..*at].trim_end_matches(' ').ends_with(opener)));
    marks.map(move |(at, _)| {
        let near = text[at..].char_indices().nth(LONGEST).map_or(text, |(end, _)| &text[..at + end]);
        let line = &text[at + MARK.len()..line_end(near, at)];
        let words = line.split("-->").next().unwrap_or_default().trim_end();
        (at..at + MARK.len() + words.len(), directive(words.trim()))
    })
}

fn directive(words: &str) -> Result<Directive, String> {
    match &*words.split(|it: char| !it.is_alphabetic()).next().unwrap_or_default().to_lowercase() {
        "ignore" | "skip" => Ok(Directive::Ignore),
        "off" => Ok(Directive::Off),
        "on" => Ok(Directive::On),
        "for" => match read::conditions_in(words, &read::Context::default()) {
            Ok(_) => Ok(Directive::For(words.into())),
            Err(error) => Err(format!("the conditions in this comment cannot be read: {error}")),
        },
        _ => Err("a comment for sissa says `ignore`, `off`, `on`, or `for` and conditions".into()),
    }
}
