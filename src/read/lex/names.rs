//! Sorts runs of letters into words (`for`), functions (`sin`), names (`total`, `x1`) and products (`ar`, `2x3`).

use std::cell::LazyCell;
use std::collections::BTreeSet;

use super::token::Setting;
use super::vocabulary::{
    is_also_a_product, is_doubtful_word, is_greek, is_sentence_word, is_unit, meaning, nearest, topic,
};
use super::{Bracket, Opening, Symbol, Token};
use crate::read::error::excerpt;
use crate::read::{ErrorKind, Hint, ReadError, Result, Span};

/// No name is longer, so no look at a name costs more.
const LONGEST_NAME: usize = 100;

/// The name of the form `[A-Za-z]\w*` that starts the text.
pub fn identifier(text: &str) -> &str {
    let length =
        text.bytes().take(LONGEST_NAME).take_while(|byte| byte.is_ascii_alphanumeric() || *byte == b'_').count();
    &text[..length]
}

/// The names that the text defines with `let`, binds in a sum or a count, or calls integer or real.
pub fn declared(text: &str, opening: Opening) -> BTreeSet<&str> {
    let mut found = BTreeSet::new();
    let (mut at, mut counted_until) = (0, 0);
    while let Some(offset) = text[at..].find(|character: char| character.is_ascii_alphabetic()) {
        let name = identifier(&text[at + offset..]);
        let before = text[..at + offset].trim_end();
        at += offset + name.len();
        let after = text[at..].trim_start();
        let near = || after.bytes().take(2 * LONGEST_NAME);
        if name == "count" && after.starts_with('(') {
            counted_until = near().position(|byte| byte == b':').map_or(0, |colon| at + colon + 1);
            continue;
        }
        if name.len() == 1 && !matches!(name, "e" | "E" | "I" | "x") {
            continue;
        }
        let follows_let = ["let", "Let", "soit", "Soit"].iter().any(|word| before.ends_with(word));
        let is_head = (follows_let || (opening == Opening::Definitions && before.is_empty() && name.len() > 2))
            && (after.starts_with(['(', '=']) || after.starts_with(":="));
        let stem = name.split('_').next().unwrap_or(name);
        let is_subscripted = stem != name && (stem.len() == 1 || is_greek(stem));
        let has_range = || near().take_while(|byte| *byte != b',').filter(|byte| *byte == b'.').count() == 2;
        let is_index = after.starts_with('=')
            && ((before.ends_with(',') && has_range()) || (name == "e" && before.ends_with("_{")));
        let has_kind = matches!(identifier(after), "integer" | "real" | "complex") && !is_doubtful_word(name);
        let is_reserved = || is_sentence_word(name) || meaning(name).is_some();
        let is_free_to_define = || !matches!(name, "sum" | "prod" | "count" | "let" | "for" | "inf" | "pi");
        if (is_head && !is_subscripted && is_free_to_define())
            || ((is_index || has_kind || at <= counted_until) && !before.ends_with('\\') && !is_reserved())
        {
            found.insert(name);
        }
    }
    found
}

/// Replaces every [`Symbol::Run`].
pub fn resolve(text: &str, mut tokens: Vec<Token>, is_tex: bool) -> Result<Vec<Token>> {
    mark_times(text, &mut tokens, is_tex)?;
    let is_single =
        |token: &&Token| matches!(token.symbol, Symbol::Run(_) | Symbol::Letter(_)) && token.span.len() == 1;
    let alone = tokens.iter().enumerate().filter(|(at, token)| is_single(token) && numbered(&tokens, *at).is_none());
    let runs = tokens
        .iter()
        .filter(|token| token.symbol == Symbol::Run(Setting::Maths))
        .map(|token| &text[token.span.clone()]);
    let runs = runs.filter(|run| run.len() > 1 && meaning(run).is_none() && !is_sentence_word(run));
    let beside_functions = runs.clone().filter_map(|run| with_functions(run, false)).flatten();
    let products = runs.filter(|run| looks_like_product(run)).chain(beside_functions.filter(|piece| piece.len() == 1));
    let is_before_bracket =
        |at: usize| tokens.get(at + 1).is_some_and(|next| next.symbol == Symbol::Open(Bracket::Round));
    let unapplied = tokens.iter().enumerate().filter(|(at, token)| is_single(token) || !is_before_bracket(*at));
    let unapplied = unapplied.filter(|(_, token)| matches!(token.symbol, Symbol::Run(_) | Symbol::Letter(_)));
    let unapplied = unapplied.map(|(_, token)| &text[token.span.clone()]);
    let factors = unapplied.filter(|run| run.len() == 1 || (meaning(run).is_none() && !is_sentence_word(run)));
    let sorter = Sorter {
        as_factors: letters_of(factors),
        in_products: letters_of(products),
        text,
        tokens: &tokens,
        alone: letters_of(alone.map(|(_, token)| &text[token.span.clone()])),
        is_program: ["**", "==", "Sum(", "Sum[", "Eq("].iter().any(|mark| text.contains(mark)),
    };
    let mut resolved = Vec::with_capacity(tokens.len());
    let mut at = 0;
    while let Some(token) = tokens.get(at) {
        at += match token.symbol {
            Symbol::Run(setting) => sorter.sort(at, setting, &mut resolved)?,
            _ => {
                resolved.push(token.clone());
                1
            }
        };
    }
    with_increments(resolved)
}

