//! Arguments, help, pipes and output files.

use std::fs;
use std::io::{Read, Write};

use crate::{command, sissa, sissa_in};

#[test]
fn a_leading_minus_sign_is_not_an_option() {
    assert_eq!(sissa(&["check", "-1 + 2 = 1", "-x^2 <= 0", "-e", "-3 < 0", "-j2"]).code, 0);
    let fitted = sissa(&["fit", "-1", "-3", "-5", "--from", "-2", "--format", "json"]);
    assert_eq!(fitted.objects()[0]["next"][0], "-7");
    assert!(sissa(&["check", "1 = 1", "--strcit"]).stderr.contains("--strict"));
}

#[test]
fn every_command_has_an_example_and_a_manual_page() {
    let help = sissa(&["--help"]).stdout;
    let listed = help.lines().skip_while(|line| *line != "Commands:").skip(1).take_while(|line| !line.is_empty());
    // A long description wraps onto a line that is indented further.
    let listed = listed.filter(|line| !line.starts_with("   "));
    let names: Vec<_> =
        listed.filter_map(|line| line.split_whitespace().next()).filter(|name| *name != "help").collect();
    assert!(names.contains(&"check"));
    let completions = sissa(&["completions", "bash"]).stdout;
    for name in names {
        assert!(sissa(&[name, "--help"]).stdout.contains(&format!("  sissa {name} ")), "{name}");
        assert!(sissa(&["man", name]).stdout.contains(".SH SYNOPSIS") && completions.contains(name), "{name}");
    }
}

#[test]
fn colour_is_for_terminals_that_want_it() {
    let has_colour = |variables: &[(&str, &str)]| {
        let mut command = command(&std::env::temp_dir(), &["check", "1 = 1"]);
        command.env_remove("NO_COLOR").envs(variables.iter().copied()).output().unwrap().stdout.contains(&0x1b)
    };
    assert!(!has_colour(&[]));
    assert!(has_colour(&[("CLICOLOR_FORCE", "1")]));
    assert!(!has_colour(&[("CLICOLOR_FORCE", "1"), ("NO_COLOR", "1")]));
}

#[test]
fn a_closed_pipe_ends_quietly() {
    let mut child = command(&std::env::temp_dir(), &["check", "-"]).spawn().unwrap();
    child.stdin.take().unwrap().write_all("1 + 1 = 2\n".repeat(5000).as_bytes()).unwrap();
    child.stdout.take().unwrap().read_exact(&mut [0; 6]).unwrap();
    let ended = child.wait_with_output().unwrap();
    assert_eq!((ended.status.code(), ended.stderr.len()), (Some(141), 0));
}

#[test]
fn an_output_file_is_written_whole_and_never_over_an_input() {
    let folder = tempfile::tempdir().unwrap();
    let run = |arguments: &[&str]| sissa_in(folder.path(), arguments, b"");
    let held = |name| fs::read_to_string(folder.path().join(name)).unwrap();
    fs::write(folder.path().join("a.sissa"), "1 = 1").unwrap();

    assert_eq!(run(&["check", "a.sissa", "--format", "html", "-o", "a.html"]).stdout, "");
    assert_eq!(run(&["value", "1/0", "--format", "html", "-o", "a.html"]).code, 2);
    assert!(held("a.html").ends_with("</html>\n"));
    assert_eq!(run(&["check", "a.sissa", "-o", "a.sissa"]).code, 2);
    assert_eq!(held("a.sissa"), "1 = 1");
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 2);
}

#[test]
fn a_huge_or_binary_file_is_refused_with_the_cause() {
    let folder = tempfile::tempdir().unwrap();
    fs::File::create(folder.path().join("huge.sissa")).unwrap().set_len(200 << 20).unwrap();
    fs::write(folder.path().join("binary.sissa"), b"\x7fELF\x02\x01\x01\0\0\0\0\0\0\0\0\0").unwrap();
    let run = sissa_in(folder.path(), &["check", "."], b"");
    assert!(
        run.code == 2 && run.stderr.contains("limit of 32 MB") && run.stderr.contains("binary file"),
        "{}",
        run.stderr
    );
}
