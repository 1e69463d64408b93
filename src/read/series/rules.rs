//! Guesses at the general term of a series. None is trusted until `fit` has checked it against every written term.

use std::collections::BTreeMap;
use std::mem::discriminant;

use itertools::Itertools;

use super::linear::Linear;
use super::numbers;
use crate::terms::order::InOrder;
use crate::trusted::algebra::Rational;
use crate::trusted::expr::{Expr, Name, Node};

/// Alternatives that are kept for one pattern.
const ALTERNATIVES: usize = 12;

/// Terms that a pattern is drawn from. The rest only check it.
const PATTERN_TERMS: usize = 6;

/// Where a rule comes from, the most convincing first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Support {
    /// The written general term, with its `n` as the index.
    GeneralTerm,
    /// The same, with a letter such as `x` as the index.
    OtherLetter,
    /// What the first terms have in common, as they are written.
    Pattern,
    /// A written term with one of its numbers as the index, such as the 63 of `2^63`.
    NumberedTerm,
    /// The values of the first terms.
    Values,
    /// Steps of 1 from a lone first term to the last.
    UnitSteps,
}

pub struct Rule {
    pub body: Expr,
    pub support: Support,
    /// The index at the first term, if it is known.
    pub low: Option<i64>,
    /// The index at the first term after the dots, if it is known.
    pub high: Option<Expr>,
}

/// The term after the dots, with one of its letters as the index.
pub fn general_terms(leading: &[Expr], last: &Expr, index: &Name) -> Vec<Rule> {
    let mut rules = Vec::new();
    for letter in last.letters() {
        let is_usual = matches!(&*letter, "i" | "j" | "k" | "l" | "m" | "n" | "N");
        let support = if is_usual { Support::GeneralTerm } else { Support::OtherLetter };
        // A letter that the first terms have too must stay in some of its places, as in `C(n, 0) + ... + C(n, n)`.
        let bodies = if leading.iter().any(|term| term.mentions(&letter)) {
            with_index_for(last, &Expr::from(&letter), index)
                .into_iter()
                .filter(|body| body.mentions(&letter))
                .collect()
        } else {
            vec![last.substitute(&letter, &index.into())]
        };
        rules.extend(bodies.into_iter().map(|body| Rule { body, support, low: None, high: Some((&letter).into()) }));
    }
    rules
}

/// The rules that the first terms suggest, with the help of the term after the dots.
pub fn from_first_terms(leading: &[Expr], last: Option<&Expr>, index: &Name) -> Vec<Rule> {
    let rule = |support, low| move |body| Rule { body, support, low, high: None };
    let is_bare = leading.iter().all(|term| term.as_number().is_some());
    let mut rules = Vec::new();
    if leading.len() > 1 {
        // The first terms are often written in short, as `1` and `x` are before `x^2`.
        let first = leading.len().saturating_sub(PATTERN_TERMS);
        for start in (first..leading.len() - 1).take(3) {
            let terms: Vec<&Expr> = leading[start..].iter().collect();
            if terms.iter().any(|term| term.as_number().is_none()) {
                for body in patterns(&terms, index) {
                    // Two terms out of more show equal steps better than they show a doubling.
                    let is_weak = start > 0 && terms.len() == 2 && powers(&body) > powers(terms[0]);
                    rules.push(rule(if is_weak { Support::Values } else { Support::Pattern }, Some(-(start as i64)))(
                        body,
                    ));
                }
            }
        }
        let (terms, low) = (&leading[first..], Some(-(first as i64)));
        let has_letters = leading.iter().any(|term| !term.is_closed());
        let support = if has_letters { Support::Pattern } else { Support::Values };
        rules.extend(monomials(terms, index).into_iter().map(rule(support, low)));
        rules.extend(
            progression(&terms.iter().collect_vec(), index).filter(|_| !is_bare).map(rule(Support::Values, low)),
        );
    } else if let Some((first, last)) = leading.first().zip(last) {
        rules.extend(unit_steps(first, last, index).map(rule(Support::UnitSteps, Some(0))));
    }
    let numbered = last.into_iter().chain(leading.last().filter(|_| leading.len() > 1));
    for term in numbered.filter(|term| term.as_number().is_none()) {
        let is_position =
            |part: &&Expr| matches!(part.node(), Node::Number(value) if value.is_integer() && *value > Rational::ONE);
        for number in term.walk().filter(is_position).unique().take(4) {
            rules.extend(with_index_for(term, number, index).into_iter().map(rule(Support::NumberedTerm, None)));
        }
    }
    rules.retain(|rule| rule.body.mentions(index));
    rules
}

