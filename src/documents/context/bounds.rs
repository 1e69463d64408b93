//! Formulas that only say where letters lie.

use std::collections::BTreeSet;

use itertools::Itertools;

use super::outline::Sentence;
use super::{Statement, Term, TermReader};
use crate::prose::tex::is_among;
use crate::prose::{Formula, SignKind};
use crate::read::ReadError;
use crate::trusted::expr::{Condition, Expr, Function, Name, Node, Relation};

type Terms = [Result<Term, ReadError>];

/// No longer chain is a condition.
const MOST_SIDES: usize = 6;

/// The comparisons in a condition such as `0 ≤ k < n` or `x ∈ [0, 1]`. `None` for any other formula.
pub fn of(formula: &Formula, terms: &Terms, reader: &TermReader) -> Option<Vec<Condition>> {
    let sides = terms.iter().map(|term| term.as_ref().ok().map(|term| &term.expr)).collect_vec();
    if formula.signs.iter().any(|sign| sign.kind == SignKind::Member) {
        let interval = || interval(sides[0].filter(|side| side.as_letter().is_some())?, &formula.sides[1].text, reader);
        return Some(interval().unwrap_or_default());
    }
    let sides: Vec<&Expr> =
        sides.into_iter().collect::<Option<_>>().filter(|_| (2..=MOST_SIDES).contains(&terms.len()))?;
    let relations: Vec<Relation> = formula.signs.iter().map(|sign| comparison(sign.kind)).collect::<Option<_>>()?;
    let is_lone = |side: &&Expr| side.as_letter().is_some();
    let are_apart = sides.iter().flat_map(|side| side.letters()).all_unique();
    let is_simple = sides.iter().all(|side| is_linear(side)) || (sides.len() == 2 && sides.iter().any(is_lone));
    if !are_apart || !is_simple || sides.iter().all(|side| side.letters().is_empty() && !has_sequence(side)) {
        return None;
    }
    let mut conditions = Vec::new();
    for (left, right) in (0..sides.len()).tuple_combinations() {
        let relation =
            relations[left..right].iter().copied().map(Some).reduce(|all, next| through(all?, next?)).flatten();
        let is_plain = !has_sequence(sides[left]) && !has_sequence(sides[right]);
        conditions.extend(
            relation.filter(|_| is_plain).map(|it| Condition::new(sides[left].clone(), it, sides[right].clone())),
        );
    }
    Some(conditions)
}

fn comparison(kind: SignKind) -> Option<Relation> {
    use Relation::{Ge, Gt, Le, Lt, Ne};
    if let SignKind::Is(relation @ (Lt | Le | Gt | Ge | Ne)) = kind { Some(relation) } else { None }
}

/// What `a first b second c` says of `a` and `c`.
fn through(first: Relation, second: Relation) -> Option<Relation> {
    use Relation::{Ge, Gt, Le, Lt};
    match (first, second) {
        (Le, Le) | (Ge, Ge) => Some(first),
        (Lt | Le, Lt | Le) => Some(Lt),
        (Gt | Ge, Gt | Ge) => Some(Gt),
        _ => None,
    }
}

fn has_sequence(expr: &Expr) -> bool {
    expr.walk().any(|part| matches!(part.node(), Node::Apply(..)))
}

fn is_linear(expr: &Expr) -> bool {
    match expr.node() {
        Node::Letter(_) => true,
        Node::Apply(_, indices) => indices.iter().all(|index| index.as_number().is_some()),
        Node::Add(_) | Node::Neg(_) | Node::Call(Function::Abs, _) => expr.children().into_iter().all(is_linear),
        Node::Mul(factors) => {
            factors.iter().all(is_linear) && factors.iter().filter(|it| !it.letters().is_empty()).count() < 2
        }
        Node::Div(top, bottom) => is_linear(top) && bottom.letters().is_empty(),
        _ => expr.letters().is_empty(),
    }
}

fn interval(letter: &Expr, set: &str, reader: &TermReader) -> Option<Vec<Condition>> {
    let set = set.replace("\\left", "").replace("\\right", "");
    let (low, high) =
        set.trim().strip_prefix(['[', ']', '('])?.strip_suffix(['[', ']', ')'])?.split_once([',', ';'])?;
    let relation = |is_closed: bool| if is_closed { Relation::Le } else { Relation::Lt };
    let low = reader
        .read(low)
        .ok()
        .map(|low| Condition::new(low.expr, relation(set.trim().starts_with('[')), letter.clone()));
    let high = reader
        .read(high)
        .ok()
        .map(|high| Condition::new(letter.clone(), relation(set.trim().ends_with(']')), high.expr));
    Some(low.into_iter().chain(high).collect())
}

/// The letters that a formula puts in a set such as `ℂ`, `G` or `{0, 1}`.
pub fn restricted(formula: &Formula, terms: &Terms) -> BTreeSet<Name> {
    let Some(at) = formula.signs.iter().position(|sign| sign.kind == SignKind::Member) else { return BTreeSet::new() };
    let set = &formula.sides[at + 1].text;
    let name: String =
        set.replace("mathbb", "").replace("mathbf", "").chars().filter(|it| it.is_alphabetic()).collect();
    let is_usual = is_among(&name, "N NN Nn Nat ℕ Z ZZ Zz Int ℤ Zge Zgeq Q QQ Qq ℚ R RR Rr Real ℝ")
        && !set.contains(['2', '3', '4', '5', '7', '/']);
    if is_usual || set.starts_with(['[', ']', '(']) {
        return BTreeSet::new();
    }
    terms[..=at].iter().flatten().flat_map(|term| term.expr.letters()).collect()
}

/// In `a, b > 0` the first letter has the condition of the second.
pub fn share_among_lists(sentence: &Sentence, statements: &mut [Statement]) {
    for at in (1..statements.len()).rev() {
        let is_listed = sentence.words[sentence.formulas[at - 1].0 + 1..sentence.formulas[at].0] == [","];
        let letter =
            |statement: &Statement| statement.terms[0].as_ref().ok().and_then(|term| term.expr.as_letter().cloned());
        let [first, second] = &mut statements[at - 1..=at] else { continue };
        if let (true, [], Some(own), Some(other)) = (is_listed, &first.formula.signs[..], letter(first), letter(second))
        {
            let renamed = |condition: &Condition| {
                Some(Condition::Holds(condition.as_chain()?.map(|side| side.substitute(&other, &Expr::from(&own)))))
            };
            first.bounds = second.bounds.as_ref().map(|bounds| bounds.iter().filter_map(renamed).collect());
            first.restricts.extend(second.restricts.contains(&other).then(|| own.clone()));
        }
    }
}
