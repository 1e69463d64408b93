//! Integrals of sines and cosines.

use itertools::Itertools;

use super::{Found, HIGHEST_POWER, Integrator, Rewriting};
use crate::calculus::ring::{MAIN, Ring, cancelled};
use crate::calculus::term::{Term, multiplied_out, replaced, simplified};
use crate::calculus::{fraction, of};
use crate::terms::order::InOrder;
use crate::terms::shapes::angle_of;
use crate::trusted::algebra::{Poly, Rational};
use crate::trusted::expr::Function::{Cos, Sin, Tan};
use crate::trusted::expr::{Expr, Name, Node};

/// The expression with each whole multiple of the angle expanded by the addition formulas.
pub(super) fn in_single_angles(expr: &Expr, angle: &Expr) -> Expr {
    let multiple = angle_of(expr).and_then(|own| simplified(&(own / angle)).as_i64());
    let (Node::Call(function, _), Some(times @ 2..=HIGHEST_POWER)) = (expr.node(), multiple) else {
        return expr.map_children(|part| in_single_angles(part, angle));
    };
    let (sin, cos) = (of(Sin, angle), of(Cos, angle));
    let expanded = |sum: Expr| multiplied_out(&simplified(&sum), 1, &|_| true);
    let (sine, cosine) = (1..times)
        .fold((sin.clone(), cos.clone()), |(s, c), _| (expanded(&s * &cos + &c * &sin), expanded(c * &cos - s * &sin)));
    match function {
        Sin => sine,
        Cos => cosine,
        _ => sine / cosine,
    }
}