fn powers(expr: &Expr) -> usize {
    expr.walk().filter(|part| matches!(part.node(), Node::Pow(..))).count()
}

/// The term with the index in some of the places where `part` stands, in every way.
fn with_index_for(term: &Expr, part: &Expr, index: &Name) -> Vec<Expr> {
    fn replaced(expr: &Expr, part: &Expr, index: &Name, chosen: &mut u64) -> Expr {
        if expr != part {
            return expr.map_children(|child| replaced(child, part, index, chosen));
        }
        let is_chosen = *chosen & 1 == 1;
        *chosen = chosen.rotate_right(1);
        if is_chosen { index.into() } else { expr.clone() }
    }
    let places = term.walk().filter(|found| *found == part).count();
    let choices = if places <= 4 { (1..1 << places).rev().collect() } else { vec![u64::MAX] };
    choices.into_iter().map(|mut chosen| replaced(term, part, index, &mut chosen)).collect()
}

fn same_shape(left: &Expr, right: &Expr) -> bool {
    let same_head = match (left.node(), right.node()) {
        (Node::Call(one, _), Node::Call(other, _)) => one == other,
        (Node::Apply(one, _), Node::Apply(other, _)) => one == other,
        (Node::Count(..), _) => false,
        (one, other) => discriminant(one) == discriminant(other),
    };
    same_head && left.depth() > 1 && left.children().len() == right.children().len()
}

fn with_children(expr: &Expr, children: Vec<Expr>) -> Expr {
    let mut children = children.into_iter();
    expr.map_children(|old| children.next().unwrap_or_else(|| old.clone()))
}

/// What the terms have in common, with a rule in each place where they differ.
fn patterns(terms: &[&Expr], index: &Name) -> Vec<Expr> {
    let Some(first) = terms.first() else { return Vec::new() };
    if terms.iter().all_equal() {
        return vec![(*first).clone()];
    }
    if let Some(values) = terms
        .iter()
        .map(|term| term.as_number().filter(|_| term.depth() == 1 || term.as_i64().is_some()))
        .collect::<Option<Vec<_>>>()
    {
        // Inside a pattern, 1 and 2 are a count and not the start of a doubling.
        let counts = values.iter().tuple_windows().all(|(before, after)| (after - before).abs().is_one());
        return if counts {
            numbers::arithmetic(&values, index).into_iter().collect()
        } else {
            numbers::rules(&values, index)
        };
    }
    let mut found = Vec::new();
    if terms.iter().all(|term| same_shape(first, term)) {
        let children: Vec<_> = terms.iter().map(|term| term.children()).collect();
        let places = (0..first.children().len())
            .map(|place| patterns(&children.iter().map(|row| row[place]).collect_vec(), index));
        found.extend(places.multi_cartesian_product().take(ALTERNATIVES).map(|parts| with_children(first, parts)));
    }
    if found.is_empty() {
        found.extend(progression(terms, index).filter(|body| Linear::of(body).in_terms_of(index).is_some()));
    }
    found
}

/// Terms with a common difference, which may have letters in it.
fn progression(terms: &[&Expr], index: &Name) -> Option<Expr> {
    let forms: Vec<_> = terms.iter().map(|term| Linear::of(term)).collect();
    let step = forms.iter().tuple_windows().map(|(before, after)| after.minus(before)).all_equal_value().ok()?;
    match step.as_constant() {
        Some(step) => Some(numbers::progression(forms.first()?, step, index)),
        None => (terms.len() > 2).then(|| terms[0] + Expr::from(index) * step.to_expr()),
    }
}

/// `a_1 + ... + a_9`: the places where the two terms differ all move the same distance, up or down.
fn unit_steps(first: &Expr, last: &Expr, index: &Name) -> Option<Expr> {
    fn walk(first: &Expr, last: &Expr, index: &Name, distance: &mut Option<Linear>) -> Option<Expr> {
        if first == last {
            return Some(first.clone());
        }
        if same_shape(first, last) && !matches!(first.node(), Node::Add(_)) {
            let pairs = first.children().into_iter().zip(last.children());
            return Some(with_children(
                first,
                pairs.map(|(one, other)| walk(one, other, index, distance)).collect::<Option<_>>()?,
            ));
        }
        let (from, to) = (Linear::of(first), Linear::of(last));
        let is_simple = |term: &Expr| !matches!(term.node(), Node::Div(..) | Node::Apply(..) | Node::Call(..));
        if same_shape(first, last) && first.has(|part| !is_simple(part)) {
            let pairs = first.children().into_iter().zip(last.children());
            return Some(with_children(
                first,
                pairs.map(|(one, other)| walk(one, other, index, distance)).collect::<Option<_>>()?,
            ));
        }
        let gap = Some(to.minus(&from)).filter(|gap| gap.is_integral() && is_simple(first) && is_simple(last))?;
        let step = if gap.falls() { -Rational::ONE } else { Rational::ONE };
        let length = gap.scaled(&step);
        (*distance.get_or_insert(length.clone()) == length).then(|| numbers::progression(&from, &step, index))
    }
    walk(first, last, index, &mut None)
}

