//! A JSON object with a `board`, such as ECAM's state.

use serde_json::{Map, Value as Json};

use super::{
    HandName, Notation, escapade, grid, hand, is_like_hand_name,
    text::{LINE_ENDS, is_invisible, plain_name, tidy, unquoted, without_comment},
};
use crate::game::{InputError, InputErrorKind, Position, Rules};

type Fields = Map<String, Json>;

/// `None` if the text is no object.
pub(super) fn read(text: &str, notation: Notation, rules: Rules) -> Option<Result<Position, InputError>> {
    Some(fields(text)?.and_then(|fields| read_fields(&fields, notation, rules)))
}

/// The rules that the text names, if it is an object that does.
pub(super) fn named_rules(text: &str) -> Option<Rules> {
    field(&fields(text)?.ok()?, "rules")?.as_str()?.parse().ok()
}

fn fields(text: &str) -> Option<Result<Fields, InputError>> {
    let says_nothing = |text: &str| text.split(LINE_ENDS).all(|line| unquoted(without_comment(line)).is_empty());
    // Comments come off only around the object, since a string in it may hold a `#`.
    let opens = |&(start, _): &(usize, &str)| {
        let line = text[..start].rsplit(LINE_ENDS).next().unwrap_or_default();
        line.chars().all(|c| c.is_whitespace() || is_invisible(c))
    };
    let (start, _) = text.match_indices('{').take(16).find(opens).filter(|&(start, _)| says_nothing(&text[..start]))?;
    // Without a quoted name, the braces hold cells.
    let json = Some(&text[start..]).filter(|json| json.contains(['"', '\'']) && json.contains(':'))?;
    let mut objects = serde_json::Deserializer::from_str(json).into_iter::<Fields>();
    let fields = match objects.next()? {
        Ok(_) if !says_nothing(&json[objects.byte_offset()..]) => Err("more text follows the JSON object".into()),
        // ECAM's request wraps the state.
        Ok(fields) => Ok(fields
            .get("state")
            .and_then(Json::as_object)
            .filter(|state| state.contains_key("board"))
            .cloned()
            .unwrap_or(fields)),
        Err(error) => Err(format!("this is not valid JSON: {error}")),
    };
    Some(fields.map_err(InputError::bad_position))
}

fn field<'a>(fields: &'a Fields, name: &str) -> Option<&'a Json> {
    fields.iter().find(|(key, value)| plain_name(key) == name && !value.is_null()).map(|(_, value)| value)
}

fn as_text(value: &Json) -> String {
    value.as_str().map_or_else(|| value.to_string(), str::to_owned)
}

fn read_fields(fields: &Fields, notation: Notation, rules: Rules) -> Result<Position, InputError> {
    let refuse = |cause: String| InputError::bad_position(cause);
    if let Some(named) = field(fields, "rules").map(|named| as_text(named).parse::<Rules>()).transpose()?
        && named != rules
    {
        return Err(InputError::new(
            InputErrorKind::BadRules,
            format!("this board is for the {named} rules, not {rules}"),
        ));
    }
    let board = as_text(field(fields, "board").ok_or_else(|| refuse("the JSON object has no `board`".into()))?);
    let mut position = match notation {
        Notation::Escapade => escapade::read(&board, rules)?,
        Notation::Standard if escapade::could_be_mistaken(&board) => return Err(escapade::refusal()),
        _ => {
            let board = tidy(&board);
            grid::read(&board, notation, rules).map_err(|error| notation.with_hint(error, &board))?
        }
    };
    let hands: Vec<_> = fields.iter().filter_map(|(key, value)| Some((HandName::of(key)?, value))).collect();
    for (name, value) in hands.iter().filter(|(_, value)| !value.is_null()) {
        position = name.add(&as_text(value), position, notation)?;
    }
    match fields.iter().find(|(key, value)| is_like_hand_name(key) && (value.is_number() || value.is_string())) {
        Some((key, _)) if hands.is_empty() => Err(hand::unknown_name(key)),
        _ => Ok(position),
    }
}
