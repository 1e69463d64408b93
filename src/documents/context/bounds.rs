//! Formulas and words that only say where letters lie.

use itertools::Itertools;

use super::Line;
use crate::prose::SignKind;
use crate::prose::cues::{Cue, Cues};
use crate::prose::tex::is_among;
use crate::terms::tree::has_sequence;
use crate::trusted::expr::{Condition, Expr, Function, Kind, Name, Node, Relation};

/// No longer chain is a condition.
const MOST_SIDES: usize = 6;

/// What a line such as `0 ≤ k < n`, `x ∈ [0, 1]` or "positive `x`" says of its letters. `None` for any other formula.
/// `before` and `after` are the cues among the few words on each side of it.
pub fn of(line: &Line, before: Cues, after: Cues) -> Option<Vec<Condition>> {
    let letter = line.side(0).and_then(Expr::as_letter);
    let described = |cues: Cues| letter.map(|letter| described(letter, cues)).unwrap_or_default();
    match &line.formula.signs[..] {
        [] => Some(described(before)).filter(|it| !it.is_empty()).or_else(|| letter.map(|_| described(after))),
        [sign] if sign.kind == SignKind::Member => Some(letter.and_then(|it| member(it, line)).unwrap_or_default()),
        _ => comparisons(line).map(|comparisons| {
            [
                comparisons,
                described(before)
                    .into_iter()
                    .filter(|it| it.as_chain().is_none() || !before.has(Cue::Natural))
                    .collect(),
            ]
            .concat()
        }),
    }
}

/// Books differ on whether 0 is a natural number, so "for all natural `n`" is held to only from 1 on.
fn described(letter: &Name, cues: Cues) -> Vec<Condition> {
    let is_whole = cues.has_any(&[Cue::Integer, Cue::Natural]);
    let signs = [
        (Cue::Positive, if is_whole { (Relation::Ge, 1) } else { (Relation::Gt, 0) }),
        (Cue::NonNegative, (Relation::Ge, 0)),
        (Cue::Negative, (Relation::Lt, 0)),
        (Cue::Natural, (Relation::Ge, 1)),
    ];
    let kinds = [
        (Cue::Even, Kind::Even),
        (Cue::IsEven, Kind::Even),
        (Cue::Odd, Kind::Odd),
        (Cue::IsOdd, Kind::Odd),
        (Cue::Integer, Kind::Integer),
        (Cue::Real, Kind::Real),
    ];
    let sign = signs.into_iter().find(|(cue, _)| cues.has(*cue) && (*cue != Cue::Natural || cues.has(Cue::All)));
    let kind = kinds.into_iter().find(|(cue, _)| cues.has(*cue));
    let sign = sign.map(|(_, (relation, bound))| Condition::new(letter.into(), relation, Expr::int(bound)));
    sign.into_iter().chain(kind.map(|(_, kind)| Condition::Is(letter.clone(), kind))).collect()
}

fn member(letter: &Name, line: &Line) -> Option<Vec<Condition>> {
    let set = ["\\left", "\\right", "\\mathbb", "\\mathbf"]
        .iter()
        .fold(line.formula.sides[1].text.to_string(), |set, it| set.replace(it, ""));
    let name: String = set.chars().filter(|it| !"\\{} ".contains(*it)).collect();
    let kinds = [("R RR Rr Real ℝ", Kind::Real), ("Z ZZ Zz Int ℤ", Kind::Integer)];
    if let Some((_, kind)) =
        kinds.into_iter().find(|(names, _)| is_among(&name, names) && line.formula.sides[1].text.len() > 1)
    {
        return Some(vec![Condition::Is(letter.clone(), kind)]);
    }
    if is_among(&name, "N NN Nn Nat ℕ") && line.cues.sentence.has(Cue::All) {
        return Some(described(letter, [Cue::Natural, Cue::All].into_iter().collect()));
    }
    let set = set.trim();
    let (low, high) = set.strip_prefix(['[', ']', '('])?.strip_suffix(['[', ']', ')'])?.split_once([',', ';'])?;
    let end = |text: &str| {
        line.notation.read(text).ok().map(|it| it.expr).filter(|it| it.walk().all(|it| *it.node() != Node::Infinity))
    };
    let relation = |is_closed: bool| if is_closed { Relation::Le } else { Relation::Lt };
    let low = end(low).map(|low| Condition::new(low, relation(set.starts_with('[')), letter.into()));
    let high = end(high).map(|high| Condition::new(letter.into(), relation(set.ends_with(']')), high));
    Some(low.into_iter().chain(high).collect())
}

