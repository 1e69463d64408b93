//! Corrections: a proved claim close to a false one.

use itertools::Itertools;

use super::analysis::has_calculus;
use super::attempt::attempt;
use super::check::with_provisos;
use super::refute::{AtPoint, Refuter};
use super::{Change, Correction, Methods, Side, find};
use crate::calculus::simplified;
use crate::forms::{expanded, factored, tidy};
use crate::sample::compare;
use crate::terms::decimal::{has_decimal, terminating};
use crate::terms::order::{InOrder, OrderBy};
use crate::trusted::algebra::Rational;
use crate::trusted::budget::Budget;
use crate::trusted::expr::{Chain, Claim, Condition, Expr, Function, Kind, Look, Name, Node, Point, Relation};
use crate::trusted::kernel::{Refutation, Value, evaluate, is_in_domain};

/// The points that a candidate must pass before its proof is sought.
const TRIAL_POINTS: usize = 40;

/// The steps for all the candidates, and for the proof of one.
const ALL_STEPS: u64 = 12_000_000;
const PROOF_STEPS: u64 = 3_000_000;

/// Sides larger than this are not searched for a misprint.
const LARGEST_EDITED: usize = 120;

struct Corrector<'a> {
    claim: &'a Claim,
    link: usize,
    /// Points of the domain, each with the values of the two sides of the link.
    trials: Vec<(Point, [Option<Value>; 2])>,
    budget: Budget,
}

pub(super) fn correction(claim: &Claim, refutation: &Refutation, budget: &Budget) -> Option<Correction> {
    let budget = budget.at_most(ALL_STEPS);
    let link = refutation.link();
    let (left, relation, right) = claim.statement.links().nth(link)?;
    let alone = claim.stating(Chain::new(left.clone(), relation, right.clone()));
    if claim.expressions().any(has_calculus) {
        let corrector = Corrector { claim, link, trials: Vec::new(), budget: budget.clone() };
        let found = corrector.by_calculus();
        if found.is_some()
            || claim.expressions().flat_map(Expr::walk).any(|part| matches!(part.node(), Node::Antiderivative(_)))
        {
            return found;
        }
    }
    let mut refuter = Refuter::new(&alone, &budget).ok()?;
    let is_slow = refuter.test_at(refutation.at()) == AtPoint::Beyond;
    // Letters that only other links have keep their values at the counterexample.
    let others = refuter.points(2000).map(|at| refutation.at().clone().into_iter().chain(at).collect());
    let others = others.take(if is_slow { 24 } else { TRIAL_POINTS });
    let points = [refutation.at().clone()].into_iter().chain(others).unique().collect_vec();
    let trials = points.into_iter().map(|at| {
        let values =
            [left, right].map(|side| if let Side::Value(value) = refuter.side(side, &at) { Some(value) } else { None });
        (at, values)
    });
    let corrector = Corrector { claim, link, trials: trials.collect(), budget: budget.clone() };
    let mostly_holds =
        corrector.trials.iter().filter(|(_, values)| holds(values, relation)).count() * 3 >= corrector.trials.len();
    let ways: [&dyn Fn() -> Option<Correction>; 5] = [
        &|| corrector.by_condition(),
        &|| corrector.by_relation(),
        &|| corrector.by_misprint(),
        &|| corrector.by_formula(),
        &|| corrector.by_condition(),
    ];
    let found = ways.iter().skip(usize::from(!mostly_holds)).take(4).find_map(|way| way());
    found.or_else(|| {
        corrector.by_relations(if relation == Relation::Eq && corrector.trials.len() > 1 {
            &[Relation::Le, Relation::Ge]
        } else {
            &[]
        })
    })
}

fn holds(values: &[Option<Value>; 2], relation: Relation) -> bool {
    matches!(values, [Some(left), Some(right)] if compare(left, relation, right).unwrap_or(!matches!(relation, Relation::Ne | Relation::Lt | Relation::Gt)))
}

/// Whether a side is the thing asked about rather than the formula for it.
fn weight(side: &Expr) -> usize {
    let is_asked =
        |part: &&Expr| !part.node().binders().is_empty() || matches!(part.node(), Node::Count(..) | Node::Apply(..));
    side.walk().filter(is_asked).count()
}

