//! Goals that follow from the facts by a linear combination, each monomial counting as one unknown.

use super::{Effort, NO_METHOD, Search, Step};
use crate::cas::cone;
use crate::trusted::algebra::{Monomial, Poly, Rational, Var};
use crate::trusted::expr::Expr;
use crate::trusted::kernel::{Context, Fact, Goal, Is, Law, Multiple, Rule, Source};

/// Stands for a small positive margin, by which a strict fact holds.
const MARGIN: Var = Var::MAX;

/// Bounds are looked for within this distance of 0.
const BOUND_REACH: i64 = 1 << 12;

/// The most facts that are tried on leading terms.
const LEADING_TERMS: usize = 12;

pub(super) fn varying(poly: &Poly) -> &[(Monomial, Rational)] {
    &poly.terms()[usize::from(poly.terms().first().is_some_and(|(monomial, _)| monomial.is_one()))..]
}

/// The number `c` for which `poly − c·other` is a constant.
fn ratio(poly: &Poly, other: &Poly) -> Option<Rational> {
    let (own, others) = (varying(poly), varying(other));
    if own.len() != others.len() || own.iter().zip(others).any(|(a, b)| a.0 != b.0) {
        return None;
    }
    let ratio = &own.first()?.1 / &others.first()?.1;
    own.iter().zip(others).all(|(a, b)| a.1 == &b.1 * &ratio).then_some(ratio)
}

fn is_comparison(fact: &Fact) -> bool {
    matches!(fact.is, Is::Zero | Is::NonNegative | Is::Positive)
}

fn multiple(fact: usize, is: Is, factor: &Rational) -> Multiple {
    Multiple { fact, factor: Expr::number(factor), strict: is == Is::Positive }
}

/// Multiples of facts that leave a number with this sign, each of which cancels the leading term of what is left.
fn bounded_by(context: &Context, poly: &Poly, is: Is, tries: &mut usize) -> Option<Vec<Multiple>> {
    let Some((leading, value)) = varying(poly).last() else {
        return is.describes(&poly.constant_term()).then(Vec::new);
    };
    context.facts.iter().enumerate().filter(|(_, fact)| is_comparison(fact)).find_map(|(place, fact)| {
        let (_, own) = fact.poly.terms().last().filter(|(monomial, _)| monomial == leading)?;
        let factor = Some(value / own).filter(|factor| fact.is == Is::Zero || factor.is_positive())?;
        *tries = tries.checked_sub(1)?;
        let is = if fact.is == Is::Positive { Is::NonNegative } else { is };
        let mut multiples = bounded_by(context, &(poly - fact.poly.scaled(&factor)), is, tries)?;
        multiples.push(multiple(place, fact.is, &factor));
        Some(multiples)
    })
}

impl Search {
    pub fn linear(&mut self, goal: &Goal) -> Step {
        let Goal { context, aim, .. } = goal;
        // A number too close to 0 to tell is simplified before the kernel spends many digits on it.
        if !self.is_too_close_to_tell(&aim.poly, aim.is) && self.kernel.is_evident(goal)? {
            self.trail.push(Rule::Evident);
            return Ok(());
        }
        for (place, fact) in context.facts.iter().enumerate() {
            let Some(factor) = ratio(&aim.poly, &fact.poly) else { continue };
            let left = aim.poly.constant_term() - &factor * fact.poly.constant_term();
            let rule = match (aim.is, fact.is) {
                (Is::NonZero, Is::NonZero) if left.is_zero() => Rule::Scale(Expr::number(&factor.recip())),
                (_, Is::Zero) if aim.is.describes(&left) => Rule::Subtract(vec![multiple(place, fact.is, &factor)]),
                (Is::NonNegative | Is::Positive, Is::NonNegative | Is::Positive)
                    if factor.is_positive()
                        && (aim.is.describes(&left) || (fact.is == Is::Positive && left.is_zero())) =>
                {
                    Rule::Subtract(vec![multiple(place, fact.is, &factor)])
                }
                _ => continue,
            };
            let goal = self.step(goal, rule)?;
            return self.evident(&goal);
        }
        match aim.is {
            Is::Integer => Err(NO_METHOD),
            _ if aim.poly.as_constant().is_some() => self.absurd(goal),
            Is::Zero if Self::is_bounded(context, &aim.poly, true) && Self::is_bounded(context, &aim.poly, false) => {
                let goal =
                    self.step_by(goal, Self::law_rule(Law::Antisymmetry, [self.expr(&aim.poly)]), Self::linear)?;
                self.linear_from_last(&goal)
            }
            Is::Zero => Err(NO_METHOD),
            Is::NonNegative | Is::Positive if !Self::is_bounded(context, &aim.poly, true) => Err(NO_METHOD),
            _ if self.succeeds(|search| search.by_leading_terms(goal)) => Ok(()),
            _ => {
                let goal = self.step(goal, Rule::Contradict)?;
                self.combine_to_contradiction(&goal)
            }
        }
    }

