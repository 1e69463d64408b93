//! The kinds that the way of writing gives to letters: the `i` of `3 + 4i`, the `z` of `|z|² = z z̄`, the unknown `m`
//! of an equation. Which of the others are integers follows from the claim alone, in [`crate::terms::kinds`].

use std::collections::BTreeSet;

use crate::terms::kinds::is_customary_integer;
use crate::trusted::expr::{Chain, Claim, Condition, Expr, Formula, Function, Kind, Name, Node, Proposition, Relation};

/// The claim with a condition for each letter that is complex, √−1, or real against custom, and is not said to be.
/// The readers of whole claims do this themselves; it is for a claim that is put together from its sides.
pub fn settle(mut claim: Claim<Formula>) -> Claim<Formula> {
    let mut open = claim.letters();
    for condition in &claim.conditions {
        if let Condition::Is(name, _) = condition {
            open.remove(name);
        }
    }
    let has_custom = open.iter().any(|letter| is_customary_integer(letter));
    let is_plain = claim.statement.as_chain().is_some() && !open.contains("i") && !parts(&claim).any(is_beyond_algebra);
    let is_stated_complex =
        claim.conditions.iter().any(|condition| matches!(condition, Condition::Is(_, kind) if !kind.is_real()));
    if open.is_empty() || (is_plain && !is_stated_complex) {
        return claim;
    }
    open = &open - &claim.needed_integers();
    let is_imaginary = open.contains("i") && is_imaginary_unit(&claim, "i");
    let complex = complex_letters(&claim, &open, is_imaginary || is_stated_complex);
    let mut real = if has_custom { &variables(&claim) | &unknowns(&claim.statement) } else { BTreeSet::new() };
    real.retain(|letter| is_customary_integer(letter) && open.contains(letter) && !complex.contains(letter));
    real.retain(|letter| !(is_imaginary && &**letter == "i"));
    claim.conditions.extend(real.into_iter().map(|letter| Condition::Is(letter, Kind::Real)));
    claim.conditions.extend(complex.into_iter().map(|letter| Condition::Is(letter, Kind::Complex)));
    claim.conditions.extend(is_imaginary.then(|| Condition::Is("i".into(), Kind::Imaginary)));
    claim
}

fn parts(claim: &Claim<Formula>) -> impl Iterator<Item = &Expr> {
    claim.expressions().flat_map(Expr::walk)
}

fn is_beyond_algebra(part: &Expr) -> bool {
    complex_argument(part).is_some() || matches!(part.node(), Node::Derivative(_) | Node::Antiderivative(_))
}

fn complex_argument(part: &Expr) -> Option<&Expr> {
    match part.node() {
        Node::Call(Function::Re | Function::Im | Function::Conj | Function::Arg, arguments) => arguments.first(),
        _ => None,
    }
}

/// Whether a condition puts the letter in order, or gives it a value, so that it is no complex number.
fn is_ordered(claim: &Claim<Formula>, letter: &str) -> bool {
    let is_letter = |side: &Expr| side.as_letter().is_some_and(|name| **name == *letter);
    let mut links = claim.conditions.iter().filter_map(Condition::as_chain).flat_map(Chain::links);
    links.any(|(left, relation, right)| match relation {
        Relation::Eq | Relation::Ne => letter == "i" && is_letter(left),
        _ => is_letter(left) || is_letter(right),
    })
}

/// Whether a free letter that indexes nothing can be √−1. `i` is an integer in `2^i` and in `⌊i/2⌋`, and √−1 in
/// `i^i = e^(−π/2)`.
fn is_imaginary_unit(claim: &Claim<Formula>, unit: &str) -> bool {
    let has_pi = |expr: &Expr| expr.has(|part| *part.node() == Node::Pi);
    let is_analysis = is_equational(claim) && claim.statement.sides().any(has_pi);
    let counts = |part: &Expr| match part.node() {
        Node::Pow(base, exponent) => {
            *base.node() != Node::E
                && exponent.mentions(unit)
                && !has_pi(exponent)
                && !(is_analysis && base.mentions(unit))
        }
        Node::Call(Function::Floor | Function::Ceil | Function::Binomial | Function::Min | Function::Max, _) => {
            part.mentions(unit)
        }
        _ => false,
    };
    fn anywhere(expr: &Expr, unit: &str, counts: &dyn Fn(&Expr) -> bool) -> bool {
        expr.mentions(unit) && (counts(expr) || expr.children().into_iter().any(|part| anywhere(part, unit, counts)))
    }
    !is_ordered(claim, unit) && !claim.statement.sides().any(|side| anywhere(side, unit, &counts))
}

