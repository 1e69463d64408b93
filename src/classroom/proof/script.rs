//! A proof as a list of statements, each with the words that give it its role. No formula is read yet.

use std::sync::LazyLock;

use regex_lite::Regex;

use super::cues::{self, Cue};
use super::pieces::{Piece, RELATIONS, pieces};
use super::text::{Row, pattern, rows};
use crate::trusted::expr::Relation;

#[derive(Clone, Debug)]
pub struct Statement {
    pub line: usize,
    /// Statements of one sentence share this number.
    pub sentence: usize,
    pub says: Says,
    pub mood: Mood,
    /// The words since the statement before, in this sentence.
    pub before: String,
    /// Whether it stands in brackets or beside a line of working.
    pub is_aside: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Says {
    /// Only words.
    Nothing,
    /// `n = 1`, `P(k+1)` or `true for k`: the letter if one is written, and its value.
    Case(Option<String>, String),
    /// An expression alone.
    Mention(String),
    Chain(Written),
    /// `subject` leaves this remainder on division. With no subject, it is about the working so far.
    Multiple {
        subject: Option<String>,
        divisor: String,
        remainder: i64,
    },
}

/// A chain of relations, as typed.
#[derive(Clone, Debug, PartialEq)]
pub struct Written {
    /// Empty if the chain goes on from the line above.
    pub first: String,
    pub rest: Vec<(Sign, String)>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Sign {
    Plain(Relation),
    /// `≡`, with its modulus.
    Congruent(String),
}

/// What the writer is doing with a statement.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mood {
    Plain,
    Assume,
    If,
    Aim,
    Reason,
    Deduce,
}

impl Statement {
    /// The 3 of `n = 3` or `P(3)`. Such letters as the `a` and `d` of a progression count no cases.
    pub fn numbered_case(&self) -> Option<i64> {
        match &self.says {
            Says::Case(letter, value) if letter.as_deref().is_none_or(|it| "kmnpq".contains(it)) => value.parse().ok(),
            _ => None,
        }
    }

    pub fn is_chain(&self) -> bool {
        matches!(self.says, Says::Chain(_))
    }
}

impl Written {
    pub fn sides(&self) -> impl Iterator<Item = &str> {
        std::iter::once(&*self.first).chain(self.rest.iter().map(|(_, side)| &**side))
    }
}

/// Whether words on either side carry on the formula, as in "the sum of `k` = …" or "… = `n` plus one".
pub fn is_part_in_words(statement: &Statement, next: Option<&Statement>) -> bool {
    let last_two =
        statement.before.rmatch_indices(' ').nth(1).map_or(&*statement.before, |(at, _)| &statement.before[at + 1..]);
    let after = next.filter(|next| next.sentence == statement.sentence).and_then(|next| next.before.split(' ').next());
    let ends_in_operation =
        cues::OPERATION.last_in(last_two).is_some_and(|at| !last_two[at..].contains(' ') || last_two.ends_with(" of"));
    let starts_with_sign = matches!(&statement.says, Says::Chain(chain) if chain.first.starts_with(['+', '×', '*']));
    let is_next_case = |text: &str| CASE_VALUE.is_match(text) && text.contains('+');
    let is_label = matches!(&statement.says, Says::Chain(chain) if is_next_case(&chain.first))
        && cues::PREPOSITION.is_in(last_word(&statement.before));
    (ends_in_operation && !last_two.ends_with("terms") && !last_two.ends_with("pairs"))
        || starts_with_sign
        || is_label
        || after.is_some_and(|word| cues::OPERATION.is_in(word))
}

fn last_word(words: &str) -> &str {
    words.rsplit(' ').next().unwrap_or_default()
}

static NAMING: LazyLock<Regex> = LazyLock::new(|| {
    pattern(r"\b([A-Z])(?:\(n\)|_n|_\{n\})\s*(?:be|denote|is|la)\s+(?:the )?(?:statement|prop|assertion|claim)")
});
static CASE_VALUE: LazyLock<Regex> = LazyLock::new(|| pattern(r"^\(?(-?\d{1,6}|[a-z]( ?[-+−] ?\d)?)\)?$"));
static CASE_WORD: LazyLock<Regex> = LazyLock::new(|| {
    pattern(r"\b((true|holds|works|right|correct|valid|vraie?) (for|at|pour)( some)?|rangs?|ordre|case)$")
});
static MULTIPLE: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"\b(divisibles? (by|par)|div by|multiples? (of|de)|divides by|has a factor( of)?)$"));
static PARITY: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        r"^(?:(?:which|this|qui) )?(?:(?:is|be|est|must be) )?(?:(?:an|un|always|also|toujours|clearly|nombre|entier) )*(even|odd|pair|impair)\b",
    )
});
static COPULA: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"^(is|are|be|must|est|sont|soit|has|divisible|div|multiple|which is|qui est)\b"));
static EQUALS: LazyLock<Regex> = LazyLock::new(|| {
    pattern(r"^(is|equals|is equal to|(factori[sz]es|simplifies|expands) (to|as|into)|vaut|est egale? a)$")
});
static WHICH_IS: LazyLock<Regex> = LazyLock::new(|| {
    pattern(r"^(which|this|that) (is|equals|is equal to|is just|simplifies to|factori[sz]es (to|as))$")
});

