//! Solution sets: the open cases of an analysis, written as a formula and proved equivalent to the question.

use itertools::Itertools;

use super::analysis::{Analysis, Case, Pending};
use super::bounds::{End, are_close};
use super::is_inhabited;
use super::proof::Attempt;
use super::written::complex_values;
use crate::cas::divide;
use crate::prove::search::{NO_METHOD, Search, Step, Stuck};
use crate::prove::{Methods, Solved, Unknown, lowered};
use crate::terms::order::{InOrder, OrderBy};
use crate::trusted::budget::Budget;
use crate::trusted::expr::{Chain, Claim, Condition, Expr, Formula, Function, Kind, Name, Proposition, Relation};
use crate::trusted::kernel::{self, Context, Fact, Goal, Is, Values, part_names};

/// The steps for finding the solutions.
const SOLVING_STEPS: u64 = 20_000_000;

const NO_CLOSED_FORM: Stuck = Stuck::Lacks("no closed form was found for the solutions");

/// The solutions of a claim's formula for some of its letters, within its conditions. Other letters are parameters.
///
/// A letter is real unless it is said to be an integer, or stands where only an integer can.
pub fn solve(claim: &Claim<Formula>, unknowns: &[Name], budget: &Budget) -> Result<Solved, Unknown> {
    solutions(claim, unknowns, budget).map_err(|stuck| stuck.unknown(0, budget))
}

fn solutions(claim: &Claim<Formula>, unknowns: &[Name], budget: &Budget) -> Step<Solved> {
    let mut claim = claim.over_the_reals();
    let is_complex = |claim: &Claim<Formula>, letter: &Name| {
        claim.conditions.contains(&Condition::Is(letter.clone(), Kind::Complex))
    };
    let has_unit = claim.conditions.iter().any(|condition| matches!(condition, Condition::Is(_, Kind::Imaginary)));
    if unknowns.iter().any(|letter| is_complex(&claim, letter)) && !has_unit && !claim.letters().contains("i") {
        claim.conditions.push(Condition::Is("i".into(), Kind::Imaginary));
    }
    let parts = unknowns
        .iter()
        .flat_map(|letter| if is_complex(&claim, letter) { part_names(letter).to_vec() } else { vec![letter.clone()] });
    let real = lowered::real_claim(&claim, false, budget)?;
    let mut search = Search::new(&real.definitions, Methods::All, &budget.at_most(SOLVING_STEPS))?;
    let domain = search.kernel.domain(&real)?;
    let mut analysis = Analysis::new(&mut search, parts.collect(), true);
    let clauses = kernel::clauses(&real.statement.clone().implies(Formula::FALSE))?;
    for clause in &clauses {
        let goal = analysis.search.kernel.clause_goals(&domain, clause)?.pop().ok_or(NO_METHOD)?;
        // That the question means something, as `g ≠ 0` in `x/g = 1`, is taken for granted.
        let granted = goal.context.facts[domain.facts.len()..].iter().filter(|fact| {
            let is_numeric = analysis.search.kernel.atoms.is_closed(&fact.poly);
            clauses.len() == 1
                && !matches!(fact.is, Is::Zero | Is::Integer)
                && !is_numeric
                && !analysis.has_unknown(&fact.poly)
        });
        let granted = granted.map(|fact| (**fact).clone()).collect_vec();
        analysis.provisos.extend(granted);
        analysis.run(&goal)?;
    }
    let mut cases = std::mem::take(&mut analysis.open);
    cases.retain(|case| analysis.is_possible(case));
    if cases.iter().any(|case| !analysis.unsolved(case).is_empty()) {
        return Err(NO_CLOSED_FORM);
    }
    let (mut known, mut provisos) = (domain, Vec::new());
    for fact in analysis.provisos.clone() {
        provisos.extend(analysis.conditions(&mut known, &fact)?);
    }
    for (provisos, solutions) in analysis.answers(&claim, &cases, &known, provisos)? {
        let provided = provisos.into_iter().map(Condition::Holds).collect_vec();
        let equivalence = claim.stating(claim.statement.clone().iff(solutions.clone())).given(provided.clone());
        let equivalence = equivalence.over_the_reals();
        if (provided.is_empty() || is_inhabited(&equivalence, budget) == Some(true))
            && let Ok(theorem) = Attempt::new(&equivalence, budget).and_then(Attempt::finish)
        {
            return Ok(Solved { solutions, theorem, provided });
        }
    }
    Err(Stuck::Lacks("the solutions that were found could not be proved"))
}

/// An interval, or a point, by its ends. An end that is missing is infinite.
type Interval = [Option<End>; 2];

