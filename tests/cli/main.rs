//! Tests that run the built program, with a module for each topic.

mod check;
mod classroom;
mod docs;
mod documents;
mod explain;
mod export;
mod house;
mod numbers;
mod polyomino;
mod usage;

use std::io::Write;
use std::path::Path;
use std::process::{Command, Stdio};

/// What one run of the program wrote, and its exit code.
struct Run {
    code: i32,
    stdout: String,
    stderr: String,
}

impl Run {
    /// The objects that `--format json` wrote.
    fn objects(&self) -> Vec<serde_json::Value> {
        self.stdout.lines().map(|line| serde_json::from_str(line).expect("a line of JSON")).collect()
    }
}

/// Runs the program in the project's folder.
fn sissa(arguments: &[&str]) -> Run {
    sissa_in(Path::new(env!("CARGO_MANIFEST_DIR")), arguments, b"")
}

/// Runs the program in a folder, with these bytes on its standard input.
fn sissa_in(folder: &Path, arguments: &[&str], input: &[u8]) -> Run {
    let mut child = command(folder, arguments).spawn().expect("the program starts");
    let mut stdin = child.stdin.take().expect("its input is a pipe");
    let output = std::thread::scope(|scope| {
        // The program may end without reading its input.
        scope.spawn(move || drop(stdin.write_all(input)));
        child.wait_with_output().expect("the program ends")
    });
    let text = |bytes| String::from_utf8(bytes).expect("the output is UTF-8");
    Run {
        code: output.status.code().expect("no signal ended it"),
        stdout: text(output.stdout),
        stderr: text(output.stderr),
    }
}

fn command(folder: &Path, arguments: &[&str]) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_sissa"));
    command.args(arguments).current_dir(folder).env_remove("CLICOLOR_FORCE");
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    command
}