/// The statements of a proof, in order.
pub fn statements(text: &str) -> Vec<Statement> {
    let rows = rows(text);
    let named = rows.iter().find_map(|row| NAMING.captures(&row.text)?[1].chars().next());
    let mut script = Script {
        statements: Vec::new(),
        proposition: named.unwrap_or('P'),
        line: 0,
        sentence: 0,
        mood: Mood::Plain,
        words: String::new(),
        is_aside: false,
        is_mood_carried: false,
        follows_words: false,
    };
    rows.iter().for_each(|row| script.row(row));
    script.statements
}

/// Takes out the statements from a heading "Lemma" to "this proves the lemma".
pub fn take_lemma(script: &mut Vec<Statement>) -> Option<Vec<Statement>> {
    let start = script.iter().skip(1).position(|it| cues::LEMMA.last_in(&it.before) == Some(0))? + 1;
    let ends = |it: &Statement| cues::LEMMA.is_in(&it.before) && it.line > script[start].line;
    let last = start + script[start..].iter().position(ends)?;
    Some(script.drain(start..=last).collect())
}

struct Script {
    statements: Vec<Statement>,
    /// The `P` of `P(n)`.
    proposition: char,
    line: usize,
    sentence: usize,
    mood: Mood,
    words: String,
    is_aside: bool,
    /// Whether the mood was set on an earlier line.
    is_mood_carried: bool,
    /// Whether the last piece was words.
    follows_words: bool,
}

impl Script {
    fn row(&mut self, row: &Row) {
        (self.line, self.follows_words) = (row.line, false);
        let pieces = joined(pieces(&row.text));
        let mut rest = pieces.as_slice();
        let mut outer_mood = self.mood;
        let mut follows_maths = false;
        while let [piece, after @ ..] = rest {
            rest = after;
            match piece {
                Piece::Words(words) => rest = self.words(words, after),
                Piece::Maths(maths) => rest = self.maths(maths, after),
                Piece::Pause => self.is_aside |= follows_maths && self.is_beside_working(),
                Piece::Stop => self.end_sentence(),
                Piece::Open => (outer_mood, self.is_aside) = (self.mood, true),
                Piece::Close => {
                    self.flush();
                    (self.mood, self.is_aside) = (outer_mood, false);
                }
            }
            follows_maths = matches!(piece, Piece::Maths(_));
            self.follows_words = matches!(piece, Piece::Words(_));
        }
        // "Assume that" and "we must show" reach over to a formula on the next line.
        let has_formula = self.on_this_line().any(|it| matches!(it.says, Says::Chain(_) | Says::Multiple { .. }));
        let has_case = self.on_this_line().any(|it| matches!(it.says, Says::Case(..)));
        let reaches = match self.mood {
            Mood::Aim => !has_formula || !self.words.is_empty(),
            Mood::Assume => !has_formula && !has_case,
            _ => false,
        };
        self.flush();
        if !reaches {
            self.end_sentence();
        }
        (self.is_aside, self.is_mood_carried) = (false, reaches);
    }

