//! The parts, conjugate, modulus and argument of a complex number. Its arithmetic is that of surds.

use super::algebra::simplify::{simplified, simplify};
use super::algebra::trigonometry::exact_value;
use super::working::{Lines, Working};
use crate::explain::Say as Usual;
use crate::output::wording::wording;
use crate::prove;
use crate::terms::shapes::{negated, power, product, root, with_sign};
use crate::terms::tree::{replace, sum_of};
use crate::trusted::expr::{Chain, Expr, Function, Node, Relation};

wording! { Say {
    Modulus: "the modulus of a + bi is √(a² + b²)", "le module de a + bi est √(a² + b²)";
    Conjugate: "change the sign of the imaginary part", "on change le signe de la partie imaginaire";
    ReadOff: "read off the part", "on lit la partie demandée";
    Argument: "the angle from the real axis, in the right quadrant", "l'angle avec l'axe réel, dans le bon quadrant";
    Euler: "Euler's formula", "formule d'Euler";
} }

pub fn work_out(working: &Working, lines: &mut Lines) {
    lines.apply(Say::Euler, |part| {
        let (base, exponent) =
            super::algebra::logarithms::as_power(part).filter(|(_, exponent)| working.is_complex(exponent))?;
        let (real, angle) = parts(working, &exponent).filter(|_| *base.node() == Node::E)?;
        let turn = Expr::call(Function::Cos, [angle.clone()]) + Expr::letter("i") * Expr::call(Function::Sin, [angle]);
        Some(product([working.algebra.tidy(&base.pow(&real)), turn]))
    });
    let is_call = |part: &&Expr| {
        matches!(
            part.node(),
            Node::Call(Function::Abs | Function::Conj | Function::Re | Function::Im | Function::Arg, _)
        )
    };
    while let Some(call) = lines.last.walk().filter(is_call).last().cloned() {
        let (Node::Call(function, arguments), whole) = (call.node(), lines.last.clone()) else { break };
        let mut inner = Lines::new(&arguments[0]);
        simplify(working, &mut inner);
        let Some((a, b)) = parts(working, &inner.last) else { break };
        lines.within(inner, |number| replace(&whole, &call, &Expr::call(*function, [number.clone()])));
        let (value, reason) = match function {
            Function::Abs => (Some(root(power(&a, 2) + power(&b, 2), 2)), Say::Modulus),
            Function::Conj => (Some(sum_of([a, product([negated(&b), Expr::letter("i")])]).clone()), Say::Conjugate),
            Function::Re => (Some(a), Say::ReadOff),
            Function::Im => (Some(b), Say::ReadOff),
            _ => (argument(working, &a, &b), Say::Argument),
        };
        if !value.is_some_and(|value| lines.push(replace(&whole, &call, &value), reason)) {
            break;
        }
    }
    simplify(working, lines);
    if !super::form::Form::Cartesian.holds(&lines.last, &working.budget) && working.is_complex(&lines.last) {
        let claim = working.claim(&Chain::new(lines.last.clone(), Relation::Eq, lines.last.clone()).into());
        let cartesian = prove::cartesian_form(&claim, &lines.last, &working.budget);
        cartesian.into_iter().for_each(|form| lines.settle(form, Usual::Simplify));
    }
}

/// The real and imaginary parts of `a + bi`.
fn parts(working: &Working, number: &Expr) -> Option<(Expr, Expr)> {
    let mut all = working.algebra.coefficients(number, &"i".into()).filter(|all| all.len() <= 2)?;
    all.resize(2, Expr::int(0));
    Some((all[0].clone(), all[1].clone()))
}

fn argument(working: &Working, a: &Expr, b: &Expr) -> Option<Expr> {
    let is = |part: &Expr, relation| working.knows(part, relation, &Expr::int(0));
    let half_turn = with_sign(is(b, Relation::Lt), Expr::new(Node::Pi));
    if is(a, Relation::Eq) {
        return Some(half_turn / Expr::int(2));
    }
    let angle = Expr::call(Function::Arctan, [simplified(working, &(b / a))]);
    let whole = if is(a, Relation::Lt) { half_turn + &angle } else { angle.clone() };
    Some(if b.as_i64() == Some(0) {
        working.algebra.simplest(&replace(&whole, &angle, &exact_value(working, &angle)?))
    } else {
        whole
    })
}
