//! The rules: each takes a goal to the goals that it rests on.

use std::rc::Rc;

use super::atoms::Shape;
use super::goal::{Context, Fact, Goal, Induction, within_room};
use super::{Is, Kernel, Multiple, Rejection, Rule, Source, Statement, holds, require};
use crate::trusted::algebra::{Monomial, Poly, Rational};
use crate::trusted::expr::{Chain, Definition, Expr, Name, Point};

/// The most remainders that one step may split into.
const MOST_RESIDUES: u32 = 10_000;

type Goals = Result<Vec<Goal>, Rejection>;

impl Kernel {
    pub fn apply(&self, goal: &Goal, rule: &Rule) -> Goals {
        let Goal { context, aim, .. } = goal;
        if let (true, Rule::Have(Source::Analysis(analysis))) = (goal.is_existence, rule) {
            let (premises, tendency, _) = self.analyse(context, analysis)?;
            let is_met = goal.written.as_ref() == Some(&analysis.of) && tendency == goal.tendency;
            return require(is_met, "the analysis shows something else").map(|()| premises);
        }
        if goal.is_existence && !matches!(rule, Rule::Cases(_)) {
            let Rule::Have(source @ (Source::Limit(_) | Source::Slices { .. })) = rule else {
                return Err(Rejection::Misapplied("only a limit or a box shows that a value exists"));
            };
            let (premises, statement) = self.derive(context, source)?;
            require(goal.written == Some(statement.left), "the limit or the box is for another expression")?;
            return Ok(premises);
        }
        let next = |poly: Poly, is: Is| Goal::new(context, poly, is);
        let under = |context: Context| Goal { context, ..goal.clone() };
        let budget = self.atoms.budget();
        match rule {
            Rule::Evident => require(self.is_evident(goal)?, "the goal is not evident").map(|()| Vec::new()),
            Rule::Have(source) => {
                let (premises, statement) = self.derive(context, source)?;
                Ok(then(premises, under(self.assuming(context, &[statement])?)))
            }
            Rule::Rewrite(source) | Rule::RewriteEverywhere(source) => {
                let (premises, equation) = self.derive(context, source)?;
                let (pattern, value) = self.replacement(&equation)?;
                let mut rewritten = next(self.atoms.rewrite(&aim.poly, &pattern, &value)?, aim.is);
                if matches!(rule, Rule::RewriteEverywhere(_)) {
                    rewritten.context = self.rewrite_facts(context, &pattern, &value)?;
                }
                Ok(then(premises, rewritten))
            }
            Rule::Forget(first) => Ok(vec![under(context.keeping(|place, _| place < *first))]),
            Rule::Subtract(multiples) => self.subtract(goal, multiples),
            Rule::Clear(denominator) => {
                let denominator = self.atoms.normal(denominator)?;
                Ok(vec![
                    next(denominator.clone(), keeps_sign(aim.is)?),
                    next(self.cleared(&aim.poly, &denominator)?, aim.is),
                ])
            }
            Rule::Scale(factor) => {
                let factor = self.atoms.normal(factor)?;
                Ok(vec![next(factor.clone(), keeps_sign(aim.is)?), next(aim.poly.times(&factor, &budget)?, aim.is)])
            }
            Rule::Factor(first, second) => {
                let (first, second) = (self.atoms.normal(first)?, self.atoms.normal(second)?);
                require(first.times(&second, &budget)? == aim.poly, "the factors do not multiply to the goal")?;
                // One zero factor is enough; every other property is needed of both.
                let factors = [first, second].into_iter().skip((aim.is == Is::Zero).into());
                Ok(factors.map(|factor| next(factor, aim.is)).collect())
            }
            Rule::Strengthen(is) => {
                require(implies(*is, aim.is), "the new goal is not stronger")?;
                Ok(vec![next(aim.poly.clone(), *is)])
            }
            Rule::Contradict => {
                let context = self.assuming(context, &[self.statement(aim).opposite()?])?;
                Ok(vec![Goal::new(&context, Poly::ZERO, Is::Positive)])
            }
            Rule::Cases(statement) => [statement.clone(), statement.opposite()?]
                .into_iter()
                .map(|case| Ok(under(self.assuming(context, &[case])?)))
                .collect(),
            Rule::Residues { value, modulus, quotient } => {
                require((1..=MOST_RESIDUES).contains(modulus), "the modulus is out of range")?;
                within_room(goal.size().saturating_mul(*modulus as usize))?;
                let inner = self.with_new_integer(context, quotient, &[value, &self.atoms.expr(&aim.poly)])?;
                let multiple = Expr::int((*modulus).into()) * Expr::from(quotient);
                let cases = (0..*modulus).map(|remainder| {
                    Ok(under(self.assuming(&inner, &[Statement::equal(value, &multiple.plus(remainder.into()))])?))
                });
                [self.goal(context, &Statement::that(value, Is::Integer))].into_iter().chain(cases).collect()
            }
            Rule::Isolated { zeros_of, order } => self.without_isolated_zeros(goal, zeros_of, *order),
            Rule::Induction { letter, start, general, keeping } => {
                self.induction(goal, letter, start, general, keeping)
            }
        }
    }

