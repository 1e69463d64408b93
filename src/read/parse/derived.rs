//! Functions that the tree has no node for, spelt out with those that it has. Each keeps its name for printing.

use super::ranges::is_whole;
use super::{Parser, prelude};
use crate::read::lex::{Builtin, Derived};
use crate::read::{Ambiguity, Result, Topic};
use crate::trusted::expr::{Cases, Chain, Expr, FoldKind, Function, Look, Name, Node, Relation};
use crate::trusted::kernel::totient;

fn of(function: Function, argument: &Expr) -> Expr {
    Expr::call(function, [argument.clone()])
}

fn binomial(top: &Expr, bottom: &Expr) -> Expr {
    Expr::call(Function::Binomial, [top.clone(), bottom.clone()])
}

fn sign_of(exponent: &Expr) -> Expr {
    Expr::int(-1).pow(exponent)
}

pub(super) fn logarithm(x: &Expr, base: &Expr) -> Expr {
    if *base.node() == Node::E {
        return of(Function::Ln, x);
    }
    (of(Function::Ln, x) / of(Function::Ln, base)).with_look(Look::Named("log", vec![x.clone(), base.clone()]))
}

/// The function that a power of −1 on a name stands for.
pub(super) fn inverse(function: Builtin) -> Option<Builtin> {
    use Derived::*;
    Some(match function {
        Builtin::Plain(Function::Sin) => Builtin::Plain(Function::Arcsin),
        Builtin::Plain(Function::Cos) => Builtin::Plain(Function::Arccos),
        Builtin::Plain(Function::Tan) => Builtin::Plain(Function::Arctan),
        Builtin::Derived(function) => {
            let inverses = [
                (Sec, Arcsec),
                (Csc, Arccsc),
                (Cot, Arccot),
                (Sinh, Arsinh),
                (Cosh, Arcosh),
                (Tanh, Artanh),
                (Sech, Arsech),
                (Csch, Arcsch),
                (Coth, Arcoth),
            ];
            Builtin::Derived(inverses.into_iter().find(|(direct, _)| *direct == function)?.1)
        }
        _ => return None,
    })
}

/// The trigonometric and hyperbolic functions, and their inverses.
fn elementary(function: Derived, x: &Expr) -> Option<Expr> {
    use Function::{Arccos, Arcsin, Cos, Exp, Ln, Sin, Sqrt};
    let (one, two) = (Expr::int(1), Expr::int(2));
    let (odd, even) = (of(Exp, x) - of(Exp, &-x), of(Exp, x) + of(Exp, &-x));
    let square = x.pow(&two);
    Some(match function {
        Derived::Sec => one / of(Cos, x),
        Derived::Csc => one / of(Sin, x),
        Derived::Cot => of(Cos, x) / of(Sin, x),
        Derived::Arcsec => of(Arccos, &(one / x)),
        Derived::Arccsc => of(Arcsin, &(one / x)),
        Derived::Sinh => odd / two,
        Derived::Cosh => even / two,
        Derived::Tanh => odd / even,
        Derived::Sech => two / even,
        Derived::Csch => two / odd,
        Derived::Coth => even / odd,
        Derived::Arsinh => of(Ln, &(x + of(Sqrt, &(square + one)))),
        Derived::Arcosh => of(Ln, &(x + of(Sqrt, &(square - one)))),
        Derived::Artanh => of(Ln, &((&one + x) / (&one - x))) / two,
        Derived::Arcoth => of(Ln, &((x + &one) / (x - &one))) / two,
        Derived::Arsech => of(Ln, &((&one + of(Sqrt, &(&one - square))) / x)),
        Derived::Arcsch => of(Ln, &(&one / x + of(Sqrt, &(&one / square + &one)))),
        Derived::Cis => of(Cos, x) + Expr::letter("i") * of(Sin, x),
        Derived::Sign => {
            let is = |relation| Chain::new(x.clone(), relation, Expr::int(0));
            let branches = vec![(is(Relation::Gt), one), (is(Relation::Lt), Expr::int(-1))];
            Expr::new(Node::Cases(Cases { branches, otherwise: Some(Expr::int(0)) }))
        }
        _ => return None,
    })
}

