//! Goals, and the facts under which they are to be proved.

use std::rc::Rc;

use super::atoms::Shape;
use super::{Is, Kernel, Rejection, Statement, Tendency};
use crate::trusted::algebra::{Monomial, Poly, Rational, Var};
use crate::trusted::expr::{Expr, Function, Name, Node};
use crate::trusted::limits::{Limit, NESTING, WAITING_TERMS};

/// A statement in normal form.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Fact {
    pub poly: Poly,
    pub is: Is,
}

/// What may be assumed. Letters that are not listed as integers are real.
#[derive(Clone, Default)]
pub struct Context {
    pub facts: Rc<[Rc<Fact>]>,
    pub integers: Rc<[Name]>,
    pub(super) induction: Option<Rc<Induction>>,
    /// Set while termination is being proved, when the sequences are not yet known to exist.
    pub(super) before_definitions: bool,
}

/// An induction hypothesis: `conclusion`, wherever `start ≤ letter` is smaller and the hypotheses hold.
pub(super) struct Induction {
    pub letter: Name,
    pub start: Expr,
    pub general: Vec<Name>,
    pub hypotheses: Vec<Statement>,
    pub conclusion: Statement,
}

/// To show `aim` at every point that meets the context.
#[derive(Clone)]
pub struct Goal {
    pub context: Context,
    pub aim: Fact,
    /// The left side as it was written, until a rule changes the aim.
    pub written: Option<Expr>,
    /// Whether the aim is instead that `written`, a series, a count or an analytic atom, has its `tendency`.
    pub is_existence: bool,
    pub tendency: Tendency,
    /// A letter at isolated values of which the aim may fail, until a rule changes the aim.
    pub but_for_isolated: Option<Name>,
}

impl Goal {
    pub fn new(context: &Context, poly: Poly, is: Is) -> Self {
        let (context, aim, tendency) = (context.clone(), Fact { poly, is }, Tendency::Finite);
        Self { context, aim, written: None, is_existence: false, tendency, but_for_isolated: None }
    }

    pub(super) fn tending(context: &Context, expr: &Expr, tendency: Tendency) -> Self {
        Self {
            written: Some(expr.clone()),
            is_existence: true,
            tendency,
            ..Self::new(context, Poly::ZERO, Is::Positive)
        }
    }

    /// Roughly the memory that it takes, in terms and facts.
    pub(super) fn size(&self) -> usize {
        self.aim.poly.terms().len() + self.context.size()
    }
}

impl Context {
    /// The context with only the facts that are kept, by their places.
    pub fn keeping(&self, is_kept: impl Fn(usize, &Fact) -> bool) -> Self {
        let kept = self.facts.iter().enumerate().filter(|(place, fact)| is_kept(*place, fact));
        Self { facts: kept.map(|(_, fact)| fact.clone()).collect(), ..self.clone() }
    }

    pub(super) fn size(&self) -> usize {
        self.facts.len() + self.integers.len()
    }
}

/// Refuses goals of this size in all, if they would fill the memory.
pub(super) fn within_room(size: usize) -> Result<(), Rejection> {
    if size > WAITING_TERMS { Err(Limit::Nesting.into()) } else { Ok(()) }
}

impl Kernel {
    pub fn goal(&self, context: &Context, statement: &Statement) -> Result<Goal, Rejection> {
        let written = (statement.right.as_i64() == Some(0)).then(|| statement.left.clone());
        Ok(Goal { written, ..Goal::new(context, self.atoms.difference(statement)?, statement.is) })
    }

    pub fn goals(&self, context: &Context, statements: &[Statement]) -> Result<Vec<Goal>, Rejection> {
        let mut size = 0;
        let goals = statements.iter().map(|statement| {
            let goal = self.goal(context, statement)?;
            size += goal.size();
            within_room(size).map(|()| goal)
        });
        goals.collect()
    }

    pub fn statement(&self, fact: &Fact) -> Statement {
        Statement::that(&self.atoms.expr(&fact.poly), fact.is)
    }

    /// The context with further facts at its end.
    pub fn assuming(&self, context: &Context, statements: &[Statement]) -> Result<Context, Rejection> {
        let mut context = context.clone();
        for statement in statements {
            let fact = Fact { poly: self.atoms.difference(statement)?, is: statement.is };
            let fact = Rc::new(self.rounded(&context, fact));
            context.facts = context.facts.iter().cloned().chain([fact]).collect();
        }
        Ok(context)
    }

