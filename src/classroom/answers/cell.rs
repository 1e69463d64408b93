//! Finds the formula in a cell such as `S = 2^64 - 1 grains`.

use crate::read::{self, Context, Convention};
use crate::trusted::expr::Expr;

/// Words that lead up to an answer.
const OPENINGS: &str = "the my final answer ans it it's its is i think got get maybe so sum total formula result \
    equals there are la le ma réponse reponse somme résultat est c'est donc vaut il y on trouve";

/// Words that may follow an answer. So may any plural that is not one of [`OPERATIONS`].
const CLOSINGS: &str = "of rice wheat corn in total altogether all i think maybe de riz blé au en tout grain";

const OPERATIONS: &str = "plus minus times less moins fois halves thirds quarters sixths hundreds thousands \
    millions billions milliards trillions zeros digits factors cos abs lucas radians degrees";

/// What a cell holds.
pub struct Answer {
    /// Each side of a chain such as `2^3 - 1 = 7`, less any name at its head, with every way to read it.
    pub sides: Vec<Vec<Expr>>,
}

/// The answer in a cell, or why there is none.
pub fn answer(cell: &str, context: &Context) -> Result<Answer, String> {
    let text = cell.trim().trim_start_matches('\'').trim_end_matches(['?', '.', ' ', '✓']);
    let text = if text.ends_with("..") || cell.trim().ends_with("...") { cell.trim() } else { text };
    if !text.contains(char::is_alphanumeric) && !text.contains('π') {
        return Err("no answer".into());
    }
    let text = without_words(text.trim_matches('$'));
    if text.is_empty()
        || !text.contains(|it: char| !it.is_alphabetic() && !" '’,".contains(it)) && text.chars().count() > 4
    {
        return Err("words, not a formula".into());
    }
    let exact = text.split_once(['≈']).map_or(text, |(exact, _)| exact);
    let parts = sides(exact);
    let named = usize::from(parts.len() > 1);
    let mut found = Vec::new();
    for (position, part) in parts.into_iter().enumerate() {
        match readings(part, context) {
            _ if position < named && is_name(part) => {}
            Ok(readings) => found.push(readings),
            Err(why) => return Err(why),
        }
    }
    Ok(Answer { sides: found })
}

fn readings(text: &str, context: &Context) -> Result<Vec<Expr>, String> {
    let reading =
        read::question_in(without_words(text), context).map_err(|error| format!("cannot be read: {error}"))?;
    if reading.conventions.iter().any(|convention| matches!(convention, Convention::Word(_))) {
        return Err("words, not a formula".into());
    }
    Ok(std::iter::once(reading.value)
        .chain(reading.rivals.into_iter().map(|rival| rival.value))
        .map(|it| it.expr)
        .collect())
}

/// `S`, `S_n`, `f(n)`, `total` or nothing at all, before an equals sign.
fn is_name(text: &str) -> bool {
    let head = text.trim().split(['_', '(', 'ₙ']).next().unwrap_or_default();
    let has_operator = text.contains(['+', '-', '*', '/', '^', '!']) || text.matches('(').count() > 1;
    !has_operator && !head.starts_with(|it: char| it.is_ascii_digit()) && (head != "C" || !text.contains(','))
}

/// The text between the equals signs that stand outside all brackets and before any condition.
fn sides(text: &str) -> Vec<&str> {
    let end =
        [" for ", " pour ", " where ", " if "].iter().filter_map(|word| text.find(word)).min().unwrap_or(text.len());
    let (mut parts, mut start, mut depth) = (Vec::new(), 0, 0_usize);
    for (at, character) in text[..end].char_indices() {
        match character {
            '(' | '[' | '{' => depth += 1,
            ')' | ']' | '}' => depth = depth.saturating_sub(1),
            '=' if depth == 0 && !text[..at].ends_with(['<', '>']) => {
                parts.push(&text[start..at]);
                start = at + 1;
            }
            _ => {}
        }
    }
    parts.push(&text[start..]);
    parts
}

fn without_words(text: &str) -> &str {
    let is_among = |list: &str, word: &str| {
        list.split(' ').any(|known| known == word.trim_matches([':', ',', '(', ')']).to_lowercase())
    };
    let is_unit = |word: &str| {
        word.len() > 3 && word.ends_with('s') && word.chars().all(char::is_alphabetic) && !is_among(OPERATIONS, word)
    };
    let is_operator = |character: char| "+-−–*/^×÷·=".contains(character);
    let mut text = text.trim();
    while let Some((word, rest)) = text.split_once([' ', ':'])
        && is_among(OPENINGS, word)
        && !word.contains('(')
        && (word.len() > 1 || rest.starts_with(char::is_alphabetic))
    {
        text = rest.trim_start_matches([' ', ':']);
    }
    while let Some((rest, word)) = text.rsplit_once(' ')
        && (is_among(CLOSINGS, word) || is_unit(word))
        && !rest.trim_end().ends_with(is_operator)
    {
        text = rest.trim_end_matches([' ', ',']);
    }
    text
}
