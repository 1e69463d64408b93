//! Finds the question in the opening lines. It is read as a question that is set; where it is put more loosely, it is
//! first restated as one, provided that each of its words is known to change nothing.

use std::sync::LazyLock;

use itertools::Itertools;
use regex_lite::Regex;

use super::cues::{self, Cue};
use super::form::is_condition;
use super::notation::{Notation, pattern};
use super::script::{Mood, Says, Statement, statements};
use crate::commands::Fault;
use crate::exercises::{self, Goal, Question};
use crate::prose::tex::is_among;
use crate::prose::typed::{Row, Token};
use crate::read::{Context, Reading};
use crate::terms::links::ends;
use crate::terms::tree::has_sequence;
use crate::trusted::expr::{Chain, Claim, Condition, Definition, Expr, Formula, Function, Kind, Node, Relation};

/// The question takes up at most this many lines that are not blank.
const MOST_LINES: usize = 6;

/// What written work has in a question, and the same as it is set.
const HABITS: [(&str, &str); 12] = [
    (r"(\S) \(\d\d?\)$", "$1"),
    (r"(?:that is )?(\d+) or more", ">= $1"),
    (r"(?s)^(solve .*) from (\S+) to (\w+)", "$1 in [$2, $3]"),
    (r"(the square) in [a-z] (for|of)", "$1 $2"),
    (r" (simply|simplement),", ""),
    (r"term number (\w+)", "the ${1}th term"),
    (r"(?m)^\W*(?:equation|eqn?\.?) ?\d ?[:)]", ""),
    (r"(?s)^(solve (?:the|these)) (?:two|three|pair of)", "$1 simultaneous"),
    (r"^((?:simultaneous|quadratic|linear) equations?)\b", "Solve the $1"),
    (r"^how (?:would|do|does|can|could|should|to)\b[a-z ]*? solved?(?: this)?\b", "Solve"),
    (r"^([^,\n]*[=<>≤≥][^,\n]*), (?:solve(?: it| this)?|find all(?: the)? solutions)\b", "Solve $1"),
    (r"^find (?:the points? )?where (.*=.*) (?:meets|crosses|intersects|cuts) (.*=.*)", "Solve $1 and $2"),
];

/// Words that change no question.
const IDLE: &str = "i we you me my us it its this these here there following please help how need want trying asked have \
    has question problem exercise q homework below above answer now also too again hence first s m do can could just no \
    calculator exactly fully possible every required task stuck check anyone someone somebody thanks hi hello step \
    steps working analytically algebraically completely je nous on suivante suivant exercice bonjour dois faut il d abord";

/// Words that a claim may have besides, none of which says more than its formulas and the kinds of its letters do.
const OF_CLAIMS: &str = "prove proving proof show verify establish demonstrate that claim theorem proposition lemma statement \
    property identity formula inequality result pmi method famous known well the a an is are be true holds hold valid let given if then whenever when \
    where and for all any each with such by using use mathematical induction principle of to sequence defined satisfy \
    satisfies recursively relation recurrence fibonacci numbers number th nth integer integers whole natural real reals \
    positive non negative nonnegative nonzero zero values value divisible multiple odd even always two denote denotes \
    montrer montrons montrez demontrer demontrons prouver que qu lemme theoreme propriete par soit soient la le les un une \
    deux suite definie considere pose et pour tout tous si alors avec est sont vraie entier entiers naturel naturels \
    reel reels nombre nombres strictement positif positifs nul nuls pair impair de";

static RULES: LazyLock<Vec<(Regex, &str)>> =
    LazyLock::new(|| HABITS.iter().map(|(from, to)| (pattern(&format!("(?i){from}")), *to)).collect());

