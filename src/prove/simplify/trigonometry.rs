//! Sines and cosines, expanded down to those of a few unit angles.

use crate::cas::divide;
use crate::prove::search::{Search, Sheet, Split, Step};
use crate::trusted::algebra::{Poly, Rational, Var};
use crate::trusted::expr::{Expr, Function, Node};
use crate::trusted::kernel::Law;

/// An angle that is more than this many units is left as it is.
const MOST_UNITS: i64 = 64;

impl Search {
    pub(super) fn expand_angle(
        &mut self,
        sheet: &mut Sheet,
        var: Var,
        function: Function,
        angle: &Poly,
        atoms: &[Var],
    ) -> Step<bool> {
        let pick = |sine: Law, cosine: Law| if function == Function::Sin { sine } else { cosine };
        let split = |search: &mut Self, sheet: &mut Sheet, part: Poly| {
            search.try_law(sheet, pick(Law::SinSum, Law::CosSum), [search.expr(&(angle - &part)), search.expr(&part)])
        };
        let Some((monomial, value)) = angle.terms().first() else { return Ok(false) };
        let multiple = |value: Rational| Poly::term(monomial.clone(), value);
        if angle.terms().len() > 1 {
            return Ok(split(self, sheet, multiple(value.clone())));
        }
        if let [(inverse, 1)] = monomial.powers()
            && self.inverse_angle(*inverse).is_some()
            && let Some(times @ 1..=MOST_UNITS) = value.to_i64()
        {
            let half = multiple((times / 2).into());
            return Ok(if times == 1 {
                self.undo_inverse_angle(sheet, function, *inverse)
            } else {
                split(self, sheet, half)
            });
        }
        if let [(inverse, 1)] = monomial.powers()
            && self.inverse_angle(*inverse).is_some()
            && value.denom() == 2.into()
        {
            let is_half = value.numer() == 1.into();
            return Ok(if is_half {
                self.halve_angle(sheet, var, function, angle)
            } else {
                split(self, sheet, multiple(value.floor()))
            });
        }
        let pi = self.normal(&Expr::new(Node::Pi))?;
        if let Some(turns) = divide(angle, &pi) {
            if self.try_law(sheet, pick(Law::SinWholeTurns, Law::CosWholeTurns), [self.expr(&turns)]) {
                return Ok(true);
            }
            let letter = turns
                .vars()
                .into_iter()
                .find_map(|var| self.letter_of(var))
                .filter(|letter| sheet.context.integers.contains(letter));
            match (turns.as_constant(), letter, Rational::from(value.denom()).to_i64()) {
                (Some(turns), _, Some(parts)) if 12 % parts == 0 => {
                    let twelfths = Expr::number(&(turns * Rational::from(12)));
                    return Ok(self.try_law(sheet, pick(Law::SinOfTwelfths, Law::CosOfTwelfths), [twelfths]));
                }
                (Some(turns), ..) if turns > Rational::ONE => return Ok(split(self, sheet, multiple(turns.floor()))),
                (None, Some(letter), Some(parts @ 2..=12)) if self.is_linear(&turns) => {
                    sheet.needs(Split::Residues(letter, parts as u32));
                    return Ok(false);
                }
                _ => {}
            }
        }
        let angles = atoms
            .iter()
            .filter(|&&other| other != var)
            .filter_map(|&other| self.call_of(other, Function::Sin).or_else(|| self.call_of(other, Function::Cos)));
        let weights: Vec<Rational> = angles
            .flatten()
            .flat_map(|angle| angle.terms().to_vec())
            .filter(|(own, _)| own == monomial)
            .map(|(_, weight)| weight)
            .collect();
        // Of two angles in π that add up to a right angle or differ by one, the greater is put in terms of the other.
        let is_right = |turns: Rational| (turns * Rational::from(2)).is_integer();
        let others =
            weights.iter().filter(|own| *own != value && angle.vars() == pi.vars() && angle.total_degree() == 1);
        if let Some(part) =
            others.flat_map(|own| [own.clone(), -own]).filter(|own| is_right(value - own)).min_by_key(Rational::abs)
        {
            return Ok(part.abs() < *value && split(self, sheet, multiple(part)));
        }
        let unit = weights.iter().fold(value.abs(), |unit, weight| unit.gcd(weight));
        Ok(match (value / &unit).to_i64() {
            Some(units @ 2..=MOST_UNITS) => split(self, sheet, multiple(unit * Rational::from(units / 2))),
            // Of `200x`, `101x` and `99x`, the first is the sum of the others.
            Some(1) => false,
            _ => {
                let is_near =
                    |rest: Rational| weights.contains(&rest) || rest / &unit <= Rational::from(MOST_UNITS / 8);
                let part = weights.iter().find(|part| *part < value && is_near(value - *part));
                part.is_some_and(|part| split(self, sheet, multiple(part.clone())))
            }
        })
    }
}
