//! Limits, by asymptotic expansion in a number `t` that tends to infinity.
//!
//! A term is `coefficient·exp(scale)`. A scale is a linear form in a basis of quantities that tend to infinity, each
//! infinitely faster than the next, so the first of its coefficients that is not 0 says whether the term grows or
//! dies. `t` has the scale `ln t`, and `2ᵗ/t` has `ln 2·t − ln t`. An expansion is made only where each denominator,
//! radicand and argument has a leading term that allows it, so it also shows that the expression is defined for large `t`.

use std::cmp::Ordering::{self, Equal, Greater, Less};

use rustc_hash::FxHashMap;

use super::{by_other_functions, infinite_sign};
use crate::trusted::algebra::{Poly, Rational, Var};
use crate::trusted::expr::{Expr, Function, Name, Node};
use crate::trusted::kernel::{Context, Fact, Is, Kernel, Rejection, require};

const NO_RULE: Rejection = Rejection::Unsupported("the limit of this function");

/// The slowest of the basis, `ln ln ln t`, which has no scale of its own. The others count down from here.
const SLOWEST: Var = Var::MAX - 1;

/// Scales and coefficients, the largest scale first, and a smaller scale that bounds the rest unless that is 0.
#[derive(Clone, Default)]
struct Series(Vec<(Poly, Poly)>, Option<Poly>);

impl Series {
    fn constant(value: Poly) -> Self {
        Self(if value.is_zero() { Vec::new() } else { vec![(Poly::ZERO, value)] }, None)
    }

    /// A scale that bounds the whole.
    fn size(&self) -> Option<&Poly> {
        self.0.first().map(|(scale, _)| scale).or(self.1.as_ref())
    }
}

type Terms = Vec<(Poly, Poly)>;

type Expanded<T = Series> = Result<T, Rejection>;

pub(super) struct Expansion<'a> {
    kernel: &'a Kernel,
    /// Says which letters are integers, `x` among them for a sequence.
    context: &'a Context,
    x: &'a Name,
    signs: &'a [Fact],
    most_terms: usize,
    /// Each quantity and its scale, the fastest first.
    basis: Vec<(Var, Poly)>,
    known: FxHashMap<Expr, Series>,
    /// The parts without `x`, which the caller must show to be defined.
    pub constants: Vec<Expr>,
}

impl<'a> Expansion<'a> {
    pub fn new(kernel: &'a Kernel, context: &'a Context, x: &'a Name, signs: &'a [Fact], most_terms: usize) -> Self {
        let basis = vec![(SLOWEST - 2, Poly::var(SLOWEST - 1)), (SLOWEST - 1, Poly::var(SLOWEST))];
        Self { kernel, context, x, signs, most_terms, basis, known: FxHashMap::default(), constants: Vec::new() }
    }

    /// The limit, which may be `inf` or `-inf`, along `x = ±t` or `x = to + side/t`.
    pub fn limit(&mut self, body: &Expr, to: &Expr, side: i64) -> Expanded<Expr> {
        let ln_t = Poly::var(SLOWEST - 2);
        let path = match infinite_sign(to) {
            Some(sign) => vec![(ln_t, Poly::int(sign))],
            None => vec![(Poly::ZERO, self.kernel.atoms.normal(to)?), (-ln_t, Poly::int(side))],
        };
        self.known = FxHashMap::from_iter([(self.x.into(), self.series(path, [])?)]);
        let series = self.expand(body)?;
        for (scale, coefficient) in &series.0 {
            if self.growth(scale)? == Greater && self.sign(coefficient)? != Equal {
                return Ok(Expr::infinity(self.sign(coefficient)? as i64));
            }
        }
        Ok(self.split(series)?.1)
    }

    fn is_given(&self, poly: &Poly, is: Is) -> bool {
        let poly = poly.scaled(&poly.content().recip());
        poly.as_constant().is_some_and(|value| is.describes(&value)) || self.signs.contains(&Fact { poly, is })
    }

    pub fn sign(&self, poly: &Poly) -> Expanded<Ordering> {
        let ways = [(poly, Is::Positive, Greater), (&-poly, Is::Positive, Less), (poly, Is::Zero, Equal)];
        let found = ways.into_iter().find(|(poly, is, _)| self.is_given(poly, *is));
        found
            .map(|(.., sign)| sign)
            .ok_or_else(|| Rejection::SignNeeded(self.kernel.atoms.expr(&poly.scaled(&poly.content().recip()))))
    }

