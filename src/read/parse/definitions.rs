//! Definitions: `let a(0) = 1`, `u_{n+1} = 2u_n + 3`, `S := 1 + 2 + ... + n`.

use super::{LOOKAHEAD, Parser};
use crate::read::lex::{Bracket, Symbol};
use crate::read::{ErrorKind, Hint, Result, Topic};
use crate::terms::kinds::is_customary_integer;
use crate::trusted::expr::{Condition, Definition, Expr, Kind, Name, Node, Relation};

const LET: [&str; 4] = ["let", "soit", "soient", "define"];

/// Words between a function and the equation that it is put into.
const SOLVES: [&str; 7] = [
    "solves",
    "satisfies",
    "is a solution of",
    "is a solution to",
    "vérifie",
    "est solution de",
    "est une solution de",
];

const WHERE: [&str; 2] = ["where", "où"];

impl Parser<'_> {
    /// Notes the sequences that a `where` will define, since they are used before it.
    pub(super) fn foresee_definitions(&mut self) {
        let Some(start) =
            (0..self.end).find(|at| *self.symbol(*at) == Symbol::Word && self.phrase_at(*at, &WHERE).is_some())
        else {
            return;
        };
        let heads =
            self.level(start).filter(|at| matches!(self.symbol(*at), Symbol::Word | Symbol::Comma)).map(|at| at + 1);
        let functions = heads.filter(|head| self.is_late_head(*head) && self.after_head(*head) > head + 1);
        let names: Vec<Name> = functions.filter_map(|head| self.name_at(head).cloned()).collect();
        self.usage.functions.extend(names);
    }

    /// Whether a definition starts here, after the claim. `where n = 2k` is a condition instead.
    fn is_late_head(&self, head: usize) -> bool {
        let Some(name) = self.name_at(head).filter(|name| !is_customary_integer(name)) else { return false };
        let sign = self.after_head(head);
        let mut body = (sign + 1..self.end).take(LOOKAHEAD).take_while(|at| *self.symbol(*at) != Symbol::Word);
        let is_more = |at: usize| {
            self.name_at(at) == Some(name)
                || *self.symbol(at) == Symbol::Range
                || (*self.symbol(at) == Symbol::Comma
                    && matches!(self.symbol(at + 1), Symbol::Number(_) | Symbol::Dots))
        };
        *self.symbol(sign) == Symbol::Relation(Relation::Eq) && (sign > head + 1 || !body.any(is_more))
    }

    /// The definitions of "…, where u_0 = 1 and u_(n+1) = 2u_n".
    pub(super) fn late_definitions(&mut self) -> Result<()> {
        let mut head = self.at + usize::from(matches!(self.peek(), Symbol::Comma | Symbol::Gap));
        let mut words: &[&str] = &WHERE;
        loop {
            let is_led = self.phrase_at(head, words).is_some();
            let is_listed = words != WHERE && head > self.at;
            if !(is_led || is_listed) || !self.is_late_head(head + usize::from(is_led)) {
                return Ok(());
            }
            self.at = head + usize::from(is_led);
            self.definition()?;
            head = self.at + usize::from(*self.peek() == Symbol::Comma);
            words = &["and", "et"];
        }
    }

    /// Definitions with no claim after them.
    pub(in crate::read) fn definitions_alone(&mut self) -> Result<Vec<Definition>> {
        loop {
            self.eat_phrase(&LET);
            self.definition_with_range()?;
            if !self.eat_definition_break() || *self.peek() == Symbol::End {
                return Ok(std::mem::take(&mut self.definitions));
            }
        }
    }

    /// The definitions that open a claim or a question.
    pub(super) fn leading_definitions(&mut self) -> Result<()> {
        let mut is_listed = false;
        loop {
            if self.implicit_definition()? {
                continue;
            }
            let head = self.at + self.phrase_at(self.at, &LET).unwrap_or(0);
            let sign = self.after_head(head);
            let is_announced = head > self.at || is_listed;
            if *self.symbol(sign) != Symbol::Assign
                && !(is_announced && self.phrase_at(sign, &["be"]).is_none() && self.is_defining(sign, head > self.at))
            {
                return Ok(());
            }
            self.at = head;
            self.definition_with_range()?;
            let separator = self.at;
            if !self.eat_definition_break() && *self.peek() != Symbol::Word {
                return Err(self.expected("`;` and then the claim"));
            }
            // After a comma or "and", one more equation is a definition only if the claim is still to come.
            let is_soft = !matches!(self.symbol(separator), Symbol::Semicolon | Symbol::Stop);
            is_listed = is_soft
                && self.level(self.at).take(LOOKAHEAD).any(|at| {
                    matches!(self.symbol(at), Symbol::Semicolon | Symbol::Stop)
                        || self.phrase_at(at, &["then", "alors"]).is_some()
                });
        }
    }

    /// Reads a definition with no `let`, such as the `y = x^2` of `y = x^2; y' = 2x`, if one comes next.
    fn implicit_definition(&mut self) -> Result<bool> {
        let head = self.at
            + self
                .phrase_at(
                    self.at,
                    &["if", "given that", "given", "suppose that", "suppose", "for", "when", "with", "si"],
                )
                .unwrap_or(0);
        let Some((name, end)) = self.implicit_end(head) else { return Ok(false) };
        self.at = head;
        // The `z_1` of `z_1 = 1 + i` is a name of its own, and no term of a sequence.
        self.implicit.insert(name);
        self.exactly_to(end, Self::definition)?;
        self.eat_definition_break();
        let _ = self.eat(&Symbol::Implies)
            || self.eat(&Symbol::Arrow)
            || self.eat_phrase(&SOLVES)
            || self.eat_phrase(&["then", "alors", "so", "hence", "donc"]);
        Ok(true)
    }

    /// Reads first the last words of `dy/dx = 2x where y = x^2`, and puts them out of sight.
    pub(super) fn trailing_function(&mut self) -> Result<()> {
        let last =
            self.level(self.at).filter(|at| self.symbol(*at).ends_side() && !self.symbol(*at).is_relation()).last();
        let Some(word) =
            last.filter(|word| self.usage.has_derivative && *word > self.at && self.sees_introducer(*word))
        else {
            return Ok(());
        };
        let (start, sign) = (self.at, self.after_head(word + 1));
        let Some(name) = self.name_at(word + 1).cloned() else { return Ok(()) };
        let is_differentiated = |at: usize| {
            self.name_at(at) == Some(&name)
                && (*self.symbol(at + 1) == Symbol::Prime
                    || matches!(self.written(at.wrapping_sub(1)), "d" | "∂" | "\\partial")
                        && !matches!(self.symbol(at.wrapping_sub(2)), Symbol::Slash)
                        && !matches!(&*name, "x" | "t"))
        };
        let has_letters = (sign..self.end).any(|at| self.name_at(at).is_some());
        if *self.symbol(sign) != Symbol::Relation(Relation::Eq) || !has_letters || !(start..word).any(is_differentiated)
        {
            return Ok(());
        }
        self.at = word + 1;
        self.implicit.insert(name);
        self.exactly_to(self.end, Self::definition)?;
        (self.at, self.end) = (start, word - usize::from(matches!(self.symbol(word - 1), Symbol::Comma | Symbol::Gap)));
        Ok(())
    }

    /// The name that an equation here defines, and where it ends. What follows must use the name, and it must be plain
    /// that the equation is no part of the claim.
    fn implicit_end(&self, head: usize) -> Option<(Name, usize)> {
        let (name, sign) = (self.name_at(head)?, self.after_head(head));
        let numbered = self.numbered_at(head).filter(|_| !self.usage.is_sequence(name));
        let after_name = numbered.as_ref().map_or(head + 1, |(_, after)| *after);
        let has_arguments = sign > after_name;
        let is_parameter = |at: usize| self.name_at(at).is_some() || *self.symbol(at) == Symbol::Comma;
        let has_parameters =
            *self.symbol(after_name) == Symbol::Open(Bracket::Round) && (after_name + 1..sign - 1).all(is_parameter);
        if *self.symbol(sign) != Symbol::Relation(Relation::Eq) || (has_arguments && !has_parameters) {
            return None;
        }
        let name = &numbered.map_or_else(|| name.clone(), |(name, _)| name);
        let end = self.level(sign + 1).take(LOOKAHEAD).find(|at| {
            self.symbol(*at).ends_side()
                || (*self.symbol(*at) == Symbol::Arrow && !(sign..*at).any(|at| *self.symbol(at) == Symbol::Limit))
        })?;
        let rest = end + 1..self.end.min(end + 10 * LOOKAHEAD);
        let is_name = |at: usize| {
            self.name_at(at) == Some(name) || self.numbered_at(at).is_some_and(|(numbered, _)| numbered == *name)
        };
        let solves = self.phrase_at(end, &SOLVES).is_some();
        let is_parted = matches!(self.symbol(end), Symbol::Comma | Symbol::Gap);
        let is_joined = matches!(self.symbol(end), Symbol::Implies | Symbol::Arrow | Symbol::Stop | Symbol::And)
            || self.phrase_at(end, &["and", "et", "then", "alors", "so", "hence", "donc"]).is_some();
        let is_repeated = (0..=sign - head).all(|offset| self.symbol(end + 1 + offset) == self.symbol(head + offset));
        if self.is_value(name) && self.clauses.contains_key(name)
            || is_repeated
            || (sign + 1..end).any(is_name)
            || !rest.clone().any(is_name)
            || (is_parted && self.sees_introducer(end + 1))
        {
            return None;
        }
        let is_matrix = |at: usize| {
            matches!(self.symbol(at), Symbol::Open(Bracket::Matrix))
                || (self.inside(at).has_comma || self.inside(at).has_semicolon) && !self.symbol(at - 1).starts_operand()
        };
        let is_plain =
            has_arguments || self.usage.has_derivative || !self.implicit.is_empty() || (sign + 1..end).any(is_matrix);
        let is_constant = (sign + 1..end).all(|at| self.name_at(at).is_none_or(|letter| &**letter == "i"));
        let next_mark = self.level(end + 1).take(LOOKAHEAD).find(|at| self.symbol(*at).ends_side());
        let states_next = next_mark.is_none_or(|at| *self.symbol(at) == Symbol::Relation(Relation::Eq));
        let is_definition = solves
            || *self.symbol(end) == Symbol::Semicolon
            || (is_joined && is_plain)
            || (is_parted
                && (is_plain || (is_constant && !self.usage.has_connective))
                && (states_next || has_arguments || self.phrase_at(end + 1, &["then", "alors"]).is_some()));
        is_definition.then(|| (name.clone(), end))
    }

    /// Whether the sign after a head starts a definition. After `let` anything does but a condition, as in "let n ≥ 1".
    fn is_defining(&self, sign: usize, follows_let: bool) -> bool {
        match self.symbol(sign) {
            Symbol::Relation(Relation::Eq) => true,
            Symbol::Relation(_) | Symbol::In | Symbol::Word | Symbol::Comma => false,
            _ => follows_let,
        }
    }

    pub(super) fn after_head(&self, head: usize) -> usize {
        match self.symbol(head + 1) {
            Symbol::Underscore if self.sees_parameters(self.past(head + 2)) => self.past(self.past(head + 2)),
            Symbol::Underscore => self.past(head + 2),
            Symbol::Open(_) => self.past(head + 1),
            _ => head + 1,
        }
    }

    /// Whether the `(x)` of `P_2(x) =` stands here.
    fn sees_parameters(&self, at: usize) -> bool {
        *self.symbol(at) == Symbol::Open(Bracket::Round) && self.past(at) == at + 3 && self.name_at(at + 1).is_some()
    }

    fn eat_definition_break(&mut self) -> bool {
        let is_mark = matches!(self.peek(), Symbol::Semicolon | Symbol::Comma | Symbol::Stop | Symbol::Gap);
        self.at += usize::from(is_mark);
        self.eat_phrase(&["and", "et", "with", "avec"]) || is_mark
    }

    /// One definition, or several with one body: `F_0 = F_1 = 1`.
    fn definition(&mut self) -> Result<()> {
        let mut heads = vec![self.head()?];
        let is_head = |parser: &Self| {
            let sign = parser.after_head(parser.at);
            parser.name_at(parser.at).is_some() && *parser.symbol(sign) == Symbol::Relation(Relation::Eq)
        };
        while is_head(self) {
            heads.push(self.head()?);
        }
        let body = self.expression()?;

        for (name, patterns) in heads {
            self.define(Definition { name, patterns, body: body.clone() });
        }
        Ok(())
    }

    /// What is defined, and the `=` after it.
    fn head(&mut self) -> Result<(Name, Vec<Expr>)> {
        let start = self.at;
        let bad = |parser: &Self| {
            let span = if parser.at > start { parser.since(start) } else { parser.here() };
            ErrorKind::BadDefinition.at(span).hint(Hint::Heads)
        };
        let name = self.name_at(start).cloned().ok_or_else(|| bad(self))?;
        let (name, after) = match self.numbered_at(start) {
            Some((numbered, after)) if self.implicit.contains(&numbered) || self.sees_parameters(after) => {
                (numbered, after)
            }
            _ => (name, start + 1),
        };
        self.at = after;
        let patterns = match self.peek() {
            Symbol::Underscore => {
                let mut patterns = self.indices()?;
                if self.sees_parameters(self.at) {
                    patterns.push(self.bracketed(Self::expression)?);
                }
                patterns
            }
            Symbol::Open(Bracket::Round | Bracket::Square) => {
                self.bracketed(|parser| parser.separated(Self::expression))?
            }
            _ => Vec::new(),
        };
        let letters: Vec<_> = patterns.iter().flat_map(Expr::letters).collect();
        let repeats = letters.iter().enumerate().take(100).any(|(at, letter)| letters[..at].contains(letter));
        if repeats
            || !patterns.iter().all(is_pattern)
            || !(self.eat(&Symbol::Assign) || self.eat(&Symbol::Relation(Relation::Eq)))
        {
            return Err(bad(self));
        }
        if patterns.is_empty() { &mut self.usage.values } else { &mut self.usage.functions }.insert(name.clone());
        Ok((name, patterns))
    }

    /// A definition, and any "for n ≥ 1" after it, which says no more than the first values do.
    fn definition_with_range(&mut self) -> Result<()> {
        self.definition()?;
        let patterns = self.definitions.last().map(|definition| definition.patterns.clone()).unwrap_or_default();
        let start = self.at + usize::from(matches!(self.peek(), Symbol::Comma | Symbol::Gap));
        let is_aside = matches!(self.symbol(start), Symbol::Open(_)) && self.inside(start).has_statement;
        let has_arguments = patterns.iter().any(|pattern| pattern.as_number().is_none());
        let is_introduced = self.sees_introducer(start) && self.phrase_at(start, &["with", "avec"]).is_none();
        if !(has_arguments && (is_aside || is_introduced)) {
            return Ok(());
        }
        self.at = start;
        let is_next_head = |at: usize| {
            *self.symbol(self.after_head(at + 1)) == Symbol::Relation(Relation::Eq) && self.after_head(at + 1) > at + 2
        };
        let end = self
            .level(start)
            .take(LOOKAHEAD)
            .skip(1)
            .find(|at| matches!(self.symbol(*at), Symbol::Comma | Symbol::Word) && is_next_head(*at));
        let conditions = self.up_to(end.unwrap_or(self.end), Self::conditions)?;
        let is_argument = |name: &Name| patterns.iter().any(|pattern| pattern.mentions(name));
        let says_nothing = |condition: &Condition| match condition {
            Condition::Is(name, kind) => is_argument(name) && matches!(kind, Kind::Integer | Kind::Real),
            Condition::Holds(chain) => matches!(chain.as_link(), Some((left, Relation::Ge | Relation::Gt, right))
                if left.as_letter().is_some_and(is_argument) && right.as_i64().is_some_and(|bound| bound <= 3)),
        };

        if conditions.iter().all(says_nothing) { Ok(()) } else { Err(Topic::Cases.at(self.since(start))) }
    }
}

/// An integer, a letter, or a letter plus or minus an integer.
fn is_pattern(expr: &Expr) -> bool {
    match expr.node() {
        Node::Letter(_) => true,
        Node::Add(terms) => {
            matches!(&terms[..], [letter, offset] if letter.as_letter().is_some() && offset.as_i64().is_some())
        }
        _ => expr.as_i64().is_some(),
    }
}
