//! Typst's mathematics as LaTeX.

use std::rc::Rc;

use rustc_hash::FxHashMap;
use typst_syntax::{SyntaxKind as Kind, SyntaxNode};

use super::names::{self, children};
use crate::prose::formats::symbols::{push_symbols, push_text};
use crate::prose::traced::{Span, Traced};
use crate::trusted::limits::{DOCUMENT_FORMULA_BYTES, MACRO_DEPTH};

/// What cannot be known without running code.
const UNKNOWN: &str = " \\square ";

/// The `let`s in force. A copy costs nothing until it is changed.
#[derive(Clone, Default)]
pub struct Bindings(Rc<FxHashMap<String, Rc<Binding>>>);

struct Binding {
    /// Those that are given by position, if it is a function.
    parameters: Option<Vec<String>>,
    body: SyntaxNode,
}

impl Bindings {
    pub fn define(&mut self, binding: &SyntaxNode) {
        let Some(first) = binding.children().find(|it| matches!(it.kind(), Kind::Ident | Kind::Closure)) else {
            return;
        };
        let name = first.children().next().unwrap_or(first).leaf_text().to_string();
        let Some(value) = binding.children().last() else { return };
        let parameters = value.children().find(|it| value.kind() == Kind::Closure && it.kind() == Kind::Params);
        let names = |list: &SyntaxNode| {
            list.children().filter(|it| it.kind() == Kind::Ident).map(|it| it.leaf_text().to_string()).collect()
        };
        let body = parameters.and(value.children().last()).unwrap_or(value).clone();
        Rc::make_mut(&mut self.0).insert(name, Rc::new(Binding { parameters: parameters.map(names), body }));
    }

    pub fn equation(&self, node: &SyntaxNode, offset: usize) -> Result<Traced, String> {
        if node.diagnosis().errors {
            return Err("this equation has a mistake of syntax".into());
        }
        let mut writer =
            Writer { bindings: self, out: Traced::default(), arguments: Vec::new(), calls: Vec::new(), work: 0 };
        writer.node(node, offset);
        if writer.work > DOCUMENT_FORMULA_BYTES {
            return Err(format!(
                "a `let` in this equation calls itself, or it grows past {DOCUMENT_FORMULA_BYTES} bytes"
            ));
        }
        Ok(writer.out)
    }
}

struct Writer<'a> {
    bindings: &'a Bindings,
    out: Traced,
    /// The values of the parameters of the `let` that is being replaced.
    arguments: Vec<(String, Traced)>,
    /// The `let`s that are being replaced, each with the place of the outermost call.
    calls: Vec<(String, Span)>,
    work: usize,
}

