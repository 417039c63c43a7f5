//! `xiangqi export`

use xiangqi_client::{Exported, RoomId};
use xiangqi_records::Format;

use crate::args::{Ply, Target};
use crate::context::Context;
use crate::failure::{Failure, Result};
use crate::local::LocalService;
use crate::records::Sink;

pub(super) async fn run(context: &Context, room: Option<RoomId>, offline: bool, target: &Target) -> Result {
    let format = target.format()?;
    let sink = Sink::new(target.file(), format)?;
    let ply = match target.ply {
        Some(Ply::After(ply)) => Some(ply),
        Some(Ply::End) | None => None,
    };
    let Exported { bytes, warnings, .. } = match room {
        Some(room) if !offline => context.client.export_game(&room, format, ply).await?,
        room => export_local(room, format, ply).await?,
    };
    sink.deliver(bytes, &warnings)
}

pub(crate) async fn export_local(
    room: Option<RoomId>,
    format: Format,
    ply: Option<usize>,
) -> Result<Exported> {
    let service = LocalService::start().await?;
    let export = async {
        let client = service.login().await?;
        let room = match room {
            Some(room) => room,
            None => service.last_game().get()?.ok_or_else(none_played)?,
        };
        Ok(client.export_game(&room, format, ply).await?)
    };
    let exported = export.await;
    service.stop().await;
    exported
}

fn none_played() -> Failure {
    let advice = "If `xiangqi play` has one open, close it first.";
    Failure::Refused(format!("No game has been played on this machine. {advice}"))
}
