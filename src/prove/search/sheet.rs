//! Rewriting several polynomials alike. The rules that it leaves on the trail fit any goal with the same context.

use super::{NO_METHOD, Search, Step};
use crate::trusted::algebra::{Poly, Rational, Var};
use crate::trusted::expr::{Expr, Name};
use crate::trusted::kernel::{Context, Fact, Goal, Is, Law, Rule, Source, Statement};

/// A split that would let a simplification go on.
#[derive(Clone, Debug, PartialEq)]
pub enum Split {
    Case(Fact),
    Residues(Name, u32),
    /// A real letter, to be written as a whole multiple of a period and a remainder.
    FractionalPart(Name, Rational),
}

#[derive(Clone)]
pub struct Sheet {
    pub context: Context,
    pub polys: Vec<Poly>,
    /// Whether the facts are rewritten too.
    pub with_facts: bool,
    /// The first split that a simplification needed.
    pub split: Option<Split>,
    /// The first split that might help when nothing else does.
    pub last_resort: Option<Split>,
}

impl Sheet {
    pub fn new(context: &Context, polys: Vec<Poly>) -> Self {
        Self { context: context.clone(), polys, with_facts: false, split: None, last_resort: None }
    }

    pub fn of_goal(goal: &Goal, with_facts: bool) -> Self {
        Self { with_facts, ..Self::new(&goal.context, vec![goal.aim.poly.clone()]) }
    }

    /// What has become of the goal that the sheet was made of.
    pub fn goal(&self, original: &Goal) -> Goal {
        Goal::new(&self.context, self.polys[0].clone(), original.aim.is)
    }

    /// The polynomials that are being simplified.
    pub fn all(&self) -> impl Iterator<Item = &Poly> {
        self.polys.iter().chain(self.context.facts.iter().filter(|_| self.with_facts).map(|fact| &fact.poly))
    }

    pub fn needs(&mut self, split: Split) {
        self.split.get_or_insert(split);
    }

    pub fn needs_cases_on(&mut self, poly: &Poly, is: Is) {
        if poly.as_constant().is_none() {
            self.needs(Split::Case(Fact { poly: poly.clone(), is }));
        }
    }

    pub fn might_try(&mut self, split: Split) {
        self.last_resort.get_or_insert(split);
    }
}

impl Search {
    /// Rewrites by an equation. Its last premise is proved by `method`, and the others as side conditions.
    pub fn rewrite_by(
        &mut self,
        sheet: &mut Sheet,
        source: Source,
        method: impl FnOnce(&mut Self, &Goal) -> Step,
    ) -> Step {
        self.rewrite(sheet, source, |search, premises| {
            let Some((last, others)) = premises.split_last() else { return Ok(()) };
            others.iter().try_for_each(|premise| search.side(premise))?;
            method(search, last)
        })
    }

    /// Rewrites by an equation whose premises these rules prove.
    pub fn rewrite_proved(&mut self, sheet: &mut Sheet, source: Source, rules: Vec<Rule>) -> Step {
        self.rewrite(sheet, source, |search, _| {
            search.trail.extend(rules);
            Ok(())
        })
    }

    fn rewrite(&mut self, sheet: &mut Sheet, source: Source, prove: impl FnOnce(&mut Self, &[Goal]) -> Step) -> Step {
        let (premises, equation) = self.kernel.derive(&sheet.context, &source)?;
        let (pattern, value) = self.kernel.replacement(&equation)?;
        self.trail.push(if sheet.with_facts { Rule::RewriteEverywhere(source) } else { Rule::Rewrite(source) });
        prove(self, &premises)?;
        let polys: Vec<Poly> = sheet
            .polys
            .iter()
            .map(|poly| self.kernel.atoms.rewrite(poly, &pattern, &value))
            .collect::<Result<_, _>>()?;
        let context = if sheet.with_facts {
            self.kernel.rewrite_facts(&sheet.context, &pattern, &value)?
        } else {
            sheet.context.clone()
        };
        if polys == sheet.polys && context.facts == sheet.context.facts {
            return Err(NO_METHOD);
        }
        (sheet.polys, sheet.context) = (polys, context);
        Ok(())
    }

    /// Rewrites by a law, if its premises can be proved.
    pub fn try_law(&mut self, sheet: &mut Sheet, law: Law, arguments: impl Into<Vec<Expr>>) -> bool {
        self.succeeds(|search| search.rewrite_by(sheet, Source::Law(law, arguments.into()), Self::side))
    }

    /// Rewrites `left` to `right`, if `method` can prove them equal.
    pub fn try_equation(
        &mut self,
        sheet: &mut Sheet,
        left: &Poly,
        right: &Poly,
        method: impl FnOnce(&mut Self, &Goal) -> Step,
    ) -> bool {
        let equation = Statement::equal(&self.expr(left), &self.expr(right));
        self.succeeds(|search| search.rewrite_by(sheet, Source::Proved(equation), method))
    }

    /// Rewrites by a law from right to left.
    pub fn try_law_reversed(&mut self, sheet: &mut Sheet, law: Law, arguments: impl Into<Vec<Expr>>) -> bool {
        let arguments = arguments.into();
        self.succeeds(|search| {
            let (_, equation) = search.kernel.derive(&sheet.context, &Source::Law(law, arguments.clone()))?;
            let reversed = Source::Proved(Statement::equal(&equation.right, &equation.left));
            search.rewrite_by(sheet, reversed, |search, goal| search.by_law(goal, law, arguments))
        })
    }

    /// Rewrites an atom whose argument `old` equals `new`. `template` makes the atom of an argument.
    pub fn try_argument(
        &mut self,
        sheet: &mut Sheet,
        var: Var,
        old: &Poly,
        new: &Poly,
        template: impl FnOnce(Expr) -> Expr,
    ) -> bool {
        let (left, right) = (self.expr(old), self.expr(new));
        let letter = self.new_letter(&sheet.context, "u", &[&self.atom(var).expr, &right]);
        let source = Source::Congruence { template: template(Expr::from(&letter)), letter, left, right };
        self.succeeds(|search| search.rewrite_by(sheet, source, Self::side))
    }
}
