//! The search for an antiderivative, by the methods of a first course and in the order in which they are taught.

mod quadratic;
mod substitution;
mod table;
mod trigonometric;

use std::cmp::Reverse;

use itertools::Itertools;
use rustc_hash::FxHashSet;

pub(super) use self::substitution::inverse;
use super::ring::{coefficients, partial_fractions};
use super::term::{Term, multiplied_out, simplified};
use super::{estimate, slope};
use crate::sample::Values;
use crate::terms::order::InOrder;
use crate::trusted::budget::Budget;
use crate::trusted::expr::{Expr, Function, Name, Node};

/// The steps for one search, the most integrals inside one another, and the largest integrand.
const STEPS: u64 = 1_500_000;
const DEEPEST: usize = 30;
const LARGEST: usize = 500;

/// The highest power of a bracket that is multiplied out.
const HIGHEST_POWER: i64 = 12;

/// An antiderivative, and how it was found.
#[derive(Clone, Debug)]
pub struct Integration {
    pub variable: Name,
    pub integrand: Expr,
    pub result: Expr,
    pub method: Method,
}

#[derive(Clone, Debug)]
pub enum Method {
    /// A standard integral, of the variable or of a linear function of it.
    Table,
    /// A sum of constant multiples of other integrals.
    Linear(Vec<(Expr, Integration)>),
    /// The inner integrand is this one in another form.
    Rewritten(Rewriting, Box<Integration>),
    /// The inner variable is `u`, a function of this one.
    Substitution { u: Expr, inner: Box<Integration> },
    /// This variable is `x`, a trigonometric function of the inner one.
    InverseSubstitution { x: Expr, inner: Box<Integration> },
    /// `∫ u dv = uv − ∫ v du`, where `rest` is the last integral.
    Parts { u: Expr, du: Expr, dv: Expr, v: Expr, rest: Box<Integration> },
    /// An exponential times a sine or a cosine: parts twice gives an equation for the integral.
    Cyclic,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rewriting {
    Expand,
    PartialFractions,
    /// A trigonometric identity.
    Identity,
    /// The numerator is split into a multiple of the derivative of a quadratic, and a constant.
    SplitNumerator,
}

/// An antiderivative, with no constant. Where its form depends on the sign of another letter, that is taken as positive.
pub fn antiderivative(integrand: &Expr, x: &Name, budget: &Budget) -> Option<Integration> {
    antiderivative_near(integrand, x, &Values::new(2), budget)
}

/// An antiderivative whose form suits these values of the other letters.
pub(super) fn antiderivative_near(integrand: &Expr, x: &Name, at: &Values, budget: &Budget) -> Option<Integration> {
    let (budget, letters) = (&budget.at_most(STEPS), integrand.letters().into_iter().chain([x.clone()]).collect());
    let mut integrator = Integrator { at, budget, letters, open: Vec::new(), hopeless: FxHashSet::default() };
    (integrand.size() <= LARGEST).then(|| integrator.integrate(integrand, x))?
}

struct Integrator<'a> {
    at: &'a Values,
    budget: &'a Budget,
    /// The letters that a substitution must avoid.
    letters: Vec<Name>,
    /// The integrands that are being worked on, and those that failed, each with one name for its variable.
    open: Vec<Expr>,
    hopeless: FxHashSet<Expr>,
}

/// An antiderivative and its method.
type Found = Option<(Expr, Method)>;

