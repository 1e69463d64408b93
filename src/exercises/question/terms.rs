//! A sequence that is given by its first terms, or by its first term and its step.

use super::pattern::{longest, matches, places, trimmed};
use super::reader::Reader;
use super::task::Growth;
use crate::commands::Fault;
use crate::read::Span;
use crate::trusted::expr::Expr;

impl<'a> Reader<'a> {
    /// The first term and the step of "has first term 5 and common difference 3" or "with a = 5 and d = 3", and what
    /// the step is called.
    fn first_and_step(&self, stretch: Span) -> Option<(Span, Span, &'a str)> {
        const IN_WORDS: &str = "has|with|a_pour|de @the? first_term|premier_terme is|of|=? {} and|et|et_de|et_pour @the? \
                                common_difference|common_ratio|raison is|of|=? {}";
        let text = self.text;
        if let Some(holes) = matches(IN_WORDS, text, stretch.clone()).into_iter().next() {
            return Some((holes[0].clone(), holes[1].clone(), &text[holes[0].end..holes[1].start]));
        }
        let is_first = |name: &str| ["a", "a1", "u1", "a₁", "u₁"].contains(&name.replace(['_', '{', '}'], "").as_str());
        let mut found = matches("has|with|where|avec {} = {} and|et? {} = {}", text, stretch).into_iter();
        let holes = found
            .find(|holes| is_first(&text[holes[0].clone()]) && ["d", "r", "q"].contains(&&text[holes[2].clone()]))?;
        Some((holes[1].clone(), holes[3].clone(), &text[holes[2].clone()]))
    }

    /// `the geometric series 8 + 4 + 2 + …`, or `4, 11, 18, …`
    pub(super) fn terms(&mut self, stretch: &Span) -> Result<(Option<Growth>, Vec<Expr>), Fault> {
        const TITLE: &str = "@the|@le|this? following|infinite? arithmetic|linear|geometric|quadratic? \
                         sequence|series|progression|ap|gp|a.p.|g.p.|suite|serie? arithmetique|geometrique? that_starts|that_begins?";
        let text = self.text;
        let start = longest(TITLE, &text[..stretch.end], stretch.start).map_or(stretch.start, |(title, _)| title.end);
        let kinds = [
            ("arithmetic|linear|ap|a.p.|arithmetique", Growth::Arithmetic),
            ("geometric|gp|g.p.|geometrique", Growth::Geometric),
            ("quadratic", Growth::Quadratic),
        ];
        let is_named = |words: &str| !places(words, text, stretch.start..start).is_empty();
        let growth = kinds.into_iter().find(|(words, _)| is_named(words)).map(|(_, growth)| growth);
        if let Some((first, step, word)) = self.first_and_step(start..stretch.end) {
            let (first, step) = (self.operand(&first)?, self.operand(&step)?);
            let second = match growth {
                Some(Growth::Arithmetic) if !word.contains("ratio") => &first + &step,
                Some(Growth::Geometric) if !word.contains("difference") && word != "d" => &first * &step,
                _ => return Err(self.not_understood(stretch)),
            };
            let second = crate::explain::Algebra::of([&first, &step], &Default::default()).expanded(&second);
            return Ok((growth, vec![first, second]));
        }
        let mut list = trimmed(text, start..stretch.end);
        for dots in ["...", "..", "…", "⋯", r"\ldots", r"\cdots", r"\dots"] {
            if let Some(before) = text[list.clone()].strip_suffix(dots) {
                list = trimmed(text, list.start..list.start + before.trim_end_matches([' ', '+', '-', '−', '.']).len());
            }
        }
        let separator = if text[list.clone()].contains(';') { ';' } else { ',' };
        let mut terms = Vec::new();
        let mut from = list.start;
        for item in text[list.clone()].split(separator) {
            terms.push(self.operand(&(from..from + item.len()))?);
            from += item.len() + 1;
        }
        if let [series] = terms.as_slice() {
            terms = series.terms().to_vec();
        }
        if terms.len() < if growth.is_some() { 2 } else { 3 } {
            return Err(Fault {
                span: Some(list),
                ..Fault::new("there are too few terms to tell how the sequence goes on")
            });
        }
        Ok((growth, terms))
    }
}
