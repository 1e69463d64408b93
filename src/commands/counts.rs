//! Counts that come from an enumeration outside the kernel, such as `polyominoes(10)`.

use super::{Fault, numeric};
use crate::polyomino::{self, Counts};
use crate::prove::Unknown;
use crate::trusted::algebra::Rational;
use crate::trusted::budget::Budget;
use crate::trusted::expr::{Chain, Claim, Condition, Definition, Expr, FoldKind, Node, Relation};
use crate::trusted::limits::{Limit, POLYOMINO_COUNT_CELLS};

type Column = fn(Counts) -> u64;

const NAMES: [(&str, Column); 4] = [
    ("polyominoes", |counts| counts.free),
    ("free_polyominoes", |counts| counts.free),
    ("one_sided_polyominoes", |counts| counts.one_sided),
    ("fixed_polyominoes", |counts| counts.fixed),
];

/// Why a count has no value.
pub(super) enum Uncounted {
    Unknown(Unknown),
    Invalid(String),
}

fn one_size() -> Uncounted {
    let reason = "polyominoes are counted for one size at a time, so the size must be a number".into();
    Uncounted::Unknown(Unknown { reason, tested: 0, limit: None })
}

pub(crate) fn is_enumerated(name: &str) -> bool {
    NAMES.iter().any(|(known, _)| *known == name)
}

struct Counter<'a> {
    definitions: &'a [Definition],
    budget: &'a Budget,
    found: Vec<Chain>,
}

impl Counter<'_> {
    fn column(&self, expr: &Expr) -> Option<Column> {
        let Node::Apply(name, _) = expr.node() else { return None };
        let is_redefined = self.definitions.iter().any(|definition| definition.name == *name);
        NAMES.iter().find(|(known, _)| **known == **name && !is_redefined).map(|(_, column)| *column)
    }

    fn occurs_in(&self, expr: &Expr) -> bool {
        expr.has(|part| self.column(part).is_some())
    }

    fn claim(&mut self, claim: &Claim) -> Result<Claim, Uncounted> {
        let mut stop = None;
        let mut change = |expr: &Expr, bound: &[Expr]| self.replaced(expr, bound, &mut stop);
        let statement = claim.statement.map(|side| change(side, &[]));
        let definitions = claim
            .definitions
            .iter()
            .map(|it| Definition { body: change(&it.body, &it.patterns), ..it.clone() })
            .collect();
        let condition = |it: &Condition| {
            it.as_chain().map_or_else(|| it.clone(), |chain| Condition::Holds(chain.map(|side| change(side, &[]))))
        };
        let conditions = claim.conditions.iter().map(condition).collect();
        stop.map_or(Ok(Claim { definitions, statement, conditions }), Err)
    }

    /// The expression with its counts as numbers. What prevents that goes into `stop`.
    ///
    /// A letter in `bound` is an index or an argument here, whatever a `let` of the same name says.
    fn replaced(&mut self, expr: &Expr, bound: &[Expr], stop: &mut Option<Uncounted>) -> Expr {
        if stop.is_some() || !self.occurs_in(expr) {
            return expr.clone();
        }
        if let Some(terms) = self.written_out(expr) {
            return self.replaced(&terms, bound, stop);
        }
        let indices = match expr.node() {
            Node::Fold(fold) => std::slice::from_ref(&fold.index),
            Node::Count(indices, _) => &indices[..],
            _ => &[],
        };
        let bound: Vec<Expr> = bound.iter().cloned().chain(indices.iter().map(Expr::from)).collect();
        let inner = expr.map_children(|child| self.replaced(child, &bound, stop));
        let Some(column) = self.column(expr).filter(|_| stop.is_none()) else { return inner };
        let varies = bound.iter().flat_map(Expr::letters).any(|letter| inner.mentions(&letter));
        let count = if varies { Err(one_size()) } else { self.count(&inner, column) };
        count.unwrap_or_else(|why| {
            *stop = Some(why);
            inner.clone()
        })
    }

    /// A short sum or product, term by term.
    fn written_out(&self, expr: &Expr) -> Option<Expr> {
        let fold = expr.as_fold()?;
        let (low, high) = (fold.low.as_i64()?, fold.high.as_i64()?);
        self.budget.spend(fold.body.size() as u64 * POLYOMINO_COUNT_CELLS as u64).ok()?;
        let terms = (low..=high).map(|index| fold.term(&Expr::int(index)));
        let is_short = (0..POLYOMINO_COUNT_CELLS as i64).contains(&high.checked_sub(low)?);
        is_short.then(|| if fold.kind == FoldKind::Sum { Expr::add_all(terms) } else { Expr::mul_all(terms) })
    }

    fn count(&mut self, call: &Expr, column: Column) -> Result<Expr, Uncounted> {
        if let Some(known) = self.found.iter().find(|known| known.first == *call).and_then(|known| known.sides().last())
        {
            return Ok(known.clone());
        }
        let [size] = call.children()[..] else {
            return Err(Uncounted::Invalid("polyominoes are counted by one number, their cells".into()));
        };
        let Ok(size) = numeric::evaluate(size, self.definitions, numeric::BITS, self.budget) else {
            return Err(one_size());
        };
        let Some(size) = size.exact().filter(|size| size.is_integer() && size.is_positive()) else {
            return Err(Uncounted::Invalid("the cells of a polyomino are a whole number, 1 or more".into()));
        };
        let cells = size.to_i64().and_then(|cells| usize::try_from(cells).ok()).unwrap_or(usize::MAX);
        let counts = polyomino::counts(cells, self.budget).map_err(|error| match error {
            polyomino::Error::Stopped(limit @ (Limit::Time | Limit::Steps)) => Uncounted::Unknown(Unknown {
                reason: format!("the enumeration did not finish; {limit}"),
                tested: 0,
                limit: Some(limit),
            }),
            error => Uncounted::Invalid(error.to_string()),
        })?;
        let count = Expr::number(&Rational::from(num_bigint::BigInt::from(column(counts))));
        self.found.push(Chain::new(call.clone(), Relation::Eq, count.clone()));
        Ok(count)
    }
}

pub(super) fn has_counts(claim: &Claim) -> bool {
    let counter = Counter { definitions: &claim.definitions, budget: &Budget::steps(0), found: Vec::new() };
    claim.expressions().any(|expr| counter.occurs_in(expr))
}

/// The claim with its counts as numbers, and each count as an equation.
pub(super) fn counted(claim: &Claim, budget: &Budget) -> Result<(Claim, Vec<Chain>), Uncounted> {
    let mut counter = Counter { definitions: &claim.definitions, budget, found: Vec::new() };
    Ok((counter.claim(claim)?, counter.found))
}

/// The claim with its counts as numbers, for a command other than `check`.
pub(super) fn with_counts(claim: &Claim, budget: &Budget) -> Result<Claim, Fault> {
    counted(claim, budget).map(|(claim, _)| claim).map_err(|why| match why {
        Uncounted::Unknown(Unknown { reason, .. }) | Uncounted::Invalid(reason) => Fault::new(reason),
    })
}

/// Keeps an enumerated count from the prover, which would take it for any sequence at all.
pub(super) fn refuse_enumerations(claim: &Claim) -> Result<(), Fault> {
    let refusal = Fault::new("polyominoes have no known formula");
    if has_counts(claim) { Err(refusal.hint("`check`, `value` and `polyomino count` count them")) } else { Ok(()) }
}
