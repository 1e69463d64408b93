//! The ways to define a macro.

use super::atoms::{after_spaces, argument, atom, atoms, optional};

#[derive(Default, PartialEq, Eq)]
pub struct Macro {
    pub parameters: Vec<Parameter>,
    pub body: String,
}

#[derive(Clone, PartialEq, Eq)]
pub enum Parameter {
    Required,
    /// In square brackets, with its default.
    Optional(String),
    /// In braces, but not required.
    Group,
    Star,
}

/// What an optional argument with no default stands for when it is left out.
pub const NO_VALUE: &str = "-NoValue-";

pub struct Definition {
    /// Each name with its new meaning, or with none if that is more than a substitution. An environment has two names,
    /// `\begin{name}` and `\end{name}`.
    pub meanings: Vec<(String, Option<Macro>)>,
    pub end: usize,
}

type Parsed = Option<(Option<Macro>, usize)>;

/// The definition that starts at `at`, if one does.
pub fn definition(text: &str, at: usize) -> Option<Definition> {
    let command = atom(text, at).strip_prefix('\\')?;
    let parse = match command {
        "newcommand"
        | "renewcommand"
        | "providecommand"
        | "DeclareRobustCommand"
        | "newrobustcmd"
        | "newenvironment"
        | "renewenvironment" => latex_style,
        "def" | "gdef" | "edef" | "xdef" => tex_style,
        "let" => alias,
        "DeclareMathOperator" => operator,
        "DeclarePairedDelimiter" => paired,
        _ if command.ends_with("DocumentCommand") || command.ends_with("DocumentEnvironment") => xparse_style,
        _ => return None,
    };
    let after = at + 1 + command.len();
    let head = argument(text, after + usize::from(atom(text, after) == "*"))?;
    let (name, (meaning, end)) = (text[head.inside].trim(), parse(text, head.end)?);
    let meaning = meaning.filter(|found| !is_low_level(&found.body));
    if command.ends_with("nvironment") {
        let closing = argument(text, end)?;
        let last = meaning.as_ref().map(|_| Macro { body: text[closing.inside].into(), ..Macro::default() });
        let meanings = vec![(format!("\\begin{{{name}}}"), meaning), (format!("\\end{{{name}}}"), last)];
        return Some(Definition { meanings, end: closing.end });
    }
    let is_internal = !name.starts_with('\\') || name == "\\@" || text[head.end..].starts_with('@');
    Some(Definition { meanings: if is_internal { Vec::new() } else { vec![(name.into(), meaning)] }, end })
}

/// Whether a body works with boxes or TeX's internals, and so only changes how things look.
fn is_low_level(body: &str) -> bool {
    let is_internal = |(at, _): (usize, &str)| body[at + 1..].starts_with(|it: char| it.is_ascii_alphabetic());
    body.match_indices('@').any(is_internal)
        || ["\\setbox", "\\csname", "\\mathpalette"].iter().any(|it| body.contains(it))
}

fn with_body(text: &str, at: usize, parameters: Option<Vec<Parameter>>) -> Parsed {
    let body = argument(text, at)?;
    Some((parameters.map(|parameters| Macro { parameters, body: text[body.inside].into() }), body.end))
}

/// `[2][default]{body}`
fn latex_style(text: &str, at: usize) -> Parsed {
    let Some(count) = optional(text, at) else { return with_body(text, at, Some(Vec::new())) };
    let mut parameters = vec![Parameter::Required; text[count.inside].trim().parse::<u8>().ok()?.into()];
    let default = optional(text, count.end);
    if let (Some(first), Some(default)) = (parameters.first_mut(), &default) {
        *first = Parameter::Optional(text[default.inside.clone()].into());
    }
    with_body(text, default.map_or(count.end, |it| it.end), Some(parameters))
}

/// `#1#2{body}`
fn tex_style(text: &str, at: usize) -> Parsed {
    let (start, _) = atoms(text, at).take(80).find(|(_, atom)| *atom == "{")?;
    let is_plain = text[at..start].chars().all(|it| it == '#' || it.is_ascii_digit() || it.is_whitespace());
    with_body(text, start, is_plain.then(|| vec![Parameter::Required; text[at..start].matches('#').count()]))
}

/// `{s O{default} m}{body}`
fn xparse_style(text: &str, at: usize) -> Parsed {
    let signature = argument(text, at)?;
    with_body(text, signature.end, xparse_parameters(&text[signature.inside]))
}

fn xparse_parameters(signature: &str) -> Option<Vec<Parameter>> {
    let (mut parameters, mut at) = (Vec::new(), 0);
    while at < signature.len() {
        let letter = atom(signature, at);
        at += letter.len();
        parameters.push(match letter {
            "m" => Parameter::Required,
            "s" => Parameter::Star,
            "g" => Parameter::Group,
            "o" => Parameter::Optional(NO_VALUE.into()),
            "O" => {
                let default = argument(signature, at)?;
                at = default.end;
                Parameter::Optional(signature[default.inside].into())
            }
            _ if matches!(letter.trim(), "" | "+" | "!") => continue,
            _ => return None,
        });
    }
    Some(parameters)
}

/// `=\other`
fn alias(text: &str, at: usize) -> Parsed {
    let at = after_spaces(text, at);
    with_body(text, at + usize::from(atom(text, at) == "="), Some(Vec::new()))
}

/// `{name}`
fn operator(text: &str, at: usize) -> Parsed {
    let name = argument(text, at)?;
    Some((Some(Macro { body: format!("\\operatorname{{{}}}", &text[name.inside]), ..Macro::default() }), name.end))
}

/// `{\lfloor}{\rfloor}`
fn paired(text: &str, at: usize) -> Parsed {
    let left = argument(text, at)?;
    let right = argument(text, left.end)?;
    let body = format!("\\left{} #3 \\right{}", text[left.inside].trim(), text[right.inside].trim());
    let parameters = vec![Parameter::Star, Parameter::Optional(String::new()), Parameter::Required];
    Some((Some(Macro { parameters, body }), right.end))
}
