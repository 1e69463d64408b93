//! The author's own commands.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::prose::tex::{after_spaces, argument, atom, atoms, is_command_among, line_end, optional};
use crate::prose::traced::{Span, Traced};
use crate::trusted::limits::{DOCUMENT_FORMULA_BYTES, MACRO_DEPTH};

#[derive(Default)]
pub struct Macros {
    table: FxHashMap<String, Macro>,
    /// Commands that `\let` has saved, which are then redefined only to change their look.
    saved: FxHashSet<String>,
}

#[derive(Default)]
struct Macro {
    arguments: usize,
    /// The value of the first argument, if that is optional.
    default: Option<String>,
    body: String,
}

impl Macros {
    /// Learns the definition that starts at `at`, if one does, and says where it ends.
    pub fn define(&mut self, text: &str, at: usize) -> Option<usize> {
        let command = atom(text, at);
        let parse = match command {
            _ if is_command_among(command, "newcommand renewcommand providecommand DeclareRobustCommand") => {
                latex_style
            }
            "\\def" | "\\gdef" => tex_style,
            "\\let" => alias,
            "\\DeclareMathOperator" => operator,
            "\\DeclarePairedDelimiter" => paired,
            _ => return None,
        };
        let after = at + command.len();
        let head = argument(text, after + usize::from(atom(text, after) == "*"))?;
        let (name, (new, end)) = (text[head.inside].trim(), parse(text, head.end)?);
        if command == "\\let" {
            self.saved.insert(new.body.clone());
        }
        let is_kept = command == "\\providecommand" && self.table.contains_key(name);
        if !self.saved.contains(name) && !is_kept {
            self.table.insert(name.into(), new);
        }
        Some(end)
    }

    /// What a command with no arguments stands for.
    pub fn body(&self, name: &str) -> Option<&str> {
        self.table.get(name).filter(|found| found.arguments == 0).map(|found| found.body.trim())
    }

    pub fn names_for(&self, body: &str) -> Vec<String> {
        self.table.keys().filter(|name| self.body(name) == Some(body)).cloned().collect()
    }

    /// The formula with its comments and definitions taken out, and every macro replaced.
    pub fn expand(&mut self, mut text: Traced) -> Result<Traced, String> {
        let mut last = String::new();
        for _ in 0..MACRO_DEPTH {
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
            let name = atom(text, at);
            let is_comment = name == "%" && !text[..at].ends_with(|it: char| it.is_ascii_digit());
            let dropped = if is_comment { Some(line_end(text, at)) } else { self.define(text, at) };
            if dropped.is_none() && !self.table.contains_key(name) {
                at += name.len();
                continue;
            }
            out.push_part(text, copied..at);
            at = match (dropped, self.table.get(name)) {
                (None, Some(found)) => {
                    used = Some(name.to_owned());
                    found.call(text, at, &mut out).ok_or_else(|| format!("the macro `{name}` lacks an argument"))?
                }
                (end, _) => end.unwrap_or(text.len()),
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

impl Macro {
    /// Writes what the call at `start` stands for, and says where it ends.
    fn call(&self, text: &Traced, start: usize, out: &mut Traced) -> Option<usize> {
        let mut at = start + atom(text, start).len();
        at += usize::from(self.arguments > 0 && atom(text, at) == "*");
        let mut arguments: Vec<Option<Span>> = Vec::new();
        for position in 0..self.arguments {
            let is_optional = position == 0 && self.default.is_some();
            let found = if is_optional { optional(text, at) } else { Some(argument(text, at)?) };
            at = found.as_ref().map_or(at, |found| found.end);
            arguments.push(found.map(|found| found.inside));
        }
        let origin = text.origin(start..at);
        // The spaces keep a command apart from letters that follow it.
        let mut parts = self.body.split('#');
        out.push_instead(&format!(" {} ", parts.next()?), origin.clone());
        for part in parts {
            let position = part.get(..1)?.parse::<usize>().ok()?.checked_sub(1)?;
            match arguments.get(position)? {
                _ if out.len() > DOCUMENT_FORMULA_BYTES => break,
                Some(inside) => out.push_part(text, inside.clone()),
                None => out.push_instead(self.default.as_deref()?, origin.clone()),
            }
            out.push_instead(&format!(" {} ", &part[1..]), origin.clone());
        }
        Some(at)
    }
}

type Parsed = Option<(Macro, usize)>;

/// `[2][default]{body}`
fn latex_style(text: &str, at: usize) -> Parsed {
    let count = optional(text, at);
    let default = count.as_ref().and_then(|count| optional(text, count.end));
    let body = argument(text, default.as_ref().or(count.as_ref()).map_or(at, |last| last.end))?;
    let arguments = count.map_or(Some(0), |count| text[count.inside].trim().parse::<u8>().ok())?.into();
    let default = default.map(|default| text[default.inside].to_owned());
    Some((Macro { arguments, default, body: text[body.inside].into() }, body.end))
}

/// `#1#2{body}`
fn tex_style(text: &str, at: usize) -> Parsed {
    let is_parameter = |atom: &str| atom.chars().all(|it| it == '#' || it.is_ascii_digit() || it == ' ');
    let (start, _) = atoms(text, at).take(30).find(|(_, atom)| !is_parameter(atom)).filter(|(_, atom)| *atom == "{")?;
    let body = argument(text, start)?;
    Some((
        Macro { arguments: text[at..start].matches('#').count(), default: None, body: text[body.inside].into() },
        body.end,
    ))
}

/// `=\other`
fn alias(text: &str, at: usize) -> Parsed {
    let at = after_spaces(text, at);
    let other = argument(text, at + usize::from(atom(text, at) == "="))?;
    Some((Macro { body: text[other.inside].into(), ..Macro::default() }, other.end))
}

/// `{name}`
fn operator(text: &str, at: usize) -> Parsed {
    let name = argument(text, at)?;
    Some((Macro { body: format!("\\operatorname{{{}}}", &text[name.inside]), ..Macro::default() }, name.end))
}

/// `{\lfloor}{\rfloor}`
fn paired(text: &str, at: usize) -> Parsed {
    let left = argument(text, at)?;
    let right = argument(text, left.end)?;
    let body = format!("{} #2 {}", &text[left.inside], &text[right.inside]);
    Some((Macro { arguments: 2, default: Some(String::new()), body }, right.end))
}
