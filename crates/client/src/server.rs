//! One server, with its connection and the token that it issued, kept together so that no token can go astray.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, MutexGuard, OnceLock, PoisonError};

use tonic::Request;
use tonic::transport::{Channel, Endpoint};
use xiangqi_proto::account_service_client::AccountServiceClient;
use xiangqi_proto::archive_service_client::ArchiveServiceClient;
use xiangqi_proto::host_service_client::HostServiceClient;
use xiangqi_proto::match_service_client::MatchServiceClient;

use crate::error::Failure;
use crate::{Identity, Patience, ServerAddress, TlsFault, Token, Trust};

/// A page of long games can pass tonic's own limit of 4 MiB.
const LARGEST_PAGE: usize = xiangqi_records::MAX_FILE_BYTES;

/// The four services, on one connection.
#[derive(Clone, Debug)]
pub(crate) struct Stubs(Channel);

impl Stubs {
    pub(crate) fn rooms(self) -> MatchServiceClient<Channel> {
        MatchServiceClient::new(self.0)
    }

    pub(crate) fn accounts(self) -> AccountServiceClient<Channel> {
        AccountServiceClient::new(self.0)
    }

    pub(crate) fn archive(self) -> ArchiveServiceClient<Channel> {
        ArchiveServiceClient::new(self.0).max_decoding_message_size(LARGEST_PAGE)
    }

    pub(crate) fn host(self) -> HostServiceClient<Channel> {
        HostServiceClient::new(self.0)
    }
}

#[derive(Clone, Debug)]
pub(crate) enum Credential {
    Identity(Identity),
    /// One whose holder the client has not asked about.
    Token(Token),
}

#[derive(Debug)]
pub(crate) struct Server {
    pub(crate) address: ServerAddress,
    pub(crate) trust: Trust,
    endpoint: OnceLock<Result<Endpoint, TlsFault>>,
    /// It has answered, so the address has the right scheme.
    heard: AtomicBool,
    credential: Mutex<Option<Credential>>,
    /// The connection that unary calls share, while it is known to be good.
    shared: Mutex<Option<Stubs>>,
}

impl Server {
    pub(crate) fn new(address: ServerAddress, trust: Trust, credential: Option<Credential>) -> Self {
        let (endpoint, heard, shared) = Default::default();
        Server { address, trust, endpoint, heard, credential: Mutex::new(credential), shared }
    }

    /// The same server and login, with no connection yet.
    pub(crate) fn trusting(&self, trust: Trust) -> Self {
        Server::new(self.address.clone(), trust, lock(&self.credential).clone())
    }

    pub(crate) fn identity(&self) -> Option<Identity> {
        match lock(&self.credential).as_ref()? {
            Credential::Identity(identity) => Some(identity.clone()),
            Credential::Token(_) => None,
        }
    }

    pub(crate) fn token(&self) -> Option<Token> {
        let credential = lock(&self.credential);
        let (Credential::Identity(Identity { token, .. }) | Credential::Token(token)) =
            credential.as_ref()?;
        Some(token.clone())
    }

    pub(crate) fn set_credential(&self, credential: Option<Credential>) {
        *lock(&self.credential) = credential;
    }

    /// Makes a new connection.
    pub(crate) async fn connect(&self, patience: Patience) -> Result<Stubs, Failure> {
        let endpoint = self.endpoint.get_or_init(|| self.address.endpoint(&self.trust)).clone();
        Ok(Stubs(endpoint.map_err(Failure::Tls)?.connect_timeout(patience.connect).connect().await?))
    }

    /// Tells a broken link from a TLS server that hangs up on plain text, as the two look alike.
    pub(crate) async fn diagnose<R>(
        &self,
        outcome: Result<R, Failure>,
        patience: Patience,
    ) -> Result<R, Failure> {
        match outcome {
            Ok(_) | Err(Failure::Refused(_)) => self.heard.store(true, Ordering::Relaxed),
            Err(Failure::Broken(_)) if !self.address.uses_tls() && !self.heard.load(Ordering::Relaxed) => {
                if self.address.answers_tls(patience.connect).await {
                    return Err(Failure::Tls(TlsFault::TlsServer));
                }
            }
            Err(_) => {}
        }
        outcome
    }

    pub(crate) async fn shared_connection(&self, patience: Patience) -> Result<Stubs, Failure> {
        if let Some(stubs) = lock(&self.shared).clone() {
            return Ok(stubs);
        }
        let stubs = self.connect(patience).await?;
        *lock(&self.shared) = Some(stubs.clone());
        Ok(stubs)
    }

    pub(crate) fn drop_shared_connection(&self) {
        *lock(&self.shared) = None;
    }

    /// Wraps a message with this server's token, if there is one.
    pub(crate) fn request<M>(&self, message: M) -> Request<M> {
        let mut request = Request::new(message);
        // A token that cannot be a header was never issued; without it the service asks for a login.
        if let Some(value) = self.token().and_then(|token| format!("Bearer {}", token.0).parse().ok()) {
            request.metadata_mut().insert("authorization", value);
        }
        request
    }
}

/// These values are only ever replaced whole, so a panic elsewhere cannot leave one half changed.
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
