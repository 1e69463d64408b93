//! The domain that a book leaves unsaid. What it says of a letter is never narrowed or replaced.

use std::collections::BTreeSet;

use itertools::Itertools;

use crate::read;
use crate::sample::{self, Truth, Values};
use crate::trusted::expr::{Chain, Claim, Condition, Expr, Formula, Function, Kind, Name, Node, Proposition, Relation};

/// The points at which an equation with an integral, a limit or a series is tried. The last two have negative letters.
const COSTLY_POINTS: usize = 6;

/// What the text says of the letters of a formula.
#[derive(Clone, Default)]
pub struct Conditions {
    /// In its own sentence, or in a "let" just before it.
    pub stated: Vec<Condition>,
    /// Further up, and so perhaps no longer in force.
    pub earlier: Vec<Condition>,
}

impl Conditions {
    /// The claim on the domain that is stated for it.
    pub fn stated(&self, claim: &Claim<Formula>) -> Claim<Formula> {
        read::settle(claim.given(about(claim, &self.stated)))
    }

    /// The claim on the widest of the likely domains on which it seems true.
    pub fn widest(&self, claim: &Claim<Formula>) -> Option<Claim<Formula>> {
        let stated = self.stated(claim);
        let earlier = stated.given(about(claim, &self.earlier));
        let is_bare = earlier.conditions.iter().all(|condition| condition.as_chain().is_none());
        let fails =
            |round| sample::estimator(&stated).formula(&claim.statement, &generic(&stated, round)) != Truth::Holds;
        let is_equation = claim.statement.chains().iter().all(|chain| chain.links().all(|link| link.1 == Relation::Eq));
        if is_equation && is_bare && !is_infinite(claim) && [0, 1, 2, 3].into_iter().all(fails) {
            return None;
        }
        // An inequality is too easily true at a few points, so it is first taken with all that is known.
        let settings = if is_equation { [stated, earlier] } else { [earlier, stated] };
        let domains = settings.iter().dedup().flat_map(|setting| {
            let (integers, reals) = unstated(setting);
            let mut ranges = vec![Vec::new(), positive(&reals)];
            ranges.extend(
                [1, 2, 5, 10].into_iter().filter(|_| is_infinite(claim)).map(|inverse| small(claim, &reals, inverse)),
            );
            let starts = [(0, false), (1, false), (0, true), (1, true), (2, true)].into_iter();
            let starts = starts.filter(move |(start, _)| *start == 0 || !integers.is_empty());
            starts
                .cartesian_product(ranges)
                .map(move |((start, is_proper), range)| completed(&setting.given(range), start, is_proper))
        });
        let is_costly =
            is_infinite(claim) || parts(claim).any(|it| matches!(it.node(), Node::Integral(_) | Node::Limit(_)));
        let tried = if is_costly && is_equation { COSTLY_POINTS } else { usize::MAX };
        let mut likely = domains.unique().filter_map(|domain| {
            let is_unopposed = |truth| matches!(truth, Truth::Holds | Truth::Unknown).then_some(truth);
            let truths: Vec<_> = sample::truths(&domain).take(tried).map(is_unopposed).collect::<Option<_>>()?;
            truths.contains(&Truth::Holds).then(|| (!truths.contains(&Truth::Unknown), domain))
        });
        // A series that has no estimate at some points may diverge there.
        let (is_sure, widest) = likely.next()?;
        let is_near_zero = |domain: &Claim<Formula>| {
            let is_size = |it: &Chain| it.first.as_call(Function::Abs).is_some();
            domain.conditions.iter().filter_map(Condition::as_chain).any(is_size)
        };
        let has_factorial = parts(claim).any(|part| part.as_call(Function::Factorial).is_some());
        let may_diverge = !is_sure && is_infinite(claim) && !has_factorial && !is_near_zero(&widest);
        let narrower = may_diverge.then(|| likely.map(|(_, domain)| domain).find(is_near_zero)).flatten();
        Some(narrower.unwrap_or(widest))
    }

