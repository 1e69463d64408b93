//! One way to understand the names in a formula.

use std::collections::BTreeMap;

use itertools::Itertools;

use crate::trusted::expr::{Chain, Claim, Definition, Expr, Function, Look, Name, Node};

/// Nodes that an expression may grow to as definitions are written out in it.
const LARGEST: usize = 20_000;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Meaning {
    /// A built-in sequence, with a number to add to its index.
    Famous(Function, i64),
    /// A formula, which is written out, and the recurrences that it uses.
    Formula(Definition, Vec<Definition>),
    Recurrence(Vec<Definition>),
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Sense {
    pub sequences: BTreeMap<Name, Meaning>,
    pub values: Vec<(Name, Expr)>,
    /// A name whose meaning is unknown, or only likely.
    pub doubt: Option<Name>,
}

pub fn sequences_in(expr: &Expr) -> impl Iterator<Item = &Name> {
    expr.walk().filter_map(|part| if let Node::Apply(name, _) = part.node() { Some(name) } else { None })
}

impl Meaning {
    /// Whether the document's own definition gives the term at these indices by its rule, and not as a first value.
    pub fn computes(&self, indices: &[Expr]) -> bool {
        match self {
            Self::Famous(..) => false,
            Self::Formula(..) => true,
            Self::Recurrence(clauses) => {
                let first = clauses.iter().filter_map(|clause| numeral(&clause.patterns)).max();
                numeral(indices) > first
            }
        }
    }
}

impl Sense {
    pub fn doubt_unless(&mut self, is_certain: bool, name: &Name) {
        if !is_certain {
            self.doubt.get_or_insert_with(|| name.clone());
        }
    }

    pub fn with_sequence(&self, name: &Name, meaning: Meaning) -> Self {
        let mut other = self.clone();
        other.sequences.insert(name.clone(), meaning);
        other
    }

    /// Whether it relies on anything that the formula itself does not say.
    pub fn is_literal(&self) -> bool {
        self.sequences.is_empty() && self.values.is_empty()
    }

    pub fn definitions(&self) -> Vec<Definition> {
        let clauses = self.sequences.values().flat_map(|meaning| match meaning {
            Meaning::Famous(..) => &[][..],
            Meaning::Formula(_, clauses) | Meaning::Recurrence(clauses) => clauses,
        });
        clauses.unique().cloned().collect()
    }

    pub fn claim(&self, chain: &Chain) -> Claim {
        let definitions = self.definitions();
        let statement = chain.map(|side| self.expr(side));
        let is_sequence = |name: &Name| {
            let is_varied = |part: &Expr| matches!(part.node(), Node::Apply(other, indices) if other == name && numeral(indices).is_none());
            definitions.iter().any(|clause| clause.name == *name)
                || statement.sides().flat_map(Expr::walk).any(is_varied)
        };
        Claim {
            statement: statement.map(|side| with_numbered_letters(side, &is_sequence)),
            definitions,
            conditions: Vec::new(),
        }
    }

    pub fn expr(&self, expr: &Expr) -> Expr {
        self.resolved(&self.resolved(expr).substitute_all(&self.values))
    }

    fn resolved(&self, expr: &Expr) -> Expr {
        if sequences_in(expr).all(|name| !self.sequences.contains_key(name)) {
            return expr.clone();
        }
        let inner = expr.map_children(|child| self.resolved(child));
        let Node::Apply(name, indices) = inner.node() else { return inner };
        match (self.sequences.get(name), &indices[..]) {
            (Some(Meaning::Famous(function, shift)), [index]) => {
                Expr::call(*function, [index.plus(*shift)]).with_look(Look::Subscript)
            }
            (Some(Meaning::Formula(clause, _)), _)
                if clause.patterns.len() == indices.len() && inner.size() * clause.body.size() < LARGEST =>
            {
                let letters = clause.patterns.iter().filter_map(Expr::as_letter).cloned();
                clause.body.substitute_all(&letters.zip(indices.iter().cloned()).collect_vec())
            }
            _ => inner,
        }
    }
}

fn numeral(indices: &[Expr]) -> Option<i64> {
    indices.iter().exactly_one().ok()?.as_i64().filter(|index| *index >= 0)
}

/// Where `x_1` belongs to no sequence, it is a letter like any other.
fn with_numbered_letters(expr: &Expr, is_sequence: &dyn Fn(&Name) -> bool) -> Expr {
    if sequences_in(expr).next().is_none() {
        return expr.clone();
    }
    if let (Node::Apply(name, indices), Look::Subscript) = (expr.node(), expr.look())
        && let Some(index) = numeral(indices).filter(|_| !is_sequence(name))
    {
        return Expr::letter(&format!("{name}_{index}"));
    }
    expr.map_children(|child| with_numbered_letters(child, is_sequence))
}
