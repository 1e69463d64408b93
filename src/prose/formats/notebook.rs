//! Jupyter notebooks. Places are those in the file itself, so that an annotation lands on the right line.

use serde::Deserialize;
use serde_json::value::RawValue;

use super::markdown;
use crate::prose::error::Error;
use crate::prose::stream::{Event, Stream};
use crate::prose::traced::Traced;

#[derive(Deserialize)]
struct Notebook<'a> {
    #[serde(borrow)]
    cells: Vec<Cell<'a>>,
}

#[derive(Deserialize)]
struct Cell<'a> {
    cell_type: String,
    /// A string, or a list of strings.
    #[serde(borrow)]
    source: &'a RawValue,
}

pub fn read(stream: &mut Stream, file: &str) -> Result<(), Error> {
    let notebook: Notebook = serde_json::from_str(file).map_err(|error| Error::Notebook(error.to_string()))?;
    for cell in notebook.cells.iter().filter(|cell| cell.cell_type == "markdown") {
        let lines = serde_json::from_str::<Vec<&RawValue>>(cell.source.get()).unwrap_or_else(|_| vec![cell.source]);
        let mut text = Traced::default();
        for literal in lines.iter().map(|line| line.get()).filter(|literal| literal.starts_with('"')) {
            let offset = literal.as_ptr().addr() - file.as_ptr().addr();
            unescape(&literal[1..literal.len() - 1], offset + 1, &mut text);
        }
        markdown::read(stream, text);
        stream.push(Event::Break);
    }
    Ok(())
}

/// Adds the text that the inside of a JSON string stands for.
fn unescape(mut rest: &str, mut offset: usize, out: &mut Traced) {
    while let Some(start) = rest.find('\\') {
        out.push_copy(&rest[..start], offset);
        let decoded = |length: usize| {
            let escape = rest.get(start..start + length)?;
            Some((length, serde_json::from_str::<String>(&format!("\"{escape}\"")).ok()?))
        };
        // `\n`, `\u00e9`, or a pair of surrogates.
        let (length, character) = [2, 6, 12].into_iter().find_map(decoded).unwrap_or((1, "?".into()));
        out.push_instead(&character, offset + start..offset + start + length);
        (rest, offset) = (&rest[start + length..], offset + start + length);
    }
    out.push_copy(rest, offset);
}
