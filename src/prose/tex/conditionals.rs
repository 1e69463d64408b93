//! `\if … \else … \fi`. Where the test cannot be settled, both branches are the author's text.

use rustc_hash::FxHashMap;

use super::atoms::{after_spaces, atom, atoms};

#[derive(Default)]
pub struct Conditionals {
    /// The switches that `\newif` made, by their bare name, with their value if it is known.
    switches: FxHashMap<String, Option<bool>>,
    /// For each open conditional, whether its test was settled.
    open: Vec<bool>,
}

/// The result of a test, and where it ends.
pub type Test = Option<(bool, usize)>;

impl Conditionals {
    /// Follows the command at `at` if it sets a switch, or steers a settled conditional, and says where the text goes
    /// on. `test` is the result of a test that the caller can settle.
    pub fn follow(&mut self, text: &str, at: usize, test: Test) -> Option<usize> {
        let name = atom(text, at).strip_prefix('\\')?;
        let after = at + 1 + name.len();
        match name {
            "newif" => {
                let start = after_spaces(text, after);
                let switch = atom(text, start).strip_prefix("\\if")?;
                self.switches.extend((!switch.is_empty()).then(|| (switch.into(), Some(false))));
                Some(start + atom(text, start).len())
            }
            "else" => self.open.pop_if(|is_settled| *is_settled).map(|_| branch_end(text, after).0),
            "fi" => self.open.pop().filter(|is_settled| *is_settled).map(|_| after),
            _ if opens_conditional(text, at) => {
                let known = match name {
                    "iftrue" | "iffalse" => Some(name == "iftrue"),
                    _ => self.switches.get(&name[2..]).copied().flatten(),
                };
                let Some((holds, end)) = test.or(known.map(|holds| (holds, after))) else {
                    self.open.push(false);
                    return None;
                };
                let (end, is_open) = if holds { (end, true) } else { branch_end(text, end) };
                self.open.extend(is_open.then_some(true));
                Some(end)
            }
            _ => {
                let switch = self.switches.get_mut(name.strip_suffix("true").or(name.strip_suffix("false"))?)?;
                *switch = self.open.last().is_none_or(|is_settled| *is_settled).then_some(name.ends_with("true"));
                Some(after)
            }
        }
    }
}

/// Commands such as `\iftoggle{…}` take arguments, and have no `\fi`.
fn opens_conditional(text: &str, at: usize) -> bool {
    let name = atom(text, at);
    let takes_arguments = text[at + name.len()..].starts_with('{') && !matches!(name, "\\iffalse" | "\\iftrue");
    name.starts_with("\\if") && name != "\\iff" && name != "\\ifthenelse" && !takes_arguments
}

/// The end of a branch that is left out, and whether an `\else` ends it.
fn branch_end(text: &str, from: usize) -> (usize, bool) {
    let mut depth = 0_usize;
    for (at, atom) in atoms(text, from) {
        match atom {
            "\\fi" | "\\else" if depth == 0 => return (at + atom.len(), atom == "\\else"),
            "\\fi" => depth -= 1,
            _ => depth += usize::from(opens_conditional(text, at) && !text[..at].ends_with("\\newif")),
        }
    }
    (text.len(), false)
}
