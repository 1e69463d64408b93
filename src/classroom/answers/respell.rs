//! Other spellings of an answer, which the reader takes for what the pupil may have meant.

use std::sync::LazyLock;

use itertools::Itertools;
use regex_lite::Regex;

use crate::trusted::expr::Name;

/// An answer from an `.xls` file is tried with a power in each of so many places.
const LOST_POWERS: usize = 12;

/// A pattern, and what to put in its place.
struct Rewrite(Option<Regex>, &'static str);

impl Rewrite {
    fn new(pattern: &str, replacement: &'static str) -> Self {
        Self(Regex::new(pattern).ok(), replacement)
    }

    fn of(&self, text: &str) -> String {
        self.0.as_ref().map_or(text.into(), |pattern| pattern.replace_all(text, self.1).into())
    }
}

/// The ways in which pupils write down solutions, beyond those of books.
pub struct SolutionSpellings {
    /// Each applies always.
    tidying: Vec<Rewrite>,
    /// Each gives a further reading.
    readings: Vec<Rewrite>,
    unknown: String,
    is_sole: bool,
}

impl SolutionSpellings {
    pub fn new(unknowns: &[Name]) -> Self {
        let unknown = format!("(?i:{})", unknowns.iter().map(|name| regex_lite::escape(name)).join("|"));
        let tidying = vec![
            // Of a line of working, the end is the answer.
            Rewrite::new(r"(?s)^.*(\s(so|donc|therefore|hence)\s|=>\s|⇒|⇔|∴)\s*", ""),
            Rewrite::new(r"(?i)^(none|impossible|aucune|no roots?)$", "no solutions"),
            Rewrite::new(&format!(r"\b({unknown})(_?[1-4]|[₁₂₃₄])\s*="), "$1 ="),
            Rewrite::new(&format!(r"(=[^=]*[\d)])\s+({unknown}\s*=)"), "$1, $2"),
            Rewrite::new(r"\s*\n\s*", ", "),
        ];
        let mut readings = vec![Rewrite::new(r"(\d),(\d)", "$1, $2")];
        readings.extend(["$1 or ", "$1 and "].map(|joined| Rewrite::new(r"([<>≤≥][^,;]*)[,;] *", joined)));
        if unknowns.len() > 1 {
            readings.insert(0, Rewrite::new(r"^([^=(]+?)(?:[,;]| and | et )([^=]+)$", "($1, $2)"));
        }
        Self {
            tidying,
            readings,
            is_sole: unknowns.len() == 1,
            unknown: unknowns.first().map(ToString::to_string).unwrap_or_default(),
        }
    }

    /// The most likely comes first.
    pub fn of(&self, text: &str) -> Vec<String> {
        let mut text = self.tidying.iter().fold(text.to_owned(), |text, rewrite| rewrite.of(&text));
        if self.is_sole {
            let capital = self.unknown.to_uppercase();
            text = ["=", " ="]
                .iter()
                .fold(text, |text, sign| text.replace(&format!("{capital}{sign}"), &format!("{} =", self.unknown)));
        }
        if text.starts_with(['<', '>', '≤', '≥']) {
            text.insert_str(0, &self.unknown);
        }
        let others = self.readings.iter().map(|rewrite| rewrite.of(&text)).filter(|other| *other != text).collect_vec();
        others.into_iter().chain([text]).collect()
    }
}

static LOOSE: LazyLock<[Rewrite; 5]> = LazyLock::new(|| {
    [
        // `0.6...` for two thirds
        Rewrite::new(r"(\d)(\.\.\.|…)", "$1$1$1..."),
        // `x^1/2`
        Rewrite::new(r"\^(-?\d+/\d+)", "^($1)"),
        // `(x + 2) x (x + 3)`
        Rewrite::new(r"([\w)]) x ([\w(])", "$1 × $2"),
        // `x < -3 and x > 3`
        Rewrite::new(r"([<>≤≥].*) (and|et) ", "$1 or "),
        // `(2, 3)` for two roots
        Rewrite::new(r"^[(\[]([^()\[\]]+[,;][^()\[\]]+)[)\]]$", "{$1}"),
    ]
});

static PRECISION: LazyLock<Rewrite> = LazyLock::new(|| {
    Rewrite::new(r"(?i)\s+\(?(to )?\d+ ?(d\.? ?p|s\.? ?f|decimal places?|sig(nificant|\.)? fig(ure)?s?)\.?\)?$", "")
});

/// What a loosely written answer does not say, but a teacher might accept it for.
pub fn loosely(text: &str) -> Vec<String> {
    LOOSE.iter().map(|rewrite| rewrite.of(text)).filter(|other| other != text).collect()
}

/// `3.14` for `3.14 (2 d.p.)`.
pub fn without_precision(text: &str) -> String {
    PRECISION.of(text)
}

/// What `264 - 1` or `x2 + 3x2` may have been.
pub fn with_a_power(text: &str) -> Vec<String> {
    let neighbours = || text.char_indices().tuple_windows().map(|((_, before), (at, after))| (before, at, after));
    let raised = |at: usize| {
        let end = at + text[at..].find(|it: char| !it.is_ascii_alphanumeric()).unwrap_or(text.len() - at);
        format!("{}^({}){}", &text[..at], &text[at..end], &text[end..])
    };
    let may_rise = |(before, _, after): &(char, usize, char)| {
        (before.is_alphanumeric() || *before == ')') && after.is_ascii_alphanumeric()
    };
    let mut everywhere = text.to_owned();
    for (before, at, after) in neighbours().collect_vec().into_iter().rev() {
        if (before.is_alphabetic() || before == ')') && after.is_ascii_digit() {
            everywhere.insert(at, '^');
        }
    }
    neighbours().filter(may_rise).take(LOST_POWERS).map(|(_, at, _)| raised(at)).chain([everywhere]).collect()
}
