//! Where an expression needs brackets and signs, so that it reads as in a textbook and has no second meaning.

use itertools::Itertools;

mod operators;

use self::operators::is_primed;
use super::Notation;
use super::linear::tight;
use super::mark::{Fence, Mark};
use super::symbols::{LOWERED, RAISED, greek_named, group_digits};
use crate::terms::shapes::divisor_term;
use crate::trusted::algebra::Rational;
use crate::trusted::expr::{Chain, Expr, Fold, FoldKind, Function, Look, Name, Node, Relation};

/// Numbers with at least this many digits are printed in groups of three.
const GROUPED_FROM: usize = 5;

/// Letters side by side must not spell one of these.
const WORDS: [&str; 24] = [
    "ln", "pi", "in", "if", "is", "or", "to", "mu", "nu", "xi", "abs", "all", "and", "cos", "exp", "fib", "for", "gcd",
    "let", "log", "max", "mod", "tan", "sum",
];

/// Letters that look like a function when a bracket follows.
const FUNCTION_LETTERS: [&str; 8] = ["f", "g", "C", "F", "H", "L", "P", "T"];

/// How tightly an expression holds together, loosest first.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Precedence {
    Sum,
    /// A Σ with its term, or a product with dots: either would swallow a factor after it.
    Open,
    Signed,
    Quotient,
    Product,
    Power,
    Atom,
}

#[derive(Clone, Copy)]
pub(super) struct Layout {
    notation: Notation,
    /// Inside an exponent, an index or a bound, where there is no room to stack a fraction or to group digits.
    is_small: bool,
    is_french: bool,
}

impl Layout {
    pub fn new(notation: Notation) -> Self {
        Self { notation, is_small: false, is_french: false }
    }

    pub fn in_french(self) -> Self {
        Self { is_french: true, ..self }
    }

    fn is_ascii(self) -> bool {
        self.notation == Notation::Ascii
    }

    fn is_typeset(self) -> bool {
        matches!(self.notation, Notation::Latex | Notation::MathMl)
    }

    fn stacks(self) -> bool {
        self.is_typeset() && !self.is_small
    }

    fn small(self, expr: &Expr) -> Box<Mark> {
        Box::new(Self { is_small: true, ..self }.whole(expr))
    }

    fn precedence(self, expr: &Expr) -> Precedence {
        match (expr.node(), expr.look()) {
            (_, Look::Named("°", _)) => Precedence::Power,
            (_, Look::Named(..)) => Precedence::Atom,
            (Node::Fold(fold), Look::Dots { .. }) if fold.kind == FoldKind::Sum => Precedence::Sum,
            (Node::Fold(_), Look::Dots { .. }) => Precedence::Open,
            (Node::Fold(_), _) if !self.is_ascii() => Precedence::Open,
            (Node::Add(_), _) => Precedence::Sum,
            (Node::Derivative(of), _) if is_primed(of) => Precedence::Power,
            (
                Node::Derivative(_) | Node::Antiderivative(_) | Node::Integral(_) | Node::Limit(_) | Node::Cases(_),
                _,
            ) if !self.is_ascii() => Precedence::Open,
            _ if without_minus(expr).is_some() => Precedence::Signed,
            (Node::Mul(factors), _) if factors.last().is_some_and(|last| self.is_sigma(last)) => Precedence::Open,
            (Node::Mul(_), _) => Precedence::Product,
            (Node::Number(value), look) if value.is_integer() || matches!(look, Look::Digits(_)) => Precedence::Atom,
            (Node::Div(..) | Node::Number(_), _) if self.stacks() => Precedence::Power,
            (Node::Div(..) | Node::Number(_), _) => Precedence::Quotient,
            (Node::Pow(..) | Node::Call(Function::Factorial, _), _) => Precedence::Power,
            (Node::Call(Function::Sqrt, _), _) if !self.is_ascii() => Precedence::Power,
            _ => Precedence::Atom,
        }
    }

