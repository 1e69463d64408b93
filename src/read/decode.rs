//! Bytes to text, however the file was saved.

use std::borrow::Cow;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};

use super::{ErrorKind, Result};
use crate::trusted::limits::FILE_BYTES;

/// How much of the start of a file is looked at to tell what it holds.
const SAMPLE: usize = 8192;

/// The text of a file in any encoding that a browser knows, less any byte order mark. Line ends are kept as they are.
pub fn decode(bytes: &[u8]) -> Result<Cow<'_, str>> {
    if bytes.len() > FILE_BYTES {
        return Err(ErrorKind::FileTooLarge.at(0..0));
    }
    let marked = Encoding::for_bom(bytes).map(|(encoding, _)| encoding).or_else(|| unmarked_utf16(bytes));
    let encoding = marked.or_else(|| is_utf8(bytes).then_some(UTF_8)).or_else(|| declared(bytes));
    let text = encoding.unwrap_or_else(|| guessed(bytes)).decode_with_bom_removal(bytes).0;
    if is_binary(&text) { Err(ErrorKind::Binary.at(0..0)) } else { Ok(text) }
}

/// Text in the Latin alphabet shows itself as UTF-16 by a zero in every other byte.
fn unmarked_utf16(bytes: &[u8]) -> Option<&'static Encoding> {
    let zeros = |offset: usize| bytes.iter().take(SAMPLE).skip(offset).step_by(2).filter(|byte| **byte == 0).count();
    let (even, odd, units) = (zeros(0), zeros(1), bytes.len().min(SAMPLE) / 2);
    let stands_out = |many: usize, few: usize| many * 4 > units && many > few * 4;
    if stands_out(odd, even) { Some(UTF_16LE) } else { stands_out(even, odd).then_some(UTF_16BE) }
}

/// A few damaged bytes do not count against it.
fn is_utf8(bytes: &[u8]) -> bool {
    let (mut sound, mut damaged) = (0, 0);
    for chunk in bytes.utf8_chunks() {
        sound += chunk.valid().chars().filter(|character| !character.is_ascii()).count();
        damaged += usize::from(!chunk.invalid().is_empty());
    }
    damaged == 0 || damaged * 10 <= sound
}

/// The encoding that HTML or XML names near its start.
fn declared(bytes: &[u8]) -> Option<&'static Encoding> {
    let start = String::from_utf8_lossy(&bytes[..bytes.len().min(1024)]).to_lowercase();
    let (_, rest) = start.split_once("charset=").or_else(|| start.split_once("encoding="))?;
    let label = rest.trim_start_matches(['"', '\'']).split(['"', '\'', '>', ' ', ';']).next()?;
    Encoding::for_label_no_replacement(label.as_bytes()).map(Encoding::output_encoding)
}

fn guessed(bytes: &[u8]) -> &'static Encoding {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(bytes, true);
    detector.guess(None, Utf8Detection::Deny)
}

fn is_binary(text: &str) -> bool {
    let sample = || text.chars().take(SAMPLE);
    let strange = sample().filter(|character| character.is_control() && !character.is_whitespace()).count();
    sample().any(|character| character == '\0') || strange > 2 + sample().count() / 20
}
