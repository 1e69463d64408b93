//! Induction: the base cases, the assumption, the aim, and the step of an equation or an inequality.

mod divisibility;
mod finish;
mod iteration;
mod plan;

use itertools::Itertools;

use super::{Outcome, signs};
use crate::explain::link::{Link, Range};
use crate::explain::rewrite::{Move, end_of};
use crate::explain::sheet::Sheet;
use crate::explain::wording::{Phrase, Say, say};
use crate::output::render::{Line, Step};
use crate::terms::links::{equation, setting};
use crate::terms::tree::{has_call, has_fold, is_sequence, rewritten};
use crate::trusted::expr::{Chain, Condition, Expr, Fold, FoldKind, Function, Look, Name, Node, Relation};
pub use iteration::write as by_iteration;
use plan::Plan;

/// The most further base cases, for an inequality whose step works only from a later start.
const EXTRA_BASE_CASES: i64 = 3;

/// An induction on `range.letter`, whose step starts from `k`.
struct Induction<'a> {
    link: &'a Link,
    range: &'a Range,
    k: Name,
    /// How many base cases come before the first value of `k`.
    extra: i64,
}

pub fn write(sheet: &mut Sheet, link: &Link) -> Outcome {
    if let Some(division) = divisibility::for_remainder(sheet, link) {
        sheet.say(say!(SameAsSaying, sheet.language.clause(&division.statement())));
        return write(sheet, &division);
    }
    if let Some(in_sums) = with_harmonic_sums(sheet, link) {
        sheet.say(say!(SameAsSaying, in_sums.statement()));
        return write(sheet, &in_sums);
    }
    // A step from `≠` to `≠` would need both sides to change alike.
    (link.relation != Relation::Ne).then_some(())?;
    let links =
        if link.relation == Relation::Divides { vec![link.clone()] } else { vec![link.clone(), link.flipped()] };
    let extras = if link.is_inequality() { 0..=EXTRA_BASE_CASES } else { 0..=0 };
    let ranges = sheet.ranges(link);
    let written = itertools::iproduct!(&ranges, &links, extras).find_map(|(range, link, extra)| {
        sheet.attempt(|sheet| {
            let k = sheet.fresh_integer(&["k", "m", "p", "j", "N"], &link.sides().map(without_dots).each_ref());
            let link = &link.map(|side| with_other_index(side, &k));
            Induction { link, range, k, extra }.write(sheet)
        })
    });
    written.or_else(|| strengthened(sheet, link, ranges.first()?))
}

/// The link with `H(2ⁿ)` as a sum, to which the step can add a whole block of terms.
fn with_harmonic_sums(sheet: &Sheet, link: &Link) -> Option<Link> {
    let as_sum = |part: &Expr| {
        let [high] = part.as_call(Function::Harmonic)? else { return None };
        let index = Expr::fresh_name("j", |name| link.sides().iter().any(|side| side.mentions(name)));
        let is_steep = high.letters().iter().any(|letter| sheet.algebra.linear(high, letter).is_none());
        is_steep.then(|| Expr::fold(FoldKind::Sum, &index, &Expr::int(1), high, &(Expr::int(1) / Expr::from(&index))))
    };
    link.parts().any(|part| as_sum(part).is_some()).then(|| link.map(|side| rewritten(side, &mut |it| as_sum(it))))
}

/// The side less its sums with dots, whose index the reader never sees.
fn without_dots(side: &Expr) -> Expr {
    rewritten(side, &mut |part| matches!(part.look(), Look::Dots { .. }).then(|| Expr::int(0)))
}

/// The side with that hidden index renamed, where it is the letter of the step.
fn with_other_index(side: &Expr, k: &Name) -> Expr {
    rewritten(side, &mut |part| {
        let fold = part.as_fold().filter(|fold| fold.index == *k)?;
        let index = Expr::fresh_name("j", |name| name == &**k || part.mentions(name));
        Some(
            Expr::from(Fold { body: fold.term(&(&index).into()), index, ..fold.clone() })
                .with_look(part.look().clone()),
        )
    })
}

