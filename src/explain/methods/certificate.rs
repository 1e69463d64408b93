//! A Wilf–Zeilberger proof, set out to be checked by hand: the certificate, the ratios that verify it, the
//! recurrence that it gives, and the first values.

use itertools::Itertools;

use super::Outcome;
use crate::explain::link::{Link, equation, has_fold, setting};
use crate::explain::rewrite::{replace, rewritten, sum_of};
use crate::explain::sheet::{Move, Sheet};
use crate::explain::wording::say;
use crate::expr::{Chain, Condition, Expr, Fold, FoldKind, Function, Name, Node, Relation};
use crate::prove::{self, Telescoper};
use crate::render::Step;

pub fn write(sheet: &mut Sheet, link: &Link) -> Outcome {
    let fold =
        link.left.as_fold().filter(|fold| fold.kind == FoldKind::Sum && !fold.is_infinite() && link.is_equation())?;
    let ranges = sheet.ranges(link).into_iter().filter(|range| range.stride == 1 && fold.body.mentions(&range.letter));
    ranges.into_iter().find_map(|range| sheet.attempt(|sheet| on(sheet, link, &range.letter, &range.first)))
}

fn on(sheet: &mut Sheet, link: &Link, n: &Name, first: &Expr) -> Outcome {
    let find = |sheet: &Sheet, sum: &Expr| {
        prove::telescoper(sum, Some(n), &sheet.claim(&link.statement(), &[]), &sheet.budget)
    };
    let found = find(sheet, &link.left)?;
    let recurrence =
        Recurrence { n, weights: found.coefficients.iter().map(|weight| sheet.algebra.factored(weight)).collect() };
    let of_formula = recurrence.on(sheet, &link.right);
    let rest = if link.right.as_fold().is_some() { Expr::int(0) } else { in_lowest_terms(sheet, &of_formula) };
    (!has_fold(&rest)).then_some(())?;
    sheet.say(say!(SameRecurrence));
    certify(sheet, &link.left, &recurrence, &found, &rest)?;
    if link.right.as_fold().is_some() {
        let other = find(sheet, &link.right)?;
        let scale = recurrence.weights.last()? / other.coefficients.last()?;
        let other = Telescoper { antidifference: sheet.algebra.product(&scale, &other.antidifference), ..other };
        certify(sheet, &link.right, &recurrence, &other, &rest)?;
    } else {
        sheet.say(say!(RightObeys));
        let moves = sheet.bridge(&of_formula, &rest)?;
        sheet.chain(None, &of_formula, &moves)?;
    }
    let leading = recurrence.weights.last()?;
    sheet.prove(&Chain::new(leading.clone(), Relation::Ne, Expr::int(0)))?;
    for step in 0..recurrence.weights.len() as i64 - 1 {
        let value = sheet.algebra.index(&first.plus(step));
        sheet.say(say!(SmallCase, setting(n, &value)));
        sheet.check_at(link, n, &value)?;
    }
    Some(if leading.as_number().is_some() { say!(BySameRecurrence) } else { say!(BySameRecurrenceSince, leading) })
}

/// `Σ weights[i]·u(n + i)`
struct Recurrence<'a> {
    n: &'a Name,
    weights: Vec<Expr>,
}

impl Recurrence<'_> {
    fn shifts(&self, sheet: &Sheet, expr: &Expr) -> Vec<Expr> {
        (0..self.weights.len() as i64)
            .map(|step| sheet.algebra.at(expr, self.n, &Expr::from(self.n).plus(step)))
            .collect()
    }

    fn combining(&self, sheet: &Sheet, values: &[Expr]) -> Expr {
        let terms = self.weights.iter().zip(values).rev().map(|(weight, value)| {
            if value.as_number().is_some() {
                return sheet.algebra.product(weight, value);
            }
            let scaled = sheet.algebra.product(weight, &Expr::letter("#"));
            replace(&scaled, &Expr::letter("#"), value)
        });
        Expr::add_all(terms.filter(|term| term.as_i64() != Some(0)))
    }

    fn on(&self, sheet: &Sheet, expr: &Expr) -> Expr {
        self.combining(sheet, &self.shifts(sheet, expr))
    }
}

/// The expression simplified as if every binomial coefficient were a quotient of factorials.
fn in_lowest_terms(sheet: &Sheet, expr: &Expr) -> Expr {
    let in_factorials = rewritten(expr, &mut |part| match part.node() {
        Node::Call(Function::Binomial, pair) if pair.len() == 2 => {
            Some(pair[0].factorial() / (pair[1].factorial() * sheet.algebra.index(&(&pair[0] - &pair[1])).factorial()))
        }
        Node::Call(Function::Catalan, index) => index
            .first()
            .map(|index| (Expr::int(2) * index).factorial() / (index.factorial() * index.plus(1).factorial())),
        _ => None,
    });
    sheet.algebra.factored(&sheet.aligning(&in_factorials).1)
}