    fn on_this_line(&self) -> impl Iterator<Item = &Statement> {
        self.statements.iter().rev().take_while(|statement| statement.line == self.line)
    }

    fn is_beside_working(&self) -> bool {
        self.on_this_line().any(|it| matches!(&it.says, Says::Chain(chain) if chain.first.is_empty()))
    }

    fn push(&mut self, says: Says) {
        if self.is_mood_carried
            && self.mood == Mood::Assume
            && matches!(&says, Says::Case(_, value) if value.contains('+'))
        {
            self.mood = Mood::Plain;
        }
        let (line, sentence, mood, is_aside) = (self.line, self.sentence, self.mood, self.is_aside);
        self.statements.push(Statement {
            line,
            sentence,
            says,
            mood,
            before: std::mem::take(&mut self.words),
            is_aside,
        });
    }

    fn flush(&mut self) {
        if !self.words.is_empty() {
            self.push(Says::Nothing);
        }
    }

    fn end_sentence(&mut self) {
        self.flush();
        (self.sentence, self.mood, self.is_aside) = (self.sentence + 1, Mood::Plain, false);
    }

    fn hear(&mut self, words: &str) {
        if let Some(mood) = mood(words) {
            (self.mood, self.is_mood_carried) = (mood, false);
        }
        self.words = format!("{} {words}", self.words).trim().to_owned();
    }

