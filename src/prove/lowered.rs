//! Claims about complex numbers and matrices. The search works on the real claim that the kernel lowers each one to.

use itertools::Itertools;

use super::attempt::{self, Failed, Proof};
use super::refute::{AtPoint, Refuter};
use super::search::{NO_METHOD, Stuck};
use super::{Change, Correction, Methods, Proved, Proviso, Refuted, Side, Verdict, find};
use crate::forms::{expanded, tidy};
use crate::terms::shapes::without_sign;
use crate::terms::tree::values_at;
use crate::trusted::budget::Budget;
use crate::trusted::expr::{
    Chain, Claim, Condition, Definition, Expr, Formula, Function, Kind, Name, Node, Point, Proposition, Relation,
};
use crate::trusted::kernel::{self, Components, Disproof, Failure, Rejection, Value, evaluate, holds};

/// The points at which each link is tested before a proof is sought, and after.
const TRIAL_POINTS: [usize; 2] = [12, 300];

/// The lowered claim with every kind stated, so that the search takes its letters as the kernel will.
pub(super) fn real_claim<S: Proposition>(
    claim: &Claim<S>,
    is_chain: bool,
    budget: &Budget,
) -> Result<Claim<S>, Rejection> {
    let real = kernel::lower(&claim.with_kinds(), is_chain, budget)?;
    let is_stated =
        |letter: &Name| real.conditions.iter().any(|it| matches!(it, Condition::Is(name, _) if name == letter));
    Ok(real.given(real.letters().into_iter().filter(|it| !is_stated(it)).map(|it| Condition::Is(it, Kind::Real))))
}

/// An equation between two real numbers or matrices of one size, as the equations between their entries.
pub(super) fn entry_by_entry(claim: &Claim, budget: &Budget) -> Option<Claim<Formula>> {
    let (left, Relation::Eq, right) = claim.statement.as_link()? else { return None };
    let [left, right] = [left, right].map(|side| kernel::components(&claim.with_kinds(), side, budget).ok());
    let (left, right) = (left?, right?);
    let is_real = |it: &Components| it.rows.iter().flatten().all(|[_, im]| im.as_i64() == Some(0));
    let has_one_size = left.rows.iter().map(Vec::len).eq(right.rows.iter().map(Vec::len));
    let has_only_its_letters = |entry: &Expr| entry.letters().is_subset(&claim.letters());
    let pairs = left.rows.iter().flatten().zip(right.rows.iter().flatten());
    let entries = pairs.map(|([a, _], [b, _])| Chain::new(a.clone(), Relation::Eq, b.clone())).collect_vec();
    (is_real(&left)
        && is_real(&right)
        && has_one_size
        && entries.iter().flat_map(Chain::sides).all(has_only_its_letters))
    .then(|| claim.stating(Formula::And(entries.into_iter().map(Formula::from).collect())))
}

pub(super) fn attempt(claim: &Claim, methods: Methods, budget: &Budget) -> Result<Proof, Failed> {
    let Proof { theorem, .. } = attempt::attempt(&real_claim(claim, true, budget)?, methods, budget)?;
    let theorem = kernel::check(&claim.with_kinds(), theorem.certificate().clone(), budget).map_err(|it| it.why)?;
    let theorem = theorem.with_kinds_apart(claim.conditions.len());
    let has_matrix = claim.expressions().flat_map(Expr::walk).any(|part| matches!(part.node(), Node::Matrix(_)));
    Ok(Proof { theorem, method: if has_matrix { "comparing entries" } else { "comparing real and imaginary parts" } })
}

/// A proof of the claim or, failing that, of the claim where its divisors are not 0.
pub(super) fn with_provisos(claim: &Claim, budget: &Budget) -> Result<Proved, Stuck> {
    let proved = |Proof { theorem, method }, provisos| Proved { theorem, provisos, method, also: None };
    let stuck = match attempt(claim, Methods::All, budget) {
        Ok(proof) => return Ok(proved(proof, Vec::new())),
        Err(Failed { stuck, undefined: None }) => return Err(stuck),
        Err(Failed { stuck, .. }) => stuck,
    };
    let mut divisors = Vec::new();
    claim.statement.sides().for_each(|side| collect_divisors(claim, side, &mut divisors, budget));
    let mut narrowed = claim.clone();
    for divisor in divisors.into_iter().unique() {
        let non_zero = Chain::new(divisor, Relation::Ne, Expr::int(0));
        if attempt::attempt(&narrowed.stating(non_zero.clone()), Methods::Algebra, budget).is_err() {
            narrowed.conditions.push(Condition::Holds(non_zero));
        }
    }
    let added = &narrowed.conditions[claim.conditions.len()..];
    if added.is_empty() || !Refuter::new(&real_claim(&narrowed, true, budget)?, budget)?.has_a_point() {
        return Err(stuck);
    }
    let provisos = added.iter().map(|condition| Proviso { condition: condition.clone(), excluded: Vec::new() });
    Ok(proved(attempt(&narrowed, Methods::All, budget).map_err(|failed| failed.stuck)?, provisos.collect()))
}

