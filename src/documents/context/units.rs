//! Quantities with units. A unit is read as its size in metres, kilograms, seconds and dollars, or is left out.

use crate::prose::tex::{after_spaces, argument, atom, is_among, is_command_among};

const SIZES: [(&str, &str); 31] = [
    (
        "m meter meters metre metres s sec second seconds kg kilogram kilograms rad radian radians dollar dollars N J",
        "1",
    ),
    ("mm millimeter millimeters g gram grams l L liter liters litre litres ms", "1/1000"),
    ("cm centimeter centimeters cent cents", "1/100"),
    ("dm", "1/10"),
    ("km kilometer kilometers t", "1000"),
    ("mg ml mL", "1/1000000"),
    ("in inch inches", "127/5000"),
    ("ft foot feet", "381/1250"),
    ("yd yard yards", "1143/1250"),
    ("mi mile miles", "201168/125"),
    ("ha", "10000"),
    ("acre acres", "316160658/78125"),
    ("min minute minutes", "60"),
    ("h hr hrs hour hours", "3600"),
    ("day days", "86400"),
    ("wk week weeks", "604800"),
    ("month months", "2628000"),
    ("yr year years", "31536000"),
    ("lb lbs pound pounds", "45359237/100000000"),
    ("oz ounce ounces", "45359237/1600000000"),
    ("gal gallon gallons", "473176473/125000000000"),
    ("qt quart quarts", "473176473/500000000000"),
    ("pt pint pints", "473176473/1000000000000"),
    ("cup cups", "473176473/2000000000000"),
    ("mph", "1397/3125"),
    ("kJ kN kW kV", "1000"),
    ("W V A Pa Hz K", "1"),
    ("B byte bytes", "1"),
    ("kB", "1000"),
    ("MB", "1000000"),
    ("GB", "1000000000"),
];

/// A side with its units as their sizes and with its units left out.
pub struct Measured {
    pub sized: String,
    pub bare: String,
    /// The units, in order.
    pub units: Vec<String>,
}

/// `None` if the side has no unit, degree or percent sign.
pub fn measured(text: &str) -> Option<Measured> {
    let (mut found, mut at) = (Measured { sized: String::new(), bare: String::new(), units: Vec::new() }, 0);
    while at < text.len() {
        let Some((name, end)) = unit(text, at) else {
            let plain = atom(text, at);
            found.sized += plain;
            found.bare += plain;
            at += plain.len();
            continue;
        };
        let power =
            (atom(text, after_spaces(text, end)) == "^").then(|| argument(text, after_spaces(text, end) + 1)).flatten();
        let last = power.map_or(end, |power| power.end);
        let opens = found.bare.trim_end().ends_with(['{', '/', '(']) || found.bare.trim_end().ends_with("\\cdot");
        match SIZES.iter().find(|(names, _)| is_among(name, names)) {
            Some((_, size)) => found.sized += &format!("\\left({size}\\right){}", &text[end..last]),
            None if name == "$" => {}
            None => found.sized += &text[at..last],
        }
        found.bare += if opens && name != "$" { "1 " } else { " " };
        found.units.push(format!("{name}{}", &text[end..last]));
        at = last;
    }
    (!found.units.is_empty()).then_some(found)
}

/// The name of the unit that starts here, and where it ends.
fn unit(text: &str, at: usize) -> Option<(&str, usize)> {
    let (name, rest) = (atom(text, at), &text[at..]);
    let mark = ["^\\circ", "^{\\circ}", "^{\\circ }", "°", "\\%", "%"].into_iter().find(|mark| rest.starts_with(mark));
    if let Some(mark) = mark {
        return Some((if mark.contains('%') { "%" } else { "°" }, at + mark.len()));
    }
    if name == "\\$" {
        return Some(("$", at + name.len()));
    }
    let found =
        is_command_among(name, "text mathrm textrm mbox unit si").then(|| argument(text, at + name.len()))??;
    let word = text[found.inside].trim_matches([' ', '.', '~']);
    let before = text[..at].trim_end_matches([' ', '{']);
    let is_known =
        SIZES.iter().any(|(names, _)| is_among(word, names)) && !before.is_empty() && !before.ends_with(['_', '^']);
    let follows_number = before.trim_end_matches(['\\', ',', ';', ' ']).ends_with(|it: char| it.is_ascii_digit());
    let is_last_word = word.len() > 2 && word.chars().all(char::is_alphabetic) && text[found.end..].trim().is_empty();
    (is_known || (follows_number && is_last_word)).then_some((word, found.end))
}
