//! Series and products with dots.

use std::collections::BTreeSet;

use super::doubt::Choices;
use super::{ErrorKind, Result, Span};
use crate::expr::{Definition, Expr, FoldKind, Function, Kind, Name};

/// One thing in a written sum or product.
pub enum Item {
    Written(Expr),
    Dots { is_subtracted: bool },
}

impl Item {
    pub fn into_written(self) -> Option<Expr> {
        if let Self::Written(expr) = self { Some(expr) } else { None }
    }
}

#[expect(dead_code)]
pub struct Surroundings<'a> {
    pub definitions: &'a [Definition],
    pub letters: &'a BTreeSet<Name>,
    pub parity: Option<Kind>,
    pub span: Span,
}

pub fn read(_: FoldKind, _: Vec<Item>, around: &Surroundings, _: &mut Choices) -> Result<(Vec<Expr>, Option<String>)> {
    Err(ErrorKind::NoRule.at(around.span.clone()))
}

pub fn double_factorial(value: &Expr, index: &Name) -> Expr {
    let high = Expr::call(Function::Ceil, [value / Expr::int(2)]).plus(-1);
    Expr::fold(FoldKind::Product, index, &Expr::int(0), &high, &(value - Expr::int(2) * Expr::from(index)))
}
