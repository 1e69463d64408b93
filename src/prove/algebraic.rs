//! Equations between numbers such as `cos(π/5)` and `√5`, through the polynomials that they satisfy.

use super::search::{NO_METHOD, Search, Sheet, Step};
use crate::cas::divide;
use crate::trusted::algebra::{Poly, Rational, Var};
use crate::trusted::expr::{Expr, Function, Name, Node};
use crate::trusted::kernel::{Goal, Is, Law, Rule, Source, Statement};

/// The finest division of π that is tried.
const MOST_PARTS: i64 = 32;

impl Search {
    /// For an aim that is a polynomial in square roots and in the sine and cosine of one fraction of π.
    pub(super) fn by_conjugates(&mut self, goal: &Goal) -> Step {
        let angle = self.atoms_in([&goal.aim.poly]).into_iter().find_map(|var| self.fraction_of_pi(var));
        let (angle, parts) = angle.filter(|_| self.kernel.atoms.is_closed(&goal.aim.poly)).ok_or(NO_METHOD)?;
        let goal = &self.cleared(goal, &mut Sheet::of_goal(goal, false))?;
        match goal.aim.poly.vars().into_iter().rev().find(|&var| self.has_conjugate(var)) {
            Some(var) => self.without_conjugate(goal, var),
            None => self.by_whole_turn(goal, &angle, parts),
        }
    }

    /// The angle of a sine or a cosine, and the least multiple of it that is a multiple of π.
    fn fraction_of_pi(&self, var: Var) -> Option<(Poly, i64)> {
        let angle = self.call_of(var, Function::Sin).or_else(|| self.call_of(var, Function::Cos))?.swap_remove(0);
        let turns = divide(&angle, &self.normal(&Expr::new(Node::Pi)).ok()?)?.as_constant()?;
        Some((angle, Rational::from(turns.denom()).to_i64().filter(|parts| *parts <= MOST_PARTS)?))
    }

    /// Whether the square of an atom simplifies to other atoms.
    fn has_conjugate(&self, var: Var) -> bool {
        self.call_of(var, Function::Cos).is_some() || self.root_of(var).is_some_and(|(_, degree)| degree == 2)
    }

    /// `a + b·r` is 0 if its product with `a − b·r` is and that is not, or else if `a` and `b` both are.
    fn without_conjugate(&mut self, goal: &Goal, var: Var) -> Step {
        let Ok([rest, slope]) = <[Poly; 2]>::try_from(goal.aim.poly.coefficients(var)) else { return Err(NO_METHOD) };
        let conjugate = &rest - slope * Poly::var(var);
        let next = if conjugate.is_zero() || self.is_too_close_to_tell(&conjugate, Is::NonZero) {
            self.change_aim(goal, &rest, |search, part| {
                let slope = divide(&part.aim.poly, &Poly::var(var)).ok_or(NO_METHOD)?;
                let only = search.apply(part, Rule::Factor(search.atom(var).expr.clone(), search.expr(&slope)))?;
                only.iter().try_for_each(|slope| search.prove(slope))
            })?
        } else {
            self.step_by(goal, Rule::Scale(self.expr(&conjugate)), Self::evident)?
        };
        self.prove(&next)
    }

    /// `sin(parts·angle)` is 0, and is a polynomial in `sin(angle)`, one factor of which the aim must share.
    fn by_whole_turn(&mut self, goal: &Goal, angle: &Poly, parts: i64) -> Step {
        let (x, angle) = (Name::from("x"), self.expr(angle));
        let [sine, cosine] = [Function::Sin, Function::Cos].map(|function| Expr::call(function, [(&x).into()]));
        let (sine, cosine) = (self.normal(&sine)?, self.normal(&cosine)?);
        // sin((k+1)x) = 2·cos(x)·sin(kx) − sin((k−1)x), where each even multiple has one factor cos(x) set aside.
        let (mut before, mut now) = (Poly::ZERO, sine.clone());
        for k in 1..parts {
            let factor = if k % 2 == 0 { (-(&sine * &sine)).plus(1) } else { Poly::int(1) };
            (before, now) = (now.clone(), (factor * now).scaled(&2.into()) - before);
        }
        let whole = if parts % 2 == 0 { &now * cosine } else { now.clone() };
        let multiple = Expr::call(Function::Sin, [Expr::int(parts) * Expr::from(&x)]);
        let values = vec![(x, angle.clone())];
        let at_angle = |search: &Self, poly: &Poly| search.normal(&search.expr(poly).substitute_all(&values));
        let (in_sines, whole_there) = (at_angle(self, &now)?, at_angle(self, &whole)?);
        let factors = self.factor(&in_sines)?;
        let (least, _) =
            factors.1.iter().find(|(factor, _)| self.is_too_close_to_tell(factor, Is::NonZero)).ok_or(NO_METHOD)?;
        let others = divide(&whole_there, least).ok_or(NO_METHOD)?;
        let conclusion = Statement::equal(&self.expr(&whole), &multiple);
        let lemma = Source::Lemma { integers: Vec::new(), hypotheses: Vec::new(), conclusion, values: values.clone() };
        let turns = Expr::int(parts) * angle / Expr::new(Node::Pi);
        let turns = self.cancelled(&self.normal(&turns)?)?;
        let known = self.have(goal, least, Is::Zero, |search, least| {
            let scaled = search.step_by(least, Rule::Scale(search.expr(&others)), Self::evident)?;
            let known = search.step_by(&scaled, Rule::Have(lemma.clone()), Self::prove)?;
            search.by_law(&known, Law::SinWholeTurns, [search.expr(&turns)])
        })?;
        let sine = least.vars().pop().ok_or(NO_METHOD)?;
        let remainder = self.remainder_by(&known, known.context.facts.len() - 1, sine)?;
        self.evident(&remainder)
    }
}
