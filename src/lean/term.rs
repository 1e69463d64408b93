//! Lean terms. Each is an `Int` or a `Rat` by its place, and the tree is exactly the one that Lean elaborates.

use std::fmt::{self, Display, Formatter};
use std::rc::Rc;

use crate::trusted::algebra::Rational;
use crate::trusted::expr::{Expr, FoldKind, Function, Name, Node};

#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct Term(Rc<Form>);

#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) enum Form {
    /// A whole number that is not negative.
    Numeral(Rational),
    Letter(Name),
    /// An `Int` as a `Rat`.
    Cast(Term),
    Neg(Term),
    Binary(Operator, Term, Term),
    Pow(Term, u32),
    /// A power whose exponent is an `Int`.
    IntPow(Term, Term),
    /// A function of one `Int`.
    Call(Callee, Term),
    Binomial(Term, Term),
    Fold(Range, FoldKind, Term),
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Operator {
    Add,
    Sub,
    Mul,
    Div,
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) enum Callee {
    Factorial,
    Fib,
    Lucas,
    Catalan,
    Harmonic(u32),
    Sequence(Name),
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct Range {
    pub index: Name,
    pub low: Term,
    pub high: Term,
}

impl From<Form> for Term {
    fn from(form: Form) -> Self {
        Self(Rc::new(form))
    }
}

impl Term {
    pub fn form(&self) -> &Form {
        &self.0
    }

    pub fn number(value: &Rational) -> Self {
        if !value.is_integer() {
            Self::number(&value.numer().into()).over(&Self::number(&value.denom().into()))
        } else if value.is_negative() {
            Self::number(&-value).negated()
        } else {
            Form::Numeral(value.clone()).into()
        }
    }

    pub fn int(value: i64) -> Self {
        Self::number(&value.into())
    }

    pub fn letter(name: &Name) -> Self {
        Form::Letter(name.clone()).into()
    }

    pub fn cast(&self) -> Self {
        Form::Cast(self.clone()).into()
    }

    pub fn negated(&self) -> Self {
        Form::Neg(self.clone()).into()
    }

    pub fn plus(&self, other: &Self) -> Self {
        Form::Binary(Operator::Add, self.clone(), other.clone()).into()
    }

    pub fn minus(&self, other: &Self) -> Self {
        Form::Binary(Operator::Sub, self.clone(), other.clone()).into()
    }

    pub fn times(&self, other: &Self) -> Self {
        Form::Binary(Operator::Mul, self.clone(), other.clone()).into()
    }

    pub fn over(&self, other: &Self) -> Self {
        Form::Binary(Operator::Div, self.clone(), other.clone()).into()
    }

    pub fn pow(&self, exponent: u32) -> Self {
        if exponent == 1 { self.clone() } else { Form::Pow(self.clone(), exponent).into() }
    }

    pub fn int_pow(&self, exponent: &Self) -> Self {
        Form::IntPow(self.clone(), exponent.clone()).into()
    }

    pub fn call(callee: Callee, argument: &Self) -> Self {
        Form::Call(callee, argument.clone()).into()
    }

    pub fn product(factors: impl IntoIterator<Item = Self>) -> Self {
        factors.into_iter().reduce(|product, factor| product.times(&factor)).unwrap_or_else(|| Self::int(1))
    }

    pub fn children(&self) -> Vec<&Self> {
        match self.form() {
            Form::Numeral(_) | Form::Letter(_) => vec![],
            Form::Cast(inner) | Form::Neg(inner) | Form::Pow(inner, _) | Form::Call(_, inner) => vec![inner],
            Form::Binary(_, left, right) | Form::IntPow(left, right) | Form::Binomial(left, right) => vec![left, right],
            Form::Fold(range, _, body) => vec![&range.low, &range.high, body],
        }
    }

    /// Whether this term, or one below it, is as wanted.
    pub fn has(&self, is_wanted: &dyn Fn(&Form) -> bool) -> bool {
        is_wanted(self.form()) || self.children().into_iter().any(|child| child.has(is_wanted))
    }

    pub fn mentions(&self, letter: &Name) -> bool {
        self.has(&|form| matches!(form, Form::Letter(name) if name == letter))
    }

    /// No free letter ever has the name of an index, so nothing can be captured.
    pub fn with(&self, letter: &Name, value: &Self) -> Self {
        let put = |term: &Self| term.with(letter, value);
        Self::from(match self.form() {
            Form::Letter(name) if name == letter => return value.clone(),
            Form::Numeral(_) | Form::Letter(_) => return self.clone(),
            Form::Cast(inner) => Form::Cast(put(inner)),
            Form::Neg(inner) => Form::Neg(put(inner)),
            Form::Binary(operator, left, right) => Form::Binary(*operator, put(left), put(right)),
            Form::Pow(base, exponent) => Form::Pow(put(base), *exponent),
            Form::IntPow(base, exponent) => Form::IntPow(put(base), put(exponent)),
            Form::Call(callee, argument) => Form::Call(callee.clone(), put(argument)),
            Form::Binomial(upper, lower) => Form::Binomial(put(upper), put(lower)),
            Form::Fold(Range { index, low, high }, kind, body) => {
                let range = Range { index: index.clone(), low: put(low), high: put(high) };
                Form::Fold(range, *kind, if index == letter { body.clone() } else { put(body) })
            }
        })
    }

    /// The same value as an expression, for the search.
    pub fn expr(&self) -> Expr {
        match self.form() {
            Form::Numeral(value) => Expr::number(value),
            Form::Letter(name) => name.into(),
            Form::Cast(inner) => inner.expr(),
            Form::Neg(inner) => -inner.expr(),
            Form::Binary(Operator::Add, left, right) => left.expr() + right.expr(),
            Form::Binary(Operator::Sub, left, right) => left.expr() - right.expr(),
            Form::Binary(Operator::Mul, left, right) => left.expr() * right.expr(),
            Form::Binary(Operator::Div, left, right) => left.expr() / right.expr(),
            Form::Pow(base, exponent) => base.expr().pow(&Expr::int((*exponent).into())),
            Form::IntPow(base, exponent) => base.expr().pow(&exponent.expr()),
            Form::Call(callee, argument) => match callee {
                Callee::Factorial => argument.expr().factorial(),
                Callee::Fib => Expr::call(Function::Fib, [argument.expr()]),
                Callee::Lucas => Expr::call(Function::Lucas, [argument.expr()]),
                Callee::Catalan => Expr::call(Function::Catalan, [argument.expr()]),
                Callee::Harmonic(order) => {
                    Expr::call(Function::Harmonic, [argument.expr(), Expr::int((*order).into())])
                }
                Callee::Sequence(name) => Expr::new(Node::Apply(name.clone(), vec![argument.expr()])),
            },
            Form::Binomial(upper, lower) => Expr::call(Function::Binomial, [upper.expr(), lower.expr()]),
            Form::Fold(Range { index, low, high }, kind, body) => {
                Expr::fold(*kind, index, &low.expr(), &high.expr(), &body.expr())
            }
        }
    }

    /// The term with its type, if Lean would otherwise take it for a `Nat`.
    pub fn typed(&self, name: &str) -> String {
        if self.shows_its_type() { self.to_string() } else { format!("({self} : {name})") }
    }

    fn shows_its_type(&self) -> bool {
        match self.form() {
            Form::Numeral(_) => false,
            Form::Neg(inner) | Form::Pow(inner, _) => inner.shows_its_type(),
            Form::Binary(_, left, right) => left.shows_its_type() || right.shows_its_type(),
            _ => true,
        }
    }

    /// The term as an argument.
    pub fn closed(&self) -> String {
        self.at(Grip::Closed)
    }

    fn at(&self, needed: Grip) -> String {
        if self.grip() < needed { format!("({self})") } else { self.to_string() }
    }

    fn typed_at(&self, needed: Grip, name: &str) -> String {
        if self.shows_its_type() { self.at(needed) } else { self.typed(name) }
    }

    fn grip(&self) -> Grip {
        match self.form() {
            Form::Binary(Operator::Add | Operator::Sub, ..) | Form::Neg(_) => Grip::Sum,
            Form::Binary(..) => Grip::Product,
            Form::Pow(..) | Form::IntPow(..) => Grip::Power,
            Form::Call(..) | Form::Binomial(..) | Form::Fold(..) => Grip::Application,
            Form::Numeral(_) | Form::Letter(_) | Form::Cast(_) => Grip::Closed,
        }
    }
}

/// How tightly a term holds together, loosest first.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Grip {
    Sum,
    Product,
    Power,
    Application,
    Closed,
}

