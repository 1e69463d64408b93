//! Terms and sums of sequences: progressions by their formulas, and all else by a closed form and its worked proof.

use itertools::Itertools;

use super::algebra::simplify::{briskly, simplified};
use super::question::{Growth, Progression, Technique};
use super::working::{Lines, Working};
use crate::explain::{self, Method, Say as Usual};
use crate::output::print::Math;
use crate::output::wording::{say, wording};
use crate::prove;
use crate::terms::shapes::{is_infinite, product};
use crate::terms::tree::rewritten;
use crate::trusted::expr::{
    Approach, Chain, Condition, Definition, Expr, Fold, FoldKind, Kind, Look, Name, Node, Relation,
};

/// A term of a recurrence is reached one step at a time up to this many steps.
const ITERATED: i64 = 12;

wording! { Say {
    Arithmetic: "The sequence is arithmetic, with first term {0} and common difference {1}.", "La suite est arithmétique, de premier terme {0} et de raison {1}.";
    Geometric: "The sequence is geometric, with first term {0} and common ratio {1}.", "La suite est géométrique, de premier terme {0} et de raison {1}.";
    Quadratic: "The first differences are {0}, and the second differences are all {1}. So the sequence is quadratic.", "Les différences premières sont {0}, et les différences secondes valent toutes {1}. La suite est donc quadratique.";
    Assumed: "The question does not say how the sequence goes on, so the pattern of the given terms is taken to continue.", "L'énoncé ne dit pas comment la suite continue ; on suppose que la règle des termes donnés se poursuit.";
    ArithmeticTerm: "the formula a + (n − 1)d", "formule a + (n − 1)r";
    GeometricTerm: "the formula arⁿ⁻¹", "formule aqⁿ⁻¹";
    QuadraticTerm: "from the first entry of each row of differences", "d'après le début de chaque ligne de différences";
    ArithmeticSum: "the formula n(2a + (n − 1)d)/2", "formule n(2a + (n − 1)r)/2";
    GeometricSum: "the formula a(1 − rⁿ)/(1 − r)", "formule a(1 − qⁿ)/(1 − q)";
    ToInfinity: "the formula a/(1 − r), since {0}", "formule a/(1 − q), car {0}";
    Diverges: "the partial sums grow without bound", "les sommes partielles ne sont pas bornées";
    FirstTerms: "The first terms are {0}, which suggests {1}. We prove it.", "Les premiers termes sont {0}, ce qui suggère {1}. Démontrons-le.";
    Square: "A square is fixed by its side {0} and its lower left corner ({1}, {2}).", "Un carré est déterminé par son côté {0} et son coin inférieur gauche ({1}, {2}).";
    Rectangle: "A rectangle is fixed by two vertical lines {0} < {1} and two horizontal lines {2} < {3}.", "Un rectangle est déterminé par deux verticales {0} < {1} et deux horizontales {2} < {3}.";
    ByComputer: "by computer", "par ordinateur";
} }

/// The first term, and what leads from each term to the next.
#[derive(Clone)]
enum Rule {
    Adding(Expr, Expr),
    Multiplying(Expr, Expr),
}

fn all_equal(working: &Working, values: impl Iterator<Item = Expr>) -> Option<(Chain, Expr)> {
    let values = values.collect_vec();
    let common = simplified(working, values.first()?);
    values.iter().all(|value| working.knows(value, Relation::Eq, &common)).then_some(())?;
    let rest = values[1..].iter().chain([&common]).map(|value| (Relation::Eq, value.clone())).collect();
    Some((Chain { first: values[0].clone(), rest }, common))
}

