//! The next step on one equation or inequality, by its kind.

use itertools::Itertools;

use crate::exercises::algebra::logarithms::{self, as_multiple, as_power, exponent_for};
use crate::exercises::algebra::simplify::simplified;
use crate::exercises::algebra::trigonometry::{by_pythagoras, halved, without_tangents};
use crate::exercises::algebra::{fractions, surds};
use crate::exercises::question::Technique;
use crate::exercises::working::{Lines, Working};
use crate::explain::Say as Usual;
use crate::output::render::Step;
use crate::output::wording::{Phrase, say, wording};
use crate::terms::order::InOrder;
use crate::terms::shapes::{
    as_logarithm, has_root, innermost, is_in_degrees, is_plain_number, is_spelt, is_sum, is_trigonometric, negated,
    power, product, quotient, spelt_out, top_and_bottom, unbracketed, with_sign, without_sign,
};
use crate::terms::tree::{alike, replace, rewritten, signed_terms, sum_of};
use crate::trusted::algebra::Rational;
use crate::trusted::expr::{Chain, Expr, Formula, Function, Name, Node, Relation};

wording! { Say {
    Swap: "swap the sides", "on échange les membres";
    Solve: "solve each", "on résout chacune";
    Clear: "multiply through by {0}", "on multiplie tout par {0}";
    Isolate: "get {0} on its own", "on isole {0}";
    SquareBoth: "square both sides", "on élève au carré";
    EitherSign: "the inside is positive or negative", "l'intérieur est positif ou négatif";
    GatherLogarithms: "bring the logarithms to one side", "on regroupe les logarithmes";
    SameLogarithm: "equal logarithms have equal arguments", "le logarithme est strictement monotone";
    SameBase: "write both sides as powers of {0}", "on écrit les deux membres comme puissances de {0}";
    SameExponent: "compare the exponents", "on compare les exposants";
    TakeLogarithms: "take logarithms", "on passe au logarithme";
    InTermsOf: "write in terms of {0}", "on exprime tout en fonction de {0}";
    OverCosine: "divide by {0}, which cannot be 0 here", "on divise par {0}, qui ne peut être nul ici";
    OneSide: "bring everything to one side", "on passe tout dans un membre";
} }

/// One line of a solution.
#[derive(Clone)]
pub struct Deduction {
    pub formula: Formula,
    pub reason: Phrase,
    /// How to show it, where that is shorter than the formula, as with `±`.
    pub display: Option<Step>,
}

pub type Steps = Option<Vec<Deduction>>;

impl Deduction {
    pub fn new(formula: impl Into<Formula>, reason: impl Into<Phrase>) -> Self {
        Self { formula: formula.into(), reason: reason.into(), display: None }
    }
}

pub fn related(left: Expr, relation: Relation, right: Expr) -> Formula {
    Chain::new(left, relation, right).into()
}

pub fn line(left: Expr, relation: Relation, right: Expr, reason: impl Into<Phrase>) -> Steps {
    Some(vec![Deduction::new(related(left, relation, right), reason)])
}

pub struct Solver<'a> {
    pub working: &'a Working,
    pub unknown: &'a Name,
    pub used: Option<Technique>,
}

