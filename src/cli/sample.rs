use std::io::{self, BufWriter, Write};

use clap::value_parser;
use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;

use super::options::RulesFlag;
use crate::game::Position;

/// Print random legal positions
#[derive(clap::Args)]
#[command(after_help = "Example:\n  quartobase sample --depth 9 --count 1000 --seed 1 | quartobase eval")]
pub(super) struct Args {
    /// 0 to 16
    #[arg(long, value_name = "D", value_parser = value_parser!(u8).range(..=16))]
    depth: u8,
    /// How many
    #[arg(long, value_name = "N", default_value_t = 1)]
    count: usize,
    /// The same seed gives the same positions
    #[arg(long, value_name = "S", default_value_t = 0)]
    seed: u64,
    /// Leave out positions whose piece in hand wins at once
    #[arg(long)]
    no_immediate_win: bool,
    #[command(flatten)]
    rules: RulesFlag,
}

impl Args {
    pub fn run(self) -> anyhow::Result<()> {
        let (mut random, mut out) = (ChaCha8Rng::seed_from_u64(self.seed), BufWriter::new(io::stdout().lock()));
        let positions = std::iter::repeat_with(|| Position::random(self.rules.rules, self.depth.into(), &mut random));
        for position in
            positions.filter(|position| !(self.no_immediate_win && position.has_immediate_win())).take(self.count)
        {
            writeln!(out, "{position}")?;
        }
        Ok(out.flush()?)
    }
}
