//! Reads one side of a formula, and leaves open what its sequences mean.

use std::sync::Arc;

use itertools::Itertools;

use crate::prose::Formula;
use crate::prose::tex::{atoms, is_among};
use crate::read::{self, Ambiguity, Context, Convention, ErrorKind, ReadError};
use crate::trusted::expr::{Condition, Expr, Function, Look, Name, Node};

/// One side, as it was read.
#[derive(Clone, Debug)]
pub struct Term {
    pub expr: Expr,
    /// Other readings that people would defend.
    pub rivals: Vec<(Ambiguity, Expr)>,
    pub conventions: Vec<Convention>,
}

/// Reads with what a whole section tells of its notation.
#[derive(Clone)]
pub struct TermReader(Arc<Context>);

impl TermReader {
    pub fn new<'a>(formulas: impl Iterator<Item = &'a Formula>, decimal_comma: bool) -> Self {
        let functions =
            formulas.flat_map(|formula| &formula.sides).flat_map(|side| applied_letters(&side.text)).collect();
        Self(Arc::new(Context { functions, decimal_comma, ..Context::default() }))
    }

    pub fn read(&self, text: &str) -> Result<Term, ReadError> {
        let reading = match read::expression_in(text, &self.0) {
            // As the "sum" of "sum = 1 + 2 + 3".
            Err(_) if text.len() > 2 && text.chars().all(char::is_alphabetic) => {
                return Ok(Term {
                    expr: Expr::letter(text),
                    rivals: Vec::new(),
                    conventions: vec![Convention::Word(text.into())],
                });
            }
            reading => reading?,
        };
        if reading.value.walk().any(may_be_a_call) {
            return Err(ReadError {
                kind: ErrorKind::Ambiguous(text.chars().take(60).collect()),
                span: 0..text.len(),
                hint: None,
            });
        }
        let open = |expr: &Expr| with_open_sequences(expr, &reading.conventions);
        let rivals = reading.rivals.iter().map(|rival| (rival.about, open(&rival.value))).take(3).collect();
        Ok(Term { expr: open(&reading.value), rivals, conventions: reading.conventions })
    }

    pub fn conditions(&self, text: &str) -> Result<Vec<Condition>, ReadError> {
        read::conditions_in(text, &self.0).map(|reading| reading.value)
    }
}

impl Term {
    /// The readings of this term and another together. An author has one base for all logarithms.
    pub fn readings_with<'a>(&'a self, other: &'a Self) -> Vec<(&'a Expr, &'a Expr)> {
        let mut pairs = vec![(&self.expr, &other.expr)];
        for doubt in self.rivals.iter().chain(&other.rivals).map(|(doubt, _)| *doubt).unique() {
            let choices = |term: &'a Self| {
                let rivals =
                    term.rivals.iter().filter(|(about, _)| *about == doubt).map(|(_, rival)| rival).collect_vec();
                let is_settled = !rivals.is_empty() && matches!(doubt, Ambiguity::LogTen | Ambiguity::LogTwo);
                rivals.into_iter().chain((!is_settled).then_some(&term.expr)).collect_vec()
            };
            pairs.extend(choices(self).into_iter().cartesian_product(choices(other)));
        }
        pairs.into_iter().unique().collect()
    }
}

/// A product such as `P_n(x)` or `a[i]`, whose brackets must mean something else.
fn may_be_a_call(expr: &Expr) -> bool {
    let is_bracketed = |expr: &Expr| matches!(expr.look(), Look::Bracketed);
    let is_name = |expr: &Expr| {
        let base = if let Node::Pow(base, _) = expr.node() { base } else { expr };
        !is_bracketed(expr)
            && (matches!(base.node(), Node::Apply(..)) || matches!(expr.node(), Node::Letter(_) | Node::Pi))
    };
    expr.factors()
        .iter()
        .tuple_windows()
        .any(|(name, argument)| is_name(name) && is_bracketed(argument) && argument.size() == 1)
}

