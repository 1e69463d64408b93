//! What is known at a line.

use std::collections::BTreeMap;

use itertools::Itertools;

use crate::read::Context;
use crate::trusted::expr::{Claim, Condition, Definition, Formula, Kind, Name};

#[derive(Clone, Debug, Default)]
pub struct Scope {
    pub definitions: Vec<Definition>,
    /// A letter that is not here has its customary kind.
    pub kinds: BTreeMap<Name, Kind>,
    pub assumptions: Vec<Formula>,
}

impl Scope {
    /// The line as a claim, under those assumptions that share a letter with it or with one another. Chains become
    /// conditions, and the other assumptions a premise.
    pub fn claim(&self, line: &Formula) -> Claim<Formula> {
        let context = Context::with_definitions(self.definitions.clone());
        let (mut waiting, mut bearing) = (self.assumptions.iter().collect_vec(), Vec::<&Formula>::new());
        loop {
            let (chains, others): (Vec<_>, Vec<_>) = bearing.iter().copied().partition(|it| it.as_chain().is_some());
            let statement = if others.is_empty() {
                line.clone()
            } else {
                Formula::all(others.into_iter().cloned()).implies(line.clone())
            };
            let conditions = chains.into_iter().filter_map(Formula::as_chain).cloned().map(Condition::Holds);
            let mut claim = Claim::new(statement).given(conditions);
            claim.definitions = context.needed_by(claim.expressions());
            let letters = claim.letters();
            let count = bearing.len();
            bearing.extend(waiting.extract_if(.., |it| it.sides().any(|side| !side.letters().is_disjoint(&letters))));
            if bearing.len() == count {
                let kinds = self.kinds.iter().filter(|(letter, _)| letters.contains(*letter));
                return claim.given(kinds.map(|(letter, kind)| Condition::Is(letter.clone(), *kind)));
            }
        }
    }
}
