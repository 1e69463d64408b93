//! Whether a file writes `2,5` or `2.5`.

use super::stream::Event;
use super::words::words;

/// Common words of languages that write a decimal comma, and of English.
const COMMA_WORDS: [&str; 15] =
    ["les", "est", "une", "und", "ist", "der", "eine", "los", "una", "que", "uma", "não", "para", "che", "het"];
const POINT_WORDS: [&str; 3] = ["the", "is", "and"];

/// What speaks for a comma, less what speaks for a point.
#[derive(Clone, Copy, Default)]
struct Evidence {
    numerals: isize,
    language: isize,
}

/// For each file, whether its decimal mark is a comma. Its numerals decide, then the document's, then the language.
pub fn decimal_commas(events: &[Event], files: usize) -> Vec<bool> {
    let (mut evidence, mut file) = (vec![Evidence::default(); files], 0);
    for event in events {
        match event {
            Event::Maths(maths) => {
                file = maths.file;
                evidence[file].numerals += numeral_evidence(&maths.text);
            }
            Event::Words(text) if evidence[file].language.abs() < 50 => {
                let weight = |word: String| {
                    isize::from(COMMA_WORDS.contains(&&*word)) - isize::from(POINT_WORDS.contains(&&*word))
                };
                evidence[file].language += words(text).map(weight).sum::<isize>();
            }
            _ => {}
        }
    }
    let (numerals, language) = evidence.iter().fold((0, 0), |all, it| (all.0 + it.numerals, all.1 + it.language));
    // In English `2,5` is more often a list, so it takes more than one or two.
    let margin = if language < 0 { 2 } else { 0 };
    let decided = |count: isize| (count < 0 || count > margin).then_some(count > 0);
    evidence.iter().map(|it| decided(it.numerals).or(decided(numerals)).unwrap_or(language > 0)).collect()
}

/// Numerals that can only have a decimal comma, less those that can only have a point. `1,024` and `(1,2)` are neither.
fn numeral_evidence(text: &str) -> isize {
    let bytes = text.as_bytes();
    let (mut count, mut depth, mut at) = (0, 0_usize, 0);
    let digits = |from: usize| bytes[from..].iter().take_while(|it| it.is_ascii_digit()).count();
    while at < bytes.len() {
        let whole = digits(at);
        if whole == 0 {
            match &bytes[at..] {
                [b'(' | b'[', ..] | [b'\\', b'{', ..] | [b'_', b'{', ..] => depth += 1,
                [b')' | b']', ..] | [b'\\', b'}', ..] => depth = depth.saturating_sub(1),
                _ => {}
            }
            at += 1;
            continue;
        }
        let (start, after) = (at, at + whole);
        let mark = ["{,}", ",", "."].into_iter().find(|mark| text[after..].starts_with(mark)).unwrap_or_default();
        let fraction = digits(after + mark.len());
        at = after + mark.len() + fraction;
        let is_in_list = text[..start].ends_with([',', '.']) || text[at..].starts_with(',');
        let may_be_thousands = fraction == 3 && whole <= 3 && bytes[start] != b'0';
        count += match mark {
            _ if fraction == 0 || may_be_thousands => 0,
            "." => -1,
            "{,}" => 1,
            _ => isize::from(depth == 0 && !is_in_list && (whole + fraction > 2 || bytes[start] == b'0')),
        };
    }
    count
}
