//! Case splits, and putting the facts of a case to use.

use super::{Effort, NO_METHOD, Search, Sheet, Split, Step};
use crate::trusted::algebra::{Poly, Rational, Var};
use crate::trusted::expr::{Expr, Function, Name};
use crate::trusted::kernel::{Context, Fact, Goal, Is, Law, Rule, Source, Statement};

/// A case that leaves an integer at most this many values is split into them.
const FEW_VALUES: i64 = 12;

/// A letter with fewer values than this may be given each in turn, when nothing else works.
const ENUMERATED: i64 = 300;

impl Search {
    /// Makes the split that a simplification needs, and proves each case.
    pub fn by_split(&mut self, goal: &Goal, split: &Split) -> Step {
        if self.effort == Effort::Quick {
            self.unmet = Some(split.clone());
            return Err(NO_METHOD);
        }
        match split {
            Split::Case(fact) => self.split(goal, fact)?.iter().try_for_each(|case| self.prove_case(case)),
            Split::Residues(letter, modulus) => {
                self.residues(goal, letter, *modulus)?.iter().try_for_each(|case| self.prove(case))
            }
            Split::FractionalPart(letter, period) => self.by_fractional_part(goal, letter, period),
        }
    }

    /// The goal where the fact holds, and where it does not.
    pub fn split(&mut self, goal: &Goal, fact: &Fact) -> Step<[Goal; 2]> {
        self.apply(goal, Rule::Cases(self.kernel.statement(fact)))?.try_into().or(Err(NO_METHOD))
    }

    /// Proves the goal apart where a fact fails, and gives the goal where it holds.
    pub fn except(&mut self, goal: &Goal, poly: &Poly, is: Is) -> Step<Goal> {
        if self.knows(&goal.context, poly, is) {
            return Ok(goal.clone());
        }
        let opposite = self.kernel.statement(&Fact { poly: poly.clone(), is }).opposite()?;
        self.step_by(goal, Rule::Cases(opposite), Self::prove_case)
    }

    fn residues(&mut self, goal: &Goal, letter: &Name, modulus: u32) -> Step<Vec<Goal>> {
        let quotient = self.new_letter(&goal.context, "q", &[&self.expr(&goal.aim.poly)]);
        let mut cases = self.apply(goal, Rule::Residues { value: letter.into(), modulus, quotient })?;
        self.note("cases on a remainder");
        self.side(&cases.remove(0))?;
        Ok(cases)
    }

    /// Proves a case, one value at a time if its newest fact leaves only a few.
    pub fn prove_case(&mut self, goal: &Goal) -> Step {
        if self.succeeds(|search| search.absurd(goal)) {
            return Ok(());
        }
        let newest = goal.context.facts.last().filter(|fact| fact.is == Is::NonNegative && self.is_linear(&fact.poly));
        match newest.map(|fact| fact.poly.clone()) {
            Some(poly)
                if self.is_evident_integer(&goal.context, &poly)
                    && self.entails(&goal.context, &(-&poly).plus(FEW_VALUES), Is::NonNegative) =>
            {
                self.each_value(goal, &poly)
            }
            _ => self.prove(goal),
        }
    }

    /// Proves the goal for each value of an integer that is known to lie between 0 and some bound.
    pub fn each_value(&mut self, goal: &Goal, poly: &Poly) -> Step {
        let (mut rest, mut poly) = (goal.clone(), poly.clone());
        loop {
            let is_last = self.entails(&rest.context, &-&poly, Is::NonNegative);
            let prove_value = |search: &mut Self, case: &Goal| {
                if search.succeeds(|search| search.absurd(case)) {
                    return Ok(());
                }
                let pinned =
                    search.step_by(case, Self::law_rule(Law::Antisymmetry, [search.expr(&poly)]), Self::linear)?;
                search.prove(&pinned)
            };
            if is_last {
                return prove_value(self, &rest);
            }
            rest =
                self.step_by(&rest, Rule::Cases(Statement::that(&self.expr(&-&poly), Is::NonNegative)), prove_value)?;
            poly = poly.plus(-1);
        }
    }

    /// Proves the goal for each value of a letter in it that has a short range.
    pub fn by_enumeration(&mut self, goal: &Goal) -> Step {
        let letters = goal
            .context
            .integers
            .iter()
            .filter(|letter| self.effort > Effort::Quick && self.mentions(&goal.aim.poly, letter));
        let ranges = letters.filter_map(|letter| {
            let (low, high) = self.bounds_of(&goal.context, letter);
            Some(((high? - low.as_ref()?).to_i64().filter(|length| *length < ENUMERATED)?, letter, low?))
        });
        let (_, letter, low) = ranges.min().ok_or(NO_METHOD)?;
        self.each_value(goal, &(Poly::var(self.letter_var(letter)?) - Poly::from(low)))
    }

