//! The `xiangqi-server` command.

use std::io::{self, IsTerminal, Write};
use std::net::SocketAddr;
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Context, ensure};
use clap::Parser;
use clap::builder::FalseyValueParser;
use directories::ProjectDirs;
use humantime::Duration;
use xiangqi_bridge::EngineCommand;
use xiangqi_match::{Access, ComputerLimits, Config, Heartbeat, Policy, Server, StartError};

/// Seats players and referees their xiangqi games over gRPC.
///
/// Durations are written like 500ms, 90s, 30m or 7d.
#[derive(Parser)]
#[command(name = "xiangqi-server", version)]
struct Flags {
    /// The address to listen on; 0.0.0.0:50051 lets other machines in
    #[arg(long, env = "XIANGQI_LISTEN", value_name = "ADDRESS", default_value = "127.0.0.1:50051")]
    listen: SocketAddr,
    /// The SQLite file [default: server.db in XIANGQI_HOME, or in your data folder]
    #[arg(long, env = "XIANGQI_DATABASE", value_name = "FILE")]
    database: Option<PathBuf>,
    /// Let players repeat offers as often as they like
    #[arg(long, env = "XIANGQI_NO_RATE_LIMITS", value_parser = FalseyValueParser::new())]
    no_rate_limits: bool,
    /// Let only accounts play
    #[arg(long, env = "XIANGQI_NO_GUESTS", value_parser = FalseyValueParser::new())]
    no_guests: bool,
    /// Let only a host make accounts
    #[arg(long, env = "XIANGQI_NO_REGISTRATION", value_parser = FalseyValueParser::new())]
    no_registration: bool,
    #[command(flatten)]
    computer: ComputerFlags,
    #[command(flatten)]
    durations: Durations,
}

#[derive(clap::Args)]
#[command(next_help_heading = "The computer player")]
struct ComputerFlags {
    /// How many games it plays at once before it refuses new ones; 0 turns it off
    #[arg(long, env = "XIANGQI_COMPUTER_GAMES", value_name = "N", default_value_t = ComputerLimits::default().games)]
    computer_games: usize,
    /// How many searches run at once; half of the cores unless given
    #[arg(long, env = "XIANGQI_COMPUTER_THREADS", value_name = "N", default_value_t = ComputerLimits::default().threads)]
    computer_threads: usize,
    /// The longest that it thinks over one move
    #[arg(long, env = "XIANGQI_COMPUTER_THINK_TIME", value_name = "DURATION", default_value_t = ComputerLimits::default().think_time.into())]
    computer_think_time: Duration,
    /// A UCI or UCCI engine that rooms may ask for in place of ours; it runs without a shell
    #[arg(long, env = "XIANGQI_ENGINE", value_name = "COMMAND")]
    engine: Option<EngineCommand>,
}

#[derive(clap::Args)]
#[command(next_help_heading = "Durations")]
struct Durations {
    /// How often streams are pinged
    #[arg(long, env = "XIANGQI_HEARTBEAT_INTERVAL", default_value_t = Heartbeat::default().interval.into())]
    heartbeat_interval: Duration,
    /// How long a client's silence ends its Play stream
    #[arg(long, env = "XIANGQI_HEARTBEAT_DEADLINE", default_value_t = Heartbeat::default().deadline.into())]
    heartbeat_deadline: Duration,
    /// How long an away player has to return, and how long a clock is held after downtime
    #[arg(long, env = "XIANGQI_GRACE", default_value_t = Policy::default().grace.into())]
    grace: Duration,
    /// How long a player in an untimed game waits for a move before they may claim the win
    #[arg(long, env = "XIANGQI_CLAIM_AFTER", default_value_t = Policy::default().claim_after.into())]
    claim_after: Duration,
    /// How long a forgotten waiting room lasts
    #[arg(long, env = "XIANGQI_WAITING_EXPIRY", default_value_t = Policy::default().waiting_expiry.into())]
    waiting_expiry: Duration,
    /// How long a forgotten untimed game lasts
    #[arg(long, env = "XIANGQI_PLAYING_EXPIRY", default_value_t = Policy::default().playing_expiry.into())]
    playing_expiry: Duration,
    /// How long a player's token works
    #[arg(long, env = "XIANGQI_TOKEN_LIFETIME", default_value = "90d")]
    token_lifetime: Duration,
    /// How long a request id is remembered
    #[arg(long, env = "XIANGQI_REQUEST_ID_LIFETIME", default_value_t = Policy::default().request_id_lifetime.into())]
    request_id_lifetime: Duration,
    /// The most network lag refunded on one move
    #[arg(long, env = "XIANGQI_LAG_CAP_PER_MOVE", default_value_t = Policy::default().lag_cap_per_move.into())]
    lag_cap_per_move: Duration,
    /// The most network lag refunded to a side in one game
    #[arg(long, env = "XIANGQI_LAG_CAP_PER_GAME", default_value_t = Policy::default().lag_cap_per_game.into())]
    lag_cap_per_game: Duration,
}

