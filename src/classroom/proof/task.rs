//! Finds what is to be proved in the opening lines: the statement, its definitions and its domain.

use itertools::Itertools;

use super::cues;
use super::form::{degree, folds, has_fold, uses_sequence};
use super::known::{at_least, links, lower_bound};
use super::notation::Notation;
use super::script::{Mood, Says, Sign, Statement, is_part_in_words};
use super::signs::signs_in_words;
use crate::prove;
use crate::read;
use crate::sample::Sampler;
use crate::trusted::budget::Budget;
use crate::trusted::expr::{Chain, Claim, Condition, Definition, Expr, Function, Kind, Name, Node, Relation};

/// The question is looked for in this many lines that are not blank.
const OPENING_LINES: usize = 8;

pub struct Task {
    pub line: usize,
    pub claim: Claim,
    /// The letter that an induction would be on.
    pub letter: Option<Name>,
    /// Its first value, and whether the question says so.
    pub start: i64,
    pub start_is_stated: bool,
    /// The number of statements that the question takes up.
    pub length: usize,
}

/// Why there is no task, and on which line.
pub struct NoTask(pub Option<usize>, pub String);

impl Task {
    /// The statement at one value of the letter.
    pub fn at(&self, value: &Expr) -> Chain {
        self.claim
            .statement
            .map(|side| self.letter.as_ref().map_or(side.clone(), |letter| side.substitute(letter, value)))
    }

    /// What the claim is about: its left side, or what it calls a multiple.
    pub fn subject(&self) -> &Expr {
        match self.claim.statement.as_link() {
            Some((_, Relation::Divides, multiple)) => multiple,
            _ => &self.claim.statement.first,
        }
    }

    /// How many earlier terms the sequences of the question need for the next one.
    pub fn order(&self) -> i64 {
        let is_fibonacci = |part: &Expr| part.as_call(Function::Fib).or(part.as_call(Function::Lucas)).is_some();
        let first_values =
            self.claim.definitions.iter().filter(|clause| clause.patterns.iter().all(|it| it.as_i64().is_some()));
        let order = first_values.map(|clause| &clause.name).counts().into_values().max().unwrap_or(1);
        if self.claim.statement.sides().flat_map(Expr::walk).any(is_fibonacci) { 2 } else { order as i64 }
    }
}

#[derive(Default)]
struct Opening {
    definitions: Vec<Definition>,
    /// With the sentences that they stand in.
    conditions: Vec<(usize, Chain)>,
    statement: Option<(usize, Chain)>,
}

pub fn task(script: &[Statement], text: &str, notation: &mut Notation) -> Result<Task, NoTask> {
    let mut opening = Opening::default();
    let mut length = 0;
    let mut lines = script.chunk_by(|one, other| one.line == other.line).take(OPENING_LINES).peekable();
    while let Some(statements) = lines.next() {
        let line = statements[0].line;
        length += statements.len();
        let taken =
            (0..statements.len()).try_for_each(|at| opening.take(&statements[..=at], &statements[at + 1..], notation));
        if taken.is_err() || opening.statement.is_none() {
            // The reader knows some whole sentences, such as "the sum of the first n odd numbers is n^2".
            let whole = super::text::lines(text).nth(line - 1).and_then(|whole| read::claim(whole).ok());
            match (whole, taken) {
                (Some(whole), _)
                    if has_fold(&whole.value.statement.first)
                        && opening.definitions.is_empty()
                        && statements.iter().any(|it| it.mood == Mood::Aim) =>
                {
                    opening.statement = Some((statements[0].sentence, whole.value.statement));
                }
                (_, Err(why)) => return Err(NoTask(Some(line), why)),
                _ => continue,
            }
        }
        let is_range = |next: &&[Statement]| {
            let words = next.iter().map(|statement| &statement.before).join(" ");
            let is_short =
                |it: &Statement| !matches!(it.says, Says::Case(..) | Says::Multiple { .. }) && it.mood == Mood::Plain;
            let is_working = |it: &Statement| {
                notation.chain(&it.says).is_ok_and(|chain| chain.links().any(|link| link.1 == Relation::Eq))
                    && !it.before.starts_with("where")
                    && !it.before.starts_with("and")
            };
            ["for ", "pour ", "where "].iter().any(|start| words.starts_with(start))
                && next.iter().all(is_short)
                && !next.iter().any(is_working)
                && next.len() <= 4
        };
        if let Some(range) = lines.next_if(is_range) {
            length += range.len();
            let sentence = opening.statement.as_ref().map_or(0, |(sentence, _)| *sentence);
            let chains = range.iter().filter_map(|statement| notation.chain(&statement.says).ok());
            opening.conditions.extend(chains.filter(is_condition).map(|chain| (sentence, chain)));
        }
        return opening.finish(script.split_at(length), line, notation);
    }
    Err(NoTask(None, "no statement to prove was found in the opening lines".into()))
}

