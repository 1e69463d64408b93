//! Letters, and whether one stands for a number, a function or a sequence.

use std::collections::BTreeSet;

use super::ranges::is_whole;
use super::{LOOKAHEAD, Parser};
use crate::read::lex::{Bracket, Builtin, Derived, Symbol, Token, is_enumeration, is_greek};
use crate::read::{Ambiguity, Convention, ErrorKind, Hint, ReadError, Result, Topic};
use crate::terms::kinds::is_customary_integer;
use crate::trusted::expr::{Expr, Function, Kind, Look, Name, Node};
use crate::trusted::limits::DOTTED_SERIES;

/// How the whole text uses its letters.
#[derive(Default)]
pub(super) struct Usage {
    pub letters: BTreeSet<Name>,
    /// Those that somewhere have no bracket after them.
    alone: BTreeSet<Name>,
    /// Those that somewhere have a bracket that a product would not need, as in `T(n)`.
    applied: BTreeSet<Name>,
    /// Those that somewhere have a subscript other than a numeral.
    sequences: BTreeSet<Name>,
    /// Those that the text defines with arguments.
    pub functions: BTreeSet<Name>,
    /// Those that the text defines with none.
    pub values: BTreeSet<Name>,
    /// Whether the text speaks of odd or of even numbers.
    pub parity: Option<Kind>,
    pub is_latex: bool,
    pub colons: usize,
    pub has_dots: bool,
    pub has_decimals: bool,
    pub has_connective: bool,
    /// Whether it has a derivative or an integral.
    pub has_calculus: bool,
    pub has_derivative: bool,
    pub has_two_derivatives: bool,
    /// Whether it has e or a named function, beside which `C_1` is a constant.
    has_analysis: bool,
    /// Whether it speaks of ℂ.
    pub is_about_complex: bool,
    /// Those that somewhere have a bracket after them, past any primes.
    before_bracket: BTreeSet<Name>,
    series: usize,
}

