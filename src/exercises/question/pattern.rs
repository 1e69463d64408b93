//! Patterns of words with holes for mathematics, such as `find|give the? derivative of {}`.
//!
//! Items are parted by spaces. An item lists its spellings with `|`, joins the words of one spelling with `_`, and ends
//! in `?` if it may be left out. `@name` stands for the spellings of a class. Case, accents and the commas and colons
//! between items do not count.

use crate::read::Span;

/// No more ways of filling the holes are tried than this.
const MOST_MATCHES: usize = 24;

const CLASSES: [(&str, &str); 9] = [
    (
        "@find",
        "find|calculate|compute|evaluate|determine|work_out|give|what_is|what's|what_are|state|write_down|obtain",
    ),
    (
        "@trouver",
        "calculer|calculez|calcule|determiner|determinez|trouver|trouvez|donner|donnez|evaluer|effectuer|quel_est|\
         quelle_est|quels_sont|quelles_sont|que_vaut",
    ),
    ("@write", "write|express|rewrite|convert|put|change"),
    ("@ecrire", "ecrire|ecrivez|exprimer|exprimez|mettre|mettez|convertir"),
    ("@resoudre", "resoudre|resolvez|resous"),
    ("@the", "the|a|an"),
    ("@le", "le|la|les|l'|un|une"),
    ("@de", "de|d'|du|des"),
    ("@tends", "->|→|\\to|\\rightarrow|approaches|tends_to|goes_to|tend_vers"),
];

/// The words with which givens start after an instruction.
pub const OPENINGS: &str = "where|given|if|when|for|such_that|with|at|assuming|provided|on|in|over|defined_by|\
                            avec|ou|sachant|si|lorsque|quand|pour|sur|dans|tel_que|tels_que|telle_que|definie_par";

/// Each way in which the pattern matches the whole stretch, as the stretches that fill its holes.
pub fn matches(pattern: &str, text: &str, stretch: Span) -> Vec<Vec<Span>> {
    let mut matcher = Matcher { text: &text[..stretch.end], is_anchored: true, found: Vec::new(), after_article: None };
    matcher.go(pattern, stretch.start, &mut Vec::new());
    matcher.found.into_iter().map(|(holes, _)| holes).collect()
}

/// The first place where the pattern stands, as long as it can be there, and its holes. A hole takes one word.
pub fn search(pattern: &str, text: &str) -> Option<(Span, Vec<Span>)> {
    word_starts(text).find_map(|start| longest(pattern, text, start))
}

/// Each place in the stretch where the pattern stands.
pub fn places(pattern: &str, text: &str, stretch: Span) -> Vec<Span> {
    let text = &text[..stretch.end];
    let starts = word_starts(text).filter(|start| *start >= stretch.start);
    starts.filter_map(|start| Some(longest(pattern, text, start)?.0)).collect()
}

/// The longest match that starts here.
pub fn longest(pattern: &str, text: &str, start: usize) -> Option<(Span, Vec<Span>)> {
    let mut matcher = Matcher { text, is_anchored: false, found: Vec::new(), after_article: None };
    matcher.go(pattern, start, &mut Vec::new());
    matcher.found.into_iter().max_by_key(|(_, end)| *end).map(|(holes, end)| (start..end, holes))
}

/// Where each word of two letters or more starts.
pub fn words(text: &str, stretch: Span) -> impl Iterator<Item = usize> {
    let is_word = move |start: &usize| text[*start..].chars().take(2).filter(|it| it.is_alphabetic()).count() == 2;
    word_starts(text).filter(move |start| stretch.contains(start)).filter(is_word)
}

/// The stretch less the spaces and punctuation at its ends.
pub fn trimmed(text: &str, stretch: Span) -> Span {
    let start = after_gap(&text[..stretch.end], stretch.start);
    let mut rest = &text[start..stretch.end];
    loop {
        rest = rest.trim_end_matches(|it: char| it.is_whitespace() || ",:;".contains(it));
        match rest.strip_suffix(['.', '?']).or_else(|| rest.strip_suffix('\\')) {
            Some(shorter) if !shorter.ends_with('.') => rest = shorter,
            _ => return start..start + rest.len(),
        }
    }
}

/// The spellings of a class, or the one spelling.
fn spellings(name: &str) -> std::str::Split<'_, char> {
    CLASSES.iter().find(|(own, _)| *own == name).map_or(name, |(_, all)| *all).split('|')
}

fn word_starts(text: &str) -> impl Iterator<Item = usize> {
    let starts_word =
        |&(place, first): &(usize, char)| !first.is_whitespace() && !",:".contains(first) && is_boundary(text, place);
    text.char_indices().filter(starts_word).map(|(place, _)| place)
}

