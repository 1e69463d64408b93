//! Completing the square.

use crate::exercises::working::{Lines, Working};
use crate::explain::Say as Usual;
use crate::output::wording::{say, wording};
use crate::terms::shapes::{main_letter, negated, power, product};
use crate::terms::tree::{alike, sum_of};
use crate::trusted::expr::{Expr, Name};

wording! { Say {
    TakeOut: "take {0} out of the terms in {1}", "on met {0} en facteur dans les termes en {1}";
    Halve: "halve the coefficient of {0}, and subtract its square", "on prend la moitié du coefficient de {0}, et on retranche son carré";
    Constants: "collect the constants", "on réduit les constantes";
} }

pub fn complete(working: &Working, lines: &mut Lines) -> Option<()> {
    let letter: Name = main_letter(&lines.last)?;
    let (algebra, x) = (&working.algebra, Expr::from(&letter));
    let [c, b, a] = algebra.coefficients(&lines.last, &letter)?.try_into().ok()?;
    let ordered = sum_of([algebra.product(&a, &power(&x, 2)), algebra.product(&b, &x), c.clone()]);
    if !alike(&ordered, &lines.last) {
        lines.push(ordered, Usual::ExpandAndCollect);
    }
    let half = algebra.simplest(&(&b / (Expr::int(2) * &a)));
    if half.as_i64() == Some(0) {
        return Some(());
    }
    let (square, excess) = (power(&sum_of([x.clone(), half.clone()]), 2), algebra.simplest(&power(&half, 2)));
    let framed = |inside: Expr| sum_of([product([a.clone(), inside]), c.clone()]);
    lines.push(framed(power(&x, 2) + algebra.simplest(&(&b / &a * &x))), say!(TakeOut, &a, &x));
    lines.push(framed(&square - &excess), say!(Halve, &x));
    let (square, excess) = (product([a.clone(), square]), negated(&algebra.product(&a, &excess)));
    lines.push(sum_of([square.clone(), excess.clone(), c.clone()]), Usual::MultiplyOut);
    lines.push(sum_of([square, algebra.expanded(&(excess + c))]), Say::Constants);
    Some(())
}
