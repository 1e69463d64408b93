//! The total functions in floating point, written from their definitions and sharing no code with the kernel.

use std::f64::consts::{E, PI};

use super::{Is, Statement};
use crate::trusted::expr::{Chain, Expr, FoldKind, Function, Node, Relation};

pub const SAMPLES: [f64; 11] = [-3.0, -2.0, -1.0, -0.5, 0.0, 0.25, 0.5, 1.0, 1.5, 2.0, 3.0];

/// The sequence that every call stands for. Its second argument is `x`.
pub const SEQUENCE: &str = "let f(0) = 1; let f(2) = 7; let f(n+1) = x*f(n) + n";

fn sequence(n: f64, x: f64) -> f64 {
    match n {
        0.0 => 1.0,
        2.0 => 7.0,
        _ if n < 0.0 || !is_whole(n) => 0.0,
        _ => x * sequence(n - 1.0, x) + n - 1.0,
    }
}

/// Values of letters, innermost last.
pub struct Total<'a> {
    letters: Vec<(&'a str, f64)>,
    /// Whether some number was so large or small that rounding may have decided a comparison.
    pub is_doubtful: bool,
}

impl<'a> Total<'a> {
    pub fn at(letters: impl IntoIterator<Item = (&'a str, f64)>) -> Self {
        Self { letters: letters.into_iter().collect(), is_doubtful: false }
    }

    pub fn holds(&mut self, statement: &'a Statement) -> bool {
        let value = snapped(self.value(&statement.left) - self.value(&statement.right));
        match statement.is {
            Is::Zero => value == 0.0,
            Is::NonZero => value != 0.0,
            Is::NonNegative => value >= 0.0,
            Is::Positive => value > 0.0,
            Is::Integer => is_whole(value),
        }
    }

    pub fn value(&mut self, expr: &'a Expr) -> f64 {
        let value = match expr.node() {
            Node::Number(number) => number.to_f64(),
            Node::Letter(name) => self.letters.iter().rfind(|(letter, _)| **letter == **name).unwrap().1,
            Node::Pi => PI,
            Node::E => E,
            Node::Infinity => unreachable!("no test evaluates a series"),
            Node::Add(terms) => snapped(self.values(terms).iter().sum()),
            Node::Neg(inner) => -self.value(inner),
            Node::Mul(factors) => self.values(factors).iter().product(),
            Node::Div(top, bottom) => over(self.value(top), self.value(bottom)),
            Node::Pow(base, exponent) => power(self.value(base), snapped(self.value(exponent))),
            Node::Call(function, arguments) => {
                call(*function, &self.values(arguments).into_iter().map(snapped).collect::<Vec<_>>())
            }
            Node::Apply(_, arguments) => sequence(snapped(self.value(&arguments[0])), self.value(&arguments[1])),
            Node::Fold(fold) => {
                let (low, high) = (snapped(self.value(&fold.low)).ceil(), snapped(self.value(&fold.high)).floor());
                self.is_doubtful |= high - low > 100.0;
                let range = (low as i64..=high as i64).take(200);
                let terms = range.map(|k| self.with(&fold.index, k, |inner| inner.value(&fold.body)));
                if fold.kind == FoldKind::Sum { snapped(terms.sum()) } else { terms.product() }
            }
            Node::Count(names, conditions) => self.count(names, conditions),
            Node::Cases(cases) => {
                let taken = cases.branches.iter().find(|(met, _)| self.count(&[], std::slice::from_ref(met)) == 1.0);
                taken.map(|(_, value)| value).or(cases.otherwise.as_ref()).map_or(0.0, |value| self.value(value))
            }
            _ => unreachable!("no test evaluates {expr}"),
        };
        self.is_doubtful |= value != 0.0 && !(1e-5..1e5).contains(&value.abs());
        value
    }

    fn values(&mut self, parts: &'a [Expr]) -> Vec<f64> {
        parts.iter().map(|part| self.value(part)).collect()
    }

    fn with(&mut self, letter: &'a str, value: i64, find: impl FnOnce(&mut Self) -> f64) -> f64 {
        self.letters.push((letter, value as f64));
        let found = find(self);
        self.letters.pop();
        found
    }

    /// The tests count only points near 0.
    fn count(&mut self, names: &'a [crate::trusted::expr::Name], conditions: &'a [Chain]) -> f64 {
        if let [name, rest @ ..] = names {
            return (-3..=36).map(|k| self.with(name, k, |inner| inner.count(rest, conditions))).sum();
        }
        let mut links = conditions.iter().flat_map(Chain::links);
        links.all(|(left, relation, right)| relates(self.value(left), relation, self.value(right))).into()
    }
}

pub fn relates(left: f64, relation: Relation, right: f64) -> bool {
    let gap = snapped(left - right);
    match relation {
        Relation::Eq | Relation::Approx => gap == 0.0,
        Relation::Ne => gap != 0.0,
        Relation::Lt => gap < 0.0,
        Relation::Le => gap <= 0.0,
        Relation::Gt => gap > 0.0,
        Relation::Ge => gap >= 0.0,
        Relation::Divides => right == 0.0 || (left != 0.0 && is_whole(snapped(right / left))),
    }
}

/// The integer that rounding has just missed, or else the number itself.
fn snapped(x: f64) -> f64 {
    if (x - x.round()).abs() < 1e-9 { x.round() } else { x }
}

fn is_whole(x: f64) -> bool {
    x.fract() == 0.0
}

fn over(top: f64, bottom: f64) -> f64 {
    if bottom == 0.0 { 0.0 } else { top / bottom }
}

fn power(base: f64, exponent: f64) -> f64 {
    let has_none = (base == 0.0 && exponent < 0.0) || (base <= 0.0 && !is_whole(exponent));
    if has_none { 0.0 } else { base.powf(exponent) }
}

/// `Γ(z+1)`, by Stirling's series from 30 on.
fn factorial(z: f64) -> f64 {
    match z {
        0.0 => 1.0,
        1.0..=200.0 if is_whole(z) => z * factorial(z - 1.0),
        -200.0..30.0 => over(factorial(z + 1.0), z + 1.0),
        _ => {
            let correction = 1.0 / (12.0 * z) - 1.0 / (360.0 * z.powi(3)) + 1.0 / (1260.0 * z.powi(5));
            (2.0 * PI * z).sqrt() * (z / E).powf(z) * correction.exp()
        }
    }
}

fn binomial(top: f64, k: f64) -> f64 {
    if k < 0.0 || !is_whole(k) {
        0.0
    } else {
        (0..(k as i32).min(200)).map(f64::from).map(|i| (top - i) / (i + 1.0)).product()
    }
}

fn gcd(a: f64, b: f64) -> f64 {
    if b == 0.0 { a.abs() } else { gcd(b, a % b) }
}

fn call(function: Function, arguments: &[f64]) -> f64 {
    let (x, y) = (arguments[0], arguments[arguments.len() - 1]);
    let golden = [1.0, -1.0].map(|sign| ((1.0 + sign * 5_f64.sqrt()) / 2.0).powf(x));
    snapped(match function {
        Function::Fib | Function::Lucas | Function::Gcd if !is_whole(x) || !is_whole(y) => 0.0,
        Function::Factorial => factorial(x),
        Function::Gamma => factorial(x - 1.0),
        Function::Binomial => binomial(x, y),
        Function::Fib => (golden[0] - golden[1]) / 5_f64.sqrt(),
        Function::Lucas => golden[0] + golden[1],
        Function::Catalan => binomial(2.0 * x, x) - binomial(2.0 * x, x + 1.0),
        Function::Harmonic => {
            (1..=(x as i32).min(200)).map(|k| f64::from(k).powf(-arguments.get(1).unwrap_or(&1.0))).sum()
        }
        Function::Floor => x.floor(),
        Function::Ceil => x.ceil(),
        Function::Abs => x.abs(),
        Function::Min => arguments.iter().copied().fold(x, f64::min),
        Function::Max => arguments.iter().copied().fold(x, f64::max),
        Function::Gcd => gcd(x, y),
        Function::Mod => x - y * snapped(over(x, y)).floor(),
        Function::Sqrt => power(x, 0.5),
        Function::Exp => return x.exp(),
        Function::Ln if x <= 0.0 => 0.0,
        Function::Ln => x.ln(),
        Function::Sin => x.sin(),
        Function::Cos => x.cos(),
        Function::Tan => over(snapped(x.sin()), snapped(x.cos())),
        Function::Arctan => x.atan(),
        Function::Arcsin if x.abs() > 1.0 => 0.0,
        Function::Arcsin => x.asin(),
        Function::Arccos => PI / 2.0 - call(Function::Arcsin, arguments),
        Function::Root if x < 0.0 && y.abs() % 2.0 == 1.0 => -power(-x, 1.0 / y),
        Function::Root => power(x, over(1.0, y)),
        _ => unreachable!("no test evaluates {function:?}"),
    })
}