impl Writer<'_> {
    fn origin(&self, node: &SyntaxNode, at: usize) -> Span {
        self.calls.first().map_or(at..at + node.len(), |(_, span)| span.clone())
    }

    fn traced(&self, text: &str, at: usize) -> Traced {
        let Some((_, call)) = self.calls.first() else { return Traced::copied(text, at) };
        let mut traced = Traced::default();
        traced.push_instead(text, call.clone());
        traced
    }

    fn put(&mut self, text: &str) {
        self.out.push_filler(text);
    }

    fn apart(&mut self, node: &SyntaxNode, at: usize) -> Traced {
        let outer = std::mem::take(&mut self.out);
        self.node(node, at);
        std::mem::replace(&mut self.out, outer)
    }

    fn group(&mut self, before: &str, node: &SyntaxNode, at: usize) {
        self.put(before);
        self.put("{");
        self.node(node, at);
        self.put("}");
    }

    fn node(&mut self, node: &SyntaxNode, at: usize) {
        let text = node.leaf_text();
        self.work += 1 + text.len();
        let parts = || {
            children(node, at).filter(|(it, _)| !it.kind().is_trivia() && it.kind() != Kind::Hash).collect::<Vec<_>>()
        };
        match node.kind() {
            _ if self.work > DOCUMENT_FORMULA_BYTES => {}
            Kind::MathText | Kind::MathPrimes | Kind::Int | Kind::Float | Kind::Comma | Kind::Semicolon => {
                let text = self.traced(&node.full_text(), at);
                push_symbols(&mut self.out, &text);
            }
            Kind::Escape => {
                let text = self.traced(&text[1..], at + 1);
                push_symbols(&mut self.out, &text);
            }
            Kind::Str | Kind::Text => {
                let text = self.traced(text.trim_matches('"'), at + usize::from(node.kind() == Kind::Str));
                push_text(&mut self.out, &text);
            }
            Kind::Space => self.put(" "),
            Kind::Linebreak => self.put(" \\\\ "),
            Kind::MathAlignPoint => self.put("&"),
            Kind::MathShorthand => self.symbol(text, self.origin(node, at)),
            Kind::MathIdent | Kind::MathFieldAccess | Kind::Ident | Kind::FieldAccess => self.name(node, at),
            Kind::MathFrac => {
                if let [(top, top_at), .., (bottom, bottom_at)] = parts()[..] {
                    self.out.push_instead("\\frac", self.origin(node, at));
                    self.group("", top, top_at);
                    self.group("", bottom, bottom_at);
                }
            }
            Kind::MathRoot => {
                if let [(sign, _), .., (radicand, at)] = parts()[..] {
                    let command =
                        [("∛", "\\sqrt[3]"), ("∜", "\\sqrt[4]")].into_iter().find(|(it, _)| sign.leaf_text() == it);
                    self.group(command.map_or("\\sqrt", |(_, command)| command), radicand, at);
                }
            }
            Kind::MathAttach => self.attachment(&parts()),
            Kind::MathCall | Kind::FuncCall => self.call(node, at),
            Kind::Equation
            | Kind::Math
            | Kind::MathDelimited
            | Kind::ContentBlock
            | Kind::Markup
            | Kind::CodeBlock
            | Kind::Code
            | Kind::Parenthesized
            | Kind::Strong
            | Kind::Emph => {
                children(node, at).for_each(|(child, at)| self.node(child, at));
            }
            Kind::LeftParen | Kind::RightParen if self.calls.is_empty() => self.out.push_instead(" ", at..at + 1),
            Kind::Dollar
            | Kind::Hash
            | Kind::LeftParen
            | Kind::RightParen
            | Kind::LeftBracket
            | Kind::RightBracket
            | Kind::LeftBrace
            | Kind::RightBrace
            | Kind::LineComment
            | Kind::BlockComment
            | Kind::Label
            | Kind::SetRule => {}
            _ => self.out.push_instead(UNKNOWN, self.origin(node, at)),
        }
    }

    fn symbol(&mut self, name: &str, origin: Span) {
        let latex = names::symbol(name);
        self.out.push_instead(&latex, origin);
        self.put(if latex.starts_with(['\\', '^']) { " " } else { "" });
    }

    /// The `let` of this name. Inside its own body, the name has the meaning that it had before.
    fn binding(&self, name: &str) -> Option<Rc<Binding>> {
        self.bindings.0.get(name).filter(|_| self.calls.iter().all(|(open, _)| open != name)).cloned()
    }

    fn name(&mut self, node: &SyntaxNode, at: usize) {
        let (name, origin) = (node.full_text(), self.origin(node, at));
        if let Some((_, value)) = self.arguments.iter().find(|(known, _)| *known == *name) {
            self.work += value.len();
            return self.out.push_all(value);
        }
        match self.binding(&name) {
            Some(binding) => self.replace(&name, &binding, Vec::new(), origin),
            None if node.kind() == Kind::Ident && name.chars().count() == 1 => self.out.push_instead(UNKNOWN, origin),
            None => self.symbol(bare(&name), origin),
        }
    }

    fn replace(&mut self, name: &str, binding: &Binding, values: Vec<Traced>, origin: Span) {
        let parameters = binding.parameters.clone().unwrap_or_default();
        if parameters.len() != values.len() || self.calls.len() == MACRO_DEPTH {
            return self.out.push_instead(UNKNOWN, origin);
        }
        let outer = std::mem::replace(&mut self.arguments, parameters.into_iter().zip(values).collect());
        self.calls.push((name.into(), origin));
        self.node(&binding.body, 0);
        self.calls.pop();
        self.arguments = outer;
    }

    fn attachment(&mut self, parts: &[(&SyntaxNode, usize)]) {
        let Some(((base, at), scripts)) = parts.split_first() else { return };
        let base = self.apart(base, *at);
        if let ("=" | "<" | ">" | "\\le" | "\\ge" | "\\approx", [_, (note, at), ..]) = (base.trim(), scripts) {
            self.group("\\overset", note, *at);
            self.put("{");
            self.out.push_all(&base);
            return self.put("}");
        }
        self.out.push_all(&base);
        let mut mark = "";
        for (script, at) in scripts {
            match script.kind() {
                Kind::Hat | Kind::Underscore => mark = script.leaf_text(),
                _ if mark.is_empty() => self.node(script, *at),
                _ => self.group(std::mem::take(&mut mark), script, *at),
            }
        }
    }

    fn call(&mut self, node: &SyntaxNode, offset: usize) {
        let mut parts = children(node, offset);
        let (Some((callee, _)), Some((list, at))) = (parts.next(), parts.last()) else { return };
        let (mut name, origin) = (callee.full_text(), self.origin(node, offset));
        let is_alias =
            |it: &Rc<Binding>| it.parameters.is_none() && matches!(it.body.kind(), Kind::Ident | Kind::FieldAccess);
        if let Some(alias) = self.binding(&name).filter(is_alias) {
            name = alias.body.full_text();
        }
        let (rows, settings) = self.arguments_of(list, at);
        let (binding, name) = (self.binding(&name), &*name);
        let (before, between, after) = match (&binding, bare(name), names::function(bare(name))) {
            (Some(binding), ..) if binding.parameters.is_some() => {
                return self.replace(name, binding, rows.concat(), origin);
            }
            (None, "mat", _) if settings.contains("augment") => ("\\begin{augmented}", " & ", "\\end{augmented}"),
            (None, "mat", _) if settings.contains('|') => ("\\begin{vmatrix}", " & ", "\\end{vmatrix}"),
            (None, "mat", _) => ("\\begin{pmatrix}", " & ", "\\end{pmatrix}"),
            (None, "h", _) if node.kind() == Kind::FuncCall => return self.put("\\quad "),
            (None, "underbrace" | "overbrace" | "underbracket" | "overbracket" | "underparen" | "overparen", _) => {
                return rows.iter().flatten().take(1).for_each(|term| self.out.push_all(term));
            }
            // The content comes last, after any colour or size.
            (None, _, Some((" ", ..))) if node.kind() == Kind::FuncCall => {
                return rows.iter().flatten().last().into_iter().for_each(|content| self.out.push_all(content));
            }
            (None, _, Some(parts)) => parts,
            _ if node.kind() == Kind::FuncCall => return self.out.push_instead(UNKNOWN, origin),
            _ => {
                self.name(callee, offset);
                ("(", ",", ")")
            }
        };
        self.out.push_instead(before, origin.clone());
        for (position, row) in rows.iter().filter(|row| !row.is_empty()).enumerate() {
            self.put(if position == 0 {
                ""
            } else if between == "," {
                ";"
            } else {
                " \\\\ "
            });
            for (position, value) in row.iter().enumerate() {
                self.put(if position == 0 { "" } else { between });
                self.out.push_all(value);
            }
        }
        self.out.push_instead(after, origin);
    }

    /// The arguments that are given by position, in rows that `;` ends, and the text of the named ones.
    fn arguments_of(&mut self, list: &SyntaxNode, offset: usize) -> (Vec<Vec<Traced>>, String) {
        let (mut rows, mut row, mut settings) = (Vec::new(), Vec::new(), String::new());
        for (child, at) in children(list, offset).filter(|(it, _)| !it.kind().is_trivia()) {
            match child.kind() {
                Kind::Semicolon => rows.push(std::mem::take(&mut row)),
                Kind::Named => settings.push_str(&child.full_text()),
                Kind::LeftParen | Kind::RightParen | Kind::Comma | Kind::Hash => {}
                _ => row.push(self.apart(child, at)),
            }
        }
        rows.push(row);
        (rows, settings)
    }
}

/// A name without the module that it is in.
fn bare(name: &str) -> &str {
    name.trim_start_matches("std.").trim_start_matches("math.").trim_start_matches("sym.")
}
