//! “For some integer `k`” in a general solution. `x = a + kp` holds for some `k` just where it does for `⌊(x − a)/p⌋`.

use crate::forms::{expanded, tidy};
use crate::trusted::budget::Budget;
use crate::trusted::expr::{Claim, Condition, Expr, Formula, Function, Kind, Name, Node, Relation};

/// The steps for finding the period of each equation.
const STEPS: u64 = 200_000;

/// The claim with that floor in place of the letter, if the letter is an integer or counts multiples of π, stands
/// only in the alternatives of the conclusion, and is linear in each.
pub(super) fn spelt_out(claim: &Claim<Formula>, letter: &Name) -> Option<Claim<Formula>> {
    let (Formula::Implies(premise, conclusion) | Formula::Iff(premise, conclusion)) = &claim.statement else {
        return None;
    };
    let (budget, is_integer) = (&Budget::steps(STEPS), claim.integer_letters().contains(letter));
    let mut rest = claim.stating((**premise).clone());
    rest.conditions.retain(|it| !matches!(it, Condition::Is(name, Kind::Integer | Kind::Real) if name == letter));
    (!rest.letters().contains(letter)).then_some(())?;
    let spelt = |part: &Formula| {
        if !part.sides().any(|side| side.mentions(letter)) {
            return Some(part.clone());
        }
        let chain = part.as_chain()?;
        let (left, _, right) = chain.as_link().filter(|link| link.1 == Relation::Eq)?;
        let at = |value: Expr| (right - left).substitute(letter, &value);
        let period = expanded(&(at(Expr::int(1)) - at(Expr::int(0))), budget);
        let excess = expanded(&(at(letter.into()) - at(Expr::int(0)) - &period * Expr::from(letter)), budget);
        let is_linear = excess.as_i64() == Some(0) && period.letters().is_empty() && period.as_i64() != Some(0);
        let turns = Expr::call(Function::Floor, [tidy(&(-at(Expr::int(0)) / &period), budget)]);
        let counts_turns = period.has(|part| *part.node() == Node::Pi);
        (is_linear && (is_integer || counts_turns))
            .then(|| Formula::from(chain.map(|side| side.substitute(letter, &turns))))
    };
    let conclusion = match &**conclusion {
        Formula::Or(parts) => Formula::Or(parts.iter().map(spelt).collect::<Option<_>>()?),
        part => spelt(part)?,
    };
    let join = if matches!(claim.statement, Formula::Iff(..)) { Formula::iff } else { Formula::implies };
    Some(rest.stating(join((**premise).clone(), conclusion)))
}
