//! Lines of an equation's working whose decimals have been rounded.

use itertools::Itertools;

use super::Solving;
use crate::classroom::proof::marks::Kind;
use crate::classroom::proof::wording::Say;
use crate::exercises::Form;
use crate::output::wording::say;
use crate::sample::{Estimator, Values};
use crate::terms::decimal::{Decimal, Precision, has_decimal, power_of_ten, spelling, terminating};
use crate::terms::links::{ends, equation};
use crate::trusted::algebra::Rational;
use crate::trusted::expr::{Chain, Expr, Formula, Function, Look, Name, Proposition, Relation};
use crate::working::Effort;

/// A value that is out by no more than one part in so many is queried, and not crossed.
const NEAR: i64 = 100;

/// A rounded line may move its root this far, as `x + 1 = 1.03` does.
const FAR: i64 = 5;

/// The most by which rounding, and cutting short, change a decimal, in units of its last place.
const ROUNDED: f64 = 0.501;
const CUT: f64 = 0.999;

impl Solving<'_> {
    /// A line with rounded decimals as the exact line that it stands for, if its solutions are near those above.
    pub(super) fn unrounded(&mut self, written: &Formula, line: usize) -> Option<Formula> {
        let own = self.with_copies_exact(written);
        if !self.may_be_rounded(&own) || self.miscopies_a_decimal(written) {
            return None;
        }
        let own = own.map_chains(&mut |chain| Chain {
            first: chain.first.clone(),
            rest: chain
                .rest
                .iter()
                .map(|(sign, side)| (if *sign == Relation::Approx { Relation::Eq } else { *sign }, side.clone()))
                .collect(),
        });
        let (exact, is_solved) = (self.values_above(), self.is_solved(&own));
        let solved = if is_solved { own.clone() } else { self.solutions(&own)? };
        let (mut found, mut doubt) = (Vec::new(), None);
        let mut on_line = self.ledger.script.iter().filter(|it| it.line == line);
        let precision = self.problem.precision.or_else(|| on_line.find_map(|it| it.precision()));
        for (unknown, near) in self.values(&solved) {
            let candidates = || exact.iter().filter(|it| it.0 == unknown).map(|it| &it.1);
            let stated = if is_solved { equation(&(&unknown).into(), &near).into() } else { own.clone() };
            let numeral = Decimal::of(&near).filter(|_| is_solved);
            let is_explained = |exact: &&Expr| match miss(&stated, &unknown, exact) {
                Some(units) if self.is_within(exact, &near, NEAR) => units <= CUT,
                Some(units) => units <= ROUNDED && self.is_within(exact, &near, FAR),
                None => self.is_within(exact, &near, if is_solved { 5 * NEAR } else { NEAR }),
            };
            // Where the root is a short decimal, the working that leads to it has seldom needed rounding.
            let right = candidates().find(|exact| match &numeral {
                Some(numeral) => self.is_right_to_its_digits(exact, &near, numeral, precision),
                None => is_explained(exact) && as_terminating(exact).is_none(),
            });
            let is_carried = |exact: &&Expr| {
                self.roundings.iter().any(|(earlier, own)| own == *exact && self.is_within(earlier, &near, NEAR))
            };
            let is_close =
                |exact: &&Expr| self.is_within(exact, &near, NEAR) || is_explained(exact) || is_carried(exact);
            let exact = right.or_else(|| candidates().find(is_close))?;
            doubt = doubt.or(right.is_none().then_some(exact));
            found.push((near, exact.clone()));
        }
        if let Some(exact) = doubt {
            self.ledger.marks.note(line, Kind::Unclear, [say!(LastDigits, exact)]);
        }
        let exact = solved.map(|side| found.iter().find(|it| it.0 == *side).map_or(side, |it| &it.1).clone());
        self.roundings.extend(found.into_iter().filter(|(near, exact)| !self.ledger.seem_equal(near, exact)));
        Some(exact)
    }

    /// Notes an answer that is not rounded, where the question asks for that.
    pub(super) fn check_precision(&mut self, last: usize) {
        let (Some(precision), line) = (self.problem.precision, self.nodes[last].line) else { return };
        let is_rounded =
            |side: &Expr| Decimal::of(side).is_some_and(|it| it.unit() >= power_of_ten(-precision.places(&it.value())));
        let mut closing = self.ledger.script.iter().filter(|it| it.line >= line);
        let is_right = self.ledger.marks.findings.is_empty() && !self.values(&self.nodes[last].formula).is_empty();
        if is_right && !closing.any(|it| it.sides().into_iter().any(is_rounded)) {
            let language = self.ledger.marks.language;
            self.ledger.marks.is_finished = false;
            self.ledger.marks.note(
                None,
                Kind::Unfinished,
                [say!(NotRounded, language.line(Form::Rounded(precision).lack(language)))],
            );
        }
    }

    /// `0.3` is taken as exact, unless rounding is asked for or has begun.
    fn may_be_rounded(&self, line: &Formula) -> bool {
        let least = if self.roundings.is_empty() { ".03".len() } else { ".3".len() };
        let is_long = |part: &Expr| {
            part.size() == 1 && has_decimal(part) && spelling(part).trim_start_matches('0').len() >= least
        };
        line.chains().into_iter().any(|chain| ends(chain).1 == Relation::Approx)
            || line.sides().any(|side| side.has(is_long))
            || (self.problem.precision.is_some() && self.is_solved(line))
    }

    /// The line with no look of a decimal on the numbers that it copies from above, since those were not rounded.
    fn with_copies_exact(&self, written: &Formula) -> Formula {
        fn plain(expr: &Expr, copied: &[String]) -> Expr {
            match expr.look() {
                Look::Digits(_) if copied.contains(&spelling(expr)) => expr.with_look(Look::Plain),
                _ => expr.map_children(|child| plain(child, copied)),
            }
        }
        let above = self.path(self.nodes.len() - 1).flat_map(|at| self.nodes[at].formula.sides());
        let copied =
            above.flat_map(Expr::walk).filter(|it| it.size() == 1 && has_decimal(it)).map(spelling).collect_vec();
        // An answer may round to a number of the question by chance.
        let is_answer = |side: &Expr| side.as_number().is_some() && self.is_solved(written);
        written.map(|side| if is_answer(side) { side.clone() } else { plain(side, &copied) })
    }

    /// Each unknown that a solved line names, with each value that it is compared with.
    fn values(&self, formula: &Formula) -> Vec<(Name, Expr)> {
        let links = formula.chains().into_iter().flat_map(Chain::links);
        links
            .flat_map(|(left, _, right)| [(left, right), (right, left)])
            .filter(|(_, value)| !self.has_unknown(value))
            .filter_map(|(unknown, value)| Some((unknown.as_letter()?.clone(), value.clone())))
            .collect()
    }

    /// The exact solutions of the line above, and of the lines whose cases it is one of.
    fn values_above(&self) -> Vec<(Name, Expr)> {
        let last = self.nodes.len() - 1;
        let sources = self
            .path(last)
            .filter(|at| *at == last || self.cases_of(*at).next().is_some())
            .filter_map(|at| self.premises(at).pop());
        sources.filter_map(|source| self.solutions(&source)).flat_map(|it| self.values(&it)).collect()
    }

    fn is_within(&self, exact: &Expr, near: &Expr, parts: i64) -> bool {
        let bound = Chain::new(Expr::int(parts) * size(exact - near), Relation::Le, size(exact.clone()));
        self.ledger.proves(bound, &[], Effort::Anything)
    }

    /// A decimal may be cut short, unless the question asks for rounding or the exact value has an end.
    fn is_right_to_its_digits(
        &self,
        exact: &Expr,
        near: &Expr,
        numeral: &Decimal,
        precision: Option<Precision>,
    ) -> bool {
        let asked = precision.map(|precision| power_of_ten(-precision.places(&numeral.value())));
        let unit = asked.clone().map_or(numeral.unit(), |asked| asked.min(numeral.unit()));
        let bound = match as_terminating(exact) {
            Some(value) => {
                let twice = (numeral.value() - &value).abs() * Rational::from(2);
                return twice < unit || (twice == unit && numeral.value().abs() > value.abs());
            }
            None if asked.is_some() => Chain::new(Expr::int(2) * size(exact - near), Relation::Le, Expr::number(&unit)),
            None => numeral.interval(exact),
        };
        self.ledger.proves(bound, &[], Effort::Anything)
    }
}

fn as_terminating(value: &Expr) -> Option<Rational> {
    value.as_number().filter(|value| terminating(value).is_some())
}

fn size(expr: Expr) -> Expr {
    Expr::call(Function::Abs, [expr])
}

/// How far the nearest equation of a line is from holding at a root, in units of the last place of its decimals.
fn miss(line: &Formula, unknown: &Name, root: &Expr) -> Option<f64> {
    let estimator = Estimator { rounded_from: 1, ..Estimator::default() };
    let equations = line.chains().into_iter().flat_map(Chain::links).filter(|link| link.1 == Relation::Eq);
    let gaps = equations.map(|(left, _, right)| left - right).filter(|gap| gap.mentions(unknown) && has_decimal(gap));
    let gaps = gaps.map(|gap| gap.substitute(unknown, root)).filter(Expr::is_closed);
    let estimates = gaps.filter_map(|gap| estimator.estimate(&gap, &Values::default()).ok());
    estimates.map(|gap| gap.size() / gap.error()).min_by(f64::total_cmp)
}
