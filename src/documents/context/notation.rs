//! Reads the sides of formulas with what their surroundings tell of the notation, and leaves open what names mean.

use std::rc::Rc;

use itertools::Itertools;

use super::units;
use crate::prose::cues::{Cue, Cues};
use crate::prose::tex::{argument, atoms, is_among, is_command_among};
use crate::prose::{Dialect, Formula};
use crate::read::{self, Ambiguity, Context, Convention, ErrorKind, ReadError, Reading, Rival, Sign, Topic};
use crate::sample::{Estimator, Values};
use crate::terms::kinds::is_customary_integer;
use crate::trusted::expr::{Condition, Derivative, Expr, Function, Look, Name, Node};

/// Other readings of one side that are kept.
const MOST_RIVALS: usize = 3;

/// Letters that, applied once in a section, are functions in all of it. Any other is one only in its own unit.
const FUNCTION_LETTERS: &str = "f g h F G H phi psi";

/// A differential such as `dx` is read as `d` with this number, plus the place of its letter, for a subscript. So is
/// an increment such as `Δx`, with the second number.
const DIFFERENTIALS: usize = 9000;
const INCREMENTS: usize = 9100;
const DIFFERENTIATED: &str = "x y z t u v w s r p q h A V P T S N M Y Q W \\theta θ";

/// One side, as it was read.
#[derive(Clone, Debug)]
pub struct Term {
    /// With the upper sign of `±`, and without units.
    pub expr: Expr,
    /// Other readings that people would defend.
    pub rivals: Vec<Expr>,
    /// With the lower sign of `±`.
    pub lower: Option<Expr>,
    /// Its units, and the side with each of them as its size.
    pub measure: Option<(Vec<String>, Expr)>,
    /// The number that tells its kind of quantity from others, if it has units.
    pub dimension: Option<f64>,
    /// The letters that are printed as vectors.
    pub vectors: Vec<Name>,
}

#[derive(Clone, Default)]
pub struct Notation {
    context: Rc<Context>,
    /// Whether `e` is an eccentricity, say.
    is_e_a_letter: bool,
    has_differentials: bool,
    /// Whether two entries in round brackets, one above the other, are a vector.
    has_columns: bool,
}

impl Notation {
    pub fn of_section(sides: &[String]) -> Self {
        let functions = sides.iter().flat_map(|side| applied_letters(side)).filter(|it| is_among(it, FUNCTION_LETTERS));
        Self { context: Rc::new(Context { functions: functions.collect(), ..Context::default() }), ..Self::default() }
    }

    pub fn of_unit(&self, sides: &[String], cues: Cues) -> Self {
        let mut context = Context::clone(&self.context);
        context.functions.extend(sides.iter().flat_map(|side| applied_letters(side)));
        context.has_named_matrices = sides.iter().any(|side| side.contains("matrix") || side.contains("array"));
        context.is_in_time = is_in_time(sides.iter().map(|side| &**side)).unwrap_or_default();
        let is_exponential = |side: &String| {
            ["e^{", "\\ln", "\\log", "\\int", "\\sum", "\\lim", "2.71"].iter().any(|it| side.contains(it))
        };
        let is_e_a_letter = sides.iter().any(|side| side == "e") && !sides.iter().any(is_exponential);
        Self {
            context: Rc::new(context),
            is_e_a_letter: is_e_a_letter || (cues.has(Cue::Structure) && !sides.iter().any(is_exponential)),
            has_differentials: false,
            has_columns: cues.has(Cue::Matrix)
                || sides.iter().any(|side| side.contains("matrix") && side.contains('&') || !vectors(side).is_empty()),
        }
    }