/// Makes one letter, `Delta_x`, of each `Δx`.
fn with_increments(tokens: Vec<Token>) -> Result<Vec<Token>> {
    let is_delta = |token: &Token| matches!(&token.symbol, Symbol::Letter(name) if &**name == "Delta");
    if !tokens.iter().any(is_delta) {
        return Ok(tokens);
    }
    let mut joined: Vec<Token> = Vec::with_capacity(tokens.len());
    for token in tokens {
        let delta = match &joined[..] {
            [.., delta, mark] if is_delta(delta) && mark.symbol == Symbol::Underscore => Some(joined.len() - 2),
            [.., delta] if is_delta(delta) => Some(joined.len() - 1),
            _ => None,
        };
        match (&token.symbol, delta) {
            (Symbol::Letter(name), Some(at)) if !is_delta(&token) => {
                let span = joined[at].span.start..token.span.end;
                joined[at] =
                    Token { symbol: Symbol::Letter(format!("Delta_{name}").into()), span, spaced: joined[at].spaced };
                joined.truncate(at + 1);
            }
            (Symbol::Open(Bracket::Round) | Symbol::Number(_), Some(at)) if at + 1 == joined.len() => {
                let error = ErrorKind::Ambiguous("Δ".into()).at(joined[at].span.start..token.span.end);
                return Err(error.hint(Hint::DifferenceOrProduct));
            }
            _ => joined.push(token),
        }
    }
    Ok(joined)
}

/// The numeral that is joined to a letter in a name such as `x1`. In `n2^n` and `\frac n2` it stands apart.
fn numbered(tokens: &[Token], at: usize) -> Option<&Token> {
    let symbol = |at: usize| tokens.get(at).map_or(&Symbol::End, |token| &token.symbol);
    let number = tokens.get(at + 1).filter(|next| next.symbol.as_whole().is_some() && !next.spaced)?;
    let before = symbol(at.wrapping_sub(1));
    let is_argument = matches!(before, Symbol::Caret | Symbol::Underscore | Symbol::Frac | Symbol::Binom);
    let is_base = *symbol(at + 2) == Symbol::Caret && !symbol(at + 3).is_number();
    (!is_argument && !is_base).then_some(number)
}

/// Turns the `x` of `2x3` and of `n x (n+1)` into a sign.
fn mark_times(text: &str, tokens: &mut [Token], is_tex: bool) -> Result<()> {
    let written = |token: &Token| &text[token.span.clone()];
    let is_latex = is_tex || text.contains('\\');
    let is_run = |token: &Token| matches!(token.symbol, Symbol::Run(_));
    let is_word =
        |token: &Token| is_run(token) && (is_sentence_word(written(token)) || is_doubtful_word(written(token)));
    let (mut between_numerals, mut between_operands, mut is_a_letter) = (Vec::new(), Vec::new(), false);
    for (at, token) in tokens.iter().enumerate().filter(|(_, token)| is_run(token)) {
        let neighbours = tokens.get(at.wrapping_sub(1)).zip(tokens.get(at + 1));
        let neighbours = neighbours.filter(|(left, right)| {
            let is_function = is_run(left) && meaning(written(left)).is_some_and(|symbol| !symbol.ends_operand());
            let is_sign = is_run(right) && meaning(written(right)).is_some_and(|symbol| !symbol.starts_operand());
            let are_operands = left.symbol.ends_operand() && right.symbol.starts_operand() && !is_function && !is_sign;
            are_operands && token.spaced == right.spaced && !is_word(left) && !is_word(right)
        });
        match (written(token), neighbours) {
            ("x" | "X", Some((left, right))) if left.symbol.is_number() && right.symbol.is_number() => {
                between_numerals.push(at)
            }
            ("x", Some((left, right))) if !is_latex && (token.spaced || is_tight_product(left, right)) => {
                between_operands.push(at);
            }
            (run, _) => is_a_letter |= run.len() <= 3 && run.contains('x') && meaning(run).is_none(),
        }
    }
    if is_a_letter && let Some(&at) = between_numerals.iter().find(|at| !tokens[**at].spaced) {
        let span = tokens[at - 1].span.start..tokens[at + 1].span.end;
        let error = ErrorKind::Ambiguous(excerpt(&text[span.clone()])).at(span);
        return Err(error.hint(Hint::TimesOrLetter));
    }
    between_operands.retain(|_| !is_a_letter);
    for at in between_numerals.into_iter().chain(between_operands) {
        tokens[at].symbol = Symbol::Times;
    }
    Ok(())
}

