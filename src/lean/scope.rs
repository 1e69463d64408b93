//! One block of a Lean proof: what is known in it, and the `have` lines written so far.
//!
//! Each line is one lemma of the prelude, whose side conditions have been checked here. So Lean has nothing to search for.

use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;
use std::fmt::{self, Display, Formatter};

use itertools::Itertools;
use rustc_hash::{FxHashMap, FxHashSet};

use super::term::{Form, Operator, Range, Term};
use crate::cas::cone;
use crate::trusted::algebra::{Monomial, Poly, Rational, Var};
use crate::trusted::budget::Budget;
use crate::trusted::expr::Name;

/// The text of a Lean proof term: a name, or something in brackets.
pub(super) type Proof = String;

/// The most goals and rewritings that may be open inside one another.
const DEEPEST: usize = 200;

/// What is to be shown of a rational term.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) enum Want {
    Zero,
    NonZero,
    NonNegative,
    Positive,
    MultipleOf(Term),
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct Goal {
    pub want: Want,
    pub term: Term,
}

impl Want {
    pub fn of(&self, term: &Term) -> Goal {
        Goal { want: self.clone(), term: term.clone() }
    }
}

impl Goal {
    pub fn with(&self, letter: &Name, value: &Term) -> Self {
        self.want.of(&self.term.with(letter, value))
    }
}

impl Display for Goal {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        let term = self.term.typed("Rat");
        match &self.want {
            Want::Zero => write!(out, "{term} = 0"),
            Want::NonZero => write!(out, "{term} ≠ 0"),
            Want::NonNegative => write!(out, "0 ≤ {term}"),
            Want::Positive => write!(out, "0 < {term}"),
            Want::MultipleOf(divisor) => write!(out, "Divides {} {}", divisor.closed(), self.term.closed()),
        }
    }
}

/// A sequence that `let` defines: its first values in a row, and `name (letter + shift) = body` after them.
pub(super) struct Recurrence {
    pub name: Name,
    pub firsts: BTreeMap<i64, (Proof, Term)>,
    pub letter: Name,
    pub shift: i64,
    pub body: Term,
    pub step: Proof,
}

impl Recurrence {
    pub fn first_index(&self) -> i64 {
        self.firsts.keys().next().copied().unwrap_or_default()
    }

    /// The first index that the general clause gives.
    pub fn general_from(&self) -> i64 {
        self.first_index() + self.firsts.len() as i64
    }
}

/// What all the blocks of one claim share.
pub(super) struct Shared {
    pub budget: Budget,
    pub recurrences: Vec<Recurrence>,
    atoms: RefCell<Vec<Term>>,
    names: Cell<u32>,
    depth: Cell<usize>,
}

impl Shared {
    pub fn new(budget: Budget) -> Self {
        Self { budget, recurrences: Vec::new(), atoms: RefCell::default(), names: Cell::new(0), depth: Cell::new(0) }
    }

    /// A name with a subscript, which no letter of a claim has.
    pub fn fresh(&self, stem: &str) -> Name {
        self.names.set(self.names.get() + 1);
        let subscript = |digit: char| char::from_u32(u32::from('₀') + digit.to_digit(10)?);
        stem.chars().chain(self.names.get().to_string().chars().filter_map(subscript)).collect::<String>().into()
    }

    pub fn var(&self, atom: &Term) -> Var {
        let mut atoms = self.atoms.borrow_mut();
        let place = atoms.iter().position(|known| known == atom).unwrap_or_else(|| {
            atoms.push(atom.clone());
            atoms.len() - 1
        });
        place as Var
    }

    pub fn atom(&self, var: Var) -> Term {
        self.atoms.borrow()[var as usize].clone()
    }

    pub fn integer_var(&self, letter: &Name) -> Var {
        self.var(&Term::letter(letter).cast())
    }

    /// An `Int` as a linear polynomial in the casts of its letters.
    pub fn linear(&self, integer: &Term) -> Poly {
        match integer.form() {
            Form::Numeral(value) => value.clone().into(),
            Form::Neg(inner) => -self.linear(inner),
            Form::Binary(Operator::Add, left, right) => self.linear(left) + self.linear(right),
            Form::Binary(Operator::Sub, left, right) => self.linear(left) - self.linear(right),
            Form::Binary(Operator::Mul, left, right) => self.linear(left) * self.linear(right),
            _ => Poly::var(self.var(&integer.cast())),
        }
    }

    /// The one way in which a linear polynomial is written as an `Int`.
    pub fn integer_term(&self, linear: &Poly) -> Term {
        written(linear, |var| {
            self.atom(var).children().first().map_or_else(|| self.atom(var), |&letter| letter.clone())
        })
    }

    pub fn term(&self, poly: &Poly) -> Term {
        written(poly, |var| self.atom(var))
    }
}

fn written(poly: &Poly, atom: impl Fn(Var) -> Term) -> Term {
    let size = |monomial: &Monomial, value: &Rational| {
        let coefficient = (!value.abs().is_one()).then(|| Term::number(&value.abs()));
        Term::product(coefficient.into_iter().chain(monomial.powers().iter().map(|&(var, power)| atom(var).pow(power))))
    };
    let terms = poly.terms().iter().sorted_by(|a, b| b.0.cmp(&a.0));
    let sum = terms.fold(None, |sum: Option<Term>, (monomial, value)| {
        Some(match (sum, value.is_negative()) {
            (None, false) => size(monomial, value),
            (None, true) => size(monomial, value).negated(),
            (Some(sum), false) => sum.plus(&size(monomial, value)),
            (Some(sum), true) => sum.minus(&size(monomial, value)),
        })
    });
    sum.unwrap_or_else(|| Term::int(0))
}

