//! Decides what to do with each link of each formula.
//!
//! `derivation` finds what each link follows from: nothing, the meanings of its names, or lines above it. What follows
//! is to be proved. Any other link sets something up, unless `evidence` finds that it is a misprint.

mod correction;
mod definitions;
mod derivation;
mod domain;
mod dots;
mod evidence;
mod glossary;
mod known;
mod link;
mod reading;

use std::collections::BTreeSet;

use itertools::Itertools;

pub use self::correction::{Mended, Patch};
use self::evidence::{Clue, ENOUGH, Suspicion};
pub use self::link::Skip;
use self::link::{Section, State};
use super::context::Line;
use super::directives::Directives;
use crate::sample;
use crate::terms::order::InOrder;
use crate::trusted::expr::{Chain, Claim, Condition, Formula, Relation};

/// What is to be done with the stretch of a line from one side to another.
pub struct Decision {
    pub line: usize,
    pub sides: (usize, usize),
    pub plan: Plan,
}

#[derive(Clone, Debug)]
pub enum Plan {
    Skip(Skip),
    /// A claim that seems true, on ever narrower domains. With each are the conditions that the text does not state.
    Prove(Vec<(Vec<Condition>, Claim<Formula>)>),
    /// A claim that is meant and seems false.
    Refute {
        claim: Claim<Formula>,
        repair: Option<Box<Mended>>,
    },
}

/// The decisions on the lines of one section.
pub fn decisions(lines: &[Line], directives: &Directives) -> Vec<Decision> {
    let section = derivation::settle(lines, directives);
    let mut plans = (0..section.links.len()).map(|at| plain_plan(&section, at)).collect_vec();
    let mut suspicions = Vec::new();
    for at in (0..section.links.len()).filter(|at| !section.links[*at].grounds.is_empty()) {
        suspicions.extend(evidence::suspicions(&section, at).min_by_key(|it| -it.weight()).map(|best| (at, best)));
    }
    // A misprint is reported once, where the evidence is strongest, and nothing is held against it.
    let is_own =
        |(at, it): &&(usize, Suspicion)| it.weight() >= ENOUGH && it.repair.as_ref().is_none_or(|(link, _)| link == at);
    let accused: BTreeSet<usize> = suspicions.iter().filter(is_own).map(|(at, _)| *at).collect();
    let (mut reported, mut relied_on) = (BTreeSet::new(), BTreeSet::new());
    for (at, suspicion) in suspicions
        .into_iter()
        .in_order_of(|(_, it)| (it.ground.sources().any(|at| accused.contains(&at)), -it.weight()))
    {
        let culprit = suspicion.repair.as_ref().map_or(at, |(link, _)| *link);
        let is_beside =
            |other: &usize| other.abs_diff(culprit) <= 1 && section.links[*other].line == section.links[culprit].line;
        let is_in_its_wake = reported.iter().any(is_beside)
            || suspicion.ground.sources().any(|it| reported.contains(&it) || relied_on.contains(&it));
        if suspicion.weight() < ENOUGH {
            let doubt = suspicion.clues.iter().min_by_key(|clue| clue.weight());
            let decisive =
                doubt.filter(|doubt| suspicion.weight() - doubt.weight() >= ENOUGH && !reported.contains(&at));
            if let Some(doubt) = decisive.and_then(|clue| clue.doubt()) {
                plans[at] = Some(Plan::Skip(Skip::Doubted(doubt)));
            }
        } else if is_in_its_wake && !reported.contains(&at) {
            plans[at] = Some(Plan::Skip(Skip::AfterMisprint));
        } else if let Some(plan) = alarm(&section, at, &suspicion).filter(|_| !is_in_its_wake) {
            plans[at] = Some(Plan::Skip(Skip::AfterMisprint));
            plans[culprit] = Some(plan);
            reported.insert(culprit);
            relied_on.extend(suspicion.ground.sources());
        }
    }
    let decision =
        |(link, plan): (&link::Link, Option<Plan>)| Some(Decision { line: link.line, sides: link.sides, plan: plan? });
    // Neighbours that are skipped for one reason make one entry, but each link that follows from nothing is listed.
    #[expect(clippy::result_large_err, reason = "`coalesce` asks for both items back")]
    let merged = section.links.iter().zip(plans).filter_map(decision).coalesce(|first, second| {
        match (&first.plan, &second.plan) {
            (Plan::Skip(one), Plan::Skip(other))
                if one == other && *one != Skip::Equation && first.line == second.line =>
            {
                Ok(Decision { sides: (first.sides.0, second.sides.1), ..first })
            }
            _ => Err((first, second)),
        }
    });
    merged.collect()
}

