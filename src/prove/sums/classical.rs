//! A series as a combination of classical ones, whose difference from it telescopes.

use itertools::Itertools;

use super::Range;
use super::series::FIRST_TERMS;
use crate::cas::grouped;
use crate::prove::fibonacci::binet;
use crate::prove::search::{Search, Sheet, Step, Stuck};
use crate::terms::tree::rewritten;
use crate::trusted::algebra::{Poly, Rational};
use crate::trusted::expr::{Expr, Fold, Function, Name};
use crate::trusted::kernel::{Classical, Context, Is, Null, Shape, Tail};

impl Search {
    /// A partial sum up to `n`, as a closed form and the remainders of classical series.
    pub(super) fn in_classical_series(&mut self, far: &Context, partial: &Fold, n: &Name) -> Step<(Poly, Vec<Tail>)> {
        let (range, term) = self.open_fold(far, partial)?;
        let term = self.in_powers(&self.inside(far, &range)?, term, &range.index)?;
        let k = Expr::from(&range.index);
        let candidates = self.classical_candidates(far, &range, &term)?;
        let mut terms = Vec::new();
        for (series, x, stride) in &candidates {
            let (fold, ..) = series.at(x);
            let block = (0..i64::from(*stride)).map(|back| fold.term(&(Expr::int((*stride).into()) * &k).plus(-back)));
            let block = rewritten(&Expr::add_all(block), &mut |part| self.upper_negated(far, part));
            terms.push(self.normal(&block)?);
        }
        terms.push(term);
        let found = self
            .telescope(far, &range, &terms)?
            .ok_or(Stuck::Lacks("the series is not a combination of classical ones"))?;
        let own = found.coefficients[candidates.len()].clone();
        let rest = self
            .quotient(&self.at(&found.antidifference, &range.index, &Poly::var(self.letter_var(n)?).plus(1))?, &own)?;
        let (mut closed, mut tails) = (self.unfraction(&rest)?, Vec::new());
        let mut constant = self.normal(&partial.clone().into())? - &closed;
        for ((series, at, stride), coefficient) in
            candidates.into_iter().zip(&found.coefficients).filter(|(_, coefficient)| !coefficient.is_zero())
        {
            let weight = self.quotient(&-coefficient, &own)?;
            let (weight, value) = (self.unfraction(&weight)?, self.normal(&series.at(&at).1)?);
            let null = Null::Remainder { series, at, stride };
            constant = constant - self.times(&weight, &(self.normal(&null.sequence(n)?.0)? + &value))?;
            closed = closed + self.times(&weight, &value)?;
            tails.push(Tail { factor: self.expr(&weight), bound: Expr::int(0), null });
        }
        let early =
            range.low.as_constant().map_or(range.low.clone(), |low| low.max(Rational::ONE).into()).plus(FIRST_TERMS);
        let mut sheet = Sheet::new(far, vec![self.at(&constant, n, &early)?]);
        self.aside(|search| search.simplify(&mut sheet))?;
        Ok((closed + self.cancelled(&sheet.polys[0])?, tails))
    }

    /// The term of an exponential generating function, with likely formulas for its sequences. They are not yet proved.
    fn in_powers(&mut self, inside: &Context, mut term: Poly, k: &Name) -> Step<Poly> {
        let varying =
            term.vars().into_iter().filter(|var| self.varies(*var, k) && self.calls(&term, Function::Factorial));
        for var in varying.collect_vec() {
            let formula = match &self.atom(var).shape {
                Shape::Call(Function::Fib, index) => Some(self.normal(&binet(&self.expr(&index[0])))?),
                Shape::Call(Function::Floor, _) | Shape::Apply(..) => {
                    self.beyond_telescoping(inside, &Poly::var(var))?.into_iter().next()
                }
                _ => None,
            };
            term = term.substitute(var, &formula.unwrap_or(Poly::var(var)), &self.budget())?;
        }
        Ok(term)
    }

    /// `C(−r, k)` as `(−1)ᵏC(r + k − 1, k)`, which is a quotient of factorials.
    fn upper_negated(&mut self, context: &Context, binomial: &Expr) -> Option<Expr> {
        let [top, k] = binomial.as_call(Function::Binomial)? else { return None };
        let size = -self.normal(top).ok()?;
        (size.as_constant().is_none() && self.entails(context, &size, Is::Positive))
            .then(|| Expr::int(-1).pow(k) * Expr::call(Function::Binomial, [(k - top).plus(-1), k.clone()]))
    }

