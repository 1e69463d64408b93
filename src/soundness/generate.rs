//! Fills in the patterns of `patterns.txt`, whose head explains their notation.

use num_bigint::BigInt;
use num_rational::BigRational;
use num_traits::{One, Signed, Zero};

use super::plain::{Claim, Point, Term, Truth, World, tokens};
use crate::sample::Dice;

/// The family whose claims are tempting rather than true.
pub const TRAPS: &str = "traps";

/// The degree up to which square brackets are multiplied out.
const DEGREE: usize = 8;

pub fn patterns() -> Vec<(&'static str, &'static str)> {
    by_family(include_str!("patterns.txt"))
}

/// Each pattern, after the name of its family.
pub fn by_family(text: &str) -> Vec<(&str, &str)> {
    let (mut family, mut patterns) = ("", Vec::new());
    for line in text.lines().filter(|line| !line.is_empty() && !line.starts_with('#')) {
        match line.strip_suffix(':') {
            Some(name) => family = name,
            None => patterns.push((family, line)),
        }
    }
    patterns
}

pub fn fill(pattern: &str, dice: &mut Dice) -> String {
    let mut text = pattern.to_string();
    while let Some((before, inside, after)) = innermost(&text, "{", '}') {
        text = format!("{before}{}{after}", dice.pick(&inside.split(" or ").collect::<Vec<_>>()));
    }
    for name in ["P<", "Q<", "F<"] {
        let function = if name == "F<" { expression(3, dice) } else { polynomial(dice) };
        while let Some((before, inside, after)) = innermost(&text, name, '>') {
            text = format!("{before}({}){after}", function.replace('@', &operand(inside)));
        }
    }
    for letter in ["A", "B", "C", "D", "E", "L", "Y", "Z", "R", "S", "N"] {
        let value = match letter {
            "A" | "B" | "C" => dice.roll(1..=5).to_string(),
            "D" | "E" => dice.roll(2..=5).to_string(),
            "L" => dice.roll(0..=3).to_string(),
            "Y" | "Z" => dice.roll(-4..=4).to_string(),
            "R" => dice.pick(&["2", "3", "4", "5", "10", "-1", "-2", "-3", "1/2", "1/3", "3/2", "-2/3"]).into(),
            "S" => dice.pick(&["1/2", "1/3", "1/4", "1/10", "2/3", "2/5", "-1/2", "-1/3", "-3/5"]).into(),
            _ => dice.pick(&["12", "20", "40", "100", "1000", "5000", "1000000"]).into(),
        };
        text = text.replace(letter, &operand(&value));
    }
    while let Some((before, inside, after)) = innermost(&text, "[", ']') {
        text = format!("{before}{}{after}", operand(&multiplied_out(&Term::parse(inside))));
    }
    match text.strip_suffix('?') {
        Some(start) => format!("{start}{}", threshold(&Claim::parse(&format!("{start}0")))),
        None => text,
    }
}

/// The same truth in other words, now and then.
pub fn disguise(text: String, dice: &mut Dice) -> String {
    let words: Vec<&str> = tokens(&text).into_iter().map(|place| &text[place]).collect();
    let lacks = |unwanted: &[&str]| !unwanted.iter().any(|word| words.contains(word));
    match dice.below(12) {
        0 if lacks(&["let", "integer", "even", "odd"]) => renamed(&text, "n", dice.pick(&["(n+1)", "(n-1)", "(2*n)"])),
        1 if lacks(&["j"]) => renamed(&text, "k", "j"),
        2 if lacks(&["m"]) => renamed(&text, "n", "m"),
        _ => text,
    }
}

pub fn renamed(text: &str, old: &str, new: &str) -> String {
    let mut changed = text.to_string();
    for place in tokens(text).into_iter().rev().filter(|place| text[place.clone()] == *old) {
        changed.replace_range(place, new);
    }
    changed
}

/// The text before, inside and after the last bracket of a kind.
pub fn innermost<'a>(text: &'a str, opening: &str, closing: char) -> Option<(&'a str, &'a str, &'a str)> {
    let (before, rest) = text.rsplit_once(opening)?;
    rest.split_once(closing).map(|(inside, after)| (before, inside, after))
}

pub fn operand(text: &str) -> String {
    if text.chars().all(char::is_alphanumeric) { text.into() } else { format!("({text})") }
}

/// A polynomial in `@`, of degree 1 to 3.
fn polynomial(dice: &mut Dice) -> String {
    let mut coefficients: Vec<i64> = (0..dice.roll(1..=3)).map(|_| dice.roll(-4..=4)).collect();
    coefficients.push(dice.pick(&[1, 1, 1, 2, 3, -1]));
    written(&coefficients.into_iter().map(integer).collect::<Vec<_>>(), "@")
}

/// An expression in `@` that has a value at every integer.
fn expression(depth: u32, dice: &mut Dice) -> String {
    const LEAVES: [&str; 12] =
        ["@", "@", "@^2", "D", "R^@", "(-1)^@", "fib(@)", "floor(@/D)", "mod(@, E)", "abs(@ - A)", "1/(2*@ + 1)", "x"];
    if depth == 0 || dice.below(3) == 0 {
        return dice.pick(&LEAVES).into();
    }
    format!("({} {} {})", expression(depth - 1, dice), dice.pick(&["+", "-", "*"]), expression(depth - 1, dice))
}

fn integer(value: i64) -> BigRational {
    BigInt::from(value).into()
}

/// A number, or a polynomial in one letter, from its values by Newton's forward differences.
fn multiplied_out(term: &Term) -> String {
    let value = |point: Point| World::new(&[], &point).value(term).unwrap().exact().unwrap();
    let Some(letter) = term.letters().pop_first() else { return value(Point::new()).to_string() };
    let mut row: Vec<_> = (0..=DEGREE as i64).map(|at| value([(letter.clone(), integer(at))].into())).collect();
    let (mut coefficients, mut binomial) = (vec![integer(0); DEGREE + 1], vec![integer(1)]);
    for order in 0.. {
        if row.iter().all(Zero::is_zero) {
            break;
        }
        coefficients.iter_mut().zip(&binomial).for_each(|(sum, part)| *sum += part * &row[0]);
        row = row.windows(2).map(|pair| &pair[1] - &pair[0]).collect();
        let padded = [&[integer(0)], &binomial[..], &[integer(0)]].concat();
        binomial = padded.windows(2).map(|pair| (&pair[0] - &pair[1] * integer(order)) / integer(order + 1)).collect();
    }
    written(&coefficients, &letter)
}

fn written(coefficients: &[BigRational], letter: &str) -> String {
    let mut text = String::new();
    for (degree, coefficient) in coefficients.iter().enumerate().rev().filter(|(_, value)| !value.is_zero()) {
        let signs = if text.is_empty() { ["", "-"] } else { [" + ", " - "] };
        let power = if degree == 1 { letter.into() } else { format!("{letter}^{degree}") };
        text += signs[usize::from(coefficient.is_negative())];
        text += &match coefficient.abs() {
            size if degree == 0 => size.to_string(),
            size if size.is_one() => power,
            size => format!("{size}*{power}"),
        };
    }
    if text.is_empty() { "0".into() } else { text }
}

/// The least `n >= 0` from which a claim holds up to 50, by when each pattern has settled for good.
fn threshold(claim: &Claim) -> i64 {
    let fails = |n: &i64| World::at(claim, &[("n".into(), integer(*n))].into()).truth(&claim.statement) != Truth::Holds;
    (0..=50).rfind(fails).map_or(0, |last| last + 1)
}
