//! Links with a bare name on the left, which may define that name or say something of it.

use super::{Link, State, Walk, is_numeral};
use crate::documents::context::{Cue, Mood, Statement, Term};
use crate::documents::judge::domain;
use crate::documents::judge::glossary::is_base;
use crate::documents::judge::sense::{Meaning, Sense};
use crate::prose::SignKind;
use crate::trusted::expr::{Chain, Definition, Node, Relation};

impl Walk<'_> {
    /// A link that has the shape of a definition is one, unless it follows from another or is set against it.
    pub(super) fn definition(
        &mut self,
        link: &Link,
        mut definition: Definition,
        left: &Term,
        right: &Term,
    ) -> Result<State, String> {
        let statement = &self.statements[link.statement];
        let (name, formula) = (definition.name.clone(), &statement.formula);
        let is_alone = formula.signs.len() == 1;
        let is_said = matches!(statement.mood, Mood::Defining | Mood::Conditional)
            || formula.signs[link.sides.0].kind == SignKind::Defines;
        let is_value = definition.patterns.is_empty();
        if statement.mood == Mood::Assumed && is_alone && !is_value && link.senses[0].sequences.contains_key(&name) {
            if !matches!(self.tried(link, left, right), Ok(State::Holds(_))) {
                self.glossary.doubt(&name, statement);
            }
            return Err("a hypothesis".into());
        }
        let is_general = definition.patterns.iter().any(|index| index.as_i64().is_none_or(|index| index > 2));
        let is_famous = matches!(link.senses[0].sequences.get(&name), Some(Meaning::Famous(..)));
        let is_tried =
            if is_value { self.glossary.has_value(&name, statement) } else { !self.glossary.is_being_defined(&name) };
        if is_said && is_tried && is_general && (is_famous || statement.mood == Mood::Conditional) {
            match self.tried(link, left, right) {
                Ok(State::Holds(claim)) if is_famous => return Ok(State::Holds(claim)),
                Ok(State::Holds(_)) => return Err("a hypothesis".into()),
                _ => {}
            }
        }
        if !is_said && is_tried {
            let is_restated = |sense: &Sense| {
                sense.expr(&left.expr) == sense.expr(&right.expr)
                    && (is_value || is_alone && definition.patterns[0].as_i64().is_none())
            };
            match self.tried(link, left, right) {
                Ok(State::Holds(_)) if link.senses.iter().any(is_restated) => return Err("a definition".into()),
                Ok(State::Holds(claim)) => {
                    // A first value tells where the book starts a famous sequence.
                    if is_famous && !is_general && is_numeral(&definition.body) && !self.glossary.is_complete(&name) {
                        self.glossary.learn(definition, statement);
                    }
                    return Ok(State::Holds(claim));
                }
                _ if is_set_against(link, statement, &definition, self.glossary.is_local(&name, statement)) => {
                    self.glossary.doubt(&name, statement);
                    return Ok(State::Fails);
                }
                _ => {}
            }
        }
        let is_usable = formula.case.as_ref().is_none_or(|case| in_case(&mut definition, case, statement));
        let is_an_equation = statement.mood != Mood::Defining
            && self.glossary.is_settled(&name, statement)
            && statement.cues.sentence.has_any(&[Cue::Equation, Cue::Satisfies, Cue::If]);
        let is_letter_for_letter = is_value && right.expr.as_letter().is_some() && !is_said;
        match () {
            () if !is_usable && is_famous && link.senses[0].doubt.is_none() => {}
            () if !is_usable => self.glossary.forget(&name, statement),
            () if is_letter_for_letter || is_an_equation || formula.sides[link.sides.1].is_doubtful => {
                self.glossary.doubt(&name, statement)
            }
            () => self.glossary.learn(definition, statement),
        }
        Err(if is_value { "it gives a letter a value" } else { "a definition" }.into())
    }
}

/// Whether a formula for a name that has a meaning is asserted of it, and is not a new meaning.
fn is_set_against(link: &Link, statement: &Statement, definition: &Definition, is_local: bool) -> bool {
    let (sense, cues) = (&link.senses[0], statement.cues.sentence);
    let meaning = sense.sequences.get(&definition.name);
    let has_meaning = meaning.is_some() || sense.values.iter().any(|(name, _)| *name == definition.name);
    let is_instance = !definition.patterns.is_empty() && is_base(definition);
    let is_asserted = matches!(statement.mood, Mood::Claimed | Mood::Derived)
        || statement.formula.signs.len() > 1
        || is_instance
        || statement.is_in_an_induction();
    let is_asserted = is_asserted && (!cues.has(Cue::Other) || cues.has(Cue::Induction));
    let is_computed = meaning.is_some_and(|meaning| meaning.computes(&definition.patterns));
    let is_stationary = matches!(definition.body.node(), Node::Apply(name, _) if *name == definition.name);
    match meaning {
        _ if is_stationary => false,
        _ if is_instance && is_computed && is_local => is_asserted,
        _ if !has_meaning || sense.doubt.is_some() || may_be_first_value(definition) => false,
        Some(Meaning::Famous(..)) => true,
        _ => is_asserted,
    }
}

/// Whether a clause may be the start of a new sequence with an old name.
pub fn may_be_first_value(clause: &Definition) -> bool {
    clause.patterns.iter().any(|index| index.as_i64().is_some_and(|index| index <= 2))
        && clause.body.as_number().is_some()
}

/// Fits a clause to its case, and says whether that can be done: `n = 0` makes it a first value.
fn in_case(definition: &mut Definition, case: &str, statement: &Statement) -> bool {
    let Ok(conditions) = statement.reader.conditions(case) else {
        return ["otherwise", "else", "sinon"].iter().any(|word| case.contains(word));
    };
    let [condition] = &conditions[..] else { return false };
    match condition.as_chain().and_then(Chain::as_link) {
        Some((left, Relation::Eq, value)) if value.as_i64().is_some() && definition.patterns == [left.clone()] => {
            definition.body =
                left.as_letter().map_or(definition.body.clone(), |letter| definition.body.substitute(letter, value));
            definition.patterns = vec![value.clone()];
            true
        }
        _ => condition
            .letters()
            .iter()
            .any(|letter| &**letter != "x" && domain::lower_bound(condition, letter).is_some()),
    }
}
