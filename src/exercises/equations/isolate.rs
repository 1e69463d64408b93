//! Undoes the outermost operation on the side that has the unknown, where the other side is a constant.

use itertools::Itertools;

use super::step::{Deduction, Solver, Steps, line, related};
use crate::exercises::algebra::logarithms::{as_power, exponent_for};
use crate::exercises::algebra::trigonometry::{exact_value, multiple_of_pi};
use crate::output::print::Math;
use crate::output::render::Step;
use crate::output::wording::{Phrase, say, wording};
use crate::terms::shapes::{
    as_logarithm, as_root, is_sum, logarithm_like, negated, power, product, quotient, root, top_and_bottom, with_sign,
    without_sign,
};
use crate::terms::tree::{signed_terms, sum_of};
use crate::trusted::algebra::Rational;
use crate::trusted::expr::{Chain, Condition, Expr, Formula, Function, Kind, Node, Relation};

/// So many periods either side of 0 are searched for angles in the range.
const PERIODS: i64 = 40;

wording! { Say {
    Add: "add {0}", "on ajoute {0}";
    Subtract: "subtract {0}", "on retranche {0}";
    Divide: "divide by {0}", "on divise par {0}";
    Multiply: "multiply by {0}", "on multiplie par {0}";
    Reversed: "{0}, which reverses the sign", "{0}, ce qui change le sens";
    SquareRoots: "take square roots, of either sign", "on prend les deux racines carrées";
    Root: "take the root of both sides", "on prend la racine des deux membres";
    Raise: "raise both sides to the power {0}", "on élève les deux membres à la puissance {0}";
    Square: "square both sides", "on élève au carré";
    NeverNegative: "{0} is never negative", "{0} n'est jamais négatif";
    AlwaysPositive: "{0} is always positive", "{0} est toujours strictement positif";
    Distance: "by the definition of the absolute value", "par définition de la valeur absolue";
    Since: "since {0}", "car {0}";
    TakeLogarithms: "take logarithms", "on passe au logarithme";
    Exponentiate: "by the definition of the logarithm", "par définition du logarithme";
    Bounded: "{0} lies between −1 and 1", "{0} est compris entre −1 et 1";
    Angles: "from {0}, by the symmetries of the graph", "à partir de {0}, sur le cercle trigonométrique";
} }

/// "add 3", for a term that is taken off one side.
pub fn moving(term: &Expr) -> Phrase {
    let (is_negative, size) = without_sign(term);
    if is_negative { say!(Add, size) } else { say!(Subtract, size) }
}