impl Induction<'_> {
    /// `k`, `k + 1` and so on.
    fn value(&self, steps: i64) -> Expr {
        Expr::from(&self.k).plus(steps * self.range.stride)
    }

    fn link_at(&self, sheet: &Sheet, steps: i64) -> Link {
        let value = self.value(steps);
        let at = |side: &Expr| {
            if steps == 0 {
                side.substitute(&self.range.letter, &value)
            } else {
                sheet.algebra.at(side, &self.range.letter, &value)
            }
        };
        self.link.map(at)
    }

    fn base_value(&self, sheet: &Sheet, steps: i64) -> Expr {
        sheet.algebra.index(&self.range.first.plus(steps * self.range.stride))
    }

    /// Trades the conditions on the letter for those on `k`, and gives them.
    fn enter_step(&self, sheet: &mut Sheet) -> Vec<Condition> {
        let letter = &self.range.letter;
        let mut conditions = vec![Condition::new(self.value(0), Relation::Ge, self.base_value(sheet, self.extra))];
        for condition in sheet.scope.conditions.iter().filter(|it| it.letters().contains(letter)) {
            match condition {
                Condition::Is(_, kind) if self.range.stride > 1 => {
                    conditions.push(Condition::Is(self.k.clone(), *kind))
                }
                Condition::Holds(chain) if is_upper_bound(sheet, chain, letter) => {
                    conditions.push(Condition::Holds(chain.map(|side| sheet.algebra.at(side, letter, &self.value(1)))));
                }
                _ => {}
            }
        }
        sheet.scope.conditions.retain(|it| !it.letters().contains(letter));
        sheet.scope.conditions.extend(conditions.iter().cloned());
        conditions
    }

    fn settings(&self, sheet: &Sheet, values: impl IntoIterator<Item = Expr>) -> Line {
        sheet.language.listed(values.into_iter().map(|value| setting(&self.range.letter, &value)))
    }

    fn write(&self, sheet: &mut Sheet) -> Outcome {
        let plans = sheet.attempt(|sheet| {
            self.enter_step(sheet);
            Some(plan::plans(sheet, self))
        })?;
        plans.iter().find_map(|plan| sheet.attempt(|sheet| self.write_by(sheet, plan)))
    }

    fn write_by(&self, sheet: &mut Sheet, plan: &Plan) -> Outcome {
        let is_division = self.link.relation == Relation::Divides;
        let needed = if is_division { divisibility::prepare(sheet, self, plan)? } else { None };
        let bases = (0..self.extra + plan.order).map(|steps| self.base_value(sheet, steps)).collect_vec();
        for value in &bases {
            sheet.say(say!(BaseCase, setting(&self.range.letter, value)));
            sheet.check_at(self.link, &self.range.letter, value)?;
        }
        let conditions = self.enter_step(sheet);
        let assumed = self.settings(sheet, (0..plan.order).map(|steps| self.value(steps)));
        let next = self.settings(sheet, [self.value(plan.order)]);
        sheet.say(say!(Assume, &assumed, sheet.language.conditions(&conditions)));
        if is_division {
            divisibility::step(sheet, self, plan, needed)?;
        } else {
            self.step(sheet, plan, &next)?;
        }
        let from = if self.extra > 0 { sheet.line(say!(Where, &assumed, &conditions[0])) } else { assumed };
        Some(say!(ByInduction, self.settings(sheet, bases), from, next))
    }

    fn step(&self, sheet: &mut Sheet, plan: &Plan, next: &Line) -> Option<()> {
        let assumed = (0..plan.order).map(|steps| self.link_at(sheet, steps)).collect_vec();
        let aim = self.link_at(sheet, plan.order);
        let shown =
            |statement: Chain| statement.as_link().map(|(left, relation, right)| Step::new(left, relation, right));
        for link in &assumed {
            sheet.show(shown(link.statement())?, say!(Nothing));
        }
        sheet.say(say!(Aim, next));
        sheet.show(shown(aim.statement())?, say!(Nothing));

        let given = assumed.iter().map(|link| Condition::Holds(link.statement())).collect();
        let to = plan.filled(assumed.iter().map(|link| &link.right));
        let mut moves = plan.moves.clone();
        moves.push(Move { relation: self.link.relation, to, reason: self.use_of_assumption(sheet, plan), given });
        moves.extend(finish::block_bounded(sheet, &end_of(&aim.left, &moves), &aim));
        let reached = end_of(&aim.left, &moves);
        let onward = self
            .onward(sheet, &reached, &aim, plan.order)
            .or_else(|| finish::with_room_to_spare(sheet, &reached, &aim));
        let is_finished = onward.is_some();
        moves.extend(onward.unwrap_or_default());
        if !is_finished && self.link.is_equation() {
            return None;
        }

        let [label, _] = sheet.labels(self.link);
        sheet.say(say!(InductiveStep, next));
        match moves.split_first().filter(|_| matches!(aim.left.look(), Look::Dots { .. }) && plan.moves.len() == 1) {
            // With dots, the sum that shows its last two terms is the sum itself.
            Some((first, rest)) => {
                sheet.state_as(
                    Step::new(label, Relation::Eq, &first.to),
                    say!(Nothing),
                    &equation(&aim.left, &first.to),
                )?;
                sheet.go_on(&first.to, rest)?;
            }
            None => sheet.chain(Some(label), &aim.left, &moves)?,
        }
        if is_finished {
            return Some(());
        }
        let rest = Link::new(sheet.algebra.tidy(&reached), aim.weak_relation(), aim.right.clone());
        sheet.say(say!(Remains, rest.statement()));
        signs::compare(sheet, &rest)?;
        sheet.assert(say!(SoAndHence, rest.statement(), aim.statement()), &rest.statement())
    }

    /// Why the assumption may be put in: an inequality also needs what is around it to keep its direction.
    fn use_of_assumption(&self, sheet: &Sheet, plan: &Plan) -> Phrase {
        let sign = if self.link.is_strict() { Relation::Gt } else { Relation::Ge };
        match &plan.multiplier {
            _ if !self.link.is_inequality() => say!(ByAssumption),
            Some(factor) if factor.as_number().is_none() => {
                say!(ByAssumptionSince, Chain::new(factor.clone(), sign, Expr::int(0)))
            }
            _ if plan.is_under_function() => say!(ByAssumptionSince, sheet.line(say!(IsIncreasing))),
            _ => say!(ByAssumption),
        }
    }

    /// The equal lines from what the assumption gives to the aim.
    fn onward(&self, sheet: &mut Sheet, reached: &Expr, aim: &Link, order: i64) -> Option<Vec<Move>> {
        let mut moves = sheet.bridge(reached, &aim.right).or_else(|| {
            self.link.is_equation().then_some(())?;
            let in_sums = sheet.attempt(|sheet| finish::through_sums(sheet, reached, &aim.right));
            in_sums.or_else(|| finish::through_lemma(sheet, reached, &aim.right))
        })?;
        let letter = &self.range.letter;
        let hides_letter = |part: &Expr| match part.node() {
            Node::Pow(_, exponent) => exponent.mentions(letter),
            Node::Call(..) | Node::Apply(..) | Node::Fold(_) => true,
            _ => false,
        };
        if self.link.right.mentions(letter) && !self.link.right.has(hides_letter) {
            let next = self.value(order);
            moves.push(Move::equal(self.link.right.substitute(letter, &next), say!(FormulaAt, setting(letter, &next))));
        }
        Some(moves)
    }
}