/// What keeps the factorials of an expression from going negative, where the conditions do not.
fn definedness(sheet: &Sheet, expr: &Expr) -> Vec<Condition> {
    let arguments = expr.walk().filter_map(|part| part.as_call(Function::Factorial)?.first()).unique().collect_vec();
    let is_least = |own: &Expr| arguments.iter().all(|other| sheet.algebra.gap(own, other).is_none_or(|gap| gap <= 0));
    let doubtful = arguments.iter().filter(|own| is_least(own) && !sheet.knows(own, Relation::Ge, &Expr::int(0)));
    doubtful.map(|own| Condition::new((*own).clone(), Relation::Ge, Expr::int(0))).collect()
}

fn certify(sheet: &mut Sheet, sum: &Expr, recurrence: &Recurrence, found: &Telescoper, rest: &Expr) -> Option<()> {
    let (fold, n) = (sum.as_fold()?, Expr::from(recurrence.n));
    let k = Expr::from(&fold.index);
    let mut call =
        |wanted: &[&str], arguments: Vec<Expr>| Expr::new(Node::Apply(sheet.fresh(wanted, &[sum]), arguments));

    let term = call(&["F", "U", "P"], vec![n.clone(), k.clone()]);
    let (partner, total) = (call(&["G", "V"], vec![n.clone(), k.clone()]), call(&["S", "T", "W"], vec![n]));
    let certificate = sheet.algebra.tidy(&found.antidifference);
    sheet.say(say!(NameTheSum, equation(&total, &Fold { body: term.clone(), ..fold.clone() }.into())));
    sheet.show(Step::new(&term, Relation::Eq, &fold.body), say!(Nothing));
    sheet.show(Step::new(&partner, Relation::Eq, &certificate), say!(TheCertificate));

    sheet.attempt(|sheet| {
        sheet.enter(fold);
        let next = |expr: &Expr| sheet.algebra.at(expr, &fold.index, &k.plus(1));
        let named = recurrence.shifts(sheet, &term).into_iter().chain([next(&partner), partner.clone()]).collect_vec();
        let values = recurrence
            .shifts(sheet, &fold.body)
            .into_iter()
            .chain([next(&certificate), certificate.clone()])
            .collect_vec();
        let identity = |sheet: &Sheet, all: &[Expr]| match all {
            [terms @ .., later, earlier] => {
                Some((recurrence.combining(sheet, terms), sum_of([later.clone(), sheet.algebra.tidy(&-earlier)])))
            }
            _ => None,
        };
        let ((left, right), (own_left, own_right)) = (identity(sheet, &named)?, identity(sheet, &values)?);
        let range =
            Chain { first: fold.low.clone(), rest: vec![(Relation::Le, k.clone()), (Relation::Le, fold.high.clone())] };
        let needed = definedness(sheet, &own_right);
        needed.iter().for_each(|condition| sheet.assume(condition));
        sheet.say(if needed.is_empty() {
            say!(ThenFor, range)
        } else {
            say!(ThenForInside, range, sheet.conditions(&needed))
        });
        sheet.state_as(Step::new(left, Relation::Eq, right), say!(Nothing), &equation(&own_left, &own_right))?;
        let by_ratios = sheet.attempt(|sheet| {
            let ratios = values.iter().map(|value| in_lowest_terms(sheet, &(value / &fold.body))).collect_vec();
            ratios.iter().all(|ratio| ratio.walk().all(|part| !matches!(part.node(), Node::Call(..)))).then_some(())?;
            sheet.say(say!(CheckByRatios, &term));
            for ((name, value), ratio) in named.iter().zip(&values).zip(&ratios).skip(1) {
                sheet.state_as(
                    Step::new(name, Relation::Eq, sheet.algebra.product(ratio, &term)),
                    say!(Nothing),
                    &equation(value, &(ratio * &fold.body)),
                )?;
            }
            let (left, right) = identity(sheet, &ratios)?;
            let common = sheet.algebra.factored(&left);
            sheet.say(say!(WhatIsLeft, &term));
            [(left, say!(Left)), (right, say!(Right))].into_iter().try_for_each(|(side, label)| {
                sheet.chain(Some(sheet.words(label)), &side, &[Move::equal(common.clone(), say!(CommonDenominator))])
            })
        });
        if by_ratios.is_none() {
            sheet.say(say!(CheckByFactorials));
        }
        Some(())
    })?;
    sheet.say(say!(SumOver, &fold.index));
    let shown = Step::new(recurrence.on(sheet, &total), Relation::Eq, rest);
    sheet.state_as(shown, say!(Nothing), &equation(&recurrence.on(sheet, sum), rest))
}
