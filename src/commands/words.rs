//! Numbers in British English words, on the short scale: a billion is 10⁹.

use itertools::Itertools;

use crate::trusted::algebra::Rational;

const SMALL: [&str; 20] = [
    "zero",
    "one",
    "two",
    "three",
    "four",
    "five",
    "six",
    "seven",
    "eight",
    "nine",
    "ten",
    "eleven",
    "twelve",
    "thirteen",
    "fourteen",
    "fifteen",
    "sixteen",
    "seventeen",
    "eighteen",
    "nineteen",
];
const TENS: [&str; 10] = ["", "", "twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety"];

/// The names of 10³, 10⁶ and so on, as far as dictionaries go without a gap.
const SCALES: [&str; 21] = [
    "thousand",
    "million",
    "billion",
    "trillion",
    "quadrillion",
    "quintillion",
    "sextillion",
    "septillion",
    "octillion",
    "nonillion",
    "decillion",
    "undecillion",
    "duodecillion",
    "tredecillion",
    "quattuordecillion",
    "quindecillion",
    "sexdecillion",
    "septendecillion",
    "octodecillion",
    "novemdecillion",
    "vigintillion",
];

/// Conway and Wechsler's Latin parts for later names. A ten or a hundred has the letters that a unit may take before it.
const LATIN_UNITS: [&str; 10] = ["", "un", "duo", "tre", "quattuor", "quin", "se", "septe", "octo", "nove"];
const LATIN_TENS: [(&str, &str); 10] = [
    ("", ""),
    ("deci", "n"),
    ("viginti", "ms"),
    ("triginta", "ns"),
    ("quadraginta", "ns"),
    ("quinquaginta", "ns"),
    ("sexaginta", "n"),
    ("septuaginta", "n"),
    ("octoginta", "mx"),
    ("nonaginta", ""),
];
const LATIN_HUNDREDS: [(&str, &str); 10] = [
    ("", ""),
    ("centi", "nx"),
    ("ducenti", "n"),
    ("trecenti", "ns"),
    ("quadringenti", "ns"),
    ("quingenti", "ns"),
    ("sescenti", "n"),
    ("septingenti", "n"),
    ("octingenti", "mx"),
    ("nongenti", ""),
];

/// The digits in the longest number that has a name: the 999th "illion" is 10³⁰⁰⁰.
pub(super) const NAMED_DIGITS: usize = 3003;

/// The number in words, unless it is too large to have a name.
pub(super) fn in_words(value: &Rational) -> Option<String> {
    if value.bits() > 4 * NAMED_DIGITS as u64 {
        return None;
    }
    let top = whole(&value.numer().magnitude().to_string())?;
    let size = match value.denom().to_string().as_str() {
        "1" => top,
        "2" => format!("{top} {}", if top == "one" { "half" } else { "halves" }),
        bottom => match ordinal(bottom) {
            Some(part) if value.numer().bits() < 7 => format!("{top} {part}{}", if top == "one" { "" } else { "s" }),
            _ => format!("{top} over {}", whole(bottom)?),
        },
    };
    Some(if value.is_negative() { format!("minus {size}") } else { size })
}

/// The name of one part in so many, for the denominators that people say in this way.
fn ordinal(denominator: &str) -> Option<String> {
    Some(match denominator.parse::<usize>().ok()? {
        3 => "third".into(),
        4 => "quarter".into(),
        5 => "fifth".into(),
        8 => "eighth".into(),
        9 => "ninth".into(),
        12 => "twelfth".into(),
        100 => "hundredth".into(),
        parts => format!("{}th", SMALL.get(parts)?),
    })
}

fn whole(digits: &str) -> Option<String> {
    let value = |group: &[u8]| group.iter().fold(0, |value, digit| value * 10 + usize::from(digit - b'0'));
    let groups = digits.as_bytes().rchunks(3).map(value).collect_vec();
    let mut words = String::new();
    for (scale, group) in groups.into_iter().enumerate().rev().filter(|(_, group)| *group > 0) {
        if !words.is_empty() {
            words.push_str(if scale == 0 && group < 100 { " and " } else { ", " });
        }
        words.push_str(&below_a_thousand(group));
        if scale > 0 {
            words = format!("{words} {}", illion(scale - 1)?);
        }
    }
    Some(if words.is_empty() { SMALL[0].into() } else { words })
}

/// The name of 1000 to the power `rank + 1`: million for 1, billion for 2.
fn illion(rank: usize) -> Option<String> {
    if let Some(name) = SCALES.get(rank) {
        return Some((*name).into());
    }
    let (unit, tens, hundreds) = (LATIN_UNITS[rank % 10], LATIN_TENS[rank / 10 % 10], LATIN_HUNDREDS.get(rank / 100)?);
    let marks = if tens.0.is_empty() { hundreds.1 } else { tens.1 };
    let joint = match unit {
        "tre" if marks.contains(['s', 'x']) => "s",
        "se" => marks.trim_matches(['m', 'n']),
        "septe" | "nove" => marks.trim_matches(['s', 'x']),
        _ => "",
    };
    let stem = [unit, joint, tens.0, hundreds.0].concat();
    Some(format!("{}illion", stem.trim_end_matches(['a', 'i'])))
}

fn below_a_thousand(number: usize) -> String {
    match (number / 100, number % 100) {
        (0, rest @ 0..20) => SMALL[rest].into(),
        (0, rest) if rest % 10 == 0 => TENS[rest / 10].into(),
        (0, rest) => format!("{}-{}", TENS[rest / 10], SMALL[rest % 10]),
        (hundreds, 0) => format!("{} hundred", SMALL[hundreds]),
        (hundreds, rest) => format!("{} hundred and {}", SMALL[hundreds], below_a_thousand(rest)),
    }
}
