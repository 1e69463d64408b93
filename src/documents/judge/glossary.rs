//! What the names in a formula stand for.

use std::rc::Rc;

use itertools::Itertools;

use crate::documents::context::differential;
use crate::trusted::expr::{Definition, Derivative, Expr, Look, Name, Node};
use crate::working;

/// Nodes that an expression may grow to as definitions are written out in it, and how deep those may nest.
const LARGEST: usize = 1500;
const DEEPEST: usize = 6;

/// Letters that are variables rather than parameters, the likeliest first.
const VARIABLES: [&str; 8] = ["x", "t", "theta", "θ", "y", "s", "u", "z"];

/// What a line gives a meaning to.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Head {
    /// One quantity, such as `x`, `a_1` or `f′(0)`.
    Term(Expr),
    /// A function or, with an order above 0, its derivative.
    Function { name: Name, order: i64, parameters: Vec<Name> },
    /// The rule of a recurrence, with the index at which it is stated.
    Rule { name: Name, index: Expr },
}

#[derive(Clone, Debug)]
pub struct Meaning {
    pub head: Head,
    /// `None` where the name is given a meaning that was not read, which still hides any earlier one.
    pub body: Option<Expr>,
    /// The link that gives it. A customary meaning has none.
    pub source: Option<usize>,
    /// The meanings that the same block gave the name before, the newest first.
    pub earlier: Vec<Rc<Meaning>>,
}

impl Meaning {
    pub fn new(head: Head, body: Option<Expr>, source: Option<usize>) -> Self {
        Self { head, body, source, earlier: Vec::new() }
    }

    /// Whether it is the `v` of an integration by parts, of which only the differential is given.
    pub fn is_integral(&self) -> bool {
        self.body.as_ref().is_some_and(working::has_antiderivative)
    }
}

impl Head {
    /// The head of `side = body`, if that can be a definition.
    pub fn of(side: &Expr, body: Option<&Expr>) -> Option<Self> {
        let applied = match side.node() {
            Node::Apply(name, arguments) => Some((name, 0, &arguments[..])),
            Node::Derivative(it) => {
                function_of(it).zip(it.order.as_i64()).map(|(name, order)| (name, order, std::slice::from_ref(&it.at)))
            }
            _ => None,
        };
        let term = || {
            (is_name(side) && body.is_none_or(|body| body.walk().all(|part| part != side)))
                .then(|| Self::Term(side.clone()))
        };
        let Some((name, order, arguments)) = applied else { return term() };
        let is_recursive = body.is_some_and(|body| body.mentions(name) || applied_names(body).contains(name));
        let parameters: Option<Vec<Name>> = arguments.iter().map(|it| it.as_letter().cloned()).collect();
        let is_shifted = |index: &Expr| {
            index.terms()[0].as_letter().is_some()
                && index.terms().len() <= 2
                && index.terms()[1..].iter().all(|it| it.as_i64().is_some())
        };
        match (parameters.filter(|it| it.iter().all_unique()), arguments) {
            (_, [index]) if is_recursive && order == 0 && is_shifted(index) => {
                Some(Self::Rule { name: name.clone(), index: index.clone() })
            }
            (Some(parameters), _)
                if !is_recursive && body.is_none_or(|body| parameters.iter().any(|it| body.mentions(it))) =>
            {
                Some(Self::Function { name: name.clone(), order, parameters })
            }
            _ => term(),
        }
    }

    /// Whether the two define the same thing, whatever they call its parameters.
    pub fn is_like(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Function { name, order, .. }, Self::Function { name: theirs, order: same, .. }) => {
                (name, order) == (theirs, same)
            }
            (Self::Function { name, order: 0, .. }, Self::Term(term))
            | (Self::Term(term), Self::Function { name, order: 0, .. }) => term.as_letter() == Some(name),
            _ => self == other,
        }
    }

    /// The name of the function or sequence that it defines.
    pub fn function(&self) -> Option<&Name> {
        match self {
            Self::Function { name, .. } | Self::Rule { name, .. } => Some(name),
            Self::Term(_) => None,
        }
    }
}

/// The `f` of `f′(x)` or of `df/dx`.
fn function_of(derivative: &Derivative) -> Option<&Name> {
    match derivative.body.node() {
        Node::Apply(name, arguments) if *arguments == [Expr::from(&derivative.variable)] => Some(name),
        Node::Letter(name) if *name != derivative.variable => Some(name),
        _ => None,
    }
}

/// Whether it names a quantity, and says nothing of its value.
pub fn is_name(expr: &Expr) -> bool {
    match expr.node() {
        Node::Letter(_) | Node::Apply(..) => true,
        Node::Derivative(derivative) => function_of(derivative).is_some(),
        Node::Integral(integral) => matches!(integral.body.node(), Node::Apply(..)),
        _ => false,
    }
}

pub fn applied_names(expr: &Expr) -> impl Iterator<Item = &Name> {
    expr.walk().filter_map(|part| if let Node::Apply(name, _) = part.node() { Some(name) } else { None })
}

