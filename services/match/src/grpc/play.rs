//! The two-way `Play` stream.

use std::future::pending;
use std::time::Duration;

use tokio::sync::mpsc;
use tokio::time::timeout;
use tonic::{Code, Streaming};
use xiangqi_proto::{self as pb, ErrorReason, play_request, play_response::Kind};

use super::chat::Reader;
use super::decode::{self, Order};
use super::fault::Fault;
use super::stream::Outbox;
use super::{Api, encode};
use crate::club::Pass;
use crate::hub::{Feed, Snapshot, Subscription, Update};
use crate::ids::RoomId;
use crate::limits::Reached;
use crate::members::Caller;
use crate::room::{LagMeter, LinkKind, PingId};
use crate::time::Timestamp;

/// What the reading half of a stream hands to the writing half.
enum Handover {
    Result(Box<pb::CommandResult>),
    Pong(PingId, Timestamp),
}

pub(super) struct PlayStream {
    pub(super) api: Api,
    pub(super) outbox: Outbox<pb::PlayResponse>,
}

impl PlayStream {
    pub(super) async fn run(self, pass: Pass, mut inbound: Streaming<pb::PlayRequest>) -> Result<(), Fault> {
        self.send(Kind::Welcome(self.api.welcome())).await;
        let open = loop {
            match self.receive_paced(&pass, &mut inbound).await?.0 {
                Some(play_request::Kind::Open(open)) => break open,
                Some(play_request::Kind::Heartbeat(_)) | None => {}
                Some(_) => return Err(Fault::field("open", "message must come before any command")),
            }
        };
        let room = decode::room_id(&open.room_id)?;
        let after = decode::after_event(open.after_event)?;
        let subscription =
            Subscription { viewer: Some(pass.known().id().clone()), kind: LinkKind::Play, after };
        let (snapshot, feed) = self.api.hub.subscribe(&room, subscription).await?;

        let (handovers, handed_over) = mpsc::channel(8);
        tokio::select! {
            biased;
            ending = self.read(pass.clone(), &room, inbound, handovers) => ending,
            ending = self.write(pass.clone(), snapshot, feed, handed_over) => ending,
        }
    }

    async fn read(
        &self,
        mut pass: Pass,
        room: &RoomId,
        mut inbound: Streaming<pb::PlayRequest>,
        handovers: mpsc::Sender<Handover>,
    ) -> Result<(), Fault> {
        loop {
            let (message, allowed) = self.receive_paced(&pass, &mut inbound).await?;
            let handover = match message {
                Some(play_request::Kind::Heartbeat(play_request::Heartbeat { ping_id: 0 })) | None => {
                    continue;
                }
                Some(play_request::Kind::Heartbeat(heartbeat)) => {
                    Handover::Pong(PingId(heartbeat.ping_id), self.api.hub.clock.now())
                }
                Some(kind) => match decode::order(kind) {
                    Some(order) => Handover::Result(Box::new(
                        self.execute(pass.current().await?, room, order, allowed).await,
                    )),
                    None => return Err(Fault::field("open", "message may be sent only once")),
                },
            };
            // This waits only for a client that has stopped reading, which is as good as silent.
            let _ = self.within_deadline(handovers.send(handover)).await?;
        }
    }

    async fn execute(
        &self,
        caller: &Caller,
        room: &RoomId,
        Order { room_id, request_id, command }: Order,
        allowed: Result<(), Reached>,
    ) -> pb::CommandResult {
        let outcome = async {
            allowed?;
            if !room_id.is_empty() && RoomId::parse(&room_id).as_ref() != Some(room) {
                return Err(Fault::field("room_id", "must be empty or name this stream's room"));
            }
            let request_id = decode::request_id(&request_id)?;
            self.api.command(room, caller, command?, request_id).await
        };
        match outcome.await {
            Ok(applied) => {
                pb::CommandResult { request_id, error: None, last_event: encode::int(applied.last_event.0) }
            }
            Err(fault) => pb::CommandResult { request_id, error: Some(fault.into()), last_event: 0 },
        }
    }

    async fn write(
        &self,
        mut pass: Pass,
        snapshot: Option<Snapshot>,
        mut feed: Feed,
        mut handed_over: mpsc::Receiver<Handover>,
    ) -> Result<(), Fault> {
        if let Some(room) = snapshot.map(|snapshot| Reader(Some(pass.known())).room(encode::room(&snapshot)))
        {
            self.send(Kind::Snapshot(Box::new(room))).await;
        }
        let (mut pings, mut meter) = (self.api.ping_timer(Duration::ZERO), LagMeter::default());
        let mut reported_lag = None;
        loop {
            tokio::select! {
                biased;
                _ = pings.tick() => {
                    let id = meter.ping(self.api.hub.clock.now());
                    self.send(Kind::Ping(self.api.ping(id))).await;
                }
                Some(handover) = handed_over.recv() => match handover {
                    Handover::Pong(id, at) => meter.answered(id, at),
                    Handover::Result(result) => {
                        while encode::int(feed.delivered().0) < result.last_event {
                            let update = feed.next().await?;
                            self.forward(pass.current().await?, &feed, update).await;
                        }
                        self.send(Kind::Result(*result)).await;
                    }
                },
                update = feed.next() => self.forward(pass.current().await?, &feed, update?).await,
            }
            let lag = meter.shortest_round_trip();
            if std::mem::replace(&mut reported_lag, lag) != lag {
                feed.report_lag(lag);
            }
        }
    }

    async fn forward(&self, reader: &Caller, feed: &Feed, update: Update) {
        let reader = Reader(Some(reader));
        self.send(match update {
            Update::Event(entry) => Kind::Event(reader.event(encode::event(feed.settings, &entry))),
            Update::SpectatorChat(line) => Kind::SpectatorChat(reader.message(encode::chat(&line))),
            Update::Spectators(count) => Kind::SpectatorCount(encode::int(count)),
        })
        .await;
    }

    async fn send(&self, kind: Kind) {
        self.outbox.send(pb::PlayResponse { kind: Some(kind) }).await;
    }

    /// The next message, and whether the player's allowance covers it.
    async fn receive_paced(
        &self,
        pass: &Pass,
        inbound: &mut Streaming<pb::PlayRequest>,
    ) -> Result<(Option<play_request::Kind>, Result<(), Reached>), Fault> {
        let message = self.receive(inbound).await?;
        Ok((message, self.api.pace(pass.known().id()).await))
    }

    /// `None` for an empty message or one from a later version, which renews the deadline like any other.
    async fn receive(
        &self,
        inbound: &mut Streaming<pb::PlayRequest>,
    ) -> Result<Option<play_request::Kind>, Fault> {
        self.within_deadline(async {
            match inbound.message().await {
                Ok(Some(request)) => Ok(request.kind),
                // A client that has closed its half may still be listening, as grpcurl does.
                Ok(None) => pending().await,
                Err(status) if status.code() == Code::OutOfRange => {
                    Err(self.api.limiter.message_too_long(&"a Play stream").into())
                }
                Err(status) => {
                    Err(Fault::field("message", format_args!("cannot be read: {}", status.message())))
                }
            }
        })
        .await?
    }

    async fn within_deadline<T>(&self, work: impl Future<Output = T>) -> Result<T, Fault> {
        let deadline = self.api.heartbeat.deadline;
        timeout(deadline, work).await.map_err(|_| {
            let message =
                format!("Nothing was heard from you for {deadline:?}. Open a new stream to resume.");
            Fault::new(ErrorReason::HeartbeatMissed, message)
        })
    }
}
