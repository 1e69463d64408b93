//! Simplifies one expression a line at a time, by taking out factors, by multiplying out or by gathering coefficients.

use itertools::Itertools;

use super::{Algebra, Ring, Term};
use crate::explain::wording::{Phrase, Say, say};
use crate::terms::order::InOrder;
use crate::terms::tree::{alike, is_flat_polynomial, rewritten, signed_terms, sum_of};
use crate::trusted::algebra::Rational;
use crate::trusted::expr::{Expr, Function, Node};

/// Multiplying out a bracket earns a line of its own when it gives this many terms.
const WORTH_A_LINE: std::ops::RangeInclusive<usize> = 5..=12;

/// With more terms than this, a line shows them collected at once.
const LONGEST_LINE: usize = 20;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Style {
    /// Take out common factors, and work inside the bracket.
    Factor,
    /// Multiply everything out; over one denominator if that is asked for or has letters.
    Expand { one_fraction: bool },
    /// Gather the coefficient of each harmonic number, logarithm or sum.
    Group,
}

/// The lines so far. One that only reorders the line before is dropped.
pub(super) struct Trail(pub Vec<(Expr, Phrase)>);

impl Trail {
    fn last(&self) -> Expr {
        self.0.last().map_or_else(|| Expr::int(0), |(expr, _)| expr.clone())
    }

    fn push(&mut self, expr: Expr, reason: Phrase) {
        if !self.0.iter().any(|(earlier, _)| alike(earlier, &expr)) {
            self.0.push((expr, reason));
        }
    }
}

/// Whether this is a part that is never multiplied into anything, and whose coefficient is gathered.
pub(super) fn is_opaque(expr: &Expr) -> bool {
    matches!(expr.node(), Node::Fold(_) | Node::Call(Function::Harmonic | Function::Ln | Function::Arctan, _))
}

/// `3(2k+1)·3ᵏ` for `(2k+1)·3·3ᵏ`.
fn numbers_first(expr: &Expr) -> Expr {
    match expr.node() {
        Node::Mul(factors) => {
            Expr::mul_all(factors.iter().map(numbers_first).in_order_of(|factor| factor.as_number().is_none()))
        }
        Node::Add(_) | Node::Neg(_) | Node::Div(..) => expr.map_children(numbers_first),
        _ => expr.clone(),
    }
}

pub(super) fn has_fraction(expr: &Expr) -> bool {
    expr.has(|part| matches!(part.node(), Node::Div(..)))
}

impl Algebra {
    /// A term with its denominators factorised, and the common factors taken out of its brackets.
    pub(super) fn split_term(&self, expr: &Expr) -> Term {
        let term = self.term(expr);
        term.powers.iter().fold(Term::from(term.coefficient.clone()), |product, (base, exponent)| {
            let power = base.pow(exponent);
            let is_below = exponent.as_i64().is_some_and(|power| power < 0);
            let is_linear =
                is_flat_polynomial(base) && base.letters().iter().all(|letter| self.degree(base, letter) == Some(1));
            let split = (base.terms().len() > 1 && (is_below || is_linear && exponent.as_i64().is_some()))
                .then(|| self.factors(&power));
            self.times(&product, &split.flatten().unwrap_or_else(|| self.term(&power)))
        })
    }

    pub(super) fn trail(&self, start: &Expr, other: &Expr, style: Style) -> Trail {
        let mut trail = Trail(vec![(start.clone(), say!(Nothing))]);
        self.open_subtracted(&mut trail);
        match style {
            Style::Group => self.group(&mut trail),
            Style::Factor => {
                self.clear_inner_fractions(&mut trail);
                self.take_out(&mut trail, true, other);
                self.factorise(&mut trail);
            }
            Style::Expand { one_fraction } => {
                let ring = Ring::over(self, &[start, other]);
                if one_fraction && self.expanded(start).has(|part| matches!(part.node(), Node::Div(..))) {
                    self.clear_inner_fractions(&mut trail);
                }
                if trail.last().terms().len() == 1 && self.term(&trail.last()).has_denominator() {
                    self.factorise_if_it_cancels(&mut trail);
                }
                let rebased = numbers_first(&rewritten(&trail.last(), &mut |part| ring.rebased(part)));
                let is_factorial = start.has(|part| part.as_call(Function::Factorial).is_some());
                let has_denominator = signed_terms(&trail.last()).iter().any(|term| self.term(term).has_denominator());
                if !has_denominator {
                    trail.push(rebased, if is_factorial { say!(FactorialLaw) } else { say!(IndexLaw) });
                }
                if one_fraction {
                    self.take_out(&mut trail, false, other);
                }
                self.expand_numerator(&mut trail, &ring);
                self.factorise_if_it_cancels(&mut trail);
            }
        }
        trail
    }

