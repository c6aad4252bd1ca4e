use std::io::{self, Write};

use clap::CommandFactory;
use clap_complete::Shell;

/// Print a script that completes quartobase's commands in a shell
#[derive(clap::Args)]
#[command(after_help = "Example:\n  source <(quartobase completions bash)")]
pub(super) struct Args {
    /// The shell
    shell: Shell,
}

impl Args {
    pub fn run(self) -> anyhow::Result<()> {
        // Into memory first: the generator panics when a write fails.
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut super::Cli::command(), "quartobase", &mut script);
        Ok(io::stdout().write_all(&script)?)
    }
}
