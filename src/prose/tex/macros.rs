//! The author's own commands, and their replacement.

use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::atoms::{after_spaces, argument, atom, line_end, optional, uncommented};
use super::conditionals::{Conditionals, Test};
use super::definitions::{Macro, NO_VALUE, Parameter, definition};
use crate::prose::traced::{Span, Traced};
use crate::trusted::limits::{DOCUMENT_FORMULA_BYTES, MACRO_DEPTH};

const TRUE: &str = "\\BooleanTrue";

#[derive(Default)]
pub struct Macros {
    table: FxHashMap<String, Rc<Macro>>,
    /// Commands that `\let` has saved, which are then redefined only to change their look.
    saved: FxHashSet<String>,
    /// For each open group, the meanings to restore at its end.
    groups: Vec<Vec<(String, Option<Rc<Macro>>)>>,
    conditionals: Conditionals,
    /// Goes up whenever a command that had a meaning gets another.
    pub changes: usize,
}

impl Macros {
    pub fn of_common_packages() -> Self {
        let mut macros = Self::default();
        macros.learn(include_str!("packages.tex"));
        macros
    }

    /// Learns all the definitions in a text.
    pub fn learn(&mut self, text: &str) {
        let (text, mut at) = (uncommented(text), 0);
        while at < text.len() {
            at = self.define(&text, at).unwrap_or_else(|| at + atom(&text, at).len());
        }
    }

    /// Learns the definition that starts at `at`, if one does, and says where it ends.
    pub fn define(&mut self, text: &str, at: usize) -> Option<usize> {
        let (command, found) = (atom(text, at), definition(text, at)?);
        let is_global = matches!(command, "\\gdef" | "\\xdef") || text[..at].ends_with("\\global");
        for (name, meaning) in found.meanings {
            if let ("\\let", Some(alias)) = (command, &meaning) {
                if let Some(known) = self.table.get(&alias.body).cloned() {
                    self.set(name, Some(known), is_global);
                    continue;
                }
                // `\let\x\relax` only frees the name for a new definition.
                if matches!(&*alias.body, "\\relax" | "\\undefined") {
                    self.set(name, None, is_global);
                    continue;
                }
                self.saved.insert(alias.body.clone());
            }
            let is_kept = command.to_lowercase().starts_with("\\provide") && self.table.contains_key(&name);
            if !self.saved.contains(&name) && !is_kept {
                self.set(name, meaning.map(Rc::new), is_global);
            }
        }
        Some(found.end)
    }

    /// Gives a name a meaning, or takes its meaning away.
    fn set(&mut self, name: String, meaning: Option<Rc<Macro>>, is_global: bool) {
        let old = match &meaning {
            Some(meaning) => self.table.insert(name.clone(), meaning.clone()),
            None => self.table.remove(&name),
        };
        self.changes += usize::from(old.is_some() && old != meaning);
        if let Some(group) = self.groups.last_mut().filter(|_| !is_global) {
            group.push((name, old));
        }
    }

    pub fn forget(&mut self, name: &str) {
        self.set(name.into(), None, true);
    }

    pub fn open_group(&mut self) {
        self.groups.push(Vec::new());
    }

    pub fn close_group(&mut self) {
        for (name, old) in self.groups.pop().into_iter().flatten().rev() {
            self.set(name, old, true);
        }
    }

    /// The body of a command, or of `\begin{name}`.
    pub fn body(&self, name: &str) -> Option<&str> {
        self.table.get(name).map(|found| found.body.trim())
    }

    pub fn names_for(&self, body: &str) -> Vec<String> {
        self.table.keys().filter(|name| self.body(name) == Some(body)).cloned().collect()
    }

    /// Follows a part of a conditional at `at`, and says where the text goes on.
    pub fn conditional(&mut self, text: &str, at: usize, is_maths: bool) -> Option<usize> {
        let test = match atom(text, at) {
            name @ "\\ifmmode" => Some((is_maths, at + name.len())),
            name @ "\\if" => self.same_character(text, at + name.len()),
            _ => None,
        };
        self.conditionals.follow(text, at, test)
    }

    /// The test of `\if\draft y`.
    fn same_character(&self, text: &str, at: usize) -> Test {
        let character = |at: usize| {
            let (start, name) = (after_spaces(text, at), atom(text, after_spaces(text, at)));
            Some((self.body(name).unwrap_or(name), start + name.len())).filter(|(value, _)| value.len() == 1)
        };
        let (first, end) = character(at)?;
        character(end).map(|(second, end)| (first == second, end))
    }

    /// What the macro at `at` stands for, one level deep, and where its call ends.
    pub fn call(&self, text: &Traced, at: usize) -> Option<(Traced, usize)> {
        let (name, mut out) = (atom(text, at), Traced::default());
        let end = self.table.get(name)?.call(text, at..at + name.len(), &mut out)?;
        Some((out, end))
    }

    /// The formula with its comments and definitions taken out, and every macro replaced.
    pub fn expand(&mut self, mut text: Traced) -> Result<Traced, String> {
        let mut last = String::new();
        for _ in 0..MACRO_DEPTH {
            if !text.contains(['\\', '%']) {
                return Ok(text);
            }
            match self.expand_once(&text)? {
                (done, None) => return Ok(done),
                (next, Some(name)) => (text, last) = (next, name),
            }
        }
        Err(format!("the macro `{last}` calls itself, or macros are nested more than {MACRO_DEPTH} deep"))
    }