/// Writes the working, and gives what was asked for with its value.
pub fn progression(working: &mut Working, given: &Progression) -> Option<(Expr, Expr)> {
    let (first, pairs) = (given.terms[0].clone(), given.terms.iter().tuple_windows::<(_, _)>());
    let may_be = |growth| given.growth.is_none_or(|own| own == growth);
    let differences = all_equal(working, pairs.clone().map(|(a, b)| Expr::add_all([b.clone(), -a])))
        .filter(|_| may_be(Growth::Arithmetic));
    let ratios = || all_equal(working, pairs.clone().map(|(a, b)| b / a)).filter(|_| may_be(Growth::Geometric));
    let found = differences.map(|(why, step)| (why, Rule::Adding(first.clone(), step)));
    let found = found.or_else(|| ratios().map(|(why, step)| (why, Rule::Multiplying(first.clone(), step))));
    if given.growth.is_none() {
        working.say(Say::Assumed);
    }
    let n = Expr::letter("n");
    working
        .conditions
        .extend([Condition::Is("n".into(), Kind::Integer), Condition::new(n.clone(), Relation::Ge, Expr::int(1))]);
    let name = working.fresh(&["u", "v", "w"], &Expr::add_all(given.terms.clone()));
    let term = |index: &Expr| Expr::written(Node::Apply(name.clone(), vec![index.clone()]), Look::Subscript);
    let before = given.position.plus(-1);
    let before = if given.position.as_number().is_some() {
        Expr::add_all([given.position.clone(), Expr::int(-1)])
    } else {
        before
    };
    let (next, formula, reason) = match found {
        Some((why, rule)) => {
            introduce(working, &rule, Some(why))?;
            if given.is_summed {
                return sum(working, &rule, &given.position, None);
            }
            match rule {
                Rule::Adding(_, step) => (
                    term(&n) + &step,
                    Expr::add_all([first.clone(), Expr::mul_all([before, step])]),
                    Say::ArithmeticTerm,
                ),
                Rule::Multiplying(_, ratio) => (
                    Expr::mul_all([ratio.clone(), term(&n)]),
                    product([first.clone(), ratio.pow(&before)]),
                    Say::GeometricTerm,
                ),
            }
        }
        None => {
            let firsts = pairs.map(|(a, b)| simplified(working, &(b - a))).collect_vec();
            let (why, second) =
                all_equal(working, firsts.iter().tuple_windows().map(|(a, b)| Expr::add_all([b.clone(), -a])))?;
            (may_be(Growth::Quadratic) && !given.is_summed && (given.growth.is_some() || firsts.len() > 2))
                .then_some(())?;
            working.assert(say!(Quadratic, Math::list(&firsts), &second), why)?;
            let earlier = Expr::add_all([given.position.clone(), Expr::int(-2)]);
            let curve = Expr::mul_all([second.clone(), before.clone(), earlier]) / Expr::int(2);
            let formula = Expr::add_all([first.clone(), Expr::mul_all([firsts[0].clone(), before]), curve]);
            (term(&n) + &firsts[0] + Expr::mul_all([second, n.plus(-1)]), formula, Say::QuadraticTerm)
        }
    };
    let define = |pattern, body| Definition { name: name.clone(), patterns: vec![pattern], body };
    working.definitions.extend([define(Expr::int(1), first), define(n.plus(1), next)]);
    let mut lines = Lines::new(&term(&given.position));
    lines.push(formula, reason);
    if reason != Say::GeometricTerm || given.position.as_number().is_some() {
        briskly(working, &mut lines);
    }
    Some((term(&given.position), working.chain(None, lines)?))
}

fn introduce(working: &mut Working, rule: &Rule, why: Option<Chain>) -> Option<()> {
    let phrase = match rule {
        Rule::Adding(first, step) => say!(Arithmetic, first, step),
        Rule::Multiplying(first, ratio) => say!(Geometric, first, ratio),
    };
    match why {
        Some(why) => working.assert(phrase, why),
        None => {
            working.say(phrase);
            Some(())
        }
    }
}

