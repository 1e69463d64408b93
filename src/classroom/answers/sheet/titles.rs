//! What the title of a column says that the column holds.

use itertools::Itertools;

use crate::prose::tex::is_among;

const ANSWERS: &str = "answer response réponse reponse ans";

/// These may head the pupils' answers, but just as well the teacher's or a score.
const RESULTS: &str = "formula formule solution result résultat resultat";

const QUESTIONS: &str = "q qu qn question ex exercise exercice problem problème item";
const NAMES: &str = "name names surname forename firstname lastname pupil student learner candidate nom prénom prenom \
    élève eleve étudiant etudiant";
const ADDRESSES: &str = "email mail username courriel messagerie";

/// Words of the columns that a register or a form adds.
const RECORDS: &str = "id no number numéro identifiant timestamp horodateur time date start started completion completed \
    submitted modified posted taken state heure début fin modification score scores point points mark marks grade note \
    total percent feedback comment comments commentaire commentaires remark why class form group set year age classe \
    groupe attempt attempts question";

/// Words that make an answer the teacher's.
const KEYS: &str = "correct right model expected key true teacher bonne correcte attendue attendu corrigé corrige";

const FILLERS: &str = "your my the final first last full family given of on e s address quiz out votre ta ma la de du \
    des l d famille adresse dernière questionnaire";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// `Answer`, `Your answer to question 2`, `Q1`
    Answers,
    Names,
    Addresses,
    /// A score, a time, the right answer: never the pupils' answers.
    Records,
    Unknown,
}

/// The runs of letters, in lower case.
fn words(title: &str) -> Vec<String> {
    title.split(|it: char| !it.is_alphabetic()).filter(|word| !word.is_empty()).map(str::to_lowercase).collect()
}

pub fn role(title: &str) -> Role {
    let all = words(title);
    let words = all.iter().filter(|word| !is_among(word, FILLERS)).collect_vec();
    let has = |list| words.iter().any(|word| is_among(word, list) || is_among(word.trim_end_matches('s'), list));
    let has_only = |lists: &[&str]| words.iter().all(|word| lists.iter().any(|list| is_among(word, list)));
    // Microsoft Forms writes `Points - …` and Google Forms `… [Score]`, with the question for the dots.
    let tag = title.split_once(" - ").map(|(tag, _)| tag).into_iter().chain(title.rsplit_once('[').map(|(_, tag)| tag));
    let is_tag = |tag: &str| matches!(&self::words(tag)[..], [word] if is_among(word, RECORDS) && word != "question");
    if tag.filter(|tag| !tag.contains(char::is_numeric)).any(is_tag) {
        Role::Records
    } else if words.is_empty() {
        Role::Unknown
    } else if label(title).is_some_and(|(_, rest)| rest.is_empty()) {
        Role::Answers
    } else if has(KEYS) && has_only(&[KEYS, ANSWERS, RESULTS, RECORDS, QUESTIONS]) {
        Role::Records
    } else if has(ADDRESSES) && has_only(&[ADDRESSES, NAMES]) {
        Role::Addresses
    } else if has(NAMES) && has_only(&[NAMES]) {
        Role::Names
    } else if has(RECORDS) && has_only(&[RECORDS, NAMES, QUESTIONS]) {
        Role::Records
    } else if has(ANSWERS) {
        let is_record = |word: &&String| is_among(word, "id time date score points mark feedback");
        if words.len() == 2 && words.iter().any(is_record) { Role::Records } else { Role::Answers }
    } else {
        Role::Unknown
    }
}

/// Whether this can only be a title. `Answer` is, whereas `no answer` and `Answer: 7` are what pupils write.
pub fn is_title(text: &str) -> bool {
    let words = words(text).into_iter().filter(|word| !is_among(word, FILLERS)).collect_vec();
    let is_bare = !text.contains([':', '=', ';', ',', '\t', '|']);
    is_bare
        && match role(text) {
            Role::Answers => words.len() == 1 || label(text).is_some_and(|(_, rest)| rest.is_empty()),
            // `Pupil 1` is a name.
            Role::Names | Role::Addresses => !text.contains(char::is_numeric),
            Role::Records => matches!(&words[..], [word] if is_among(word, "timestamp horodateur id")),
            Role::Unknown => false,
        }
}

/// The number of a question and what follows it: `2b` and `Expand` for `Q2(b): Expand` or `2b. Expand`.
pub fn label(title: &str) -> Option<(String, &str)> {
    let title = title.trim();
    let after_word = title.trim_start_matches(char::is_alphabetic);
    let word = title[..title.len() - after_word.len()].to_lowercase();
    if !word.is_empty() && !is_among(&word, QUESTIONS) && !is_among(&word, ANSWERS) {
        return None;
    }
    let numbered = if word.is_empty() { after_word } else { after_word.trim_start_matches([' ', '.', '_', '#']) };
    let mut rest = numbered.trim_start_matches(|it: char| it.is_ascii_digit());
    let mut label = numbered[..numbered.len() - rest.len()].to_owned();
    if label.is_empty() {
        return None;
    }
    match rest.as_bytes() {
        [b'(', part @ b'a'..=b'h', b')', ..] => (label, rest) = (format!("{label}{}", *part as char), &rest[3..]),
        [part @ b'a'..=b'h'] | [part @ b'a'..=b'h', b'.' | b')' | b':' | b' ', ..] => {
            (label, rest) = (format!("{label}{}", *part as char), &rest[1..]);
        }
        _ => {}
    }
    // With no word before it, `2 - x` or `2.5` has no label.
    let ends: &[&str] =
        if word.is_empty() { &[". ", ") ", ": "] } else { &[". ", ")", ":", " :", " - ", " – ", " "] };
    let rest = if matches!(rest, "" | "." | ")") { "" } else { ends.iter().find_map(|end| rest.strip_prefix(end))? };
    Some((label, rest.trim()))
}

/// Whether two titles differ only in their capitals and spaces.
pub fn is_same(one: &str, other: &str) -> bool {
    let plain = |title: &str| title.split_whitespace().join(" ").to_lowercase();
    plain(one) == plain(other)
}

/// The names, with a number after each that repeats an earlier one.
pub fn all_different(names: impl IntoIterator<Item = String>) -> Vec<String> {
    let mut counts = rustc_hash::FxHashMap::<String, usize>::default();
    let numbered = |name: String| {
        let mut new = name.clone();
        while let Some(count) = counts.get(&new).and(counts.get(&name)).copied() {
            counts.insert(name.clone(), count + 1);
            new = format!("{name} {}", count + 1);
        }
        counts.insert(new.clone(), 1);
        new
    };
    names.into_iter().map(numbered).collect()
}
