//! Bytes to text, however the file was saved.

use std::borrow::Cow;

use encoding_rs::{Encoding, UTF_16BE, UTF_16LE, WINDOWS_1252};

use super::{ErrorKind, Result};
use crate::trusted::limits::FILE_BYTES;

/// How much of the start of a file is looked at to tell what it holds.
const SAMPLE: usize = 8192;

/// The text of a file in UTF-8, UTF-16 or Windows-1252, less any byte order mark. Line ends are kept as they are.
pub fn decode(bytes: &[u8]) -> Result<Cow<'_, str>> {
    if bytes.len() > FILE_BYTES {
        return Err(ErrorKind::FileTooLarge.at(0..0));
    }
    let text = match Encoding::for_bom(bytes).map(|(encoding, _)| encoding).or_else(|| unmarked_utf16(bytes)) {
        Some(encoding) => encoding.decode_with_bom_removal(bytes).0,
        None => eight_bit(bytes),
    };
    if is_binary(&text) { Err(ErrorKind::Binary.at(0..0)) } else { Ok(text) }
}

/// Text in the Latin alphabet shows itself as UTF-16 by a zero in every other byte.
fn unmarked_utf16(bytes: &[u8]) -> Option<&'static Encoding> {
    let zeros = |offset: usize| bytes.iter().take(SAMPLE).skip(offset).step_by(2).filter(|byte| **byte == 0).count();
    let (even, odd, units) = (zeros(0), zeros(1), bytes.len().min(SAMPLE) / 2);
    let stands_out = |many: usize, few: usize| many * 4 > units && many > few * 4;
    if stands_out(odd, even) { Some(UTF_16LE) } else { stands_out(even, odd).then_some(UTF_16BE) }
}

/// UTF-8, even with a few damaged bytes, or else Windows-1252.
fn eight_bit(bytes: &[u8]) -> Cow<'_, str> {
    let (mut sound, mut damaged) = (0, 0);
    for chunk in bytes.utf8_chunks() {
        sound += chunk.valid().chars().filter(|character| !character.is_ascii()).count();
        damaged += usize::from(!chunk.invalid().is_empty());
    }
    if damaged <= sound { String::from_utf8_lossy(bytes) } else { WINDOWS_1252.decode_without_bom_handling(bytes).0 }
}

fn is_binary(text: &str) -> bool {
    let sample = || text.chars().take(SAMPLE);
    let strange = sample().filter(|character| character.is_control() && !character.is_whitespace()).count();
    sample().any(|character| character == '\0') || strange > 2 + sample().count() / 20
}
