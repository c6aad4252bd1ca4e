//! The command line: one file for each subcommand.

mod analyze;
mod arena;
mod batch;
mod bench;
mod book;
mod bot;
#[cfg(feature = "pipeline")]
mod build;
mod canonical;
mod completions;
mod contest;
mod count;
mod diagram;
mod display;
mod dump;
mod engine;
mod eval;
#[cfg(feature = "pipeline")]
mod export;
mod grade;
mod index;
mod input;
#[cfg(not(feature = "pipeline"))]
mod no_pipeline;
mod openings;
mod options;
mod play;
mod prove;
mod review;
mod sample;
mod scorecard;
mod serve;
#[cfg(feature = "pipeline")]
mod solve;
mod stats;
#[cfg(feature = "pipeline")]
mod status;
mod tournament;
mod verify;

use std::{ffi::OsString, io, process::ExitCode};

use clap::{Parser, Subcommand};

use crate::progress::note;

/// Exact answers for the board game Quarto: analyse any position, play, and build tablebases.
#[derive(Parser)]
#[command(name = "quartobase", version, after_help = "Example:\n  quartobase analyze ':5 b3:c a1:0'")]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

/// Declares each subcommand once: its variant, and the module whose `Args` parse and run it.
macro_rules! commands {
    ($($(#[cfg($condition:meta)])? $variant:ident => $module:ident,)*) => {
        #[derive(Subcommand)]
        enum Command {
            $($(#[cfg($condition)])? $variant($module::Args),)*
        }

        impl Command {
            fn run(self) -> anyhow::Result<()> {
                match self {
                    $($(#[cfg($condition)])? Command::$variant(args) => args.run(),)*
                }
            }
        }
    };
}

commands! {
    Analyze => analyze,
    Eval => eval,
    Review => review,
    Prove => prove,
    Serve => serve,
    Play => play,
    Arena => arena,
    Tournament => tournament,
    Grade => grade,
    Engine => engine,
    Bot => bot,
    Diagram => diagram,
    Canonical => canonical,
    Sample => sample,
    Count => count,
    Stats => stats,
    Dump => dump,
    #[cfg(feature = "pipeline")]
    Build => build,
    #[cfg(feature = "pipeline")]
    Solve => solve,
    #[cfg(feature = "pipeline")]
    Status => status,
    #[cfg(feature = "pipeline")]
    ExportShards => export,
    #[cfg(not(feature = "pipeline"))]
    Build => no_pipeline,
    Index => index,
    Verify => verify,
    Book => book,
    Bench => bench,
    Completions => completions,
}

/// The `quartobase` program. The first argument is the program's name.
///
/// Call it once, as all that the process does: it sizes rayon's global pool, may handle signals, and may exit.
pub fn run_with(arguments: impl IntoIterator<Item = OsString>) -> ExitCode {
    let command = Cli::parse_from(options::with_dashed_positions_shielded(arguments.into_iter())).command;
    match crate::vector::Backend::wished().map_err(anyhow::Error::msg).and_then(|_| command.run()) {
        Ok(()) => ExitCode::SUCCESS,
        // Whoever read our output has what they wanted, as in `dump | head`.
        Err(error)
            if error.downcast_ref::<io::Error>().is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe) =>
        {
            ExitCode::SUCCESS
        }
        Err(error) => {
            // Every file names itself in its errors, so a bare one is about a standard stream.
            let is_bare = error.is::<io::Error>() && error.chain().count() == 1;
            note!("error: {}{}", if is_bare { "reading stdin or writing stdout: " } else { "" }, with_causes(&error));
            ExitCode::FAILURE
        }
    }
}

/// An error and its causes, without those that it already ends with, as a file's error does.
fn with_causes(error: &anyhow::Error) -> String {
    let joined = |text: String, cause: String| if text.ends_with(&cause) { text } else { format!("{text}: {cause}") };
    error.chain().map(ToString::to_string).reduce(joined).unwrap_or_default()
}

#[cfg(test)]
mod tests {
    use clap::CommandFactory;

    use super::Cli;

    #[test]
    fn every_help_has_an_example_of_its_own_command() {
        Cli::command().debug_assert();
        for command in Cli::command().get_subcommands().filter(|command| !command.is_hide_set()) {
            let example = command.get_after_help().map(ToString::to_string).unwrap_or_default();
            assert!(example.contains(&format!("quartobase {}", command.get_name())), "{}", command.get_name());
        }
    }
}
