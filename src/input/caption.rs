//! A saved game: its moves, and a comment that names its rules, its players and its result.
//!
//! ```text
//! :0 a1:1 b1:2 c1:3 d1  # game 1, classic rules; Ada started; Bob followed; Ada won
//! ```
//!
//! The result may also be `drawn` or `Bob forfeited, REASON`. Older files have no `followed`.

use std::fmt;

use super::{
    entry::Players,
    text::{LINE_ENDS, is_invisible, is_slip, is_value, plain_name, unquoted},
};
use crate::game::Rules;

const STARTED: &str = " started; ";
const FOLLOWED: &str = " followed; ";
const FORFEITED: &str = " forfeited, ";
const WON: &str = " won";
const DRAWN: &str = "drawn";
/// A spreadsheet that saves a game again puts its own separator for ours.
const CLAUSE_ENDS: [char; 4] = [',', ';', '\t', '|'];

/// What the comment of a saved game says. The names are other people's text: show them through `quoting`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Caption {
    /// From 1, within its match or pairing.
    pub number: u32,
    pub rules: Rules,
    /// Who made the first move.
    pub starter: String,
    /// An older file names the other player only if it won or forfeited.
    pub follower: Option<String>,
    /// 0 for the starter, 1 for the follower, and `None` for a draw.
    pub winner: Option<usize>,
    /// Why the loser forfeited, if it did.
    pub forfeit: Option<String>,
}

/// Displays as the comment, from its `#`.
impl fmt::Display for Caption {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let names = [&*self.starter, self.follower.as_deref().unwrap_or_default()].map(write_name);
        write!(f, "# game {}, {} rules; {}{STARTED}{}{FOLLOWED}", self.number, self.rules, names[0], names[1])?;
        match (self.winner, &self.forfeit) {
            (Some(winner), Some(reason)) => write!(f, "{}{FORFEITED}{reason}", names[1 - winner]),
            (Some(winner), None) => write!(f, "{}{WON}", names[winner]),
            (None, _) => f.write_str(DRAWN),
        }
    }
}

impl Caption {
    /// Reads the comment of a whole line. `None` if it has none, or one of another kind.
    pub fn of_line(line: &str) -> Option<Caption> {
        let (number, rest) = line.split_once('#')?.1.trim().strip_prefix("game ")?.split_once(", ")?;
        let (rules, rest) = rest.split_once(" rules; ")?;
        let (starter, rest) = read_name(rest, STARTED)?;
        let (follower, result) = read_name(rest, FOLLOWED).map_or((None, rest), |(name, rest)| (Some(name), rest));
        let (number, rules) = (number.parse().ok()?, rules.parse().ok()?);
        let mut caption = Caption { number, rules, starter, follower, winner: None, forfeit: None };
        if result == DRAWN {
            return Some(caption);
        }
        let (name, forfeit) = match read_name(result, FORFEITED) {
            Some((name, reason)) => (name, Some(reason.to_owned())),
            None => (from_json(result.strip_suffix(WON)?)?, None),
        };
        let is_follower = name != caption.starter;
        if is_follower && *caption.follower.get_or_insert_with(|| name.clone()) != name {
            return None;
        }
        Some(Caption { winner: Some(usize::from(is_follower != forfeit.is_some())), forfeit, ..caption })
    }
}

/// The players of a saved game, even if a spreadsheet or a chat has changed the spaces and separators of its comment.
pub(super) fn named_players(line: &str) -> Option<Players> {
    if let Some(Caption { starter, follower, winner, forfeit, .. }) = Caption::of_line(line) {
        let (first, second) = (starter.trim().into(), follower.map(|name| name.trim().into()));
        return Some(Players { first, second, winner_by_forfeit: forfeit.and(winner) });
    }
    let comment = line.split_once('#')?.1.replace(is_invisible, "");
    let clauses =
        comment.split(CLAUSE_ENDS).map(|clause| unquoted(clause).split_whitespace().collect::<Vec<_>>().join(" "));
    // The game's number and its rules come first.
    let mut clauses = clauses.filter(|clause| !clause.is_empty()).skip(2);
    let mut name_before = |marker: &str| {
        let verb = marker.trim_end().trim_end_matches(CLAUSE_ENDS);
        Some(unquoted(clauses.next()?.strip_suffix(verb)?).to_owned())
    };
    let (first, second, loser) = (name_before(STARTED)?, name_before(FOLLOWED)?, name_before(FORFEITED));
    let winner_by_forfeit = loser.and_then(|loser| [&second, &first].iter().position(|&name| *name == loser));
    Some(Players { first, second: Some(second), winner_by_forfeit })
}