    /// The claim on a domain so safe that any author would include it.
    pub fn safest(&self, claim: &Claim<Formula>) -> Claim<Formula> {
        let stated = self.stated(claim);
        let reals = unstated(&stated).1;
        let convergent = if is_infinite(claim) { small(claim, &reals, 10) } else { Vec::new() };
        let domain = |is_proper| completed(&stated.given(positive(&reals)).given(convergent.clone()), 1, is_proper);
        Some(domain(true)).filter(|it| sample::points(it, Vec::new()).next().is_some()).unwrap_or_else(|| domain(false))
    }

    /// The claim where none of its binomials is 0, if that is narrower and the text states no domain.
    pub fn proper(&self, claim: &Claim<Formula>) -> Option<Claim<Formula>> {
        let has_binomial = parts(claim).any(|part| part.as_call(Function::Binomial).is_some());
        (has_binomial && self.stated.is_empty()).then(|| completed(claim, 0, true)).filter(|it| it != claim)
    }

    /// A false claim with no more conditions than it needs to be false where any author would want it to hold.
    pub fn plainest(&self, claim: &Claim<Formula>) -> Claim<Formula> {
        let is_ring = parts(claim).all(|part| match part.node() {
            Node::Pow(_, power) => power.as_i64().is_some_and(|it| it > 0),
            Node::Div(_, bottom) => bottom.is_closed(),
            node => !matches!(node, Node::Call(..)) && node.binders().is_empty(),
        });
        if is_ring && claim.integer_letters().is_empty() { self.stated(claim) } else { self.safest(claim) }
    }

    /// A few points well inside the domain.
    pub fn points(&self, claim: &Claim<Formula>) -> Vec<Values> {
        let stated = self.stated(claim);
        let is_plain =
            stated.conditions.iter().all(|it| it.as_chain().is_none()) && stated.needed_integers().is_empty();
        match () {
            () if is_closed(claim) => vec![generic(&stated, 0)],
            () if is_plain && !is_infinite(claim) => [0, 2, 1, 3].map(|round| generic(&stated, round)).into(),
            () => {
                let points = sample::points(&self.safest(claim), Vec::new()).collect_vec();
                points.into_iter().rev().take(5).collect()
            }
        }
    }
}

/// Whether it has no letter but √−1.
pub fn is_closed(claim: &Claim<Formula>) -> bool {
    claim.letters().iter().all(|letter| &**letter == "i")
        && claim.statement.sides().next().is_none_or(|first| first.as_letter().is_none())
}

/// A point in general position, with each letter of its kind.
pub fn generic(claim: &Claim<Formula>, round: u32) -> Values {
    let mut at = Values::new(round);
    claim.needed_integers().iter().for_each(|letter| at.set_kind(letter, Kind::Integer));
    for condition in &claim.conditions {
        if let Condition::Is(letter, kind) = condition {
            at.set_kind(letter, *kind);
        }
    }
    at
}

/// The conditions that are on nothing but letters of the claim.
fn about(claim: &Claim<Formula>, conditions: &[Condition]) -> Vec<Condition> {
    let letters = if conditions.is_empty() { BTreeSet::new() } else { claim.letters() };
    let is_relevant =
        |condition: &&Condition| !condition.letters().is_empty() && condition.letters().is_subset(&letters);
    conditions.iter().filter(is_relevant).unique().cloned().collect()
}

/// The integer letters and the real ones that have no condition of their own. Being even or odd is not one.
pub fn unstated(claim: &Claim<Formula>) -> (BTreeSet<Name>, BTreeSet<Name>) {
    let own = claim.conditions.iter().filter(|it| !matches!(it, Condition::Is(_, Kind::Even | Kind::Odd)));
    let is_range = |condition: &&Condition| {
        condition.as_chain().is_none_or(|chain| chain.links().all(|link| link.1 != Relation::Ne))
    };
    let stated: BTreeSet<Name> =
        own.filter(is_range).map(Condition::letters).filter(|it| it.len() == 1).flatten().collect();
    let (letters, integers) = (&claim.letters() - &stated, claim.integer_letters());
    (&letters & &integers, &letters - &integers)
}

fn parts(claim: &Claim<Formula>) -> impl Iterator<Item = &Expr> {
    claim.statement.sides().flat_map(Expr::walk)
}

