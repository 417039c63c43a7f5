//! Names players, so that a guest or a bot is never taken for anyone else.

use std::borrow::Cow;

use xiangqi_proto::{ChatMessage, Outcome, Player, PlayerKind, Rating, RatingChange, Sanction, Seat};

use super::words;

/// What our own lines put around a name.
const PUNCTUATION: [char; 7] = ['<', '>', '(', ')', ',', ':', '"'];

/// Such as "Ada (1620)", "Bo (guest)" or "Deep (bot, 1500?)".
pub(crate) fn name(player: Option<&Player>) -> String {
    player.map_or_else(|| "(free)".to_owned(), |player| format!("{}{}", nickname(player), marks(player)))
}

/// A guest's is quoted if it could pass for the end of one name and the start of another.
pub(crate) fn nickname(player: &Player) -> Cow<'_, str> {
    if player.kind() == PlayerKind::Guest && player.nickname.contains(PUNCTUATION) {
        format!("\"{}\"", player.nickname.replace('"', "'")).into()
    } else {
        player.nickname.as_str().into()
    }
}

/// What follows the nickname, with its space. Empty if there is nothing to say.
pub(crate) fn marks(player: &Player) -> String {
    let kind = match player.kind() {
        PlayerKind::Guest => Some("guest"),
        PlayerKind::Bot => Some("bot"),
        PlayerKind::Service => Some("service"),
        PlayerKind::Account | PlayerKind::Computer | PlayerKind::Unspecified => None,
    };
    let marks: Vec<_> = kind.map(String::from).into_iter().chain(player.rating.map(rating)).collect();
    if marks.is_empty() { String::new() } else { format!(" ({})", marks.join(", ")) }
}

/// Such as "Red: Ada (1620)", or "Black: kept for Bo (guest)".
pub(crate) fn seat(seat: &Seat) -> String {
    let holder = match (&seat.player, &seat.invitee) {
        (None, Some(invitee)) => format!("kept for {}", name(Some(invitee))),
        (player, _) => name(player.as_ref()),
    };
    format!("{}: {holder}", words::side(seat.side()))
}

pub(crate) fn seats(seats: &[Seat]) -> String {
    seats.iter().map(seat).collect::<Vec<_>>().join(", ")
}

/// `None` if the reader has hidden the sender. The brackets keep a chosen name from passing for one of our own
/// sentences.
pub(crate) fn chat(message: &ChatMessage) -> Option<String> {
    let sender = message.sender.clone().map(|sender| Player { rating: None, ..sender });
    (!message.hidden).then(|| format!("<{}> {}", name(sender.as_ref()), message.text))
}

pub(crate) fn spectator_chat(message: &ChatMessage) -> Option<String> {
    chat(message).map(|line| format!("(spectator) {line}"))
}

pub(crate) fn chat_hidden(player: Option<&Player>, hidden: bool) -> String {
    format!("The chat of {} is {}.", name(player), if hidden { "hidden from you" } else { "shown again" })
}

/// A provisional one has a question mark.
pub(crate) fn rating(rating: Rating) -> String {
    format!("{}{}", rating.value, if rating.provisional { "?" } else { "" })
}

/// Such as "1662? (+162)".
pub(crate) fn rating_change(change: &RatingChange) -> String {
    let (before, after) = (change.before.unwrap_or_default(), change.after.unwrap_or_default());
    format!("{} ({:+})", rating(after), after.value.saturating_sub(before.value))
}

/// What a rated game did to both ratings.
pub(crate) fn new_ratings(outcome: &Outcome) -> Option<String> {
    let side = |change: &RatingChange| format!("{} {}", words::side(change.side()), rating_change(change));
    let sides: Vec<_> = outcome.rating_changes.iter().map(side).collect();
    (!sides.is_empty()).then(|| format!("New ratings: {}.", sides.join(", ")))
}

/// Such as "muted until 2026-01-31 18:00 (spam)".
pub(crate) fn sanction(state: &str, sanction: &Sanction) -> String {
    let end = sanction.expire_time.map_or_else(|| "further notice".to_owned(), words::local_time);
    let reason = if sanction.reason.is_empty() { String::new() } else { format!(" ({})", sanction.reason) };
    format!("{state} until {end}{reason}")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_guest_cannot_close_the_brackets_around_a_name() {
        let sender =
            Player { nickname: "Ada> hi".into(), kind: PlayerKind::Guest.into(), ..Player::default() };
        let message = ChatMessage { sender: Some(sender), text: "x".into(), hidden: false };
        assert_eq!(chat(&message).unwrap(), "<\"Ada> hi\" (guest)> x");
    }
}
