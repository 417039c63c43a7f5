//! Hides the opponent's chat or shows it again, without holding up the board.

use std::collections::BTreeSet;

use futures_util::FutureExt;
use futures_util::future::LocalBoxFuture;
use xiangqi_client::{Client, Error, PlayerId};
use xiangqi_proto::Player;

use super::note::Note;
use crate::show::people;

#[derive(Default)]
pub(super) struct Muffle {
    /// Those hidden since the board opened. The service blanks what they say next, but not what is on show.
    hidden: BTreeSet<PlayerId>,
    pending: Option<Pending>,
}

struct Pending {
    hide: bool,
    call: LocalBoxFuture<'static, Result<Player, Error>>,
}

impl Muffle {
    pub(super) fn ask(&mut self, client: Client, player: PlayerId, hide: bool) {
        let call = async move { client.hide_chat(&(&player).into(), hide, None).await };
        self.pending = Some(Pending { hide, call: call.boxed_local() });
    }

    pub(super) fn is_pending(&self) -> bool {
        self.pending.is_some()
    }

    pub(super) fn hides(&self, player: &PlayerId) -> bool {
        self.hidden.contains(player)
    }

    /// Waits for the service's answer, or for ever if nothing was asked. Cancel safe.
    pub(super) async fn answer(&mut self) -> Note {
        let Some(Pending { hide, call }) = &mut self.pending else { return std::future::pending().await };
        let (hide, answer) = (*hide, call.await);
        self.pending = None;
        match answer {
            Ok(player) => {
                let id = PlayerId::from(&player);
                if hide {
                    self.hidden.insert(id);
                } else {
                    self.hidden.remove(&id);
                }
                Note::News(people::chat_hidden(Some(&player), hide))
            }
            Err(error) => Note::Trouble(error.to_string()),
        }
    }
}
