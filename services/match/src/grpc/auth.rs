//! Who is calling.

use tonic::metadata::MetadataMap;
use xiangqi_proto::ErrorReason;

use super::Api;
use super::fault::Fault;
use crate::ids::Token;
use crate::room::Player;

impl Api {
    /// `None` if the call has no token. A wrong one is refused, so that it is not taken for a spectator's.
    pub(super) async fn viewer(&self, metadata: &MetadataMap) -> Result<Option<Player>, Fault> {
        let Some(header) = metadata.get("authorization") else { return Ok(None) };
        let invalid = |message| Fault::new(ErrorReason::TokenInvalid, message);
        let token = match header.to_str().ok().and_then(|header| header.split_once(' ')) {
            Some((scheme, token)) if scheme.eq_ignore_ascii_case("bearer") => Token(token.trim().to_owned()),
            _ => return Err(invalid("The authorization header must be \"Bearer\" and a token.")),
        };
        let player = self.hub.identify(&token).await?;
        player.map(Some).ok_or_else(|| invalid("This service did not issue that token. Log in again."))
    }

    pub(super) async fn player(&self, metadata: &MetadataMap) -> Result<Player, Fault> {
        let missing = "Log in first: this call needs a bearer token.";
        self.viewer(metadata).await?.ok_or_else(|| Fault::new(ErrorReason::TokenMissing, missing))
    }
}
