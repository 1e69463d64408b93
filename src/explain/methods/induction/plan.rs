//! How the next case is written in terms of those that are assumed.

use itertools::Itertools;

use super::Induction;
use crate::explain::methods::binomial;
use crate::explain::rewrite::{Move, Ring, Route, end_of};
use crate::explain::sheet::Sheet;
use crate::explain::wording::{Say, say};
use crate::terms::order::InOrder;
use crate::terms::tree::{has_fold, is_sequence, outer_folds, replace, rewritten, sum_of};
use crate::trusted::expr::{Expr, Fold, FoldKind, Look, Name, Node, Relation};

/// The most terms that one step adds to, or takes from, an end of a sum.
const END_TERMS: i64 = 4;

pub struct Plan {
    /// How many cases are assumed.
    pub order: i64,
    /// From the next case of the side that is worked on, to the pattern with the assumed cases in it.
    pub moves: Vec<Move>,
    /// The next case, with a [`gap`] for each assumed one.
    pattern: Expr,
    /// Where the pattern is `multiplier·gap + rest`.
    pub multiplier: Option<Expr>,
    pub rest: Expr,
}

fn gap(case: usize) -> Expr {
    Expr::letter(&format!("#{case}"))
}

impl Plan {
    /// The pattern with a value for each assumed case.
    pub fn filled<'a>(&self, values: impl IntoIterator<Item = &'a Expr>) -> Expr {
        values
            .into_iter()
            .enumerate()
            .fold(self.pattern.clone(), |pattern, (case, value)| replace(&pattern, &gap(case), value))
    }

    /// Whether an assumed case stands under a root, a logarithm or a power.
    pub fn is_under_function(&self) -> bool {
        let has_gap = |part: &Expr| part.has(|inner| *inner == gap(0));
        self.pattern.has(|part| matches!(part.node(), Node::Call(..) | Node::Pow(..)) && has_gap(part))
    }

    fn new(order: i64, moves: Vec<Move>, pattern: Expr) -> Self {
        Self { order, moves, pattern, multiplier: None, rest: Expr::int(0) }
    }
}

/// The ways to take the step, the neatest first.
pub fn plans(sheet: &Sheet, induction: &Induction) -> Vec<Plan> {
    let side = |steps| {
        let link = induction.link_at(sheet, steps);
        if link.relation == Relation::Divides { link.right } else { link.left }
    };
    if !side(0).mentions(&induction.k) {
        return Vec::new();
    }
    let mut plans =
        Vec::from_iter(by_recurrence(sheet, &side).filter(|_| induction.link.relation != Relation::Divides));
    plans.extend(by_multiple(sheet, induction, &side(0), &side(1)).unwrap_or_default());
    if induction.link.relation == Relation::Divides {
        plans.extend(by_tower(sheet, &side(0), &side(1)));
    }
    if induction.link.is_equation() && side(0).has(is_sequence) {
        plans.extend(by_recurrence_in_sum(sheet, induction, &side).or_else(|| by_two_cases(sheet, induction, &side)));
    }
    plans
}

/// The side is a number away from a tower such as `3^(2ᵏ)`, whose next value is a power of this one.
fn by_tower(sheet: &Sheet, now: &Expr, next: &Expr) -> Option<Plan> {
    let ([tower, offset], [higher, _]) = (now.terms(), next.terms()) else { return None };
    let (Node::Pow(_, exponent), Node::Pow(_, next_exponent)) = (tower.node(), higher.node()) else { return None };
    let power = Expr::int(sheet.algebra.simplest(&(next_exponent / exponent)).as_i64()?);
    let raised = |base: &Expr| sum_of([base.pow(&power), offset.clone()]);
    let solved = sum_of([gap(0), Expr::number(&-offset.as_number()?)]);
    Some(Plan::new(1, vec![Move::equal(raised(tower), say!(IndexLaw))], raised(&solved)))
}

