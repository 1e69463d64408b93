//! The constants of a form such as `a(x + p)² + q`, read off an answer that has that form.

use std::collections::BTreeSet;

use itertools::Itertools;

use crate::explain::{Algebra, Term};
use crate::terms::shapes::{as_logarithm, is_sum, without_sign};
use crate::terms::tree::signed_terms;
use crate::trusted::algebra::Rational;
use crate::trusted::expr::{Expr, Name, Node};

/// A form has at most so many terms or factors.
const MOST_PARTS: usize = 6;

type Values = Vec<(Name, Expr)>;

/// A value for each letter of the template that is not among the variables.
pub fn constants(algebra: &Algebra, template: &Expr, answer: &Expr, variables: &BTreeSet<Name>) -> Option<Values> {
    let matcher = Matcher { algebra, constants: &template.letters() - variables };
    let mut values = matcher.sum(template, answer)?;
    values.sort();
    values.dedup();
    Some(values).filter(|values| values.len() == matcher.constants.len())
}

struct Matcher<'a> {
    algebra: &'a Algebra,
    constants: BTreeSet<Name>,
}

impl Matcher<'_> {
    fn is_open(&self, expr: &Expr) -> bool {
        !expr.letters().is_disjoint(&self.constants)
    }

    /// Gives each term of the template a term of the target, or 0.
    fn sum(&self, template: &Expr, target: &Expr) -> Option<Values> {
        let wanted = template.terms();
        let spread = self.algebra.multiplied_out(target, &|_| true).map(|terms| self.algebra.sum(&terms));
        [Some(target.clone()), spread].into_iter().flatten().find_map(|target| {
            let mut terms = if wanted.len() == 1 { vec![target] } else { signed_terms(&target) };
            (terms.len() <= wanted.len() && wanted.len() <= MOST_PARTS).then_some(())?;
            terms.resize(wanted.len(), Expr::int(0));
            let each = |order: Vec<&Expr>| {
                wanted.iter().zip(order).map(|(own, term)| self.term(own, term)).collect::<Option<Vec<_>>>()
            };
            terms.iter().permutations(terms.len()).find_map(each).map(|all| all.concat())
        })
    }

    /// Matches factor with factor. A lone constant takes what is left, if that has no letter.
    fn term(&self, template: &Expr, target: &Expr) -> Option<Values> {
        let algebra = self.algebra;
        if !self.is_open(template) {
            return algebra.equal(template, target).then(Vec::new);
        } else if let (Node::Pow(base, exponent), Node::Pow(other, value)) = (template.node(), target.node())
            && base == other
        {
            return self.sum(exponent, value);
        } else if let ([digits, scale], [value, power]) = (template.factors(), target.factors())
            && power.letters().is_empty()
            && matches!((scale.node(), power.node()), (Node::Pow(..), Node::Pow(..)))
        {
            return Some([self.term(digits, value)?, self.term(scale, power)?].concat());
        } else if let (Some((own, _)), Some((other, _))) = (as_logarithm(template), as_logarithm(target)) {
            return self.sum(own, other);
        }
        let (wanted, found) = (algebra.term(template), algebra.term(target));
        let (lone, rest) = wanted.split(|base, exponent| {
            base.as_letter().is_some() && self.is_open(base) && exponent.as_i64().is_some_and(|it| it.abs() == 1)
        });
        let ratio = &found.coefficient / &wanted.coefficient;
        let scale = |left_over: Term| -> Option<Values> {
            let name = |base: &Expr| base.as_letter().cloned();
            let value = algebra.written(&left_over);
            match lone.powers.as_slice() {
                _ if !value.is_closed() || !left_over.powers.is_empty() && lone.powers.len() != 1 => None,
                [] => ratio.is_one().then(Vec::new),
                [(only, exponent)] => Some(vec![(name(only)?, algebra.tidy(&value.pow(exponent)))]),
                [(one, exponent), (other, _)] => {
                    let (top, bottom) = if without_sign(exponent).0 { (other, one) } else { (one, other) };
                    let [above, below] = [ratio.numer(), ratio.denom()].map(|it| Expr::number(&Rational::from(it)));
                    Some(vec![(name(top)?, above), (name(bottom)?, below)])
                }
                _ => None,
            }
        };
        if ratio.is_zero() {
            return scale(Rational::ZERO.into());
        }
        (found.powers.len() <= MOST_PARTS).then_some(())?;
        let each = |order: Vec<&(Expr, Expr)>| {
            let pairs = rest.powers.iter().zip(&order).map(|((base, exponent), (other, other_exponent))| {
                Some([self.factor(base, other)?, self.sum(exponent, other_exponent)?].concat())
            });
            let powers = found.powers.iter().filter(|power| !order.contains(power)).cloned().collect();
            Some(
                [pairs.collect::<Option<Vec<_>>>()?.concat(), scale(Term { coefficient: ratio.clone(), powers })?]
                    .concat(),
            )
        };
        found.powers.iter().permutations(rest.powers.len()).find_map(each)
    }

    fn factor(&self, template: &Expr, target: &Expr) -> Option<Values> {
        match (template.node(), target.node()) {
            _ if !self.is_open(template) => self.algebra.equal(template, target).then(Vec::new),
            (Node::Call(own, arguments), Node::Call(other, values)) if own == other => Some(
                arguments
                    .iter()
                    .zip(values)
                    .map(|(own, value)| self.sum(own, value))
                    .collect::<Option<Vec<_>>>()?
                    .concat(),
            ),
            _ if is_sum(template) || template.as_letter().is_some() => self.sum(template, target),
            _ => None,
        }
    }
}
