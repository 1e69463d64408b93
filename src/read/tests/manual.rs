//! The tables of the manual.

use super::readings;

fn cells(row: &str) -> Vec<String> {
    let unquoted = |cell: &str| {
        cell.strip_prefix('`')
            .and_then(|cell| cell.strip_suffix('`'))
            .filter(|inside| !inside.contains('`'))
            .unwrap_or(cell)
            .replace("\\|", "|")
    };
    row.trim_start_matches("| ").trim_end_matches(" |").split(" | ").map(unquoted).collect()
}

#[test]
fn every_example_is_read_as_the_manual_says() {
    let tables = include_str!("../../../docs/language.md").split("\n\n").filter(|block| block.starts_with("| Typed"));
    let rows: Vec<_> = tables.flat_map(|table| table.lines().skip(2)).map(cells).collect();
    assert!(rows.len() > 60);
    let fault = |row: &Vec<String>| {
        let found = readings(&row[0]).unwrap_or_else(|error| vec![error.to_string()]);
        (!found.starts_with(&row[1..])).then(|| format!("{row:?} is read as {found:?}"))
    };
    assert_eq!(rows.iter().filter_map(fault).collect::<Vec<_>>(), [""; 0]);
}