/// The rules that a clause of a comment names, as `squares rules` or `rules: squares`, or that a column after a tab does.
///
/// This is looser than [`Caption`], so that a file that a spreadsheet has saved again keeps its rules.
pub(crate) fn named_rules(text: &str) -> Option<Rules> {
    let of_clause = |clause: &str| {
        let clause = plain_name(clause).replace([':', '=', '.', '(', ')', '#'], "");
        let name = clause.strip_suffix("rules").or(clause.strip_prefix("rules"))?;
        name.parse().ok().or_else(|| Rules::ALL.into_iter().find(|rules| is_slip(name, &rules.to_string())))
    };
    text.split(LINE_ENDS).find_map(|line| {
        let (code, comment) = line.split_once('#').unwrap_or((line, ""));
        let mut columns = code.split('\t').skip(1).take_while(|column| !is_value(column.trim()));
        let by_column = columns.find_map(|column| plain_name(column).parse().ok().or_else(|| of_clause(column)));
        by_column.or_else(|| comment.split(CLAUSE_ENDS).find_map(of_clause))
    })
}

/// A name that could be taken for part of the comment is written as a JSON string.
fn write_name(name: &str) -> String {
    let has_marker = [STARTED, FOLLOWED, FORFEITED].iter().any(|marker| name.contains(marker.trim()));
    if has_marker || name.starts_with('"') { serde_json::Value::from(name).to_string() } else { name.into() }
}

fn from_json(name: &str) -> Option<String> {
    if name.starts_with('"') { serde_json::from_str(name).ok() } else { Some(name.into()) }
}

/// The name before `marker`, and the text after that.
fn read_name<'a>(text: &'a str, marker: &str) -> Option<(String, &'a str)> {
    text.match_indices(marker).find_map(|(at, _)| Some((from_json(&text[..at])?, &text[at + marker.len()..])))
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    #[test]
    fn older_files_still_name_their_rules_and_players() {
        let read = |result: &str| {
            let line = format!(":7 a1:f  # game 3, squares rules; A (exec:sh -c 'a; b') started; {result}\r");
            let Caption { number, rules, starter, follower, winner, forfeit } = Caption::of_line(&line).unwrap();
            assert_eq!((number, rules, &*starter), (3, Rules::Squares, "A (exec:sh -c 'a; b')"));
            (follower, winner, forfeit)
        };
        let b = || Some("B (level:2)".to_owned());
        assert_eq!(read("drawn"), (None, None, None));
        assert_eq!(read("A (exec:sh -c 'a; b') won"), (None, Some(0), None));
        assert_eq!(read("B (level:2) won"), (b(), Some(1), None));
        assert_eq!(read("B (level:2) forfeited, it won"), (b(), Some(0), Some("it won".into())));
        assert_eq!(Caption::of_line(":7 a1:f  # my best game"), None);
    }

    #[test]
    fn other_spaces_separators_and_remarks_keep_the_players() {
        let results =
            [("drawn", None), ("Ada won", None), ("Ada forfeited, late", Some(1)), ("Bo Li forfeited, late", Some(0))];
        for (result, winner_by_forfeit) in results {
            let line = format!(":7 a1:f  # game 3, squares rules; Ada started; Bo Li followed; {result}");
            let spaced = ["\u{a0}", "  ", " \u{200b}"].map(|space| line.replace(' ', space));
            let separated = [",", "\t", "; ", " ;", "\";\""].map(|separator| line.replace(';', separator));
            let remarked = ["", ".", ",,,", "\"", "\tmy best", " (then Ada won again)"].map(|end| line.clone() + end);
            for changed in spaced.iter().chain(&separated).chain(&remarked) {
                let players = Players { first: "Ada".into(), second: Some("Bo Li".into()), winner_by_forfeit };
                assert_eq!(named_players(changed), Some(players), "{changed:?}");
            }
        }
    }

    #[test]
    fn no_name_is_taken_from_a_remark_or_from_part_of_a_name() {
        for comment in ["the clock started", "game 1, classic rules,Li, Bo started,Ada followed,drawn"] {
            assert_eq!(named_players(&format!(":7 a1:f  # {comment}")), None, "{comment}");
        }
    }

    #[test]
    fn padding_does_not_hide_the_rules() {
        for padding in ["\0", "\u{a0}", "\u{200b}", "\""] {
            assert_eq!(
                named_rules(&format!(":7  # game 1, squares rules{padding}; Ada started")),
                Some(Rules::Squares)
            );
        }
    }

    const AWKWARD: &str = "( |x|é|#|\"|\\\\|;|,|started; |followed; |forfeited, |won|drawn| rules; ){1,5}";

    proptest! {
        #[test]
        fn any_names_come_back(a in AWKWARD, b in AWKWARD, reason in AWKWARD, ending in 0..5_usize) {
            prop_assume!(a != b);
            let (winner, forfeit) = ((ending < 4).then_some(ending % 2), (ending < 2).then(|| reason + "."));
            let caption = Caption { number: 2, rules: Rules::Classic, starter: b, follower: Some(a), winner, forfeit };
            prop_assert_eq!(Caption::of_line(&format!(":7  {caption}")), Some(caption));
        }
    }
}
