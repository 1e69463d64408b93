//! Products in closed form, and with them every sequence whose ratio is known.

use itertools::Itertools;

use crate::cas::grouped;
use crate::prove::search::{NO_METHOD, Search, Sheet, Step};
use crate::prove::sums::Range;
use crate::terms::order::InOrder;
use crate::trusted::algebra::{Poly, Rational, Var};
use crate::trusted::expr::{Expr, Fold, FoldKind, Function, Name, Node};
use crate::trusted::kernel::{Context, Is, Statement};

impl Search {
    /// Candidates for what telescoping has left open: products, definite sums, and sequences given by `let`.
    pub fn beyond_telescoping(&mut self, context: &Context, poly: &Poly) -> Step<Vec<Poly>> {
        let mut formulas = vec![poly.clone()];
        for var in poly.vars().into_iter().filter(|&var| self.is_open(var)).collect_vec() {
            let values = match self.fold_of(var) {
                Some(fold) if fold.is_infinite() => Vec::new(),
                Some(fold) if fold.kind == FoldKind::Product => {
                    self.product_formula(context, &fold).into_iter().collect()
                }
                Some(fold) if let Some(value) = self.attempt(|search| search.sum_of_logarithms(context, &fold)) => {
                    vec![value]
                }
                Some(_) => self.first_order_solutions(context, var).unwrap_or_default(),
                None => self.linear_solution(context, var).into_iter().collect(),
            };
            let substituted = formulas
                .iter()
                .cartesian_product(&values)
                .map(|(formula, value)| formula.substitute(var, value, &self.budget()));
            formulas = substituted.take(8).try_collect()?;
        }
        formulas.retain(|formula| !self.atoms_in([formula]).into_iter().any(|var| self.is_open(var)));
        // A guess from values is often neater than a product of factorials, so it goes first.
        Ok(self.guesses(context, poly).unwrap_or_default().into_iter().chain(formulas).collect())
    }

    pub fn product_formula(&mut self, context: &Context, fold: &Fold) -> Step<Poly> {
        let (range, term) = self.open_fold(context, fold)?;
        self.product_over(context, &range, &term)
    }

    /// A sum of logarithms is the logarithm of a product.
    fn sum_of_logarithms(&mut self, context: &Context, fold: &Fold) -> Step<Poly> {
        let (range, term) = self.open_fold(context, fold)?;
        self.calls(&term, Function::Ln).then_some(()).ok_or(NO_METHOD)?;
        let mut sheet = Sheet::new(&self.inside(context, &range)?, vec![term]);
        self.aside(|search| search.simplify(&mut sheet))?;
        let is_logarithm = |var| self.call_of(var, Function::Ln).is_some() && self.varies(var, &range.index);
        let mut parts = Vec::new();
        for (logarithm, weight) in grouped(&sheet.polys[0], is_logarithm) {
            parts.push(match logarithm.powers() {
                [] => Expr::fold(FoldKind::Sum, &range.index, &fold.low, &fold.high, &self.expr(&weight)),
                [(var, 1)] if !self.mentions(&weight, &range.index) => {
                    let product = self.product_over(context, &range, &self.parts(*var)[0])?;
                    self.expr(&weight) * Expr::call(Function::Ln, [self.expr(&product)])
                }
                _ => return Err(NO_METHOD),
            });
        }
        self.closed(context, &Expr::add_all(parts))
    }

    fn closed(&mut self, context: &Context, expr: &Expr) -> Step<Poly> {
        let mut sheet = Sheet::new(context, vec![self.normal(expr)?]);
        self.aside(|search| search.reduce(&mut sheet))?;
        Ok(sheet.polys.swap_remove(0))
    }

