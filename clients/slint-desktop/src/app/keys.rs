//! The keys that servers make for themselves: showing one, and forgetting one that has changed.

use xiangqi_client::{Client, KnownKey};

use super::App;
use crate::embedded::Embedded;
use crate::message::{Done, Message};
use crate::site::Venue;

/// The self-made key that is remembered for a server that has answered. It is empty if there is none.
pub(super) fn fingerprint(client: &Client, embedded: &Embedded) -> Result<String, Message> {
    let logins = embedded.profile.logins();
    for server in client.servers().iter().filter(|server| server.uses_tls()) {
        if let Some(KnownKey::SelfSigned(key)) = logins.known_servers().get(server)? {
            return Ok(key.to_string());
        }
    }
    Ok(String::new())
}

impl App {
    /// An address is held to the key of the others in its list, so theirs are forgotten with it.
    pub(super) fn forget_key(&mut self) -> Result<(), Message> {
        let Some(Message::Tls(changed, _)) = &self.message else { return Ok(()) };
        let memory = &self.memory.value;
        let venues =
            memory.unfinished.iter().map(|game| &game.venue).chain(self.site().map(|site| &site.venue));
        let lists = venues
            .filter_map(|venue| if let Venue::Remote(servers) = venue { Some(servers.clone()) } else { None })
            .chain(memory.forms.address().ok())
            .filter(|list| list.iter().any(|server| server == changed));
        let logins = self.embedded.profile.logins();
        logins.known_servers().forget(changed)?;
        for list in lists {
            list.iter().try_for_each(|server| logins.known_servers().forget(server).map(drop))?;
        }
        self.message = Some(Message::Done(Done::KeyForgotten, String::new()));
        self.ask_admission();
        Ok(())
    }
}
