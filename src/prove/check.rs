//! The verdict on a claim: a few small points, then a proof, then provisos, then a long look for a counterexample.

use itertools::Itertools;

use super::attempt::{Failed, Proof, attempt};
use super::domain::{customary_letters, unstated_letters, with_domain, with_integer_exponents};
use super::refute::Refuter;
use super::search::{NO_METHOD, Stuck};
use super::{Change, Correction, Methods, Outcome, Proved, Unknown, Verdict, correct, lowered, proviso};
use crate::cas::prime_exponents;
use crate::terms::links::equation;
use crate::terms::shapes::divisor_term;
use crate::trusted::algebra::Rational;
use crate::trusted::budget::Budget;
use crate::trusted::expr::{
    Chain, Claim, Condition, Expr, FoldKind, Function, Kind, Look, Name, Node, Point, Relation,
};
use crate::trusted::kernel::{Rejection, is_in_domain, needs_lowering};
use crate::trusted::limits::Limit;

/// Proof and testing take turns, with these many steps each, until the proof has nothing left to try.
const ROUNDS: [(u64, u64); 3] = [(400_000, 200_000), (8_000_000, 3_000_000), (u64::MAX, 3_000_000)];

/// The steps for what only adds to an answer.
pub(super) const EXTRA_STEPS: u64 = 1_500_000;

/// The steps for a claim with a real letter in an exponent, before it is tried for integers.
const REAL_EXPONENT_STEPS: u64 = 4_000_000;

/// Proves or refutes a claim, with provisos, corrections and the default domain.
pub fn check(claim: &Claim, budget: &Budget) -> Outcome {
    let over_integers = with_integer_exponents(claim);
    let mut outcome =
        decide(claim, &budget.at_most(if over_integers.is_some() { REAL_EXPONENT_STEPS } else { u64::MAX }));
    match &mut outcome.verdict {
        Verdict::Unknown(_) => match over_integers.map(|(narrower, _)| decide(&narrower, budget)) {
            Some(proved @ Outcome { verdict: Verdict::Proved(_), .. }) => outcome = proved,
            // A point that is an integer is a real one too, but a pole there calls only for a proviso.
            Some(Outcome { verdict: Verdict::Refuted(refuted), .. })
                if ![&refuted.left, &refuted.right].iter().any(|side| matches!(side, super::Side::Undefined(_))) =>
            {
                outcome.verdict = Verdict::Refuted(refuted);
            }
            _ => {}
        },
        Verdict::Invalid(_) => {}
        Verdict::Proved(proved) => proved.also = widened(claim, proved, &budget.at_most(EXTRA_STEPS)),
        Verdict::Refuted(refuted) if needs_lowering(claim) => {
            refuted.correction = lowered::correction(&outcome.reading, refuted.refutation.link(), budget);
        }
        Verdict::Refuted(refuted) => {
            let is_narrower = |(narrower, _): &&(Claim, _)| {
                !is_in_domain(&with_domain(narrower).with_kinds(), refuted.refutation.at(), budget)
            };
            let for_integers = over_integers.as_ref().filter(is_narrower).and_then(|(narrower, kind)| {
                let Verdict::Proved(proved) = decide(narrower, &budget.at_most(EXTRA_STEPS)).verdict else {
                    return None;
                };
                Some(Correction { theorem: proved.theorem, change: Change::Condition(kind.clone()) })
            });
            refuted.correction =
                for_integers.or_else(|| correct::correction(&outcome.reading, &refuted.refutation, budget));
        }
    }
    outcome
}

/// As [`check`], but with no correction and no widening of the domain, and so faster.
pub fn decide(claim: &Claim, budget: &Budget) -> Outcome {
    let reading = with_domain(claim);
    if !has_proper_divisor_sums(&reading, budget) {
        let reason = "a sum over divisors is read only for a positive integer".into();
        return Outcome { verdict: Verdict::Unknown(Unknown { reason, tested: 0, limit: None }), reading };
    }
    let verdict = match verdict(&reading, &customary_letters(claim), budget) {
        Verdict::Refuted(_) if holds_for_imaginary_i(claim, budget) => {
            let reason =
                "it fails if i is an integer, and holds if i is √−1; say which, as in “for i imaginary”".into();
            Verdict::Unknown(Unknown { reason, tested: 0, limit: None })
        }
        Verdict::Refuted(refuted) if may_be_about_primes(claim, refuted.refutation.at()) => {
            let reason = "it fails for some integers, but may be meant for primes, which cannot be stated".into();
            Verdict::Unknown(Unknown { reason, tested: 0, limit: None })
        }
        verdict => verdict,
    };
    Outcome { verdict, reading }
}

