//! Finds a server that answers, and keeps trying for a bounded time.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use tokio::time::{Instant, sleep, timeout};
use tonic::transport::{Channel, Endpoint};
use tonic::{Request, Response, Status};
use xiangqi_proto::match_service_client::MatchServiceClient;
use xiangqi_proto::{ErrorReason, LoginRequest};

use crate::error::Failure;
use crate::patience::Pauses;
use crate::{Error, Identity, Patience, ServerAddress, ServerList};

pub(crate) type Stub = MatchServiceClient<Channel>;

/// A handle on a service. It connects when first used; clones share its connections and identities.
///
/// Every call retries a broken connection and `UNAVAILABLE` within its [`Patience`], and then fails with
/// [`Error::Unreachable`]. Anything else that the service says no to is [`Error::Refused`].
#[derive(Clone, Debug)]
pub struct Client {
    addresses: ServerList,
    servers: Arc<[Server]>,
    /// The index of the server that answered last, which is tried first.
    current: Arc<AtomicUsize>,
    patience: Patience,
}

/// One server and the identity that it issued, kept together so that no token can go astray.
#[derive(Debug)]
pub(crate) struct Server {
    address: ServerAddress,
    identity: Mutex<Option<Identity>>,
    /// The connection that unary calls share, while it is known to be good.
    stub: Mutex<Option<Stub>>,
}

/// How long to keep trying.
#[derive(Clone, Copy)]
pub(crate) struct Budget {
    /// While no server has taken a connection.
    pub(crate) absent: Duration,
    /// Once one has.
    pub(crate) broken: Duration,
}

impl Client {
    /// A client that is not logged in.
    pub fn new(servers: impl Into<ServerList>) -> Self {
        Client::with_identities(servers.into(), |_| None)
    }

    /// A client that asks `identity_on` who it is on each server.
    pub fn with_identities(
        addresses: ServerList,
        identity_on: impl Fn(&ServerAddress) -> Option<Identity>,
    ) -> Self {
        let server = |address: &ServerAddress| Server {
            address: address.clone(),
            identity: Mutex::new(identity_on(address)),
            stub: Mutex::default(),
        };
        let servers = addresses.iter().map(server).collect();
        Client { addresses, servers, current: Arc::default(), patience: Patience::default() }
    }

    /// The same client with other time limits.
    #[must_use]
    pub fn with_patience(self, patience: Patience) -> Self {
        Client { patience, ..self }
    }

    /// The time limits.
    pub fn patience(&self) -> Patience {
        self.patience
    }

    /// The servers that it tries.
    pub fn servers(&self) -> &ServerList {
        &self.addresses
    }

    /// The server that answered last, or the first if none has.
    pub fn server(&self) -> &ServerAddress {
        &self.current().address
    }

    /// Who the client is on that [server](Self::server).
    pub fn identity(&self) -> Option<Identity> {
        lock(&self.current().identity).clone()
    }

    /// Logs in, and uses the identity from now on. A player who is logged in stays the same player under the
    /// new name, unless the server no longer knows the token: then this makes a new guest.
    pub async fn login(&self, nickname: &str) -> Result<Identity, Error> {
        let request = LoginRequest { nickname: nickname.to_owned() };
        let login = || self.call(&request, |mut stub, request| async move { stub.login(request).await });
        let response = match login().await {
            Err(error) if error.reason() == Some(ErrorReason::TokenInvalid) => {
                *lock(&self.current().identity) = None;
                login().await
            }
            other => other,
        }?;
        let identity = Identity::from(response);
        *lock(&self.current().identity) = Some(identity.clone());
        Ok(identity)
    }

    /// Makes a unary call, sending the very same message on every attempt.
    pub(crate) async fn call<M: Clone, R, F>(
        &self,
        message: &M,
        rpc: impl Fn(Stub, Request<M>) -> F,
    ) -> Result<R, Error>
    where
        F: Future<Output = Result<Response<R>, Status>>,
    {
        let rpc = &rpc;
        self.persist(self.call_budget(), |server| async move {
            let shared = lock(&server.stub).clone();
            let stub = match shared {
                Some(stub) => stub,
                None => server.connect(self.patience).await?,
            };
            *lock(&server.stub) = Some(stub.clone());
            Ok(rpc(stub, server.request(message.clone())).await?.into_inner())
        })
        .await
    }

    pub(crate) fn call_budget(&self) -> Budget {
        Budget { absent: self.patience.absent, broken: self.patience.retry }
    }

    /// Tries each server in turn, round after round, until one answers or the budget is spent.
    pub(crate) async fn persist<'a, R, F>(
        &'a self,
        budget: Budget,
        attempt: impl Fn(&'a Server) -> F,
    ) -> Result<R, Error>
    where
        F: Future<Output = Result<R, Failure>>,
    {
        let (start, mut limit, mut pauses) = (Instant::now(), budget.absent, Pauses::new());
        let mut last_cause = String::new();
        loop {
            let in_turn = self.servers.iter().enumerate().cycle();
            for (index, server) in in_turn.skip(self.current.load(Ordering::Relaxed)).take(self.servers.len())
            {
                let outcome = timeout(self.patience.attempt, attempt(server)).await;
                let answer = match outcome.unwrap_or_else(|_| Err(Failure::Broken("no answer".to_owned()))) {
                    Ok(answer) => Ok(answer),
                    Err(Failure::Refused(refusal)) => Err(refusal.into()),
                    Err(Failure::Absent(cause)) => {
                        last_cause = cause;
                        continue;
                    }
                    Err(Failure::Broken(cause)) => {
                        // A silent connection would swallow the retry too.
                        *lock(&server.stub) = None;
                        (last_cause, limit) = (cause, budget.broken);
                        continue;
                    }
                };
                self.current.store(index, Ordering::Relaxed);
                return answer;
            }
            match limit.checked_sub(start.elapsed()) {
                Some(left) => sleep(pauses.next().min(left)).await,
                None => return Err(self.unreachable(last_cause)),
            }
        }
    }

    pub(crate) fn unreachable(&self, cause: impl Into<String>) -> Error {
        Error::Unreachable { servers: self.addresses.clone(), cause: cause.into() }
    }

    fn current(&self) -> &Server {
        &self.servers[self.current.load(Ordering::Relaxed)]
    }
}

impl Server {
    /// Makes a new connection.
    pub(crate) async fn connect(&self, patience: Patience) -> Result<Stub, Failure> {
        let endpoint = Endpoint::from_shared(format!("http://{}", self.address))?;
        Ok(Stub::new(endpoint.connect_timeout(patience.connect).connect().await?))
    }

    /// Wraps a message with this server's token, if there is one.
    pub(crate) fn request<M>(&self, message: M) -> Request<M> {
        let mut request = Request::new(message);
        let header = lock(&self.identity).as_ref().map(|identity| format!("Bearer {}", identity.token.0));
        // A token that cannot be a header was never issued; without it the service asks for a login.
        if let Some(value) = header.and_then(|header| header.parse().ok()) {
            request.metadata_mut().insert("authorization", value);
        }
        request
    }
}

/// These values are only ever replaced whole, so a panic elsewhere cannot leave one half changed.
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