impl Solver<'_> {
    pub fn isolate(&self, left: &Expr, relation: Relation, right: &Expr) -> Steps {
        (self.is_free(right) && (relation == Relation::Eq || !self.has_unknown_below(left))).then_some(())?;
        let (own, constants): (Vec<_>, Vec<_>) = signed_terms(left).into_iter().partition(|term| !self.is_free(term));
        let [own] = own.as_slice() else { return None };
        if !constants.is_empty() {
            let moved = sum_of(constants.iter().map(negated));
            return line(
                own.clone(),
                relation,
                self.constant(&sum_of([right.clone(), moved])),
                moving(&self.constant(&sum_of(constants))),
            );
        }
        self.divide(left, relation, right).or_else(|| self.undo(left, relation, right))
    }

    /// Takes off the constant factors.
    pub fn divide(&self, left: &Expr, relation: Relation, right: &Expr) -> Steps {
        let (top, bottom) = top_and_bottom(left);
        let (is_negative, top) = without_sign(&top);
        let (constants, own): (Vec<_>, Vec<_>) = top.factors().iter().cloned().partition(|factor| self.is_free(factor));
        let factor = with_sign(is_negative, Expr::mul_all(constants));
        (self.is_free(&bottom) && (factor.as_i64() != Some(1) || bottom.as_i64() != Some(1))).then_some(())?;
        let whole = quotient(factor.clone(), bottom.clone());
        let reason = if factor.as_i64() == Some(1) { say!(Multiply, &bottom) } else { say!(Divide, &whole) };
        let value = self.constant(&quotient(product([right.clone(), bottom]), factor));
        if relation.mirrored() == relation || self.working.knows(&whole, Relation::Gt, &Expr::int(0)) {
            return line(Expr::mul_all(own), relation, value, reason);
        }
        line(Expr::mul_all(own), relation.mirrored(), value, say!(Reversed, self.working.line(reason)))
    }

    fn undo(&self, left: &Expr, relation: Relation, right: &Expr) -> Steps {
        let working = self.working;
        let is = |relation| working.knows(right, relation, &Expr::int(0));
        let always = |reason: Phrase| {
            let holds = matches!(relation, Relation::Gt | Relation::Ge | Relation::Ne);
            Some(vec![Deduction::new(if holds { Formula::TRUE } else { Formula::FALSE }, reason)])
        };
        if let Some((argument, base)) =
            as_logarithm(left).filter(|(_, base)| !self.is_free(base) && relation == Relation::Eq)
        {
            return line(base.pow(right), relation, argument.clone(), Say::Exponentiate);
        } else if let Some([radicand]) =
            left.as_call(Function::Sqrt).filter(|_| relation.mirrored() != relation && is(Relation::Ge))
        {
            let square = self.constant(&power(right, 2));
            let bounded =
                Chain { first: Expr::int(0), rest: vec![(Relation::Le, radicand.clone()), (relation, square.clone())] };
            let is_upper = matches!(relation, Relation::Lt | Relation::Le);
            return Some(vec![Deduction::new(
                if is_upper { bounded } else { Chain::new(radicand.clone(), relation, square) },
                Say::Square,
            )]);
        } else if let Some((argument, base)) = as_logarithm(left).filter(|(_, base)| self.is_free(base)) {
            let raised = if right.as_i64() == Some(1) { base.clone() } else { base.pow(right) };
            let bound = related(argument.clone(), self.through(&base, relation)?, self.constant(&raised));
            let is_upper = matches!(self.through(&base, relation)?, Relation::Lt | Relation::Le);
            let defined = is_upper.then(|| related(argument.clone(), Relation::Gt, Expr::int(0)));
            return Some(vec![Deduction::new(Formula::all(defined.into_iter().chain([bound])), Say::Exponentiate)]);
        } else if let Some([inside]) = left.as_call(Function::Abs) {
            let (upper, lower) = (
                related(inside.clone(), relation, right.clone()),
                related(inside.clone(), relation.mirrored(), negated(right)),
            );
            let formula = match relation {
                _ if is(Relation::Lt) => return always(say!(NeverNegative, left)),
                Relation::Lt | Relation::Le => {
                    Chain { first: negated(right), rest: vec![(relation, inside.clone()), (relation, right.clone())] }
                        .into()
                }
                Relation::Ne => Formula::all([lower, upper]),
                _ => Formula::any([upper, lower].into_iter().unique()),
            };
            return Some(vec![Deduction::new(formula, Say::Distance)]);
        } else if let Node::Call(Function::Sin | Function::Cos | Function::Tan, _) = left.node() {
            return self.angles(left, right).filter(|_| relation == Relation::Eq);
        }
        let (base, exponent) = as_power(left)?;
        if self.is_free(&base) {
            if is(Relation::Le) {
                return always(say!(AlwaysPositive, left));
            }
            let exact = base.as_number().zip(right.as_number()).and_then(|(base, number)| exponent_for(&base, &number));
            let exact = exact.map(|it| Expr::number(&it)).or((right.as_i64() == Some(1)).then(|| Expr::int(0)));
            let exact = exact.or_else(|| as_power(right).filter(|(own, _)| *own == base).map(|(_, own)| own));
            let ln = |value: &Expr| Expr::call(Function::Ln, [value.clone()]);
            let (value, reason) = match exact {
                Some(value) => (value.clone(), say!(Since, Chain::new(right.clone(), Relation::Eq, base.pow(&value)))),
                None if *base.node() == Node::E => (ln(right), say!(TakeLogarithms)),
                None => (logarithm_like(&(ln(right) / ln(&base)), right.clone()), say!(TakeLogarithms)),
            };
            return line(exponent, self.through(&base, relation)?, value, reason);
        }
        let exponent = exponent.as_number().filter(|it| it.is_positive() && relation == Relation::Eq)?;
        let is_complex = working.conditions.contains(&Condition::Is(self.unknown.clone(), Kind::Complex));
        match exponent.to_i64() {
            _ if is(Relation::Eq) => line(base, relation, Expr::int(0), Say::Root),
            Some(2) if is_complex && is(Relation::Lt) => {
                self.either_sign(&base, &product([root(negated(right), 2), Expr::letter("i")]))
            }
            Some(3..) if is_complex => None,
            Some(degree) if degree % 2 == 1 => {
                line(base, relation, self.constant(&root(right.clone(), degree)), Say::Root)
            }
            _ if is(Relation::Lt) && as_root(left).is_none_or(|(_, degree)| degree % 2 == 0) => {
                always(say!(NeverNegative, left))
            }
            Some(degree) => self.either_sign(&base, &root(right.clone(), degree)),
            None => {
                let undoing = Expr::number(&exponent.recip());
                let reason = if undoing.as_i64() == Some(2) { say!(Square) } else { say!(Raise, &undoing) };
                line(base, relation, self.constant(&right.pow(&undoing)), reason)
            }
        }
    }

    fn either_sign(&self, base: &Expr, size: &Expr) -> Steps {
        let size = if size.letters().iter().all(|it| self.working.is_unit(&it.into())) {
            self.constant(size)
        } else {
            size.clone()
        };
        let either = [size.clone(), negated(&size)].map(|value| related(base.clone(), Relation::Eq, value));
        let display = Some(Step::new(base, Relation::Eq, Math::symbol('±').then(&size))).filter(|_| !is_sum(&size));
        Some(vec![Deduction { display, ..Deduction::new(Formula::any(either), Say::SquareRoots) }])
    }

    /// Every angle in the range at which a sine, cosine or tangent has this value.
    fn angles(&self, call: &Expr, value: &Expr) -> Steps {
        let (working, Node::Call(function, _)) = (self.working, call.node()) else { return None };
        if *function != Function::Tan && working.knows(&power(value, 2), Relation::Gt, &Expr::int(1)) {
            return Some(vec![Deduction::new(Formula::FALSE, say!(Bounded, call))]);
        }
        let inverse = match function {
            Function::Sin => Function::Arcsin,
            Function::Cos => Function::Arccos,
            _ => Function::Arctan,
        };
        let principal = Expr::call(inverse, [value.clone()]);
        let known = Chain {
            first: principal.clone(),
            rest: Vec::from_iter(
                exact_value(working, &principal).map(|angle| (Relation::Eq, working.as_angle(&angle))),
            ),
        };
        let (algebra, angle) = (&working.algebra, call.children().pop()?);
        let first = exact_value(working, &principal).unwrap_or(principal);
        let [offset, slope] = algebra.coefficients(angle, self.unknown)?.try_into().ok()?;
        let half_turns = |count: i64| multiple_of_pi(algebra, &Rational::from(count));
        let candidates = (-PERIODS..=PERIODS).flat_map(|count| match function {
            Function::Sin => vec![(count, count % 2 != 0)],
            Function::Cos => vec![(2 * count, true), (2 * count, false)],
            _ => vec![(count, false)],
        });
        let ranges = working.conditions.iter().filter_map(Condition::as_chain).collect_vec();
        let mut found = Vec::new();
        for (count, is_mirrored) in candidates {
            let own = sum_of([half_turns(count), with_sign(is_mirrored, first.clone())]);
            let at = [(self.unknown.clone(), (&own - &offset) / &slope)];
            let size =
                |side: &Expr| crate::calculus::estimate(&side.substitute_all(&at), &crate::sample::Values::new(2));
            let holds = |(left, relation, right): (&Expr, Relation, &Expr)| {
                let gap = size(left).zip(size(right)).map_or(f64::NAN, |(left, right)| left - right);
                match relation {
                    _ if gap.abs() < 1e-9 => matches!(relation, Relation::Le | Relation::Ge),
                    Relation::Lt | Relation::Le => gap < 0.0,
                    Relation::Gt | Relation::Ge => gap > 0.0,
                    _ => relation == Relation::Ne,
                }
            };
            if ranges.iter().flat_map(|range| range.links()).all(holds) {
                (count.abs() < PERIODS).then_some(())?;
                let own =
                    if first.has(|part| matches!(part.node(), Node::Call(..))) { own } else { algebra.factored(&own) };
                found.push(related(angle.clone(), Relation::Eq, working.as_angle(&own)));
            }
        }
        Some(vec![Deduction::new(Formula::any(found.into_iter().unique()), say!(Angles, known))])
    }
}