    /// Takes some words, and returns the pieces that are left.
    fn words<'p>(&mut self, words: &str, after: &'p [Piece]) -> &'p [Piece] {
        if cues::RETRACTION.is_in(words) && self.words.is_empty() {
            self.retract();
        }
        let subject = self.subject_in_commas(words);
        self.hear(words);
        match after {
            [Piece::Maths(divisor), rest @ ..] if MULTIPLE.is_match(words) && !divisor.contains(RELATIONS) => {
                self.push(Says::Multiple { subject, divisor: divisor.clone(), remainder: 0 });
                rest
            }
            [Piece::Maths(value), rest @ ..] if WHICH_IS.is_match(words) && self.is_restatement(value, rest) => {
                self.follows_words = false;
                self.maths(&format!("= {value}"), rest)
            }
            _ => after,
        }
    }

    /// The formula in "their product, `n(n+1)`, is divisible by …", given the words after it.
    fn subject_in_commas(&self, words: &str) -> Option<String> {
        let is_verb = self.words.is_empty() && ["is ", "est "].iter().any(|verb| words.starts_with(verb));
        let is_one_clause = words.split(' ').count() <= "is also a multiple of".split(' ').count();
        match &self.on_this_line().next().filter(|_| is_verb && is_one_clause)?.says {
            Says::Mention(text) => Some(text.clone()),
            _ => None,
        }
    }

    /// Strikes out the last chain, if it is on this line or the one above.
    fn retract(&mut self) {
        let is_near = |it: &Statement| it.is_chain() && it.line + 1 >= self.line;
        if self.statements.last().is_some_and(is_near) {
            self.statements.pop();
        }
    }

    /// Whether "which is" brings in another form of the last expression, rather than a remark on it.
    fn is_restatement(&self, value: &str, rest: &[Piece]) -> bool {
        let ends =
            !matches!(rest.first(), Some(Piece::Words(words)) if !words.starts_with("as ") && !words.starts_with("so"));
        let follows_chain = self.statements.last().is_some_and(Statement::is_chain);
        ends && follows_chain
            && !value.contains(RELATIONS)
            && !value.contains([self.proposition, 'n'])
            && value.len() > 5
    }

    /// Takes a formula, with any words that say what it is a multiple of, and returns the pieces that are left.
    fn maths<'p>(&mut self, maths: &str, after: &'p [Piece]) -> &'p [Piece] {
        // The signs of "odd + even = odd" are part of the sentence.
        if self.follows_words && matches!(maths, "+" | "=" | "×") && matches!(after, [Piece::Words(_), ..]) {
            return after;
        }
        if let Some((value, rest)) = self.proposition_at(maths) {
            self.push(Says::Case(None, value));
            let rest = rest.trim_start_matches([' ', '=', '≡']);
            return if rest.is_empty() { after } else { self.maths(rest, after) };
        }
        if let Some((divisor, subject)) = maths.split_once('|').filter(|(_, rest)| !rest.contains('|')) {
            self.multiple(subject, divisor, 0);
            return after;
        }
        match after {
            [Piece::Words(words), Piece::Maths(other), rest @ ..]
                if matches!(&**words, "divides" | "divise" | "is a factor of") =>
            {
                self.multiple(other, maths, 0);
                rest
            }
            [Piece::Words(words), Piece::Maths(divisor), rest @ ..]
                if is_predicate(words) && !divisor.contains(RELATIONS) =>
            {
                self.words = format!("{} {}", self.words, if cues::FALSE.is_in(words) { "not" } else { "" });
                self.multiple(maths, divisor, 0);
                rest
            }
            [Piece::Words(words), ..]
                if let Some(found) =
                    PARITY.captures(words).filter(|_| !words.starts_with("odd ") && !words.starts_with("even ")) =>
            {
                self.multiple(maths, "2", cues::ODD.is_in(&found[1]).into());
                after
            }
            _ => {
                self.formula(maths);
                after
            }
        }
    }

    fn multiple(&mut self, subject: &str, divisor: &str, remainder: i64) {
        let chain = written(subject);
        let subject = chain.sides().last().map(String::from);
        if !chain.rest.is_empty() {
            self.push(Says::Chain(chain));
        }
        self.push(Says::Multiple { subject, divisor: divisor.trim().into(), remainder });
    }

    fn formula(&mut self, maths: &str) {
        // In "next term = 2k + 1" the sign belongs to the words, and not to the line above.
        let is_named = self.follows_words && !cues::CONNECTIVE.is_in(last_word(&self.words));
        let maths = maths.strip_prefix('=').filter(|_| is_named).map_or(maths, str::trim);
        let chain = written(maths);
        let follows_case = self.words == "and" || self.words == "et" || self.words.is_empty();
        let follows_case = follows_case
            && self.on_this_line().next().is_some_and(|last| matches!(last.says, Says::Case(..)))
            && (self.mood == Mood::Assume || !self.words.is_empty());
        let is_assumed = cues::ASSUME.is_in(&self.words) && matches!(last_word(&self.words), "for" | "at" | "pour");
        match chain.rest.as_slice() {
            [] if CASE_VALUE.is_match(maths) && (CASE_WORD.is_match(&self.words) || follows_case || is_assumed) => {
                self.push(Says::Case(None, maths.into()));
            }
            [] if maths.contains(char::is_alphanumeric) => self.push(Says::Mention(maths.into())),
            [] => {}
            [(Sign::Plain(Relation::Eq), value), bounds @ ..]
                if is_small_letter(&chain.first) && CASE_VALUE.is_match(value) =>
            {
                if bounds.iter().any(|(sign, _)| *sign == Sign::Plain(Relation::Eq)) {
                    return self.push(Says::Chain(chain));
                }
                self.push(Says::Case(Some(chain.first.clone()), value.clone()));
                if !bounds.is_empty() {
                    self.push(Says::Chain(Written { first: value.clone(), rest: bounds.to_vec() }));
                }
            }
            _ => self.push(Says::Chain(chain)),
        }
    }

    /// The `k+1` of `P(k+1)` or `P_{k+1}` at the start of a formula, and what follows.
    fn proposition_at<'m>(&self, maths: &'m str) -> Option<(String, &'m str)> {
        let rest = maths.strip_prefix(self.proposition)?;
        let subscript = rest.strip_prefix('_');
        let (value, rest) = match subscript.unwrap_or(rest).strip_prefix(['(', '{']) {
            Some(inside) => inside.split_once([')', '}'])?,
            None => subscript?.split_once(' ').unwrap_or((subscript?, "")),
        };
        CASE_VALUE.is_match(value.trim()).then(|| (value.trim().to_owned(), rest))
    }
}

fn is_predicate(words: &str) -> bool {
    MULTIPLE.is_match(words) && COPULA.is_match(words) && words.split(' ').count() <= 6 && !cues::DEDUCE.is_in(words)
}

fn is_small_letter(text: &str) -> bool {
    matches!(text.as_bytes(), [b'a'..=b'z'])
}