fn is_equational(claim: &Claim<Formula>) -> bool {
    claim.statement.chains().into_iter().flat_map(Chain::links).all(|(_, relation, _)| relation == Relation::Eq)
}

/// Whether nothing but custom makes this letter of an equation an integer, so that it may be √−1.
pub(super) fn may_be_imaginary(claim: &Claim<Formula>, letter: &str) -> bool {
    claim.letters().contains(letter)
        && is_equational(claim)
        && !claim.conditions.iter().any(|condition| condition.letters().contains(letter))
        && !claim.needed_integers().contains(letter)
        && is_imaginary_unit(claim, letter)
}

/// Whether a name is this letter, with or without a number.
fn is_spelt(name: &str, letter: char) -> bool {
    name.strip_prefix(letter).is_some_and(|rest| rest.chars().all(|next| next == '_' || next.is_ascii_digit()))
}

/// Whether an expression is plainly about complex numbers, so that a bar over it is its conjugate.
pub(super) fn looks_complex(expr: &Expr) -> bool {
    if let Node::Apply(name, _) = expr.node() {
        return is_spelt(name, 'z') || is_spelt(name, 'w');
    }
    expr.letters().iter().any(|letter| &**letter == "i" || is_spelt(letter, 'z') || is_spelt(letter, 'w'))
}

fn complex_letters(claim: &Claim<Formula>, open: &BTreeSet<Name>, has_complex: bool) -> BTreeSet<Name> {
    let arguments: Vec<&Expr> = parts(claim).filter_map(complex_argument).collect();
    if !has_complex && arguments.is_empty() {
        return BTreeSet::new();
    }
    let has_z = claim.letters().iter().any(|letter| is_spelt(letter, 'z'));
    let is_customary = |letter: &&Name| is_spelt(letter, 'z') || (has_z && is_spelt(letter, 'w'));
    let mut complex: BTreeSet<Name> = open.iter().filter(is_customary).cloned().collect();
    // Nobody takes the conjugate of what is real throughout.
    for letters in arguments.into_iter().map(Expr::letters) {
        if letters.iter().all(|letter| &**letter != "i" && open.contains(letter) && !is_customary(&letter)) {
            complex.extend(letters.into_iter().filter(|letter| !is_customary_integer(letter)));
        }
    }
    if claim.statement.as_chain().is_none() {
        let links = claim.statement.chains().into_iter().flat_map(Chain::links);
        let solved = links.filter(|(_, relation, value)| *relation == Relation::Eq && value.mentions("i"));
        complex.extend(
            solved.filter_map(|(unknown, ..)| unknown.as_letter()).filter(|name| open.contains(*name)).cloned(),
        );
    }
    complex.retain(|letter| &**letter != "i" && !is_ordered(claim, letter));
    complex
}

/// The letters in which something is differentiated or integrated.
fn variables(claim: &Claim<Formula>) -> BTreeSet<Name> {
    let variable = |part: &Expr| match part.node() {
        Node::Derivative(of) => of.at.as_letter().filter(|at| **at == of.variable).cloned(),
        Node::Antiderivative(of) => of.at.as_letter().cloned(),
        _ => None,
    };
    parts(claim).filter_map(variable).collect()
}

/// The letters of a formula that solves an equation or an inequality, if it does.
fn unknowns(formula: &Formula) -> BTreeSet<Name> {
    let is_equation = |chain: &&Chain| chain.links().all(|(_, relation, _)| relation == Relation::Eq);
    let isolates = |chain: &&Chain| {
        let mut letters = chain.sides().filter_map(Expr::as_letter);
        letters.any(|letter| chain.sides().filter(|side| side.mentions(letter)).count() == 1)
    };
    let solves = match formula {
        Formula::Iff(_, solutions) => {
            solutions.chains().iter().all(isolates) || formula.chains().iter().all(is_equation)
        }
        Formula::Implies(..) => formula.chains().iter().all(is_equation),
        Formula::And(steps) => return steps.iter().flat_map(unknowns).collect(),
        Formula::Chain(_) | Formula::Or(_) => false,
    };
    if solves { formula.sides().flat_map(Expr::letters).collect() } else { BTreeSet::new() }
}