fn is_upper_bound(sheet: &Sheet, chain: &Chain, letter: &Name) -> bool {
    chain.links().any(|(left, relation, right)| {
        let slope = sheet.algebra.linear(&(left - right), letter).map(|(slope, _)| slope.is_positive());
        slope == Some(matches!(relation, Relation::Le | Relation::Lt))
    })
}

/// A sum that stays below a constant gives the assumption nothing to work with, so a sharper bound is proved first.
fn strengthened(sheet: &mut Sheet, link: &Link, range: &Range) -> Outcome {
    let n = Expr::from(&range.letter);
    let is_open = has_fold(&link.left) || link.left.has(is_sequence) || has_call(&link.left, &[Function::Harmonic]);
    (link.is_inequality() && is_open && sheet.scope.depth == 0).then_some(())?;
    let two = Expr::int(2);
    let shrinking = [n.clone(), n.plus(1), &two * &n, &two * n.pow(&two), two.pow(&n.plus(-1)), two.pow(&n)];
    let (relation, sign) =
        if matches!(link.relation, Relation::Lt | Relation::Le) { (Relation::Le, -1) } else { (Relation::Ge, 1) };
    let exact = sheet.closed_form(&link.left).map(|form| (Relation::Eq, form));
    let margins = shrinking.iter().filter(|_| !link.right.mentions(&range.letter));
    let bounds =
        margins.map(|size| (relation, &link.right + sheet.algebra.tidy(&(Expr::int(sign) / size)))).collect_vec();
    exact.into_iter().chain(bounds).find_map(|(relation, bound)| {
        sheet.attempt(|sheet| {
            sheet.lemma(&Chain::new(link.left.clone(), relation, bound.clone()))?;
            let rest = Link { left: bound, is_flipped: false, ..link.clone() };
            sheet.say(say!(Remains, rest.statement()));
            signs::compare(sheet, &rest)?;
            Some(say!(Hence))
        })
    })
}