fn is_tight_product(left: &Token, right: &Token) -> bool {
    right.symbol.is_number()
        || (left.symbol == Symbol::Close(Bracket::Round) && right.symbol == Symbol::Open(Bracket::Round))
}

/// Found only when asked for, which most formulas never do.
type Letters<'a> = LazyCell<BTreeSet<char>, Box<dyn FnOnce() -> BTreeSet<char> + 'a>>;

fn letters_of<'a>(runs: impl Iterator<Item = &'a str> + 'a) -> Letters<'a> {
    LazyCell::new(Box::new(|| runs.flat_map(str::chars).collect()))
}

struct Sorter<'a> {
    text: &'a str,
    tokens: &'a [Token],
    /// The letters that stand alone somewhere.
    alone: Letters<'a>,
    /// The letters of the runs that are plainly products.
    in_products: Letters<'a>,
    /// The letters that are factors beyond doubt: they stand somewhere that the name of a function could not.
    as_factors: Letters<'a>,
    /// Whether the text is for SymPy or Wolfram, where `E` and `I` are constants.
    is_program: bool,
}

impl Sorter<'_> {
    fn run(&self, at: usize) -> Option<&str> {
        self.tokens
            .get(at)
            .filter(|token| matches!(token.symbol, Symbol::Run(_)))
            .map(|token| &self.text[token.span.clone()])
    }

    /// Adds the tokens for the run at this place, and says how many tokens it used.
    fn sort(&self, at: usize, setting: Setting, out: &mut Vec<Token>) -> Result<usize> {
        let token = &self.tokens[at];
        let run = &self.text[token.span.clone()];
        let next = self.tokens.get(at + 1).map_or(&Symbol::End, |next| &next.symbol);
        let is_beside_word = || {
            let mut neighbours = [at.wrapping_sub(1), at + 1].into_iter().filter_map(|at| self.run(at));
            neighbours.any(|word| is_sentence_word(word) || matches!(word, "a" | "sum" | "somme" | "an"))
                || (run == "as"
                    && (*self.symbol(at + 2) == Symbol::Arrow
                        || matches!(self.run(at + 2), Some("approaches" | "tends"))))
        };
        let symbol = if run.len() == 1 {
            if let Some(number) = numbered(self.tokens, at).filter(|_| !self.is_combination(at)) {
                out.push(self.numbered_name(token, number)?);
                return Ok(2);
            }
            match run {
                "E" if self.is_program => Symbol::E,
                "I" if self.is_program => Symbol::Letter("i".into()),
                _ => letter(run, next),
            }
        } else if matches!(run, "or" | "ou") && matches!(self.run(at + 1), Some("equal" | "égal" | "nul")) {
            Symbol::Word
        } else if run == "xx" && !self.symbol(at.wrapping_sub(1)).ends_operand() {
            let start = token.span.start;
            let half = |at: usize| Token {
                symbol: Symbol::Letter("x".into()),
                span: at..at + 1,
                spaced: token.spaced && at == start,
            };
            out.extend([half(start), half(start + 1)]);
            return Ok(1);
        } else if let Some(symbol) = meaning(run).filter(|_| !is_also_a_product(run) || self.is_applied(at, setting)) {
            symbol
        } else if run == "converges" && self.run(at + 1) == Some("to") {
            Symbol::Word
        } else if is_unit(run) && token.spaced && self.symbol(at.wrapping_sub(1)).is_number() {
            Symbol::Name(run.into())
        } else if let Some(topic) = topic(run) {
            return Err(topic.at(token.span.clone()));
        } else if matches!(run, "squares" | "cubes") && matches!(next, Symbol::Open(_)) {
            Symbol::Name(run.into())
        } else if (is_sentence_word(run) && !(run == "in" && self.opens_exponent(at)))
            || !run.is_ascii()
            || (is_doubtful_word(run) && is_beside_word())
        {
            Symbol::Word
        } else if let Some(pieces) = self.pieces(at, run).filter(|_| setting == Setting::Maths) {
            let mut start = token.span.start;
            for (position, piece) in pieces.iter().enumerate() {
                let after = if position + 1 == pieces.len() { next } else { &Symbol::End };
                let symbol = meaning(piece).unwrap_or_else(|| letter(piece, after));
                out.push(Token { symbol, span: start..start + piece.len(), spaced: token.spaced && position == 0 });
                start += piece.len();
            }
            return Ok(1);
        } else if run.len() < LONGEST_NAME {
            Symbol::Name(run.into())
        } else {
            Symbol::Word
        };
        out.push(Token { symbol, ..token.clone() });
        Ok(1)
    }

    fn symbol(&self, at: usize) -> &Symbol {
        self.tokens.get(at).map_or(&Symbol::End, |token| &token.symbol)
    }

    /// Whether a short name such as `re` or `ch` is used here as a function.
    fn is_applied(&self, at: usize, setting: Setting) -> bool {
        let run = self.run(at).unwrap_or_default();
        let is_spaced = self.tokens.get(at + 1).is_some_and(|next| next.spaced && next.symbol.starts_operand());
        let is_unfamiliar = !run.chars().any(|letter| self.alone.contains(&letter));
        match self.symbol(at + 1) {
            _ if setting == Setting::Text => true,
            Symbol::Open(_) => {
                !matches!(run, "sh" | "ch" | "th" | "tg" | "tr")
                    || !run.chars().all(|letter| self.alone.contains(&letter))
            }
            _ => {
                is_spaced && (matches!(run, "Re" | "Im") || (is_unfamiliar && matches!(run, "sh" | "ch" | "tg" | "tr")))
            }
        }
    }

    fn opens_exponent(&self, at: usize) -> bool {
        let bracket = at.wrapping_sub(if *self.symbol(at.wrapping_sub(1)) == Symbol::Minus { 2 } else { 1 });
        matches!(self.symbol(bracket), Symbol::Open(_)) && *self.symbol(bracket.wrapping_sub(1)) == Symbol::Caret
    }

    fn follows_coefficient(&self, at: usize) -> bool {
        self.symbol(at.wrapping_sub(1)).is_number() && !self.tokens[at].spaced
    }

    /// Whether letters before a bracket look like an unknown function, as in `Ai(0)`, and not like the `ab(a + b)`.
    fn may_be_function(&self, at: usize, run: &str) -> bool {
        if *self.symbol(at + 1) != Symbol::Open(Bracket::Round)
            || run.ends_with(['f', 'g', 'C'])
            || (run.len() == 2 && run.starts_with('d'))
        {
            return false;
        }
        let inside = || {
            (at + 2..at + 30)
                .map(|at| self.symbol(at))
                .take_while(|symbol| !matches!(symbol, Symbol::Close(_) | Symbol::Open(_)))
        };
        let is_sum = inside().skip(1).any(|symbol| matches!(symbol, Symbol::Plus | Symbol::Minus));
        let unseen = run.chars().filter(|letter| !self.as_factors.contains(letter)).count();
        let is_plain_product = self.follows_coefficient(at)
            || is_alphabetical(run.as_bytes())
            || run.contains('x')
            || run.chars().all(|letter| "abekmnyz".contains(letter));
        inside().any(|symbol| *symbol == Symbol::Comma)
            || (!is_plain_product && if run.len() == 2 { unseen == 2 && !is_sum } else { unseen > 0 })
    }

    /// The `C` of `5C2`.
    fn is_combination(&self, at: usize) -> bool {
        let before = self.tokens.get(at.wrapping_sub(1));
        matches!(self.run(at), Some("C" | "P"))
            && !self.tokens[at].spaced
            && before.is_some_and(|left| left.symbol.ends_operand())
    }

    fn numbered_name(&self, letter: &Token, number: &Token) -> Result<Token> {
        let span = letter.span.start..number.span.end;
        let (name, digits) = (&self.text[letter.span.clone()], excerpt(&self.text[number.span.clone()]));
        let is_order = name == "d" && self.text.contains("/d");
        if is_order
            || name.chars().any(|letter| self.alone.contains(&letter))
            || !digits.bytes().all(|byte| byte.is_ascii_digit())
        {
            // A power loses its place when text is copied from a PDF.
            let error = ErrorKind::Ambiguous(format!("{name}{digits}")).at(span);
            return Err(error.hint(Hint::PlaceDigits { name: name.into(), digits }));
        }
        Ok(Token { symbol: Symbol::Name(format!("{name}{digits}").into()), span, spaced: letter.spaced })
    }

    /// The letters and functions that a run is the product of, unless it looks like a word.
    fn pieces<'r>(&self, at: usize, run: &'r str) -> Option<Vec<&'r str>> {
        let next = self.symbol(at + 1);
        let is_familiar = run.len() <= 6
            && run.chars().all(|letter| self.alone.contains(&letter) || self.in_products.contains(&letter));
        // No word stands as in `e^(ikx)`, `2aut` or `xye^x`.
        let is_set_as_product = run.len() <= 3
            && (self.opens_exponent(at)
                || self.follows_coefficient(at)
                || (run.ends_with('e') && *next == Symbol::Caret));
        let is_product =
            (is_familiar || is_set_as_product || looks_like_product(run)) && !self.may_be_function(at, run);
        let letters = || (0..run.len()).map(|at| &run[at..=at]).collect();
        let pieces = with_functions(run, matches!(next, Symbol::Open(_))).or_else(|| is_product.then(letters))?;
        // In `cost = 7` and `ans = 5` no letter of the word stands anywhere else.
        let is_heading =
            at == 0 && run.len() > 2 && next.is_relation() && !is_alphabetical(run.as_bytes()) && !run.contains('x');
        let recurs =
            |letter: &&str| self.tokens[1..].iter().any(|token| self.text[token.span.clone()].contains(letter));
        let mut own = pieces.iter().filter(|piece| piece.len() == 1).peekable();
        let is_word = is_heading && own.peek().is_some() && !own.any(recurs);
        (!is_word).then_some(pieces)
    }
}

