//! What a `let` means. A formula is written out where it is used; a sequence stays a call, and takes the letters that
//! it depends on as further arguments, so that substitution reaches them.

use std::collections::{BTreeMap, BTreeSet};

use itertools::Itertools;

use super::atoms::Atoms;
use super::{Is, Rejection, Statement};
use crate::trusted::budget::Budget;
use crate::trusted::expr::{Cases, Chain, Definition, Expr, Name, Node, Relation};
use crate::trusted::limits::{Limit, NESTING, POLYNOMIAL_TERMS};

pub struct Definitions {
    pub(super) written: Vec<Definition>,
    pub sequences: Vec<Sequence>,
    /// The names that are defined, and the free letters of the clauses.
    used: BTreeSet<Name>,
    budget: Budget,
}

/// A function of one integer, given by first values and at most one general clause. Before its first index it is 0.
/// Further arguments, as in a triangle of numbers, are its first parameters, and its clauses choose among them by cases.
pub struct Sequence {
    pub name: Name,
    /// The number of arguments that a call is written with.
    pub arity: usize,
    parameters: Vec<Name>,
    pub firsts: BTreeMap<i64, Expr>,
    /// The value at [`placeholder`] 0.
    general: Option<Expr>,
    /// The names that its clauses lead to. It is among them if it is recursive.
    reaches: BTreeSet<Name>,
}

/// A name that no definition may use, for one argument of a definition.
fn placeholder(place: usize) -> Name {
    format!("#argument{place}").into()
}

/// The letter of a pattern, if it has one, and the integer that is added to it.
fn pattern_parts(pattern: &Expr) -> Result<(Option<&Name>, i64), Rejection> {
    let parts = match pattern.terms() {
        [only] => only.as_letter().map(|letter| (Some(letter), 0)).or_else(|| Some((None, only.as_i64()?))),
        [a, b] => [(a, b), (b, a)].into_iter().find_map(|(a, b)| Some((Some(a.as_letter()?), b.as_i64()?))),
        _ => None,
    };
    let usable = parts.filter(|(_, offset)| i32::try_from(*offset).is_ok());
    usable.ok_or(Rejection::Malformed("the head of a `let` takes an integer, a letter, or a letter plus an integer"))
}

/// What each argument of a clause must be: a number, or so much more than the first argument with the same letter.
/// Heads that fit the same calls, such as `f(n)` and `f(m+1)`, give the same list.
fn fitting(clause: &Definition) -> Vec<Option<(Option<usize>, i64)>> {
    let mut first_uses = BTreeMap::new();
    let fits = clause.patterns.iter().enumerate().map(|(place, pattern)| {
        let (letter, offset) = pattern_parts(pattern).ok()?;
        let Some(letter) = letter else { return Some((None, offset)) };
        let (first, first_offset) = *first_uses.entry(letter).or_insert((place, offset));
        Some((Some(first), offset - first_offset))
    });
    fits.collect()
}

/// The body, with each pattern letter written in terms of its argument's placeholder.
fn in_placeholders(clause: &Definition) -> Result<Expr, Rejection> {
    let mut values = Vec::new();
    for (place, pattern) in clause.patterns.iter().enumerate() {
        if let (Some(letter), offset) = pattern_parts(pattern)? {
            values.push((letter.clone(), Expr::from(&placeholder(place)).plus(-offset)));
        }
    }
    Ok(clause.body.substitute_all(&values))
}

/// Whether a clause calls nothing but its own function, at a smaller first argument. Such a recursion plainly ends.
fn descends(clause: &Definition) -> bool {
    let head = pattern_parts(&clause.patterns[0]);
    clause.body.walk().all(|part| {
        let Node::Apply(name, arguments) = part.node() else { return part.node().binders().is_empty() };
        let called = arguments.first().map(pattern_parts);
        *name == clause.name
            && matches!((&head, called), (Ok((Some(n), now)), Some(Ok((Some(m), before)))) if m == *n && before < *now)
    })
}

