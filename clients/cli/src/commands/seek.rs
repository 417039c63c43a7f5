//! `xiangqi seek`

use std::time::Duration;

use xiangqi_proto::SeekResponse;
use xiangqi_proto::seek_response::Kind;

use super::room::seating;
use crate::args::SeekOptions;
use crate::context::Context;
use crate::failure::{Failure, Result};
use crate::output;
use crate::show::words;

pub(super) async fn run(context: &Context, options: SeekOptions) -> Result {
    let (settings, limit) = (options.settings(), options.timeout.unwrap_or(Duration::MAX));
    let client = context.client_resuming_for(options.resuming.reconnect_for);
    output::hint(format_args!("Seeking a game: {}. Ctrl-C stops.", words::settings(Some(&settings))));
    let paired = tokio::time::timeout(limit, client.seek(settings, options.retry.request_id)).await;
    let nobody = |_| Failure::Refused(format!("Nobody came within {}.", words::duration(limit)));
    let room = paired.map_err(nobody)??;
    context.print(&SeekResponse { kind: Some(Kind::Room(Box::new(room.clone()))) }, [&room.id])?;
    output::hint(seating(context, room));
    Ok(())
}
