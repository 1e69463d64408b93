//! Spec files, and files as they are saved.

use crate::read::{ErrorKind, decode, spec};

fn entries(text: &str) -> Vec<String> {
    let shown = |entry: crate::read::Entry| {
        let reading = entry.reading.map_or_else(|error| error.to_string(), |reading| reading.value.to_string());
        format!("{} {}: {reading}", entry.line, entry.name.unwrap_or_default())
    };
    spec(text).into_iter().map(shown).collect()
}

#[test]
fn a_spec_file_has_names_comments_and_lasting_definitions() {
    let text = "# title\r\nlet t(n) = n(n+1)/2\r\n\r\nGauss (aged 9): t(100) = 5050 # so they say\r\n1 + = 2\rcount(x : 0 < x, x < 3) = 2";
    let expected = [
        "4 Gauss (aged 9): let t(n) = n*(n + 1)/2; t(100) = 5050",
        "5 : expected a number, a letter or a bracket, found `=`",
        "6 : count(x : 0 < x, x < 3) = 2",
    ];
    assert_eq!(entries(text), expected);
    assert_eq!(&text[spec(text)[0].span.clone()], "t(100) = 5050");
}

#[test]
fn a_later_definition_replaces_an_earlier_one() {
    let found = entries("let a(0) = 1\nlet a(n+1) = 2a(n)\na(1) = 2\nlet a(0) = 3\na(1) = 6\nlet a(n) = n\na(0) = 0");
    assert_eq!(found[1], "5 : let a(n + 1) = 2*a(n); let a(0) = 3; a(1) = 6");
    assert_eq!(found[2], "7 : let a(n) = n; a(0) = 0");
}

#[test]
fn a_bad_definition_costs_only_the_claims_that_need_it() {
    let found = entries("let c = (3\nc = 3\n1 = 1");
    assert_eq!(found, ["1 : this bracket is never closed", "2 : the definition of `c` could not be read", "3 : 1 = 1"]);
}

#[test]
fn every_usual_encoding_gives_the_same_text() {
    let text = "2² × 3 – 1 = 11\r\n";
    let wide = |text: &str, bytes: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(bytes).collect::<Vec<u8>>();
    let marked = format!("\u{feff}{text}");
    let files = [
        text.as_bytes().to_vec(),
        marked.as_bytes().to_vec(),
        wide(text, u16::to_le_bytes),
        wide(text, u16::to_be_bytes),
        wide(&marked, u16::to_le_bytes),
        wide(&marked, u16::to_be_bytes),
        b"2\xb2 \xd7 3 \x96 1 = 11\r\n".to_vec(),
    ];
    for file in files {
        assert_eq!(decode(&file).unwrap(), text);
    }
}

#[test]
fn a_binary_file_is_refused() {
    for file in [&b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\x01\0"[..], &[0; 64], &(0..=255).collect::<Vec<u8>>()] {
        assert_eq!(decode(file).unwrap_err().kind, ErrorKind::Binary);
    }
}

#[test]
fn the_part_after_the_last_let_is_a_claim() {
    let entries = crate::read::spec("let a(0) = 1; let a(n+1) = 2a(n); a(n) = 2^n for n >= 0");
    let claims: Vec<_> =
        entries.into_iter().map(|entry| entry.reading.expect("a claim").value.statement.to_string()).collect();
    assert_eq!(claims, ["a(n) = 2^n"]);
}

#[test]
fn a_claim_gets_all_that_it_needs_of_many_definitions() {
    let chain: String =
        (0..300).map(|step| format!("let v{} = v{step} + 1\nlet other{step} = 0\n", step + 1)).collect();
    let entries = spec(&format!("let v0 = 0\n{chain}v300 = 300"));
    assert_eq!(entries[0].reading.as_ref().unwrap().value.definitions.len(), 301);
}

#[test]
fn a_ratio_is_no_name() {
    assert_eq!(entries("3:4 = 6:8\nQ1: 3:4 = 6:8"), ["1 : 3/4 = 6/8", "2 Q1: 3/4 = 6/8"]);
}
