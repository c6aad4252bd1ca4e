//! The `--openings` flag.

use std::{
    fs::File,
    io::BufReader,
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, ensure};

use crate::{
    agents::Openings,
    game::{Game, Rules, Status, Value, without_comment},
    lines::{Line, Lines},
};

const MOST_OPENINGS: usize = 100_000;

#[derive(clap::Args)]
pub(super) struct OpeningsFlag {
    /// Start each pair of games from a drawn position with K pieces placed, or from FILE's next position
    #[arg(long, value_name = "K|FILE", value_parser = source)]
    openings: Option<Source>,
}

#[derive(Clone)]
enum Source {
    Drawn(Openings),
    File(PathBuf),
}

fn source(text: &str) -> Result<Source, String> {
    if !text.bytes().all(|byte| byte.is_ascii_digit()) {
        return Ok(Source::File(text.into()));
    }
    Openings::drawn(text.parse().unwrap_or(usize::MAX)).map(Source::Drawn).map_err(|error| error.to_string())
}

impl OpeningsFlag {
    /// `save` is the file that the games will go to.
    pub fn read(self, rules: Rules, save: Option<&Path>) -> Result<Openings> {
        match self.openings {
            None => Ok(Openings::default()),
            Some(Source::Drawn(openings)) => Ok(openings),
            Some(Source::File(path)) => {
                let save = save.and_then(|save| save.canonicalize().ok());
                ensure!(
                    save.is_none() || save != path.canonicalize().ok(),
                    "--save would overwrite the --openings file"
                );
                read_file(&path, rules).with_context(|| format!("cannot read openings from {}", path.display()))
            }
        }
    }
}

fn read_file(path: &Path, rules: Rules) -> Result<Openings> {
    let mut games = Vec::new();
    for line in Lines::new(BufReader::new(File::open(path)?))? {
        let Line { number, text } = line?;
        games.extend(
            text.map_err(Into::into).and_then(|text| read_line(&text, rules)).context(format!("line {number}"))?,
        );
        ensure!(games.len() <= MOST_OPENINGS, "there are more than the limit of {MOST_OPENINGS}");
    }
    Ok(Openings::listed(games)?)
}

fn read_line(line: &str, rules: Rules) -> Result<Option<Game>> {
    let line = without_comment(line);
    if line.is_empty() {
        return Ok(None);
    }
    // `eval` and `dump` put a value after a tab. Anything else there is part of the opening.
    let valued = line.split_once('\t').filter(|(_, rest)| rest.split('\t').next().is_some_and(is_value));
    let game = Game::parse(valued.map_or(line, |(position, _)| position), rules)?;
    ensure!(game.position().status() == Status::Ongoing, "the game is over, so it cannot be an opening");
    Ok(Some(game))
}

/// In capitals, as we print it: `d` is a piece.
fn is_value(text: &str) -> bool {
    text.parse::<Value>().is_ok_and(|value| value.to_string() == text.trim())
}
