//! The steps by which a textbook would work out a limit.

use itertools::Itertools;

use super::ring::cancelled;
use super::term::{Term, as_power, multiplied_out, simplified};
use super::{derivative, estimate, fraction, of};
use crate::sample::Values;
use crate::trusted::algebra::Rational;
use crate::trusted::budget::Budget;
use crate::trusted::expr::{Approach, Expr, Function, LimitOf, Name, Node};
use crate::trusted::kernel::{Analysis, Argument, Context, Is, Kernel, Rejection, Statement, Tendency, infinite_sign};

const MOST_STEPS: usize = 10;
const LARGEST: usize = 150;
const MOST_TERMS: u32 = 8;

/// Why one limit equals the next.
#[derive(Clone, Debug, PartialEq)]
pub enum LimitRule {
    /// Each absolute value is written without bars, by the sign of its argument near the point.
    RemoveBars,
    CommonDenominator,
    Factorise,
    Cancel,
    /// Numerator and denominator are multiplied by this conjugate.
    Conjugate(Expr),
    /// Numerator and denominator are divided by this dominant term, or it is taken out of a sum.
    Dominant(Expr),
    /// A product of the form `0·∞` is written as a quotient.
    AsQuotient,
    /// For the form `0/0` or, if false, `∞/∞`.
    LHopital {
        is_zero_over_zero: bool,
    },
    /// `u^v = exp(v ln u)`, for the forms `1^∞`, `0^0` and `∞^0`.
    Exponential,
}

/// Why the last limit has its value.
#[derive(Clone, Debug, PartialEq)]
pub enum LimitReason {
    /// The function is continuous, and this is it at the point.
    Substitution(Expr),
    /// The parts have limits that make no indeterminate form.
    LimitLaws,
    /// The denominator tends to 0 and the numerator does not.
    Pole,
    /// A sine, a cosine or a sign is bounded, and what it multiplies, which is given, tends to 0.
    Squeeze(Expr),
    /// `sin u/u → 1`, or another limit that is a derivative at 0.
    Standard,
    /// Factorials outgrow exponentials, which outgrow powers, which outgrow logarithms.
    Growth,
    /// None of these, but the kernel's expansion.
    Expansion,
}

/// Each step gives a whole expression equal to the limit, such as `lim (x + 3)` or `exp(lim x ln(1 + 1/x))`.
#[derive(Clone, Debug)]
pub struct LimitWorking {
    pub steps: Vec<(LimitRule, Expr)>,
    pub reason: LimitReason,
}

#[derive(Clone, Copy, PartialEq)]
enum Size {
    Zero,
    One,
    Finite,
    Infinite,
    Unknown,
}

enum Next {
    Step(Vec<(LimitRule, Expr)>),
    Last(LimitReason),
}

struct Worker<'a> {
    x: &'a Name,
    to: &'a Expr,
    approach: Approach,
    at: Values,
    budget: &'a Budget,
}

/// With `by_lhopital`, that rule is used where cancelling or a standard limit would do too.
pub fn limit_working(limit: &LimitOf, by_lhopital: bool, budget: &Budget) -> LimitWorking {
    let worker = Worker { x: &limit.variable, to: &limit.to, approach: limit.approach, at: Values::new(2), budget };
    let (mut f, mut steps, mut is_exponent) = (limit.body.clone(), Vec::new(), false);
    while steps.len() < MOST_STEPS && f.size() <= LARGEST {
        match worker.next(&f, by_lhopital) {
            Next::Last(LimitReason::Substitution(value)) if is_exponent => {
                return LimitWorking { steps, reason: LimitReason::Substitution(Expr::new(Node::E).pow(&value)) };
            }
            Next::Last(reason) => return LimitWorking { steps, reason },
            Next::Step(next) => {
                for (rule, g) in next {
                    let is_finite = rule == LimitRule::Exponential && !is_exponent && worker.size(&g) != Size::Infinite;
                    f = if rule == LimitRule::Exponential && !is_finite { Expr::new(Node::E).pow(&g) } else { g };
                    is_exponent |= is_finite;
                    let whole = f.limit(worker.x, worker.to, worker.approach);
                    steps.push((rule, if is_exponent { of(Function::Exp, &whole) } else { whole }));
                }
            }
        }
    }
    LimitWorking { steps: Vec::new(), reason: LimitReason::Expansion }
}