/// The letter that an expression is a function of.
pub fn variable_of(letters: impl IntoIterator<Item = Name>) -> Option<Name> {
    let letters = letters.into_iter().unique().collect_vec();
    let usual = VARIABLES.iter().find_map(|usual| letters.iter().find(|letter| ***letter == **usual));
    usual.or_else(|| letters.iter().filter(|it| !matches!(&***it, "C" | "c" | "K")).exactly_one().ok()).cloned()
}

/// One way to understand the names of a link.
#[derive(Clone, Default)]
pub struct Glossary {
    /// The newest first. These are written out.
    pub meanings: Vec<Rc<Meaning>>,
    /// The clauses of recurrences, which stay as definitions, and the links that give them.
    pub recurrences: Vec<Definition>,
    pub recurrence_sources: Vec<usize>,
    /// Where the link is about indefinite integrals, the letter in which its sides are differentiated.
    pub variable: Option<Name>,
}

impl Glossary {
    pub fn sources(&self) -> impl Iterator<Item = usize> {
        self.meanings.iter().filter_map(|meaning| meaning.source).chain(self.recurrence_sources.iter().copied())
    }

    pub fn is_empty(&self) -> bool {
        self.meanings.is_empty() && self.recurrences.is_empty()
    }

    /// The side with its names written out, and each that has no meaning as a letter, so that it can be solved for.
    pub fn meaning(&self, side: &Expr) -> Option<Expr> {
        let meant = self.undifferentiated(side)?;
        self.variable.as_ref().map_or(Some(meant.clone()), |variable| working::differentiated(&meant, variable))
    }

    pub fn undifferentiated(&self, side: &Expr) -> Option<Expr> {
        let written = self.written_out(side)?;
        let is_open = |part: &Expr| matches!(part.node(), Node::Apply(..) | Node::Derivative(_));
        Some(if written.has(is_open) { self.with_letters(&written, &written, &mut Vec::new()) } else { written })
    }

    pub fn written_out(&self, side: &Expr) -> Option<Expr> {
        // `y = 3` after `y(t) = …` speaks of a value.
        let is_function = |name: &Name| self.meanings.iter().any(|it| it.head.function() == Some(name));
        if self.meanings.is_empty() || side.as_letter().is_some_and(is_function) {
            Some(side.clone())
        } else {
            self.resolve(side, &mut Vec::new(), &mut Vec::new())
        }
    }

    /// `bound` has the letters that no value replaces, and `open` the meanings that are being written out. A letter's
    /// value is captured by the binders around it, as `y = x²` must be in `dy/dx`.
    fn resolve(&self, expr: &Expr, bound: &mut Vec<Name>, open: &mut Vec<usize>) -> Option<Expr> {
        let usable = self.meanings.iter().enumerate().filter(|(at, _)| !open.contains(at));
        let found = usable.filter_map(|(at, meaning)| Some((at, instance(meaning, expr, bound)?))).next();
        if let Some((at, Instance { body, parameters, arguments })) = found {
            let arguments: Vec<_> = arguments.iter().map(|it| self.resolve(it, bound, open)).collect::<Option<_>>()?;
            (open.len() < DEEPEST).then_some(())?;
            let outside = bound.len();
            open.push(at);
            bound.extend(parameters.iter().cloned());
            let body = self.resolve(&body, bound, open);
            bound.truncate(outside);
            open.pop();
            return Some(body?.substitute_all(&parameters.into_iter().zip(arguments).collect_vec()))
                .filter(|it| it.size() <= LARGEST);
        }
        if expr.depth() == 1 {
            return Some(expr.clone());
        }
        let (binders, mut is_resolved) = (expr.node().binders(), true);
        let node = expr.node().rebuilt(binders, &mut |part, scope| {
            let outside = bound.len();
            bound.extend(binders.iter().filter(|_| scope == crate::trusted::expr::Scope::Inside).cloned());
            let resolved = self.resolve(part, bound, open);
            bound.truncate(outside);
            is_resolved &= resolved.is_some();
            resolved.unwrap_or_else(|| part.clone())
        });
        let look = if matches!(expr.look(), Look::Dots { .. }) { Look::Plain } else { expr.look().clone() };
        let resolved = if node == *expr.node() { expr.clone() } else { Expr::written(node, look) };
        (is_resolved && resolved.size() <= LARGEST).then_some(resolved)
    }