    /// Removes each subtracted bracket that has fractions in it, and the terms that then cancel.
    fn open_subtracted(&self, trail: &mut Trail) {
        let (mut terms, mut reason) = (Vec::<Expr>::new(), say!(Collect));
        for term in signed_terms(&trail.last()) {
            let inside = match term.node() {
                Node::Neg(inner) if inner.terms().len() > 1 && has_fraction(inner) => {
                    reason = say!(RemoveBracket);
                    signed_terms(inner)
                }
                Node::Neg(inner) if terms.iter().any(|own| alike(own, inner)) => vec![inner.clone()],
                _ => {
                    terms.push(term);
                    continue;
                }
            };
            for taken in inside {
                match terms.iter().position(|own| alike(own, &taken)) {
                    Some(place) => drop(terms.remove(place)),
                    None => terms.push(self.tidy(&-taken)),
                }
            }
        }
        trail.push(Expr::add_all(terms), reason);
    }

    /// Makes one fraction of each bracket that has fractions in it.
    fn clear_inner_fractions(&self, trail: &mut Trail) {
        let mut cleared = |part: &Expr| match part.node() {
            Node::Add(_) if has_fraction(part) => Some(self.factored(part)),
            Node::Call(..) | Node::Apply(..) => Some(part.clone()),
            Node::Pow(_, exponent) if exponent.as_i64().is_none() => Some(part.clone()),
            _ => None,
        };
        let terms = signed_terms(&trail.last()).iter().map(|term| rewritten(term, &mut cleared)).collect_vec();
        trail.push(Expr::add_all(terms), say!(BracketFraction));
    }

    /// Puts the terms over one denominator and, if asked, takes out what they share and simplifies what is left.
    fn take_out(&self, trail: &mut Trail, takes_factors: bool, aim: &Expr) {
        let terms = signed_terms(&trail.last()).iter().map(|term| self.split_term(term)).collect_vec();
        if terms.len() < 2 {
            return;
        }
        let mut common = self.common_factor(&terms);
        if !takes_factors {
            common =
                Term { coefficient: Rational::from(common.coefficient.denom()).recip(), ..common.split_at_line().0 };
        }
        if aim.terms().len() == 1 && self.term(aim).coefficient.is_negative() {
            common.coefficient = -common.coefficient.abs();
        }
        let bracket = self.sum(&terms.iter().map(|term| self.over(term, &common).sorted()).collect_vec());
        if bracket.terms().iter().all(|term| term.as_number().is_some()) && !common.powers.is_empty() {
            return trail.push(self.with_bracket(&common, &self.tidy(&bracket)), say!(Collect));
        }
        let outside = self.written(&common);
        if !common.split_at_line().1.powers.is_empty() {
            trail.push(self.with_bracket(&common, &bracket), say!(TakeOut, &outside));
        } else if common.has_denominator() || !common.coefficient.is_integer() {
            trail.push(self.with_bracket(&common, &bracket), say!(CommonDenominator));
        } else {
            let whole = trail.last();
            if takes_factors {
                self.expand_numerator(trail, &Ring::over(self, &[&whole]));
            }
            return;
        }
        if takes_factors {
            let opened = self.multiplied_out(&bracket, &|_| true).filter(|terms| WORTH_A_LINE.contains(&terms.len()));
            let reason = if opened.is_some() { say!(Collect) } else { say!(SimplifyBracket) };
            if let Some(terms) = opened {
                trail.push(self.with_bracket(&common, &self.sum(&terms)), say!(Expand));
            }
            trail.push(self.with_bracket(&common, &self.expanded(&bracket)), reason);
        }
    }