fn is_formula(statement: &Statement) -> bool {
    matches!(statement.says, Says::Chain(_) | Says::Multiple { subject: Some(_), .. })
}

/// Whether a statement starts a sequence off, as `u_1 = 2` does.
fn gives_first_value(statement: &Statement, sequence: &Name, notation: &Notation) -> bool {
    notation.chain(&statement.says).is_ok_and(|chain| match chain.first.node() {
        Node::Apply(name, index) => name == sequence && index.iter().all(|it| it.as_i64().is_some()),
        _ => false,
    })
}

/// Whether a chain only limits a letter, as `n ≥ 5` and `0 < x < 1` do.
pub fn is_condition(chain: &Chain) -> bool {
    let is_plain = |side: &Expr| {
        let inner = side.as_call(Function::Abs).map_or(side, |arguments| &arguments[0]);
        inner.as_letter().is_some() || side.letters().is_empty()
    };
    chain.sides().all(is_plain)
        && chain.sides().any(|side| !side.letters().is_empty())
        && chain.links().all(|(_, relation, _)| relation != Relation::Eq)
}

impl Opening {
    /// Takes the last of `so_far`, the statements of a line up to this one.
    fn take(&mut self, so_far: &[Statement], later: &[Statement], notation: &mut Notation) -> Result<(), String> {
        let [earlier @ .., statement] = so_far else { return Ok(()) };
        let is_equation = matches!(&statement.says, Says::Case(Some(letter), _) if letter != "n" && letter != "k")
            && (statement.mood == Mood::Deduce || cues::GIVEN.is_in(&statement.before));
        let is_sum = |text: &str| ["Σ", "∑", "…", "...", "sum"].iter().any(|sign| text.contains(sign));
        if matches!(&statement.says, Says::Mention(text) if is_sum(text)) && self.statement.is_none() {
            return Err("part of its formula is in words".into());
        }
        if !is_formula(statement) && !is_equation {
            return Ok(());
        }
        if self.statement.is_none() && is_part_in_words(statement, later.first()) {
            return Err("part of its formula is in words".into());
        }
        let mut chain = notation.chain(&statement.says)?;

        let is_asked = so_far.iter().any(|it| it.mood == Mood::Aim);
        let goes_on =
            matches!(later.first(), Some(next) if next.before.is_empty() && matches!(next.says, Says::Multiple { .. }));
        // In "prove that the terms satisfy …", the verb brings in the claim.
        let is_predicate = is_asked
            && self.statement.is_none()
            && ["satisfy", "satisfies", "is given by"].iter().any(|verb| statement.before.ends_with(verb));
        let is_given = matches!(statement.mood, Mood::If | Mood::Assume)
            || (statement.mood != Mood::Deduce
                && !is_predicate
                && cues::GIVEN.last_in(&statement.before) > cues::AIM.last_in(&statement.before))
            || later.iter().any(|it| it.mood == Mood::Aim && !is_asked)
            || later.first().is_some_and(|next| next.before == "implies");
        if self
            .define_sequence(&chain, is_asked && !is_given && self.statement.is_none() && !later.iter().any(is_formula))
        {
            return Ok(());
        }
        let is_naming = matches!(earlier.last(), Some(Statement { says: Says::Case(None, _), .. }))
            || cues::STATEMENT.is_in(&statement.before);
        let is_not_the_claim = is_given || !is_asked || self.statement.is_some() || later.iter().any(is_formula);
        if let Some((function, rest)) = self.function(&chain)
            && !later.iter().any(|it| gives_first_value(it, &function.name, notation))
            && (rest.is_some() || goes_on || (is_not_the_claim && !is_naming))
        {
            notation.define(function);
            let Some(rest) = rest else { return Ok(()) };
            chain = rest;
        }
        let is_range = is_condition(&chain) && (is_given || chain.links().all(|link| link.1 != Relation::Divides));
        if is_range || (is_given && !is_naming) || self.statement.is_some() {
            if self.statement.is_some() && !is_condition(&chain) && !is_given {
                return Err("the question has more than one statement".into());
            }
            self.conditions.extend(links(&chain).map(|link| (statement.sentence, link)));
        } else {
            self.statement = Some((statement.sentence, best_reading(statement, chain, notation)));
        }
        Ok(())
    }

