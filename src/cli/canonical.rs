use super::{
    batch::{REFUSED_ROW, answer_each},
    options::{RulesFlag, Threads},
};

/// Print each position's one representative under symmetry
#[derive(clap::Args)]
#[command(after_help = "Example:\n  quartobase canonical 8.../.3../..../...c:5")]
pub(super) struct Args {
    /// Positions or games; without any, one for each line of stdin
    #[arg(value_name = "POSITION")]
    positions: Vec<String>,
    #[command(flatten)]
    rules: RulesFlag,
    #[command(flatten)]
    threads: Threads,
}

impl Args {
    pub fn run(self) -> anyhow::Result<()> {
        self.threads.start()?;
        answer_each(self.positions, self.rules.rules, REFUSED_ROW, |game| Ok(game.position().canonical().to_string()))
    }
}
