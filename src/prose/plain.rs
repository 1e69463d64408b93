//! Finds formulas among words, where nothing marks their ends.

use super::stacked;
use super::stream::{Dialect, Stream};
use super::words::is_name;
use crate::prose::traced::{Span, Traced};
use crate::read::{WordClass, is_short_word, word_class};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Class {
    Number,
    Letters,
    Function,
    /// `√`, `Σ`
    Prefix,
    /// `!`, `²`
    Suffix,
    Operator,
    Relation,
    Dots,
    Open,
    Close,
    Comma,
    Word,
    /// Punctuation, a tab or any other end to a formula.
    Stop,
}

struct Token {
    class: Class,
    span: Span,
    /// The blanks before it, and whether a line ends among them.
    gap: usize,
    starts_line: bool,
}

impl Class {
    pub(super) fn ends_operand(self) -> bool {
        matches!(self, Self::Number | Self::Letters | Self::Suffix | Self::Close)
    }

    pub(super) fn starts_operand(self) -> bool {
        matches!(self, Self::Number | Self::Letters | Self::Function | Self::Prefix | Self::Open)
    }

    pub(super) fn joins(self) -> bool {
        matches!(self, Self::Operator | Self::Relation)
    }
}

pub fn read(stream: &mut Stream, text: &Traced) {
    let text = stacked::flattened(text);
    let finder = Finder { tokens: tokens(&text), text: &text };
    let (mut copied, mut at) = (0, 0);
    while at < finder.tokens.len() {
        let end = finder.run_end(at);
        if let Some((span, dialect)) = finder.formula(at..end).filter(|(span, _)| span.start >= copied) {
            stream.words(&text[copied..span.start]);
            copied = span.end;
            stream.maths(text.part(span), dialect, false);
        }
        at = end.max(at + 1);
    }
    stream.words(&text[copied..]);
}

fn is_blank(character: char) -> bool {
    (character.is_whitespace() && character != '\t')
        || matches!(character, '\u{200b}'..='\u{200d}' | '\u{2060}' | '\u{feff}' | '\u{ad}')
}

pub(super) fn class_of(character: char) -> Class {
    match character {
        '0'..='9' | '½' | '¼' | '¾' | '⅓' | '⅔' | '∞' => Class::Number,
        '!' | '%' | '°' | '′' | '²' | '³' | '¹' | 'ʰ'..='ʸ' | 'ˡ'..='ˣ' | 'ᴬ'..='ᵪ' | 'ᶜ'..='ᶻ' | '⁰'..='ₜ' | 'ⱼ' => {
            Class::Suffix
        }
        '√' | '∛' | 'Σ' | '∑' | 'Π' | '∏' | '∫' => Class::Prefix,
        '=' | '<' | '>' | '≤' | '≥' | '≠' | '≈' | '≡' | '⩽' | '⩾' | '∈' | '∣' | '＝' => {
            Class::Relation
        }
        '+'
        | '-'
        | '*'
        | '/'
        | '^'
        | '_'
        | '×'
        | '÷'
        | '·'
        | '⋅'
        | '∙'
        | '∗'
        | '⁄'
        | '∕'
        | '−'
        | '‐'..='―'
        | '±'
        | '|' => Class::Operator,
        '…' | '⋯' => Class::Dots,
        '(' | '[' | '{' | '⌊' | '⌈' => Class::Open,
        ')' | ']' | '}' | '⌋' | '⌉' => Class::Close,
        ',' => Class::Comma,
        '\u{2e80}'..='\u{ffff}' => Class::Stop,
        _ if character.is_alphabetic() => Class::Letters,
        _ => Class::Stop,
    }
}

fn tokens(text: &str) -> Vec<Token> {
    let (mut tokens, mut at) = (Vec::new(), 0);
    loop {
        let rest = text[at..].trim_start_matches(is_blank);
        let (blanks, start) = (&text[at..text.len() - rest.len()], text.len() - rest.len());
        let Some(first) = rest.chars().next() else { break };
        let until = |is_end: &dyn Fn(char) -> bool| rest.find(is_end).unwrap_or(rest.len());
        let (class, length) = match class_of(first) {
            _ if rest.starts_with("..") => (Class::Dots, until(&|it| it != '.')),
            _ if rest.starts_with(". . .") => (Class::Dots, 5),
            _ if rest.starts_with("!=") && !blanks.is_empty() => (Class::Relation, 2),
            Class::Number if first.is_ascii_digit() => (Class::Number, numeral_length(rest)),
            Class::Letters => (Class::Letters, until(&|it| class_of(it) != Class::Letters && !"'’".contains(it))),
            class => (class, first.len_utf8()),
        };
        at = start + length;
        let gap = blanks.chars().filter(|it| it.is_whitespace()).count();
        tokens.push(Token { class, span: start..at, gap, starts_line: tokens.is_empty() || blanks.contains('\n') });
    }
    for position in 0..tokens.len() {
        if tokens[position].class == Class::Letters {
            tokens[position].class = sort_letters(text, &tokens, position);
        }
    }
    tokens
}