    /// Takes `u_0 = 1`, `u_1 = u_2 = 1` or `u_(n+1) = 2u_n + 3`.
    fn define_sequence(&mut self, chain: &Chain, may_be_the_claim: bool) -> bool {
        let Some((Relation::Eq, body)) = chain.rest.last() else { return false };
        let heads = chain.sides().take(chain.rest.len()).collect_vec();
        if let Some([index]) = chain.first.as_call(Function::Fib).or(chain.first.as_call(Function::Lucas)) {
            // The reader knows these sequences already.
            let is_rule =
                body.terms().len() == 2 && body.terms().iter().all(|term| matches!(term.node(), Node::Call(..)));
            return !may_be_the_claim && (index.as_i64().is_some() || is_rule);
        }
        if [Function::Harmonic, Function::Catalan].iter().any(|known| chain.first.as_call(*known).is_some()) {
            return !may_be_the_claim && self.statement.is_none();
        }
        let clause = |head: &&Expr| {
            let Node::Apply(name, patterns) = head.node() else { return None };
            let recurs = body.walk().any(|part| matches!(part.node(), Node::Apply(used, _) if used == name));
            let is_first_value = patterns.iter().all(|pattern| pattern.as_i64().is_some());
            (is_first_value || (recurs && !self.has_rule(name))).then(|| Definition {
                name: name.clone(),
                patterns: patterns.clone(),
                body: body.clone(),
            })
        };
        let clauses: Option<Vec<_>> = heads.iter().map(clause).collect();
        clauses.map(|clauses| self.definitions.extend(clauses)).is_some()
    }

    fn has_rule(&self, name: &Name) -> bool {
        self.definitions
            .iter()
            .any(|clause| clause.name == *name && clause.patterns.iter().any(|it| it.as_i64().is_none()))
    }

    /// The function that `f(n) = …` defines, and whatever the chain goes on to say.
    fn function(&self, chain: &Chain) -> Option<(Definition, Option<Chain>)> {
        let (Node::Apply(name, patterns), [(Relation::Eq, body), rest @ ..]) =
            (chain.first.node(), chain.rest.as_slice())
        else {
            return None;
        };
        let is_new = self.definitions.iter().all(|clause| clause.name != *name);
        let function = Definition { name: name.clone(), patterns: patterns.clone(), body: body.clone() };
        let rest = (!rest.is_empty()).then(|| Chain { first: body.clone(), rest: rest.to_vec() });
        (is_new && matches!(patterns.as_slice(), [only] if only.as_letter().is_some())).then_some((function, rest))
    }

