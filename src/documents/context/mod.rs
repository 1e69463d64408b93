//! What the words around each formula say of it.

mod bounds;
mod cues;
mod divisibility;
mod mood;
mod outline;
mod structures;
mod terms;

use std::collections::BTreeSet;
use std::ops::Range;

pub use self::cues::{Cue, Cues};
pub use self::mood::Mood;
pub use self::outline::Place;
use self::outline::Sentence;
pub use self::terms::{Term, TermReader, customary};
use crate::prose::Formula;
use crate::prose::tex::is_among;
use crate::prose::{Block, Role};
use crate::read::ReadError;
use crate::trusted::expr::{Condition, Name};

/// Sentences before and after a formula in running text that are taken to be about it.
const NEAR: (usize, usize) = (6, 4);

/// A formula in its setting.
pub struct Statement {
    pub formula: Formula,
    /// One for each side.
    pub terms: Vec<Result<Term, ReadError>>,
    pub reader: TermReader,
    pub sentence: usize,
    pub place: Place,
    pub mood: Mood,
    /// What it says of its letters, if it is no more than a condition such as `0 ≤ k < n`.
    pub bounds: Option<Vec<Condition>>,
    /// The letters that it puts in a set other than the usual sets of numbers.
    pub restricts: BTreeSet<Name>,
    pub cues: Surroundings,
    /// Whether a word beside it, such as "twice", may be part of it.
    pub is_fragment: bool,
    /// Whether it is in quotation marks, or follows a word such as "says".
    pub is_quoted: bool,
    /// Whether a word follows that may be a unit.
    pub has_unit: bool,
    /// Whether it is one of several, joined by "and", from which the sentence goes on to draw a conclusion.
    pub is_premise: bool,
    /// Whether "for all" comes just before it, and no word after it narrows that.
    pub is_quantified: bool,
}

impl Statement {
    /// Whether what another says may hold here, which what is said in some other block does not.
    pub fn is_in_view_of(&self, other: &Self) -> bool {
        other.place.unit == self.place.unit || other.place.role.is_none()
    }

    /// Whether it is a single link, and no chain.
    pub fn is_alone(&self) -> bool {
        self.formula.signs.len() == 1
    }

    /// What follows from a true induction hypothesis is true, unless the proof is by contradiction too.
    pub fn is_in_an_induction(&self) -> bool {
        let near = self.cues.near;
        self.place.role == Some(Role::Proof)
            && near.has(Cue::Induction)
            && !near.has_any(&[Cue::Absurd, Cue::Suspect, Cue::Algebra, Cue::Modular, Cue::Roughly])
    }
}

/// The cues in ever wider circles around a formula.
#[derive(Clone, Copy)]
pub struct Surroundings {
    /// With the sentence that introduces its list.
    pub sentence: Cues,
    /// With the sentence before.
    pub so_far: Cues,
    /// With the sentence before and the sentence after.
    pub adjacent: Cues,
    /// With the sentences nearby, the block that it is in, and the title of its section.
    pub near: Cues,
    pub section: Cues,
    pub document: Cues,
}

/// Every formula of a document, in order.
pub fn statements(body: Block) -> Vec<Statement> {
    let mut sentences = outline::sentences(body);
    sentences.iter_mut().for_each(divisibility::rewrite);
    let has_decimal_comma = sentences.iter().flat_map(|it| &it.formulas).any(|(_, it)| it.has_decimal_comma);
    let document = union(&sentences);
    let (mut statements, mut start) = (Vec::new(), 0);
    for section in sentences.chunk_by(|a, b| a.place.section == b.place.section) {
        let formulas = section.iter().flat_map(|sentence| &sentence.formulas).map(|(_, formula)| formula);
        let reader = TermReader::new(formulas, has_decimal_comma);
        let (range, cues) = (start..start + section.len(), union(section));
        let blocks = block_cues(section);
        for at in range.clone() {
            let cues =
                surroundings(&sentences, at, &range, blocks.get(&sentences[at].place.unit).copied(), cues, document);
            let first = statements.len();
            statements.extend(
                sentences[at]
                    .formulas
                    .iter()
                    .map(|(word, formula)| statement(&sentences, at, *word, formula, &reader, cues)),
            );
            bounds::share_among_lists(&sentences[at], &mut statements[first..]);
        }
        start = range.end;
    }
    statements
}

