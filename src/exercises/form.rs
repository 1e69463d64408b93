//! The forms that an answer can be asked for in, and whether an expression has one.

use itertools::Itertools;

use crate::cas::prime_powers;
use crate::exercises::polynomials::collected;
use crate::explain::Algebra;
use crate::output::wording::{Language, Phrase, say, wording};
use crate::terms::decimal::Precision;
use crate::terms::shapes::{
    as_logarithm, as_numeral, as_ratio, as_root, has_root, is_plain_number, is_quotient, is_recurring, is_spelt,
    is_sum, main_letter, top_and_bottom, unbracketed, without_sign,
};
use crate::terms::tree::{alike, is_pending, signed_terms};
use crate::trusted::algebra::Rational;
use crate::trusted::budget::Budget;
use crate::trusted::expr::{Expr, Formula, Function, Name, Node, Relation};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form {
    /// Nothing is left to work out, collect or cancel.
    Simplest,
    /// An integer, or a fraction in its lowest terms.
    Fraction,
    MixedNumber,
    Decimal,
    /// Standard form: `3.2 × 10⁵`.
    Scientific,
    Rounded(Precision),
    PrimeFactors,
    Expanded,
    Factorised,
    /// Factorised over the complex numbers.
    LinearFactors,
    SingleFraction,
    PartialFractions,
    CompletedSquare,
    RationalDenominator,
    PositivePowers,
    SingleLogarithm,
    SplitLogarithms,
    /// `a + bi`
    Cartesian,
}

wording! { Say {
    Not: "not {0}", "pas {0}";
    NotGiven: "not given {0}", "pas {0}";
    Simplest: "in its simplest form", "sous forme simplifiée";
    Fraction: "as a fraction in its lowest terms", "sous forme de fraction irréductible";
    MixedNumber: "as a mixed number", "sous forme de nombre mixte";
    Decimal: "as a decimal", "sous forme décimale";
    StandardForm: "in standard form", "en notation scientifique";
    Places: "to {0} d.p.", "à {1} près";
    Nearest: "to the nearest {0}", "à {0} près";
    Figures: "to {0} s.f.", "avec {0} chiffres significatifs";
    PrimeFactors: "as a product of primes", "en produit de facteurs premiers";
    Expanded: "expanded and simplified", "développé et réduit";
    Factorised: "factorised fully", "entièrement factorisé";
    LinearFactors: "in linear factors", "en facteurs du premier degré";
    SingleFraction: "as a single fraction in its lowest terms", "sous la forme d'une seule fraction irréductible";
    PartialFractions: "in partial fractions", "en éléments simples";
    CompletedSquare: "in completed square form", "sous forme canonique";
    RationalDenominator: "simply, with a rational denominator", "simplement, sans radical au dénominateur";
    PositivePowers: "simply, with positive powers", "simplement, avec des exposants positifs";
    SingleLogarithm: "as a single logarithm", "sous la forme d'un seul logarithme";
    SplitLogarithms: "in simpler logarithms", "en somme de logarithmes";
    Cartesian: "in the form a + bi", "sous forme algébrique";
} }

/// Whether each case fixes or bounds lone unknowns by worked-out values, as `x = 2 or x = 3` does.
pub fn is_solved(formula: &Formula, unknowns: &[Name]) -> bool {
    match formula {
        Formula::And(parts) | Formula::Or(parts) => parts.iter().all(|part| is_solved(part, unknowns)),
        Formula::Chain(chain) => chain.links().all(|(left, relation, right)| {
            let bounds = |alone: &Expr, other: &Expr| {
                let is_free = |unknown: &Name| {
                    !other.mentions(unknown) || relation == Relation::Eq && alone.as_letter() != Some(unknown)
                };
                alone.as_letter().is_some_and(|letter| unknowns.contains(letter)) && unknowns.iter().all(is_free)
            };
            bounds(left, right) || bounds(right, left)
        }),
        Formula::Implies(..) | Formula::Iff(..) => false,
    }
}

