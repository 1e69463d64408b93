//! Checks a rule against the written terms, and finds where its index starts and ends.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use itertools::Itertools;

use super::linear::{Linear, collected, shifted};
use super::probe::Probe;
use super::rules::{self, Rule, Support};
use crate::read::ErrorKind;
use crate::read::error::excerpt;
use crate::terms::shapes::without_sign;
use crate::trusted::algebra::Rational;
use crate::trusted::expr::{Expr, Look, Node};

/// Terms before the dots that may stand outside the series.
const OUTSIDE_TERMS: usize = 6;

/// Where an index usually starts, the likeliest first.
const USUAL_STARTS: [i64; 5] = [1, 0, 2, 3, -1];

/// A rule that gives the written terms.
#[derive(Clone, Debug)]
pub struct Fit {
    pub body: Expr,
    pub low: Expr,
    pub high: Expr,
    /// How many of the terms next to the dots it gives, on each side.
    pub leading: usize,
    pub trailing: usize,
    /// Whether the first two terms after the dots are taken as one.
    pub joins_last: bool,
    support: Support,
    /// Whether the index runs from the last written term to the first.
    is_backwards: bool,
    /// Whether the dots stand for no term at all.
    is_idle: bool,
}

impl Fit {
    pub fn written(&self) -> usize {
        self.leading + self.trailing
    }

    /// Smaller is better.
    pub fn merit(&self) -> (Reverse<usize>, bool, bool, Support) {
        (Reverse(self.written()), self.is_idle, !self.joins_last, self.support)
    }

    /// Takes over the wording of another fit of the same series, if that is the writer's own or is shorter.
    pub fn adopt_if_neater(&mut self, other: Self) {
        let clumsiness =
            |fit: &Self| (fit.is_backwards || fit.support > Support::OtherLetter, weight(&fit.body), fit.is_backwards);
        if clumsiness(&other) < clumsiness(self) {
            *self = Self { support: self.support, ..other };
        }
    }

    /// Whether a reader could still mean the other fit. Nobody takes `1² + 2² + ...` for 1, 4, 7.
    pub fn leaves_room_for(&self, other: &Self) -> bool {
        (self.support, other.support) != (Support::Pattern, Support::Values)
    }

    pub fn without_first(self) -> Self {
        if self.is_backwards {
            Self { high: shifted(&self.high, -1), ..self }
        } else {
            Self { low: shifted(&self.low, 1), ..self }
        }
    }

    fn is_infinite(&self) -> bool {
        *self.high.node() == Node::Infinity
    }

    /// One less than the number of terms.
    fn length(&self) -> Expr {
        Linear::of(&self.high).minus(&Linear::of(&self.low)).to_expr()
    }
}

/// The signs of the written terms.
#[derive(Clone, Copy, PartialEq)]
enum Signs {
    AsWritten,
    AllMinus,
    Alternating { starts_with_minus: bool },
}

/// How long an expression is to the eye, leaving its signs aside.
fn weight(expr: &Expr) -> usize {
    match expr.node() {
        Node::Neg(inner) => weight(inner),
        Node::Pow(base, _) if base.as_i64() == Some(-1) => 1,
        _ => 1 + expr.children().into_iter().map(weight).sum::<usize>(),
    }
}

pub struct Fitter<'a> {
    pub probe: &'a Probe<'a>,
    pub is_sum: bool,
    /// Whether a minus sign stands before the dots.
    pub is_subtracted: bool,
}