/// Whether a word may start here: not inside another, nor after a backslash.
fn is_boundary(text: &str, place: usize) -> bool {
    !text[..place].ends_with(|it: char| it.is_alphabetic() || it == '\\')
        || !text[place..].starts_with(char::is_alphabetic)
}

fn after_gap(text: &str, place: usize) -> usize {
    text.len() - text[place..].trim_start_matches(|it: char| it.is_whitespace() || ",:".contains(it)).len()
}

fn folded(letter: char) -> char {
    match letter.to_lowercase().next().unwrap_or(letter) {
        'é' | 'è' | 'ê' => 'e',
        'à' | 'â' => 'a',
        'î' => 'i',
        'ô' => 'o',
        'û' => 'u',
        '’' => '\'',
        other => other,
    }
}

struct Matcher<'a> {
    text: &'a str,
    /// Whether a match must reach the end of the text.
    is_anchored: bool,
    found: Vec<(Vec<Span>, usize)>,
    /// Where the article `a` has just ended. A word must follow it: before mathematics, it is a letter.
    after_article: Option<usize>,
}

impl Matcher<'_> {
    fn go(&mut self, pattern: &str, reached: usize, holes: &mut Vec<Span>) {
        let (text, place) = (self.text, after_gap(self.text, reached));
        let (item, rest) = pattern.split_once(' ').unwrap_or((pattern, ""));
        let lacks_noun = self.after_article == Some(reached) && (item.is_empty() || item == "{}");
        if self.found.len() >= MOST_MATCHES || lacks_noun {
        } else if item.is_empty() {
            if !self.is_anchored || place == text.len() {
                self.found.push((holes.clone(), reached));
            }
        } else if item == "{}" {
            let ends = text[place..].char_indices().skip(1).map(|(length, _)| place + length).chain([text.len()]);
            let word_end = text[place..].find(char::is_whitespace).map_or(text.len(), |length| place + length);
            for end in ends.filter(|end| *end > place && is_boundary(text, *end)) {
                if !self.is_anchored && end > word_end {
                    break;
                }
                let is_open = !rest.is_empty() || end == text.len() || !self.is_anchored;
                if is_open && !text[..end].ends_with(|it: char| it.is_whitespace() || it == ',') {
                    holes.push(place..end);
                    self.go(rest, end, holes);
                    holes.pop();
                }
            }
        } else {
            let required = item.strip_suffix('?').unwrap_or(item);
            for spelling in required.split('|').flat_map(spellings) {
                if let Some(end) = self.word(spelling, place) {
                    let outer = self.after_article;
                    self.after_article = (spelling == "a" && required.contains("@the")).then_some(end);
                    self.go(rest, end, holes);
                    self.after_article = outer;
                }
            }
            if required.len() < item.len() {
                self.go(rest, reached, holes);
            }
        }
    }

    /// Where the spelling ends, if it starts here.
    fn word(&self, spelling: &str, start: usize) -> Option<usize> {
        let mut rest = &self.text[start..];
        for wanted in spelling.chars() {
            rest = if wanted == '_' {
                let is_gap = |it: char| it.is_whitespace() || it == '-';
                rest.strip_prefix(is_gap)?.trim_start()
            } else {
                rest.strip_prefix(|it: char| folded(it) == wanted)?
            };
        }
        let end = self.text.len() - rest.len();
        // The article `a` is followed by a space; the letter in `a^2` is not.
        let is_whole =
            if spelling == "a" { rest.starts_with(char::is_whitespace) } else { is_boundary(self.text, end) };
        (is_whole && is_boundary(self.text, start)).then_some(end)
    }
}

/// How many brackets are open at the end of the text.
pub fn depth(text: &str) -> i32 {
    text.chars().map(|it| i32::from("([{".contains(it)) - i32::from(")]}".contains(it))).sum()
}

pub fn is_prose(text: &str) -> bool {
    text.split_whitespace().filter(|word| word.len() > 2 && word.chars().all(char::is_alphabetic)).count() > 3
}

#[cfg(test)]
mod tests {
    use super::*;

    fn holes<'a>(pattern: &str, text: &'a str) -> Vec<Vec<&'a str>> {
        let found = matches(pattern, text, 0..text.len());
        found.into_iter().map(|holes| holes.into_iter().map(|hole| &text[hole]).collect()).collect()
    }

    #[test]
    fn words_match_whole_and_whatever_their_case() {
        assert_eq!(holes("@find the? gcd of {} and {}", "Work out gcd of 4, and 6"), [["4", "6"]]);
        assert_eq!(holes("@resoudre l'? equation {}", "Résoudre l’équation : x = 1"), [["x = 1"]]);
        assert!(holes("factor {}", "factorial 5").is_empty());
        assert!(holes("{} to {}", r"x \to 2").is_empty());
    }
}
