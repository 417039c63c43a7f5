//! Logging in and out, registering, and what a player can change about themselves.

use std::net::IpAddr;
use std::sync::MutexGuard;

use super::throttle::Throttle;
use super::{Club, Password};
use crate::hub::{Error, request};
use crate::ids::{Digest, PlayerId, Token, TokenId};
use crate::members::{Caller, Credentials, Denial, PasswordHash, TokenInfo};
use crate::room::{Player, PlayerKind};
use crate::store::Change;
use crate::text::{Nickname, RequestId};
use crate::time::{Span, Timestamp};

const MOST_HIDDEN: usize = 200;

/// Someone who asks for a token.
pub(crate) struct Applicant {
    pub(crate) name: Nickname,
    pub(crate) label: Option<Nickname>,
    pub(crate) address: IpAddr,
    /// The token that they hold already.
    pub(crate) known: Option<(Token, Caller)>,
}

pub(crate) struct Login {
    pub(crate) player: Player,
    pub(crate) token: Token,
    pub(crate) expires_at: Option<Timestamp>,
}

impl Applicant {
    /// A guest stays the same player, and the administrator is trusted. Anyone else adds a player to the disk.
    pub(crate) fn counts_as_new_player(&self) -> bool {
        self.guest().is_none() && !self.is_host()
    }

    fn is_host(&self) -> bool {
        self.known.as_ref().is_some_and(|(_, caller)| caller.member.host)
    }

    fn guest(&self) -> Option<&(Token, Caller)> {
        self.known.as_ref().filter(|(_, caller)| caller.member.player.kind == PlayerKind::Guest)
    }

    /// A guest stays the same player, and so keeps their games.
    fn as_player(&self, kind: PlayerKind) -> Player {
        let id = self.guest().map_or_else(PlayerId::random, |(_, caller)| caller.id().clone());
        Player::new(id, self.name.clone(), kind)
    }
}

impl Club {
    pub(crate) async fn login_as_guest(&self, applicant: Applicant) -> Result<Login, Error> {
        if let Some(account) = self.store.account_named(&applicant.name).await? {
            let own = applicant.known.filter(|(_, caller)| *caller.id() == account);
            let (token, caller) = own.ok_or(Denial::PasswordRequired(applicant.name))?;
            // Not renewed: only the password can keep an account logged in.
            return Ok(Login { player: caller.member.player, token, expires_at: caller.token.expires_at });
        }
        if !self.hub.admission().await?.guests {
            return Err(Denial::GuestsOff.into());
        }
        self.expect_free(&applicant.name).await?;
        let guest = applicant.as_player(PlayerKind::Guest);
        self.let_in(&applicant, guest.clone(), Change::Guest(guest)).await
    }

    pub(crate) async fn login(&self, applicant: Applicant, password: Password) -> Result<Login, Error> {
        let account = self.store.account_named(&applicant.name).await?.ok_or(Denial::PasswordWrong)?;
        let hash = self.prove(&account, password, applicant.address).await?;
        let member = self.store.member(account.clone(), self.now()).await?.ok_or(Denial::PasswordWrong)?;
        member.expect_not_banned(self.now())?;
        let applicant = Applicant { known: None, ..applicant };
        self.let_in(&applicant, member.player, Change::ExpectPassword(account, hash)).await
    }

    pub(crate) async fn register(
        &self,
        applicant: Applicant,
        password: Password,
        kind: PlayerKind,
        request_id: Option<RequestId>,
    ) -> Result<Login, Error> {
        let registration = request_id.map(|id| Digest::of(id.0.as_bytes()));
        if registration.is_some()
            && let Some(account) = self.store.account_named(&applicant.name).await?
            && self.store.credentials(account).await?.is_some_and(|first| first.registration == registration)
        {
            let name = applicant.name.clone();
            return match self.login(applicant, password).await {
                // Someone else chose the same name and request id.
                Err(Error::Denied(Denial::PasswordWrong)) => Err(Denial::NameTaken(name).into()),
                outcome => outcome,
            };
        }
        if !applicant.is_host() && !self.hub.admission().await?.registration {
            return Err(Denial::RegistrationOff.into());
        }
        self.expect_free(&applicant.name).await?;
        // A request names a player by id before it does by name.
        let as_id = PlayerId(applicant.name.folded().0.into());
        if as_id.is_computer()
            || as_id == PlayerId::local()
            || self.store.member(as_id, self.now()).await?.is_some()
        {
            return Err(Denial::NameTaken(applicant.name).into());
        }
        let credentials = Credentials { password: self.hasher.hash(password).await?, registration };
        let account = applicant.as_player(kind);
        match self.let_in(&applicant, account.clone(), Change::Account(account, credentials)).await {
            Err(Error::Overtaken) if registration.is_none() => Err(Denial::NameTaken(applicant.name).into()),
            outcome => outcome,
        }
    }

    pub(crate) async fn logout(&self, token: &Token) -> Result<(), Error> {
        if let Some(caller) = self.store.caller(token.digest(), self.now()).await? {
            self.change(None, |_| vec![Change::RevokeToken(caller.token.id)]).await?;
        }
        Ok(())
    }

