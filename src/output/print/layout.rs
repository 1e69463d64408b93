//! Where an expression needs brackets and signs, so that it reads as in a textbook and has no second meaning.

use itertools::Itertools;

use super::Notation;
use super::linear::tight;
use super::piece::{Fence, Piece};
use super::symbols::{LOWERED, RAISED, greek_named, group_digits};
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
enum Grip {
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

    fn small(self, expr: &Expr) -> Box<Piece> {
        Box::new(Self { is_small: true, ..self }.whole(expr))
    }

    fn grip(self, expr: &Expr) -> Grip {
        match (expr.node(), expr.look()) {
            (Node::Fold(fold), Look::Dots { .. }) if fold.kind == FoldKind::Sum => Grip::Sum,
            (Node::Fold(_), Look::Dots { .. }) => Grip::Open,
            (Node::Fold(_), _) if !self.is_ascii() => Grip::Open,
            (Node::Add(_), _) => Grip::Sum,
            _ if without_minus(expr).is_some() => Grip::Signed,
            (Node::Mul(factors), _) if factors.last().is_some_and(|last| self.is_sigma(last)) => Grip::Open,
            (Node::Mul(_), _) => Grip::Product,
            (Node::Number(value), look) if value.is_integer() || matches!(look, Look::Digits(_)) => Grip::Atom,
            (Node::Div(..) | Node::Number(_), _) if self.stacks() => Grip::Power,
            (Node::Div(..) | Node::Number(_), _) => Grip::Quotient,
            (Node::Pow(..) | Node::Call(Function::Factorial, _), _) => Grip::Power,
            (Node::Call(Function::Sqrt, _), _) if !self.is_ascii() => Grip::Power,
            _ => Grip::Atom,
        }
    }

    fn is_sigma(self, expr: &Expr) -> bool {
        expr.as_fold().is_some() && !matches!(expr.look(), Look::Dots { .. }) && !self.is_ascii()
    }

    /// The expression in a place that needs at least this grip.
    fn at(self, needed: Grip, expr: &Expr) -> Piece {
        if self.grip(expr) < needed { self.bracketed(expr) } else { self.whole(expr) }
    }

    /// As [`Self::at`], for a term or a factor, which keeps the brackets that its writer gave it.
    fn member(self, needed: Grip, expr: &Expr) -> Piece {
        if matches!(expr.look(), Look::Bracketed) { self.bracketed(expr) } else { self.at(needed, expr) }
    }

    fn bracketed(self, expr: &Expr) -> Piece {
        let inner = self.whole(expr);
        // `((k+1)+1)` is easy on the eye; square brackets are for when the inner ones are several, or have factors.
        let is_shift = matches!(expr.node(), Node::Add(terms) if terms.len() == 2 && terms[1].as_number().is_some());
        let is_square = !self.is_ascii() && !self.is_small && !is_shift && inner.bracket_depth() % 2 == 1;
        inner.fenced(if is_square { Fence::Square } else { Fence::Round })
    }

    pub fn whole(self, expr: &Expr) -> Piece {
        match expr.node() {
            Node::Number(value) => self.number(value, expr.look()),
            Node::Letter(name) => self.letter(name),
            Node::Pi => Piece::Letter("π".into()),
            Node::E => Piece::Letter("e".into()),
            Node::Infinity => Piece::Symbol('∞'),
            Node::Add(terms) => Piece::Row(self.terms(terms, true)),
            Node::Neg(inner) => Piece::Row(vec![Piece::Symbol('−'), self.after_sign(inner)]),
            Node::Mul(factors) => self.product(factors),
            Node::Div(top, bottom) => self.quotient(expr, top, bottom),
            Node::Pow(base, exponent) => self.power(base, exponent),
            Node::Call(function, arguments) => self.call(*function, arguments, expr.look()),
            Node::Apply(name, arguments) => match (arguments.as_slice(), expr.look()) {
                ([index], Look::Subscript) => Piece::Subscript(Box::new(self.letter(name)), self.small(index)),
                _ => self.applied(self.letter(name), arguments),
            },
            Node::Fold(fold) => match expr.look() {
                Look::Dots { leading, trailing } => self.dots(fold.kind, leading, trailing),
                _ => self.sigma(fold),
            },
            Node::Count(names, conditions) => self.count(names, conditions),
        }
    }

