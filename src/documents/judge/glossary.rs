//! What a document has said so far that its sequences and letters mean.

use std::collections::BTreeMap;

use itertools::Itertools;

use super::probe::{Probe, Sample, Truth};
use super::sense::{Meaning, Sense, sequences_in};
use crate::documents::context::{Cue, Mood, Place, Statement, customary};
use crate::prose::Role;
use crate::prose::SignKind;
use crate::trusted::expr::{Chain, Claim, Condition, Definition, Expr, Function, Name, Node, Relation};

/// Sentences for which a letter keeps a formula, or a number, that it was set to.
const FORMULA_LASTS: usize = 30;
const NUMBER_LASTS: usize = 2;

/// Sentences for which a letter certainly stands for a formula that it was set to.
const IN_FORCE_LASTS: usize = 4;

/// Sentences of running text for which a definition can be relied on.
const CERTAINTY_LASTS: usize = 25;

/// Nodes in a definition, with those that it uses written out, and first values in a recurrence.
const LARGEST: usize = 400;
const MOST_BASES: usize = 12;

const FAMOUS: [(Function, Cue); 4] = [
    (Function::Fib, Cue::Fibonacci),
    (Function::Lucas, Cue::Lucas),
    (Function::Catalan, Cue::Catalan),
    (Function::Harmonic, Cue::Harmonic),
];

#[derive(Default)]
pub struct Glossary {
    sequences: BTreeMap<Name, Sequence>,
    values: BTreeMap<Name, Value>,
}

#[derive(Default)]
struct Sequence {
    /// First values.
    bases: Vec<(Source, Definition)>,
    general: Option<Definition>,
    /// The recurrences that the general clause uses.
    needs: Vec<Definition>,
    /// Known once the clauses are enough to compute it.
    meaning: Option<Meaning>,
    /// Whether the words called its general clause a definition.
    is_declared: bool,
    source: Source,
}

struct Value {
    expr: Expr,
    source: Source,
    /// Whether its sentence gives the letter no other value.
    is_sole: bool,
}

impl Value {
    /// Whether a statement is plainly made with the letter at this value.
    fn is_in_force(&self, statement: &Statement) -> bool {
        let (place, age) = (self.source.place, statement.sentence - self.source.sentence);
        let is_in_scope =
            place.unit == statement.place.unit && place.item.is_none_or(|_| place.item == statement.place.item);
        self.is_sole && is_in_scope && age <= if self.expr.letters().is_empty() { 1 } else { IN_FORCE_LASTS }
    }
}

/// Where and how a name was given its meaning.
#[derive(Clone, Copy, Default)]
struct Source {
    sentence: usize,
    place: Place,
    /// Whether the words call it a definition, and nothing since has cast doubt on it.
    is_certain: bool,
}

impl Source {
    fn of(statement: &Statement) -> Self {
        Self { sentence: statement.sentence, place: statement.place, is_certain: statement.mood == Mood::Defining }
    }

    /// Whether a statement is in the same block, or in the section for all of which this was said.
    fn is_beside(&self, statement: &Statement) -> bool {
        let is_general =
            matches!(self.place.role, None | Some(Role::Definition)) && self.place.section == statement.place.section;
        self.place.unit == statement.place.unit || is_general
    }

    /// Whether the name certainly still has this meaning at a statement.
    fn reaches(&self, statement: &Statement) -> bool {
        let is_same_block = self.place.unit == statement.place.unit && self.place.role.is_some();
        let is_general =
            matches!(self.place.role, None | Some(Role::Definition)) && statement.place.role != Some(Role::Example);
        let is_near =
            self.place.section == statement.place.section && statement.sentence - self.sentence <= CERTAINTY_LASTS;
        let is_in_scope = self.place.item.is_none() || self.place.item == statement.place.item;
        self.is_certain && is_in_scope && (is_same_block || (is_general && is_near))
    }
}

/// The clause that `head = body` would be, if the head is one that can be defined.
pub fn clause(head: &Expr, body: &Expr) -> Option<Definition> {
    let is_pattern = |index: &Expr| match index.terms() {
        [letter] => letter.as_letter().is_some(),
        [letter, offset] => letter.as_letter().is_some() && offset.as_i64().is_some(),
        _ => false,
    };
    let (name, patterns) = match head.node() {
        Node::Letter(name) if !body.mentions(name) => (name, Vec::new()),
        Node::Apply(name, indices) if indices.iter().all(|index| index.as_i64().is_some()) => (name, indices.clone()),
        Node::Apply(name, indices) if indices.iter().all(is_pattern) && indices.iter().all_unique() => {
            (name, indices.clone())
        }
        _ => return None,
    };
    Some(Definition { name: name.clone(), patterns, body: body.clone() })
}