impl Flags {
    fn into_config(self) -> anyhow::Result<Config> {
        let database = self.database.or_else(default_database);
        let database =
            database.context("there is no home folder to keep the database in; pass --database")?;
        ensure!(
            !database.to_string_lossy().contains("://"),
            "--database takes the path of a SQLite file, not a URL"
        );
        let Self { durations, computer, .. } = self;
        let mut config = Config::new(database);
        config.listen = self.listen;
        config.access = Access {
            guests: !self.no_guests,
            registration: !self.no_registration,
            token_lifetime: *durations.token_lifetime,
        };
        config.heartbeat =
            Heartbeat { interval: *durations.heartbeat_interval, deadline: *durations.heartbeat_deadline };
        config.policy = Policy {
            grace: *durations.grace,
            claim_after: *durations.claim_after,
            waiting_expiry: *durations.waiting_expiry,
            playing_expiry: *durations.playing_expiry,
            request_id_lifetime: *durations.request_id_lifetime,
            lag_cap_per_move: *durations.lag_cap_per_move,
            lag_cap_per_game: *durations.lag_cap_per_game,
            rate_limits: !self.no_rate_limits,
        };
        config.computer = ComputerLimits {
            threads: computer.computer_threads,
            games: computer.computer_games,
            think_time: *computer.computer_think_time,
        };
        if self.no_rate_limits {
            config.limits = xiangqi_match::Limits::none();
        }
        config.engine = computer.engine;
        Ok(config)
    }
}

fn default_database() -> Option<PathBuf> {
    let home = std::env::var_os("XIANGQI_HOME").filter(|home| !home.is_empty()).map(PathBuf::from);
    let folder = home.or_else(|| Some(ProjectDirs::from("", "", "xiangqi")?.data_dir().to_owned()))?;
    Some(folder.join("server.db"))
}

#[tokio::main]
async fn main() -> ExitCode {
    let flags = Flags::parse();
    tracing_subscriber::fmt()
        .with_writer(io::stderr)
        .with_ansi(io::stderr().is_terminal())
        .with_target(false)
        .init();
    match run(flags).await {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            let _ = writeln!(io::stderr(), "xiangqi-server: {error:#}");
            let wrong_usage = matches!(error.downcast_ref(), Some(StartError::Heartbeat));
            ExitCode::from(if wrong_usage { 2 } else { 1 })
        }
    }
}

async fn run(flags: Flags) -> anyhow::Result<()> {
    let config = flags.into_config()?;
    let stop = stop_signal().context("cannot listen for signals")?;
    let server = Server::start(config.clone()).await?;
    // The service is of use even if nobody reads this.
    let _ = greet(&config, server.address());
    stop.await;
    server.shutdown().await;
    Ok(())
}

fn greet(config: &Config, address: SocketAddr) -> io::Result<()> {
    writeln!(io::stdout(), "Listening on {address}")?;
    let server = if address.ip().is_unspecified() {
        format!("THIS_HOST:{}", address.port())
    } else {
        address.to_string()
    };
    let reach = match address.ip().is_loopback() {
        true => format!("Only this machine can connect; --listen 0.0.0.0:{} lets others in.", address.port()),
        false => "Other machines can connect, without encryption.".to_owned(),
    };
    writeln!(
        io::stderr(),
        "Games are kept in {database}
{reach}

To play, in another terminal (`cargo install --locked --path clients/cli` installs the command):
  xiangqi --server {server} login YOUR_NAME
  xiangqi room create     # prints the room's ID
  xiangqi play ID         # your opponent runs the login line, then this one

To manage it:
  xiangqi --server {server} --token-file {host_token} host --help

Ctrl-C stops the service. Games go on when it is back.",
        database = config.database.display(),
        host_token = config.host_token_file().display(),
    )
}

#[cfg(unix)]
fn stop_signal() -> io::Result<impl Future<Output = ()>> {
    use tokio::signal::unix::{SignalKind, signal};
    let (mut interrupt, mut terminate) = (signal(SignalKind::interrupt())?, signal(SignalKind::terminate())?);
    Ok(async move {
        tokio::select! {
            _ = interrupt.recv() => {}
            _ = terminate.recv() => {}
        }
    })
}

#[cfg(windows)]
fn stop_signal() -> io::Result<impl Future<Output = ()>> {
    let mut interrupt = tokio::signal::windows::ctrl_c()?;
    Ok(async move {
        interrupt.recv().await;
    })
}
