//! Multiplying out brackets, innermost first, and collecting like terms.

use itertools::Itertools;

use crate::exercises::polynomials::collected;
use crate::exercises::working::{Lines, Working};
use crate::explain::{Algebra, Say as Usual, Term};
use crate::output::wording::{say, wording};
use crate::terms::shapes::{innermost, is_sum, power, product, quotient, top_and_bottom, with_sign, without_sign};
use crate::terms::tree::{alike, signed_terms};
use crate::trusted::algebra::Rational;
use crate::trusted::expr::{Expr, Function, Node};
use crate::trusted::limits::SOLUTION_LINES;

/// A power of a bracket is written out by the binomial theorem up to this exponent.
const HIGHEST_POWER: i64 = 20;

wording! { Say {
    Square: "square of a bracket: {0}", "identité remarquable : {0}";
    Squares: "difference of two squares", "identité remarquable : différence de deux carrés";
    EachTerm: "work out each term", "on calcule chaque terme";
    Distribute: "multiply each term of one bracket by the other", "double distributivité";
    RemoveBrackets: "multiply out", "on distribue";
} }

pub fn expand(working: &Working, lines: &mut Lines) {
    let algebra = &working.algebra;
    distribute(algebra, lines);
    for _ in 0..SOLUTION_LINES {
        let is_changed = lines.apply(Usual::Collect, |part| collect(algebra, part))
            || by_binomial_theorem(algebra, lines) && each_term(algebra, lines)
            || lines.apply(Say::Squares, |part| difference_of_squares(algebra, part)) && each_term(algebra, lines)
            || lines.apply(Usual::AsProduct, as_product)
            || open(algebra, lines);
        if !is_changed {
            break;
        }
    }
    let reason = if lines.last.has(|part| is_sum(part) && *part != lines.last) {
        Usual::ExpandAndCollect
    } else {
        Usual::Collect
    };
    let result = algebra.expanded(&lines.last);
    if !alike(&result, &lines.last) || !lines.moves.is_empty() {
        lines.settle(result, reason);
    }
}

/// A sum with no bracket in it.
fn is_flat(expr: &Expr) -> bool {
    is_sum(expr) && expr.terms().iter().all(|term| !is_sum(term) && brackets(term).is_empty())
}

/// The factors of a term that are sums, or whole powers of sums.
fn brackets(term: &Expr) -> Vec<Expr> {
    let is_bracket = |factor: &&Expr| {
        is_sum(factor)
            || matches!(factor.node(), Node::Pow(base, exponent) if is_sum(base) && exponent.as_i64() > Some(1))
    };
    without_sign(&top_and_bottom(term).0).1.factors().iter().filter(is_bracket).cloned().collect()
}

/// `(x + 2)(x + 3) = x(x + 3) + 2(x + 3)`, where two brackets are all that there is.
fn distribute(algebra: &Algebra, lines: &mut Lines) {
    let [one, other] = lines.last.factors() else { return };
    if is_flat(one) && is_flat(other) && difference_of_squares(algebra, &lines.last).is_none() {
        let (short, long) = if other.terms().len() < one.terms().len() { (other, one) } else { (one, other) };
        let rows = short.terms().iter().map(|term| {
            let (is_negative, size) = without_sign(term);
            with_sign(is_negative, Expr::mul_all(size.factors().iter().chain([long]).cloned()))
        });
        lines.push(Expr::add_all(rows), Say::Distribute);
    }
}

fn collect(algebra: &Algebra, part: &Expr) -> Option<Expr> {
    let terms = is_flat(part).then(|| collected(part.terms().iter().map(|term| algebra.term(term))))?;
    (terms.len() < part.terms().len()).then(|| algebra.expanded(part))
}

fn each_term(algebra: &Algebra, lines: &mut Lines) -> bool {
    lines.apply(Say::EachTerm, |part| {
        is_flat(part)
            .then(|| Expr::add_all(part.terms().iter().map(|term| algebra.written(&algebra.term(term).sorted()))))
    });
    true
}

/// `C(n, k) aⁿ⁻ᵏ bᵏ` with nothing worked out but perhaps the coefficient.
pub fn binomial_term(algebra: &Algebra, [a, b]: [&Expr; 2], n: i64, k: i64, is_counted: bool) -> Expr {
    let ways = Expr::call(Function::Binomial, [Expr::int(n), Expr::int(k)]);
    let ways = algebra.value(&ways).filter(|_| is_counted).map_or(ways, |count| Expr::number(&count));
    let factors = [(&ways, i64::from(ways.as_i64() != Some(1))), (a, n - k), (b, k)];
    let shown = |(base, exponent): (&Expr, i64)| match base.node() {
        Node::Mul(_) if exponent == 1 => base.with_look(crate::trusted::expr::Look::Bracketed),
        _ => power(base, exponent),
    };
    Expr::mul_all(factors.into_iter().filter(|(_, exponent)| *exponent > 0).map(shown))
}