    /// A term that a sum or an integral of the same side runs over, such as `a_k`, stays a term.
    fn with_letters(&self, expr: &Expr, whole: &Expr, bound: &mut Vec<Name>) -> Expr {
        let is_free = bound.iter().all(|letter| !expr.mentions(letter));
        let is_run_over = |name: &Name| {
            let runs = |part: &&Expr| {
                matches!(part.node(), Node::Fold(_) | Node::Integral(_) | Node::Antiderivative(_) | Node::Limit(_))
            };
            let varies = |outer: &Expr| {
                outer.has(|part| {
                    matches!(part.node(), Node::Apply(other, _) if other == name)
                        && outer.node().binders().iter().any(|it| part.mentions(it))
                })
            };
            whole.walk().filter(runs).any(varies)
        };
        match expr.node() {
            Node::Apply(name, indices)
                if is_free && self.recurrences.iter().all(|it| it.name != *name) && !is_run_over(name) =>
            {
                let indices = indices.iter().map(|index| index.to_string().replace(' ', "")).join(",");
                Expr::letter(&match expr.look() {
                    Look::Subscript if indices.chars().all(char::is_alphanumeric) => format!("{name}_{indices}"),
                    _ => format!("{name}({indices})"),
                })
            }
            Node::Derivative(it) if is_free && let Some(name) = function_of(it) => {
                let primes = it.order.as_i64().filter(|order| (0..4).contains(order));
                let primes = primes.map_or_else(|| format!("^({})", it.order), |order| "′".repeat(order as usize));
                Expr::letter(&format!("{name}{primes}({})", it.at))
            }
            node => {
                let outside = bound.len();
                bound.extend(node.binders().iter().cloned());
                let changed = expr.map_children(|child| self.with_letters(child, whole, bound));
                bound.truncate(outside);
                changed
            }
        }
    }
}

/// A body, with values for its parameters.
struct Instance {
    body: Expr,
    parameters: Vec<Name>,
    arguments: Vec<Expr>,
}

/// Whether the meaning says what the top of this expression is.
pub fn applies(meaning: &Meaning, expr: &Expr) -> bool {
    instance(meaning, expr, &[]).is_some()
}

fn instance(meaning: &Meaning, expr: &Expr, bound: &[Name]) -> Option<Instance> {
    let body = meaning.body.as_ref()?;
    let with = |body: Expr, parameters: &[Name], arguments: &[Expr]| {
        (parameters.len() == arguments.len()).then(|| Instance {
            body,
            parameters: parameters.to_vec(),
            arguments: arguments.to_vec(),
        })
    };
    match (&meaning.head, expr.node()) {
        (Head::Term(term), _) if term == expr => {
            bound.iter().all(|it| !term.mentions(it)).then(|| with(body.clone(), &[], &[]))?
        }
        // `dr/dy`, after `r = x·y`.
        (Head::Term(term), Node::Apply(name, arguments))
            if term.as_letter() == Some(name)
                && arguments.iter().all(|it| it.as_letter().is_some_and(|letter| bound.contains(letter)))
                && body.letters().iter().filter(|it| VARIABLES.contains(&&***it)).count() > 1 =>
        {
            with(body.clone(), &[], &[])
        }
        // `y(2)` and `y′`, after `y = x²`.
        (Head::Term(term), Node::Apply(name, arguments))
            if term.as_letter() == Some(name) && !matches!(expr.look(), Look::Subscript) =>
        {
            with(body.clone(), &[variable_of(body.letters()).filter(|it| VARIABLES.contains(&&**it))?], arguments)
        }
        (Head::Term(term), Node::Letter(name))
            if differential(name).is_some_and(|it| term.as_letter().is_some_and(|own| **own == *it)) =>
        {
            let variable = variable_of(body.letters())?;
            with(body.derivative(&variable, &Expr::int(1)) * Expr::letter(&format!("d{variable}")), &[], &[])
        }
        // `F(x)` is no Fibonacci number.
        (Head::Function { .. }, _) if meaning.source.is_none() && !matches!(expr.look(), Look::Subscript) => None,
        (Head::Function { name, order: 0, parameters }, Node::Apply(other, arguments)) if name == other => {
            with(body.clone(), parameters, arguments)
        }
        // `y` for `y(t)`, and the partial derivatives `f_x` and `f_∇`.
        (Head::Function { name, order: 0, parameters }, Node::Letter(other) | Node::Apply(other, _))
            if let Some(marks) = other.strip_prefix(&**name)
                && parameters.iter().all(|it| VARIABLES.contains(&&**it)) =>
        {
            let partial = |body: Expr, mark: char| {
                let variable = parameters.iter().find(|it| it.chars().eq([mark]))?;
                Some(body.derivative(variable, &Expr::int(1)))
            };
            let body = match marks.strip_prefix('_').filter(|_| parameters.len() > 1) {
                None if marks.is_empty() => body.clone(),
                None => return None,
                Some("∇") => Expr::new(Node::Matrix(
                    parameters.iter().map(|it| vec![body.derivative(it, &Expr::int(1))]).collect(),
                )),
                Some(variables) => variables.chars().try_fold(body.clone(), partial)?,
            };
            if let Node::Apply(_, point) = expr.node() { with(body, parameters, point) } else { with(body, &[], &[]) }
        }
        (Head::Function { name, order, parameters }, Node::Derivative(it)) if function_of(it) == Some(name) => {
            // `∂f/∂x` names its variable, and `f′` does not.
            let only = parameters.iter().exactly_one().ok().filter(|_| it.body.as_letter().is_none());
            let variable = only.or_else(|| parameters.iter().find(|own| **own == it.variable))?;
            let body = match it.order.as_i64().map(|wanted| wanted - order) {
                Some(0) => body.clone(),
                Some(..0) => return None,
                _ => body.derivative(variable, &it.order.plus(-order)),
            };
            with(body, std::slice::from_ref(variable), std::slice::from_ref(&it.at))
        }
        _ => None,
    }
}
