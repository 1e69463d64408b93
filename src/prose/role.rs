//! What a block is for, and the names that tell.

use super::tex::is_among;

/// What a block is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// The whole document, a chapter, or any division of one.
    Section,
    Theorem,
    Definition,
    Example,
    Exercise,
    Remark,
    /// Exercises that share the instruction before them, or one of the lettered parts of an exercise.
    Part,
    Statement,
    Hint,
    Answer,
    Solution,
    Proof,
    /// Conjectures, quizzes and algorithms, whose formulas need not be true.
    Unasserted,
    List,
    Item,
    Table,
    Row,
    Cell,
    Paragraph,
    /// A footnote or a caption.
    Note,
}

/// Parts of names, in English, French, German, Spanish and Portuguese. The first role that fits is taken.
const STEMS: [(Role, &str); 10] = [
    (
        Role::Unasserted,
        "conj choice checkbox quiz qcm vraifaux truefalse algo warning caution mistake pitfall vermutung",
    ),
    (Role::Proof, "proof preuve demo beweis prova prueba"),
    (Role::Solution, "solu correction corrig resol lösung loesung"),
    (Role::Answer, "answer respo respu réponse reponse antwort"),
    (Role::Hint, "hint indication"),
    (Role::Exercise, "exer exo ejer prob question activit investig explorat project aufgabe übung uebung"),
    (Role::Theorem, "theo théo teor thm lem prop cor identity claim fact restatable satz axiom principle"),
    (Role::Definition, "def déf notation notn"),
    (Role::Example, "exam sample exem ejem beispiel"),
    (Role::Remark, "remar observ bemerk aside"),
];

const NAMES: [(Role, &str); 6] = [
    (Role::Proof, "pf dem"),
    (Role::Solution, "sol soln"),
    (Role::Answer, "ans resp"),
    (Role::Example, "ex eg"),
    (Role::Remark, "note rem rmk obs insight tip"),
    (Role::List, "itemize enumerate description compactenum compactitem inparaenum ol ul dl parts subparts tasks"),
];

const CLASSES: &str = "theorem lemma corollary proposition definition example exercise problem remark proof solution \
    answer hint conjecture warning";

const LABELS: &str = "example exercise problem solution exemple exercice problème beispiel aufgabe übung lösung ejemplo \
    ejercicio problema solución exemplo exercício solução";

impl Role {
    /// The role that the name of an environment, a directive or a class suggests.
    pub(super) fn named(name: &str) -> Option<Self> {
        let name = name.to_lowercase();
        if is_among(&name, "exercises exercisegroup questions reading-questions") {
            return None;
        }
        let whole = NAMES.iter().find(|(_, names)| is_among(&name, names));
        let found = whole.or_else(|| STEMS.iter().find(|(_, stems)| stems.split(' ').any(|stem| name.contains(stem))));
        match found {
            Some((role, _)) => Some(*role),
            None if name.ends_with("sol") || name.ends_with("soln") => Some(Self::Solution),
            None => (name.contains("enum") || name.contains("itemi")).then_some(Self::List),
        }
    }

    /// As [`Role::named`] for a class of HTML, of which a page has many that only look like such names.
    pub(super) fn of_class(class: &str) -> Option<Self> {
        let name = class.trim_start_matches("ltx_theorem_").trim_start_matches("ltx_");
        is_among(name, CLASSES).then(|| Self::named(name)).flatten()
    }

    /// The role that a paragraph takes from a label at its start, such as "**Example 2.**" or "Solution:".
    pub(super) fn of_label(words: &str) -> Option<Self> {
        let words = words.trim_start_matches([' ', '\n', '*', '_']);
        let (name, rest) = words.split_at(words.find(|it: char| !it.is_alphabetic())?);
        let after = rest.trim_start_matches(|it: char| it.is_ascii_digit() || it == ' ');
        let is_label = name.starts_with(char::is_uppercase) && after.starts_with(['.', ':', '*', '\n']);
        let is_reference = after.starts_with('.')
            && after
                .trim_start_matches(|it: char| it.is_ascii_digit() || it == '.')
                .trim_start()
                .starts_with(char::is_lowercase);
        (is_label && !is_reference && is_among(&name.to_lowercase(), LABELS)).then(|| Self::named(name)).flatten()
    }

    /// Whether it belongs to the theorem, example or exercise before it.
    pub fn is_response(self) -> bool {
        matches!(self, Self::Proof | Self::Solution | Self::Answer | Self::Hint)
    }
}