/// The question, and the number of its last line. `all` are the rows of `lines`, from where the question starts.
pub fn find(lines: &[&str], all: &[Row]) -> Result<(Question, usize), Fault> {
    let starts = all.iter().map(|row| row.line).dedup().take(MOST_LINES + 1).collect_vec();
    // A row that is wrapped runs on to the line before the next one.
    let end = |count: usize| starts.get(count).map_or(lines.len(), |next| next - 1);
    let rows = |count: usize| &all[..all.partition_point(|row| row.line <= end(count))];
    let tokens = |count: usize| {
        rows(count)
            .iter()
            .skip_while({
                let line = starts[count - 1];
                move |row| row.line < line
            })
            .flat_map(|row| &row.tokens)
    };
    let as_set = |text: String| RULES.iter().fold(text, |text, (from, to)| from.replace_all(&text, *to).into());
    let typed = |count: usize| {
        as_set(
            lines[starts[0] - 1..end(count)].iter().map(|line| line.trim()).filter(|line| !line.is_empty()).join("\n"),
        )
    };
    let says = |count: usize, cue: Cue| cue.is_in(&words(rows(count)));
    let read = |count: usize| {
        let restated = || {
            restated(rows(count), says(count, cues::PROVE))
                .and_then(|text| exercises::read_instructed(&as_set(text))?.ok())
        };
        match exercises::read_instructed(&typed(count)) {
            // A recurrence has a range of its own, which is not that of the claim.
            Some(Ok(question)) if matches!(&question.goal, Goal::Prove(it) if it.value.expressions().any(has_sequence)) => {
                Some(Ok(restated().unwrap_or(question)))
            }
            Some(Ok(question)) => Some(Ok(question)),
            failed => restated().map(Ok).or(failed),
        }
    };
    // Two lines of mathematics in a row are two formulas, which only a system and a formula after its range have.
    let is_maths = |token: Option<&Token>| matches!(token, Some(Token::Maths(text)) if text.len() > 6);
    let is_one_text = |count: &usize| {
        *count == 1
            || !(is_maths(tokens(count - 1).last()) && is_maths(tokens(*count).next()))
            || says(*count, cues::SYSTEM)
    };
    let counts = 1..=starts.len().min(MOST_LINES);
    let mut readings = counts.clone().take_while(is_one_text).filter_map(|count| Some((read(count)?, count)));
    let (question, mut count) = match readings.next() {
        Some(first) if first.0.is_err() => {
            let bare = || (first.1 > 1).then(|| (exercises::read(&typed(1)), 1)).filter(|it| it.0.is_ok());
            readings.find(|it| it.0.is_ok()).or_else(bare).unwrap_or(first)
        }
        Some(first) => first,
        None if starts.is_empty() => return Err(Fault::new("there is no question here")),
        None => (exercises::read(&typed(1)), 1),
    };
    let mut question = question?;
    for next in count + 1..=*counts.end() {
        let has_equation = tokens(next).any(|it| matches!(it, Token::Maths(maths) if maths.contains('=')));
        let is_range = matches!(tokens(next).next(), Some(Token::Words(words)) if cues::GOES_ON.starts(words) && (!has_equation || words == "where"));
        let lacks_equation =
            says(count, cues::SYSTEM) && matches!(&question.goal, Goal::Solve { unknowns, .. } if unknowns.len() < 2);
        let is_cut_short = matches!(tokens(count).last(), Some(Token::Words(words)) if cues::GOES_ON.ends(words));
        let Some(Ok(longer)) = (is_range || lacks_equation || is_cut_short).then(|| read(next)).flatten() else {
            break;
        };
        (question, count) = (longer, next);
    }
    Ok((question, end(count)))
}

