//! Questions on sequences, sums and counts.

use itertools::Itertools;

use super::expressions::{count, end, value};
use crate::commands::Fault;
use crate::exercises::form::Form;
use crate::exercises::question::clauses::{cardinal, ordinal};
use crate::exercises::question::pattern::matches;
use crate::exercises::question::reader::{Built, Reader};
use crate::exercises::question::task::{Goal, Progression, Task};
use crate::exercises::question::values::with_values;
use crate::read::{self, Context, Span};
use crate::trusted::expr::{Condition, Expr, FoldKind, Kind, Look, Node, Relation};

pub fn recurrence(reader: &mut Reader, holes: &[Span]) -> Built {
    reader.givens.push(holes[0].clone());
    reader.settle_givens()?;
    given_term(reader, &holes[0], false, Expr::letter("n"))
}

/// `14th`, or `nth` however it is spelt.
pub fn position(reader: &Reader, stretch: &Span, number: fn(&str) -> Option<i64>) -> Result<Expr, Fault> {
    let word: String = reader.text[stretch.clone()].chars().filter(|it| it.is_alphabetic()).collect();
    match word.replace("text", "").as_str() {
        "n" | "nth" | "general" | "général" | "nième" => Ok(Expr::letter("n")),
        "infinity" => Ok(Expr::new(Node::Infinity)),
        _ => count(reader, stretch, number).map(Expr::int),
    }
}

pub fn nth_term(reader: &mut Reader, holes: &[Span]) -> Built {
    if matches("next|suivant", reader.text, holes[0].clone()).is_empty() {
        let position = position(reader, &holes[0], ordinal)?;
        return progression(reader, &holes[1], false, position);
    }
    let (growth, terms) = reader.terms(&holes[1])?;
    sequence(reader, Progression { position: Expr::int(terms.len() as i64 + 1), terms, growth, is_summed: false })
}

pub fn partial_sum(reader: &mut Reader, holes: &[Span]) -> Built {
    let position = position(reader, &holes[0], cardinal)?;
    progression(reader, &holes[1], true, position)
}

pub fn sum_to_infinity(reader: &mut Reader, holes: &[Span]) -> Built {
    progression(reader, &holes[0], true, Expr::new(Node::Infinity))
}

/// The sequence is listed, described or defined in the stretch, or else in the givens.
pub fn progression(reader: &mut Reader, stretch: &Span, is_summed: bool, position: Expr) -> Built {
    let mut trial = reader.clone();
    match trial.terms(stretch) {
        Ok((growth, terms)) => sequence(reader, Progression { terms, growth, is_summed, position }),
        Err(fault) => {
            if matches("@the|@le|this sequence|suite", reader.text, stretch.clone()).is_empty() {
                reader.givens.push(stretch.clone());
            }
            given_term(reader, stretch, is_summed, position).map_err(|_| fault)
        }
    }
}

/// "Find the 20th term", of a sequence that the givens describe.
pub fn given_sequence(reader: &mut Reader, stretch: &Span, is_summed: bool) -> Built {
    let position = position(reader, stretch, if is_summed { cardinal } else { ordinal })?;
    given_term(reader, stretch, is_summed, position)
}

/// `u₁₀` or `S₁₀`, of a progression that the givens describe.
pub fn indexed_term(reader: &mut Reader, holes: &[Span]) -> Built {
    reader.settle_givens()?;
    let written = read::expression_in(&reader.text[holes[0].clone()], &Context::default()).map(|reading| reading.value);
    let (name, index) = match written.as_ref().map(Expr::node) {
        _ if reader.progression.is_none() => None,
        Ok(Node::Apply(name, arguments)) => arguments.first().map(|index| (name.to_string(), index.clone())),
        Ok(Node::Letter(name)) => {
            name.split_once('_').and_then(|(name, index)| Some((name.into(), Expr::int(index.parse().ok()?))))
        }
        _ => None,
    }
    .filter(|(_, index)| index.as_i64() > Some(0) || *index == Expr::letter("n"))
    .ok_or_else(|| Fault { span: Some(0..0), ..Fault::new("this is not understood") })?;
    given_term(reader, &holes[0], name == "S", index)
}

