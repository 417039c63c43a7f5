//! What every response stream shares: a task of its own, deadlines, pings and a last word.

use std::future::{pending, ready};
use std::time::Duration;

use futures_util::future::OptionFuture;
use futures_util::stream::FuturesUnordered;
use futures_util::{StreamExt, stream};
use tokio::sync::mpsc;
use tokio::time::{Instant, Interval, MissedTickBehavior, interval_at, sleep};
use tokio_stream::wrappers::ReceiverStream;
use tokio_util::sync::CancellationToken;
use tonic::Response;
use tonic::codegen::BoxStream;
use tonic::metadata::MetadataMap;
use xiangqi_proto::{self as pb, ErrorReason};

use super::fault::Fault;
use super::{Api, encode};
use crate::club::Pass;
use crate::hub;
use crate::room::PingId;

/// Small, since a reader that falls behind is caught up from the journal rather than from a queue.
const QUEUED_MESSAGES: usize = 8;

/// The sending end of a response stream. Messages are boxed, since the channel sets aside room for 32.
pub(super) struct Outbox<T>(mpsc::Sender<Box<T>>);

impl<T> Outbox<T> {
    /// Never returns once the client has gone; the stream's task is then ended from outside.
    pub(super) async fn send(&self, message: T) {
        if self.0.send(Box::new(message)).await.is_err() {
            pending().await
        }
    }
}

impl Api {
    /// Runs `body` on a task, so that its timers fire even while the client reads nothing. It ends when
    /// `pass` lapses.
    pub(super) fn respond<T, F>(
        &self,
        call: &MetadataMap,
        pass: Option<Pass>,
        body: impl FnOnce(Outbox<T>) -> F,
    ) -> Response<BoxStream<T>>
    where
        T: Send + 'static,
        F: Future<Output = Result<(), Fault>> + Send + 'static,
    {
        let (sender, receiver) = mpsc::channel(QUEUED_MESSAGES);
        let body = body(Outbox(sender.clone()));
        let end = interruption(sender, caller_timeout(call), pass, self.closing.clone());
        // In a set of its own it is polled only when it is woken, rather than at every message.
        let (mut end, body) = (FuturesUnordered::from_iter([end]), Box::pin(body));
        let task = tokio::spawn(async move {
            tokio::select! {
                biased;
                Some(ending) = end.next() => ending,
                ending = body => ending,
            }
        });
        let last_word = stream::once(task).filter_map(|ending| {
            let ending = ending.unwrap_or_else(|_| Err(hub::Error::Stopping.into()));
            ready(ending.err().map(|fault| Err(fault.into())))
        });
        Response::new(Box::pin(ReceiverStream::new(receiver).map(|message| Ok(*message)).chain(last_word)))
    }

    pub(super) fn welcome(&self) -> pb::Welcome {
        pb::Welcome {
            heartbeat_interval: encode::duration(self.heartbeat.interval),
            heartbeat_deadline: encode::duration(self.heartbeat.deadline),
            time: encode::time(self.hub.clock.now()),
        }
    }

    pub(super) fn ping(&self, id: PingId) -> pb::Ping {
        pb::Ping { id: id.0, time: encode::time(self.hub.clock.now()) }
    }

    /// Ticks at the heartbeat interval, first after `delay`.
    pub(super) fn ping_timer(&self, delay: Duration) -> Interval {
        let mut timer = interval_at(Instant::now() + delay, self.heartbeat.interval);
        timer.set_missed_tick_behavior(MissedTickBehavior::Delay);
        timer
    }
}

/// Whatever ends a stream from outside.
async fn interruption<T>(
    client: mpsc::Sender<T>,
    timeout: Option<Duration>,
    pass: Option<Pass>,
    closing: CancellationToken,
) -> Result<(), Fault> {
    tokio::select! {
        biased;
        () = client.closed() => Ok(()),
        Some(()) = OptionFuture::from(timeout.map(sleep)) => {
            Err(Fault::new(ErrorReason::CallTimedOut, "The call's own deadline has passed."))
        }
        Some(error) = OptionFuture::from(pass.map(Pass::lapse)) => Err(error.into()),
        () = closing.cancelled() => Err(hub::Error::Stopping.into()),
    }
}

/// Reads `grpc-timeout`, which tonic does not enforce on a stream and keeps its own parser for.
fn caller_timeout(call: &MetadataMap) -> Option<Duration> {
    let text = call.get("grpc-timeout")?.to_str().ok()?;
    let (amount, unit) = text.split_at_checked(text.len().checked_sub(1)?)?;
    let unit = match unit {
        "H" => Duration::from_hours(1),
        "M" => Duration::from_mins(1),
        "S" => Duration::from_secs(1),
        "m" => Duration::from_millis(1),
        "u" => Duration::from_micros(1),
        "n" => Duration::from_nanos(1),
        _ => return None,
    };
    unit.checked_mul(amount.parse().ok()?)
}