/// The side is a term of a sequence, and its recurrence has no other sequence in it.
fn by_recurrence(sheet: &Sheet, side: &impl Fn(i64) -> Expr) -> Option<Plan> {
    let order = sheet.order(&side(1)).filter(|order| *order > 0 && is_sequence(&side(0)))?;
    let unfolded = sheet.unfolded(&side(order))?;
    let case_of = |part: &Expr| (0..order).position(|steps| sheet.algebra.equal(part, &side(steps)));
    let pattern = rewritten(&unfolded, &mut |part| is_sequence(part).then(|| case_of(part).map(gap))?);
    let is_closed = !pattern.has(|part| matches!(part.node(), Node::Apply(..)) || is_sequence(part) && order > 1);
    is_closed.then(|| Plan::new(order, vec![Move::equal(unfolded, say!(Recurrence))], pattern))
}

/// The side is a sum such as `Σ aⱼFₙ₋ⱼ`, whose term obeys Fibonacci's recurrence as `n` grows.
fn by_recurrence_in_sum(sheet: &Sheet, induction: &Induction, side: &impl Fn(i64) -> Expr) -> Option<Plan> {
    let (algebra, sums) = (&sheet.algebra, [0, 1, 2].map(side));
    let [now, next, last] = [sums[0].as_fold()?, sums[1].as_fold()?, sums[2].as_fold()?];
    let moving = last.body.walk().filter(|part| is_sequence(part) && part.mentions(&induction.k));
    let term = moving.exactly_one().ok().filter(|_| last.kind == FoldKind::Sum && now.low == last.low)?;
    let unfolded = replace(&last.body, term, &sheet.unfolded(term)?);
    algebra.equal(&unfolded, &(&next.body + &now.body)).then_some(())?;

    let short = |body: &Expr| Expr::from(Fold { body: body.clone(), ..now.clone() });
    let beyond = |fold: &Fold| {
        let count = algebra.gap(&fold.high, &now.high).filter(|count| (0..=END_TERMS).contains(count))?;
        Some(sum_of((1..=count).map(|step| algebra.term_at(fold, &now.high.plus(step)))))
    };
    let ends = beyond(last)?;
    let rest = algebra.simplest(&(&ends - beyond(next)?));
    let moves = vec![
        Move::equal(sum_of([short(&last.body), ends.clone()]), say!(EndTerms)),
        Move::equal(sum_of([short(&unfolded), ends.clone()]), say!(Recurrence)),
        Move::equal(sum_of([short(&next.body), sums[0].clone(), ends]), say!(SplitSum)),
        Move::equal(sum_of([sums[1].clone(), sums[0].clone(), rest.clone()]), say!(BringOut, &sums[1])),
    ];
    Some(Plan::new(2, moves, sum_of([gap(1), gap(0), rest])))
}

