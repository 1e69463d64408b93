//! Sums over the divisors of a number, and Euler's `φ`.

use super::laws::{Instance, UNFIT, whole};
use super::sources::finite;
use super::{Law, Statement};
use crate::trusted::expr::{Cases, Chain, Expr, Fold, FoldKind, Function, Name, Node, Relation};

/// Primes are checked by trial division, up to this one.
const LARGEST_PRIME: i64 = 1_000_000;

/// `φ(n)`: how many of `1, …, |n|` are prime to `n`. The index must not be free in `n`.
pub fn totient(n: &Expr, index: &Name) -> Expr {
    let (k, size) = (Expr::from(index), Expr::call(Function::Abs, [n.clone()]));
    let range = Chain { first: Expr::int(1), rest: vec![(Relation::Le, k.clone()), (Relation::Le, size)] };
    let coprime = Chain::new(Expr::call(Function::Gcd, [k, n.clone()]), Relation::Eq, Expr::int(1));
    Expr::new(Node::Count(vec![index.clone()], vec![range, coprime]))
}

/// The sum or product of `term` over the positive divisors of `n`, in which the index must not be free.
pub fn over_divisors(kind: FoldKind, index: &Name, n: &Expr, term: &Expr) -> Expr {
    let branches = vec![(Chain::new(index.into(), Relation::Divides, n.clone()), term.clone())];
    let otherwise = Some(Expr::int((kind == FoldKind::Product).into()));
    Expr::fold(kind, index, &Expr::int(1), n, &Expr::new(Node::Cases(Cases { branches, otherwise })))
}

/// A law about a sum takes any `Σ f(d)` up to `n`, which gives it both `f` and `n`.
pub(super) fn divisor_law(law: Law, arguments: &[Expr]) -> Instance {
    let is_taken = |name: &str| arguments.iter().any(|argument| argument.mentions(name));
    let index = Expr::fresh_name("d", is_taken);
    let other = Expr::fresh_name("k", |name| is_taken(name) || name == &*index);
    let (d, k, one) = (Expr::from(&index), Expr::from(&other), Expr::int(1));
    let (phi, gcd) =
        (|n: &Expr| totient(n, &other), |a: &Expr, b: &Expr| Expr::call(Function::Gcd, [a.clone(), b.clone()]));
    let counting = |n: &Expr| vec![whole(n), Statement::at_least(n, &one)];
    let (premises, left, right) = match (law, arguments) {
        (Law::TotientPositive, [n]) => return Ok((counting(n), Statement::at_least(&phi(n), &one))),
        (Law::TotientEven, [n]) => (vec![], phi(&-n), phi(n)),
        (Law::TotientOfProduct, [m, n, g]) => {
            let premises = [counting(m), counting(n), vec![Statement::equal(g, &gcd(m, n))]].concat();
            (premises, phi(&(m * n)) * phi(g), phi(m) * phi(n) * g)
        }
        (Law::TotientOfPrimePower, [p, m]) if p.as_i64().is_some_and(is_prime) => {
            (counting(m), phi(&p.pow(m)), p.pow(&m.plus(-1)) * p.plus(-1))
        }
        (Law::Euler, [a, n]) => {
            let remainder = Expr::call(Function::Mod, [a.pow(&phi(n)).plus(-1), n.clone()]);
            (vec![Statement::equal(&gcd(a, n), &one)], remainder, Expr::int(0))
        }
        (Law::DivisorPairs | Law::GcdClasses | Law::Multiples | Law::PrimePower, [sum, rest @ ..]) => {
            let fold = finite(sum)?;
            let Fold { kind: FoldKind::Sum, high: n, .. } = fold else { return Err(UNFIT) };
            let up_to = |high: &Expr, term: &Expr| Expr::fold(FoldKind::Sum, &other, &one, high, term);
            let of_divisors = |n: &Expr, term: &Expr| over_divisors(FoldKind::Sum, &index, n, term);
            let (mut premises, f) = (vec![whole(n)], fold.term(&d));
            let (left, right) = match (law, rest) {
                (Law::DivisorPairs, []) => (of_divisors(n, &f), of_divisors(n, &fold.term(&(n / &d)))),
                (Law::GcdClasses, []) => (up_to(n, &fold.term(&gcd(&k, n))), of_divisors(n, &(f * phi(&(n / &d))))),
                (Law::Multiples, []) => {
                    let multiples = Expr::call(Function::Floor, [n / &k]);
                    (up_to(n, &(fold.term(&k) * multiples)), up_to(n, &of_divisors(&k, &f)))
                }
                (Law::PrimePower, [p, m]) if p.as_i64().is_some_and(is_prime) => {
                    premises.extend([whole(m), Statement::equal(n, &p.pow(m))]);
                    (of_divisors(n, &f), Expr::fold(FoldKind::Sum, &other, &Expr::int(0), m, &fold.term(&p.pow(&k))))
                }
                _ => return Err(UNFIT),
            };
            (premises, left, right)
        }
        _ => return Err(UNFIT),
    };
    Ok((premises, Statement::equal(&left, &right)))
}

fn is_prime(p: i64) -> bool {
    (2..=LARGEST_PRIME).contains(&p) && (2..=p.isqrt()).all(|divisor| p % divisor != 0)
}
