//! Series and products with dots.
//!
//! `rules` proposes general terms, `fit` keeps those that give every written term, and this file chooses among
//! them. The fit that explains most terms wins, then the one best supported by what is written. A tie is refused.

mod fit;
mod linear;
mod numbers;
mod probe;
mod rules;

use std::collections::BTreeSet;

use super::doubt::Choices;
use super::error::excerpt;
use super::{Ambiguity, ErrorKind, Hint, ReadError, Remark, Result, Span};
use crate::terms::order::OrderBy;
use crate::trusted::expr::{Definition, Expr, FoldKind, Function, Kind, Look, Name, Node};
use fit::{Fit, Fitter};
use linear::Linear;
use probe::Probe;

/// Terms before the dots that are looked at. Any before them are simply kept as they are written.
const LEADING_TERMS: usize = 64;

/// Nodes in a term above which no rule is looked for.
const TERM_SIZE: usize = 300;

/// One thing in a written sum or product.
pub enum Item {
    Written(Expr),
    Dots { is_subtracted: bool },
}

impl Item {
    pub fn into_written(self) -> Option<Expr> {
        if let Self::Written(expr) = self { Some(expr) } else { None }
    }
}

/// What the rest of the formula says.
pub struct Surroundings<'a> {
    pub definitions: &'a [Definition],
    /// Letters that the index must not be confused with.
    pub letters: &'a BTreeSet<Name>,
    /// Whether the letters are said to be odd or even, which lets `1 + 3 + ... + n` end at `(n + 1)/2`.
    pub parity: Option<Kind>,
    pub span: Span,
}

/// The terms or factors, with a sum or product in place of each series, and a note if one had terms left outside it.
pub fn read(
    kind: FoldKind,
    items: Vec<Item>,
    around: &Surroundings,
    choices: &mut Choices,
) -> Result<(Vec<Expr>, Option<Remark>)> {
    let (mut runs, mut signs) = (vec![Vec::new()], Vec::new());
    for item in items {
        match (item, runs.last_mut()) {
            (Item::Written(term), Some(run)) => run.push(term),
            (Item::Dots { is_subtracted }, _) => {
                signs.push(is_subtracted);
                runs.push(Vec::new());
            }
            _ => {}
        }
    }
    if signs.len() > crate::trusted::limits::DOTTED_SERIES {
        return Err(ErrorKind::TooManySeries.at(around.span.clone()));
    }
    let index = fresh_index(runs.iter().flatten(), around);
    let probe = Probe::new(runs.iter().flatten(), &index, around);
    let mut reader = Reader { kind, around, choices, probe: &probe, parts: Vec::new(), note: None };
    let mut runs = runs.into_iter();
    let mut waiting = runs.next().unwrap_or_default();
    let mut open = None;
    for (is_subtracted, trailing) in signs.into_iter().zip(runs) {
        let fitter = Fitter { probe: &probe, is_sum: kind == FoldKind::Sum, is_subtracted };
        let series = match open.take() {
            Some(series) if waiting.is_empty() => reader.continued(series, &fitter, &trailing)?,
            finished => {
                reader.close(finished);
                reader.started(&fitter, waiting, &trailing)?
            }
        };
        waiting = trailing[series.trailing.len() + usize::from(series.fit.joins_last)..].to_vec();
        open = Some(series);
    }
    reader.close(open);
    reader.parts.extend(waiting);
    Ok((reader.parts, reader.note))
}

fn fresh_index<'a>(terms: impl Iterator<Item = &'a Expr>, around: &Surroundings) -> Name {
    let inner: BTreeSet<_> = terms.flat_map(Expr::walk).filter_map(Expr::as_fold).map(|fold| &*fold.index).collect();
    let is_defined =
        |name: &str| around.definitions.iter().any(|known| *known.name == *name || known.parameters().contains(name));
    Expr::fresh_name("k", |name| around.letters.contains(name) || inner.contains(name) || is_defined(name))
}

/// A rule, and the written terms that it accounts for.
struct Series {
    fit: Fit,
    leading: Vec<Expr>,
    trailing: Vec<Expr>,
}

impl Series {
    fn new(fit: Fit, leading: Vec<Expr>, after: &[Expr]) -> Self {
        let trailing = match after {
            [last, number, rest @ ..] if fit.joins_last => {
                [last + number].iter().chain(rest).take(fit.trailing).cloned().collect()
            }
            _ => after[..fit.trailing].to_vec(),
        };
        Self { fit, leading, trailing }
    }
}

struct Reader<'a> {
    kind: FoldKind,
    around: &'a Surroundings<'a>,
    choices: &'a mut Choices,
    probe: &'a Probe<'a>,
    parts: Vec<Expr>,
    note: Option<Remark>,
}

