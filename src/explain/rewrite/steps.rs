//! The lines from one expression to another that is equal to it by algebra. Each is simplified a step at a time until
//! they meet, and the second half is then read backwards.

use itertools::Itertools;

use super::trail::{Style, has_fraction, is_opaque};
use super::{Algebra, Move, Ring, Term};
use crate::explain::wording::{Phrase, Say, say};
use crate::terms::tree::{alike, has_call, rewritten, signed_terms, sum_of};
use crate::trusted::expr::{Expr, Function, Node};

/// Which way to go from one expression to another.
#[derive(Clone, Copy, PartialEq)]
pub enum Route {
    Shortest,
    /// By multiplying out, even where there is a factor to take out.
    Expanding,
}

impl Algebra {
    /// The lines from `from` to `to`, which are equal.
    pub fn steps(&self, from: &Expr, to: &Expr, route: Route) -> Vec<Move> {
        if let Some(reason) = self.in_one_line(from, to) {
            return vec![Move::equal(to.clone(), reason)];
        }
        if let Some(collected) = self.with_same_constant(from, to) {
            let onward = self.steps(&collected, to, route);
            return std::iter::once(Move::equal(collected, say!(AddUp))).chain(onward).collect();
        }
        if let Some(moves) = self.through_factorials(from, to).or_else(|| self.in_numerator(from, to, route)) {
            return moves;
        }
        let (mut left, mut right) = (signed_terms(from), Vec::new());
        let (mut before, mut after) = (Vec::new(), Vec::new());
        for term in signed_terms(to) {
            match left.iter().position(|own| alike(own, &term)) {
                Some(place) if right.is_empty() => before.push(left.remove(place)),
                Some(place) => after.push(left.remove(place)),
                None => right.push(term),
            }
        }
        let is_shared = before.len() + after.len() > 0 && !left.is_empty() && !right.is_empty();
        let mut lines = if is_shared {
            let framed =
                |(core, reason)| (sum_of(before.iter().cloned().chain([core]).chain(after.iter().cloned())), reason);
            self.meeting(&Expr::add_all(left), &Expr::add_all(right), route).into_iter().map(framed).collect()
        } else {
            self.meeting(from, to, route)
        };
        match lines.last_mut() {
            Some((last, _)) => *last = to.clone(),
            None => lines.push((to.clone(), say!(Simplify))),
        }
        lines.into_iter().map(|(expr, reason)| Move::equal(expr, reason)).collect()
    }

    /// The sum with its several numbers added up, where they come to the number that the target has.
    fn with_same_constant(&self, from: &Expr, to: &Expr) -> Option<Expr> {
        let (numbers, others): (Vec<_>, Vec<_>) =
            signed_terms(from).into_iter().partition(|term| term.as_number().is_some());
        let wanted = signed_terms(to).into_iter().filter(|term| term.as_number().is_some()).exactly_one().ok()?;
        let is_worth_a_line = numbers.len() > 1 && others.len() > 1 && others.iter().all(has_fraction);
        (is_worth_a_line && self.equal(&Expr::add_all(numbers), &wanted))
            .then(|| sum_of([vec![wanted], others].concat()))
    }

    /// Between two fractions over one denominator of sines and cosines, only the numerator changes.
    fn in_numerator(&self, from: &Expr, to: &Expr, route: Route) -> Option<Vec<Move>> {
        let (Node::Div(top, below), Node::Div(wanted, other)) = (from.node(), to.node()) else { return None };
        (alike(below, other) && has_call(below, &[Function::Sin, Function::Cos])).then_some(())?;
        Some(self.steps(top, wanted, route).into_iter().map(|step| Move { to: step.to / other, ..step }).collect())
    }

    /// From one product or quotient of factorials to another, by way of the lowest factorial of each kind.
    fn through_factorials(&self, from: &Expr, to: &Expr) -> Option<Vec<Move>> {
        [from, to].iter().all(|side| side.terms().len() == 1 && has_call(side, &[Function::Factorial])).then_some(())?;
        let ring = Ring::over(self, &[from, to]);
        let [left, right] = [from, to].map(|side| rewritten(side, &mut |part| ring.rebased(part)));
        (left != *from || right != *to).then_some(())?;
        let reason = match [from, to].map(|side| self.term(side).has_denominator()) {
            [_, true] if right.size() > left.size() => say!(MultiplyBoth),
            [true, _] => say!(Cancel),
            _ => say!(Factorise),
        };
        let lines = [(left, say!(FactorialLaw)), (right, reason), (to.clone(), say!(FactorialLaw))];
        Some(lines.into_iter().map(|(line, reason)| Move::equal(line, reason)).collect())
    }

    /// The lines that bring an expression to one factorised fraction.
    pub fn factorising(&self, expr: &Expr) -> Vec<Move> {
        let style = if expr.has(is_opaque) { Style::Group } else { Style::Factor };
        let lines = self.trail(expr, expr, style).0.into_iter().skip(1);
        lines.map(|(expr, reason)| Move::equal(expr, reason)).collect()
    }

