//! Floating-point values of derivatives, integrals, limits, complex numbers and matrices.
//!
//! It walks the library's tree and shares none of its arithmetic. Each numerical method is run twice, at two steps,
//! and gives no value unless the runs agree.

use std::collections::BTreeMap;
use std::f64::consts::{E, FRAC_PI_2, PI};

use itertools::Itertools;
use num_complex::Complex64 as Complex;

use crate::soundness::plain::{Gap, Truth};
use crate::trusted::expr::{Approach, Chain, Definition, Expr, FoldKind, Formula, Function, Name, Node, Relation};

/// Sides closer than the first, in proportion, are equal, and sides further apart than the second are not.
const SAME: f64 = 1e-7;
const APART: f64 = 1e-3;

/// A number is a matrix of one entry.
type Matrix = Vec<Vec<Complex>>;
type Value<T = Matrix> = Result<T, Gap>;

#[derive(Clone)]
pub struct World<'a> {
    pub definitions: &'a [Definition],
    pub point: BTreeMap<Name, Complex>,
}

fn scalar(value: impl Into<Complex>) -> Matrix {
    vec![vec![value.into()]]
}

fn map(matrix: &Matrix, change: impl Fn(Complex) -> Complex) -> Matrix {
    matrix.iter().map(|row| row.iter().copied().map(&change).collect()).collect()
}

fn transposed(matrix: &Matrix) -> Matrix {
    (0..matrix[0].len()).map(|column| matrix.iter().map(|row| row[column]).collect()).collect()
}

fn sum(left: &Matrix, right: &Matrix) -> Value {
    if (left.len(), left[0].len()) != (right.len(), right[0].len()) {
        return Err(Gap::Unsure);
    }
    Ok(left.iter().zip(right).map(|(a, b)| a.iter().zip(b).map(|(a, b)| a + b).collect()).collect())
}

fn product(left: &Matrix, right: &Matrix) -> Value {
    let dot = |a: &Vec<Complex>, b: &Vec<Complex>| a.iter().zip(b).map(|(a, b)| a * b).sum();
    match (&left.concat()[..], &right.concat()[..]) {
        ([factor], _) => Ok(map(right, |entry| entry * factor)),
        (_, [factor]) => Ok(map(left, |entry| entry * factor)),
        _ if left[0].len() != right.len() => Err(Gap::Undefined),
        _ => Ok(left.iter().map(|row| transposed(right).iter().map(|column| dot(row, column)).collect()).collect()),
    }
}

fn cofactor(matrix: &Matrix, row: usize, column: usize) -> Complex {
    let mut minor = matrix.clone();
    minor.remove(row);
    for entries in &mut minor {
        entries.remove(column);
    }
    determinant(&minor) * if (row + column).is_multiple_of(2) { 1.0 } else { -1.0 }
}

fn determinant(matrix: &Matrix) -> Complex {
    (0..matrix.len()).map(|row| matrix[row][0] * cofactor(matrix, row, 0)).reduce(|a, b| a + b).unwrap_or(1.0.into())
}

fn square(matrix: Matrix) -> Value {
    if matrix.len() == matrix[0].len() { Ok(matrix) } else { Err(Gap::Undefined) }
}

fn inverse(matrix: Matrix) -> Value {
    let (matrix, size) = (square(matrix.clone())?, matrix.len());
    match determinant(&matrix) {
        zero if zero.norm() == 0.0 => Err(Gap::Undefined),
        tiny if tiny.norm() < 1e-11 => Err(Gap::Unsure),
        whole => {
            Ok((0..size).map(|row| (0..size).map(|column| cofactor(&matrix, column, row) / whole).collect()).collect())
        }
    }
}

/// A real argument, which must not be below `least`.
fn at_least(x: f64, least: f64) -> Value<f64> {
    match x - least {
        0.0.. => Ok(x),
        -1e-9.. => Err(Gap::Unsure),
        _ => Err(Gap::Undefined),
    }
}

fn agreed(coarse: Complex, fine: Complex) -> Value<Complex> {
    if (coarse - fine).norm() <= SAME * (1.0 + fine.norm()) { Ok(fine) } else { Err(Gap::Unsure) }
}

