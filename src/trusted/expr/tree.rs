//! Expressions.

use std::cmp::Ordering;
use std::hash::{BuildHasher, Hash, Hasher};
use std::sync::Arc;

use rustc_hash::FxBuildHasher;

use super::{Chain, Function, Scope};
use crate::trusted::algebra::Rational;

/// A letter, or the name of a sequence.
pub type Name = Arc<str>;

/// An immutable expression, cheap to clone. Two are equal when their trees are, whatever their [`Look`].
#[derive(Clone)]
pub struct Expr(Arc<Shared>);

struct Shared {
    node: Node,
    /// Apart, since nearly every node is plain.
    look: Option<Box<Look>>,
    hash: u64,
    /// The [`letter_bit`] of each free letter, so that most searches for a letter end at once. A shared bit may also
    /// be that of a bound letter.
    letter_bits: u64,
    size: u32,
    depth: u32,
}

/// The top of an expression.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Node {
    /// The reader makes no negative numbers here, and only decimals are fractions.
    Number(Rational),
    Letter(Name),
    Pi,
    E,
    /// No value: only a bound of a sum, product or integral, the end of a limit, or what one of those tends to.
    Infinity,
    /// Terms in written order; a subtracted term is a `Neg`.
    Add(Vec<Expr>),
    Neg(Expr),
    Mul(Vec<Expr>),
    Div(Expr, Expr),
    Pow(Expr, Expr),
    Call(Function, Vec<Expr>),
    /// A function given by `let` or, where there is none, any sequence at all.
    Apply(Name, Vec<Expr>),
    Fold(Fold),
    /// The number of integer points that meet every condition.
    Count(Vec<Name>, Vec<Chain>),
    Derivative(Derivative),
    Antiderivative(Antiderivative),
    Integral(Integral),
    Limit(LimitOf),
    /// Rows of entries. A vector is a matrix of one column or one row.
    Matrix(Vec<Vec<Expr>>),
    Cases(Cases),
}

/// The `order`-th derivative of `body` in `variable`, at the point `at`. In `d/dx x²` the point is the free letter `x`,
/// so a value put for `x` goes in after the derivative is taken.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Derivative {
    pub variable: Name,
    pub body: Expr,
    pub order: Expr,
    pub at: Expr,
}

/// `∫ body d(variable)`, as a function of `at`. It has no value: an equation that holds it compares derivatives.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Antiderivative {
    pub variable: Name,
    pub body: Expr,
    pub at: Expr,
}

/// A definite integral. A bound may be `inf` or `-inf`.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Integral {
    pub variable: Name,
    pub body: Expr,
    pub low: Expr,
    pub high: Expr,
}

/// The limit of `body` as `variable` tends to `to`, which may be `inf` or `-inf`.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct LimitOf {
    pub variable: Name,
    pub body: Expr,
    pub to: Expr,
    pub approach: Approach,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Approach {
    /// Through real values, from both sides of a finite point.
    Real,
    FromAbove,
    FromBelow,
    /// Through the integers, as for a sequence.
    Integers,
}

/// The value of the first branch whose condition holds, or else `otherwise`. With neither it is undefined.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cases {
    pub branches: Vec<(Chain, Expr)>,
    pub otherwise: Option<Expr>,
}

/// A sum or product of `body` as `index` runs from `low` to `high`. The index is bound in the body only.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Fold {
    pub kind: FoldKind,
    pub index: Name,
    pub low: Expr,
    pub high: Expr,
    pub body: Expr,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum FoldKind {
    Sum,
    Product,
}

/// How an expression was written. Only printing, and the precision of `≈`, depend on it.
#[derive(Clone, Debug, Default)]
pub enum Look {
    #[default]
    Plain,
    /// In brackets that precedence does not need, as in `(m)(n)`.
    Bracketed,
    /// A number with its digits as typed, ungrouped: `1.50`.
    Digits(Name),
    /// A sum or product written with dots, and the terms that stand before and after them.
    Dots { leading: Vec<Expr>, trailing: Vec<Expr> },
    /// A sequence written with a subscript, as in `F_n` or `a_(k+1)`.
    Subscript,
    /// A call that the tree spells out, such as `sec(x)`, with its arguments. Degrees go by the name `°`, and a
    /// recurring decimal by `…`.
    Named(&'static str, Vec<Expr>),
}

/// The bits that are each for one name, from `A` to `z`. All other names share the rest.
pub(super) const OWN_BITS: u64 = (1 << 58) - 1;

pub(super) fn letter_bit(name: &str) -> u64 {
    match name.as_bytes() {
        [letter @ b'A'..=b'z'] => 1 << (letter - b'A'),
        bytes => 1 << (58 + bytes.last().map_or(0, |last| last % 6)),
    }
}

impl Expr {
    pub fn new(node: Node) -> Self {
        Self::with_boxed_look(node, None)
    }