impl Analysis<'_> {
    /// The facts of an open case about its unknowns that are neither values nor bounds.
    pub fn unsolved(&self, case: &Case) -> Vec<Pending> {
        let is_unsolved = |pending: &Pending| self.has_unknown(&pending.fact.poly) && self.bound(pending).is_none();
        case.pending().into_iter().filter(is_unsolved).collect()
    }

    /// False if the facts about numbers and parameters that are left in a case cannot all hold.
    fn is_possible(&mut self, case: &Case) -> bool {
        let facts = case.pending().into_iter().map(|pending| pending.fact).filter(|fact| !self.has_unknown(&fact.poly));
        let mut absurd = case.goal.clone();
        absurd.context.facts = facts.chain(self.provisos.iter().cloned().map(Into::into)).collect();
        absurd.context.facts.iter().all(|fact| self.number(&fact.poly).is_none())
            && self.search.aside(|search| search.by_case_analysis(&absurd)).is_err()
    }

    /// A fact about parameters as plain comparisons, less those that are known. They are known from then on.
    fn conditions(&mut self, known: &mut Context, fact: &Fact) -> Step<Vec<Chain>> {
        let fraction = self.search.fraction(&fact.poly)?;
        let tops = self.search.factor(&fraction.top)?.1.iter().map(|(factor, _)| factor.clone()).collect_vec();
        let mut parts = tops.clone();
        if fact.is != Is::NonZero {
            // `T ≥ 0` for `T/(2π) ≥ 0`
            let mut poly = fact.poly.clone();
            let bottoms = fraction.bottom.iter().map(|(factor, _)| self.search.kernel.atoms.inverse(factor));
            for factor in bottoms.collect::<Result<Vec<_>, _>>()?.into_iter().chain(tops) {
                if self.number(&factor).is_some_and(|value| value.is_positive()) {
                    poly = divide(&poly, &factor).unwrap_or(poly);
                }
            }
            parts = vec![poly];
        }
        let mut chains = Vec::new();
        for poly in parts {
            let goal = Goal::new(known, poly.clone(), fact.is);
            if self.search.aside(|search| search.by_case_analysis(&goal)).is_err() {
                chains.push(self.search.comparison(&poly, fact.is));
                *known = self.search.kernel.assuming(known, &[self.search.kernel.statement(&goal.aim)])?;
            }
        }
        Ok(chains)
    }

    /// Provisos and solution sets to try, plainest first.
    fn answers(
        &mut self,
        claim: &Claim<Formula>,
        cases: &[Case],
        known: &Context,
        provisos: Vec<Chain>,
    ) -> Step<Vec<(Vec<Chain>, Formula)>> {
        let mut cells = Vec::new();
        for case in cases {
            let (mut inner, mut conditions) = (known.clone(), Vec::new());
            for pending in case.pending() {
                if !self.has_unknown(&pending.fact.poly) && pending.fact.is != Is::Integer {
                    conditions.extend(self.conditions(&mut inner, &pending.fact)?);
                }
            }
            cells.push((conditions, self.cell(claim, case)?));
        }
        let size = |(case, _): &(&Case, _)| {
            let values = case.values.iter().in_order_of(|(letter, _)| letter);
            values.map(|(_, value)| self.number(value)).collect_vec()
        };
        let cells = cases.iter().zip(cells).in_order_of(size).map(|(_, cell)| cell).collect_vec();
        let union = |cells: Vec<Vec<Chain>>| {
            Formula::any(cells.into_iter().unique().map(|cell| Formula::all(cell.into_iter().map(Formula::from))))
        };
        let plain = self.intervals(cases).unwrap_or_else(|| union(cells.iter().map(|cell| cell.1.clone()).collect()));
        let is_shared = |condition: &&Chain| cells.iter().all(|(own, _)| own.contains(condition));
        let shared = cells.iter().flat_map(|(conditions, _)| conditions).filter(is_shared).unique();
        let narrower = provisos.iter().chain(shared).cloned().collect();
        let in_cases = union(cells.iter().map(|(conditions, cell)| [&conditions[..], cell].concat()).collect());
        // An odd root needs no sign of its radicand.
        let has_root = plain.sides().flat_map(Expr::walk).any(|part| part.as_call(Function::Root).is_some());
        let is_kept = |chain: &&Chain| !has_root || chain.links().all(|(_, relation, _)| relation == Relation::Ne);
        let fewest = provisos.iter().filter(is_kept).cloned().collect();
        let answers =
            [(fewest, plain.clone()), (provisos.clone(), plain.clone()), (narrower, plain), (provisos, in_cases)];
        Ok(answers.into_iter().unique().collect())
    }

    /// The values and the bounds of the unknowns in one case.
    fn cell(&mut self, claim: &Claim<Formula>, case: &Case) -> Step<Vec<Chain>> {
        let context = &case.goal.context;
        let values = case.values.iter().map(|(letter, value)| (letter.clone(), self.search.written(context, value)));
        let values = complex_values(claim, &values.collect::<Values>()).ok_or(NO_CLOSED_FORM)?;
        let place = |letter: &Name| self.unknowns.iter().position(|unknown| unknown == letter);
        let values = values.into_iter().in_order_of(|(letter, _)| place(letter));
        let mut chains = values.map(|(letter, value)| Chain::new((&letter).into(), Relation::Eq, value)).collect_vec();
        for letter in self.unknowns.clone() {
            let ends = self.tightest(case, &letter);
            chains.extend(self.interval(&letter, &ends));
            for (_, bound) in self.bounds(case, &letter) {
                if self.number(&bound.value).is_none() {
                    let relation = if bound.is_lower { bound.is.relation() } else { bound.is.relation().mirrored() };
                    chains.push(Chain::new((&letter).into(), relation, self.search.written(context, &bound.value)));
                }
            }
        }
        Ok(chains.into_iter().unique().collect())
    }

    fn interval(&mut self, letter: &Name, ends: &Interval) -> Option<Chain> {
        let mut written = |end: &End| self.search.written(&Context::default(), &end.value);
        let below = |end: &End| if end.is_strict { Relation::Lt } else { Relation::Le };
        Some(match ends {
            [Some(low), Some(high)] if are_close(&low.number, &high.number) => {
                Chain::new(letter.into(), Relation::Eq, written(low))
            }
            [Some(low), Some(high)] => {
                Chain { first: written(low), rest: vec![(below(low), letter.into()), (below(high), written(high))] }
            }
            [Some(low), None] => Chain::new(letter.into(), below(low).mirrored(), written(low)),
            [None, Some(high)] => Chain::new(letter.into(), below(high), written(high)),
            [None, None] => return None,
        })
    }

    /// The cases as disjoint intervals in increasing order, if there is one unknown and its values and bounds are numbers.
    fn intervals(&mut self, cases: &[Case]) -> Option<Formula> {
        let letter = self.unknowns.iter().exactly_one().ok()?.clone();
        let mut all: Vec<Interval> = Vec::new();
        for case in cases {
            self.bounds(case, &letter).iter().all(|(_, bound)| self.number(&bound.value).is_some()).then_some(())?;
            all.push(match case.values.first() {
                Some((_, value)) => {
                    let end = End { value: value.clone(), number: self.number(value)?, is_strict: false };
                    [Some(end.clone()), Some(end)]
                }
                None => self.tightest(case, &letter),
            });
        }
        let mut merged: Vec<Interval> = Vec::new();
        all.order_by(|[low, _]| low.as_ref().map(|low| low.number.clone()));
        // Estimates of one number may differ, so an end that is included is moved before one that is not.
        for place in 1..all.len() {
            if let [[Some(before), _], [Some(after), _]] = &all[place - 1..=place]
                && before.is_strict
                && are_close(&before.number, &after.number)
            {
                all.swap(place - 1, place);
            }
        }
        for [low, high] in all {
            match merged.last_mut() {
                Some([_, end]) if touches(end.as_ref(), low.as_ref()) => {
                    *end = end.take().zip(high).map(|(old, new)| {
                        let is_further =
                            if are_close(&old.number, &new.number) { old.is_strict } else { new.number > old.number };
                        if is_further { new } else { old }
                    });
                }
                _ => merged.push([low, high]),
            }
        }
        let gaps = merged.iter().tuple_windows().map(|([_, high], [low, _])| {
            high.as_ref().zip(low.as_ref()).filter(|(high, low)| are_close(&high.number, &low.number))
        });
        let is_unbounded = matches!((merged.first(), merged.last()), (Some([None, _]), Some([_, None])));
        if let Some(gaps) = gaps.collect::<Option<Vec<_>>>().filter(|_| is_unbounded) {
            let missing = gaps.into_iter().map(|(end, _)| self.search.written(&Context::default(), &end.value));
            return Some(Formula::all(missing.map(|value| Chain::new((&letter).into(), Relation::Ne, value).into())));
        }
        Some(Formula::any(merged.iter().filter_map(|ends| self.interval(&letter, ends)).map(Formula::from)))
    }
}

/// Whether an interval that ends here leaves no gap before one that starts there.
fn touches(end: Option<&End>, start: Option<&End>) -> bool {
    end.zip(start).is_none_or(|(end, start)| {
        if are_close(&end.number, &start.number) {
            !(end.is_strict && start.is_strict)
        } else {
            end.number > start.number
        }
    })
}

/// The letters that a formula gives values or bounds, if it does nothing else.
pub(super) fn solved_for(formula: &Formula) -> Option<Vec<Name>> {
    let letters = formula.chains().into_iter().map(|chain| {
        let is_alone = |side: &&Expr| {
            side.as_letter().is_some_and(|letter| chain.sides().filter(|side| side.mentions(letter)).count() == 1)
        };
        let middle = chain.sides().nth(1).filter(|_| chain.rest.len() == 2);
        middle.into_iter().chain(chain.sides()).find(is_alone)?.as_letter().cloned()
    });
    Some(letters.collect::<Option<Vec<_>>>()?.into_iter().unique().collect())
}
