/// Why a text or a move was refused. It displays as a sentence for people; programs use [`InputError::code`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{message}")]
pub struct InputError {
    code: &'static str,
    message: String,
}

impl InputError {
    /// A stable name for the kind of mistake: `bad_position`, `bad_move`, `illegal_move` or `bad_rules`.
    pub fn code(&self) -> &'static str {
        self.code
    }

    pub(super) fn bad_position(message: String) -> InputError {
        InputError { code: "bad_position", message }
    }

    pub(super) fn bad_move(text: &str) -> InputError {
        let message =
            format!("{} is not a move: write b3:5 to place and give, :5 to give, or b3 to place", quote(text));
        InputError { code: "bad_move", message }
    }

    pub(super) fn illegal_move(message: String) -> InputError {
        InputError { code: "illegal_move", message }
    }

    pub(super) fn unknown_rules(text: &str) -> InputError {
        InputError { code: "bad_rules", message: format!("the rules are classic or squares, not {}", quote(text)) }
    }

    pub(super) fn at(self, place: &str) -> InputError {
        InputError { message: format!("{place}: {}", self.message), ..self }
    }
}

/// A user's text, cut short and with control characters escaped, fit to be shown in a message.
fn quote(text: &str) -> String {
    let start: String = text.chars().take(24).collect();
    format!("{start:?}{}", if start.len() < text.len() { "..." } else { "" })
}