/// The letters that stand before a bracket which no product would need, as in `T(n)` and `\phi(12)`.
fn applied_letters(text: &str) -> Vec<Name> {
    let atoms = atoms(text, 0).map(|(_, atom)| atom).collect_vec();
    let is_applied = |at: &usize| {
        let rest = atoms[at + 1..].iter().take(8).copied().collect::<String>();
        let inside = rest.strip_prefix('(').and_then(|rest| rest.split_once(')')).map(|(inside, _)| inside);
        let is_single = |it: &str| !it.is_empty() && (it.bytes().all(|it| it.is_ascii_digit()) || it.len() == 1);
        let ends_word = *at > 0 && atoms[at - 1].chars().all(char::is_alphabetic);
        let is_number = inside.is_some_and(|inside| inside.starts_with(|it: char| it.is_ascii_digit()));
        // `a(1)` may be a product with a value put in, unless it is the whole side.
        inside.is_some_and(is_single) && !ends_word && (!is_number || *at == 0)
    };
    let is_name = |name: &&str| {
        (name.len() == 1 && name.chars().all(char::is_alphabetic) && !is_among(name, "i j k l m n x y z e o O"))
            || is_among(name, "\\phi \\varphi \\psi \\sigma \\tau \\mu \\lambda \\chi \\alpha \\delta")
    };
    let names = (0..atoms.len())
        .filter(|at| atoms.get(at + 1) == Some(&"("))
        .filter(is_applied)
        .map(|at| atoms[at])
        .filter(is_name);
    names.map(|name| name.trim_start_matches("\\var").trim_start_matches('\\').into()).collect()
}

const CUSTOMS: [(&str, Function, Convention); 4] = [
    ("F", Function::Fib, Convention::Fibonacci),
    ("L", Function::Lucas, Convention::Lucas),
    ("H", Function::Harmonic, Convention::Harmonic),
    ("C", Function::Catalan, Convention::Catalan),
];

/// The sequence that a name usually stands for.
pub fn customary(name: &str) -> Option<Function> {
    CUSTOMS.iter().find(|(letter, ..)| *letter == name).map(|(_, function, _)| *function)
}

/// Whether it has no letters, and no sequence but late terms of the famous ones.
pub fn is_fixed(expr: &Expr) -> bool {
    let is_open = |part: &Expr| match part.node() {
        Node::Apply(name, indices) => customary(name).is_none() || indices.iter().any(|it| it.as_i64() <= Some(2)),
        _ => false,
    };
    expr.letters().is_empty() && !expr.walk().any(is_open)
}

/// The expression with `F_n` and `a_1` as terms of sequences that are yet to be given a meaning.
fn with_open_sequences(expr: &Expr, conventions: &[Convention]) -> Expr {
    let inner = |expr: &Expr| with_open_sequences(expr, conventions);
    let term = |name: &str, index: Expr| Expr::written(Node::Apply(name.into(), vec![index]), Look::Subscript);
    match expr.node() {
        Node::Letter(name) => match name.split_once('_').and_then(|(name, index)| Some((name, index.parse().ok()?))) {
            Some((name, index)) => term(name, Expr::int(index)),
            None => expr.clone(),
        },
        // The generating function `C(x)` is not the sequence `C_n`.
        Node::Apply(name, arguments)
            if customary(name).is_some()
                && ["x", "z", "t"].iter().any(|it| expr.mentions(it))
                && !matches!(expr.look(), Look::Subscript) =>
        {
            Expr::new(Node::Apply(format!("{name}gf").into(), arguments.iter().map(inner).collect()))
        }
        Node::Call(function, arguments) => {
            match (
                CUSTOMS.iter().find(|(_, usual, convention)| usual == function && conventions.contains(convention)),
                &arguments[..],
            ) {
                (Some((name, ..)), [index]) => term(name, inner(index)),
                _ => expr.map_children(inner),
            }
        }
        _ => expr.map_children(inner),
    }
}