/// What a block inherits from those around it.
#[derive(Clone, Default)]
pub(super) struct Known {
    pub integers: Vec<Name>,
    pub reals: Vec<Name>,
    /// Linear polynomials that the hypotheses in `Int` show not to be negative.
    pub bounds: Vec<Poly>,
    /// The other hypotheses, all of which are in `proved`.
    pub facts: Vec<Goal>,
    pub proved: FxHashMap<Goal, Proof>,
    /// A proof that a term equals a simpler one, and that one.
    pub rewrites: FxHashMap<Term, (Proof, Term)>,
    /// For terms that differ only by a number in an index, the least such number met. The others step down to it.
    pub lowest: FxHashMap<(Term, Poly), Rational>,
    /// Counts the changes to the last two, each of which may change a normal form.
    pub revision: usize,
}

pub(super) struct Scope<'a> {
    pub shared: &'a Shared,
    pub known: Known,
    /// What has been tried in vain, or is being tried.
    pub given_up: FxHashSet<Goal>,
    pub not_telescoping: FxHashSet<Term>,
    lines: Vec<(Name, String)>,
}

impl<'a> Scope<'a> {
    pub fn new(shared: &'a Shared, known: Known) -> Self {
        Self { shared, known, given_up: FxHashSet::default(), not_telescoping: FxHashSet::default(), lines: Vec::new() }
    }

    /// A block inside this one. It must be closed before this one gets another line.
    pub fn inner(&self) -> Self {
        Self::new(self.shared, self.known.clone())
    }

    /// An inner block with a new integer letter.
    pub fn with_integer(&self, stem: &str) -> (Self, Name) {
        let (mut inner, letter) = (self.inner(), self.shared.fresh(stem.get(..1).unwrap_or("n")));
        inner.known.integers.push(letter.clone());
        (inner, letter)
    }

    /// Proves `∀ k, low ≤ k → k ≤ high → …`.
    pub fn for_each(&self, range: &Range, prove: impl FnOnce(&mut Self, &Term) -> Option<Proof>) -> Option<Proof> {
        let (mut inner, index) = self.with_integer("k");
        let k = Term::letter(&index);
        inner.assume_order(&range.low, &k);
        inner.assume_order(&k, &range.high);
        let proof = prove(&mut inner, &k)?;
        Some(inner.lambda(&format!("{index} _ _"), &proof))
    }

    pub fn assume_order(&mut self, low: &Term, high: &Term) {
        self.known.bounds.push(self.shared.linear(high) - self.shared.linear(low));
    }

    /// Whether the bounds make this linear polynomial not negative even over the rationals, which `omega` always sees.
    pub fn implies(&self, linear: &Poly) -> bool {
        if linear.as_constant().is_some_and(|value| !value.is_negative()) {
            return true;
        }
        let generators = self.known.bounds.iter().cloned().chain([Poly::int(1)]).collect_vec();
        matches!(cone(linear, &generators, &self.shared.budget), Ok(Some(_)))
    }

    /// Does some work that may recur, unless the budget or the depth has run out.
    pub fn deeper<T>(&mut self, work: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        let depth = self.shared.depth.get();
        self.shared.budget.spend(100).ok().filter(|()| depth < DEEPEST)?;
        self.shared.depth.set(depth + 1);
        let result = work(self);
        self.shared.depth.set(depth);
        result
    }

    /// Writes a line, and gives its name.
    pub fn have(&mut self, statement: impl Display, proof: impl Display) -> Proof {
        let name = self.shared.fresh("h");
        self.lines.push((name.clone(), format!("have {name} : {statement} := {proof}")));
        name.to_string()
    }

    pub fn have_equal(&mut self, left: &Term, right: &Term, proof: impl Display) -> Proof {
        self.have(format_args!("{} = {right}", left.typed("Rat")), proof)
    }

    /// As [`Scope::have`], and remembers the goal.
    pub fn establish(&mut self, goal: &Goal, proof: impl Display) -> Proof {
        let name = self.have(goal, proof);
        self.known.proved.insert(goal.clone(), name.clone());
        name
    }

    /// The tactic block that ends in this proof, less the lines that it does not use.
    pub fn close(self, proof: &str) -> String {
        let is_subscript = |it: char| ('₀'..='₉').contains(&it);
        let names = |text: &str| {
            let words = text.split(|it: char| !it.is_alphanumeric());
            words.filter(|word| word.ends_with(is_subscript)).map(Name::from).collect_vec()
        };
        let (mut used, mut kept) = (FxHashSet::from_iter(names(proof)), vec![format!("exact {proof}")]);
        for (name, line) in self.lines.into_iter().rev() {
            if used.contains(&name) {
                used.extend(names(&line));
                kept.push(line);
            }
        }
        format!("by\n{}", kept.iter().rev().flat_map(|line| line.lines()).map(|line| format!("  {line}")).join("\n"))
    }

    pub fn lambda(self, binders: &str, proof: &str) -> Proof {
        format!("(fun {binders} => {})", self.close(proof))
    }
}