    /// The classical series, with their arguments and strides, whose terms grow as parts of this term do.
    fn classical_candidates(&mut self, far: &Context, range: &Range, term: &Poly) -> Step<Vec<(Classical, Expr, u32)>> {
        use Classical::*;
        let k = &range.index;
        let mut sheet = Sheet::new(&self.inside(far, &range.shrunk(FIRST_TERMS, 0))?, vec![term.clone()]);
        self.aside(|search| search.simplify(&mut sheet))?;
        let mut candidates = Vec::new();
        for (class, _) in grouped(&self.cancelled(&sheet.polys[0])?, |var| self.is_transcendental_in(var, k)) {
            let ratio = self.geometric_ratio(&class, k)?;
            let parts = self.atoms_in([&class.clone().into()]);
            let is_general = |at: &Vec<Poly>| !self.mentions(&at[0], k) && self.mentions(&at[1], k);
            if let Some(at) = parts.iter().filter_map(|var| self.call_of(*var, Function::Binomial)).find(is_general) {
                candidates.push((Binomial(self.expr(&at[0])), self.expr(&ratio), 1));
                continue;
            }
            let var = self.letter_var(k)?;
            let above = class.powers().iter().find_map(|power| self.call_of(power.0, Function::Factorial));
            if let Some((slope, rest)) = above.and_then(|arguments| self.linear_in(&arguments[0], var)) {
                if rest.as_constant().is_none() {
                    candidates.push((Binomial(self.expr(&-rest.plus(1))), self.expr(&-ratio), 1));
                } else if slope.to_i64() == Some(2) {
                    candidates.push((CentralBinomial, self.expr(&ratio), 1));
                    candidates.extend(self.exact_root(&ratio.scaled(&4.into())).map(|x| (Arcsine, x, 1)));
                } else if let Some(x) = self.exact_root(&ratio.scaled(&Rational::new(1, 4))) {
                    candidates.extend([(ArcsineOverRoot, x.clone(), 1), (ArcsineSquared, x, 1)]);
                }
                continue;
            }
            let factorials =
                self.atoms_in([&class.into()]).into_iter().filter_map(|var| self.call_of(var, Function::Factorial));
            let step = factorials.filter_map(|arguments| self.linear_in(&arguments[0], var)?.0.to_i64()).sum::<i64>();
            let (x, one) = (self.expr(&ratio), Expr::int(1));
            let [root, imaginary] = [ratio.clone(), -&ratio].map(|square| self.exact_root(&square));
            match (step, ratio.as_i64()) {
                (0, Some(1)) => {
                    candidates.extend([Zeta2, Zeta4, Zeta6].map(|zeta| (zeta, one.clone(), 1)));
                    candidates.extend([
                        (Zeta2, one.clone(), 2),
                        (Zeta4, one.clone(), 2),
                        (Logarithm, -&one, 2),
                        (Logarithm, -&one, 4),
                        (Arctangent, one, 2),
                    ]);
                }
                (0, sign) => {
                    candidates.extend((sign == Some(-1)).then_some((AlternatingZeta2, one, 1)));
                    candidates.push((Logarithm, x, 1));
                    candidates.extend(imaginary.map(|x| (Arctangent, x, 1)));
                    candidates.extend(root.into_iter().flat_map(|x| [(Logarithm, -&x, 2), (Logarithm, x, 2)]));
                }
                (1, _) => candidates.push((Exponential, x, 1)),
                _ => {
                    candidates.extend(imaginary.into_iter().flat_map(|x| [(Sine, x.clone(), 1), (Cosine, x, 1)]));
                    candidates.extend(root.into_iter().flat_map(|x| [(Exponential, -&x, 2), (Exponential, x, 2)]));
                }
            }
        }
        Ok(candidates.into_iter().unique().collect_vec())
    }

    /// The square root of a fraction that is a square times a positive number.
    fn exact_root(&mut self, square: &Poly) -> Option<Expr> {
        let fraction = self.fraction(square).ok()?;
        let (scale, top) = &*self.factor(&fraction.top).ok()?;
        let halves = |factors: &[(Poly, u32)]| {
            let half = |(factor, times): &(Poly, u32)| {
                (times % 2 == 0).then(|| self.expr(factor).pow(&Expr::int((times / 2).into())))
            };
            factors.iter().map(half).collect::<Option<Vec<_>>>().map(Expr::mul_all)
        };
        let size = Expr::call(Function::Sqrt, [Expr::number(Some(scale).filter(|it| it.is_positive())?)]);
        let size = scale.root(2).map_or(size, |root| Expr::number(&root));
        Some(self.expr(&self.normal(&(size * halves(top)? / halves(&fraction.bottom)?)).ok()?))
    }
}
