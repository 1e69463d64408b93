//! Functions that are defined piece by piece: `abs`, `floor`, and the 0 or 1 of a count.

use itertools::Itertools;

use crate::prove::search::{Search, Sheet, Split, Step};
use crate::trusted::algebra::{Poly, Rational, Var};
use crate::trusted::expr::{Chain, Expr, Function, Name, Node, Point};
use crate::trusted::kernel::{Fact, Goal, Is, Law, Source, Statement};

/// The longest period that is split into residues.
const LONGEST_PERIOD: i64 = 5040;

/// The longest cycle that is looked for in the remainders of a sequence.
const LONGEST_CYCLE: usize = 30;

/// A floor with at most this many possible values is split into them.
const FEW_FLOORS: i64 = 64;

impl Search {
    pub(super) fn resolve_abs(&mut self, sheet: &mut Sheet, inner: &Poly) -> bool {
        if sheet.split.is_some() && self.calls(inner, Function::Abs) {
            return false;
        }
        // The fact `|u| > 0` says no more once the sign of `u` is known, and that sign can be slow to look for.
        let is_own = |var: Var| self.call_of(var, Function::Abs).is_some_and(|own| own[0] == *inner);
        let is_bare = |poly: &Poly| poly.terms().len() == 1 && poly.vars().into_iter().all(is_own);
        let facts = sheet.context.facts.iter().map(|fact| &fact.poly).filter(|poly| !is_bare(poly));
        if !self.is_polynomial(inner) && !self.atoms_in(facts.chain(&sheet.polys)).into_iter().any(is_own) {
            return false;
        }
        let is_resolved =
            [inner.clone(), -inner].iter().any(|signed| self.try_law(sheet, Law::Abs, [self.expr(signed)]));
        let is_in_aim = |search: &Self| {
            search
                .atoms_in(&sheet.polys)
                .into_iter()
                .any(|var| search.call_of(var, Function::Abs).is_some_and(|own| own[0] == *inner))
        };
        if !is_resolved && is_in_aim(self) {
            let factors = self.factor(inner).map(|factored| factored.1.clone()).unwrap_or_default();
            let mut open = factors.iter().map(|(factor, _)| factor).filter(|_| factors.len() > 1);
            let factor = open.find(|factor| {
                !self.knows(&sheet.context, factor, Is::NonNegative)
                    && !self.knows(&sheet.context, &-*factor, Is::NonNegative)
            });
            sheet.needs_cases_on(factor.unwrap_or(inner), Is::NonNegative);
        }
        is_resolved
    }

    pub fn resolve_floor(&mut self, sheet: &mut Sheet, var: Var) -> Step<bool> {
        let argument = self.parts(var).swap_remove(0);
        let context = sheet.context.clone();
        let varying = &argument - Poly::from(argument.constant_term());
        let whole: Poly = if self.is_evident_integer(&context, &varying) {
            varying
        } else {
            let is_whole = |term: &Poly| term.vars().into_iter().all(|var| self.kernel.is_integer_atom(&context, var));
            let terms = varying.terms().iter().filter(|(_, value)| value.is_integer());
            terms.map(|(monomial, value)| Poly::term(monomial.clone(), value.clone())).filter(is_whole).sum()
        };
        if !whole.is_zero() {
            let rest = self.expr(&(&argument - &whole));
            let value = &whole + self.normal(&Expr::call(Function::Floor, [rest.clone()]))?;
            let source = Source::Law(Law::FloorIs, vec![self.expr(&argument), self.expr(&value)]);
            return Ok(self.succeeds(|search| search.rewrite_by(sheet, source, Self::side)));
        }
        let letters = argument.vars().into_iter().filter_map(|var| self.letter_of(var)).collect_vec();
        let is_polynomial = self.is_polynomial(&argument);
        let range = self
            .lower_bound(&context, &argument)
            .and_then(|low| Some((low, -self.lower_bound(&context, &-&argument)?)));
        if let Some((low, _)) = range.filter(|(low, high)| high - low <= FEW_FLOORS) {
            if self.try_law(sheet, Law::FloorIs, [self.expr(&argument), Expr::int(low)]) {
                return Ok(true);
            }
            sheet.needs_cases_on(&argument.plus(-low - 1), Is::NonNegative);
        } else if is_polynomial && letters.iter().all(|letter| context.integers.contains(letter)) {
            let period = (&argument - Poly::from(argument.constant_term())).content().denom();
            let period = Rational::from(period).to_i64().filter(|period| *period <= LONGEST_PERIOD).unwrap_or(1);
            let prime = (2..=period).find(|prime| period % prime == 0);
            let is_fractional = |letter: &&Name| {
                let terms = argument
                    .terms()
                    .iter()
                    .filter(|(monomial, _)| self.mentions(&Poly::from(monomial.clone()), letter));
                terms.into_iter().any(|(_, value)| {
                    prime.is_some_and(|prime| (Rational::from(value.denom()) / Rational::from(prime)).is_integer())
                })
            };
            // The innermost index goes first, as the others are constants to it.
            if let Some((letter, prime)) =
                context.integers.iter().rev().filter(|letter| letters.contains(letter)).find(is_fractional).zip(prime)
            {
                sheet.needs(Split::Residues(letter.clone(), prime as u32));
            }
        } else if let Some(real) =
            letters.iter().find(|letter| !context.integers.contains(letter)).filter(|_| self.is_linear(&argument))
        {
            let real_var = self.letter_var(real)?;
            let floors = self.atoms_in(sheet.all()).into_iter().filter_map(|var| self.call_of(var, Function::Floor));
            let slopes = floors
                .filter_map(|arguments| self.linear_in(&arguments[0], real_var))
                .map(|(slope, _)| slope)
                .collect_vec();
            if self.lower_bound(&context, &Poly::var(real_var)).is_none()
                || self.lower_bound(&context, &-Poly::var(real_var)).is_none()
            {
                sheet.needs(Split::FractionalPart(
                    real.clone(),
                    slopes.into_iter().fold(Rational::ZERO, |a, b| a.gcd(&b)).recip(),
                ));
            }
        } else {
            return self.guess_floor(sheet, &argument);
        }
        Ok(false)
    }

