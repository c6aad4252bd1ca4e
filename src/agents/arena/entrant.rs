//! Who may enter a match.

use std::{fmt, str::FromStr};

use crate::agents::AgentKind;

#[derive(Clone, Debug)]
pub(crate) enum Entrant {
    BuiltIn(AgentKind),
    /// A program that speaks the engine protocol: its command as it was written, and split into words.
    External {
        command: String,
        words: Vec<String>,
    },
}

impl FromStr for Entrant {
    type Err = String;

    fn from_str(text: &str) -> Result<Entrant, String> {
        let Some((_, command)) = text.split_once(':').filter(|(name, _)| name.trim().eq_ignore_ascii_case("exec"))
        else {
            return text.parse().map(Entrant::BuiltIn).map_err(|error| format!("{error}"));
        };
        match shlex::split(command) {
            None => Err("the command has an unfinished quote or escape".into()),
            Some(words) if words.is_empty() => Err("write a command after `exec:`".into()),
            Some(words) => Ok(Entrant::External { command: command.trim().into(), words }),
        }
    }
}

impl fmt::Display for Entrant {
    /// Always on one line.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Entrant::BuiltIn(kind) => kind.fmt(f),
            Entrant::External { command, .. } => write!(f, "exec:{}", command.replace(char::is_control, " ")),
        }
    }
}