    fn product_over(&mut self, context: &Context, range: &Range, term: &Poly) -> Step<Poly> {
        let (k, ratio) = (&range.index, self.as_ratio(term)?);
        let (length, mut parts) = (self.expr(&range.length()), Vec::new());
        let (mut above, mut below, mut constant) = (ratio.side(true), ratio.side(false), Poly::from(ratio.scale));
        // Factors that are shifts of each other cancel, all but a few at the ends.
        for top in std::mem::take(&mut above) {
            let shifts: Vec<Option<i64>> =
                below.iter().map(|bottom| self.shift_between(&top, bottom, k)).try_collect()?;
            let Some((shift, place)) = shifts
                .into_iter()
                .zip(0..)
                .filter_map(|(shift, place)| Some((shift?, place)))
                .min_by_key(|(shift, _)| shift.abs())
            else {
                above.push(top);
                continue;
            };
            let bottom = below.swap_remove(place);
            for offset in shift.min(0)..shift.max(0) {
                let [last, first] = [range.high.plus(offset + 1), range.low.plus(offset)]
                    .map(|end| self.at(&bottom, k, &end).map(|value| self.expr(&value)));
                parts.push((last? / first?).pow(&Expr::int(shift.signum())));
            }
        }
        for (factor, side) in above.iter().map(|factor| (factor, 1)).chain(below.iter().map(|factor| (factor, -1))) {
            if self.mentions(factor, k) {
                parts.push(self.product_of_factor(context, range, factor)?.pow(&Expr::int(side)));
            } else {
                constant = self.normal(&(self.expr(&constant) * self.expr(factor).pow(&Expr::int(side))))?;
            }
        }
        self.normal(&(self.expr(&constant).pow(&length) * Expr::mul_all(parts)))
    }

    /// The product of one irreducible factor: a power, a linear function, or `1 + x^(2^k)`.
    fn product_of_factor(&mut self, context: &Context, range: &Range, factor: &Poly) -> Step<Expr> {
        let (k, int) = (&range.index, Expr::int);
        let [low, high, length] = [&range.low, &range.high, &range.length()].map(|poly| self.expr(poly));
        if let Some((base, exponent)) =
            factor.as_var().and_then(|var| self.power_of(var)).filter(|(base, _)| !self.mentions(base, k))
        {
            let total = self.closed(context, &Expr::fold(FoldKind::Sum, k, &low, &high, &self.expr(&exponent)))?;
            return Ok(self.expr(&base).pow(&self.expr(&total)));
        }
        if factor.plus(-1).as_var().is_some_and(|var| self.power_of(var).is_some()) {
            let less_one = |at: &Expr| self.expr(&factor.plus(-2)).substitute(k, at);
            return Ok(less_one(&high.plus(1)) / less_one(&low));
        }
        let (slope, rest) = self.linear_in(factor, self.letter_var(k)?).ok_or(NO_METHOD)?;
        let (shift, scale) = (rest.scaled(&slope.recip()), Expr::number(&slope).pow(&length));
        let (first, last) = (&range.low + &shift, &range.high + &shift);
        let (before, last_expr) = (self.expr(&first.plus(-1)), self.expr(&last));
        let is_whole = |search: &Self, times: i64| search.is_evident_integer(context, &shift.scaled(&times.into()));
        // For a half-integer x, (2x + 1)!/(4^x·(x + 1/2)!) is x! up to a constant.
        let half = |x: &Expr| (int(2) * x).plus(1).factorial() / (x + int(1) / int(2)).factorial();
        Ok(if is_whole(self, 1) && self.knows(context, &first, Is::Positive) {
            scale * last_expr.factorial() / before.factorial()
        } else if is_whole(self, 1) && self.knows(context, &-&last, Is::Positive) {
            Expr::number(&-slope).pow(&length) * self.expr(&-first).factorial() / self.expr(&-last.plus(1)).factorial()
        } else if is_whole(self, 2) && self.knows(context, &first, Is::Positive) {
            scale * half(&last_expr) / (half(&before) * int(4).pow(&length))
        } else if shift.terms().last().is_some_and(|(monomial, value)| !monomial.is_one() && value.is_negative()) {
            Expr::number(&-slope).pow(&length)
                * Expr::call(Function::Binomial, [self.expr(&-first), length.clone()])
                * length.factorial()
        } else {
            scale * Expr::call(Function::Binomial, [last_expr, length.clone()]) * length.factorial()
        })
    }

    /// The least value of a letter, and the context well past it.
    fn start_of(&mut self, context: &Context, letter: &Name) -> Step<(Poly, Context)> {
        let var = self.letter_var(letter)?;
        let bounds = context
            .facts
            .iter()
            .filter(|fact| fact.is == Is::NonNegative)
            .filter_map(|fact| self.linear_in(&fact.poly, var));
        let start = bounds.filter(|(slope, _)| slope.is_one()).map(|(_, rest)| -rest).max().ok_or(NO_METHOD)?;
        let far = self.kernel.assuming(context, &[Statement::at_least(&letter.into(), &self.expr(&start.plus(24)))])?;
        Ok((start, far))
    }

