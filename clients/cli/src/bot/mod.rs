//! `xiangqi bot`: takes a seat, and carries out what its [`Player`] decides.

mod player;

use tokio::time::{Instant, sleep_until};
use xiangqi_client::{Client, Error, RoomId, Session, Update};
use xiangqi_proto::{CreateRoomResponse, ErrorReason};

use self::player::{Player, Step};
use crate::args::BotOptions;
use crate::context::Context;
use crate::failure::Result;
use crate::output;
use crate::show::{self, json, words};

const NICKNAME: &str = "Random bot";

pub(crate) async fn run(options: BotOptions, context: &Context) -> Result {
    let own = context.client_resuming_for(options.resuming.reconnect_for);
    let (session, _claim) = match &options.room {
        Some(room) => {
            // If another process is playing this profile's seat, the bot is meant to be its opponent.
            let claim = if options.guest { None } else { context.profile.claim_seat(room)? };
            let join = async |client: &Client| client.join_room(room, None).await;
            let (client, _) = take_seat(own, claim.is_none(), join).await?;
            (client.play(room).await?, claim)
        }
        None => {
            let new_room = options.hosting.into_room();
            let create = async |client: &Client| client.create_room(new_room.clone(), None).await;
            let (client, room) = take_seat(own, options.guest, create).await?;
            let id = RoomId::from(&room);
            let claim = context.profile.claim_seat(&id)?;
            if context.json {
                json::message(&CreateRoomResponse { room: Some(room) })?;
            } else {
                output::line(&id)?;
            }
            (client.play(&id).await?, claim)
        }
    };
    let seed = options.seed.unwrap_or_else(rand::random);
    let sides = session.mirror().my_sides().map(words::side).collect::<Vec<_>>().join(" and ");
    output::hint(format_args!("Playing {sides} in room {} with seed {seed}.", session.mirror().id()));

    let session = play(session, Player::new(seed, options.delay)).await?;
    if context.json {
        json::room(session.mirror().room())
    } else {
        output::line(show::room::status(session.mirror()))
    }
}

/// Takes a seat as the profile's player, or as a guest if there is none. The guest is not saved, so that each
/// bot on a profile is a player of its own.
async fn take_seat<T>(
    own: Client,
    as_guest: bool,
    take: impl AsyncFn(&Client) -> std::result::Result<T, Error>,
) -> Result<(Client, T)> {
    if !as_guest {
        match take(&own).await {
            Err(error)
                if matches!(error.reason(), Some(ErrorReason::TokenMissing | ErrorReason::TokenInvalid)) => {}
            taken => return Ok((own, taken?)),
        }
    }
    let guest = Client::new(own.servers().clone()).with_patience(own.patience());
    guest.login(NICKNAME).await?;
    let taken = take(&guest).await?;
    Ok((guest, taken))
}

/// Has one command in flight at a time. The session sends it again after a lost link, so nothing is decided twice.
async fn play(mut session: Session, mut player: Player) -> Result<Session> {
    let mut in_flight = false;
    while !session.mirror().is_finished() {
        let step = if in_flight { Step::Wait } else { player.step(session.mirror(), Instant::now())? };
        let update = match step {
            Step::Send(command) => {
                session.send(command);
                in_flight = true;
                continue;
            }
            Step::Wait => session.next().await?,
            Step::WaitUntil(time) => tokio::select! {
                update = session.next() => update?,
                () = sleep_until(time) => continue,
            },
        };
        match update {
            Update::Answer { result: Err(refusal), .. } if !was_overtaken(refusal.reason) => {
                return Err(Error::from(refusal).into());
            }
            Update::Answer { .. } => in_flight = false,
            Update::Link(link) => output::hint(words::link(&link)),
            _ => {}
        }
    }
    Ok(session)
}

/// Whether a refusal only means that something else happened first.
fn was_overtaken(reason: ErrorReason) -> bool {
    use ErrorReason::*;
    matches!(
        reason,
        BoardChanged | GameInProgress | GameOver | NotYourTurn | OfferNotOpen | OfferPending | TooManyOffers
    )
}