impl World<'_> {
    fn number(&self, expr: &Expr) -> Value<Complex> {
        self.value(expr)?.concat().into_iter().exactly_one().or(Err(Gap::Unsure))
    }

    pub fn real(&self, expr: &Expr) -> Value<f64> {
        self.number(expr).and_then(|z| if z.im.abs() <= 1e-12 * z.re.abs() { Ok(z.re) } else { Err(Gap::Unsure) })
    }

    fn at(&self, letter: &Name, value: f64, body: &Expr) -> Value<Complex> {
        let mut inner = self.clone();
        inner.point.insert(letter.clone(), value.into());
        inner.number(body)
    }

    fn value(&self, expr: &Expr) -> Value {
        let value = match expr.node() {
            Node::Number(number) => scalar(number.to_f64()),
            Node::Letter(name) => scalar(*self.point.get(name).ok_or(Gap::Unsure)?),
            Node::Pi => scalar(PI),
            Node::E => scalar(E),
            Node::Add(terms) => {
                let terms: Vec<Matrix> = terms.iter().map(|term| self.value(term)).try_collect()?;
                // Large terms that cancel leave only their errors.
                if terms.iter().flatten().flatten().any(|entry| entry.norm() > 1e3) && has_calculus(expr) {
                    return Err(Gap::Unsure);
                }
                terms[1..].iter().try_fold(terms[0].clone(), |all, term| sum(&all, term))?
            }
            Node::Neg(inner) => map(&self.value(inner)?, |entry| -entry),
            Node::Mul(factors) => factors.iter().try_fold(scalar(1.0), |all, it| product(&all, &self.value(it)?))?,
            Node::Div(top, bottom) => product(&self.value(top)?, &inverse(scalar(self.number(bottom)?))?)?,
            Node::Pow(base, exponent) => self.power(base, self.number(exponent)?)?,
            Node::Call(function, arguments) => self.call(*function, arguments)?,
            Node::Apply(name, arguments) => {
                let clause =
                    self.definitions.iter().filter(|it| it.name == *name).exactly_one().or(Err(Gap::Unsure))?;
                let letter = clause.patterns[0].as_letter().ok_or(Gap::Unsure)?;
                scalar(self.at(letter, self.real(&arguments[0])?, &clause.body)?)
            }
            Node::Matrix(rows) => {
                rows.iter().map(|row| row.iter().map(|it| self.number(it)).collect()).try_collect()?
            }
            Node::Fold(fold) if fold.kind == FoldKind::Sum => {
                let range = self.real(&fold.low)? as i64..=self.real(&fold.high)? as i64;
                scalar(range.map(|k| self.at(&fold.index, k as f64, &fold.body)).sum::<Value<Complex>>()?)
            }
            Node::Cases(cases) => {
                let mut truths = cases.branches.iter().map(|(condition, value)| (self.chain(condition), value));
                match truths.find(|(truth, _)| *truth != Truth::Fails) {
                    Some((Truth::Holds | Truth::Close, value)) => self.value(value)?,
                    Some(_) => return Err(Gap::Unsure),
                    None => self.value(cases.otherwise.as_ref().ok_or(Gap::Undefined)?)?,
                }
            }
            Node::Derivative(of) => {
                scalar(derivative(&|x| self.at(&of.variable, x, &of.body), self.real(&of.at)?, self.real(&of.order)?)?)
            }
            Node::Integral(of) => {
                scalar(integral(&|x| self.at(&of.variable, x, &of.body), self.end(&of.low)?, self.end(&of.high)?)?)
            }
            Node::Limit(of) => scalar(limit(&|x| self.at(&of.variable, x, &of.body), self.end(&of.to)?, of.approach)?),
            _ => return Err(Gap::Unsure),
        };
        // Division squares a number, so its square must be finite too.
        if value.iter().flatten().all(|entry| entry.norm_sqr().is_finite()) { Ok(value) } else { Err(Gap::Unsure) }
    }

    fn end(&self, expr: &Expr) -> Value<f64> {
        match expr.node() {
            Node::Infinity => Ok(f64::INFINITY),
            Node::Neg(inner) => self.end(inner).map(|end| -end),
            _ => self.real(expr),
        }
    }

    fn power(&self, base: &Expr, exponent: Complex) -> Value {
        if exponent.im == 0.0 && exponent.re.fract() == 0.0 && exponent.re.abs() < 200.0 {
            let base = square(self.value(base)?)?;
            let one = (0..base.len())
                .map(|row| (0..base.len()).map(|it| f64::from(u8::from(it == row)).into()).collect())
                .collect();
            let base = if exponent.re < 0.0 { inverse(base)? } else { base };
            return (0..exponent.re.abs() as usize).try_fold(one, |all, _| product(&all, &base));
        }
        match self.real(base)? {
            0.0 if exponent.re > 0.0 => Ok(scalar(0.0)),
            0.0 => Err(Gap::Undefined),
            ..0.0 if (exponent.re - exponent.re.round()).abs() < 1e-9 || exponent.re.abs() >= 200.0 => Err(Gap::Unsure),
            base => Ok(scalar((exponent * at_least(base, 0.0)?.ln()).exp())),
        }
    }

    fn call(&self, function: Function, arguments: &[Expr]) -> Value {
        use Function::*;
        let (x, y) = (&arguments[0], &arguments[arguments.len() - 1]);
        let unit = || at_least(-at_least(self.real(x)?, -1.0)?, -1.0).map(|it| -it);
        Ok(match function {
            Exp => scalar(self.number(x)?.exp()),
            Sin => scalar(self.number(x)?.sin()),
            Cos => scalar(self.number(x)?.cos()),
            Tan => product(&self.call(Sin, arguments)?, &inverse(self.call(Cos, arguments)?)?)?,
            Ln if self.real(x)? == 0.0 => return Err(Gap::Undefined),
            Ln if self.real(x)?.abs() < 1e-12 => return Err(Gap::Unsure),
            Ln => scalar(at_least(self.real(x)?, 0.0)?.ln()),
            Sqrt if self.real(x)? < 0.0 && self.point.get("i") == Some(&Complex::I) => {
                scalar(Complex::new(0.0, (-self.real(x)?).sqrt()))
            }
            Sqrt => scalar(at_least(self.real(x)?, 0.0)?.sqrt()),
            Root if self.real(y)? % 2.0 == 1.0 => {
                scalar(self.real(x)?.signum() * self.real(x)?.abs().powf(1.0 / self.real(y)?))
            }
            Arctan => scalar(self.real(x)?.atan()),
            Arcsin => scalar(unit()?.asin()),
            Arccos => scalar(unit()?.acos()),
            Floor => scalar(self.real(x)?.floor()),
            Abs => scalar(self.number(x)?.norm()),
            Re => scalar(self.number(x)?.re),
            Im => scalar(self.number(x)?.im),
            Conj => scalar(self.number(x)?.conj()),
            Arg if self.number(x)?.norm() == 0.0 => return Err(Gap::Undefined),
            Arg => scalar((self.number(x)?.im + 0.0).atan2(self.number(x)?.re)),
            Det => scalar(determinant(&square(self.value(x)?)?)),
            Trace => scalar(square(self.value(x)?)?.iter().enumerate().map(|(place, row)| row[place]).sum::<Complex>()),
            Transpose => transposed(&self.value(x)?),
            Dot => product(&vec![self.value(x)?.concat()], &transposed(&vec![self.value(y)?.concat()]))?,
            Norm => scalar(self.value(x)?.concat().iter().map(Complex::norm_sqr).sum::<f64>().sqrt()),
            _ => return Err(Gap::Unsure),
        })
    }

    fn link(&self, left: &Expr, relation: Relation, right: &Expr) -> Value<Truth> {
        if let Node::Antiderivative(of) = left.node() {
            let at = self.real(&of.at)?;
            let slope = derivative(&|x| self.at(&of.variable, x, right), at, 1.0).or(Err(Gap::Unsure))?;
            return compared(
                &scalar(self.at(&of.variable, at, &of.body).or(Err(Gap::Unsure))?),
                relation,
                &scalar(slope),
            );
        }
        compared(&self.value(left)?, relation, &self.value(right)?)
    }

    pub fn chain(&self, chain: &Chain) -> Truth {
        let truths = chain.links().map(|(left, relation, right)| match self.link(left, relation, right) {
            Ok(truth) => truth,
            Err(Gap::Undefined) => Truth::Undefined,
            Err(Gap::Unsure) => Truth::Unsure,
        });
        truths.max().unwrap_or(Truth::Holds)
    }

    /// Within a connective, a chain with an undefined side is false.
    pub fn formula(&self, formula: &Formula) -> Option<bool> {
        let all = |parts: &[Formula]| parts.iter().map(|part| self.formula(part)).collect::<Option<Vec<_>>>();
        match formula {
            Formula::Chain(chain) => {
                Some(self.chain(chain)).filter(|it| *it != Truth::Unsure).map(|it| it < Truth::Unsure)
            }
            Formula::And(parts) => Some(!all(parts)?.contains(&false)),
            Formula::Or(parts) => Some(all(parts)?.contains(&true)),
            Formula::Implies(left, right) => Some(!self.formula(left)? || self.formula(right)?),
            Formula::Iff(left, right) => Some(self.formula(left)? == self.formula(right)?),
        }
    }
}