impl Usage {
    pub fn of(text: &str, tokens: &[Token]) -> Self {
        let mut usage = Self { is_latex: text.contains(['\\', '{', '$']), ..Self::default() };
        let symbol = |at: usize| tokens.get(at).map_or(&Symbol::End, |token| &token.symbol);
        let word = |at: usize| {
            tokens.get(at).filter(|token| token.symbol == Symbol::Word).map(|token| &text[token.span.clone()])
        };
        for (at, token) in tokens.iter().enumerate() {
            usage.colons += usize::from(token.symbol == Symbol::Colon);
            usage.has_dots |= token.symbol == Symbol::Dots;
            let is_d = |at: usize| matches!(symbol(at), Symbol::Letter(name) if &**name == "d");
            let is_below = matches!(symbol(at.wrapping_sub(1)), Symbol::Slash | Symbol::Over)
                || matches!(
                    (symbol(at.wrapping_sub(2)), symbol(at.wrapping_sub(1))),
                    (Symbol::Close(Bracket::Group) | Symbol::Slash, Symbol::Open(_))
                );
            let is_quotient = is_below
                && (is_d(at) || token.symbol == Symbol::Partial)
                && matches!(symbol(at + 1), Symbol::Letter(_) | Symbol::Open(Bracket::Group));
            let is_order = token.symbol == Symbol::Caret
                && *symbol(at + 1) == Symbol::Open(Bracket::Group)
                && *symbol(at + 2) == Symbol::Open(Bracket::Round)
                && *symbol(at + 4) == Symbol::Close(Bracket::Round)
                && symbol(at + 3).is_number();
            usage.has_two_derivatives |= is_quotient && usage.has_derivative;
            usage.has_derivative |=
                is_quotient || is_order || matches!(token.symbol, Symbol::Prime | Symbol::Builtin(Builtin::Diff));
            usage.has_calculus |= usage.has_derivative || token.symbol == Symbol::Integral;
            usage.has_analysis |= matches!(
                token.symbol,
                Symbol::E | Symbol::Builtin(Builtin::Plain(Function::Sin | Function::Cos | Function::Exp))
            );
            usage.has_connective |= token.symbol.is_connective();
            usage.has_decimals |= matches!(&token.symbol, Symbol::Number(numeral) if numeral.decimal.is_some());
            usage.is_about_complex |= token.symbol == Symbol::Set('C');
            match word(at) {
                Some("complex" | "complexe") => usage.is_about_complex = true,
                Some("then" | "solution" | "solutions" | "only") => usage.has_connective = true,
                Some("odd" | "impair") => usage.parity = Some(Kind::Odd),
                Some("even" | "pair") => usage.parity = Some(Kind::Even),
                _ => {}
            }
            let (Symbol::Letter(name) | Symbol::Name(name)) = &token.symbol else { continue };
            usage.letters.insert(name.clone());
            if (at + 1..at + 6).map(symbol).find(|next| **next != Symbol::Prime) == Some(&Symbol::Open(Bracket::Round))
            {
                usage.before_bracket.insert(name.clone());
            }
            let holds_one = matches!(symbol(at + 3), Symbol::Close(_));
            let group = match symbol(at + 1) {
                Symbol::Open(Bracket::Round) if holds_one && !tokens[at + 1].spaced => Some(&mut usage.applied),
                Symbol::Open(Bracket::Round) | Symbol::Prime => None,
                Symbol::Open(Bracket::Square) if matches!(&**name, "Gamma") => None,
                Symbol::Underscore if symbol(at + 2).is_number() => None,
                Symbol::Underscore if symbol(at + 3).is_number() && matches!(symbol(at + 4), Symbol::Close(_)) => None,
                Symbol::Underscore => Some(&mut usage.sequences),
                _ => Some(&mut usage.alone),
            };
            group.map(|group| group.insert(name.clone()));
            if matches!(word(at.wrapping_sub(1)), Some("let" | "Let"))
                && matches!(symbol(at + 1), Symbol::Open(_) | Symbol::Underscore)
            {
                usage.functions.insert(name.clone());
            }
        }
        usage
    }

    /// Whether a numeral below the letter is an index, as in `a_1 + … + a_n` and `F_5`, and no part of its name.
    pub fn is_sequence(&self, name: &str) -> bool {
        let is_constant = self.has_calculus || (self.has_analysis && name == "C");
        self.has_dots || self.sequences.contains(name) || (customary(name).is_some() && !is_constant)
    }

    pub fn is_applied(&self, name: &str) -> bool {
        self.before_bracket.contains(name)
    }

    pub fn count_series(&mut self) -> std::result::Result<(), ErrorKind> {
        self.series += 1;
        if self.series > DOTTED_SERIES { Err(ErrorKind::TooManySeries) } else { Ok(()) }
    }
}

