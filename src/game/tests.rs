use std::{fmt::Debug, str::FromStr};

use proptest::prelude::*;

use super::*;
use crate::{
    testing::{any_game, cases, mutants},
    vector::{Backend, Bytes, Task},
};

struct SafePieces(Board, Rules);

impl Task for SafePieces {
    type Output = Option<PieceSet>;

    fn run<V: Bytes>(self) -> Option<PieceSet> {
        self.0.safe_pieces_unless_won::<V>(self.1)
    }
}

fn refusal(text: &str) -> String {
    text.parse::<Position>().unwrap_err().to_string()
}

#[test]
fn typed_forms_read_as_the_clean_one() {
    for text in [
        "8.../.3../..../...C:5",
        "8---/-3--/____/---c:5",
        "8... .3.. .... ...c : 5",
        "8....3.........c:5",
        " \"8.../.3../..../...c:5\"\r\n",
        "\u{feff}“8…/.3../…./…c:5” # café",
        "8...\n.3..\n....\n...c:5",
        ":8 a1:3 b2:c d4:5",
        "1. :8, 2. A1:3, 3.b2:c,4. d4 :5",
        "1.:8 a1: 3 # so far so good\nb2:c d4:5",
        "START moves :8 a1:3 b2:c d4:5",
        "'8.../..../..../....:3' moves b2:c d4:5",
    ] {
        assert_eq!(text.parse::<Position>().unwrap().to_string(), "8.../.3../..../...c:5", "{text}");
    }
}

#[test]
fn a_position_that_starts_like_a_move_number_is_a_position() {
    assert_eq!("1.../..../..../....:5".parse::<Position>().unwrap().board().placed(), 1);
    assert_eq!("1c8240eb3df69a7.:5".parse::<Position>().unwrap().board().placed(), 15);
}

#[test]
fn refusals_name_the_place_and_the_cause() {
    for (text, cause) in [
        ("0123/4567/....", "a position has 16 squares, but this one has 12"),
        ("", "a position has 16 squares, but this one has 0"),
        ("...../.../..../....", "a row has 4 squares, but there is a `/` after square number 5"),
        ("..../.x../..../....", "square b2 holds 'x', which is neither a hex digit nor `.`"),
        ("5.../..5./..../....", "piece 5 is on both a1 and c2"),
        ("5.../..../..../....:5", "piece 5 is both in hand and on a1"),
        ("0123/..../..../....:5", "the line a1 b1 c1 d1 has ended the game, so no piece can be in hand"),
        (
            "2. a1:1",
            "a position has 16 squares, but this one has 4; if this is a game, write it on one line, from its first gift, like :5 b3:c",
        ),
        ("6.c/.x.0/89../12d.", "a position has 16 squares, but this one has 15: row 1 has 3"),
        ("start:10", "the piece in hand, after `:`, must be one hex digit"),
        (":5 a1:3 a1:4", "move 3 (a1:4): a1 is occupied by piece 5"),
        (":5 a1:5", "move 2 (a1:5): piece 5 was already given, and is on a1"),
        (":5 :6", "move 2 (:6): piece 5 is in hand, and must be placed first"),
        (":5 a1 b1", "move 3 (b1): no piece is in hand to place on b1"),
        (":0 a1:1 b1:2 c1:3 d1:4", "move 5 (d1:4): the placement wins the game, so no piece can be given"),
        (":0 a1:1 b1:2 c1:3 d1 :4", "move 6 (:4): the game is already over"),
        (":0 e1:1", "move 2: \"e1:1\" is not a move: write b3:5 to place and give, :5 to give, or b3 to place"),
    ] {
        assert_eq!(refusal(text), cause);
    }
}

#[test]
fn each_value_type_reads_what_it_writes_and_refuses_the_rest() {
    fn check<T: FromStr<Err = InputError> + ToString + PartialEq + Debug>(all: impl IntoIterator<Item = T>) {
        for value in all {
            assert_eq!(format!(" {} ", value.to_string().to_uppercase()).parse(), Ok(value));
        }
        for text in ["", "10", "e1", "é", "W", "W17", "W+1", "D0"] {
            let error = text.parse::<T>().unwrap_err();
            assert_eq!(error.kind(), InputErrorKind::BadNotation);
            assert!(error.to_string().starts_with(&format!("{text:?} is not a")), "{error}");
        }
    }
    check(Piece::ALL);
    check(Square::ALL);
    check(Trait::ALL);
    check((0..=16).flat_map(|placements| [Value::Win(placements), Value::Draw, Value::Loss(placements)]));
    for piece in Piece::ALL {
        assert!(Trait::ALL.into_iter().filter(|&one| piece.has(one)).eq(Trait::of(piece)));
    }
}

#[test]
fn a_number_that_is_no_piece_is_refused_with_its_place() {
    let refusal = |cells, hand| Position::from_numbers(cells, hand, Rules::Classic).unwrap_err().to_string();
    assert_eq!(refusal([256; 16], -1), "square a1 holds 256, which is not from -1 to 15");
    assert_eq!(refusal([-1; 16], -2), "the hand holds -2, which is not from -1 to 15");
}

#[test]
fn blocks_win_only_under_the_squares_rules() {
    let status = |rules| Position::parse("..../.01./.23./....", rules).unwrap().status();
    assert_eq!((status(Rules::Classic), status(Rules::Squares)), (Status::Ongoing, Status::Won));
}

