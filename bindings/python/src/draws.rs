//! Where a dataset's positions come from.

use quartobase::{AgentKind, Engine, Error, Limits, Piece, Position, Rules, Square, Status, Stop};
use rand::{Rng, seq::SliceRandom};

/// One draw gives at most one position of each depth.
#[derive(Clone, Copy)]
pub enum Source {
    /// Every ongoing position of a depth is as likely as the next.
    Uniform,
    /// A game between two agents, either of whom may start.
    Games([AgentKind; 2]),
}

pub fn depth_of(position: &Position) -> usize {
    position.placed() + usize::from(position.hand().is_some())
}

impl Source {
    /// Ongoing positions of these depths, which ascend.
    pub fn draw(
        self,
        engine: &Engine,
        stop: &Stop,
        rules: Rules,
        depths: &[usize],
        random: &mut impl Rng,
    ) -> Result<Vec<Position>, Error> {
        let Source::Games(mut kinds) = self else {
            return depths.iter().map(|&depth| uniform(rules, depth, random)).collect();
        };
        kinds.shuffle(random);
        let mut agents = kinds.map(|kind| kind.create(engine, random.next_u64()));
        let (mut position, mut drawn, limits) = (Position::start(rules), Vec::new(), Limits::new(None, stop.clone()));
        for &depth in depths {
            while depth_of(&position) < depth {
                position = position.play(agents[depth_of(&position) % 2].choose(&position, &limits)?.turn)?;
                if position.status() != Status::Ongoing {
                    return Ok(drawn);
                }
            }
            drawn.push(position);
        }
        Ok(drawn)
    }

    /// The most draws to make at once: about a second of the slowest.
    pub fn batch(self) -> usize {
        match self {
            Source::Uniform => 4096,
            Source::Games(_) => 64,
        }
    }

    /// So many draws in a row without a new position show that a depth has next to none left.
    pub fn patience(self, depth: usize) -> usize {
        let most = match self {
            Source::Uniform => 1 << 18,
            Source::Games(_) => 2000,
        };
        // The first depths have few positions, and many symmetries that make each slow to recognise.
        16_usize.saturating_pow(depth as u32 + 1).min(most)
    }
}

fn uniform(rules: Rules, depth: usize, random: &mut impl Rng) -> Result<Position, Error> {
    let Some(placed) = depth.checked_sub(1) else {
        return Ok(Position::start(rules));
    };
    let (mut squares, mut pieces) = (Square::ALL, Piece::ALL);
    loop {
        let (squares, pieces) = (squares.partial_shuffle(random, placed).0, pieces.partial_shuffle(random, depth).0);
        let mut cells = [None; 16];
        for (square, &piece) in squares.iter().zip(&*pieces) {
            cells[square.index()] = Some(piece);
        }
        if Position::new(cells, None, rules)?.status() == Status::Ongoing {
            return Ok(Position::new(cells, Some(pieces[placed]), rules)?);
        }
    }
}
