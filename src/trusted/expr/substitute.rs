//! Free letters, and substitution that cannot capture.

use std::collections::BTreeSet;

use super::tree::{OWN_BITS, letter_bit};
use super::{Expr, Look, Name, Node, Scope};

impl Expr {
    /// Whether the letter occurs free.
    pub fn mentions(&self, letter: &str) -> bool {
        let bit = self.letter_bits() & letter_bit(letter);
        bit & OWN_BITS != 0 || (bit != 0 && self.mentions_long_name(letter))
    }

    fn mentions_long_name(&self, letter: &str) -> bool {
        if let Node::Letter(name) = self.node() {
            return **name == *letter;
        }
        let (is_bound, mut found) = (self.node().binders().iter().any(|name| **name == *letter), false);
        self.node().each_part(|part, scope| {
            found = found || (!(is_bound && scope == Scope::Inside) && part.mentions(letter));
        });
        found
    }

    /// Whether no letter occurs free.
    pub fn is_closed(&self) -> bool {
        self.letter_bits() & OWN_BITS == 0 && self.letters().is_empty()
    }

    /// The letters that occur free.
    pub fn letters(&self) -> BTreeSet<Name> {
        let mut found = BTreeSet::new();
        self.add_letters_to(&mut found);
        found
    }

    pub(super) fn add_letters_to(&self, found: &mut BTreeSet<Name>) {
        self.collect_letters(&mut Vec::new(), &mut self.letter_bits(), found);
    }

    /// `sought` has the bits of the letters that may yet be found.
    fn collect_letters<'a>(&'a self, bound: &mut Vec<&'a Name>, sought: &mut u64, found: &mut BTreeSet<Name>) {
        if self.letter_bits() & *sought == 0 {
            return;
        }
        if let Some(name) = self.as_letter().filter(|name| !bound.contains(name)) {
            *sought &= !(self.letter_bits() & OWN_BITS);
            found.insert(name.clone());
        }
        self.node().each_part(|part, scope| {
            let outside = bound.len();
            if scope == Scope::Inside {
                bound.extend(self.node().binders());
            }
            part.collect_letters(bound, sought, found);
            bound.truncate(outside);
        });
    }

    /// The parts in which the top of this expression binds its letters.
    pub fn scope(&self) -> Vec<&Expr> {
        let mut inside = Vec::new();
        self.node().each_part(|part, scope| inside.extend((scope == Scope::Inside).then_some(part)));
        inside
    }

    /// The same expression with other names for the letters that its top binds. None may be free in their scope.
    pub fn with_binders(&self, names: &[Name]) -> Expr {
        let renaming: Vec<_> = self.node().binders().iter().cloned().zip(names.iter().map(Expr::from)).collect();
        Expr::new(self.node().rebuilt(names, &mut |part, scope| match scope {
            Scope::Inside => part.substitute_all(&renaming),
            Scope::Outside => part.clone(),
        }))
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
        if let Node::Letter(letter) = self.node() {
            return values.iter().find(|(name, _)| name == letter).map_or(self, |(_, value)| value).clone();
        }
        let (names, inner) = match self.node().binders() {
            [] => Default::default(),
            names => under_binders(names, &self.scope(), values),
        };
        let node = self.node().rebuilt(&names, &mut |part, scope| match scope {
            Scope::Inside if !names.is_empty() => part.substitute_all(&inner),
            Scope::Inside | Scope::Outside => part.substitute_all(values),
        });
        let shown = |terms: &[Expr]| terms.iter().map(|term| term.substitute_all(values)).collect();
        let look = match self.look() {
            Look::Dots { leading, trailing } => Look::Dots { leading: shown(leading), trailing: shown(trailing) },
            Look::Named(name, arguments) => Look::Named(name, shown(arguments)),
            look @ (Look::Plain | Look::Bracketed | Look::Digits(_) | Look::Subscript) => look.clone(),
        };
        Expr::written(node, look)
    }

    /// Rebuilds the expression with changed children. It takes no care over bound letters.
    pub fn map_children(&self, mut change: impl FnMut(&Expr) -> Expr) -> Expr {
        self.with_children(&mut change)
    }

    // Not generic, so that it is compiled once.
    fn with_children(&self, change: &mut dyn FnMut(&Expr) -> Expr) -> Expr {
        let node = self.node().rebuilt(self.node().binders(), &mut |child, _| change(child));
        if self.depth() == 1 {
            self.clone()
        } else if matches!(self.look(), Look::Dots { .. } | Look::Named(..)) && node != *self.node() {
            Expr::new(node)
        } else {
            Expr::written(node, self.look().clone())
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