/// The sum of so many terms by the usual formula.
fn sum(working: &mut Working, rule: &Rule, count: &Expr, written: Option<&Expr>) -> Option<(Expr, Expr)> {
    let (Rule::Adding(first, step) | Rule::Multiplying(first, step)) = rule;
    let beside = Expr::add_all([first.clone(), step.clone(), count.clone()]);
    let (k, one) = (working.fresh(&["k", "j"], &beside), Expr::int(1));
    let less_one = |count: &Expr| Expr::add_all([count.clone(), Expr::int(-1)]);
    let up_to = |count: &Expr| {
        let body = if let Rule::Adding(..) = rule {
            first + less_one(&(&k).into()) * step
        } else {
            first * step.pow(&less_one(&(&k).into()))
        };
        Expr::fold(FoldKind::Sum, &k, &one, count, &body)
    };
    let rest = Expr::add_all([one.clone(), -step]);
    let finite = |count: &Expr| match rule {
        Rule::Adding(..) => {
            let ends = Expr::add_all([
                Expr::mul_all([Expr::int(2), first.clone()]),
                Expr::mul_all([less_one(count), step.clone()]),
            ]);
            (Expr::mul_all([count.clone(), ends]) / Expr::int(2), Say::ArithmeticSum)
        }
        Rule::Multiplying(..) => (product([first.clone(), &one - step.pow(count)]) / &rest, Say::GeometricSum),
    };
    let mut subject = written.cloned().unwrap_or_else(|| up_to(count));
    let small = Chain { first: Expr::int(-1), rest: vec![(Relation::Lt, step.clone()), (Relation::Lt, one.clone())] };
    let mut lines = Lines::new(&subject);
    if !is_infinite(count) {
        let (formula, reason) = finite(count);
        lines.push(formula, reason);
        briskly(working, &mut lines);
    } else if matches!(rule, Rule::Multiplying(..)) && working.prove(small.clone()).is_some() {
        lines.push(first / &rest, say!(ToInfinity, small));
        briskly(working, &mut lines);
    } else {
        let (letter, infinity) = (working.fresh(&["n", "m"], &beside), Expr::new(Node::Infinity));
        let n = Expr::from(&letter);
        working.conditions.extend([
            Condition::Is(letter.clone(), Kind::Integer),
            Condition::new(n.clone(), Relation::Ge, one.clone()),
        ]);
        let (formula, reason) = finite(&n);
        let tidy = working.algebra.factored(&formula);
        working.row(None, &[up_to(&n), formula, tidy.clone()], reason)?;
        subject = tidy.limit(&letter, &infinity, Approach::Integers);
        lines = Lines::new(&subject);
        lines.push(working.value_of(&subject).filter(is_infinite)?, Say::Diverges);
    }
    Some((subject, working.chain(None, lines)?))
}

/// The rule and the number of terms, if a sum with no other letter in its terms is a progression.
fn as_progression(working: &Working, fold: &Fold) -> Option<(Rule, Expr)> {
    let algebra = &working.algebra;
    (fold.kind == FoldKind::Sum && fold.body.letters().len() == 1 && fold.low.as_number().is_some()).then_some(())?;
    let first = simplified(working, &fold.term(&fold.low));
    let count = if fold.is_infinite() { fold.high.clone() } else { algebra.index(&(&fold.high - &fold.low).plus(1)) };
    let rule = match algebra.linear(&fold.body, &fold.index) {
        Some((slope, _)) => Rule::Adding(first, algebra.number(&slope)),
        None => Rule::Multiplying(
            first,
            algebra
                .ratio(&fold.term(&Expr::from(&fold.index).plus(1)), &fold.body, &fold.index)
                .filter(|it| it.as_i64() != Some(1))?,
        ),
    };
    Some((rule, count)).filter(|(_, count)| count.as_i64().is_none_or(|count| count > 1))
}

