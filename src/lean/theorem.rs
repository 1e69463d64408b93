//! A claim as two Lean theorems: that it holds, and that its sides are defined.

use std::collections::BTreeMap;

use itertools::Itertools;

use super::scope::{Goal, Known, Proof, Recurrence, Scope, Shared, Want};
use super::term::{Callee, Form, Operator, Range, Term};
use super::translate::{Letters, Translated};
use crate::trusted::algebra::Poly;
use crate::trusted::budget::Budget;
use crate::trusted::expr::{Claim, Condition, Definition, Expr, Kind, Name, Node, Relation};
use crate::trusted::kernel::Definitions;
use crate::trusted::limits::{LEAN_CLAIM_SIZE, LEAN_PROOF_BYTES, LEAN_STEPS};

const NO_PROOF: &str = "its proof needs a method that has no Lean form";
const NO_RECURRENCE: &str = "only a sequence with first values in a row and then one general clause has a Lean form";

/// The letters, sequences and hypotheses that both theorems start with.
struct Setting {
    shared: Shared,
    letters: Letters,
    definitions: Definitions,
    binders: Vec<String>,
    known: Known,
    /// The hypotheses in `Rat`, each as a goal with its proof.
    facts: Vec<(Goal, Proof)>,
    /// An integer letter, the hypothesis that it is even or odd, and its remainder.
    parities: Vec<(Name, Name, i64)>,
}

/// The text of the theorems, or why there is none.
pub(super) fn theorems(name: &str, claim: &Claim, budget: &Budget) -> Translated<String> {
    let setting = Setting::new(claim, budget.at_most(LEAN_STEPS))?;
    let links: Vec<_> = claim.statement.links().map(|link| setting.link(link)).try_collect()?;
    let mut scope = setting.scope();
    let proofs = links.iter().map(|link| Some(link.from(&setting.prove(&mut scope, &link.goal, &setting.parities)?)));
    let proofs = proofs.collect::<Option<Vec<_>>>().ok_or(NO_PROOF)?;
    let mut text = setting.theorem(name, links.iter().map(|link| link.text.clone()).collect(), scope, &proofs);

    let (mut needs, mut scope) = (Vec::new(), setting.scope());
    for side in claim.statement.sides() {
        setting.collect_needs(&setting.rational(&setting.letters, side)?, &[], &mut needs);
    }
    for recurrence in &setting.shared.recurrences {
        recurrence.firsts.values().for_each(|(_, value)| setting.collect_needs(value, &[], &mut needs));
        let from = Term::int(recurrence.general_from() - recurrence.shift);
        setting.collect_needs(&recurrence.body, &[Over::From(recurrence.letter.clone(), from)], &mut needs);
    }
    let needs = needs.into_iter().unique_by(Need::text).collect_vec();
    if !needs.is_empty() {
        let proofs = needs.iter().map(|need| need.prove(&mut scope, &need.over, &[])).collect::<Option<Vec<_>>>();
        let proofs = proofs.ok_or("the proof that its sides are defined has no Lean form")?;
        text += "\n";
        text += &setting.theorem(&format!("{name}_defined"), needs.iter().map(Need::text).collect(), scope, &proofs);
    }
    if text.len() <= LEAN_PROOF_BYTES {
        Ok(text)
    } else {
        Err(format!("its proof passes the limit of {LEAN_PROOF_BYTES} bytes"))
    }
}

/// One relation as Lean states it, and the goal that says the same of a difference.
struct Link {
    text: String,
    goal: Goal,
    /// The equivalence of the two, unless they are the same.
    lemma: Option<&'static str>,
}

impl Link {
    fn from(&self, proof: &str) -> Proof {
        self.lemma.map_or_else(|| proof.into(), |lemma| format!("({lemma}.2 {proof})"))
    }

    fn to(&self, proof: &str) -> Proof {
        self.lemma.map_or_else(|| proof.into(), |lemma| format!("({lemma}.1 {proof})"))
    }
}

fn sign(relation: Relation) -> &'static str {
    match relation {
        Relation::Ne => "≠",
        Relation::Le => "≤",
        Relation::Ge => "≥",
        other => other.sign(),
    }
}

