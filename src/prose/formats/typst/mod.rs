//! Typst. Its makers' parser gives the syntax; no code is run, but a `let` that only stands for mathematics is replaced.

mod maths;
mod names;

use typst_syntax::{SyntaxKind as Kind, SyntaxNode};

use self::maths::Bindings;
use super::page::{OBJECT, Page};
use crate::prose::files::folders_above;
use crate::prose::role::Role;
use crate::prose::stream::{Event, Purpose, Stream};
use crate::prose::tex::is_among;
use crate::prose::traced::Span;
use crate::trusted::limits::NESTING;

/// About how many nodes of syntax one bracket or call takes.
const NODES_PER_LEVEL: usize = 4;

/// Functions that only place or dress what they hold.
const LAYOUTS: &str = "align block box pad text columns place move figure emph strong par context";

pub fn read(stream: &mut Stream, file: &str) {
    Reader { stream, page: Page::default(), bindings: Bindings::default() }.file(file);
}

struct Reader<'a, 'b> {
    stream: &'a mut Stream<'b>,
    page: Page,
    bindings: Bindings,
}

impl Reader<'_, '_> {
    fn file(&mut self, text: &str) {
        let root = typst_syntax::parse(text);
        // The parser bounds its own depth, but not that of a run of postfix operators.
        let mut levels = std::iter::successors(Some(vec![&root]), |level| {
            Some(level.iter().flat_map(|node| node.children()).collect::<Vec<_>>()).filter(|next| !next.is_empty())
        });
        if levels.nth(NODES_PER_LEVEL * NESTING).is_none() {
            self.node(&root, 0);
            return self.flush();
        }
        self.stream.skip(0..0, format!("this file is nested more than {NESTING} deep, so it is not read"));
        // Dropping such a tree whole would recurse.
        let mut nodes = vec![root];
        while let Some(node) = nodes.pop() {
            nodes.extend(node.children().cloned());
        }
    }

    fn flush(&mut self) {
        std::mem::take(&mut self.page).read(self.stream);
    }

    fn children(&mut self, node: &SyntaxNode, offset: usize) {
        let mut in_list = false;
        for (child, at) in names::children(node, offset) {
            let is_item = matches!(child.kind(), Kind::ListItem | Kind::EnumItem | Kind::TermItem);
            if is_item != in_list && !child.kind().is_trivia() {
                in_list = is_item;
                self.page.mark(if in_list { Event::Open(Role::List) } else { Event::Close(Role::List) });
            }
            let is_value =
                matches!(child.kind(), Kind::Ident | Kind::FieldAccess | Kind::Int | Kind::Float | Kind::Parenthesized);
            if is_value && node.kind() == Kind::Markup {
                self.page.text.push_instead(OBJECT, at..at + child.len());
            } else {
                self.node(child, at);
            }
        }
        if in_list {
            self.page.mark(Event::Close(Role::List));
        }
    }

    fn block(&mut self, role: Role, node: &SyntaxNode, offset: usize) {
        self.page.mark(Event::Open(role));
        self.children(node, offset);
        self.page.mark(Event::Close(role));
    }

    fn node(&mut self, node: &SyntaxNode, at: usize) {
        let (text, span) = (node.leaf_text(), at..at + node.len());
        match node.kind() {
            Kind::Text | Kind::Space | Kind::SmartQuote => self.page.text.push_copy(text, at),
            Kind::Escape => self.page.text.push_instead(&text[1..], span),
            Kind::Shorthand => self.page.text.push_copy(if text == "~" { " " } else { text }, at),
            Kind::Linebreak => self.page.text.push_filler(" \n "),
            Kind::Parbreak => self.page.mark(Event::Break),
            Kind::Ref => self.page.text.push_filler("§"),
            Kind::Raw => self.page.text.push_instead(OBJECT, span),
            Kind::Heading => {
                self.page.mark(Event::Heading(node.children().next().map_or(1, SyntaxNode::len) as u8));
                self.children(node, at);
                self.page.mark(Event::Break);
            }
            Kind::ListItem | Kind::EnumItem | Kind::TermItem => self.block(Role::Item, node, at),
            Kind::Equation if self.stream.is_checking() => match self.bindings.equation(node, at) {
                Ok(formula) => {
                    self.page.formula(formula, node.children().nth(1).is_some_and(|it| it.kind() == Kind::Space))
                }
                Err(cause) => self.stream.skip(span, cause),
            },
            Kind::Error if text.starts_with('$') => self.stream.skip(span, "this `$` is never closed"),
            Kind::LetBinding => self.bindings.define(node),
            Kind::ModuleImport => self.include(node, span, Purpose::Macros),
            Kind::ModuleInclude => self.include(node, span, Purpose::Content),
            Kind::FuncCall => self.call(node, at),
            Kind::Equation | Kind::SetRule | Kind::ShowRule | Kind::Closure => {}
            Kind::ContentBlock => {
                let outer = self.bindings.clone();
                self.children(node, at);
                self.bindings = outer;
            }
            _ => self.children(node, at),
        }
    }