/// A sum, a product, a count or a term of a recurrence. Gives what was worked out, and its value.
pub fn closed_form(working: &mut Working, expr: &Expr) -> Option<(Expr, Expr)> {
    let asked = if let Some(Technique::Proof(method)) = working.asked { Some(method) } else { None };
    match (expr.node(), expr.look()) {
        (Node::Count(names, _), Look::Named("squares", _)) => {
            working.say(say!(Square, &names[0], &names[1], &names[2]))
        }
        (Node::Count(names, _), Look::Named("rectangles", _)) => {
            working.say(say!(Rectangle, &names[0], &names[1], &names[2], &names[3]))
        }
        _ => {}
    }
    let starts = expr.walk().filter_map(|part| start(working, part)).collect_vec();
    working.provisos.extend(starts);
    working.start_integers(expr);
    let conditions = [working.conditions.clone(), working.provisos.clone()].concat();
    if let Some((rule, count)) =
        expr.as_fold().and_then(|fold| as_progression(working, fold)).filter(|_| asked.is_none())
    {
        introduce(working, &rule, None)?;
        return sum(working, &rule, &count, Some(expr));
    } else if let Some(value) = by_iteration(working, expr) {
        return Some((expr.clone(), value));
    }
    let found = prove::find(expr, &working.definitions, &conditions, &working.budget).ok()?.whole;
    let claim = found.theorem.claim();
    let value = claim.statement.sides().last()?.clone();
    working.provisos.extend(found.provisos.iter().map(|proviso| proviso.condition.clone()));
    // Induction checks a formula, but does not find it.
    let finding = [Method::StandardSums, Method::MultiplySubtract, Method::Telescoping]
        .into_iter()
        .filter(|_| !expr.is_closed() && expr.has(|part| part.as_fold().is_some()));
    let methods = asked.into_iter().chain(finding).map(Some).chain([None]);
    let mut worked =
        methods.filter_map(|method| explain::explain(claim, method, working.language, &working.budget).ok());
    let Some(derivation) = worked.find(|derivation| derivation.method.is_some()) else {
        working.row(None, &[expr.clone(), value.clone()], Say::ByComputer)?;
        return Some((expr.clone(), value));
    };
    working.used = derivation.method.map(Technique::Proof);
    if derivation.method == Some(Method::Induction) {
        let (letter, first) = conditions.iter().find_map(lower_bound)?;
        let firsts = (0..4).map(|step| expr.substitute(&letter, &first.plus(step)));
        let values =
            firsts.map(|term| Some((exact(working, &term)?, term))).collect::<Option<Vec<_>>>().unwrap_or_default();
        let all = crate::trusted::expr::Formula::all(
            values.iter().map(|(value, term)| Chain::new(term.clone(), Relation::Eq, value.clone()).into()),
        );
        if !values.is_empty() {
            working
                .assert(say!(FirstTerms, Math::list(values.iter().map(|(value, _)| value)), &claim.statement), all)?;
        }
    }
    working.parts.extend(derivation.working());
    Some((expr.clone(), value))
}

fn lower_bound(condition: &Condition) -> Option<(Name, Expr)> {
    let (letter, relation, bound) = condition.as_chain()?.as_link()?;
    (relation == Relation::Ge && bound.as_i64().is_some()).then_some((letter.as_letter()?.clone(), bound.clone()))
}

fn first_index(working: &Working, name: &Name) -> Option<i64> {
    working.definitions.iter().filter(|it| it.name == *name).filter_map(|it| it.patterns.first()?.as_i64()).min()
}

/// A formula for `uₙ` holds from the first term that is given.
fn start(working: &Working, part: &Expr) -> Option<Condition> {
    let Node::Apply(name, arguments) = part.node() else { return None };
    let letter = arguments.first()?.as_letter().filter(|letter| {
        working.conditions.iter().all(|it| it.as_chain().is_none() || !it.letters().contains(*letter))
    })?;
    Some(Condition::new(letter.into(), Relation::Ge, Expr::int(first_index(working, name)?)))
}

fn exact(working: &Working, expr: &Expr) -> Option<Expr> {
    let value =
        crate::trusted::kernel::evaluate(expr, &working.definitions, &Default::default(), 64, &working.budget).ok()?;
    Some(super::algebra::arithmetic::number(working, value.exact()?))
}

/// An early term of a recurrence, from each term before it.
fn by_iteration(working: &mut Working, expr: &Expr) -> Option<Expr> {
    let Node::Apply(name, arguments) = expr.node() else { return None };
    let (first, last) = (first_index(working, name)?, arguments.first()?.as_i64()?);
    let rule = working
        .definitions
        .iter()
        .find(|it| it.name == *name && it.patterns.len() == 1 && it.patterns[0].as_number().is_none())?
        .clone();
    let letter = rule.patterns[0].letters().pop_first().filter(|_| last.saturating_sub(first) <= ITERATED)?;
    let shift = working.algebra.gap(&rule.patterns[0], &(&letter).into())?;
    let is_given =
        |index: &i64| working.definitions.iter().any(|it| it.name == *name && it.patterns == [Expr::int(*index)]);
    for index in (first..=last).filter(|index| !is_given(index)).collect_vec() {
        let term = expr.map_children(|_| Expr::int(index));
        let body = rule.body.substitute(&letter, &Expr::int(index - shift));
        let put = rewritten(&body, &mut |part| matches!(part.node(), Node::Apply(..)).then(|| exact(working, part))?);
        working.row(None, &[term.clone(), put, exact(working, &term)?], Usual::Recurrence)?;
    }
    exact(working, expr)
}