impl Form {
    /// `factorised fully`
    pub fn description(self) -> Phrase {
        match self {
            Self::Simplest => say!(Simplest),
            Self::Fraction => say!(Fraction),
            Self::MixedNumber => say!(MixedNumber),
            Self::Decimal => say!(Decimal),
            Self::Scientific => say!(StandardForm),
            Self::Rounded(Precision::Places(count @ 1..)) => {
                say!(Places, count.to_string(), Expr::int(10).pow(&Expr::int(-count)))
            }
            Self::Rounded(Precision::Places(count)) => {
                say!(Nearest, format!("1{}", "0".repeat(count.unsigned_abs() as usize)))
            }
            Self::Rounded(Precision::Figures(count)) => say!(Figures, count.to_string()),
            Self::PrimeFactors => say!(PrimeFactors),
            Self::Expanded => say!(Expanded),
            Self::Factorised => say!(Factorised),
            Self::LinearFactors => say!(LinearFactors),
            Self::SingleFraction => say!(SingleFraction),
            Self::PartialFractions => say!(PartialFractions),
            Self::CompletedSquare => say!(CompletedSquare),
            Self::RationalDenominator => say!(RationalDenominator),
            Self::PositivePowers => say!(PositivePowers),
            Self::SingleLogarithm => say!(SingleLogarithm),
            Self::SplitLogarithms => say!(SplitLogarithms),
            Self::Cartesian => say!(Cartesian),
        }
    }

    /// `not factorised fully`
    pub fn lack(self, language: Language) -> Phrase {
        let wanted = language.line(self.description());
        if matches!(self, Self::Simplest | Self::Expanded | Self::Factorised) {
            say!(Not, wanted)
        } else {
            say!(NotGiven, wanted)
        }
    }

    /// The form of which `a(x + p)² + q` or `a + b√2` is the pattern.
    pub(super) fn of_template(template: &Expr) -> Self {
        let is_square = |part: &Expr| matches!(part.node(), Node::Pow(base, exponent) if is_sum(base) && exponent.as_i64() == Some(2));
        let is_power_of_ten = |part: &Expr| matches!(part.node(), Node::Pow(base, _) if base.as_i64() == Some(10));
        let has_letter_below = |term: &Expr| top_and_bottom(term).1.has(is_sum) || top_and_bottom(term).1.mentions("x");
        match template.terms() {
            _ if template.mentions("i") => Self::Cartesian,
            _ if has_root(template) => Self::RationalDenominator,
            [only] if only.has(is_power_of_ten) => Self::Scientific,
            [only] if only.has(|part| as_logarithm(part).is_some()) => Self::SingleLogarithm,
            [only] if has_letter_below(only) => Self::SingleFraction,
            [only] if only.has(is_sum) => Self::Factorised,
            [_] => Self::Simplest,
            terms if terms.iter().any(has_letter_below) => Self::PartialFractions,
            _ if template.has(is_square) => Self::CompletedSquare,
            _ => Self::Expanded,
        }
    }

    pub fn holds(self, expr: &Expr, budget: &Budget) -> bool {
        self.meets(expr, true, budget)
    }

    /// Whether all that is left to do is to collect or cancel, as in the expansion `x² + 3x + 3x + 9`.
    pub fn holds_unsimplified(self, expr: &Expr, budget: &Budget) -> bool {
        self != Self::Simplest && self.meets(expr, false, budget)
    }

