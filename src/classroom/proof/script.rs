//! Working as a list of statements, each with the words that give it its role.

use itertools::Itertools;

use super::cues::{self, Cue};
use super::form::is_condition;
use super::notation::{LABELS, Notation, Readings};
use crate::prose::typed::{Row, Token};
use crate::read::{self, ReadError};
use crate::terms::decimal::{Decimal, Precision};
use crate::terms::links::ends;
use crate::trusted::expr::{Chain, Expr, Formula, Function, Name, Node, Relation};

const RELATIONS: [char; 10] = ['=', '<', '>', '≤', '≥', '≠', '≡', '≈', '∣', '∤'];

/// Rules that are quoted about any functions `u` and `v`, and so assert nothing about the question.
const RULES_IN_GENERAL: [&str; 4] = ["∫udv=uv-∫vdu", "∫uv'=uv-∫u'v", "uv'=u'v+uv'", "u/v'=u'v-uv'/v²"];

#[derive(Clone, Debug)]
pub struct Statement {
    pub line: usize,
    /// Statements of one sentence share this number.
    pub sentence: usize,
    pub says: Says,
    pub mood: Mood,
    pub joint: Joint,
    /// The words since the statement before, in this sentence.
    pub before: String,
    /// The words up to the next statement, on this line.
    pub after: String,
    /// Whether it is a side note, or the reason for a line of working.
    pub is_aside: bool,
    /// Whether nothing but a sign of logic or "so" stands before it in its row.
    pub opens_row: bool,
}

#[derive(Clone, Debug)]
pub enum Says {
    Words,
    Expression(Readings),
    /// With no head, it goes on from the working above.
    Chain {
        head: Option<Readings>,
        links: Vec<(Sign, Readings)>,
    },
    /// A set of solutions, or a formula with brackets round its connectives.
    Formula(Formula),
    Unread {
        error: ReadError,
        is_relation: bool,
    },
}

#[derive(Clone, Debug, PartialEq)]
pub enum Sign {
    Is(Relation),
    /// `≡`, with its modulus.
    Congruent(Expr),
    /// "is a multiple of" or "is odd", with the divisor. The right side is the remainder.
    Multiple(Expr),
    NotMultiple(Expr),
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

/// How a formula is joined to the one before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Joint {
    None,
    And,
    Or,
    /// Only a comma or a gap.
    List,
    Implies,
    Iff,
    /// It limits the one before: "when x = 0", "for k ≥ 3".
    Qualifier,
}

impl Sign {
    pub const EQUALS: Self = Self::Is(Relation::Eq);

    pub fn between(&self, left: &Expr, right: &Expr) -> Chain {
        let difference = || if right.as_i64() == Some(0) { left.clone() } else { left - right };
        match self {
            Self::Is(relation) => Chain::new(left.clone(), *relation, right.clone()),
            Self::Congruent(by) | Self::Multiple(by) => Chain::new(by.clone(), Relation::Divides, difference()),
            Self::NotMultiple(by) => {
                Chain::new(Expr::call(Function::Mod, [difference(), by.clone()]), Relation::Ne, Expr::int(0))
            }
        }
    }
}

impl Statement {
    /// Its sides, each in its usual reading.
    pub fn sides(&self) -> Vec<&Expr> {
        match &self.says {
            Says::Expression(only) => vec![only.usual()],
            Says::Chain { head, links } => {
                head.iter().chain(links.iter().map(|link| &link.1)).map(Readings::usual).collect()
            }
            Says::Formula(formula) => formula.sides().collect(),
            Says::Words | Says::Unread { .. } => Vec::new(),
        }
    }

    pub fn mentions(&self, letter: &str) -> bool {
        self.sides().iter().any(|side| side.mentions(letter))
    }

    /// The links of a chain that has a head.
    pub fn links(&self) -> Vec<Chain> {
        let Says::Chain { head: Some(_), links } = &self.says else { return Vec::new() };
        let sides = self.sides().into_iter().tuple_windows();
        sides.zip(links).map(|((left, right), (sign, _))| sign.between(left, right)).collect()
    }