pub(super) fn fold_word(kind: FoldKind) -> &'static str {
    if kind == FoldKind::Sum { "sum" } else { "prod" }
}

impl Display for Term {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        match self.form() {
            Form::Numeral(value) => write!(out, "{value}"),
            Form::Letter(name) => out.write_str(name),
            Form::Cast(inner) if matches!(inner.form(), Form::Letter(_)) => write!(out, "({inner} : Rat)"),
            Form::Cast(inner) => write!(out, "(({inner} : Int) : Rat)"),
            Form::Neg(inner) => write!(out, "-{}", inner.at(Grip::Application)),
            Form::Binary(operator, left, right) => {
                let (own, sign, next) = match operator {
                    Operator::Add => (Grip::Sum, '+', Grip::Product),
                    Operator::Sub => (Grip::Sum, '-', Grip::Product),
                    Operator::Mul => (Grip::Product, '*', Grip::Power),
                    Operator::Div => (Grip::Product, '/', Grip::Power),
                };
                write!(out, "{} {sign} {}", left.at(own), right.at(next))
            }
            Form::Pow(base, exponent) => write!(out, "{} ^ {exponent}", base.at(Grip::Application)),
            Form::IntPow(base, exponent) => {
                write!(out, "{} ^ {}", base.typed_at(Grip::Application, "Rat"), exponent.typed_at(Grip::Closed, "Int"))
            }
            Form::Call(callee, argument) => match callee {
                Callee::Factorial => write!(out, "factorial {}", argument.closed()),
                Callee::Fib => write!(out, "fib {}", argument.closed()),
                Callee::Lucas => write!(out, "lucas {}", argument.closed()),
                Callee::Catalan => write!(out, "catalan {}", argument.closed()),
                Callee::Harmonic(1) => write!(out, "harmonic {}", argument.closed()),
                Callee::Harmonic(order) => write!(out, "harmonic {} {order}", argument.closed()),
                Callee::Sequence(name) => write!(out, "{name} {}", argument.closed()),
            },
            Form::Binomial(upper, lower) => write!(out, "binomial {} {}", upper.closed(), lower.closed()),
            Form::Fold(Range { index, low, high }, kind, body) => {
                write!(out, "{} {} {} (fun {index} : Int => {body})", fold_word(*kind), low.closed(), high.closed())
            }
        }
    }
}
