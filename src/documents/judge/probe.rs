//! Tries a claim at a few points. This only steers: every verdict is the kernel's.

use itertools::Itertools;

use crate::trusted::algebra::Rational;
use crate::trusted::budget::Budget;
use crate::trusted::expr::{Chain, Claim, Condition, Definition, Expr, Name, Node, Point, Relation};
use crate::trusted::kernel::{self, NoValue, Value};

const STEPS_AT_A_POINT: u64 = 20_000;
const BITS: u32 = 64;

/// Points that are drawn, and of those that meet the conditions, how many are tried.
const DRAWN: usize = 160;
const TRIED: usize = 20;

/// The end of a run of values from 2 on, and some values far beyond it.
const LONG_RUN: i64 = 120;
const FAR: [i64; 3] = [1000, 1_000_000, 1_000_000_000_000];

/// The terms of an infinite series that are added up, and then twice as many.
const TERMS: i64 = 16;

const FRACTIONS: [(i64, i64); 7] = [(1, 3), (-2, 5), (5, 2), (3, 4), (-7, 3), (10, 3), (6, 5)];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Truth {
    Holds,
    Fails,
    Undefined,
    Undecided,
}

/// Which points to try.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Sample {
    /// The edges of the domain first, and real letters at fractions.
    Edges,
    /// Away from the edges, with real letters at integers half of the time.
    Interior,
}

pub struct Probe<'a> {
    claim: &'a Claim,
    definitions: Vec<Definition>,
    /// If it has infinite series, the statement with them cut short, and cut less short.
    partial: Option<[Chain; 2]>,
}

impl<'a> Probe<'a> {
    pub fn new(claim: &'a Claim) -> Self {
        let partial = is_infinite(&claim.statement)
            .then(|| [TERMS, 2 * TERMS].map(|terms| claim.statement.map(|side| cut_short(side, terms))));
        Self { claim, definitions: claim.definitions.iter().cloned().chain(stand_ins(claim)).collect(), partial }
    }

    /// Whether the claim has points, and none that is tried speaks against it.
    pub fn seems_true(&self) -> bool {
        // A claim with no letters is cheap to put to the prover even where it cannot be evaluated.
        let mut is_supported = self.claim.letters().is_empty() && self.claim.conditions.is_empty();
        let is_unopposed = self.truths(Sample::Edges).all(|truth| {
            is_supported |= truth == Truth::Holds;
            matches!(truth, Truth::Holds | Truth::Undecided)
        });
        is_unopposed && is_supported
    }

    pub fn truths(&self, sample: Sample) -> impl Iterator<Item = Truth> {
        self.points(sample).take(TRIED).map(|point| self.at(&point))
    }

    /// Whether it holds, or cannot be decided, at some point.
    pub fn may_hold(&self) -> bool {
        self.truths(Sample::Edges).any(|truth| matches!(truth, Truth::Holds | Truth::Undecided))
    }

    /// Whether it fails at almost every point, well inside its domain, at which it is defined.
    pub fn fails_throughout(&self) -> bool {
        let truths = self.truths(Sample::Interior).collect_vec();
        let count = |wanted: Truth| truths.iter().filter(|truth| **truth == wanted).count();
        let allowed = if self.claim.letters().len() == 1 { 1 } else { count(Truth::Fails) / 3 };
        count(Truth::Fails) >= 3 && count(Truth::Holds) <= allowed
    }

    /// Whether it fails at more than the first few values, which a book may pass over.
    pub fn fails_often(&self) -> bool {
        self.truths(Sample::Interior).filter(|truth| *truth == Truth::Fails).nth(2).is_some()
    }

    /// Whether a claim in one integer holds nowhere in a long run of values, nor at a few that are far larger.
    pub fn never_holds(&self, letter: &Name, from: i64) -> bool {
        let points = (from..=LONG_RUN).chain(FAR).map(|value| Point::from([(letter.clone(), value.into())]));
        points.filter(|point| self.is_inside(point)).all(|point| self.at(&point) != Truth::Holds)
    }

    /// Whether a claim with no letters comes out as expected.
    pub fn is(&self, expected: Truth) -> bool {
        self.truths(Sample::Edges).all(|truth| truth == expected)
    }

    /// The claim with a definition for each sequence that may be any at all, so that a counterexample can be shown.
    pub fn with_examples(&self) -> Claim {
        let constant = |clause: &Definition| Definition { body: Expr::int(1), ..clause.clone() };
        let constants = self.definitions[self.claim.definitions.len()..].iter().map(constant);
        let simple = Claim {
            definitions: self.claim.definitions.iter().cloned().chain(constants).collect(),
            ..self.claim.clone()
        };
        if Probe::new(&simple).fails_often() {
            simple
        } else {
            Claim { definitions: self.definitions.clone(), ..simple }
        }
    }

    pub fn has_points(&self) -> bool {
        self.points(Sample::Edges).next().is_some()
    }

    fn points(&self, sample: Sample) -> impl Iterator<Item = Point> {
        points(self.claim, sample).filter(|point| self.is_inside(point))
    }

    fn is_inside(&self, point: &Point) -> bool {
        self.claim.conditions.iter().all(|condition| self.meets(condition, point))
    }

    fn meets(&self, condition: &Condition, point: &Point) -> bool {
        use crate::trusted::expr::Kind::{Even, Odd};
        match condition {
            Condition::Holds(chain) => kernel::holds(chain, &self.definitions, point, &budget()) == Ok(true),
            Condition::Is(name, kind @ (Even | Odd)) => {
                point.get(name).is_some_and(|it| it.modulo(&2.into()).is_zero() == (*kind == Even))
            }
            Condition::Is(..) => true,
        }
    }

