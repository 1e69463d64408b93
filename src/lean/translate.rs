//! From expressions to Lean terms. Whatever has no faithful counterpart is refused, with the reason.

use super::term::{Callee, Form, Range, Term};
use crate::trusted::expr::{Expr, Function, Name, Node};
use crate::trusted::limits::LEAN_EXPONENT;

pub(super) type Translated<T = Term> = Result<T, String>;

/// The letters in scope, innermost last.
#[derive(Clone, Default)]
pub(super) struct Letters {
    bound: Vec<Letter>,
    /// The Lean name of each sequence.
    pub sequences: Vec<(Name, Name)>,
}

#[derive(Clone)]
struct Letter {
    ours: Name,
    lean: Name,
    is_integer: bool,
}

/// A name that is no keyword of Lean and no name of the prelude: one letter with digits, or else a word with a prime.
fn lean_name(name: &str) -> Translated<String> {
    let is_letter = |it: char| it.is_ascii_alphabetic() || (('α'..='ω').contains(&it) && it != 'λ');
    let rest = name
        .strip_prefix(is_letter)
        .filter(|rest| rest.chars().all(|it| is_letter(it) || it.is_ascii_digit() || it == '_'));
    match rest {
        Some(rest) if rest.contains(is_letter) => Ok(format!("{name}'")),
        Some(_) => Ok(name.into()),
        None if name == "λ" => Ok("lambda'".into()),
        None => Err(format!("Lean cannot use the name `{name}`")),
    }
}

impl Letters {
    /// A letter that already has its Lean name.
    pub fn keep(&mut self, name: &Name, is_integer: bool) {
        self.bound.push(Letter { ours: name.clone(), lean: name.clone(), is_integer });
    }

    /// Brings a letter into scope, under a name that hides no other.
    pub fn bind(&mut self, name: &Name, is_integer: bool) -> Translated<Name> {
        let lean = self.unused(name)?;
        self.bound.push(Letter { ours: name.clone(), lean: lean.clone(), is_integer });
        Ok(lean)
    }

    pub fn bind_sequence(&mut self, name: &Name) -> Translated<Name> {
        let lean = self.unused(name)?;
        self.sequences.push((name.clone(), lean.clone()));
        Ok(lean)
    }

    fn unused(&self, name: &str) -> Translated<Name> {
        let mut lean = lean_name(name)?;
        let taken = || self.bound.iter().map(|letter| &letter.lean).chain(self.sequences.iter().map(|(_, lean)| lean));
        while taken().any(|taken| **taken == lean) {
            lean.push('\'');
        }
        Ok(lean.into())
    }

    fn find(&self, name: &Name) -> Translated<&Letter> {
        self.bound.iter().rfind(|letter| letter.ours == *name).ok_or_else(|| format!("`{name}` has no value"))
    }

    /// An `Int` that is linear in the integer letters, since that is what `omega` decides.
    pub fn integer(&self, expr: &Expr) -> Translated {
        let refused =
            || Err(format!("`{expr:.60}` is a bound, an index or an exponent that is not linear in integers"));
        match expr.node() {
            Node::Number(value) if value.is_integer() => Ok(Term::number(value)),
            Node::Letter(name) if self.find(name)?.is_integer => Ok(Term::letter(&self.find(name)?.lean)),
            Node::Mul(factors) if factors.iter().filter(|factor| !factor.is_closed()).count() > 1 => refused(),
            Node::Add(_) | Node::Neg(_) | Node::Mul(_) => ring_term(expr, &|part| self.integer(part)),
            Node::Pow(base, exponent) => {
                let power = || base.as_number()?.pow(small(exponent)?.into()).ok().filter(|power| power.is_integer());
                power().map_or_else(refused, |power| Ok(Term::number(&power)))
            }
            _ => refused(),
        }
    }

