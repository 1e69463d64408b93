//! The fences of MyST, Quarto and Pandoc, which hold prose or mathematics where plain Markdown has code.

use crate::prose::role::Role;
use crate::prose::tex::is_among;
use crate::prose::traced::Span;

/// Directives that hold prose, besides those with a role.
const CONTAINERS: &str = "admonition important seealso attention danger error margin sidebar dropdown toggle card \
    tab-set tab-item grid figure table list-table only epigraph topic div";

pub enum Fence {
    /// The lines that open or close a block of prose, with its options.
    Open(Span, Option<Role>),
    Close(Span, Option<Role>),
    /// The whole block, and the formulas in it.
    Maths(Span, Span),
}

enum Content {
    Prose(Option<Role>),
    Code,
    /// Where the block and its formulas start.
    Maths(usize, usize),
}

pub fn fences(text: &str) -> Vec<Fence> {
    let (mut found, mut open) = (Vec::new(), Vec::<(&str, Content)>::new());
    let (mut end, mut in_options) = (0, false);
    for line in text.split_inclusive('\n') {
        let (span, bare) = (end..end + line.trim_end().len(), line.trim());
        end += line.len();
        let is_option = bare.starts_with(':') && bare[1..].starts_with(char::is_alphabetic);
        in_options &= is_option;
        let sign = bare.chars().next().filter(|it| "`~:".contains(*it)).unwrap_or('`');
        let (marks, info) = bare.split_at(bare.len() - bare.trim_start_matches(sign).len());
        match open.last_mut() {
            Some((_, Content::Maths(_, start))) if in_options => *start = end,
            Some(_) if in_options => found.push(Fence::Open(span, None)),
            _ if marks.len() < 3 || info.contains('`') => {}
            Some((opener, _))
                if info.is_empty() && (marks.starts_with(*opener) || (sign == ':' && opener.starts_with(':'))) =>
            {
                match open.pop() {
                    Some((_, Content::Prose(role))) => found.push(Fence::Close(span, role)),
                    Some((_, Content::Maths(start, inside))) => {
                        found.push(Fence::Maths(start..span.end, inside..span.start))
                    }
                    _ => {}
                }
            }
            Some((_, Content::Code | Content::Maths(..))) => {}
            _ => {
                let content = content(info.trim(), sign == ':', span.start, end);
                in_options = info.starts_with('{') && !matches!(content, Content::Code);
                if let Content::Prose(role) = content {
                    found.push(Fence::Open(span, role));
                }
                open.push((marks, content));
            }
        }
    }
    found
}

/// What a fence holds, from the words after it: `{prf:theorem} Title`, `{#thm-sum}` or `{.proof}`.
fn content(info: &str, has_colons: bool, start: usize, line_end: usize) -> Content {
    let first = info.trim_start_matches(['{', '.', '#']).split(['}', ' ']).next().unwrap_or_default();
    let name = first.trim_start_matches("prf:").trim_start_matches("callout-");
    let role = match name.split('-').next().unwrap_or_default() {
        "exm" => Some(Role::Example),
        "exr" => Some(Role::Exercise),
        "prp" => Some(Role::Theorem),
        "cnj" => Some(Role::Unasserted),
        stem => Role::named(stem),
    };
    match name {
        "math" => Content::Maths(start, line_end),
        _ if name.starts_with("code") => Content::Code,
        _ if name.ends_with("-start") || name.ends_with("-end") => Content::Prose(None),
        _ if has_colons || (info.starts_with('{') && (role.is_some() || is_among(name, CONTAINERS))) => {
            Content::Prose(role)
        }
        _ => Content::Code,
    }
}