pub fn is_base(clause: &Definition) -> bool {
    clause.patterns.iter().all(|pattern| pattern.as_i64().is_some())
}

impl Glossary {
    pub fn learn(&mut self, mut clause: Definition, statement: &Statement) {
        let mut source = Source::of(statement);
        // To name a series needs no "let".
        source.is_certain |= clause.body.as_fold().is_some() && statement.mood != Mood::Assumed;
        if clause.patterns.is_empty() {
            let old = self.value(&clause.name, statement);
            let is_sole =
                old.is_none_or(|old| old.source.sentence != source.sentence || old.is_sole && old.expr == clause.body);
            source.is_certain &= old.is_none_or(|old| old.expr == clause.body);
            self.values.insert(clause.name, Value { expr: clause.body, source, is_sole });
            return;
        }
        let mut others = self.plain_sense(&[&clause.body], statement);
        others.sequences.remove(&clause.name);
        clause.body = others.expr(&clause.body);
        let uses_only_itself = sequences_in(&clause.body).all(|name| *name == clause.name);
        source.is_certain &= uses_only_itself || others.doubt.is_none();
        let sequence =
            self.sequences.entry(clause.name.clone()).or_insert_with(|| Sequence { source, ..Sequence::default() });
        sequence.add(clause, source);
        sequence.needs = if uses_only_itself { Vec::new() } else { others.definitions() };
        sequence.meaning = sequence.computed();
    }

    /// The name is given some meaning that cannot be read.
    pub fn forget(&mut self, name: &Name, statement: &Statement) {
        self.sequences.insert(
            name.clone(),
            Sequence { source: Source { is_certain: false, ..Source::of(statement) }, ..Sequence::default() },
        );
    }

    /// The words give the name a meaning, as in "let `L_n` be the number of regions".
    pub fn introduce(&mut self, name: &Name, statement: &Statement) {
        let is_famous = FAMOUS.iter().any(|(_, cue)| statement.cues.so_far.has(*cue));
        if customary(name).is_some() && !is_famous && !self.sequences.contains_key(name) {
            self.forget(name, statement);
        }
        self.doubt(name, statement);
    }

    /// The name may have been given another meaning.
    pub fn doubt(&mut self, name: &Name, statement: &Statement) {
        let sources = self
            .sequences
            .get_mut(name)
            .map(|it| &mut it.source)
            .into_iter()
            .chain(self.values.get_mut(name).map(|it| &mut it.source));
        sources.filter(|source| source.sentence != statement.sentence).for_each(|source| source.is_certain = false);
    }

    /// Whether a statement is in the block, or the stretch of text, that gave a sequence its meaning.
    pub fn is_local(&self, name: &Name, statement: &Statement) -> bool {
        self.sequences
            .get(name)
            .is_some_and(|own| own.meaning.is_some() && own.source.place.unit == statement.place.unit)
    }

    /// Whether that was done in so many words.
    pub fn is_settled(&self, name: &Name, statement: &Statement) -> bool {
        self.is_local(name, statement) && self.sequences.get(name).is_some_and(|own| own.is_declared)
    }

    pub fn is_complete(&self, name: &Name) -> bool {
        self.sequences.get(name).is_some_and(|own| own.meaning.is_some())
    }

    pub fn has_value(&self, letter: &Name, statement: &Statement) -> bool {
        self.value(letter, statement).is_some() || golden(letter).is_some()
    }

    /// Whether the document has begun to define the name in a way of its own.
    pub fn is_being_defined(&self, name: &Name) -> bool {
        self.sequences
            .get(name)
            .is_some_and(|own| own.meaning.is_none() && customary(name).is_none_or(|usual| !own.fits(usual)))
    }

    fn value(&self, letter: &Name, statement: &Statement) -> Option<&Value> {
        self.values.get(letter).filter(|value| {
            let is_number = value.expr.as_number().is_some();
            let is_near =
                statement.sentence - value.source.sentence <= if is_number { NUMBER_LASTS } else { FORMULA_LASTS };
            let is_constant = !is_number && value.expr.letters().is_empty();
            is_constant || (is_near && value.source.is_beside(statement))
        })
    }

