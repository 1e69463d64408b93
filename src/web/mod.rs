//! What the web page asks of the library: one function from a JSON request to a JSON reply.
//!
//! `web/page/protocol.ts` has the same requests and replies as types. All HTML in a reply comes from `render`.

mod book;
mod browse;
mod card;
mod class;
mod formula;
mod plot;
mod session;
#[cfg(test)]
mod tests;

use serde::Deserialize;
use serde_json::{Value as Json, json};

use crate::commands::{self, Fault};
use crate::explain::Method;
use crate::output::wording::Language;
use crate::trusted::budget::Budget;
use crate::trusted::limits;
use card::{Card, Refusal};
use session::Session;

/// The fields that go with any job.
#[derive(Deserialize)]
struct Preferences {
    language: Option<String>,
    /// For each claim.
    seconds: Option<u64>,
}

#[derive(Deserialize)]
#[serde(tag = "job", rename_all = "lowercase")]
enum Request {
    /// The methods and the limits, for the page's controls.
    Settings,
    /// A question typeset, with no answer yet.
    Read {
        text: String,
    },
    /// The answer to a question or the verdict on a claim, with its worked solution.
    Formula {
        text: String,
        method: String,
    },
    /// The methods that can set out the proof of a claim.
    Methods {
        text: String,
    },
    Fit {
        text: String,
        from: Option<i64>,
    },
    Proof {
        text: String,
    },
    /// The text of the file with this name.
    Decode {
        name: String,
    },
    /// The files, whose bytes come one after another, as one book. With no files, the bytes are pasted text.
    Document {
        files: Vec<book::Listed>,
    },
    /// The file as a sheet of answers.
    Answers {
        question: Option<String>,
        column: Option<String>,
        key: Option<String>,
    },
    Worksheet {
        text: String,
        variants: usize,
        seed: u64,
        key: bool,
    },
    Library,
    Board {
        rows: u8,
        columns: u8,
    },
    Gallery {
        cells: usize,
    },
    Piece {
        piece: String,
    },
}

/// Answers one request of the web page, by a clock that counts milliseconds. `file` holds the bytes that the request
/// is about, if any. A request that cannot be answered gets `{"fault": …}`.
pub fn reply_by_clock(request: &str, file: &[u8], now: fn() -> f64, progress: fn(usize, usize)) -> String {
    let budget = |seconds: u64| {
        let deadline = now() + 1000.0 * seconds as f64;
        Budget::until(move || now() > deadline)
    };
    reply(request, file, &budget, &progress).to_string()
}

fn reply(request: &str, file: &[u8], budget: &dyn Fn(u64) -> Budget, progress: &dyn Fn(usize, usize)) -> Json {
    let parsed = serde_json::from_str::<Request>(request).and_then(|job| Ok((job, serde_json::from_str(request)?)));
    match parsed {
        Ok((request, Preferences { language, seconds })) => {
            let language: Language = language.and_then(|tag| tag.parse().ok()).unwrap_or_default();
            let session = Session { language, budget: &|| budget(seconds.unwrap_or(limits::SECONDS)), progress };
            request.answer(file, &session).unwrap_or_else(|refusal| refusal.json(request.source()))
        }
        Err(error) => Refusal::from(Fault::new(format!("the request is not understood: {error}"))).json(""),
    }
}

impl Request {
    fn answer(&self, file: &[u8], session: &Session) -> Result<Json, Refusal> {
        let Session { language, budget, .. } = *session;
        Ok(match self {
            Self::Settings => json!({"methods": Method::ALL.map(Method::name), "fileBytes": limits::FILE_BYTES}),
            Self::Read { text } => formula::typeset(text, language)?.json(),
            Self::Formula { text, method } => {
                let method = (!method.is_empty()).then(|| method.parse()).transpose().map_err(Fault::new)?;
                formula::answer(text, method, session)?.json()
            }
            Self::Methods { text } => json!({"methods": formula::methods(text, &budget())?}),
            Self::Fit { text, from } => {
                Card::of(commands::fit(text, *from, language, &budget())?.page, language).json()
            }
            Self::Proof { text } => class::working(text, session)?.json(),
            Self::Decode { name } => json!({"text": book::text_of(name, file, language)?}),
            Self::Document { files } => book::check(files, file, session)?.json(),
            Self::Answers { question, column, key } => {
                class::answers(question.as_deref(), column.as_deref(), key.as_deref(), file, session)?.json()
            }
            Self::Worksheet { text, variants, seed, key } => {
                class::worksheet(text, *variants, *seed, *key, session)?.json()
            }
            Self::Library => browse::library(language),
            Self::Board { rows, columns } => browse::board(*rows, *columns, language, &budget())?,
            Self::Gallery { cells } => browse::gallery(*cells, &budget()).map_err(Fault::new)?,
            Self::Piece { piece } => browse::piece(piece, language, &budget()).map_err(Fault::new)?.json(),
        })
    }

    /// The text that the span of a fault points into.
    fn source(&self) -> &str {
        match self {
            Self::Read { text } | Self::Formula { text, .. } | Self::Methods { text } | Self::Fit { text, .. } => text,
            Self::Answers { question: Some(question), .. } => question,
            _ => "",
        }
    }
}