    /// Most side conditions follow from the bounds of one letter after another, with no need of the simplex method.
    fn by_leading_terms(&mut self, goal: &Goal) -> Step {
        let found = |poly: &Poly, is: Is| bounded_by(&goal.context, poly, is, &mut { LEADING_TERMS });
        let (goal, multiples) = if goal.aim.is != Is::NonZero {
            (goal.clone(), found(&goal.aim.poly, goal.aim.is).ok_or(NO_METHOD)?)
        } else if let Some(multiples) = found(&goal.aim.poly, Is::Positive) {
            (self.step(goal, Rule::Strengthen(Is::Positive))?, multiples)
        } else {
            let multiples = found(&-&goal.aim.poly, Is::Positive).ok_or(NO_METHOD)?;
            let negated = self.step(goal, Rule::Scale(Expr::int(-1)))?;
            (self.step(&negated, Rule::Strengthen(Is::Positive))?, multiples)
        };
        let rest = self.step(&goal, Rule::Subtract(multiples))?;
        self.evident(&rest)
    }

    pub fn law_rule(law: Law, arguments: impl Into<Vec<Expr>>) -> Rule {
        Rule::Have(Source::Law(law, arguments.into()))
    }

    fn linear_from_last(&mut self, goal: &Goal) -> Step {
        if goal.context.facts.last().is_some_and(|fact| fact.poly.as_constant().is_some()) {
            self.absurd(goal)
        } else {
            self.evident(goal)
        }
    }

    /// A quick necessary test: some fact bounds each monomial on the side that matters.
    fn is_bounded(context: &Context, poly: &Poly, below: bool) -> bool {
        varying(poly).iter().all(|(monomial, value)| {
            context.facts.iter().filter(|fact| is_comparison(fact)).any(|fact| {
                let mut same = fact.poly.terms().iter().filter(|(other, _)| other == monomial);
                same.any(|(_, other)| fact.is == Is::Zero || (other.is_positive() == value.is_positive()) == below)
            })
        })
    }

    /// Closes any goal whose facts contradict each other.
    pub fn absurd(&mut self, goal: &Goal) -> Step {
        let mut absurd = Goal::new(&goal.context, Poly::ZERO, Is::Positive);
        let zero_is_not_zero = goal.context.facts.iter().any(|fact| fact.is == Is::NonZero && fact.poly.is_zero());
        let ((), rules) = self.aside(|search| {
            if zero_is_not_zero {
                absurd = search.step_by(&absurd, Self::law_rule(Law::Strict, [Expr::int(0)]), Self::evident)?;
            }
            search.combine_to_contradiction(&absurd)
        })?;
        // An integer goal has no opposite to assume, so it is made an equation first.
        let goal = if goal.aim.is == Is::Integer { self.step(goal, Rule::Strengthen(Is::Zero))? } else { goal.clone() };
        let start = self.step(&goal, Rule::Contradict)?;
        if zero_is_not_zero {
            let start = self.step_by(&start, Self::law_rule(Law::Strict, [Expr::int(0)]), Self::evident)?;
            return self.evident(&start);
        }
        self.trail.extend(rules);
        Ok(())
    }

