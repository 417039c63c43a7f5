//! Algebraic moves as XBoard and pychess write them: `Cbe2`, `c5`, `ixi5`.

use xiangqi_rules::xiangqi::{Move, MoveList, Position, Role};

use crate::text::fold;

/// The length of `Ra10xa10`, and one character to see what follows, and one more after a `+`.
const WINDOW: usize = 10;

/// Ranks are as written: whether they count from 0 or 1 shows only when the game is replayed.
#[derive(Clone, Copy)]
pub(super) struct San {
    role: Option<Role>,
    from_file: Option<u8>,
    from_rank: Option<u8>,
    to: (u8, u8),
}

impl San {
    /// The move at the start of `text`, and its length in characters.
    pub(super) fn scan(text: &str) -> Option<(San, usize)> {
        let window: String = text.chars().take(WINDOW).map(fold).collect();
        let mut rest = window.as_bytes();
        let role =
            take(&mut rest, |byte| byte.is_ascii_uppercase().then(|| Role::from_letter(byte.into()))?);
        let first = (file(&mut rest), rank(&mut rest));
        let joined = take(&mut rest, |byte| matches!(byte, b'x' | b'-').then_some(())).is_some();
        let ((from_file, from_rank), to) = match (first, (file(&mut rest), rank(&mut rest))) {
            (from, (Some(file), Some(rank))) => (from, (file, rank)),
            ((Some(file), Some(rank)), (None, None)) if !joined => ((None, None), (file, rank)),
            _ => return None,
        };
        // Lower-case WXF starts like a pawn's move: `c2=5`, `h8+7`.
        let runs_on = matches!(rest, [b'+' | b'=' | b'.', b'0'..=b'9', ..])
            || rest.first().is_some_and(u8::is_ascii_alphanumeric);
        // Two whole points and no letter is ICCS, which says nothing of the piece.
        let role = role.or((from_file.is_none() || from_rank.is_none()).then_some(Role::Pawn));
        (!runs_on).then_some((San { role, from_file, from_rank, to }, window.len() - rest.len()))
    }

    /// The legal moves that fit, if Red's back rank is numbered `first_rank`.
    pub(super) fn candidates(self, position: &Position, first_rank: u8) -> MoveList {
        let fits = |&Move { from, to }: &Move| {
            (to.file(), to.rank() + first_rank) == self.to
                && self.from_file.is_none_or(|file| file == from.file())
                && self.from_rank.is_none_or(|rank| rank == from.rank() + first_rank)
                && self
                    .role
                    .is_none_or(|role| position.piece_at(from).is_some_and(|piece| piece.role == role))
        };
        position.legal_moves().into_iter().filter(fits).collect()
    }
}

fn take<T>(rest: &mut &[u8], read: impl Fn(u8) -> Option<T>) -> Option<T> {
    let value = read(*rest.first()?)?;
    *rest = &rest[1..];
    Some(value)
}

fn file(rest: &mut &[u8]) -> Option<u8> {
    take(rest, |byte| matches!(byte, b'a'..=b'i').then(|| byte - b'a'))
}

fn rank(rest: &mut &[u8]) -> Option<u8> {
    if let Some(after) = rest.strip_prefix(b"10") {
        *rest = after;
        return Some(10);
    }
    take(rest, |byte| byte.is_ascii_digit().then(|| byte - b'0'))
}