    fn with_bracket(&self, outside: &Term, bracket: &Expr) -> Expr {
        if !matches!(bracket.node(), Node::Add(_)) {
            return self.written(&self.times(outside, &self.term(bracket)).sorted());
        }
        let mut product = outside.clone();
        product.powers.push((bracket.clone(), Expr::int(1)));
        self.written(&product)
    }

    fn expand_numerator(&self, trail: &mut Trail, ring: &Ring) {
        let whole = trail.last();
        let (sign, size) = if let Node::Neg(size) = whole.node() { (-1, size) } else { (1, &whole) };
        let (outside, inside) = match size.node() {
            Node::Div(top, bottom) => (self.term(&(Expr::int(sign) / bottom)), top.clone()),
            _ => (Term::from(Rational::ONE), whole.clone()),
        };
        if let Some(terms) = self.multiplied_out(&inside, &|_| true).filter(|terms| terms.len() <= LONGEST_LINE) {
            let has_bracket = inside.walk().skip(1).any(|part| matches!(part.node(), Node::Add(_)));
            let is_expansion = has_bracket && terms.len() > signed_terms(&inside).len();
            trail.push(
                self.with_bracket(&outside, &self.sum(&terms)),
                if is_expansion { say!(Expand) } else { say!(Simplify) },
            );
        }
        if let Some(collected) = ring.expanded(&inside) {
            // A single term cancels with the denominator in the same line.
            let is_cancelled = collected.terms().len() == 1 && inside != whole;
            trail.push(
                self.with_bracket(&outside, &collected),
                if is_cancelled { say!(Simplify) } else { say!(Collect) },
            );
        }
    }

    fn factorise_if_it_cancels(&self, trail: &mut Trail) {
        let below = |term: Term| self.written(&term.split_at_line().0);
        let before = below(self.split_term(&trail.last()));
        if self.factors(&trail.last()).is_some_and(|after| self.constant(&(below(after) / before)).is_none()) {
            self.factorise(trail);
        }
    }

    fn factorise(&self, trail: &mut Trail) {
        let whole = trail.last();
        let Some(lowest) = self.factors(&whole) else { return };
        let (below, above) = self.term(&whole).split_at_line();
        let mut reason = say!(Factorise);
        if let (Some(above), Some(below)) = (self.factors(&self.written(&above)), self.factors(&self.written(&below))) {
            let powers = above.powers.into_iter().chain(below.powers).collect_vec();
            let uncancelled = Term { coefficient: above.coefficient * below.coefficient, powers };
            let has_brackets = |term: &Term| term.powers.iter().filter(|(base, _)| base.terms().len() > 1).count();
            if uncancelled.has_denominator() && !alike(&self.written(&uncancelled), &self.written(&lowest)) {
                if has_brackets(&uncancelled) > has_brackets(&self.term(&whole)) {
                    trail.push(self.written(&uncancelled), reason);
                }
                reason = say!(Cancel);
            }
        }
        if reason.say == Say::Factorise && alike(&self.tidy(&whole), &self.written(&lowest)) {
            reason = if has_fraction(&whole) { say!(Simplify) } else { say!(IndexLaw) };
        }
        if reason.say == Say::Factorise && self.written(&lowest).walk().all(|part| part.terms().len() == 1) {
            reason = say!(Simplify);
        }
        trail.push(self.written(&lowest), reason);
    }

    fn group(&self, trail: &mut Trail) {
        let start = trail.last();
        let Some(terms) = self.multiplied_out(&start, &|bracket| bracket.has(is_opaque)) else { return };
        trail.push(self.sum(&terms), say!(Expand));
        let Some(groups) = Ring::over(self, &[&start]).grouped(&start, is_opaque) else { return };
        let gathered = groups.iter().map(|(part, coefficient)| self.product(coefficient, part));
        trail.push(sum_of(gathered), say!(CollectCoefficients));
    }
}