    fn meets(self, expr: &Expr, needs_simplest: bool, budget: &Budget) -> bool {
        let (expr, algebra) = (&unbracketed(expr), &Algebra::of([], budget));
        let (size, terms) = (without_sign(expr).1, signed_terms(expr));
        let is_simple = !needs_simplest || is_simple(algebra, expr);
        let has_root_below = expr.has(|part| matches!(part.node(), Node::Div(_, bottom) if has_root(bottom)))
            || expr.has(|part| as_root(part).is_some_and(|(radicand, _)| radicand.has(is_quotient)));
        let logarithms = logarithms(expr);
        match self {
            Self::Simplest => is_simple,
            Self::Fraction => {
                !is_recurring(&size) && is_plain_number(expr) && as_ratio(expr).is_some_and(|(top, _)| top.is_integer())
            }
            Self::MixedNumber => match size.terms() {
                [whole, part] => {
                    whole.as_i64().is_some()
                        && is_plain_number(part)
                        && is_quotient(part)
                        && part.as_number() < Some(Rational::ONE)
                }
                _ => {
                    is_plain_number(expr)
                        && size
                            .as_number()
                            .is_some_and(|it| it.is_integer() || is_quotient(&size) && it < Rational::ONE)
                }
            },
            Self::Decimal => as_numeral(expr).is_some() || is_recurring(&size),
            Self::Scientific => match size.factors() {
                [digits, scale] => {
                    as_numeral(digits).is_some_and(|it| it >= Rational::ONE && it < Rational::from(10))
                        && matches!(scale.node(), Node::Pow(base, exponent) if base.as_i64() == Some(10) && exponent.as_i64().is_some())
                }
                _ => false,
            },
            Self::Rounded(precision) => as_numeral(&size.factors()[0]).is_some() && precision.fits(&size.factors()[0]),
            Self::PrimeFactors => size.factors().iter().all(|factor| {
                let base = if let Node::Pow(base, _) = factor.node() { base } else { factor };
                base.as_i64().is_some_and(super::primes::is_prime)
            }),
            Self::Expanded => is_simple && terms.iter().all(|term| !has_bracket(term)),
            Self::Factorised => is_factorised(algebra, expr),
            Self::LinearFactors => size.factors().iter().all(|factor| {
                let base = if let Node::Pow(base, _) = factor.node() { base } else { factor };
                main_letter(base).is_none_or(|letter| algebra.degree(base, &letter) == Some(1))
            }),
            Self::SingleFraction => is_simple && fraction_bars(expr) <= usize::from(terms.len() == 1),
            Self::PartialFractions => terms.iter().all(|term| is_partial_fraction(algebra, term)) && is_simple,
            Self::CompletedSquare => {
                let letter = main_letter(expr);
                terms.len() <= 2 + expr.letters().len().saturating_sub(1)
                    && expr.walk().filter(|part| letter.is_some() && part.as_letter() == letter.as_ref()).count() == 1
                    && terms.iter().all(|term| self::is_simple(algebra, term))
            }
            Self::RationalDenominator => is_simple && !has_root_below,
            Self::PositivePowers => {
                is_simple && !expr.has(|part| matches!(part.node(), Node::Pow(_, exponent) if without_sign(exponent).0))
            }
            Self::SingleLogarithm => as_logarithm(expr).is_some() || logarithms.is_empty() && is_simple,
            Self::SplitLogarithms => logarithms.iter().all(|argument| {
                matches!(argument.node(), Node::Letter(_) | Node::Number(_) | Node::Add(_) | Node::Call(..))
                    && !has_root(argument)
            }),
            Self::Cartesian => {
                let is_misplaced = |part: &Expr| match part.node() {
                    Node::Div(_, below) | Node::Pow(below, _) => below.mentions("i"),
                    _ => false,
                };
                is_simple
                    && !expr.has(is_misplaced)
                    && expr.walk().filter(|part| **part == Expr::letter("i")).count() <= 1
            }
        }
    }
}

/// The number of fractions, outside exponents and the arguments of functions.
fn fraction_bars(expr: &Expr) -> usize {
    match expr.node() {
        Node::Pow(base, _) => fraction_bars(base),
        Node::Add(_) | Node::Neg(_) | Node::Mul(_) => expr.children().into_iter().map(fraction_bars).sum(),
        Node::Div(top, bottom) if is_quotient(expr) => 1 + fraction_bars(top) + fraction_bars(bottom),
        _ => 0,
    }
}

/// The arguments of the logarithms.
fn logarithms(expr: &Expr) -> Vec<&Expr> {
    as_logarithm(expr)
        .map_or_else(|| expr.children().into_iter().flat_map(logarithms).collect(), |(argument, _)| vec![argument])
}

/// Whether a sum stands as a factor, or as the base of a whole power.
fn has_bracket(term: &Expr) -> bool {
    let is_open = |factor: &Expr| {
        is_sum(factor)
            || matches!(factor.node(), Node::Pow(base, exponent) if is_sum(base) && exponent.as_i64() > Some(0))
    };
    without_sign(&top_and_bottom(term).0).1.factors().iter().any(is_open)
}

fn is_simple(algebra: &Algebra, expr: &Expr) -> bool {
    match expr.node() {
        _ if is_pending(expr) => false,
        _ if expr.as_number().is_some() => is_plain_number(expr),
        Node::Matrix(rows) => rows.iter().flatten().all(|entry| is_simple(algebra, entry)),
        _ if expr.has(|part| matches!(part.node(), Node::Matrix(_))) => false,
        _ if algebra.value(expr).is_some_and(|value| value.bits() < 24) => false,
        _ if as_logarithm(expr).is_some() => logarithms(expr).into_iter().all(|it| is_simple(algebra, it)),
        Node::Add(terms) => {
            let is_polynomial = |term: &Expr| has_bracket(term) && top_and_bottom(term).1.letters().is_empty();
            let gathered = collected(terms.iter().map(|term| algebra.term(term)));
            gathered.len() == terms.len()
                && terms.iter().all(|term| !is_sum(term) && is_simple(algebra, term))
                && !(terms.iter().any(is_polynomial) && algebra.expanded(expr).size() < expr.size())
        }
        Node::Neg(_) | Node::Mul(_) | Node::Div(..) | Node::Pow(..) if !is_spelt(expr) => is_simple_term(algebra, expr),
        _ => {
            let can_shrink = |(radicand, degree): (&Expr, i64)| {
                radicand.as_i64().is_some_and(|number| {
                    prime_powers(number.saturating_abs()).iter().any(|(_, power)| *power >= degree)
                })
            };
            !as_root(expr).is_some_and(can_shrink) && expr.children().into_iter().all(|child| is_simple(algebra, child))
        }
    }
}

