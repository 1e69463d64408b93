//! The sheet that a method writes on. It takes no line that asserts something until the kernel has proved it.

use std::cell::RefCell;
use std::collections::BTreeSet;

use rustc_hash::FxHashMap;

use super::rewrite::{Algebra, Move};
use super::wording::{Phrase, Say, say};
use super::{Language, Part, Step};
use crate::output::print::{self, Math};
use crate::output::render::{self, Line, Table};
use crate::prove::{self, Methods};
use crate::terms::tree::alike;
use crate::trusted::budget::Budget;
use crate::trusted::expr::{Chain, Claim, Condition, Definition, Expr, Fold, Function, Kind, Name, Node, Relation};
use crate::trusted::kernel::Theorem;
use crate::trusted::limits::{EXPLAINED_LINE_SIZE, EXPLAINED_STEP_WORK};

/// A first expression this short stands to the left of the chain's first sign.
const SHORT_START: usize = 14;

/// The definitions, conditions and letters in force.
#[derive(Clone)]
pub struct Scope {
    pub definitions: Vec<Definition>,
    /// Each chain has one link.
    pub conditions: Vec<Condition>,
    pub integers: BTreeSet<Name>,
    /// Every letter that has a meaning, the indices of sums aside.
    taken: BTreeSet<Name>,
    /// Letters such as `S` that the solution brings in, and what they stand for.
    names: Vec<(Name, Expr)>,
    /// How many lemmas this is inside.
    pub depth: usize,
}

pub struct Sheet {
    pub algebra: Algebra,
    pub scope: Scope,
    /// What is being proved. No line may cite it.
    pub statement: Chain,
    pub language: Language,
    pub budget: Budget,
    /// Whether a line may skip steps that no rule here can supply, so long as the kernel proves it by algebra.
    pub allows_leaps: bool,
    pub parts: Vec<Part>,
    /// What came of each claim, and whether all methods were allowed. One method often asks what another has.
    tried: RefCell<FxHashMap<(Claim, bool), Option<Theorem>>>,
}

impl Sheet {
    pub fn new(claim: &Claim, language: Language, budget: &Budget) -> Self {
        let taken = symbols(claim);
        let (definitions, integers) = (claim.definitions.clone(), claim.integer_letters());
        let scope = Scope { definitions, conditions: Vec::new(), integers, taken, names: Vec::new(), depth: 0 };
        let algebra = Algebra::new(claim, budget);
        let mut sheet = Self {
            algebra,
            scope,
            statement: claim.statement.clone(),
            language,
            budget: budget.clone(),
            allows_leaps: false,
            parts: Vec::new(),
            tried: RefCell::default(),
        };
        claim.conditions.iter().for_each(|condition| sheet.assume(condition));
        sheet
    }

    pub fn assume(&mut self, condition: &Condition) {
        match condition {
            Condition::Holds(chain) => {
                let links =
                    chain.links().map(|(left, relation, right)| Condition::new(left.clone(), relation, right.clone()));
                self.scope.conditions.extend(links);
            }
            Condition::Is(..) => self.scope.conditions.push(condition.clone()),
        }
    }

    /// Goes on with the index of a sum as a letter in its range.
    pub fn enter(&mut self, fold: &Fold) {
        self.scope.integers.insert(fold.index.clone());
        self.scope.taken.insert(fold.index.clone());
        self.assume(&Condition::new((&fold.index).into(), Relation::Ge, fold.low.clone()));
        if !fold.is_infinite() {
            self.assume(&Condition::new((&fold.index).into(), Relation::Le, fold.high.clone()));
        }
    }

    /// The conditions that name a letter, at a value of it.
    pub fn conditions_at(&self, letter: &Name, value: &Expr) -> Vec<Condition> {
        let chains = self.scope.conditions.iter().filter_map(Condition::as_chain);
        let named = chains.filter(|chain| chain.sides().any(|side| side.mentions(letter)));
        let changed = named.map(|chain| chain.map(|side| self.algebra.at(side, letter, value)));
        changed.filter(|chain| chain.sides().any(|side| !side.is_closed())).map(Condition::Holds).collect()
    }

    /// Goes on with a value in place of a letter in the conditions.
    pub fn specialise(&mut self, letter: &Name, value: &Expr) {
        let changed = self.conditions_at(letter, value);
        self.scope.conditions.retain(|condition| !condition.letters().contains(letter));
        self.scope.conditions.extend(changed);
    }

    /// The first of the wanted letters that is free, and is no index in these expressions.
    pub fn fresh(&mut self, wanted: &[&str], beside: &[&Expr]) -> Name {
        let binds = |name: &str, part: &Expr| match part.node() {
            Node::Fold(fold) => *fold.index == *name,
            Node::Count(names, _) => names.iter().any(|own| **own == *name),
            _ => part.as_letter().is_some_and(|own| **own == *name),
        };
        let is_taken = |name: &str| {
            self.scope.taken.contains(name) || beside.iter().flat_map(|expr| expr.walk()).any(|part| binds(name, part))
        };
        let name = wanted
            .iter()
            .find(|name| !is_taken(name))
            .map_or_else(|| Expr::fresh_name("u", is_taken), |name| (*name).into());
        self.scope.taken.insert(name.clone());
        name
    }

