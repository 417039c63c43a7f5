//! Who a client is on one server.

use std::fmt;

use serde::{Deserialize, Serialize};
use xiangqi_proto::{LoginResponse, Player};

use crate::PlayerId;

/// The secret that proves an identity. Debug output leaves it out.
#[derive(Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Token(pub(crate) String);

impl fmt::Debug for Token {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Token(..)")
    }
}

/// A login on one server.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Identity {
    /// The player.
    pub player: PlayerId,
    /// The name that the player last gave.
    pub nickname: String,
    /// The proof.
    pub token: Token,
}

impl From<LoginResponse> for Identity {
    fn from(response: LoginResponse) -> Self {
        let player = response.player.unwrap_or_default();
        Identity { player: player.id.into(), nickname: player.nickname, token: Token(response.token) }
    }
}

impl From<Identity> for LoginResponse {
    fn from(identity: Identity) -> Self {
        let player = Player { id: identity.player.0, nickname: identity.nickname, computer: false };
        LoginResponse { player: Some(player), token: identity.token.0 }
    }
}