pub fn given_term(reader: &mut Reader, stretch: &Span, is_summed: bool, position: Expr) -> Built {
    reader.settle_givens()?;
    if let Some((growth, terms)) = reader.progression.take() {
        return sequence(reader, Progression { terms, growth, is_summed, position });
    }
    let clauses = reader.context.definitions.iter().filter(|it| it.patterns.len() == 1).collect_vec();
    let name =
        clauses.iter().map(|it| it.name.clone()).unique().exactly_one().map_err(|_| reader.not_understood(stretch))?;
    // "The 10th term" counts from the first that is given.
    let first = clauses.iter().filter_map(|it| it.patterns[0].as_i64()).min().unwrap_or(1);
    let look = if reader.text.contains(&format!("{name}(")) { Look::Plain } else { Look::Subscript };
    let term = |index: Expr| Expr::written(Node::Apply(name.clone(), vec![index]), look.clone());
    let last = if position.as_number().is_some() || is_summed && *position.node() != Node::Infinity {
        position.plus(first - 1)
    } else {
        position
    };
    let asked = if is_summed {
        Expr::fold(FoldKind::Sum, &"k".into(), &Expr::int(first), &last, &term(Expr::letter("k")))
    } else {
        term(last)
    };
    let expr = with_values(&asked, &reader.context.definitions);
    reader.asked = (expr != asked).then_some(asked);
    value(reader, Task::Evaluate, expr)
}

pub fn sequence(reader: &mut Reader, progression: Progression) -> Built {
    reader.form.get_or_insert(Form::Simplest);
    Ok((if progression.is_summed { Task::Sum } else { Task::NthTerm }, Goal::Sequence(progression)))
}

pub fn sigma(reader: &mut Reader, holes: &[Span]) -> Built {
    let (index, body) = (reader.letters(&holes[1])?.remove(0), reader.operand(&holes[0])?);
    let (low, high) = (end(reader, &holes[2])?, end(reader, &holes[3])?);
    value(reader, Task::Sum, Expr::fold(FoldKind::Sum, &index, &low, &high, &body))
}

/// `an 8 by 8 board`
pub fn board(reader: &mut Reader, holes: &[Span]) -> Built {
    const SIZED: &str = "the|a|an|@le? echiquier|grille|damier|plateau? de? {} by|x|×|\\times|par|sur {} chess? board|chessboard|grid|cases?";
    let (text, whole) = (reader.text, holes[0].clone());
    let is_standard = !matches("@the|@le standard? chessboard|chess_board|echiquier", text, whole.clone()).is_empty();
    let mut sized = matches(SIZED, text, whole.clone()).into_iter();
    let sides = sized.find_map(|sides| Some([reader.operand(&sides[0]).ok()?, reader.operand(&sides[1]).ok()?]));
    let [width, height] =
        sides.or(is_standard.then(|| [8, 8].map(Expr::int))).ok_or_else(|| reader.not_understood(&whole))?;
    let name = if text[..whole.start].contains("rectangles") { "rectangles" } else { "squares" };
    let pieces = match name == "rectangles" {
        true => "count(a, b, c, d : 0 <= a, a < b, b <= W, 0 <= c, c < d, d <= V)",
        false => "count(s, x, y : s >= 1, 0 <= x, x + s <= W, 0 <= y, y + s <= V)",
    };
    let pieces = read::expression_in(pieces, &Context::default())?.value;
    for letter in &width.letters() | &height.letters() {
        reader.conditions.push(Condition::Is(letter.clone(), Kind::Integer));
        reader.conditions.push(Condition::new((&letter).into(), Relation::Ge, Expr::int(1)));
    }
    value(
        reader,
        Task::Count,
        pieces
            .substitute_all(&[("W".into(), width.clone()), ("V".into(), height.clone())])
            .with_look(Look::Named(name, vec![width, height])),
    )
}