    /// The notation as one formula has it.
    pub fn of_formula(&self, formula: &Formula) -> Self {
        let (is_tex, decimal_comma) = (formula.dialect == Dialect::Latex, formula.has_decimal_comma);
        let mut own = self.clone();
        let is_in_time = is_in_time(formula.sides.iter().map(|side| &*side.text)).unwrap_or(self.context.is_in_time);
        if (is_tex, decimal_comma, is_in_time)
            != (self.context.is_tex, self.context.decimal_comma, self.context.is_in_time)
        {
            own.context = Rc::new(Context { is_tex, decimal_comma, is_in_time, ..Context::clone(&self.context) });
        }
        let sides = formula.sides.iter().filter(|side| !side.text.contains("\\int"));
        // Beside a `c`, the `d` of `cy + dx` is a coefficient too.
        let has_coefficients =
            formula.sides.iter().any(|side| atoms(&side.text, 0).any(|(_, atom)| atom == "c") && is_tex);
        own.has_differentials = !has_coefficients
            && sides.filter_map(|side| marked(&side.text, DIFFERENTIALS)).map(|(_, count)| count).sum::<usize>() > 1;
        own
    }

    pub fn read(&self, text: &str) -> Result<Term, ReadError> {
        let differentials =
            (self.has_differentials && !text.contains("\\int")).then(|| marked(text, DIFFERENTIALS)).flatten();
        let text = differentials.as_ref().map_or(text, |(text, _)| text);
        let composed = composed(text);
        let text = composed.as_deref().unwrap_or(text);
        if let Some(gradient) = self.gradient(text) {
            return Ok(gradient);
        }
        let increments = marked(text, INCREMENTS);
        let text = increments.as_ref().map_or(text, |(text, _)| text);
        let Some(measured) = units::measured(text).filter(|it| !it.bare.trim().is_empty()) else {
            return self.term(text);
        };
        let (bare, sized) = (self.term(&measured.bare), self.term(&measured.sized));
        // A degree or a percent sign is part of its number, though it is often left off one side.
        let is_marked = measured.units.iter().any(|unit| unit.starts_with(['°', '%']));
        let (mut term, other) = if is_marked { (sized?, bare) } else { (bare?, sized) };
        if let Ok(other) = other {
            term.rivals.push(other.expr.clone());
            let is_comparable = !is_marked && !measured.units.iter().any(|unit| unit == "$");
            let scaled = self.term(&measured.scaled).ok().filter(|_| is_comparable);
            let ratio =
                scaled.and_then(|it| Estimator::default().estimate(&(it.expr / &other.expr), &Values::new(2)).ok());
            term.dimension = ratio.and_then(|it| it.number().ok()).map(|it| it.value.re);
            term.measure = (!is_marked).then_some((measured.units, other.expr));
        }
        Ok(term)
    }

    /// A side that is `∇f` or `∇f(1, 2)`, as a use of the name `f_∇`.
    fn gradient(&self, text: &str) -> Option<Term> {
        let term = self.term(text.strip_prefix("\\nabla")?).ok()?;
        let expr = match term.expr.node() {
            Node::Letter(name) => Expr::letter(&format!("{name}_∇")),
            Node::Apply(name, point) if point.len() > 1 => {
                Expr::new(Node::Apply(format!("{name}_∇").into(), point.clone()))
            }
            _ => return None,
        };
        Some(Term { expr, rivals: Vec::new(), ..term })
    }

