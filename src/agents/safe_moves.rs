use crate::game::{Move, Position, Threats};

/// The moves with a safe gift, in a position whose piece in hand wins nowhere.
pub(super) fn safe_moves(position: &Position) -> Vec<Move> {
    let (board, rules) = (position.board(), position.rules());
    let Some(hand) = position.hand() else {
        return board.safe_pieces(rules).map(Move::Give).collect();
    };
    let threats = Threats::of(board, rules);
    let gifts = |square| threats.safe_gifts(square, hand).map(move |gift| Move::PlaceAndGive(square, gift));
    board.empty().flat_map(gifts).collect()
}