    fn call(&mut self, node: &SyntaxNode, offset: usize) {
        let mut parts = names::children(node, offset);
        let (Some((callee, _)), Some((arguments, at))) = (parts.next(), parts.last()) else { return };
        let whole = callee.full_text();
        let name = whole.rsplit('.').next().unwrap_or_default();
        let role = match name {
            "strike" | "hide" | "cite" | "h" | "v" | "label" | "index" | "canvas" | "diagram" | "bibliography" => {
                return;
            }
            "image" | "raw" => return self.page.text.push_instead(OBJECT, offset..offset + node.len()),
            "footnote" => Some(Role::Note),
            "table" | "grid" => Some(Role::Table),
            "enum" | "list" => Some(Role::List),
            _ => Role::named(name)
                .or_else(|| (!is_among(name, LAYOUTS) && holds_lines(arguments)).then_some(Role::Remark)),
        };
        role.into_iter().for_each(|role| self.page.mark(Event::Open(role)));
        let script = [("super", "^("), ("sub", "_(")].into_iter().find(|(known, _)| *known == name);
        self.page.text.push_filler(script.map_or("", |(_, mark)| mark));
        for (argument, at) in names::children(arguments, at) {
            let label =
                argument.children().next().filter(|_| argument.kind() == Kind::Named).map(|it| &**it.leaf_text());
            match (label, argument.children().last()) {
                (Some(label @ ("title" | "caption")), Some(value)) if value.kind() == Kind::ContentBlock => {
                    self.page.mark(if label == "title" && role.is_some() { Event::Title } else { Event::Break });
                    self.node(value, at + argument.len() - value.len());
                    self.page.mark(Event::Break);
                }
                (None, Some(_)) => {
                    match role {
                        Some(Role::Table) => self.page.mark(Event::Next(Role::Cell)),
                        Some(Role::List) => self.page.mark(Event::Next(Role::Item)),
                        _ => {}
                    }
                    self.node(argument, at);
                }
                _ => {}
            }
        }
        self.page.text.push_filler(script.map_or("", |_| ")"));
        role.into_iter().for_each(|role| self.page.mark(Event::Close(role)));
    }

    /// Follows `include` or `import`. A package is never fetched, so what it defines stays unknown.
    fn include(&mut self, node: &SyntaxNode, span: Span, purpose: Purpose) {
        let Some(path) = node.children().find(|it| it.kind() == Kind::Str) else { return };
        let path = path.leaf_text().trim_matches('"');
        if path.starts_with('@') {
            return;
        }
        self.flush();
        // A path that starts with `/` is from the project's root, which is one of the folders above.
        let folders: Vec<_> =
            folders_above(self.stream.name()).take(if path.starts_with('/') { usize::MAX } else { 1 }).collect();
        let found = self.stream.find(&[path.trim_start_matches('/')], &folders);
        match found.and_then(|name| self.stream.include(&name, purpose)) {
            Ok(Some(text)) => {
                self.file(&text);
                self.stream.leave();
            }
            Ok(None) => {}
            Err(cause) => self.stream.skip(span, format!("`{path}` is not read: {cause}")),
        }
    }
}

/// Whether the last argument is content that starts on a line of its own, as that of an author's own box does.
fn holds_lines(arguments: &SyntaxNode) -> bool {
    let content = arguments.children().last().filter(|it| it.kind() == Kind::ContentBlock);
    let first = content.and_then(|content| content.children().nth(1)?.children().next());
    first.is_some_and(|it| it.leaf_text().contains('\n'))
}
