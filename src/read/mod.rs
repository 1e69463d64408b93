//! Reads formulas as people type them, in plain text or LaTeX, into the tree of [`crate::trusted::expr`].
//!
//! `lex` makes one stream of tokens of every notation, `parse` builds the tree, and `series` finds the rule behind
//! dots. A wrong reading would be a false verdict, so the reader refuses what it would have to guess, and where
//! people disagree it gives the rival readings too.

mod context;
mod decode;
mod doubt;
mod error;
mod hint;
mod kinds;
mod lex;
mod parse;
mod reading;
mod series;
mod spec;
#[cfg(test)]
mod tests;

pub use context::{Bounds, Context, Sign};
pub use decode::decode;
pub use doubt::Ambiguity;
pub use error::{ErrorKind, ReadError, Topic};
pub use hint::Hint;
pub use kinds::settle;
pub use lex::{WordClass, is_latin, is_short_word, rounding, word_class};
pub use parse::prelude::{bernoulli_number, bernoulli_polynomial, is_bernoulli_number};
pub use reading::{Convention, Note, Question, Reading, Remark, Rival};
pub use spec::{Entry, spec};

use crate::trusted::expr::{Claim, Condition, Definition, Expr, Formula, Name};
use doubt::Choices;
use lex::Opening;
use parse::Parser;

/// A range of bytes in the text that was read.
pub type Span = std::ops::Range<usize>;

type Result<T> = std::result::Result<T, ReadError>;

/// Reads a claim, with its connectives, `let`s and conditions. The default domain is not added.
pub fn formula(text: &str) -> Result<Reading<Claim<Formula>>> {
    formula_in(text, &Context::default())
}

/// As [`formula`]. The claim carries those of the context's definitions that it needs.
pub fn formula_in(text: &str, context: &Context) -> Result<Reading<Claim<Formula>>> {
    read(text, context, Opening::Formula, |parser| parser.claim())
}

/// As [`formula`], for a claim that must be one chain of relations.
pub fn claim(text: &str) -> Result<Reading<Claim>> {
    claim_in(text, &Context::default())
}

/// As [`claim`], in a context.
pub fn claim_in(text: &str, context: &Context) -> Result<Reading<Claim>> {
    read(text, context, Opening::Formula, |parser| {
        parser.claim()?.as_chain().ok_or_else(|| Topic::Connectives.at(0..text.len()))
    })
}

/// Reads the answer to an equation in these unknowns: `x = 1, x = 2`, `1 or 2`, `{1, 2}`, `(-∞, 3]`, `no solutions`.
pub fn solutions_in(text: &str, unknowns: &[Name], context: &Context) -> Result<Reading<Formula>> {
    read(text, context, Opening::Solutions, |parser| parser.solutions_alone(unknowns))
}

/// Reads an expression, with any `let`s and conditions.
pub fn question(text: &str) -> Result<Reading<Question>> {
    question_in(text, &Context::default())
}

/// As [`question`]. The question carries those of the context's definitions that it needs.
pub fn question_in(text: &str, context: &Context) -> Result<Reading<Question>> {
    read(text, context, Opening::Formula, |parser| parser.question())
}

/// Reads an expression and nothing else.
pub fn expression_in(text: &str, context: &Context) -> Result<Reading<Expr>> {
    read(text, context, Opening::Formula, |parser| parser.expression_alone())
}

/// Reads conditions, such as `n ≥ 5`, `n odd` or `pour tout entier n ≥ 1`. `for all n` gives none.
pub fn conditions_in(text: &str, context: &Context) -> Result<Reading<Vec<Condition>>> {
    read(text, context, Opening::Conditions, |parser| parser.conditions_alone())
}

/// Reads definitions, with or without `let`, such as `u_0 = 1 and u_{n+1} = 2u_n + 3`.
pub fn definitions_in(text: &str, context: &Context) -> Result<Reading<Vec<Definition>>> {
    read(text, context, Opening::Definitions, |parser| parser.definitions_alone())
}

/// Reads the text in the usual way, and then once more for each other way of settling the doubts that came up.
fn read<T: PartialEq>(
    text: &str,
    context: &Context,
    opening: Opening,
    rule: impl Fn(&mut Parser) -> Result<T>,
) -> Result<Reading<T>> {
    let attempt = |choices: &mut Choices| {
        let tokens = lex::tokens(text, context, opening, choices)?;
        let mut parser = Parser::new(text, tokens, context, choices);
        let value = rule(&mut parser)?;
        parser.finish(value)
    };
    let mut usual = Choices::default();
    let first = attempt(&mut usual);
    // Dots that make no sense may do so under another reading: `1/2 + 1/4 + ... + 1/2n`.
    if first.as_ref().is_err_and(|error| !error.kind.may_be_misread()) {
        return first;
    }
    let mut others =
        usual.alternatives(text.len()).into_iter().map(|(doubt, mut choices)| (doubt, attempt(&mut choices)));
    let gets_further = |reading: &Result<Reading<T>>| !reading.as_ref().is_err_and(|error| error.kind.may_be_misread());
    let mut reading =
        first.or_else(|error| others.by_ref().map(|(_, other)| other).find(gets_further).unwrap_or(Err(error)))?;
    for (doubt, other) in others {
        let Ok(Reading { value, .. }) = other else { continue };
        if value != reading.value && reading.rivals.iter().all(|rival| rival.value != value) {
            reading.rivals.push(Rival { value, about: doubt.about });
        }
    }
    Ok(reading)
}