pub(super) fn numeral_length(text: &str) -> usize {
    let bytes = text.as_bytes();
    let is_digit = |at: usize| bytes.get(at).is_some_and(u8::is_ascii_digit);
    (0..bytes.len())
        .find(|at| !(is_digit(*at) || (b".,".contains(&bytes[*at]) && is_digit(at + 1))))
        .unwrap_or(bytes.len())
}

/// Whether a run of letters is a word, a function or a product.
fn sort_letters(text: &str, tokens: &[Token], position: usize) -> Class {
    let (token, before, after) = (&tokens[position], tokens.get(position.wrapping_sub(1)), tokens.get(position + 1));
    let word = &text[token.span.clone()];
    let is_sign =
        |other: &Token| other.class.joins() && !matches!(&text[other.span.clone()], "-" | "–" | "—" | "*" | "_" | "/");
    let beside_sign =
        before.is_some_and(is_sign) || after.is_some_and(|next| is_sign(next) || next.class == Class::Suffix);
    let is_called = after.is_some_and(|next| next.gap == 0 && text[next.span.clone()].starts_with(['(', '[', '_']));
    let is_spaced_minus = |other: &Token| other.class == Class::Operator && other.gap > 0;
    let class = word_class(word);
    match word.chars().count() {
        1 => Class::Letters,
        _ if class == Some(WordClass::Constant) && word.len() < 4 => Class::Letters,
        _ if class == Some(WordClass::Greek) && (beside_sign || is_called) => Class::Letters,
        _ if matches!(word, "mod" | "choose") => Class::Operator,
        _ if class == Some(WordClass::Function) && (is_called || is_name(word)) => Class::Function,
        2 if !is_short_word(word) && (beside_sign || is_called || before.is_some_and(is_spaced_minus)) => {
            Class::Letters
        }
        _ => Class::Word,
    }
}

struct Finder<'a> {
    text: &'a str,
    tokens: Vec<Token>,
}

