//! What every call passes first: the limits that go by the address, and the count of calls.

use std::convert::Infallible;
use std::net::{IpAddr, SocketAddr};
use std::num::NonZeroU32;
use std::pin::Pin;
use std::sync::Arc;
use std::task::{Context, Poll};

use governor::{DefaultDirectRateLimiter, Quota};
use hyper::body::{Body as HttpBody, Bytes, Frame, Incoming};
use hyper::{Request, Response};
use tonic::body::Body;
use tonic::codegen::Service;
use tonic::service::Routes;
use tonic::transport::server::TcpConnectInfo;
use tonic::{Code, Status};
use tonic_types::StatusExt;

use super::fault::Fault;
use crate::limits::{Limiter, Reached, Slot, origin};
use crate::transport::Counted;

/// How many plain reads a search or the export of a game, and the export of a page of games, count for.
const SEARCH_WEIGHT: u32 = 25;
const BULK_EXPORT_WEIGHT: u32 = 250;

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Login,
    Registration,
    Command,
    Stream,
    Search,
    BulkExport,
    /// Also a player's settings, the host's calls and unknown methods.
    Other,
}

impl Kind {
    fn of(path: &str) -> Kind {
        match path.rsplit('/').next().unwrap_or_default() {
            "Login" | "ChangePassword" => Kind::Login,
            "Register" => Kind::Registration,
            "CreateRoom" | "JoinRoom" | "LeaveRoom" | "SetPosition" | "SetReady" | "MakeMove"
            | "MakeOffer" | "AcceptOffer" | "DeclineOffer" | "WithdrawOffer" | "Surrender" | "AbortGame"
            | "ClaimWin" | "SendChat" => Kind::Command,
            "Play" | "Seek" | "ServerReflectionInfo" => Kind::Stream,
            method if method.starts_with("Watch") => Kind::Stream,
            "ListGames" | "ListLeaders" | "ExportGame" => Kind::Search,
            "ExportGames" => Kind::BulkExport,
            _ => Kind::Other,
        }
    }

    fn label(self) -> &'static str {
        match self {
            Kind::Login => "login",
            Kind::Registration => "registration",
            Kind::Command => "command",
            Kind::Stream => "stream",
            Kind::Search | Kind::BulkExport => "search",
            Kind::Other => "other",
        }
    }
}

pub(crate) struct Gate {
    routes: Routes,
    pub(crate) limiter: Arc<Limiter>,
    failed_login_lines: DefaultDirectRateLimiter,
}

impl Gate {
    pub(crate) fn new(routes: Routes, limiter: Arc<Limiter>) -> Gate {
        let lines = Quota::per_minute(const { NonZeroU32::new(60).unwrap() });
        Gate {
            routes: routes.prepare(),
            limiter,
            failed_login_lines: DefaultDirectRateLimiter::direct(lines),
        }
    }

    /// `connection` says whether the call's connection is itself within the limits.
    pub(crate) async fn answer(
        self: Arc<Self>,
        call: Request<Incoming>,
        remote: SocketAddr,
        connection: Result<(), Reached>,
    ) -> Result<Response<Reply>, Infallible> {
        let kind = Kind::of(call.uri().path());
        let (response, stream) = match connection.and_then(|()| self.admit(kind, remote)) {
            Ok(stream) => (self.route(call, kind, remote).await, stream),
            Err(reached) => (refusal(reached), None),
        };
        let code = status_of(&response).map_or(Code::Ok, |status| status.code());
        metrics::counter!("xiangqi_calls_total", "kind" => kind.label(), "code" => format!("{code:?}"))
            .increment(1);
        tracing::debug!(kind = kind.label(), ?code, address = %remote.ip(), "answered a call");
        Ok(response.map(|body| Reply { body, _stream: stream }))
    }

    fn admit(&self, kind: Kind, remote: SocketAddr) -> Result<Option<OpenStream>, Reached> {
        let (limiter, address) = (&self.limiter, origin(remote));
        limiter.calls.spend(&address)?;
        match kind {
            Kind::Login => limiter.logins.spend(&address),
            Kind::Registration => limiter.registrations.spend(&address),
            Kind::Command => Ok(()),
            Kind::Stream | Kind::Other => limiter.reads.spend(&address),
            Kind::Search => limiter.reads.spend_many(&address, SEARCH_WEIGHT),
            Kind::BulkExport => limiter.reads.spend_many(&address, BULK_EXPORT_WEIGHT),
        }?;
        let open = || {
            Ok(OpenStream {
                _on_connection: limiter.streams_by_connection.take(&remote)?,
                _from_address: limiter.streams_by_address.take(&address)?,
                _counted: Counted::new("xiangqi_streams"),
            })
        };
        (kind == Kind::Stream).then(open).transpose()
    }

    async fn route(&self, mut call: Request<Incoming>, kind: Kind, remote: SocketAddr) -> Response<Body> {
        call.extensions_mut().insert(TcpConnectInfo { local_addr: None, remote_addr: Some(remote) });
        let routed = self.routes.clone().call(call);
        let Ok(response) = routed.await;
        match status_of(&response) {
            // Only tonic's decoder gives this code without details.
            Some(status) if status.code() == Code::OutOfRange && status.details().is_empty() => {
                return refusal(self.limiter.message_too_long(&remote));
            }
            Some(status) if kind == Kind::Login && self.failed_login_lines.check().is_ok() => {
                // Not the name, since people type passwords there.
                let reason = status.get_details_error_info().map(|info| info.reason);
                tracing::warn!(address = %remote.ip(), reason, "a login failed");
            }
            // Such a command has cost a room and the database some work, and stores nothing that a quota could count.
            Some(status) if kind == Kind::Command && status.code() == Code::PermissionDenied => {
                let _ = Box::pin(self.limiter.denials.wait_turn(origin(remote))).await;
            }
            _ => {}
        }
        response
    }
}

/// A call that fails before its first message has its status among the headers.
fn status_of(response: &Response<Body>) -> Option<Status> {
    Status::from_header_map(response.headers())
}

fn refusal(reached: Reached) -> Response<Body> {
    Status::from(Fault::from(reached)).into_http()
}

struct OpenStream {
    _on_connection: Slot<SocketAddr>,
    _from_address: Slot<IpAddr>,
    _counted: Counted,
}

/// A response's body, which counts as an open stream for as long as it lives.
pub(crate) struct Reply {
    body: Body,
    _stream: Option<OpenStream>,
}

impl HttpBody for Reply {
    type Data = Bytes;
    type Error = Status;

    fn poll_frame(
        mut self: Pin<&mut Self>,
        context: &mut Context<'_>,
    ) -> Poll<Option<Result<Frame<Bytes>, Status>>> {
        Pin::new(&mut self.body).poll_frame(context)
    }

    fn is_end_stream(&self) -> bool {
        self.body.is_end_stream()
    }
}
