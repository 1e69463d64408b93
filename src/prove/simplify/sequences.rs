//! Sequences that step by a recurrence: Fibonacci numbers, those of a `let`, and sums and products by their ends.

use itertools::Itertools;

use super::WIDEST_SHIFT;
use crate::prove::search::{Effort, Search, Sheet, Step};
use crate::trusted::algebra::{Poly, Var};
use crate::trusted::expr::{Expr, Function, Node};
use crate::trusted::kernel::{Is, Law, Shape, Source, Statement};

/// A sum or product of numbers with at most this many terms is evaluated.
const EVALUATED: i64 = 3000;

impl Search {
    /// Each class comes down to its least index and the next.
    pub(super) fn align_fibonacci(&mut self, sheet: &mut Sheet, atoms: &[Var]) -> bool {
        self.shift_classes(atoms, Function::Fib).iter().any(|class| {
            let highest = &class[class.len() - 1].1;
            Self::offset(highest, &class[0].1) >= Some(2) && self.try_law(sheet, Law::FibStep, [self.expr(highest)])
        })
    }

    fn try_value(&mut self, sheet: &mut Sheet, var: Var) -> bool {
        let atom = self.atom(var);
        atom.is_closed && self.succeeds(|search| search.rewrite_by(sheet, Source::Value(atom.expr.clone()), Self::side))
    }

    fn sequence_index(&self, var: Var) -> Option<Poly> {
        let atom = self.atom(var);
        self.kernel.definitions.call(&atom.expr).and_then(|_| self.parts(var).into_iter().next())
    }

    /// Unfolds a call at a number, or one whose clause leads to no index below those on the sheet.
    pub(super) fn unfold(&mut self, sheet: &mut Sheet, var: Var, atoms: &[Var]) -> Step<bool> {
        let call = self.atom(var).expr.clone();
        if self.try_value(sheet, var) {
            return Ok(true);
        }
        let Some((sequence, index, values)) = self.kernel.definitions.call(&call) else { return Ok(false) };
        let (general_start, body) = (sequence.general_start(), sequence.general_at(index, values));
        let later_firsts = sequence.firsts.range(general_start..).map(|(first, _)| *first).collect_vec();
        let index = self.normal(index)?;
        if let (None, Some(body)) = (index.as_constant(), body) {
            let present = atoms.iter().filter_map(|&var| self.sequence_index(var)).collect_vec();
            let is_reached = |called: &Poly| {
                present
                    .iter()
                    .any(|own| Self::offset(called, own).is_some_and(|offset| (0..=WIDEST_SHIFT).contains(&offset)))
            };
            let mut inner = Sheet::new(&sheet.context, vec![self.normal(&body)?]);
            for floor in self
                .atoms_in(&inner.polys)
                .into_iter()
                .filter(|&var| self.call_of(var, Function::Floor).is_some())
                .collect_vec()
            {
                self.aside(|search| search.resolve_floor(&mut inner, floor))?;
            }
            let is_new = |var: &Var| !atoms.contains(var);
            let hides_calls = |var: Var| {
                self.fold_of(var).is_some_and(|fold| fold.body.has(|part| self.kernel.definitions.call(part).is_some()))
            };
            if self
                .atoms_in(&inner.polys)
                .into_iter()
                .filter(is_new)
                .any(|var| hides_calls(var) || self.sequence_index(var).is_some_and(|called| !is_reached(&called)))
            {
                return Ok(false);
            }
        }
        if self.try_law(sheet, Law::Unfold, [call]) {
            return Ok(true);
        }
        let conditions = later_firsts
            .iter()
            .map(|first| (index.plus(-first), Is::NonZero))
            .chain([(index.plus(-general_start), Is::NonNegative)]);
        for (poly, is) in conditions.collect_vec() {
            if !self.knows(&sheet.context, &poly, is) && !self.knows(&sheet.context, &-&poly, Is::Positive) {
                sheet.needs_cases_on(&poly, is);
            }
        }
        Ok(false)
    }

