//! A named profile: a login for each server.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::path::PathBuf;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::ProfileError;
use super::files::Folder;
use crate::server::{Credential, Server};
use crate::{Client, Identity, OfferId, RoomId, ServerAddress, ServerList, Trust};

const FILE: &str = "profile.json";

/// Offers that are never answered would otherwise pile up for ever.
const ROOMS_REMEMBERED: usize = 256;

/// Logins that outlive a process. Any number of processes may use one profile at once.
#[derive(Clone, Debug)]
pub struct Profile {
    folder: Folder,
}

/// Marks that this process plays a profile's seat in a room, until it is dropped.
#[derive(Debug)]
pub struct SeatClaim {
    path: PathBuf,
    _lock: File,
}

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
struct Contents {
    default_server: Option<ServerAddress>,
    logins: BTreeMap<ServerAddress, Login>,
    /// The file of each server's private authority. It outlasts a login, to serve for the next.
    #[serde(default)]
    authorities: BTreeMap<ServerAddress, PathBuf>,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
struct Login {
    #[serde(flatten)]
    identity: Identity,
    /// Oldest first.
    #[serde(default)]
    shown_offers: Vec<(RoomId, OfferId)>,
}

impl Profile {
    pub(super) fn new(folder: PathBuf) -> Self {
        Profile { folder: Folder(folder) }
    }

    /// A client that has this profile's login and authority for each server. With no `servers`, it uses the last one that the
    /// profile logged in to, or else the default address.
    pub fn client(&self, servers: Option<ServerList>) -> Result<Client, ProfileError> {
        self.client_trusting(servers, None)
    }

    /// As [`client`](Self::client). A `trust` takes the place of the authorities that are remembered.
    pub fn client_trusting(
        &self,
        servers: Option<ServerList>,
        trust: Option<&Trust>,
    ) -> Result<Client, ProfileError> {
        let Contents { default_server, logins, authorities } = self.folder.read_secret(FILE)?;
        let servers = servers.unwrap_or_else(|| default_server.unwrap_or_default().into());
        let server = |address: &ServerAddress| {
            let trust = match (trust, authorities.get(address)) {
                (None, Some(file)) => Trust::read_file(file)?,
                (given, _) => given.cloned().unwrap_or_default(),
            };
            let login = logins.get(address).map(|login| Credential::Identity(login.identity.clone()));
            Ok(Arc::new(Server::new(address.clone(), trust, login)))
        };
        Ok(Client::of_servers(servers.iter().map(server).collect::<Result<_, ProfileError>>()?, servers))
    }

    /// Remembers whom to believe about a server.
    pub fn save_trust(&self, server: &ServerAddress, trust: &Trust) -> Result<(), ProfileError> {
        self.update(|contents| match trust.file().filter(|_| server.uses_tls()) {
            Some(file) => drop(contents.authorities.insert(server.clone(), file.to_owned())),
            None => drop(contents.authorities.remove(server)),
        })
    }

    /// The file of the private authority that is remembered for a server.
    pub fn authority_file(&self, server: &ServerAddress) -> Result<Option<PathBuf>, ProfileError> {
        Ok(self.folder.read_secret::<Contents>(FILE)?.authorities.remove(server))
    }

    /// Keeps what [`Client::login`] returned, and makes its server the profile's default.
    pub fn save_login(&self, server: &ServerAddress, identity: &Identity) -> Result<(), ProfileError> {
        self.update(|contents| {
            let earlier = contents.logins.remove(server).filter(|old| old.identity.player == identity.player);
            let shown_offers = earlier.map(|login| login.shown_offers).unwrap_or_default();
            contents.logins.insert(server.clone(), Login { identity: identity.clone(), shown_offers });
            contents.default_server = Some(server.clone());
        })
    }

    /// Drops the login on a server, as after [`Client::logout`].
    pub fn forget_login(&self, server: &ServerAddress) -> Result<(), ProfileError> {
        self.update(|contents| drop(contents.logins.remove(server)))
    }

    /// The offer that this profile was last shown in a room, unless it has been answered.
    pub fn shown_offer(
        &self,
        server: &ServerAddress,
        room: &RoomId,
    ) -> Result<Option<OfferId>, ProfileError> {
        let contents: Contents = self.folder.read_secret(FILE)?;
        let shown = contents.logins.get(server).map_or(&[][..], |login| &login.shown_offers);
        Ok(shown.iter().find(|(shown_in, _)| shown_in == room).map(|&(_, offer)| offer))
    }

    /// Records that an offer was shown. With no login on the server there is nobody to answer it, and no record.
    pub fn record_shown_offer(
        &self,
        server: &ServerAddress,
        room: &RoomId,
        offer: OfferId,
    ) -> Result<(), ProfileError> {
        self.update_shown_offers(server, |shown| {
            shown.retain(|(shown_in, _)| shown_in != room);
            shown.push((room.clone(), offer));
            shown.drain(..shown.len().saturating_sub(ROOMS_REMEMBERED));
        })
    }

    /// Clears the record of a room once an offer is answered, unless a later offer has been shown since.
    pub fn record_answered_offer(
        &self,
        server: &ServerAddress,
        room: &RoomId,
        answered: OfferId,
    ) -> Result<(), ProfileError> {
        self.update_shown_offers(server, |shown| {
            shown.retain(|(shown_in, offer)| shown_in != room || *offer > answered);
        })
    }

    /// Claims this profile's seat in a room, unless another process is playing it.
    pub fn claim_seat(&self, room: &RoomId) -> Result<Option<SeatClaim>, ProfileError> {
        let safe_id: String = room.0.chars().filter(char::is_ascii_alphanumeric).take(64).collect();
        let name = format!("seat-{safe_id}.lock");
        Ok(self.folder.try_lock(&name)?.map(|lock| SeatClaim { path: self.folder.0.join(name), _lock: lock }))
    }

    fn update_shown_offers(
        &self,
        server: &ServerAddress,
        change: impl FnOnce(&mut Vec<(RoomId, OfferId)>),
    ) -> Result<(), ProfileError> {
        if !self.folder.read_secret::<Contents>(FILE)?.logins.contains_key(server) {
            return Ok(());
        }
        self.update(|contents| {
            if let Some(login) = contents.logins.get_mut(server) {
                change(&mut login.shown_offers);
            }
        })
    }

    fn update(&self, change: impl FnOnce(&mut Contents)) -> Result<(), ProfileError> {
        let _lock = self.folder.lock("profile.lock")?;
        let before: Contents = self.folder.read_secret(FILE)?;
        let mut after = before.clone();
        change(&mut after);
        if after == before { Ok(()) } else { self.folder.write(FILE, &after) }
    }
}

impl Drop for SeatClaim {
    fn drop(&mut self) {
        // Only tidiness: it is the lock that counts, not the file.
        let _ = fs::remove_file(&self.path);
    }
}