    fn term(&self, text: &str) -> Result<Term, ReadError> {
        let is_double = ["\\pm", "\\mp", "±", "∓"].iter().any(|sign| text.contains(sign));
        let mut reading = self.reading(text, is_double.then_some(Sign::Upper))?;
        let is_binomial = |rival: &&mut Rival<Expr>| {
            let mut parts = rival.value.walk();
            let is_counting = |part: &Expr| match (part.node(), part.as_call(Function::Binomial)) {
                (_, Some(entries)) => {
                    entries.iter().all(|entry| {
                        let letters = entry.letters();
                        letters.iter().all(|it| is_customary_integer(it) || &**it == "r")
                            && !entry.to_string().starts_with('-')
                    }) && entries[0]
                        .as_number()
                        .zip(entries[1].as_number())
                        .is_none_or(|(top, bottom)| top >= bottom && top.is_integer())
                }
                (node, None) => !matches!(node, Node::Matrix(_)),
            };
            !self.has_columns && rival.about == Ambiguity::Column && parts.all(is_counting)
        };
        if let Some(binomial) = reading.rivals.iter_mut().find(is_binomial) {
            std::mem::swap(&mut binomial.value, &mut reading.value);
        } else {
            // Most pairs are 0 as binomials, and so any equation between vectors would hold.
            reading.rivals.retain(|rival| rival.about != Ambiguity::Column);
        }
        let is_function = |expr: &Expr| expr.as_letter().is_some_and(|it| self.context.functions.contains(it));
        let is_inverse =
            |part: &Expr| matches!(part.node(), Node::Pow(base, it) if is_function(base) && it.as_i64() == Some(-1));
        if reading.value.has(is_inverse) && text.contains('(') || (is_applied_combination(text) && text.contains('*')) {
            return Err(Topic::FunctionAlgebra.at(0..text.len()));
        }
        let lower = if is_double { Some(self.reading(text, Some(Sign::Lower))?.value) } else { None };
        let open = |expr: &Expr| self.opened(expr, &reading.conventions, text);
        Ok(Term {
            expr: open(&reading.value),
            rivals: reading.rivals.iter().take(MOST_RIVALS).map(|rival| open(&rival.value)).collect(),
            lower: lower.as_ref().map(open),
            measure: None,
            dimension: None,
            vectors: vectors(text),
        })
    }

    /// A name that is applied or differentiated, and not known, is some function.
    fn reading(&self, text: &str, sign: Option<Sign>) -> Result<Reading<Expr>, ReadError> {
        let mut context = std::borrow::Cow::Borrowed(&*self.context);
        if sign.is_some() {
            context.to_mut().sign = sign;
        }
        loop {
            let reading = read::expression_in(text, &context);
            match reading.as_ref().map_err(|error| &error.kind) {
                Err(ErrorKind::UnknownName { name, is_applied: true } | ErrorKind::UnknownDerivative(name))
                    if context.functions.len() < self.context.functions.len() + 3
                        && context.to_mut().functions.insert(name.as_str().into()) => {}
                _ => return reading,
            }
        }
    }

    pub fn conditions(&self, text: &str) -> Result<Vec<Condition>, ReadError> {
        read::conditions_in(text, &self.context).map(|reading| reading.value)
    }