/// `x(x + 1)…(x + k − 1)` for any integer `k`. Below zero it is `1/((x − 1)…(x + k))`.
fn rising_both_ways(x: &Expr, k: &Expr, index: &Name) -> Expr {
    let (j, one) = (Expr::from(index), Expr::int(1));
    Expr::fold(FoldKind::Product, index, &one, k, &(x + &j).plus(-1))
        / Expr::fold(FoldKind::Product, index, &one, &-k, &(x - j))
}

impl Parser<'_> {
    /// The call spelt out, or nothing for the wrong number of arguments.
    pub(super) fn derived(&mut self, function: Derived, arguments: &[Expr], start: usize) -> Result<Option<Expr>> {
        let k = self.fresh_index();
        let value = match (function, arguments) {
            (_, [x]) if let Some(value) = elementary(function, x) => {
                self.has_imaginary_root |= function == Derived::Cis;
                value
            }
            (Derived::Arccot, [x]) if self.takes_other(Ambiguity::Branch, start) => {
                of(Function::Arctan, &(Expr::int(1) / x))
            }
            (Derived::Arccot, [x]) => Expr::new(Node::Pi) / Expr::int(2) - of(Function::Arctan, x),
            (Derived::Lcm, [first, rest @ ..]) if (1..=4).contains(&rest.len()) => {
                rest.iter().fold(first.clone(), |so_far, next| self.lcm(&so_far, next, start))
            }
            (Derived::RisingFactorial | Derived::FallingFactorial, [x, count]) => {
                self.check_integer(count, start)?;
                let rises = function == Derived::RisingFactorial;
                if count.as_i64().is_some_and(i64::is_negative)
                    || (count.as_number().is_none() && self.takes_other(Ambiguity::Edge, start))
                {
                    rising_both_ways(&if rises { x.clone() } else { (x - count).plus(1) }, count, &k)
                } else {
                    binomial(&if rises { (x + count).plus(-1) } else { x.clone() }, count) * count.factorial()
                }
            }
            (Derived::Zeta, [s]) => {
                self.check_integer(s, start)?;
                if s.as_i64().is_some_and(|s| s < 2) || s.has(|part| matches!(part.node(), Node::Neg(_))) {
                    return Err(Topic::SpecialValues.at(self.since(start)));
                }
                Expr::fold(
                    FoldKind::Sum,
                    &k,
                    &Expr::int(1),
                    &Expr::new(Node::Infinity),
                    &(Expr::int(1) / Expr::from(&k).pow(s)),
                )
            }
            (Derived::Totient, [n]) => totient(n, &k),
            (Derived::Stirling2, [_, _]) => prelude::call("stirling2", arguments),
            (Derived::UnsignedStirling1, [_, _]) => prelude::call("stirling1u", arguments),
            (Derived::Stirling1, [n, cycles]) => sign_of(&(n - cycles)) * prelude::call("stirling1u", arguments),
            (Derived::Bell, [_]) => prelude::call("bell", arguments),
            (Derived::Derangements, [_]) => prelude::call("subfactorial", arguments),
            (Derived::Bernoulli, [n]) => prelude::bernoulli_number(n),
            (Derived::Bernoulli, [n, x]) => prelude::bernoulli_polynomial(n, x, &k),
            _ => return Ok(None),
        };
        // The other reading of arccot is shown spelt out, or both would print alike.
        let is_rival = function == Derived::Arccot && value.as_call(Function::Arctan).is_some();
        Ok(Some(if is_rival { value } else { value.with_look(Look::Named(function.name(), arguments.to_vec())) }))
    }

    /// Refuses an argument that is not plainly an integer, since spelling the call out would make it one.
    fn check_integer(&self, argument: &Expr, start: usize) -> Result<()> {
        let is_real =
            |letter: &Name| matches!(&**letter, "x" | "y" | "z" | "t" | "s" | "alpha") && !self.bound.contains(letter);
        if is_whole(argument) && !argument.letters().iter().any(is_real) {
            Ok(())
        } else {
            Err(Topic::SpecialValues.at(self.since(start)))
        }
    }

    fn lcm(&mut self, a: &Expr, b: &Expr, start: usize) -> Expr {
        let common = Expr::call(Function::Gcd, [a.clone(), b.clone()]);
        let counts_zero = self.may_be_zero(a, start) && self.may_be_zero(b, start);
        of(Function::Abs, &(a * b))
            / if counts_zero { Expr::call(Function::Max, [common, Expr::int(1)]) } else { common }
    }
}