/// Whether the claim has `φ` or a sum over divisors, and a `p`, `q` or `p₁` that is no prime of its own at this point.
fn may_be_about_primes(claim: &Claim, at: &Point) -> bool {
    let counts = |part: &Expr| {
        part.as_fold().and_then(divisor_term).is_some() || matches!(part.look(), Look::Named("totient", _))
    };
    let is_prime =
        |value: &Rational| prime_exponents(value).is_some_and(|it| value.is_positive() && matches!(it[..], [(_, 1)]));
    let values = at.iter().filter(|(letter, _)| matches!(letter.split('_').next(), Some("p" | "q"))).map(|it| it.1);
    claim.expressions().any(|expr| expr.has(counts)) && !(values.clone().all(is_prime) && values.clone().all_unique())
}

/// Whether each sum over the divisors of `n` has `n > 0`. Elsewhere it would be empty, which nobody means.
fn has_proper_divisor_sums(claim: &Claim, budget: &Budget) -> bool {
    fn guard(expr: &Expr) -> Option<Expr> {
        let inner = || Some(expr.children().into_iter().filter_map(guard).collect_vec()).filter(|it| !it.is_empty());
        let Some(fold) = expr.as_fold() else { return inner().map(Expr::add_all) };
        let within = |body| Expr::fold(FoldKind::Sum, &fold.index, &fold.low, &fold.high, &body);
        let own = divisor_term(fold).map(|_| Expr::call(Function::Ln, [fold.high.clone()]));
        guard(&fold.body).map(within).into_iter().chain(own).reduce(|inner, own| inner + own)
    }
    if !claim.expressions().any(|expr| expr.has(|part| matches!(part.node(), Node::Cases(_)))) {
        return true;
    }
    let Some(guards) = claim.expressions().filter_map(guard).reduce(|one, other| one + other) else { return true };
    let is_defined = claim.stating(equation(&guards, &guards));
    attempt(&is_defined, Methods::All, &budget.at_most(EXTRA_STEPS)).is_ok()
}

/// Whether the claim has an `i` that no condition names, and is proved with √−1 for it.
fn holds_for_imaginary_i(claim: &Claim, budget: &Budget) -> bool {
    let is_free = claim.letters().contains("i") && !claim.conditions.iter().any(|it| it.letters().contains("i"));
    let complex = || with_domain(&claim.given([Condition::Is("i".into(), Kind::Imaginary)]));
    is_free && with_provisos(&complex(), &budget.at_most(EXTRA_STEPS)).is_ok()
}

/// A pole in one of the `customary` integers calls for a proviso, as one in a real letter does.
fn verdict(claim: &Claim, customary: &[Name], budget: &Budget) -> Verdict {
    if needs_lowering(claim) {
        return lowered::verdict(claim, budget).unwrap_or_else(|stuck| gave_up(&stuck, 0, budget));
    }
    let mut refuter = match Refuter::new(claim, budget) {
        Ok(refuter) => refuter,
        Err(stuck) => return gave_up(&stuck, 0, budget),
    };
    refuter.customary = customary.to_vec();
    if let Some(refuted) = refuter.at_first_points() {
        return Verdict::Refuted(Box::new(refuted));
    }
    if refuter.has_no_domain() {
        return Verdict::Unknown(Unknown { reason: "no point meets the conditions".into(), tested: 0, limit: None });
    }
    let mut stuck = None;
    for (proof_steps, test_steps) in ROUNDS {
        let share = budget.at_most(proof_steps);
        if stuck.is_none() {
            match with_provisos_on(claim, customary, &share) {
                Ok(proved) => return Verdict::Proved(Box::new(proved)),
                Err(why) => stuck = share.spend(0).is_ok().then_some(why),
            }
        }
        if let Some(refuted) = refuter.within(test_steps, stuck.is_some()) {
            return Verdict::Refuted(Box::new(refuted));
        }
    }
    let stuck = stuck.unwrap_or(NO_METHOD);
    match refuter.limit.filter(|_| claim.letters().is_empty()) {
        Some(limit @ Limit::Digits) => Verdict::Invalid(limit.to_string()),
        Some(limit @ Limit::EvaluatedTerms) => gave_up(&limit.into(), 0, budget),
        _ => match (gave_up(&stuck, refuter.tested, budget), refuter.pole()) {
            (Verdict::Unknown(unknown), Some(at)) if unknown.limit.is_none() => {
                let at = at.iter().map(|(letter, value)| format!("{letter} = {value}")).join(", ");
                let reason = format!("a side is undefined at {at}, and no proof was found away from such values");
                Verdict::Unknown(Unknown { reason, ..unknown })
            }
            (verdict, _) => verdict,
        },
    }
}

