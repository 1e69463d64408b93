//! Induction. The step writes `D(n + d)` as multiples of `D(n), …, D(n + d - 1)` and a simpler rest.

use std::collections::BTreeMap;

use itertools::Itertools;

use super::scope::{Goal, Proof, Scope, Want};
use super::term::{Callee, Form, Term};
use crate::cas::{Fraction, common_denominator, divide, grouped, nullspace};
use crate::terms::order::OrderBy;
use crate::trusted::algebra::Poly;
use crate::trusted::expr::Name;

/// Inductions inside one another.
const DEEPEST: usize = 14;

/// Earlier values that one step may use.
const HIGHEST_ORDER: usize = 5;

/// First values that may be proved apart, where the step fails for them.
const MOST_PEELED: usize = 6;

impl Scope<'_> {
    /// Proves a goal, within `depth` inductions.
    pub fn prove(&mut self, goal: &Goal, depth: usize) -> Option<Proof> {
        self.deeper(|scope| scope.directly(goal).or_else(|| scope.by_induction(goal, depth)))
    }

    fn directly(&mut self, goal: &Goal) -> Option<Proof> {
        match &goal.want {
            Want::Zero => self.equal(&goal.term, &Term::int(0)),
            Want::MultipleOf(divisor) => {
                let values = self.fractions(&[goal.term.clone(), divisor.clone()])?;
                let quotient = self.fraction_term(&values[0].div(&values[1], &self.shared.budget).ok()?);
                let proof = format!("(Divides.by_quotient {})", self.whole(&quotient)?);
                let proof = self.via(goal, &divisor.times(&quotient), &proof)?;
                Some(self.establish(goal, proof))
            }
            _ => self.sign(goal),
        }
    }

    pub fn by_induction(&mut self, goal: &Goal, depth: usize) -> Option<Proof> {
        if goal.want == Want::NonZero {
            let positive = self.by_induction(&Want::Positive.of(&goal.term), depth)?;
            return Some(self.establish(goal, format!("Rat.ne_of_gt {positive}")));
        }
        let is_in_divisor = |letter| matches!(&goal.want, Want::MultipleOf(divisor) if divisor.mentions(letter));
        let letters = self.known.integers.iter().filter(|letter| goal.term.mentions(letter) && !is_in_divisor(letter));
        let letters = letters.rev().cloned().collect_vec();
        // A goal that is left over from a step is about the newest letter.
        let tried = if depth == 0 { letters.len() } else { usize::from(depth < DEEPEST) };
        let proof = letters.iter().take(tried).find_map(|letter| {
            let starts = self.starts(letter);
            if starts.is_empty() && matches!(goal.want, Want::Zero | Want::MultipleOf(_)) {
                let up = self.from(goal, letter, &Term::int(0), depth)?;
                let down =
                    self.from(&goal.with(letter, &Term::letter(letter).negated()), letter, &Term::int(0), depth)?;
                return Some(format!("both_ways {} {up} {down} {letter}", self.motive(goal, letter)));
            }
            let all = starts.iter().find_map(|start| self.from(goal, letter, start, depth))?;
            Some(format!("{all} {letter} (by omega)"))
        })?;
        Some(self.establish(goal, proof))
    }

    /// The lower bounds of a letter: the greatest number among them, and then the others.
    fn starts(&self, letter: &Name) -> Vec<Term> {
        let var = self.shared.integer_var(letter);
        let below = self.known.bounds.iter().map(|bound| Poly::var(var) - bound).filter(|start| start.degree(var) == 0);
        let (numbers, others): (Vec<_>, Vec<_>) = below.partition(|start| start.as_constant().is_some());
        let greatest = numbers.into_iter().max_by_key(Poly::constant_term);
        greatest.iter().chain(&others).map(|start| self.shared.integer_term(start)).collect()
    }

    pub fn motive(&self, goal: &Goal, letter: &Name) -> String {
        let bound = self.shared.fresh("n");
        format!("(fun {bound} : Int => {})", goal.with(letter, &Term::letter(&bound)))
    }

    /// Proves the goal for all values of the letter from a start on.
    fn from(&mut self, goal: &Goal, letter: &Name, start: &Term, depth: usize) -> Option<Proof> {
        let (motive, mut start, mut peeled) = (self.motive(goal, letter), start.clone(), Vec::new());
        let mut all = loop {
            let base = self.prove(&goal.with(letter, &start), depth + 1)?;
            if let Some(all) = self.induction(goal, letter, &start, &base, depth) {
                break format!("(induct {motive} {} {all})", start.closed());
            }
            let next = self.shared.integer_term(&self.shared.linear(&start).plus(1));
            let most = if matches!(goal.want, Want::Positive | Want::NonNegative) { MOST_PEELED } else { 1 };
            (depth == 0 && peeled.len() < most).then(|| peeled.push((start, next.clone(), base)))?;
            start = next;
        };
        for (start, next, base) in peeled.into_iter().rev() {
            all = format!("(peel {motive} {} {} {base} {all} (by omega))", start.closed(), next.closed());
        }
        Some(all)
    }

    /// The order, the base cases and the step, as the prelude's `induct` takes them.
    fn induction(&mut self, goal: &Goal, letter: &Name, start: &Term, base: &str, depth: usize) -> Option<String> {
        let recurs =
            goal.term.has(&|form| matches!(form, Form::Call(Callee::Fib | Callee::Lucas | Callee::Sequence(_), _)));
        let highest = if !recurs {
            1
        } else if goal.want == Want::Zero {
            HIGHEST_ORDER
        } else {
            2
        };
        let (mut bases, mut place) = (vec![base.to_owned()], start.clone());
        for order in 1..=highest {
            if let Some(step) = self.step(goal, letter, start, order, depth) {
                while bases.len() < order {
                    place = place.plus(&Term::int(1));
                    bases.push(self.prove(&goal.with(letter, &place), depth + 1)?);
                }
                return Some(format!("{order} ⟨{}, trivial⟩ {step}", bases.join(", ")));
            }
        }
        None
    }

    fn step(&self, goal: &Goal, letter: &Name, start: &Term, order: usize, depth: usize) -> Option<Proof> {
        let (mut inner, n) = self.with_integer("n");
        let (now, run) = (Term::letter(&n), self.shared.fresh("h"));
        inner.assume_order(start, &now);
        let (mut place, mut earlier) = (now.clone(), Vec::new());
        for skipped in 0..order {
            let hypothesis = goal.with(letter, &place);
            earlier.push((inner.have(&hypothesis, format!("{run}{}.1", ".2".repeat(skipped))), hypothesis.term));
            place = place.plus(&Term::int(1));
        }
        let next = goal.with(letter, &now.plus(&Term::int(order as i64)));
        let terms = earlier.iter().map(|(_, term)| term.clone()).chain([next.term.clone()]).collect_vec();
        let values = inner.fractions(&terms)?;
        let candidates = inner.multipliers(&goal.want, &n, &values)?;
        let proof = candidates.iter().find_map(|multipliers| inner.combined(&next, &earlier, multipliers, depth))?;
        Some(inner.lambda(&format!("{n} _ {run}"), &proof))
    }

    /// Multipliers for the earlier values that may leave a simpler rest.
    fn multipliers(&self, want: &Want, n: &Name, values: &[Fraction]) -> Option<Vec<Vec<Fraction>>> {
        let (budget, var) = (&self.shared.budget, self.shared.integer_var(n));
        let (tops, _) = common_denominator(values, budget).ok()?;
        let ratio = |top: &Poly, bottom: &Poly| Fraction::from(top.clone()).div(&bottom.clone().into(), budget).ok();
        let is_moving = |atom| atom != var && self.shared.atom(atom).mentions(n);
        let parts = tops.iter().map(|top| BTreeMap::from_iter(grouped(top, is_moving))).collect_vec();
        let one = Fraction::from(Poly::int(1));
        if let ([before, after], Want::Zero) = (&tops[..], want) {
            let is_harmless = |(factor, _): &(Poly, u32)| {
                let is_known = values.iter().any(|value| divide(&value.denominator(), factor).is_some());
                factor.as_var().is_some() || is_known || !factor.vars().into_iter().any(is_moving)
            };
            let exact = ratio(after, before).filter(|exact| exact.bottom.iter().all(is_harmless));
            return Some(vec![vec![exact.unwrap_or(one)]]);
        }
        if let [before, after] = &parts[..] {
            let pairs = before.iter().rev().filter_map(|(monomial, before)| Some((before, after.get(monomial)?)));
            let leading = |poly: &Poly| poly.coefficients(var).pop().unwrap_or_default();
            let ratios = pairs.filter_map(|(before, after)| match after.degree(var) == before.degree(var) {
                true => ratio(&leading(after), &leading(before)),
                false => ratio(after, before),
            });
            let is_rational = !values[0].bottom.is_empty() && !tops[0].vars().into_iter().any(is_moving);
            let mut ratios = ratios.chain([one]).filter(|_| !is_rational).collect_vec();
            ratios.order_by(|ratio| std::cmp::Reverse((ratio.top.total_degree(), ratio.top.constant_term())));
            return Some(ratios.into_iter().dedup().map(|ratio| vec![ratio]).collect());
        }
        let monomials = parts.iter().flat_map(BTreeMap::keys).unique();
        let rows = monomials
            .map(|monomial| parts.iter().map(|part| part.get(monomial).cloned().unwrap_or_default()).collect());
        let exact = nullspace(rows.collect(), budget).ok()?.into_iter().filter_map(|vector| {
            let (last, rest) = vector.split_last().filter(|(last, _)| !last.is_zero())?;
            rest.iter().map(|entry| ratio(&-entry, last)).collect()
        });
        Some(exact.chain((*want != Want::Zero).then(|| vec![one.clone(), one.clone()])).collect())
    }

    /// Proves the goal from multiples of the earlier values, if what is left over can be proved too.
    fn combined(
        &mut self,
        goal: &Goal,
        earlier: &[(Proof, Term)],
        multipliers: &[Fraction],
        depth: usize,
    ) -> Option<Proof> {
        let (add, weak) = match &goal.want {
            Want::Zero => ("zero_add", Want::Zero),
            Want::MultipleOf(_) => ("Divides.add", goal.want.clone()),
            Want::Positive => ("pos_add", Want::NonNegative),
            _ => ("Rat.add_nonneg", Want::NonNegative),
        };
        let mut parts = Vec::new();
        for ((hypothesis, term), multiplier) in earlier.iter().zip(multipliers).filter(|(_, it)| !it.is_zero()) {
            let multiplier = self.fraction_term(multiplier);
            let proof = match &goal.want {
                Want::Zero => format!("(zero_mul {hypothesis})"),
                Want::MultipleOf(_) => format!("(Divides.mul {} {hypothesis})", self.whole(&multiplier)?),
                Want::Positive => {
                    let product = format!("(Rat.mul_pos {} {hypothesis})", self.sign(&goal.want.of(&multiplier))?);
                    if parts.is_empty() { product } else { format!("(Rat.le_of_lt {product})") }
                }
                _ => format!("(Rat.mul_nonneg {} {hypothesis})", self.sign(&goal.want.of(&multiplier))?),
            };
            parts.push((multiplier.times(term), proof));
        }
        let join = |(a, g): (Term, Proof), (b, h): (Term, Proof)| (a.plus(&b), format!("({add} {g} {h})"));
        let mut sum = parts.into_iter().reduce(join)?;
        if goal.want != Want::Zero {
            let rest = self.fraction(&goal.term.minus(&sum.0)).map(|rest| self.fraction_term(&rest))?;
            sum = join(sum, (rest.clone(), self.prove(&weak.of(&rest), depth + 1)?));
        }
        let proof = self.via(goal, &sum.0, &sum.1)?;
        Some(self.have(goal, proof))
    }
}