/// `sinxcosx` or `nlogn`: functions, with no more than one letter between them.
fn with_functions(run: &str, is_before_bracket: bool) -> Option<Vec<&str>> {
    const FUNCTIONS: [&str; 17] = [
        "sqrt", "sinh", "cosh", "tanh", "sin", "cos", "tan", "sec", "csc", "cot", "arcsin", "arccos", "arctan", "log",
        "ln", "pi", "theta",
    ];
    // `asinx` may be arcsin x, and `sinc(x)` is another function.
    if ["asin", "acos", "atan"].iter().any(|inverse| run.starts_with(inverse))
        || run.len() >= LONGEST_NAME
        || !run.is_ascii()
    {
        return None;
    }
    let (mut pieces, mut rest) = (Vec::<&str>::new(), run);
    while !rest.is_empty() {
        let length =
            FUNCTIONS.iter().find(|function| rest.starts_with(**function)).map_or(1, |function| function.len());
        if length == 1 && pieces.last().is_some_and(|last| last.len() == 1) {
            return None;
        }
        pieces.push(&rest[..length]);
        rest = &rest[length..];
    }
    let is_other_function =
        is_before_bracket && matches!(pieces[..], [function, last] if function.len() > 2 && last.len() == 1);
    (!is_other_function).then_some(pieces)
}

/// Whether letters in a row are too few, too short of vowels, or too alphabetical to be a word.
fn looks_like_product(run: &str) -> bool {
    match run.as_bytes() {
        b"LHS" | b"RHS" | b"lhs" | b"rhs" => false,
        bytes if is_alphabetical(bytes) => true,
        [_, _] => !run.contains('o'),
        [_, middle, _] => !run.contains(['e', 'i', 'o', 'u']) && *middle != b'a',
        _ => false,
    }
}

fn is_alphabetical(run: &[u8]) -> bool {
    run.windows(2).all(|pair| pair[0].wrapping_add(1) == pair[1])
}

fn letter(name: &str, next: &Symbol) -> Symbol {
    if name == "e" && *next != Symbol::Underscore { Symbol::E } else { Symbol::Letter(name.into()) }
}

impl ErrorKind {
    pub(in crate::read) fn unknown_name(name: &str, is_applied: bool, span: Span) -> ReadError {
        let hint = if is_applied { Hint::DefineFunction(excerpt(name)) } else { Hint::DeclareLetter(excerpt(name)) };
        Self::UnknownName { name: excerpt(name), is_applied }.at(span).hint(hint).suggesting(nearest(name))
    }
}