    pub fn value(&self, expr: &Expr, point: &Point) -> Result<Value, NoValue> {
        kernel::evaluate(expr, &self.definitions, point, BITS, &budget())
    }

    fn at(&self, point: &Point) -> Truth {
        let holds = match (self.claim.statement.as_link(), &self.partial) {
            (Some((_, Relation::Approx, _)), _) => return Truth::Undecided,
            (Some((_, Relation::Eq, _)), Some(partial)) => self.tends_to_hold(partial, point),
            (Some((left, Relation::Eq, right)), None) => self.value(left, point).and_then(|left| {
                self.value(right, point).map(|right| left.low() <= right.high() && right.low() <= left.high())
            }),
            _ => kernel::holds(&self.claim.statement, &self.definitions, point, &budget()),
        };
        match holds {
            Ok(true) => Truth::Holds,
            Ok(false) => Truth::Fails,
            Err(NoValue::Undefined(_)) => Truth::Undefined,
            Err(_) => Truth::Undecided,
        }
    }

    /// Whether what is left between the sides is no more than further terms could make up.
    fn tends_to_hold(&self, partial: &[Chain; 2], point: &Point) -> Result<bool, NoValue> {
        let values = |chain: &Chain| {
            chain.sides().map(|side| Ok(self.value(side, point)?.low().to_f64())).collect::<Result<Vec<_>, NoValue>>()
        };
        let (early, late) = (values(&partial[0])?, values(&partial[1])?);
        let movement: f64 = early.iter().zip(&late).map(|(early, late)| (early - late).abs()).sum();
        let (size, gap) = late
            .iter()
            .collect_tuple()
            .map_or((0.0, 0.0), |(left, right)| (left.abs().min(right.abs()), (left - right).abs()));
        if movement > 0.1 * (1.0 + size) {
            return Err(NoValue::Undefined("the series does not settle".into()));
        }
        Ok(gap <= 4.0 * movement + 1e-9 * (1.0 + size))
    }
}

fn budget() -> Budget {
    Budget::steps(STEPS_AT_A_POINT)
}

pub fn is_infinite(chain: &Chain) -> bool {
    chain.sides().flat_map(Expr::walk).any(|part| matches!(part.node(), Node::Infinity))
}

fn cut_short(expr: &Expr, terms: i64) -> Expr {
    let inner = expr.map_children(|child| cut_short(child, terms));
    match inner.as_fold() {
        Some(fold) if fold.is_infinite() => {
            Expr::fold(fold.kind, &fold.index, &fold.low, &fold.low.plus(terms), &fold.body)
        }
        _ => inner,
    }
}

/// A definition with no pattern to it for each sequence that has none.
fn stand_ins(claim: &Claim) -> Vec<Definition> {
    let applied = claim.expressions().flat_map(Expr::walk).filter_map(|part| match part.node() {
        Node::Apply(name, arguments) if claim.definitions.iter().all(|own| own.name != *name) => {
            Some((name.clone(), arguments.len()))
        }
        _ => None,
    });
    let stand_in = |((name, count), seed): ((Name, usize), i64)| {
        let patterns = (0..count)
            .map(|position| Expr::letter(&if count == 1 { "n".into() } else { format!("p{position}") }))
            .collect_vec();
        let term = |(pattern, shift): (&Expr, i64)| (pattern * Expr::int(3)).plus(shift).pow(&Expr::int(4));
        Definition { name, body: Expr::add_all(patterns.iter().zip(seed..).map(term)).plus(seed), patterns }
    };
    applied.unique().zip(1..).map(stand_in).collect()
}

/// The same points on every run, whether or not they meet the conditions.
fn points(claim: &Claim, sample: Sample) -> impl Iterator<Item = Point> {
    let (letters, integers) = (claim.letters().into_iter().collect_vec(), claim.integer_letters());
    let limits = claim
        .conditions
        .iter()
        .filter_map(Condition::as_chain)
        .flat_map(Chain::sides)
        .filter_map(Expr::as_number)
        .collect_vec();
    let first: i64 = if sample == Sample::Edges { 0 } else { 2 };
    let near_limits =
        limits.iter().flat_map(|limit| (0..6).map(move |step| limit.floor() + Rational::from(step + first)));
    let whole = (first..first + 10).map(Rational::from).chain(near_limits).sorted().dedup().collect_vec();
    let inside_limits = limits.iter().filter(|limit| !limit.is_zero()).flat_map(|limit| {
        [(1, 2), (-3, 5), (2, 7), (-1, 4), (7, 5), (4, 5), (1, 8)]
            .map(|(top, bottom)| limit * Rational::new(top, bottom))
    });
    let fractions =
        FRACTIONS.iter().map(|(top, bottom)| Rational::new(*top, *bottom)).chain(inside_limits).unique().collect_vec();
    let count = match &letters[..] {
        [] => 1,
        [letter] if integers.contains(letter) => whole.len(),
        _ => DRAWN,
    };
    let corners = if sample == Sample::Edges { 1_usize << integers.len().min(3) } else { 0 };
    let mut state = 0x9e37_79b9_7f4a_7c15_u64;
    let point = move |round: usize| {
        let mut corner = round;
        let mut value = |letter: &Name| {
            state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
            let drawn = (state >> 33) as usize;
            if !integers.contains(letter) && (sample == Sample::Edges || round.is_multiple_of(2)) {
                return fractions[drawn % fractions.len()].clone();
            }
            let at = match () {
                () if count != DRAWN => round,
                () if round < 2 * corners => {
                    let bit = corner % 2;
                    corner /= 2;
                    bit + round / corners
                }
                () => drawn,
            };
            whole[at % whole.len()].clone()
        };
        letters.iter().map(|letter| (letter.clone(), value(letter))).collect::<Point>()
    };
    (0..count).map(point).unique()
}
