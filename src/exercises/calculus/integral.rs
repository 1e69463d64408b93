//! Sets out how an antiderivative was found. Each line is proved by differentiating it, with every integral that is
//! still to do replaced by its result.

use itertools::Itertools;

use crate::calculus::{self, Integration, Method, Rewriting};
use crate::exercises::algebra::simplify::briskly;
use crate::exercises::question::Technique;
use crate::exercises::working::{Lines, Working};
use crate::explain::Say as Usual;
use crate::output::print::Math;
use crate::output::render::{Line, Step};
use crate::output::wording::{Phrase, say, wording};
use crate::sample::Values;
use crate::terms::shapes::{as_root, flattened, is_infinite, power, product, root};
use crate::terms::tree::{alike, rewritten};
use crate::trusted::expr::{Approach, Chain, Expr, Integral, Name, Node, Relation};
use crate::trusted::limits::SOLUTION_LINES;

wording! { Say {
    Table: "standard integrals", "primitives usuelles";
    Terms: "term by term, with constants outside", "par linéarité";
    Identity: "by a trigonometric identity", "par une identité trigonométrique";
    SplitNumerator: "split the numerator", "on décompose le numérateur";
    Let: "Substitute {0}, so that {1}:", "Posons {0}, de sorte que {1} :";
    Substitute: "substitute", "changement de variable";
    Back: "back in terms of {0}", "on revient à {0}";
    Parts: "by parts: {0}, {1}, so {2}, {3}", "par parties : {0}, {1}, d'où {2}, {3}";
    Cyclic: "by parts twice, and solve for the integral", "par parties deux fois, puis on isole l'intégrale";
    First: "First find an antiderivative:", "Cherchons d'abord une primitive :";
    Bounds: "its value at the upper bound, less that at the lower", "sa valeur à la borne supérieure, moins celle à la borne inférieure";
    Improper: "the integral is improper, so take limits", "l'intégrale est impropre : on passe à la limite";
    InPieces: "split the range where the integrand is not smooth", "on coupe l'intervalle aux points singuliers";
    Limits: "work out the limits", "on calcule les limites";
    Diverges: "the integral diverges", "l'intégrale diverge";
} }

pub fn indefinite(working: &mut Working, integrand: &Expr, x: &Name, is_whole: bool) -> Option<Expr> {
    let found = match working.substitution.clone() {
        Some((letter, value)) => substituting(working, integrand, x, &letter, &value)?,
        None => calculus::antiderivative(integrand, x, &working.budget)?,
    };
    write(working, &integrand.antiderivative(x), &found, is_whole)?;
    Some(found.result)
}

/// The integral by the substitution that the question gives: `u = g(x)`, or `x = g(u)` with `g` linear or a square.
fn substituting(working: &Working, integrand: &Expr, x: &Name, letter: &Name, value: &Expr) -> Option<Integration> {
    let (algebra, budget) = (&working.algebra, &working.budget);
    let solved = |function: &Expr, of: &Name, equal_to: Expr| {
        let (inside, equal_to) = as_root(function)
            .map_or((function, equal_to.clone()), |(inside, degree)| (inside, power(&equal_to, degree)));
        let mut all = algebra.coefficients(inside, of)?;
        let (leading, degree) = (all.pop()?, all.len() as i64);
        all.get(1..)?
            .iter()
            .all(|it| it.as_i64() == Some(0))
            .then(|| (power(&of.into(), degree), algebra.tidy(&((equal_to - &all[0]) / leading)), degree))
    };
    let (new, function) = match letter == x {
        true => {
            let new =
                value.letters().into_iter().exactly_one().ok().filter(|new| algebra.degree(value, new) > Some(0))?;
            let (_, inverse, degree) = solved(value, &new, x.into())?;
            (new, root(inverse, degree))
        }
        false => (letter.clone(), value.clone()),
    };
    let over_slope = calculus::simplified(&(integrand / calculus::derivative(&function, x, budget)?));
    let mut changed = rewritten(&over_slope, &mut |part| algebra.equal(part, &function).then(|| (&new).into()));
    if changed.mentions(x) {
        let (old, inverse, degree) = solved(&function, x, (&new).into())?;
        changed = rewritten(&changed, &mut |part| match part.node() {
            Node::Pow(base, exponent) if base.as_letter() == Some(x) => {
                Some(power(&inverse, exponent.as_i64().filter(|it| it % degree == 0)? / degree))
            }
            _ => (*part == old).then(|| inverse.clone()),
        });
    }
    let inner = calculus::antiderivative(&changed, &new, budget).filter(|_| !changed.mentions(x))?;
    let result = inner.result.substitute(&new, &function);
    Some(Integration {
        variable: x.clone(),
        integrand: integrand.clone(),
        result,
        method: Method::Substitution { u: function, inner: Box::new(inner) },
    })
}

