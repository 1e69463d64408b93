//! Infinite sums and products: the limit of a closed partial sum, or a combination of classical series.

use itertools::Itertools;

use super::Range;
use crate::cas::grouped;
use crate::prove::search::{Effort, NO_METHOD, Search, Sheet, Step, Stuck};
use crate::trusted::algebra::{Poly, Rational, Var};
use crate::trusted::expr::{Expr, Fold, FoldKind, Function, Name};
use crate::trusted::kernel::{Classical, Context, Convergence, Law, Null, Rule, Source, Statement, Tail};

/// A partial sum is put in closed form where it has at least this many terms.
const FIRST_TERMS: i64 = 3;

impl Search {
    pub(super) fn sum_series(&mut self, sheet: &mut Sheet, fold: &Fold) -> Step {
        let (source, rules) = self.convergence(&sheet.context, &fold.clone().into())?;
        self.rewrite_proved(sheet, source, rules)?;
        self.note("the limit of the partial sums");
        Ok(())
    }

    /// The value of a series, and the rules that prove the premises for it.
    pub(super) fn convergence(&mut self, context: &Context, series: &Expr) -> Step<(Source, Vec<Rule>)> {
        let key = (context.facts.clone(), self.normal(series)?);
        if let Some((Source::Limit(known), rules)) = self.limits.get(&key).cloned() {
            return Ok((Source::Limit(Convergence { series: series.clone(), ..known }), rules));
        }
        if self.effort < Effort::Full {
            return Err(NO_METHOD);
        }
        let (source, rules) = match self.aside(|search| search.finite_in_fact(context, series)) {
            Ok(found) => found,
            Err(_) => self.by_partial_sums(context, series)?,
        };
        self.limits.insert(key, (source.clone(), rules.clone()));
        Ok((source, rules))
    }

    /// A series whose terms have a factor `C(n, k)` ends at `k = n`.
    fn finite_in_fact(&mut self, context: &Context, series: &Expr) -> Step<Source> {
        let fold = series.as_fold().filter(|fold| fold.kind == FoldKind::Sum).ok_or(NO_METHOD)?;
        let index = self.new_letter(context, "n", &[series]);
        let (range, term) = self.open_fold(context, &Fold { high: (&index).into(), ..fold.clone() })?;
        let k = self.letter_var(&range.index)?;
        let last = term.vars().into_iter().filter(|var| term.coefficients(*var)[0].is_zero()).find_map(|var| {
            let (top, bottom) = self.call_of(var, Function::Binomial)?.into_iter().collect_tuple()?;
            let (slope, start) = self.linear_in(&bottom, k)?;
            (slope.is_positive() && !self.mentions(&top, &range.index) && self.is_evident_integer(context, &top))
                .then(|| top - start)
        });
        let last = self.expr(&last.ok_or(NO_METHOD)?);
        let (partial, value) =
            (Fold { high: (&index).into(), ..fold.clone() }, Fold { high: last.clone(), ..fold.clone() });
        let convergence =
            Convergence { series: series.clone(), index, from: last.clone(), value: value.into(), tails: Vec::new() };
        let source = Source::Limit(convergence);
        for premise in self.kernel.derive(context, &source)?.0 {
            let split = Source::Law(Law::Split, vec![partial.clone().into(), last.clone()]);
            let tail = self.step(&premise, Rule::Rewrite(split))?;
            let sum = tail.aim.poly.vars().into_iter().find_map(|var| self.fold_of(var)).ok_or(NO_METHOD)?;
            let rest = self.with_terms(&tail, &sum, |_| Expr::int(0), Self::prove)?;
            self.prove(&rest)?;
        }
        Ok(source)
    }

