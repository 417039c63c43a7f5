//! The service's certificate, which can be read again while it runs.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use tokio::sync::watch;
use tokio_rustls::TlsAcceptor;
use tokio_rustls::rustls::crypto::aws_lc_rs;
use tokio_rustls::rustls::pki_types::pem::{self, PemObject};
use tokio_rustls::rustls::pki_types::{CertificateDer, PrivateKeyDer};
use tokio_rustls::rustls::{self, ServerConfig};

use crate::config::TlsFiles;

/// Why a certificate or its key cannot be used.
#[derive(Debug, thiserror::Error)]
#[error("cannot use {} for TLS: {problem}", .path.display())]
pub struct TlsError {
    path: PathBuf,
    problem: String,
}

impl TlsError {
    fn new(path: &Path, problem: impl ToString) -> TlsError {
        TlsError { path: path.to_owned(), problem: problem.to_string() }
    }
}

pub(crate) struct Tls {
    files: TlsFiles,
    current: watch::Sender<Arc<ServerConfig>>,
}

impl Tls {
    pub(crate) fn read(files: TlsFiles) -> Result<Tls, TlsError> {
        Ok(Tls { current: watch::Sender::new(server_config(&files)?), files })
    }

    pub(crate) fn reload(&self) -> Result<(), TlsError> {
        self.current.send_replace(server_config(&self.files)?);
        Ok(())
    }

    pub(super) fn acceptor(&self) -> TlsAcceptor {
        self.current.borrow().clone().into()
    }
}

fn server_config(TlsFiles { cert, key }: &TlsFiles) -> Result<Arc<ServerConfig>, TlsError> {
    let chain = read_pem::<CertificateDer<'_>>(cert, "certificate")?;
    let secret = read_pem::<PrivateKeyDer<'_>>(key, "private key without a passphrase")?.swap_remove(0);
    let mut config = ServerConfig::builder_with_provider(Arc::new(aws_lc_rs::default_provider()))
        .with_safe_default_protocol_versions()
        .and_then(|builder| builder.with_no_client_auth().with_single_cert(chain, secret))
        .map_err(|error| match error {
            rustls::Error::InconsistentKeys(_) => TlsError::new(
                key,
                format!("it is not the key of the first certificate in {}", cert.display()),
            ),
            rustls::Error::InvalidCertificate(flaw) => {
                TlsError::new(cert, format!("its first certificate is not a valid X.509 v3 one ({flaw})"))
            }
            error => TlsError::new(key, error),
        })?;
    config.alpn_protocols = vec![b"h2".to_vec()];
    Ok(Arc::new(config))
}

/// At least one item.
fn read_pem<T: PemObject>(path: &Path, what: &str) -> Result<Vec<T>, TlsError> {
    let bytes = fs::read(path).map_err(|error| TlsError::new(path, error))?;
    let text = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&bytes);
    match T::pem_slice_iter(text).collect::<Result<Vec<T>, _>>() {
        Ok(items) if items.is_empty() => {
            Err(TlsError::new(path, format!("it holds no {what}, as PEM text in ASCII or UTF-8")))
        }
        Ok(items) => Ok(items),
        Err(pem::Error::MissingSectionEnd { .. }) => Err(TlsError::new(path, "it lacks an END line")),
        // The parser's own words may quote the key.
        Err(_) => Err(TlsError::new(path, "its PEM text is damaged, or needs a passphrase")),
    }
}
