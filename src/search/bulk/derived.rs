//! A depth from the tables of the depth below, for all the units on one set of squares at once.
//!
//! Taking a piece off a child gives a parent, and the way there is the same for every board of the child's unit: one
//! reordering of the squares, and one renaming of the pieces. So each child unit is read once, and every board offers
//! its merit to its parents, in arrays that have room for every arrangement, canonical or not. A child stands for all
//! its copies, so an offer may go to any copy of the parent; at the end, each canonical board takes the best of them.

use std::collections::BTreeSet;

use rayon::prelude::*;

use super::ranks::{DIGIT_BITS, DIGITS, RANKS, digits, leading_digits, weight};
use crate::{
    game::{Piece, Square},
    storage::FileError,
    symmetry::{GROUP, Group, Layer, Map, ORDERS, Stabiliser, TAIL, Unit},
    table::{ImmediateWins, Merit, Record, Row, Tables},
};

const MOST_SHARED_UNITS: usize = 32;
/// The most pieces on a child.
const SLOTS: usize = DIGITS + 1;

/// Where the offers go, once one particular piece is taken off a child.
#[derive(Clone, Copy)]
struct Target {
    /// Where the merits of that parent unit, with that piece in hand, start.
    start: usize,
    digits: [u32; 16],
}

/// One square that a piece can be taken off, to leave the parents' squares.
struct Removal {
    /// Slots count down from the highest nibble that a child can have, so the tail is always the last four.
    slot: usize,
    /// By slot: what its piece's digit counts for in the parent's code.
    weights: [u32; SLOTS],
}

impl Removal {
    /// The pieces that can be on the square, in the boards of a group.
    #[inline]
    fn pieces(&self, group: Group) -> u16 {
        if self.slot < SLOTS - TAIL { 1 << stem_piece(group, self.slot) } else { group.tail.0 }
    }
}

#[inline]
fn stem_piece(group: Group, slot: usize) -> usize {
    (group.stem >> (4 * (SLOTS - TAIL - 1 - slot))) as usize % 16
}

/// The best merit that each arrangement has been offered, by unit, piece in hand and rank.
struct Parents<'a> {
    layer: Layer,
    units: &'a [Unit],
    orders: usize,
    leading_digits: u32,
    merits: Vec<Merit>,
}

/// `units` ascend, are all on the same squares, and have all their children in `tables`. Idle threads may join in if
/// the work `is_shared`.
pub(super) fn solve<T>(
    tables: &Tables,
    layer: Layer,
    units: &[Unit],
    is_shared: bool,
    mut finish: impl FnMut(Unit, Vec<Record>) -> T,
) -> Result<Vec<T>, FileError> {
    let children: BTreeSet<Unit> = units.iter().flat_map(|unit| unit.children(layer.rules)).collect();
    let children: Vec<Unit> = children.into_iter().collect();
    // Each share has offers of its own, so only a few units are worth the memory.
    let shares = if is_shared { (MOST_SHARED_UNITS / units.len()).clamp(1, rayon::current_num_threads()) } else { 1 };
    let offered = children
        .par_chunks(children.len().div_ceil(shares))
        .map(|children| Parents::offered(tables, layer, units, children));
    let best = offered.try_reduce_with(|mut all, more| {
        all.merits.iter_mut().zip(more.merits).for_each(|(best, merit)| *best = merit.max(*best));
        Ok(all)
    });
    let parents = best.expect("a unit has children")?;
    Ok(units.iter().enumerate().map(|(index, &unit)| finish(unit, parents.records(index))).collect())
}