fn compared(left: &Matrix, relation: Relation, right: &Matrix) -> Value<Truth> {
    let gaps = sum(left, &map(right, |entry| -entry))?.concat();
    let largest = |entries: &[Complex]| entries.iter().map(|entry| entry.norm()).fold(0.0, f64::max);
    let (gap, size) = (largest(&gaps), largest(&[left.concat(), right.concat()].concat()));
    let is_same = gap <= SAME * (1.0 + size);
    // Small sides may differ by less than the margin, and large ones by rounding alone.
    let is_noise = gap <= 1e-13 && [left, right].iter().any(|side| largest(&side.concat()) == 0.0);
    let is_blurred = if is_same { !is_noise && gap > 1e-5 * size } else { gap < APART * (1.0 + size) };
    let is_met = match relation {
        _ if is_blurred || size > 1e6 => return Err(Gap::Unsure),
        Relation::Eq => is_same,
        Relation::Ne => !is_same,
        Relation::Lt => !is_same && gaps[0].re < 0.0,
        Relation::Le => is_same || gaps[0].re < 0.0,
        Relation::Gt => !is_same && gaps[0].re > 0.0,
        Relation::Ge => is_same || gaps[0].re > 0.0,
        Relation::Divides | Relation::Approx => return Err(Gap::Unsure),
    };
    Ok(if is_met { Truth::Close } else { Truth::Fails })
}