impl Integrator<'_> {
    fn integrate(&mut self, integrand: &Expr, x: &Name) -> Option<Integration> {
        self.budget.spend(200 + 100 * integrand.size() as u64).ok()?;
        let f = simplified(integrand);
        let key = f.substitute(x, &Expr::letter("#"));
        if self.open.len() >= DEEPEST || f.size() > LARGEST || self.open.contains(&key) || self.hopeless.contains(&key)
        {
            return None;
        }
        let rules: [fn(&mut Self, &Expr, &Name) -> Found; 17] = [
            Self::linearity,
            Self::table,
            Self::over_a_quadratic,
            Self::reversed_chain_rule,
            Self::shifted_power,
            Self::plain_expansion,
            Self::partial_fractions,
            Self::over_irrational_roots,
            Self::split_numerator,
            Self::trigonometric,
            Self::cyclic,
            Self::power_substitution,
            Self::trigonometric_substitution,
            Self::product_to_sum,
            Self::parts,
            Self::expansion,
            Self::any_substitution,
        ];
        self.open.push(key.clone());
        let found = rules.iter().find_map(|rule| rule(self, &f, x));
        self.open.pop();
        self.hopeless.extend(found.is_none().then_some(key));
        let (result, method) = found?;
        Some(Integration { variable: x.clone(), integrand: f, result: simplified(&result), method })
    }

    fn rewritten(&mut self, why: Rewriting, f: &Expr, x: &Name) -> Found {
        let inner = self.integrate(f, x)?;
        Some((inner.result.clone(), Method::Rewritten(why, Box::new(inner))))
    }

    fn is_positive(&self, constant: &Expr) -> bool {
        estimate(constant, self.at).is_some_and(|value| value > 0.0)
    }

    /// The slope, if the expression is a linear function of `x`.
    fn linear_slope(&self, u: &Expr, x: &Name) -> Option<Expr> {
        slope(u, x, self.budget).filter(|slope| !slope.mentions(x) && slope.as_i64() != Some(0))
    }

    fn linearity(&mut self, f: &Expr, x: &Name) -> Found {
        let terms = f.terms().iter().map(|term| Term::of(term).split(x)).collect_vec();
        if !f.mentions(x) {
            return Some((f * Expr::from(x), Method::Table));
        } else if matches!(&terms[..], [(constant, _)] if constant.expr().as_i64() == Some(1)) {
            return None;
        }
        let parts = terms.iter().map(|(constant, rest)| Some((constant.expr(), self.integrate(&rest.expr(), x)?)));
        let parts: Vec<_> = parts.collect::<Option<_>>()?;
        let scaled =
            parts.iter().flat_map(|(constant, part)| part.result.terms().iter().map(move |own| constant * own));
        Some((Expr::add_all(scaled), Method::Linear(parts)))
    }

    /// Multiplies out where that leaves only powers and exponentials.
    fn plain_expansion(&mut self, f: &Expr, x: &Name) -> Found {
        let expanded = multiplied_out(f, HIGHEST_POWER, &|bracket| bracket.mentions(x));
        let is_plain = |(base, _): &(Expr, Expr)| base.as_letter().is_some() || !base.mentions(x);
        let all_plain = expanded.terms().iter().all(|term| Term::of(term).factors.iter().all(is_plain));
        self.rewritten(Rewriting::Expand, all_plain.then_some(&expanded)?, x)
    }

    fn expansion(&mut self, f: &Expr, x: &Name) -> Found {
        self.rewritten(Rewriting::Expand, &multiplied_out(f, HIGHEST_POWER, &|bracket| bracket.mentions(x)), x)
    }

    fn partial_fractions(&mut self, f: &Expr, x: &Name) -> Found {
        let split = partial_fractions(f, x, self.budget)?;
        let is_simpler = split.terms().len() > 1 || split.size() + 2 < f.size() || !self.has_bare_factors(f, x);
        self.rewritten(Rewriting::PartialFractions, is_simpler.then_some(&split)?, x)
    }

    /// Whether a fraction is at most a linear function over a power of one quadratic that is no square.
    fn has_bare_factors(&self, f: &Expr, x: &Name) -> bool {
        let term = Term::of(f);
        let mut below = term.factors.iter().filter(|(_, exponent)| exponent.as_i64().is_some_and(|n| n < 0));
        below.next().is_some_and(|(base, _)| self.quadratic(base, x).is_some()) && below.next().is_none()
    }

    /// The `u` of parts is a logarithm or an inverse function if there is one, and otherwise the polynomial factor.
    fn parts(&mut self, f: &Expr, x: &Name) -> Found {
        use Function::{Arccos, Arcsin, Arctan, Ln};
        let term = Term::of(f);
        let chosen = |is_wanted: &dyn Fn(&Expr) -> bool| {
            let is_natural = |exponent: &Expr| exponent.as_i64().is_some_and(|n| n > 0);
            term.factors.iter().positions(|(base, exponent)| is_natural(exponent) && is_wanted(base)).collect_vec()
        };
        let mut places = chosen(&|base| matches!(base.node(), Node::Call(Ln | Arcsin | Arccos | Arctan, _)));
        if places.is_empty() {
            places = chosen(&|base| coefficients(base, x, self.budget).is_some());
            let is_transcendental = |(base, exponent): &(Expr, Expr)| {
                exponent.mentions(x) || matches!(base.node(), Node::Call(function, _) if *function != Function::Abs)
            };
            (!places.is_empty() && term.factors.iter().any(is_transcendental)).then_some(())?;
        }
        let (u, dv) =
            (Term::from_factors(places.iter().map(|&place| term.factors[place].clone())).expr(), term.without(&places));
        let (du, v) = (slope(&u, x, self.budget)?, self.integrate(&dv, x)?.result);
        let rest = Box::new(self.integrate(&(&v * &du), x)?);
        let first = Expr::add_all(v.terms().iter().map(|own| &u * own));
        let degree =
            |term: &Expr| Term::of(term).factors.iter().find(|(base, _)| base.as_letter() == Some(x))?.1.as_number();
        let terms = simplified(&(first - &rest.result)).terms().to_vec();
        Some((
            Expr::add_all(terms.into_iter().in_order_of(|term| Reverse(degree(term).unwrap_or(0.into())))),
            Method::Parts { u, du, dv, v, rest },
        ))
    }
}