    /// The term that an equation replaces, and its value.
    pub fn replacement(&self, equation: &Statement) -> Result<(Monomial, Poly), Rejection> {
        require(equation.is == Is::Zero, "only an equation can rewrite")?;
        match self.atoms.normal(&equation.left)?.terms() {
            [(pattern, scale)] => Ok((pattern.clone(), self.atoms.normal(&equation.right)?.scaled(&scale.recip()))),
            _ => Err(Rejection::Misapplied("the left side of a rewrite is not one term")),
        }
    }

    /// The context with a term replaced by its value in every fact.
    pub fn rewrite_facts(&self, context: &Context, pattern: &Monomial, value: &Poly) -> Result<Context, Rejection> {
        let (mut facts, mut before) = (Vec::new(), context.keeping(|_, _| false));
        for fact in context.facts.iter() {
            let fact = Fact { poly: self.atoms.rewrite(&fact.poly, pattern, value)?, is: fact.is };
            facts.push(Rc::new(self.rounded(&before, fact)));
            // Rounding asks nothing else of the facts before.
            if facts.last().is_some_and(|last| last.is == Is::Integer) {
                before.facts = facts.as_slice().into();
            }
        }
        Ok(Context { facts: facts.into(), ..before })
    }

    /// `poly·denominatorᵈ`, for the least `d` that cancels `1/denominator`. Valid where the denominator is not 0.
    pub fn cleared(&self, poly: &Poly, denominator: &Poly) -> Result<Poly, Rejection> {
        let inverse = self.atoms.inverse(denominator)?;
        let scale = inverse.terms().first().map_or(Rational::ZERO, |(_, scale)| scale.clone());
        let var = inverse
            .scaled(&scale.recip())
            .as_var()
            .filter(|&var| matches!(self.atoms.get(var).shape, Shape::Inverse(_)));
        let var = var.ok_or(Rejection::Misapplied("the denominator is not that of one atom"))?;
        let mut sum = Poly::ZERO;
        for (coefficient, exponent) in poly.coefficients(var).into_iter().zip(0..) {
            sum = sum.times(denominator, &self.atoms.budget())? + coefficient.scaled(&scale.pow(-exponent)?);
        }
        Ok(sum)
    }

    /// The definitions that evaluation may use.
    pub(super) fn evaluable(&self, context: &Context) -> &[Definition] {
        if context.before_definitions { &[] } else { &self.definitions.written }
    }

