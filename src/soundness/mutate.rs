//! Small changes to the text of a claim. Most make it false or undefined somewhere, and some leave it true.

use std::ops::Range;

use super::generate::renamed;
use super::plain::tokens;
use crate::sample::Dice;

/// Words and signs that may stand for one another.
const SWAPS: &[&[&str]] = &[
    &["+", "-"],
    &["*", "/"],
    &["=", "<", "<=", ">", ">=", "!="],
    &["sum", "prod"],
    &["floor", "ceil", "abs"],
    &["min", "max", "gcd", "mod"],
    &["fib", "lucas", "catalan"],
    &["sin", "cos", "tan", "arctan"],
    &["sqrt", "ln", "exp"],
    &["integer", "real", "even", "odd"],
    &["and", "or"],
    &["re", "im", "conj"],
    &["det", "trace"],
    &["k", "n", "m", "j"],
];

/// The claim with one change.
pub fn mutate(text: &str, dice: &mut Dice) -> String {
    loop {
        let changed = match dice.below(10) {
            0 | 1 => loosen(text, dice),
            2 => shadow(text, dice),
            3 => with_pole(text, dice),
            4 => move_bound(text, dice),
            _ => change_token(text, dice),
        };
        if let Some(changed) = changed.filter(|changed| changed != text) {
            return changed;
        }
    }
}

fn spliced(text: &str, place: Range<usize>, new: &str) -> String {
    format!("{}{new}{}", &text[..place.start], &text[place.end..])
}

fn any_token(text: &str, dice: &mut Dice, wanted: impl Fn(&str) -> bool) -> Option<Range<usize>> {
    let places: Vec<_> = tokens(text).into_iter().filter(|place| wanted(&text[place.clone()])).collect();
    (!places.is_empty()).then(|| dice.pick(&places))
}

fn change_token(text: &str, dice: &mut Dice) -> Option<String> {
    let place = any_token(text, dice, |_| true)?;
    let (before, token) = (&text[..place.start], &text[place.clone()]);
    let in_head = before.rsplit_once("let ").is_some_and(|(_, definition)| !definition.contains('='));
    let is_in_arrow = ["=>", "<=>", "->"]
        .iter()
        .any(|arrow| text.match_indices(arrow).any(|(start, _)| (start..start + arrow.len()).contains(&place.start)));
    let after_index = before.trim_end().rsplit_once(", ").is_some_and(|(_, last)| last.len() == 1);
    let new = match token.parse::<i64>() {
        Ok(number) => dice.pick(&[number + 1, (number - 1).abs(), number + 2, 0]).to_string(),
        Err(_) if in_head || is_in_arrow || (token == "=" && after_index) => return None,
        Err(_) => dice.pick(SWAPS.iter().find(|swaps| swaps.contains(&token))?).into(),
    };
    Some(spliced(text, place, &new))
}

/// Drops a condition, or widens it to take in negative numbers and empty ranges.
fn loosen(text: &str, dice: &mut Dice) -> Option<String> {
    let (statement, conditions) = text.split_once(" for ")?;
    let mut conditions: Vec<String> = conditions.split(", ").map(String::from).collect();
    let old = conditions.remove(dice.below(conditions.len()));
    let letter = &old[any_token(&old, dice, |token| token.len() == 1 && token.chars().all(char::is_alphabetic))?];
    match dice.below(5) {
        0 => {}
        1 => conditions.push(format!("{letter} {}", dice.pick(&["integer", "integer", "real"]))),
        2 => conditions.push(format!("{letter} {} {}", dice.pick(&[">=", ">=", "<=", "!="]), dice.roll(-3..=1))),
        _ if old.contains('>') => conditions.push(format!("{old} - {}", dice.roll(1..=2))),
        _ => conditions.push(old.replace(" < ", " <= ")),
    }
    Some(if conditions.is_empty() { statement.into() } else { format!("{statement} for {}", conditions.join(", ")) })
}

/// Gives an index the name of another index, or of a free letter.
fn shadow(text: &str, dice: &mut Dice) -> Option<String> {
    let (old, new) = dice.pick(&[("k", "n"), ("k", "m"), ("j", "i"), ("j", "k"), ("i", "n"), ("k", "x")]);
    text.contains(&format!(", {old} = ")).then(|| renamed(text, old, new))
}

/// Multiplies a term by something that is 1 wherever it has a value.
fn with_pole(text: &str, dice: &mut Dice) -> Option<String> {
    let start = any_token(text, dice, |token| ["sum", "prod"].contains(&token)).map(|place| place.end + 1);
    let start = start.unwrap_or_else(|| text.rfind("; ").map_or(0, |end| end + 2));
    let letter = &text[any_token(text, dice, |token| ["i", "j", "k", "m", "n", "x"].contains(&token))?];
    let part = format!("({letter} - {})", dice.pick(&["0", "1", "2", "3", "7", "30", "1000", "1/2", "n"]));
    let one = dice.pick(&["@/@", "@/@", "@*@^(-1)", "@!/@!", "sqrt(@)^0", "(1 + 0/@)", "(1 + 0*ln(@^2))"]);
    Some(spliced(text, start..start, &format!("{}*", one.replace('@', &part))))
}

fn move_bound(text: &str, dice: &mut Dice) -> Option<String> {
    let place = any_token(text, dice, |token| token == "..")?;
    let moves = [" + 1..", " - 1..", " - 3..", " + n..", "..1 + ", "..-1 + ", "..-3 + ", "..2*", "..-", "..1/2*"];
    let new = dice.pick(&moves);
    (new.ends_with("..") || !text[place.end..].starts_with("inf")).then(|| spliced(text, place, new))
}