    /// The context with an integer letter that nothing in it, nor in `others`, speaks of.
    pub fn with_new_integer(&self, context: &Context, letter: &Name, others: &[&Expr]) -> Result<Context, Rejection> {
        if self.is_taken(context, letter) || others.iter().any(|other| other.mentions(letter)) {
            return Err(Rejection::Misapplied("the new letter is already in use"));
        }
        Ok(Context { integers: context.integers.iter().chain([letter]).cloned().collect(), ..context.clone() })
    }

    /// The context with a new index between two bounds. The upper one may be `inf`.
    pub fn in_range(&self, context: &Context, index: &Name, low: &Expr, high: &Expr) -> Result<Context, Rejection> {
        let (inner, letter) = (self.with_new_integer(context, index, &[low, high])?, Expr::from(index));
        let bounds = [Statement::at_least(&letter, low), Statement::at_least(high, &letter)];
        self.assuming(&inner, &bounds[..if *high.node() == Node::Infinity { 1 } else { 2 }])
    }

    /// A letter that neither the context nor the expressions use.
    pub fn new_letter(&self, context: &Context, wanted: &str, others: &[&Expr]) -> Name {
        Expr::fresh_name(wanted, |name| self.is_taken(context, name) || others.iter().any(|other| other.mentions(name)))
    }

    fn is_taken(&self, context: &Context, letter: &str) -> bool {
        let in_hypothesis = context.induction.iter().any(|induction| {
            let statements = induction.hypotheses.iter().chain([&induction.conclusion]);
            statements
                .flat_map(|statement| [&statement.left, &statement.right])
                .chain([&induction.start])
                .any(|side| side.mentions(letter))
        });
        in_hypothesis
            || context.integers.iter().any(|name| **name == *letter)
            || context.facts.iter().any(|fact| self.atoms.mentions(&fact.poly, letter))
    }

    pub fn is_integer_atom(&self, context: &Context, var: Var) -> bool {
        let shape = &self.atoms.get(var).shape;
        matches!(shape, Shape::Letter(name) if context.integers.contains(name))
            || matches!(shape, Shape::Call(Function::Floor | Function::Fib | Function::Gcd, _) | Shape::Count)
            || context.facts.iter().any(|fact| fact.is == Is::Integer && fact.poly.as_var() == Some(var))
    }

    /// Whether this is a polynomial in integer atoms that takes integer values, as `n(n+1)/2` does.
    pub fn is_integer(&self, context: &Context, poly: &Poly) -> Result<bool, Rejection> {
        let vars = poly.vars();
        Ok(vars.iter().all(|&var| self.is_integer_atom(context, var)) && self.is_integer_valued(poly, &vars)?)
    }

    /// A polynomial of degree `d` that is an integer at `0, …, d` is one at every integer, by finite differences.
    fn is_integer_valued(&self, poly: &Poly, vars: &[Var]) -> Result<bool, Rejection> {
        if poly.terms().iter().all(|(_, value)| value.is_integer()) {
            return Ok(true);
        }
        let Some((&var, rest)) = vars.split_first().filter(|_| vars.len() <= NESTING) else {
            return Ok(false);
        };
        for value in 0..=poly.degree(var) {
            if !self.is_integer_valued(&poly.substitute(var, &Poly::int(value.into()), &self.atoms.budget())?, rest)? {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// Sharpens a fact about integers: `2n > 3` becomes `n − 2 ≥ 0`, and `2n = 3` becomes `−1 = 0`.
    pub(super) fn rounded(&self, context: &Context, fact: Fact) -> Fact {
        if fact.poly.as_constant().is_some() || !fact.poly.occurrences().all(|var| self.is_integer_atom(context, var)) {
            return fact;
        }
        let is_unit = |(monomial, value): &(Monomial, Rational)| !monomial.is_one() && value.abs().is_one();
        if fact.is == Is::NonNegative
            && fact.poly.terms().iter().all(|(_, value)| value.is_integer())
            && fact.poly.terms().iter().any(is_unit)
        {
            return fact;
        }
        let varying = &fact.poly - Poly::from(fact.poly.constant_term());
        let scale = varying.content().recip();
        let (varying, constant) = (varying.scaled(&scale), fact.poly.constant_term() * scale);
        let (constant, is) = match fact.is {
            Is::NonNegative => (constant.floor(), Is::NonNegative),
            Is::Positive => (constant.ceil() - Rational::ONE, Is::NonNegative),
            Is::Zero if !constant.is_integer() => return Fact { poly: Poly::int(-1), is: Is::Zero },
            Is::Zero | Is::NonZero | Is::Integer => return fact,
        };
        Fact { poly: varying + Poly::from(constant), is }
    }
}
