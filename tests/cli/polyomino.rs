//! `sissa polyomino`.

use serde_json::json;

use super::{sissa, sissa_in};

#[test]
fn counts_do_not_depend_on_the_threads() {
    let run = |jobs| sissa(&["polyomino", "count", "10", "--format", "json", "--jobs", jobs]).objects();
    assert_eq!(run("1")[9], json!({"cells": 10, "fixed": "36446", "one_sided": "9189", "free": "4655"}));
    assert_eq!(run("1"), run("3"));
}

#[test]
fn a_size_past_the_limit_is_refused_with_the_limit() {
    for (job, size, limit) in [("count", "36", 35), ("count", "99999999999999999999", 35), ("list", "13", 12)] {
        let run = sissa(&["polyomino", job, size]);
        assert_eq!((run.code, run.stdout.as_str()), (2, ""));
        assert!(run.stderr.contains(&format!("limit of {limit} cells")), "{}", run.stderr);
    }
}

#[test]
fn a_list_has_ranks_numbers_and_binary_rows() {
    let pieces = sissa(&["polyomino", "list", "4", "--format", "json"]).objects();
    assert_eq!(pieces[1], json!({"rank": 2, "number": "23", "rows": ["0001", "0111"]}));
}

#[test]
fn a_picture_is_well_formed_and_has_every_cell() {
    let picture = sissa(&["polyomino", "list", "6", "--format", "svg"]).stdout;
    let document = roxmltree::Document::parse(&picture).unwrap();
    let cells: Vec<_> = document.descendants().filter_map(|it| Some(it.attribute("d")?.matches('M').count())).collect();
    assert_eq!(cells, [6; 35]);
}

#[test]
fn a_piece_may_come_from_a_file_or_standard_input() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("piece.txt"), "\u{feff}#\r\n###\r\n").unwrap();
    let by_number = sissa(&["polyomino", "show", "23"]).stdout;
    assert_eq!(sissa_in(folder.path(), &["polyomino", "show", "piece.txt"], b"").stdout, by_number);
    assert_eq!(sissa_in(folder.path(), &["polyomino", "show", "-"], b"###\n#\n").stdout, by_number);
}

#[test]
fn a_wrong_table_fails_and_names_the_cell() {
    let folder = tempfile::tempdir().unwrap();
    let table = b"n;3;4\r\n1\xd7n;1;1\r\n2\xd73;;4\r\n";
    let run = sissa_in(folder.path(), &["polyomino", "table", "--check", "-", "--format", "json"], table);
    let wrong = json!({"line": 3, "row": "2×3", "cells": 4, "printed": "4", "right": 3});
    assert_eq!(run.objects(), [json!({"verdict": "refuted", "checked": 4, "wrong": [wrong], "absent": ["2×2"]})]);
    assert_eq!(run.code, 1);
}

#[test]
fn placements_exit_as_their_verdicts_say() {
    let run = sissa(&["polyomino", "placements", "domino", "--board", "8x8", "--format", "json"]);
    let answer = &run.objects()[0];
    assert_eq!(answer["placements"], "112");
    assert!(answer["formula"].as_str().unwrap().ends_with("for n >= 1, m >= 1"), "{answer}");
    let is_proved = answer["verdict"] == "proved" && answer["every_board"]["verdict"] == "proved";
    assert_eq!(run.code, if is_proved { 0 } else { 3 });
}