    fn is_sigma(self, expr: &Expr) -> bool {
        let is_operator =
            matches!(expr.node(), Node::Fold(_) | Node::Antiderivative(_) | Node::Integral(_) | Node::Limit(_));
        let is_operator = is_operator || matches!(expr.node(), Node::Derivative(of) if !is_primed(of));
        is_operator && !matches!(expr.look(), Look::Dots { .. }) && !self.is_ascii()
    }

    /// The expression in a place that needs at least this precedence.
    fn at(self, needed: Precedence, expr: &Expr) -> Mark {
        if self.precedence(expr) < needed { self.bracketed(expr) } else { self.whole(expr) }
    }

    /// As [`Self::at`], for a term or a factor, which keeps the brackets that its writer gave it.
    fn member(self, needed: Precedence, expr: &Expr) -> Mark {
        if matches!(expr.look(), Look::Bracketed) { self.bracketed(expr) } else { self.at(needed, expr) }
    }

    fn bracketed(self, expr: &Expr) -> Mark {
        let inner = self.whole(expr);
        // `((k+1)+1)` is easy on the eye; square brackets are for when the inner ones are several, or have factors.
        let is_shift = matches!(expr.node(), Node::Add(terms) if terms.len() == 2 && terms[1].as_number().is_some());
        let is_square = !self.is_ascii() && !self.is_small && !is_shift && inner.bracket_depth() % 2 == 1;
        inner.fenced(if is_square { Fence::Square } else { Fence::Round })
    }

    /// A call that the tree spells out, as it was written.
    fn named(self, name: &'static str, arguments: &[Expr]) -> Mark {
        match (name, arguments) {
            ("…", [digits]) => Mark::Row(vec![self.whole(digits), Mark::Symbol('…')]),
            ("°", [angle]) => Mark::Row(vec![self.at(Precedence::Atom, angle), Mark::Symbol('°')]),
            ("log", [of, base])
                if self.is_typeset() || (!self.is_ascii() && LOWERED.of(&tight(&self.small(base))).is_some()) =>
            {
                self.applied(
                    Mark::Subscript(Box::new(Mark::Function(name)), self.small(base)),
                    std::slice::from_ref(of),
                )
            }
            ("lcm", _) if self.is_french => self.applied(Mark::Function("ppcm"), arguments),
            ("gamma" | "zeta" | "totient", _) if !self.is_ascii() => {
                let letter = if name == "gamma" {
                    "Gamma"
                } else if name == "zeta" {
                    name
                } else {
                    "phi"
                };
                self.applied(self.letter(letter), arguments)
            }
            _ => self.applied(Mark::Function(name), arguments),
        }
    }

    pub fn whole(self, expr: &Expr) -> Mark {
        if let Look::Named(name, arguments) = expr.look() {
            return self.named(name, arguments);
        }
        match expr.node() {
            Node::Number(value) => self.number(value, expr.look()),
            Node::Letter(name) => self.letter(name),
            Node::Pi => Mark::Letter("π".into()),
            Node::E => Mark::Letter("e".into()),
            Node::Infinity => Mark::Symbol('∞'),
            Node::Add(terms) => Mark::Row(self.terms(terms, true)),
            Node::Neg(inner) => Mark::Row(vec![Mark::Symbol('−'), self.after_sign(inner)]),
            Node::Mul(factors) => self.product(factors),
            Node::Div(top, bottom) => self.quotient(expr, top, bottom),
            Node::Pow(base, exponent) => self.power(base, exponent),
            Node::Call(function, arguments) => self.call(*function, arguments, expr.look()),
            Node::Apply(name, arguments) => match (arguments.as_slice(), expr.look()) {
                ([index], Look::Subscript) => Mark::Subscript(Box::new(self.letter(name)), self.small(index)),
                _ => self.applied(self.letter(name), arguments),
            },
            Node::Fold(fold) => match expr.look() {
                Look::Dots { leading, trailing } => self.dots(fold.kind, leading, trailing),
                _ => self.sigma(fold),
            },
            Node::Count(names, conditions) => self.count(names, conditions),
            Node::Derivative(derivative) => self.derivative(derivative),
            Node::Antiderivative(of) if of.at.as_letter() == Some(&of.variable) => {
                self.integral(&of.variable, &of.body, None)
            }
            Node::Antiderivative(of) => {
                self.at_point(self.integral(&of.variable, &of.body, None), &of.variable, &of.at)
            }
            Node::Integral(of) => self.integral(&of.variable, &of.body, Some((&of.low, &of.high))),
            Node::Limit(limit) => self.limit(limit),
            Node::Matrix(rows) => self.matrix(rows, Fence::Round),
            Node::Cases(cases) => self.cases(cases),
        }
    }

