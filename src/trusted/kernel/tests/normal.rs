//! The normal form keeps values, and so do substitution and rewriting.

use super::total::{SAMPLES, Total, relates};
use super::*;
use crate::trusted::algebra::{Monomial, Poly};
use crate::trusted::expr::{Chain, FoldKind, Function, Relation};
use crate::trusted::limits::NESTING;

/// `#0` and `#1` are the names that the normal form gives to bound letters.
const LETTERS: [&str; 4] = ["x", "k", "#0", "#1"];
const RELATIONS: [Relation; 7] =
    [Relation::Eq, Relation::Ne, Relation::Lt, Relation::Le, Relation::Gt, Relation::Ge, Relation::Divides];
const FUNCTIONS: &str =
    "factorial binomial fib lucas catalan harmonic floor ceil abs min max gcd mod sqrt exp ln sin cos tan arctan";

/// A linear congruential generator, so that every run sees the same trees.
struct Random(u64);

impl Random {
    fn below(&mut self, bound: usize) -> usize {
        self.0 = self.0.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        (self.0 >> 33) as usize % bound
    }

    fn pick<T: Clone>(&mut self, choices: &[T]) -> T {
        choices[self.below(choices.len())].clone()
    }

    fn exprs(&mut self, how_many: usize, depth: u32) -> Vec<Expr> {
        (0..how_many).map(|_| self.expr(depth)).collect()
    }

    fn leaf(&mut self) -> Expr {
        match self.below(12) {
            0 => Expr::new(self.pick(&[Node::Pi, Node::E])),
            1 => Expr::int(self.pick(&[-3, -1, 1, 3])) / Expr::int(2),
            2..=5 => Expr::int(self.pick(&[-2, -1, 0, 1, 2, 3, 12])),
            _ => Expr::letter(self.pick(&LETTERS)),
        }
    }

    fn expr(&mut self, depth: u32) -> Expr {
        let Some(below) = depth.checked_sub(1) else { return self.leaf() };
        let (letter, how_many) = (Name::from(self.pick(&LETTERS)), self.below(4));
        Expr::new(match self.below(16) {
            0 | 1 => return self.leaf(),
            2 | 3 => Node::Add(self.exprs(how_many, below)),
            4 | 5 => Node::Mul(self.exprs(how_many, below)),
            6 => Node::Neg(self.expr(below)),
            7 | 8 => Node::Div(self.expr(below), self.expr(below)),
            9 | 10 => Node::Pow(self.expr(below), self.expr(below.min(1))),
            11 => {
                let kind = self.pick(&[FoldKind::Sum, FoldKind::Product]);
                return Expr::fold(kind, &letter, &self.leaf(), &self.leaf(), &self.expr(below));
            }
            12 => {
                let near = Chain {
                    first: Expr::int(-2),
                    rest: vec![(Relation::Le, Expr::from(&letter)), (Relation::Lt, Expr::int(3))],
                };
                let other = Chain::new(self.expr(below), self.pick(&RELATIONS), self.leaf());
                Node::Count(if how_many == 0 { vec![] } else { vec![letter] }, vec![near, other])
            }
            _ => {
                let function = Function::named(self.pick(&FUNCTIONS.split(' ').collect_vec())).unwrap();
                let arity = self.pick(&(1..4).filter(|&arity| function.takes(arity)).collect_vec());
                Node::Call(function, self.exprs(arity, below))
            }
        })
    }

    /// Compares two expressions at a few points, and says at how many the floats could be trusted.
    fn compare(&mut self, original: &Expr, changed: &Expr) -> usize {
        let mut is_compared = || {
            let point = LETTERS.map(|letter| (letter, self.pick(&SAMPLES)));
            let mut total = Total::at(point);
            let (before, after) = (total.value(original), total.value(changed));
            let agree = (before - after).abs() <= 1e-7 * (1.0 + before.abs());
            assert!(agree || total.is_doubtful, "{original} is {before} but {changed} is {after} at {point:?}");
            !total.is_doubtful
        };
        (0..6).filter(|_| is_compared()).count()
    }
}

fn atoms() -> Atoms {
    Atoms::new(&Budget::steps(20_000))
}

#[test]
fn the_normal_form_keeps_values() {
    let (mut random, mut compared) = (Random(1), 0);
    for _ in 0..2000 {
        let (original, atoms) = (random.expr(3), atoms());
        if let Ok(normal) = atoms.normal(&original) {
            compared += random.compare(&original, &atoms.expr(&normal));
        }
    }
    assert!(compared > 10_000, "only {compared} values were compared");
}

#[test]
fn substitution_in_a_normal_form_captures_nothing() {
    let (mut random, mut compared) = (Random(2), 0);
    for _ in 0..500 {
        let (original, atoms) = (random.expr(3), atoms());
        let (letter, value) = (Name::from(random.pick(&LETTERS)), Expr::letter(random.pick(&LETTERS)));
        // A sum of the one term at `floor(value)` binds the letter without any substitution.
        let whole = Expr::call(Function::Floor, [value]);
        let bound = Expr::fold(FoldKind::Sum, &letter, &whole, &whole, &original);
        if let Ok(changed) = atoms.normal(&original).and_then(|normal| atoms.substitute(&normal, &[(letter, whole)])) {
            compared += random.compare(&bound, &atoms.expr(&changed));
        }
    }
    assert!(compared > 2500, "only {compared} values were compared");
}