    /// The letter and its value, for a statement such as `n = k + 1`.
    pub fn equation(&self) -> Option<(&Name, &Expr)> {
        let Says::Chain { head: Some(head), links } = &self.says else { return None };
        let [(Sign::Is(Relation::Eq), value)] = links.as_slice() else { return None };
        Some((head.usual().as_letter()?, value.usual()))
    }

    pub fn expression(&self) -> Option<&Expr> {
        if let Says::Expression(readings) = &self.says { Some(readings.usual()) } else { None }
    }

    pub fn is_chain(&self) -> bool {
        matches!(self.says, Says::Chain { .. })
    }

    /// Whether it only limits the statement before it, as "when `x = 0`" and "provided that `a ≠ b`" do.
    pub fn is_qualifier(&self) -> bool {
        self.joint == Joint::Qualifier
            && self
                .links()
                .iter()
                .all(|link| is_condition(link) || !matches!(ends(link).1, Relation::Eq | Relation::Divides))
    }

    /// Whether it starts with a sign such as `=`, and so goes on from the line above.
    pub fn continues(&self) -> bool {
        matches!(&self.says, Says::Chain { head: None, links } if matches!(links[0].0, Sign::Is(_) | Sign::Congruent(_)))
    }

    /// Takes the words that come next. After `x = 1.43`, "to 2 dp" makes the `=` mean `≈`.
    fn followed_by(&mut self, words: String) {
        self.after = words;
        if self.precision().is_some()
            && let Says::Chain { links, .. } = &mut self.says
            && let Some((sign, last)) = links.last_mut()
            && *sign == Sign::EQUALS
            && Decimal::of(last.usual()).is_some()
        {
            *sign = Sign::Is(Relation::Approx);
        }
    }

    /// What it says that its last number is rounded to.
    pub fn precision(&self) -> Option<Precision> {
        read::rounding(&self.after, true).map(|(precision, _)| precision)
    }

    /// Whether the words straight after it say that it is false.
    pub fn is_denied(&self) -> bool {
        let clause = self.after.split(' ').take_while(|word| !cues::DEDUCE.is_in(word)).take(4).join(" ");
        cues::FALSE.is_in(&clause) && !cues::SIGN.is_in(&self.after)
    }
}

/// Whether any words from this line on have the cue.
pub fn says_from(script: &[Statement], line: usize, cue: Cue) -> bool {
    script.iter().any(|statement| statement.line >= line && cue.is_in(&statement.before))
}

/// The words of a statement's sentence.
pub fn sentence_words(script: &[Statement], statement: &Statement) -> String {
    script.iter().filter(|it| it.sentence == statement.sentence).map(|it| &it.before).join(" ")
}

pub fn statements(rows: &[Row], notation: &Notation) -> Vec<Statement> {
    let mut script = Script {
        notation,
        statements: Vec::new(),
        line: 0,
        sentence: 0,
        mood: Mood::Plain,
        words: String::new(),
        is_aside: false,
        is_paused: false,
        row_start: 0,
    };
    // A note on how the question is read asserts nothing, nor does the row on which it ends.
    let is_note = |token: &Token| matches!(token, Token::Words(words) if cues::READING.is_in(words));
    for (at, row) in rows.iter().enumerate() {
        let ends_note = at > 0 && rows[at - 1].tokens.last().is_some_and(is_note);
        if !ends_note && !row.tokens.iter().any(is_note) {
            script.row(row);
        }
    }
    let mut statements = script.statements;
    for at in 1..statements.len() {
        if statements[at].line == statements[at - 1].line {
            let after = statements[at].before.clone();
            statements[at - 1].followed_by(after);
        }
    }
    statements
}

struct Script<'a> {
    notation: &'a Notation,
    statements: Vec<Statement>,
    line: usize,
    sentence: usize,
    mood: Mood,
    /// The words since the last statement.
    words: String,
    is_aside: bool,
    /// Whether a comma has come since the last statement.
    is_paused: bool,
    /// The first statement of this row.
    row_start: usize,
}