impl Parser<'_> {
    pub(super) fn is_function(&self, name: &str) -> bool {
        let is_hidden = self.usage.values.contains(name) || self.bound.iter().any(|index| **index == *name);
        !is_hidden && (self.usage.functions.contains(name) || self.context.has_function(name))
    }

    pub(super) fn is_value(&self, name: &str) -> bool {
        let is_named = self.context.definitions.iter().any(|value| *value.name == *name && value.patterns.is_empty());
        is_named || self.usage.values.contains(name) || self.bound.iter().any(|index| **index == *name)
    }

    fn is_defined(&self, name: &str) -> bool {
        self.is_value(name) || self.is_function(name)
    }

    /// Whether a run of letters that is no product names something: it is defined, bound, or numbered as `x1` is.
    pub(super) fn is_known(&self, name: &str) -> bool {
        name.ends_with(|last: char| last.is_ascii_digit())
            || self.is_value(name)
            || self.is_function(name)
            || is_enumeration(name)
    }

    pub(super) fn unknown_name(&self, at: usize) -> ReadError {
        let is_applied = matches!(self.symbol(at + 1), Symbol::Open(Bracket::Round | Bracket::Square));
        ErrorKind::unknown_name(self.name_at(at).map_or("", |name| name), is_applied, self.tokens[at].span.clone())
    }

    /// Whether the letter that comes next has a subscript, or is an `f` or `g` with its arguments.
    pub(super) fn sees_applied_letter(&self) -> bool {
        *self.ahead(1) == Symbol::Underscore
            || (matches!(self.written(self.at), "f" | "g") && *self.ahead(1) == Symbol::Open(Bracket::Round))
    }

    /// An index that no letter of the text can be confused with.
    pub(super) fn fresh_index(&self) -> Name {
        Expr::fresh_name("k", |name| self.usage.letters.contains(name) || self.context.has_name(name))
    }

    pub(super) fn letter(&mut self) -> Result<Expr> {
        let start = self.at;
        let is_word = matches!(self.peek(), Symbol::Name(_));
        if self.usage.has_calculus
            && *self.previous() == Symbol::Plus
            && self.eat_phrase(&["constant", "const", "constante", "cste"])
        {
            return Ok(Expr::letter("C"));
        }
        if self.sees_euler_operator() {
            return self.euler_derivative();
        }
        if self.name_at(start).is_some_and(|name| is_word && !self.is_known(name)) {
            return Err(self.unknown_name(start));
        }
        if self.sees_raised_totient() {
            self.at = self.past(self.past(start + 2));
            return Err(self.ambiguous(start, Hint::RaisedTotient));
        }
        if let Some(builtin) = self.letter_as_function() {
            return self.call(builtin);
        }
        let name = self.name()?;
        if let Some(unit) = self.marked_vector(&name, start)? {
            return Ok(unit);
        }
        match self.peek() {
            Symbol::Underscore => return self.subscripted(name, start),
            Symbol::Caret if self.sees_subscript_after_power() => {
                return self.raised_then_subscripted(name, start);
            }
            _ => {}
        }
        if let Some(value) = self.primed_name(&name, start)? {
            return Ok(value);
        }
        if let Some(value) = self.value_at_point(&name)? {
            return Ok(value);
        }
        if matches!(self.peek(), Symbol::Open(Bracket::Round | Bracket::Square)) && self.is_call(&name, is_word) {
            return self.applied(name, start);
        }
        if !self.is_function(&name) {
            // `E[X]` is no product.
            let is_applied = *self.peek() == Symbol::Open(Bracket::Square)
                && self.past(self.at) == self.at + 3
                && self.name_at(self.at + 1).is_some()
                && !matches!(self.ahead(3), Symbol::Underscore | Symbol::Caret);
            if is_applied && name.starts_with(char::is_uppercase) && !self.is_value(&name) {
                return Err(self.unknown_name(start));
            }
            return Ok(Expr::from(&name));
        }
        // In `f'' + f = 0` the name stands for its formula.
        match self.closed_formula(&name).filter(|_| self.usage.has_calculus || self.implicit.contains(&name)) {
            Some((parameters, _)) => {
                self.bare_functions += 1;
                Ok(Expr::new(Node::Apply(name, parameters.iter().map(Expr::from).collect())))
            }
            None if !self.context.functions.contains(&name) && name.len() > 1 => {
                Err(self.expected("the arguments of a function"))
            }
            None => Ok(Expr::from(&name)),
        }
    }

    /// The function that a letter which never stands alone is by custom: `Γ(5)`, `ζ(2)`, `φ(12)`, Wolfram's `D[f, x]`.
    fn letter_as_function(&mut self) -> Option<Builtin> {
        let name = self.name_at(self.at).filter(|name| name.len() > 1 || &***name == "D")?.clone();
        let (is_round, is_square) =
            (*self.ahead(1) == Symbol::Open(Bracket::Round), *self.ahead(1) == Symbol::Open(Bracket::Square));
        let is_free = !self.is_value(&name) && !self.is_function(&name);
        let is_only_applied = is_round && !self.usage.alone.contains(&name);
        let function = match &*name {
            _ if !is_free => return None,
            "D" if is_square && self.inside(self.at + 1).has_comma => return Some(Builtin::Diff),
            "Gamma" if is_round || is_square => return Some(Builtin::Plain(Function::Gamma)),
            "gamma" if is_only_applied && self.written(self.at) == "gamma" => {
                return Some(Builtin::Plain(Function::Gamma));
            }
            "zeta" if is_only_applied => Derived::Zeta,
            "phi" if is_only_applied && self.suits_totient(self.at + 1) => Derived::Totient,
            _ => return None,
        };
        if function == Derived::Totient {
            self.assume(Convention::Totient);
        }
        Some(Builtin::Derived(function))
    }

    /// Whether the bracket holds a count. Beside analysis, or below 1, `φ` is more often a density or a potential.
    fn suits_totient(&self, bracket: usize) -> bool {
        let mut inside = (bracket + 1..self.past(bracket)).take(LOOKAHEAD).filter_map(|at| self.name_at(at));
        let is_too_low = (self.written(bracket + 1) == "0" && self.past(bracket) == bracket + 3)
            || (*self.symbol(bracket + 1) == Symbol::Minus && self.symbol(bracket + 2).is_number());
        inside.all(|letter| matches!(&**letter, "a" | "b" | "d" | "k" | "m" | "n" | "p" | "q" | "phi"))
            && !(is_too_low || self.usage.has_calculus || self.usage.has_analysis || self.usage.has_decimals)
    }

    /// Whether `φ²(n)` comes next, which may be a square, an iterate or a product.
    fn sees_raised_totient(&self) -> bool {
        let is_phi = |name: &Name| &**name == "phi" && !self.is_value(name) && !self.is_function(name);
        self.name_at(self.at).is_some_and(is_phi) && *self.ahead(1) == Symbol::Caret && {
            let bracket = self.past(self.at + 2);
            *self.symbol(bracket) == Symbol::Open(Bracket::Round)
                && self.suits_totient(bracket)
                && self.name_at(bracket + 1).is_none_or(|name| &**name != "phi")
        }
    }

    /// Whether the subscript of `F^2_n` comes next. In the plain `x^k_1` and `x^a_(n)` it is the exponent's instead.
    fn sees_subscript_after_power(&self) -> bool {
        let mark = self.past(self.at + 1);
        let is_explicit =
            self.name_at(self.at + 1).is_some() && self.name_at(mark + 1).is_none() && !self.usage.is_latex;
        *self.symbol(mark) == Symbol::Underscore && !self.is_spaced(mark) && !is_explicit
    }

    /// The name `x_1`, if a numeral is below this letter and nothing makes the letter a sequence.
    pub(super) fn numbered(&mut self, name: &Name) -> Option<Name> {
        if *self.peek() != Symbol::Underscore {
            return None;
        }
        let end = self.past(self.at + 1);
        let (is_plain, label) = (!self.is_function(name), end - 1 - usize::from(end == self.at + 4));
        let numbered = match (self.numbered_at(self.at - 1), self.name_at(label)) {
            (Some((numbered, _)), _) if self.is_defined(&numbered) || (is_plain && !self.usage.is_sequence(name)) => {
                numbered
            }
            (None, _) if is_plain && end <= self.at + 4 && self.is_label(label) => {
                format!("{name}_{}", self.written(label).trim_start_matches('\\')).into()
            }
            // The component `v_x` is no term of a sequence.
            (None, Some(axis))
                if end <= self.at + 4
                    && *self.ahead(1) != Symbol::Open(Bracket::Round)
                    && matches!(&**axis, "x" | "y" | "z")
                    && is_plain
                    && !self.is_value(axis)
                    && !self.is_value(name) =>
            {
                format!("{name}_{axis}").into()
            }
            _ => return None,
        };
        self.at = end;
        Some(numbered)
    }

    /// Whether a subscript is a word that only tells one letter from another, as in `v_max` and `A_{\text{top}}`.
    fn is_label(&self, at: usize) -> bool {
        match self.symbol(at) {
            Symbol::Name(word) => !self.is_known(word),
            Symbol::Word => self.written(at).is_ascii(),
            symbol => matches!(symbol, Symbol::Builtin(Builtin::Plain(Function::Min | Function::Max))),
        }
    }

    /// The name `x_1` that a letter with a numeral below it would have, and the place after it.
    pub(super) fn numbered_at(&self, at: usize) -> Option<(Name, usize)> {
        let name = self.name_at(at).filter(|_| *self.symbol(at + 1) == Symbol::Underscore)?;
        let is_braced = *self.symbol(at + 2) == Symbol::Open(Bracket::Group) && self.past(at + 2) == at + 5;
        let number = self.symbol(at + 2 + usize::from(is_braced)).as_whole()?;
        Some((format!("{name}_{number}").into(), self.past(at + 2)))
    }

    /// Whether the bracket that comes next holds arguments rather than a factor.
    fn is_call(&mut self, name: &Name, is_word: bool) -> bool {
        let inside = self.inside(self.at);
        if self.is_function(name) {
            return !inside.has_statement;
        }
        if inside.has_statement || self.is_value(name) {
            return false;
        }
        let is_round = *self.peek() == Symbol::Open(Bracket::Round);
        let is_named = is_word && !name.ends_with(|last: char| last.is_ascii_digit());
        let is_usual = matches!(&**name, "f" | "g" | "O" | "o" | "Theta" | "Omega")
            || (matches!(&**name, "phi" | "psi" | "sigma" | "tau" | "mu") && !self.usage.alone.contains(name));
        let has_arguments =
            inside.has_comma && (is_round || !self.has_matrices && !matches!(self.ahead(1), Symbol::Open(_)));
        if has_arguments || is_named || (is_round && is_usual) {
            return true;
        }
        if !is_round
            || self.usage.alone.contains(name)
            || matches!(&**name, "i" | "j" | "k" | "l" | "m" | "n" | "x" | "y" | "z")
        {
            return false;
        }
        let is_at_variable = self.past(self.at) == self.at + 3
            && matches!(self.written(self.at + 1), "x" | "t" | "z")
            && !self.is_spaced(self.at);
        let is_call = self.usage.applied.contains(name) || &**name == "F" || (name.contains('_') && is_at_variable);
        if !is_call {
            self.assume(Convention::Product(name.clone()));
        }
        is_call
    }

    fn applied(&mut self, name: Name, start: usize) -> Result<Expr> {
        let arguments = self.bracketed(|parser| parser.separated(Self::expression))?;
        let is_real = |argument: &Expr| {
            ["x", "y", "z", "t", "s", "u", "v", "theta"].iter().any(|letter| argument.mentions(letter))
        };
        Ok(match (&*name, &arguments[..]) {
            _ if self.is_function(&name) => self.defined(name, arguments, start)?,
            ("O" | "o" | "Theta" | "Omega", _) => return Err(Topic::Asymptotics.at(self.since(start))),
            _ if is_greek(&name) => return Err(self.unknown_name(start)),
            ("C", [_, _]) => Expr::call(Function::Binomial, arguments),
            ("P", [from, chosen])
                if arguments.iter().all(|it| {
                    is_whole(it) && it.letters().iter().all(|letter| is_customary_integer(letter) || &**letter == "r")
                }) && !self.is_lone_side =>
            {
                self.assume(Convention::Permutations);
                selections(from.clone(), chosen.clone(), true)
            }
            ("F", [index]) if !is_real(index) && !self.usage.has_calculus => {
                self.assume(Convention::Fibonacci);
                Expr::call(Function::Fib, arguments)
            }
            _ => Expr::new(Node::Apply(name, arguments)),
        })
    }

    /// A use of a function that has, or will have, a definition.
    fn defined(&self, name: Name, arguments: Vec<Expr>, start: usize) -> Result<Expr> {
        let takes: Vec<_> = self.clauses_of(&name).iter().map(|clause| clause.patterns.len()).collect();
        match arguments.len() {
            given if takes.is_empty() || takes.contains(&given) => Ok(Expr::new(Node::Apply(name, arguments))),
            2 if &*name == "C" => Ok(Expr::call(Function::Binomial, arguments)),
            given => Err(ErrorKind::Arguments { name: name.to_string(), given }.at(self.since(start))),
        }
    }

    /// What follows `_`.
    pub(super) fn indices(&mut self) -> Result<Vec<Expr>> {
        self.expect(&Symbol::Underscore, "a subscript")?;
        if matches!(self.peek(), Symbol::Open(_)) {
            return self.bracketed(|parser| parser.separated(Self::expression));
        }
        let start = self.at;
        let index = self.single()?;
        let touches = |at: usize| !self.is_spaced(at) && !self.usage.is_latex;
        let is_loose = match self.peek() {
            Symbol::Plus | Symbol::Minus => {
                self.ahead(1).is_number() && touches(self.at + 1) && self.is_spaced(self.at + 2)
            }
            Symbol::Letter(_) => {
                index.as_number().is_some()
                    && matches!(self.written(self.at), "n" | "k")
                    && *self.ahead(1) != Symbol::Caret
            }
            _ => false,
        };
        if is_loose && touches(self.at) {
            self.at += if self.name_at(self.at).is_some() { 1 } else { 2 };
            return Err(self.ambiguous(start - 2, Hint::BracketSubscript));
        }
        Ok(vec![index])
    }

    fn subscripted(&mut self, name: Name, start: usize) -> Result<Expr> {
        if let Some(derivative) = self.subscripted_derivative(&name)? {
            return Ok(derivative);
        }
        let indices = self.indices()?;
        // `T_n(x)` is a function with an index, or else a product: nothing says which.
        let holds_one = *self.peek() == Symbol::Open(Bracket::Round)
            && self.past(self.at) == self.at + 3
            && !self.is_spaced(self.at);
        let has_arguments = *self.peek() == Symbol::Open(Bracket::Round) && self.inside(self.at).has_comma;
        if *self.peek() == Symbol::Prime
            || has_arguments
            || (holds_one && matches!(self.written(self.at + 1), "x" | "t" | "z"))
            || (*self.peek() == Symbol::Open(Bracket::Round) && self.takes_more(&name, indices.len()))
        {
            return self.indexed_function(name, indices, start);
        }
        if *self.peek() == Symbol::Caret && !self.is_function(&name) && indices.len() == 1 {
            let is_order = &*name == "H"
                && *self.ahead(1) == Symbol::Open(Bracket::Group)
                && *self.ahead(2) == Symbol::Open(Bracket::Round);
            if is_order || (&*name == "C" && !self.takes_other(Ambiguity::Combinations, start)) {
                self.at += 1;
                let upper = self.argument()?;
                return Ok(self.doubly_indexed(is_order, indices.into_iter().chain([upper])));
            }
        }
        self.sequence(name, indices, start)
    }

    /// Whether a name is defined with more arguments than these.
    fn takes_more(&self, name: &str, given: usize) -> bool {
        self.clauses_of(name).first().is_some_and(|clause| clause.patterns.len() > given)
    }

    /// `P_n(x)`, as a function of its index and its argument. Its derivative is not read.
    fn indexed_function(&mut self, name: Name, mut arguments: Vec<Expr>, start: usize) -> Result<Expr> {
        if *self.peek() == Symbol::Prime {
            return Err(ErrorKind::UnknownDerivative(self.excerpt_since(start)).at(self.since(start)));
        }
        if self.clauses_of(&name).iter().any(|clause| clause.patterns.len() == arguments.len()) {
            return self.sequence(name, arguments, start);
        }
        if !self.is_function(&name) {
            return Err(ErrorKind::unknown_name(&name, true, self.since(start)));
        }
        arguments.extend(self.bracketed(|parser| parser.separated(Self::expression))?);
        self.defined(name, arguments, start)
    }

    /// `F^2_n` and `C^k_n`.
    fn raised_then_subscripted(&mut self, name: Name, start: usize) -> Result<Expr> {
        self.at += 1;
        let upper = self.argument()?;
        let indices = self.indices()?;
        if &*name == "C" && indices.len() == 1 && !self.is_function(&name) {
            // Which index is the larger number differs from country to country.
            let mut pair: Vec<_> = indices.into_iter().chain([upper]).collect();
            if self.takes_other(Ambiguity::Combinations, start) {
                pair.reverse();
            }
            return Ok(self.doubly_indexed(false, pair));
        }
        Ok(self.sequence(name, indices, start)?.pow(&upper))
    }

    fn doubly_indexed(&mut self, is_harmonic: bool, indices: impl IntoIterator<Item = Expr>) -> Expr {
        self.assume(if is_harmonic { Convention::Harmonic } else { Convention::Combinations });
        Expr::call(if is_harmonic { Function::Harmonic } else { Function::Binomial }, indices)
    }

    fn sequence(&mut self, name: Name, indices: Vec<Expr>, start: usize) -> Result<Expr> {
        let term = match customary(&name) {
            _ if self.is_function(&name) => self.defined(name, indices, start)?,
            Some((function, convention)) if indices.len() == 1 => {
                self.assume(convention);
                Expr::call(function, indices)
            }
            _ => Expr::new(Node::Apply(name, indices)),
        };
        Ok(term.with_look(Look::Subscript))
    }

    /// `ⁿCᵣ` and `{}_nC_r`.
    pub(super) fn sees_raised_combination(&self) -> bool {
        let letter = self.past(self.at + 1);
        matches!(self.written(letter), "C" | "P") && *self.symbol(letter + 1) == Symbol::Underscore
    }

    pub(super) fn raised_combination(&mut self) -> Result<Expr> {
        self.at += 1;
        let top = self.argument()?;
        let is_ordered = self.written(self.at) == "P";
        self.at += 2;
        Ok(selections(top, self.argument()?, is_ordered))
    }

    /// The `C` of `5C2`, `nCr` or `(n+1)C2`.
    pub(super) fn sees_infix_combination(&self, start: usize) -> bool {
        let name = self.written(self.at);
        let is_tight = !self.is_spaced(self.at) && !self.is_spaced(self.at + 1);
        let chooses = match self.ahead(1) {
            Symbol::Number(_) | Symbol::Letter(_) => true,
            Symbol::Open(Bracket::Round) => {
                name == "C" && !self.inside(self.at + 1).has_comma && !self.symbol(start).is_number()
            }
            _ => false,
        };
        let is_plain_top = self.symbol(start).is_number() || matches!(self.written(start), "n" | "m" | "N" | "(");
        matches!(name, "C" | "P")
            && is_tight
            && chooses
            && is_plain_top
            && !self.is_function(name)
            && !self.is_value(name)
    }

    pub(super) fn infix_combination(&mut self, top: Expr) -> Result<Expr> {
        let is_ordered = self.written(self.at) == "P";
        self.at += 1;
        self.assume(Convention::Combinations);
        Ok(selections(top, self.argument()?, is_ordered))
    }
}

/// The number of ways to choose some things, in order or not.
pub(super) fn selections(from: Expr, chosen: Expr, is_ordered: bool) -> Expr {
    let unordered = Expr::call(Function::Binomial, [from, chosen.clone()]);
    if is_ordered { unordered * chosen.factorial() } else { unordered }
}

/// The sequence that a letter with a subscript usually stands for.
fn customary(name: &str) -> Option<(Function, Convention)> {
    match name {
        "F" => Some((Function::Fib, Convention::Fibonacci)),
        "L" => Some((Function::Lucas, Convention::Lucas)),
        "H" => Some((Function::Harmonic, Convention::Harmonic)),
        "C" => Some((Function::Catalan, Convention::Catalan)),
        _ => None,
    }
}
