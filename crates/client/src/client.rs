//! Finds a server that answers, and keeps trying for a bounded time.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Duration;

use tokio::time::{Instant, sleep, timeout};
use tonic::{Request, Response, Status};

use crate::error::Failure;
use crate::patience::Pauses;
use crate::server::{Credential, Server, Stubs};
use crate::{Error, Identity, Patience, ServerAddress, ServerList, Token, Trust};

/// The service refuses a longer label.
const LONGEST_LABEL: usize = 32;

/// A handle on a service. It connects when first used; clones share its connections and identities.
///
/// Every call retries a broken connection and `UNAVAILABLE` within its [`Patience`], and then fails with
/// [`Error::Unreachable`]. Anything else that the service says no to is [`Error::Refused`].
/// [`Error::Tls`] is not retried.
#[derive(Clone, Debug)]
pub struct Client {
    addresses: ServerList,
    servers: Arc<[Arc<Server>]>,
    /// The index of the server that answered last, which is tried first.
    current: Arc<AtomicUsize>,
    patience: Patience,
    pub(crate) label: String,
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

    /// A client with a login that `server` issued.
    pub fn logged_in(server: ServerAddress, identity: Identity) -> Self {
        Client::with_identities(server.into(), |_| Some(identity.clone()))
    }

    /// A client that asks `identity_on` who it is on each server.
    pub fn with_identities(
        addresses: ServerList,
        identity_on: impl Fn(&ServerAddress) -> Option<Identity>,
    ) -> Self {
        let server = |address: &ServerAddress| {
            Arc::new(Server::new(
                address.clone(),
                Trust::default(),
                identity_on(address).map(Credential::Identity),
            ))
        };
        Client::of_servers(addresses.iter().map(server).collect(), addresses)
    }

    pub(crate) fn of_servers(servers: Arc<[Arc<Server>]>, addresses: ServerList) -> Self {
        let (current, patience, label) = Default::default();
        Client { addresses, servers, current, patience, label }
    }

    /// A client for the host token or a service token. It keeps to this one's [server](Self::server), as the
    /// others of the list did not issue the token, and it leaves this one's identities alone.
    #[must_use]
    pub fn with_token(self, token: Token) -> Self {
        let server = Server::new(self.server().clone(), self.trust().clone(), Some(Credential::Token(token)));
        self.held_to(Arc::new(server))
    }

    /// A client for the same servers, with the same trust and patience, that is not logged in.
    #[must_use]
    pub fn as_nobody(&self) -> Self {
        let stranger = |server: &Arc<Server>| Server::new(server.address.clone(), server.trust.clone(), None);
        let servers = self.servers.iter().map(stranger).map(Arc::new).collect();
        Client::of_servers(servers, self.addresses.clone()).with_patience(self.patience)
    }

    /// A client for each server of the list, which keeps to that one and shares its login with this.
    pub fn each_server(&self) -> impl Iterator<Item = Client> {
        self.servers.iter().map(|server| self.held_to(Arc::clone(server)))
    }

    /// A client with the same logins, which believes these authorities about every server.
    #[must_use]
    pub fn with_trust(self, trust: &Trust) -> Self {
        let servers = self.servers.iter().map(|server| Arc::new(server.trusting(trust.clone()))).collect();
        Client { servers, ..self }
    }

    /// The same client with a label for the tokens that it is issued, cut to the length that is allowed.
    #[must_use]
    pub fn with_label(self, label: &str) -> Self {
        Client { label: label.chars().take(LONGEST_LABEL).collect(), ..self }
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

    /// Whom the client believes about that [server](Self::server).
    pub fn trust(&self) -> &Trust {
        &self.current().trust
    }

    /// Who the client is on that [server](Self::server).
    pub fn identity(&self) -> Option<Identity> {
        self.current().identity()
    }

    /// The same client, which never moves on from its present server.
    pub(crate) fn pinned(&self) -> Client {
        self.held_to(Arc::clone(self.current()))
    }

    fn held_to(&self, server: Arc<Server>) -> Client {
        let addresses = server.address.clone().into();
        Client { addresses, servers: Arc::new([server]), current: Arc::default(), ..self.clone() }
    }

    /// Makes a unary call, sending the very same message on every attempt.
    pub(crate) async fn call<M: Clone, R, F>(
        &self,
        message: &M,
        rpc: impl Fn(Stubs, Request<M>) -> F,
    ) -> Result<R, Error>
    where
        F: Future<Output = Result<Response<R>, Status>>,
    {
        let rpc = &rpc;
        self.persist(self.call_budget(), |server| async move {
            let stubs = server.shared_connection(self.patience).await?;
            Ok(rpc(stubs, server.request(message.clone())).await?.into_inner())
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
            let mut tls_failures = 0;
            let in_turn = self.servers.iter().enumerate().cycle();
            for (index, server) in in_turn.skip(self.current.load(Ordering::Relaxed)).take(self.servers.len())
            {
                let outcome = async { server.diagnose(attempt(server).await, self.patience).await };
                let outcome = timeout(self.patience.attempt, outcome).await;
                let answer = match outcome.unwrap_or_else(|_| Err(Failure::Broken("no answer".to_owned()))) {
                    Ok(answer) => Ok(answer),
                    Err(Failure::Refused(refusal)) => Err(refusal.into()),
                    Err(Failure::Tls(fault)) => {
                        let error = Error::Tls { server: server.address.clone(), fault };
                        tls_failures += 1;
                        if tls_failures == self.servers.len() {
                            return Err(error);
                        }
                        last_cause = error.to_string();
                        continue;
                    }
                    Err(Failure::Absent(cause)) => {
                        last_cause = cause;
                        continue;
                    }
                    Err(Failure::Broken(cause)) => {
                        // A silent connection would swallow the retry too.
                        server.drop_shared_connection();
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

    pub(crate) fn current(&self) -> &Arc<Server> {
        &self.servers[self.current.load(Ordering::Relaxed)]
    }
}
