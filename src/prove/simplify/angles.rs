//! The inverse trigonometric functions.

use std::f64::consts::PI;

use itertools::Itertools;

use crate::calculus::estimate;
use crate::prove::search::{Effort, NO_METHOD, Search, Sheet, Step};
use crate::trusted::algebra::{Poly, Var};
use crate::trusted::expr::{Expr, Function, Name, Node};
use crate::trusted::kernel::{Goal, Is, Law, Rule, Source, Statement};

/// An exact value is sought among the multiples of π over this number.
const PARTS_OF_PI: i64 = 120;

impl Search {
    /// The function and its argument, if the atom is an arcsine or an arctangent.
    pub(in crate::prove) fn inverse_angle(&self, var: Var) -> Option<(Function, Poly)> {
        [Function::Arcsin, Function::Arctan].into_iter().find_map(|own| Some((own, self.call_of(var, own)?.pop()?)))
    }

    /// Replaces `arcsin(1/2)` or `arctan(tan x)` by an angle, which is guessed from a value and then proved.
    pub(super) fn simplify_inverse_angle(
        &mut self,
        sheet: &mut Sheet,
        var: Var,
        function: Function,
        argument: &Poly,
    ) -> bool {
        let waves = self.atoms_in([argument]).into_iter();
        let inner =
            waves.filter_map(|own| self.call_of(own, Function::Sin).or_else(|| self.call_of(own, Function::Cos)));
        let inner = inner.map(|angle| self.expr(&angle[0])).unique().flat_map(|angle| [-&angle, angle]);
        let angles = self.atom(var).is_closed.then(|| Expr::int(0)).into_iter().chain(inner).collect_vec();
        if angles.is_empty() {
            return false;
        }
        let (own, pi) = (self.atom(var).expr.clone(), Expr::new(Node::Pi));
        let at = self.typical_values(&sheet.context, &own);
        let law = if function == Function::Arcsin { Law::ArcsinIs } else { Law::ArctanIs };
        angles.into_iter().any(|angle| {
            let parts = estimate(&(&own - &angle), &at).map(|gap| gap / PI * PARTS_OF_PI as f64);
            let Some(parts) = parts.filter(|parts| (parts - parts.round()).abs() < 1e-5) else { return false };
            let value = angle + Expr::int(parts.round() as i64) * &pi / Expr::int(PARTS_OF_PI);
            let source = Source::Law(law, vec![self.expr(argument), value]);
            let by_algebra = |search: &mut Self, goal: &Goal| {
                let ((), rules) =
                    search.aside(|search| search.with_effort(Effort::Algebra, |search| search.prove(goal)))?;
                search.trail.extend(rules);
                Ok(())
            };
            self.succeeds(|search| search.rewrite_by(sheet, source, by_algebra))
        })
    }

    /// The sine or cosine of an arcsine or an arctangent.
    pub(super) fn undo_inverse_angle(&mut self, sheet: &mut Sheet, function: Function, angle: Var) -> bool {
        let Some((inverse, argument)) = self.inverse_angle(angle) else { return false };
        let law = match (function, inverse) {
            (Function::Sin, Function::Arcsin) => Law::SinArcsin,
            (_, Function::Arcsin) => Law::CosArcsin,
            (Function::Sin, _) => Law::SinArctan,
            _ => Law::CosArctan,
        };
        self.try_law(sheet, law, [self.expr(&argument)])
    }

    /// The sine or cosine of half of an inverse function, as a root: `2 sin² t = 1 − cos 2t`.
    pub(super) fn halve_angle(&mut self, sheet: &mut Sheet, var: Var, function: Function, angle: &Poly) -> bool {
        let (int, own, t) = (Expr::int, self.atom(var).expr.clone(), Name::from("t"));
        let sign = estimate(&own, &self.typical_values(&sheet.context, &own)).map_or(1, |value| value.signum() as i64);
        let twice = Expr::call(Function::Cos, [int(2) * Expr::from(&t)]);
        let square = (int(1) + if function == Function::Sin { -twice } else { twice }) / int(2);
        let conclusion = Statement::equal(&Expr::call(function, [(&t).into()]).pow(&int(2)), &square);
        let values = vec![(t, self.expr(angle))];
        let radicand = square.substitute_all(&values);
        let lemma = Source::Lemma { integers: Vec::new(), hypotheses: Vec::new(), conclusion, values };
        let value = int(sign) * Expr::call(Function::Sqrt, [radicand.clone()]);
        let by_squares = |search: &mut Self, goal: &Goal| {
            let known =
                search.with_effort(Effort::Algebra, |search| search.step_by(goal, Rule::Have(lemma), Self::prove))?;
            let root = Self::law_rule(Law::RootIs, [radicand, int(2), int(sign) * &own]);
            let known = search.step_by(&known, root, |search, premise| {
                search.first_of(&[&|search| search.linear(premise), &|search| search.by_bounds(premise)])
            })?;
            search.linear(&known)
        };
        self.succeeds(|search| search.rewrite_by(sheet, Source::Proved(Statement::equal(&own, &value)), by_squares))
    }

    /// A combination of angles is 0 if its cosine is 1 and it is less than a whole turn.
    pub(in crate::prove) fn by_equal_angles(&mut self, goal: &Goal) -> Step {
        let is_angle = |var: Var| self.inverse_angle(var).is_some() || *self.atom(var).expr.node() == Node::Pi;
        let aim = &goal.aim.poly;
        let has_inverse = aim.vars().into_iter().any(|var| self.inverse_angle(var).is_some());
        if aim.total_degree() != 1 || !has_inverse || !aim.vars().into_iter().all(is_angle) {
            return Err(NO_METHOD);
        }
        let weights = aim
            .terms()
            .iter()
            .filter(|(monomial, _)| monomial.powers().iter().any(|(var, _)| self.inverse_angle(*var).is_some()));
        let whole = aim.scaled(&weights.cloned().collect::<Poly>().content().recip());
        let known = self.step_by(goal, Self::law_rule(Law::AngleZero, [self.expr(&whole)]), Self::prove)?;
        self.note("the two angles have the same sine and cosine");
        self.linear(&known)
    }

    /// The goal with the range of an arcsine or an arctangent, and its sign where that of the argument is known.
    pub(in crate::prove) fn with_angle_bounds(&mut self, goal: &Goal, var: Var) -> Step<Goal> {
        let (function, argument) = self.inverse_angle(var).ok_or(NO_METHOD)?;
        let is_sine = function == Function::Arcsin;
        let mut goal = self.have(goal, &self.normal(&Expr::new(Node::Pi))?.plus(-3), Is::Positive, Self::evident)?;
        for signed in [self.expr(&argument), -self.expr(&argument)] {
            goal =
                self.have_law(&goal, if is_sine { Law::ArcsinAtMost } else { Law::ArctanBelow }, [signed.clone()])?;
            let with_sign = |search: &mut Self| {
                let known = search.have(&goal, &search.normal(&signed)?, Is::NonNegative, Self::side)?;
                let sign = Self::law_rule(if is_sine { Law::ArcsinSign } else { Law::ArctanSign }, [signed.clone()]);
                search.step_by(&known, sign, if search.effort > Effort::Quick { Self::prove } else { Self::side })
            };
            goal = self.attempt(with_sign).unwrap_or(goal);
        }
        Ok(goal)
    }
}