fn to_do(found: &Integration) -> Expr {
    found.integrand.antiderivative(&found.variable)
}

/// One line: what is shown, the function that it stands for, and why.
type Row = (Expr, Expr, Phrase);

/// Writes the lines from an integral to its result, which has a constant only if it is the whole answer.
fn write(working: &mut Working, start: &Expr, found: &Integration, is_whole: bool) -> Option<()> {
    let (x, mut rows) = (&found.variable, Vec::new());
    if let Method::Substitution { inner, .. } | Method::InverseSubstitution { inner, .. } = &found.method {
        let later = lines_of(working, inner)?;
        let (new, old, function) = match &found.method {
            Method::Substitution { u, .. } => (&inner.variable, x, u),
            Method::InverseSubstitution { x: function, .. } => (x, &inner.variable, function),
            _ => return None,
        };
        let slope = calculus::derivative(function, old, &working.budget)?;
        let theorem = working.prove_where_defined(Chain::new(
            function.derivative(old, &Expr::int(1)),
            Relation::Eq,
            slope.clone(),
        ));
        let differentials = Math::symbol('d').then(new).then(Relation::Eq).then(with_differential(&slope, old));
        let sentence = working.line(say!(Let, Chain::new(new.into(), Relation::Eq, function.clone()), differentials));
        working.parts.push(crate::explain::Part::Sentence(sentence, theorem));
        working.used = working.used.or(Some(Technique::Substitution));
        rows.push((start.clone(), (to_do(inner), found.result.clone(), say!(Substitute))));
        rows.extend(later.into_iter().map(|row| (to_do(inner), row)));
        rows.push((start.clone(), (found.result.clone(), found.result.clone(), say!(Back, x))));
    } else {
        rows.extend(lines_of(working, found)?.into_iter().map(|row| (start.clone(), row)));
        working.gap();
    }
    let mut left = Math::from(start);
    let constant = Expr::from(&working.fresh(&["C", "K"], start));
    for (is_last, (integral, (shown, meaning, reason))) in rows
        .into_iter()
        .with_position()
        .map(|(place, row)| (matches!(place, itertools::Position::Last | itertools::Position::Only), row))
    {
        let theorem = working.prove_where_defined(Chain::new(integral, Relation::Eq, meaning));
        // A line in a new letter may hold only on the range of that letter, which is not stated. It is left out.
        let Some(theorem) = theorem else { if is_last { return None } else { continue } };
        let shown = if is_last && is_whole { shown + &constant } else { shown };
        working.write(Step::new(std::mem::take(&mut left), Relation::Eq, shown), reason, Some(theorem));
    }
    Some(())
}

/// `2x dx`
fn with_differential(factor: &Expr, letter: &Name) -> Math {
    let differential = Math::symbol('d').then(letter);
    match factor.terms() {
        _ if factor.as_i64() == Some(1) => differential,
        [_] => Math::from(factor).then(Math::words(" ")).then(differential),
        _ => Math::symbol('(').then(factor).then(Math::symbol(')')).then(Math::words(" ")).then(differential),
    }
}

/// The lines in one variable. An integral on the way that needs a substitution is written out first, on its own.
fn lines_of(working: &mut Working, found: &Integration) -> Option<Vec<Row>> {
    let (mut rows, mut line, mut open): (Vec<Row>, _, _) = (Vec::new(), to_do(found), vec![found]);
    while !open.is_empty() && rows.len() < SOLUTION_LINES {
        let (mut changes, mut reasons, mut next) = (Vec::new(), Vec::new(), Vec::new());
        for part in open {
            let (new, reason) = one_method(working, part, &mut next)?;
            changes.push((to_do(part), new));
            reasons.push(working.line(reason));
        }
        let changed = |line: &Expr, changes: &[(Expr, Expr)]| {
            flattened(&rewritten(line, &mut |part| {
                changes.iter().find(|(old, _)| old == part).map(|(_, new)| new.clone())
            }))
        };
        line = changed(&line, &changes);
        let meaning = changed(&line, &next.iter().map(|part| (to_do(part), part.result.clone())).collect_vec());
        rows.push((
            line.clone(),
            meaning,
            say!(Usual::Itself, Line::joined(reasons.into_iter().unique_by(Line::plain), "; ")),
        ));
        open = next.into_iter().unique_by(|part| to_do(part)).collect();
    }
    match rows.last_mut() {
        Some(last) if alike(&last.0, &found.result) => last.0 = found.result.clone(),
        _ => rows.push((found.result.clone(), found.result.clone(), say!(Usual::Simplify))),
    }
    Some(rows)
}