    pub fn is_evident(&self, goal: &Goal) -> Result<bool, Rejection> {
        let Goal { context, aim: Fact { poly, is }, .. } = goal;
        let is_known = context.facts.iter().any(|fact| fact.poly == *poly && implies(fact.is, *is));
        if let Some(value) = poly.as_constant() {
            return Ok(is_known || is.describes(&value));
        }
        if is_known || (*is == Is::Integer && self.is_integer(context, poly)?) {
            return Ok(true);
        }
        if !self.atoms.is_closed(poly) {
            return Ok(false);
        }
        // Where evaluation gives a value, the total functions give the same one.
        let chain = Chain::new(self.atoms.expr(poly), is.relation(), Expr::int(0));
        Ok(holds(&chain, self.evaluable(context), &Point::new(), &self.atoms.budget()) == Ok(true))
    }

    /// An equation may be subtracted with any factor. An inequality needs an inequality for a goal, and a factor
    /// that is not negative, which is a premise unless it is a number.
    fn subtract(&self, goal: &Goal, multiples: &[Multiple]) -> Goals {
        let (mut premises, mut aim) = (Vec::new(), goal.aim.clone());
        for Multiple { fact, factor, strict } in multiples {
            let fact = goal.context.facts.get(*fact).ok_or(Rejection::Misapplied("there is no such fact"))?;
            let factor = self.atoms.normal(factor)?;
            let sign = if *strict { Is::Positive } else { Is::NonNegative };
            if fact.is != Is::Zero || *strict {
                require(matches!(aim.is, Is::NonNegative | Is::Positive), "the goal is not an inequality")?;
                require(implies(fact.is, sign), "the fact does not have the sign needed")?;
                match factor.as_constant() {
                    Some(value) => require(sign.describes(&value), "the factor has the wrong sign")?,
                    None => premises.push(Goal::new(&goal.context, factor.clone(), sign)),
                }
            }
            aim.poly = aim.poly - factor.times(&fact.poly, &self.atoms.budget())?;
            aim.is = if *strict { Is::NonNegative } else { aim.is };
        }
        Ok(then(premises, Goal::new(&goal.context, aim.poly, aim.is)))
    }

    /// Proves "the kept facts imply the aim" for each `letter ≥ start` and all values of the general letters.
    fn induction(&self, goal: &Goal, letter: &Name, start: &Expr, general: &[Name], keeping: &[usize]) -> Goals {
        let general: Vec<Name> = general.iter().chain([letter]).cloned().collect();
        require(goal.context.integers.contains(letter), "the letter of an induction is not an integer")?;
        require(!general.iter().any(|name| start.mentions(name)), "the start of an induction varies with it")?;
        let varies = |fact: &Fact| general.iter().any(|name| self.atoms.mentions(&fact.poly, name));
        let mut context = goal.context.keeping(|place, fact| !varies(fact) || keeping.contains(&place));
        let hypotheses = context.facts.iter().filter(|fact| varies(fact)).map(|fact| self.statement(fact)).collect();
        let (from_start, conclusion) = (Statement::at_least(&letter.into(), start), self.statement(&goal.aim));
        let induction = Induction { letter: letter.clone(), start: start.clone(), general, hypotheses, conclusion };
        context.induction = Some(Rc::new(induction));
        let context = self.assuming(&context, std::slice::from_ref(&from_start))?;
        Ok(vec![self.goal(&goal.context, &from_start)?, Goal { context, ..goal.clone() }])
    }
}

fn then(mut premises: Vec<Goal>, last: Goal) -> Vec<Goal> {
    premises.push(last);
    premises
}

fn implies(stronger: Is, weaker: Is) -> bool {
    use Is::{Integer, NonNegative, NonZero, Positive, Zero};
    stronger == weaker
        || matches!((stronger, weaker), (Positive, NonNegative | NonZero) | (Zero, NonNegative | Integer))
}

/// What a factor must be for a goal to follow from its multiple.
fn keeps_sign(is: Is) -> Result<Is, Rejection> {
    match is {
        Is::Zero | Is::NonZero => Ok(Is::NonZero),
        Is::NonNegative | Is::Positive => Ok(Is::Positive),
        Is::Integer => Err(Rejection::Misapplied("an integer goal cannot be scaled")),
    }
}