#[test]
fn equal_things_have_one_normal_form() {
    for equation in [
        "1/(1/x) = x",
        "1/(-2*x*(y+1)^2) = -(1/x)*(1/(y+1))^2/2",
        "(x*(y+1))^(-2) = (1/x)^2*(1/(y+1))^2",
        "1/(1 - x) = -1/(x - 1)",
        "12^(n+1) = 12*(2^n)^2*3^n",
        "(2/3)^n = 2^n/3^n",
        "exp(x + y) = exp(x)*exp(y)",
        "(-1)^(n+1) = -(-1)^n",
        "(-1)^(10^30 + 1) + 0^(1/2) + 1^x = 0",
        "x^(3/2) = sqrt(x)^3",
        "floor(x + 3) = floor(x) + 3",
        "abs(2 - 2x) = 2*abs(x - 1)",
        "sin(-x) + cos(-x) + arctan(-x) + cos(0) + ln(1) = cos(x) - sin(x) - arctan(x) + 1",
        "binomial(x, 2) + binomial(x, -1) + (-1)! + fib(10) = x*(x-1)/2 + 55",
        "sum(k*x, k = 1..3) + prod(k, k = n..n-1) + sum(0, k = 1..n) = 6x + 1",
        "sum(sum(j*k, j = 1..k), k = 1..n) = sum(sum(k*l, k = 1..l), l = 1..n)",
        "sum(k + sum(j, j = 1..2), k = 1..n) = sum(j + 3, j = 1..n)",
        "harmonic(n, 2) = sum(1/j^2, j = 1..n)",
        "count(x : 1 < 2, 0 < x, x < n) + count(x : 2 < 1) = count(y : y > 0, n > y)",
    ] {
        assert_eq!(atoms().difference(&statement(equation)), Ok(Poly::ZERO), "{equation}");
    }
}

#[test]
fn things_that_can_differ_do_not() {
    for equation in [
        "x/x = 1",
        "x^(n+1) = x*x^n",
        "(x^2)^(1/2) = x",
        "sqrt(x)^2 = x",
        "0^x = 0",
        "(-1)^(2x) = 1",
        "sum(k, k = x..x) = x",
        "prod(0, k = 1..n) = 0",
        "sum(k, k = 1..n) = prod(k, k = 1..n)",
        "sum(k, k = 1..n) = sum(k, k = 1..inf)",
        "count(x : 1 < 2) = 1",
        "f(x) = g(x)",
    ] {
        assert_ne!(atoms().difference(&statement(equation)).unwrap(), Poly::ZERO, "{equation}");
    }
}

#[test]
fn rewriting_leaves_bound_letters_alone() {
    let atoms = atoms();
    let normal = |text| atoms.normal(&expr(text).substitute(&"z".into(), &Expr::letter("#0"))).unwrap();
    for (before, pattern, value, after) in [
        ("sum(f(k), k = 1..f(z))", "f(z)", "y", "sum(f(k), k = 1..y)"),
        ("sum(f(y), k = f(y)..n)", "f(y)", "z", "sum(f(y), k = z..n)"),
        ("sum(k*f(y), k = 1..n)", "f(y)", "x", "sum(k*x, k = 1..n)"),
        ("count(k : f(k) > 0)", "f(z)", "y", "count(k : f(k) > 0)"),
        ("count(k : f(y) > k)", "f(y)", "z", "count(k : f(y) > k)"),
        ("count(k : f(y) > k)", "f(y)", "x", "count(k : x > k)"),
        ("sum(k*y, k = 1..n)", "y", "z", "sum(k*z, k = 1..n)"),
        ("x^3*y^2 + x", "x*y", "t + 1", "x*(t + 1)^2 + x"),
        ("x + 1", "1", "y", "x + 1"),
    ] {
        let monomial: Monomial = normal(pattern).terms()[0].0.clone();
        assert_eq!(atoms.rewrite(&normal(before), &monomial, &normal(value)), Ok(normal(after)), "{before}");
    }
}

#[test]
fn links_and_their_opposites_say_what_they_should() {
    let (left, right) = (expr("a"), expr("b"));
    for ((relation, a), b) in RELATIONS.into_iter().cartesian_product(SAMPLES).cartesian_product(SAMPLES) {
        let link = Statement::of_link((&left, relation, &right)).unwrap();
        let opposite = link.opposite().unwrap();
        let mut total = Total::at([("a", a), ("b", b)]);
        assert_eq!(total.holds(&link), relates(a, relation, b), "{a} {relation:?} {b}");
        assert_ne!(total.holds(&opposite), relates(a, relation, b), "{a} {relation:?} {b}");
    }
}

#[test]
fn odd_trees_are_refused() {
    let x = expr("x");
    let refused = |odd: Expr, expected| derives(Source::Proved(Statement::that(&odd, Is::Zero)), expected);
    let arity = Fails("a function has the wrong number of arguments");
    refused(Expr::call(Function::Floor, []), arity);
    refused(Expr::call(Function::Gcd, [x.clone()]), arity);
    refused(expr("inf") - expr("inf"), Fails("inf can only end a sum or a product"));
    refused(
        Expr::new(Node::Count(vec![], vec![Chain::new(x.clone(), Relation::Approx, x.clone())])),
        Fails("≈ has no exact meaning"),
    );
    refused(expr("x^(10^30)"), Fails("a polynomial would have a degree above 5000"));
    refused(expr("2^(10^30)"), Fails("a number would have more than 1000000 digits"));
    refused((0..5 * NESTING).fold(x, |inner, _| -inner), TOO_DEEP);
}
