//! Starting the service, and stopping it in bounded time.

use std::error::Error;
use std::net::SocketAddr;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;
use std::{fmt, io};

use tokio::sync::watch;
use tokio::task::JoinHandle;
use tokio::time::timeout;
use tokio_util::sync::{CancellationToken, DropGuard};
use tokio_util::task::AbortOnDropHandle;
use tonic::Status;
use tonic::service::Routes;
use tonic_health::ServingStatus;
use tonic_health::server::HealthReporter;
use xiangqi_bridge::EngineCommand;
use xiangqi_proto::LoginResponse;

use crate::club::Club;
use crate::computer::Computers;
use crate::config::Config;
use crate::grpc::{Api, Gate, SERVICE_NAMES, login_response};
use crate::host_token;
use crate::hub::Hub;
use crate::ids::Token;
use crate::limits::{Cap, Limiter, Limits};
use crate::store::{Health, Store};
use crate::transport::{self, FileBudget, Tls, TlsError, Transport};

/// How long each step of a shutdown may take: the rooms, the connections, the store.
const SHUTDOWN_STEP: Duration = Duration::from_secs(2);

/// Why the service did not start.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum StartError {
    /// The address is taken, or is not this machine's.
    #[error("cannot listen on {address}: {cause}")]
    Listen {
        /// The address that was asked for.
        address: SocketAddr,
        /// What the system said.
        cause: io::Error,
    },
    /// The database is in use, unreadable, another program's, or from a newer release.
    #[error("cannot use the database {}: {cause}", .path.display())]
    Database {
        /// The file that was asked for.
        path: PathBuf,
        /// What is wrong with it.
        cause: Box<dyn Error + Send + Sync>,
    },
    /// The host token's file cannot be read or written.
    #[error("cannot keep the host token in {}: {cause}", .path.display())]
    HostToken {
        /// The file.
        path: PathBuf,
        /// What is wrong with it.
        cause: Box<dyn Error + Send + Sync>,
    },
    /// The heartbeat settings cannot work.
    #[error(
        "the heartbeat interval must be above zero and below the heartbeat deadline, which may be a day at most"
    )]
    Heartbeat,
    /// A timeout for silent connections is zero.
    #[error("the first-call timeout and the idle timeout must be above zero")]
    Silence,
    /// The certificate or its key cannot be used.
    #[error(transparent)]
    Tls(#[from] TlsError),
    /// The system would not say or change how many files the process may open.
    #[error("cannot raise the limit on open files: {0}")]
    OpenFiles(io::Error),
}

/// A running service. Dropping it begins a graceful shutdown without waiting for it.
pub struct Server {
    address: SocketAddr,
    club: Arc<Club>,
    host_token: Token,
    engine: watch::Sender<Option<EngineCommand>>,
    tls: Option<Arc<Tls>>,
    connection_limit: Cap,
    stop: DropGuard,
    task: JoinHandle<()>,
}

impl fmt::Debug for Server {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Server").field("address", &self.address).finish_non_exhaustive()
    }
}

impl Server {
    /// Opens the database, takes up its unfinished games and starts serving on the current tokio runtime.
    ///
    /// # Errors
    ///
    /// If the address, the certificate or the database cannot be used.
    pub async fn start(config: Config) -> Result<Server, StartError> {
        let token_file = config.host_token_file();
        let Config { listen, database, policy, access, heartbeat, computer, engine, limits, silence, tls } =
            config;
        let ordered = [Duration::ZERO, heartbeat.interval, heartbeat.deadline].is_sorted_by(|a, b| a < b);
        if !ordered || heartbeat.deadline > Duration::from_hours(24) {
            return Err(StartError::Heartbeat);
        }
        if silence.first_call.is_zero() || silence.idle.is_zero() {
            return Err(StartError::Silence);
        }
        let tls = tls.map(Tls::read).transpose()?.map(Arc::new);
        let files = FileBudget::claim(limits.connections).map_err(StartError::OpenFiles)?;
        let connection_limit = files.connections;
        metrics::gauge!("xiangqi_connections_limit").set(connection_limit.most());
        let limiter = Arc::new(Limiter::new(Limits { connections: connection_limit, ..limits }));
        let cannot_listen = |cause| StartError::Listen { address: listen, cause };
        let listener = transport::listen(listen).map_err(cannot_listen)?;
        let address = listener.local_addr().map_err(cannot_listen)?;

        let unusable = |cause| StartError::Database { path: database.clone(), cause };
        let store = Store::open(database.clone(), policy.request_id_lifetime.into()).await;
        let store = Arc::new(store.map_err(|error| unusable(error.into()))?);
        let engine = watch::Sender::new(engine);
        let computers = Computers::new(computer, engine.subscribe());
        let hub = Hub::start(store.clone(), policy, access, computers)
            .await
            .map_err(|error| unusable(error.into()))?;

        let club = Club::start(hub.clone(), store.clone());
        let host_token = match host_token::ensure(&club, &token_file).await {
            Ok(token) => token,
            Err(cause) => {
                hub.stop().await;
                store.close().await;
                return Err(StartError::HostToken { path: token_file, cause });
            }
        };

        let stop = CancellationToken::new();
        let api = Api { hub, club: club.clone(), limiter, heartbeat, closing: CancellationToken::new() };
        let transport = Transport { listener, tls: tls.clone(), files, silence };
        let task = tokio::spawn(serve(api, store, transport, stop.clone()));
        Ok(Server { address, club, host_token, engine, tls, connection_limit, stop: stop.drop_guard(), task })
    }

