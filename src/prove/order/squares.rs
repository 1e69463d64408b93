//! Signs from factors and from squares.

use crate::cas::divide;
use crate::prove::search::{NO_METHOD, Search, Split, Step};
use crate::trusted::algebra::{Monomial, Poly, Rational};
use crate::trusted::kernel::{Fact, Goal, Is, Law, Rule};

impl Search {
    /// Takes off one factor whose sign is known.
    pub(super) fn by_factors(&mut self, goal: &Goal) -> Step {
        let (aim, is) = (&goal.aim.poly, goal.aim.is);
        let factors = &self.factor(aim)?.1;
        if let Some((factor, _)) = factors.iter().find(|(_, times)| *times > 1) {
            let square = self.times(factor, factor)?;
            let [first, rest] = self.split_product(goal, &square)?;
            let mut known = self.have_law(&first, Law::Square, [self.expr(factor)])?;
            if is == Is::Positive {
                known = self.have_law(&known, Law::Strict, [self.expr(&square)])?;
            }
            self.linear(&known)?;
            return self.prove(&rest);
        }
        if factors.len() < 2 {
            return Err(NO_METHOD);
        }
        for signed in factors.iter().flat_map(|(factor, _)| [factor.clone(), -factor]) {
            if self.knows(&goal.context, &signed, is) {
                let [first, rest] = self.split_product(goal, &signed)?;
                self.side(&first)?;
                return self.prove(&rest);
            }
        }
        let (open, _) = factors.iter().find(|(factor, _)| self.is_linear(factor)).ok_or(NO_METHOD)?;
        let is_weak = self.entails(&goal.context, open, Is::NonNegative);
        self.by_split(
            goal,
            &Split::Case(Fact { poly: open.clone(), is: if is_weak { Is::Positive } else { Is::NonNegative } }),
        )
    }

    /// The goals for a factor of the aim, and for the quotient.
    pub(in crate::prove) fn split_product(&mut self, goal: &Goal, factor: &Poly) -> Step<[Goal; 2]> {
        let rest = divide(&goal.aim.poly, factor).ok_or(NO_METHOD)?;
        self.apply(goal, Rule::Factor(self.expr(factor), self.expr(&rest)))?.try_into().or(Err(NO_METHOD))
    }

    /// `4a(av² + bv + c) = (2av + b)² + (4ac − b²)`, where `v` is a power of one atom.
    pub(super) fn by_completing_a_square(&mut self, goal: &Goal) -> Step {
        for var in goal.aim.poly.vars() {
            let coefficients = goal.aim.poly.coefficients(var);
            let (degree, half) = (coefficients.len() - 1, coefficients.len() / 2);
            let is_quadratic = degree % 2 == 0
                && coefficients.iter().enumerate().all(|(power, part)| power % half == 0 || part.is_zero());
            if !is_quadratic
                || coefficients[half].is_zero()
                || !self.knows(&goal.context, &coefficients[degree], Is::Positive)
            {
                continue;
            }
            let twice = coefficients[degree].scaled(&Rational::from(2));
            let root = &twice * Poly::from(Monomial::power(var, half as u32)) + &coefficients[half];
            let is_proved = self.succeeds(|search| {
                let scaled = search.step(goal, Rule::Scale(search.expr(&twice.scaled(&Rational::from(2)))))?;
                let square = search.times(&root, &root)?;
                let known = search.have(&scaled, &(&scaled.aim.poly - square), goal.aim.is, Self::prove)?;
                search.by_law(&known, Law::Square, [search.expr(&root)])
            });
            if is_proved {
                return Ok(());
            }
        }
        Err(NO_METHOD)
    }
}
