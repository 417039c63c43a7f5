//! The keys whose exclusive or is a position's hash.

use super::{Piece, Role, Square};

pub(super) const BLACK_TO_MOVE: u64 = split_mix(PIECE_KEYS.len());

static PIECE_KEYS: [u64; 2 * Role::ALL.len() * Square::COUNT] = {
    let mut keys = [0; _];
    let mut index = 0;
    while index < keys.len() {
        keys[index] = split_mix(index);
        index += 1;
    }
    keys
};

pub(super) fn key(piece: Piece, square: Square) -> u64 {
    PIECE_KEYS[(piece.role as usize * 2 + piece.side as usize) * Square::COUNT + square.index()]
}

/// The output of the SplitMix64 generator at `index`, so that hashes are the same in every build.
const fn split_mix(index: usize) -> u64 {
    let mut bits = (index as u64 + 1).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    bits = (bits ^ (bits >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    bits = (bits ^ (bits >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
    bits ^ (bits >> 31)
}