impl Corrector<'_> {
    fn relation(&self) -> Relation {
        self.claim.statement.rest[self.link].0
    }

    fn side(&self, which: usize) -> &Expr {
        self.claim.statement.sides().nth(self.link + which).unwrap_or(&self.claim.statement.first)
    }

    /// The side that is likelier to be at fault: the formula, or else the right side.
    fn suspect(&self) -> usize {
        usize::from(weight(self.side(0)) >= weight(self.side(1)) || self.relation() == Relation::Divides)
    }

    fn with_side(&self, which: usize, side: &Expr) -> Claim {
        let mut place = 0..;
        self.claim.stating(
            self.claim.statement.map(|own| if place.next() == Some(self.link + which) { side } else { own }.clone()),
        )
    }

    /// The candidate as a correction, if it has a point and a proof. In a chain, the mended link alone may do.
    fn proved(&self, candidate: &Claim, change: Change) -> Option<Correction> {
        let (left, relation, right) = candidate.statement.links().nth(self.link)?;
        let alone = candidate.stating(Chain::new(left.clone(), relation, right.clone()));
        [candidate, &alone].into_iter().dedup().find_map(|candidate| {
            let budget = self.budget.at_most(PROOF_STEPS);
            let mut refuter = Refuter::new(candidate, &budget).ok()?;
            let keeps_kinds =
                (&candidate.integer_letters() ^ &self.claim.integer_letters()).is_disjoint(&candidate.letters());
            (keeps_kinds && refuter.has_a_point() && refuter.at_first_points().is_none()).then_some(())?;
            let theorem = match change {
                Change::Formula => with_provisos(candidate, &budget).ok()?.theorem,
                _ => attempt(candidate, Methods::All, &budget).ok()?.theorem,
            };
            Some(Correction { theorem, change: change.clone() })
        })
    }

    fn passes(&self, which: usize, side: &Expr, relation: Relation) -> bool {
        let budget = self.budget.at_most(PROOF_STEPS / 30);
        let mut known = self.trials.iter().filter(|(_, values)| values[1 - which].is_some()).peekable();
        let mut undefined = 0;
        known.peek().is_some()
            && known.all(|(at, values)| {
                let mut values = values.clone();
                let was_defined = values[which].is_some();
                values[which] = evaluate(side, &self.claim.definitions, at, 96, &budget).ok();
                undefined += usize::from(values[which].is_none());
                holds(&values, relation)
                    || (values[which].is_none() && !was_defined && undefined * 2 < self.trials.len())
            })
    }

    fn by_relation(&self) -> Option<Correction> {
        use Relation::{Eq, Ge, Gt, Le, Lt, Ne};
        let others: &[Relation] = match self.relation() {
            Lt => &[Eq, Le, Gt],
            Gt => &[Eq, Ge, Lt],
            Le => &[Gt, Ge],
            Ge => &[Lt, Le],
            Ne => &[Eq],
            _ => &[],
        };
        self.by_relations(others)
    }

    fn by_relations(&self, others: &[Relation]) -> Option<Correction> {
        others.iter().filter(|relation| self.trials.iter().all(|(_, values)| holds(values, **relation))).find_map(
            |relation| {
                let mut candidate = self.claim.clone();
                candidate.statement.rest[self.link].0 = *relation;
                self.proved(&candidate, Change::Relation)
            },
        )
    }

    /// One number, sign or letter changed, which keeps the author's own form.
    fn by_misprint(&self) -> Option<Correction> {
        let letters = self.claim.letters().into_iter().collect_vec();
        if self.relation() == Relation::Eq && self.side(self.suspect()).as_number().is_some() {
            return None;
        }
        let sides = [self.suspect(), 1 - self.suspect()].into_iter().take(if letters.is_empty() { 1 } else { 2 });
        sides.filter(|&which| self.side(which).size() <= LARGEST_EDITED).find_map(|which| {
            // Everything divides 0, and 1 divides everything.
            let is_useful = |side: &Expr| {
                self.relation() != Relation::Divides
                    || expanded(side, &self.budget).as_i64().is_none_or(|number| number.abs() > 1)
            };
            let edited = edits(self.side(which), &letters).into_iter().filter(|side| {
                side != self.side(1 - which) && is_useful(side) && self.passes(which, side, self.relation())
            });
            edited.take(3).find_map(|side| self.proved(&self.with_side(which, &side), Change::Formula))
        })
    }

    /// For an equation with calculus on one side: a misprint that testing finds in the other, or else the true value.
    fn by_calculus(&self) -> Option<Correction> {
        let (which, budget) = (self.suspect(), &self.budget);
        let (asked, written) = (self.side(1 - which), self.side(which));
        (self.relation() == Relation::Eq).then_some(())?;
        let seems_true = |side: &Expr| {
            let link = Chain::new(asked.clone(), Relation::Eq, side.clone());
            Refuter::new(&self.claim.stating(link), budget).is_ok_and(|mut refuter| refuter.seems_true())
        };
        // A table of integrals often leaves `a > 0` unsaid.
        let positive =
            self.claim.letters().into_iter().map(|letter| Condition::new((&letter).into(), Relation::Gt, Expr::int(0)));
        let mut positive = positive.filter(|condition| {
            Refuter::new(&self.claim.given([condition.clone()]), budget).is_ok_and(|mut refuter| refuter.seems_true())
        });
        let narrower =
            positive.find_map(|condition| self.proved(&narrowed(self.claim, &condition), Change::Condition(condition)));
        if narrower.is_some() {
            return narrower;
        }
        let is_formula = !written.letters().is_empty() && written.size() <= LARGEST_EDITED;
        let letters = self.claim.letters().into_iter().collect_vec();
        let edited = if is_formula { edits(written, &letters) } else { Vec::new() };
        // An edit such as `3/9`, or one that leaves like terms, is right by luck and is not what the author meant.
        let is_unreduced = |part: &Expr| match part.node() {
            Node::Div(top, bottom) => top.as_number().zip(bottom.as_number()).is_some_and(|(a, b)| !a.gcd(&b).is_one()),
            _ => simplified(part).terms().len() < part.terms().len(),
        };
        let luck = |side: &Expr| side.walk().filter(|part| is_unreduced(part)).count();
        let negated = (is_formula && written.terms().len() == 1).then(|| -written);
        let edited =
            edited.into_iter().chain(negated).filter(|side| seems_true(side) && luck(side) <= luck(written)).take(2);
        let values = std::iter::once_with(|| find::formulas(self.claim, asked, &budget.at_most(PROOF_STEPS))).flatten();
        edited.chain(values).find_map(|side| self.proved(&self.with_side(which, &side), Change::Formula))
    }

    /// The closed form of the other side, or for a divisibility the greatest divisor.
    fn by_formula(&self) -> Option<Correction> {
        let (which, budget) = (self.suspect(), &self.budget);
        if self.relation() == Relation::Divides {
            let values: Option<Vec<&Rational>> =
                self.trials.iter().map(|(_, values)| values[1].as_ref()?.exact()).collect();
            let (values, divisor) = (values?, self.side(0).as_number()?);
            let common = values.iter().fold(Rational::ZERO, |common, value| common.gcd(value));
            let remainder = values
                .iter()
                .map(|value| value.modulo(&divisor))
                .all_equal_value()
                .ok()
                .map(|remainder| self.with_side(1, &(self.side(1) - Expr::number(&remainder))));
            let smaller = (common > Rational::ONE).then(|| self.with_side(0, &Expr::number(&common)));
            return smaller.into_iter().chain(remainder).find_map(|candidate| self.proved(&candidate, Change::Formula));
        }
        let asked = self.side(1 - which);
        let plain = [expanded(asked, budget), factored(asked, budget), tidy(asked, budget)]
            .into_iter()
            .filter(|_| weight(asked) == 0 && !asked.letters().is_empty());
        let mut formulas =
            plain.chain(find::formulas(self.claim, asked, &budget.at_most(PROOF_STEPS))).unique().collect_vec();
        // A product was meant as a factorisation, and a sum as an expansion.
        let is_sum = |side: &Expr| side.terms().len() > 1;
        formulas.order_by(|formula| weight(asked) == 0 && is_sum(formula) != is_sum(self.side(which)));
        let is_new = |formula: &Expr| {
            self.relation() == Relation::Eq && formula != asked && self.passes(which, formula, Relation::Eq)
        };
        let is_decimal = has_decimal(self.side(which));
        let as_written = |formula: Expr| {
            formula.as_number().filter(|_| is_decimal).and_then(|it| terminating(&it)).unwrap_or(formula)
        };
        formulas
            .into_iter()
            .map(as_written)
            .filter(is_new)
            .find_map(|formula| self.proved(&self.with_side(which, &formula), Change::Formula))
    }

    /// The condition that keeps the most points, among those that keep no failing one.
    fn by_condition(&self) -> Option<Correction> {
        let integers = self.claim.integer_letters();
        let mut candidates = find::convergence_conditions(self.claim, &self.budget);
        let failing =
            self.trials.iter().filter(|(_, values)| !holds(values, self.relation())).map(|(at, _)| at).collect_vec();
        for letter in self.claim.letters() {
            let (own, values) = (Expr::from(&letter), failing.iter().map(|at| &at[&letter]).collect_vec());
            let (least, greatest) = (*values.iter().min()?, *values.iter().max()?);
            let at = |relation, value: &Rational| Condition::new(own.clone(), relation, Expr::number(value));
            if integers.contains(&letter) {
                candidates.extend([
                    at(Relation::Ge, &(greatest + Rational::ONE)),
                    at(Relation::Ne, least),
                    at(Relation::Le, &(least - Rational::ONE)),
                ]);
                candidates.extend([Kind::Even, Kind::Odd].map(|kind| Condition::Is(letter.clone(), kind)));
            } else {
                candidates.extend([
                    at(Relation::Ne, least),
                    at(Relation::Ge, &-Rational::ONE),
                    at(Relation::Ge, &Rational::ZERO),
                    at(Relation::Gt, &Rational::ZERO),
                    at(Relation::Le, &Rational::ZERO),
                ]);
                candidates.extend([at(Relation::Ge, &Rational::ONE), at(Relation::Gt, &Rational::ONE)]);
            }
            candidates.extend(self.claim.letters().iter().filter(|other| **other != letter).flat_map(|other| {
                [Relation::Ge, Relation::Gt].map(|relation| Condition::new(own.clone(), relation, other.into()))
            }));
        }
        let keeps = |condition: &Condition, at: &Point| {
            self.budget.spend(at.len() as u64).is_ok()
                && is_in_domain(&self.claim.given([condition.clone()]), at, &self.budget)
        };
        // A condition that leaves one of its letters only a value or two would say nothing.
        let kept = |condition: &Condition| {
            let points = self.trials.iter().map(|(at, _)| at).filter(|at| keeps(condition, at)).collect_vec();
            let is_varied =
                condition.letters().iter().all(|letter| points.iter().map(|at| &at[letter]).unique().count() > 2);
            if is_varied { points.len() } else { 0 }
        };
        let sound = candidates.into_iter().filter(|condition| !failing.iter().any(|at| keeps(condition, at)));
        let ranked = sound.map(|condition| (kept(&condition), condition)).filter(|(kept, _)| *kept > 0);
        ranked
            .in_order_of(|(kept, _)| std::cmp::Reverse(*kept))
            .take(4)
            .find_map(|(_, condition)| self.proved(&narrowed(self.claim, &condition), Change::Condition(condition)))
    }
}

