//! One link of a formula, in its place, with what is to be done about it.

use std::sync::Arc;

use itertools::Itertools;

use super::Finding;
use super::judge::{Decision, Edit, Plan, Repair};
use crate::commands::{self, Checked, Corrected, Verdict};
use crate::output::render::{Line, prose};
use crate::prose::Dialect;
use crate::prose::Source;
use crate::prose::Span;
use crate::prose::{Formula, Side};
use crate::prove::{self, Change, Outcome};
use crate::read::Reading;
use crate::trusted::budget::Budget;
use crate::trusted::expr::{Claim, Relation};
use crate::trusted::limits::{ALARM_STEPS, DOCUMENT_STEPS};

#[derive(Clone, Debug)]
pub struct Task {
    pub source: Arc<Source>,
    /// Where the formula starts or, for a later link of a chain, where that link does.
    pub line: usize,
    /// The bytes of its source, as UTF-8, from the start of its first side to the end of its last.
    pub span: Span,
    /// The part of those to underline.
    pub(super) underlined: Span,
    /// The link as it was typed, on one line.
    pub text: String,
    pub(super) is_latex: bool,
    /// Whether the author should hear that it could not be read.
    pub(super) is_fault: bool,
    /// The link as it would be typed after its repair.
    repaired: Option<String>,
    plan: Plan,
}

impl Task {
    pub(super) fn of_fault(source: &Arc<Source>, span: Span, cause: String) -> Self {
        let text = source.text.get(span.clone()).unwrap_or_default().chars().take(80).collect();
        let line = source.line(span.start);
        Self {
            source: source.clone(),
            line,
            underlined: span.clone(),
            span,
            text,
            is_latex: true,
            is_fault: true,
            repaired: None,
            plan: Plan::Skip(cause),
        }
    }

    pub(super) fn of_decision(source: &Arc<Source>, formula: &Formula, decision: Decision) -> Self {
        let (from, to) = decision.sides;
        let origin = |side: usize| Some(formula.sides[side].text.whole_origin()).filter(|origin| !origin.is_empty());
        let (first, last) =
            (origin(from).or(origin(to)).unwrap_or_default(), origin(to).or(origin(from)).unwrap_or_default());
        let is_broken_link = matches!(decision.plan, Plan::Refute { .. }) && formula.signs.len() > 1;
        let line = source.line(if from == 0 && !is_broken_link { first.start } else { last.start });
        let edits = match &decision.plan {
            Plan::Refute { repair: Some(repair), .. } => Some(&repair.edits),
            _ => None,
        };
        // A link that is spread over rows is underlined where its fault is likeliest.
        let span = first.start.min(last.start)..last.end.max(first.end);
        let underlined = match edits.and_then(|edits| edits.first()) {
            _ if source.line(first.end) == source.line(last.start) => span.clone(),
            Some((side, _)) if *side == from => first,
            _ => last,
        };
        let written = |edits: &[(usize, Edit)]| {
            let side = |at: usize| {
                as_typed(source, &formula.sides[at], edits.iter().filter(|(side, _)| *side == at).map(|(_, edit)| edit))
            };
            let rest = (from + 1..=to).map(|at| format!("{} {}", formula.signs[at - 1].text, side(at)));
            let modulus = formula.sides[to]
                .modulus
                .iter()
                .filter(|_| origin(to).is_some())
                .map(|modulus| format!("(mod {modulus})"));
            std::iter::once(side(from)).chain(rest).chain(modulus).join(" ").split_whitespace().join(" ")
        };
        let (text, repaired) = (written(&[]), edits.map(|edits| written(edits)));
        let is_latex = formula.dialect == Dialect::Latex;
        Self {
            source: source.clone(),
            line,
            span,
            underlined,
            text,
            is_latex,
            is_fault: false,
            repaired,
            plan: decision.plan,
        }
    }

