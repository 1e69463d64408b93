//! Free letters, and substitution that cannot capture.

use std::collections::BTreeSet;

use super::tree::letter_bit;
use super::{Expr, Fold, Look, Name, Node};

impl Expr {
    /// Whether the letter occurs free.
    pub fn mentions(&self, letter: &str) -> bool {
        if self.letter_bits() & letter_bit(letter) == 0 {
            return false;
        }
        match self.node() {
            Node::Letter(name) => **name == *letter,
            Node::Fold(fold) if *fold.index == *letter => fold.low.mentions(letter) || fold.high.mentions(letter),
            Node::Count(names, _) if names.iter().any(|name| **name == *letter) => false,
            node => {
                let mut found = false;
                node.each_child(|child| found = found || child.mentions(letter));
                found
            }
        }
    }

    /// The letters that occur free.
    pub fn letters(&self) -> BTreeSet<Name> {
        let mut found = BTreeSet::new();
        self.collect_letters(&mut Vec::new(), &mut found);
        found
    }

    fn collect_letters<'a>(&'a self, bound: &mut Vec<&'a Name>, found: &mut BTreeSet<Name>) {
        let outside = bound.len();
        match self.node() {
            _ if self.letter_bits() == 0 => {}
            Node::Letter(name) if !bound.contains(&name) => drop(found.insert(name.clone())),
            Node::Fold(fold) => {
                fold.low.collect_letters(bound, found);
                fold.high.collect_letters(bound, found);
                bound.push(&fold.index);
                fold.body.collect_letters(bound, found);
            }
            node => {
                if let Node::Count(names, _) = node {
                    bound.extend(names);
                }
                node.each_child(|child| child.collect_letters(bound, found));
            }
        }
        bound.truncate(outside);
    }

    /// A letter that `is_taken` does not refuse: `wanted` itself, or else a usual index letter.
    pub fn fresh_name(wanted: &str, is_taken: impl Fn(&str) -> bool) -> Name {
        let usual = [wanted, "k", "j", "i", "l"].into_iter().map(String::from);
        let free = usual.chain((1_u64..).map(|number| format!("k_{number}"))).find(|name| !is_taken(name));
        free.unwrap_or_default().into()
    }

    pub fn substitute(&self, letter: &Name, value: &Expr) -> Expr {
        self.substitute_all(&[(letter.clone(), value.clone())])
    }

    /// Replaces free letters, all at once. A bound letter is renamed where it would capture part of a value.
    pub fn substitute_all(&self, values: &[(Name, Expr)]) -> Expr {
        if values.iter().all(|(name, _)| self.letter_bits() & letter_bit(name) == 0) {
            return self.clone();
        }
        let node = match self.node() {
            Node::Letter(letter) => {
                return values.iter().find(|(name, _)| name == letter).map_or(self, |(_, value)| value).clone();
            }
            Node::Fold(fold) => {
                let (names, inner) = under_binders(std::slice::from_ref(&fold.index), &[&fold.body], values);
                let (low, high) = (fold.low.substitute_all(values), fold.high.substitute_all(values));
                let body = fold.body.substitute_all(&inner);
                Node::Fold(Fold { kind: fold.kind, index: names[0].clone(), low, high, body })
            }
            Node::Count(names, conditions) => {
                let (names, inner) = under_binders(names, &self.children(), values);
                Node::Count(
                    names,
                    conditions.iter().map(|chain| chain.map(|side| side.substitute_all(&inner))).collect(),
                )
            }
            _ => self.node().map_children(|child| child.substitute_all(values)),
        };
        let look = match self.look() {
            Look::Dots { leading, trailing } => {
                let shown = |terms: &[Expr]| terms.iter().map(|term| term.substitute_all(values)).collect();
                Look::Dots { leading: shown(leading), trailing: shown(trailing) }
            }
            look => look.clone(),
        };
        Expr::written(node, look)
    }

    /// Rebuilds the expression with changed children. It takes no care over bound letters.
    pub fn map_children(&self, change: impl FnMut(&Expr) -> Expr) -> Expr {
        let node = self.node().map_children(change);
        match self.look() {
            _ if node == *self.node() && self.depth() == 1 => self.clone(),
            Look::Dots { .. } if node != *self.node() => Expr::new(node),
            look => Expr::written(node, look.clone()),
        }
    }
}

/// The names that some binders get, and the substitution to make in their scope.
fn under_binders(names: &[Name], scope: &[&Expr], values: &[(Name, Expr)]) -> (Vec<Name>, Vec<(Name, Expr)>) {
    let occurs = |name: &str| scope.iter().any(|part| part.mentions(name));
    let mut inner: Vec<_> = values.iter().filter(|(name, _)| !names.contains(name) && occurs(name)).cloned().collect();
    let mut renamed = names.to_vec();
    for (position, name) in names.iter().enumerate() {
        let arrives = |letter: &str| inner.iter().any(|(_, value)| value.mentions(letter));
        if arrives(name) {
            let is_binder = |letter: &str| names.iter().chain(&renamed).any(|binder| **binder == *letter);
            let fresh = Expr::fresh_name(name, |letter| arrives(letter) || occurs(letter) || is_binder(letter));
            inner.push((name.clone(), Expr::from(&fresh)));
            renamed[position] = fresh;
        }
    }
    (renamed, inner)
}

impl Node {
    fn map_children(&self, mut change: impl FnMut(&Expr) -> Expr) -> Node {
        match self {
            Self::Number(_) | Self::Letter(_) | Self::Pi | Self::E | Self::Infinity => self.clone(),
            Self::Add(terms) => Self::Add(terms.iter().map(change).collect()),
            Self::Neg(inner) => Self::Neg(change(inner)),
            Self::Mul(factors) => Self::Mul(factors.iter().map(change).collect()),
            Self::Div(top, bottom) => Self::Div(change(top), change(bottom)),
            Self::Pow(base, exponent) => Self::Pow(change(base), change(exponent)),
            Self::Call(function, arguments) => Self::Call(*function, arguments.iter().map(change).collect()),
            Self::Apply(name, arguments) => Self::Apply(name.clone(), arguments.iter().map(change).collect()),
            Self::Fold(fold) => {
                let (low, high, body) = (change(&fold.low), change(&fold.high), change(&fold.body));
                Self::Fold(Fold { kind: fold.kind, index: fold.index.clone(), low, high, body })
            }
            Self::Count(names, conditions) => {
                Self::Count(names.clone(), conditions.iter().map(|chain| chain.map(&mut change)).collect())
            }
        }
    }
}
