//! Proving or refuting one link of a document.

use itertools::Itertools;

use super::Task;
use super::finding::Finding;
use super::judge::{Mended, Plan, Skip};
use crate::commands::{self, Checked, Corrected, Verdict};
use crate::output::render::{Line, prose};
use crate::prove::{self, Change, Outcome};
use crate::read::Reading;
use crate::trusted::budget::Budget;
use crate::trusted::expr::{self, Claim, Expr, Node, Relation};
use crate::trusted::limits::{ALARM_STEPS, DOCUMENT_STEPS};
use crate::working::{self, Effort};

impl Task {
    /// Proves or refutes it, with a small share of the budget.
    pub fn check(&self, budget: &Budget) -> Finding<'_> {
        let domains = match &self.plan {
            Plan::Skip(skip) => return Finding::skipped(self, skip.clone()),
            Plan::Refute { claim, repair } => return self.refuted(claim, repair.as_deref(), budget),
            Plan::Prove(domains) => domains,
        };
        let tries = domains.iter().map(|(assumed, claim)| (assumed, attempt(claim, &budget.at_most(DOCUMENT_STEPS))));
        let Some((assumed, mut checked)) = tries.find_or_first(|(_, it)| it.verdict() != Verdict::Unknown) else {
            return Finding::skipped(self, Skip::NoDomain);
        };
        if is_approximate(&checked.reading) && checked.verdict() != Verdict::Proved {
            return Finding::skipped(self, Skip::Rounded);
        }
        checked.notes.extend(
            (!assumed.is_empty()).then(|| prose!["the domain assumed is ", Line::joined(assumed.clone(), ", ")]),
        );
        Finding::checked(self, checked, None)
    }

    /// The repair is the correction if it can be proved. Otherwise the prover looks for one.
    fn refuted(&self, claim: &Claim<expr::Formula>, repair: Option<&Mended>, budget: &Budget) -> Finding<'_> {
        let share = || budget.at_most(ALARM_STEPS);
        let decided =
            (!is_approximate(claim)).then(|| Checked::from(working::decide(claim, Effort::Anything, &share())));
        let has_matrix = claim.statement.sides().flat_map(Expr::walk).any(|it| matches!(it.node(), Node::Matrix(_)));
        let is_settled = |it: &Checked<_>| it.verdict() != Verdict::Unknown || !has_matrix;
        let mut checked = decided.filter(is_settled).unwrap_or_else(|| in_full(claim, &share()));
        // A line that takes up one root of its premise solves it.
        let converse = |claim: &Claim<_>| match &claim.statement {
            expr::Formula::Implies(from, to) => Some(claim.stating((**to).clone().implies((**from).clone()))),
            _ => None,
        };
        let corrected = || {
            let mut claims = repair.into_iter().flat_map(|it| [Some(it.claim.clone()), converse(&it.claim)]).flatten();
            claims.find(|claim| attempt(claim, &share()).verdict() == Verdict::Proved)
        };
        let is_corrected = match &mut checked.finding {
            commands::Finding::Refuted(counterexample) => {
                let correction =
                    corrected().and_then(|it| it.as_chain()).map(|claim| Corrected { claim, change: Change::Formula });
                correction.map(|it| counterexample.correction = Some(it)).is_some()
            }
            commands::Finding::Falsified(point) => {
                point.correction = corrected().map(|claim| Corrected { claim, change: Change::Formula });
                point.correction.is_some()
            }
            commands::Finding::Unknown(_) => return Finding::checked(self, checked, None),
            commands::Finding::Invalid(_) | commands::Finding::Proved(_) => {
                return Finding::skipped(self, Skip::NoDomain);
            }
        };
        if is_corrected || claim.as_chain().is_none() {
            return Finding::checked(self, checked, self.repaired.clone().filter(|_| is_corrected));
        }
        let searched = Some(in_full(claim, &share())).filter(|it| it.verdict() == Verdict::Refuted);
        Finding::checked(self, searched.unwrap_or(checked), None)
    }
}

fn is_approximate(claim: &Claim<expr::Formula>) -> bool {
    claim.statement.as_chain().is_some_and(|chain| chain.links().any(|(_, relation, _)| relation == Relation::Approx))
}

/// Looks for a proof at once: the claim has been tried at points already.
fn attempt(claim: &Claim<expr::Formula>, budget: &Budget) -> Checked<expr::Formula> {
    if is_approximate(claim) {
        return in_full(claim, budget);
    }
    let reading = prove::with_domain(claim);
    let verdict = match working::establish(&reading, Effort::Anything, budget) {
        Ok(proved) => prove::Verdict::Proved(Box::new(proved)),
        Err(unknown) => prove::Verdict::Unknown(unknown),
    };
    Outcome::<_, prove::Falsified> { reading, verdict }.into()
}

/// The verdict with a correction, if it is false.
fn in_full(claim: &Claim<expr::Formula>, budget: &Budget) -> Checked<expr::Formula> {
    let reading = Reading { value: claim.clone(), notes: Vec::new(), rivals: Vec::new(), conventions: Vec::new() };
    commands::check_formula(&reading, budget)
}
