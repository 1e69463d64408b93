//! The smallest units of TeX: commands, characters and groups.

use crate::prose::traced::Span;

/// The command or the one character that starts at `at`. Empty at the end of the text.
pub fn atom(text: &str, at: usize) -> &str {
    let rest = text.get(at..).unwrap_or_default();
    let mut characters = rest.chars();
    let length = match (characters.next(), characters.next()) {
        (Some('\\'), Some(next)) if next.is_ascii_alphabetic() => {
            1 + rest[1..].bytes().take_while(u8::is_ascii_alphabetic).count()
        }
        (Some('\\'), Some(next)) => 1 + next.len_utf8(),
        (first, _) => first.map_or(0, char::len_utf8),
    };
    &rest[..length]
}

/// Every atom from `from` on, with its offset.
pub fn atoms(text: &str, from: usize) -> impl Iterator<Item = (usize, &str)> {
    let first = (from, atom(text, from));
    let next = move |(at, last): &(usize, &str)| Some((at + last.len(), atom(text, at + last.len())));
    std::iter::successors(Some(first), next).take_while(|(_, atom)| !atom.is_empty())
}

pub fn after_spaces(text: &str, at: usize) -> usize {
    text.len() - text.get(at..).unwrap_or_default().trim_start().len()
}

pub fn line_end(text: &str, at: usize) -> usize {
    text[at..].find(['\n', '\r']).map_or(text.len(), |offset| at + offset)
}

/// An argument of a command: what is in it, and where the text goes on.
pub struct Argument {
    pub inside: Span,
    pub end: usize,
}

/// No argument is longer, so that many unclosed braces cost little.
const LONGEST_ARGUMENT: usize = 8192;

/// The group in braces, or else the one atom, that comes next.
pub fn argument(text: &str, at: usize) -> Option<Argument> {
    let start = after_spaces(text, at);
    match atom(text, start) {
        "" | "}" => None,
        "{" => group(text, start, b'}'),
        single => Some(Argument { inside: start..start + single.len(), end: start + single.len() }),
    }
}

/// The argument in square brackets, if one comes next.
pub fn optional(text: &str, at: usize) -> Option<Argument> {
    let start = after_spaces(text, at);
    if atom(text, start) == "[" { group(text, start, b']') } else { None }
}

fn group(text: &str, start: usize, closer: u8) -> Option<Argument> {
    let bytes = &text.as_bytes()[..text.len().min(start + LONGEST_ARGUMENT)];
    // The standard library's search is fast, so that it pays to know first that the group can end.
    if !bytes[start..].contains(&closer) {
        return None;
    }
    let (mut depth, mut at) = (0_usize, start + 1);
    while at < bytes.len() {
        match bytes[at] {
            byte if byte == closer && depth == 0 => return Some(Argument { inside: start + 1..at, end: at + 1 }),
            b'\\' => at += 1,
            b'{' => depth += 1,
            b'}' => depth = depth.checked_sub(1)?,
            _ => {}
        }
        at += 1;
    }
    None
}

/// Where the text goes on after any star, optional arguments and `count` arguments.
pub fn after_arguments(text: &str, mut at: usize, count: usize) -> usize {
    at += usize::from(atom(text, at) == "*");
    for _ in 0..count {
        while let Some(option) = optional(text, at) {
            at = option.end;
        }
        at = argument(text, at).map_or(at, |argument| argument.end);
    }
    at
}

/// Whether a list of words with spaces between them holds this one.
pub fn is_among(word: &str, list: &str) -> bool {
    list.split_ascii_whitespace().any(|known| known == word)
}

/// Whether this is one of the commands in a list of their names.
pub fn is_command_among(atom: &str, list: &str) -> bool {
    atom.strip_prefix('\\').is_some_and(|name| is_among(name, list))
}

/// The end of `|code|` or `{code}`.
pub fn after_verbatim(text: &str, at: usize) -> usize {
    let at = at + usize::from(atom(text, at) == "*");
    let Some(mark) = text[at..].chars().next() else { return at };
    let (start, closer) = (at + mark.len_utf8(), if mark == '{' { '}' } else { mark });
    let end = text[start..].char_indices().find(|(_, it)| [closer, '\n'].contains(it));
    end.map_or(text.len(), |(offset, it)| start + offset + it.len_utf8())
}

/// The text with spaces in place of its comments, so that all offsets stay.
pub fn uncommented(text: &str) -> String {
    let (mut out, mut at) = (String::with_capacity(text.len()), 0);
    while let Some(offset) = text[at..].find(['\\', '%']) {
        at += offset;
        let name = atom(text, at);
        if name != "%" {
            at += name.len();
            if matches!(name, "\\verb" | "\\url" | "\\href" | "\\lstinline") {
                at = after_verbatim(text, at);
            }
            continue;
        }
        out.push_str(&text[out.len()..at]);
        let end = text[at..].find('\n').map_or(text.len(), |offset| at + offset);
        // A comment takes its line end with it, unless that starts an empty line.
        at = if starts_paragraph(&text[end..]) { end } else { text.len().min(end + 1) };
        out.extend(std::iter::repeat_n(' ', at - out.len()));
    }
    out.push_str(&text[out.len()..]);
    out
}

/// Whether the text starts with a line end and an empty line, or with Unicode's paragraph separator.
pub fn starts_paragraph(text: &str) -> bool {
    text.starts_with('\u{2029}')
        || text.strip_prefix('\n').is_some_and(|rest| rest.trim_start_matches([' ', '\t', '\r']).starts_with('\n'))
}
