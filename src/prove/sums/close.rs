//! Replaces sums by closed forms, from the inside out, splitting a range where its term changes form.

use itertools::Itertools;

use super::Range;
use crate::prove::search::{Effort, NO_METHOD, Search, Sheet, Split, Step};
use crate::trusted::algebra::{Poly, Rational, Var};
use crate::trusted::expr::{Expr, Fold, FoldKind, Function};
use crate::trusted::kernel::{Context, Fact, Is, Law, Rule, Shape, Source, Termwise};

/// The most sums that are rewritten on one sheet.
const MOST_ROUNDS: usize = 400;

/// The steps for an antidifference that is not hypergeometric.
const COMPANION_STEPS: u64 = 1_000_000;

impl Search {
    /// Simplifies, and closes every sum, count and series that can be closed.
    pub fn reduce(&mut self, sheet: &mut Sheet) -> Step {
        let mut tried = Vec::new();
        let mut needed = None;
        'rounds: for _ in 0..MOST_ROUNDS {
            self.simplify(sheet)?;
            if self.effort < Effort::Full || sheet.polys.iter().all(Poly::is_zero) {
                return Ok(());
            }
            for var in self.atoms_in(&sheet.polys) {
                if tried.contains(&var) || !matches!(self.atom(var).shape, Shape::Fold { .. } | Shape::Count) {
                    continue;
                }
                let mut trial = Sheet { split: None, ..sheet.clone() };
                if self.succeeds(|search| search.close(&mut trial, var)) {
                    *sheet = trial;
                    continue 'rounds;
                }
                self.budget().spend(1)?;
                tried.push(var);
                needed = needed.or(trial.split);
            }
            break;
        }
        sheet.split = sheet.split.take().or(needed);
        Ok(())
    }

    /// Rewrites one sum to something nearer a closed form. On failure only the sheet's split means anything.
    fn close(&mut self, sheet: &mut Sheet, var: Var) -> Step {
        let Some(fold) = self.fold_of(var) else { return self.slice(sheet, var) };
        if fold.is_infinite() {
            return self.sum_series(sheet, &fold);
        }
        let (range, term) = self.open_fold(&sheet.context, &fold)?;
        if fold.kind == FoldKind::Product {
            return self.reindex(sheet, &fold, &range, &term);
        }
        let mut inner = Sheet::new(&self.inside(&sheet.context, &range)?, vec![term.clone()]);
        if self.has_pieces(&term) {
            if self.succeeds(|search| search.close_over_divisors(sheet, var, &range, &term)) {
                return Ok(());
            }
            self.inner_sums += 1;
            let reduced = self.aside(|search| search.wanting_formulas(|search| search.reduce(&mut inner)));
            self.inner_sums -= 1;
            let ((), rules) = reduced?;
            if let Some(split) = inner.split.take() {
                return self.split_range(sheet, &fold, &range, &inner.context, split);
            }
            if self.pieces(&inner.polys[0]) != self.pieces(&term) {
                return self.rewrite_term(sheet, &range, &term, &inner.polys[0], rules);
            }
        }
        // With companions in the term, induction on a bound is quicker than finding an antidifference.
        let has_companions = self.has_companions(&term, &range.index)?;
        let is_indefinite = fold.high.letters().iter().any(|letter| !fold.body.mentions(letter));
        if has_companions && is_indefinite && !self.wants_formulas {
            return Err(NO_METHOD);
        }
        if !self.open_sums.contains(&var) {
            let steps = if has_companions { COMPANION_STEPS } else { u64::MAX };
            let found =
                self.within(steps, |search| search.telescope(&sheet.context, &range, std::slice::from_ref(&term)));
            if let Some(found) = if has_companions { found.ok().flatten() } else { found? } {
                let mut both = Sheet::new(&sheet.context, vec![found.antidifference, found.coefficients[0].clone()]);
                if has_companions {
                    self.aside(|search| search.simplify(&mut both))?;
                }
                let antidifference = self.quotient(&both.polys[0], &both.polys[1])?;
                return self.close_by(sheet, &fold, &range, &term, &self.unfraction(&antidifference)?);
            }
            self.open_sums.insert(var);
        }
        let is_closed = self.succeeds(|search| search.in_harmonic_numbers(sheet, &fold, &range, &term))
            || self.succeeds(|search| search.cut_to_support(sheet, &fold, &range, &term))
            || (self.inner_sums > 0 && !is_indefinite && self.succeeds(|search| search.by_formula(sheet, var)));
        if is_closed { Ok(()) } else { Err(NO_METHOD) }
    }

    /// Cuts a range down to where its term is not 0, if factorials below the line leave only a few such places.
    fn cut_to_support(&mut self, sheet: &mut Sheet, fold: &Fold, range: &Range, term: &Poly) -> Step {
        let mut inner = Sheet::new(&self.inside(&sheet.context, range)?, vec![term.clone()]);
        let ((), rules) = self.aside(|search| search.simplify(&mut inner))?;
        if inner.polys[0].is_zero() {
            return self.rewrite_term(sheet, range, term, &Poly::ZERO, rules);
        }
        let below = inner.polys[0]
            .vars()
            .into_iter()
            .filter_map(|var| self.call_of(self.inverse_of(var)?.as_var()?, Function::Factorial));
        let arguments = below.flatten().filter(|argument| self.mentions(argument, &range.index)).collect_vec();
        let opposed = arguments
            .iter()
            .filter(|argument| arguments.iter().any(|other| (*argument + other).as_i64().is_some_and(|room| room < 8)));
        let open =
            opposed.collect_vec().into_iter().find(|argument| !self.entails(&inner.context, argument, Is::NonNegative));
        let split = Split::Case(Fact { poly: open.ok_or(NO_METHOD)?.clone(), is: Is::NonNegative });
        self.split_range(sheet, fold, range, &inner.context, split)
    }

    /// Replaces an atom by a formula that is guessed or solved for, and then proved.
    pub fn by_formula(&mut self, sheet: &mut Sheet, var: Var) -> Step {
        let inner_sums = std::mem::take(&mut self.inner_sums);
        let formulas = self.beyond_telescoping(&sheet.context, &Poly::var(var)).unwrap_or_default();
        let is_proved = formulas.iter().take(3).any(|formula| {
            self.is_doomed = false;
            self.try_equation(sheet, &Poly::var(var), formula, Self::prove)
        });
        (self.inner_sums, self.is_doomed) = (inner_sums, false);
        if is_proved { Ok(()) } else { Err(NO_METHOD) }
    }

    /// Changes the term of a sum. The rules take it to its new form and leave that form alone, so they end at 0.
    fn rewrite_term(&mut self, sheet: &mut Sheet, range: &Range, old: &Poly, new: &Poly, rules: Vec<Rule>) -> Step {
        let parts = [(1, old), (-1, new)].map(|(sign, body)| (Poly::int(sign), body.clone()));
        self.rewrite_proved(
            sheet,
            self.termwise(range, &parts, &Poly::ZERO, Is::Zero),
            rules.into_iter().chain([Rule::Evident]).collect(),
        )
    }

    /// The atoms that are sums or are given piece by piece, which a term should lose before it is summed.
    fn pieces(&self, term: &Poly) -> Vec<Var> {
        let is_piece = |var: &Var| match &self.atom(*var).shape {
            Shape::Fold { .. } | Shape::Count | Shape::Call(Function::Abs | Function::Floor, _) => true,
            Shape::Power(base, _) => base.is_zero(),
            Shape::Call(Function::Binomial, arguments) => arguments[0].as_i64().is_some_and(|top| top >= 0),
            _ => false,
        };
        self.atoms_in([term]).into_iter().filter(is_piece).collect()
    }

    fn has_pieces(&self, term: &Poly) -> bool {
        !self.pieces(term).is_empty()
    }

    pub fn termwise(&self, range: &Range, parts: &[(Poly, Poly)], antidifference: &Poly, is: Is) -> Source {
        self.termwise_as_written(range, parts, self.with_whole_coefficients(antidifference), is)
    }

    fn termwise_as_written(&self, range: &Range, parts: &[(Poly, Poly)], antidifference: Expr, is: Is) -> Source {
        Source::Termwise(Termwise {
            index: range.index.clone(),
            low: self.expr(&range.low),
            high: self.expr(&range.high),
            parts: parts.iter().map(|(coefficient, body)| (self.expr(coefficient), self.expr(body))).collect(),
            antidifference,
            is,
        })
    }

    /// Written so that the kernel shifts it without reducing a fraction at each step.
    fn with_whole_coefficients(&self, poly: &Poly) -> Expr {
        let scale = poly.content();
        if scale.is_integer() {
            self.expr(poly)
        } else {
            Expr::number(&scale) * self.expr(&poly.scaled(&scale.recip()))
        }
    }

    /// Telescopes a sum, after taking out the end terms at which its antidifference fails.
    fn close_by(&mut self, sheet: &mut Sheet, fold: &Fold, range: &Range, term: &Poly, antidifference: &Poly) -> Step {
        let k = &range.index;
        let (inner, rules, written) = if self.is_polynomial(term) && self.is_polynomial(antidifference) {
            // There is no pole to look for. As a polynomial in `k − 1`, it is multiplied out once rather than twice.
            let partial_sum = self.with_whole_coefficients(&(antidifference + term));
            (range.clone(), vec![Rule::Evident], partial_sum.substitute(k, &Expr::from(k).plus(-1)))
        } else {
            match self.telescoping_range(&sheet.context, range, term, antidifference)? {
                Ok((inner, rules)) => (inner, rules, self.with_whole_coefficients(antidifference)),
                Err(split) => return Self::stuck_without(sheet, split),
            }
        };
        if !self.knows(&sheet.context, &inner.length(), Is::NonNegative) {
            return Self::stuck_without(sheet, Split::Case(Fact { poly: inner.length(), is: Is::NonNegative }));
        }
        self.shorten(sheet, fold, &inner)?;
        let source = self.termwise_as_written(&inner, &[(Poly::int(1), term.clone())], written, Is::Zero);
        self.rewrite_by(sheet, source, |search, _| {
            search.trail.extend(rules);
            Ok(())
        })?;
        self.note("telescoping");
        Ok(())
    }

    pub fn stuck_without(sheet: &mut Sheet, split: Split) -> Step {
        sheet.needs(split);
        Err(NO_METHOD)
    }

    /// Takes end terms out of a sum until it has the given range.
    pub fn shorten(&mut self, sheet: &mut Sheet, fold: &Fold, range: &Range) -> Step {
        let mut fold = fold.clone();
        for law in [Law::FirstTerm, Law::LastTerm] {
            let extra = if law == Law::FirstTerm {
                &range.low - self.normal(&fold.low)?
            } else {
                self.normal(&fold.high)? - &range.high
            };
            for _ in 0..extra.as_i64().ok_or(NO_METHOD)? {
                let whole = Expr::from(fold.clone());
                let is_there =
                    self.normal(&whole)?.as_var().is_some_and(|var| self.atoms_in(&sheet.polys).contains(&var));
                if is_there && !self.peel(sheet, &whole, law)? {
                    return Err(NO_METHOD);
                }
                if law == Law::FirstTerm { fold.low = fold.low.plus(1) } else { fold.high = fold.high.plus(-1) }
            }
        }
        Ok(())
    }

    /// Splits the range as the term needs, or passes the split on if it is not about the index.
    fn split_range(&mut self, sheet: &mut Sheet, fold: &Fold, range: &Range, inside: &Context, split: Split) -> Step {
        let whole = Expr::from(fold.clone());
        match split {
            Split::Case(fact) if self.mentions(&fact.poly, &range.index) => {
                let (slope, rest) = self.linear_in(&fact.poly, self.letter_var(&range.index)?).ok_or(NO_METHOD)?;
                let root = self.expr(&rest.scaled(&-slope.recip()));
                // The first part ends below the root, or at it if the root falls on that side of the case.
                let root_goes_first = match fact.is {
                    Is::NonNegative => slope.is_negative(),
                    Is::Positive => slope.is_positive(),
                    _ => self.entails(inside, &fact.poly.scaled(&slope), Is::NonNegative),
                };
                let last = if root_goes_first {
                    Expr::call(Function::Floor, [root])
                } else {
                    Expr::call(Function::Ceil, [root]).plus(-1)
                };
                let last = self.plain_value(sheet, &last)?;
                for room in [&last - range.low.plus(-1), &range.high - &last] {
                    if !self.knows(&sheet.context, &room, Is::NonNegative) {
                        return Self::stuck_without(sheet, Split::Case(Fact { poly: room, is: Is::NonNegative }));
                    }
                }
                let is_proper = last != range.high && last != range.low.plus(-1);
                if is_proper && self.try_law(sheet, Law::Split, [whole, self.expr(&last)]) {
                    Ok(())
                } else {
                    Err(NO_METHOD)
                }
            }
            Split::Residues(letter, modulus) if letter == range.index => {
                let size = Rational::from(i64::from(modulus));
                let blocks = self.plain_value(
                    sheet,
                    &Expr::call(Function::Floor, [self.expr(&range.length().scaled(&size.recip()))]),
                )?;
                if !self.knows(&sheet.context, &range.length(), Is::NonNegative) {
                    return Self::stuck_without(sheet, Split::Case(Fact { poly: range.length(), is: Is::NonNegative }));
                }
                let even = Range { high: (&range.low + blocks.scaled(&size)).plus(-1), ..range.clone() };
                self.shorten(sheet, fold, &even)?;
                let shorter = Expr::from(Fold { high: self.expr(&even.high), ..fold.clone() });
                if self.try_law(sheet, Law::Blocks, [shorter, Expr::number(&size), self.expr(&blocks)]) {
                    Ok(())
                } else {
                    Err(NO_METHOD)
                }
            }
            split => Self::stuck_without(sheet, split),
        }
    }

    /// The value of a floor with no floor left in it, or the split that would give one.
    fn plain_value(&mut self, sheet: &mut Sheet, expr: &Expr) -> Step<Poly> {
        let mut scratch = Sheet::new(&sheet.context, vec![self.normal(expr)?]);
        self.aside(|search| search.simplify(&mut scratch))?;
        scratch.split.map_or(Ok(()), |split| Self::stuck_without(sheet, split))?;
        Ok(scratch.polys.swap_remove(0))
    }

    /// Shifts or reverses the index so that the term loses a letter, as `1/(n + k)` does.
    pub fn reindex(&mut self, sheet: &mut Sheet, fold: &Fold, range: &Range, term: &Poly) -> Step {
        let k = self.letter_var(&range.index)?;
        let letters = |search: &Self, term: &Poly| search.expr(term).letters().len();
        let inside =
            self.atoms_in([term]).into_iter().flat_map(|var| self.parts(var)).chain([term.clone()]).collect_vec();
        for (slope, rest) in inside.iter().filter_map(|poly| self.linear_in(poly, k)).collect_vec() {
            let is_usable = slope.abs().is_one() && self.is_evident_integer(&sheet.context, &rest);
            let new_term = self.at(term, &range.index, &(Poly::var(k) - &rest).scaled(&slope))?;
            if is_usable && letters(self, &new_term) < letters(self, term) {
                let (law, by) = if slope.is_positive() { (Law::Shift, -rest) } else { (Law::Reverse, rest) };
                if self.try_law(sheet, law, [fold.clone().into(), self.expr(&by)]) {
                    return Ok(());
                }
            }
        }
        Err(NO_METHOD)
    }
}