    fn number(self, value: &Rational, look: &Look) -> Piece {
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
        Piece::Number(if self.is_french { digits.replace('.', ",") } else { digits })
    }

    fn letter(self, name: &str) -> Piece {
        match name.split_once('_') {
            _ if self.is_ascii() => Piece::Letter(name.into()),
            Some((base, index)) if base.chars().count() == 1 && !index.is_empty() => {
                let is_number = index.bytes().all(|byte| byte.is_ascii_digit());
                let index = if is_number { Piece::Number(index.into()) } else { Piece::Letter(index.into()) };
                Piece::Subscript(Box::new(self.letter(base)), Box::new(index))
            }
            _ => Piece::Letter(greek_named(name).map_or_else(|| name.into(), String::from)),
        }
    }

    /// A term that stands after `+` or `−`.
    fn after_sign(self, term: &Expr) -> Piece {
        if self.grip(term) == Grip::Signed { self.bracketed(term) } else { self.member(Grip::Open, term) }
    }

    fn terms(self, terms: &[Expr], opens_the_sum: bool) -> Vec<Piece> {
        let mut row = Vec::new();
        for (position, term) in terms.iter().enumerate() {
            let is_first = position == 0 && opens_the_sum;
            let negated = without_minus(term).filter(|_| !is_first && !matches!(term.look(), Look::Bracketed));
            if !is_first {
                row.push(Piece::Operator(if negated.is_some() { '−' } else { '+' }));
            }
            let term = negated.as_ref().unwrap_or(term);
            // A later term with the letter of this Σ would seem to be under it.
            let sigma = term.factors().last().filter(|last| self.is_sigma(last)).and_then(Expr::as_fold);
            let would_capture =
                sigma.is_some_and(|fold| terms[position + 1..].iter().any(|it| it.mentions(&fold.index)));
            row.push(match term.look() {
                _ if would_capture => self.bracketed(term),
                Look::Dots { trailing, .. } if is_first && !trailing.is_empty() => self.whole(term),
                _ if is_first => self.member(Grip::Open, term),
                _ => self.after_sign(term),
            });
        }
        row
    }

    fn product(self, factors: &[Expr]) -> Piece {
        let mut row: Vec<Piece> = Vec::new();
        let mut spelt = String::new();
        for (position, factor) in factors.iter().enumerate() {
            let needed = match self.grip(factor) {
                Grip::Open if position + 1 == factors.len() && self.is_sigma(factor) => Grip::Open,
                Grip::Signed if position == 0 && (self.stacks() || !has_slash(factor)) => Grip::Signed,
                _ if position == 0 => Grip::Product,
                _ => Grip::Power,
            };
            let piece = self.member(needed, factor);
            match piece.first() {
                Piece::Letter(letter) => spelt.push_str(letter),
                _ => spelt.clear(),
            }
            let spells_a_word = !self.is_typeset() && WORDS.iter().any(|word| spelt.ends_with(word));
            let sign = row.last().and_then(|before| self.times(before, &piece).or(spells_a_word.then_some('·')));
            if !matches!(piece, Piece::Letter(_)) {
                spelt.clear();
            }
            row.extend(sign.map(Piece::Symbol));
            row.push(piece);
        }
        Piece::Row(row)
    }