    fn number(self, value: &Rational, look: &Look) -> Mark {
        let digits = match look {
            Look::Digits(digits) => digits.to_string(),
            _ if value.is_integer() && !value.is_negative() => value.to_string(),
            _ => return self.whole(&Expr::number(value)),
        };
        let (whole, decimals) = digits.split_at(digits.find('.').unwrap_or(digits.len()));
        let digits = match whole.len() {
            0 => format!("0{decimals}"),
            GROUPED_FROM.. if !self.is_ascii() && !self.is_small => group_digits(whole, ' ') + decimals,
            _ => digits,
        };
        Mark::Number(if self.is_french { digits.replace('.', ",") } else { digits })
    }

    fn letter(self, name: &str) -> Mark {
        match name.split_once('_') {
            _ if self.is_ascii() => Mark::Letter(name.into()),
            Some(("Delta", of)) if of.starts_with(char::is_alphabetic) => {
                Mark::Row(vec![self.letter("Delta"), self.letter(of)])
            }
            Some((base, index)) if base.chars().count() == 1 && !index.is_empty() => {
                let is_number = index.bytes().all(|byte| byte.is_ascii_digit());
                let index = if is_number { Mark::Number(index.into()) } else { Mark::Letter(index.into()) };
                Mark::Subscript(Box::new(self.letter(base)), Box::new(index))
            }
            _ => Mark::Letter(greek_named(name).map_or_else(|| name.into(), String::from)),
        }
    }

    /// A term that stands after `+` or `−`.
    fn after_sign(self, term: &Expr) -> Mark {
        if self.precedence(term) == Precedence::Signed {
            self.bracketed(term)
        } else {
            self.member(Precedence::Open, term)
        }
    }

    fn terms(self, terms: &[Expr], opens_the_sum: bool) -> Vec<Mark> {
        let mut row = Vec::new();
        for (position, term) in terms.iter().enumerate() {
            let is_first = position == 0 && opens_the_sum;
            let negated = without_minus(term).filter(|_| !is_first && !matches!(term.look(), Look::Bracketed));
            if !is_first {
                row.push(Mark::Operator(if negated.is_some() { '−' } else { '+' }));
            }
            let term = negated.as_ref().unwrap_or(term);
            // A later term with the letter of this Σ would seem to be under it.
            let sigma = term.factors().last().filter(|last| self.is_sigma(last)).and_then(Expr::as_fold);
            let would_capture =
                sigma.is_some_and(|fold| terms[position + 1..].iter().any(|it| it.mentions(&fold.index)));
            row.push(match term.look() {
                _ if would_capture => self.bracketed(term),
                Look::Dots { trailing, .. } if is_first && !trailing.is_empty() => self.whole(term),
                _ if is_first => self.member(Precedence::Open, term),
                _ => self.after_sign(term),
            });
        }
        row
    }

