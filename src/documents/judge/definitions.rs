//! The meanings that a line gives to names.

use itertools::Itertools;

use super::glossary::{Head, Meaning, applied_names, is_name};
use super::known::Known;
use super::link::Section;
use crate::documents::context::{Mood, differential};
use crate::prose::{Sign, SignKind};
use crate::trusted::expr::{Expr, Relation};
use crate::working::has_antiderivative;

/// Whether a link starts with the same function, at other letters.
fn defines_alike(section: &Section, link: usize, side: &Expr) -> bool {
    let theirs = section.links[link].written.as_ref().map(|it| &it.first).filter(|theirs| *theirs != side);
    theirs.and_then(|it| Head::of(it, None)).zip(Head::of(side, None)).is_some_and(|(one, other)| one.is_like(&other))
}

/// What `v` is after the `dv = cos x dx` of an integration by parts.
fn by_parts(name: &Expr, body: &Expr) -> Option<Expr> {
    let letters = body.letters();
    let (step, variable) = letters.iter().filter_map(|it| Some((it, differential(it)?))).exactly_one().ok()?;
    (name.as_letter().is_some_and(|it| &**it == "dv") && variable != "v")
        .then(|| Expr::mul_all(body.factors().iter().filter(|it| it.as_letter() != Some(step)).cloned()))
        .map(|integrand| integrand.substitute(step, &Expr::int(1)).antiderivative(&variable.into()))
}

/// Takes in what a line says of the name that it starts with, or ends with.
pub fn learn(known: &mut Known, section: &Section, at: usize, first_link: usize) {
    let line = &section.lines[at];
    let source = (first_link < section.links.len()).then_some(first_link);
    let is_equal = |sign: &&Sign| matches!(sign.kind, SignKind::Is(Relation::Eq) | SignKind::Defines);
    let mut count = line.formula.signs.iter().take_while(is_equal).count();
    count += usize::from(
        count == 0 && line.formula.signs.first().is_some_and(|it| it.kind == SignKind::Is(Relation::Approx)),
    );
    let Some(name) =
        line.side(0).filter(|_| count > 0 || (line.mood == Mood::Defining && line.formula.signs.is_empty()))
    else {
        return;
    };
    // In `z = f(x, y) = x² + y` the function is defined too.
    if let (true, Some(function), Some(body)) = (count > 1 && name.as_letter().is_some(), line.side(1), line.side(2))
        && let Some(head @ Head::Function { order: 0, .. }) = Head::of(function, Some(body))
        && !body.is_closed()
        && section.links.get(first_link + 1).is_some_and(|link| link.is_open())
    {
        known.define(section.lines, at, Meaning::new(head, Some(body.clone()), Some(first_link + 1)));
        return known.define(section.lines, at, Meaning::new(Head::Term(name.clone()), Some(body.clone()), source));
    }
    let last = line.side(count).filter(|last| count > 0 && last.as_letter().is_some() && !is_name(name));
    let (name, bodies) = match last {
        Some(last) => (last, (0..count).collect_vec()),
        None => (name, (1..=count).collect()),
    };
    // What is proved from a recurrence must not take its place, or the proof would assume its result.
    let is_proved = source.is_some_and(|at| section.links[at].follows());
    if is_proved && applied_names(name).next().is_some_and(|name| known.has_rule(section.lines, at, name)) {
        return;
    }
    let units = line.terms.iter().flatten().filter_map(|term| term.measure.as_ref()).map(|(units, _)| units);
    let has_one_unit = units.unique().count() <= 1;
    let bodies = bodies
        .into_iter()
        .filter_map(|side| line.terms[side].as_ref().ok())
        .filter(|term| has_one_unit && term.lower.is_none() && !has_antiderivative(&term.expr));
    let heads = bodies.filter_map(|term| Some((Head::of(name, Some(&term.expr))?, term.expr.clone())));
    let best = heads.max_by_key(|(head, _)| (matches!(head, Head::Function { .. }), matches!(head, Head::Rule { .. })));
    match best.filter(|_| line.formula.case.is_none()) {
        // `g(b) = …` after `g(x) = …` is a value, and may hold the parameter `b` twice over.
        Some((Head::Function { order: 0, .. }, _))
            if source
                .is_some_and(|at| section.links[at].rests_on().iter().any(|it| defines_alike(section, *it, name))) => {}
        Some((head, body)) => {
            // In `a_0 = a_1 = 1` each name gets the value.
            for other in (1..count)
                .filter_map(|side| line.side(side))
                .filter(|other| is_name(other) && body.is_closed() && **other != body)
            {
                known.define(section.lines, at, Meaning::new(Head::Term(other.clone()), Some(body.clone()), source));
            }
            let is_worked_out =
                source.is_some_and(|at| section.links[at].follows() && !section.links[at].is_repeated());
            if let Some(integral) = by_parts(name, &body).filter(|_| !is_worked_out) {
                known.define(section.lines, at, Meaning::new(Head::Term(Expr::letter("v")), Some(integral), source));
            }
            known.define(section.lines, at, Meaning::new(head, Some(body), source))
        }
        None if count == 0
            || !has_one_unit
            || line.side(1).is_none()
            || line.formula.case.is_some()
            || line.is_alone() && line.terms[1].as_ref().is_ok_and(|it| it.lower.is_some()) =>
        {
            if let Some(head) = Head::of(name, None) {
                known.define(section.lines, at, Meaning::new(head, None, source));
            }
        }
        None => {}
    }
}
