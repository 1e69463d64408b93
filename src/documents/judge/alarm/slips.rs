//! The search for one small change to the text that makes a false link true.

use itertools::Itertools;

use super::{Suspect, has_fold};
use crate::documents::context::Term;
use crate::documents::judge::probe::{Probe, Sample, Truth};
use crate::documents::judge::repair::{self, Edit};
use crate::documents::judge::{Repair, domain};
use crate::trusted::expr::Expr;

impl Suspect<'_> {
    /// A slip that would explain the link, looked for first where the chain suggests.
    pub(super) fn repair(&self, left: &Term, right: &Term) -> Option<Repair> {
        let (from, to) = self.link().sides;
        let order = match self.stray_side() {
            Some(side) => vec![side],
            // A side with no letters is the one to change: any power can be made constant.
            None if left.expr.letters().is_empty() != right.expr.letters().is_empty() => {
                vec![if right.expr.letters().is_empty() { to } else { from }]
            }
            None if self.is_confirmed(to) && !self.is_confirmed(from) => vec![from, to],
            None => vec![to, from],
        };
        let letters = repair::letters(self.text(from)).chain(repair::letters(self.text(to))).unique().collect_vec();
        let renamed = letters.iter().map(|letter| {
            [from, to]
                .into_iter()
                .flat_map(|side| repair::of_indices(self.text(side), letter).into_iter().map(move |edit| (side, edit)))
                .collect_vec()
        });
        let single = |side: &usize| {
            let (side, text) = (*side, self.text(*side));
            repair::of_numbers(text)
                .into_iter()
                .chain(repair::of_symbols(text, &letters))
                .map(move |edit| vec![(side, edit)])
        };
        self.first_repair(renamed.filter(|edits| !edits.is_empty()).chain(order.iter().flat_map(single)))
    }

    /// A change to one number in one of some sides that would explain the link.
    pub(super) fn repair_of_number(&self, sides: &[usize]) -> Option<Repair> {
        let edits = |&side: &usize| repair::of_numbers(self.text(side)).into_iter().map(move |edit| vec![(side, edit)]);
        self.first_repair(sides.iter().flat_map(edits))
    }

    fn first_repair(&self, mut candidates: impl Iterator<Item = Vec<(usize, Edit)>>) -> Option<Repair> {
        let (left, right) = self.link().terms(self.statement())?;
        // A change that only makes every term 0 explains nothing, unless the link is about such terms.
        let is_degenerate =
            domain::degenerate(&self.claim(&left.expr, &right.expr)?, &self.link().conditions).is_some();
        candidates.find_map(|edits| self.repaired(edits, is_degenerate))
    }

    /// A side after those of the edits that are in it.
    pub(super) fn term_after(&self, side: usize, edits: &[(usize, Edit)]) -> Option<Term> {
        let own = edits.iter().filter(|(at, _)| *at == side).map(|(_, edit)| edit).collect_vec();
        let statement = self.statement();
        if own.is_empty() {
            statement.terms[side].clone().ok()
        } else {
            statement.reader.read(&Edit::apply(own, self.text(side))).ok()
        }
    }

    pub(super) fn repaired(&self, edits: Vec<(usize, Edit)>, is_degenerate: bool) -> Option<Repair> {
        let (from, to) = self.link().sides;
        let (left, right) = (self.term_after(from, &edits)?, self.term_after(to, &edits)?);
        // No author writes the same thing twice, though a sum may be written out with dots.
        let is_idle = left.expr == right.expr && !has_fold(&left.expr) && self.stray_side().is_none();
        let loses_index = [(from, &left), (to, &right)].iter().any(|(side, term)| {
            self.statement().terms[*side]
                .as_ref()
                .is_ok_and(|old| constant_folds(&term.expr) > constant_folds(&old.expr))
        });
        let claim = self.claim(&left.expr, &right.expr).filter(|_| !is_idle && !loses_index)?;
        let conditions = &self.link().conditions;
        let degenerate = is_degenerate.then(|| domain::degenerate(&claim, conditions)).flatten();
        let safest = degenerate.unwrap_or_else(|| domain::safest(&claim, conditions));
        let wanted = if safest.letters().is_empty() { 1 } else { 4 };
        let truths = Probe::new(&safest)
            .truths(Sample::Edges)
            .take_while(|truth| *truth != Truth::Fails)
            .filter(|truth| *truth == Truth::Holds)
            .count();
        (truths >= wanted && Probe::new(&safest).seems_true())
            .then(|| Repair { edits, claim: domain::widest(&claim, &self.link().conditions).unwrap_or(safest) })
    }
}

/// How many of its sums and products have a term that does not depend on their index.
fn constant_folds(expr: &Expr) -> usize {
    expr.walk().filter_map(Expr::as_fold).filter(|fold| !fold.body.mentions(&fold.index)).count()
}