fn is_infinite(claim: &Claim<Formula>) -> bool {
    parts(claim).filter_map(Expr::as_fold).any(|fold| fold.is_infinite())
}

fn positive(letters: &BTreeSet<Name>) -> Vec<Condition> {
    letters.iter().map(|letter| Condition::new(letter.into(), Relation::Gt, Expr::int(0))).collect()
}

/// That each of these letters which is raised to a varying power is near 0, as a power series needs.
fn small(claim: &Claim<Formula>, letters: &BTreeSet<Name>, inverse: i64) -> Vec<Condition> {
    let is_raised = |letter: &&Name| {
        parts(claim).any(|part| matches!(part.node(), Node::Pow(base, power) if base.mentions(letter) && !power.letters().is_empty()))
    };
    let bound = if inverse == 1 { Expr::int(1) } else { Expr::int(1) / Expr::int(inverse) };
    let size = |letter: &Name| Expr::call(Function::Abs, [letter.into()]);
    letters.iter().filter(is_raised).map(|letter| Condition::new(size(letter), Relation::Lt, bound.clone())).collect()
}

/// With unstated integers from `start` on, and every side defined. A proper domain has no empty sums and no binomials
/// that are 0.
fn completed(claim: &Claim<Formula>, start: i64, is_proper: bool) -> Claim<Formula> {
    let (integers, reals) = unstated(claim);
    let mut completed =
        claim.given(integers.iter().map(|letter| Condition::new(letter.into(), Relation::Ge, Expr::int(start))));
    let (open, whole) = (&integers | &reals, claim.integer_letters());
    let needs = parts(claim).flat_map(|part| needs(part, &whole, is_proper)).collect_vec();
    let is_allowed = |need: &Condition| need.letters().len() > 1 || !need.letters().is_disjoint(&open);
    for need in about(claim, &needs).into_iter().filter(is_allowed) {
        let implied = need.as_chain().map(|chain| completed.with_kinds().stating(Formula::from(chain.clone())));
        if implied.is_some_and(|implied| !sample::test(&implied).seems_true()) {
            completed.conditions.push(need);
        }
    }
    completed
}

/// What the top of an expression asks of its letters.
fn needs(expr: &Expr, integers: &BTreeSet<Name>, is_proper: bool) -> Vec<Condition> {
    let is_whole =
        |expr: &Expr| expr.letters().is_subset(integers) && expr.walk().all(|it| !matches!(it.node(), Node::Div(..)));
    match expr.node() {
        Node::Call(function, arguments) => match (function, &arguments[..]) {
            (Function::Factorial | Function::Catalan | Function::Harmonic | Function::Sqrt, [inner]) => {
                vec![signed(inner, Relation::Ge)]
            }
            (Function::Ln, [inner]) => vec![signed(inner, Relation::Gt)],
            (Function::Binomial, [top, bottom]) if is_proper => {
                vec![signed(bottom, Relation::Ge), Condition::new(bottom.clone(), Relation::Le, top.clone())]
            }
            _ => Vec::new(),
        },
        Node::Pow(base, exponent) if !is_whole(exponent) => vec![signed(base, Relation::Gt)],
        // A real letter that makes a denominator 0 is the prover's to find, as a proviso.
        Node::Div(_, bottom) => {
            let may_vanish = |factor: &&Expr| factor.terms().len() > 1 && is_whole(factor);
            bottom.factors().iter().filter(may_vanish).map(|factor| signed(factor, Relation::Ne)).collect()
        }
        Node::Fold(fold) if is_proper && !fold.is_infinite() => {
            vec![Condition::new(fold.high.clone(), Relation::Ge, fold.low.clone())]
        }
        _ => Vec::new(),
    }
}

/// `n − k ≥ 0`, written as `n ≥ k`.
fn signed(expr: &Expr, relation: Relation) -> Condition {
    let (added, subtracted): (Vec<Expr>, Vec<Expr>) = expr.terms().iter().partition_map(|term| match term.node() {
        Node::Neg(inner) => itertools::Either::Right(inner.clone()),
        _ => itertools::Either::Left(term.clone()),
    });
    Condition::new(Expr::add_all(added), relation, Expr::add_all(subtracted))
}