    /// The sign between two factors, where writing them side by side would mislead.
    fn times(self, before: &Piece, after: &Piece) -> Option<char> {
        let is_long = |piece: &Piece| match piece {
            Piece::Letter(name) => name.chars().count() > 1 || (self.is_ascii() && !name.is_ascii()),
            _ => false,
        };
        let (last, first) = (before.last(), after.first());
        let is_needed = match (last, first) {
            (_, Piece::Number(_)) if matches!(last.first(), Piece::Number(_)) => return Some('×'),
            (_, Piece::Number(_)) => true,
            (Piece::Number(_) | Piece::Fraction(..), Piece::Fraction(..)) => true,
            (Piece::Letter(_) | Piece::Number(_), Piece::Letter(_)) if *after.last() == Piece::Symbol('!') => true,
            (Piece::Letter(left), Piece::Letter(right)) if left == right => true,
            (Piece::Letter(name), Piece::Fenced(..)) if FUNCTION_LETTERS.contains(&name.as_str()) => true,
            (Piece::Fenced(Fence::Bars, _), _) | (_, Piece::Fenced(Fence::Bars, _)) if !self.is_typeset() => true,
            _ if is_long(last) || (is_long(first) && !matches!(last, Piece::Number(_))) => true,
            _ if self.is_typeset() => false,
            (Piece::Root(_), _) => true,
            (Piece::Power(_, exponent), _) => self.is_ascii() || RAISED.of(&tight(exponent)).is_none(),
            (Piece::Subscript(_, index), _) => self.is_ascii() || LOWERED.of(&tight(index)).is_none(),
            (Piece::Letter(_), _) => is_call(after),
            _ => false,
        };
        is_needed.then_some('·')
    }

    fn quotient(self, expr: &Expr, top: &Expr, bottom: &Expr) -> Piece {
        if self.stacks() {
            return match without_minus(expr) {
                Some(positive) => self.whole(&-positive),
                None => Piece::Fraction(Box::new(self.whole(top)), Box::new(self.whole(bottom))),
            };
        }
        let needed = if self.grip(top) == Grip::Signed && !has_slash(top) { Grip::Signed } else { Grip::Product };
        Piece::Row(vec![self.at(needed, top), Piece::Symbol('/'), self.at(Grip::Power, bottom)])
    }

    fn power(self, base: &Expr, exponent: &Expr) -> Piece {
        match base.node() {
            Node::Call(function @ (Function::Sin | Function::Cos | Function::Tan), arguments)
                if !self.is_ascii() && exponent.as_i64().is_some_and(|power| power > 0) =>
            {
                let name = Piece::Power(Box::new(Piece::Function(function.name())), self.small(exponent));
                self.applied(name, arguments)
            }
            _ => Piece::Power(Box::new(self.at(Grip::Atom, base)), self.small(exponent)),
        }
    }

    fn call(self, function: Function, arguments: &[Expr], look: &Look) -> Piece {
        let sequence = |letter: &str, index| Piece::Subscript(Box::new(self.letter(letter)), self.small(index));
        let has_bars = |inner: &Expr| inner.walk().any(|part| part.as_call(Function::Abs).is_some());
        match (function, arguments) {
            (Function::Factorial, [inner]) => Piece::Row(vec![self.at(Grip::Atom, inner), Piece::Symbol('!')]),
            (Function::Binomial, [top, bottom]) if self.is_typeset() => {
                Piece::Binomial(Box::new(self.whole(top)), Box::new(self.whole(bottom)))
            }
            (Function::Binomial, _) => self.applied(Piece::Function("C"), arguments),
            _ if self.is_ascii() => self.applied(Piece::Function(function.name()), arguments),
            (Function::Gcd, _) if self.is_french => self.applied(Piece::Function("pgcd"), arguments),
            (Function::Fib, [index]) => sequence("F", index),
            (Function::Lucas, [index]) => sequence("L", index),
            (Function::Harmonic, [index]) => sequence("H", index),
            (Function::Catalan, [index]) if matches!(look, Look::Subscript) => sequence("C", index),
            (Function::Floor, [inner]) => self.whole(inner).fenced(Fence::Floor),
            (Function::Ceil, [inner]) => self.whole(inner).fenced(Fence::Ceil),
            (Function::Abs, [inner]) if !has_bars(inner) => self.whole(inner).fenced(Fence::Bars),
            (Function::Sqrt, [inner]) if self.is_typeset() || inner.size() == 1 && self.grip(inner) == Grip::Atom => {
                Piece::Root(Box::new(self.whole(inner)))
            }
            (Function::Sqrt, [inner]) => Piece::Root(Box::new(self.whole(inner).fenced(Fence::Round))),
            _ => self.applied(Piece::Function(function.name()), arguments),
        }
    }