impl Script<'_> {
    fn row(&mut self, row: &Row) {
        (self.line, self.row_start) = (row.line, self.statements.len());
        let (mut at, mut outer_mood) = (0, self.mood);
        if let Some(formula) = bracketed_logic(&row.tokens).and_then(|text| self.notation.formula(&text).ok()) {
            self.push(Says::Formula(formula));
            at = row.tokens.len();
        }
        while let Some(token) = row.tokens.get(at) {
            let before = row.tokens.get(at.wrapping_sub(1));
            match token {
                Token::Words(words) => at += self.words(words, before, row.tokens.get(at + 1)),
                Token::Maths(maths) => self.maths(maths, matches!(before, Some(Token::Words(_)))),
                Token::Pause => self.is_paused = true,
                Token::Stop => self.end_sentence(),
                Token::Open => {
                    (outer_mood, self.is_aside) = (self.mood, self.in_row().iter().any(|it| !it.sides().is_empty()))
                }
                Token::Close => {
                    self.flush();
                    (self.mood, self.is_aside) = (outer_mood, false);
                }
            }
            at += 1;
        }
        // "Assume that" and "we must show" reach over to a formula on the next line.
        let is_case = |it: &Statement| it.equation().is_some_and(|(_, value)| value.size() <= 3);
        let has_formula = self.in_row().iter().any(|it| it.is_chain() && !is_case(it));
        let reaches = match self.mood {
            Mood::Aim => {
                self.in_row().iter().all(|it| it.sides().iter().all(|side| side.size() <= 4)) || !self.words.is_empty()
            }
            Mood::Assume => !has_formula && self.in_row().iter().all(|it| it.sides().is_empty()),
            _ => false,
        };
        self.flush();
        if !reaches {
            self.end_sentence();
        }
        self.is_aside = false;
    }

    fn in_row(&self) -> &[Statement] {
        &self.statements[self.row_start.min(self.statements.len())..]
    }

    fn push(&mut self, says: Says) {
        let words = std::mem::take(&mut self.words);
        let last = self.in_row().last().filter(|last| !last.sides().is_empty());
        let is_equation = matches!(&says, Says::Chain { links, .. } if links[0].0 == Sign::EQUALS);
        let joint = match (&*words, last) {
            ("iff", _) => Joint::Iff,
            ("implies" | "leads to", _) => Joint::Implies,
            ("or" | "ou" | "ou bien", _) => Joint::Or,
            (_, None) => Joint::None,
            ("" | "and" | "et", Some(last)) if last.joint == Joint::Qualifier && !is_equation => Joint::Qualifier,
            ("and" | "et", _) => Joint::And,
            ("", Some(last)) if last.sentence == self.sentence => Joint::List,
            (_, Some(last))
                if matches!(says, Says::Chain { .. })
                    && last.sentence == self.sentence
                    && cues::QUALIFIER.starts(&words)
                    && !(is_equation && self.is_paused) =>
            {
                Joint::Qualifier
            }
            _ => Joint::None,
        };
        let is_reason = self.mood == Mood::Reason || (cues::USING.is_in(&words) && !self.is_paused);
        let is_beside_working = self
            .in_row()
            .first()
            .is_some_and(|it| it.continues() || (it.opens_row && it.expression().is_some_and(|it| it.size() > 4)));
        let is_matrix = matches!(&says, Says::Expression(it) if matches!(it.usual().node(), Node::Matrix(_)));
        let goes_on = matches!(says, Says::Chain { head: None, .. })
            || self.mood == Mood::Deduce
            || (is_matrix && joint == Joint::Implies);
        let is_aside = self.is_aside
            || (!goes_on && (is_beside_working || (is_reason && self.in_row().iter().any(Statement::is_chain))));
        let is_connective =
            (cues::DEDUCE.is_in(&words) && !words.contains(' ')) || matches!(&*words, "iff" | "leads to");
        let opens_row = self.in_row().is_empty() && (words.is_empty() || is_connective);
        let (line, sentence, mood, after) = (self.line, self.sentence, self.mood, String::new());
        self.statements.push(Statement {
            line,
            sentence,
            says,
            mood,
            joint,
            before: words,
            after,
            is_aside,
            opens_row,
        });
        self.is_paused = false;
    }

    fn flush(&mut self) {
        if !self.words.is_empty() {
            self.push(Says::Words);
        }
    }

    fn end_sentence(&mut self) {
        self.flush();
        (self.sentence, self.mood) = (self.sentence + 1, Mood::Plain);
    }

    /// Takes some words, and says how many tokens after them they use up.
    fn words(&mut self, words: &str, before: Option<&Token>, after: Option<&Token>) -> usize {
        if cues::RETRACTION.starts(words) {
            self.statements.pop_if(|last| last.is_chain() && last.line + 1 >= self.line);
        }
        let is_predicate = matches!(before, Some(Token::Maths(_))) && cues::COPULA.starts(words);
        let (predicate, rest) =
            words.split_at(cues::DEDUCE.last_in(words).filter(|_| is_predicate).unwrap_or(words.len()));
        let link = self.predicate(predicate.trim(), after.filter(|_| rest.is_empty()));
        let used = usize::from(link.is_some() && cues::MULTIPLE.ends(predicate.trim()));
        let is_part = cues::PART_OF_SUBJECT.is_in(&self.in_row().iter().rev().take(2).map(|it| &it.before).join(" "));
        let is_about_last = is_predicate && predicate.split(' ').count() <= 6 && !is_part;
        self.mood = mood(words).unwrap_or(self.mood);
        self.words = format!("{} {words}", self.words).trim().to_owned();
        match link {
            Some(link) if is_about_last => self.attach(&link, words.starts_with("are") || words.starts_with("sont")),
            Some(link) if !is_predicate && matches!(link.0, Sign::Multiple(_)) => {
                self.push(Says::Chain { head: None, links: vec![link] })
            }
            _ => return 0,
        }
        used
    }

    /// What words such as "is odd" and "is divisible by" say of their subject.
    fn predicate(&self, words: &str, after: Option<&Token>) -> Option<(Sign, Readings)> {
        let is_denied = cues::FALSE.is_in(words) || words.contains("never");
        let is_plain = !cues::INTEGER.is_in(words) && !words.contains(" or ");
        let says = |cue: Cue| {
            cue.last_in(words).is_some_and(|at| cues::COPULA.is_in(&words[..at]) && !cues::COPULA.is_in(&words[at..]))
        };
        let (sign, right) = match after {
            Some(Token::Maths(divisor)) if cues::MULTIPLE.ends(words) => {
                let divisor = self.notation.side(divisor, read::Sign::Upper).ok()?.usual().clone();
                (if is_denied { Sign::NotMultiple(divisor) } else { Sign::Multiple(divisor) }, 0)
            }
            _ if says(cues::ODD) != says(cues::EVEN) => {
                (Sign::Multiple(Expr::int(2)), i64::from(says(cues::ODD) != is_denied))
            }
            _ if is_plain && says(cues::POSITIVE) => (Sign::Is(if is_denied { Relation::Le } else { Relation::Gt }), 0),
            _ if is_plain && says(cues::NEGATIVE) => {
                (Sign::Is(if is_denied || words.contains("non") { Relation::Ge } else { Relation::Lt }), 0)
            }
            _ => return None,
        };
        Some((sign, Readings::of(Expr::int(right))))
    }

    /// Adds a link to the last statement or, after "are", to each of a list.
    fn attach(&mut self, link: &(Sign, Readings), is_plural: bool) {
        for statement in self.statements.iter_mut().rev() {
            match &mut statement.says {
                Says::Expression(head) => {
                    statement.says = Says::Chain { head: Some(head.clone()), links: vec![link.clone()] }
                }
                Says::Chain { links, .. } => links.push(link.clone()),
                Says::Unread { is_relation, .. } => *is_relation = true,
                Says::Words | Says::Formula(_) => {}
            }
            if !is_plural || !matches!(statement.joint, Joint::And | Joint::List) {
                break;
            }
        }
    }

    fn maths(&mut self, maths: &str, follows_words: bool) {
        let bare = maths.replace(r"\int", "∫").replace("int", "∫").replace([' ', '(', ')', '{', '}', '·', '*'], "");
        if !maths.contains(|it: char| it.is_alphanumeric() || "∅∞".contains(it)) || RULES_IN_GENERAL.contains(&&*bare)
        {
            return;
        }
        let unread = |error| Says::Unread { error, is_relation: maths.contains(RELATIONS) || maths.contains('∈') };
        if let Some((_, set)) = maths.split_once('∈').filter(|_| !self.notation.unknowns.is_empty()) {
            return self.push(self.notation.solutions(set).map_or_else(unread, Says::Formula));
        }
        if self.notation.unknowns.len() > 1
            && maths.starts_with('(')
            && maths.split(')').next().is_some_and(|first| first.contains([',', ';']))
        {
            return self.push(self.notation.solutions(maths).map_or_else(unread, Says::Formula));
        }
        // In "next term = 2k + 1" the sign belongs to the words, and not to the line above.
        let is_named = follows_words && !cues::CONNECTIVE.ends(&self.words) && self.mood != Mood::Deduce;
        let is_total = follows_words
            && self.notation.sum.is_some()
            && cues::TOTAL.ends(&self.words)
            && !self.words.ends_with("of");
        let text = match maths.strip_prefix('=') {
            Some(rest) if is_total => format!("{} = {rest}", LABELS[0]),
            None if is_total && cues::COPULA.ends(&self.words) => format!("{} = {maths}", LABELS[0]),
            Some(rest) if is_named => rest.trim().into(),
            _ => maths.into(),
        };
        let says = |sign| self.chain(&text, sign).unwrap_or_else(unread);
        let (upper, lower) = (says(read::Sign::Upper), (text.contains(['±', '∓'])).then(|| says(read::Sign::Lower)));
        self.push(upper);
        if let Some(lower) = lower {
            self.words = "or".into();
            self.push(lower);
        }
    }

    fn chain(&self, text: &str, sign: read::Sign) -> Result<Says, ReadError> {
        let side = |text: &str| self.notation.side(text.trim(), sign);
        let (text, modulus) = match text
            .rsplit_once(" mod ")
            .filter(|(chain, by)| chain.contains(RELATIONS) && !by.contains(RELATIONS))
        {
            Some((_, by)) => (text.replace(&format!(" mod {by}"), ""), Some(side(by)?.usual().clone())),
            None => (text.to_owned(), None),
        };
        let (head, rest) = cut(&text);
        if let [(divides @ ('∣' | '∤'), subject), rest @ ..] = rest.as_slice() {
            let divisor = side(head)?.usual().clone();
            let last = if *divides == '∣' { Sign::Multiple(divisor) } else { Sign::NotMultiple(divisor) };
            let mut links: Vec<_> =
                rest.iter().map(|(_, text)| Ok((Sign::EQUALS, side(text)?))).try_collect::<_, _, ReadError>()?;
            links.push((last, Readings::of(Expr::int(0))));
            return Ok(Says::Chain { head: Some(side(subject)?), links });
        }
        let sign = |character: char| match (character, &modulus) {
            ('≡', Some(modulus)) => Sign::Congruent(modulus.clone()),
            ('=', Some(modulus)) if !text.contains('≡') => Sign::Congruent(modulus.clone()),
            ('<', _) => Sign::Is(Relation::Lt),
            ('>', _) => Sign::Is(Relation::Gt),
            ('≤', _) => Sign::Is(Relation::Le),
            ('≥', _) => Sign::Is(Relation::Ge),
            ('≠', _) => Sign::Is(Relation::Ne),
            ('≈', _) => Sign::Is(Relation::Approx),
            ('∣', _) => Sign::Is(Relation::Divides),
            _ => Sign::EQUALS,
        };
        let links: Vec<_> = rest
            .iter()
            .map(|(character, text)| Ok((sign(*character), side(text)?)))
            .try_collect::<_, _, ReadError>()?;
        Ok(match head.trim() {
            _ if links.is_empty() => Says::Expression(side(head)?),
            "" => Says::Chain { head: None, links },
            _ => Says::Chain { head: Some(side(head)?), links },
        })
    }
}

