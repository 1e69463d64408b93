//! Provisos: the real values at which a side is undefined, and what the left side is there.

use itertools::Itertools;

use super::check::EXTRA_STEPS;
use super::search::Search;
use super::{Methods, Proviso};
use crate::forms::tidy;
use crate::trusted::algebra::Poly;
use crate::trusted::budget::Budget;
use crate::trusted::expr::{Chain, Claim, Condition, Expr, FoldKind, Function, Name, Relation};
use crate::trusted::kernel::{Context, Fact, Goal, Is, Statement};

/// Conditions that exclude exactly the points where these goals of definedness fail.
pub(super) fn conditions(
    claim: &Claim,
    customary: &[Name],
    (mut search, goals): (Search, Vec<Goal>),
) -> Option<Vec<Condition>> {
    let mut known = search.kernel.domain(&claim.with_kinds()).ok()?;
    let (stated, mut conditions) = (known.clone(), Vec::new());
    let reals = &claim.letters() - &claim.integer_letters();
    // What is outside every sum goes first, as it often settles what is inside.
    for goal in goals.iter().filter(|goal| !goal.is_existence).sorted_by_key(|goal| goal.context.facts.len()) {
        let mut assumed = goal.clone();
        assumed.context.facts.extend(known.facts[stated.facts.len()..].iter().cloned());
        if goal.aim.is == Is::Integer
            || (!conditions.is_empty() && search.aside(|search| search.obligation(&assumed)).is_ok())
        {
            continue;
        }
        // Of a square or an absolute value, "positive" is a long way to say "not 0".
        let mut goal = goal.clone();
        if goal.aim.is == Is::Positive && search.knows(&goal.context, &goal.aim.poly, Is::NonNegative) {
            let inner = goal.aim.poly.as_var().and_then(|var| search.call_of(var, Function::Abs)?.pop());
            goal.aim = Fact { poly: inner.unwrap_or(goal.aim.poly), is: Is::NonZero };
        }
        let Some(excluded) = search.exactly(&goal, stated.facts.len(), &stated.integers) else { continue };
        for poly in excluded {
            if search.knows(&known, &poly, goal.aim.is) {
                continue;
            }
            reals.iter().chain(customary).any(|letter| search.mentions(&poly, letter)).then_some(())?;
            conditions.push(Condition::Holds(search.comparison(&poly, goal.aim.is)));
            known = search.kernel.assuming(&known, &[Statement::that(&search.expr(&poly), goal.aim.is)]).ok()?;
        }
    }
    Some(conditions).filter(|conditions| !conditions.is_empty())
}

impl Search {
    /// Polynomials in the claim's own letters that all meet the aim just where the goal holds.
    fn exactly(&mut self, goal: &Goal, stated_facts: usize, stated_integers: &[Name]) -> Option<Vec<Poly>> {
        let mut outer = Context::default();
        (outer.facts, outer.integers) = (goal.context.facts[..stated_facts].to_vec(), stated_integers.to_vec());
        let aim = &goal.aim.poly;
        match (&goal.context.integers[stated_integers.len()..], &goal.context.facts[stated_facts..]) {
            ([], facts) if facts.iter().all(|fact| self.entails(&outer, &fact.poly, fact.is)) => {}
            ([index], [from, to]) => {
                let k = Poly::var(self.letter_var(index).ok()?);
                let (low, high) = (&k - &from.poly, &to.poly + &k);
                if self.mentions(aim, index) && goal.aim.is == Is::NonZero {
                    let [low, high, body] = [&low, &high, aim].map(|poly| self.expr(poly));
                    return Some(vec![self.normal(&Expr::fold(FoldKind::Product, index, &low, &high, &body)).ok()?]);
                }
                if self.mentions(aim, index) || !self.entails(&outer, &(high - low), Is::NonNegative) {
                    return None;
                }
            }
            _ => return None,
        }
        let power = aim.as_var().and_then(|var| self.power_of(var)).filter(|_| goal.aim.is == Is::NonZero);
        let base = power.filter(|(_, exponent)| self.entails(&outer, exponent, Is::Positive)).map(|(base, _)| base);
        let aim = base.as_ref().unwrap_or(aim);
        let top = self.fraction(aim).ok()?.top;
        let is_plain = goal.aim.is == Is::NonZero && self.is_polynomial(&top);
        Some(if is_plain {
            self.factor(&top).ok()?.1.iter().map(|(factor, _)| factor.clone()).collect()
        } else {
            vec![aim.clone()]
        })
    }

    /// `poly ≠ 0`, `≥ 0` or `> 0` as one would write it: `r ≠ 1`, `a ≠ b`, `x ≤ 5`.
    pub(super) fn comparison(&self, poly: &Poly, is: Is) -> Chain {
        let written = |poly: &Poly| tidy(&self.expr(poly), &self.budget());
        let mut letters = poly
            .vars()
            .into_iter()
            .filter_map(|var| Some((self.letter_of(var)?, self.linear_in(poly, var)?)))
            .collect_vec();
        letters.sort_by_key(|(letter, (slope, _))| {
            (
                poly.vars().len() > 1 && slope.is_negative() && is != Is::NonZero,
                ("i"..="n").contains(&&**letter),
                letter.clone(),
            )
        });
        let Some((letter, (slope, rest))) = letters.into_iter().next() else {
            return Chain::new(written(poly), is.relation(), Expr::int(0));
        };
        let relation = match (is.relation(), slope.is_negative()) {
            (Relation::Ge, true) => Relation::Le,
            (Relation::Gt, true) => Relation::Lt,
            (relation, _) => relation,
        };
        Chain::new(Expr::from(&letter), relation, written(&rest.scaled(&-slope.recip())))
    }
}

/// The proviso, with the proved value of the left side at the value that it excludes.
pub(super) fn with_excluded_cases(claim: &Claim, condition: Condition, budget: &Budget) -> Proviso {
    let excluded = condition.as_chain().and_then(Chain::as_link).and_then(|(letter, relation, value)| {
        let name = letter.as_letter().filter(|_| relation == Relation::Ne)?;
        let (case, budget) = (Chain::new(letter.clone(), Relation::Eq, value.clone()), budget.at_most(EXTRA_STEPS));
        let there = claim.given([Condition::Holds(case.clone())]);
        let left = &claim.statement.first;
        let mut formulas =
            super::find::formulas(&there, left, &budget).into_iter().map(|formula| formula.substitute(name, value));
        let is_proved = |formula: &Expr| {
            super::prove(&there.stating(Chain::new(left.clone(), Relation::Eq, formula.clone())), Methods::All, &budget)
                .is_ok()
        };
        Some((case, formulas.find(is_proved)?))
    });
    Proviso { condition, excluded: excluded.into_iter().collect() }
}
