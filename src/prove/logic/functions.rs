//! Moves that undo a function by its inverse: raising to a power, taking logarithms, and exponentiating.

use itertools::Itertools;

use super::analysis::{Analysis, Case, Halt, Move, Pending};
use super::infer::{Increasing, Monic};
use crate::cas::{divide, grouped};
use crate::prove::search::Search;
use crate::trusted::algebra::{Poly, Rational, Var};
use crate::trusted::expr::Function;
use crate::trusted::kernel::Is;

impl Analysis<'_> {
    /// `root − value` has the sign of `radicand − valueⁿ`, unless the value is negative.
    pub fn without_radical(&mut self, case: &Case, old: &Pending, atoms: &[Var]) -> Move {
        let poly = &old.fact.poly;
        let outermost = atoms.iter().rev().find_map(|&var| Some((var, self.search.root_of(var)?)));
        let (var, (radicand, degree)) = outermost.ok_or(Halt::Stuck)?;
        let [_, lead] = &poly.coefficients(var)[..] else { return Err(Halt::Stuck) };
        if !self.whether(case, &radicand, Is::NonNegative)? {
            return Err(Halt::Stuck);
        }
        let root = Poly::var(var);
        let Monic { case: monic, value, high, low } = self.monic(case, old, lead, &root)?;
        if !self.granted(case, &value, Is::NonNegative)? {
            return self.exceeds(&monic, (&root, Is::NonNegative), (&-value, Is::Positive));
        }
        let raised = self.map_sides(&monic, Increasing::Power(degree), &high, &low)?;
        Ok(self.first_move(&[&|analysis| analysis.lower_root(&raised, &raised.newest())]).unwrap_or(raised))
    }

    pub fn are_exponentials(&self, atoms: &[Var]) -> bool {
        let is_exponential =
            |var: &Var| self.search.power_of(*var).is_some_and(|(_, power)| power.as_constant().is_none());
        atoms.iter().all(is_exponential)
    }

    /// `a·powers + b·others`, with all the bases positive.
    pub fn take_logarithms(&mut self, case: &Case, old: &Pending, atoms: &[Var]) -> Move {
        let groups = grouped(&old.fact.poly, |var| atoms.contains(&var));
        let ([(others, rest), (powers, lead)], true) = (&groups[..], self.are_exponentials(atoms)) else {
            return Err(Halt::Stuck);
        };
        for (base, _) in atoms.iter().filter_map(|&var| self.search.power_of(var)).collect_vec() {
            if !self.granted(case, &base, Is::Positive)? {
                return Err(Halt::Stuck);
            }
        }
        let (powers, others) = (Poly::from(powers.clone()), Poly::from(others.clone()));
        let Monic { case: monic, value, high, low } = self.monic(case, old, lead, &powers)?;
        let ratio = self.search.quotient(&-rest, lead)?;
        let ratio = self.search.unfraction(&ratio)?;
        let is_positive = self.granted(case, &ratio, Is::Positive)?;
        let goal = self.search.have(&monic.goal, &others, Is::Positive, Search::premise)?;
        let (place, known) = (monic.newest().place, goal.context.facts.len() - 1);
        let signed = self.search.times(&if is_positive { ratio.clone() } else { -&ratio }, &others)?;
        let is = if is_positive { Is::Positive } else { Is::NonNegative };
        let goal = self.search.have(&goal, &signed, is, |search, goal| {
            let factors = search.split_product(goal, &others)?;
            factors.iter().try_for_each(|factor| search.premise(factor))
        })?;
        // The signs are kept as facts to lean on, and the fact to work on is made the newest again.
        let signs = monic.with_goal(goal).without(known).without(known + 1);
        let monic = self.restate(&signs, &Pending { place, ..monic.newest() }, &(&high - &low), Search::concluded)?;
        if !is_positive {
            return self.exceeds(&monic, (&powers, Is::Positive), (&-value, Is::NonNegative));
        }
        let logarithms = self.map_sides(&monic, Increasing::Ln, &high, &low)?;
        self.simplified(&logarithms)
    }

    /// A sum of logarithms whose coefficients are rational multiples of one another.
    pub fn exponentiate(&mut self, case: &Case, old: &Pending, atoms: &[Var]) -> Move {
        let mut terms = Vec::new();
        for (logarithms, coefficient) in grouped(&old.fact.poly, |var| atoms.contains(&var)) {
            let logarithm = Poly::from(logarithms);
            if logarithm.as_constant().is_none() {
                let argument = logarithm.as_var().and_then(|var| self.search.call_of(var, Function::Ln)?.pop());
                terms.push((logarithm, argument.ok_or(Halt::Stuck)?, coefficient));
            }
        }
        let first = &terms.first().ok_or(Halt::Stuck)?.2;
        let ratios: Option<Vec<Rational>> = terms.iter().map(|(_, _, own)| divide(own, first)?.as_constant()).collect();
        let ratios = ratios.ok_or(Halt::Stuck)?;
        let unit = ratios.iter().fold(Rational::ZERO, |unit, ratio| unit.gcd(ratio));
        for (_, argument, _) in &terms {
            if !self.whether(case, argument, Is::Positive)? {
                return Err(Halt::Stuck);
            }
        }
        let multiples = terms.iter().zip(&ratios).map(|((logarithm, ..), ratio)| logarithm.scaled(&(ratio / &unit)));
        let (added, taken): (Vec<_>, Vec<_>) = multiples.partition(|multiple| multiple.terms()[0].1.is_positive());
        let (added, taken): (Poly, Poly) = (added.into_iter().sum(), taken.into_iter().sum());
        let Monic { case: monic, high, low, .. } = self.monic(case, old, &first.scaled(&unit), &(added + &taken))?;
        let raised = self.map_sides(&monic, Increasing::Exp, &(high - &taken), &(low - &taken))?;
        self.simplified(&raised)
    }

    /// Settles the newest fact, which is about the sum of two parts, one positive and one not negative, or its opposite.
    fn exceeds(&mut self, case: &Case, first: (&Poly, Is), second: (&Poly, Is)) -> Move {
        self.settle_by(case, &case.newest(), (&(first.0 + second.0), Is::Positive), |search, goal| {
            let known = search.have(goal, first.0, first.1, Search::premise)?;
            let known = search.have(&known, second.0, second.1, Search::premise)?;
            search.concluded(&known)
        })
    }

    /// Simplifies the newest fact at once, since the next move would otherwise undo the last.
    fn simplified(&mut self, case: &Case) -> Move {
        let newest = case.newest();
        let simplest = self.search.simplest(&case.goal.context, &newest.fact.poly)?;
        if simplest == newest.fact.poly { Ok(case.clone()) } else { self.restate_equal(case, &newest, &simplest) }
    }
}