/// The refutation of a claim that needs provisos, though it says in so many words that their letters are any reals.
/// So it is where a proviso takes a whole interval from a stated range. The correction is the claim with the provisos.
/// With no point to show, a claim about all reals is unknown.
pub fn at_excluded_value(stated: &Claim, outcome: &Outcome, budget: &Budget) -> Option<Verdict> {
    let Verdict::Proved(proved) = &outcome.verdict else { return None };
    // The reader itself states that `n` is real in `d/dn`.
    let is_variable = |letter: &Name| {
        crate::terms::kinds::is_customary_integer(letter)
            && stated.expressions().flat_map(Expr::walk).any(|part| part.node().binders().contains(letter))
    };
    let is_said =
        |letter: &Name| stated.conditions.contains(&Condition::Is(letter.clone(), Kind::Real)) && !is_variable(letter);
    let has_range = |letter: &Name| {
        stated.conditions.iter().any(|condition| condition.as_chain().is_some() && condition.letters().contains(letter))
    };
    let narrows = |condition: &Condition| {
        let is_interval = condition.as_chain().is_some_and(|chain| chain.links().any(|link| link.1 != Relation::Ne));
        condition.letters().iter().all(|letter| is_said(letter) || (is_interval && has_range(letter)))
    };
    let proviso = proved.provisos.iter().find(|proviso| narrows(&proviso.condition))?;
    let refuter = Refuter::new(&outcome.reading, &budget.at_most(EXTRA_STEPS)).ok();
    let Some(mut refuted) = refuter.and_then(|mut refuter| refuter.outside(&proviso.condition)) else {
        let reason = format!("it is proved only where {}, and not for all real values", proviso.condition);
        let is_all_reals = proviso.condition.letters().iter().all(is_said);
        return is_all_reals.then_some(Verdict::Unknown(Unknown { reason, tested: 0, limit: None }));
    };
    let change = Change::Condition(proviso.condition.clone());
    refuted.correction = Some(Correction { theorem: proved.theorem.clone(), change });
    Some(Verdict::Refuted(Box::new(refuted)))
}

/// As [`decide`], but with no look for a counterexample, for a claim that has been tested already.
pub fn establish(claim: &Claim, budget: &Budget) -> Result<Proved, Unknown> {
    with_provisos(claim, budget).map_err(|stuck| stuck.unknown(0, budget))
}

pub(super) fn gave_up<S, R>(stuck: &Stuck, tested: usize, budget: &Budget) -> Verdict<S, R> {
    match stuck {
        Stuck::Rejected(Rejection::Malformed(why)) => Verdict::Invalid((*why).into()),
        Stuck::Rejected(Rejection::Limit(
            limit @ (Limit::Digits | Limit::Degree | Limit::PolynomialTerms | Limit::Clauses),
        )) => Verdict::Invalid(limit.to_string()),
        _ => Verdict::Unknown(stuck.unknown(tested, budget)),
    }
}

/// A proof of the claim or, where a side is undefined only at special real values, of the claim without them.
pub(super) fn with_provisos(claim: &Claim, budget: &Budget) -> Result<Proved, Stuck> {
    with_provisos_on(claim, &[], budget)
}

fn with_provisos_on(claim: &Claim, customary: &[Name], budget: &Budget) -> Result<Proved, Stuck> {
    if needs_lowering(claim) {
        return lowered::with_provisos(claim, budget);
    }
    let proved = |Proof { theorem, method }, provisos| Proved { theorem, provisos, method, also: None };
    let Failed { stuck, undefined } = match attempt(claim, Methods::All, budget) {
        Ok(proof) => return Ok(proved(proof, Vec::new())),
        Err(failed) => failed,
    };
    let conditions = undefined
        .and_then(|undefined| proviso::conditions(claim, customary, *undefined))
        .ok_or_else(|| stuck.clone())?;
    let narrowed = claim.given(conditions.iter().cloned());
    if narrowed.integer_letters() != claim.integer_letters() || !Refuter::new(&narrowed, budget)?.has_a_point() {
        return Err(stuck);
    }
    let proof = attempt(&narrowed, Methods::All, budget).map_err(|failed| failed.stuck)?;
    Ok(proved(
        proof,
        conditions.into_iter().map(|condition| proviso::with_excluded_cases(claim, condition, budget)).collect(),
    ))
}

/// The value just before a default start, if the claim is proved there too.
fn widened(stated: &Claim, proved: &Proved, budget: &Budget) -> Option<Chain> {
    let [letter] = &unstated_letters(stated)[..] else { return None };
    if with_domain(stated).conditions.len() != stated.conditions.len() + 1 {
        return None;
    }
    let mut claim = proved.theorem.claim().clone();
    let start = claim.conditions.get_mut(stated.conditions.len())?;
    let before = Chain::new(letter.into(), Relation::Eq, Expr::int(start.as_chain()?.as_link()?.2.as_i64()? - 1));
    *start = Condition::Holds(before.clone());
    let mut refuter = Refuter::new(&claim, budget).ok()?;
    let is_proved = refuter.at_first_points().is_none()
        && !refuter.has_no_domain()
        && has_proper_divisor_sums(&claim, budget)
        && attempt(&claim, Methods::All, budget).is_ok();
    is_proved.then_some(before)
}
