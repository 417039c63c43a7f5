//! How to connect to an address, and what can go wrong with TLS there.

use std::error::Error;
use std::time::Duration;
use std::{io, iter};

use rustls::CertificateError;
use tonic::transport::{ClientTlsConfig, Endpoint};

use crate::error::root_cause;
use crate::{ServerAddress, Trust};

/// A reason not to talk to a server, which trying again will not change.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum TlsFault {
    /// No trusted authority issued the certificate.
    #[error("its certificate is not from an authority that is trusted here.")]
    UnknownIssuer,
    /// The certificate does not cover the address's host.
    #[error("its certificate is for another name. Use the name that it was issued for.")]
    WrongName,
    /// The certificate's time is over.
    #[error("its certificate has expired, or this computer's date is wrong.")]
    Expired,
    /// The certificate's time has not begun.
    #[error("its certificate is not valid yet, or this computer's date is wrong.")]
    NotYetValid,
    /// The address has `https://`, and the server does not use TLS.
    #[error("it does not use TLS. Check the port, or write the address without https://.")]
    PlainServer,
    /// The server uses TLS, and the address has no `https://`.
    #[error("it uses TLS. Write https:// before the address.")]
    TlsServer,
    /// Anything else, in the TLS library's words.
    #[error("TLS failed: {0}.")]
    Other(String),
}

impl ServerAddress {
    /// What tonic connects with. `trust` matters only to an `https://` address.
    ///
    /// With the system's roots this reads them all, so keep the endpoint for further connections.
    pub fn endpoint(&self, trust: &Trust) -> Result<Endpoint, TlsFault> {
        if self.uses_tls() {
            return self.tls_endpoint(trust.tls_config());
        }
        Endpoint::from_shared(format!("http://{self}")).map_err(|error| TlsFault::Other(root_cause(&error)))
    }

    /// Whether a handshake gets as far as a certificate. It trusts nobody, so nothing else is ever sent.
    pub(crate) async fn answers_tls(&self, within: Duration) -> bool {
        let Ok(endpoint) = self.tls_endpoint(ClientTlsConfig::new()) else { return false };
        let Ok(Err(error)) = tokio::time::timeout(within, endpoint.connect()).await else { return false };
        matches!(rustls_cause(&error), Some(rustls::Error::InvalidCertificate(_)))
    }

    fn tls_endpoint(&self, config: ClientTlsConfig) -> Result<Endpoint, TlsFault> {
        Endpoint::from_shared(format!("https://{}", self.authority()))
            .and_then(|endpoint| endpoint.tls_config(config.domain_name(self.bare_host())))
            .map_err(|error| TlsFault::Other(root_cause(&error)))
    }
}

impl TlsFault {
    /// The fault behind a failure to connect, unless it was the network's.
    pub fn behind(error: &tonic::transport::Error) -> Option<TlsFault> {
        use CertificateError as Certificate;
        Some(match rustls_cause(error)? {
            rustls::Error::InvalidCertificate(defect) => match defect {
                // The second is an authority that has only the name of a trusted one.
                Certificate::UnknownIssuer | Certificate::BadSignature => TlsFault::UnknownIssuer,
                Certificate::NotValidForName | Certificate::NotValidForNameContext { .. } => {
                    TlsFault::WrongName
                }
                Certificate::Expired | Certificate::ExpiredContext { .. } => TlsFault::Expired,
                Certificate::NotValidYet | Certificate::NotValidYetContext { .. } => TlsFault::NotYetValid,
                // rustls has no variant for this.
                Certificate::Other(cause) if cause.to_string() == "CaUsedAsEndEntity" => TlsFault::Other(
                    "the server shows a CA's certificate, and needs one that is not a CA's (CA:FALSE)"
                        .to_owned(),
                ),
                other => TlsFault::Other(format!("its certificate is not acceptable ({other})")),
            },
            rustls::Error::InvalidMessage(_) => TlsFault::PlainServer,
            other => TlsFault::Other(other.to_string()),
        })
    }
}

fn rustls_cause<'a>(error: &'a (dyn Error + 'static)) -> Option<&'a rustls::Error> {
    // An I/O error's `source` skips the error that it wraps.
    let inner = |error: &&'a (dyn Error + 'static)| match error.downcast_ref::<io::Error>() {
        Some(wrapper) => wrapper.get_ref().map(|inner| inner as &(dyn Error + 'static)),
        None => (*error).source(),
    };
    iter::successors(Some(error), inner).find_map(|error| error.downcast_ref())
}
