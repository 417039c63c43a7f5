//! Whose certificates a client believes.

use std::fs::File;
use std::io::{self, Read};
use std::path::{self, Path, PathBuf};
use std::sync::{Arc, OnceLock};

use rustls::RootCertStore;
use rustls::pki_types::CertificateDer;
use rustls::pki_types::pem::PemObject;

use crate::KnownServers;

/// Several times a bundle of every public authority, and little enough that an endless device does no harm.
const LONGEST_FILE: u64 = 4 << 20;

/// The authorities that may vouch for a server. By default, those that the system trusts.
///
/// A self-made key is accepted only by a client from a [`Profile`](crate::Profile), which can remember it,
/// and never once authorities have been chosen with [`read_file`](Self::read_file) or [`system`](Self::system).
#[derive(Clone, Debug, Default)]
pub struct Trust {
    authority: Option<Arc<PrivateAuthority>>,
    requires_authority: bool,
    known_servers: Option<KnownServers>,
}

#[derive(Debug)]
struct PrivateAuthority {
    file: PathBuf,
    roots: RootCertStore,
}

/// A file that gives no authority to trust.
#[derive(Debug, thiserror::Error)]
#[error("Cannot use the CA file {}: {defect}", path.display())]
#[non_exhaustive]
pub struct TrustError {
    /// Which.
    pub path: PathBuf,
    /// Why.
    pub defect: TrustDefect,
}

/// What is wrong with an authority's file.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum TrustDefect {
    /// It cannot be read.
    #[error(transparent)]
    Unreadable(#[from] io::Error),
    /// It is something else, such as a key.
    #[error(
        "it holds no certificate. It should be PEM text in ASCII or UTF-8, with a line -----BEGIN CERTIFICATE-----."
    )]
    NoCertificate,
    /// It was cut short or altered.
    #[error("a certificate in it is damaged.")]
    Damaged,
}

impl Trust {
    /// Trusts the certificates in a PEM file, and no others.
    pub fn read_file(path: &Path) -> Result<Trust, TrustError> {
        let read = || {
            let mut bytes = Vec::new();
            File::open(path)?.take(LONGEST_FILE).read_to_end(&mut bytes)?;
            Ok(PrivateAuthority { file: path::absolute(path)?, roots: roots_in(&bytes)? })
        };
        let authority = read().map_err(|defect| TrustError { path: path.to_owned(), defect })?;
        Ok(Trust { authority: Some(Arc::new(authority)), ..Trust::system() })
    }

    /// Trusts the system's authorities, and no self-made key.
    pub fn system() -> Trust {
        Trust { requires_authority: true, ..Trust::default() }
    }

    pub(crate) fn requires_authority(&self) -> bool {
        self.requires_authority
    }

    /// The absolute path that it was read from. `None` for the system's.
    pub fn file(&self) -> Option<&Path> {
        self.authority.as_ref().map(|authority| authority.file.as_path())
    }

    pub(crate) fn known_servers(&self) -> Option<&KnownServers> {
        self.known_servers.as_ref()
    }

    /// The same authorities, with `known_servers` unless it has its own.
    pub(crate) fn or_remembering(&self, known_servers: Option<&KnownServers>) -> Trust {
        Trust { known_servers: self.known_servers().or(known_servers).cloned(), ..self.clone() }
    }

    pub(crate) fn roots(&self) -> &RootCertStore {
        // Reading them all is slow, and a self-made key needs none.
        static SYSTEM: OnceLock<RootCertStore> = OnceLock::new();
        match &self.authority {
            Some(authority) => &authority.roots,
            None => SYSTEM.get_or_init(|| {
                let mut roots = RootCertStore::empty();
                roots.add_parsable_certificates(rustls_native_certs::load_native_certs().certs);
                roots
            }),
        }
    }
}

fn roots_in(pem: &[u8]) -> Result<RootCertStore, TrustDefect> {
    let mut roots = RootCertStore::empty();
    for certificate in CertificateDer::pem_slice_iter(pem.strip_prefix("\u{feff}".as_bytes()).unwrap_or(pem))
    {
        roots.add(certificate.map_err(|_| TrustDefect::Damaged)?).map_err(|_| TrustDefect::Damaged)?;
    }
    if roots.is_empty() { Err(TrustDefect::NoCertificate) } else { Ok(roots) }
}