/// Where a formula is asked for and is proved by induction, the guess at it is the claim. With it comes its line.
pub fn guess(question: &Question, rows: &[Row], after: usize) -> Option<(Reading<Claim<Formula>>, usize)> {
    let (Goal::Value(asked), body) = (&question.goal, &rows[rows.partition_point(|row| row.line <= after)..]) else {
        return None;
    };
    (cues::INDUCTION.is_in(&words(body)) && !asked.letters().is_empty()).then_some(())?;
    let context = Context::with_definitions(question.definitions.clone());
    let script = statements(body, &Notation::new(rows, context, &asked.letters(), false));
    let before_the_proof = script.iter().take_while(|it| !cues::INDUCTION.is_in(&it.before));
    let (line, link) = before_the_proof
        .flat_map(|it| it.links().into_iter().map(|link| (it.line, link)))
        .find(|(_, link)| link.first == *asked && ends(link).1 == Relation::Eq)?;
    let value = Claim {
        definitions: question.definitions.clone(),
        statement: link.into(),
        conditions: question.conditions.clone(),
    };
    Some((Reading { value, notes: Vec::new(), rivals: Vec::new(), conventions: Vec::new() }, line))
}

pub fn words(rows: &[Row]) -> String {
    let tokens = rows.iter().flat_map(|row| &row.tokens);
    tokens.filter_map(|it| if let Token::Words(words) = it { Some(words) } else { None }).join(" ")
}

/// A long word may be misspelt by one letter.
fn is_idle(word: &str) -> bool {
    is_among(word, IDLE) || (word.len() > 9 && IDLE.split_whitespace().any(|idle| strsim::levenshtein(word, idle) == 1))
}

/// The question with no markup, no idle words, and nothing on the method to use.
fn restated(rows: &[Row], is_proof: bool) -> Option<String> {
    let all = words(rows);
    if is_proof {
        let script = statements(rows, &Notation::new(rows, Context::default(), &Default::default(), false));
        // A name, as in "Bernoulli's inequality", says nothing that the formula does not.
        let words = all.split(' ').collect_vec();
        let is_name =
            |at: usize| words.get(at + 1) == Some(&"s") && words.get(at + 2).is_some_and(|it| is_among(it, OF_CLAIMS));
        let is_plain = |(at, word): (usize, &&str)| is_idle(word) || is_among(word, OF_CLAIMS) || is_name(at);
        let claim = words.iter().enumerate().all(is_plain).then(|| claim(&script, &all))??;
        let verb = if all.contains("montr") || all.contains("prouv") {
            "Montrer que"
        } else if all.contains("induction") {
            "Prove by induction that"
        } else {
            "Prove that"
        };
        return Some(format!("{verb} {claim}"));
    }
    let text = |token: &Token| match token {
        Token::Words(words) => words[..cues::METHOD.first_in(words).unwrap_or(words.len())]
            .split(' ')
            .filter(|word| !is_idle(word))
            .join(" "),
        Token::Maths(maths) => maths.clone(),
        Token::Pause => ",".into(),
        Token::Stop | Token::Open | Token::Close => String::new(),
    };
    let text = rows.iter().flat_map(|row| &row.tokens).map(text).filter(|it| !it.is_empty()).join(" ");
    Some(text.replace("the determinant det", "det").trim_matches([',', ' ']).into())
}