    /// A definite sum that obeys a recurrence of the first order is its first value times a product.
    fn first_order_solutions(&mut self, context: &Context, sum: Var) -> Step<Vec<Poly>> {
        let (fold, mut found) = (self.fold_of(sum).ok_or(NO_METHOD)?, Vec::new());
        let letters = context
            .integers
            .iter()
            .filter(|letter| fold.body.mentions(letter))
            .in_order_of(|letter| !fold.high.mentions(letter));
        for letter in letters.take(2) {
            let Ok((start, far)) = self.start_of(context, letter) else { continue };
            let shifts = [Poly::var(sum), self.shifted(&Poly::var(sum), letter, -1)?];
            let index = self.new_letter(context, "k", &[&fold.clone().into()]);
            let Some((coefficients, _)) = self.zeilberger(&far, &shifts, &[sum], letter, &index)? else { continue };
            let ratio = self.quotient(&-&coefficients[1], &coefficients[0])?;
            let ratio = self.at(&self.unfraction(&ratio)?, letter, &Poly::var(self.letter_var(&index)?))?;
            for first in (0..3).map(|later| start.plus(later)) {
                let value = self.closed(context, &Expr::from(fold.clone()).substitute(letter, &self.expr(&first)))?;
                let range =
                    Range { index: index.clone(), low: first.plus(1), high: Poly::var(self.letter_var(letter)?) };
                if let Ok(product) = self.product_over(&far, &range, &ratio) {
                    let mut sheet = Sheet::new(&far, vec![self.times(&value, &product)?]);
                    self.aside(|search| search.simplify(&mut sheet))?;
                    found.push(self.cancelled(&sheet.polys[0])?);
                }
            }
        }
        Ok(found.into_iter().unique().collect())
    }

    /// `a(n) = r(n)·a(n−1) + d(n)` is solved by a product and a sum.
    fn linear_solution(&mut self, context: &Context, var: Var) -> Step<Poly> {
        let call = self.atom(var).expr.clone();
        let (sequence, index, values) = self.kernel.definitions.call(&call).ok_or(NO_METHOD)?;
        let (k, start) = (self.new_letter(context, "k", &[&call]), sequence.general_start() - 1);
        let clause = sequence.general_at(&Expr::from(&k), values).ok_or(NO_METHOD)?;
        let at = |index: Expr| {
            Expr::new(Node::Apply(sequence.name.clone(), [index].into_iter().chain(values.iter().cloned()).collect()))
        };
        let (previous, first, last) = (at(Expr::from(&k).plus(-1)), at(Expr::int(start)), index.clone());
        let previous = self.normal(&previous)?.as_var().ok_or(NO_METHOD)?;
        let [extra, ratio] = <[Poly; 2]>::try_from(self.normal(&clause)?.coefficients(previous)).or(Err(NO_METHOD))?;
        let j = self.new_letter(context, "j", &[&call, &(&k).into()]);
        let range = Range { index: k.clone(), low: Poly::int(start + 1), high: Poly::var(self.letter_var(&j)?) };
        let inside = self.kernel.in_range(context, &j, &Expr::int(start + 1), &last)?;
        let product = self.product_over(&inside, &range, &ratio)?;
        let product = self.expr(&product);
        let scaled = self.expr(&extra).substitute(&k, &(&j).into()) / &product;
        let nonzero = self.kernel.assuming(
            context,
            &[Statement::that(&self.expr(&ratio), Is::NonZero), Statement::differ(&self.expr(&ratio), &Expr::int(1))],
        )?;
        let generic =
            if self.mentions(&ratio, &k) || ratio.as_constant() == Some(Rational::ONE) { context } else { &nonzero };
        let solution = self.closed(
            generic,
            &(product.substitute(&j, &last)
                * (first + Expr::fold(FoldKind::Sum, &j, &Expr::int(start + 1), &last, &scaled))),
        )?;
        self.cancelled(&solution)
    }
}
