//! The claim as a proof sees it: links to reach, and the letter that an induction would be on.

use itertools::Itertools;

use crate::classroom::proof::script::Statement;
use crate::terms::links::{ends, links, lower_bound};
use crate::trusted::expr::{Chain, Expr, Formula, Function, Name, Node, Relation};
use crate::working::Scope;

#[derive(Clone)]
pub struct Target {
    /// There is at least one.
    pub links: Vec<Chain>,
    /// Whether one of the links is enough.
    pub is_any: bool,
    pub letter: Option<Name>,
    /// Its first value, if it has one.
    pub start: Option<i64>,
    /// The step from one value to the next: 2 for a claim about odd or even numbers.
    pub stride: i64,
    /// How many earlier terms the sequences of the question need for the next one.
    pub order: i64,
}

impl Target {
    /// None for a statement that is more than links joined by one of `and` and `or`.
    pub fn new(statement: &Formula, scope: &Scope, script: &[Statement]) -> Option<Self> {
        let (parts, is_any) = match statement {
            Formula::And(parts) => (parts.as_slice(), false),
            Formula::Or(parts) => (parts.as_slice(), true),
            _ => (std::slice::from_ref(statement), false),
        };
        let chains: Vec<_> = parts.iter().map(Formula::as_chain).collect::<Option<_>>()?;
        let links = chains.into_iter().flat_map(links).collect_vec();
        let is_counted = |letter: &&Name| {
            scope.kinds.get(*letter).is_some_and(|kind| kind.is_integer())
                && statement.sides().any(|side| side.mentions(letter))
        };
        let named = script.iter().filter_map(|it| Some(it.equation()?.0)).find(is_counted);
        let letter =
            named.or_else(|| scope.kinds.keys().filter(is_counted).min_by_key(|letter| &***letter != "n")).cloned();
        let assumed =
            scope.assumptions.iter().filter_map(Formula::as_chain).flat_map(crate::terms::links::links).collect_vec();
        let start = assumed
            .iter()
            .filter_map(lower_bound)
            .filter(|bound| Some(bound.0) == letter.as_ref())
            .map(|bound| bound.1)
            .max();
        let has_parity = assumed.iter().any(|link| ends(link).1 == Relation::Divides && link.first.as_i64() == Some(2));
        let is_fibonacci = |part: &Expr| matches!(part.node(), Node::Call(Function::Fib | Function::Lucas, _));
        let first_values = scope
            .definitions
            .iter()
            .filter(|clause| !clause.patterns.is_empty() && clause.patterns.iter().all(|it| it.as_i64().is_some()));
        let order = first_values.map(|clause| &clause.name).counts().into_values().max().unwrap_or(1) as i64;
        let order = if statement.sides().flat_map(Expr::walk).any(is_fibonacci) { 2 } else { order };
        (!links.is_empty()).then_some(Self { links, is_any, letter, start, stride: 1 + i64::from(has_parity), order })
    }

    /// The claim at one value of its letter.
    pub fn at(&self, value: &Expr) -> Self {
        let at = |side: &Expr| self.letter.as_ref().map_or(side.clone(), |letter| side.substitute(letter, value));
        Self { links: self.links.iter().map(|link| link.map(at)).collect(), ..self.clone() }
    }

    /// What `LHS` and `RHS` stand for. The left side of a divisibility is the multiple.
    pub fn sides(&self) -> [Expr; 2] {
        match (ends(&self.links[0]), self.links.last().map(ends)) {
            ((divisor, Relation::Divides, multiple), _) => [multiple.clone(), divisor.clone()],
            ((left, ..), last) => [left.clone(), last.map_or(left, |last| last.2).clone()],
        }
    }

    /// What the claim is about.
    pub fn subject(&self) -> Expr {
        let [subject, _] = self.sides();
        subject
    }

    pub fn formula(&self) -> Formula {
        let parts = self.links.iter().cloned().map(Formula::from);
        if self.is_any { Formula::any(parts) } else { Formula::all(parts) }
    }

    /// `n = 3`
    pub fn case(&self, value: i64) -> Chain {
        Chain::new(Expr::letter(self.letter.as_deref().unwrap_or("n")), Relation::Eq, Expr::int(value))
    }
}
