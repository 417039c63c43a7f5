//! Waiting for an opponent, on a `Seek` stream.

use tonic::Streaming;
use xiangqi_proto::seek_response::Kind;
use xiangqi_proto::{Room, RoomSettings, SeekRequest, SeekResponse};

use super::resume::{Feed, Inbound, Item, Outbox, Protocol, ended_early};
use crate::calls::id_or_fresh;
use crate::credential::SharedCredential;
use crate::error::Failure;
use crate::server::Stubs;
use crate::{Client, Error, RequestId};

impl Client {
    /// Waits, however long, for an opponent who seeks the same game, rules, clock and `rated`, and returns their
    /// room. The other settings do not apply. Dropping the future ends the seek.
    ///
    /// A lost link is resumed under the same request id, so a room that was opened meanwhile is not missed.
    pub async fn seek(&self, settings: RoomSettings, request_id: Option<RequestId>) -> Result<Room, Error> {
        let RoomSettings { game, gomoku, time_control, rated, rules, .. } = settings;
        let request =
            SeekRequest { game, gomoku, time_control, rated, rules, request_id: id_or_fresh(request_id) };
        let mut feed = Feed::spawn(self, Seek(request));
        loop {
            if let Item::Message(room, _) = feed.next().await?.ok_or_else(|| feed.stopped())? {
                return Ok(*room);
            }
        }
    }
}

struct Seek(SeekRequest);

impl Protocol for Seek {
    type Response = SeekResponse;
    type Message = Box<Room>;
    type Upstream = ();

    async fn open(
        &self,
        stubs: Stubs,
        credential: &SharedCredential,
    ) -> Result<((), Streaming<SeekResponse>), Failure> {
        Ok(((), stubs.rooms().seek(credential.request(self.0.clone())).await?.into_inner()))
    }

    async fn follow(
        &mut self,
        (): (),
        inbound: &mut Inbound<SeekResponse>,
        outbox: &Outbox<Box<Room>>,
    ) -> Result<(), Failure> {
        loop {
            match inbound.next().await?.ok_or_else(ended_early)?.kind {
                Some(Kind::Welcome(welcome)) => inbound.adopt_deadline(&welcome),
                Some(Kind::Room(room)) => {
                    outbox.deliver(room);
                    return Ok(());
                }
                Some(Kind::Ping(_)) | None => {}
            }
        }
    }
}
