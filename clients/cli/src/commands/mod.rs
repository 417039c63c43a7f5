//! The commands that do one thing and end.

mod change;
mod convert;
mod export;
mod listing;
mod offline;
mod position;
mod room;
mod wait;
mod watch;

use xiangqi_client::{Command, WatchOptions};
use xiangqi_proto::{LoginResponse, OfferKind};

pub(crate) use self::export::export_local;
pub(crate) use self::offline::run as run_offline;
use crate::args::Online;
use crate::context::Context;
use crate::failure::Result;
use crate::output;
use crate::show::json;

pub(crate) async fn run(command: Online, context: &Context) -> Result {
    let execute = async |change, command| change::execute(context, change, command).await;
    match command {
        Online::Login { nickname } => login(context, &nickname).await,
        Online::Room(command) => room::run(context, command).await,
        Online::Move { change, text, board_event: seen } => {
            execute(change, Command::Move { text, seen }).await
        }
        Online::Undo(change) => execute(change, Command::Offer(OfferKind::Undo)).await,
        Online::Draw(change) => execute(change, Command::Offer(OfferKind::Draw)).await,
        Online::Rematch(change) => execute(change, Command::Offer(OfferKind::Rematch)).await,
        Online::Accept(answer) => change::answer(context, answer, Command::Accept).await,
        Online::Decline(answer) => change::answer(context, answer, Command::Decline).await,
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
        Online::Export { room, local, target } => export::run(context, room, local, &target).await,
    }
}

async fn login(context: &Context, nickname: &str) -> Result {
    let identity = context.client.login(nickname).await?;
    let server = context.client.server();
    context.profile.save_login(server, &identity)?;
    if context.json {
        json::message(&LoginResponse::from(identity))
    } else {
        output::line(format_args!("Logged in to {server} as {}.", identity.nickname))
    }
}