    /// A letter that an equation gives, and its value. An integer is given only by what is plainly an integer.
    pub fn solved_letter(&self, context: &Context) -> Option<(Name, Poly)> {
        context.facts.iter().filter(|fact| fact.is == Is::Zero).find_map(|fact| {
            let mut letters: Vec<(Var, Name)> =
                fact.poly.vars().into_iter().filter_map(|var| Some((var, self.letter_of(var)?))).collect();
            letters.sort_by_key(|(_, name)| context.integers.iter().position(|integer| integer == name));
            letters.into_iter().find_map(|(var, name)| {
                let (slope, rest) = self.linear_in(&fact.poly, var)?;
                let value = rest.scaled(&-slope.recip());
                let is_plain = self.is_polynomial(&value)
                    && (!context.integers.contains(&name) || self.is_evident_integer(context, &value));
                is_plain.then_some((name, value))
            })
        })
    }

    /// Brings the facts into a more useful form and proves the goal from there. False if they are in it already.
    pub(super) fn settle(&mut self, goal: &Goal) -> Step<bool> {
        let context = &goal.context;
        let next = if let Some((letter, value)) = self.solved_letter(context) {
            let equation = Statement::equal(&Expr::from(&letter), &self.expr(&value));
            self.step_by(goal, Rule::RewriteEverywhere(Source::Proved(equation)), Self::linear)?
        } else if let Some((place, quotient)) = self.exact_division(context) {
            return self.with_named_quotient(goal, place, quotient).map(|()| true);
        } else if let Some(sharper) = self.sharpened(goal)? {
            sharper
        } else if let Some(simpler) = self.without_remainders(goal)? {
            match simpler {
                Ok(goal) => goal,
                Err(split) => return self.by_split(goal, &split).map(|()| true),
            }
        } else {
            return Ok(false);
        };
        if !self.succeeds(|search| search.absurd(&next)) {
            self.prove(&next)?;
        }
        Ok(true)
    }

    /// A fact `p = d·⌊p/d⌋` in which `d` has a letter, and `p` is some other letter but for a sum. With it is the floor.
    fn exact_division(&mut self, context: &Context) -> Option<(usize, Var)> {
        let equations = context.facts.iter().enumerate().filter(|(_, fact)| fact.is == Is::Zero);
        equations.flat_map(|(place, fact)| fact.poly.vars().into_iter().map(move |var| (place, var))).find(
            |&(place, var)| {
                let (Some(quotient), fact) = (self.call_of(var, Function::Floor), &context.facts[place].poly) else {
                    return false;
                };
                let Ok([dividend, divisor]) = <[Poly; 2]>::try_from(fact.coefficients(var)) else { return false };
                let is_free = |letter: Var| divisor.degree(letter) == 0 && self.linear_in(&dividend, letter).is_some();
                divisor.as_constant().is_none()
                    && self.is_polynomial(&dividend)
                    && self.is_polynomial(&divisor)
                    && dividend.vars().into_iter().any(is_free)
                    && self
                        .times(&divisor, &quotient[0])
                        .and_then(|it| self.fraction(&(it + &dividend)))
                        .is_ok_and(|it| it.is_zero())
            },
        )
    }

    /// Proves the goal as a lemma in which `d | p` has become `p = d·q`, for a new integer `q`.
    fn with_named_quotient(&mut self, goal: &Goal, place: usize, floor: Var) -> Step {
        let (context, value) = (&goal.context, self.atom(floor).expr.clone());
        let mut facts = context.facts.iter().map(|fact| Fact::clone(fact)).collect::<Vec<_>>();
        let name = self.new_letter(context, "q", &[&self.expr(&goal.aim.poly), &value]);
        facts[place].poly = facts[place].poly.substitute(floor, &Poly::var(self.letter_var(&name)?), &self.budget())?;
        let lemma = Source::Lemma {
            integers: context.integers.iter().chain([&name]).cloned().collect(),
            hypotheses: facts.iter().map(|fact| self.kernel.statement(fact)).collect(),
            conclusion: self.kernel.statement(&goal.aim),
            values: vec![(name, value)],
        };
        self.by_lemma(goal, lemma)
    }

    /// Closes a goal that is an instance of a lemma.
    fn by_lemma(&mut self, goal: &Goal, lemma: Source) -> Step {
        let mut goals = self.apply(goal, Rule::Have(lemma))?;
        let (next, general) = (goals.pop().ok_or(NO_METHOD)?, goals.pop().ok_or(NO_METHOD)?);
        goals.iter().try_for_each(|premise| self.side(premise))?;
        self.prove(&general)?;
        self.linear(&next)
    }