    fn product(self, factors: &[Expr]) -> Mark {
        let mut row: Vec<Mark> = Vec::new();
        let mut spelt = String::new();
        for (position, factor) in factors.iter().enumerate() {
            let needed = match self.precedence(factor) {
                Precedence::Open if position + 1 == factors.len() && self.is_sigma(factor) => Precedence::Open,
                Precedence::Signed if position == 0 && (self.stacks() || !has_slash(factor)) => Precedence::Signed,
                _ if position == 0 => Precedence::Product,
                _ => Precedence::Power,
            };
            let mark = self.member(needed, factor);
            match mark.first() {
                Mark::Letter(letter) => spelt.push_str(letter),
                _ => spelt.clear(),
            }
            let spells_a_word = !self.is_typeset() && WORDS.iter().any(|word| spelt.ends_with(word));
            let is_plain_number = |it: &Expr| it.as_number().is_some() && !matches!(it.look(), Look::Bracketed);
            let is_operator = position > 0 && matches!(factor.node(), Node::Derivative(of) if !is_primed(of));
            let are_numbers = position > 0 && is_plain_number(factor) && is_plain_number(&factors[position - 1]);
            let sign = are_numbers
                .then_some('×')
                .or(is_operator.then_some('·'))
                .or(row.last().and_then(|before| self.times(before, &mark).or(spells_a_word.then_some('·'))));
            if !matches!(mark, Mark::Letter(_)) {
                spelt.clear();
            }
            row.extend(sign.map(Mark::Symbol));
            row.push(mark);
        }
        Mark::Row(row)
    }

    /// The sign between two factors, where writing them side by side would mislead.
    fn times(self, before: &Mark, after: &Mark) -> Option<char> {
        let is_long = |mark: &Mark| match mark {
            Mark::Letter(name) => name.chars().count() > 1 || (self.is_ascii() && !name.is_ascii()),
            _ => false,
        };
        let (last, first) = (before.last(), after.first());
        let is_needed = match (last, first) {
            (_, Mark::Number(_)) if matches!(last.first(), Mark::Number(_)) => return Some('×'),
            (_, Mark::Number(_)) => true,
            (Mark::Number(_) | Mark::Fraction(..), Mark::Fraction(..)) => true,
            (Mark::Letter(_) | Mark::Number(_), Mark::Letter(_)) if *after.last() == Mark::Symbol('!') => true,
            (Mark::Letter(left), Mark::Letter(right)) if left == right => true,
            (Mark::Letter(name), Mark::Fenced(..)) if FUNCTION_LETTERS.contains(&name.as_str()) => true,
            (Mark::Fenced(Fence::Bars, _), _) | (_, Mark::Fenced(Fence::Bars, _)) if !self.is_typeset() => true,
            _ if is_long(last) || (is_long(first) && !matches!(last, Mark::Number(_))) => true,
            _ if self.is_typeset() => false,
            (Mark::Root(_), _) => true,
            (Mark::Power(_, exponent), _) => self.is_ascii() || RAISED.of(&tight(exponent)).is_none(),
            (Mark::Subscript(_, index), _) => self.is_ascii() || LOWERED.of(&tight(index)).is_none(),
            (Mark::Letter(_), _) => is_call(after),
            _ => false,
        };
        is_needed.then_some('·')
    }

    fn quotient(self, expr: &Expr, top: &Expr, bottom: &Expr) -> Mark {
        if self.stacks() {
            return match without_minus(expr) {
                Some(positive) => self.whole(&-positive),
                None => Mark::Fraction(Box::new(self.whole(top)), Box::new(self.whole(bottom))),
            };
        }
        let needed = if self.precedence(top) == Precedence::Signed && !has_slash(top) {
            Precedence::Signed
        } else {
            Precedence::Product
        };
        Mark::Row(vec![self.at(needed, top), Mark::Symbol('/'), self.at(Precedence::Power, bottom)])
    }

    fn power(self, base: &Expr, exponent: &Expr) -> Mark {
        let trigonometric = match (base.node(), base.look()) {
            (
                _,
                Look::Named(
                    name @ ("sec" | "csc" | "cot" | "sinh" | "cosh" | "tanh" | "sech" | "csch" | "coth"),
                    arguments,
                ),
            ) => Some((*name, arguments)),
            (Node::Call(function @ (Function::Sin | Function::Cos | Function::Tan), arguments), _) => {
                Some((function.name(), arguments))
            }
            _ => None,
        };
        match trigonometric {
            Some((name, arguments)) if !self.is_ascii() && exponent.as_i64().is_some_and(|power| power > 0) => {
                self.applied(Mark::Power(Box::new(Mark::Function(name)), self.small(exponent)), arguments)
            }
            _ => Mark::Power(Box::new(self.at(Precedence::Atom, base)), self.small(exponent)),
        }
    }