/// The next case is a multiple of this one, and something more.
fn by_multiple(sheet: &Sheet, induction: &Induction, now: &Expr, next: &Expr) -> Option<Vec<Plan>> {
    let (algebra, k) = (&sheet.algebra, &induction.k);
    let mut moves: Vec<Move> = Vec::new();
    for (earlier, later) in
        outer_folds(now).into_iter().zip(outer_folds(next)).filter(|(earlier, _)| earlier.mentions(k))
    {
        for step in peeled(sheet, earlier, later)?.into_iter() {
            let before =
                moves.iter().rev().map(|step| &step.to).chain([next]).find(|line| line.has(|part| part == later))?;
            let line = replace(before, later, &step.to);
            moves.retain(|own| own.reason.say != step.reason.say);
            moves.push(Move::equal(line, step.reason));
        }
    }
    let peeled = end_of(next, &moves);
    let is_division = induction.link.relation == Relation::Divides;
    if now.as_fold().is_some() && !is_division {
        return Some(vec![Plan::new(1, moves, replace(&peeled, now, &gap(0)))]);
    }
    let [later, earlier] = sheet.aligned(&peeled, now);
    let grows = |part: &Expr| {
        part.mentions(k)
            && (matches!(part.node(), Node::Call(..) | Node::Apply(..) | Node::Fold(_))
                || matches!(part.node(), Node::Pow(_, exponent) if exponent.mentions(k)))
    };
    let ring = Ring::over(algebra, &[&later, &earlier]);
    let (later_groups, earlier_groups) = (ring.grouped(&later, grows)?, ring.grouped(&earlier, grows)?);
    let by_part = earlier_groups.iter().filter(|(part, _)| part.as_number().is_none()).filter_map(|(part, below)| {
        later_groups.iter().find(|(other, _)| other == part).map(|(_, above)| algebra.factored(&(above / below)))
    });
    let whole = earlier.has(grows).then(|| algebra.factored(&(&later / &earlier)));
    let is_new_factor = |factor: &Expr| !has_fold(factor) && outer_folds(now).into_iter().any(is_product);
    let is_usable = |factor: &Expr| !factor.has(grows) || is_new_factor(factor);
    let mut multipliers = whole.into_iter().chain(by_part).filter(is_usable).collect_vec();
    multipliers.extend((multipliers.is_empty() || is_division).then(|| Expr::int(1)));
    let is_stuck = |part: &Expr| (has_fold(part) || is_sequence(part)) && earlier.has(|own| own == part);
    let plan = |multiplier: Expr| {
        let rest = algebra.simplest(&(&later - &multiplier * &earlier));
        let is_useless = if induction.link.is_equation() {
            !earlier.has(grows) || rest.has(is_stuck) || !has_fold(now) && rest.has(grows)
        } else {
            !is_division && rest.has(is_stuck)
        };
        let pattern = sum_of([algebra.product(&multiplier, &gap(0)), rest.clone()]);
        let regrouped = pattern.substitute(gap(0).as_letter()?, now);
        let mut moves = moves.clone();
        moves.extend((!is_useless).then(|| regrouping(sheet, &peeled, &regrouped, now))??);
        Some(Plan { multiplier: Some(multiplier), rest, ..Plan::new(1, moves, pattern) })
    };
    Some(multipliers.into_iter().unique().filter_map(plan).in_order_of(|plan| plan.rest.size()).collect())
}

/// The lines up to the one in which the assumed case stands out.
fn regrouping(sheet: &Sheet, from: &Expr, to: &Expr, assumed: &Expr) -> Option<Vec<Move>> {
    let is_regrouping = |step: &Move| {
        matches!(step.reason.say, Say::Regroup | Say::SplitTerms | Say::Factorise | Say::Rearrange | Say::MultiplyOut)
    };
    let route = if to.terms().len() == 1 && !from.has(is_sequence) { Route::Shortest } else { Route::Expanding };
    let mut moves = sheet.bridge_by(from, to, route)?;
    while moves.len() > 1 && moves.iter().rev().take(2).all(is_regrouping) {
        moves.remove(moves.len() - 2);
    }
    if let Some(last) = moves.last_mut().filter(|last| is_regrouping(last) || last.reason.say == Say::Collect) {
        last.reason = say!(BringOut, assumed);
    }
    Some(moves)
}

