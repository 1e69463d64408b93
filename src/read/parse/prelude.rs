//! Classical numbers that are given by their recurrences. A claim that names one gets its `let`s.

use crate::trusted::expr::{Claim, Definition, Expr, FoldKind, Formula, Function, Look, Name, Node};

const PRELUDE: &str = "\
    let stirling2(0, 0) = 1; let stirling2(0, k) = 0; \
    let stirling2(n + 1, k) = k*stirling2(n, k) + stirling2(n, k - 1); \
    let stirling1u(0, 0) = 1; let stirling1u(0, k) = 0; \
    let stirling1u(n + 1, k) = n*stirling1u(n, k) + stirling1u(n, k - 1); \
    let bell(0) = 1; let bell(n + 1) = sum(binomial(n, k)*bell(k), k = 0..n); \
    let bernoulli(0) = 1; let bernoulli(n) = -sum(binomial(n + 1, k)*bernoulli(k), k = 0..n - 1)/(n + 1); \
    let subfactorial(0) = 1; let subfactorial(n) = n*subfactorial(n - 1) + (-1)^n; \
    true";

/// A call of one of the prelude's sequences. Its look tells it from a function of the user's with the same name.
pub(super) fn call(name: &'static str, arguments: &[Expr]) -> Expr {
    Expr::written(Node::Apply(name.into(), arguments.to_vec()), Look::Named(name, arguments.to_vec()))
}

pub fn bernoulli_number(index: &Expr) -> Expr {
    call("bernoulli", std::slice::from_ref(index))
}

pub fn is_bernoulli_number(expr: &Expr) -> bool {
    matches!(expr.node(), Node::Apply(name, _) if &**name == "bernoulli")
}

/// `Bₙ(x)`, as a sum over `index`.
pub fn bernoulli_polynomial(n: &Expr, x: &Expr, index: &Name) -> Expr {
    let k = Expr::from(index);
    let term = Expr::call(Function::Binomial, [n.clone(), k.clone()]) * bernoulli_number(&(n - &k)) * x.pow(&k);
    Expr::fold(FoldKind::Sum, index, &Expr::int(0), n, &term)
}

/// The clauses that these expressions call.
pub(super) fn needed_by<'a>(exprs: impl IntoIterator<Item = &'a Expr>) -> Vec<Definition> {
    let calls = exprs.into_iter().flat_map(Expr::walk).filter(|part| matches!(part.look(), Look::Named(..)));
    let names: Vec<_> =
        calls.filter_map(|call| if let Node::Apply(name, _) = call.node() { Some(name) } else { None }).collect();
    if names.is_empty() {
        return Vec::new();
    }
    let clauses = PRELUDE.parse::<Claim<Formula>>().map(|claim| claim.definitions).unwrap_or_default();
    clauses.into_iter().filter(|clause| names.contains(&&clause.name)).collect()
}
