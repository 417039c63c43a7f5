//! Which saved login a list of addresses may use.

use serde::{Deserialize, Serialize};

use crate::{Identity, OfferId, RoomId, ServerAddress, ServerList};

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub(super) struct Login {
    /// The addresses that it was made with.
    servers: ServerList,
    #[serde(flatten)]
    pub(super) identity: Identity,
    /// Oldest first.
    #[serde(default)]
    pub(super) shown_offers: Vec<(RoomId, OfferId)>,
}

/// Oldest first.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Logins(Vec<Login>);

impl Login {
    fn is_for_exactly(&self, servers: &ServerList) -> bool {
        self.servers.covers(servers) && servers.covers(&self.servers)
    }

    /// Whether `servers` names all of its addresses, and would not take a token out of TLS.
    fn extends_to(&self, servers: &ServerList) -> bool {
        let all_tls = |list: &ServerList| list.iter().all(ServerAddress::uses_tls);
        servers.covers(&self.servers) && (all_tls(servers) || !all_tls(&self.servers))
    }
}

impl Logins {
    pub(super) fn get(&self, servers: &ServerList) -> Option<&Login> {
        self.position(servers).map(|index| &self.0[index])
    }

    pub(super) fn get_mut(&mut self, servers: &ServerList) -> Option<&mut Login> {
        self.position(servers).map(|index| &mut self.0[index])
    }

    pub(super) fn remove(&mut self, servers: &ServerList) {
        if let Some(index) = self.position(servers) {
            self.0.remove(index);
        }
    }

    /// Takes the place of the login for exactly these addresses. The same player's login for more or fewer of
    /// them is carried on, with its addresses. Any other stays, as it may be the only way back to a guest.
    pub(super) fn insert(&mut self, servers: &ServerList, identity: Identity) {
        let mut new = Login { servers: servers.clone(), identity, shown_offers: Vec::new() };
        self.0.retain_mut(|old| {
            let carried_on = old.identity.player == new.identity.player
                && (old.servers.covers(servers) || old.extends_to(servers));
            if carried_on {
                new.servers.add(old.servers.iter());
                new.shown_offers.append(&mut old.shown_offers);
            }
            !carried_on && !old.is_for_exactly(servers)
        });
        self.0.push(new);
    }

    fn position(&self, servers: &ServerList) -> Option<usize> {
        let newest = |fits: &dyn Fn(&Login) -> bool| self.0.iter().rposition(fits);
        let extended = || {
            let index = newest(&|login| login.extends_to(servers))?;
            // Another player's login among these addresses suggests another service.
            let is_rival = |other: &Login| {
                other.identity.player != self.0[index].identity.player
                    && other.servers.iter().any(|address| servers.iter().any(|named| named == address))
            };
            (!self.0.iter().any(is_rival)).then_some(index)
        };
        newest(&|login| login.is_for_exactly(servers))
            .or_else(|| newest(&|login| login.servers.covers(servers)))
            .or_else(extended)
    }
}

#[cfg(test)]
mod tests {
    use xiangqi_proto::{LoginResponse, Player};

    use super::*;

    /// Logs in to each list as that player, in order, and tells whose login `asked` gets.
    fn found(made: &[(&str, &str)], asked: &str) -> Option<String> {
        let mut logins = Logins::default();
        for &(servers, id) in made {
            let player = Some(Player { id: id.to_owned(), ..Player::default() });
            logins.insert(&servers.parse().unwrap(), LoginResponse { player, ..Default::default() }.into());
        }
        logins.get(&asked.parse().unwrap()).map(|login| login.identity.player.0.clone())
    }

    #[test]
    fn a_login_holds_for_its_addresses_in_any_order_and_for_fewer_or_more() {
        for asked in ["a,b", "b,a", "b", "c,b,a"] {
            assert_eq!(found(&[("a,b", "ada")], asked).unwrap(), "ada", "{asked}");
        }
        assert_eq!(found(&[("a,b", "ada"), ("a", "ada")], "b").unwrap(), "ada");
        assert_eq!(found(&[("a,b", "ada"), ("a,b,c", "ada")], "b,c").unwrap(), "ada");
    }

    #[test]
    fn a_shared_address_does_not_carry_a_token_to_another_service() {
        assert_eq!(found(&[("a,b", "ada")], "b,c"), None);
        assert_eq!(found(&[("a", "ada"), ("b", "bo")], "a,b"), None);
        assert_eq!(found(&[("a", "ada"), ("b,c", "bo")], "a,b"), None);
        assert_eq!(found(&[("https://a", "ada")], "https://a,b"), None);
    }

    #[test]
    fn a_login_for_another_list_loses_no_guest() {
        let made = [("a,b", "ada"), ("b,c", "bo"), ("a", "cy")];
        assert_eq!(
            ["a,b", "c", "b", "a"].map(|asked| found(&made, asked).unwrap()),
            ["ada", "bo", "bo", "cy"]
        );
    }
}
