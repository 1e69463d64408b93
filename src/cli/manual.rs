//! `sissa completions` and `sissa man`, both made from the definitions of the commands.

use clap::{Args, CommandFactory};
use clap_complete::Shell;

use super::{Cli, Context, Exit, Failure};

/// Write the script that completes sissa's commands in a shell
#[derive(Args)]
#[command(after_help = "Example:\n  sissa completions bash > ~/.local/share/bash-completion/completions/sissa")]
pub struct Completions {
    shell: Shell,
}

impl Completions {
    pub fn run(&self, context: &Context) -> Result<Exit, Failure> {
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut Cli::command(), "sissa", &mut script);
        write(&script, context)
    }
}

/// Write the manual page
#[derive(Args)]
#[command(after_help = "Examples:\n  sissa man | man -l -\n  sissa man check > sissa-check.1")]
pub struct Man {
    /// The command whose page to write, if not that of the whole program
    command: Vec<String>,
}

impl Man {
    pub fn run(&self, context: &Context) -> Result<Exit, Failure> {
        let mut program = Cli::command().disable_help_subcommand(true);
        program.build();
        let command = self.command.iter().try_fold(&program, |command, name| {
            command.find_subcommand(name).ok_or_else(|| Failure::new(format!("there is no command '{name}'")))
        })?;
        let mut page = Vec::new();
        clap_mangen::Man::new(command.clone()).render(&mut page)?;
        write(&page, context)
    }
}

fn write(text: &[u8], context: &Context) -> Result<Exit, Failure> {
    let mut output = context.output();
    output.raw(&String::from_utf8_lossy(text))?;
    output.finish()?;
    Ok(Exit::Success)
}
