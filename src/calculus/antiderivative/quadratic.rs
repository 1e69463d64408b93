//! Integrals with a quadratic in a denominator or under a root, by completing the square.

use super::table::ln_abs;
use super::trigonometric::in_single_angles;
use super::{Found, Integrator, Method, Rewriting};
use crate::calculus::ring::{cancelled, coefficients};
use crate::calculus::term::{Term, as_power, multiplied_out, replaced, simplified};
use crate::calculus::{fraction, of, slope};
use crate::trusted::algebra::Rational;
use crate::trusted::expr::{Expr, Function, Name};

/// `leading·shifted² + constant`, where `shifted` is the variable plus a constant.
pub(super) struct Quadratic {
    leading: Expr,
    shifted: Expr,
    constant: Expr,
}

impl Integrator<'_> {
    /// The completed square, unless that leaves no constant.
    pub(super) fn quadratic(&self, expr: &Expr, x: &Name) -> Option<Quadratic> {
        let [c, b, a] = &coefficients(expr, x, self.budget)?[..] else { return None };
        let constant = cancelled(&(c - b * b / (Expr::int(4) * a)), x, self.budget)?;
        let shifted = simplified(&(Expr::from(x) + b / (Expr::int(2) * a)));
        (constant.as_i64() != Some(0)).then(|| Quadratic { leading: a.clone(), shifted, constant })
    }

    /// The root of the size of a constant. That of `a²` is `a`, or `−a` where `a` is negative.
    fn root_of_size(&self, constant: &Expr) -> Expr {
        let size = |value: &Expr| if self.is_positive(value) { value.clone() } else { -value };
        let root = Term::of(&simplified(&of(Function::Sqrt, &size(constant))));
        let signed = |(base, exponent): (Expr, Expr)| match base.as_call(Function::Abs) {
            Some([inner]) => size(inner).pow(&exponent),
            _ => base.pow(&exponent),
        };
        simplified(&Expr::mul_all(root.factors.into_iter().map(signed).chain([Expr::number(&root.coefficient)])))
    }

    /// The quadratic and the exponent, if the integrand is a power of one, and `√|constant/leading|`.
    fn power_of_quadratic(&self, f: &Expr, x: &Name) -> Option<(Expr, Quadratic, Rational, Expr)> {
        let [(base, exponent)] = &Term::of(f).factors[..] else { return None };
        let (exponent, square) = (exponent.as_number().filter(Rational::is_negative)?, self.quadratic(base, x)?);
        let radius = self.root_of_size(&(&square.constant / &square.leading));
        Some((base.clone(), square, exponent, radius))
    }

    /// The standard integrals that give an arctangent, an arcsine or an inverse hyperbolic function.
    pub(super) fn over_a_quadratic(&mut self, f: &Expr, x: &Name) -> Found {
        let (base, Quadratic { leading, shifted, constant }, exponent, radius) = self.power_of_quadratic(f, x)?;
        let (scale, signs) = (self.root_of_size(&leading), [&leading, &constant].map(|own| self.is_positive(own)));
        let ratio = cancelled(&(&shifted / &radius), x, self.budget)?;
        let hyperbolic = multiplied_out(&simplified(&(&scale * shifted)), 1, &|_| true) + of(Function::Sqrt, &base);
        let result = match (exponent.recip().to_i64()?, signs) {
            (-1, [true, true] | [false, false]) => of(Function::Arctan, &ratio) / (leading * radius),
            (-2, [false, true]) => of(Function::Arcsin, &ratio) / scale,
            (-2, [true, true]) => of(Function::Ln, &hyperbolic) / scale,
            (-2, [true, false]) => ln_abs(&hyperbolic) / scale,
            _ => return None,
        };
        Some((result, Method::Table))
    }

    /// `1/(x² − 2)`, which has no partial fractions over the rationals.
    pub(super) fn over_irrational_roots(&mut self, f: &Expr, x: &Name) -> Found {
        let (_, Quadratic { leading, shifted, .. }, exponent, radius) = self.power_of_quadratic(f, x)?;
        let result = ln_abs(&((&shifted - &radius) / (&shifted + &radius))) / (Expr::int(2) * leading * radius);
        (exponent == -Rational::ONE).then_some((result, Method::Table))
    }

    /// A linear function times a power of a quadratic.
    pub(super) fn split_numerator(&mut self, f: &Expr, x: &Name) -> Found {
        let term = Term::of(f);
        let (place, square) =
            term.factors.iter().enumerate().find_map(|(place, (base, _))| Some((place, self.quadratic(base, x)?)))?;
        let (base, exponent) = &term.factors[place];
        let (top, derivative) = (term.without(&[place]), slope(base, x, self.budget)?);
        let multiple = self.linear_slope(&top, x)? / (Expr::int(2) * square.leading);
        let rest = cancelled(&(&top - &multiple * &derivative), x, self.budget)?;
        self.rewritten(
            Rewriting::SplitNumerator,
            &(multiple * derivative * base.pow(exponent) + rest * base.pow(exponent)),
            x,
        )
    }

    /// `x = r sin θ`, `r tan θ` or `r sec θ`, for the root of a quadratic or a high power of its reciprocal.
    pub(super) fn trigonometric_substitution(&mut self, f: &Expr, x: &Name) -> Found {
        use Function::{Arcsin, Arctan, Cos, Sin, Sqrt, Tan};
        let roots =
            f.walk().map(as_power).filter(|(_, power)| power.as_number().is_some_and(|n| n.denom() == 2.into()));
        let poles = Term::of(f).factors.into_iter().filter(|(_, power)| power.as_i64().is_some_and(|n| n < -1));
        let (base, square) =
            roots.chain(poles).find_map(|(base, _)| Some((base.clone(), self.quadratic(&base, x)?)))?;
        let Quadratic { leading, shifted, constant } = square;
        let (radius, height) = (self.root_of_size(&(&constant / &leading)), self.root_of_size(&constant));
        let (name, root) = (self.new_letter(&["θ", "t"]), of(Sqrt, &base));
        let (angle, ratio) = (Expr::from(&name), cancelled(&(&shifted / &radius), x, self.budget)?);
        let [sin, cos, tan] = [Sin, Cos, Tan].map(|function| of(function, &angle));
        // The ratio and the root in the angle, and the angle, its sine and its cosine in `x`.
        let (new_ratio, new_root, back) = match [&leading, &constant].map(|own| self.is_positive(own)) {
            [false, true] => (sin.clone(), cos.clone(), [of(Arcsin, &ratio), ratio, &root / &height]),
            [true, true] => {
                (tan.clone(), Expr::int(1) / &cos, [of(Arctan, &ratio), ratio * &height / &root, &height / &root])
            }
            [true, false] => {
                let tangent = &root / &height;
                (Expr::int(1) / &cos, tan.clone(), [of(Arctan, &tangent), tangent / &ratio, Expr::int(1) / ratio])
            }
            [false, false] => return None,
        };
        let new_x = simplified(&(radius * new_ratio + Expr::from(x) - shifted));
        let g = replaced(f, &root, &(height * new_root)).substitute(x, &new_x) * slope(&new_x, &name, self.budget)?;
        let inner = Box::new(self.integrate(&g, &name)?);
        let [back_angle, back_sin, back_cos] = back;
        let half = simplified(&of(Tan, &(&angle * fraction(1, 2))));
        let values = [(half, &sin / cos.plus(1)), (tan, &sin / &cos), (sin, back_sin), (cos, back_cos)];
        let single = in_single_angles(&inner.result, &angle);
        let result = values.iter().fold(single, |result, (old, new)| replaced(&result, old, new));
        Some((result.substitute(&name, &back_angle), Method::InverseSubstitution { x: new_x, inner }))
    }
}
