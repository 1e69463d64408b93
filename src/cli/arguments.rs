//! Tells a formula that starts with a minus sign from an option, before clap sees either.

use std::ffi::OsString;

use clap::{Arg, Command};

/// The same arguments, with each option's value joined to it and all the operands after a `--`.
pub fn untangled(program: &Command, arguments: impl IntoIterator<Item = OsString>) -> Vec<OsString> {
    let mut arguments = arguments.into_iter();
    let mut front: Vec<OsString> = arguments.next().into_iter().collect();
    let mut operands = Vec::new();
    let mut commands = vec![program];
    while let Some(mut argument) = arguments.next() {
        let text = argument.to_string_lossy();
        let innermost = commands.last().unwrap_or(&program);
        if text == "--" {
            operands.extend(&mut arguments);
        } else if is_option(&text) {
            let mut options = commands.iter().rev().flat_map(|command| command.get_arguments());
            let takes_value =
                options.find(|option| is_named(option, &text)).is_some_and(|it| it.get_action().takes_values());
            if takes_value && let Some(value) = arguments.next() {
                argument.push("=");
                argument.push(value);
            }
            front.push(argument);
        } else if innermost.has_subcommands() {
            commands.extend(innermost.find_subcommand(&argument));
            front.push(argument);
        } else {
            operands.push(argument);
        }
    }
    if !operands.is_empty() {
        front.push("--".into());
    }
    front.into_iter().chain(operands).collect()
}

/// `--jobs`, `-e` and `-j4` are options; `-1`, `-x^2 <= 0` and `-` are not.
fn is_option(text: &str) -> bool {
    let starts_with_letter = |name: &str| name.starts_with(|first: char| first.is_ascii_alphabetic());
    match (text.strip_prefix("--"), text.strip_prefix('-')) {
        (Some(name), _) => starts_with_letter(name),
        (_, Some(name)) => starts_with_letter(name) && name.chars().all(|it| it.is_ascii_alphanumeric()),
        _ => false,
    }
}

fn is_named(option: &Arg, text: &str) -> bool {
    option.get_long().is_some_and(|long| text.strip_prefix("--") == Some(long))
        || option.get_short().is_some_and(|short| text == format!("-{short}"))
}