    /// Whether `exp(scale)` tends to infinity, is 1, or tends to 0.
    fn growth(&self, scale: &Poly) -> Expanded<Ordering> {
        self.kernel.atoms.budget().spend(4 + scale.terms().len() as u64)?;
        let present = self.basis.iter().map(|(var, _)| *var).chain([SLOWEST]).filter(|var| scale.degree(*var) > 0);
        present.map(|var| self.sign(&scale.coefficients(var)[1])).find(|sign| *sign != Ok(Equal)).unwrap_or(Ok(Equal))
    }

    /// Where a scale stands among others in decreasing order, and whether it equals the one there.
    fn place<'b>(&self, scale: &Poly, others: impl Iterator<Item = &'b Poly>) -> Expanded<(usize, bool)> {
        let mut place = 0;
        for other in others {
            match self.growth(&(scale - other))? {
                Less => place += 1,
                order @ (Equal | Greater) => return Ok((place, order == Equal)),
            }
        }
        Ok((place, false))
    }

    /// The sum of some terms and of some errors.
    fn series(&self, terms: Vec<(Poly, Poly)>, errors: impl IntoIterator<Item = Poly>) -> Expanded {
        let Series(mut sorted, mut error) = Series::default();
        for scale in errors {
            error = if self.place(&scale, error.iter())?.0 == 0 { Some(scale) } else { error };
        }
        for (scale, coefficient) in terms {
            if self.place(&scale, error.iter())? == (0, false) {
                match self.place(&scale, sorted.iter().map(|(scale, _)| scale))? {
                    (place, true) => sorted[place].1 = &sorted[place].1 + coefficient,
                    (place, false) => sorted.insert(place, (scale, coefficient)),
                }
            }
        }
        sorted.retain(|(_, coefficient)| !coefficient.is_zero());
        let dropped = sorted.split_off(self.most_terms.min(sorted.len()));
        Ok(Series(sorted, dropped.into_iter().next().map(|(scale, _)| scale).or(error)))
    }

    fn add(&self, a: Series, b: Series) -> Expanded {
        self.series([a.0, b.0].concat(), a.1.into_iter().chain(b.1))
    }

    fn multiply(&self, a: &Series, b: &Series) -> Expanded {
        let (budget, pairs) = (self.kernel.atoms.budget(), itertools::iproduct!(&a.0, &b.0));
        let terms = pairs.map(|((p, c), (q, d))| Ok((p + q, c.times(d, &budget)?))).collect::<Expanded<_>>()?;
        self.series(terms, [(a, b), (b, a)].into_iter().filter_map(|(a, b)| Some(a.1.as_ref()? + b.size()?)))
    }

    /// The scale, the coefficient and the `small` for which `u = coefficient·exp(scale)·(1 + small)`.
    fn leading(&mut self, u: &Expr) -> Expanded<(Poly, Poly, Series)> {
        let mut rest = self.expand(u)?;
        while !rest.0.is_empty() {
            let (scale, coefficient) = rest.0.remove(0);
            if self.is_given(&coefficient, Is::NonZero) || self.sign(&coefficient)? != Equal {
                let inverse = Series(vec![(-&scale, self.kernel.atoms.inverse(&coefficient)?)], None);
                return Ok((scale, coefficient, self.multiply(&rest, &inverse)?));
            }
        }
        Err(Rejection::TooFewTerms)
    }

    /// 1 or −1, the sign that `u` ends by having.
    fn final_sign(&mut self, u: &Expr) -> Expanded<i64> {
        let coefficient = self.leading(u)?.1;
        Ok(self.sign(&coefficient)? as i64)
    }

    /// The terms that grow, the constant, and the part that tends to 0.
    fn split(&self, Series(mut terms, error): Series) -> Expanded<(Terms, Expr, Series)> {
        if self.place(&Poly::ZERO, error.iter())? != (0, false) {
            return Err(Rejection::TooFewTerms);
        }
        let (place, has_constant) = self.place(&Poly::ZERO, terms.iter().map(|(scale, _)| scale))?;
        let constant = if has_constant { terms.remove(place).1 } else { Poly::ZERO };
        let small = terms.split_off(place);
        Ok((terms, self.kernel.atoms.expr(&constant), Series(small, error)))
    }

    /// Taylor's theorem for `f(centre + small)`, where `f` is written in `x` and is smooth at the centre.
    fn taylor(&self, mut f: Expr, centre: &Expr, small: &Series) -> Expanded {
        let (atoms, mut sum, mut power) = (&self.kernel.atoms, Series::default(), Series::constant(Poly::int(1)));
        for k in 1..=self.most_terms as i64 {
            let coefficient = Series::constant(atoms.normal(&f.substitute(self.x, centre))?);
            sum = self.add(sum, self.multiply(&coefficient, &power)?)?;
            power = self.multiply(&power, small)?;
            let [next, _] = self.kernel.differentiate(self.context, &f, self.x, 1)?;
            f = atoms.expr(&atoms.normal(&next)?.scaled(&Rational::new(1, k)));
        }
        self.add(sum, Series(Vec::new(), power.size().cloned()))
    }

    fn is_whole(&self, u: &Expr) -> Expanded<bool> {
        self.kernel.is_integer(self.context, &self.kernel.atoms.normal(u)?)
    }

    fn by_sizes(&self, u: &Expr) -> Expanded<Option<Expr>> {
        let size = |part: &Expr| Expr::call(Function::Abs, [part.clone()]);
        if let Node::Pow(base, exponent) = u.node() {
            return Ok(self.is_whole(exponent)?.then(|| size(base).pow(exponent)));
        }
        Ok(matches!(u.node(), Node::Mul(_) | Node::Div(..)).then(|| u.map_children(size)))
    }

    fn expand(&mut self, f: &Expr) -> Expanded {
        if !self.known.contains_key(f) {
            let series = self.expand_anew(f)?;
            self.known.insert(f.clone(), series);
        }
        Ok(self.known[f].clone())
    }

    fn expand_anew(&mut self, f: &Expr) -> Expanded {
        let (atoms, x, int) = (&self.kernel.atoms, Expr::from(self.x), Expr::int);
        let (one, of) = (Series::constant(Poly::int(1)), |function, u: &Expr| Expr::call(function, [u.clone()]));
        match f.node() {
            _ if !f.mentions(self.x) => {
                self.constants.push(f.clone());
                Ok(Series::constant(atoms.normal(f)?))
            }
            Node::Add(terms) => {
                terms.iter().try_fold(Series::default(), |sum, u| self.expand(u).and_then(|u| self.add(sum, u)))
            }
            Node::Mul(factors) => {
                factors.iter().try_fold(one, |product, u| self.expand(u).and_then(|u| self.multiply(&product, &u)))
            }
            Node::Neg(u) => self.expand(u).and_then(|u| self.multiply(&u, &Series::constant(Poly::int(-1)))),
            Node::Div(u, v) => self.expand(&(u * if v.mentions(self.x) { v.pow(&int(-1)) } else { int(1) / v })),
            Node::Pow(u, c) if let Some(times @ 2..=8) = c.as_i64() => {
                self.expand(&Expr::mul_all(vec![u.clone(); times as usize]))
            }
            Node::Pow(u, c) if !c.mentions(self.x) => {
                let (scale, coefficient, small) = self.leading(u)?;
                let factor = self.expand(&atoms.expr(&coefficient).pow(c))?;
                let size = Series(vec![(scale.times(&atoms.normal(c)?, &atoms.budget())?, Poly::int(1))], None);
                self.multiply(&self.multiply(&factor, &size)?, &self.taylor(x.pow(c), &int(1), &small)?)
            }
            // Of a sequence that alternates, only the size is kept.
            Node::Pow(u, v) if self.is_whole(v)? && self.final_sign(u)? < 0 => {
                Ok(Series(Vec::new(), self.expand(&(-u).pow(v))?.size().cloned()))
            }
            Node::Pow(u, v) if *u.node() == Node::E => self.expand(&of(Function::Exp, v)),
            Node::Pow(u, v) => self.expand(&of(Function::Exp, &(v * of(Function::Ln, u)))),
            // The size of a product is found from those of its factors, whose signs may alternate.
            Node::Call(Function::Abs, inner)
                if let [u] = &inner[..]
                    && let Some(sizes) = self.by_sizes(u)? =>
            {
                self.expand(&sizes)
            }
            Node::Call(function, arguments) if function.takes(arguments.len()) => self.call(*function, arguments),
            Node::Number(_) | Node::Letter(_) | Node::Pi | Node::E | Node::Infinity | Node::Matrix(_) => Err(NO_RULE),
            Node::Call(..) | Node::Apply(..) | Node::Fold(_) | Node::Count(..) | Node::Cases(_) => Err(NO_RULE),
            Node::Derivative(_) | Node::Antiderivative(_) | Node::Integral(_) | Node::Limit(_) => Err(NO_RULE),
        }
    }

    fn call(&mut self, function: Function, arguments: &[Expr]) -> Expanded {
        use Function::*;
        let (atoms, int, of) = (&self.kernel.atoms, Expr::int, |function, u: &Expr| Expr::call(function, [u.clone()]));
        let (u, template, pi) = (&arguments[0], of(function, &self.x.into()), Expr::new(Node::Pi));
        let (inner, bounded) = (self.expand(u)?, Series(Vec::new(), Some(Poly::ZERO)));
        let is_large = inner.size().map_or(Ok(Less), |size| self.growth(size))? == Greater;
        let equal = match function {
            Sin | Cos if is_large || inner.1 == bounded.1 => return Ok(bounded),
            Floor if is_large => return self.add(inner, bounded),
            Abs if inner.0.is_empty() => return Ok(inner),
            Arctan if is_large => int(self.final_sign(u)?) * pi / int(2) - of(Arctan, &(int(1) / u)),
            Exp | Sin | Cos | Arctan | Arcsin => {
                let (large, centre, small) = self.split(inner)?;
                require(function == Exp || large.is_empty(), "the argument is out of range")?;
                if function == Arcsin && self.sign(&atoms.normal(&(int(1) - &centre * &centre))?)? != Greater {
                    return self.expand(&(int(2) * of(Arctan, &(u / of(Sqrt, &(int(1) - u * u)).plus(1)))));
                }
                let mut size = Poly::ZERO;
                for (scale, coefficient) in large {
                    let (place, is_known) = self.place(&scale, self.basis.iter().map(|(_, scale)| scale))?;
                    if !is_known {
                        self.basis.insert(place, (SLOWEST - 1 - self.basis.len() as Var, scale));
                    }
                    size = size + coefficient * Poly::var(self.basis[place].0);
                }
                let size = Series(vec![(size, Poly::int(1))], None);
                return self.multiply(&size, &self.taylor(template, &centre, &small)?);
            }
            Ln => {
                let (scale, coefficient, small) = self.leading(u)?;
                require(scale.degree(SLOWEST) == 0, "the logarithms nest too deeply")?;
                let constant = self.expand(&of(Ln, &atoms.expr(&coefficient)))?;
                let slopes =
                    self.basis.iter().map(|(var, own)| Some((own.clone(), scale.coefficients(*var).get(1)?.clone())));
                let large = Series(slopes.flatten().collect(), None);
                return self.add(self.add(large, constant)?, self.taylor(template, &int(1), &small)?);
            }
            // Stirling's formula.
            Factorial if self.is_whole(u)? => {
                let ratio = Series(vec![(Poly::ZERO, Poly::int(1))], Some(-self.leading(u)?.0));
                let formula = self.expand(&(of(Sqrt, &(int(2) * pi * u)) * of(Exp, &(u * of(Ln, u).plus(-1)))))?;
                return self.multiply(&formula, &ratio);
            }
            Floor => {
                let whole = of(Floor, &self.split(inner)?.1);
                whole.plus(self.final_sign(&(u - &whole))?.min(0))
            }
            Root if !arguments[1].mentions(self.x) => {
                let (sign, n) = (int(self.final_sign(u)?), &arguments[1]);
                Expr::call(Root, [sign.clone(), n.clone()]) * (sign * u).pow(&(int(1) / n))
            }
            Root if self.is_whole(&arguments[1])? && self.final_sign(&arguments[1])? > 0 => {
                of(Exp, &(of(Ln, u) / &arguments[1]))
            }
            Abs => int(self.final_sign(u)?) * u,
            Sqrt => u.pow(&(int(1) / int(2))),
            Tan => of(Sin, u) / of(Cos, u),
            Arccos | Ceil | Max | Min => by_other_functions(function, arguments).ok_or(NO_RULE)?,
            Root | Factorial | Gamma | Binomial | Fib | Lucas | Catalan | Harmonic | Gcd | Mod => return Err(NO_RULE),
            Re | Im | Conj | Arg | Det | Trace | Transpose | Dot | Cross | Norm => return Err(NO_RULE),
        };
        self.expand(&equal)
    }
}
