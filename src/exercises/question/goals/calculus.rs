//! Questions that ask in words for a derivative, an integral or a limit.

use itertools::Itertools;
use regex_lite::Regex;

use super::expressions::{end, value};
use crate::commands::Fault;
use crate::exercises::question::pattern::{matches, trimmed};
use crate::exercises::question::reader::{Built, Reader};
use crate::exercises::question::task::Task;
use crate::read::Span;
use crate::trusted::expr::{Approach, Definition, Expr, Name, Node};

/// A value that is given for the variable is where the derivative is wanted, and goes in last.
pub fn derivative(reader: &mut Reader, stretch: &Span, order: i64) -> Built {
    reader.settle_givens()?;
    let is_number = |it: &mut Definition| it.patterns.is_empty() && it.body.is_closed();
    let values = reader.context.definitions.extract_if(.., is_number).map(|it| (it.name, it.body)).collect_vec();
    let body = reader.operand(stretch)?;
    let letter = if body.is_closed() { "x".into() } else { reader.variable(&body)? };
    value(reader, Task::Differentiate, body.derivative(&letter, &Expr::int(order)).substitute_all(&values))
}

/// The function and its variable. The `dx` of "integrate `x² dx`" is no factor.
fn integrand(reader: &mut Reader, stretch: &Span) -> Result<(Expr, Name), Fault> {
    let stretch = trimmed(reader.text, stretch.clone());
    let text = &reader.text[stretch.clone()];
    let differential =
        Regex::new(r"(?:\\(?:mathrm|text|operatorname) ?\{d\}|\{\\rm d\}|[dⅆ]) ?(\\theta|[a-ce-zA-Zθφ])")
            .expect("a pattern");
    let is_factor = |body: &str| body.trim().is_empty() || body.trim_end().ends_with(['+', '-', '−', '/', '^']);
    let has_sign = text.contains('∫') || text.contains("int");
    let found = differential.captures_iter(text).filter_map(|it| Some((it.get(0)?.range(), it.get(1)?.range())));
    let found = found.filter(|_| !has_sign).collect_vec();
    let at = |span: &Span| stretch.start + span.start..stretch.start + span.end;
    let in_each_term = |reader: &mut Reader| {
        let body = reader.operand(&stretch).ok()?;
        let letter = reader.variable(&body).ok()?;
        Some((without_differential(&body, &letter).filter(|it| !it.mentions("d"))?, letter))
    };
    if found.len() > 1
        && let Some(bare) = in_each_term(reader)
    {
        return Ok(bare);
    }
    if let Some((whole, letter)) = found.last()
        && whole.end == text.len()
        && !is_factor(&text[..whole.start])
    {
        let (body, letter) = (trimmed(reader.text, at(&(0..whole.start))), reader.letters(&at(letter))?.remove(0));
        let body = reader.operand(&body)?;
        let is_contradicted = reader.clauses.variable.is_some() && reader.variable(&body)? != letter;
        return if is_contradicted { Err(reader.not_understood(&stretch)) } else { Ok((body, letter)) };
    }
    if let Some(bare) = (!found.is_empty()).then(|| in_each_term(reader)).flatten() {
        return Ok(bare);
    }
    let body = reader.operand(&stretch)?;
    if body.mentions("d") && (text.contains("d(") || found.iter().any(|it| text[..it.0.start].ends_with('('))) {
        return Err(reader.not_understood(&stretch));
    }
    let letter = if body.is_closed() { "x".into() } else { reader.variable(&body)? };
    Ok((body, letter))
}

/// `1/(1 + x²)` for `dx/(1 + x²)`, if every term has the differential.
fn without_differential(expr: &Expr, letter: &Name) -> Option<Expr> {
    match expr.node() {
        Node::Add(terms) => {
            Some(Expr::add_all(terms.iter().map(|it| without_differential(it, letter)).collect::<Option<Vec<_>>>()?))
        }
        Node::Neg(size) => Some(-without_differential(size, letter)?),
        Node::Div(top, bottom) => Some(without_differential(top, letter)? / bottom),
        Node::Mul(factors) => {
            let differential = [Expr::letter("d"), letter.into()];
            let place = factors.windows(2).position(|pair| *pair == differential)?;
            Some(Expr::mul_all(factors[..place].iter().chain(&factors[place + 2..]).cloned()))
        }
        _ => None,
    }
}

pub fn antiderivative(reader: &mut Reader, holes: &[Span]) -> Built {
    let (body, letter) = integrand(reader, &holes[0])?;
    let has_its_sign = matches!(body.node(), Node::Antiderivative(_) | Node::Integral(_));
    value(reader, Task::Integrate, if has_its_sign { body } else { body.antiderivative(&letter) })
}

pub fn definite(reader: &mut Reader, holes: &[Span]) -> Built {
    let opening = reader.text[..holes[0].start].to_lowercase();
    if !opening.contains("integra") && !opening.contains("intégr") {
        return Err(reader.not_understood(&holes[0]));
    }
    let (low, high, (body, letter)) = (end(reader, &holes[1])?, end(reader, &holes[2])?, integrand(reader, &holes[0])?);
    value(reader, Task::Integrate, body.integral(&letter, &low, &high))
}

pub fn limit(reader: &mut Reader, holes: &[Span]) -> Built {
    let target = holes[holes.len() - 1].clone();
    let sided = |pattern| matches(pattern, reader.text, target.clone()).pop().map(|mut holes| holes.remove(0));
    let above = sided("{} ^+|^{+}|+|⁺|from_above|from_the_right|a_droite|par_valeurs_superieures")
        .map(|point| (point, Approach::FromAbove));
    let below = sided("{} ^-|^{-}|-|−|⁻|from_below|from_the_left|a_gauche|par_valeurs_inferieures")
        .map(|point| (point, Approach::FromBelow));
    let (point, approach) = above.or(below).unwrap_or((target, Approach::Real));
    let point = point.start..point.start + reader.text[point].trim_end_matches('^').len();
    let (to, body) = (end(reader, &point)?, reader.operand(&holes[0])?);
    let letter = if holes.len() == 3 { reader.letters(&holes[1])?.remove(0) } else { reader.variable(&body)? };
    let approach = if &*letter == "n" && *to.node() == Node::Infinity { Approach::Integers } else { approach };
    value(reader, Task::Limit, body.limit(&letter, &to, approach))
}
