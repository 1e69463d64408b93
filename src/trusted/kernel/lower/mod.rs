//! Lowering: a claim about complex numbers or matrices becomes one about their real parts and entries.
//!
//! No rule of the kernel meets √−1, which has no order, or a matrix, which does not commute. The letter `z` becomes the
//! two real letters `re(z)` and `im(z)`, and each chain one chain that holds at the same points.

mod arithmetic;
mod components;

use std::collections::BTreeSet;

use itertools::Itertools;

use self::arithmetic::Complex;
use self::components::{Lowering, Quantity, UNIT, is_real};
use super::{Definitions, Rejection};
use crate::trusted::budget::Budget;
use crate::trusted::expr::{Chain, Claim, Condition, Definition, Expr, Kind, Name, Node, Proposition, Relation};

type Lowers<T> = Result<T, Rejection>;

/// The real and the imaginary part of each entry. A number has one entry.
pub struct Components {
    pub rows: Vec<Vec<[Expr; 2]>>,
    pub is_matrix: bool,
    /// The sequences that the parts call.
    pub definitions: Vec<Definition>,
}

/// The letters that stand for the real and the imaginary part of a complex one. No text can spell them.
pub fn part_names(letter: &str) -> [Name; 2] {
    ["re", "im"].map(|part| format!("{part}({letter})").into())
}

/// Whether the claim speaks of complex numbers or matrices.
pub fn needs_lowering<S: Proposition>(claim: &Claim<S>) -> bool {
    claim.conditions.iter().any(|it| matches!(it, Condition::Is(_, kind) if !kind.is_real()))
        || !claim.expressions().all(is_real)
}

/// The claim about real numbers that says the same wherever its sides are defined.
///
/// It is partial if a side may have no value where the original has one, as `sqrt(x)` has none for `x < 0`. A proof of a
/// lone chain still carries over, and so does a failure between two values. Within a connective an undefined side makes
/// its chain false, so there it may not be partial.
pub fn lower<S: Proposition>(claim: &Claim<S>, may_be_partial: bool, budget: &Budget) -> Lowers<Claim<S>> {
    if !needs_lowering(claim) {
        return Ok(claim.clone());
    }
    let (mut lowering, prepare) = start(claim, budget)?;
    let mut conditions = Vec::new();
    for condition in &claim.conditions {
        match condition {
            Condition::Holds(chain) => conditions.push(Condition::Holds(lowering.chain(chain, &prepare)?)),
            Condition::Is(_, kind) => conditions.extend(kind.is_real().then(|| condition.clone())),
        }
    }
    let is_allowed = may_be_partial && !lowering.is_partial;
    let chains: Vec<Chain> = claim.statement.chains().iter().map(|it| lowering.chain(it, &prepare)).try_collect()?;
    if lowering.is_partial && !is_allowed {
        return Err(Rejection::Unsupported("a root, a logarithm or a general power in a complex condition"));
    }
    let mut chains = chains.into_iter();
    let statement = claim.statement.map_chains(&mut |chain| chains.next().unwrap_or_else(|| chain.clone()));
    Ok(Claim { definitions: lowering.definitions, statement, conditions })
}

/// The parts of an expression under a claim's definitions and kinds, wherever it has a value.
pub fn components<S: Proposition>(claim: &Claim<S>, expr: &Expr, budget: &Budget) -> Lowers<Components> {
    let (mut lowering, prepare) = start(claim, budget)?;
    let quantity = lowering.quantity(&prepare(expr)?)?;
    let written = |entry: &Complex| [&entry.re, &entry.im].map(|part| lowering.written(part));
    let rows = quantity.rows().iter().map(|row| row.iter().map(written).collect()).collect();
    Ok(Components { rows, is_matrix: matches!(quantity, Quantity::Matrix(_)), definitions: lowering.definitions })
}