    /// Of two floors whose arguments differ by an integer, the higher is written by the lower.
    pub(super) fn align_floors(&mut self, sheet: &mut Sheet, atoms: &[Var]) -> bool {
        self.shift_classes(atoms, Function::Floor).iter().any(|class| {
            let [(lowest, low), .., (_, high)] = &class[..] else { return false };
            self.try_law(sheet, Law::FloorIs, [self.expr(high), self.expr(&(Poly::var(*lowest) + high - low))])
        })
    }

    /// Tries the argument itself, a constant, or an integer letter plus a constant: for the floor of `2ⁿ/2`, say, or
    /// that of `√k` between two squares.
    fn guess_floor(&mut self, sheet: &mut Sheet, argument: &Poly) -> Step<bool> {
        let points = self.points(&sheet.context, argument, 8);
        let floors: Option<Vec<Rational>> =
            points.iter().map(|at| self.estimate(argument, at).map(|value| value.floor())).collect();
        let Some(floors) = floors.filter(|floors| !floors.is_empty()) else { return Ok(false) };
        let letters =
            points[0].keys().filter(|letter| sheet.context.integers.contains(letter)).map(Expr::from).collect_vec();
        for base in [Expr::int(0)].iter().chain(&letters).chain([&self.expr(argument)]) {
            let base = self.normal(base)?;
            let gaps =
                points.iter().zip(&floors).map(|(at, floor)| self.estimate(&base, at).map(|value| floor - value));
            if let Ok(Some(gap)) = gaps.into_iter().all_equal_value()
                && self.try_law(sheet, Law::FloorIs, [self.expr(argument), self.expr(&(base + Poly::from(gap)))])
            {
                return Ok(true);
            }
        }
        if let Some(split) =
            self.grows(argument).then(|| self.period_of_remainders(sheet, argument, &points[0])).flatten()
        {
            sheet.needs(split);
        }
        Ok(false)
    }

    /// The split that fixes the fractional part of a sequence such as `4ⁿ/5`, if that part repeats.
    fn period_of_remainders(&self, sheet: &Sheet, argument: &Poly, first: &Point) -> Option<Split> {
        let letters = sheet.context.integers.iter().filter(|letter| self.mentions(argument, letter));
        letters.into_iter().find_map(|letter| {
            let part = |steps: usize| {
                let mut at = first.clone();
                *at.get_mut(letter)? = first.get(letter)? + Rational::from(steps as i64);
                self.estimate(argument, &at).map(|value| &value - value.floor())
            };
            let parts: Vec<Rational> = (0..2 * LONGEST_CYCLE).map(part).collect::<Option<_>>()?;
            let period = (1..=LONGEST_CYCLE).find(|period| parts[*period..].iter().zip(&parts).all(|(a, b)| a == b))?;
            (period > 1).then(|| Split::Residues(letter.clone(), period as u32))
        })
    }

    /// Adds the two bounds of a floor to the facts.
    pub fn with_floor_bounds(&mut self, goal: &Goal, argument: &Poly) -> Step<Goal> {
        [Law::FloorBelow, Law::FloorAbove].into_iter().try_fold(goal.clone(), |goal, law| {
            let known = self.have_law(&goal, law, [self.expr(argument)])?;
            self.with_newest_fact_cleared(known)
        })
    }

    pub(super) fn resolve_indicator(&mut self, sheet: &mut Sheet, var: Var) -> Step<bool> {
        let count = self.atom(var).expr.clone();
        let Node::Count(names, conditions) = count.node() else { return Ok(false) };
        if !names.is_empty() {
            return Ok(false);
        }
        let mut undecided = None;
        for (place, link) in conditions.iter().flat_map(Chain::links).enumerate() {
            let statement = Statement::of_link(link)?;
            let poly = self.kernel.atoms.difference(&statement)?;
            if self.knows(&sheet.context, &poly, statement.is) {
                continue;
            }
            if self.try_law(sheet, Law::NotCounted, [count.clone(), Expr::int(place as i64)]) {
                return Ok(true);
            }
            undecided.get_or_insert(Fact { poly, is: statement.is });
        }
        let Some(fact) = undecided else { return Ok(self.try_law(sheet, Law::Counted, [count])) };
        // A condition with a piecewise function in it waits until that is resolved.
        let mut inner = Sheet::new(&sheet.context, vec![fact.poly]);
        self.aside(|search| search.simplify(&mut inner))?;
        sheet.needs(inner.split.unwrap_or_else(|| Split::Case(Fact { poly: inner.polys.swap_remove(0), is: fact.is })));
        Ok(false)
    }
}
