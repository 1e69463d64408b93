//! Runs the `console` examples in README.md and docs/.
//!
//! Each `$ ` line is a shell command, and the lines after it are all that it writes; a line `...` skips any lines.
//! The commands of one page share a scratch folder, in which `docs`, `formulas` and `tests` are the project's own.
#![cfg(unix)]

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

struct Example<'a> {
    line: usize,
    command: &'a str,
    expected: Vec<&'a str>,
}

fn examples(page: &str) -> Vec<Example<'_>> {
    let (mut examples, mut in_console) = (Vec::<Example>::new(), false);
    for (text, line) in page.lines().zip(1..) {
        if text.starts_with("```") {
            in_console = text == "```console";
        } else if in_console && let Some(command) = text.strip_prefix("$ ") {
            examples.push(Example { line, command, expected: Vec::new() });
        } else if in_console {
            examples.last_mut().expect("a console block starts with a command").expected.push(text.trim_end());
        }
    }
    examples
}

fn matches(expected: &[&str], written: &[&str]) -> bool {
    match expected {
        [] => written.iter().all(|line| line.is_empty()),
        ["...", rest @ ..] => (0..=written.len()).any(|skipped| matches(rest, &written[skipped..])),
        [line, rest @ ..] => *line == *written.first().unwrap_or(&"") && matches(rest, written.get(1..).unwrap_or(&[])),
    }
}

fn run(command: &str, folder: &Path) -> String {
    let script = format!("exec 2>&1; sissa() {{ \"$SISSA\" \"$@\"; }}; {command}");
    let mut shell = Command::new("sh");
    shell.args(["-c", &script]).env("SISSA", env!("CARGO_BIN_EXE_sissa")).env_remove("CLICOLOR_FORCE");
    let output = shell.current_dir(folder).stdin(Stdio::null()).output().expect("the shell runs");
    String::from_utf8_lossy(&output.stdout).into_owned()
}

#[test]
fn every_example_writes_what_the_docs_say() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let docs = fs::read_dir(root.join("docs")).expect("docs/ exists").map(|entry| entry.unwrap().path());
    let is_page = |path: &PathBuf| path.is_file() && path.extension().is_some_and(|extension| extension == "md");
    let (mut faults, mut count) = (Vec::new(), 0);
    for path in docs.chain([root.join("README.md")]).filter(is_page) {
        let scratch = tempfile::tempdir().unwrap();
        for shared in ["docs", "formulas", "tests"] {
            std::os::unix::fs::symlink(root.join(shared), scratch.path().join(shared)).unwrap();
        }
        for example in examples(&fs::read_to_string(&path).unwrap()) {
            count += 1;
            let written = run(example.command, scratch.path());
            if !matches(&example.expected, &written.lines().map(str::trim_end).collect::<Vec<_>>()) {
                faults.push(format!("{}:{}\n$ {}\n{written}", path.display(), example.line, example.command));
            }
        }
    }
    assert!(count > 0, "no example was found");
    assert!(faults.is_empty(), "these examples now write:\n\n{}", faults.join("\n"));
}

#[test]
fn only_a_line_of_dots_skips_output() {
    assert!(matches(&["a", "...", "d"], &["a", "b", "c", "d"]));
    assert!(!matches(&["a", "d"], &["a", "b", "d"]));
    assert!(!matches(&["a"], &["a", "b"]));
    assert!(!matches(&["a", "...", "e"], &["a", "b"]));
}
