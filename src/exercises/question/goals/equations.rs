//! Questions that ask for solutions.

use itertools::Itertools;

use super::expressions::evaluate;
use crate::commands::Fault;
use crate::exercises::question::pattern::{longest, matches};
use crate::exercises::question::reader::{Built, Reader};
use crate::exercises::question::task::{Goal, Task};
use crate::read::Span;
use crate::terms::shapes::{in_radians, is_imaginary_unit, is_in_degrees, is_trigonometric, main_letter, power, root};
use crate::terms::tree::rewritten;
use crate::trusted::expr::{Chain, Condition, Expr, Formula, Kind, Name, Node, Relation};

pub fn solve(reader: &mut Reader, stretch: &Span, unknowns: Option<&Span>) -> Built {
    let named = unknowns.map(|letters| reader.letters(letters)).transpose()?;
    reader.settle_givens()?;
    let relations = reader.relations(stretch)?;
    solving(reader, relations, named)
}

pub fn solve_within(reader: &mut Reader, holes: &[Span]) -> Built {
    let opening = longest("solve|@resoudre", reader.text, reader.text[..holes[0].start].rfind(['S', 'R']).unwrap_or(0));
    reader.givens.push(opening.map_or(holes[0].start, |(verb, _)| verb.end)..holes[0].end);
    solve(reader, &holes[1], None)
}

/// An equation, or an expression that is to be 0.
pub fn roots(reader: &mut Reader, holes: &[Span]) -> Built {
    reader.is_complex |= reader.text[..holes[0].start].contains("complex");
    let mut trial = reader.clone();
    let is_named = matches("{} = {}", reader.text, holes[0].clone()).iter().any(|sides| {
        reader.text[sides[0].clone()].ends_with("(x)") || reader.text[..holes[0].start].contains("intercepts")
    });
    match trial.operand(&holes[0]) {
        Ok(expr) if is_named || !reader.text[holes[0].clone()].contains('=') => {
            *reader = trial;
            solving(reader, vec![Chain::new(expr, Relation::Eq, Expr::int(0)).into()], None)
        }
        _ => solve(reader, &holes[0], None),
    }
}

/// "Find x if …", where the givens are the equations.
pub fn find_letters(reader: &mut Reader, holes: &[Span]) -> Built {
    let named = reader.letters(&holes[0])?;
    let relations = reader.given_equations()?;
    let is_value = |relation: &Formula| {
        relation.as_chain().is_some_and(|chain| {
            chain.first.as_letter().is_some()
                && chain.rest.iter().all(|(sign, side)| *sign == Relation::Eq && side.is_closed())
        })
    };
    let is_asked_for = |letter: &Name| relations.iter().flat_map(Formula::sides).any(|side| side.mentions(letter));
    if relations.iter().all(is_value) || !named.iter().all(is_asked_for) {
        return Err(reader.not_understood(&holes[0]));
    }
    let all = relations.iter().flat_map(Formula::sides).flat_map(Expr::letters).unique().count();
    let is_determined = relations.len() > 1 && all <= relations.len();
    solving(reader, relations, (!is_determined).then_some(named))
}

pub fn in_terms_of(reader: &mut Reader, holes: &[Span]) -> Built {
    reader.letters(&holes[1])?;
    let mut trial = reader.clone();
    match find_letters(&mut trial, holes) {
        Ok(built) => {
            *reader = trial;
            Ok(built)
        }
        Err(_) => evaluate(reader, holes),
    }
}

pub fn solving(reader: &mut Reader, relations: Vec<Formula>, named: Option<Vec<Name>>) -> Built {
    let is_equation =
        |formula: &Formula| formula.as_chain().is_none_or(|chain| chain.links().all(|link| link.1 == Relation::Eq));
    let is_range = |formula: &Formula| {
        !is_equation(formula)
            && formula
                .sides()
                .filter(|side| !side.is_closed())
                .exactly_one()
                .is_ok_and(|side| side.as_letter().is_some())
    };
    // Beside an equation, `0 ≤ x < 2π` says where to look.
    let has_equation = relations.iter().any(is_equation);
    let (ranges, relations): (Vec<_>, Vec<_>) = relations.into_iter().partition(|it| has_equation && is_range(it));
    reader.conditions.extend(ranges.iter().filter_map(Formula::as_chain).cloned().map(Condition::Holds));
    let (count, formula) = (relations.len(), Formula::all(relations).map(with_odd_roots));
    let whole = Expr::add_all(formula.sides().cloned());
    let has_unit = is_imaginary_unit(&whole) && whole.letters().len() > 1;
    let mut letters = whole.letters().into_iter().filter(|letter| !has_unit || &**letter != "i").collect_vec();
    let unknowns = match named {
        Some(named) => named,
        None if letters.len() <= count => std::mem::take(&mut letters),
        None if count > 1 && letters.iter().all(|letter| "xyz".contains(&**letter)) => std::mem::take(&mut letters),
        None if count > 1 => letters.iter().filter(|letter| "xyz".contains(&***letter)).cloned().collect(),
        None if letters.iter().any(|letter| &**letter == "y") => Vec::new(),
        None => Vec::from_iter(main_letter(&whole)),
    };
    let Some(first) = unknowns.first().filter(|_| unknowns.iter().all(|unknown| whole.mentions(unknown))) else {
        return Err(Fault::new("it is not clear which letter to solve for").hint("end with `for x`"));
    };
    reader.within(first);
    // Nobody looks for angles up to 360 radians.
    let is_turn = |side: &Expr| side.as_i64().is_some_and(|size| size != 0 && size % 90 == 0);
    let angles = whole.walk().filter(|part| is_trigonometric(part)).map(|part| part.children()[0]).collect_vec();
    if !angles.is_empty()
        && angles.iter().all(|angle| angle.terms().iter().all(|term| term.as_number().is_none() || is_in_degrees(term)))
    {
        for condition in &mut reader.conditions {
            if let Some(range) = condition.as_chain().filter(|range| range.sides().any(is_turn)) {
                *condition = Condition::Holds(
                    range.map(|side| if side.as_i64().is_some() { in_radians(side) } else { side.clone() }),
                );
            }
        }
    }
    if reader.is_complex || has_unit {
        reader.conditions.extend(unknowns.iter().map(|unknown| Condition::Is(unknown.clone(), Kind::Complex)));
        reader.conditions.push(Condition::Is("i".into(), Kind::Imaginary));
    }
    let has_parameters =
        whole.letters().iter().any(|letter| !(unknowns.contains(letter) || has_unit && &**letter == "i"));
    Ok((if has_parameters && count == 1 { Task::Rearrange } else { Task::Solve }, Goal::Solve { formula, unknowns }))
}

/// `x^(2/3)` as `(∛x)²`, which has a value below zero too, so that no negative solution is lost.
fn with_odd_roots(expr: &Expr) -> Expr {
    rewritten(expr, &mut |part| {
        let Node::Pow(base, exponent) = part.node() else { return None };
        let Node::Div(top, bottom) = Expr::number(&exponent.as_number()?).node().clone() else { return None };
        let degree = bottom.as_i64().filter(|degree| degree % 2 == 1 && !base.is_closed())?;
        Some(power(&root(base.clone(), degree), top.as_i64()?))
    })
}
