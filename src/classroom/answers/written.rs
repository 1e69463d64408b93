//! Finds the mathematics in an answer such as `I think S = 2^64 - 1 grains`.

use std::collections::BTreeSet;

use crate::trusted::expr::{Expr, Name, Node};

/// Words that lead up to an answer.
const OPENINGS: &str = "the my final answer answers ans it it's its is are i think got get maybe so therefore hence sum \
    total formula result solution solutions equals there la le les ma réponse reponse somme résultat est sont c'est donc \
    vaut il y on trouve";

/// Words that may follow an answer. So may a unit.
const CLOSINGS: &str = "of rice wheat corn in total altogether all i think maybe only de riz blé au en tout grain";

const UNITS: &str = "mm cm m km kg g mg ml l litre metre meter s sec min h hour unit euro € £ $ cm² m² km² cm³ m³ cm^2 \
    m^2 cm^3 m^3 m/s km/h mph";

/// Plurals that are no units, since they change the number.
const OPERATIONS: &str = "plus minus times less moins fois sous puis halves thirds quarters demis tiers quarts dozens \
    pairs paires tens dizaines douzaines centaines hundreds thousands milliers millions billions milliards trillions \
    percents pourcents zeros digits factors lucas arccos sinus cosinus degrees degrés";

pub fn is_blank(cell: &str) -> bool {
    !cell.contains(|it: char| it.is_alphanumeric() || "∅∞{".contains(it))
}

/// The answer less the words, the full stop and the dollar signs around it.
pub fn bare<'a>(cell: &'a str, letters: &BTreeSet<Name>) -> &'a str {
    let mut text = cell.trim().trim_start_matches(['\'', '∴']).trim_end_matches(['?', ' ', '✓']);
    if !text.ends_with("..") {
        text = text.trim_end_matches('.');
    }
    let is_own = |word: &str| word.chars().any(|it| word.len() <= 3 && letters.contains(&*it.to_string()));
    let is_unit = |word: &str| {
        let is_plural = word.len() > 3 && word.ends_with('s') && word.chars().all(char::is_alphabetic);
        let is_ordinal = ["ths", "èmes", "emes"].iter().any(|end| word.ends_with(end)) && word != "months";
        (is_plural && !is_ordinal && !is_among(OPERATIONS, word))
            || (letters.is_empty() && UNITS.split(' ').any(|unit| unit == word))
    };
    text = text.trim_matches(['$', ' ']);
    while let Some((word, rest)) = text.split_once([' ', ':'])
        && is_among(OPENINGS, word)
        && !word.contains('(')
        && !is_own(word)
        && (word.len() > 1 || rest.starts_with(char::is_alphabetic))
    {
        text = rest.trim_start_matches([' ', ':']);
    }
    while let Some((rest, word)) = text.rsplit_once(' ')
        && (is_among(CLOSINGS, word) || is_unit(word))
        && !is_own(word)
        && (word != "i" || cell.contains("think"))
        && !rest.trim_end().ends_with(|it| "+-−–*/^×÷·=".contains(it))
        && rest.contains(|it: char| !it.is_alphabetic() && it != ' ')
    {
        text = rest.trim_end_matches([' ', ',']);
    }
    text.trim_matches(['$', '£', '€', ' '])
}

fn is_among(list: &str, word: &str) -> bool {
    list.split(' ').any(|known| known == word.trim_matches([':', ',', '(', ')']).to_lowercase())
}

/// The text, and if it has degrees the same with bare numbers first.
pub fn with_and_without_degrees(text: &str) -> Vec<String> {
    let signed = [" degrees", " degrés", " deg", "degrees", "º"]
        .iter()
        .fold(text.to_owned(), |text, unit| text.replace(unit, "°"));
    if signed.contains('°') { vec![signed.replace('°', ""), signed] } else { vec![signed] }
}

