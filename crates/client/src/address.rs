//! Where a service listens, as people write it.

use std::fmt;
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr};
use std::str::FromStr;

use serde::{Deserialize, Serialize};

const DEFAULT_PORT: u16 = 50051;
const HTTPS_PORT: u16 = 443;

/// One server: `host`, `host:port`, `http://host:port` or, for TLS, `https://host:port`.
///
/// Spellings of one address are equal. The scheme is part of it, so what is kept for an `https://` address is
/// never sent in the clear. Without TLS, whose certificates tell them apart, `localhost` is `127.0.0.1`.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub struct ServerAddress {
    scheme: Scheme,
    host: String,
    port: u16,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
enum Scheme {
    Http,
    Https,
}

/// A text that is not a server's address.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error(
    "{text:?} is not a server address: {defect}. Write HOST, HOST:PORT or https://HOST:PORT, with commas between several."
)]
pub struct AddressError {
    pub(crate) text: String,
    pub(crate) defect: &'static str,
}

impl ServerAddress {
    /// Whether it is an `https://` address.
    pub fn uses_tls(&self) -> bool {
        self.scheme == Scheme::Https
    }

    /// Whether what is sent to it may cross a network unencrypted. A name is not looked up, so it counts as
    /// another computer's.
    pub fn is_exposed(&self) -> bool {
        let loopback = self.bare_host().parse::<IpAddr>().is_ok_and(|ip| ip.to_canonical().is_loopback());
        !self.uses_tls() && !loopback
    }

    pub(crate) fn authority(&self) -> String {
        format!("{}:{}", self.host, self.port)
    }

    /// The host, without the brackets of an IPv6 address.
    pub(crate) fn bare_host(&self) -> &str {
        self.host.trim_matches(['[', ']'])
    }
}

impl Default for ServerAddress {
    /// Where the service listens unless told otherwise: `127.0.0.1:50051`.
    fn default() -> Self {
        SocketAddr::from((Ipv4Addr::LOCALHOST, DEFAULT_PORT)).into()
    }
}

impl From<SocketAddr> for ServerAddress {
    fn from(address: SocketAddr) -> Self {
        let host = match address {
            SocketAddr::V4(address) => address.ip().to_string(),
            SocketAddr::V6(address) => format!("[{}]", address.ip()),
        };
        ServerAddress { scheme: Scheme::Http, host, port: address.port() }
    }
}

impl FromStr for ServerAddress {
    type Err = AddressError;

    fn from_str(text: &str) -> Result<Self, AddressError> {
        parse(&text.trim().to_ascii_lowercase())
            .map_err(|defect| AddressError { text: text.to_owned(), defect })
    }
}

fn parse(text: &str) -> Result<ServerAddress, &'static str> {
    let (scheme, authority) = match text.split_once("://") {
        None => (Scheme::Http, text),
        Some(("http", rest)) => (Scheme::Http, rest),
        Some(("https", rest)) => (Scheme::Https, rest),
        Some(_) => return Err("the scheme is neither http nor https"),
    };
    let authority = authority.strip_suffix('/').unwrap_or(authority);
    let (host, port) = match authority.rsplit_once(':') {
        Some((host, port)) if !authority.ends_with(']') && authority.parse::<Ipv6Addr>().is_err() => {
            let port = port.parse().ok().filter(|&port| port != 0);
            (host, port.ok_or("the port is not a number from 1 to 65535")?)
        }
        _ if scheme == Scheme::Https => (authority, HTTPS_PORT),
        _ => (authority, DEFAULT_PORT),
    };
    Ok(ServerAddress { scheme, host: canonical_host(host, scheme)?, port })
}

fn canonical_host(host: &str, scheme: Scheme) -> Result<String, &'static str> {
    let unbracketed = host.strip_prefix('[').and_then(|rest| rest.strip_suffix(']')).unwrap_or(host);
    if let Ok(ip) = unbracketed.parse::<Ipv6Addr>() {
        return Ok(format!("[{ip}]"));
    }
    match host {
        "" => Err("the host is missing"),
        "localhost" if scheme == Scheme::Http => Ok(Ipv4Addr::LOCALHOST.to_string()),
        // A resolver would read a lone number as an IP address, but it is far more likely a port.
        _ if host.chars().all(|c| c.is_ascii_digit()) => Err("the host is missing"),
        _ if host.chars().all(|c| c.is_ascii_alphanumeric() || "-._".contains(c)) => Ok(host.to_owned()),
        _ => Err("the host is not a name or an IP address"),
    }
}

impl fmt::Display for ServerAddress {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", if self.uses_tls() { "https://" } else { "" }, self.authority())
    }
}

impl From<ServerAddress> for String {
    fn from(address: ServerAddress) -> String {
        address.to_string()
    }
}

impl TryFrom<String> for ServerAddress {
    type Error = AddressError;

    fn try_from(text: String) -> Result<Self, AddressError> {
        text.parse()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::ServerList;

    #[test]
    fn spellings_have_one_canonical_form() {
        for (text, canonical) in [
            ("localhost", "127.0.0.1:50051"),
            ("HTTP://LocalHost:7/", "127.0.0.1:7"),
            (" Games.Example:80 ", "games.example:80"),
            ("::1", "[::1]:50051"),
            ("[0::1]", "[::1]:50051"),
            ("http://[::1]:9", "[::1]:9"),
            ("HTTPS://Games.Example/", "https://games.example:443"),
            ("https://localhost:7", "https://localhost:7"),
            ("https://[::1]", "https://[::1]:443"),
            ("a:1, b", "a:1,b:50051"),
            ("b,localhost,B:50051,127.0.0.1", "b:50051,127.0.0.1:50051"),
        ] {
            assert_eq!(text.parse::<ServerList>().unwrap().to_string(), canonical);
        }
    }

    #[test]
    fn only_plain_addresses_beyond_loopback_are_exposed() {
        let exposed = |text: &str| text.parse::<ServerAddress>().unwrap().is_exposed();
        for text in
            ["localhost", "127.8.9.1:7", "::1", "[::ffff:127.0.0.1]", "https://a", "https://192.0.2.1"]
        {
            assert!(!exposed(text), "{text}");
        }
        for text in
            ["a", "http://a:443", "192.0.2.1", "[2001:db8::1]", "127.0.0.1.example", "localhost.example"]
        {
            assert!(exposed(text), "{text}");
        }
    }

    #[test]
    fn bad_addresses_name_their_defect() {
        for (text, defect) in [
            ("", "host is missing"),
            ("a,", "\"a,\" is not a server address: a comma has no address beside it"),
            ("a,b:x", "\"b:x\" is not"),
            (":80", "host is missing"),
            ("50051", "host is missing"),
            ("a:0", "port"),
            ("a:65536", "port"),
            ("a:80/path", "port"),
            ("ftp://a", "scheme"),
            ("user@a", "not a name"),
            ("a b", "not a name"),
            ("[a]", "not a name"),
        ] {
            let error = text.parse::<ServerList>().unwrap_err().to_string();
            assert!(error.contains(defect), "{text}: {error}");
        }
    }
}
