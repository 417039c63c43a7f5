//! Where a service listens, as people write it.

use std::fmt;
use std::net::{Ipv4Addr, Ipv6Addr, SocketAddr};
use std::str::FromStr;

use serde::{Deserialize, Serialize};

const DEFAULT_PORT: u16 = 50051;

/// One server: `host`, `host:port` or `http://host:port`.
///
/// Spellings of one address are equal, and `localhost` is `127.0.0.1`.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub struct ServerAddress {
    host: String,
    port: u16,
}

/// Servers to try in turn, written with commas between them. It is never empty.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ServerList(Vec<ServerAddress>);

/// A text that is not a server's address.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{text:?} is not a server address: {defect}. Write HOST, HOST:PORT or http://HOST:PORT.")]
pub struct AddressError {
    text: String,
    defect: &'static str,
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
        ServerAddress { host, port: address.port() }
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
    let authority = match text.split_once("://") {
        None => text,
        Some(("http", rest)) => rest,
        Some(_) => return Err("the only scheme is http"),
    };
    let authority = authority.strip_suffix('/').unwrap_or(authority);
    let (host, port) = match authority.rsplit_once(':') {
        Some((host, port)) if !authority.ends_with(']') && authority.parse::<Ipv6Addr>().is_err() => {
            let port = port.parse().ok().filter(|&port| port != 0);
            (host, port.ok_or("the port is not a number from 1 to 65535")?)
        }
        _ => (authority, DEFAULT_PORT),
    };
    Ok(ServerAddress { host: canonical_host(host)?, port })
}

fn canonical_host(host: &str) -> Result<String, &'static str> {
    let unbracketed = host.strip_prefix('[').and_then(|rest| rest.strip_suffix(']')).unwrap_or(host);
    if let Ok(ip) = unbracketed.parse::<Ipv6Addr>() {
        return Ok(format!("[{ip}]"));
    }
    match host {
        "" => Err("the host is missing"),
        "localhost" => Ok(Ipv4Addr::LOCALHOST.to_string()),
        // A resolver would read a lone number as an IP address, but it is far more likely a port.
        _ if host.chars().all(|c| c.is_ascii_digit()) => Err("the host is missing"),
        _ if host.chars().all(|c| c.is_ascii_alphanumeric() || "-._".contains(c)) => Ok(host.to_owned()),
        _ => Err("the host is not a name or an IP address"),
    }
}

impl fmt::Display for ServerAddress {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}", self.host, self.port)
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

impl ServerList {
    /// The servers, in the order given.
    pub fn iter(&self) -> impl Iterator<Item = &ServerAddress> {
        self.0.iter()
    }
}

impl Default for ServerList {
    fn default() -> Self {
        ServerAddress::default().into()
    }
}

impl From<ServerAddress> for ServerList {
    fn from(address: ServerAddress) -> Self {
        ServerList(vec![address])
    }
}

impl From<SocketAddr> for ServerList {
    fn from(address: SocketAddr) -> Self {
        ServerAddress::from(address).into()
    }
}

impl FromStr for ServerList {
    type Err = AddressError;

    fn from_str(text: &str) -> Result<Self, AddressError> {
        text.split(',').map(str::parse).collect::<Result<_, _>>().map(ServerList)
    }
}

impl fmt::Display for ServerList {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.iter().map(ToString::to_string).collect::<Vec<_>>().join(","))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn spellings_have_one_canonical_form() {
        for (text, canonical) in [
            ("localhost", "127.0.0.1:50051"),
            ("HTTP://LocalHost:7/", "127.0.0.1:7"),
            (" Games.Example:80 ", "games.example:80"),
            ("::1", "[::1]:50051"),
            ("[0::1]", "[::1]:50051"),
            ("http://[::1]:9", "[::1]:9"),
            ("a:1, b", "a:1,b:50051"),
        ] {
            assert_eq!(text.parse::<ServerList>().unwrap().to_string(), canonical);
        }
    }

    #[test]
    fn bad_addresses_name_their_defect() {
        for (text, defect) in [
            ("", "host is missing"),
            ("a,", "host is missing"),
            (":80", "host is missing"),
            ("50051", "host is missing"),
            ("a:0", "port"),
            ("a:65536", "port"),
            ("a:80/path", "port"),
            ("https://a", "scheme"),
            ("user@a", "not a name"),
            ("a b", "not a name"),
            ("[a]", "not a name"),
        ] {
            let error = text.parse::<ServerList>().unwrap_err().to_string();
            assert!(error.contains(defect), "{text}: {error}");
        }
    }
}