impl Setting {
    fn new(claim: &Claim, budget: Budget) -> Translated<Self> {
        let definitions = Definitions::new(&claim.definitions, &budget).map_err(|why| why.to_string())?;
        let (shared, letters, known) = (Shared::new(budget), Letters::default(), Known::default());
        let (binders, facts, parities) = (Vec::new(), Vec::new(), Vec::new());
        let mut setting = Self { shared, letters, definitions, binders, known, facts, parities };
        let integers = claim.integer_letters();
        for letter in &integers {
            setting.known.integers.push(setting.letters.bind(letter, true)?);
        }
        for letter in &claim.letters() - &integers {
            setting.known.reals.push(setting.letters.bind(&letter, false)?);
        }
        let sequences: Vec<_> =
            setting.sequences(claim)?.iter().map(|name| setting.letters.bind_sequence(name)).try_collect()?;
        for (names, kind) in
            [(&setting.known.integers, "Int"), (&setting.known.reals, "Rat"), (&sequences, "Int → Rat")]
        {
            setting.binders.extend((!names.is_empty()).then(|| format!("({} : {kind})", names.join(" "))));
        }
        for (ours, lean) in setting.letters.sequences.clone() {
            let clauses = claim
                .definitions
                .iter()
                .filter(|clause| clause.name == ours && !clause.patterns.is_empty())
                .collect_vec();
            if !clauses.is_empty() {
                setting.define(lean, &clauses)?;
            }
        }
        claim.conditions.iter().try_for_each(|condition| setting.assume(condition))?;
        Ok(setting)
    }

    /// The names of the sequences, both defined and free.
    fn sequences(&self, claim: &Claim) -> Translated<Vec<Name>> {
        let defined = self.definitions.sequences.iter().map(|sequence| sequence.name.clone()).collect_vec();
        let is_open_formula = |clause: &Definition| !defined.contains(&clause.name) && !clause.parameters().is_empty();
        // Written out in a clause, such a formula could have a letter captured by the clause's own.
        if !defined.is_empty() && claim.definitions.iter().any(is_open_formula) {
            return Err("a sequence beside a formula with free letters has no Lean form".into());
        }
        if self.definitions.sequences.iter().any(|sequence| sequence.arity > 1) {
            return Err("a recursion in several arguments has no Lean form".into());
        }
        let mut names = defined;
        for part in claim.expressions().flat_map(Expr::walk) {
            match part.node() {
                Node::Apply(name, _) if self.definitions.is_function(name) => {}
                Node::Apply(name, indices) if indices.len() == 1 => names.push(name.clone()),
                Node::Apply(name, _) => return Err(format!("`{name}` is not a sequence with one index")),
                _ => {}
            }
        }
        Ok(names.into_iter().unique().collect())
    }

    fn expanded(&self, expr: &Expr) -> Translated<Expr> {
        let expanded = self.definitions.expand(expr).map_err(|why| why.to_string())?;
        let is_small = expanded.size() <= LEAN_CLAIM_SIZE;
        is_small.then_some(expanded).ok_or_else(|| format!("a side passes the limit of {LEAN_CLAIM_SIZE} symbols"))
    }

    fn rational(&self, letters: &Letters, expr: &Expr) -> Translated {
        letters.rational(&self.expanded(expr)?)
    }

    fn hypothesis(&mut self, statement: &str) -> Name {
        let name = self.shared.fresh("h");
        self.binders.push(format!("({name} : {statement})"));
        name
    }

    /// States the clauses of a sequence as hypotheses, so that the theorem is about every sequence that obeys them.
    fn define(&mut self, name: Name, clauses: &[&Definition]) -> Translated<()> {
        let (mut firsts, mut general) = (BTreeMap::new(), None);
        let at = |index: &Term| Term::call(Callee::Sequence(name.clone()), index);
        for clause in clauses {
            let [pattern] = &clause.patterns[..] else { return Err(NO_RECURRENCE.into()) };
            if let Some(index) = pattern.as_i64() {
                let value = self.rational(&self.letters, &clause.body)?;
                let proof = self.hypothesis(&format!("{} = {value}", at(&Term::int(index))));
                firsts.insert(index, (proof.to_string(), value));
            } else {
                general = Some((pattern, &clause.body));
            }
        }
        let is_in_a_row = firsts.keys().tuple_windows().all(|(before, after)| before + 1 == *after);
        let (pattern, body) = general.filter(|_| is_in_a_row).ok_or(NO_RECURRENCE)?;
        let mut inner = self.letters.clone();
        let letter = inner.bind(pattern.letters().first().ok_or(NO_RECURRENCE)?, true)?;
        let (index, body) = (inner.integer(pattern)?, self.rational(&inner, body)?);
        let shift = self.shared.linear(&index).constant_term().to_i64().ok_or(NO_RECURRENCE)?;
        let mut recurrence = Recurrence { name: name.clone(), firsts, letter, shift, body, step: Proof::new() };
        let (Recurrence { letter, body, .. }, from) = (&recurrence, recurrence.general_from() - shift);
        recurrence.step =
            self.hypothesis(&format!("∀ {letter} : Int, {letter} ≥ {from} → {} = {body}", at(&index))).to_string();
        self.shared.recurrences.push(recurrence);
        Ok(())
    }

