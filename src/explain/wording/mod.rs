//! The words of a solution, in one file a language.

use std::str::FromStr;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Language {
    #[default]
    English,
    French,
}

impl Language {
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
