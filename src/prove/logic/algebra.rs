//! Moves by algebra: simplifying, clearing denominators, factoring, eliminating, and the roots of a polynomial.

use itertools::Itertools;

use super::analysis::{Analysis, Case, Halt, Move, Pending};
use super::infer::{Increasing, Monic, is_order};
use crate::cas::{divide, grouped};
use crate::prove::search::{Effort, Search, Sheet, Split, Step};
use crate::terms::order::InOrder;
use crate::trusted::algebra::{Monomial, Poly, Rational, Var};
use crate::trusted::expr::{Expr, Function, Name};
use crate::trusted::kernel::{Context, Fact, Is, Law, Multiple, Rule, Shape, Source};

fn is_sum_of_squares(poly: &Poly) -> bool {
    let is_square = |monomial: &Monomial| monomial.powers().iter().all(|(_, exponent)| exponent % 2 == 0);
    poly.terms().iter().all(|(monomial, value)| value.is_positive() && is_square(monomial))
}

impl Search {
    /// What the laws of the functions make of a polynomial. Nothing is proved.
    pub(super) fn simplest(&mut self, context: &Context, poly: &Poly) -> Step<Poly> {
        Ok(self.simplified_sheet(context, poly)?.polys.swap_remove(0))
    }

    pub(super) fn simplified_sheet(&mut self, context: &Context, poly: &Poly) -> Step<Sheet> {
        let mut sheet = Sheet::new(context, vec![poly.clone()]);
        self.aside(|search| search.with_effort(Effort::Algebra, |search| search.simplify(&mut sheet)))?;
        Ok(sheet)
    }
}

