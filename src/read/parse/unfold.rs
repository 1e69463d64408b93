//! What defined names stand for. A derivative of `y` must see the `x` that `y = sin x` hides.

use super::Parser;
use crate::read::{ErrorKind, Result};
use crate::trusted::expr::{Definition, Expr, Name, Node};

/// Definitions that may be put into one expression, and the nodes that it may grow to.
const UNFOLDINGS: usize = 200;
const UNFOLDED_SIZE: usize = 20_000;

impl Parser<'_> {
    pub(super) fn define(&mut self, definition: Definition) {
        self.note_shape(&definition);
        self.clauses.entry(definition.name.clone()).or_default().push(self.definitions.len());
        self.definitions.push(definition);
    }

    /// The first few clauses that define a name. The text's own hide those of the context.
    pub(super) fn clauses_of(&self, name: &str) -> Vec<&Definition> {
        const FEW: usize = 8;
        match self.clauses.get(name) {
            Some(places) => places.iter().filter_map(|place| self.definitions.get(*place)).take(FEW).collect(),
            None => self.context.definitions.iter().filter(|clause| *clause.name == *name).take(FEW).collect(),
        }
    }

    /// The parameters and the body of a name that has one closed formula. A value has no parameters.
    pub(super) fn closed_formula(&self, name: &str) -> Option<(Vec<Name>, Expr)> {
        let [definition] = self.clauses_of(name)[..] else { return None };
        let recurs = definition.body.has(|part| matches!(part.node(), Node::Apply(applied, _) if **applied == *name));
        let parameters: Option<_> = definition.patterns.iter().map(|pattern| pattern.as_letter().cloned()).collect();
        let is_bound = self.bound.iter().any(|index| **index == *name);
        Some((parameters?, definition.body.clone())).filter(|_| !recurs && !is_bound)
    }

    /// The expression with its closed formulas put in, as far as they depend on the variable, or all with none.
    pub(super) fn unfolded(&self, expr: &Expr, variable: Option<&Name>) -> Result<Expr> {
        if self.definitions.is_empty() && self.context.definitions.is_empty() {
            return Ok(expr.clone());
        }
        self.unfold(expr, variable, &mut UNFOLDINGS.clone()).ok_or_else(|| ErrorKind::TooDeep.at(self.since(0)))
    }

    fn unfold(&self, expr: &Expr, variable: Option<&Name>, left: &mut usize) -> Option<Expr> {
        let mut values = Vec::new();
        let expr = self.without_calls(expr, left)?;
        for letter in expr.letters().into_iter().filter(|letter| Some(letter) != variable) {
            if let Some((_, body)) = self.closed_formula(&letter).filter(|(parameters, _)| parameters.is_empty()) {
                *left = left.checked_sub(1)?;
                let body = self.unfold(&body, variable, left)?;
                values.extend(variable.is_none_or(|variable| body.mentions(variable)).then_some((letter, body)));
            }
        }
        Some(expr.substitute_all(&values)).filter(|whole| whole.size() <= UNFOLDED_SIZE.max(expr.size()))
    }

    fn without_calls(&self, expr: &Expr, left: &mut usize) -> Option<Expr> {
        // Under a binder, a letter of the formula could be captured.
        if !expr.node().binders().is_empty() || !expr.has(|part| matches!(part.node(), Node::Apply(..))) {
            return Some(expr.clone());
        }
        let mut is_too_large = false;
        let inner = expr.map_children(|child| {
            self.without_calls(child, left).unwrap_or_else(|| {
                is_too_large = true;
                child.clone()
            })
        });
        if is_too_large || inner.size() > UNFOLDED_SIZE {
            return None;
        }
        let Node::Apply(name, arguments) = inner.node() else { return Some(inner) };
        let Some((parameters, body)) = self.closed_formula(name).filter(|formula| formula.0.len() == arguments.len())
        else {
            return Some(inner);
        };
        *left = left.checked_sub(1)?;
        let body = self.without_calls(&body, left)?;
        Some(body.substitute_all(&parameters.into_iter().zip(arguments.iter().cloned()).collect::<Vec<_>>()))
    }
}
