//! `xiangqi wait`

use std::time::Duration;

use xiangqi_client::{Error, Link, Mirror, Patience, RoomId, Update, WatchOptions};

use crate::context::Context;
use crate::failure::{Failure, Result};
use crate::output;
use crate::show::{self, json, words};

pub(super) async fn run(
    context: &Context,
    room: &RoomId,
    timeout: Option<Duration>,
    reconnect_for: Duration,
) -> Result {
    // Looking first lets even a timeout of zero report what is already so.
    let mut mirror = context.mirror(context.client.room(room).await?)?;
    if !calls_for_me(&mirror) {
        if !mirror.is_seated() {
            output::hint("You have no seat in this room, so this waits for the end of the game.");
        }
        let limit = timeout.unwrap_or(Duration::MAX);
        let mut link = Link::Up;
        let waited =
            tokio::time::timeout(limit, until_called_for(context, room, reconnect_for, &mut link)).await;
        let timed_out = |_| match link {
            Link::Up => Failure::Refused(format!("Timed out after {}.", words::duration(limit))),
            Link::Lost { cause } => {
                Error::Unreachable { servers: context.client.servers().clone(), cause }.into()
            }
        };
        mirror = waited.map_err(timed_out)??;
    }
    context.showing(room, mirror.room().offer.as_ref())?;
    if context.json {
        return json::room(mirror.room());
    }
    output::lines(mirror.room().moves.last().map(|last| format!("Last move: {last}")))?;
    output::lines(show::room::situation(&mirror))
}

fn calls_for_me(mirror: &Mirror) -> bool {
    mirror.is_my_turn()
        || mirror.offer_awaiting_me().is_some()
        || mirror.invites_me()
        || show::room::start_advice(mirror).is_some()
        || mirror.is_finished()
}

async fn until_called_for(
    context: &Context,
    room: &RoomId,
    reconnect_for: Duration,
    link: &mut Link,
) -> Result<Mirror> {
    // The service has answered once, so from here on any failure to reach it is a lost link.
    let (absent, retry, resume) = (reconnect_for, reconnect_for, reconnect_for);
    let client =
        context.client.clone().with_patience(Patience { absent, retry, resume, ..Patience::default() });
    let mut watch = client.watch(room, WatchOptions::default());
    loop {
        if let Some(Update::Link(changed)) = watch.next().await? {
            output::hint(words::link(&changed));
            *link = changed;
        }
        // Only a mirror that saw the game end knows which deadline was missed.
        if let Some(aborted) = watch.mirror().filter(|mirror| mirror.abort_cause().is_some()) {
            return Ok(aborted.clone());
        }
        if watch.mirror().is_some_and(calls_for_me) {
            // One command can log several events: a deciding move looks like my turn until the next one.
            let settled = context.mirror(client.room(room).await?)?;
            if calls_for_me(&settled) {
                return Ok(settled);
            }
        }
    }
}
