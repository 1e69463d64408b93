//! Greatest common divisors: signs, common factors, divisors and Euclid's algorithm.

use itertools::Itertools;

use crate::cas::divide;
use crate::prove::search::{Search, Sheet, Split, Step};
use crate::terms::shapes::gcd;
use crate::trusted::algebra::{Poly, Rational};
use crate::trusted::expr::{Expr, Function};
use crate::trusted::kernel::{Fact, Goal, Is, Law, Rule, Source};

impl Search {
    pub(super) fn simplify_gcd(&mut self, sheet: &mut Sheet, a: &Poly, b: &Poly) -> Step<bool> {
        if self.clear_gcd(sheet, a, b)? || self.euclid_step(sheet, a, b)? {
            return Ok(true);
        }
        let written = |search: &Self, polys: [&Poly; 3]| polys.map(|poly| search.expr(poly));
        let signs =
            [a, b].map(|poly| Poly::int(if self.kernel.atoms.primitive(poly).0.is_negative() { -1 } else { 1 }));
        if signs.contains(&Poly::int(-1)) {
            let arguments = [a, b, &signs[0], &signs[1]].map(|poly| self.expr(poly));
            return Ok(self.try_law(sheet, Law::GcdSigns, arguments));
        }
        let numeric = Some(Poly::from(a.content().gcd(&b.content()))).filter(|it| it.as_i64().is_some_and(|it| it > 1));
        let common =
            numeric.into_iter().chain(self.factor(a)?.1.iter().map(|(factor, _)| factor.clone()).collect_vec());
        for factor in common {
            if let Some((x, y)) = divide(a, &factor).zip(divide(b, &factor))
                && self.try_law(sheet, Law::GcdScale, written(self, [&x, &y, &factor]))
            {
                return Ok(true);
            }
        }
        // `gcd(a, gcd(a, c))` is the inner one, which divides `a`.
        for (multiple, divisor) in [(a, b), (b, a)] {
            let inner = divisor.as_var().and_then(|var| self.call_of(var, Function::Gcd)).unwrap_or_default();
            if inner.contains(multiple) {
                let arguments = written(self, [multiple, &inner[0], &inner[1]]);
                return Ok(self.succeeds(|search| {
                    let mut turned = sheet.clone();
                    if multiple == b {
                        search.rewrite_by(
                            &mut turned,
                            Source::Law(Law::GcdStep, written(search, [a, b, &Poly::ZERO]).into()),
                            Self::side,
                        )?;
                    }
                    search.rewrite_by(&mut turned, Source::Law(Law::GcdAbsorbs, arguments.into()), Self::side)?;
                    *sheet = turned;
                    Ok(())
                }));
            }
        }
        // Away from 0 the gcd is at least 1, which settles the divisor in an lcm.
        if let Some(open) =
            [a, b].into_iter().find(|it| self.is_linear(it) && !self.knows(&sheet.context, it, Is::NonZero))
            && [a, b].iter().all(|it| !self.knows(&sheet.context, it, Is::NonZero))
            && sheet.all().any(|poly| self.calls(poly, Function::Abs))
        {
            sheet.needs_cases_on(open, Is::NonZero);
        }
        Ok(false)
    }

    /// Takes a denominator out, as in `gcd(a, bc/g) = gcd(ag, bc)/g`.
    fn clear_gcd(&mut self, sheet: &mut Sheet, a: &Poly, b: &Poly) -> Step<bool> {
        let Some(below) = [a, b].into_iter().flat_map(Poly::vars).find_map(|var| self.inverse_of(var)) else {
            return Ok(false);
        };
        let Some(size) = [-&below, below.clone()].into_iter().rfind(|it| self.knows(&sheet.context, it, Is::Positive))
        else {
            sheet.might_try(Split::Case(Fact { poly: below, is: Is::Positive }));
            return Ok(false);
        };
        let [x, y, g] = [a, b, &size].map(|poly| self.expr(poly));
        let (whole_x, whole_y) = (self.cancelled(&(a * &size))?, self.cancelled(&(b * &size))?);
        let (whole_x, whole_y) = (self.expr(&whole_x), self.expr(&whole_y));
        let (old, new) = (self.normal(&gcd(&x, &y))?, self.normal(&(gcd(&whole_x, &whole_y) / &g))?);
        Ok(self.try_equation(sheet, &old, &new, |search, goal| {
            let known = search.have_law(goal, Law::GcdScale, [x.clone(), y.clone(), g.clone()])?;
            let known = search.with_equal_gcds(&known, [&g * &x, &g * &y], [whole_x, whole_y])?;
            let cleared = search.step(&known, Rule::Clear(g.clone()))?;
            let resolved = search.step(&cleared, Rule::RewriteEverywhere(Source::Law(Law::Abs, vec![g.clone()])))?;
            search.linear(&resolved)
        }))
    }

    /// Adds the two equations that take one gcd to another with equal arguments, one argument at a time.
    pub fn with_equal_gcds(&mut self, goal: &Goal, [a, b]: [Expr; 2], [x, y]: [Expr; 2]) -> Step<Goal> {
        let letter = self.new_letter(&goal.context, "u", &[&a, &b, &x, &y]);
        let u = Expr::from(&letter);
        let (first, second) = (gcd(&u, &b), gcd(&x, &u));
        [(first, a, x), (second, b, y)].into_iter().try_fold(goal.clone(), |known, (template, left, right)| {
            self.step(&known, Rule::Have(Source::Congruence { template, letter: letter.clone(), left, right }))
        })
    }

    /// One step of Euclid's algorithm on polynomials, where it makes an argument smaller.
    fn euclid_step(&mut self, sheet: &mut Sheet, a: &Poly, b: &Poly) -> Step<bool> {
        if b.is_zero() {
            return Ok(self.try_law(sheet, Law::GcdZero, [self.expr(a)]));
        }
        let step = |search: &mut Self, sheet: &mut Sheet, quotient: &Poly| {
            search.try_law(sheet, Law::GcdStep, [a, b, quotient].map(|poly| search.expr(poly)))
        };
        let size = |poly: &Poly| {
            let weights = poly.terms().iter().map(|(_, value)| value.abs());
            (
                poly.total_degree(),
                poly.terms()
                    .iter()
                    .filter(|(monomial, _)| !monomial.is_one())
                    .fold(Rational::ZERO, |sum, (_, value)| sum + value.abs()),
                weights.fold(Rational::ZERO, |sum, weight| sum + weight),
            )
        };
        let quotient = |a: &Poly, b: &Poly| {
            let pairs = a.terms().iter().cartesian_product(b.terms());
            let quotients = pairs.filter_map(|((a_top, a_value), (b_top, b_value))| {
                let ratio = a_value / b_value;
                Some(Poly::term(a_top.over(b_top)?, if ratio.is_negative() { ratio.ceil() } else { ratio.floor() }))
            });
            quotients
                .min_by_key(|quotient| size(&(a - quotient * b)))
                .filter(|quotient| size(&(a - quotient * b)) < size(a))
        };
        Ok(match quotient(a, b) {
            Some(quotient) => step(self, sheet, &quotient),
            None => {
                (a.is_zero() || quotient(b, a).is_some() || self.expr(a) < self.expr(b))
                    && step(self, sheet, &Poly::ZERO)
            }
        })
    }
}