/// A lowering with the claim's sequences, and the way to write out its formulas and its complex letters.
fn start<'a, S: Proposition>(
    claim: &'a Claim<S>,
    budget: &'a Budget,
) -> Lowers<(Lowering<'a>, impl Fn(&Expr) -> Lowers<Expr> + use<S>)> {
    let all = Definitions::new(&claim.definitions, budget)?;
    let is_formula = |clause: &Definition| all.formula(&clause.name, !clause.patterns.is_empty()).is_some();
    let (formulas, sequences): (Vec<_>, Vec<_>) = claim.definitions.iter().cloned().partition(is_formula);
    let kinds = claim
        .conditions
        .iter()
        .filter_map(|it| if let Condition::Is(name, kind) = it { Some((name, *kind)) } else { None });
    let unit = Expr::letter(UNIT);
    let mut values = Vec::new();
    for (name, kind) in kinds.clone().filter(|(_, kind)| !kind.is_real()) {
        if kinds.clone().any(|other| other.0 == name && other.1 != kind) {
            return Err(Rejection::Malformed("a letter is said to be of two kinds"));
        }
        let [re, im] = part_names(name).each_ref().map(Expr::from);
        values.push((name.clone(), if kind == Kind::Imaginary { unit.clone() } else { re + im * &unit }));
    }
    let replaced: BTreeSet<&Name> = values.iter().map(|it| &it.0).chain(formulas.iter().map(|it| &it.name)).collect();
    let is_replaced =
        |part: &Expr| matches!(part.node(), Node::Letter(name) | Node::Apply(name, _) if replaced.contains(name));
    if sequences.iter().any(|clause| !is_real(&clause.body) || clause.body.has(is_replaced)) {
        return Err(Rejection::Unsupported("a sequence of complex numbers or matrices"));
    }
    let lowering = Lowering::new(sequences, &claim.conditions, !values.is_empty(), budget);
    let formulas = Definitions::new(&formulas, budget)?;
    Ok((lowering, move |expr: &Expr| Ok(formulas.expand(expr)?.substitute_all(&values))))
}

impl Lowering<'_> {
    /// Real sides keep their relations. Otherwise `=` says that every difference of parts is 0, and `≠` that the sum
    /// of their squares is not.
    fn chain(&mut self, chain: &Chain, prepare: &dyn Fn(&Expr) -> Lowers<Expr>) -> Lowers<Chain> {
        let sides: Vec<Expr> = chain.sides().map(prepare).try_collect()?;
        if let Some(reals) = sides.iter().map(|side| self.real(side)).collect::<Lowers<Option<Vec<_>>>>()? {
            let mut reals = reals.into_iter();
            return Ok(chain.map(|side| reals.next().unwrap_or_else(|| side.clone())));
        }
        if sides.iter().flat_map(Expr::walk).any(|part| matches!(part.node(), Node::Antiderivative(_))) {
            return Err(Rejection::Unsupported("an antiderivative of complex numbers or matrices"));
        }
        let relations = chain.rest.iter().map(|(relation, _)| *relation).collect_vec();
        let is_unequal = relations == [Relation::Ne];
        if !is_unequal && relations.iter().any(|relation| *relation != Relation::Eq) {
            return Err(Rejection::Malformed("complex numbers and matrices have no order"));
        }
        self.atoms.clear();
        let quantities: Vec<Quantity> = sides.iter().map(|side| self.quantity(side)).try_collect()?;
        let mut gaps = Vec::new();
        for (left, right) in quantities.iter().tuple_windows() {
            let gap = left.plus(&right.negated())?;
            gaps.extend(gap.rows().concat().into_iter().flat_map(|it| [it.re, it.im]).filter(|it| !it.is_zero()));
        }
        if is_unequal {
            gaps = vec![gaps.iter().map(|gap| gap.pow(2, self.budget)).sum::<Result<_, _>>()?];
        }
        let (mut parts, zero) = (self.guarded(&gaps).into_iter(), Expr::int(0));
        let mut lowered = Chain::new(parts.next().unwrap_or(zero.clone()), relations[0], zero.clone());
        lowered.rest.extend(parts.flat_map(|part| [(Relation::Eq, part), (Relation::Eq, zero.clone())]));
        Ok(lowered)
    }
}
