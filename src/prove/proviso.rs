//! Provisos: the real values at which a side is undefined, and what the left side is there.

use std::collections::BTreeSet;

use itertools::Itertools;

use super::check::EXTRA_STEPS;
use super::search::Search;
use super::{Methods, Proviso};
use crate::forms::tidy;
use crate::terms::order::{InOrder, OrderBy};
use crate::trusted::algebra::Poly;
use crate::trusted::budget::Budget;
use crate::trusted::expr::{Chain, Claim, Condition, Expr, FoldKind, Formula, Function, Name, Node, Point, Relation};
use crate::trusted::kernel::{Context, Fact, Goal, Is, Statement};

/// The steps for solving provisos for their letter.
const RANGE_STEPS: u64 = 300_000;

/// Conditions that exclude exactly the points where these goals of definedness fail.
pub(super) fn conditions(
    claim: &Claim,
    customary: &[Name],
    (mut search, goals): (Search, Vec<Goal>),
) -> Option<Vec<Condition>> {
    // A root of unknown degree is taken to need a radicand that is not negative, though an odd one does not.
    let is_open_root = |part: &Expr| part.as_call(Function::Root).is_some_and(|it| it[1].as_number().is_none());
    if claim.expressions().flat_map(Expr::walk).any(is_open_root)
        && crate::sample::test(&claim.clone().into()).fails > 0
    {
        return None;
    }
    let mut known = search.kernel.domain(&claim.with_kinds()).ok()?;
    let (stated, mut conditions) = (known.clone(), Vec::new());
    let reals = &claim.letters() - &claim.integer_letters();
    // What is outside every sum goes first, as it often settles what is inside.
    for goal in goals.iter().filter(|goal| !goal.is_existence).in_order_of(|goal| goal.context.facts.len()) {
        let goal = &search.without_irrational_power(goal, stated.facts.len());
        let mut assumed = goal.clone();
        assumed.context.facts = [&goal.context.facts, &known.facts[stated.facts.len()..]].concat().into();
        if goal.aim.is == Is::Integer
            || (!conditions.is_empty() && search.aside(|search| search.obligation(&assumed)).is_ok())
        {
            continue;
        }
        // Of a square or an absolute value, "positive" is a long way to say "not 0".
        let mut goal = goal.clone();
        if goal.aim.is == Is::NonZero
            || (goal.aim.is == Is::Positive && search.knows(&goal.context, &goal.aim.poly, Is::NonNegative))
        {
            let inner = goal.aim.poly.as_var().and_then(|var| search.call_of(var, Function::Abs)?.pop());
            goal.aim = Fact { poly: inner.unwrap_or(goal.aim.poly), is: Is::NonZero };
        }
        let root = goal
            .aim
            .poly
            .as_var()
            .and_then(|var| search.root_of(var))
            .filter(|_| matches!(goal.aim.is, Is::NonZero | Is::Positive));
        if let Some((radicand, _)) = root {
            goal.aim = Fact { poly: radicand, is: Is::Positive };
        }
        let is_sign = matches!(goal.aim.is, Is::NonZero | Is::NonNegative | Is::Positive);
        if let Some(inner) =
            goal.aim.poly.as_var().and_then(|var| search.call_of(var, Function::Ln)).filter(|_| is_sign)
        {
            goal.aim.poly = inner[0].plus(-1);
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
    // One that the later ones imply goes too, as `cos(arccos x) ≠ 0` does before `x ≠ 0`.
    for place in (0..conditions.len().saturating_sub(1)).rev() {
        let own = &known.facts[stated.facts.len() + place];
        let others = known.keeping(|other, _| other != stated.facts.len() + place);
        let goal = Goal::new(&others, own.poly.clone(), own.is);
        let is_implied = search.entails(&others, &own.poly, own.is)
            || (!search.is_polynomial(&own.poly) && search.aside(|search| search.obligation(&goal)).is_ok());
        if is_implied {
            known = others;
            conditions.remove(place);
        }
    }
    let conditions = as_a_range(&conditions, &reals, &search.budget()).unwrap_or_else(|| made_strict(conditions));
    Some(conditions).filter(|conditions| !conditions.is_empty())
}

/// Inequalities in one real letter, solved: `−1 < x < 1` for `(1 + x)/(1 − x) > 0`, or `|x| ≥ 1` for `x² − 1 ≥ 0`.
fn as_a_range(conditions: &[Condition], reals: &BTreeSet<Name>, budget: &Budget) -> Option<Vec<Condition>> {
    let letter =
        conditions.iter().flat_map(Condition::letters).dedup().exactly_one().ok().filter(|it| reals.contains(it))?;
    let chains = conditions.iter().filter_map(Condition::as_chain).cloned().collect_vec();
    let is_periodic = |part: &Expr| matches!(part.node(), Node::Call(Function::Sin | Function::Cos, _));
    let is_unsolved = |chain: &Chain| chain.first.as_letter().is_none() && chain.rest[0].0 != Relation::Ne;
    (chains.iter().any(is_unsolved) && !chains.iter().flat_map(Chain::sides).flat_map(Expr::walk).any(is_periodic))
        .then_some(())?;
    let question = Claim::new(Formula::And(chains.into_iter().map(Formula::Chain).collect()));
    let solved = super::solve(&question, std::slice::from_ref(&letter), &budget.at_most(RANGE_STEPS)).ok()?;
    let range = match &solved.solutions {
        Formula::Chain(range) if range.links().all(|(_, relation, _)| relation != Relation::Eq) => range.clone(),
        Formula::Or(rays) => {
            let [Formula::Chain(below), Formula::Chain(above)] = &rays[..] else { return None };
            let ((x, down, low), (_, up, high)) = (below.as_link()?, above.as_link()?);
            let is_symmetric = down.mirrored() == up
                && matches!(up, Relation::Gt | Relation::Ge)
                && low.as_number()? == -high.as_number()?;
            is_symmetric.then(|| Chain::new(Expr::call(Function::Abs, [x.clone()]), up, high.clone()))?
        }
        _ => return None,
    };
    Some(vec![Condition::Holds(range)])
}

/// Writes `x ≥ 0` and `x ≠ 0` as `x > 0`.
fn made_strict(conditions: Vec<Condition>) -> Vec<Condition> {
    let has = |left: &Expr, relation, right: &Expr| {
        conditions.contains(&Condition::new(left.clone(), relation, right.clone()))
    };
    let merged = conditions.iter().filter_map(|condition| {
        let strict = match condition.as_chain().and_then(Chain::as_link) {
            Some((left, Relation::Ne, right))
                if [Relation::Ge, Relation::Le, Relation::Gt, Relation::Lt]
                    .iter()
                    .any(|bound| has(left, *bound, right)) =>
            {
                return None;
            }
            Some((left, Relation::Ge, right)) if has(left, Relation::Ne, right) => (left, Relation::Gt, right),
            Some((left, Relation::Le, right)) if has(left, Relation::Ne, right) => (left, Relation::Lt, right),
            _ => return Some(condition.clone()),
        };
        Some(Condition::new(strict.0.clone(), strict.1, strict.2.clone()))
    });
    merged.collect()
}

impl Search {
    /// For `x^π`, the goal that π is an integer where `x < 0` is in effect that `x ≥ 0`.
    fn without_irrational_power(&mut self, goal: &Goal, stated_facts: usize) -> Goal {
        let is_fraction = self.kernel.atoms.is_closed(&goal.aim.poly)
            && self
                .estimate(&goal.aim.poly, &Point::new())
                .is_some_and(|value| (value.to_f64().fract().abs() - 0.5).abs() < 0.4999);
        match &goal.context.facts[stated_facts..] {
            [negative] if goal.aim.is == Is::Integer && is_fraction && negative.is == Is::Positive => {
                Goal::new(&goal.context.keeping(|place, _| place < stated_facts), -&negative.poly, Is::NonNegative)
            }
            _ => goal.clone(),
        }
    }

    /// Polynomials in the claim's own letters that all meet the aim just where the goal holds.
    fn exactly(&mut self, goal: &Goal, stated_facts: usize, stated_integers: &[Name]) -> Option<Vec<Poly>> {
        let mut outer = Context::default();
        (outer.facts, outer.integers) = (goal.context.facts[..stated_facts].into(), stated_integers.into());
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
        letters.order_by(|(letter, (slope, _))| {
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