fn is_root(term: &Expr) -> bool {
    Term::of(term).factors.iter().any(|(_, exponent)| exponent.as_number().is_some_and(|n| n.denom() == 2.into()))
}

/// The conjugate of a sum with a square root in it: the same with the sign of the last root, or of the rest, changed.
fn conjugate(sum: &Expr) -> Option<Expr> {
    let terms = sum.terms();
    let kept = terms.iter().position(is_root).filter(|_| terms.len() > 1)?;
    let kept = if terms.len() == 2 { 0 } else { kept };
    Some(simplified(&Expr::add_all(
        terms.iter().enumerate().map(|(place, own)| if place == kept { own.clone() } else { -own }),
    )))
}

impl Worker<'_> {
    /// The kernel's value, with the signs that it asks for taken from floating point.
    fn size(&self, f: &Expr) -> Size {
        let of = f.limit(self.x, self.to, self.approach);
        let mut analysis =
            Analysis { of, letter: "#x".into(), by: Argument::Expansion(Vec::new()), signs: Vec::new(), terms: 2 };
        let Ok(kernel) = Kernel::new(&[], self.budget) else { return Size::Unknown };
        loop {
            match kernel.analyse(&Context::default(), &analysis) {
                Ok((_, Tendency::Finite, value)) => {
                    return match estimate(&value, &self.at) {
                        Some(0.0) => Size::Zero,
                        Some(value) if (value - 1.0).abs() < 1e-12 => Size::One,
                        _ => Size::Finite,
                    };
                }
                Ok(_) => return Size::Infinite,
                Err(Rejection::SignNeeded(of)) => analysis.signs.push(match estimate(&of, &self.at) {
                    Some(0.0) => Statement::that(&of, Is::Zero),
                    Some(value) => Statement::that(&if value < 0.0 { -of } else { of }, Is::Positive),
                    None => return Size::Unknown,
                }),
                Err(Rejection::TooFewTerms) if analysis.terms < MOST_TERMS => analysis.terms *= 2,
                Err(_) => return Size::Unknown,
            }
        }
    }

    fn next(&self, written: &Expr, by_lhopital: bool) -> Next {
        use Size::{Finite, Infinite, One, Unknown, Zero};
        let (f, step) = (simplified(written), |rule, g: Expr| Next::Step(vec![(rule, g)]));
        let jumps =
            written.has(|part| matches!(part.node(), Node::Cases(_) | Node::Call(Function::Floor | Function::Ceil, _)));
        let there = written.substitute(self.x, self.to);
        let is_power =
            f.walk().map(as_power).any(|(base, exponent)| base.mentions(self.x) && exponent.mentions(self.x));
        if !jumps && estimate(&there, &self.at).is_some() && !(is_power && self.indeterminate_power(&f).is_some()) {
            return Next::Last(LimitReason::Substitution(there));
        } else if let Some(bare) = self.without_bars(written).filter(|bare| bare != written) {
            return step(LimitRule::RemoveBars, bare);
        } else if let Some(exponent) = self.indeterminate_power(&f) {
            return step(LimitRule::Exponential, exponent);
        } else if let Some(small) = self.squeezed(&f) {
            return Next::Last(LimitReason::Squeeze(small));
        }
        let (top, bottom) =
            if let Node::Div(top, bottom) = written.node() { (top.clone(), bottom.clone()) } else { parts(&f) };
        match (self.size(&top), self.size(&bottom)) {
            (Zero, Zero) => self.zero_over_zero(written, &top, &bottom, by_lhopital),
            (Infinite, Infinite) => self.infinite_over_infinite(&top, &bottom, by_lhopital),
            (One | Finite, Zero) => Next::Last(LimitReason::Pole),
            _ if !bottom.mentions(self.x) && f.terms().len() > 1 => self.difference(&f),
            (top_size, bottom_size) => {
                self.as_quotient(&f).unwrap_or(Next::Last(if top_size == Unknown || bottom_size == Unknown {
                    LimitReason::Expansion
                } else {
                    LimitReason::LimitLaws
                }))
            }
        }
    }

    /// None if the sign in some absolute value is not the same on both sides.
    fn without_bars(&self, f: &Expr) -> Option<Expr> {
        let parts: Vec<_> = f.children().into_iter().map(|part| self.without_bars(part)).collect::<Option<_>>()?;
        let mut parts = parts.into_iter();
        let f = f.map_children(|part| parts.next().unwrap_or_else(|| part.clone()));
        let Some([inner]) = f.as_call(Function::Abs) else { return Some(f) };
        let near: &[i64] = match (infinite_sign(self.to), self.approach) {
            (Some(_), _) => &[0],
            (_, Approach::FromAbove) => &[1],
            (_, Approach::FromBelow) => &[-1],
            _ => &[1, -1],
        };
        let signs = near.iter().map(|side| {
            let point =
                infinite_sign(self.to).map_or_else(|| self.to + fraction(*side, 10_000), |sign| Expr::int(sign * 500));
            estimate(&inner.substitute(self.x, &point), &self.at).map(|value| value < 0.0)
        });
        Some(if signs.dedup().exactly_one().ok()?? { -inner } else { inner.clone() })
    }

    /// `v ln u`, if the function is `u^v` of an indeterminate form.
    fn indeterminate_power(&self, f: &Expr) -> Option<Expr> {
        let (u, v) = Some(as_power(f)).filter(|(u, v)| u.mentions(self.x) && v.mentions(self.x))?;
        let is_open = matches!(
            (self.size(&u), self.size(&v)),
            (Size::One, Size::Infinite) | (Size::Zero | Size::Infinite, Size::Zero)
        );
        is_open.then(|| simplified(&(v * of(Function::Ln, &u))))
    }

    fn squeezed(&self, f: &Expr) -> Option<Expr> {
        let term = Term::of(f);
        let wavers = |(base, exponent): &(Expr, Expr)| match base.node() {
            Node::Call(Function::Sin | Function::Cos, angle) => {
                exponent.as_i64() > Some(0) && self.size(&angle[0]) == Size::Infinite
            }
            _ => base.as_i64() == Some(-1),
        };
        let places = term.factors.iter().positions(wavers).collect_vec();
        Some(term.without(&places)).filter(|rest| !places.is_empty() && self.size(rest) == Size::Zero)
    }

    fn lhopital(&self, top: &Expr, bottom: &Expr, is_zero_over_zero: bool) -> Next {
        let Some((top, bottom)) = derivative(top, self.x, self.budget).zip(derivative(bottom, self.x, self.budget))
        else {
            return Next::Last(LimitReason::Expansion);
        };
        let quotient = if bottom.as_i64() == Some(1) { top.clone() } else { &top / &bottom };
        let mut steps = vec![(LimitRule::LHopital { is_zero_over_zero }, quotient.clone())];
        let reduced = cancelled(&simplified(&quotient), self.x, self.budget)
            .filter(|reduced| reduced.size() + 2 < quotient.size());
        let is_done = estimate(&quotient.substitute(self.x, self.to), &self.at).is_some();
        steps.extend(reduced.filter(|_| !is_done).map(|reduced| (LimitRule::Cancel, reduced)));
        Next::Step(steps)
    }

    fn by_conjugate(&self, top: &Expr, bottom: &Expr) -> Option<Next> {
        let rational = |sum: &Expr, by: &Expr| multiplied_out(&multiplied_out(&(sum * by), 1, &|_| true), 1, &|_| true);
        let (by, quotient) = match (conjugate(&simplified(top)), conjugate(&simplified(bottom))) {
            (Some(by), _) if self.size(&by) != Size::Zero => {
                (by.clone(), rational(top, &by) / if bottom.as_i64() == Some(1) { by } else { bottom * by })
            }
            (_, Some(by)) if self.size(&by) != Size::Zero => (by.clone(), top * &by / rational(bottom, &by)),
            _ => return None,
        };
        Some(Next::Step(vec![(LimitRule::Conjugate(by), quotient)]))
    }

    fn zero_over_zero(&self, f: &Expr, top: &Expr, bottom: &Expr, by_lhopital: bool) -> Next {
        if by_lhopital {
            return self.lhopital(top, bottom, true);
        }
        let is_nearer =
            |reduced: &Expr| self.size(&parts(reduced).1) != Size::Zero || self.size(&parts(reduced).0) != Size::Zero;
        if let Some(reduced) = cancelled(f, self.x, self.budget)
            .filter(|reduced| is_nearer(reduced) && reduced != f && self.as_quotient(reduced).is_none())
        {
            let [over, under] =
                [top, bottom].map(|own| cancelled(own, self.x, self.budget).unwrap_or_else(|| own.clone()));
            let has_fractions = [top, bottom]
                .iter()
                .any(|own| own.terms().len() > 1 && own.terms().iter().any(|term| parts(term).1.mentions(self.x)));
            let rule = if has_fractions { LimitRule::CommonDenominator } else { LimitRule::Factorise };
            let is_new = over.size() != top.size() || under.size() != bottom.size();
            return Next::Step(
                is_new.then(|| (rule, over / under)).into_iter().chain([(LimitRule::Cancel, reduced)]).collect(),
            );
        }
        let is_standard = match Term::of(&simplified(top)).split(self.x).1.expr().node() {
            Node::Call(Function::Sin | Function::Tan, angle) => !simplified(&(&angle[0] / bottom)).mentions(self.x),
            _ => false,
        };
        let otherwise =
            || if is_standard { Next::Last(LimitReason::Standard) } else { self.lhopital(top, bottom, true) };
        self.by_conjugate(top, bottom).unwrap_or_else(otherwise)
    }

    /// The power of `x` that an expression of sums, products and roots grows like, were nothing to cancel.
    fn degree(&self, f: &Expr) -> Option<Rational> {
        match (f.node(), as_power(f)) {
            _ if !f.mentions(self.x) => Some(Rational::ZERO),
            (Node::Letter(_), _) => Some(Rational::ONE),
            (Node::Add(terms), _) => {
                terms.iter().map(|term| self.degree(term)).collect::<Option<Vec<_>>>()?.into_iter().max()
            }
            (Node::Neg(inner), _) => self.degree(inner),
            (Node::Mul(factors), _) => {
                factors.iter().try_fold(Rational::ZERO, |all, own| Some(all + self.degree(own)?))
            }
            (Node::Div(top, bottom), _) => Some(self.degree(top)? - self.degree(bottom)?),
            (_, (base, exponent)) if base != *f => Some(self.degree(&base)? * exponent.as_number()?),
            _ => None,
        }
    }

    /// `f/xᵏ`, term by term and inside square roots. At `−∞` a root takes in `−x`.
    fn divided(&self, f: &Expr, power: &Expr) -> Expr {
        let is_negative =
            estimate(&power.substitute(self.x, &Expr::int(infinite_sign(self.to).unwrap_or(1))), &self.at) < Some(0.0);
        let expanded = multiplied_out(&simplified(f), 8, &|bracket| bracket.mentions(self.x));
        simplified(&Expr::add_all(expanded.terms().iter().map(|term| {
            let (constant, varying) = Term::of(term).split(self.x);
            match varying.expr().as_call(Function::Sqrt) {
                Some([inner]) if inner.terms().len() > 1 => {
                    let root = of(Function::Sqrt, &self.divided(inner, &simplified(&power.pow(&Expr::int(2)))));
                    constant.expr() * if is_negative { -root } else { root }
                }
                _ => term / power,
            }
        })))
    }

    /// The term of a sum that outgrows the others, less its constant.
    fn dominant(&self, sum: &Expr) -> Option<Expr> {
        if let Some(degree) = self.degree(sum).filter(|_| infinite_sign(self.to).is_some()) {
            return Some(simplified(&Expr::from(self.x).pow(&Expr::number(&degree))));
        }
        let terms = simplified(sum).terms().iter().map(|term| Term::of(term).split(self.x).1.expr()).collect_vec();
        let outgrows = |term: &&Expr| {
            terms.iter().all(|other| {
                other == *term || self.size(&(other / *term)) == Size::Zero || self.size(&(other / *term)) == Size::One
            })
        };
        terms.iter().find(outgrows).filter(|_| terms.len() > 1).cloned()
    }

    fn infinite_over_infinite(&self, top: &Expr, bottom: &Expr, by_lhopital: bool) -> Next {
        let is_algebraic = self.degree(top).is_some() && self.degree(bottom).is_some();
        let is_sum = top.terms().len() > 1 && bottom.terms().len() > 1;
        match self.dominant(bottom).filter(|_| !by_lhopital && (is_algebraic || is_sum)) {
            Some(power) => {
                let [top, bottom] = [top, bottom].map(|own| self.divided(own, &power));
                let quotient = if bottom.as_i64() == Some(1) { top } else { top / bottom };
                Next::Step(vec![(LimitRule::Dominant(power), quotient)])
            }
            None if self.approach == Approach::Integers && !by_lhopital => Next::Last(LimitReason::Growth),
            None => self.lhopital(top, bottom, false),
        }
    }

    /// A sum, which may have the form `∞ − ∞`.
    fn difference(&self, f: &Expr) -> Next {
        let infinite = f.terms().iter().filter(|term| self.size(term) == Size::Infinite).collect_vec();
        if infinite.len() < 2 {
            let is_plain = f
                .terms()
                .iter()
                .all(|term| self.as_quotient(term).is_none() && self.indeterminate_power(term).is_none());
            return Next::Last(if is_plain { LimitReason::LimitLaws } else { LimitReason::Expansion });
        }
        let leading = self.dominant(f).filter(|power| !matches!(self.size(&(f / power)), Size::Zero | Size::Unknown));
        if let Some(power) = leading.filter(|_| infinite_sign(self.to).is_some()) {
            return Next::Step(vec![(LimitRule::Dominant(power.clone()), &power * self.divided(f, &power))]);
        }
        let joined = cancelled(f, self.x, self.budget).filter(|joined| parts(joined).1.mentions(self.x));
        self.by_conjugate(f, &Expr::int(1))
            .or_else(|| Some(Next::Step(vec![(LimitRule::CommonDenominator, joined?)])))
            .unwrap_or(Next::Last(LimitReason::Expansion))
    }

    /// For the form `0·∞`: a logarithm stays on top, or else an exponential goes below, or else the simpler factor.
    fn as_quotient(&self, f: &Expr) -> Option<Next> {
        let term = Term::of(f);
        let sizes = term.factors.iter().map(|(base, exponent)| self.size(&base.pow(exponent))).collect_vec();
        (sizes.contains(&Size::Zero) && sizes.contains(&Size::Infinite)).then_some(())?;
        let place = (0..sizes.len()).filter(|&place| matches!(sizes[place], Size::Zero | Size::Infinite)).min_by_key(
            |&place| {
                let (base, exponent) = &term.factors[place];
                (base.as_call(Function::Ln).is_some(), !exponent.mentions(self.x), base.size())
            },
        )?;
        let (base, exponent) = &term.factors[place];
        Some(Next::Step(vec![(LimitRule::AsQuotient, term.without(&[place]) / simplified(&base.pow(&-exponent)))]))
    }
}

/// The numerator and the denominator of a simplified product.
fn parts(f: &Expr) -> (Expr, Expr) {
    match f.node() {
        Node::Div(top, bottom) => (top.clone(), bottom.clone()),
        Node::Neg(inner) => (-parts(inner).0, parts(inner).1),
        _ => (f.clone(), Expr::int(1)),
    }
}