    /// The expression with `F_n` and `a_1` as terms of sequences that are yet to be given a meaning.
    fn opened(&self, expr: &Expr, conventions: &[Convention], text: &str) -> Expr {
        let inner = |expr: &Expr| self.opened(expr, conventions, text);
        let is_label = |index: &Expr| {
            let is_name = |it: &Expr| it.as_letter().is_some_and(|it| !is_customary_integer(it) && &**it != "N");
            index.factors().iter().all(is_name)
        };
        let term = |name: &str, index: Expr| Expr::written(Node::Apply(name.into(), vec![index]), Look::Subscript);
        match expr.node() {
            Node::E if self.is_e_a_letter => Expr::letter("e"),
            Node::Letter(name) => {
                match name.split_once('_').and_then(|(name, index)| Some((name, index.parse::<u32>().ok()?))) {
                    Some(("d", code)) if let Some(name) = marked_name(code as usize) => Expr::letter(&name),
                    Some((name, index)) => term(name, Expr::int(index.into())),
                    None => expr.clone(),
                }
            }
            // `y_p` is a name, and so are the `P_2` of `P_2(x)` and the `y_p` of `y_p(0)`.
            Node::Apply(name, indices)
                if matches!(expr.look(), Look::Subscript)
                    && indices.len() == 1
                    && is_label(&indices[0])
                    && !has_binder(text) =>
            {
                Expr::letter(&format!("{name}_{}", indices[0]).replace('*', ""))
            }
            Node::Apply(name, arguments)
                if arguments.len() >= 2
                    && (arguments[0].as_i64().is_some() || is_label(&arguments[0]))
                    && text.contains(&format!("{name}_")) =>
            {
                Expr::new(Node::Apply(
                    format!("{name}_{}", arguments[0]).replace('*', "").into(),
                    arguments[1..].iter().map(inner).collect(),
                ))
            }
            // The `f` of `∂f/∂y` has other variables too, so `y` is no name for its only one.
            Node::Derivative(it)
                if (text.contains("\\partial") || text.contains('∂'))
                    && let Node::Apply(name, arguments) = it.body.node()
                    && *arguments == [Expr::from(&it.variable)] =>
            {
                Expr::new(Node::Derivative(Derivative { body: name.into(), ..it.clone() }))
            }
            // `(f + g)(x)` is `f(x) + g(x)`.
            Node::Mul(factors)
                if let [functions, point] = &factors[..]
                    && is_applied_combination(text)
                    && let names = &functions.letters() & &self.context.functions
                    && !names.is_empty() =>
            {
                let applied = |name: Name| (name.clone(), Expr::new(Node::Apply(name, vec![inner(point)])));
                functions.substitute_all(&names.into_iter().map(applied).collect_vec())
            }
            // `x(x + 1)` is a product even where `x(t)` is a function.
            Node::Apply(name, arguments) if arguments.len() == 1 && arguments[0].mentions(name) => {
                Expr::from(name) * inner(&arguments[0])
            }
            Node::Call(function, arguments) => {
                let custom = CUSTOMS
                    .iter()
                    .find(|(_, usual, convention, _)| usual == function && conventions.contains(convention));
                match (custom, &arguments[..]) {
                    (Some((name, ..)), [index]) => term(name, inner(index)),
                    _ => expr.map_children(inner),
                }
            }
            // A bound letter keeps its name.
            node if node.binders().iter().any(|name| name.contains('_')) => expr.clone(),
            _ => expr.map_children(inner),
        }
    }
}

/// Whether `t` rather than `x` is the variable of some sides, if they have either.
fn is_in_time<'a>(sides: impl Iterator<Item = &'a str>) -> Option<bool> {
    let (mut times, mut places) = (0, 0);
    for side in sides {
        for (at, atom) in atoms(side, 0).filter(|(_, atom)| matches!(*atom, "t" | "x")) {
            let is_in_word = side[at + 1..].starts_with(|it: char| it.is_ascii_lowercase())
                && side[..at].ends_with(|it: char| it.is_ascii_lowercase());
            let counts = !is_in_word && !side[at + 1..].starts_with(['_', '\'']);
            *if atom == "t" { &mut times } else { &mut places } += usize::from(counts);
        }
    }
    (times + places > 0).then_some(times > places)
}

/// The letters that are printed bold, underlined or under an arrow.
fn vectors(text: &str) -> Vec<Name> {
    let marks = atoms(text, 0).filter(|(_, atom)| is_command_among(atom, "vec mathbf boldsymbol bm pmb underline"));
    let letters = marks.filter_map(|(at, mark)| {
        let letter = text[argument(text, at + mark.len())?.inside].trim().trim_start_matches('\\');
        Some(if mark == "\\underline" { format!("{letter}\u{332}").into() } else { letter.into() })
    });
    letters.collect()
}

/// Whether a side is two brackets and nothing else, with no more than one letter or number in the second.
fn is_applied_combination(text: &str) -> bool {
    let bare = text.replace("\\left", "").replace("\\right", "").replace(' ', "");
    let parts = bare.strip_prefix('(').and_then(|it| it.strip_suffix(')')?.split_once(")("));
    parts.is_some_and(|(_, point)| point.len() == 1 || point.parse::<f64>().is_ok())
}