/// The value at a first argument that some clause names, or at any other: that of the clause which fits with the
/// fewest letters, as in evaluation.
fn row(clauses: &[&Definition], index: Option<i64>) -> Result<Expr, Rejection> {
    let letters = |clause: &&&Definition| clause.patterns.iter().flat_map(Expr::letters).unique().count();
    let mut cases = Cases { branches: Vec::new(), otherwise: None };
    for clause in clauses.iter().sorted_by_key(letters) {
        let mut gaps = Vec::new();
        for (place, fit) in fitting(clause).into_iter().enumerate() {
            let argument = |place| Expr::from(&placeholder(place));
            match fit.ok_or(Rejection::Malformed("a `let` has an unusual head"))? {
                (None, number) if place == 0 => gaps.extend((index != Some(number)).then(|| Expr::int(1))),
                (None, number) => gaps.push(argument(place).plus(-number)),
                (Some(first), offset) => {
                    gaps.extend((first != place).then(|| argument(place) - argument(first).plus(offset)))
                }
            }
        }
        if gaps.contains(&Expr::int(1)) {
            continue;
        } else if gaps.is_empty() {
            cases.otherwise = Some(in_placeholders(clause)?);
            break;
        }
        let condition = Chain { first: Expr::int(0), rest: gaps.into_iter().map(|gap| (Relation::Eq, gap)).collect() };
        cases.branches.push((condition, in_placeholders(clause)?));
    }
    Ok(Expr::new(Node::Cases(cases)))
}

impl Definitions {
    pub fn new(written: &[Definition], budget: &Budget) -> Result<Self, Rejection> {
        if !written.iter().map(|clause| (&clause.name, fitting(clause))).all_unique() {
            return Err(Rejection::Malformed("a value is defined twice"));
        }
        let names = written.iter().map(|clause| clause.name.clone());
        let used: BTreeSet<Name> = written.iter().flat_map(Definition::parameters).chain(names).collect();
        if used.iter().any(|name| name.starts_with('#')) {
            return Err(Rejection::Malformed("a name in a `let` begins with #"));
        }
        let mut all = Self { written: written.to_vec(), sequences: Vec::new(), used, budget: budget.clone() };
        for name in written.iter().map(|clause| &clause.name).unique() {
            budget.spend(written.len() as u64)?;
            let (mut firsts, mut general) = (BTreeMap::new(), None);
            let clauses = all.clauses(name, true);
            let Ok(arity) = clauses.iter().map(|clause| clause.patterns.len()).all_equal_value() else { continue };
            if all.formula(name, true).is_some() || (arity > 1 && !clauses.iter().all(|clause| descends(clause))) {
                continue;
            }
            for clause in &clauses {
                let index = match pattern_parts(&clause.patterns[0])? {
                    (None, index) => Some(index),
                    (Some(_), _) => None,
                };
                let body =
                    all.expand_within(&if arity == 1 { in_placeholders(clause)? } else { row(&clauses, index)? }, &[])?;
                match index {
                    Some(index) => drop(firsts.insert(index, body)),
                    None => general = Some(body),
                }
            }
            let (free, reaches) = all.dependencies(name)?;
            let parameters = (1..arity).map(placeholder).chain(free).collect();
            all.sequences.push(Sequence { name: name.clone(), arity, parameters, firsts, general, reaches });
        }
        Ok(all)
    }

    pub fn written(&self) -> &[Definition] {
        &self.written
    }

    fn clauses(&self, name: &str, is_function: bool) -> Vec<&Definition> {
        self.written
            .iter()
            .filter(|clause| *clause.name == *name && clause.patterns.is_empty() != is_function)
            .collect()
    }

    pub fn is_function(&self, name: &str) -> bool {
        !self.clauses(name, true).is_empty()
    }

    /// The one clause of a named value, or of a function whose patterns all have letters of their own.
    pub(super) fn formula(&self, name: &str, is_function: bool) -> Option<&Definition> {
        let clause = self.clauses(name, is_function).into_iter().exactly_one().ok()?;
        fitting(clause).into_iter().enumerate().all(|(place, fit)| fit == Some((Some(place), 0))).then_some(clause)
    }

