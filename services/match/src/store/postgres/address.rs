//! Where PostgreSQL is, and how it is reached.

use std::fmt;
use std::path::{Path, PathBuf};
use std::str::FromStr;
use std::sync::Arc;

use tokio_postgres::config::{Host, SslMode};
use tokio_postgres_rustls::MakeRustlsConnect;
use tokio_rustls::rustls::RootCertStore;

use super::{IDLE_IN_TRANSACTION, PATIENCE};
use crate::transport::{self, TlsError};

const DEFAULT_PORT: u16 = 5432;

/// A PostgreSQL database, parsed from a URL such as `postgres://user:password@host/name?sslmode=require`.
///
/// It is shown without its password. TLS, if it is asked for, always checks the certificate and the name.
#[derive(Clone)]
pub struct Postgres {
    config: Box<tokio_postgres::Config>,
    authority: Option<PathBuf>,
}

/// Why a text is not the URL of a PostgreSQL database. It does not repeat the text, which may hold a password.
#[derive(Debug, thiserror::Error)]
#[error(
    "{0}; expected postgres://USER:PASSWORD@HOST:PORT/DATABASE, with any @ : / ? % in the password percent-encoded"
)]
pub struct PostgresUrlError(String);

impl FromStr for Postgres {
    type Err = PostgresUrlError;

    fn from_str(url: &str) -> Result<Postgres, PostgresUrlError> {
        let refuse = |problem: &str| Err(PostgresUrlError(problem.to_owned()));
        let Some(("postgres" | "postgresql", rest)) = url.trim().split_once("://") else {
            return refuse("the URL is not a PostgreSQL one");
        };
        // The driver would take the rest of such a password for the host, which errors name.
        if rest.matches('@').count() > 1 {
            return refuse("the URL has more than one @");
        }
        // The driver leaves the checks to us, and so has no word for them.
        let modes = ["sslmode=verify-full", "sslmode=verify-ca"];
        let url = modes.iter().fold(url.trim().to_owned(), |url, mode| url.replace(mode, "sslmode=require"));
        match url.parse::<tokio_postgres::Config>() {
            Ok(config) if config.get_hosts().is_empty() => refuse("the URL names no host"),
            Ok(config) if config.get_dbname().is_some_and(|name| name.contains('=')) => {
                refuse("the URL's options do not begin with ?")
            }
            Ok(config) => Ok(Postgres { config: Box::new(config), authority: None }),
            Err(error) => refuse(&super::driver::describe(&error)),
        }
    }
}

impl Postgres {
    /// Requires TLS, and trusts the certificates in this PEM file in place of the system's.
    #[must_use]
    pub fn trusting(self, authority: impl Into<PathBuf>) -> Postgres {
        Postgres { authority: Some(authority.into()), ..self }
    }

    /// The database's name.
    pub fn name(&self) -> &str {
        self.config.get_dbname().or(self.config.get_user()).unwrap_or_default()
    }

    pub(super) fn dialer(&self) -> Result<Dialer, TlsError> {
        let mut config = (*self.config).clone();
        let encrypted = self.authority.is_some() || config.get_ssl_mode() == SslMode::Require;
        let options = format!(
            "{} -c idle_in_transaction_session_timeout={} -c default_transaction_isolation=read\\ committed",
            config.get_options().unwrap_or_default(),
            IDLE_IN_TRANSACTION.as_millis()
        );
        config.options(options).connect_timeout(PATIENCE);
        config.ssl_mode(if encrypted { SslMode::Require } else { SslMode::Disable });
        if config.get_application_name().is_none() {
            config.application_name("xiangqi-server");
        }
        if !encrypted && config.get_hosts().iter().any(is_remote) {
            tracing::warn!("the link to PostgreSQL is not encrypted; add ?sslmode=require to its URL");
        }
        let roots = if encrypted { roots(self.authority.as_deref())? } else { RootCertStore::empty() };
        let tls = transport::client_tls().with_root_certificates(Arc::new(roots)).with_no_client_auth();
        Ok(Dialer { config, tls: MakeRustlsConnect::new(tls) })
    }
}

fn is_remote(host: &Host) -> bool {
    matches!(host, Host::Tcp(name) if name != "localhost" && !name.parse().is_ok_and(|ip: std::net::IpAddr| ip.is_loopback()))
}

fn roots(authority: Option<&Path>) -> Result<RootCertStore, TlsError> {
    let mut roots = RootCertStore::empty();
    roots.add_parsable_certificates(match authority {
        Some(file) => transport::read_certificates(file)?,
        None => rustls_native_certs::load_native_certs().certs,
    });
    Ok(roots)
}

#[derive(Clone)]
pub(super) struct Dialer {
    pub(super) config: tokio_postgres::Config,
    pub(super) tls: MakeRustlsConnect,
}

impl fmt::Display for Postgres {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let ports = self.config.get_ports();
        let hosts = self.config.get_hosts().iter().enumerate().map(|(index, host)| {
            let port = ports.get(index).or(ports.first()).unwrap_or(&DEFAULT_PORT);
            match host {
                Host::Tcp(name) if name.contains(':') => format!("[{name}]:{port}"),
                Host::Tcp(name) => format!("{name}:{port}"),
                #[cfg(unix)]
                Host::Unix(folder) => format!("{}:{port}", folder.display()),
            }
        });
        write!(f, "postgres://{}/{}", hosts.collect::<Vec<_>>().join(","), self.name())
    }
}

impl fmt::Debug for Postgres {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_password_is_never_shown() {
        let shown = |url: &str| {
            url.parse::<Postgres>().map_or_else(|error| error.to_string(), |it| format!("{it:?}"))
        };
        assert_eq!(shown("postgresql://mei:s3cret@db/games?sslmode=verify-full"), "postgres://db:5432/games");
        for url in [
            "postgres://mei:a@s3cret@db/games",
            "postgres://mei:a?b@s3cret@db/games",
            "postgres://mei@db/games&password=s3cret",
            "postgres://mei:s3cret@db:port/games",
            "mysql://mei:s3cret@db",
        ] {
            assert!(shown(url).contains("expected") && !shown(url).contains("s3cret"), "{}", shown(url));
        }
    }
}