/// The one formula of the statements that is neither a definition nor a condition, under all those that are.
fn claim(script: &[Statement], words: &str) -> Option<Claim<Formula>> {
    let (mut definitions, mut given, mut asserted) = (Vec::<Definition>::new(), Vec::new(), Vec::new());
    let last_chain = script.iter().rposition(|it| !it.links().iter().all(is_condition));
    for (at, statement) in script.iter().enumerate() {
        let (mut links, is_last) = (statement.links(), Some(at) == last_chain);
        let is_given = matches!(statement.mood, Mood::If | Mood::Assume) || cues::GIVEN.ends(&statement.before);
        while let Some((head, Relation::Eq, body)) = links.first().map(ends) {
            let definition = |name: &crate::trusted::expr::Name, patterns: &[Expr]| Definition {
                name: name.clone(),
                patterns: patterns.to_vec(),
                body: body.clone(),
            };
            let recurs =
                |own: &Node| body.has(|part| std::mem::discriminant(part.node()) == std::mem::discriminant(own));
            match head.node() {
                // The reader knows the Fibonacci numbers already.
                own @ Node::Call(Function::Fib, index)
                    if index[0].as_i64().is_some() || (recurs(own) && body.terms().len() == 2 && body.size() < 12) => {}
                own @ Node::Apply(name, patterns)
                    if patterns.iter().all(|it| it.as_i64().is_some())
                        || recurs(own)
                        || links.len() > 1
                        || (!is_last && !definitions.iter().any(|it| it.name == *name))
                            && asserted.is_empty()
                            && statement.mood != Mood::Aim =>
                {
                    definitions.push(definition(name, patterns));
                }
                Node::Letter(name) if !is_last && matches!(body.node(), Node::Matrix(_)) => {
                    definitions.push(definition(name, &[]))
                }
                _ => break,
            }
            // What is said of a recurrence's letter, before the claim, is no condition of the claim.
            given.retain(|_| !asserted.is_empty() || !matches!(head.node(), Node::Apply(..)));
            links.remove(0);
        }
        let is_of_recurrence = !definitions.is_empty()
            && asserted.is_empty()
            && !script[..=at].iter().any(|it| cues::PROVE.is_in(&it.before));
        match &statement.says {
            Says::Unread { .. } | Says::Formula(_) => return None,
            Says::Expression(_) if statement.sides()[0].size() > 2 => return None,
            Says::Expression(_)
                if (cues::ODD.is_in(&statement.before) || cues::EVEN.is_in(&statement.before))
                    && !cues::COPULA.starts(&statement.before) =>
            {
                return None;
            }
            _ if links.iter().all(|link| is_condition(link) && ends(link).1 != Relation::Divides) => {
                given.extend(links.into_iter().filter(|_| !is_of_recurrence))
            }
            _ if is_given && (!is_last || !asserted.is_empty()) => given.extend(links),
            _ => asserted.push(Formula::all(links.into_iter().map(Formula::from))),
        }
    }
    let claim = Claim {
        definitions,
        statement: asserted.into_iter().exactly_one().ok()?,
        conditions: given.into_iter().map(Condition::Holds).collect(),
    };
    let kinds = kinds(&claim, words)?;
    Some(claim.given(kinds))
}

/// What the words say of the claim's letters. None if they say different things, which could be of different letters.
fn kinds(claim: &Claim<Formula>, words: &str) -> Option<Vec<Condition>> {
    let says = |cue: Cue| cue.is_in(words);
    let (letters, integers) = (claim.letters(), claim.integer_letters());
    let sign = match () {
        () if says(cues::NOT_NEGATIVE) => Some(Relation::Ge),
        () if says(cues::POSITIVE) || (says(cues::NOT_ZERO) && says(cues::NATURAL)) => Some(Relation::Gt),
        () if says(cues::NOT_ZERO) => Some(Relation::Ne),
        () => (says(cues::NATURAL) && words.contains("tout")).then_some(Relation::Ge),
    };
    let (is_integer, is_real) = (says(cues::INTEGER) || says(cues::NATURAL), says(cues::REAL));
    let is_mixed = !integers.is_empty() && integers != letters;
    if words.contains("negative") && !says(cues::NOT_NEGATIVE)
        || (is_real && (is_integer || is_mixed) && sign.is_some())
    {
        return None;
    }
    let described = letters.iter().filter(|letter| !is_mixed || integers.contains(*letter) == is_integer);
    let conditions = described.flat_map(|letter| {
        let bound = sign.map(|sign| match sign {
            Relation::Gt if is_integer => Condition::new(letter.into(), Relation::Ge, Expr::int(1)),
            _ => Condition::Holds(Chain::new(letter.into(), sign, Expr::int(0))),
        });
        let is_whole = is_integer && (bound.is_some() || !says(cues::NATURAL) || !integers.contains(letter));
        let kind = if is_whole { Some(Kind::Integer) } else { (is_real && !is_integer).then_some(Kind::Real) };
        bound.into_iter().chain(kind.map(|kind| Condition::Is(letter.clone(), kind)))
    });
    Some(conditions.collect())
}