    /// Every way to understand the names in some expressions, the plainest first.
    pub fn senses(&self, exprs: &[&Expr], statement: &Statement) -> Vec<Sense> {
        let plain = self.plain_sense(exprs, statement);
        let mut senses = vec![plain.clone()];
        for (name, usual) in
            exprs.iter().flat_map(|expr| sequences_in(expr)).unique().filter_map(|name| Some((name, customary(name)?)))
        {
            // Books start these sequences at different places.
            let is_settled = self
                .sequences
                .get(name)
                .is_some_and(|own| own.meaning.is_some() || (!own.bases.is_empty() && own.fits(usual)));
            let shifts: &[i64] = match usual {
                Function::Fib if !is_settled => &[0, 1],
                Function::Catalan if !is_settled => &[0, -1],
                _ => &[0],
            };
            senses.extend(shifts.iter().map(|shift| plain.with_sequence(name, Meaning::Famous(usual, *shift))));
        }
        let letters = exprs.iter().flat_map(|expr| plain.expr(expr).letters()).unique();
        let values = letters.filter_map(|letter| Some((self.value(&letter, statement)?, letter))).take(4).collect_vec();
        let with_value = |mut sense: Sense, (value, letter): &(&Value, Name)| {
            sense.doubt_unless(value.is_in_force(statement), letter);
            sense.values.push((letter.clone(), value.expr.clone()));
            sense
        };
        senses.extend(values.iter().map(|value| with_value(plain.clone(), value)));
        senses.push(values.iter().fold(plain, with_value));
        senses.into_iter().unique().collect()
    }

    fn plain_sense(&self, exprs: &[&Expr], statement: &Statement) -> Sense {
        let mut sense = Sense::default();
        for letter in exprs.iter().flat_map(|expr| expr.letters()).unique() {
            let is_named = |value: &&Value| {
                value.expr.walk().any(|part| part.as_fold().is_some() || part.as_call(Function::Sqrt).is_some())
            };
            match (self.value(&letter, statement), golden(&letter)) {
                (Some(value), _) if is_named(&value) && value.source.reaches(statement) => {
                    sense.values.push((letter, value.expr.clone()))
                }
                (None, Some(ratio))
                    if statement.cues.document.has(Cue::Golden) || statement.cues.section.has(Cue::Fibonacci) =>
                {
                    sense.doubt_unless(statement.cues.section.has(Cue::Golden), &letter);
                    sense.values.push((letter, ratio));
                }
                _ => {}
            }
        }
        for name in exprs.iter().flat_map(|expr| sequences_in(expr)).unique() {
            let (meaning, is_certain) = self.meaning(name, statement).unzip();
            sense.doubt_unless(is_certain == Some(true), name);
            sense.sequences.extend(meaning.map(|meaning| (name.clone(), meaning)));
        }
        sense
    }

    /// The likeliest meaning of a sequence, and whether it is certain.
    fn meaning(&self, name: &Name, statement: &Statement) -> Option<(Meaning, bool)> {
        let is_equation = statement.formula.signs.iter().all(|sign| sign.kind == SignKind::Is(Relation::Eq));
        let is_visible = |own: &&Sequence| {
            let is_lasting = own.source.place.section == statement.place.section
                || !matches!(own.meaning, Some(Meaning::Formula(..)));
            customary(name).is_some() || own.source.is_beside(statement) || (is_equation && is_lasting)
        };
        let own = self.sequences.get(name).filter(is_visible);
        let is_named = |function: Function| {
            let cues = if function == Function::Fib { statement.cues.document } else { statement.cues.section };
            customary(name) == Some(function)
                && FAMOUS.iter().any(|(it, cue)| *it == function && cues.has(*cue))
                && !cues.has(Cue::Fermat)
        };
        match own.and_then(|own| Some((own.meaning.clone()?, own.source.reaches(statement)))) {
            Some((Meaning::Famous(function, shift), _)) if is_named(function) => {
                Some((Meaning::Famous(function, shift), true))
            }
            Some(defined) => Some(defined),
            None => customary(name)
                .map(|usual| (Meaning::Famous(usual, 0), is_named(usual) && own.is_none_or(|own| own.fits(usual)))),
        }
    }
}