    fn assume(&mut self, condition: &Condition) -> Translated<()> {
        match condition {
            Condition::Is(_, Kind::Integer | Kind::Real) => {}
            Condition::Is(name, kind) => {
                let (letter, remainder) = (self.letters.integer(&name.into())?, i64::from(*kind == Kind::Odd));
                let proof = self.hypothesis(&format!("{letter} % 2 = {remainder}"));
                self.parities.push((letter.to_string().into(), proof, remainder));
            }
            Condition::Holds(chain) => chain.links().try_for_each(|link| self.assume_link(link))?,
        }
        Ok(())
    }

    fn assume_link(&mut self, (left, relation, right): (&Expr, Relation, &Expr)) -> Translated<()> {
        let integers =
            self.letters.integer(&self.expanded(left)?).ok().zip(self.letters.integer(&self.expanded(right)?).ok());
        if let Some((left, right)) = integers.filter(|_| !matches!(relation, Relation::Ne | Relation::Divides)) {
            self.hypothesis(&format!("{} {} {right}", left.typed("Int"), sign(relation)));
            let gap = self.shared.linear(&left) - self.shared.linear(&right);
            self.known.bounds.extend(match relation {
                Relation::Ge => vec![gap],
                Relation::Gt => vec![gap.plus(-1)],
                Relation::Le => vec![-gap],
                Relation::Lt => vec![-gap.plus(1)],
                _ => vec![-&gap, gap],
            });
        } else {
            let link = self.link((left, relation, right))?;
            let proof = self.hypothesis(&link.text);
            self.facts.push((link.goal.clone(), link.to(&proof)));
        }
        Ok(())
    }

    fn link(&self, (left, relation, right): (&Expr, Relation, &Expr)) -> Translated<Link> {
        let (left, right) = (self.rational(&self.letters, left)?, self.rational(&self.letters, right)?);
        let (excess, lack) = (left.minus(&right), right.minus(&left));
        let (goal, lemma) = match relation {
            Relation::Eq => (Want::Zero.of(&excess), "eq_iff"),
            Relation::Ne => (Want::NonZero.of(&excess), "ne_iff"),
            Relation::Lt => (Want::Positive.of(&lack), "lt_iff"),
            Relation::Gt => (Want::Positive.of(&excess), "lt_iff"),
            Relation::Le => (Want::NonNegative.of(&lack), "le_iff"),
            Relation::Ge => (Want::NonNegative.of(&excess), "le_iff"),
            Relation::Divides => {
                let goal = Want::MultipleOf(left).of(&right);
                return Ok(Link { text: goal.to_string(), goal, lemma: None });
            }
            Relation::Approx => return Err("≈ has no exact meaning".into()),
        };
        Ok(Link { text: format!("{} {} {right}", left.typed("Rat"), sign(relation)), goal, lemma: Some(lemma) })
    }

