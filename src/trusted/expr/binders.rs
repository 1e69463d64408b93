//! The parts of each kind of node, the letters that it binds, and the parts in which it binds them.

use super::{Antiderivative, Cases, Chain, Derivative, Expr, Fold, Integral, LimitOf, Name, Node};

/// Whether a part lies in the scope of its node's binders: the term of a sum does, and its bounds do not.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Scope {
    Inside,
    Outside,
}

use Scope::{Inside, Outside};

impl Node {
    /// The letters that the top of this node binds.
    pub fn binders(&self) -> &[Name] {
        match self {
            Self::Fold(Fold { index: name, .. })
            | Self::Derivative(Derivative { variable: name, .. })
            | Self::Antiderivative(Antiderivative { variable: name, .. })
            | Self::Integral(Integral { variable: name, .. })
            | Self::Limit(LimitOf { variable: name, .. }) => std::slice::from_ref(name),
            Self::Count(names, _) => names,
            Self::Number(_) | Self::Letter(_) | Self::Pi | Self::E | Self::Infinity => &[],
            Self::Add(_) | Self::Neg(_) | Self::Mul(_) | Self::Div(..) | Self::Pow(..) => &[],
            Self::Call(..) | Self::Apply(..) | Self::Matrix(_) | Self::Cases(_) => &[],
        }
    }

    /// Visits the expressions directly below, each with its place in the scope of [`Node::binders`].
    pub fn each_part<'a>(&'a self, mut visit: impl FnMut(&'a Expr, Scope)) {
        let mut around = |outside: &[&'a Expr], body: Option<&'a Expr>| {
            outside.iter().for_each(|part| visit(part, Outside));
            body.into_iter().for_each(|body| visit(body, Inside));
        };
        match self {
            Self::Number(_) | Self::Letter(_) | Self::Pi | Self::E | Self::Infinity => {}
            Self::Add(parts) | Self::Mul(parts) | Self::Call(_, parts) | Self::Apply(_, parts) => {
                parts.iter().for_each(|part| visit(part, Outside));
            }
            Self::Neg(inner) => visit(inner, Outside),
            Self::Div(left, right) | Self::Pow(left, right) => around(&[left, right], None),
            Self::Fold(Fold { low, high, body, .. }) | Self::Integral(Integral { low, high, body, .. }) => {
                around(&[low, high], Some(body));
            }
            Self::Derivative(Derivative { order, at, body, .. }) => around(&[order, at], Some(body)),
            Self::Antiderivative(Antiderivative { at, body, .. }) => around(&[at], Some(body)),
            Self::Limit(LimitOf { to, body, .. }) => around(&[to], Some(body)),
            Self::Count(_, conditions) => conditions.iter().flat_map(Chain::sides).for_each(|side| visit(side, Inside)),
            Self::Matrix(rows) => rows.iter().flatten().for_each(|entry| visit(entry, Outside)),
            Self::Cases(Cases { branches, otherwise }) => {
                let parts = branches.iter().flat_map(|(condition, value)| condition.sides().chain([value]));
                parts.chain(otherwise).for_each(|part| visit(part, Outside));
            }
        }
    }

    /// Visits the expressions directly below, bound letters and all.
    pub fn each_child<'a>(&'a self, mut visit: impl FnMut(&'a Expr)) {
        self.each_part(|part, _| visit(part));
    }

    /// The same kind of node with these binders, and its parts changed in the order of [`Node::each_part`].
    pub fn rebuilt(&self, binders: &[Name], change: &mut dyn FnMut(&Expr, Scope) -> Expr) -> Self {
        let mut outer = |part: &Expr| change(part, Outside);
        match self {
            Self::Number(_) | Self::Letter(_) | Self::Pi | Self::E | Self::Infinity => self.clone(),
            Self::Add(terms) => Self::Add(terms.iter().map(outer).collect()),
            Self::Neg(inner) => Self::Neg(outer(inner)),
            Self::Mul(factors) => Self::Mul(factors.iter().map(outer).collect()),
            Self::Div(top, bottom) => Self::Div(outer(top), outer(bottom)),
            Self::Pow(base, exponent) => Self::Pow(outer(base), outer(exponent)),
            Self::Call(function, arguments) => Self::Call(*function, arguments.iter().map(outer).collect()),
            Self::Apply(name, arguments) => Self::Apply(name.clone(), arguments.iter().map(outer).collect()),
            Self::Fold(Fold { kind, low, high, body, .. }) => {
                let (low, high, body) = (outer(low), outer(high), change(body, Inside));
                Self::Fold(Fold { kind: *kind, index: binders[0].clone(), low, high, body })
            }
            Self::Count(_, conditions) => {
                let conditions = conditions.iter().map(|chain| chain.map(|side| change(side, Inside)));
                Self::Count(binders.to_vec(), conditions.collect())
            }
            Self::Derivative(Derivative { order, at, body, .. }) => {
                let (order, at, body) = (outer(order), outer(at), change(body, Inside));
                Self::Derivative(Derivative { variable: binders[0].clone(), body, order, at })
            }
            Self::Antiderivative(Antiderivative { at, body, .. }) => {
                let (at, body) = (outer(at), change(body, Inside));
                Self::Antiderivative(Antiderivative { variable: binders[0].clone(), body, at })
            }
            Self::Integral(Integral { low, high, body, .. }) => {
                let (low, high, body) = (outer(low), outer(high), change(body, Inside));
                Self::Integral(Integral { variable: binders[0].clone(), body, low, high })
            }
            Self::Limit(LimitOf { to, approach, body, .. }) => {
                let (to, body) = (outer(to), change(body, Inside));
                Self::Limit(LimitOf { variable: binders[0].clone(), body, to, approach: *approach })
            }
            Self::Matrix(rows) => Self::Matrix(rows.iter().map(|row| row.iter().map(&mut outer).collect()).collect()),
            Self::Cases(Cases { branches, otherwise }) => {
                let branches = branches.iter().map(|(condition, value)| (condition.map(&mut outer), outer(value)));
                Self::Cases(Cases { branches: branches.collect(), otherwise: otherwise.as_ref().map(outer) })
            }
        }
    }
}