    /// Lets a lemma use again the letters that its own claim does not.
    pub fn free_letters_but(&mut self, claim: &Claim) {
        self.scope.taken = symbols(claim);
        self.scope.taken.extend(self.scope.names.iter().map(|(name, _)| name.clone()));
    }

    pub fn fresh_integer(&mut self, wanted: &[&str], beside: &[&Expr]) -> Name {
        let name = self.fresh(wanted, beside);
        self.scope.integers.insert(name.clone());
        name
    }

    /// A new letter that stands for a value. The kernel sees the value.
    pub fn name(&mut self, wanted: &[&str], value: &Expr) -> Expr {
        let name = self.fresh(wanted, &[value]);
        self.scope.names.push((name.clone(), value.clone()));
        Expr::from(&name)
    }

    /// Writes something, or nothing at all if it fails. Whatever it assumes or names ends with it.
    pub fn attempt<T>(&mut self, write: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        let (scope, length) = (self.scope.clone(), self.parts.len());
        let open = if let Some(Part::Working(steps)) = self.parts.last() { steps.len() } else { 0 };
        let written = write(self);
        self.scope = scope;
        if written.is_none() {
            self.parts.truncate(length);
            if let Some(Part::Working(steps)) = self.parts.last_mut() {
                steps.truncate(open);
            }
        }
        written
    }

    /// The statement as a claim of its own, with those definitions and conditions that bear on it.
    pub fn claim(&self, statement: &Chain, given: &[Condition]) -> Claim {
        let spelt_out = |chain: &Chain| chain.map(|side| side.substitute_all(&self.scope.names));
        let mut claim = Claim::new(spelt_out(statement));
        claim
            .conditions
            .extend(given.iter().filter_map(Condition::as_chain).map(|chain| Condition::Holds(spelt_out(chain))));
        let is_used = |claim: &Claim, name: &Name| {
            let is_call = |part: &Expr| matches!(part.node(), Node::Apply(own, _) if own == name);
            claim.expressions().any(|expr| expr.mentions(name) || expr.has(is_call))
        };
        for _ in 0..self.scope.definitions.len() {
            claim.definitions = self.scope.definitions.iter().filter(|it| is_used(&claim, &it.name)).cloned().collect();
        }
        let mut letters = claim.letters();
        let mut kept = Vec::new();
        for _ in 0..self.scope.conditions.len() {
            let known = kept.len();
            kept = self.scope.conditions.iter().filter(|it| !it.letters().is_disjoint(&letters)).cloned().collect();
            letters.extend(kept.iter().flat_map(Condition::letters));
            if kept.len() == known {
                break;
            }
        }
        claim.conditions.splice(0..0, kept);
        let named: BTreeSet<Name> = claim.conditions.iter().flat_map(Condition::letters).collect();
        let inferred = claim.integer_letters();
        for letter in claim.letters() {
            match (self.scope.integers.contains(&letter), inferred.contains(&letter)) {
                (true, is_inferred) if !is_inferred || !named.contains(&letter) => {
                    claim.conditions.push(Condition::Is(letter, Kind::Integer))
                }
                (false, true) => claim.conditions.push(Condition::Is(letter, Kind::Real)),
                _ => {}
            }
        }
        claim
    }

    fn proof(&self, statement: &Chain, given: &[Condition], methods: Methods) -> Option<Theorem> {
        if statement.sides().any(|side| side.size() > EXPLAINED_LINE_SIZE) {
            return None;
        }
        let key = (self.claim(statement, given), methods == Methods::All);
        if let Some(known) = self.tried.borrow().get(&key) {
            return known.clone();
        }
        let theorem = prove::prove(&key.0, methods, &self.budget.at_most(EXPLAINED_STEP_WORK)).ok();
        self.tried.borrow_mut().insert(key, theorem.clone());
        theorem
    }

    /// Keeps a theorem about the conditions in force, so that it is not proved again.
    pub fn remember(&self, theorem: &Theorem) {
        self.tried.borrow_mut().insert((self.claim(&theorem.claim().statement, &[]), true), Some(theorem.clone()));
    }

    pub fn prove(&self, statement: &Chain) -> Option<Theorem> {
        self.proof(statement, &[], Methods::All)
    }

    /// Whether the relation follows from the conditions by algebra alone. Nothing is written.
    pub fn knows(&self, left: &Expr, relation: Relation, right: &Expr) -> bool {
        self.proof(&Chain::new(left.clone(), relation, right.clone()), &[], Methods::Algebra).is_some()
    }

    pub fn line(&self, phrase: Phrase) -> Line {
        self.language.line(phrase)
    }

    pub fn words(&self, phrase: Phrase) -> Math {
        Math::words(self.line(phrase).plain())
    }

    /// A sentence that asserts nothing new.
    pub fn say(&mut self, phrase: Phrase) {
        self.parts.push(Part::Sentence(self.line(phrase), None));
    }