    pub fn rational(&self, expr: &Expr) -> Translated {
        Ok(match expr.node() {
            Node::Number(value) => Term::number(value),
            Node::Letter(name) => {
                let Letter { lean, is_integer, .. } = self.find(name)?;
                if *is_integer { Term::letter(lean).cast() } else { Term::letter(lean) }
            }
            Node::Add(_) | Node::Neg(_) | Node::Mul(_) => ring_term(expr, &|part| self.rational(part))?,
            Node::Div(top, bottom) => self.rational(top)?.over(&self.rational(bottom)?),
            Node::Pow(base, exponent) => match small(exponent) {
                Some(exponent) => self.rational(base)?.pow(exponent),
                None => self.rational(base)?.int_pow(&self.integer(exponent)?),
            },
            Node::Call(function, arguments) => self.call(*function, arguments)?,
            // Any further arguments are the sequence's parameters, which the kernel makes explicit.
            Node::Apply(name, arguments) => {
                let known = self.sequences.iter().find(|(ours, _)| ours == name).zip(arguments.first());
                let ((_, lean), index) = known.ok_or_else(|| format!("`{name}` is not a sequence with one index"))?;
                Term::call(Callee::Sequence(lean.clone()), &self.integer(index)?)
            }
            Node::Fold(fold) if !fold.is_infinite() => {
                let (mut inner, low, high) = (self.clone(), self.integer(&fold.low)?, self.integer(&fold.high)?);
                let range = Range { index: inner.bind(&fold.index, true)?, low, high };
                Form::Fold(range, fold.kind, inner.rational(&fold.body)?).into()
            }
            Node::Fold(_) | Node::Infinity => return Err(needs_reals("an infinite sum or product")),
            Node::Pi | Node::E => return Err(needs_reals(&format!("`{expr}`"))),
            Node::Count(..) => return Err("there is no Lean proof for `count`".into()),
            _ => return Err(format!("there is no Lean proof for `{expr}`")),
        })
    }

    fn call(&self, function: Function, arguments: &[Expr]) -> Translated {
        use Function::{Arctan, Cos, Exp, Ln, Sin, Sqrt, Tan};
        let (callee, argument) = match (function, arguments) {
            (Function::Binomial, [upper, lower]) => {
                return Ok(Form::Binomial(self.rational(upper)?, self.integer(lower)?).into());
            }
            (Function::Factorial, [argument]) => (Callee::Factorial, argument),
            (Function::Fib, [argument]) => (Callee::Fib, argument),
            (Function::Lucas, [argument]) => (Callee::Lucas, argument),
            (Function::Catalan, [argument]) => (Callee::Catalan, argument),
            (Function::Harmonic, [argument]) => (Callee::Harmonic(1), argument),
            (Function::Harmonic, [argument, order]) => (
                Callee::Harmonic(small(order).ok_or("the order of a harmonic number is not a small number")?),
                argument,
            ),
            (Sqrt | Exp | Ln | Sin | Cos | Tan | Arctan, _) => {
                return Err(needs_reals(&format!("`{}`", function.name())));
            }
            _ => return Err(format!("there is no Lean proof for `{}`", function.name())),
        };
        Ok(Term::call(callee, &self.integer(argument)?))
    }
}

fn needs_reals(what: &str) -> String {
    format!("{what} needs the real numbers, which Lean's core library lacks")
}

fn small(exponent: &Expr) -> Option<u32> {
    u32::try_from(exponent.as_i64()?).ok().filter(|exponent| *exponent <= LEAN_EXPONENT)
}

/// A sum, negation or product, joined from the left as Lean does.
fn ring_term(expr: &Expr, part: &dyn Fn(&Expr) -> Translated) -> Translated {
    match expr.node() {
        Node::Neg(inner) => Ok(part(inner)?.negated()),
        Node::Mul(factors) => Ok(Term::product(factors.iter().map(part).collect::<Translated<Vec<_>>>()?)),
        _ => {
            let Some((first, rest)) = expr.terms().split_first() else { return Ok(Term::int(0)) };
            rest.iter().try_fold(part(first)?, |sum, term| match term.node() {
                Node::Neg(inner) => Ok(sum.minus(&part(inner)?)),
                _ => Ok(sum.plus(&part(term)?)),
            })
        }
    }
}