    /// Proves or refutes it, with a small share of the budget.
    pub fn check(&self, budget: &Budget) -> Finding<'_> {
        let (claim, narrower, stated, is_plain) = match &self.plan {
            Plan::Skip(reason) => return Finding::skipped(self, reason),
            Plan::Refute { claim, repair } => return self.refuted(claim, repair.as_ref(), budget),
            Plan::Prove { claim, narrower, stated, is_plain } => (claim, narrower, stated, *is_plain),
        };
        let share = || budget.at_most(DOCUMENT_STEPS);
        let is_approximate = claim.statement.links().any(|(_, relation, _)| relation == Relation::Approx);
        let mut checked = if is_approximate { in_full(claim, &share()) } else { attempt(claim, &share()) };
        if checked.verdict() == Verdict::Unknown && is_plain {
            checked = in_full(claim, &share());
        } else if let (Verdict::Unknown | Verdict::Refuted, Some(narrower)) = (checked.verdict(), narrower) {
            let second = attempt(narrower, &budget.at_most(DOCUMENT_STEPS / 2));
            checked = if second.verdict() == Verdict::Proved { second } else { checked };
        }
        match checked.verdict() {
            Verdict::Refuted if is_plain && !is_approximate => {}
            Verdict::Refuted | Verdict::Error => {
                let failure = checked.reason().unwrap_or_default();
                return Finding::skipped(self, &format!("it may hold under a condition that was not found: {failure}"));
            }
            _ => {}
        }
        let assumed = checked.reading.conditions.iter().filter(|it| !stated.contains(it)).cloned().collect_vec();
        checked
            .notes
            .extend((!assumed.is_empty()).then(|| prose!["the domain assumed is ", Line::joined(assumed, ", ")]));
        Finding::checked(self, checked, None)
    }

    /// The repair is the correction if it can be proved. Otherwise the prover looks for one.
    fn refuted(&self, claim: &Claim, repair: Option<&Repair>, budget: &Budget) -> Finding<'_> {
        let share = || budget.at_most(ALARM_STEPS);
        let mut checked: Checked = prove::decide(claim, &share()).into();
        let is_proved = checked.verdict() == Verdict::Proved;
        let counterexample = match &mut checked.finding {
            commands::Finding::Refuted(counterexample) => counterexample,
            commands::Finding::Invalid(reason) => return Finding::skipped(self, reason),
            // The claim may stand in for what was written, so a proof of it says nothing of that.
            _ if is_proved => return Finding::skipped(self, "it may hold under a condition that was not found"),
            _ => return Finding::checked(self, checked, None),
        };
        if let Some(prove::Verdict::Proved(proved)) =
            repair.map(|repair| prove::decide(&repair.claim, &share()).verdict)
        {
            counterexample.correction =
                Some(Corrected { claim: proved.theorem.claim().clone(), change: Change::Formula });
            return Finding::checked(self, checked, self.repaired.clone());
        }
        let corrected = Some(in_full(claim, &share())).filter(|it| it.verdict() == Verdict::Refuted);
        Finding::checked(self, corrected.unwrap_or(checked), None)
    }
}

/// Looks for a proof at once: the claim has been tried at points already, which with surds costs more than proving it.
fn attempt(claim: &Claim, budget: &Budget) -> Checked {
    let reading = prove::with_domain(claim);
    let verdict = match prove::establish(&reading, budget) {
        Ok(proved) => prove::Verdict::Proved(Box::new(proved)),
        Err(unknown) => prove::Verdict::Unknown(unknown),
    };
    Outcome { reading, verdict }.into()
}

/// The verdict with a correction, if it is false.
fn in_full(claim: &Claim, budget: &Budget) -> Checked {
    let reading = Reading { value: claim.clone(), notes: Vec::new(), rivals: Vec::new(), conventions: Vec::new() };
    commands::check(&reading, budget)
}

/// A side in the author's own macros where it stands in one piece in the file, and else as it was read.
fn as_typed<'a>(source: &Source, side: &Side, edits: impl Iterator<Item = &'a Edit> + Clone) -> String {
    let origin = side.text.whole_origin();
    let typed = source.text.get(origin.clone()).unwrap_or_default();
    let moved = |edit: &Edit| {
        let place = side.text.origin(edit.span.clone());
        let is_copy = source.text.get(place.clone()) == side.text.get(edit.span.clone());
        is_copy.then(|| Edit { span: place.start - origin.start..place.end - origin.start, text: edit.text.clone() })
    };
    let is_balanced = typed.matches('{').count() == typed.matches('}').count();
    let is_whole = is_balanced && !["&", "%", "\\\\", "<", "--", "──"].iter().any(|mark| typed.contains(mark));
    let in_order =
        |edits: &Vec<Edit>| edits.iter().tuple_windows().all(|(first, second)| first.span.end <= second.span.start);
    match edits.clone().map(moved).collect::<Option<Vec<_>>>().filter(in_order) {
        Some(moved) if is_whole => Edit::apply(&moved, typed),
        _ => Edit::apply(edits, &side.text),
    }
}
