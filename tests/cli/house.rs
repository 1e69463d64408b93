//! The shape of the project: modules depend one way, and the table of limits is that of the code.

use std::fs;
use std::path::{Path, PathBuf};

fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
}

/// The cells of each table row whose first cell is in backticks.
fn rows(page: &str) -> Vec<Vec<String>> {
    let text = fs::read_to_string(root().join(page)).unwrap();
    let cells = |line: &str| line.split('|').skip(1).map(|cell| cell.trim().trim_matches('`').to_owned()).collect();
    text.lines().filter(|line| line.starts_with("| `")).map(cells).collect()
}

/// The source files under a path, tests apart.
fn sources(path: &Path) -> Vec<PathBuf> {
    if path.file_stem().is_some_and(|stem| stem == "tests") {
        return Vec::new();
    }
    match fs::read_dir(path) {
        Ok(entries) => entries.flat_map(|entry| sources(&entry.unwrap().path())).collect(),
        Err(_) => {
            path.extension().filter(|extension| *extension == "rs").map(|_| path.to_owned()).into_iter().collect()
        }
    }
}

/// The top-level modules that a source file names, in `crate::a::b` or `crate::{a, b}`.
fn used_modules(source: &str) -> Vec<&str> {
    let code = source.split("#[cfg(test)]\nmod tests {").next().unwrap();
    let paths = code.split("crate::").skip(1).flat_map(|rest| match rest.strip_prefix('{') {
        Some(list) => list.split('}').next().unwrap().split(',').collect(),
        None => vec![rest],
    });
    paths.filter_map(|path| path.trim_start().split(|symbol: char| !symbol.is_alphanumeric()).next()).collect()
}

#[test]
fn each_module_uses_only_those_above_it_in_the_architecture() {
    let order: Vec<String> = rows("docs/architecture.md").into_iter().map(|mut row| row.swap_remove(0)).collect();
    let place = |module: &str| order.iter().position(|listed| listed == module);
    for file in sources(&root().join("src")) {
        let top = file.strip_prefix(root().join("src")).unwrap().iter().next().unwrap();
        let module = top.to_str().unwrap().trim_end_matches(".rs");
        if module == "lib" || module == "main" {
            continue;
        }
        let own = place(module).unwrap_or_else(|| panic!("{module} is not in the table"));
        for used in used_modules(&fs::read_to_string(&file).unwrap()) {
            assert!(place(used).is_none_or(|theirs| theirs <= own), "{} uses {used}", file.display());
        }
    }
}

#[test]
fn the_table_of_limits_has_each_limit_with_its_value() {
    let source = fs::read_to_string(root().join("src/trusted/limits.rs")).unwrap();
    let in_code = source.lines().filter_map(|line| {
        let (name, rest) = line.strip_prefix("pub const ")?.split_once(':')?;
        let value = rest.split_once("= ")?.1.trim_end_matches(';').replace('_', ",").replace(" << 20", " MiB");
        Some((name.to_owned(), value))
    });
    let in_docs = rows("docs/limits.md").into_iter().map(|row| (row[0].clone(), row[1].clone()));
    assert_eq!(in_docs.collect::<Vec<_>>(), in_code.collect::<Vec<_>>());
}