impl Reader<'_> {
    fn started(&mut self, fitter: &Fitter, mut leading: Vec<Expr>, trailing: &[Expr]) -> Result<Series> {
        self.parts.extend(leading.drain(..leading.len().saturating_sub(LEADING_TERMS)));
        let fit = self.chosen(fitter, &leading, trailing)?;
        let outside = leading.len() - fit.leading;
        if let Some(first) = leading.get(outside).filter(|_| outside > 0) {
            let first = excerpt(&first.to_string());
            self.note = Some(Remark::RuleStarts(first));
        }
        self.parts.extend(leading.drain(..outside));
        Ok(Series::new(fit, leading, trailing))
    }

    /// Second dots straight after a series: `1 + 2 + ... + k + ... + n`, or `1 + 2 + ... + n + ... + 2 + 1`.
    fn continued(&mut self, series: Series, fitter: &Fitter, trailing: &[Expr]) -> Result<Series> {
        if let Some(fit) = fitter.extended(&series.fit, trailing) {
            return Ok(Series::new(fit, series.leading, trailing));
        }
        let turning_point: Vec<_> = series.trailing.last().cloned().into_iter().collect();
        self.close(Some(series));
        let fit = self.chosen(fitter, &turning_point, trailing)?.without_first();
        Ok(Series::new(fit, Vec::new(), trailing))
    }

    fn chosen(&mut self, fitter: &Fitter, leading: &[Expr], trailing: &[Expr]) -> Result<Fit> {
        let trailing = &trailing[..trailing.len().min(LEADING_TERMS)];
        if leading.is_empty() || leading.iter().chain(trailing).any(|term| term.size() > TERM_SIZE) {
            return Err(self.refusal(ErrorKind::NoRule));
        }
        let mut fits = fitter.all(leading, trailing);
        fits.order_by(Fit::merit);
        let mut distinct: Vec<Fit> = Vec::new();
        for fit in fits {
            let explains_as_much = distinct.first().is_none_or(|best| best.written() == fit.written());
            match distinct.iter().position(|known| explains_as_much && fitter.agree(known, &fit)) {
                Some(same) => distinct[same].adopt_if_neater(fit),
                None if explains_as_much && distinct.len() < 2 => distinct.push(fit),
                None => {}
            }
        }
        // Rules that ran out of steps were not ruled out.
        if self.probe.is_exhausted() {
            return Err(self.refusal(ErrorKind::NoRule));
        }
        let mut distinct = distinct.into_iter();
        match (distinct.next(), distinct.next()) {
            (None, _) => Err(self.refusal(fitter.misfit(leading, trailing).unwrap_or(ErrorKind::NoRule))),
            (Some(best), Some(other)) if best.merit() == other.merit() => {
                let [best, other] = [best, other].map(|fit| excerpt(&fit.body.to_string()));
                let hint = Hint::EitherTerm(best, other);
                Err(ErrorKind::SeveralRules.at(self.around.span.clone()).hint(hint))
            }
            (Some(best), Some(other))
                if best.leaves_room_for(&other)
                    && self.choices.takes_other(Ambiguity::Dots, self.around.span.clone()) =>
            {
                Ok(other)
            }
            (Some(best), _) => Ok(best),
        }
    }

    fn refusal(&self, kind: ErrorKind) -> ReadError {
        let hint = match (&kind, self.kind) {
            (ErrorKind::TermDoesNotFit { .. }, _) => Hint::CorrectTerm,
            (_, FoldKind::Sum) => Hint::GeneralTerm,
            (_, FoldKind::Product) => Hint::GeneralFactor,
        };
        kind.at(self.around.span.clone()).hint(hint)
    }

    fn close(&mut self, series: Option<Series>) {
        let Some(Series { fit, mut leading, mut trailing }) = series else { return };
        let negated = |term: &Expr| if let Node::Neg(inner) = term.node() { Some(inner.clone()) } else { None };
        let is_subtracted = self.kind == FoldKind::Sum
            && [&fit.body].into_iter().chain(&leading).chain(&trailing).all(|term| negated(term).is_some());
        let mut body = fit.body;
        if is_subtracted {
            for term in [&mut body].into_iter().chain(&mut leading).chain(&mut trailing) {
                *term = negated(term).unwrap_or_else(|| term.clone());
            }
        }
        if matches!(body.look(), Look::Bracketed) {
            body = body.with_look(Look::Plain);
        }
        let mut fold = Expr::fold(self.kind, self.probe.index, &fit.low, &fit.high, &body);
        if !leading.is_empty() {
            fold = fold.with_look(Look::Dots { leading, trailing });
        }
        self.parts.push(if is_subtracted { -fold } else { fold });
    }
}

/// `n!!` as a product: of the odd or the even numbers where the parity is plain, and else downwards from `n`.
pub fn double_factorial(value: &Expr, index: &Name) -> Expr {
    let twice = Linear::of(&index.into()).scaled(&2.into());
    for offset in [0, 1] {
        let count = Linear::of(value).plus(offset).scaled(&crate::trusted::algebra::Rational::new(1, 2));
        if count.is_integral() {
            return Expr::fold(
                FoldKind::Product,
                index,
                &Expr::int(1),
                &count.to_expr(),
                &twice.plus(-offset).to_expr(),
            );
        }
    }
    let high = Expr::call(Function::Ceil, [value / Expr::int(2)]).plus(-1);
    Expr::fold(FoldKind::Product, index, &Expr::int(0), &high, &(value - twice.to_expr()))
}