impl Finder<'_> {
    fn written(&self, at: usize) -> &str {
        self.tokens.get(at).map_or("", |token| &self.text[token.span.clone()])
    }

    fn class(&self, at: usize) -> Class {
        self.tokens.get(at).map_or(Class::Stop, |token| token.class)
    }

    /// The end of the longest run of tokens from `start` that could be one formula.
    fn run_end(&self, start: usize) -> usize {
        let (mut depth, mut has_relation) = (0_usize, false);
        for (at, token) in self.tokens.iter().enumerate().skip(start) {
            let is_new = at > start && depth == 0 && self.starts_afresh(at, has_relation);
            match token.class {
                _ if is_new => return at,
                Class::Stop if depth > 0 && self.written(at) == ":" => {}
                Class::Word | Class::Stop => return at,
                Class::Comma | Class::Close if depth == 0 => return at,
                Class::Open => depth += 1,
                Class::Close => depth -= 1,
                Class::Relation => has_relation = true,
                _ => {}
            }
        }
        self.tokens.len()
    }

    /// Whether a token begins something new, though it could go on from the one before.
    fn starts_afresh(&self, at: usize, has_relation: bool) -> bool {
        let token = &self.tokens[at];
        if token.starts_line && token.class == Class::Operator && !self.class(at - 1).joins() {
            let mut line = self.tokens[at + 1..].iter().take_while(|next| !next.starts_line);
            let is_bullet = matches!(self.written(at), "-" | "*") && token.gap <= 2;
            return (has_relation || is_bullet) && line.any(|next| next.class == Class::Relation);
        }
        if token.gap == 0 || !self.class(at - 1).ends_operand() || !token.class.starts_operand() {
            return false;
        }
        let is_word = |at: usize| matches!(self.written(at), "a" | "A" | "I" | "à");
        let is_digit_group = self.class(at - 1) == Class::Number
            && self.written(at).split(['.', ',']).next().is_some_and(|it| it.len() == 3);
        let is_times = |at: usize| self.written(at) == "x";
        match token.class {
            _ if token.starts_line => true,
            _ if is_times(at) || is_times(at - 1) => false,
            _ if token.gap > 1 || is_word(at) || is_word(at - 1) => true,
            Class::Number => !is_digit_group,
            _ => false,
        }
    }

    /// The formula in a run, less the punctuation around it.
    fn formula(&self, run: Span) -> Option<(Span, Dialect)> {
        let Span { mut start, mut end } = self.balanced(run.clone());
        let mut is_cut = false;
        while start < end && (self.class(start) == Class::Dots || self.class(start) == Class::Operator) {
            let is_sign = matches!(self.written(start), "-" | "−" | "–" | "|")
                && self.tokens.get(start + 1).is_some_and(|next| next.gap == 0);
            let follows_word = start > 0 && self.tokens[start].gap == 0 && self.class(start - 1) == Class::Word;
            is_cut |= follows_word;
            if is_sign {
                break;
            }
            let is_bullet = self.tokens[start].starts_line && matches!(self.written(start), "+" | "*");
            is_cut |= !is_bullet && !self.is_emphasis(start);
            start += 1;
        }
        while start < end && self.dangles(end - 1) {
            is_cut |= self.class(end - 1) != Class::Dots && !self.is_emphasis(end - 1);
            end -= 1;
        }
        let tokens = self.tokens.get(start..end)?;
        if tokens.len() < 2 || !tokens.iter().any(|token| token.class.joins() || token.class == Class::Suffix) {
            return None;
        }
        // As in "total = 3 + 4".
        if self.class(start) == Class::Relation && start > 0 && self.class(start - 1) == Class::Word {
            start -= 1;
        }
        // The arguments of a function whose name is a word.
        let is_aside = self.tokens[start].gap > 0 && self.class(end - 1) == Class::Close;
        let has_comma = tokens.iter().any(|token| self.text[token.span.clone()].contains(','));
        is_cut |= self.class(start) == Class::Open && has_comma && !is_aside;
        is_cut |= self.is_crowded(start.wrapping_sub(1), start)
            || self.is_crowded(end, end)
            || (start + 1..end).any(|at| self.is_loose(at));
        let span = self.tokens[start].span.start..self.tokens[end - 1].span.end;
        Some((span, if is_cut { Dialect::Fragment } else { Dialect::Plain }))
    }

    /// The run less a bracket that is not closed in it, and what lies beyond that bracket.
    fn balanced(&self, run: Span) -> Span {
        let mut open = Vec::new();
        for at in run.clone() {
            match self.class(at) {
                Class::Open => open.push(at),
                Class::Close => drop(open.pop()),
                _ => {}
            }
        }
        match open.first() {
            Some(&at) if at == run.start => at + 1..open.get(1).copied().unwrap_or(run.end),
            Some(&at) => run.start..at,
            None => run,
        }
    }

    fn is_emphasis(&self, at: usize) -> bool {
        let is_doubled =
            self.written(at) == self.written(at + 1) || self.written(at) == self.written(at.wrapping_sub(1));
        matches!(self.written(at), "*" | "_") && is_doubled
    }

    /// Whether a token cannot be the last of a formula.
    fn dangles(&self, at: usize) -> bool {
        let before = at.wrapping_sub(1);
        match self.class(at) {
            Class::Dots => self.class(before) != Class::Operator && !self.written(before).contains(['.', ',']),
            Class::Operator => self.written(at) != "|",
            class => matches!(class, Class::Relation | Class::Comma | Class::Function),
        }
    }

    /// Whether a neighbour of a formula may be part of it. `edge` is the later token of the two that meet.
    fn is_crowded(&self, neighbour: usize, edge: usize) -> bool {
        let Some(edge) = self.tokens.get(edge).filter(|_| neighbour < self.tokens.len()) else { return false };
        let is_symbol = |it: char| !".,;:?\"'“”‘’«»•\t#>".contains(it) && !('\u{2e80}'..='\u{ffff}').contains(&it);
        match self.class(neighbour) {
            Class::Word => edge.gap == 0,
            Class::Number => edge.gap == 1 && !edge.starts_line,
            Class::Stop if self.written(neighbour) == ":" => {
                // A ratio has the same space on each side, and the colon of a sentence has not.
                let is_tight = |at: usize| self.tokens.get(at).is_some_and(|token| token.gap == 0);
                [neighbour.wrapping_sub(1), neighbour + 1].iter().all(|at| self.class(*at) == Class::Number)
                    && is_tight(neighbour) == is_tight(neighbour + 1)
            }
            Class::Stop => self.written(neighbour).chars().any(is_symbol),
            _ => false,
        }
    }

    /// Whether only a space joins a token to the one before, as in `3 m` or `4 (2 + 2)`.
    fn is_loose(&self, at: usize) -> bool {
        let is_times = self.written(at) == "x" || self.written(at - 1) == "x";
        let is_apart = self.tokens[at].gap > 0 && self.class(at - 1) == Class::Number;
        is_apart && !is_times && matches!(self.class(at), Class::Letters | Class::Open)
    }
}
