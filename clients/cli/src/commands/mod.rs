//! The commands that do one thing and end.

mod account;
mod challenge;
mod change;
mod convert;
mod export;
mod games;
mod host;
pub(crate) mod keys;
mod listing;
mod login;
mod offline;
mod position;
mod room;
mod seek;
mod standings;
mod wait;
mod watch;

use xiangqi_client::{Command, NewRoom, WatchOptions};
use xiangqi_proto::OfferKind;

use self::change::Reply;
pub(crate) use self::export::export_local;
pub(crate) use self::offline::run as run_offline;
use crate::args::{Online, Search};
use crate::context::Context;
use crate::failure::Result;
use crate::{interrupt, output};

pub(crate) async fn run(command: Online, context: &Context) -> Result {
    if !matches!(command, Online::Export { offline: true, .. }) {
        context.identify().await?;
    }
    let execute = async |change, command| change::execute(context, change, command).await;
    match command {
        Online::Account(command) => account::run(context, command).await,
        Online::Seek(options) => interrupt::or(seek::run(context, options)).await,
        Online::Challenge { opponent, side, terms, retry } => {
            room::create(
                context,
                NewRoom { opponent: Some(opponent), ..terms.into_room(side) },
                retry.request_id,
            )
            .await
        }
        Online::Room(command) => room::run(context, command).await,
        Online::Move { change, text, board_event: seen } => {
            execute(change, Command::Move { text, seen }).await
        }
        Online::Undo(change) => execute(change, Command::Offer(OfferKind::Undo)).await,
        Online::Draw(change) => execute(change, Command::Offer(OfferKind::Draw)).await,
        Online::Rematch(change) => execute(change, Command::Offer(OfferKind::Rematch)).await,
        Online::Accept(answer) => change::answer(context, answer, Reply::Accept).await,
        Online::Decline(answer) => change::answer(context, answer, Reply::Decline).await,
        Online::Withdraw { change, offer } => change::withdraw(context, change, offer).await,
        Online::Surrender(change) => execute(change, Command::Surrender).await,
        Online::Abort(change) => execute(change, Command::Abort).await,
        Online::Claim(change) => execute(change, Command::ClaimWin).await,
        Online::Chat { change, text } => execute(change, Command::Chat(text)).await,
        Online::Wait { room, timeout, resuming } => {
            output::while_read(wait::run(context, &room, timeout, resuming.reconnect_for)).await
        }
        Online::Watch { room, after, follow, drawing, resuming } => {
            let options = WatchOptions { after, until_finished: !follow };
            output::while_read(watch::run(context, &room, options, drawing, resuming.reconnect_for)).await
        }
        Online::Export { player: Some(player), target, .. } => {
            games::export(context, &Search::of(player), &target).await
        }
        Online::Export { room, offline, target, .. } => export::run(context, room, offline, &target).await,
        Online::Games(options) => games::run(context, options).await,
        Online::Player { name } => standings::player(context, name).await,
        Online::Leaders { game, limit } => standings::leaders(context, game.into(), limit).await,
        Online::Host(command) => host::run(context, command).await,
    }
}
