//! Sets of pieces and of squares, a bit each. A set iterates over its members in ascending order.

use super::{Piece, Square};

macro_rules! bit_set {
    ($set:ident of $member:ident) => {
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub(crate) struct $set(pub u16);

        impl $set {
            pub const ALL: $set = $set(u16::MAX);

            pub const fn only(member: $member) -> $set {
                $set(1 << member.index())
            }

            pub const fn contains(self, member: $member) -> bool {
                self.0 >> member.index() & 1 != 0
            }

            pub const fn with(self, member: $member) -> $set {
                $set(self.0 | $set::only(member).0)
            }

            pub const fn without(self, member: $member) -> $set {
                $set(self.0 & !$set::only(member).0)
            }

            pub const fn len(self) -> usize {
                self.0.count_ones() as usize
            }

            pub const fn is_empty(self) -> bool {
                self.0 == 0
            }

            /// Takes out the lowest member without a branch. An empty set gives an arbitrary one.
            #[inline(always)]
            pub const fn pop_or_any(&mut self) -> $member {
                let lowest = $member::from_nibble(self.0.trailing_zeros() as u64);
                self.0 &= self.0.wrapping_sub(1);
                lowest
            }

            /// How many members are smaller than `member`.
            pub const fn rank(self, member: $member) -> usize {
                $set(self.0 & ($set::only(member).0 - 1)).len()
            }
        }

        impl Iterator for $set {
            type Item = $member;

            #[inline]
            fn next(&mut self) -> Option<$member> {
                if self.is_empty() {
                    return None;
                }
                let lowest = $member::from_nibble(self.0.trailing_zeros().into());
                self.0 &= self.0 - 1;
                Some(lowest)
            }
        }

        impl FromIterator<$member> for $set {
            fn from_iter<I: IntoIterator<Item = $member>>(members: I) -> $set {
                members.into_iter().fold($set(0), $set::with)
            }
        }

        impl std::ops::Not for $set {
            type Output = $set;

            fn not(self) -> $set {
                $set(!self.0)
            }
        }

        impl std::ops::BitAnd for $set {
            type Output = $set;

            fn bitand(self, other: $set) -> $set {
                $set(self.0 & other.0)
            }
        }
    };
}

bit_set!(PieceSet of Piece);
bit_set!(SquareSet of Square);

impl PieceSet {
    /// The pieces that have any of these traits.
    #[inline]
    pub fn having(traits: u8) -> PieceSet {
        static HAVING: [u16; 256] = {
            let mut table = [0; 256];
            let mut cell = 0;
            while cell < 256 * 16 {
                if Piece::from_nibble(cell as u64).traits() & (cell / 16) as u8 != 0 {
                    table[cell / 16] |= 1 << (cell % 16);
                }
                cell += 1;
            }
            table
        };
        PieceSet(HAVING[usize::from(traits)])
    }
}
