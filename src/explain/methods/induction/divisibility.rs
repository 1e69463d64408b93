//! The step of a divisibility: write the assumed case as a multiple, and take the divisor out of the next.

use super::{Induction, Plan};
use crate::explain::link::Link;
use crate::explain::methods::algebra::whole_quotient;
use crate::explain::rewrite::{Move, end_of};
use crate::explain::sheet::Sheet;
use crate::explain::wording::{Say, say};
use crate::output::render::Step;
use crate::terms::links::{equation, setting};
use crate::terms::tree::{replace, sum_of};
use crate::trusted::expr::{Chain, Condition, Expr, Function, Relation};

/// A lemma that the step rests on: the rest is `factor·multiple`, and `divisor` divides `multiple`.
pub struct Needed {
    factor: Expr,
    divisor: Expr,
    multiple: Expr,
}

/// `m | a − r`, for the claim that `a` leaves the remainder `r` on division by `m`, or the same one as `r` does.
pub fn for_remainder(sheet: &Sheet, link: &Link) -> Option<Link> {
    let [value, modulus] = link.left.as_call(Function::Mod).filter(|_| link.is_equation())? else { return None };
    let taken = match link.right.as_call(Function::Mod) {
        Some([other, same]) if same == modulus => sheet.algebra.expanded(&-other),
        _ => (0..modulus.as_i64()?).contains(&link.right.as_i64()?).then(|| sheet.algebra.tidy(&-&link.right))?,
    };
    Some(Link::new(modulus.clone(), Relation::Divides, sum_of([value.clone(), taken])))
}

/// Proves first that the divisor divides what the step leaves over, where that is not plain to see.
pub fn prepare(sheet: &mut Sheet, induction: &Induction, plan: &Plan) -> Option<Option<Needed>> {
    let divisor = induction.link_at(sheet, 1).left;
    if whole_quotient(sheet, &plan.rest, &divisor).is_some() {
        return Some(None);
    }
    let factor = Expr::number(&sheet.algebra.factors(&plan.rest)?.coefficient.gcd(&divisor.as_number()?));
    let [divisor, multiple] = [&divisor, &plan.rest].map(|whole| sheet.algebra.simplest(&(whole / &factor)));
    let in_letter = multiple.substitute(&induction.k, &(&induction.range.letter).into());
    (in_letter.size() <= 2 * induction.link.right.size()).then_some(())?;
    sheet.lemma(&Chain::new(divisor.clone(), Relation::Divides, in_letter))?;
    Some(Some(Needed { factor, divisor, multiple }))
}

pub fn step(sheet: &mut Sheet, induction: &Induction, plan: &Plan, needed: Option<Needed>) -> Option<()> {
    let (assumed, aim) = (induction.link_at(sheet, 0), induction.link_at(sheet, 1));
    let quotient = sheet.fresh_integer(&["m", "q", "p", "t"], &assumed.sides());
    let multiple = &assumed.left * Expr::from(&quotient);
    sheet.show(Step::new(&assumed.right, Relation::Eq, &multiple), say!(ForSomeInteger, &quotient));
    let next = setting(&induction.range.letter, &induction.value(1));
    sheet.say(say!(InductiveStep, next));

    let mut moves = plan.moves.clone();
    let given = vec![Condition::Holds(equation(&assumed.right, &multiple))];
    moves.push(Move { given, ..Move::equal(plan.filled([&multiple]), say!(ByAssumption)) });
    if plan.multiplier.is_none() {
        moves.push(Move::equal(sheet.algebra.expanded(&end_of(&aim.right, &moves)), say!(ExpandAndCollect)));
    }
    if let Some(Needed { factor, divisor, multiple: left_over }) = needed {
        let other = sheet.fresh_integer(&["p", "q", "t"], &assumed.sides());
        let fact = equation(&left_over, &(&divisor * Expr::from(&other)));
        let rest = Expr::mul_all([factor, divisor, Expr::from(&other)].into_iter().filter(|it| it.as_i64() != Some(1)));
        let scaled = replace(&(plan.multiplier.as_ref()? * &multiple), &(Expr::int(1) * &multiple), &multiple);
        let line = Move::equal(scaled + rest, say!(ByLemmaFor, &fact, &other));
        moves.push(Move { given: vec![Condition::Holds(fact)], ..line });
    }
    let whole = whole_quotient(sheet, &end_of(&aim.right, &moves), &aim.left)?;
    moves.push(Move::equal(&aim.left * &whole, say!(TakeOut, &aim.left)));
    sheet.chain(None, &aim.right, &moves)?;
    let is_whole = Chain::new(aim.left.clone(), Relation::Divides, &aim.left * &whole);
    sheet.assert(say!(SinceInteger, &whole, sheet.language.clause(&aim.statement())), &is_whole)
}