/// `(f \circ g)(x)` as `f(g(x))`.
fn composed(text: &str) -> Option<String> {
    let bare =
        text.contains(['∘', 'c']).then(|| text.replace("\\left", "").replace("\\right", "").replace('∘', "\\circ"))?;
    let (outer, rest) = bare.trim().strip_prefix('(')?.split_once("\\circ")?;
    let (inner, point) = rest.split_once(')')?;
    let is_point = point.trim().starts_with('(') && point.matches(')').count() == 1 && point.ends_with(')');
    ([outer, inner].iter().all(|it| is_among(it.trim(), "f g h")) && is_point)
        .then(|| format!("{outer}({inner}{point})"))
}

fn has_binder(text: &str) -> bool {
    ["\\sum", "\\prod", "dots", "...", "…", "Σ"].iter().any(|sign| text.contains(sign))
}

const CUSTOMS: [(&str, Function, Convention, Cue); 4] = [
    ("F", Function::Fib, Convention::Fibonacci, Cue::Fibonacci),
    ("L", Function::Lucas, Convention::Lucas, Cue::Lucas),
    ("H", Function::Harmonic, Convention::Harmonic, Cue::Harmonic),
    ("C", Function::Catalan, Convention::Catalan, Cue::Catalan),
];

/// The sequences that a text with these cues speaks of, each with its usual letter.
pub fn famous(cues: Cues) -> impl Iterator<Item = (&'static str, Function)> {
    CUSTOMS.into_iter().filter(move |(.., cue)| cues.has(*cue)).map(|(name, function, ..)| (name, function))
}

/// The `u` of `du`.
pub fn differential(name: &str) -> Option<&str> {
    name.strip_prefix('d').filter(|letter| is_among(letter, DIFFERENTIATED) || *letter == "theta")
}

/// The name of the differential or the increment that [`marked`] gives this subscript.
fn marked_name(code: usize) -> Option<String> {
    let (prefix, first) = if code >= INCREMENTS { ("Δ", INCREMENTS) } else { ("d", DIFFERENTIALS) };
    let letter = DIFFERENTIATED.split(' ').nth(code.checked_sub(first)?)?;
    Some(format!("{prefix}{}", letter.trim_start_matches('\\').replace('θ', "theta")))
}

/// The text with each `dx`, or each `Δx`, as one letter, and how many there are. `None` if it has a derivative.
fn marked(text: &str, first: usize) -> Option<(String, usize)> {
    let prefixes: &[&str] = if first == INCREMENTS { &["\\Delta", "Δ"] } else { &["d"] };
    prefixes.iter().any(|prefix| text.contains(prefix)).then_some(())?;
    let upright = ["\\mathrm{d}", "\\text{d}", "\\operatorname{d}"].into_iter().filter(|_| first == DIFFERENTIALS);
    let text = upright.fold(text.to_owned(), |text, it| text.replace(it, " d"));
    let (mut out, mut count) = (String::new(), 0);
    let mut atoms = atoms(&text, 0).map(|(_, atom)| atom).collect_vec().into_iter();
    while let Some(atom) = atoms.next() {
        let mut ahead = atoms.clone().filter(|it| !it.trim().is_empty() && *it != "{");
        let letter = prefixes.contains(&atom).then(|| ahead.next()).flatten().filter(|_| ahead.next() != Some("_"));
        match DIFFERENTIATED.split(' ').find_position(|it| Some(*it) == letter) {
            Some(_) if first == DIFFERENTIALS && (out.trim_end().ends_with("}{") || out.ends_with('/')) => return None,
            Some((place, letter)) => {
                let skipped = atoms.by_ref().take_while(|it| *it != letter).join("");
                // In `\cos x dx` the differential is no part of the angle.
                let last = out
                    .trim_end_matches([' ', ',', ';', '\\'])
                    .rsplit(|it: char| !it.is_alphabetic() && it != '\\')
                    .next();
                let follows_letter = last.is_some_and(|it| it.chars().count() == 1 || it.ends_with("theta"));
                out += &format!("{}{skipped} d_{{{}}}", if follows_letter { " \\cdot " } else { "" }, first + place);
                count += 1;
            }
            None => out += atom,
        }
    }
    Some((out, count))
}