    fn by_partial_sums(&mut self, context: &Context, series: &Expr) -> Step<(Source, Vec<Rule>)> {
        let (index, closed, far, remainders) = self.partial_sum(context, series)?;
        let low = self.normal(&series.as_fold().ok_or(NO_METHOD)?.low)?;
        let from =
            low.as_constant().map_or(low.plus(FIRST_TERMS), |low| Poly::from(low.max(Rational::ONE)).plus(FIRST_TERMS));
        let attempt = |search: &mut Self, by_analysis: bool| {
            let mut tails = remainders.clone();
            let value = match by_analysis {
                true => search.limit_by_analysis(context, &index, &closed, &mut tails)?,
                false => search.limit_of(&far, &index, &closed, &mut tails)?,
            };
            let (series, index, from, value) = (series.clone(), index.clone(), search.expr(&from), search.expr(&value));
            let source = Source::Limit(Convergence { series, index, from, value, tails });
            let (premises, _) = search.kernel.derive(context, &source)?;
            premises.iter().try_for_each(|premise| search.prove(premise))?;
            Ok(source)
        };
        self.aside(|search| attempt(search, false))
            .or_else(|why| self.aside(|search| attempt(search, true)).or(Err(why)))
    }

    /// A new letter, and the partial sum up to it: in closed form for far values, less any classical remainders.
    pub fn partial_sum(&mut self, context: &Context, series: &Expr) -> Step<(Name, Poly, Context, Vec<Tail>)> {
        let fold = series.as_fold().ok_or(NO_METHOD)?;
        let index = self.new_letter(context, "n", &[series]);
        let n = Expr::from(&index);
        let far = self.kernel.with_new_integer(context, &index, &[])?;
        let far = self.kernel.assuming(
            &far,
            &[
                Statement::at_least(&n, &fold.low.plus(FIRST_TERMS)),
                Statement::at_least(&n, &Expr::int(1 + FIRST_TERMS)),
            ],
        )?;
        let partial = Fold { high: n, ..fold.clone() };
        if fold.kind == FoldKind::Product {
            let closed = self.product_formula(&far, &partial)?;
            let mut sheet = Sheet::new(&far, vec![closed]);
            self.aside(|search| search.simplify(&mut sheet))?;
            let closed = self.cancelled(&sheet.polys[0])?;
            return Ok((index, closed, far, Vec::new()));
        }
        let mut sheet = Sheet::new(&far, vec![self.normal(&partial.clone().into())?]);
        self.aside(|search| search.wanting_formulas(|search| search.reduce(&mut sheet)))?;
        if !self.atoms_in(&sheet.polys).into_iter().any(|var| self.fold_of(var).is_some() && self.varies(var, &index)) {
            return Ok((index, sheet.polys.swap_remove(0), far, Vec::new()));
        }
        let (closed, tails) = self.in_classical_series(&far, &partial, &index)?;
        Ok((index, closed, far, tails))
    }

    fn in_classical_series(&mut self, far: &Context, partial: &Fold, n: &Name) -> Step<(Poly, Vec<Tail>)> {
        let (range, term) = self.open_fold(far, partial)?;
        let k = Expr::from(&range.index);
        let candidates = self.classical_candidates(far, &range, &term)?;
        let mut terms = Vec::new();
        for (series, x, stride) in &candidates {
            let (fold, ..) = series.at(x);
            let block = (0..i64::from(*stride)).map(|back| fold.term(&(Expr::int((*stride).into()) * &k).plus(-back)));
            terms.push(self.normal(&Expr::add_all(block))?);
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
            let is_above = |var: &&(Var, u32)| self.call_of(var.0, Function::Factorial).is_some();
            if class.powers().iter().any(|power| is_above(&power)) {
                candidates.push((CentralBinomial, self.expr(&ratio), 1));
                continue;
            }
            let factorials =
                self.atoms_in([&class.into()]).into_iter().filter_map(|var| self.call_of(var, Function::Factorial));
            let var = self.letter_var(k)?;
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

    /// The square root of a fraction that is a square.
    fn exact_root(&mut self, square: &Poly) -> Option<Expr> {
        let fraction = self.fraction(square).ok()?;
        let (scale, top) = &*self.factor(&fraction.top).ok()?;
        let halves = |factors: &[(Poly, u32)]| {
            let half = |(factor, times): &(Poly, u32)| {
                (times % 2 == 0).then(|| self.expr(factor).pow(&Expr::int((times / 2).into())))
            };
            factors.iter().map(half).collect::<Option<Vec<_>>>().map(Expr::mul_all)
        };
        Some(self.expr(&self.normal(&(Expr::number(&scale.root(2)?) * halves(top)? / halves(&fraction.bottom)?)).ok()?))
    }
}