impl Integrator<'_> {
    /// Functions of the sine and cosine of one angle, by `u = cos`, `sin` or `tan`, or else the tangent of half of it.
    pub(super) fn trigonometric(&mut self, f: &Expr, x: &Name) -> Found {
        let angles = f.walk().filter_map(angle_of).filter(|angle| angle.mentions(x)).unique().collect_vec();
        let [angle] = angles[..] else { return self.with_one_angle(f, x, &angles) };
        let (int, slope, letter) = (Expr::int, self.linear_slope(angle, x)?, self.new_letter(&["u", "t"]));
        let ([sin, cos, tan], t) = ([Sin, Cos, Tan].map(|function| of(function, angle)), Expr::from(&letter));
        let f = simplified(&replaced(f, &tan, &(&sin / &cos)));
        (!replaced(&replaced(&f, &sin, &t), &cos, &t).mentions(x)).then_some(())?;
        let power = |of: &Expr| Term::of(&f).factors.iter().find(|(base, _)| base == of).and_then(|(_, n)| n.as_i64());
        for (top, bottom) in [(&sin, &cos), (&cos, &sin)] {
            if let (Some(m @ 2..=HIGHEST_POWER), Some(n @ ..0), 2) =
                (power(top), power(bottom), Term::of(&f).factors.len())
                && m % 2 == 0
                && (n % 2 != 0 || m + n >= 0)
            {
                let rewritten = (int(1) - bottom.pow(&int(2))).pow(&int(m / 2)) * bottom.pow(&int(n));
                return self.rewritten(Rewriting::Identity, &multiplied_out(&rewritten, HIGHEST_POWER, &|_| true), x);
            }
        }
        let (square, f) = (t.pow(&int(2)), &f / slope);
        let mut ways = vec![
            (&cos, self.by_square(&(replaced(&f, &cos, &t) / -&sin), x, &sin, &(int(1) - &square), &letter)),
            (&sin, self.by_square(&(replaced(&f, &sin, &t) / &cos), x, &cos, &(int(1) - &square), &letter)),
        ];
        let is_polynomial = !f.has(|part| matches!(part.node(), Node::Div(_, bottom) if bottom.mentions(x)));
        if !is_polynomial {
            let by_tangent = replaced(&f, &sin, &(&t * &cos)) * cos.pow(&int(2));
            ways.push((&tan, self.by_square(&by_tangent, x, &cos, &(int(1) / square.plus(1)), &letter)));
        }
        let ways = ways.into_iter().filter_map(|(u, g)| Some((u, g?))).in_order_of(|(_, g)| g.size());
        ways.into_iter().find_map(|(u, g)| self.substituted(u, &letter, &g)).or_else(|| {
            (!is_polynomial).then_some(())?;
            let g = replaced(
                &replaced(&f, &sin, &(int(2) * &t / square.plus(1))),
                &cos,
                &((int(1) - &square) / square.plus(1)),
            );
            let g = cancelled(&(int(2) * g / square.plus(1)), &letter, self.budget)?;
            self.substituted(&simplified(&of(Tan, &(angle * fraction(1, 2)))), &letter, &g)
        })
    }

    /// A rational function that is even in `atom`, with `square` for the atom's square.
    fn by_square(&self, f: &Expr, x: &Name, atom: &Expr, square: &Expr, letter: &Name) -> Option<Expr> {
        let mut ring = Ring::new(atom, self.budget);
        let value = ring.read_in(&simplified(f), x)?;
        let in_square = |poly: &Poly| {
            let coefficients = poly.coefficients(MAIN);
            coefficients.iter().skip(1).step_by(2).all(Poly::is_zero).then(|| {
                let even = coefficients.iter().step_by(2).zip(0..);
                Expr::add_all(even.map(|(own, power)| ring.sum(own) * square.pow(&Expr::int(power))))
            })
        };
        let quotient = simplified(&(in_square(&value.top)? / in_square(&value.denominator())?));
        let reduced = cancelled(&quotient, letter, self.budget)?;
        Some(std::cmp::min_by_key(quotient, reduced, Expr::size))
    }

    /// A quotient in several multiples of one angle, by the addition formulas.
    fn with_one_angle(&mut self, f: &Expr, x: &Name, angles: &[&Expr]) -> Found {
        let first = *angles.first().filter(|_| {
            Term::of(f).factors.iter().any(|(base, n)| angle_of(base).is_none() || n.as_i64().is_none_or(|n| n < 0))
        })?;
        let ratios: Vec<_> = angles.iter().map(|own| simplified(&(*own / first)).as_number()).collect::<Option<_>>()?;
        let unit = ratios.iter().fold(Rational::ZERO, |unit, ratio| unit.gcd(ratio));
        self.rewritten(Rewriting::Identity, &in_single_angles(f, &simplified(&(Expr::number(&unit) * first))), x)
    }

    /// Turns two sines or cosines of a product into a sum, which halves a square too.
    pub(super) fn product_to_sum(&mut self, f: &Expr, x: &Name) -> Found {
        let waves = Term::of(f).factors.into_iter().flat_map(|(base, exponent)| {
            let is_wave =
                matches!(base.node(), Node::Call(Sin | Cos, angle) if self.linear_slope(&angle[0], x).is_some());
            std::iter::repeat_n(base, if is_wave { exponent.as_i64().unwrap_or(0).clamp(0, 2) as usize } else { 0 })
        });
        let (first, second) = waves.collect_vec().into_iter().next_tuple()?;
        let (a, b) = (angle_of(&first)?, angle_of(&second)?);
        let sum = match [&first, &second].map(|wave| wave.as_call(Sin).is_some()) {
            [true, true] => of(Cos, &(a - b)) - of(Cos, &(a + b)),
            [false, false] => of(Cos, &(a - b)) + of(Cos, &(a + b)),
            [true, false] => of(Sin, &(a + b)) + of(Sin, &(a - b)),
            [false, true] => of(Sin, &(a + b)) - of(Sin, &(a - b)),
        };
        let rest = simplified(&(f / (Expr::int(2) * first * second)));
        self.rewritten(Rewriting::Identity, &Expr::add_all(sum.terms().iter().map(|own| &rest * own)), x)
    }
}