/// The value of a limit, which the reader takes only beside one.
pub fn as_infinity(text: &str) -> Option<Expr> {
    let size = text.trim_start_matches(['+', '-', '−', ' ']).to_lowercase();
    let infinity =
        ["inf", "∞", "infinity", "infini", r"\infty", "oo"].contains(&&*size).then(|| Expr::new(Node::Infinity))?;
    Some(if text.starts_with(['-', '−']) { -infinity } else { infinity })
}

/// `x² + C` for `x² + constant`.
pub fn with_constant_as_letter(text: &str) -> String {
    let words = ["a constant", "constante", "constant", "const", "cste", "cte"];
    words.iter().find_map(|word| text.strip_suffix(word)).map_or(text.into(), |rest| format!("{rest}C"))
}

/// The answer with `N` taken for `n`.
pub fn in_own_letters(answer: &Expr, letters: &BTreeSet<Name>) -> Expr {
    let own = |letter: Name| {
        let same = letters.iter().find(|own| own.eq_ignore_ascii_case(&letter) && !letters.contains(&letter))?;
        Some((letter, same.into()))
    };
    answer.substitute_all(&answer.letters().into_iter().filter_map(own).collect::<Vec<_>>())
}

/// The sides of a chain such as `S = 2^3 - 1 = 7`, less any name at its head.
pub fn sides<'a>(text: &'a str, letters: &BTreeSet<Name>) -> Vec<&'a str> {
    let end = [" for ", " pour ", " where ", " if "].iter().filter_map(|word| text.find(word)).min();
    let mut sides = split(&text[..end.unwrap_or(text.len())], &["="]);
    // A condition belongs to the last side.
    if let (Some(last), Some(end)) = (sides.last_mut(), end) {
        *last = &text[end - last.len()..];
    }
    if sides.len() > 1 && is_name(sides[0], letters) {
        sides.remove(0);
    }
    sides
}

/// The text between these signs, where they stand outside all brackets.
fn split<'a>(text: &'a str, signs: &[&str]) -> Vec<&'a str> {
    let (mut parts, mut start, mut depth) = (Vec::new(), 0, 0_usize);
    for (at, character) in text.char_indices() {
        match character {
            '(' | '[' | '{' => depth += 1,
            ')' | ']' | '}' => depth = depth.saturating_sub(1),
            '=' if text[..at].ends_with(['<', '>', '!']) => {}
            _ if depth == 0 && at >= start => {
                if let Some(sign) = signs.iter().find(|sign| text[at..].starts_with(**sign)) {
                    parts.push(&text[start..at]);
                    start = at + sign.len();
                }
            }
            _ => {}
        }
    }
    parts.push(&text[start..]);
    parts
}

/// `S`, `S_n`, `f'(x)`, `dy/dx`, `total` or nothing at all, but not `n²`, `sin(x)` or a letter of the question.
fn is_name(text: &str, letters: &BTreeSet<Name>) -> bool {
    let text = text.trim();
    let head = text.split(|it: char| !it.is_alphabetic() || it == 'ₙ').next().unwrap_or_default();
    let rest = text[head.len()..].trim_start_matches(['\'', '′', '’']);
    let is_index = rest.chars().all(|it| it.is_ascii_alphanumeric() || "_{}ₙ₀₁₂₃₄₅₆₇₈₉".contains(it));
    let arguments = rest.strip_prefix('(').and_then(|rest| rest.strip_suffix(')'));
    let is_argument = arguments.is_some_and(|it| it.chars().all(|it| it.is_alphanumeric() || ", ".contains(it)));
    let is_derivative = head.starts_with('d') && text.len() == 5 && text.contains("/d");
    match head.chars().collect::<Vec<_>>()[..] {
        _ if text.is_empty() || is_derivative || (is_among(OPENINGS, head) && rest.is_empty() && head.len() > 1) => {
            true
        }
        [first] | [first, 'n'] if !letters.contains(&*first.to_string()) && !"πe".contains(first) && head != "ln" => {
            is_index || (is_argument && (head != "C" || !rest.contains(',')))
        }
        [_, _, _, _, ..] => rest.is_empty() && !head.contains("pi"),
        _ => false,
    }
}
