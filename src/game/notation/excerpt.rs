//! One position or game, cut out of a longer input but not yet read.

use super::{HandName, Notation, is_standard_spelling, object, turns};
use crate::game::{Game, InputError, InputErrorKind, Move, Rules};

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Excerpt {
    pub text: String,
    /// The piece in hand, from a column of its own.
    pub hand: Option<(HandName, Box<str>)>,
    /// What a column or a comment says.
    pub rules: Option<Rules>,
}

impl From<String> for Excerpt {
    fn from(text: String) -> Excerpt {
        Excerpt { text, hand: None, rules: None }
    }
}

impl Excerpt {
    /// The rules that it names in any way.
    pub fn named_rules(&self) -> Option<Rules> {
        self.rules.or_else(|| (!is_standard_spelling(&self.text)).then(|| object::named_rules(&self.text)).flatten())
    }

    pub fn read(&self, notation: Notation, rules: Rules) -> Result<Game, InputError> {
        let game = notation.read(&self.text, rules);
        if self.hand.is_none() && self.rules.is_none() { game } else { self.finish(game?, notation) }
    }

    /// Adds what the other columns say to the game that the text holds.
    pub(super) fn finish(&self, mut game: Game, notation: Notation) -> Result<Game, InputError> {
        let rules = game.position().rules();
        if let Some(named) = self.rules.filter(|&named| named != rules) {
            return Err(InputError::new(
                InputErrorKind::BadRules,
                format!("this is for the {named} rules, not {rules}"),
            ));
        }
        let Some((name, text)) = &self.hand else { return Ok(game) };
        let position = name.add(text, game.position(), notation)?;
        match position.hand() {
            _ if game.moves().is_empty() => game = Game::new(position),
            Some(piece) if game.position().hand().is_none() => game.play(Move::Give(piece))?,
            _ => {}
        }
        Ok(game)
    }

    /// For moves that [`Excerpt::read`] found illegal: the game up to a line that nobody claimed.
    pub fn read_to_first_line(&self, notation: Notation, rules: Rules) -> Result<Game, InputError> {
        let (first, moves) = notation.read_first_position(&self.text, rules)?;
        turns::play_to_first_line(first, &moves)
    }
}