    fn call(self, function: Function, arguments: &[Expr], look: &Look) -> Mark {
        let sequence = |letter: &str, index| Mark::Subscript(Box::new(self.letter(letter)), self.small(index));
        let has_bars = |inner: &Expr| inner.has(|part| part.as_call(Function::Abs).is_some());
        match (function, arguments) {
            (Function::Factorial, [inner]) => Mark::Row(vec![self.at(Precedence::Atom, inner), Mark::Symbol('!')]),
            (Function::Binomial, [top, bottom]) if self.is_typeset() => {
                Mark::Binomial(Box::new(self.whole(top)), Box::new(self.whole(bottom)))
            }
            (Function::Binomial, _) => self.applied(Mark::Function("C"), arguments),
            _ if self.is_ascii() => self.applied(Mark::Function(function.name()), arguments),
            (Function::Gcd, _) if self.is_french => self.applied(Mark::Function("pgcd"), arguments),
            (Function::Fib, [index]) => sequence("F", index),
            (Function::Lucas, [index]) => sequence("L", index),
            (Function::Harmonic, [index]) => sequence("H", index),
            (Function::Catalan, [index]) if matches!(look, Look::Subscript) => sequence("C", index),
            (Function::Root, [inner, degree]) if self.is_typeset() => {
                Mark::Radical(self.small(degree), Box::new(self.whole(inner)))
            }
            (Function::Root, [inner, degree]) if degree.as_i64() == Some(3) => {
                Mark::Row(vec![Mark::Symbol('∛'), self.at(Precedence::Atom, inner)])
            }
            (Function::Re, _) => self.applied(Mark::Function("Re"), arguments),
            (Function::Im, _) => self.applied(Mark::Function("Im"), arguments),
            (Function::Conj, [inner]) => Mark::Overline(Box::new(self.whole(inner))),
            (Function::Det, [inner])
                if self.is_typeset()
                    && let Node::Matrix(rows) = inner.node() =>
            {
                self.matrix(rows, Fence::Bars)
            }
            (Function::Transpose, [inner]) if self.is_typeset() => {
                Mark::Power(Box::new(self.at(Precedence::Atom, inner)), Box::new(Mark::Letter("T".into())))
            }
            (Function::Norm, [inner]) => self.whole(inner).fenced(Fence::Norm),
            (Function::Floor, [inner]) => self.whole(inner).fenced(Fence::Floor),
            (Function::Ceil, [inner]) => self.whole(inner).fenced(Fence::Ceil),
            (Function::Abs, [inner]) if !has_bars(inner) => self.whole(inner).fenced(Fence::Bars),
            (Function::Sqrt, [inner])
                if self.is_typeset() || inner.size() == 1 && self.precedence(inner) == Precedence::Atom =>
            {
                Mark::Root(Box::new(self.whole(inner)))
            }
            (Function::Sqrt, [inner]) => Mark::Root(Box::new(self.whole(inner).fenced(Fence::Round))),
            _ => self.applied(Mark::Function(function.name()), arguments),
        }
    }

    fn applied(self, name: Mark, arguments: &[Expr]) -> Mark {
        Mark::Row(vec![name, listed(arguments.iter().map(|argument| self.whole(argument))).fenced(Fence::Round)])
    }

