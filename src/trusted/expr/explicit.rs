//! The explicit form: the one spelling of a claim that has no second reading.

use std::fmt::{self, Debug, Display, Formatter};

use itertools::Itertools;

use super::{
    Approach, Chain, Claim, Condition, Definition, Expr, FoldKind, Formula, Function, Look, Name, Node, Proposition,
};

/// How tightly an expression holds together, loosest first.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Precedence {
    Sum,
    Product,
    Signed,
    Power,
    Atom,
}

fn precedence(expr: &Expr) -> Precedence {
    match expr.node() {
        Node::Add(_) => Precedence::Sum,
        Node::Mul(_) | Node::Div(..) => Precedence::Product,
        Node::Number(value) if !value.is_integer() && !matches!(expr.look(), Look::Digits(_)) => Precedence::Product,
        Node::Number(value) if value.is_negative() => Precedence::Signed,
        Node::Neg(_) => Precedence::Signed,
        Node::Pow(..) | Node::Call(Function::Factorial, _) => Precedence::Power,
        Node::Number(_) | Node::Letter(_) | Node::Pi | Node::E | Node::Infinity => Precedence::Atom,
        Node::Call(..) | Node::Apply(..) | Node::Fold(_) | Node::Count(..) => Precedence::Atom,
        Node::Matrix(_) | Node::Cases(_) => Precedence::Atom,
        Node::Derivative(_) | Node::Antiderivative(_) | Node::Integral(_) | Node::Limit(_) => Precedence::Atom,
    }
}

/// An expression in a place that needs at least this precedence, bracketed if it has less.
struct At<'a>(Precedence, &'a Expr);

impl Display for At<'_> {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        if precedence(self.1) < self.0 { write!(out, "({})", self.1) } else { write!(out, "{}", self.1) }
    }
}

fn is_numbered(expr: &Expr) -> bool {
    expr.as_letter().is_some_and(|name| name.ends_with(|last: char| last.is_ascii_digit()) && !name.contains('_'))
}

/// The base of a power, given with its exponent.
struct Base<'a>(&'a Expr, &'a Expr);

impl Display for Base<'_> {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        let is_in_doubt = is_numbered(self.0) && !matches!(self.1.node(), Node::Number(_));
        if is_in_doubt { write!(out, "({})", self.0) } else { At(Precedence::Atom, self.0).fmt(out) }
    }
}

/// The left operand of `*` or `/`, which may itself be a quotient but not a second product.
fn leading_factor(factor: &Expr) -> At<'_> {
    At(if matches!(factor.node(), Node::Mul(_)) { Precedence::Signed } else { Precedence::Product }, factor)
}

impl Display for Expr {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        match self.node() {
            Node::Number(value) => match self.look() {
                Look::Digits(digits) if digits.contains('.') && digits.parse().as_ref() == Ok(value) => {
                    write!(out, "{}{digits}", if digits.starts_with('.') { "0" } else { "" })
                }
                Look::Digits(_) if !value.is_integer() => write!(out, "({value})"),
                Look::Digits(_) | Look::Plain | Look::Bracketed => write!(out, "{value}"),
                Look::Dots { .. } | Look::Subscript | Look::Named(..) => write!(out, "{value}"),
            },
            Node::Letter(name) => out.write_str(name),
            Node::Pi => out.write_str("pi"),
            Node::E => out.write_str("e"),
            Node::Infinity => out.write_str("inf"),
            Node::Add(terms) => terms.iter().enumerate().try_for_each(|(position, term)| match position {
                0 => write!(out, "{}", At(Precedence::Product, term)),
                _ if let Node::Neg(inner) = term.node() => write!(out, " - {}", At(Precedence::Product, inner)),
                _ => write!(out, " + {}", At(Precedence::Product, term)),
            }),
            Node::Neg(inner) => write!(out, "-{}", At(Precedence::Power, inner)),
            Node::Mul(factors) => factors.iter().enumerate().try_for_each(|(position, factor)| match position {
                0 => write!(out, "{}", leading_factor(factor)),
                _ => write!(out, "*{}", At(Precedence::Power, factor)),
            }),
            Node::Div(top, bottom) => write!(out, "{}/{}", At(Precedence::Product, top), At(Precedence::Power, bottom)),
            // The digits of a letter such as `x1` would be read as a factor in `x1^n` and in `2^x1`.
            Node::Pow(base, exponent) if is_numbered(exponent) => write!(out, "{}^({exponent})", Base(base, exponent)),
            Node::Pow(base, exponent) => write!(out, "{}^{}", Base(base, exponent), At(Precedence::Atom, exponent)),
            Node::Call(Function::Factorial, arguments) if arguments.len() == 1 => {
                write!(out, "{}!", At(Precedence::Atom, &arguments[0]))
            }
            Node::Call(function, arguments) => write!(out, "{}({})", function.name(), arguments.iter().format(", ")),
            Node::Apply(name, arguments) => write!(out, "{name}({})", arguments.iter().format(", ")),
            Node::Fold(fold) => {
                let word = if fold.kind == FoldKind::Sum { "sum" } else { "prod" };
                write!(out, "{word}({}, {} = {}..{})", fold.body, fold.index, fold.low, fold.high)
            }
            Node::Count(names, conditions) => {
                write!(out, "count({} : {})", names.iter().format(", "), conditions.iter().format(", "))
            }
            Node::Derivative(derivative) => {
                write!(out, "diff({}, {}", derivative.body, Variable(&derivative.variable, &derivative.at))?;
                if derivative.order.as_i64() == Some(1) {
                    write!(out, ")")
                } else {
                    write!(out, ", {})", derivative.order)
                }
            }
            Node::Antiderivative(of) if of.at.as_letter() == Some(&of.variable) => {
                write!(out, "integral({}, {})", of.body, of.variable)
            }
            Node::Antiderivative(of) => write!(out, "integral({}, {}, {})", of.body, of.variable, of.at),
            Node::Integral(of) => write!(out, "integral({}, {} = {}..{})", of.body, of.variable, of.low, of.high),
            Node::Limit(of) => {
                let approach = match of.approach {
                    Approach::Real => "",
                    Approach::FromAbove => "+",
                    Approach::FromBelow => "-",
                    Approach::Integers => ", integer",
                };
                write!(out, "limit({}, {} -> {}{approach})", of.body, of.variable, At(Precedence::Product, &of.to))
            }
            Node::Matrix(rows) => {
                write!(out, "[{}]", rows.iter().map(|row| format!("[{}]", row.iter().format(", "))).format(", "))
            }
            Node::Cases(cases) => {
                let branches = cases.branches.iter().map(|(condition, value)| format!("{condition} : {value}"));
                write!(out, "cases({})", branches.chain(cases.otherwise.iter().map(Expr::to_string)).format(", "))
            }
        }
    }
}