/// Cuts a formula at the relations that stand outside all matched brackets. A lone bar means "divides".
fn cut(text: &str) -> (&str, Vec<(char, &str)>) {
    let is_lone_bar = text.matches('|').count() == 1 && !text.contains("|_") && !text.contains("|^");
    let (mut open, mut signs) = (Vec::new(), Vec::<(usize, char)>::new());
    for (at, character) in text.char_indices() {
        match character {
            '(' | '[' | '{' => open.push(at),
            ')' | ']' | '}' => {
                let start = open.pop().unwrap_or(at);
                signs.retain(|(place, _)| *place < start);
            }
            _ if RELATIONS.contains(&character) || (character == '|' && is_lone_bar) => signs.push((at, character)),
            _ => {}
        }
    }
    let ends = signs.iter().map(|(at, _)| *at).chain([text.len()]).collect_vec();
    let side = |((at, sign), end): (&(usize, char), &usize)| {
        (if *sign == '|' { '∣' } else { *sign }, &text[at + sign.len_utf8()..*end])
    };
    (&text[..ends[0]], signs.iter().zip(&ends[1..]).map(side).collect())
}

/// The text of a row such as `(x > 0 and y > 0) or (x < 0 and y < 0)`.
fn bracketed_logic(tokens: &[Token]) -> Option<String> {
    let tokens = tokens.strip_suffix(&[Token::Stop]).unwrap_or(tokens);
    let tokens = &tokens[tokens.iter().take_while(|it| matches!(it, Token::Words(_) | Token::Pause)).count()..];
    let text = |token: &Token| match token {
        Token::Words(word) if matches!(&**word, "and" | "or" | "et" | "ou") => Some(word.clone()),
        Token::Maths(maths) => Some(maths.clone()),
        Token::Open => Some("(".into()),
        Token::Close => Some(")".into()),
        _ => None,
    };
    let has_both =
        tokens.contains(&Token::Open) && tokens.iter().filter(|it| matches!(it, Token::Words(_))).count() > 1;
    Some(tokens.iter().map(text).collect::<Option<Vec<_>>>().filter(|_| has_both)?.join(" "))
}