impl Analysis<'_> {
    /// The moves that do not choose an unknown, and those that solve a fact with no more than one.
    pub fn reduce(&mut self, case: &Case, old: &Pending) -> Move {
        let letter = self.unknowns_in(&old.fact.poly).into_iter().at_most_one();
        let atoms = letter.ok().map(|letter| self.atoms_with(&old.fact.poly, letter.as_ref()));
        // Factoring `x⁵ − 32` or `e^(9x) − 1` would only add factors with no root.
        let is_binomial = atoms.as_ref().is_some_and(|atoms| match atoms[..] {
            [var] => self.in_powers(&old.fact.poly, var).is_some_and(|(_, parts)| parts.len() == 2),
            _ => grouped(&old.fact.poly, |var| atoms.contains(&var)).len() == 2 && self.are_exponentials(atoms),
        });
        let isolate = |analysis: &mut Self| analysis.isolate(case, old, atoms.as_ref().ok_or(Halt::Stuck)?);
        self.first_move(&[
            &|analysis| analysis.by_squares(case, old),
            &|analysis| analysis.lower_root(case, old),
            &|analysis| analysis.simplify(case, old),
            &|analysis| analysis.without_absolute_value(case, old),
            &|analysis| analysis.clear(case, old),
            &|analysis| if is_binomial { isolate(analysis) } else { Err(Halt::Stuck) },
            &|analysis| analysis.factor(case, old),
            &|analysis| if is_binomial { Err(Halt::Stuck) } else { isolate(analysis) },
        ])
    }

    /// The atoms at the top that hold the letter or, given none, that are more than a constant or a root of a number.
    fn atoms_with(&self, poly: &Poly, letter: Option<&Name>) -> Vec<Var> {
        let is_chosen = |var: &Var| match (letter, &self.search.atom(*var).shape) {
            (Some(letter), _) => self.search.atom(*var).expr.mentions(letter),
            (None, Shape::Power(base, exponent)) => base.as_constant().and(exponent.as_constant()).is_none(),
            (None, shape) => !matches!(shape, Shape::Constant),
        };
        poly.vars().into_iter().filter(is_chosen).collect()
    }

    /// One move towards taking the logarithm of a fact in which the letter stands only in exponents.
    pub fn without_powers(&mut self, case: &Case, old: &Pending, letter: &Name) -> Move {
        let atoms = self.atoms_with(&old.fact.poly, Some(letter));
        let inverted = |var: &Var| self.search.inverse_of(*var).and_then(|inner| inner.as_var()).unwrap_or(*var);
        if atoms.is_empty() || !self.are_exponentials(&atoms.iter().map(inverted).collect_vec()) {
            return Err(Halt::Stuck);
        }
        self.first_move(&[
            &|analysis| analysis.take_logarithms(case, old, &atoms),
            &|analysis| analysis.clear(case, old),
            &|analysis| analysis.factor(case, old),
        ])
    }

    /// Splits where a function in the fact, such as an odd root or one given by cases, changes its formula.
    pub fn by_pieces(&mut self, case: &Case, old: &Pending) -> Move {
        let is_piecewise = |var| matches!(self.search.atom(var).shape, Shape::Call(Function::Root, _) | Shape::Count);
        if !self.search.atoms_in([&old.fact.poly]).into_iter().any(is_piecewise) {
            return Err(Halt::Stuck);
        }
        let sheet = self.search.simplified_sheet(&case.goal.context, &old.fact.poly)?;
        if sheet.polys[0] != old.fact.poly {
            return self.restate_equal(case, old, &sheet.polys[0]);
        }
        if let Some(Split::Case(fact)) = sheet.split {
            self.whether(case, &fact.poly, fact.is)?;
        }
        Err(Halt::Stuck)
    }

    /// Solves an equation in several unknowns for the one in which it is simplest.
    pub fn isolate_any(&mut self, case: &Case, old: &Pending) -> Move {
        let (poly, letters) = (&old.fact.poly, self.unknowns_in(&old.fact.poly));
        let choices = letters.iter().filter(|_| letters.len() > 1).map(|letter| self.atoms_with(poly, Some(letter)));
        let difficulty = |atoms: &Vec<Var>| {
            let is_letter = |var: &Var| self.search.letter_of(*var).is_some();
            let degree: u32 = atoms.iter().map(|var| 2 * poly.degree(*var) + u32::from(!is_letter(var))).sum();
            (atoms.len(), degree)
        };
        for atoms in choices.in_order_of(difficulty).collect_vec() {
            match self.first_move(&[&|analysis| analysis.isolate(case, old, &atoms)]) {
                Err(Halt::Stuck) => {}
                outcome => return outcome,
            }
        }
        Err(Halt::Stuck)
    }

    /// Turns an inequality in several unknowns into bounds on the first.
    pub fn isolate_first(&mut self, case: &Case, old: &Pending) -> Move {
        let [first, _, ..] = &self.unknowns_in(&old.fact.poly)[..] else { return Err(Halt::Stuck) };
        self.isolate(case, old, &self.atoms_with(&old.fact.poly, Some(first)))
    }

    /// One move towards the letter that these atoms hold.
    fn isolate(&mut self, case: &Case, old: &Pending, atoms: &[Var]) -> Move {
        self.first_move(&[
            &|analysis| analysis.exponentiate(case, old, atoms),
            &|analysis| analysis.take_logarithms(case, old, atoms),
            &|analysis| analysis.without_radical(case, old, atoms),
            &|analysis| analysis.trigonometric(case, old, atoms),
            &|analysis| if let [var] = atoms { analysis.polynomial(case, old, *var) } else { Err(Halt::Stuck) },
        ])
    }

    /// Settles `squares ≥ 0` and `−squares > 0`.
    fn by_squares(&mut self, case: &Case, old: &Pending) -> Move {
        let squares = match old.fact.is {
            Is::NonNegative => old.fact.poly.clone(),
            Is::Positive => -&old.fact.poly,
            _ => return Err(Halt::Stuck),
        };
        if !is_sum_of_squares(&squares) {
            return Err(Halt::Stuck);
        }
        self.settle_by(case, old, (&squares, Is::NonNegative), Search::premise)
    }

    /// `(√u)² = u`
    pub fn lower_root(&mut self, case: &Case, old: &Pending) -> Move {
        let law = self.search.root_law(&old.fact.poly).ok_or(Halt::Stuck)?;
        let (premises, equation) = self.search.kernel.derive(&case.goal.context, &law)?;
        for premise in premises {
            if !self.whether(case, &premise.aim.poly, premise.aim.is)? {
                return Err(Halt::Stuck);
            }
        }
        let (power, radicand) = self.search.kernel.replacement(&equation)?;
        let case = &self.with_radicand(case, &radicand)?;
        self.restate_equal(case, old, &self.search.kernel.atoms.rewrite(&old.fact.poly, &power, &radicand)?)
    }

    /// States afresh that a radicand is not negative. The fact that said so may have been reduced by the very equation
    /// that is now being replaced.
    fn with_radicand(&mut self, case: &Case, radicand: &Poly) -> Move {
        let is_pending = case.pending().iter().any(|other| other.fact.poly == *radicand && is_order(other.fact.is));
        if is_pending || self.unknowns_in(radicand).is_empty() {
            return Ok(case.clone());
        }
        Ok(case.with_goal(self.search.have(&case.goal, radicand, Is::NonNegative, Search::premise)?))
    }

    fn simplify(&mut self, case: &Case, old: &Pending) -> Move {
        let poly = &old.fact.poly;
        // A square root is sooner squared away than simplified.
        let is_plain = |var| match self.search.root_of(var) {
            Some((_, degree)) => degree == 2 && poly.degree(var) <= 1,
            None => matches!(self.search.atom(var).shape, Shape::Letter(_) | Shape::Inverse(_) | Shape::Constant),
        };
        if case.simplest.contains(&old.place)
            || self.search.atoms_in([poly]).into_iter().all(is_plain)
            || self.keeps_its_angles(poly)
        {
            return Err(Halt::Stuck);
        }
        let simplest = self.search.simplest(&case.goal.context, poly)?;
        let mut next = if simplest == *poly { case.clone() } else { self.restate_equal(case, old, &simplest)? };
        next.simplest.push(if simplest == *poly { old.place } else { next.newest().place });
        Ok(next)
    }

    fn without_absolute_value(&mut self, case: &Case, old: &Pending) -> Move {
        let atoms = self.search.atoms_in([&old.fact.poly]);
        let is_closed = self.search.kernel.atoms.is_closed(&old.fact.poly);
        let inners = atoms.into_iter().filter_map(|var| self.search.call_of(var, Function::Abs)?.pop());
        let inner = inners.into_iter().find(|inner| is_closed || self.has_unknown(inner)).ok_or(Halt::Stuck)?;
        let signed = if self.whether(case, &inner, Is::NonNegative)? { inner } else { -inner };
        let law = Source::Law(Law::Abs, vec![self.search.expr(&signed)]);
        let goal = self.search.step_by(&case.goal, Rule::RewriteEverywhere(law), Search::premise)?;
        if goal.context.facts[old.place] == old.fact { Err(Halt::Stuck) } else { Ok(case.rewritten(goal)) }
    }

    fn clear(&mut self, case: &Case, old: &Pending) -> Move {
        let Fact { poly, is } = &*old.fact;
        let inner = poly.vars().into_iter().rev().find_map(|var| self.search.inverse_of(var)).ok_or(Halt::Stuck)?;
        let denominator = self.divisor(case, &inner, *is)?.ok_or(Halt::Stuck)?;
        let cleared = self.search.kernel.cleared(poly, &denominator)?;
        let denial = Source::Proved(self.search.kernel.statement(&old.fact).opposite()?);
        self.restate(case, old, &cleared, |search, goal| {
            let opposite = search.step(goal, Rule::Contradict)?;
            let both = search.step_by(&opposite, Rule::Have(denial.clone()), |search, goal| {
                let cleared = search.step_by(goal, Rule::Clear(search.expr(&denominator)), Search::premise)?;
                search.concluded(&cleared)
            })?;
            search.contradiction(&both)
        })
    }

    fn factor(&mut self, case: &Case, old: &Pending) -> Move {
        let factors = self.search.factor(&old.fact.poly)?;
        if matches!(factors.1[..], [] | [(_, 1)]) {
            return Err(Halt::Stuck);
        }
        let weight = |factor: &&Poly| {
            let is_zero = self.number(factor).is_some_and(|value| value.is_zero());
            (is_zero, !self.unknowns_in(factor).is_empty(), factor.total_degree())
        };
        let factor = factors.1.iter().map(|(factor, _)| factor).min_by_key(weight).ok_or(Halt::Stuck)?;
        if old.fact.is == Is::Zero && !self.has_unknown(factor) {
            self.granted(case, factor, Is::NonZero)?;
        }
        self.cancel(case, old, factor, &divide(&old.fact.poly, factor).ok_or(Halt::Stuck)?)
    }

    /// Replaces another fact by its remainder on division by an equation, in that equation's newest atom.
    pub fn eliminate(&mut self, case: &Case, equation: &Pending) -> Move {
        let poly = &equation.fact.poly;
        let is_variable = |var: &Var| {
            let own = Poly::var(*var);
            !self.search.kernel.atoms.is_closed(&own) && self.has_unknown(&own) == self.has_unknown(poly)
        };
        let var = poly.vars().into_iter().rfind(is_variable).or(poly.vars().pop()).ok_or(Halt::Stuck)?;
        let degree = poly.degree(var);
        let lead = poly.coefficients(var).pop().and_then(|lead| lead.as_constant()).ok_or(Halt::Stuck)?;
        let is_reducible = |other: &Pending| {
            other.place != equation.place && other.fact.is != Is::Integer && other.fact.poly.degree(var) >= degree
        };
        let other = case.pending().into_iter().find(is_reducible).ok_or(Halt::Stuck)?;
        let (mut remainder, mut quotient) = (other.fact.poly.clone(), Poly::ZERO);
        while let Some(excess) = remainder.degree(var).checked_sub(degree) {
            let top = remainder.coefficients(var).pop().unwrap_or_default().scaled(&lead.recip());
            let term = top * Poly::from(Monomial::power(var, excess));
            remainder = remainder - self.search.times(&term, poly)?;
            quotient = quotient + term;
        }
        let multiple = Multiple { fact: equation.place, factor: self.search.expr(&-quotient), strict: false };
        self.restate(case, &other, &remainder, |search, goal| {
            let whole = search.step(goal, Rule::Subtract(vec![multiple.clone()]))?;
            search.evident(&whole)
        })
    }

    /// The highest power `s` of `var`, or of `var` plus a constant, in which the polynomial has degree 2 or less, as its
    /// base and its exponent; and the coefficients in `s`.
    fn in_powers(&self, poly: &Poly, var: Var) -> Option<((Poly, u32), Vec<Poly>)> {
        let (all, own) = (poly.coefficients(var), Poly::var(var));
        let degree = all.len() - 1;
        let centre = all[degree]
            .as_constant()
            .filter(|_| degree > 2)
            .map(|lead| all[degree - 1].scaled(&(lead * Rational::from(degree as i64)).recip()));
        let forms = [Poly::ZERO].into_iter().chain(centre).filter_map(|shift| {
            let all = poly.substitute(var, &(&own - &shift), &self.search.budget()).ok()?.coefficients(var);
            let present = all.iter().positions(|part| !part.is_zero());
            let stride = present.fold(0, num_integer::gcd).max(1);
            let parts = all.iter().step_by(stride).cloned().collect_vec();
            (parts.len() <= 3 && !parts[0].is_zero() || degree == 1).then(|| ((&own + shift, stride as u32), parts))
        });
        forms.min_by_key(|(_, parts)| parts.len())
    }

    fn polynomial(&mut self, case: &Case, old: &Pending, var: Var) -> Move {
        let ((base, exponent), parts) = self.in_powers(&old.fact.poly, var).ok_or(Halt::Stuck)?;
        let budget = self.search.budget();
        match &parts[..] {
            [_, lead] if exponent == 1 && self.search.letter_of(var).is_some() && lead.as_constant().is_none() => {
                Ok(self.monic(case, old, lead, &base)?.case)
            }
            [_, _] if exponent == 1 => Err(Halt::Stuck),
            [_, lead] if exponent % 2 == 1 => self.odd_root(case, old, lead, &base, exponent),
            [c, a] => self.quadratic(case, old, &base.pow(exponent / 2, &budget)?, [a, &Poly::ZERO, c]),
            [c, b, a] => self.quadratic(case, old, &base.pow(exponent, &budget)?, [a, b, c]),
            _ => Err(Halt::Stuck),
        }
    }

    /// `a·sⁿ + c`, for odd `n`, has the sign of `a·(s − root)`.
    fn odd_root(&mut self, case: &Case, old: &Pending, lead: &Poly, base: &Poly, degree: u32) -> Move {
        let power = base.pow(degree, &self.search.budget())?;
        let Monic { case: monic, value, high, low } = self.monic(case, old, lead, &power)?;
        let is_positive = self.granted(case, &value, Is::NonNegative)?;
        let radicand = self.search.expr(&if is_positive { value.clone() } else { -&value });
        let root = self.search.normal(&radicand.pow(&(Expr::int(1) / Expr::int(degree.into()))))?;
        let root = if is_positive { root } else { -root };
        let sides = if high == power { [base, &root] } else { [&root, base] };
        self.unmap_sides(&monic, &(high - low), Increasing::OddPower(degree), sides[0], sides[1])
    }

    /// `as² + bs + c` has the sign of `a`, or else the factor `s − root`.
    fn quadratic(&mut self, case: &Case, old: &Pending, s: &Poly, [a, b, c]: [&Poly; 3]) -> Move {
        if !is_order(old.fact.is) {
            self.granted(case, a, Is::NonZero)?;
        }
        self.divisor(case, a, old.fact.is)?.ok_or(Halt::Stuck)?;
        // The polynomial, times `scale`, is `square² − radicand`.
        let (scale, square, radicand) = if b.is_zero() {
            let radicand = self.search.quotient(&-c, a)?;
            (self.search.kernel.atoms.inverse(a)?, s.clone(), self.search.unfraction(&radicand)?)
        } else {
            let scale = a.scaled(&4.into());
            let radicand = self.search.times(b, b)? - self.search.times(&scale, c)?;
            (scale, self.search.times(a, s)?.scaled(&2.into()) + b, radicand)
        };
        let radicand = self.search.simplest(&case.goal.context, &radicand)?;
        if !self.whether(case, &radicand, Is::NonNegative)? {
            let is_positive = self.divisor(case, a, Is::Positive)?.as_ref() == Some(a);
            let signed = |poly: &Poly| if is_positive { poly.clone() } else { -poly };
            let completed = self.search.times(&square, &square)? - &radicand;
            return self.settle_by(case, old, (&signed(&old.fact.poly), Is::Positive), |search, goal| {
                let scaled = search.step_by(goal, Rule::Scale(search.expr(&signed(&scale))), Search::premise)?;
                let known = search.equate(&scaled, &scaled.aim.poly, &completed)?;
                let known = search.have(&known, &-&radicand, Is::Positive, Search::premise)?;
                search.by_law(&known, Law::Square, [search.expr(&square)])
            });
        }
        let root = self.search.normal(&Expr::call(Function::Sqrt, [self.search.expr(&radicand)]))?;
        self.own_roots.extend(root.vars());
        let (factor, cofactor) = if b.is_zero() {
            (s - &root, self.search.times(a, &(s + &root))?)
        } else {
            let half = Rational::new(1, 2);
            let solution = self.search.times(&(&root - b).scaled(&half), &self.search.kernel.atoms.inverse(a)?)?;
            (s - solution, (square + root).scaled(&half))
        };
        let case = &self.with_radicand(case, &radicand)?;
        self.cancel(case, old, &factor, &cofactor)
    }
}