    /// The free letters that a function's value depends on, and the definitions that it leads to.
    fn dependencies(&self, name: &Name) -> Result<(Vec<Name>, BTreeSet<Name>), Limit> {
        let (mut letters, mut reached) = (BTreeSet::new(), BTreeSet::new());
        let mut waiting = self.clauses(name, true);
        let mut seen = BTreeSet::new();
        while let Some(clause) = waiting.pop() {
            self.budget.spend(clause.body.size() as u64)?;
            let called = clause.body.walk().filter_map(Expr::as_apply).map(|(name, _)| (name.clone(), true));
            for (used, is_function) in called.chain(clause.parameters().into_iter().map(|name| (name, false))) {
                if seen.insert((used.clone(), is_function)) {
                    self.budget.spend(self.written.len() as u64)?;
                    let clauses = self.clauses(&used, is_function);
                    if is_function { &mut reached } else { &mut letters }
                        .extend((is_function || clauses.is_empty()).then_some(used));
                    waiting.extend(clauses);
                }
            }
        }
        Ok((letters.into_iter().collect(), reached))
    }

    /// The expression with formulas written out and the parameters of sequences made explicit.
    pub fn expand(&self, expr: &Expr) -> Result<Expr, Rejection> {
        if self.written.is_empty() { Ok(expr.clone()) } else { self.expand_within(expr, &[]) }
    }

    /// `open` holds the formulas that are being written out, none of which may be met again.
    fn expand_within(&self, expr: &Expr, open: &[&Definition]) -> Result<Expr, Rejection> {
        self.budget.spend(self.written.len() as u64)?;
        let is_given = |name: &Name| !self.clauses(name, false).is_empty();
        let is_used = |name: &Name| self.written.iter().any(|clause| clause.parameters().contains(name));
        if expr.is_analytic() && expr.node().binders().iter().any(|name| is_given(name) && is_used(name)) {
            return Err(Rejection::Unsupported("calculus in a letter that one `let` fixes and another uses"));
        }
        let mut fault = None;
        let inner = self.without_shadowing(expr).map_children(|child| {
            let expanded = if fault.is_none() { self.expand_within(child, open) } else { Ok(child.clone()) };
            expanded.unwrap_or_else(|rejection| {
                fault = Some(rejection);
                child.clone()
            })
        });
        fault.map_or(Ok(()), Err)?;
        let (name, arguments, is_function) = match (inner.as_letter(), inner.as_apply()) {
            (Some(name), _) => (name, &[][..], false),
            (_, Some((name, arguments))) if self.is_function(name) => (name, arguments, true),
            (None, _) => return Ok(inner),
        };
        let clauses = self.clauses(name, is_function);
        if clauses.iter().any(|clause| clause.patterns.len() != arguments.len()) {
            return Err(Rejection::Malformed("a function has the wrong number of arguments"));
        }
        let Some(clause) = self.formula(name, is_function) else {
            let parameters = if is_function { self.dependencies(name)?.0 } else { return Ok(inner) };
            return Ok(Expr::new(Node::Apply(
                name.clone(),
                arguments.iter().cloned().chain(parameters.iter().map(Expr::from)).collect(),
            )));
        };
        if open.contains(&clause) {
            return Err(Rejection::Malformed("a `let` refers to itself and has no first value, so it never ends"));
        }
        if open.iter().map(|clause| clause.body.depth()).sum::<usize>() > 2 * NESTING {
            return Err(Limit::Nesting.into());
        }
        let body = self.expand_within(&in_placeholders(clause)?, &[open, &[clause]].concat())?;
        let value = body.substitute_all(&(0..).map(placeholder).zip(arguments.iter().cloned()).collect_vec());
        // An argument must be defined even where the body does not use it.
        let is_plain = |part: &Expr| matches!(part.node(), Node::Number(_) | Node::Letter(_) | Node::Pi | Node::E);
        let checked = arguments.iter().filter(|argument| !is_plain(argument)).map(|argument| Expr::int(0) * argument);
        let value = Expr::add_all([value].into_iter().chain(checked));
        self.budget.spend(value.size() as u64)?;
        if value.size() > POLYNOMIAL_TERMS || value.depth() > 2 * NESTING {
            return Err(Limit::Nesting.into());
        }
        Ok(value)
    }

