//! Identities between Fibonacci and Lucas numbers, by Binet's formulas.

use super::Outcome;
use crate::explain::link::Link;
use crate::explain::rewrite::Move;
use crate::explain::sheet::Sheet;
use crate::explain::wording::{Say, say};
use crate::terms::links::equation;
use crate::terms::tree::{has_call, has_fold, rewritten};
use crate::trusted::expr::{Expr, Function, Node};

/// The largest number that is added to an index.
const LARGEST_OFFSET: i64 = 12;

pub fn write(sheet: &mut Sheet, link: &Link) -> Outcome {
    let has_numbers = link.sides().iter().any(|side| has_call(side, &[Function::Fib, Function::Lucas]));
    let has_surds = link.sides().iter().any(|side| has_call(side, &[Function::Sqrt]));
    (link.is_equation() && has_numbers && !has_surds && !link.sides().into_iter().any(has_fold)).then_some(())?;
    let algebra = sheet.algebra.clone();
    let (root, sign) = (Expr::call(Function::Sqrt, [Expr::int(5)]), Expr::int(-1));
    let values = [Expr::int(1) + &root, Expr::int(1) - &root].map(|top| top / Expr::int(2));
    let (alpha, beta) = (sheet.name(&["alpha", "phi"], &values[0]), sheet.name(&["beta", "psi"], &values[1]));
    let formula = |function: Function, first: Expr, second: Expr| {
        if function == Function::Fib { (first - second) / &root } else { first + second }
    };
    let each = |side: &Expr, change: &dyn Fn(Function, &Expr) -> Option<Expr>| {
        rewritten(side, &mut |part| match part.node() {
            Node::Call(function @ (Function::Fib | Function::Lucas), index) => change(*function, index.first()?),
            _ => None,
        })
    };
    let quoted = |function: Function, index: &Expr| Some(formula(function, alpha.pow(index), beta.pow(index)));
    // In powers of α alone, with coefficients `a + b√5`, equal sides come out the same.
    let in_alpha = |function: Function, index: &Expr| {
        let at_zero =
            index.substitute_all(&index.letters().into_iter().map(|letter| (letter, Expr::int(0))).collect::<Vec<_>>());
        let offset = algebra.constant(&at_zero)?.to_i64().filter(|offset| offset.abs() <= LARGEST_OFFSET)?;
        let (rest, size) = (algebra.index(&index.plus(-offset)), Expr::int(offset.abs()));
        let [first, second] =
            if offset < 0 { [-&values[1], -&values[0]] } else { values.clone() }.map(|base| base.pow(&size));
        let (first, second) = (first * alpha.pow(&rest), second * sign.pow(&rest) / alpha.pow(&rest));
        Some(if function == Function::Fib { (first - second) * &root / Expr::int(5) } else { first + second })
    };
    algebra.equal(&each(&link.left, &in_alpha), &each(&link.right, &in_alpha)).then_some(())?;
    let common = algebra.expanded(&each(&link.left, &in_alpha));

    let product = equation(&(&alpha * &beta), &sign);
    sheet.assert(say!(GoldenRatio, equation(&alpha, &values[0]), equation(&beta, &values[1]), &product), &product)?;
    let n = Expr::from(sheet.scope.integers.iter().next_back()?);
    for function in [Function::Fib, Function::Lucas]
        .into_iter()
        .filter(|function| link.sides().iter().any(|side| has_call(side, &[*function])))
    {
        sheet.equate(&Expr::call(function, [n.clone()]), &quoted(function, &n)?, say!(Nothing))?;
    }
    for (side, label) in link.sides().into_iter().zip(sheet.labels(link)) {
        let moves = [
            Move::equal(each(side, &quoted), say!(Binet)),
            Move::equal(common.clone(), say!(ExpandWith, equation(&beta, &(&sign / &alpha)))),
        ];
        sheet.chain(Some(label), side, &moves)?;
    }
    Some(say!(Hence))
}
