//! A private authority, and a server's certificate from it. The front ends' tests use this file too.

use std::fs;
use std::path::{Path, PathBuf};

use rcgen::{BasicConstraints, CertificateParams, CertifiedIssuer, DnType, IsCa, KeyPair};
use xiangqi_match::TlsFiles;

/// The client takes this for another computer's address, while the system connects it to loopback.
pub(crate) const REMOTE: &str = "0.0.0.0";

/// Writes the files into `folder`, and returns the authority's and the server's.
///
/// The server's certificate is for `localhost` and [`REMOTE`] alone, and lasts until `last_year`.
pub(crate) fn issue(folder: &Path, last_year: i32) -> (PathBuf, TlsFiles) {
    let mut authority = CertificateParams::default();
    authority.is_ca = IsCa::Ca(BasicConstraints::Unconstrained);
    authority.distinguished_name.push(DnType::CommonName, "A club");
    let authority = CertifiedIssuer::self_signed(authority, KeyPair::generate().unwrap()).unwrap();

    let (mut server, key) = (
        CertificateParams::new(["localhost", REMOTE].map(String::from)).unwrap(),
        KeyPair::generate().unwrap(),
    );
    server.not_after = rcgen::date_time_ymd(last_year, 12, 31);
    let server = server.signed_by(&key, &authority).unwrap();

    let write = |name: &str, pem: String| {
        fs::write(folder.join(name), pem).unwrap();
        folder.join(name)
    };
    let files =
        TlsFiles { cert: write("server.pem", server.pem()), key: write("server.key", key.serialize_pem()) };
    (write("ca.pem", authority.pem()), files)
}
