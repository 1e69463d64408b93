//! Takes out of a formula what only changes its look.

use crate::prose::tex::{after_arguments, after_spaces, argument, atom, is_command_among, optional};
use crate::prose::traced::{Span, Traced};
use crate::trusted::limits::NESTING;

const BARE: &str = "displaystyle textstyle scriptstyle nonumber notag qedhere allowbreak displaybreak mathstrut hfill \
    noindent small footnotesize large Large bf rm protect relax nobreak limits nolimits";
const WITH_ARGUMENT: &str = "label tag color phantom hphantom vphantom vspace index eqno";
/// Commands that only dress their argument.
const WRAPPERS: &str = "boxed Aboxed ensuremath smash lefteqn shoveleft shoveright mathclap mathrlap mathllap mathrel \
    mathbin underbrace overbrace underbracket overbracket alert MoveEqLeft";

enum Edit {
    /// Other text in place of all up to an offset.
    Replace(&'static str, usize),
    /// Only the inside of a command that ends at an offset.
    Keep(Span, usize),
}

pub fn tidied(text: &Traced) -> Traced {
    let (mut out, mut copied, mut at) = (Traced::default(), 0, 0);
    // For each wrapper that is open, where its inside ends and where the text then goes on.
    let mut open: Vec<(usize, usize)> = Vec::new();
    while at < text.len() {
        let edit = match open.pop_if(|(end, _)| *end <= at) {
            Some((_, resume)) => Some(Edit::Replace(" ", resume.max(at))),
            None if open.len() < NESTING => edit(text, at),
            None => None,
        };
        let Some(edit) = edit else {
            at += atom(text, at).len();
            continue;
        };
        out.push_part(text, copied..at);
        at = match edit {
            Edit::Replace(" ", end) => {
                out.push_filler(" ");
                end
            }
            Edit::Replace(other, end) => {
                out.push_instead(other, text.origin(at..end));
                end
            }
            Edit::Keep(inside, end) => {
                open.push((inside.end, end));
                out.push_filler(" ");
                inside.start
            }
        };
        copied = at;
    }
    out.push_part(text, copied..text.len());
    out
}

fn edit(text: &str, at: usize) -> Option<Edit> {
    let name = atom(text, at);
    let after = at + name.len();
    let next = || atom(text, after_spaces(text, after));
    Some(match name {
        "~" if next() == "~" => Edit::Replace("\\quad ", after),
        "~" => Edit::Replace(" ", after),
        "{" if next() == "}"
            && !text[..at].ends_with(']')
            && !text[after_spaces(text, after) + 1..].starts_with(['_', '^']) =>
        {
            Edit::Replace(" ", after_spaces(text, after) + 1)
        }
        "{" if text[..at].trim_end().is_empty() => {
            let whole = argument(text, at).filter(|group| text[group.end..].trim_start().is_empty())?;
            return kept(text, whole.inside, whole.end);
        }
        _ if !name.starts_with('\\') => return None,
        "\\amp" => Edit::Replace("&", after),
        "\\cr" | "\\newline" => Edit::Replace("\\\\", after),
        "\\\\" => Edit::Replace("\\\\", optional(text, after).filter(|it| is_length(&text[it.inside.clone()]))?.end),
        "\\hspace" => Edit::Replace("\\quad ", after_arguments(text, after, 1)),
        // A common short name for `\displaystyle`, which a chapter on its own leaves undefined.
        "\\d" | "\\ds" | "\\dsp" | "\\dst" if is_command_among(next(), "sum prod frac binom") => {
            Edit::Replace(" ", after)
        }
        "\\hat" | "\\widehat" | "\\bar" | "\\overline" => {
            let letter =
                argument(text, after).filter(|it| is_command_among(text[it.inside.clone()].trim(), "phi varphi"))?;
            Edit::Replace("\\psi ", letter.end)
        }
        "\\overset" | "\\stackrel" | "\\underset" | "\\textcolor" => {
            let note = argument(text, after)?;
            let main = argument(text, note.end)?;
            match &text[note.inside] {
                note if note.contains(['?', '!']) => Edit::Replace("≟", main.end),
                note if note.contains("def") || note.contains("déf") => Edit::Replace(":=", main.end),
                _ => return kept(text, main.inside, main.end),
            }
        }
        _ if is_command_among(name, BARE) => Edit::Replace(" ", after),
        _ if is_command_among(name, WITH_ARGUMENT) => Edit::Replace(" ", after_arguments(text, after, 1)),
        _ if is_command_among(name, WRAPPERS) => {
            let main = argument(text, after)?;
            let script = after_spaces(text, main.end);
            let has_caption = name.contains("brac") && matches!(atom(text, script), "_" | "^");
            return kept(text, main.inside, if has_caption { caption_end(text, script + 1)? } else { main.end });
        }
        _ => return None,
    })
}

/// Braces stay where they bound a fraction.
fn kept(text: &str, inside: Span, end: usize) -> Option<Edit> {
    let is_fraction = ["\\choose", "\\over "].iter().any(|infix| text[inside.clone()].contains(infix));
    (!is_fraction).then_some(Edit::Keep(inside, end))
}

/// The end of `{words}` or `\text{words}`.
fn caption_end(text: &str, at: usize) -> Option<usize> {
    let first = argument(text, at)?;
    let is_command = text[first.inside.clone()].starts_with("\\text") && first.inside.end == first.end;
    Some(if is_command { argument(text, first.end)?.end } else { first.end })
}

fn is_length(text: &str) -> bool {
    ["pt", "em", "ex", "mm", "cm", "in", "skip", "jot"].iter().any(|unit| text.trim_end().ends_with(unit))
}