/// The mood that the last cue among the words sets.
fn mood(words: &str) -> Option<Mood> {
    let cued = |cue: Cue, mood| Some((cue.last_in(words)?, mood));
    let hypothesis = cues::HYPOTHESIS.last_in(words).map(|at| {
        let is_stated = words[at..].split(' ').count() <= 3 || words[at..].contains(" is that");
        (at, if is_stated && !cues::USING.is_in(&words[..at]) { Mood::Assume } else { Mood::Deduce })
    });
    let is_done = cues::ACHIEVED.is_in(words);
    // The "then" of "show that it is then true" deduces nothing.
    let is_outside_aim = |(at, _): &(usize, Mood)| {
        let aim = cues::AIM.last_in(&words[..*at]).map_or("", |aim| &words[aim..*at]);
        !aim.contains(" that ") && !aim.contains(" qu")
    };
    let moods = [
        cued(cues::ASSUME, Mood::Assume).filter(|(at, _)| !words[*at..].starts_with("supposition")),
        hypothesis,
        cued(cues::IF, Mood::If).filter(|_| ![cues::BASE, cues::ASSUME, cues::AIM].iter().any(|cue| cue.is_in(words))),
        cued(cues::AIM, Mood::Aim).filter(|_| !is_done),
        cued(cues::REASON, Mood::Reason).filter(|_| !is_done),
        cued(cues::DEDUCE, Mood::Deduce).filter(is_outside_aim),
        cued(cues::FRESH_START, Mood::Plain).filter(is_outside_aim),
    ];
    moods.into_iter().flatten().max_by_key(|(at, _)| *at).map(|(_, mood)| mood)
}
