//! The words of a solution, in one file a language.

mod en;
mod fr;
mod phrases;

use std::str::FromStr;

pub use phrases::Say;

use crate::output::render::{Inline, Line};

/// Something to say, in no language yet, with what goes in its gaps.
#[derive(Clone, Debug)]
pub struct Phrase {
    pub say: Say,
    pub with: Vec<Line>,
}

/// A [`Phrase`]: `say!(TakeOut, &factor)`.
macro_rules! say {
    ($say:ident $(, $with:expr)* $(,)?) => {
        $crate::explain::wording::Phrase {
            say: $crate::explain::wording::Say::$say,
            with: vec![$($crate::output::render::Line::from($with)),*],
        }
    };
}
pub(super) use say;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Language {
    #[default]
    English,
    French,
}

impl Language {
    fn template(self, say: Say) -> &'static str {
        match self {
            Self::English => en::template(say),
            Self::French => fr::template(say),
        }
    }

    /// A template has `{0}`, `{1}` and so on for its gaps, and `*` around words in bold.
    pub(super) fn line(self, phrase: Phrase) -> Line {
        let mut line = Line::default();
        for (stretch, is_bold) in self.template(phrase.say).split('*').zip([false, true].into_iter().cycle()) {
            for (text, is_gap) in stretch.split(['{', '}']).zip([false, true].into_iter().cycle()) {
                let filling = text.parse().ok().and_then(|place: usize| phrase.with.get(place));
                line = match filling.filter(|_| is_gap) {
                    Some(filling) => line.then(filling),
                    None if text.is_empty() => line,
                    None if is_bold => line.then(Inline::Strong(text.into())),
                    None => line.then(text),
                };
            }
        }
        line
    }

    /// What this language calls a classical result.
    pub(super) fn classical(self, name: &'static str) -> &'static str {
        match self {
            Self::English => name,
            Self::French => fr::classical(name).unwrap_or(name),
        }
    }

    pub fn tag(self) -> &'static str {
        match self {
            Self::English => "en",
            Self::French => "fr",
        }
    }
}

impl FromStr for Language {
    type Err = &'static str;

    /// Takes a tag such as `fr`, `fr-CA` or `en_GB.UTF-8`, or the language's name.
    fn from_str(text: &str) -> Result<Self, Self::Err> {
        match text.trim().to_lowercase().split(['-', '_']).next() {
            Some("en" | "english") => Ok(Self::English),
            Some("fr" | "french" | "français" | "francais") => Ok(Self::French),
            _ => Err("the languages are en and fr"),
        }
    }
}