/// What is divided by at every point, innermost first. For a matrix that is inverted it is the determinant.
fn collect_divisors(claim: &Claim, expr: &Expr, found: &mut Vec<Expr>, budget: &Budget) {
    if !expr.node().binders().is_empty() || matches!(expr.node(), Node::Cases(_)) {
        return;
    }
    expr.node().each_child(|child| collect_divisors(claim, child, found, budget));
    let divisor = match expr.node() {
        Node::Div(_, bottom) => bottom,
        Node::Pow(base, exponent) if exponent.as_i64().is_some_and(|it| it < 0) => base,
        _ => return,
    };
    if kernel::components(claim, divisor, budget).is_ok_and(|it| it.is_matrix) {
        found.extend(cartesian_form(claim, &Expr::call(Function::Det, [divisor.clone()]), budget));
    } else {
        found.push(divisor.clone());
    }
}

pub(super) fn verdict(claim: &Claim, budget: &Budget) -> Result<Verdict, Stuck> {
    let refuted = |points| Ok::<_, Stuck>(refutation(claim, points, budget)?.map(|it| Verdict::Refuted(Box::new(it))));
    if let Some(verdict) = refuted(TRIAL_POINTS[0])? {
        return Ok(verdict);
    }
    match with_provisos(claim, budget) {
        Ok(proved) => Ok(Verdict::Proved(Box::new(proved))),
        Err(stuck) => refuted(TRIAL_POINTS[1])?.ok_or(stuck),
    }
}

/// A point at which the two sides of a link have different values.
fn refutation(claim: &Claim, points: usize, budget: &Budget) -> Result<Option<Refuted>, Stuck> {
    for (link, (left, relation, right)) in claim.statement.links().enumerate() {
        let real = real_claim(&claim.stating(Chain::new(left.clone(), relation, right.clone())), true, budget)?;
        let is_false = |real: &Claim, at: &Point| holds(&real.statement, &real.definitions, at, budget) == Ok(false);
        // Books differ on the range of `arg`, so a difference of whole turns refutes nothing.
        let has_argument = left.walk().chain(right.walk()).any(|part| part.as_call(Function::Arg).is_some());
        let turns = Chain::new(Expr::call(Function::Cos, [left - right]), Relation::Eq, Expr::int(1));
        let turns = has_argument.then(|| real_claim(&claim.stating(turns), true, budget)).transpose()?;
        let mut refuter = Refuter::new(&real, budget)?;
        let mut close = 0;
        for at in refuter.points(50 * points).take(points) {
            match refuter.test_at(&at) {
                AtPoint::Fails(_) if turns.as_ref().is_none_or(|turns| is_false(turns, &at)) => {}
                AtPoint::Holds => continue,
                // Bounds and series are slow to test, so fewer points are tried.
                _ if close > 6 + points / 10 => break,
                _ => {
                    close += 1;
                    continue;
                }
            }
            let disproof = Disproof { at: at.clone(), link, failure: Failure::Evaluation };
            if let Ok(refutation) = kernel::refute(&claim.with_kinds(), &disproof, budget) {
                let [left, right] = [left, right].map(|side| value_at(claim, side, &at, budget));
                return Ok(Some(Refuted { refutation, left, right, correction: None }));
            }
        }
    }
    Ok(None)
}

fn value_at(claim: &Claim, side: &Expr, at: &Point, budget: &Budget) -> Side {
    let Ok(parts) = kernel::components(claim, side, budget) else { return Side::TooLarge };
    let value = |part: &Expr| evaluate(part, &parts.definitions, at, 64, budget);
    if let ([[re, im]], false) = (&parts.rows.concat()[..], parts.is_matrix)
        && im.as_i64() == Some(0)
        && let Ok(value) = value(re)
    {
        return Side::Value(value);
    }
    let values = values_at(at);
    let at_point = |clause: &Definition| Definition { body: clause.body.substitute_all(&values), ..clause.clone() };
    let closed = Claim { definitions: parts.definitions.iter().map(at_point).collect(), ..trivial() };
    let written = |part: &Expr| match value(part) {
        Ok(Value::Exact(exact)) => Some(Expr::number(&exact)),
        _ => shortest(&closed, &part.substitute_all(&values), budget),
    };
    assembled(&parts, &unit(claim), written).map_or(Side::TooLarge, Side::Closed)
}

