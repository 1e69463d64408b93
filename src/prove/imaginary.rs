//! A free `i` may have been meant as √−1. Floats here can only turn a refutation into `unknown`.

use num_complex::Complex64;

use crate::trusted::algebra::Rational;
use crate::trusted::budget::Budget;
use crate::trusted::expr::{Claim, Definition, Expr, FoldKind, Function, Node, Point, Relation};
use crate::trusted::kernel::{Kernel, Refutation, evaluate};

const TOLERANCE: f64 = 1e-9;

/// Whether the failing link would hold at the counterexample if `i`, which no condition names, were √−1.
pub(super) fn may_be_complex(stated: &Claim, refutation: &Refutation, budget: &Budget) -> bool {
    let is_free = refutation.at().contains_key("i")
        && !stated.conditions.iter().any(|condition| condition.letters().contains("i"));
    let holds = || {
        let (left, relation, right) = stated.statement.links().nth(refutation.link())?;
        let definitions = Kernel::new(&stated.definitions, budget).ok()?.definitions;
        let (left, right) = (definitions.expand(left).ok()?, definitions.expand(right).ok()?);
        // A recursion is not followed with complex numbers, so it gets the benefit of the doubt.
        let recurs = left.walk().chain(right.walk()).any(|part| matches!(part.node(), Node::Apply(..)));
        if recurs && stated.definitions.iter().any(|definition| definition.parameters().contains("i")) {
            return Some(true);
        }
        let [left, right] = [left, right].map(|side| value(&side, &stated.definitions, refutation.at(), budget));
        Some(relates(left?, relation, right?))
    };
    is_free && holds() == Some(true)
}

fn relates(left: Complex64, relation: Relation, right: Complex64) -> bool {
    let margin = TOLERANCE * (1.0 + left.norm());
    let is_equal = (left - right).norm() <= margin;
    let are_real = left.im.abs() <= margin && right.im.abs() <= margin;
    match relation {
        Relation::Ne => !is_equal,
        Relation::Lt | Relation::Le if are_real => {
            left.re <= right.re + margin && (!is_equal || relation == Relation::Le)
        }
        Relation::Gt | Relation::Ge => relates(right, relation.mirrored(), left),
        Relation::Lt => false,
        _ => is_equal,
    }
}

/// None where `i` stands in a place that only an integer can have.
fn value(expr: &Expr, definitions: &[Definition], at: &Point, budget: &Budget) -> Option<Complex64> {
    budget.spend(1).ok()?;
    let real = |expr: &Expr| {
        evaluate(expr, definitions, at, 64, budget)
            .ok()
            .filter(|_| !expr.mentions("i"))
            .map(|value| value.low().clone())
    };
    if !expr.mentions("i")
        && let Some(real) = real(expr)
    {
        return Some(real.to_f64().into());
    }
    let of = |part: &Expr| value(part, definitions, at, budget);
    match expr.node() {
        Node::Letter(_) => Some(Complex64::i()),
        Node::Add(terms) => terms.iter().map(of).sum(),
        Node::Mul(factors) => factors.iter().map(of).product(),
        Node::Neg(inner) => Some(Complex64::default() - of(inner)?),
        Node::Div(top, bottom) => Some(of(top)? / of(bottom)?),
        Node::Pow(base, exponent) => Some(of(base)?.powc(of(exponent)?)),
        Node::Call(function, arguments) => of(arguments.first()?).and_then(|z| match function {
            Function::Sqrt => Some(z.sqrt()),
            Function::Exp => Some(z.exp()),
            Function::Ln => Some(z.ln()),
            Function::Sin => Some(z.sin()),
            Function::Cos => Some(z.cos()),
            Function::Tan => Some(z.tan()),
            Function::Arctan => Some(z.atan()),
            Function::Abs => Some(z.norm().into()),
            _ => None,
        }),
        Node::Fold(fold) => {
            let indices = real(&fold.low)?.to_i64()?..=real(&fold.high)?.to_i64()?;
            let terms = indices.map(|index| of(&fold.term(&Expr::number(&Rational::from(index)))));
            if fold.kind == FoldKind::Sum { terms.sum() } else { terms.product() }
        }
        _ => None,
    }
}