/// `φ` and its conjugate.
fn golden(letter: &str) -> Option<Expr> {
    let root = Expr::call(Function::Sqrt, [Expr::int(5)]);
    match letter {
        "phi" | "Phi" => Some((Expr::int(1) + root) / Expr::int(2)),
        "psi" => Some((Expr::int(1) - root) / Expr::int(2)),
        _ => None,
    }
}

impl Sequence {
    /// Adds a clause, and drops those that it replaces.
    fn add(&mut self, clause: Definition, source: Source) {
        let is_repeated = self.bases.iter().any(|(_, base)| base.patterns == clause.patterns);
        let is_stale = source.sentence - self.source.sentence > NUMBER_LASTS;
        let is_same_sentence = source.sentence == self.source.sentence;
        if is_base(&clause) && (is_repeated || is_stale || (self.meaning.is_some() && !is_same_sentence)) {
            *self = Self { source, ..Self::default() };
        } else if !is_base(&clause) && (self.general.is_some() || is_stale) {
            self.bases.retain(|(base, _)| base.sentence == source.sentence);
        }

        if !is_base(&clause) {
            self.is_declared = source.is_certain;
            self.general = Some(clause).filter(|clause| clause.body.size() <= LARGEST);
        } else if self.bases.len() < MOST_BASES && clause.body.size() <= LARGEST {
            self.bases.push((source, clause));
        }
        let is_sure = |(base, _): &(Source, Definition)| base.is_certain || base.sentence == source.sentence;
        self.source = Source { is_certain: self.is_declared && self.first_values().all(is_sure), ..source };
    }

    /// The values from the first on. One that stands apart from them is an example, and no part of the definition.
    fn first_values(&self) -> impl Iterator<Item = &(Source, Definition)> {
        let index = |(_, base): &(Source, Definition)| base.patterns.iter().exactly_one().ok()?.as_i64();
        let indices = self.bases.iter().filter_map(index).collect_vec();
        let first = indices.iter().copied().min().unwrap_or(0);
        self.bases
            .iter()
            .filter(move |base| index(base).is_some_and(|at| (first..at).all(|lower| indices.contains(&lower))))
    }

    fn computed(&self) -> Option<Meaning> {
        let general = self.general.as_ref()?;
        let is_direct = general.patterns.iter().all(|it| it.as_letter().is_some())
            && sequences_in(&general.body).all(|it| *it != general.name);
        if is_direct {
            return Some(Meaning::Formula(general.clone(), self.needs.clone()));
        }
        let first = self.first_values().filter_map(|(_, base)| base.patterns[0].as_i64()).min()?;
        let bases = self.first_values().map(|(_, base)| base.clone());
        let clauses = self.needs.iter().cloned().chain(bases).chain([general.clone()]).collect_vec();

        let n = Expr::letter("n");
        let term = Expr::new(Node::Apply(general.name.clone(), vec![n.clone()]));
        let equals = |other: Expr| {
            let conditions = vec![Condition::new(n.clone(), Relation::Ge, Expr::int(first))];
            let claim = Claim {
                definitions: clauses.clone(),
                statement: Chain::new(term.clone(), Relation::Eq, other),
                conditions,
            };
            Probe::new(&claim).truths(Sample::Edges).take(7).all(|truth| truth == Truth::Holds)
        };
        let mut famous = FAMOUS.iter().cartesian_product([0, 1]).map(|((function, _), shift)| (*function, shift));
        match famous.find(|(function, shift)| equals(Expr::call(*function, [n.plus(*shift)]))) {
            Some((function, shift)) => Some(Meaning::Famous(function, shift)),
            None => equals(term.clone()).then_some(Meaning::Recurrence(clauses)),
        }
    }

    /// Whether what is known of it so far is true of a famous sequence.
    fn fits(&self, famous: Function) -> bool {
        let clauses = || self.bases.iter().map(|(_, base)| base).chain(&self.general);
        let is_true = |clause: &Definition| {
            let head = Expr::new(Node::Apply(clause.name.clone(), clause.patterns.clone()));
            let sense = Sense::default().with_sequence(&clause.name, Meaning::Famous(famous, 0));
            Probe::new(&sense.claim(&Chain::new(head, Relation::Eq, clause.body.clone())))
                .truths(Sample::Interior)
                .take(4)
                .all(|it| it == Truth::Holds)
        };
        clauses().next().is_some() && clauses().all(is_true)
    }
}