    /// Proves `0 > 0` by Farkas's lemma.
    fn combine_to_contradiction(&mut self, goal: &Goal) -> Step {
        let margin = Poly::var(MARGIN);
        let (mut generators, mut uses) = (vec![Poly::int(1) - &margin], vec![None]);
        let facts = Self::useful_facts(&goal.context);
        for &place in &facts {
            let fact = &goal.context.facts[place];
            generators.push(if fact.is == Is::Positive { &fact.poly - &margin } else { fact.poly.clone() });
            uses.push(Some((place, Rational::ONE)));
            if fact.is == Is::Zero {
                generators.push(-&fact.poly);
                uses.push(Some((place, -Rational::ONE)));
            }
        }
        if facts.is_empty() {
            return Err(NO_METHOD);
        }
        let weights = cone(&-margin, &generators, &self.budget())?.ok_or(NO_METHOD)?;
        let multiples =
            uses.into_iter().zip(weights).filter(|(_, weight)| !weight.is_zero()).filter_map(|(used, weight)| {
                let (place, sign) = used?;
                Some(multiple(place, goal.context.facts[place].is, &(weight * sign)))
            });
        let goal = self.step(goal, Rule::Subtract(multiples.collect()))?;
        self.evident(&goal)
    }

    /// The facts that can be part of a contradiction: each of their monomials can be cancelled by another fact.
    fn useful_facts(context: &Context) -> Vec<usize> {
        let says_something =
            |fact: &Fact| is_comparison(fact) && fact.poly.as_constant().is_none_or(|value| !fact.is.describes(&value));
        let mut kept: Vec<usize> =
            (0..context.facts.len()).filter(|&place| says_something(&context.facts[place])).collect();
        loop {
            let cancels = |place: usize| {
                let fact = &context.facts[place];
                varying(&fact.poly).iter().all(|(monomial, value)| {
                    kept.iter().filter(|&&other| other != place).map(|&other| &context.facts[other]).any(|other| {
                        let opposite = |theirs: &Rational| {
                            fact.is == Is::Zero || other.is == Is::Zero || theirs.is_positive() != value.is_positive()
                        };
                        other.poly.terms().iter().any(|(theirs, weight)| theirs == monomial && opposite(weight))
                    })
                })
            };
            let fewer: Vec<usize> = kept.iter().copied().filter(|&place| cancels(place)).collect();
            if fewer.len() == kept.len() {
                return kept;
            }
            kept = fewer;
        }
    }

    /// Whether a statement follows from the facts by a linear combination alone.
    pub fn entails(&mut self, context: &Context, poly: &Poly, is: Is) -> bool {
        let key = (context.into(), Fact { poly: poly.clone(), is }, Effort::Quick);
        self.entailed.get(&key).copied().unwrap_or_else(|| {
            let is_sign = matches!(is, Is::NonNegative | Is::Positive);
            let follows = (is_sign && bounded_by(context, poly, is, &mut { LEADING_TERMS }).is_some())
                || self.aside(|search| search.linear(&Goal::new(context, poly.clone(), is))).is_ok();
            if self.budget().spend(1).is_ok() {
                self.entailed.insert(key, follows);
            }
            follows
        })
    }

    /// The largest integer, not too far from 0, that a polynomial is known to reach.
    pub fn lower_bound(&mut self, context: &Context, poly: &Poly) -> Option<i64> {
        let reaches = |search: &mut Self, bound: i64| search.entails(context, &poly.plus(-bound), Is::NonNegative);
        if !reaches(self, -BOUND_REACH) {
            return None;
        }
        // Most bounds are near 0, so the search gallops out from there.
        let (mut reached, mut missed, mut stride) = (-BOUND_REACH, BOUND_REACH, 1);
        let mut probe = 0;
        while missed - reached > 1 {
            let holds = reaches(self, probe);
            *if holds { &mut reached } else { &mut missed } = probe;
            let gallop = if holds { probe + stride } else { probe - stride };
            stride *= 2;
            probe = if reached < gallop && gallop < missed { gallop } else { (reached + missed).div_euclid(2) };
        }
        Some(reached)
    }
}