    /// A sequence whose term at 1 is `cos θ` or `sin θ` may be `cos mθ` or `sin mθ`, as the powers of `cos θ + i sin θ`
    /// are. Where the index has a letter of `θ`, as for a root of unity, only a lemma about every `m` can show it.
    pub(super) fn de_moivre(&mut self, sheet: &mut Sheet, var: Var) -> Step<bool> {
        let call = self.atom(var).expr.clone();
        let Some((sequence, index, values)) = self.kernel.definitions.call(&call) else { return Ok(false) };
        let is_shared = index.letters().iter().any(|letter| values.iter().any(|value| value.mentions(letter)));
        if !is_shared || !sequence.firsts.contains_key(&1) || self.effort < Effort::Full {
            return Ok(false);
        }
        let at = |index: Expr| Expr::new(Node::Apply(sequence.name.clone(), [&[index], values].concat()));
        let m = self.new_letter(&sheet.context, "m", &[&call]);
        let (_, first) = self.kernel.derive(&sheet.context, &Source::Law(Law::Unfold, vec![at(Expr::int(1))]))?;
        let first = self.normal(&first.right)?.as_var().map(|var| self.atom(var).expr.clone());
        let Some(Node::Call(wave @ (Function::Sin | Function::Cos), angle)) = first.as_ref().map(Expr::node) else {
            return Ok(false);
        };
        let facts = sheet.context.facts.iter().map(|fact| self.kernel.statement(fact));
        let lemma = Source::Lemma {
            integers: sheet.context.integers.iter().chain([&m]).cloned().collect(),
            hypotheses: facts.chain([Statement::that(&Expr::from(&m), Is::NonNegative)]).collect(),
            conclusion: Statement::equal(&at(Expr::from(&m)), &Expr::call(*wave, [Expr::from(&m) * &angle[0]])),
            values: vec![(m, index.clone())],
        };
        Ok(self.succeeds(|search| search.rewrite_by(sheet, lemma, Self::prove)))
    }

    /// An empty range, a short one and one of numbers are written out.
    pub(super) fn simplify_fold(&mut self, sheet: &mut Sheet, var: Var, low: &Poly, high: &Poly) -> Step<bool> {
        let fold = self.atom(var).expr.clone();
        Ok(match Self::offset(high, low) {
            Some(..EVALUATED) if self.try_value(sheet, var) => true,
            Some(..16) => self.try_law(sheet, Law::LastTerm, [fold]),
            Some(_) => false,
            None => {
                self.entails(&sheet.context, &(low - high), Is::Positive) && self.try_law(sheet, Law::Empty, [fold])
            }
        })
    }

    /// The bounds of a finite sum or product.
    pub fn range_of(&self, var: Var) -> Option<(Poly, Poly)> {
        if let Shape::Fold { low, high: Some(high) } = &self.atom(var).shape {
            Some((low.clone(), high.clone()))
        } else {
            None
        }
    }

    /// Takes the first or the last term out of a sum or product, or asks for the split that would give it one.
    pub fn peel(&mut self, sheet: &mut Sheet, fold: &Expr, law: Law) -> Step<bool> {
        if self.try_law(sheet, law, [fold.clone()]) {
            return Ok(true);
        }
        if let Some(fold) = fold.as_fold() {
            let length = self.normal(&(&fold.high - &fold.low))?;
            if !self.knows(&sheet.context, &length, Is::NonNegative) {
                sheet.needs_cases_on(&length, Is::NonNegative);
            }
        }
        Ok(false)
    }

    /// Of two sums or products with the same terms, the longer one gives up its extra terms.
    pub fn align_folds(&mut self, sheet: &mut Sheet, atoms: &[Var]) -> Step<bool> {
        let folds = atoms.iter().filter_map(|&var| Some((self.fold_of(var)?, self.range_of(var)?))).collect_vec();
        for ((fold, (low, high)), (other, (other_low, other_high))) in folds.iter().cartesian_product(&folds) {
            if fold == other || fold.kind != other.kind || fold.body != other.body {
                continue;
            }
            let whole = Expr::from(fold.clone());
            let changed = match (Self::offset(other_low, low), Self::offset(high, other_high)) {
                (Some(_), Some(1..=WIDEST_SHIFT)) => self.peel(sheet, &whole, Law::LastTerm)?,
                (Some(1..=WIDEST_SHIFT), Some(0)) => self.peel(sheet, &whole, Law::FirstTerm)?,
                // Bounds such as n² and (n − 1)² leave a block of terms between them.
                (Some(0), None) if !self.is_linear(high) && !self.is_linear(other_high) => {
                    self.try_law(sheet, Law::Split, [whole, other.high.clone()])
                }
                _ => false,
            };
            if changed {
                return Ok(true);
            }
        }
        Ok(false)
    }
}