impl Solver<'_> {
    pub fn is_free(&self, expr: &Expr) -> bool {
        !expr.mentions(self.unknown)
    }

    /// A side that is free of the unknown, in its simplest form.
    pub fn constant(&self, expr: &Expr) -> Expr {
        match self.working.algebra.value(expr) {
            Some(value) => crate::exercises::algebra::arithmetic::number(self.working, &value),
            None if expr.letters().iter().any(|letter| !self.working.is_unit(&letter.into())) && !has_root(expr) => {
                let (top, bottom) = top_and_bottom(&self.working.algebra.factored(expr));
                let (is_negative, bottom) = without_sign(&bottom);
                let top = self.working.algebra.expanded(&with_sign(is_negative, top));
                self.with_positive_top(quotient(top, bottom))
            }
            None if is_in_degrees(expr) => self.working.as_angle(&simplified(self.working, expr)),
            None => self.with_positive_top(simplified(self.working, expr)),
        }
    }

    /// `(3y + 2)/(y − 1)` for `(−3y − 2)/(1 − y)`, and `πr²` for `r²π`.
    fn with_positive_top(&self, expr: Expr) -> Expr {
        let (top, bottom) = top_and_bottom(&expr);
        let opposite =
            |side: &Expr| Expr::add_all(side.terms().iter().map(negated).in_order_of(|term| without_sign(term).0));
        let is_turned = top.terms().iter().all(|term| without_sign(term).0)
            && is_sum(&bottom)
            && bottom.terms().iter().any(|term| without_sign(term).0);
        let rank = |factor: &Expr| (factor.as_number().is_none(), *factor.node() != Node::Pi);
        rewritten(&if is_turned { opposite(&top) / opposite(&bottom) } else { expr }, &mut |part| match part.node() {
            Node::Mul(factors) if !is_spelt(part) => Some(Expr::mul_all(factors.iter().cloned().in_order_of(rank))),
            _ => None,
        })
    }

    pub fn step(&mut self, left: &Expr, relation: Relation, right: &Expr) -> Steps {
        let (left, right) = (&unbracketed(left), &unbracketed(right));
        if self.is_free(left) && self.is_free(right) {
            let truth = if self.working.knows(left, relation, right) { Formula::TRUE } else { Formula::FALSE };
            return Some(vec![Deduction::new(truth, Usual::Nothing)]);
        } else if self.is_free(left) {
            return line(right.clone(), relation.mirrored(), left.clone(), Say::Swap);
        } else if left.as_letter().is_some() && self.is_free(right) {
            let value = Some(self.constant(right)).filter(|value| {
                !alike(value, right)
                    && !is_plain_number(right)
                    && !is_in_degrees(right)
                    && value.size() <= right.size() + if right.is_closed() { 4 } else { 0 }
            })?;
            return line(left.clone(), relation, value, Usual::Simplify);
        }
        let is_polynomial = [left, right]
            .iter()
            .all(|side| self.working.algebra.degree(side, self.unknown).is_some() && !self.has_unknown_below(side));
        if is_polynomial {
            return self.polynomial(left, relation, right);
        }
        self.zero_product(left, relation, right)
            .or_else(|| self.clear_denominators(left, relation, right))
            .or_else(|| self.isolate(left, relation, right))
            .or_else(|| self.logarithms(left, relation, right))
            .or_else(|| self.radicals(left, relation, right))
            .or_else(|| self.exponentials(left, relation, right))
            .or_else(|| self.in_one_function(left, relation, right))
            .or_else(|| self.identities(left, relation, right))
            .or_else(|| self.spelt_out(left, relation, right))
            .or_else(|| self.factorised(left, relation, right))
    }

    /// Among several equations, a linear one is solved in one line.
    pub fn at_once(&self, formula: &Formula) -> Option<Deduction> {
        let (left, _, right) = formula.as_chain()?.as_link().filter(|(_, relation, _)| *relation == Relation::Eq)?;
        let [offset, slope] = self.working.algebra.coefficients(left, self.unknown)?.try_into().ok()?;
        (left.as_letter().is_none() && self.is_free(right) && !self.has_unknown_below(left)).then_some(())?;
        let value = self.constant(&quotient(sum_of([right.clone(), negated(&offset)]), slope));
        Some(Deduction::new(related(self.unknown.into(), Relation::Eq, value), Say::Solve))
    }

    pub fn has_unknown_below(&self, side: &Expr) -> bool {
        side.has(|part| match part.node() {
            Node::Div(_, bottom) => !self.is_free(bottom) && !is_spelt(part),
            Node::Pow(base, exponent) => !self.is_free(base) && without_sign(exponent).0,
            _ => false,
        })
    }

    /// Multiplies through by the least common denominator. An inequality is multiplied by numbers only.
    pub fn clear_denominators(&self, left: &Expr, relation: Relation, right: &Expr) -> Steps {
        let algebra = &self.working.algebra;
        let sides = [left, right].map(signed_terms);
        let multiple = fractions::common_denominator(algebra, &sides.concat()).filter(|it| it.as_i64() != Some(1))?;
        let is_polynomial = |side: &Expr| algebra.degree(side, self.unknown).is_some();
        let is_needed = !self.is_free(&multiple) || is_polynomial(left) && is_polynomial(right);
        (is_needed && (relation == Relation::Eq || multiple.as_number().is_some())).then_some(())?;
        let [left, right] =
            sides.map(|terms| sum_of(terms.iter().map(|term| fractions::cleared(algebra, term, &multiple))));
        line(left, relation, right, say!(Clear, multiple))
    }

    /// The terms of `left − right` that are chosen, and the others as they stand on the right.
    pub fn gathered(&self, left: &Expr, right: &Expr, is_chosen: impl Fn(&Expr) -> bool) -> (Vec<Expr>, Vec<Expr>) {
        let (own, moved): (Vec<_>, Vec<_>) = signed_terms(left).into_iter().partition(&is_chosen);
        let (brought, kept): (Vec<_>, Vec<_>) = signed_terms(right).into_iter().partition(&is_chosen);
        let across = |terms: Vec<Expr>| terms.iter().map(negated).collect_vec();
        ([own, across(brought)].concat(), [kept, across(moved)].concat())
    }

    fn logarithms(&self, left: &Expr, relation: Relation, right: &Expr) -> Steps {
        let is_logarithm = |term: &Expr| as_multiple(term).is_some_and(|(times, _)| self.is_free(&times));
        let terms = [left, right].map(signed_terms).concat();
        terms.iter().all(|term| self.is_free(term) || is_logarithm(term)).then_some(())?;
        if let (Some((one, base)), Some((other, same))) = (as_logarithm(left), as_logarithm(right)) {
            return line(
                one.clone(),
                self.through(&base, relation).filter(|_| base == same)?,
                other.clone(),
                Say::SameLogarithm,
            );
        }
        let combined = |side: &Expr| {
            let mut lines = Lines::new(side);
            logarithms::combine(self.working, &mut lines).map(|()| lines.last)
        };
        if terms.iter().all(is_logarithm) || self.is_free(right) && signed_terms(left).iter().all(is_logarithm) {
            let right = if self.is_free(right) && !is_logarithm(right) { right.clone() } else { combined(right)? };
            return line(combined(left)?, relation, right, Usual::LogarithmLaw);
        }
        let (logarithms, others) = self.gathered(left, right, is_logarithm);
        line(sum_of(logarithms), relation, self.constant(&sum_of(others)), Say::GatherLogarithms)
    }

    /// The relation once a power or a logarithm with this base is taken off both sides.
    pub fn through(&self, base: &Expr, relation: Relation) -> Option<Relation> {
        let is_growing = *base.node() == Node::E || relation == Relation::Eq || base.as_number()? > Rational::ONE;
        Some(if is_growing { relation } else { relation.mirrored() })
    }

    /// Gets a square root or an absolute value on its own, and removes it.
    fn radicals(&self, left: &Expr, relation: Relation, right: &Expr) -> Steps {
        (relation == Relation::Eq).then_some(())?;
        let is_radical =
            |part: &Expr| matches!(part.node(), Node::Call(Function::Sqrt | Function::Abs, _)) && !self.is_free(part);
        let radical = |term: &Expr| without_sign(term).1.factors().iter().find(|factor| is_radical(factor)).cloned();
        let chosen = [left, right].map(signed_terms).concat().iter().find_map(radical)?;
        if is_sum(left) || radical(left).is_none() {
            let (own, others) = self.gathered(left, right, |term| radical(term).as_ref() == Some(&chosen));
            let is_negative = without_sign(&own[0]).0;
            let [own, others] =
                [own, others].map(|terms| surds::normal(self.working, &with_sign(is_negative, sum_of(terms))));
            return line(self.working.algebra.factored(&own), relation, others, say!(Isolate, chosen));
        }
        if chosen.as_call(Function::Abs).is_some() {
            let opened = replace(left, &chosen, chosen.children()[0]);
            let either = [right.clone(), negated(right)].map(|side| related(opened.clone(), relation, side));
            return Some(vec![Deduction::new(Formula::any(either), Say::EitherSign)]);
        }
        let [left, right] = [left, right].map(|side| power(side, 2));
        let worked = related(surds::normal(self.working, &left), relation, surds::normal(self.working, &right));
        Some(vec![
            Deduction::new(related(left, relation, right), Say::SquareBoth),
            Deduction::new(worked, Usual::Expand),
        ])
    }

    /// One power on each side.
    fn exponentials(&self, left: &Expr, relation: Relation, right: &Expr) -> Steps {
        let ((base, exponent), (other, other_exponent)) = (as_power(left)?, as_power(right)?);
        (self.is_free(&base) && self.is_free(&other)).then_some(())?;
        if base == other {
            return line(exponent, self.through(&base, relation)?, other_exponent, Say::SameExponent);
        }
        let numbers = base.as_number().zip(other.as_number());
        let shared = numbers.and_then(|(one, other)| {
            let least = (2..=64)
                .rev()
                .find_map(|degree| one.root(degree).filter(|_| one.is_positive()))
                .unwrap_or_else(|| one.clone());
            let least = if least < Rational::ONE { least.recip() } else { least };
            Some((Expr::number(&least), exponent_for(&least, &one)?, exponent_for(&least, &other)?))
        });
        if let Some((least, times, other_times)) = shared {
            let raised = |times: Rational, exponent: Expr| least.pow(&product([Expr::number(&times), exponent]));
            return line(
                raised(times, exponent),
                relation,
                raised(other_times, other_exponent),
                say!(SameBase, &least),
            );
        }
        let taken = |base: Expr, exponent: Expr| {
            if *base.node() == Node::E { exponent } else { product([exponent, Expr::call(Function::Ln, [base])]) }
        };
        line(taken(base, exponent), relation, taken(other, other_exponent), Say::TakeLogarithms)
    }

    /// A polynomial in one function of the unknown, such as `sin x` or `eˣ`, is solved for that function.
    fn in_one_function(&mut self, left: &Expr, relation: Relation, right: &Expr) -> Steps {
        let (working, whole) = (self.working, left - right);
        let is_function = |part: &Expr| {
            !self.is_free(part)
                && (as_logarithm(part).is_some()
                    || is_spelt(part)
                    || matches!(part.node(), Node::Call(..))
                    || matches!(part.node(), Node::Pow(base, _) if self.is_free(base)))
        };
        let found = whole.walk().filter(|part| is_function(part)).unique().collect_vec();
        let (letter, function) =
            (working.fresh(&["u", "t", "w"], &whole), self.least_power(&found).or(found.first().copied().cloned())?);
        let inner = Expr::from(&letter);
        let [new_left, new_right] = [left, right].map(|side| {
            rewritten(side, &mut |part| {
                if *part == function {
                    Some(inner.clone())
                } else {
                    self.as_power_of(&function, part, &inner).filter(|_| is_function(part))
                }
            })
        });
        (self.is_free(&new_left) && self.is_free(&new_right)).then_some(())?;
        let back = |side: &Expr| side.substitute(&letter, &function);
        if back(&new_left) != *left || back(&new_right) != *right {
            return line(back(&new_left), relation, back(&new_right), say!(InTermsOf, &function));
        }
        (*left != function || !self.is_free(right)).then_some(())?;
        let mut solver = Solver { working, unknown: &letter, used: None };
        let lines = solver.step(&new_left, relation, &new_right)?;
        self.used = solver.used;
        let reworded = |reason: Phrase| Phrase {
            with: reason.with.iter().map(|gap| gap.map_expressions(&back)).collect(),
            ..reason
        };
        Some(lines.into_iter().map(|line| Deduction::new(line.formula.map(back), reworded(line.reason))).collect())
    }

    /// The power `bˣ` of which each of these is a multiple of a whole power.
    fn least_power(&self, found: &[&Expr]) -> Option<Expr> {
        let powers = found
            .iter()
            .map(|part| as_power(part).filter(|(base, _)| self.is_free(base)))
            .collect::<Option<Vec<_>>>()?;
        let base = powers.iter().map(|(base, _)| base).min_by_key(|base| base.as_number())?;
        let slopes = powers.iter().map(|(_, exponent)| Some(self.working.algebra.linear(exponent, self.unknown)?.0));
        let slope = slopes.collect::<Option<Vec<_>>>()?.iter().fold(Rational::ZERO, |unit, slope| unit.gcd(slope));
        Some(base.pow(&self.working.algebra.product(&Expr::number(&slope), &self.unknown.into())))
    }

    /// `4ˣ⁺¹` as `4u²`, where `u` is `2ˣ`.
    fn as_power_of(&self, least: &Expr, part: &Expr, letter: &Expr) -> Option<Expr> {
        let (algebra, (unit, step), (base, exponent)) = (&self.working.algebra, as_power(least)?, as_power(part)?);
        let scale = if base == unit { Rational::ONE } else { exponent_for(&unit.as_number()?, &base.as_number()?)? };
        let (slope, offset) = algebra.linear(&exponent, self.unknown)?;
        let count = (slope * scale / algebra.linear(&step, self.unknown)?.0).to_i64()?;
        let raised = if count < 0 { Expr::int(1) / power(letter, -count) } else { power(letter, count) };
        Some(product([algebra.tidy(&base.pow(&offset)), raised]))
    }

    /// Brings a trigonometric equation to one angle, and if possible to one function of it.
    fn identities(&self, left: &Expr, relation: Relation, right: &Expr) -> Steps {
        let (algebra, whole) = (&self.working.algebra, left - right);
        let functions =
            |expr: &Expr| expr.walk().filter(|part| is_trigonometric(part) && !self.is_free(part)).unique().count();
        let changed = |change: &dyn Fn(&Expr) -> Expr, reason: Phrase| {
            let (new_left, new_right) = (change(left), change(right));
            (new_left != *left || new_right != *right).then_some(())?;
            line(new_left, relation, new_right, reason)
        };
        let single_function =
            [Function::Sin, Function::Cos].into_iter().find(|removed| functions(&by_pythagoras(&whole, *removed)) == 1);
        let as_tangent = || {
            let cosine = whole.walk().find(|part| part.as_call(Function::Cos).is_some())?;
            let [sine, tangent] =
                [Function::Sin, Function::Tan].map(|function| Expr::call(function, [cosine.children()[0].clone()]));
            let divided = |side: &Expr| algebra.expanded(&(replace(side, &sine, &(&tangent * cosine)) / cosine));
            let is_homogeneous = functions(&(divided(left) - divided(right))) == 1
                && whole.has(|part| *part == sine)
                && relation == Relation::Eq;
            is_homogeneous.then(|| changed(&divided, say!(OverCosine, cosine)))?
        };
        changed(&|side| innermost(side, &|part| halved(algebra, &whole, part)), say!(Usual::DoubleAngle))
            .or_else(|| {
                single_function
                    .and_then(|removed| changed(&|side| by_pythagoras(side, removed), say!(Usual::Pythagoras)))
            })
            .or_else(|| changed(&|side| innermost(side, &without_tangents), say!(Usual::Tangent)))
            .or_else(as_tangent)
    }

    fn spelt_out(&self, left: &Expr, relation: Relation, right: &Expr) -> Steps {
        let names = |side: &Expr| side.walk().filter(|part| is_spelt(part)).count();
        let [new_left, new_right] = [left, right].map(spelt_out);
        (names(&new_left) + names(&new_right) < names(left) + names(right))
            .then(|| line(new_left, relation, new_right, Usual::Definition))?
    }

    /// Everything on one side, as one product or fraction.
    fn factorised(&self, left: &Expr, relation: Relation, right: &Expr) -> Steps {
        if right.as_i64() != Some(0) {
            return line(sum_of(self.gathered(left, right, |_| true).0), relation, Expr::int(0), Say::OneSide);
        }
        let mut lines = Lines::new(left);
        if self.has_unknown_below(left) {
            fractions::single_fraction(self.working, &mut lines);
        }
        lines.settle(self.working.algebra.factored(&lines.last), Usual::Factorise);
        lines.moves.retain(|step| !alike(&step.to, left));
        let each =
            lines.moves.into_iter().map(|step| Deduction::new(related(step.to, relation, Expr::int(0)), step.reason));
        Some(each.collect_vec()).filter(|lines| !lines.is_empty())
    }
}

pub fn one_side() -> Phrase {
    say!(OneSide)
}
