//! Statements about total functions, and how the links of a claim become them.

use super::{Is, Rejection, Statement};
use crate::trusted::expr::{Expr, Function, Relation};

impl Statement {
    /// Says it of one expression.
    pub fn that(expr: &Expr, is: Is) -> Self {
        Self { left: expr.clone(), right: Expr::int(0), is }
    }

    pub fn equal(left: &Expr, right: &Expr) -> Self {
        Self { left: left.clone(), right: right.clone(), is: Is::Zero }
    }

    pub fn at_least(left: &Expr, right: &Expr) -> Self {
        Self { is: Is::NonNegative, ..Self::equal(left, right) }
    }

    pub fn above(left: &Expr, right: &Expr) -> Self {
        Self { is: Is::Positive, ..Self::equal(left, right) }
    }

    pub fn differ(left: &Expr, right: &Expr) -> Self {
        Self { is: Is::NonZero, ..Self::equal(left, right) }
    }

    /// What a link says, where its sides are defined. As `mod(b, 0)` is `b`, only 0 is a multiple of 0.
    pub fn of_link((left, relation, right): (&Expr, Relation, &Expr)) -> Result<Self, Rejection> {
        Ok(match relation {
            Relation::Eq => Self::equal(left, right),
            Relation::Ne => Self::differ(left, right),
            Relation::Ge => Self::at_least(left, right),
            Relation::Le => Self::at_least(right, left),
            Relation::Gt => Self::above(left, right),
            Relation::Lt => Self::above(right, left),
            Relation::Divides => Self::that(&Expr::call(Function::Mod, [right.clone(), left.clone()]), Is::Zero),
            Relation::Approx => return Err(Rejection::Malformed("≈ has no exact meaning")),
        })
    }

    pub fn opposite(&self) -> Result<Self, Rejection> {
        Ok(match self.is {
            Is::Zero => Self::differ(&self.left, &self.right),
            Is::NonZero => Self::equal(&self.left, &self.right),
            Is::NonNegative => Self::above(&self.right, &self.left),
            Is::Positive => Self::at_least(&self.right, &self.left),
            Is::Integer => return Err(Rejection::Misapplied("being an integer has no opposite")),
        })
    }

    pub fn map(&self, change: impl Fn(&Expr) -> Expr) -> Self {
        Self { left: change(&self.left), right: change(&self.right), is: self.is }
    }
}