impl<'a> Parents<'a> {
    /// With the offers of some of their children.
    fn offered(tables: &Tables, layer: Layer, units: &'a [Unit], children: &[Unit]) -> Result<Parents<'a>, FileError> {
        let orders: usize = (1..=layer.placed()).product();
        let merits = vec![Merit::WORST; units.len() * layer.row_length() * orders];
        let mut parents = Parents { layer, units, orders, leading_digits: leading_digits(layer.placed()), merits };
        let mut scanner = tables.scanner();
        for &child in children {
            let (removals, targets) = (parents.removals(child), parents.targets(child));
            let wanted = (0..16).fold(0, |pieces, piece| pieces | u16::from(targets[piece].is_some()) << piece);
            let is_wanted = |group: Group| removals.iter().any(|removal| removal.pieces(group) & wanted != 0);
            scanner.merits(layer.below(), child, is_wanted, |group, merits| {
                removals.iter().for_each(|removal| parents.offer(removal, &targets, group, merits));
            })?;
        }
        Ok(parents)
    }

    fn removals(&self, child: Unit) -> Vec<Removal> {
        let slot = |square: Square| SLOTS - 1 - child.shift_of(square) as usize / 4;
        let removal = |removed: Square| {
            let rest = child.squares.without(removed);
            let (parent, moved, _) = Unit::of(self.layer.rules, rest, self.units[0].pieces);
            let mut weights = [0; SLOTS];
            for square in rest {
                weights[slot(square)] =
                    weight(parent.shift_of(Square::from_nibble(moved.of(square.index() as u8).into())));
            }
            (parent.squares == self.units[0].squares).then_some(Removal { slot: slot(removed), weights })
        };
        child.squares.filter_map(removal).collect()
    }

    /// By the piece that is taken off.
    fn targets(&self, child: Unit) -> [Option<Target>; 16] {
        let mut targets = [None; 16];
        for piece in child.pieces {
            let (parent, _, renaming) = Unit::of(self.layer.rules, self.units[0].squares, child.pieces.without(piece));
            targets[piece.index()] = self
                .units
                .binary_search(&parent)
                .ok()
                .map(|index| Target { start: self.start(index, renaming, piece), digits: digits(parent, renaming) });
        }
        targets
    }

    /// Where the merits of a unit start, with a piece in hand once it is renamed.
    fn start(&self, index: usize, renaming: &Map, hand: Piece) -> usize {
        let place = (!self.units[index].pieces).rank(Piece::from_nibble(renaming.of(hand.index() as u8).into()));
        (index * self.layer.row_length() + place) * self.orders
    }

    /// Offers a group's merits to the parents that one removal leads to.
    #[inline]
    fn offer(&mut self, removal: &Removal, targets: &[Option<Target>; 16], group: Group, merits: &[Merit; GROUP]) {
        /// By place in the tail, and by which of its pieces is there: those orders.
        const ORDERS_WITH: [[[usize; GROUP / TAIL]; TAIL]; TAIL] = {
            let (mut lists, mut lengths, mut cell) = ([[[0; GROUP / TAIL]; TAIL]; TAIL], [[0; TAIL]; TAIL], 0);
            while cell < GROUP * TAIL {
                let (order, place) = (cell / TAIL, cell % TAIL);
                let nth = ORDERS[order][place] as usize;
                lists[place][nth][lengths[place][nth]] = order;
                lengths[place][nth] += 1;
                cell += 1;
            }
            lists
        };
        /// By one of four things: the other three.
        const OTHERS: [[usize; 3]; TAIL] = [[1, 2, 3], [0, 2, 3], [0, 1, 3], [0, 1, 2]];
        let (ranks, tail, in_tail) = (&*RANKS, group.tail_pieces(), removal.slot.checked_sub(SLOTS - TAIL));
        // Six orders at a time: those with the same piece in one place, which is the removal's if that is in the tail.
        let pivot = in_tail.unwrap_or(0) % TAIL;
        let weight = |place: usize| removal.weights[SLOTS - TAIL + place % TAIL];
        let (pivot_weight, [x, y, z]) = (weight(pivot), OTHERS[pivot].map(weight));
        let (mut stem, mut digits) = (0, [0; TAIL]);
        for nth in 0..TAIL {
            let Some(target) =
                &targets[if in_tail.is_some() { tail[nth] } else { stem_piece(group, removal.slot) } % 16]
            else {
                continue;
            };
            if nth == 0 || in_tail.is_some() {
                let term = |slot: usize| target.digits[stem_piece(group, slot)] * removal.weights[slot];
                stem = self.leading_digits + (0..SLOTS - TAIL).map(term).sum::<u32>();
                digits = std::array::from_fn(|nth| target.digits[tail[nth] % 16]);
            }
            let (base, [a, b, c]) = (stem + digits[nth] * pivot_weight, OTHERS[nth].map(|other| digits[other]));
            let offered = &mut self.merits[target.start..][..self.orders];
            for (&order, [a, b, c]) in
                ORDERS_WITH[pivot][nth].iter().zip([[a, b, c], [a, c, b], [b, a, c], [b, c, a], [c, a, b], [c, b, a]])
            {
                // The orders that a short tail lacks have any rank, but they have the worst merit too.
                if let Some(best) = offered.get_mut(ranks.of(base + a * x + b * y + c * z)) {
                    *best = merits[order].max(*best);
                }
            }
        }
    }

    /// Each canonical board of a unit, with the best that any of its copies was offered.
    fn records(&self, index: usize) -> Vec<Record> {
        let (unit, ranks, length) = (self.units[index], &*RANKS, self.layer.row_length());
        let (arrangements, stabiliser) = (unit.arrangements(self.layer.rules), Stabiliser::of(unit, self.layer.rules));
        let mut best = vec![[Merit::WORST; 16]; arrangements.len()];
        for renaming in stabiliser.renamings {
            let starts: Vec<usize> = (!unit.pieces).map(|hand| self.start(index, renaming, hand)).collect();
            let digits = digits(unit, renaming);
            for reordering in &stabiliser.reorderings {
                for (best, arrangement) in best.iter_mut().zip(&arrangements) {
                    let digit = |shift: &u32| digits[(arrangement >> shift) as usize % 16];
                    let code = reordering.sources().iter().fold(0, |code, shift| code << DIGIT_BITS | digit(shift));
                    let rank = ranks.of(self.leading_digits + code);
                    for (best, start) in best.iter_mut().zip(&starts) {
                        *best = self.merits[start + rank].max(*best);
                    }
                }
            }
        }
        let immediate = ImmediateWins::new(self.layer.rules, unit);
        let record = |(arrangement, best): (u64, [Merit; 16])| {
            let wins = immediate.of(arrangement);
            let slow =
                (0..length).fold(Row::default(), |row, hand| row.with_entry(hand, best[hand].entry_before() % 16));
            Record { arrangement, row: Row(slow.0 & !(wins.0 * 15) | wins.0) }
        };
        arrangements.into_iter().zip(best).map(record).collect()
    }
}
