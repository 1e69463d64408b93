//! Spec files: one claim a line, `#` comments, an optional `name:`, and `let`s that hold for the rest of the file.

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use super::lex::possible_names;
use super::{Context, ErrorKind, ReadError, Reading, Result, Span, definitions_in, formula_in};
use crate::trusted::algebra::Rational;
use crate::trusted::expr::{Claim, Definition, Expr, Formula, Name, Node};

/// Earlier clauses that a `let` is read with, beyond those that it names. Only dots need the values of them all.
const CLAUSES_FOR_A_DEFINITION: usize = 16;

/// One claim of a spec file, or a line that could not be read.
#[derive(Clone, Debug)]
pub struct Entry {
    pub name: Option<String>,
    /// Counted from 1.
    pub line: usize,
    /// Where the claim stands in the file, less its name and comment.
    pub span: Span,
    /// The spans in here count from the start of the claim, not of the file.
    pub reading: Result<Reading<Claim<Formula>>>,
}

/// Reads a spec file. A bad line loses no other, unless it is a `let` that the other needs.
pub fn spec(text: &str) -> Vec<Entry> {
    let mut scope = Scope::default();
    let mut entries = Vec::new();
    for (number, whole) in lines(text).enumerate() {
        let (name, span) = name_and_claim(text, whole);
        if span.is_empty() {
            continue;
        }
        if let Some(reading) = scope.read(&text[span.clone()]).transpose() {
            entries.push(Entry { name: name.map(String::from), line: number + 1, span, reading });
        }
    }
    entries
}

/// The spans of the lines, which may end in LF, CRLF or CR.
fn lines(text: &str) -> impl Iterator<Item = Span> {
    let mut start = 0;
    std::iter::from_fn(move || {
        let rest = text.get(start..).filter(|rest| !rest.is_empty())?;
        let length = rest.find(['\n', '\r']).unwrap_or(rest.len());
        let line = start..start + length;
        start = line.end + if rest[length..].starts_with("\r\n") { 2 } else { 1 };
        Some(line)
    })
}

fn name_and_claim(text: &str, line: Span) -> (Option<&str>, Span) {
    let is_blank = |character: char| character.is_whitespace() || matches!(character, '\u{feff}' | '\u{200b}');
    let code = text[line.clone()].split('#').next().unwrap_or_default().trim_end_matches(is_blank);
    let end = line.start + code.len();
    let code = code.trim_start_matches(is_blank);
    let named =
        code.split_once(':').filter(|(name, rest)| is_name(name) && !rest.starts_with('=') && !is_ratio(name, rest));
    let claim = named.map_or(code, |(_, rest)| rest.trim_start_matches(is_blank));
    (named.map(|(name, _)| name.trim_end()), end - claim.len()..end)
}

/// Whether the first colon of a line is that of `3:4 = 6:8`.
fn is_ratio(before: &str, after: &str) -> bool {
    after.contains(':')
        && before.chars().filter(|character| character.is_alphabetic()).count() <= 2
        && before.ends_with(' ') == after.starts_with(' ')
}

/// Whether the text before a colon is a title, and not the start of a `count` or of a condition.
fn is_name(text: &str) -> bool {
    let first_word = text.split_whitespace().next().unwrap_or_default().to_lowercase();
    let is_condition = matches!(&*first_word, "for" | "pour" | "if" | "si") && text.trim_end().contains(' ');
    let is_division = text.ends_with(' ') && !text.contains(char::is_alphabetic);
    !text.is_empty()
        && !is_condition
        && !is_division
        && !text.contains(['=', '<', '>', '≤', '≥', '|', '\\', '∀', '∈'])
        && text.matches('(').count() == text.matches(')').count()
}

/// The definitions that the lines so far have made.
#[derive(Default)]
struct Scope {
    /// The clauses of each name by their case, each with the number of those made before it.
    clauses: BTreeMap<Name, BTreeMap<Head, (usize, Definition)>>,
    made: usize,
    /// How many had been made at the last claim. Those since then belong together.
    made_before: usize,
    broken: BTreeSet<Name>,
}

