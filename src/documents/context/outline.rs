//! A document as sentences, each with its formulas, its cues and its place in the whole.

use super::cues::{self, Cue, Cues, Found};
use super::structures;
use crate::prose::{Block, Formula, Node, Part, Role, words};

/// The word that stands for a formula.
pub const FORMULA: &str = "\u{fffc}";

#[derive(Debug, Default)]
pub struct Sentence {
    pub words: Vec<String>,
    /// Each with its place among the words.
    pub formulas: Vec<(usize, Formula)>,
    pub found: Vec<Found>,
    pub cues: Cues,
    pub place: Place,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Place {
    /// The first sentence of the section, which is its title.
    pub section: usize,
    /// The first sentence of the theorem with its proof, the exercise with its solution, or the text between those.
    pub unit: usize,
    pub role: Option<Role>,
    /// The sentence that introduces the list that this is in.
    pub lead_in: Option<usize>,
    /// The first sentence of the list item that this is in.
    pub item: Option<usize>,
}

pub fn sentences(body: Block) -> Vec<Sentence> {
    let mut done = Vec::new();
    walk(body, Place::default(), &mut done);
    done
}

fn walk(block: Block, mut place: Place, done: &mut Vec<Sentence>) {
    let role = match block.role {
        Role::Example | Role::Exercise | Role::Remark => Some(Role::Example),
        role if role.is_response() => Some(Role::Proof),
        role => matches!(role, Role::Theorem | Role::Definition | Role::Unasserted).then_some(role),
    };
    match block.role {
        Role::Section => place = Place { section: done.len(), unit: done.len(), ..Place::default() },
        Role::List => place.lead_in = done.len().checked_sub(1),
        Role::Item => place.item = Some(done.len()),
        _ if role.is_none() || place.role == Some(Role::Unasserted) => {}
        _ => (place.unit, place.role) = (if place.role.is_none() { done.len() } else { place.unit }, role),
    }
    add(block.title, place, done);
    for child in block.children {
        match child {
            Node::Sentence(sentence) => add(sentence.parts, place, done),
            Node::Block(inner) => {
                let (start, is_section) = (done.len(), inner.role == Role::Section);
                walk(inner, place, done);
                if is_section {
                    (place.section, place.unit) = (done.len(), done.len());
                } else if place.role.is_none() && done[start..].iter().any(|it| it.place.role.is_some()) {
                    place.unit = done.len();
                }
            }
        }
    }
}

fn add(parts: Vec<Part>, place: Place, done: &mut Vec<Sentence>) {
    let mut sentence = Sentence { place, ..Sentence::default() };
    for part in parts {
        match part {
            Part::Words(text) => sentence.words.extend(words(&text).filter(|word| word != ".")),
            Part::Formula(formula) => {
                sentence.formulas.push((sentence.words.len(), formula));
                sentence.words.push(FORMULA.into());
            }
        }
    }
    if !sentence.words.is_empty() {
        sentence.found = cues::find(&sentence.words.iter().map(String::as_str).collect::<Vec<_>>());
        sentence.found.retain(|found| found.cue != Cue::Nothing);
        sentence.found.extend(structures::named_in(&sentence));
        sentence.cues = sentence.found.iter().map(|found| found.cue).collect();
        done.push(sentence);
    }
}