/// Whether the numbers are gathered, each base stands once, and nothing cancels.
fn is_simple_term(algebra: &Algebra, expr: &Expr) -> bool {
    if expr.has(
        |part| matches!(part.node(), Node::Div(top, bottom) if is_quotient(part) && fraction_bars(top) + fraction_bars(bottom) > 0),
    ) {
        return false;
    }
    let (top, bottom) = top_and_bottom(expr);
    let sides = [&top, &bottom].map(|side| without_sign(side).1.factors().to_vec());
    let bases =
        sides.iter().flatten().filter(|factor| factor.as_number().is_none()).map(|factor| match factor.node() {
            Node::Pow(base, exponent) if !is_spelt(factor) => (base, Some(exponent)),
            _ => (factor, None),
        });
    let is_fine = |(base, exponent): (&Expr, Option<&Expr>)| {
        let is_compound =
            matches!(base.node(), Node::Mul(_) | Node::Pow(..)) || is_quotient(base) && base.as_number().is_none();
        let is_whole = exponent.is_some_and(|it| it.as_i64().is_some());
        let is_small_power =
            is_whole && base.as_i64().is_some_and(|it| it < 10) && exponent.and_then(Expr::as_i64) <= Some(5);
        is_simple(algebra, base)
            && !is_small_power
            && exponent.is_none_or(|it| is_simple(algebra, it) && !matches!(it.as_i64(), Some(0 | 1)))
            && !(is_whole && (is_compound || as_root(base).is_some_and(|(_, degree)| degree == 2)))
    };
    let surds = sides.iter().flatten().filter(|factor| factor.as_call(Function::Sqrt).is_some() && factor.is_closed());
    let cancels = || {
        let (Some(above), Some(below)) = (algebra.factors(&top), algebra.factors(&bottom)) else { return false };
        let are_whole = above.coefficient.is_integer() && below.coefficient.is_integer();
        are_whole && !above.coefficient.gcd(&below.coefficient).is_one()
            || above
                .powers
                .iter()
                .cartesian_product(&below.powers)
                .any(|((own, _), (other, _))| algebra.constant(&(own / other)).is_some())
    };
    sides.iter().all(|side| side.iter().filter(|factor| factor.as_number().is_some()).count() <= 1)
        && bases.clone().all(is_fine)
        && bases.array_combinations().all(|[(own, _), (other, _)]| !alike(own, other))
        && surds.count() <= 1
        && !(bottom.as_i64() != Some(1) && cancels())
}

fn is_factorised(algebra: &Algebra, expr: &Expr) -> bool {
    let (top, bottom) = top_and_bottom(expr);
    let is_prime = |factor: &Expr| {
        let base = if let Node::Pow(base, _) = factor.node() { base } else { factor };
        let is_irreducible = |split: crate::explain::Term| {
            matches!(split.powers.as_slice(), [(_, power)] if power.as_i64() == Some(1))
                && Rational::from(split.coefficient.numer()).abs().is_one()
        };
        !is_sum(base)
            || Form::Expanded.holds(base, algebra.budget()) && algebra.factors(base).is_some_and(is_irreducible)
    };
    [top, bottom].iter().all(|side| without_sign(side).1.factors().iter().all(is_prime))
}

/// A term of a polynomial, or a power of one irreducible factor below a numerator of lower degree.
fn is_partial_fraction(algebra: &Algebra, term: &Expr) -> bool {
    let (top, bottom) = top_and_bottom(term);
    if top.has(|part| is_quotient(part) && !top_and_bottom(part).1.letters().is_empty()) {
        return false;
    }
    let Some(letter) = main_letter(&bottom) else { return true };
    algebra.factors(&bottom).is_some_and(|below| match below.split_on(&letter).0.powers.as_slice() {
        [(factor, _)] => algebra.degree(&top, &letter) < algebra.degree(factor, &letter),
        _ => false,
    })
}