/// The claim under one more condition, less a plain bound that the new one replaces.
fn narrowed(claim: &Claim, condition: &Condition) -> Claim {
    let start = |condition: &Condition| {
        let (letter, relation, bound) = condition.as_chain()?.as_link()?;
        Some((letter.as_letter()?.clone(), bound.as_number()?))
            .filter(|_| matches!(relation, Relation::Ge | Relation::Gt))
    };
    let mut narrowed = claim.given([condition.clone()]);
    let is_replaced =
        |old: &Condition| start(old).zip(start(condition)).is_some_and(|(old, new)| old.0 == new.0 && old.1 < new.1);
    narrowed.conditions.retain(|old| !is_replaced(old));
    narrowed
}

/// The expression with one thing changed, in every way that a misprint might have changed it.
fn edits(expr: &Expr, letters: &[Name]) -> Vec<Expr> {
    let mut all = match expr.node() {
        Node::Number(value) if value.is_integer() => {
            let near = [1, -1, 2, -2]
                .map(|step| value + Rational::from(step))
                .into_iter()
                .chain([value * Rational::from(2), value / Rational::from(2)]);
            near.chain((0..10).map(Rational::from))
                .filter(|near| near.is_integer() && near.is_positive() && near != value)
                .unique()
                .map(|near| Expr::number(&near))
                .collect()
        }
        Node::Letter(name) => {
            letters.iter().filter(|other| *other != name).map(Expr::from).chain([expr.plus(1), expr.plus(-1)]).collect()
        }
        Node::Add(terms) => {
            let flipped = |term: &Expr| if let Node::Neg(inner) = term.node() { inner.clone() } else { -term };
            let with = |place: usize, new: Option<Expr>| {
                Expr::add_all(terms[..place].iter().cloned().chain(new).chain(terms[place + 1..].iter().cloned()))
            };
            (1..terms.len()).flat_map(|place| [with(place, Some(flipped(&terms[place]))), with(place, None)]).collect()
        }
        Node::Neg(inner) | Node::Pow(inner, _) => vec![inner.clone()],
        Node::Call(Function::Floor, arguments) => vec![Expr::call(Function::Ceil, arguments.clone())],
        Node::Call(Function::Ceil, arguments) => vec![Expr::call(Function::Floor, arguments.clone())],
        _ => Vec::new(),
    };
    // The terms of a series with dots are what the author saw, so they stay.
    if matches!(expr.look(), Look::Dots { .. }) || matches!(expr.node(), Node::Count(..)) {
        return all;
    }
    let inner = expr.as_fold().map_or(letters.to_vec(), |fold| letters.iter().chain([&fold.index]).cloned().collect());
    for (place, child) in expr.children().into_iter().enumerate() {
        for edited in edits(child, if place == 2 { &inner } else { letters }) {
            let mut places = 0..;
            all.push(expr.map_children(|own| if places.next() == Some(place) { &edited } else { own }.clone()));
        }
    }
    all.order_by(|edited| edited.size().abs_diff(expr.size()) > 1);
    all
}
