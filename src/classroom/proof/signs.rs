//! The signs that a question gives its real letters in words, as in "let `x` be positive" or "`a` et `b` non nuls".

use std::collections::BTreeSet;

use itertools::Itertools;

use super::cues;
use super::script::{Says, Statement};
use crate::trusted::expr::{Condition, Expr, Name, Relation};

/// Words that end the description of one letter, and may start that of another.
const BREAKS: [&str; 10] = ["and", "for", "then", "prove", "show", "et", "pour", "alors", "montrer", "demontrer"];

/// What the words beside each list of real letters say of them.
pub fn signs_in_words(opening: &[Statement], reals: &BTreeSet<Name>) -> Vec<Condition> {
    let real = |it: &Statement| if let Says::Mention(text) = &it.says { reals.get(text.as_str()) } else { None };
    let is_listed = |one: &Statement, next: &Statement| {
        real(one).is_some() && real(next).is_some() && matches!(&*next.before, "" | "and" | "et")
    };
    let lists = opening.chunk_by(is_listed).collect_vec();
    let mut conditions = Vec::new();
    for (at, list) in lists.iter().enumerate() {
        let next = lists.get(at + 1).map(|next| &next[0]).filter(|next| next.sentence == list[0].sentence);
        let before = list[0].before.rsplit(' ').take_while(|word| !BREAKS.contains(word)).collect_vec();
        let after = next.map_or("", |next| &next.before).split(' ').take_while(|word| !BREAKS.contains(word));
        if let Some(relation) = sign(&before.into_iter().rev().chain(after).join(" ")) {
            let letters = list.iter().filter_map(real);
            conditions.extend(letters.map(|letter| Condition::new(letter.into(), relation, Expr::int(0))));
        }
    }
    conditions
}

/// The French "positif" takes in 0, and the English "positive" does not.
fn sign(words: &str) -> Option<Relation> {
    match (cues::NOT_NEGATIVE.is_in(words), cues::NOT_ZERO.is_in(words)) {
        _ if cues::ABOVE_ZERO.is_in(words) => Some(Relation::Gt),
        (true, true) => Some(Relation::Gt),
        (true, false) => Some(Relation::Ge),
        (false, true) => Some(Relation::Ne),
        (false, false) => None,
    }
}