type Curve<'a> = &'a dyn Fn(f64) -> Value<Complex>;

/// Central differences, extrapolated. A corner shows in the second differences.
fn derivative(f: Curve, x: f64, order: f64) -> Value<Complex> {
    let (here, near) = (f(x)?, |x| f(x).or(Err(Gap::Unsure)));
    let bend = |h: f64| Ok::<_, Gap>((near(x + h)? - 2.0 * here + near(x - h)?) / (h * h));
    let slope = |h: f64| Ok::<_, Gap>((near(x + h)? - near(x - h)?) / (2.0 * h));
    if (bend(1e-4)? * 1e-4).norm() > 0.9 * (bend(1e-3)? * 1e-3).norm() && (bend(1e-4)? * 1e-4).norm() > 0.1 {
        // At a corner the jump in slope stays the same as the step shrinks; in a fast wave it does not.
        let (coarse, fine) = (bend(1e-4)? * 1e-4, bend(1e-6)? * 1e-6);
        return Err(if (coarse - fine).norm() < 0.01 * fine.norm() { Gap::Undefined } else { Gap::Unsure });
    }
    let difference = |h| {
        if order == 1.0 {
            slope(h)
        } else if order == 2.0 {
            bend(h)
        } else {
            Err(Gap::Unsure)
        }
    };
    let extrapolated = |h: f64| Ok::<_, Gap>((4.0 * difference(h)? - difference(2.0 * h)?) / 3.0);
    agreed(extrapolated(4e-3)?, extrapolated(2e-3)?)
}

/// The tanh-sinh rule on two unequal parts, so that the two sides of a pole do not cancel.
fn integral(f: Curve, low: f64, high: f64) -> Value<Complex> {
    let (from, to) = (low.atan(), high.atan());
    let cut = from + 0.381_966 * (to - from);
    let rule = |step: f64| {
        let nodes = (-(3.0 / step) as i32..=(3.0 / step) as i32).cartesian_product([(from, cut), (cut, to)]);
        let terms = nodes.map(|(node, (a, b))| {
            let (t, half) = (f64::from(node) * step, (b - a) / 2.0);
            let (u, weight) =
                ((FRAC_PI_2 * t.sinh()).tanh(), FRAC_PI_2 * t.cosh() / (FRAC_PI_2 * t.sinh()).cosh().powi(2));
            let x = (a + half * (1.0 + u)).tan();
            match f(x) {
                Err(_) if t.abs() > 2.0 && (x.abs() > 100.0 || t.abs() > 2.7) => Ok(0.0.into()),
                value => Ok(value.or(Err(Gap::Unsure))? * (1.0 + x * x) * weight * half * step),
            }
        });
        terms.sum::<Value<Complex>>()
    };
    agreed(rule(1.0 / 8.0)?, rule(1.0 / 17.0)?)
}

/// Values at shrinking distances, extrapolated, from each side that is asked for.
fn limit(f: Curve, to: f64, approach: Approach) -> Value<Complex> {
    let from = |side: f64| {
        let at = |h: f64| {
            f(if to.is_finite() { to + side * h } else { to.signum() * (1.0 / h).round() }).or(Err(Gap::Unsure))
        };
        let extrapolated = |h: f64| Ok::<_, Gap>((8.0 * at(h)? - 6.0 * at(2.0 * h)? + at(4.0 * h)?) / 3.0);
        agreed(extrapolated(1.0 / 1028.0)?, extrapolated(1.0 / 2044.0)?)
    };
    match approach {
        Approach::FromBelow => from(-1.0),
        Approach::Real if (from(1.0)? - from(-1.0)?).norm() > APART * (1.0 + from(1.0)?.norm()) => Err(Gap::Undefined),
        _ => from(1.0),
    }
}

fn has_calculus(expr: &Expr) -> bool {
    expr.has(|part| matches!(part.node(), Node::Derivative(_) | Node::Integral(_) | Node::Limit(_)))
}