    /// Renames the letters that the top of `expr` binds, where a definition names or uses them.
    fn without_shadowing(&self, expr: &Expr) -> Expr {
        let is_used = |name: &str| self.used.contains(name);
        let is_taken = |name: &str| is_used(name) || expr.children().iter().any(|child| child.mentions(name));
        let binders = expr.node().binders();
        // After `let y = x²`, the `x` of `dy/dx` or `∫ y dx` is meant to be the one in `y`.
        let is_calculus = expr.is_analytic() || matches!(expr.node(), Node::Antiderivative(_));
        if !binders.iter().any(|name| if is_calculus { !self.clauses(name, false).is_empty() } else { is_used(name) }) {
            return expr.clone();
        }
        let mut fresh: Vec<Name> = Vec::new();
        for _ in binders {
            fresh.push(Expr::fresh_name("k", |name| is_taken(name) || fresh.iter().any(|used| **used == *name)));
        }
        expr.with_binders(&fresh)
    }

    /// The sequence that is called, with its index and the values of its parameters.
    pub fn call<'a>(&self, expr: &'a Expr) -> Option<(&Sequence, &'a Expr, &'a [Expr])> {
        let Node::Apply(name, arguments) = expr.node() else { return None };
        let (index, values) = arguments.split_first()?;
        let sequence = self.sequences.iter().find(|own| own.name == *name && own.parameters.len() == values.len())?;
        Some((sequence, index, values))
    }

    /// A first value is itself; elsewhere in the sequence's range, the general clause holds.
    pub(super) fn unfolding(&self, call: &Expr, atoms: &Atoms) -> Result<(Vec<Statement>, Statement), Rejection> {
        let (sequence, index, values) = self.call(call).ok_or(Rejection::Misapplied("not a call of a sequence"))?;
        if let Some(first) = atoms.normal(index)?.as_i64().and_then(|index| sequence.firsts.get(&index)) {
            return Ok((Vec::new(), Statement::equal(call, &sequence.at(first, index, values))));
        }
        let general = sequence.general.as_ref().ok_or(Rejection::Misapplied("the sequence has no general clause"))?;
        let mut premises = sequence.general_range(index);
        premises.push(Statement::that(index, Is::Integer));
        Ok((premises, Statement::equal(call, &sequence.at(general, index, values))))
    }
}

impl Sequence {
    pub fn start(&self) -> i64 {
        self.firsts.keys().next().copied().unwrap_or(0)
    }

    /// The least index that the general clause gives.
    pub fn general_start(&self) -> i64 {
        (self.start()..).find(|index| !self.firsts.contains_key(index)).unwrap_or(0)
    }

    /// Says that an index is in range and has no first value.
    pub(super) fn general_range(&self, index: &Expr) -> Vec<Statement> {
        let later =
            self.firsts.range(self.general_start()..).map(|(first, _)| Statement::differ(index, &Expr::int(*first)));
        later.chain([Statement::at_least(index, &Expr::int(self.general_start()))]).collect()
    }

    /// The general clause at an index, with given values for the parameters.
    pub fn general_at(&self, index: &Expr, values: &[Expr]) -> Option<Expr> {
        Some(self.at(self.general.as_ref()?, index, values))
    }

    pub(super) fn at(&self, body: &Expr, index: &Expr, values: &[Expr]) -> Expr {
        let parameters = self.parameters.iter().cloned().zip(values.iter().cloned());
        body.substitute_all(&parameters.chain([(placeholder(0), index.clone())]).collect_vec())
    }

    pub(super) fn parameters(&self) -> Vec<Expr> {
        self.parameters.iter().map(Expr::from).collect()
    }

    /// Whether each of the two calls the other, perhaps through more. Such sequences have the same parameters.
    pub(super) fn recurs_with(&self, other: &Self) -> bool {
        self.reaches.contains(&other.name) && other.reaches.contains(&self.name)
    }
}