/// What one method makes of an integral. The integrals that it leaves are added to `next`.
fn one_method<'a>(
    working: &mut Working,
    found: &'a Integration,
    next: &mut Vec<&'a Integration>,
) -> Option<(Expr, Phrase)> {
    Some(match &found.method {
        Method::Table => (found.result.clone(), say!(Table)),
        Method::Cyclic => {
            working.used = Some(Technique::Parts);
            (found.result.clone(), say!(Cyclic))
        }
        Method::Linear(parts) => {
            next.extend(parts.iter().map(|(_, part)| part));
            (Expr::add_all(parts.iter().map(|(constant, part)| product([constant.clone(), to_do(part)]))), say!(Terms))
        }
        Method::Rewritten(why, inner) => {
            next.push(inner);
            let reason = match why {
                Rewriting::Expand => say!(Usual::Expand),
                Rewriting::PartialFractions => say!(Usual::PartialFractions),
                Rewriting::Identity => say!(Identity),
                Rewriting::SplitNumerator => say!(SplitNumerator),
            };
            (to_do(inner), reason)
        }
        Method::Substitution { .. } | Method::InverseSubstitution { .. } => {
            write(working, &to_do(found), found, false)?;
            (found.result.clone(), say!(Usual::FromAbove))
        }
        Method::Parts { u, du, dv, v, rest } => {
            next.push(rest);
            working.used = Some(Technique::Parts);
            let [first, second] = [["u", "p"], ["v", "q"]].map(|wanted| working.fresh(&wanted, &found.integrand));
            let value = |name: &Name, value: &Expr| Chain::new(name.into(), Relation::Eq, value.clone());
            let change = |name: &Name, rate: &Expr| {
                Math::symbol('d').then(name).then(Relation::Eq).then(with_differential(rate, &found.variable))
            };
            let reason = say!(Parts, value(&first, u), change(&second, dv), change(&first, du), value(&second, v));
            (calculus::simplified(&(u * v)) - to_do(rest), reason)
        }
    })
}

pub fn definite(working: &mut Working, whole: &Expr, node: &Integral) -> Option<Expr> {
    let x = &node.variable;
    let split = calculus::pieces(node, &Values::new(2), &working.budget)?;
    // What the antiderivative needs of the variable is no condition on the answer, in which it is bound.
    let (length, provisos) = (working.parts.len(), working.provisos.clone());
    working.say(Say::First);
    if indefinite(working, &node.body, x, false).is_none() {
        working.parts.truncate(length);
    }
    working.provisos = provisos;
    let (mut start, mut terms) = (if split.is_reversed { &node.high } else { &node.low }, Vec::new());
    let mut takes_limits = false;
    for (function, end) in &split.pieces {
        let mut at = |point: &Expr, approach| {
            let value = function.substitute(x, point);
            let is_plain = |expr: &Expr| {
                calculus::estimate(&expr.substitute(x, point), &Values::new(2)).is_some_and(f64::is_finite)
            };
            if split.is_proper || !is_infinite(point) && is_plain(function) && is_plain(&node.body) {
                return value;
            }
            takes_limits = true;
            function.limit(x, point, if is_infinite(point) { Approach::Real } else { approach })
        };
        let (upper, lower) = (at(end, Approach::FromBelow), at(start, Approach::FromAbove));
        terms.extend(if split.is_reversed { [lower, -upper] } else { [upper, -lower] });
        start = end;
    }
    let mut lines = Lines::new(whole);
    let reason = if takes_limits {
        Say::Improper
    } else if split.pieces.len() > 1 {
        Say::InPieces
    } else {
        Say::Bounds
    };
    lines.push(Expr::add_all(terms), reason);
    if takes_limits {
        let value = working.value_of(whole)?;
        let reason = if is_infinite(&value) { Say::Diverges } else { Say::Limits };
        lines.push(value, reason);
    }
    if !is_infinite(&lines.last) {
        briskly(working, &mut lines);
    }
    working.chain(None, lines)
}
