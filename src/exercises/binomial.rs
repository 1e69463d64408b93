//! One term of a binomial expansion, its coefficient, or the first few terms.

use itertools::Itertools;

use super::algebra::expand::{binomial_term, expand};
use super::question::{Selection, Technique};
use super::working::{Lines, Working};
use crate::exercises::polynomials::collected;
use crate::explain::{Method, Part, Say as Usual, Term};
use crate::output::wording::{say, wording};
use crate::terms::shapes::{main_letter, unbracketed};
use crate::trusted::expr::{Chain, Expr, Formula, Function, Node, Relation};
use crate::trusted::kernel::Theorem;

/// The highest exponent whose whole expansion is checked.
const HIGHEST_POWER: i64 = 100;

wording! { Say {
    General: "By the binomial theorem, the terms of {0} are {1}, for {2} from 0 to {3}.", "D'après la formule du binôme, les termes de {0} sont {1}, pour {2} de 0 à {3}.";
    Wanted: "The term wanted has {0}:", "Le terme cherché correspond à {0} :";
    NoTerm: "No term has these powers.", "Aucun terme n'a ces puissances.";
    EachFactor: "work out each factor", "on calcule chaque facteur";
} }

/// The answer, and the whole expansion as a theorem.
pub fn select(working: &mut Working, whole: &Expr, which: &Selection) -> Option<(Expr, Theorem<Formula>)> {
    let (algebra, whole) = (working.algebra.clone(), &unbracketed(whole));
    let bracket = if let Node::Pow(base, exponent) = whole.node() {
        base.terms().iter().collect_array().zip(exponent.as_i64())
    } else {
        None
    };
    let Some(([a, b], n)) = bracket.filter(|(_, n)| (1..=HIGHEST_POWER).contains(n)) else {
        return by_expanding(working, whole, which);
    };
    let terms = (0..=n)
        .map(|k| worked_out(working, &binomial_term(&algebra, [a, b], n, k, true)))
        .collect::<Option<Vec<_>>>()?;
    let theorem = working.prove_where_defined(Chain::new(whole.clone(), Relation::Eq, algebra.sum(&terms)))?;
    let k = Expr::from(&working.fresh(&["k", "r", "j"], whole));
    let general = Expr::mul_all([
        Expr::call(Function::Binomial, [Expr::int(n), k.clone()]),
        a.pow(&(Expr::int(n) - &k)),
        b.pow(&k),
    ]);
    working
        .parts
        .push(Part::Sentence(working.line(say!(General, whole, general, &k, Expr::int(n))), Some(theorem.clone())));
    working.used = Some(Technique::Proof(Method::Binomial));
    let places = chosen(working, &terms, which)?;
    if places.is_empty() {
        working.say(Say::NoTerm);
        return Some((Expr::int(0), theorem));
    }
    let picked = places.iter().map(|place| terms[*place].clone()).collect_vec();
    let settings = places.iter().map(|place| Chain::new(k.clone(), Relation::Eq, Expr::int(*place as i64)));
    working.say(say!(Wanted, working.language.listed(settings)));
    let written = |is_counted| {
        places.iter().map(|place| binomial_term(&algebra, [a, b], n, *place as i64, is_counted)).collect_vec()
    };
    let mut lines = Lines::new(&Expr::add_all(written(false)));
    let each_factor = |term: &Expr| {
        Some(Expr::mul_all(
            term.factors()
                .iter()
                .map(|it| Some(algebra.written(&worked_out(working, it)?)))
                .collect::<Option<Vec<_>>>()?,
        ))
    };
    lines.push(Expr::add_all(written(true).iter().map(each_factor).collect::<Option<Vec<_>>>()?), Say::EachFactor);
    lines.push(algebra.sum(&collected(picked.clone())), Usual::Multiply);
    working.chain(None, lines)?;
    Some((answer(working, picked, which), theorem))
}

/// A product of powers with all its numbers multiplied out, however large.
fn worked_out(working: &Working, product: &Expr) -> Option<Term> {
    let (numbers, mut rest) =
        working.algebra.term(product).split(|base, exponent| base.as_number().is_some() && exponent.as_i64().is_some());
    rest.coefficient = rest.coefficient * working.algebra.value(&working.algebra.written(&numbers))?;
    Some(rest.sorted())
}

fn chosen(working: &Working, terms: &[Term], which: &Selection) -> Option<Vec<usize>> {
    let algebra = &working.algebra;
    match which {
        Selection::Position(place) => {
            usize::try_from(place - 1).ok().filter(|place| *place < terms.len()).map(|place| vec![place])
        }
        Selection::First(count) => Some((0..terms.len().min(usize::try_from(*count).ok()?)).collect()),
        Selection::Coefficient(powers) | Selection::TermIn(powers) => {
            let letters = if powers.letters().is_empty() {
                Vec::from_iter(main_letter(&algebra.sum(terms)))
            } else {
                powers.letters().into_iter().collect()
            };
            let is_wanted = |term: &Term| {
                letters
                    .iter()
                    .all(|letter| !algebra.written(&algebra.over(term, &algebra.term(powers))).mentions(letter))
            };
            (!letters.is_empty()).then(|| terms.iter().positions(is_wanted).collect())
        }
    }
}

fn answer(working: &Working, picked: Vec<Term>, which: &Selection) -> Expr {
    let algebra = &working.algebra;
    let unit = algebra.term(&if let Selection::Coefficient(powers) = which { powers.clone() } else { Expr::int(1) });
    algebra.sum(&collected(picked.iter().map(|term| algebra.over(term, &unit))))
}

/// Any other product is multiplied out, and the coefficient is read off.
fn by_expanding(working: &mut Working, whole: &Expr, which: &Selection) -> Option<(Expr, Theorem<Formula>)> {
    matches!(which, Selection::Coefficient(_) | Selection::TermIn(_)).then_some(())?;
    let mut lines = Lines::new(whole);
    expand(working, &mut lines);
    let expanded =
        working.chain(None, lines).filter(|expanded| super::form::Form::Expanded.holds(expanded, &working.budget))?;
    let terms = expanded.terms().iter().map(|term| worked_out(working, term)).collect::<Option<Vec<_>>>()?;
    let is_monomial = |term: &Term| {
        term.powers
            .iter()
            .all(|(base, exponent)| (base.as_letter().is_some() || base.is_closed()) && exponent.as_number().is_some())
    };
    terms.iter().all(is_monomial).then_some(())?;
    let picked = chosen(working, &terms, which)?.into_iter().map(|place| terms[place].clone()).collect();
    Some((
        answer(working, picked, which),
        working.prove_where_defined(Chain::new(whole.clone(), Relation::Eq, expanded))?,
    ))
}