/// What is done with a link that raises no alarm. A bare condition is not even listed.
fn plain_plan(section: &Section, at: usize) -> Option<Plan> {
    let (link, line) = (&section.links[at], section.line_of(at));
    let skip = match &link.state {
        State::Follows { claim: Ok(claim), .. } => {
            let is_assumed = |it: &&Condition| it.as_chain().is_some() && !link.conditions.stated.contains(it);
            let domains = [Some(claim.clone()), link.conditions.proper(claim)].into_iter().flatten();
            let assumed = |claim: &Claim<Formula>| claim.conditions.iter().filter(is_assumed).cloned().collect();
            return Some(Plan::Prove(domains.map(|claim| (assumed(&claim), claim)).collect()));
        }
        State::Skipped(skip) | State::Follows { claim: Err(skip), .. } => skip.clone(),
        State::Misfit { claim, mended } => {
            return Some(Plan::Refute { claim: claim.clone(), repair: Some(mended.clone()) });
        }
        State::Open => derivation::setting(line, link.written.as_ref()?),
    };
    line.bounds.is_none().then_some(Plan::Skip(skip))
}

fn alarm(section: &Section, at: usize, suspicion: &Suspicion) -> Option<Plan> {
    let (link, ground) = (&section.links[at], suspicion.ground);
    let claim = |written: &Chain, premises: &[(usize, Chain)], is_mended: bool| {
        let meant = link::meant(written, &ground.glossary)?;
        let is_exact = !is_mended || !meant.letters().is_empty() || sample::test(&meant).seems_true();
        let claim = match meant.statement.as_chain()?.as_link()? {
            (_, relation, _) if !premises.is_empty() => {
                let mut step = derivation::step(premises, meant, &link.conditions);
                // A step in solving an inequality is wrong too if it gains solutions.
                if let (Formula::Implies(from, to), false) =
                    (&step.statement, matches!(relation, Relation::Eq | Relation::Approx))
                {
                    step.statement = Formula::Iff(from.clone(), to.clone());
                }
                return Some(step);
            }
            (left, _, right) if !is_exact => {
                meant.stating(Chain::new(left.clone(), Relation::Approx, right.clone()).into())
            }
            _ if is_mended => link.conditions.widest(&meant).unwrap_or_else(|| link.conditions.safest(&meant)),
            _ if suspicion.clues.contains(&Clue::Quantified) => link.conditions.stated(&meant),
            _ => link.conditions.plainest(&meant),
        };
        Some(derivation::as_written(written, &ground.glossary, claim))
    };
    let written = link.written.as_ref()?;
    let mended = suspicion.repair.as_ref().and_then(|(culprit, repair)| {
        let (own, line) = (&section.links[*culprit], section.line_of(*culprit));
        let side = if repair.side == 0 { own.sides.0 } else { own.sides.1 };
        let claim = match *culprit == at {
            true => claim(&repair.link, &ground.premises, true)?,
            false => claim(
                written,
                &[(*culprit, link::meant(&repair.link, &ground.glossary)?.statement.as_chain()?.clone())],
                true,
            )?,
        };
        Some(Box::new(Mended { side, patch: correction::patch(line, side, &repair.edit), claim }))
    });
    Some(Plan::Refute { claim: claim(written, &ground.premises, false)?, repair: mended })
}