    fn applied(self, name: Piece, arguments: &[Expr]) -> Piece {
        Piece::Row(vec![name, listed(arguments.iter().map(|argument| self.whole(argument))).fenced(Fence::Round)])
    }

    fn sigma(self, fold: &Fold) -> Piece {
        let start = Piece::Row(vec![self.letter(&fold.index), Piece::relation(Relation::Eq), *self.small(&fold.low)]);
        if self.is_ascii() {
            let range = Piece::Row(vec![start, Piece::Words("..".into()), self.whole(&fold.high)]);
            let name = Piece::Function(if fold.kind == FoldKind::Sum { "sum" } else { "prod" });
            return Piece::Row(vec![name, listed([self.whole(&fold.body), range]).fenced(Fence::Round)]);
        }
        let needed = match (fold.kind, fold.body.node()) {
            _ if self.is_sigma(&fold.body) => Grip::Open,
            // Factors after the first might be taken to stand outside the Π.
            (FoldKind::Product, _) => Grip::Power,
            (FoldKind::Sum, Node::Mul(_)) if self.grip(&fold.body) == Grip::Open => Grip::Open,
            (FoldKind::Sum, _) => Grip::Quotient,
        };
        Piece::Row(vec![Piece::Big(fold.kind, Box::new(start), self.small(&fold.high)), self.at(needed, &fold.body)])
    }

    fn dots(self, kind: FoldKind, leading: &[Expr], trailing: &[Expr]) -> Piece {
        let gap = Piece::Symbol(if self.is_typeset() { '⋯' } else { '…' });
        if kind == FoldKind::Product {
            let factors = |factors: &[Expr]| factors.iter().map(|it| self.member(Grip::Power, it)).collect_vec();
            let all = factors(leading).into_iter().chain([gap]).chain(factors(trailing));
            return Piece::Row(Itertools::intersperse(all, Piece::Operator('×')).collect());
        }
        let next_is_negative = match leading {
            // The signs either alternate or stay the same, so the next one is that of the last but one.
            [.., term, _] | [term] => without_minus(term).is_some(),
            [] => false,
        };
        let mut row = self.terms(leading, true);
        row.extend([Piece::Operator(if next_is_negative { '−' } else { '+' }), gap]);
        row.extend(self.terms(trailing, false));
        Piece::Row(row)
    }

    fn count(self, names: &[Name], conditions: &[Chain]) -> Piece {
        let chain = |chain: &Chain| {
            let rest = chain.rest.iter().flat_map(|(relation, side)| [Piece::relation(*relation), self.whole(side)]);
            Piece::Row(std::iter::once(self.whole(&chain.first)).chain(rest).collect())
        };
        let names = listed(names.iter().map(|name| self.letter(name)));
        let inside = Piece::Row(vec![names, Piece::Operator(':'), listed(conditions.iter().map(chain))]);
        Piece::Row(vec![Piece::Function(if self.is_french { "card" } else { "count" }), inside.fenced(Fence::Round)])
    }
}

fn listed(items: impl IntoIterator<Item = Piece>) -> Piece {
    Piece::Row(Itertools::intersperse(items.into_iter(), Piece::Separator(',')).collect())
}

/// Whether the piece starts with the name of a function, into which a letter before it would run.
fn is_call(piece: &Piece) -> bool {
    matches!(piece.first(), Piece::Function(_))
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