    /// The address that it listens on, with the port that it was given.
    pub fn address(&self) -> SocketAddr {
        self.address
    }

    /// The most connections that it takes: [`Limits::connections`], or fewer if open files are scarce.
    pub fn connection_limit(&self) -> Cap {
        self.connection_limit
    }

    /// Reads [`Config::tls`]'s files again, for the connections to come.
    ///
    /// # Errors
    ///
    /// If they cannot be used. The old certificate then stays.
    pub fn reload_certificate(&self) -> Result<(), TlsError> {
        self.tls.as_deref().map_or(Ok(()), Tls::reload)
    }

    /// The token in [`Config::host_token_file`].
    pub fn host_token(&self) -> &str {
        &self.host_token.0
    }

    /// Logs in the user of the program that runs this service. They are the same player every time, with no
    /// password and no expiry, so their paused games outlast any absence and any of the host's switches.
    ///
    /// # Errors
    ///
    /// If the database takes no writes.
    pub async fn local_login(&self) -> Result<LoginResponse, Status> {
        Ok(login_response(self.club.local_login().await?))
    }

    /// Changes [`Config::engine`]. Games in progress get the new engine from their next move.
    pub fn set_engine(&self, engine: Option<EngineCommand>) {
        self.engine.send_replace(engine);
    }

    /// Records the clocks, ends every stream and releases the database. A stuck client cannot hold it up.
    pub async fn shutdown(self) {
        drop(self.stop);
        if let Err(error) = self.task.await {
            tracing::error!(%error, "the service did not stop cleanly");
        }
    }
}

async fn serve(api: Api, store: Arc<Store>, transport: Transport, stop: CancellationToken) {
    let (hub, limiter, closing) = (api.hub.clone(), api.limiter.clone(), api.closing.clone());
    let (reporter, health) = tonic_health::server::health_reporter();
    report(&reporter, true).await;
    let routes = with_reflection(api.into_routes().add_service(health));
    let transport = transport.serve(Arc::new(Gate::new(routes, limiter.clone())), closing.clone());
    let mut transport = AbortOnDropHandle::new(tokio::spawn(transport));

    stop.run_until_cancelled(async {
        tokio::join!(follow_store(&reporter, store.health()), limiter.sweep())
    })
    .await;

    report(&reporter, false).await;
    // Rooms stop before streams do, so that no player is logged as having walked out.
    let _ = timeout(SHUTDOWN_STEP, hub.stop()).await;
    closing.cancel();
    let _ = timeout(SHUTDOWN_STEP, &mut transport).await;
    drop(transport);
    let _ = timeout(SHUTDOWN_STEP, store.close()).await;
}

async fn follow_store(reporter: &HealthReporter, mut health: watch::Receiver<Health>) {
    while health.changed().await.is_ok() {
        let writable = health.borrow_and_update().writable;
        report(reporter, writable).await;
    }
}

async fn report(reporter: &HealthReporter, serving: bool) {
    let status = if serving { ServingStatus::Serving } else { ServingStatus::NotServing };
    for service in SERVICE_NAMES.into_iter().chain([""]) {
        reporter.set_service_status(service, status).await;
    }
}

fn with_reflection(routes: Routes) -> Routes {
    let builder = || {
        tonic_reflection::server::Builder::configure()
            .register_encoded_file_descriptor_set(xiangqi_proto::FILE_DESCRIPTOR_SET)
            .register_encoded_file_descriptor_set(tonic_health::pb::FILE_DESCRIPTOR_SET)
            .register_encoded_file_descriptor_set(tonic_types::pb::FILE_DESCRIPTOR_SET)
    };
    const BUILT_IN: &str = "the descriptors are compiled in";
    routes
        .add_service(builder().build_v1().expect(BUILT_IN))
        .add_service(builder().build_v1alpha().expect(BUILT_IN))
}