/// A term as a fraction of two numbers times powers.
struct Monomial {
    /// The numerator and the denominator, as written and so not in lowest terms.
    numbers: [Rational; 2],
    powers: BTreeMap<Expr, Linear>,
}

impl Monomial {
    fn of(term: &Expr) -> Self {
        let mut monomial = Self { numbers: [Rational::ONE, Rational::ONE], powers: BTreeMap::new() };
        monomial.include(term, false);
        monomial
    }

    fn include(&mut self, factor: &Expr, is_below: bool) {
        let (base, exponent) = match factor.node() {
            Node::Mul(factors) => return factors.iter().for_each(|factor| self.include(factor, is_below)),
            Node::Div(top, bottom) => {
                self.include(top, is_below);
                return self.include(bottom, !is_below);
            }
            Node::Pow(base, exponent) => (base, Linear::of(exponent)),
            _ => (factor, Linear::constant(Rational::ONE)),
        };
        let small = exponent.as_constant().and_then(Rational::to_i64).filter(|exponent| exponent.abs() <= 64);
        let number = base.as_number().filter(|base| base.bits() <= 1024).zip(small);
        if let Some(value) = number.and_then(|(base, exponent)| base.pow(exponent).ok()) {
            let side = &mut self.numbers[usize::from(is_below)];
            *side = &*side * value;
        } else {
            let total = self.powers.entry(base.clone()).or_insert(Linear::constant(Rational::ZERO));
            *total = if is_below { total.minus(&exponent) } else { total.add(&exponent) };
        }
    }
}

/// Rules for terms whose numbers follow simple rules, and whose exponents move by equal steps.
fn monomials(terms: &[Expr], index: &Name) -> Vec<Expr> {
    let monomials: Vec<_> = terms.iter().map(Monomial::of).collect();
    let (mut above, mut below) = (Vec::new(), Vec::new());
    for base in monomials.iter().flat_map(|monomial| monomial.powers.keys()).in_order().dedup() {
        let zero = Linear::constant(Rational::ZERO);
        let exponents: Vec<_> = monomials.iter().map(|monomial| monomial.powers.get(base).unwrap_or(&zero)).collect();
        let step = exponents.iter().tuple_windows().map(|(before, after)| after.minus(before)).all_equal_value().ok();
        let Some(step) = step.as_ref().and_then(Linear::as_constant) else { return Vec::new() };
        let is_below = exponents.iter().all(|exponent| exponent.as_constant().is_some_and(|size| !size.is_positive()));
        let sign = if is_below { -Rational::ONE } else { Rational::ONE };
        let exponent = numbers::progression(&exponents[0].scaled(&sign), &(step * &sign), index);
        if is_below { &mut below } else { &mut above }.push(if exponent.as_i64() == Some(1) {
            base.clone()
        } else {
            base.pow(&exponent)
        });
    }
    let column = |side: usize| monomials.iter().map(|monomial| monomial.numbers[side].clone()).collect_vec();
    let values = monomials.iter().map(|monomial| &monomial.numbers[0] / &monomial.numbers[1]).collect_vec();
    let apart = numbers::rules(&column(0), index).into_iter().cartesian_product(numbers::rules(&column(1), index));
    let together = [numbers::arithmetic(&values, index), numbers::geometric(&values, index)].into_iter().flatten();
    let times = |number: Expr, powers: &[Expr]| {
        Expr::mul_all(number.factors().iter().filter(|factor| factor.as_i64() != Some(1)).chain(powers).cloned())
    };
    let fraction = |(top, bottom)| match (times(top, &above), times(bottom, &below)) {
        (top, bottom) if bottom.as_i64() == Some(1) => top,
        (top, bottom) => top / bottom,
    };
    apart.take(ALTERNATIVES).chain(together.map(|top| (top, Expr::int(1)))).map(fraction).unique().collect()
}