    /// The reason, where one small step is all that there is between two expressions.
    fn in_one_line(&self, from: &Expr, to: &Expr) -> Option<Phrase> {
        let is_open =
            |side: &Expr| signed_terms(side).iter().all(|term| term.walk().all(|part| part.terms().len() == 1));
        let is_single = |side: &Expr| side.terms().len() == 1;
        let brackets =
            |side: &Expr| self.term(side).powers.into_iter().filter(|(base, _)| base.terms().len() > 1).count();
        let has_factorial = from.has(|part| part.as_call(Function::Factorial).is_some());
        let has_power =
            from.has(|part| matches!(part.node(), Node::Pow(_, exponent) if exponent.as_number().is_none()));
        if alike(from, to) {
            Some(say!(Rearrange))
        } else if to.as_number().is_some() && self.value(from).is_some() {
            Some(say!(WorkOut))
        } else if self.differ_only_in_exponents(from, to) {
            Some(say!(IndexLaw))
        } else if is_single(from)
            && is_single(to)
            && self.over(&self.term(from), &self.term(to)).powers.iter().all(|(base, _)| base.as_number().is_some())
        {
            Some(match () {
                () if has_factorial && brackets(from) != brackets(to) => say!(FactorialLaw),
                () if has_power => say!(IndexLaw),
                () => say!(Simplify),
            })
        } else {
            (is_open(from)
                && is_open(to)
                && !has_fraction(from)
                && signed_terms(to).len() < signed_terms(from).len()
                && !has_power
                && !has_factorial)
                .then(|| say!(Collect))
        }
    }

    fn differ_only_in_exponents(&self, from: &Expr, to: &Expr) -> bool {
        let expanded = |side: &Expr| {
            rewritten(side, &mut |part| match part.node() {
                Node::Pow(base, exponent) if exponent.has(|inner| matches!(inner.node(), Node::Pow(..))) => {
                    Some(base.pow(&Ring::over(self, &[from, to]).expanded(exponent)?))
                }
                _ => None,
            })
        };
        alike(&expanded(from), &expanded(to))
    }

    fn meeting(&self, from: &Expr, to: &Expr, route: Route) -> Vec<(Expr, Phrase)> {
        if let Some(reason) = self.in_one_line(from, to) {
            return vec![(to.clone(), reason)];
        }
        let style = match self.style(from, to) {
            Style::Factor if route == Route::Expanding && !has_fraction(from) => Style::Expand { one_fraction: false },
            style => style,
        };
        let (forward, backward) = (self.trail(from, to, style).0, self.trail(to, from, style).0);
        let pairs = (0..forward.len()).cartesian_product(0..backward.len());
        let met = pairs.filter(|&(i, j)| alike(&forward[i].0, &backward[j].0)).min_by_key(|&(i, j)| i + j);
        let (i, j) = met.unwrap_or((forward.len() - 1, backward.len() - 1));
        let mut lines = forward[1..=i].to_vec();
        if met.is_none() {
            let has_root_below = |side: &Expr| {
                side.has(|part| matches!(part.node(), Node::Div(_, below) if has_call(below, &[Function::Sqrt])))
            };
            let last_resort = if has_root_below(from) != has_root_below(to) { say!(Conjugate) } else { say!(Simplify) };
            lines.push((backward[j].0.clone(), self.in_one_line(&forward[i].0, &backward[j].0).unwrap_or(last_resort)));
        }
        // Nobody splits up collected terms just to factorise them.
        let is_product = !matches!(to.node(), Node::Add(_));
        for place in (0..j).rev() {
            let undone = backward[place + 1].1.say;
            if undone == Say::Collect && backward[place].1.say == Say::Expand && is_product {
                continue;
            }
            let is_whole = place == 0
                && is_product
                && self
                    .term(to)
                    .powers
                    .iter()
                    .any(|(base, power)| base.terms().len() == 1 || power.as_i64() != Some(1));
            let is_split = self.term(&backward[place].0).powers.len() > 1;
            let reason = match undone {
                Say::Expand | Say::Collect | Say::SimplifyBracket if is_product && (is_whole || is_split) => {
                    say!(Factorise)
                }
                _ if self.differ_only_in_exponents(&backward[place].0, &backward[place + 1].0) => say!(IndexLaw),
                Say::Expand | Say::SimplifyBracket => say!(Regroup),
                Say::Collect | Say::CollectCoefficients => say!(SplitTerms),
                Say::CommonDenominator | Say::BracketFraction => say!(SplitFraction),
                Say::TakeOut | Say::Factorise => say!(MultiplyOut),
                Say::Cancel => say!(MultiplyBoth),
                _ => backward[place + 1].1.clone(),
            };
            lines.push((backward[place].0.clone(), reason));
        }
        lines
    }

    fn style(&self, from: &Expr, to: &Expr) -> Style {
        let sides = [from, to].map(|side| signed_terms(side).iter().map(|term| self.split_term(term)).collect_vec());
        let has_denominator = sides.iter().flatten().any(Term::has_denominator);
        let is_product = |terms: &Vec<Term>| match terms.as_slice() {
            [only] => {
                only.coefficient.is_zero()
                    || only.powers.len() > 1
                    || only.powers.iter().any(|(base, power)| base.terms().len() == 1 || power.as_i64() != Some(1))
            }
            _ => !self.common_factor(terms).split_at_line().1.powers.is_empty(),
        };
        let is_flat_sum = to.terms().len() > 1 && alike(to, &self.expanded(to));
        if from.walk().chain(to.walk()).any(is_opaque) {
            Style::Group
        } else if sides.iter().all(is_product)
            && !is_flat_sum
            && (sides.iter().any(|terms| terms.len() > 1) || self.share_factors(from, to))
        {
            Style::Factor
        } else {
            // Terms with only letters below the line can be collected as they stand.
            let has_bracket_below = sides
                .iter()
                .flatten()
                .any(|term| term.split_at_line().0.powers.iter().any(|(base, _)| base.terms().len() > 1));
            Style::Expand {
                one_fraction: has_bracket_below
                    || has_denominator && !is_flat_sum
                    || sides.iter().any(|terms| terms.len() == 1),
            }
        }
    }

    fn share_factors(&self, from: &Expr, to: &Expr) -> bool {
        let (from, to) = (self.term(from), self.term(to));
        from.has_denominator()
            || from.powers.iter().any(|(base, _)| to.powers.iter().any(|(other, _)| alike(base, other)))
    }
}