/// The side obeys a recurrence of order two with constant coefficients, which its first values give away.
fn by_two_cases(sheet: &Sheet, induction: &Induction, side: &impl Fn(i64) -> Expr) -> Option<Plan> {
    let others = side(0).letters().into_iter().filter(|letter| *letter != induction.k);
    let values: Vec<(Name, Expr)> = others.zip(3..).map(|(letter, value)| (letter, Expr::int(value))).collect();
    let value =
        |at: i64| sheet.exact(&side(0).substitute_all(&values).substitute(&induction.k, &Expr::int(at)))?.as_number();
    let (a, b, c, d) = (value(8)?, value(9)?, value(10)?, value(11)?);
    let determinant = Some(&b * &b - &a * &c).filter(|determinant| !determinant.is_zero())?;
    let weights = [(&b * &c - &a * &d) / &determinant, (&b * &d - &c * &c) / &determinant];
    let pattern = sum_of(
        weights.iter().zip([1, 0]).map(|(weight, case)| sheet.algebra.product(&Expr::number(weight), &gap(case))),
    );
    let regrouped =
        pattern.substitute_all(&[(gap(0).as_letter()?.clone(), side(0)), (gap(1).as_letter()?.clone(), side(1))]);
    Some(Plan::new(2, sheet.bridge(&side(2), &regrouped)?, pattern))
}

fn is_product(expr: &Expr) -> bool {
    expr.as_fold().is_some_and(|fold| fold.kind == FoldKind::Product)
}

/// The lines that write a sum or product of the next case in terms of that of this one.
fn peeled(sheet: &Sheet, earlier: &Expr, later: &Expr) -> Option<Vec<Move>> {
    let (algebra, now, next) = (&sheet.algebra, earlier.as_fold()?, later.as_fold()?);
    let (index, is_sum) = (Expr::from(&next.index), now.kind == FoldKind::Sum);
    let shifted = [0, 1, -1].into_iter().find_map(|shift| {
        let term = now.term(&index.plus(shift));
        let scale = if algebra.equal(&next.body, &term) {
            Expr::int(1)
        } else {
            algebra.ratio(&next.body, &term, &next.index).filter(|_| is_sum)?
        };
        Some((shift, scale))
    });
    let (shift, scale, change) = match shifted {
        Some((shift, scale)) => (shift, scale, None),
        None if algebra.degree(&next.body, &next.index).is_some() && is_sum => {
            let body = algebra.simplest(&(&next.body - now.term(&index)));
            (0, Expr::int(1), Some(Expr::from(Fold { body, index: next.index.clone(), ..now.clone() })))
        }
        None => return binomial::by_pascal(sheet, earlier, next),
    };
    let gap = |own: &Expr, other: &Expr| algebra.gap(&own.plus(shift), other).filter(|gap| gap.abs() <= END_TERMS);
    let low = gap(&next.low, &now.low)?;
    let Some(high) = gap(&next.high, &now.high) else {
        let block = Expr::from(Fold { low: algebra.index(&now.high.plus(1)), ..next.clone() });
        let is_plain = is_sum && low == 0 && next.body == now.body;
        return is_plain.then(|| vec![Move::equal(Expr::add_all([earlier.clone(), block]), say!(NewBlock))]);
    };
    let is_dotted = matches!(earlier.look(), Look::Dots { .. });
    let term =
        |at: Expr| if is_dotted { algebra.shown_term(next, &algebra.index(&at)) } else { algebra.term_at(next, &at) };
    let added =
        (1 - high..=0).map(|step| term(next.high.plus(step))).chain((0..-low).map(|step| term(next.low.plus(step))));
    let removed =
        (-low..0).map(|step| term(next.low.plus(step))).chain((1..=-high).map(|step| term(next.high.plus(step))));
    let scaled = if scale.as_i64() == Some(1) { earlier.clone() } else { scale * earlier };
    let reason = match (&change, low, high) {
        (Some(_), ..) => say!(TermByTerm),
        (_, 0, 1) if is_sum => say!(LastTerm),
        (_, 0, 1) => say!(LastFactor),
        _ => say!(EndTerms),
    };
    let kept = std::iter::once(scaled).chain(change).chain(added);
    let whole = match Expr::mul_all(removed.clone()) {
        _ if is_sum => Expr::add_all(kept.chain(removed.map(|term| -term))),
        none if none.as_i64() == Some(1) => Expr::mul_all(kept),
        lost => Expr::mul_all(kept) / lost,
    };
    Some(vec![Move::equal(whole, reason)])
}