#[test]
fn quartos_name_their_traits() {
    let quartos = "0123/..../..../....".parse::<Position>().unwrap().quartos();
    assert_eq!(quartos.len(), 1);
    assert_eq!(quartos[0].traits, ["round", "solid"]);
}

proptest! {
    #![proptest_config(cases(300))]

    #[test]
    fn notation_round_trips(game in any_game(0..=17)) {
        let rules = game.position().rules();
        prop_assert_eq!(&Game::parse(&game.to_string(), rules).unwrap(), &game);
        for (position, turn) in game.steps() {
            prop_assert_eq!(Position::parse(&position.to_string(), rules).unwrap(), position);
            prop_assert_eq!(Position::parse(&format!("{position} moves {turn}"), rules).unwrap(), position.after(turn));
        }
    }

    #[test]
    fn wins_and_winning_pieces_match_a_look_at_each_line(game in any_game(0..=17)) {
        for board in game.steps().map(|(position, turn)| position.after(turn).board()) {
            for rules in Rules::ALL {
                prop_assert_eq!(board.is_won(rules), board.quartos(rules).next().is_some());
                let wins = |&piece: &Piece| {
                    board.empty().any(|square| board.with(square, piece).quartos(rules).any(|line| line.contains(square)))
                };
                prop_assert_eq!(board.winning_pieces(rules), board.left().filter(wins).collect::<PieceSet>());
                for backend in Backend::available() {
                    let safe = (!board.is_won(rules)).then(|| board.safe_pieces(rules));
                    prop_assert_eq!(backend.run(SafePieces(board, rules)), safe, "{}", backend.name());
                }
            }
        }
    }

    #[test]
    fn what_a_bot_is_told_matches_trying_every_move(game in any_game(0..=17)) {
        let halfway = |(position, turn): (Position, Move)| turn.square().map(|square| position.after(Move::Place(square)));
        for position in game.steps().flat_map(|step| [Some(step.0), halfway(step)]).flatten() {
            let (wins, mut safe): (Vec<Move>, Vec<Move>) = position.moves().iter().partition(|&&turn| position.wins(turn));
            safe.retain(|&turn| position.is_safe(turn));
            prop_assert!(position.winning_squares().map(Move::Place).eq(wins));
            prop_assert!(position.safe_gifts().map(Move::Give).eq(safe.iter().copied().filter(|turn| turn.square().is_none())));
            prop_assert_eq!(position.safe_moves(), safe);

            let mut pieces: Vec<Piece> = position.cells().into_iter().flatten().chain(position.hand()).chain(position.pieces_left()).collect();
            pieces.sort();
            prop_assert_eq!(pieces, Piece::ALL);
            let number = |piece: Option<Piece>| piece.map_or(-1, |piece| piece.index() as i64);
            prop_assert_eq!(Position::from_numbers(position.cells().map(number), number(position.hand()), position.rules()), Ok(position));
        }
    }

    #[test]
    fn undo_retraces_the_steps(mut game in any_game(0..=17)) {
        for (position, turn) in game.steps().collect::<Vec<_>>().into_iter().rev() {
            prop_assert_eq!((game.undo(), game.position()), (Some(turn), position));
        }
        prop_assert_eq!(game.undo(), None);
    }

    #[test]
    fn the_listed_moves_are_the_legal_whole_turns(game in any_game(0..=17)) {
        let position = game.position();
        let gifts = PieceSet::ALL.map(Move::Give);
        let turns = SquareSet::ALL.flat_map(|square| PieceSet::ALL.map(move |piece| Move::PlaceAndGive(square, piece)));
        let mut legal: Vec<Move> = gifts.chain(turns).chain(SquareSet::ALL.map(Move::Place)).collect();
        legal.retain(|&turn| position.play(turn).is_ok_and(|next| next.hand().is_some() || next.status() != Status::Ongoing));
        legal.sort();
        prop_assert_eq!(position.moves(), legal);
    }
}

#[test]
fn fuzz_the_standard_spelling_against_the_general_reader() {
    for valid in ["6.c./.5.0/89../12d.:e", "012./.4../.56./....:3", "0123/4567/89ab/cdef"] {
        assert!(valid.parse::<Position>().is_ok());
        for mutant in mutants(valid.as_bytes()) {
            let text = String::from_utf8_lossy(&mutant);
            for rules in Rules::ALL {
                // A leading space changes nothing, but is not standard.
                assert_eq!(Game::parse(&text, rules), Game::parse(&format!(" {text}"), rules), "{text:?}");
            }
        }
    }
}

#[test]
fn fuzz_positions_and_games() {
    for valid in ["\"8.../.3../_-../...C:5\" # é", "1. :8, 2. a1:3 b2:c d4 :5", "start moves :0 a1:1 b1:2 c1:3 d1"] {
        assert!(valid.parse::<Game>().is_ok());
        for mutant in mutants(valid.as_bytes()) {
            for rules in Rules::ALL {
                match Game::parse(&String::from_utf8_lossy(&mutant), rules) {
                    Ok(game) => assert_eq!(Game::parse(&game.to_string(), rules), Ok(game)),
                    Err(error) => assert!(!error.to_string().contains(char::is_control), "{error:?}"),
                }
            }
        }
    }
}