    fn sigma(self, fold: &Fold) -> Mark {
        let (body, relation, first, last) = match divisor_term(fold) {
            Some(term) => (term, Relation::Divides, &fold.high, None),
            None => (&fold.body, Relation::Eq, &fold.low, Some(&fold.high)),
        };
        let start = Mark::Row(vec![self.letter(&fold.index), Mark::relation(relation), *self.small(first)]);
        if self.is_ascii() {
            let end = last.into_iter().flat_map(|last| [Mark::Words("..".into()), self.whole(last)]);
            let range = Mark::Row([start].into_iter().chain(end).collect());
            let name = Mark::Function(if fold.kind == FoldKind::Sum { "sum" } else { "prod" });
            return Mark::Row(vec![name, listed([self.whole(body), range]).fenced(Fence::Round)]);
        }
        let needed = match (fold.kind, body.node()) {
            _ if self.is_sigma(body) => Precedence::Open,
            // Factors after the first might be taken to stand outside the Π.
            (FoldKind::Product, _) => Precedence::Power,
            (FoldKind::Sum, Node::Mul(_)) if self.precedence(body) == Precedence::Open => Precedence::Open,
            (FoldKind::Sum, _) => Precedence::Quotient,
        };
        Mark::Row(vec![Mark::Big(fold.kind, Box::new(start), last.map(|last| self.small(last))), self.at(needed, body)])
    }

    fn dots(self, kind: FoldKind, leading: &[Expr], trailing: &[Expr]) -> Mark {
        let gap = Mark::Symbol(if self.is_typeset() { '⋯' } else { '…' });
        if kind == FoldKind::Product {
            let factors = |factors: &[Expr]| factors.iter().map(|it| self.member(Precedence::Power, it)).collect_vec();
            let all = factors(leading).into_iter().chain([gap]).chain(factors(trailing));
            return Mark::Row(Itertools::intersperse(all, Mark::Operator('×')).collect());
        }
        let next_is_negative = match leading {
            // The signs either alternate or stay the same, so the next one is that of the last but one.
            [.., term, _] | [term] => without_minus(term).is_some(),
            [] => false,
        };
        let mut row = self.terms(leading, true);
        row.extend([Mark::Operator(if next_is_negative { '−' } else { '+' }), gap]);
        row.extend(self.terms(trailing, false));
        Mark::Row(row)
    }

    fn chain(self, chain: &Chain) -> Mark {
        let rest = chain.rest.iter().flat_map(|(relation, side)| [Mark::relation(*relation), self.whole(side)]);
        Mark::Row(std::iter::once(self.whole(&chain.first)).chain(rest).collect())
    }

    fn count(self, names: &[Name], conditions: &[Chain]) -> Mark {
        let chain = |chain: &Chain| self.chain(chain);
        let names = listed(names.iter().map(|name| self.letter(name)));
        let inside = Mark::Row(vec![names, Mark::Operator(':'), listed(conditions.iter().map(chain))]);
        Mark::Row(vec![Mark::Function(if self.is_french { "card" } else { "count" }), inside.fenced(Fence::Round)])
    }
}

fn listed(items: impl IntoIterator<Item = Mark>) -> Mark {
    Mark::Row(Itertools::intersperse(items.into_iter(), Mark::Separator(',')).collect())
}

/// Whether the mark starts with the name of a function, into which a letter before it would run.
fn is_call(mark: &Mark) -> bool {
    matches!(mark.first(), Mark::Function(_))
}

/// Whether a signed expression is, after its sign, a quotient or an open sum, which nothing may follow unbracketed.
fn has_slash(signed: &Expr) -> bool {
    without_minus(signed).is_some_and(|rest| match rest.factors().last().unwrap_or(&rest).node() {
        Node::Div(..) | Node::Fold(_) => true,
        Node::Number(value) => !value.is_integer(),
        _ => false,
    })
}

/// The expression less the minus sign that it starts with, if it starts with one.
fn without_minus(expr: &Expr) -> Option<Expr> {
    let leading = |part: &Expr| without_minus(part).filter(|_| !matches!(part.look(), Look::Bracketed));
    match expr.node() {
        _ if matches!(expr.look(), Look::Named(..)) => None,
        Node::Neg(inner) => Some(inner.clone()),
        Node::Number(value) if value.is_negative() => Some(Expr::number(&-value)),
        Node::Div(top, bottom) => Some(leading(top)? / bottom),
        Node::Mul(factors) => {
            let (first, rest) = factors.split_first()?;
            Some(Expr::mul_all(std::iter::once(leading(first)?).chain(rest.iter().cloned())))
        }
        _ => None,
    }
}