    /// The text after one round, and a macro that it used, if any.
    fn expand_once(&mut self, text: &Traced) -> Result<(Traced, Option<String>), String> {
        let (mut out, mut used, mut copied, mut at) = (Traced::default(), None, 0, 0);
        while let Some(offset) = text[at..].find(['\\', '%']) {
            at += offset;
            let name = name_at(text, at);
            let is_comment = name == "%" && !text[..at].ends_with(|it: char| it.is_ascii_digit());
            let dropped = if is_comment { Some(line_end(text, at)) } else { self.define(text, at) };
            let dropped = dropped.or_else(|| self.conditional(text, at, true));
            let (branch, found) = (chosen_branch(text, at), self.table.get(name));
            if dropped.is_none() && branch.is_none() && found.is_none() {
                at += name.len();
                continue;
            }
            out.push_part(text, copied..at);
            out.push_filler(" ");
            used = if dropped.is_none() { Some(name.to_owned()) } else { used };
            at = match (dropped, branch, found) {
                (None, Some((inside, end)), _) => {
                    out.push_part(text, inside);
                    out.push_filler(" ");
                    end
                }
                (None, None, Some(found)) => found
                    .call(text, at..at + name.len(), &mut out)
                    .ok_or_else(|| format!("the macro `{name}` lacks an argument"))?,
                (end, ..) => end.unwrap_or(text.len()),
            };
            copied = at;
            if out.len() > DOCUMENT_FORMULA_BYTES {
                return Err(format!("the macro `{name}` calls itself, or grows past {DOCUMENT_FORMULA_BYTES} bytes"));
            }
        }
        out.push_part(text, copied..text.len());
        Ok((out, used))
    }
}

/// The command at `at`, with its argument if it is `\begin` or `\end`.
fn name_at(text: &str, at: usize) -> &str {
    match atom(text, at) {
        name @ ("\\begin" | "\\end") => argument(text, at + name.len()).map_or(name, |found| &text[at..found.end]),
        name => name,
    }
}

/// The branch that a test such as `\IfNoValueTF{…}{yes}{no}` takes, and where the test ends.
fn chosen_branch(text: &str, at: usize) -> Option<(Span, usize)> {
    let name = atom(text, at);
    let test = name.strip_prefix("\\If")?.trim_end_matches(['T', 'F']);
    let tested = argument(text, at + name.len())?;
    let holds = match (test, text[tested.inside].trim()) {
        ("NoValue", value) => value == NO_VALUE,
        ("Value", value) => value != NO_VALUE,
        ("Boolean", value) => value == TRUE,
        _ => return None,
    };
    let (mut chosen, mut end) = (tested.end..tested.end, tested.end);
    for letter in name["\\If".len() + test.len()..].chars() {
        let branch = argument(text, end)?;
        end = branch.end;
        chosen = if holds == (letter == 'T') { branch.inside } else { chosen };
    }
    Some((chosen, end))
}

impl Macro {
    /// Writes what the call with this name stands for, and says where it ends.
    fn call(&self, text: &Traced, name: Span, out: &mut Traced) -> Option<usize> {
        let mut at = name.end;
        let mut arguments: Vec<Result<Span, &str>> = Vec::new();
        for parameter in &self.parameters {
            let next = atom(text, after_spaces(text, at));
            let found = match parameter {
                Parameter::Required => Ok(argument(text, at)?),
                Parameter::Optional(default) => optional(text, at).ok_or(&**default),
                Parameter::Group => argument(text, at).filter(|_| next == "{").ok_or(NO_VALUE),
                Parameter::Star if next == "*" => {
                    at = after_spaces(text, at) + 1;
                    Err(TRUE)
                }
                Parameter::Star => Err("\\BooleanFalse"),
            };
            at = found.as_ref().map_or(at, |found| found.end);
            arguments.push(found.map(|found| found.inside));
        }
        let origin = text.origin(name.start..at);
        let mut rest = &*self.body;
        while let Some((literal, after)) = rest.split_once('#').filter(|_| out.len() <= DOCUMENT_FORMULA_BYTES) {
            out.push_instead(literal, origin.clone());
            let position = after.get(..1).and_then(|digit| digit.parse::<usize>().ok()?.checked_sub(1));
            let Some(value) = position.filter(|_| !literal.ends_with('\\')).and_then(|it| arguments.get(it)) else {
                out.push_instead("#", origin.clone());
                rest = after.strip_prefix('#').unwrap_or(after);
                continue;
            };
            end_command(out);
            match value {
                Ok(inside) => out.push_part(text, inside.clone()),
                Err(default) => out.push_instead(default, origin.clone()),
            }
            end_command(out);
            rest = &after[1..];
        }
        out.push_instead(rest, origin);
        out.push_filler(" ");
        Some(at)
    }
}

/// Keeps a command apart from letters that follow it.
fn end_command(out: &mut Traced) {
    let before_letters = out.trim_end_matches(|it: char| it.is_ascii_alphabetic());
    if before_letters.len() < out.len() && before_letters.ends_with('\\') {
        out.push_filler(" ");
    }
}