    pub fn written(node: Node, look: Look) -> Self {
        Self::with_boxed_look(node, (!matches!(look, Look::Plain)).then(|| Box::new(look)))
    }

    fn with_boxed_look(node: Node, look: Option<Box<Look>>) -> Self {
        let mut letter_bits = if let Node::Letter(name) = &node { letter_bit(name) } else { 0 };
        let bound = node.binders().iter().fold(0, |bits, name| bits | letter_bit(name)) & OWN_BITS;
        let (mut size, mut depth) = (1_u32, 1_u32);
        node.each_part(|part, scope| {
            letter_bits |= part.0.letter_bits & if scope == Scope::Inside { !bound } else { u64::MAX };
            size = size.saturating_add(part.0.size);
            depth = depth.max(part.0.depth.saturating_add(1));
        });
        Self(Arc::new(Shared { hash: FxBuildHasher.hash_one(&node), node, look, letter_bits, size, depth }))
    }

    pub fn with_look(&self, look: Look) -> Self {
        Self::written(self.node().clone(), look)
    }

    pub fn node(&self) -> &Node {
        &self.0.node
    }

    pub fn look(&self) -> &Look {
        self.0.look.as_deref().unwrap_or(&Look::Plain)
    }

    /// The number of nodes in the tree.
    pub fn size(&self) -> usize {
        self.0.size as usize
    }

    /// The length of the longest path from the top to a leaf.
    pub fn depth(&self) -> usize {
        self.0.depth as usize
    }

    pub(super) fn letter_bits(&self) -> u64 {
        self.0.letter_bits
    }

    pub fn children(&self) -> Vec<&Expr> {
        let mut children = Vec::new();
        self.node().each_child(|child| children.push(child));
        children
    }

    /// This expression and all below it, outermost first.
    pub fn walk(&self) -> impl Iterator<Item = &Expr> {
        let mut waiting = vec![self];
        std::iter::from_fn(move || {
            let next = waiting.pop()?;
            let first_child = waiting.len();
            next.node().each_child(|child| waiting.push(child));
            waiting[first_child..].reverse();
            Some(next)
        })
    }

    /// Whether the test holds of this expression or of any below it.
    pub fn has(&self, test: impl Fn(&Expr) -> bool) -> bool {
        fn has(expr: &Expr, test: &dyn Fn(&Expr) -> bool) -> bool {
            let mut found = test(expr);
            expr.node().each_child(|child| found = found || has(child, test));
            found
        }
        has(self, &test)
    }

    /// The value of a numeral, a negated numeral or a fraction of numerals.
    pub fn as_number(&self) -> Option<Rational> {
        if let Node::Number(value) = self.node() {
            Some(value.clone())
        } else if let Node::Neg(inner) = self.node() {
            inner.as_number().map(|value| -value)
        } else {
            let Node::Div(top, bottom) = self.node() else { return None };
            Some(top.as_number()? / bottom.as_number().filter(|value| !value.is_zero())?)
        }
    }

    pub fn as_i64(&self) -> Option<i64> {
        self.as_number()?.to_i64()
    }

    pub fn as_letter(&self) -> Option<&Name> {
        if let Node::Letter(name) = self.node() { Some(name) } else { None }
    }

    /// Whether this is a derivative, a definite integral or a limit.
    pub fn is_analytic(&self) -> bool {
        matches!(self.node(), Node::Derivative(_) | Node::Integral(_) | Node::Limit(_))
    }

    pub fn as_fold(&self) -> Option<&Fold> {
        if let Node::Fold(fold) = self.node() { Some(fold) } else { None }
    }

    /// The arguments, if this is a call of `function`.
    pub fn as_call(&self, function: Function) -> Option<&[Expr]> {
        let Node::Call(called, arguments) = self.node() else { return None };
        (*called == function).then_some(arguments)
    }

    /// The name and the arguments, if this is a term of a sequence or a call of a function that is not built in.
    pub fn as_apply(&self) -> Option<(&Name, &[Expr])> {
        if let Node::Apply(name, arguments) = self.node() { Some((name, arguments)) } else { None }
    }
}

impl Fold {
    pub fn is_infinite(&self) -> bool {
        matches!(self.high.node(), Node::Infinity)
    }

    /// The term at one value of the index.
    pub fn term(&self, at: &Expr) -> Expr {
        self.body.substitute(&self.index, at)
    }
}

impl PartialEq for Expr {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0) || (self.0.hash == other.0.hash && self.0.node == other.0.node)
    }
}

impl Eq for Expr {}

impl Hash for Expr {
    fn hash<H: Hasher>(&self, state: &mut H) {
        state.write_u64(self.0.hash);
    }
}

impl Ord for Expr {
    fn cmp(&self, other: &Self) -> Ordering {
        if Arc::ptr_eq(&self.0, &other.0) { Ordering::Equal } else { self.node().cmp(other.node()) }
    }
}

impl PartialOrd for Expr {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}
