//! What the web page asks of the library: one function from a JSON request to a JSON reply.
//!
//! `web/page/protocol.ts` has the same requests and replies as types. All HTML in a reply comes from `render`.

mod browse;
mod card;
mod files;
mod formula;
mod plot;
#[cfg(test)]
mod tests;

use serde::Deserialize;
use serde_json::{Value as Json, json};

use crate::classroom;
use crate::commands::{self, Fault};
use crate::explain::Method;
use crate::read;
use crate::trusted::budget::Budget;
use crate::trusted::limits;
use card::Card;

#[derive(Deserialize)]
#[serde(tag = "job", rename_all = "lowercase")]
enum Request {
    /// The methods and the limits, for the page's controls.
    Settings,
    /// A formula typeset, with no verdict yet.
    Read {
        text: String,
    },
    /// The verdict and worked solution of a claim, or the closed form or value of an expression.
    Formula {
        text: String,
        method: String,
        language: String,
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
    /// The text of the file, whatever its encoding.
    Decode,
    /// The file as a document. Pasted text has no name.
    Document {
        name: Option<String>,
    },
    /// The file as a sheet of answers.
    Answers {
        question: String,
        column: Option<String>,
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

/// As [`reply`], with the usual time for each claim by a clock that counts milliseconds.
pub fn reply_by_clock(request: &str, file: &[u8], now: fn() -> f64) -> String {
    reply(request, file, &|| {
        let deadline = now() + 1000.0 * limits::SECONDS as f64;
        Budget::until(move || now() > deadline)
    })
}

/// Answers one request of the web page. `file` holds the bytes that the request is about, if any, and `budget` gives a
/// fresh allowance for each claim. A request that cannot be answered gets `{"fault": …}`.
fn reply(request: &str, file: &[u8], budget: &dyn Fn() -> Budget) -> String {
    let reply = match serde_json::from_str::<Request>(request) {
        Ok(request) => request.answer(file, budget).unwrap_or_else(|fault| refusal(&fault, request.source())),
        Err(error) => refusal(&Fault::new(format!("the request is not understood: {error}")), ""),
    };
    reply.to_string()
}

impl Request {
    fn answer(&self, file: &[u8], budget: &dyn Fn() -> Budget) -> Result<Json, Fault> {
        Ok(match self {
            Self::Settings => json!({"methods": Method::ALL.map(Method::name), "fileBytes": limits::FILE_BYTES}),
            Self::Read { text } => formula::typeset(text)?.json(),
            Self::Formula { text, method, language } => {
                let method = (!method.is_empty()).then(|| method.parse()).transpose().map_err(Fault::new)?;
                formula::answer(text, method, language.parse().map_err(Fault::new)?, budget)?.json()
            }
            Self::Methods { text } => json!({"methods": formula::methods(text, &budget())?}),
            Self::Fit { text, from } => {
                Card::of(commands::fit(text, *from, Default::default(), &budget())?.page).json()
            }
            Self::Proof { text } => {
                Card::of(classroom::mark_proof(text, &budget()).map_err(Fault::new)?.page(None)).json()
            }
            Self::Decode => json!({"text": read::decode(file).map_err(Fault::new)?}),
            Self::Document { name } => files::document(name.as_deref(), file, budget)?.json(),
            Self::Answers { question, column } => files::answers(question, column.as_deref(), file, budget)?.json(),
            Self::Library => browse::library(),
            Self::Board { rows, columns } => browse::board(*rows, *columns, &budget())?,
            Self::Gallery { cells } => browse::gallery(*cells, &budget()).map_err(Fault::new)?,
            Self::Piece { piece } => browse::piece(piece, &budget()).map_err(Fault::new)?.json(),
        })
    }

    /// The text that the span of a fault points into.
    fn source(&self) -> &str {
        match self {
            Self::Read { text } | Self::Formula { text, .. } | Self::Methods { text } | Self::Fit { text, .. } => text,
            Self::Answers { question, .. } => question,
            _ => "",
        }
    }
}

/// Characters shown of the place of a fault, and on each side of it.
const EXCERPT_CHARS: usize = 80;

fn refusal(fault: &Fault, source: &str) -> Json {
    let head = |text: &str| text.chars().take(EXCERPT_CHARS).collect::<String>();
    let tail = |text: &str| text.chars().skip(text.chars().count().saturating_sub(EXCERPT_CHARS)).collect::<String>();
    let place = fault.span.clone().filter(|_| !source.is_empty()).and_then(|span| {
        Some([tail(source.get(..span.start)?), head(source.get(span.clone())?), head(source.get(span.end..)?)])
    });
    // The page has no command-line options to advise.
    let hint = fault.hint.as_ref().filter(|hint| !hint.contains("--"));
    json!({"fault": {"message": fault.message, "hint": hint, "place": place}})
}
