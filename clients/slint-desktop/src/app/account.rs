//! The account screen, and hiding a player's chat.

use slint::ComponentHandle;
use xiangqi_client::{PlayerName, TokenId};

use super::{App, Page, Place};
use crate::login::{self, Credentials};
use crate::message::{Done, Message};
use crate::site::Site;
use crate::{models, players, ui};

impl App {
    /// Makes a change, and then shows the account as it stands.
    fn change_account<F>(&mut self, change: impl FnOnce(Site) -> F)
    where
        F: Future<Output = Result<Option<Message>, Message>> + Send + 'static,
    {
        let work = |site: Site| {
            let change = change(site.clone());
            async move {
                let (report, client) = (change.await?, &site.client);
                Ok((
                    report,
                    site.me(),
                    tokio::try_join!(client.caller(), client.tokens(), client.admission())?,
                ))
            }
        };
        self.ask(work, |app, (report, me, (caller, tokens, admission))| {
            let shown = app.window.global::<ui::AccountModel>();
            shown.set_me(me);
            shown.set_own_server(app.site().is_some_and(|site| site.host.is_some()));
            shown.set_registration(admission.registration);
            shown.set_tokens(models::updated(shown.get_tokens(), tokens.iter().map(players::token)));
            let hidden = caller.hidden_players.iter().map(|player| players::view(Some(player)));
            shown.set_hidden(models::updated(shown.get_hidden(), hidden));
            app.open(Page::Account);
            app.message = report;
        });
    }

    pub(super) fn open_account(&mut self) {
        self.change_account(|_| async { Ok(None) });
    }

    pub(super) fn register(&mut self, name: &str, password: &str, repeated: &str) -> Result<(), Message> {
        let name = Some(name.trim().to_owned()).filter(|name| !name.is_empty()).ok_or(Message::NoName)?;
        let credentials = Credentials::Register(name, login::new_password(password, repeated)?);
        let embedded = self.embedded.clone();
        let work = |site: Site| async move {
            let me = credentials.present(&site.client, site.host.as_ref()).await?;
            site.remember(&embedded.profile, Some(&me))?;
            Ok(me.nickname)
        };
        self.ask(work, |app, name| {
            app.memory.value.forms.remember_account(&name);
            app.save();
            app.change_account(|_| async { Ok(Some(Message::Done(Done::Registered, name))) });
        });
        Ok(())
    }

    pub(super) fn change_password(&mut self, old: &str, new: &str, repeated: &str) -> Result<(), Message> {
        let old = login::typed_password(old).ok_or(Message::NoPassword)?;
        let new = login::new_password(new, repeated)?;
        self.change_account(|site| async move {
            site.client.change_password(&old, &new, None).await?;
            Ok(Some(Message::Done(Done::PasswordChanged, String::new())))
        });
        Ok(())
    }

    pub(super) fn revoke_token(&mut self, token: TokenId) {
        self.change_account(|site| async move {
            site.client.revoke_token(&token, None).await?;
            Ok(None)
        });
    }

    pub(super) fn show_chat(&mut self, player: PlayerName) {
        self.change_account(|site| async move {
            site.client.hide_chat(&player, false, None).await?;
            Ok(None)
        });
    }

    pub(super) fn log_out(&mut self) {
        let (Some(site), embedded) = (self.site().cloned(), self.embedded.clone()) else { return };
        // First, or the lobby's streams would report the token as revoked.
        self.go(Place::Home);
        let work = async move {
            // The window forgets the login even if the server cannot be told.
            site.remember(&embedded.profile, None)?;
            site.client.logout().await?;
            Ok(())
        };
        self.request(work, |app, ()| {
            app.message = Some(Message::Done(Done::LoggedOut, String::new()));
            Ok(())
        });
    }

    pub(super) fn hide_opponent(&mut self, hidden: bool) {
        let Place::Table(table) = &self.place else { return };
        let Some(opponent) = table.opponent() else { return };
        let name = PlayerName::from(opponent.id.as_str());
        self.ask(
            |site| async move { Ok(site.client.hide_chat(&name, hidden, None).await?) },
            move |app, player| app.at_table(|table| table.chat.hide((&player).into(), hidden)),
        );
    }
}
