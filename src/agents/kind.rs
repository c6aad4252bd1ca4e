//! The built-in agents, by name.

use std::{fmt, ops::RangeInclusive, str::FromStr};

use rand::SeedableRng;

use super::{
    Agent,
    agent::Generator,
    baseline::{Greedy, Random},
    chokerjoker::ChokerJoker,
    minimax::Minimax,
    perfect::Perfect,
};
use crate::engine::Engine;

/// Each two turns more cost the opening about a hundred times as much.
const MINIMAX_DEPTHS: RangeInclusive<u8> = 1..=6;
const LEVELS: RangeInclusive<u8> = 1..=5;
/// The turns that each level sees. It errs as people do, by missing what lies further off.
const LEVEL_SIGHT: [u8; 5] = [1, 2, 3, 4, 6];

/// A built-in agent. No name stands for another program, so one may be taken from anybody.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum AgentKind {
    Random,
    Greedy,
    Minimax(u8),
    ChokerJoker,
    Level(u8),
    #[default]
    Perfect,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum BadAgent {
    #[error("the agents are random, greedy, minimax:DEPTH, chokerjoker, level:N and perfect")]
    Unknown,
    #[error("write {name}:N, with N from {} to {}", range.start(), range.end())]
    Number { name: &'static str, range: RangeInclusive<u8> },
    #[error("`exec:` runs a program, so only the arena's command line takes it")]
    Exec,
}

impl AgentKind {
    /// A fresh agent, whose choices the seed fixes.
    pub fn create<'e>(self, engine: &'e Engine, seed: u64) -> Box<dyn Agent + 'e> {
        let random = Generator::seed_from_u64(seed);
        match self {
            AgentKind::Random => Box::new(Random(random)),
            AgentKind::Greedy => Box::new(Greedy(random)),
            AgentKind::Minimax(turns) => Box::new(Minimax { turns, random }),
            AgentKind::ChokerJoker => Box::new(ChokerJoker::new(None, random)),
            AgentKind::Level(number) => Box::new(Minimax { turns: LEVEL_SIGHT[usize::from(number - 1)], random }),
            AgentKind::Perfect => Box::new(Perfect { engine, random }),
        }
    }
}

impl FromStr for AgentKind {
    type Err = BadAgent;

    fn from_str(text: &str) -> Result<AgentKind, BadAgent> {
        let text = text.trim().to_ascii_lowercase();
        let (name, argument) = text.split_once(':').map_or((&*text, None), |(name, rest)| (name, Some(rest)));
        let number = |name, range: RangeInclusive<u8>| {
            let number = argument.and_then(|digits| digits.trim().parse().ok());
            number.filter(|number| range.contains(number)).ok_or(BadAgent::Number { name, range })
        };
        match (name, argument) {
            ("random", None) => Ok(AgentKind::Random),
            ("greedy", None) => Ok(AgentKind::Greedy),
            ("chokerjoker", None) => Ok(AgentKind::ChokerJoker),
            ("perfect", None) => Ok(AgentKind::Perfect),
            ("minimax", _) => number("minimax", MINIMAX_DEPTHS).map(AgentKind::Minimax),
            ("level", _) => number("level", LEVELS).map(AgentKind::Level),
            ("exec", Some(_)) => Err(BadAgent::Exec),
            _ => Err(BadAgent::Unknown),
        }
    }
}

impl fmt::Display for AgentKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            AgentKind::Random => f.write_str("random"),
            AgentKind::Greedy => f.write_str("greedy"),
            AgentKind::Minimax(turns) => write!(f, "minimax:{turns}"),
            AgentKind::ChokerJoker => f.write_str("chokerjoker"),
            AgentKind::Level(number) => write!(f, "level:{number}"),
            AgentKind::Perfect => f.write_str("perfect"),
        }
    }
}