fn statement(
    sentences: &[Sentence],
    at: usize,
    word: usize,
    formula: &Formula,
    reader: &TermReader,
    cues: Surroundings,
) -> Statement {
    let sentence = &sentences[at];
    let terms: Vec<_> = formula.sides.iter().map(|side| reader.read(&side.text)).collect();
    let is_value = |at: usize| {
        sentence
            .words
            .get(at)
            .is_some_and(|it| it == outline::FORMULA || it.starts_with(|it: char| it.is_ascii_digit()))
    };
    let is_part = |found: &cues::Found| match found.cue {
        Cue::Operator if found.words.end == word => true,
        Cue::Operator if found.words.start == word + 1 => is_value(found.words.end),
        cue => cue == Cue::Scale && found.words.start == word + 1,
    };
    let follows_share = word >= 2 && ["of", "de"].contains(&&*sentence.words[word - 1]) && is_value(word - 2);
    let has_unit = sentence.words.get(word + 1).is_some_and(|next| next.starts_with(char::is_alphabetic));
    let is_closed = terms.iter().all(|term| term.as_ref().is_ok_and(|term| terms::is_fixed(&term.expr)));
    let follows_preposition = word > 0 && ["for", "with", "pour", "avec"].contains(&&*sentence.words[word - 1]);
    let is_reported = word > 0 && is_among(&sentence.words[word - 1], "be denote says reads asserts");
    // In "for 3·4 = 12 in all" there is nothing to put a condition on.
    let mood = mood::of(sentences, at, if is_closed && follows_preposition { word - 1 } else { word });
    Statement {
        bounds: bounds::of(formula, &terms, reader),
        restricts: bounds::restricted(formula, &terms),
        formula: formula.clone(),
        terms,
        reader: reader.clone(),
        sentence: at,
        place: sentence.place,
        mood,
        cues: if is_past_its_denial(sentence, word) {
            Surroundings { sentence: cues.sentence.without(Cue::Not), ..cues }
        } else {
            cues
        },
        is_fragment: follows_share || sentence.found.iter().any(is_part),
        is_quoted: sentence.words[..word].iter().any(|word| word == "“") || (is_closed && is_reported),
        has_unit,
        is_premise: is_premise(sentence, word),
        is_quantified: !has_unit && sentence.found.iter().any(|found| found.cue == Cue::All && found.words.end == word),
    }
}

/// Whether a "but" stands between all that the sentence denies and this word.
fn is_past_its_denial(sentence: &Sentence, word: usize) -> bool {
    let last = sentence.found.iter().rfind(|found| found.cue == Cue::Not);
    let between = last.and_then(|denial| sentence.words.get(denial.words.end..word));
    between.is_some_and(|words| words.windows(2).any(|pair| pair[0] == "," && is_among(&pair[1], "but mais")))
}

fn is_premise(sentence: &Sentence, word: usize) -> bool {
    let is_listed = |word: &&String| [outline::FORMULA, "and", "et", ","].contains(&word.as_str());
    let end = sentence.words.iter().take_while(is_listed).count();
    word < end && sentence.found.first().is_some_and(|first| first.cue == Cue::So && first.words.start == end)
}

fn union(sentences: &[Sentence]) -> Cues {
    sentences.iter().fold(Cues::default(), |all, sentence| all | sentence.cues)
}

/// The cues of each theorem or exercise in a section, by its unit.
fn block_cues(section: &[Sentence]) -> std::collections::BTreeMap<usize, Cues> {
    let mut blocks = std::collections::BTreeMap::new();
    for sentence in section.iter().filter(|sentence| sentence.place.role.is_some()) {
        let cues: &mut Cues = blocks.entry(sentence.place.unit).or_default();
        *cues = *cues | sentence.cues;
    }
    blocks
}

fn surroundings(
    sentences: &[Sentence],
    at: usize,
    within: &Range<usize>,
    block: Option<Cues>,
    section: Cues,
    document: Cues,
) -> Surroundings {
    let place = sentences[at].place;
    let around = |before: usize, after: usize| {
        let nearby = &sentences[at.saturating_sub(before).max(within.start)..(at + after + 1).min(within.end)];
        // What another exercise says is not about this one.
        let is_relevant =
            |other: &&Sentence| other.place.unit == place.unit || other.place.role.is_none() || place.role.is_none();
        nearby.iter().filter(is_relevant).fold(Cues::default(), |all, other| all | other.cues)
    };
    let lead_ins = std::iter::successors(place.lead_in, |lead_in| sentences[*lead_in].place.lead_in).take(4);
    let sentence = lead_ins.fold(sentences[at].cues, |all, lead_in| all | sentences[lead_in].cues);
    let title = sentences[within.start].cues;
    let near = match (block, place.role) {
        (Some(block), Some(Role::Theorem | Role::Proof)) => block | around(1, 1),
        (Some(block), _) => block | around(3, 2),
        (None, _) => around(NEAR.0, NEAR.1),
    };
    // A theorem is no step of its proof.
    let near = if place.role == Some(Role::Theorem) { near.without(Cue::Absurd) } else { near };
    let (so_far, adjacent) = (sentence | around(1, 0), sentence | around(1, 1));
    Surroundings { sentence, so_far, adjacent, near: sentence | near | title, section, document }
}