/// Turns the "is" between a sum and its value into a sign.
fn joined(pieces: Vec<Piece>) -> Vec<Piece> {
    let mut kept: Vec<Piece> = Vec::new();
    for piece in pieces {
        match (kept.as_mut_slice(), &piece) {
            ([.., Piece::Maths(left), Piece::Words(words)], Piece::Maths(right))
                if EQUALS.is_match(words)
                    && (words != "is" || ["Σ", "∑", "sum", "...", "…", "dots"].iter().any(|it| left.contains(it))) =>
            {
                *left = format!("{left} = {right}");
                kept.pop();
            }
            _ => kept.push(piece),
        }
    }
    kept
}

/// The mood that the last cue among the words sets.
fn mood(words: &str) -> Option<Mood> {
    let cued = |cue: Cue, mood| Some((cue.last_in(words)?, mood));
    let hypothesis = cues::HYPOTHESIS.last_in(words).map(|at| {
        let is_used = cues::USING.is_in(&words[..at]) || words[at..].split(' ').count() > 3;
        (at, if is_used { Mood::Deduce } else { Mood::Assume })
    });
    let is_done = words.contains("as required") || words.contains("as needed") || words.contains("we wanted");
    // The "then" of "show that it is then true" deduces nothing.
    let is_outside_aim = |(at, _): &(usize, Mood)| {
        let aim = cues::AIM.last_in(&words[..*at]).map_or("", |aim| &words[aim..*at]);
        !aim.contains(" that ") && !aim.contains(" qu")
    };
    let moods = [
        cued(cues::ASSUME, Mood::Assume),
        hypothesis,
        cued(cues::IF, Mood::If)
            .filter(|_| !cues::BASE.is_in(words) && !cues::ASSUME.is_in(words) && !cues::AIM.is_in(words)),
        cued(cues::AIM, Mood::Aim).filter(|_| !is_done),
        cued(cues::TITLE, Mood::Aim).filter(|(at, _)| *at == 0 || words.starts_with("we claim")),
        cued(cues::REASON, Mood::Reason).filter(|_| !is_done),
        cued(cues::DEDUCE, Mood::Deduce).filter(is_outside_aim),
        cued(cues::FRESH_START, Mood::Plain).filter(is_outside_aim),
    ];
    moods.into_iter().flatten().max_by_key(|(at, _)| *at).map(|(_, mood)| mood)
}

/// Cuts a formula at the relations that stand outside all brackets.
fn written(maths: &str) -> Written {
    let with_modulus = maths.rsplit_once(" mod ").filter(|_| maths.contains(RELATIONS));
    let modulus = with_modulus.map(|(_, modulus)| modulus.trim()).filter(|it| it.parse::<u32>().is_ok());
    let maths = modulus.map_or(maths.to_owned(), |modulus| maths.replace(&format!(" mod {modulus}"), ""));
    let mut chain = Written { first: String::new(), rest: Vec::new() };
    let mut depth = 0_usize;
    for character in maths.chars() {
        depth = (depth + usize::from("([{".contains(character))).saturating_sub(")]}".contains(character).into());
        let sign = match (character, modulus) {
            _ if depth > 0 => None,
            ('≡', Some(modulus)) => Some(Sign::Congruent(modulus.into())),
            ('=', Some(modulus)) if !maths.contains('≡') => Some(Sign::Congruent(modulus.into())),
            ('=' | '≡', _) => Some(Sign::Plain(Relation::Eq)),
            ('<', _) => Some(Sign::Plain(Relation::Lt)),
            ('>', _) => Some(Sign::Plain(Relation::Gt)),
            ('≤', _) => Some(Sign::Plain(Relation::Le)),
            ('≥', _) => Some(Sign::Plain(Relation::Ge)),
            ('≠', _) => Some(Sign::Plain(Relation::Ne)),
            _ => None,
        };
        match sign {
            Some(sign) => chain.rest.push((sign, String::new())),
            None => chain.rest.last_mut().map_or(&mut chain.first, |(_, side)| side).push(character),
        }
    }
    for side in std::iter::once(&mut chain.first).chain(chain.rest.iter_mut().map(|(_, side)| side)) {
        *side = side.trim().to_owned();
    }
    chain
}
