//! Divisibility: whether the working makes it plain to see that something is a multiple.

use itertools::Itertools;

use super::Proof;
use crate::classroom::proof::cues;
use crate::classroom::proof::form::{degree, signed_terms};
use crate::classroom::proof::ledger::Step;
use crate::classroom::proof::script::{Sign, says_from};
use crate::terms::links::ends;
use crate::trusted::algebra::Rational;
use crate::trusted::expr::{Chain, Expr, Formula, Node, Relation};
use crate::working::Effort;

impl Proof<'_> {
    /// Whether the working shows the subject as a sum of plain multiples of the divisor.
    pub(super) fn shows_multiple(&self, subject: &Expr, divisor: &Expr) -> bool {
        let sampler = &self.ledger.sampler;
        // What is left of the subject after a side must be a constant, or else itself a multiple.
        let left_over = |side: &Expr| {
            sampler.constant(&(subject - side)).or_else(|| {
                (self.is_known_multiple(&(subject - side), divisor) || self.ledger.seem_equal(subject, side))
                    .then(|| 0.into())
            })
        };
        let shows = |step: &Step| match &step.sign {
            Sign::Is(Relation::Eq) => [&step.right, &step.left]
                .into_iter()
                .filter(|side| !side.is_label() && !side.meant.letters().is_empty())
                .any(|side| {
                    left_over(&side.meant)
                        .is_some_and(|rest| self.is_visible_multiple(&(&side.written + Expr::number(&rest)), divisor))
                }),
            Sign::Congruent(modulus) => {
                let mut heads = self.working.iter().filter(|it| it.run == step.run).map(|it| &it.left.meant);
                sampler.agree(modulus, divisor)
                    && heads.any(|head| {
                        sampler.ratio(&(head - &step.right.meant), subject).is_some_and(|it| it.abs().is_one())
                    })
            }
            _ => false,
        };
        self.working.iter().any(shows) || self.has_coprime_factors(subject, divisor)
    }

    /// Whether the lines say that the subject is a multiple of 2 and of 3, where 6 is wanted.
    fn has_coprime_factors(&self, subject: &Expr, divisor: &Expr) -> bool {
        let known = self
            .multiples()
            .filter(|(_, multiple)| self.ledger.sampler.agree(multiple, subject))
            .filter_map(|(by, _)| by.as_number());
        let common =
            known.filter(|by| !by.is_zero()).fold(Rational::from(1), |common, by| &common * &by / common.gcd(&by));
        divisor
            .as_number()
            .is_some_and(|divisor| !divisor.is_zero() && !divisor.is_one() && (common / divisor).is_integer())
    }

    /// Each divisor and multiple that is given, assumed or shown.
    fn multiples(&self) -> impl Iterator<Item = (&Expr, &Expr)> {
        let all = self.ledger.scope.assumptions.iter().filter_map(Formula::as_chain).chain(&self.ledger.facts);
        all.map(ends).filter(|link| link.1 == Relation::Divides).map(|link| (link.0, link.2))
    }

    /// Whether the expression is a whole number of times something that is known to be a multiple.
    pub(super) fn is_known_multiple(&self, expr: &Expr, divisor: &Expr) -> bool {
        self.multiples().any(|(by, multiple)| {
            let times = self.ledger.sampler.ratio(expr, multiple).filter(Rational::is_integer);
            let (own, known) = (
                Chain::new(divisor.clone(), Relation::Divides, expr.clone()),
                Chain::new(by.clone(), Relation::Divides, multiple.clone()),
            );
            times.zip(self.ledger.sampler.ratio(by, divisor)).is_some_and(|(times, ratio)| (times * ratio).is_integer())
                || self.says_the_same(&own, &known)
        })
    }

    /// Whether each term has the divisor as a factor: by its coefficient, or by a factor that is a known multiple.
    pub(super) fn is_visible_multiple(&self, written: &Expr, divisor: &Expr) -> bool {
        let (constants, terms): (Vec<_>, Vec<_>) =
            signed_terms(written).into_iter().partition(|term| self.ledger.names.meaning(term).letters().is_empty());
        let constant = self.ledger.meant(&Expr::add_all(constants));
        let is_multiple =
            |term: &Expr| self.ledger.sampler.constant(&(term / divisor)).is_some_and(|quotient| quotient.is_integer());
        let others = terms.into_iter().filter(|term| !self.has_factor(term, divisor)).collect_vec();
        let rest = self.ledger.meant(&Expr::add_all(others.iter().cloned()));
        self.is_known_multiple(&(&rest + &constant), divisor)
            || (is_multiple(&constant) && (others.is_empty() || self.is_known_multiple(&rest, divisor)))
    }

    fn has_factor(&self, term: &Expr, divisor: &Expr) -> bool {
        let ledger = &self.ledger;
        let (numbers, others): (Vec<_>, Vec<_>) = flat_factors(term).into_iter().partition(|part| part.is_closed());
        let coefficient = ledger.sampler.constant(&Expr::mul_all(numbers)).filter(Rational::is_integer);
        let Some(coefficient) = coefficient.filter(|_| others.iter().all(|part| ledger.is_whole(part))) else {
            return false;
        };
        let Some(number) = divisor.as_number().filter(|number| !number.is_zero()) else {
            let is_multiple = |part: &Expr| ledger.sampler.ratio(part, divisor).is_some_and(|it| it.is_integer());
            return others.iter().any(|part| is_multiple(part) || self.is_known_multiple(&ledger.meant(part), divisor));
        };
        let (missing, rest) =
            (Expr::number(&(&number / number.gcd(&coefficient))), Expr::mul_all(others.iter().cloned()));
        // "One of two consecutive numbers is even."
        let is_said_to_be = || {
            let fact = Chain::new(missing.clone(), Relation::Divides, rest.clone());
            (others.len() > 1 || missing.as_i64() == Some(2))
                && degree(&rest).is_some()
                && says_from(ledger.script, 0, cues::PARITY)
                && ledger.proves(fact.clone(), &[], Effort::Anything)
        };
        let has_it = |part: &Expr| {
            self.is_known_multiple(&ledger.meant(part), &missing)
                || (matches!(part.node(), Node::Add(_)) && self.is_visible_multiple(part, &missing))
        };
        missing.as_i64() == Some(1)
            || self.is_known_multiple(&ledger.meant(&rest), &missing)
            || others.iter().any(has_it)
            || is_said_to_be()
    }
}

fn flat_factors(term: &Expr) -> Vec<Expr> {
    match term.node() {
        Node::Mul(parts) => parts.iter().flat_map(flat_factors).collect(),
        Node::Neg(inner) => flat_factors(inner),
        _ => vec![term.clone()],
    }
}
