//! Words in each language. A module lists what it can say with [`wording!`], and says it with [`say!`].

use std::str::FromStr;

use super::render::{Inline, Line};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Language {
    #[default]
    English,
    French,
}

/// One thing to say, in every language. A template has `{0}`, `{1}` and so on for its gaps, and `*` around words in
/// bold. In French, a no-break space is put before a colon, a semicolon or a question mark.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Wording {
    pub english: &'static str,
    pub french: &'static str,
}

/// Something to say, in no language yet, with what goes in its gaps.
#[derive(Clone, Debug)]
pub struct Phrase {
    pub say: Wording,
    pub with: Vec<Line>,
}

/// A table of [`Wording`]s, as the constants of a type: `wording! { Say { TakeOut: "take out {0}", "on …"; } }`.
macro_rules! wording {
    ($visibility:vis $table:ident { $($name:ident: $english:literal, $french:literal;)* }) => {
        $visibility struct $table;

        #[allow(non_upper_case_globals)]
        impl $table {
            $(pub const $name: $crate::output::wording::Wording =
                $crate::output::wording::Wording { english: $english, french: $french };)*
        }
    };
}
pub(crate) use wording;

/// A [`Phrase`] from the table `Say` that is in scope, `say!(TakeOut, &factor)`, or from another, `say!(Own::Halve)`.
macro_rules! say {
    ($table:ident :: $name:ident $(, $with:expr)* $(,)?) => {
        $crate::output::wording::Phrase {
            say: $table::$name,
            with: vec![$($crate::output::render::Line::from($with)),*],
        }
    };
    ($name:ident $(, $with:expr)* $(,)?) => {
        $crate::output::wording::say!(Say::$name $(, $with)*)
    };
}
pub(crate) use say;

wording! { Say {
    And: "{0} and {1}", "{0} et {1}";
} }

impl From<Wording> for Phrase {
    fn from(say: Wording) -> Self {
        Self { say, with: Vec::new() }
    }
}

impl Language {
    pub fn line(self, phrase: impl Into<Phrase>) -> Line {
        let Phrase { say, with } = phrase.into();
        let template = match self {
            Self::English => say.english.to_owned(),
            Self::French => say.french.replace(" :", "\u{a0}:").replace(" ;", "\u{a0};").replace(" ?", "\u{a0}?"),
        };
        let mut line = Line::default();
        for (stretch, is_bold) in template.split('*').zip([false, true].into_iter().cycle()) {
            for (text, is_gap) in stretch.split(['{', '}']).zip([false, true].into_iter().cycle()) {
                let filling = text.parse().ok().and_then(|place: usize| with.get(place));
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

    /// The phrase as plain text.
    pub fn text(self, phrase: impl Into<Phrase>) -> String {
        self.line(phrase).plain()
    }

    /// `a, b and c`
    pub fn listed(self, items: impl IntoIterator<Item = impl Into<Line>>) -> Line {
        let mut items: Vec<Line> = items.into_iter().map(Into::into).collect();
        match items.pop() {
            Some(last) if !items.is_empty() => self.line(say!(And, Line::joined(items, ", "), last)),
            last => last.unwrap_or_default(),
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

#[cfg(test)]
mod tests {
    use super::*;

    wording! { Own {
        Base: "*Base case*, {0}:", "*Initialisation*, {0} :";
    } }

    #[test]
    fn gaps_are_filled_and_what_fills_them_stays_text() {
        assert_eq!(Language::English.text(say!(Own::Base, "*{0}")), "Base case, *{0}:");
        assert_eq!(Language::French.text(say!(Own::Base, "a :")), "Initialisation, a :\u{a0}:");
        assert_eq!(Language::French.listed(["a", "b", "c"]).plain(), "a, b et c");
    }
}