fn trivial() -> Claim {
    Claim::new(Chain::new(Expr::int(0), Relation::Eq, Expr::int(0)))
}

/// The simplest form that the search finds for a real expression. It calls none of the lowering's own sequences.
fn shortest(domain: &Claim, part: &Expr, budget: &Budget) -> Option<Expr> {
    let is_spelt = |formula: &Expr| !formula.has(|it| matches!(it.node(), Node::Apply(name, _) if name.contains('(')));
    let found = find::formulas(&domain.stating(Chain::new(part.clone(), Relation::Eq, part.clone())), part, budget);
    found
        .into_iter()
        .take(1)
        .chain([expanded(part, budget), tidy(part, budget)])
        .filter(is_spelt)
        .min_by_key(Expr::size)
}

/// The claim's letter for √−1.
fn unit<S>(claim: &Claim<S>) -> Expr {
    let named = claim
        .conditions
        .iter()
        .find_map(|it| if let Condition::Is(name, Kind::Imaginary) = it { Some(name) } else { None });
    named.map_or_else(|| Expr::letter("i"), Expr::from)
}

/// The number `a + bi`, or the matrix of them, with each part rewritten.
fn assembled(parts: &Components, unit: &Expr, written: impl Fn(&Expr) -> Option<Expr>) -> Option<Expr> {
    let entry = |[re, im]: &[Expr; 2]| {
        let (re, im) = (written(re)?, written(im)?);
        let (is_negative, size) = without_sign(&im);
        let term = match size.as_i64() {
            Some(0) => return Some(re),
            Some(1) => unit.clone(),
            _ => size * unit,
        };
        let term = if is_negative { -term } else { term };
        Some(if re.as_i64() == Some(0) { term } else { re + term })
    };
    let mut rows: Vec<Vec<Expr>> =
        parts.rows.iter().map(|row| row.iter().map(entry).collect()).collect::<Option<_>>()?;
    if parts.is_matrix { Some(Expr::new(Node::Matrix(rows))) } else { rows.pop()?.pop() }
}

/// An expression as `a + bi`, or as one matrix of such entries, under a claim's definitions and conditions. Unproved.
pub fn cartesian_form<S: Proposition>(claim: &Claim<S>, expr: &Expr, budget: &Budget) -> Option<Expr> {
    let parts = kernel::components(claim, expr, budget).ok()?;
    let itself = claim.stating(Chain::new(expr.clone(), Relation::Eq, expr.clone()));
    let domain = Claim { definitions: parts.definitions.clone(), ..real_claim(&itself, true, budget).ok()? };
    let complex = claim
        .conditions
        .iter()
        .filter_map(|it| if let Condition::Is(name, Kind::Complex) = it { Some(name) } else { None });
    let calls = |letter: &Name| [Function::Re, Function::Im].map(|part| Expr::call(part, [letter.into()]));
    let spelt = complex.flat_map(|letter| kernel::part_names(letter).into_iter().zip(calls(letter))).collect_vec();
    assembled(&parts, &unit(claim), |part| Some(shortest(&domain, part, budget)?.substitute_all(&spelt)))
}

/// The proved claim that an expression has its [`cartesian_form`].
pub(super) fn worked_out(domain: &Claim, expr: &Expr, budget: &Budget) -> Result<Proved, Stuck> {
    kernel::components(domain, expr, budget)?;
    let formula = cartesian_form(domain, expr, budget).ok_or(NO_METHOD)?;
    let mut claim = domain.stating(Chain::new(expr.clone(), Relation::Eq, formula));
    if claim.letters().contains("i") && !domain.letters().contains("i") {
        claim.conditions.push(Condition::Is("i".into(), Kind::Imaginary));
    }
    with_provisos(&claim, budget)
}

/// The failing equation with its shorter side replaced by the value of the other.
pub(super) fn correction(claim: &Claim, link: usize, budget: &Budget) -> Option<Correction> {
    let (left, _, right) = claim.statement.links().nth(link).filter(|link| link.1 == Relation::Eq)?;
    let is_worked_out =
        |side: &Expr| cartesian_form(claim, side, budget).is_some_and(|form| form.size() >= side.size());
    let question = if is_worked_out(left) && !is_worked_out(right) { right } else { left };
    let proved = worked_out(claim, question, budget).ok()?;
    let is_news = proved.theorem.claim().statement.sides().all_unique();
    is_news.then_some(Correction { theorem: proved.theorem, change: Change::Formula })
}
