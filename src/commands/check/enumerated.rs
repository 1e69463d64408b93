//! Claims about counts that come from an enumeration outside the kernel, such as `polyominoes(10)`.

use super::result::{Checked, Corrected, Finding};
use crate::commands::counts::{self, Uncounted};
use crate::prove::{self, Change, Side};
use crate::trusted::budget::Budget;
use crate::trusted::expr::{Chain, Claim, Expr, Relation};
use crate::trusted::kernel::Value;

/// Puts the counts into the claim, has the rest decided, and speaks of the claim as it was written.
pub(super) fn decide(claim: &Claim, budget: &Budget, rest: impl Fn(&Claim) -> Checked) -> Checked {
    if !counts::has_counts(claim) {
        return rest(claim);
    }
    let (numeric, enumerated) = match counts::counted(claim, budget) {
        Ok(counted) => counted,
        Err(Uncounted::Unknown(unknown)) => return Checked::new(prove::with_domain(claim), Finding::Unknown(unknown)),
        Err(Uncounted::Invalid(reason)) => return Checked::new(prove::with_domain(claim), Finding::Invalid(reason)),
    };
    let mut checked = rest(&numeric);
    checked.reading.statement = claim.statement.clone();
    if let Finding::Refuted(counterexample) = &mut checked.finding
        && let Some(correction) = &mut counterexample.correction
    {
        // Each side that the correction left alone gets back its written form.
        let mut sides = numeric.statement.sides().zip(claim.statement.sides());
        correction.claim.statement = correction.claim.statement.map(|side| match sides.next() {
            Some((counted, written)) if counted == side => written.clone(),
            _ => side.clone(),
        });
    }
    if let Finding::Refuted(counterexample) = &mut checked.finding
        && let Some((left, Relation::Eq, right)) = claim.statement.as_link()
        && let (Side::Value(Value::Exact(count)), Some(_)) = (&counterexample.left, right.as_number())
        && claim.letters().is_empty()
    {
        let claim = claim.stating(Chain::new(left.clone(), Relation::Eq, Expr::number(count)));
        counterexample.correction = Some(Corrected { claim, change: Change::Formula });
    }
    Checked { enumerated, ..checked }
}