/// Writes out each power of a bracket of two terms, with nothing worked out.
pub fn by_binomial_theorem(algebra: &Algebra, lines: &mut Lines) -> bool {
    let binomial = |part: &Expr| {
        let Node::Pow(base, exponent) = part.node() else { return None };
        let [a, b] = base.terms() else { return None };
        Some((a.clone(), b.clone(), exponent.as_i64().filter(|n| (2..=HIGHEST_POWER).contains(n) && is_flat(base))?))
    };
    let Some((_, second, n)) = lines.last.walk().find_map(binomial) else { return false };
    let (a, b) = (Expr::letter("a"), Expr::letter("b"));
    let sign = without_sign(&second).0;
    let rule = Expr::add_all([power(&a, 2), with_sign(sign, Expr::int(2) * &a * &b), power(&b, 2)]);
    let rule = crate::trusted::expr::Chain::new(
        power(&(&a + with_sign(sign, b)), 2),
        crate::trusted::expr::Relation::Eq,
        rule,
    );
    let reason = if n == 2 { say!(Square, rule) } else { say!(Usual::BinomialTheorem) };
    lines.apply(reason, |part| {
        let (a, b, own) = binomial(part).filter(|(.., own)| (*own == 2) == (n == 2))?;
        let (is_negative, b) = without_sign(&b);
        Some(Expr::add_all(
            (0..=own).map(|k| with_sign(is_negative && k % 2 == 1, binomial_term(algebra, [&a, &b], own, k, true))),
        ))
    })
}

fn difference_of_squares(algebra: &Algebra, part: &Expr) -> Option<Expr> {
    let [one, other] = part.factors() else { return None };
    let ([a, b], [c, d]) = (one.terms(), other.terms()) else { return None };
    let is_pair = is_flat(one) && is_flat(other) && alike(a, c) && algebra.equal(b, &-d);
    is_pair.then(|| power(a, 2) - power(&without_sign(b).1, 2))
}

/// `(a + b + c)² = (a + b + c)(a + b + c)`
fn as_product(part: &Expr) -> Option<Expr> {
    let Node::Pow(base, exponent) = part.node() else { return None };
    let count = exponent.as_i64().filter(|count| (2..=3).contains(count) && is_flat(base))?;
    Some(Expr::mul_all((0..count).map(|_| base.clone())))
}

/// Multiplies the first two brackets of each product together or, where there is one, each of its terms.
fn open(algebra: &Algebra, lines: &mut Lines) -> bool {
    let terms = |expr: &Expr| expr.terms().iter().map(|term| algebra.term(term)).collect_vec();
    let times = |left: &[Term], right: &[Term]| {
        algebra.sum(&left.iter().cartesian_product(right).map(|(a, b)| algebra.times(a, b).sorted()).collect_vec())
    };
    let opened = |term: &Expr| {
        let all = brackets(term);
        (!all.is_empty() && all.iter().all(is_flat)).then_some(())?;
        let (top, bottom) = top_and_bottom(term);
        let (is_negative, top) = without_sign(&top);
        let rest = with_sign(is_negative, Expr::mul_all(top.factors().iter().filter(|it| !is_sum(it)).cloned()));
        Some(match all.as_slice() {
            [only] => times(&[algebra.term(&(rest / bottom))], &terms(only)),
            [one, other, more @ ..] => quotient(
                product([rest, times(&terms(one), &terms(other))].into_iter().chain(more.iter().cloned())),
                bottom,
            ),
            [] => return None,
        })
    };
    let whole = innermost(&Expr::add_all([lines.last.clone(), Expr::number(&Rational::ZERO)]), &|part| {
        let changed = is_sum(part).then(|| {
            part.terms().iter().map(|term| opened(term).filter(|_| !is_sum(term)).unwrap_or_else(|| term.clone()))
        })?;
        Some(Expr::add_all(changed.flat_map(|term| signed_terms(&term))))
            .filter(|new| new != part && part.terms().iter().any(|term| !brackets(term).is_empty()))
    });
    let whole = Expr::add_all(signed_terms(&whole).into_iter().filter(|term| term.as_i64() != Some(0)));
    lines.push(whole, Say::RemoveBrackets)
}
