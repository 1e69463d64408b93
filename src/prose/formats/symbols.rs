//! Writes as LaTeX what MathML, Word and Typst hold as characters.

use crate::prose::traced::{Span, Traced};
use crate::prose::words::is_name;

fn command(character: char) -> Option<&'static str> {
    Some(match character {
        '−' | '–' | '‐' | '‑' | '﹣' => "-",
        '{' => "\\{",
        '}' => "\\}",
        '%' => "\\%",
        '$' => "\\$",
        '#' => "\\#",
        '&' => "\\&",
        '_' | '□' | '◻' | '☐' | '⬚' => "\\square ",
        '\\' => "\\backslash ",
        '^' => "\\wedge ",
        '~' | '∼' => "\\sim ",
        '′' | '’' => "'",
        '″' => "''",
        '‴' => "'''",
        '∑' => "\\sum ",
        '∏' => "\\prod ",
        '∫' => "\\int ",
        '→' | '⟶' => "\\to ",
        '±' => "\\pm ",
        '∓' => "\\mp ",
        '‖' | '∥' => "\\|",
        '⟨' | '〈' | '\u{2329}' => "\\langle ",
        '⟩' | '〉' | '\u{232a}' => "\\rangle ",
        'ⅆ' => "d",
        // The signs that cannot be seen: function application, times and separator.
        '\u{2061}' | '\u{2062}' | '\u{2063}' => " ",
        '\u{2064}' | '\u{200b}' | '\u{feff}' => "",
        _ if character.is_whitespace() && character != ' ' => " ",
        _ => return None,
    })
}

/// Adds characters that are mathematics as they stand.
pub fn push_symbols(out: &mut Traced, text: &Traced) {
    let mut copied = 0;
    for (at, character) in text.char_indices() {
        if let Some(command) = command(character) {
            out.push_part(text, copied..at);
            copied = at + character.len_utf8();
            out.push_instead(command, text.origin(at..copied));
        }
    }
    out.push_part(text, copied..text.len());
}

/// Adds upright text, which may be a function, a number, a wide space or words.
pub fn push_text(out: &mut Traced, text: &Traced) {
    let bare = text.trim_matches(|it: char| it.is_whitespace() || it == '\u{200b}');
    let is_wide = |blanks: &str| blanks.contains('\u{2003}') || blanks.chars().filter(|it| !it.is_ascii()).count() > 2;
    let (before, after) = (&text[..text.len() - text.trim_start().len()], &text[text.trim_end().len()..]);
    let has_word = bare.split(|it: char| !it.is_alphabetic()).any(|run| run.chars().nth(1).is_some() && !is_name(run));
    let is_letter = bare.len() == 1 && bare.starts_with(char::is_alphabetic);
    out.push_filler(if is_wide(before) { "\\quad " } else { "" });
    if has_word || is_letter {
        let words: String =
            text.chars().map(|it| if it.is_whitespace() || "{}\\$%&#_^".contains(it) { ' ' } else { it }).collect();
        out.push_instead(&format!("\\text{{{}}}", if is_letter { bare } else { &words }), text.whole_origin());
    } else if is_name(bare) {
        push_name(out, bare, text.whole_origin());
    } else {
        push_symbols(out, text);
    }
    out.push_filler(if is_wide(after) && !bare.is_empty() { "\\quad " } else { "" });
}

/// Adds the name of a function or of a Greek letter.
pub fn push_name(out: &mut Traced, name: &str, origin: Span) {
    out.push_instead(&format!("\\{name} "), origin);
}

/// The command for a mark over an expression.
pub fn accent(mark: &str) -> Option<&'static str> {
    Some(match mark.trim() {
        "¯" | "‾" | "_" | "―" | "\u{304}" | "\u{305}" | "—" | "-" | "−" => "\\overline",
        "→" | "⇀" | "\u{20d7}" | "\u{20d1}" | "⟶" => "\\vec",
        "^" | "ˆ" | "\u{302}" => "\\hat",
        "~" | "˜" | "\u{303}" => "\\tilde",
        "˙" | "\u{307}" | "." => "\\dot",
        "¨" | "\u{308}" => "\\ddot",
        _ => return None,
    })
}

/// The environment for a table between these brackets.
pub fn matrix(open: &str, close: &str) -> Option<&'static str> {
    Some(match (open.trim(), close.trim()) {
        ("(", ")") => "pmatrix",
        ("[", "]") => "bmatrix",
        ("|" | "∣", "|" | "∣") => "vmatrix",
        ("{", other) if other != "}" => "cases",
        _ => return None,
    })
}