    fn finish(
        self,
        (statements, proof): (&[Statement], &[Statement]),
        line: usize,
        notation: &mut Notation,
    ) -> Result<Task, NoTask> {
        let is_sign = |it: &Statement| cues::INDUCTION.is_in(&it.before) || matches!(it.says, Says::Case(..));
        let is_induction = statements.iter().chain(proof).any(is_sign);
        let (sentence, statement) = self.statement.ok_or(NoTask(None, String::new()))?;
        let mut statement = statement.map(|side| notation.expanded(side));
        if let (Some(_), [(Relation::Eq, sum), _]) = (statement.first.as_letter(), statement.rest.as_slice()) {
            statement = Chain { first: sum.clone(), rest: statement.rest[1..].to_vec() };
        }
        notation.sum = statement.sides().flat_map(folds).next().cloned();
        let mut claim = Claim { definitions: self.definitions, statement, conditions: Vec::new() };
        let is_defined = |part: &Expr| match part.node() {
            Node::Apply(name, _) => claim.definitions.iter().any(|clause| clause.name == *name),
            _ => true,
        };
        if !claim.expressions().flat_map(Expr::walk).all(is_defined) {
            return Err(NoTask(Some(line), "the question uses a sequence that it does not define".into()));
        }
        let words_of = |wanted: &dyn Fn(&Statement) -> bool| {
            statements.iter().filter(|it| wanted(it)).map(|it| &it.before).join(" ")
        };
        let all_words = words_of(&|_| true);
        if cues::REVERSIBLE.is_in(&all_words) {
            return Err(NoTask(Some(line), "it asks for an equivalence".into()));
        }
        if cues::REAL.is_in(&all_words)
            && !cues::INTEGER.is_in(&all_words)
            && !is_induction
            && !claim.statement.sides().any(has_fold)
        {
            claim.conditions.extend(claim.letters().into_iter().map(|letter| Condition::Is(letter, Kind::Real)));
        }
        if cues::INTEGER.is_in(&all_words) && !cues::REAL.is_in(&all_words) && claim.integer_letters().is_empty() {
            claim.conditions.extend(claim.letters().into_iter().map(|letter| Condition::Is(letter, Kind::Integer)));
        }
        let integers = claim.integer_letters();
        let named =
            |it: &Statement| if let Says::Case(Some(letter), _) = &it.says { integers.get(&**letter) } else { None };
        let letter = proof.iter().find_map(named).or(integers.get("n")).or(integers.first()).cloned();
        // The range that goes with a recurrence is not that of the statement.
        let recurs = claim.statement.sides().any(uses_sequence);
        let words = if recurs { words_of(&|it| it.sentence >= sentence) } else { all_words.clone() };
        let mut stated = None;
        for (place, condition) in self.conditions {
            match lower_bound(&condition) {
                Some((bounded, bound)) if Some(&bounded) == letter.as_ref() => {
                    stated = if place >= sentence || !recurs { Some(bound) } else { stated };
                }
                _ => claim.conditions.push(Condition::Holds(condition.map(|side| notation.expanded(side)))),
            }
        }
        let says_positive = cues::POSITIVE.is_in(&words);
        let is_french = words.contains("tout");
        let from_zero =
            cues::FROM_ZERO.is_in(&words) && !words.contains("whole") || (is_french && cues::NATURAL.is_in(&words));
        let is_of_integers = !cues::REAL.is_in(&words) || words.contains("positive integer");
        let stated = stated.or((says_positive && is_of_integers).then_some(1)).or(from_zero.then_some(0));
        let signs = signs_in_words(statements, &(&claim.letters() - &integers));
        if !signs.is_empty() {
            claim.conditions.extend(signs);
        } else if says_positive && (letter.is_none() || words.contains("positive real")) {
            let positive = |real: &Name| Condition::new(real.into(), Relation::Gt, Expr::int(0));
            claim.conditions.extend(claim.letters().difference(&integers).map(positive).collect_vec());
        }
        let mut ranges = statements.iter().filter_map(|it| Some(&it.before[cues::QUANTIFIER.last_in(&it.before)?..]));
        if let (Some(letter), Some(range)) =
            (&letter, ranges.find(|words| cues::ODD.is_in(words) || cues::EVEN.is_in(words)))
        {
            let remainder = i64::from(cues::ODD.is_in(range));
            claim.conditions.push(Condition::new(Expr::int(2), Relation::Divides, Expr::from(letter).plus(-remainder)));
        }
        let start = stated.unwrap_or_else(|| usual_start(&claim, letter.as_ref()));
        if let Some(letter) = &letter {
            let is_polynomial = claim.statement.sides().all(|side| degree(side).is_some());
            let is_any_integer = stated.is_none() && words.contains("integer") && is_polynomial;
            if is_any_integer && is_induction {
                return Err(NoTask(Some(line), "it is about all integers, and an induction has a first one".into()));
            }
            let range = if is_any_integer {
                Condition::Is(letter.clone(), Kind::Integer)
            } else {
                Condition::Holds(at_least(letter, start))
            };
            claim.conditions.insert(0, range);
        }
        let claim = prove::with_domain(&claim);
        Ok(Task { line, claim, letter, start, start_is_stated: stated.is_some(), length: statements.len() })
    }
}

/// Where people disagree on what an equation says, a reading that makes it true.
fn best_reading(statement: &Statement, usual: Chain, notation: &Notation) -> Chain {
    let Says::Chain(written) = &statement.says else { return usual };
    let [(Sign::Plain(Relation::Eq), right)] = written.rest.as_slice() else { return usual };
    let budget = Budget::steps(5_000_000);
    let sampler = Sampler::new(&[], Default::default(), 0, &budget);
    let [lefts, rights] = [&written.first, right].map(|side| notation.readings(side).unwrap_or_default());
    let mut pairs = lefts.into_iter().cartesian_product(rights);
    pairs
        .find(|(left, right)| sampler.agree(left, right))
        .map_or(usual, |(left, right)| Chain::new(left, Relation::Eq, right))
}

fn usual_start(claim: &Claim, letter: Option<&Name>) -> i64 {
    let first_index = claim.definitions.iter().filter_map(|clause| clause.patterns.first()?.as_i64()).min();
    let domain = prove::with_domain(claim);
    let mut bounds = domain.conditions.iter().filter_map(Condition::as_chain).filter_map(lower_bound);
    let usual = bounds.find(|(bounded, _)| Some(bounded) == letter).map(|(_, bound)| bound);
    first_index.map(|index| index.clamp(-1000, 1000)).or(usual).unwrap_or(1)
}