    /// A sentence that asserts the statement.
    pub fn assert(&mut self, phrase: Phrase, statement: &Chain) -> Option<()> {
        let theorem = self.prove(statement)?;
        self.parts.push(Part::Sentence(self.line(phrase), Some(theorem)));
        Some(())
    }

    /// A table whose cells assert these statements.
    pub fn table(&mut self, table: Table, statements: &[Chain]) -> Option<()> {
        let theorems = statements.iter().map(|statement| self.prove(statement)).collect::<Option<_>>()?;
        self.parts.push(Part::Table(table, theorems));
        Some(())
    }

    /// A line that names something, starts a chain or states an assumption.
    pub fn show(&mut self, shown: render::Step, reason: Phrase) {
        self.push(shown, reason, None);
    }

    /// A line that is laid out by hand, and asserts the statement.
    pub fn state_as(&mut self, shown: render::Step, reason: Phrase, statement: &Chain) -> Option<()> {
        let theorem = self.prove(statement)?;
        self.push(shown, reason, Some(theorem));
        Some(())
    }

    pub fn equate(&mut self, left: &Expr, right: &Expr, reason: Phrase) -> Option<()> {
        let statement = Chain::new(left.clone(), Relation::Eq, right.clone());
        self.state_as(render::Step::new(left, Relation::Eq, right), reason, &statement)
    }

    fn push(&mut self, shown: render::Step, reason: Phrase, theorem: Option<Theorem>) {
        let step = Step { shown: shown.because(self.line(reason)), theorem };
        match self.parts.last_mut() {
            Some(Part::Working(steps)) => steps.push(step),
            _ => self.parts.push(Part::Working(vec![step])),
        }
    }

    /// Sets the lines to come apart from those before.
    pub fn gap(&mut self) {
        if matches!(self.parts.last(), Some(Part::Working(steps)) if !steps.is_empty()) {
            self.parts.push(Part::Working(Vec::new()));
        }
    }

    /// A chain of lines from a start, which may have a label such as `LHS`.
    pub fn chain(&mut self, label: Option<Math>, start: &Expr, moves: &[Move]) -> Option<()> {
        let moves = without_repeats(start, moves);
        self.gap();
        let mut left = Math::default();
        match label {
            Some(label) => self.show(render::Step::new(label, Relation::Eq, start), say!(Nothing)),
            None if !moves.is_empty() && print::text(start).chars().count() <= SHORT_START => left = start.into(),
            None => self.show(render::Step::start(start), say!(Nothing)),
        }
        self.lines(left, start, &moves)
    }

    /// More lines of the chain that has reached `start`.
    pub fn go_on(&mut self, start: &Expr, moves: &[Move]) -> Option<()> {
        self.lines(Math::default(), start, &without_repeats(start, moves))
    }

    fn lines(&mut self, mut left: Math, start: &Expr, moves: &[Move]) -> Option<()> {
        let mut before = start;
        for step in moves {
            let statement = Chain::new(before.clone(), step.relation, step.to.clone());
            let theorem = self.proof(&statement, &step.given, Methods::All)?;
            let shown = render::Step::new(std::mem::take(&mut left), step.relation, &step.to);
            self.push(shown, step.reason.clone(), Some(theorem));
            before = &step.to;
        }
        Some(())
    }
}

/// The letters and the names of sequences that a claim uses.
fn symbols(claim: &Claim) -> BTreeSet<Name> {
    let mut taken = claim.letters();
    taken.extend(claim.definitions.iter().map(|definition| definition.name.clone()));
    taken.extend(claim.expressions().flat_map(Expr::walk).filter_map(|part| match part.node() {
        Node::Apply(name, _) => Some(name.clone()),
        Node::Call(Function::Fib, _) => Some("F".into()),
        Node::Call(Function::Binomial, _) => Some("C".into()),
        _ => None,
    }));
    taken
}

/// The moves less any that prints as an earlier line does, and with a mere reordering folded into the line before.
fn without_repeats(start: &Expr, moves: &[Move]) -> Vec<Move> {
    let mut kept: Vec<Move> = Vec::new();
    for step in moves {
        let (text, is_plain) =
            (print::text(&step.to), |step: &Move| step.relation == Relation::Eq && step.given.is_empty());
        let settled = kept.iter().rposition(|step| !is_plain(step));
        let lines = std::iter::once(start).chain(kept.iter().map(|step| &step.to)).enumerate();
        let repeated = lines.skip(settled.map_or(0, |place| place + 1)).find(|(_, line)| print::text(*line) == text);
        match (repeated.map(|(place, _)| place), kept.last_mut()) {
            _ if !is_plain(step) => kept.push(step.clone()),
            (Some(place), _) => kept.truncate(place),
            (_, Some(last)) if step.reason.say == Say::Rearrange && is_plain(last) && alike(&last.to, &step.to) => {
                last.to = step.to.clone()
            }
            _ => kept.push(step.clone()),
        }
    }
    kept
}