/// The letters that stand before a bracket which no product would need, as in `T(n)`, `f'(2)` and `\phi(12)`.
fn applied_letters(text: &str) -> Vec<Name> {
    if !text.contains('(') {
        return Vec::new();
    }
    let is_shown = |atom: &&str| !atom.trim().is_empty() && !["\\left", "\\right", "'", "\\,"].contains(atom);
    let mut atoms = atoms(text, 0).map(|(_, atom)| atom).filter(is_shown).collect_vec();
    while let Some(at) = (0..atoms.len()).find(|at| matches!(atoms[*at..], ["\\mathbf" | "\\vec", "{", _, "}", ..])) {
        atoms.splice(at..at + 4, [atoms[at + 2]]);
    }
    // `w^{(k)}(0)` says as much as `w(x)`.
    while let Some(at) = (0..atoms.len()).find(|at| matches!(atoms[*at..], ["^", "{", "(", _, ")", "}", "(", ..])) {
        atoms.splice(at..at + 7, ["(", "x", ")", "("]);
    }
    // The subscript of `P_2(x)` is passed over.
    while let Some((at, length)) = (0..atoms.len()).find_map(|at| match atoms[at..] {
        ["_", _, "(", ..] => Some((at, 2)),
        ["_", "{", _, "}", "(", ..] => Some((at, 4)),
        _ => None,
    }) {
        atoms.drain(at..at + length);
    }
    let is_applied = |at: &usize| {
        let inside = atoms[at + 2..].iter().take(12).take_while(|it| **it != ")").copied().collect_vec();
        let is_letter = |atom: &&str| atom.trim_start_matches('\\').chars().all(char::is_alphabetic);
        let is_number = inside.iter().all(|it| it.chars().all(|it| it.is_ascii_digit() || "-.".contains(it)));
        let is_whole_side = *at == 0 && inside.len() + 3 == atoms.len();
        let is_binomial = atoms[*at] == "C" && inside.len() == 3 && is_among(inside[0], "n m") && inside[1] == ",";
        // `a(1)` may be a product with a value put in, unless it is the whole side.
        is_among(atoms[*at], "f g")
            || (atoms[*at].ends_with("epsilon") && text.contains("\\lim"))
            || (!is_binomial && inside.split(|it| *it == ",").all(|it| it.len() == 1 && is_letter(&it[0])))
            || (atoms[*at] == "P" && inside.first().is_some_and(|it| it.starts_with(char::is_uppercase)))
            || (is_number && (is_whole_side || inside == ["0"] && is_among(atoms[*at], "x y u v")))
    };
    let is_name = |name: &&str| {
        (name.len() == 1 && name.chars().all(char::is_alphabetic) && !is_among(name, "i e o O"))
            || is_among(
                name,
                "\\phi \\varphi \\psi \\sigma \\tau \\mu \\lambda \\chi \\alpha \\delta \\rho \\theta \\pi \\epsilon \\varepsilon",
            )
    };
    let ends_word = |at: &usize| {
        *at > 1 && !text.contains('\\') && atoms[at - 2..*at].iter().all(|it| it.chars().all(char::is_alphabetic))
    };
    let places = (0..atoms.len()).filter(|at| atoms.get(at + 1) == Some(&"(") && !ends_word(at));
    let names = places
        .filter(|at| *at == 0 || !["_", "^"].contains(&atoms[at - 1]))
        .filter(is_applied)
        .map(|at| atoms[at])
        .filter(is_name);
    names.map(|name| name.trim_start_matches("\\var").trim_start_matches('\\').into()).collect()
}
