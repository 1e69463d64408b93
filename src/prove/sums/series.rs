//! Infinite sums and products: the limit of a partial sum or product in closed form.

use itertools::Itertools;

use crate::prove::search::{Effort, NO_METHOD, Search, Sheet, Step};
use crate::trusted::algebra::{Poly, Rational};
use crate::trusted::expr::{Expr, Fold, FoldKind, Function, Name};
use crate::trusted::kernel::{Context, Convergence, Law, Rule, Source, Statement, Tail};

/// A partial sum is put in closed form where it has at least this many terms.
pub(super) const FIRST_TERMS: i64 = 3;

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
            for premise in &premises {
                search.first_of(&[&|search| search.bound_with_weight(premise), &|search| search.prove(premise)])?;
            }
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
}