impl Fitter<'_> {
    /// Every fit, also of a last term that lacks its brackets, as in `1 + 3 + ... + 2n - 1`.
    pub fn all(&self, leading: &[Expr], trailing: &[Expr]) -> Vec<Fit> {
        let mut fits = self.both_ways(leading, trailing);
        if let [last, number, rest @ ..] = trailing
            && self.is_sum
            && number.as_i64().is_some()
            && rest.first().is_none_or(|next| next.as_number().is_none())
            && matches!((last.node(), last.look()), (Node::Letter(_) | Node::Mul(_), Look::Plain))
            && !last.letters().is_empty()
            && fits.iter().all(|fit| fit.trailing < 2)
        {
            let joined = [last + number].into_iter().chain(rest.iter().cloned()).collect_vec();
            fits.extend(self.one_way(leading, &joined).into_iter().map(|fit| Fit { joins_last: true, ..fit }));
        }
        fits
    }

    fn both_ways(&self, leading: &[Expr], trailing: &[Expr]) -> Vec<Fit> {
        let mut fits = self.one_way(leading, trailing);
        let is_settled = fits
            .iter()
            .any(|fit| fit.leading > 1 && fit.written() == leading.len() + trailing.len() && trailing.len() < 2);
        if !trailing.is_empty() && !is_settled {
            let reversed = |terms: &[Expr]| terms.iter().rev().cloned().collect_vec();
            let backwards = self.one_way(&reversed(trailing), &reversed(leading));
            fits.extend(backwards.into_iter().map(|fit| Fit {
                leading: fit.trailing,
                trailing: fit.leading,
                is_backwards: true,
                ..fit
            }));
        }
        // A number left over beside numbers, as the 1 of `n + ... + 3 + 1` would be, shows that the steps are not 1.
        let is_number = |term: Option<&Expr>| term.is_some_and(|term| term.as_number().is_some());
        fits.retain(|fit| {
            let leaves_number =
                (is_number(trailing.get(fit.trailing)) && is_number(trailing.first())) || leading.len() > fit.leading;
            fit.support != Support::UnitSteps || !leaves_number
        });
        fits
    }

    /// The fits that leave the fewest first terms outside the series.
    fn one_way(&self, leading: &[Expr], trailing: &[Expr]) -> Vec<Fit> {
        let attempt = |outside: usize| {
            let terms = &leading[outside..];
            let is_bare = terms.iter().all(|term| term.as_number().is_some());
            let mut fits = self.exactly(terms, trailing);
            // Leaving terms out takes more evidence, or the primes `2 + 3 + 5 + 7 + ...` would be 2 and odd numbers.
            fits.retain(|fit| match fit.support {
                _ if outside == 0 => true,
                Support::GeneralTerm | Support::OtherLetter => terms.len() >= 2 || !is_bare,
                Support::Pattern | Support::NumberedTerm => terms.len() >= 2,
                Support::Values | Support::UnitSteps => terms.len() >= 4,
            });
            fits
        };
        (0..leading.len().min(OUTSIDE_TERMS + 1)).map(attempt).find(|fits| !fits.is_empty()).unwrap_or_default()
    }

    /// The fits that give all of `leading`.
    fn exactly(&self, leading: &[Expr], trailing: &[Expr]) -> Vec<Fit> {
        let index = self.probe.index;
        let general = trailing.first().map(|last| rules::general_terms(leading, last, index)).unwrap_or_default();
        let mut fits: Vec<Fit> = general.iter().flat_map(|rule| self.placed(rule, leading, trailing)).collect();
        // `1 + 2 + ... + 2^n` may also count one by one, so two terms settle a general term only without such a power.
        let grows_fast =
            |fit: &Fit| fit.body.has(|part| matches!(part.node(), Node::Pow(_, exponent) if exponent.mentions(index)));
        if fits.iter().any(|fit| {
            fit.trailing == trailing.len() && (leading.len() > 2 || (leading.len() == 2 && !grows_fast(fit)))
        }) {
            return fits;
        }
        let (minuses, sizes): (Vec<bool>, Vec<Expr>) = leading.iter().map(without_sign).unzip();
        let Some(signs) = self.signs(&minuses) else { return fits };
        let terms = if signs == Signs::AsWritten { leading } else { &sizes };
        let last =
            trailing.first().map(|last| if signs == Signs::AsWritten { last.clone() } else { without_sign(last).1 });
        let mut guesses = rules::from_first_terms(terms, last.as_ref(), index);
        if let Some(last) = last.filter(|_| signs != Signs::AsWritten) {
            guesses
                .extend(rules::general_terms(terms, &last, index).into_iter().map(|rule| Rule { high: None, ..rule }));
        }
        for rule in guesses.into_iter().filter_map(|rule| self.signed(rule, signs, terms)) {
            fits.extend(self.placed(&rule, leading, trailing));
        }
        fits
    }

    fn signs(&self, minuses: &[bool]) -> Option<Signs> {
        let (&starts_with_minus, &ends_with_minus) = minuses.first().zip(minuses.last())?;
        let turns_at_dots = ends_with_minus != self.is_subtracted;
        let alternates = minuses.iter().tuple_windows().all(|(before, after)| before != after);
        Some(match minuses.len() {
            1 if turns_at_dots && self.is_subtracted => return None,
            count if alternates && (count > 2 || (count == 2 && turns_at_dots)) => {
                Signs::Alternating { starts_with_minus }
            }
            _ if minuses.iter().all(|minus| *minus) && self.is_subtracted => Signs::AllMinus,
            _ => Signs::AsWritten,
        })
    }

    /// A rule for the sizes of the terms, with their signs put back.
    fn signed(&self, rule: Rule, signs: Signs, sizes: &[Expr]) -> Option<Rule> {
        let starts_with_minus = match signs {
            Signs::AsWritten => return Some(rule),
            Signs::AllMinus => return Some(Rule { body: -rule.body, ..rule }),
            Signs::Alternating { starts_with_minus } => starts_with_minus,
        };
        let low = self.start(&rule, sizes)?.as_i64()?;
        let shift = self.neatest_shift(&rule.body, &Expr::int(low), false).as_constant()?.to_i64()?;
        let (size, low) = (self.reindexed(&rule.body, &Linear::constant(shift.into())), low.checked_add(shift)?);
        let sign =
            Expr::int(-1).pow(&Expr::from(self.probe.index).plus(i64::from((low % 2 != 0) != starts_with_minus)));
        let times_sign = |factor: &Expr| {
            Expr::mul_all(
                [&sign].into_iter().chain(factor.factors()).filter(|factor| factor.as_i64() != Some(1)).cloned(),
            )
        };
        let body = if let Node::Div(top, bottom) = size.node() { times_sign(top) / bottom } else { times_sign(&size) };
        Some(Rule { body, low: Some(low), ..rule })
    }

    fn term(&self, body: &Expr, at: &Expr) -> Expr {
        body.substitute(self.probe.index, at)
    }

    fn looks_like(&self, body: &Expr, at: &Expr, written: &Expr) -> bool {
        collected(&self.term(body, at), &|_| true) == collected(written, &|_| true)
    }

    fn gives(&self, body: &Expr, at: &Expr, written: &Expr) -> bool {
        self.probe.compared(&self.term(body, at), written).unwrap_or_else(|| self.looks_like(body, at, written))
    }

    /// How many of the terms the rule gives, one after the other, from this index on.
    fn run(&self, body: &Expr, from: &Expr, terms: &[Expr]) -> usize {
        terms.iter().zip(0..).take_while(|(term, offset)| self.gives(body, &shifted(from, *offset), term)).count()
    }

    /// The index at the first term, if the rule gives all the terms from there.
    fn start(&self, rule: &Rule, leading: &[Expr]) -> Option<Expr> {
        let (body, first) = (&rule.body, leading.first()?);
        let fits = |low: &Expr| self.run(body, low, leading) == leading.len();
        if let Some(low) = rule.low {
            return Some(Expr::int(low)).filter(fits);
        }
        // `0! + ...` starts at 0 and `F₁ + ... + Fₖ₊₁` at `F₁`, although the next term is the same number.
        let usual = USUAL_STARTS.map(Expr::int);
        let same = usual.iter().filter(|low| first.depth() > 1 && self.term(body, low) == *first);
        let alike = usual.iter().filter(|low| first.depth() > 1 && self.looks_like(body, low, first));
        let found = same.chain(alike).chain(&usual).find(|low| fits(low)).cloned();
        found
            .or_else(|| self.positions(body, first, |_| true).into_iter().chain(self.search(body, 1, first)).find(fits))
    }

    /// The fits of one rule: usually none or one, but several where the last term comes up more than once.
    fn placed(&self, rule: &Rule, leading: &[Expr], trailing: &[Expr]) -> Vec<Fit> {
        let Some(low) = self.start(rule, leading) else { return Vec::new() };
        let fit = |high: Expr, given: usize| {
            let (body, low, support) = (rule.body.clone(), low.clone(), rule.support);
            let fit = Fit {
                body,
                low,
                high,
                leading: leading.len(),
                trailing: given,
                support,
                joins_last: false,
                is_backwards: false,
                is_idle: false,
            };
            let is_idle =
                !fit.is_infinite() && fit.length().as_i64().is_some_and(|length| length < fit.written() as i64);
            self.neatened(Fit { is_idle, ..fit })
        };
        let Some(last) = trailing.first() else {
            let is_enough = leading.len() > 2 || rule.support <= Support::NumberedTerm;
            return is_enough.then(|| fit(Expr::new(Node::Infinity), 0)).into_iter().collect();
        };
        let ends = match &rule.high {
            Some(high) => Vec::from_iter(Some(high.clone()).filter(|high| self.is_past(high, &low, leading.len()))),
            None => self.ends(&rule.body, &low, leading.len(), last),
        };
        let with_the_rest = |end: Expr| {
            let further = self.run(&rule.body, &shifted(&end, 1), &trailing[1..]);
            fit(shifted(&end, further as i64), 1 + further)
        };
        ends.into_iter().map(with_the_rest).collect()
    }

    /// Whether an index can lie at least so many steps after another.
    fn is_past(&self, index: &Expr, from: &Expr, steps: usize) -> bool {
        let gap = Linear::of(index).minus(&Linear::of(from));
        match gap.as_constant() {
            Some(gap) => *gap >= Rational::from(steps as i64),
            None => gap.rises() || (!gap.falls() && self.probe.reaches(&gap.to_expr(), steps.min(4))),
        }
    }

    /// The indices after the first `written` at which the rule gives the last term.
    fn ends(&self, body: &Expr, low: &Expr, written: usize, last: &Expr) -> Vec<Expr> {
        let divides_by_letter =
            |part: &Expr| matches!(part.node(), Node::Div(_, bottom) if bottom.as_number().is_none());
        let has_letters =
            |end: &Expr| last.letters().iter().all(|letter| end.mentions(letter) || body.mentions(letter));
        let is_end = |end: &Expr| has_letters(end) && !end.has(divides_by_letter) && self.is_past(end, low, written);
        let mut found = self.positions(body, last, is_end);
        // `(m - k)(n - k)` comes to `n - m + 1` a second time, but only after both factors have turned negative.
        let stays_positive = |end: &Expr| {
            let at_end = |(slope, rest): &(Rational, Linear)| rest.add(&Linear::of(end).scaled(slope)).to_expr();
            self.linear_parts(body)
                .iter()
                .filter(|(_, rest)| rest.as_constant().is_none())
                .all(|part| self.probe.reaches(&at_end(part), 0))
        };
        if found.len() > 1 && found.iter().any(stays_positive) {
            found.retain(stays_positive);
        }
        let next = low.as_i64().and_then(|low| low.checked_add(written as i64));
        if found.is_empty() { next.and_then(|next| self.search(body, next, last)).into_iter().collect() } else { found }
    }

    /// The slope and the rest of each part of the body that is linear in the index.
    fn linear_parts(&self, body: &Expr) -> BTreeSet<(Rational, Linear)> {
        let index = self.probe.index;
        body.walk().filter(|part| part.mentions(index)).filter_map(|part| Linear::of(part).in_terms_of(index)).collect()
    }

    /// The indices that give a term, found by setting each linear part of the body equal to each part of the term.
    fn positions(&self, body: &Expr, term: &Expr, is_allowed: impl Fn(&Expr) -> bool) -> Vec<Expr> {
        const PARTS: usize = 30;
        let value = |part: &Expr| match part.depth() > 1 && part.is_closed() {
            true => self
                .probe
                .exact(part)
                .filter(|value| value.bits() < 64)
                .map_or_else(|| Linear::of(part), Linear::constant),
            false => Linear::of(part),
        };
        let letters = body
            .letters()
            .into_iter()
            .filter(|letter| letter != self.probe.index)
            .map(|letter| Linear::of(&(&letter).into()));
        let constants = [Rational::ZERO, Rational::ONE].map(Linear::constant);
        let targets: BTreeSet<Linear> = term.walk().take(PARTS).map(value).chain(letters).chain(constants).collect();
        let is_whole = |index: &Linear| {
            let is_half = || index.as_constant().is_none() && index.scaled(&2.into()).is_integral();
            index.is_integral()
                || (self.probe.allows_halves
                    && is_half()
                    && self.probe.exact(&index.to_expr()).is_some_and(|value| value.is_integer()))
        };
        let parts = self.linear_parts(body);
        let solved = parts
            .iter()
            .take(PARTS)
            .cartesian_product(&targets)
            .map(|((slope, rest), target)| target.minus(rest).scaled(&slope.recip()));
        let solved: BTreeSet<Linear> = solved.filter(is_whole).collect();
        let (alike, others): (Vec<Expr>, Vec<Expr>) =
            solved.iter().map(Linear::to_expr).filter(is_allowed).partition(|at| self.looks_like(body, at, term));
        if alike.is_empty() {
            others.into_iter().filter(|at| self.probe.same(&self.term(body, at), term)).collect()
        } else {
            alike
        }
    }

    /// The index from `from` on that gives a number, by bisection, where the terms steadily grow or shrink in size.
    fn search(&self, body: &Expr, from: i64, term: &Expr) -> Option<Expr> {
        if term.letters().iter().any(|letter| !body.mentions(letter)) {
            return None;
        }
        let size = |at: i64| self.probe.exact(&self.term(body, &Expr::int(at))).map(|value| value.abs());
        let (target, first, second) = (self.probe.exact(term)?.abs(), size(from)?, size(from.checked_add(1)?)?);
        let falls_short = |at: i64| size(at).map(|size| if first < second { size < target } else { size > target });
        let (mut short, mut far) = (from.checked_sub(1)?, from);
        while first != second && falls_short(far)? {
            (short, far) = (far, far.checked_add((far - from).max(1)).filter(|far| far - from < 1 << 40)?);
        }
        while far - short > 1 {
            let middle = short + (far - short) / 2;
            *if falls_short(middle)? { &mut short } else { &mut far } = middle;
        }
        Some(Expr::int(far)).filter(|at| self.gives(body, at, term))
    }

    /// The body after the index has been raised by `shift`.
    fn reindexed(&self, body: &Expr, shift: &Linear) -> Expr {
        let index = self.probe.index;
        if shift.as_constant().is_some_and(Rational::is_zero) {
            return body.clone();
        }
        collected(&self.term(body, &Linear::of(&index.into()).minus(shift).to_expr()), &|part| part.mentions(index))
    }

    /// The shift of the index that makes the body shortest. Of equals, one that starts at 1 is taken.
    fn neatest_shift(&self, body: &Expr, low: &Expr, is_as_written: bool) -> Linear {
        let to_start_at = |start: i64| Linear::constant(start.into()).minus(&Linear::of(low));
        let usual =
            if is_as_written { vec![Linear::constant(Rational::ZERO)] } else { vec![to_start_at(1), to_start_at(0)] };
        let clearing = self
            .linear_parts(body)
            .into_iter()
            .filter(|(slope, _)| slope.is_positive())
            .map(|(slope, rest)| rest.scaled(&slope.recip()));
        let length = |shift: &Linear| weight(&self.reindexed(body, shift));
        let shifts = usual.into_iter().chain(clearing.filter(Linear::is_integral).take(8));
        shifts.min_by_key(length).unwrap_or(Linear::constant(Rational::ZERO))
    }

    fn neatened(&self, fit: Fit) -> Fit {
        let is_as_written = fit.support <= Support::OtherLetter;
        let places = fit.body.walk().filter(|part| part.as_letter() == Some(self.probe.index)).count();
        if is_as_written
            && fit.low.as_i64() == Some(1)
            && (places > 1 || matches!(fit.body.node(), Node::Add(_)) && fit.body.size() > 4)
        {
            return fit;
        }
        let shift = self.neatest_shift(&fit.body, &fit.low, is_as_written);
        let moved = |bound: &Expr| Linear::of(bound).add(&shift).to_expr();
        let high = if fit.is_infinite() { fit.high.clone() } else { moved(&fit.high) };
        Fit { body: self.reindexed(&fit.body, &shift), low: moved(&fit.low), high, ..fit }
    }

    /// The same rule, carried on through further dots.
    pub fn extended(&self, fit: &Fit, trailing: &[Expr]) -> Option<Fit> {
        if fit.is_backwards || fit.is_infinite() {
            return None;
        }
        let Some(last) = trailing.first() else {
            return Some(Fit { high: Expr::new(Node::Infinity), trailing: 0, joins_last: false, ..fit.clone() });
        };
        let end = self.ends(&fit.body, &fit.high, 1, last).into_iter().exactly_one().ok()?;
        let further = self.run(&fit.body, &shifted(&end, 1), &trailing[1..]);
        Some(Fit { high: shifted(&end, further as i64), trailing: 1 + further, joins_last: false, ..fit.clone() })
    }

    /// Whether two fits are the same series in different words.
    pub fn agree(&self, one: &Fit, other: &Fit) -> bool {
        let term = |fit: &Fit, position: i64| {
            self.term(
                &fit.body,
                &if fit.is_backwards { shifted(&fit.high, -position) } else { shifted(&fit.low, position) },
            )
        };
        let last = if one.is_infinite() { None } else { one.length().as_i64() };
        let hidden = (one.leading as i64..).take(4).take_while(|position| last.is_none_or(|last| *position <= last));
        let same_length = one.is_infinite() || self.probe.same(&one.length(), &other.length());
        one.leading == other.leading
            && same_length
            && hidden.into_iter().all(|at| self.probe.same(&term(one, at), &term(other, at)))
    }

    /// The term that spoils a general term that most of the others bear out.
    pub fn misfit(&self, leading: &[Expr], trailing: &[Expr]) -> Option<ErrorKind> {
        let rules = rules::general_terms(leading, trailing.first()?, self.probe.index);
        let wrong_terms = |(rule, low): (&Rule, i64)| {
            let wrong = leading.iter().zip(low..).filter(|(term, at)| !self.gives(&rule.body, &Expr::int(*at), term));
            wrong.map(|(term, at)| (term.clone(), self.term(&rule.body, &Expr::int(at)))).collect_vec()
        };
        let wrong = rules.iter().cartesian_product(USUAL_STARTS).map(wrong_terms).min_by_key(Vec::len)?;
        let (written, expected) = wrong.first().filter(|_| wrong.len() * 2 <= leading.len())?;
        let value =
            self.probe.exact(expected).filter(|_| expected.letters().is_empty() && written.as_number().is_some());
        let expected = value.map_or_else(|| collected(expected, &|_| true), |value| Expr::number(&value));
        Some(ErrorKind::TermDoesNotFit {
            written: excerpt(&written.to_string()),
            expected: excerpt(&expected.to_string()),
        })
    }
}