    pub(crate) async fn change_password(
        &self,
        caller: &Caller,
        address: IpAddr,
        [old, new]: [Password; 2],
        request_id: Option<RequestId>,
    ) -> Result<(), Error> {
        caller.as_player()?;
        caller.member.expect_account()?;
        // A fingerprint is a fast hash, so the passwords stay out of it.
        let request = request(caller.id(), request_id, &"change_password");
        if self.hub.earlier_receipt(request.clone()).await?.is_some() {
            return match self.prove(caller.id(), new, address).await {
                Err(Error::Denied(Denial::PasswordWrong)) => Err(Error::RequestIdReused),
                outcome => outcome.map(drop),
            };
        }
        let (player, old) = (caller.id().clone(), self.prove(caller.id(), old, address).await?);
        let changes = vec![
            Change::ExpectPassword(player.clone(), old),
            Change::Password(player.clone(), self.hasher.hash(new).await?),
            Change::RevokeTokens { player, except: Some(caller.token.id.clone()) },
        ];
        self.change(request, |_| changes).await.map(drop)
    }

    pub(crate) async fn revoke_token(
        &self,
        caller: &Caller,
        id: TokenId,
        request_id: Option<RequestId>,
    ) -> Result<(), Error> {
        let request = request(caller.id(), request_id, &("revoke_token", &id));
        let mut revocable = self.store.tokens(caller.id().clone(), self.now()).await?;
        if caller.member.host {
            revocable.extend(self.store.service_tokens(self.now()).await?);
        }
        if revocable.iter().any(|token| token.id == id) {
            return self.change(request, |_| vec![Change::RevokeToken(id)]).await.map(drop);
        }
        Ok(self.hub.earlier_receipt(request).await?.map(drop).ok_or(Denial::TokenNotFound)?)
    }

    pub(crate) async fn hide_chat(
        &self,
        caller: &Caller,
        name: &Nickname,
        hidden: bool,
        request_id: Option<RequestId>,
    ) -> Result<Player, Error> {
        let (reader, sender) = (caller.as_player()?.id.clone(), self.find(name).await?.player);
        if reader == sender.id {
            return Err(Denial::SamePlayer { field: "player" }.into());
        }
        if hidden && caller.hidden.iter().filter(|other| other.id != sender.id).count() >= MOST_HIDDEN {
            return Err(Denial::TooManyHidden { limit: MOST_HIDDEN }.into());
        }
        let request = request(&reader, request_id, &("hide_chat", name, hidden));
        self.change(request, |_| vec![Change::HideChat { reader, sender: sender.id.clone(), hidden }])
            .await?;
        Ok(sender)
    }

    pub(crate) async fn local_login(&self) -> Result<Login, Error> {
        let player = Player::new(PlayerId::local(), Nickname::fit("Player"), PlayerKind::Account);
        let (token, _, issue) = self.new_token(&player.id, None, None);
        self.change(None, |_| vec![Change::Nameless { player: player.clone(), host: false }, issue]).await?;
        Ok(Login { player, token, expires_at: None })
    }

    async fn expect_free(&self, name: &Nickname) -> Result<(), Error> {
        match self.store.has_account_like(name).await? {
            true => Err(Denial::NameTaken(name.clone()).into()),
            false => Ok(()),
        }
    }

    /// Makes `change` together with a new token. A guest's token is renewed instead, so that a lost reply
    /// costs nothing and tokens do not pile up.
    async fn let_in(&self, applicant: &Applicant, player: Player, change: Change) -> Result<Login, Error> {
        let lifetime = Some(self.hub.access.token_lifetime.into());
        let (token, info, issue) = self.new_token(&player.id, applicant.label.clone(), lifetime);
        let (token, grant) = match applicant.guest() {
            Some((own, _)) => (own.clone(), Change::RenewToken(own.digest(), info.expires_at)),
            None => (token, issue),
        };
        self.change(None, |_| vec![change, grant]).await?;
        Ok(Login { player, token, expires_at: info.expires_at })
    }

    pub(super) fn new_token(
        &self,
        player: &PlayerId,
        label: Option<Nickname>,
        lifetime: Option<Span>,
    ) -> (Token, TokenInfo, Change) {
        let (token, issued_at) = (Token::random(), self.now());
        let expires_at = lifetime.map(|lifetime| issued_at + lifetime);
        let info = TokenInfo { id: TokenId::random(), label, issued_at, expires_at };
        let issue = Change::IssueToken(player.clone(), token.digest(), info.clone());
        (token, info, issue)
    }

    /// Returns the hash that the password fits.
    async fn prove(
        &self,
        account: &PlayerId,
        password: Password,
        from: IpAddr,
    ) -> Result<PasswordHash, Error> {
        self.throttle().check(account, from, self.now())?;
        let hash = self.store.credentials(account.clone()).await?.ok_or(Denial::PasswordWrong)?.password;
        let turn = self.hasher.turn().await?;
        self.throttle().attempt(account, from, self.now())?;
        if !turn.verify(password, hash.clone()).await? {
            return Err(Denial::PasswordWrong.into());
        }
        self.throttle().succeeded(account, from);
        Ok(hash)
    }

    pub(super) fn throttle(&self) -> MutexGuard<'_, Throttle> {
        crate::lock(&self.throttle)
    }
}
