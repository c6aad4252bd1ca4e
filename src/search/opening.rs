//! The search near the root, where a subtree costs far more than making a board canonical.
//!
//! It looks every child up, in the tables and in the shared memo, before it searches any.

use rayon::prelude::*;

use super::{
    kernel,
    opening_memo::OpeningMemo,
    score::{Score, from_value, settled_by_distance},
    threats::{Threats, effort},
};
use crate::{
    game::{Board, PieceSet, Rules},
    storage::FileError,
    symmetry::{Canonical, Key},
    table::Tables,
};

/// The fullest boards that the shared memo keeps.
const MEMO_PLACED: usize = 8;
/// The fullest boards whose children are worth sharing out among threads.
const PARALLEL_PLACED: usize = 6;

pub(super) struct Opening<'a> {
    pub rules: Rules,
    pub tables: &'a Tables,
    pub memo: Option<&'a OpeningMemo>,
    /// Whether idle threads may join in. In bulk work there are none.
    pub parallel: bool,
}

/// A board that a placement leads to, with the opponent to give.
struct Reply {
    board: Board,
    safe: PieceSet,
    canonical: Canonical,
}

impl Opening<'_> {
    /// Whether giving one of `gifts` scores `target` or more. The gifts are all safe, and there is at least one.
    pub fn reaches(&self, board: Board, gifts: PieceSet, target: Score) -> Result<bool, FileError> {
        let placed = board.placed();
        let has_tables = self.tables.has_boards(self.rules, placed + 1);
        if !has_tables && self.memo_for(placed + 1).is_none() {
            return Ok(kernel::reaches(self.rules, board, gifts, target));
        }
        let (threats, mut open) = (Threats::of(board, self.rules), Vec::new());
        for piece in gifts {
            let replies = board.empty().map(|square| (board.with(square, piece), threats.safe_after(square, piece)));
            match self.undecided(replies, 1 - target, has_tables)? {
                Some(replies) if replies.is_empty() => return Ok(true),
                Some(replies) => open.push(replies),
                None => {}
            }
        }
        // As in the kernel: the gift that leaves the fewest replies first.
        open.sort_by_cached_key(|replies| replies.iter().map(|reply| effort(reply.safe)).sum::<usize>());
        self.any(placed, &open, |replies| {
            let is_refuted =
                self.any(placed, &self.most_forcing_first(replies), |reply| self.search(reply, 1 - target))?;
            Ok(!is_refuted)
        })
    }

    fn memo_for(&self, placed: usize) -> Option<&OpeningMemo> {
        self.memo.filter(|_| placed <= MEMO_PLACED)
    }

    /// The distinct replies that still need a search; `None` if one is known to reach `target`.
    fn undecided(
        &self,
        boards: impl Iterator<Item = (Board, PieceSet)>,
        target: Score,
        has_tables: bool,
    ) -> Result<Option<Vec<Reply>>, FileError> {
        let mut replies: Vec<Reply> = Vec::with_capacity(16);
        for (board, safe) in boards {
            match if safe.is_empty() { Some(false) } else { settled_by_distance(board.empty().len(), target) } {
                Some(true) => return Ok(None),
                Some(false) => continue,
                None => {}
            }
            let canonical = Canonical::of(board, self.rules);
            if replies.iter().all(|reply| reply.canonical.key != canonical.key) {
                self.memo_for(board.placed()).inspect(|memo| memo.prefetch(canonical.key));
                replies.push(Reply { board, safe, canonical });
            }
        }
        let mut undecided = Vec::with_capacity(replies.len());
        for reply in replies {
            let row = if has_tables { self.tables.row(self.rules, reply.board, &reply.canonical)? } else { None };
            let empty = reply.board.empty().len();
            let from_table = row.map(|row| from_value(row.best_gift(empty), empty) >= target);
            match from_table.or_else(|| self.remembered(reply.canonical.key, target)) {
                Some(true) => return Ok(None),
                Some(false) => {}
                None => undecided.push(reply),
            }
        }
        Ok(Some(undecided))
    }

    fn most_forcing_first<'r>(&self, replies: &'r [Reply]) -> Vec<&'r Reply> {
        let mut ordered: Vec<&Reply> = replies.iter().collect();
        ordered.sort_by_cached_key(|reply| {
            let threats = Threats::of(reply.board, self.rules);
            reply.safe.map(|gift| threats.effort(gift)).min().map(|least| least + 2 * reply.safe.len())
        });
        ordered
    }

    fn remembered(&self, key: Key, target: Score) -> Option<bool> {
        self.memo_for(key.unit.squares.len())?.bounds(key).reaches(target)
    }

    fn search(&self, reply: &Reply, target: Score) -> Result<bool, FileError> {
        // A sibling's search may have settled it since the first look.
        if let Some(holds) = self.remembered(reply.canonical.key, target) {
            return Ok(holds);
        }
        let holds = self.reaches(reply.board, reply.safe, target)?;
        self.memo_for(reply.board.placed()).inspect(|memo| memo.record(reply.canonical.key, target, holds));
        Ok(holds)
    }

    /// The first option usually decides, so other threads join in only once it has not.
    fn any<T: Sync>(
        &self,
        placed: usize,
        options: &[T],
        test: impl Fn(&T) -> Result<bool, FileError> + Sync,
    ) -> Result<bool, FileError> {
        let decides = |option: &T| Some(test(option)).filter(|outcome| !matches!(outcome, Ok(false)));
        let alone = if self.parallel && placed <= PARALLEL_PLACED { options.len().min(1) } else { options.len() };
        let (first, rest) = options.split_at(alone);
        let shared_out = || (!rest.is_empty()).then(|| rest.par_iter().with_max_len(1).find_map_any(decides)).flatten();
        first.iter().find_map(decides).or_else(shared_out).unwrap_or(Ok(false))
    }
}