    /// Adds a comparison that the facts imply but linear reasoning does not see.
    pub fn sharpened(&mut self, goal: &Goal) -> Step<Option<Goal>> {
        let context = &goal.context;
        for fact in context.facts.iter().filter(|fact| fact.poly.as_constant().is_none()) {
            for poly in [fact.poly.clone(), -&fact.poly].iter().filter(|_| fact.is == Is::NonZero) {
                if self.entails(context, poly, Is::NonNegative) && !self.entails(context, poly, Is::Positive) {
                    return self.step_by(goal, Self::law_rule(Law::Strict, [self.expr(poly)]), Self::linear).map(Some);
                }
            }
            // Bounds on `|u|` add nothing to the bare fact that it is positive.
            let is_bare = matches!(fact.poly.terms(), [(_, weight)] if weight.is_positive()) && fact.is != Is::Zero;
            for var in fact.poly.vars().into_iter().filter(|_| fact.is != Is::Integer && !is_bare) {
                let Some(inner) = self.call_of(var, Function::Abs).and_then(|mut arguments| arguments.pop()) else {
                    continue;
                };
                for bound in [Poly::var(var) - &inner, Poly::var(var) + &inner] {
                    if !self.entails(context, &bound, Is::NonNegative) {
                        return self
                            .have(goal, &bound, Is::NonNegative, |search, goal| search.by_sign_of(goal, &inner))
                            .map(Some);
                    }
                }
            }
        }
        Ok(None)
    }

    /// Proves a goal that is linear once the absolute value of `inner` is resolved.
    pub fn by_sign_of(&mut self, goal: &Goal, inner: &Poly) -> Step {
        let cases = self.split(goal, &Fact { poly: inner.clone(), is: Is::NonNegative })?;
        for (case, signed) in cases.iter().zip([inner.clone(), -inner]) {
            let resolved =
                self.step_by(case, Rule::Rewrite(Source::Law(Law::Abs, vec![self.expr(&signed)])), Self::linear)?;
            self.linear(&resolved)?;
        }
        Ok(())
    }

    /// Resolves a fact about a remainder, such as "n is odd", or gives the split that would.
    fn without_remainders(&mut self, goal: &Goal) -> Step<Option<Result<Goal, Split>>> {
        let facts = goal.context.facts.iter().filter(|fact| matches!(fact.is, Is::Zero | Is::NonZero));
        let mut floors =
            facts.flat_map(|fact| fact.poly.vars()).filter_map(|var| Some((var, self.call_of(var, Function::Floor)?)));
        let Some((floor, _)) =
            floors.find(|(_, arguments)| arguments.iter().all(|argument| self.is_polynomial(argument)))
        else {
            return Ok(None);
        };
        let mut sheet = Sheet::of_goal(goal, true);
        Ok(if self.resolve_floor(&mut sheet, floor)? {
            Some(Ok(sheet.goal(goal)))
        } else {
            sheet.split.filter(|split| matches!(split, Split::Residues(..))).map(Err)
        })
    }

    /// Proves the goal as a lemma about other letters: `old` is `in_new` of them, and they take the given values.
    pub fn change_letter(
        &mut self,
        goal: &Goal,
        old: &Name,
        in_new: &Expr,
        new: Vec<(Name, Expr)>,
        integers: Vec<Name>,
        more: Vec<Statement>,
    ) -> Step {
        let renamed = |fact: &Fact| self.kernel.statement(fact).map(|side| side.substitute(old, in_new));
        let hypotheses = goal.context.facts.iter().map(|fact| renamed(fact)).chain(more).collect();
        self.by_lemma(goal, Source::Lemma { integers, hypotheses, conclusion: renamed(&goal.aim), values: new })
    }

    /// Writes a real letter as `period·(q + f)`, with `q` an integer and `0 ≤ f < 1`.
    fn by_fractional_part(&mut self, goal: &Goal, letter: &Name, period: &Rational) -> Step {
        let aim = self.expr(&goal.aim.poly);
        let whole = self.new_letter(&goal.context, "q", &[&aim]);
        let (part, period) = (Expr::from(letter), Expr::number(period));
        let scaled = &part / &period;
        let floor = Expr::call(Function::Floor, [scaled.clone()]);
        let range = vec![Statement::that(&part, Is::NonNegative), Statement::above(&Expr::int(1), &part)];
        let values = vec![(whole.clone(), floor.clone()), (letter.clone(), scaled - floor)];
        let integers = goal.context.integers.iter().chain([&whole]).cloned().collect();
        self.change_letter(goal, letter, &(period * (Expr::from(&whole) + &part)), values, integers, range)
    }
}