/// The variable of a derivative, with its point unless that is the same letter.
struct Variable<'a>(&'a Name, &'a Expr);

impl Display for Variable<'_> {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        if self.1.as_letter() == Some(self.0) { out.write_str(self.0) } else { write!(out, "{} = {}", self.0, self.1) }
    }
}

impl Formula {
    /// Whether a part of this formula needs brackets: all do but a chain, a constant, and what binds more tightly.
    pub fn brackets(&self, part: &Self) -> bool {
        let precedence = |formula: &Self| match formula {
            Self::Implies(..) | Self::Iff(..) => 0,
            Self::Or(parts) if !parts.is_empty() => 1,
            Self::And(parts) if !parts.is_empty() => 2,
            Self::Chain(_) | Self::And(_) | Self::Or(_) => 3,
        };
        precedence(part) <= precedence(self)
    }
}

impl Display for Formula {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        let part = |part: &Self| if self.brackets(part) { format!("({part})") } else { part.to_string() };
        match self {
            Self::Chain(chain) => write!(out, "{chain}"),
            Self::And(parts) if parts.is_empty() => out.write_str("true"),
            Self::Or(parts) if parts.is_empty() => out.write_str("false"),
            Self::And(parts) => write!(out, "{}", parts.iter().map(part).format(" and ")),
            Self::Or(parts) => write!(out, "{}", parts.iter().map(part).format(" or ")),
            Self::Implies(left, right) => write!(out, "{} => {}", part(left), part(right)),
            Self::Iff(left, right) => write!(out, "{} <=> {}", part(left), part(right)),
        }
    }
}

impl Debug for Expr {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        Display::fmt(self, out)
    }
}

impl Display for Chain {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        write!(out, "{}", self.first)?;
        self.rest.iter().try_for_each(|(relation, side)| write!(out, " {} {side}", relation.sign()))
    }
}

impl Display for Condition {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        match self {
            Self::Holds(chain) => write!(out, "{chain}"),
            Self::Is(name, kind) => write!(out, "{name} {}", kind.word()),
        }
    }
}

impl Display for Definition {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        if self.patterns.is_empty() {
            write!(out, "let {} = {}", self.name, self.body)
        } else {
            write!(out, "let {}({}) = {}", self.name, self.patterns.iter().format(", "), self.body)
        }
    }
}

/// Spells a sequence that has no definition `a_(k)`, since `a(k)` could be a product.
fn with_free_sequences(expr: &Expr, definitions: &[Definition]) -> Expr {
    let is_free = |part: &Expr| {
        part.as_apply().is_some_and(|(name, _)| {
            definitions.iter().all(|definition| definition.name != *name)
                && (matches!(part.look(), Look::Subscript) || (name.len() == 1 && !matches!(&**name, "f" | "g")))
        })
    };
    if !expr.has(is_free) {
        return expr.clone();
    }
    let inner = expr.map_children(|child| with_free_sequences(child, definitions));
    let renamed = |(name, indices): (&Name, &[Expr])| Node::Apply(format!("{name}_").into(), indices.to_vec());
    Expr::new(inner.as_apply().filter(|_| is_free(expr)).map_or_else(|| inner.node().clone(), renamed))
}

impl<S: Proposition> Display for Claim<S> {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        let spelt = |expr: &Expr| with_free_sequences(expr, &self.definitions);
        for definition in &self.definitions {
            write!(out, "{}; ", Definition { body: spelt(&definition.body), ..definition.clone() })?;
        }
        write!(out, "{}", self.statement.map_chains(&mut |chain| chain.map(spelt)))?;
        let conditions = self.conditions.iter().map(|condition| match condition {
            Condition::Holds(chain) => Condition::Holds(chain.map(spelt)),
            Condition::Is(..) => condition.clone(),
        });
        if self.conditions.is_empty() { Ok(()) } else { write!(out, " for {}", conditions.format(", ")) }
    }
}
