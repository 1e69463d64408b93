//! Sines and cosines, expanded down to those of a few unit angles.

use crate::cas::divide;
use crate::prove::search::{Search, Sheet, Step, Wish};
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
                (Some(turns), ..) if turns > Rational::ONE => return Ok(split(self, sheet, multiple(turns.floor()))),
                (Some(turns), _, Some(parts)) if 12 % parts == 0 => {
                    let twelfth = Rational::new(1, 12);
                    let half = (&turns / &twelfth / Rational::from(2)).floor() * &twelfth;
                    return Ok(if turns == twelfth {
                        self.try_law(sheet, pick(Law::SinTwelfth, Law::CosTwelfth), [])
                    } else {
                        split(self, sheet, multiple(half))
                    });
                }
                (None, Some(letter), Some(parts @ 2..=12)) if self.is_linear(&turns) => {
                    sheet.wish_for(Wish::Residues(letter, parts as u32));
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
        let unit = weights.iter().fold(value.abs(), |unit, weight| unit.gcd(weight));
        Ok(match (value / &unit).to_i64() {
            Some(units @ 2..=MOST_UNITS) => split(self, sheet, multiple(unit * Rational::from(units / 2))),
            // Of `200x`, `101x` and `99x`, the first is the sum of the others.
            Some(1) => false,
            _ => {
                let part = weights.iter().find(|part| *part < value && weights.contains(&(value - *part)));
                part.is_some_and(|part| split(self, sheet, multiple(part.clone())))
            }
        })
    }
}