fn comparisons(line: &Line) -> Option<Vec<Condition>> {
    use Relation::{Ge, Gt, Le, Lt, Ne};
    let sides: Vec<&Expr> = (0..line.terms.len()).map(|at| line.side(at)).collect::<Option<_>>()?;
    let comparison = |kind| if let SignKind::Is(it @ (Lt | Le | Gt | Ge | Ne)) = kind { Some(it) } else { None };
    let relations: Vec<Relation> =
        line.formula.signs.iter().map(|sign| comparison(sign.kind)).collect::<Option<_>>()?;
    let are_apart = sides.iter().flat_map(|side| side.letters()).all_unique();
    let is_simple = sides.iter().all(|side| is_linear(side))
        || (sides.len() == 2 && (relations == [Ne] || sides.iter().any(|side| side.as_letter().is_some())));
    let is_closed = sides.iter().all(|side| side.is_closed() && !has_sequence(side));
    if sides.len() > MOST_SIDES || !are_apart || !is_simple || is_closed {
        return None;
    }
    // What `a first b second c` says of `a` and `c`.
    let through = |first, second| match (first?, second?) {
        (same @ (Le | Ge), second) if same == second => Some(same),
        (Lt | Le, Lt | Le) => Some(Lt),
        (Gt | Ge, Gt | Ge) => Some(Gt),
        _ => None,
    };
    let condition = |(left, right): (usize, usize)| {
        let relation = relations[left..right].iter().copied().map(Some).reduce(through)??;
        let is_plain = !has_sequence(sides[left]) && !has_sequence(sides[right]);
        is_plain.then(|| Condition::new(sides[left].clone(), relation, sides[right].clone()))
    };
    Some((0..sides.len()).tuple_combinations().filter_map(condition).collect())
}

pub fn is_linear(expr: &Expr) -> bool {
    match expr.node() {
        Node::Letter(_) => true,
        Node::Apply(_, indices) => indices.iter().all(|index| index.as_number().is_some()),
        Node::Add(_) | Node::Neg(_) | Node::Call(Function::Abs, _) => expr.children().into_iter().all(is_linear),
        Node::Mul(factors) => factors.iter().all(is_linear) && factors.iter().filter(|it| !it.is_closed()).count() < 2,
        Node::Div(top, bottom) => is_linear(top) && bottom.is_closed(),
        _ => expr.is_closed(),
    }
}

/// In `a, b > 0` the first letter has the condition of the second.
pub fn share_among_lists(sentence: &mut [Line]) {
    for at in (1..sentence.len()).rev() {
        let [first, second] = &mut sentence[at - 1..=at] else { continue };
        let letter = |line: &Line| line.side(0).and_then(Expr::as_letter).cloned();
        let is_listed = first.formula.signs.is_empty() && second.cues.lead == Cues::default();
        if let (true, Some(own), Some(other), Some(bounds)) = (is_listed, letter(first), letter(second), &second.bounds)
        {
            let renamed = |condition: &Condition| match condition {
                Condition::Holds(chain) => {
                    Condition::Holds(chain.map(|side| side.substitute(&other, &Expr::from(&own))))
                }
                Condition::Is(_, kind) => Condition::Is(own.clone(), *kind),
            };
            first
                .bounds
                .get_or_insert_default()
                .extend(bounds.iter().filter(|it| !it.letters().contains(&own)).map(renamed));
        }
    }
}
