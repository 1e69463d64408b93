//! A Wilf–Zeilberger proof, set out to be checked by hand: the certificate, the ratios that verify it, the
//! recurrence that it gives, and the first values.

use itertools::Itertools;

use super::Outcome;
use crate::explain::Method;
use crate::explain::link::Link;
use crate::explain::rewrite::Move;
use crate::explain::sheet::Sheet;
use crate::explain::wording::{Say, say};
use crate::output::render::Step;
use crate::prove::{self, Telescoper};
use crate::terms::links::{equation, setting};
use crate::terms::tree::{has_call, has_fold, replace, rewritten, sum_of};
use crate::trusted::expr::{Chain, Condition, Expr, Fold, FoldKind, Function, Name, Node, Relation};

pub fn write(sheet: &mut Sheet, link: &Link) -> Outcome {
    let fold =
        link.left.as_fold().filter(|fold| fold.kind == FoldKind::Sum && !fold.is_infinite() && link.is_equation())?;
    let ranges = sheet.ranges(link).into_iter().filter(|range| range.stride == 1 && fold.body.mentions(&range.letter));
    ranges.into_iter().find_map(|range| sheet.attempt(|sheet| on(sheet, link, &range.letter, &range.first)))
}

fn on(sheet: &mut Sheet, link: &Link, n: &Name, first: &Expr) -> Outcome {
    let find = |sheet: &Sheet, sum: &Expr| {
        let (fold, _) = less_harmonic_factor(sheet, sum.as_fold()?);
        prove::telescoper(&fold.into(), Some(n), &sheet.claim(&link.statement(), &[]), &sheet.budget)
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

/// A sum, and the names under which its certificate is set out.
struct Certified<'a> {
    fold: &'a Fold,
    recurrence: &'a Recurrence<'a>,
    certificate: Expr,
    /// `F(n, k)` and `G(n, k)`.
    term: Expr,
    partner: Expr,
}

/// Shows that the recurrence leaves `rest` of the sum.
fn certify(sheet: &mut Sheet, sum: &Expr, recurrence: &Recurrence, found: &Telescoper, rest: &Expr) -> Option<()> {
    let (fold, harmonic) = less_harmonic_factor(sheet, sum.as_fold()?);
    let (n, k) = (Expr::from(recurrence.n), Expr::from(&fold.index));
    let mut call =
        |wanted: &[&str], arguments: Vec<Expr>| Expr::new(Node::Apply(sheet.fresh(wanted, &[sum]), arguments));
    let term = call(&["F", "U", "P"], vec![n.clone(), k.clone()]);
    let (partner, total) = (call(&["G", "V"], vec![n.clone(), k.clone()]), call(&["S", "T", "W"], vec![n]));
    let certificate = sheet.algebra.tidy(&found.antidifference);
    let body = Expr::mul_all(std::iter::once(term.clone()).chain(harmonic.clone()));
    sheet.say(say!(NameTheSum, equation(&total, &Fold { body, ..fold.clone() }.into())));
    sheet.show(Step::new(&term, Relation::Eq, &fold.body), say!(Nothing));
    sheet.show(Step::new(&partner, Relation::Eq, &certificate), say!(TheCertificate));

    let certified = Certified { fold: &fold, recurrence, certificate, term, partner };
    // A certificate may break down at the last term, which then counts among the end terms.
    [0, -1].into_iter().find_map(|short| sheet.attempt(|sheet| certified.identity(sheet, &fold.high.plus(short))))?;
    let (shown, meant) = (recurrence.on(sheet, &total), recurrence.on(sheet, sum));
    let Some(harmonic) = harmonic else {
        sheet.say(say!(SumOver, &fold.index));
        return sheet.state_as(Step::new(shown, Relation::Eq, rest), say!(Nothing), &equation(&meant, rest));
    };
    let by_parts = |partner: &Expr| -sheet.algebra.at(partner, &fold.index, &k.plus(1)) / k.plus(1);
    let [named, left_over] = [&certified.partner, &certified.certificate]
        .map(|partner| Expr::from(Fold { body: sheet.algebra.tidy(&by_parts(partner)), ..fold.clone() }));
    sheet.say(say!(SumByParts, harmonic, &fold.index));
    sheet.state_as(Step::new(&shown, Relation::Eq, named), say!(Nothing), &equation(&meant, &left_over))?;
    let needed = equation(&left_over, rest);
    sheet.lemma_by(&needed, Some(Method::Certificate)).or_else(|| sheet.lemma(&needed))?;
    sheet.state_as(Step::new(shown, Relation::Eq, rest), say!(FromAbove), &equation(&meant, rest))
}

/// The sum without a factor `Hₖ` in its term, and that factor. Summing by parts deals with it.
fn less_harmonic_factor(sheet: &Sheet, fold: &Fold) -> (Fold, Option<Expr>) {
    let harmonic = Expr::call(Function::Harmonic, [(&fold.index).into()]);
    match fold.body.walk().contains(&harmonic).then(|| sheet.algebra.tidy(&(&fold.body / &harmonic))) {
        Some(body) if !has_call(&body, &[Function::Harmonic]) => (Fold { body, ..fold.clone() }, Some(harmonic)),
        _ => (fold.clone(), None),
    }
}

impl Certified<'_> {
    /// `F` at each shift of `n`, then `G(k+1)` and `G(k)`.
    fn members(&self, sheet: &Sheet, term: &Expr, partner: &Expr) -> Vec<Expr> {
        let next = sheet.algebra.at(partner, &self.fold.index, &Expr::from(&self.fold.index).plus(1));
        self.recurrence.shifts(sheet, term).into_iter().chain([next, partner.clone()]).collect()
    }

    fn sides(&self, sheet: &Sheet, members: &[Expr]) -> Option<(Expr, Expr)> {
        let [terms @ .., later, earlier] = members else { return None };
        Some((self.recurrence.combining(sheet, terms), sum_of([later.clone(), sheet.algebra.tidy(&-earlier)])))
    }

    /// The identity that telescopes, for an index up to `high`, and how to check it.
    fn identity(&self, sheet: &mut Sheet, high: &Expr) -> Option<()> {
        let (fold, high) = (self.fold, sheet.algebra.index(high));
        sheet.enter(&Fold { high: high.clone(), ..fold.clone() });
        let named = self.members(sheet, &self.term, &self.partner);
        let values = self.members(sheet, &fold.body, &self.certificate);
        let ((left, right), (own_left, own_right)) = (self.sides(sheet, &named)?, self.sides(sheet, &values)?);
        let rest = vec![(Relation::Le, (&fold.index).into()), (Relation::Le, high)];
        let (range, needed) = (Chain { first: fold.low.clone(), rest }, definedness(sheet, &own_right));
        needed.iter().for_each(|condition| sheet.assume(condition));
        sheet.say(if needed.is_empty() {
            say!(ThenFor, range)
        } else {
            say!(ThenForInside, range, sheet.language.conditions(&needed))
        });
        sheet.state_as(Step::new(left, Relation::Eq, right), say!(Nothing), &equation(&own_left, &own_right))?;
        if sheet.attempt(|sheet| self.check_by_ratios(sheet, &named, &values)).is_none() {
            sheet.say(say!(CheckByFactorials));
        }
        Some(())
    }

    fn check_by_ratios(&self, sheet: &mut Sheet, named: &[Expr], values: &[Expr]) -> Option<()> {
        let body = &self.fold.body;
        let ratios = values.iter().map(|value| in_lowest_terms(sheet, &(value / body))).collect_vec();
        ratios.iter().flat_map(Expr::walk).all(|part| !matches!(part.node(), Node::Call(..))).then_some(())?;
        sheet.say(say!(CheckByRatios, &self.term));
        for ((name, value), ratio) in named.iter().zip(values).zip(&ratios).skip(1) {
            let shown = Step::new(name, Relation::Eq, sheet.algebra.product(ratio, &self.term));
            sheet.state_as(shown, say!(Nothing), &equation(value, &(ratio * body)))?;
        }
        let (left, right) = self.sides(sheet, &ratios)?;
        let common = sheet.algebra.factored(&left);
        sheet.say(say!(WhatIsLeft, &self.term));
        [(left, say!(Left)), (right, say!(Right))].into_iter().try_for_each(|(side, label)| {
            sheet.chain(Some(sheet.words(label)), &side, &[Move::equal(common.clone(), say!(CommonDenominator))])
        })
    }
}