impl Scope {
    /// The claim on a line, or nothing if the line only defines.
    fn read(&mut self, line: &str) -> Result<Option<Reading<Claim<Formula>>>> {
        let Some(defined) = defined_name(line) else { return self.claim(line).map(Some) };
        // The `a(n) = 2^n` after the last `let` could be read as one more clause, but it is the claim.
        let last_part = line.trim_end_matches(';').rsplit_once(';').map(|(_, last)| last.trim_start());
        if last_part.is_some_and(|last| defined_name(last).is_none())
            && formula_in(line, &self.context_of(line, usize::MAX)).is_ok()
        {
            return self.claim(line).map(Some);
        }
        match definitions_in(
            line,
            &self.context_of(line, if has_dots(line) { usize::MAX } else { CLAUSES_FOR_A_DEFINITION }),
        ) {
            Ok(reading) => {
                reading.value.into_iter().for_each(|definition| self.define(definition));
                Ok(None)
            }
            Err(error) => match self.claim(line) {
                Err(_) if !line.trim_end_matches(';').contains(';') => Err(self.give_up_on(defined, error)),
                claim => claim.map(Some),
            },
        }
    }

    fn claim(&mut self, line: &str) -> Result<Reading<Claim<Formula>>> {
        self.made_before = self.made;
        let reading = formula_in(line, &self.context_of(line, usize::MAX))?;
        let claim = &reading.value;
        let is_used = |name: &&Name| {
            let applies = |node: &Node| matches!(node, Node::Apply(applied, _) if applied == *name);
            claim.expressions().any(|expr| expr.mentions(name) || expr.has(|part| applies(part.node())))
        };
        match self.broken.iter().find(is_used) {
            Some(name) => Err(ErrorKind::BrokenDefinition(name.to_string()).at(0..line.len())),
            None => Ok(reading),
        }
    }

    fn define(&mut self, new: Definition) {
        let is_general = new.patterns.iter().all(|pattern| pattern.as_number().is_none());
        let recurs = new.body.has(|part| matches!(part.node(), Node::Apply(name, _) if *name == new.name));
        let clauses = self.clauses.entry(new.name.clone()).or_default();
        if clauses.keys().next().is_some_and(|case| case.len() != new.patterns.len()) {
            clauses.clear();
        } else if is_general && !recurs {
            // A new closed formula must not inherit the first values of an older sequence.
            clauses.retain(|_, (place, _)| *place >= self.made_before);
        }
        self.broken.remove(&new.name);
        clauses.insert(new.patterns.iter().map(Expr::as_number).collect(), (self.made, new));
        self.made += 1;
    }

    /// The definitions that a line may use, nearest first and up to a limit, so that reading a file stays linear.
    fn context_of(&self, line: &str, limit: usize) -> Context {
        if self.clauses.is_empty() && self.broken.is_empty() {
            return Context::default();
        }
        let mut waiting: VecDeque<Name> = possible_names(line).collect();
        let (mut seen, mut found) = (BTreeSet::new(), BTreeMap::new());
        while let Some(name) = waiting.pop_front() {
            let Some(clauses) = self.clauses.get(&name).filter(|_| seen.insert(name)) else { continue };
            let room = limit.saturating_sub(found.len());
            for (place, clause) in clauses.values().take(room.max(2)) {
                found.insert(*place, clause.clone());
                let used = clause.body.walk().filter(|_| room > 0).filter_map(|part| match part.node() {
                    Node::Letter(name) | Node::Apply(name, _) => Some(name.clone()),
                    _ => None,
                });
                waiting.extend(used);
            }
        }
        let functions = possible_names(line).filter(|name| self.broken.contains(name)).collect();
        Context { functions, ..Context::with_definitions(found.into_values()) }
    }

    fn give_up_on(&mut self, name: &str, error: ReadError) -> ReadError {
        self.broken.insert(name.into());
        error
    }
}

fn has_dots(line: &str) -> bool {
    ["..", ". .", "…", "⋯", "dots", "··"].iter().any(|dots| line.contains(dots))
}

/// The name after `let`, if the line starts so.
fn defined_name(line: &str) -> Option<&str> {
    let (word, rest) = line.split_once(char::is_whitespace)?;
    let name = rest.trim_start().split(|character: char| !character.is_alphanumeric() && character != '_').next()?;
    let subscripted = name.split_once('_').map(|(letter, _)| letter).filter(|letter| letter.len() == 1);
    (word.eq_ignore_ascii_case("let") || word.eq_ignore_ascii_case("soit")).then(|| subscripted.unwrap_or(name))
}

/// The number in each pattern of a clause, or nothing for a letter.
type Head = Vec<Option<Rational>>;