    fn scope(&self) -> Scope<'_> {
        let mut scope = Scope::new(&self.shared, self.known.clone());
        for (goal, proof) in &self.facts {
            scope.establish(goal, proof);
            scope.known.facts.push(goal.clone());
        }
        scope
    }

    /// Proves a goal, with each even or odd letter written as `2m` or `2m + 1`.
    fn prove(&self, scope: &mut Scope, goal: &Goal, parities: &[(Name, Name, i64)]) -> Option<Proof> {
        let Some(((letter, parity, remainder), others)) = parities.split_first() else { return scope.prove(goal, 0) };
        let (mut inner, half) = scope.with_integer("m");
        let value = Term::int(2).times(&Term::letter(&half)).plus(&Term::int(*remainder));
        let (var, linear) = (self.shared.integer_var(letter), self.shared.linear(&value));
        for bound in scope.known.bounds.iter().filter(|bound| bound.vars() == [var]) {
            let bound = bound.substitute(var, &linear, &self.shared.budget).ok()?;
            let bound = bound.scaled(&(&bound - Poly::from(bound.constant_term())).content().recip());
            let excess = bound.constant_term() - bound.constant_term().floor();
            inner.known.bounds.push(bound - Poly::from(excess));
        }
        let proof = self.prove(&mut inner, &goal.with(letter, &value), others)?;
        let all = inner.lambda(&format!("{half} _"), &proof);
        Some(format!("(halves {} {remainder} {letter} {all} {parity})", scope.motive(goal, letter)))
    }

    fn theorem(&self, name: &str, mut statements: Vec<String>, scope: Scope, proofs: &[Proof]) -> String {
        if statements.len() > 1 {
            statements.iter_mut().for_each(|statement| *statement = format!("({statement})"));
        }
        let proof = if let [only] = proofs { only.clone() } else { format!("⟨{}⟩", proofs.join(", ")) };
        let mut head = format!("theorem {name}");
        for binder in &self.binders {
            let width = head.lines().last().unwrap_or_default().chars().count() + binder.chars().count();
            head += if width < 100 { " " } else { "\n    " };
            head += binder;
        }
        format!("{head} :\n    {} := {}\n", statements.join(" ∧\n    "), scope.close(&proof))
    }

    /// What must hold for a term to be defined in our language.
    fn collect_needs(&self, term: &Term, over: &[Over], needs: &mut Vec<Need>) {
        let is_number = |term: &Term| term.expr().as_number().is_some_and(|value| !value.is_zero());
        let mut need = |demand| needs.push(Need { over: over.to_vec(), demand });
        match term.form() {
            Form::Binary(Operator::Div, _, bottom) if !is_number(bottom) => need(Demand::NonZero(bottom.clone())),
            Form::IntPow(base, exponent) if !is_number(base) => need(Demand::Power(base.clone(), exponent.clone())),
            Form::Call(Callee::Factorial | Callee::Catalan | Callee::Harmonic(_), n) => {
                need(Demand::AtLeast(n.clone(), 0))
            }
            Form::Call(Callee::Sequence(name), n) => {
                let defined = self.shared.recurrences.iter().filter(|recurrence| recurrence.name == *name);
                defined.for_each(|recurrence| need(Demand::AtLeast(n.clone(), recurrence.first_index())));
            }
            Form::Fold(range, _, body) => {
                return self.collect_needs(body, &[over, &[Over::Range(range.clone())]].concat(), needs);
            }
            _ => {}
        }
        term.children().into_iter().for_each(|child| self.collect_needs(child, over, needs));
    }
}

/// The values of an index for which something is needed.
#[derive(Clone)]
enum Over {
    Range(Range),
    From(Name, Term),
}

enum Demand {
    NonZero(Term),
    AtLeast(Term, i64),
    /// The base is not 0, or the exponent is not negative.
    Power(Term, Term),
}

struct Need {
    over: Vec<Over>,
    demand: Demand,
}

impl Need {
    fn text(&self) -> String {
        let quantifiers = self.over.iter().map(|over| match over {
            Over::Range(Range { index, low, high }) => {
                format!("∀ {index} : Int, {low} ≤ {index} → {index} ≤ {high} → ")
            }
            Over::From(index, low) => format!("∀ {index} : Int, {index} ≥ {low} → "),
        });
        let demand = match &self.demand {
            Demand::NonZero(term) => Want::NonZero.of(term).to_string(),
            Demand::AtLeast(index, least) => format!("{} ≥ {least}", index.typed("Int")),
            Demand::Power(base, exponent) => format!("{} ∨ {} ≥ 0", Want::NonZero.of(base), exponent.typed("Int")),
        };
        quantifiers.chain([demand]).collect()
    }

    /// `opened` has the letters that stand for the indices before `over`.
    fn prove(&self, scope: &mut Scope, over: &[Over], opened: &[(Name, Term)]) -> Option<Proof> {
        let put = |term: &Term| opened.iter().fold(term.clone(), |term, (index, letter)| term.with(index, letter));
        let within = |inner: &mut Scope, index: &Name, letter: &Term| {
            self.prove(inner, &over[1..], &[opened, &[(index.clone(), letter.clone())]].concat())
        };
        let at_least = |scope: &Scope, index, least: i64| scope.implies(&scope.shared.linear(&put(index)).plus(-least));
        match (over.first(), &self.demand) {
            (Some(Over::Range(Range { index, low, high })), _) => {
                let range = Range { index: index.clone(), low: put(low), high: put(high) };
                scope.for_each(&range, |inner, k| within(inner, index, k))
            }
            (Some(Over::From(index, low)), _) => {
                let (mut inner, n) = scope.with_integer("n");
                inner.assume_order(low, &Term::letter(&n));
                let proof = within(&mut inner, index, &Term::letter(&n))?;
                Some(inner.lambda(&format!("{n} _"), &proof))
            }
            (None, Demand::NonZero(term)) => scope.prove(&Want::NonZero.of(&put(term)), 0),
            (None, Demand::AtLeast(index, least)) => at_least(scope, index, *least).then(|| "(by omega)".into()),
            (None, Demand::Power(_, exponent)) if at_least(scope, exponent, 0) => Some("(.inr (by omega))".into()),
            (None, Demand::Power(base, _)) => Some(format!("(.inl {})", scope.sign(&Want::NonZero.of(&put(base)))?)),
        }
    }
}
