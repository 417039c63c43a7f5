//! The host's screen.

use std::time::Duration;

use slint::ComponentHandle;
use xiangqi_client::{Client, Identity, Password, PlayerName, Restriction};
use xiangqi_proto::{ErrorReason, Player, PlayerKind, SanctionedPlayer};

use super::{App, Page};
use crate::embedded::Embedded;
use crate::message::{Done, Message};
use crate::site::Site;
use crate::ui::{self, Order};
use crate::{dates, login, models, players};

/// Who gives an order.
struct Manager {
    /// May make a host's calls.
    host: Client,
    /// Whom the window plays as.
    me: Option<Identity>,
}

impl Manager {
    /// Away from any site, it is the window's own service that is managed. That takes no login.
    async fn at(site: Option<Site>, embedded: &Embedded) -> Result<Manager, Message> {
        let (player, host) = match site {
            Some(site) => (site.client.clone(), site.host.unwrap_or(site.client)),
            None => embedded.host(embedded.hosted_port().ok_or(ErrorReason::HostRequired)?).await?,
        };
        Ok(Manager { host, me: player.identity() })
    }
}

/// What an order has to say, beyond what the lists will show.
#[derive(Default)]
struct Report {
    message: Option<Message>,
    secret: Option<ui::Secret>,
}

impl Report {
    fn of(done: Done, player: Option<Player>, password: Option<String>) -> Report {
        let name = player.unwrap_or_default().nickname;
        let secret = password.map(|text| ui::Secret {
            text: text.into(),
            owner: name.as_str().into(),
            is_token: false,
        });
        Report { message: Some(Message::Done(done, name)), secret }
    }
}

impl App {
    pub(super) fn open_management(&mut self) {
        self.manage(|_| async { Ok(Report::default()) });
    }

    pub(super) fn give_order(&mut self, order: Order, subject: &str, password: &str) {
        let form = self.window.global::<ui::ManageModel>();
        let duration =
            u64::try_from(form.get_hours()).ok().filter(|&hours| hours > 0).map(Duration::from_hours);
        let terms = Restriction::Impose { duration, reason: form.get_reason().trim().to_owned() };
        let (subject, password) = (subject.trim().to_owned(), login::typed_password(password));
        self.manage(move |manager| carry_out(manager, order, subject, terms, password));
    }

    pub(super) fn clear_report(&mut self) {
        self.window.global::<ui::ManageModel>().set_secret(ui::Secret::default());
        self.message = None;
    }

    /// Does something as the host, and then shows how things stand.
    fn manage<F>(&mut self, work: impl FnOnce(Manager) -> F + Send + 'static)
    where
        F: Future<Output = Result<Report, Message>> + Send + 'static,
    {
        let (site, embedded) = (self.site().cloned(), self.embedded.clone());
        if site.is_none() {
            // No lobby keeps them up to date.
            self.window.global::<ui::LobbyModel>().set_rooms(Default::default());
        }
        let work = async move {
            let manager = Manager::at(site, &embedded).await?;
            let as_guest = manager.me.as_ref().is_some_and(|me| me.kind == PlayerKind::Guest);
            let (host, report) = (manager.host.clone(), work(manager).await?);
            Ok((
                report,
                as_guest,
                tokio::try_join!(host.sanctions(), host.service_tokens(), host.admission())?,
            ))
        };
        self.request(work, |app, (report, as_guest, (sanctioned, tokens, admission))| {
            let shown = app.window.global::<ui::ManageModel>();
            shown.set_sanctions(models::updated(shown.get_sanctions(), sanctioned.iter().flat_map(rows)));
            shown.set_tokens(models::updated(shown.get_tokens(), tokens.iter().map(players::token)));
            shown.set_guests(admission.guests);
            shown.set_registration(admission.registration);
            shown.set_publish(admission.publish);
            shown.set_secret(report.secret.unwrap_or_default());
            shown.set_as_guest(as_guest);
            app.open(Page::Manage);
            app.message = report.message;
            Ok(())
        });
    }
}

async fn carry_out(
    Manager { host, me }: Manager,
    order: Order,
    subject: String,
    terms: Restriction,
    password: Option<Password>,
) -> Result<Report, Message> {
    let player = PlayerName::from(subject.as_str());
    match order {
        Order::Mute => drop(host.mute(&player, terms, None).await?),
        Order::Unmute => drop(host.mute(&player, Restriction::Lift, None).await?),
        Order::Ban => {
            // The service cannot tell, as the host token is not the window's player.
            let named = host.player(Some(&player)).await?.player.unwrap_or_default();
            if me.is_some_and(|me| me.player == (&named).into()) {
                return Err(Message::SelfBan);
            }
            host.ban(&player, terms, None).await?;
        }
        Order::Unban => drop(host.ban(&player, Restriction::Lift, None).await?),
        Order::RevokeToken => host.revoke_token(&subject.into(), None).await?,
        Order::AdmitGuests | Order::RefuseGuests => {
            host.set_admission(Some(order == Order::AdmitGuests), None, None, None).await?;
        }
        Order::OpenRegistration | Order::CloseRegistration => {
            host.set_admission(None, Some(order == Order::OpenRegistration), None, None).await?;
        }
        Order::Publish | Order::Unpublish => {
            host.set_admission(None, None, Some(order == Order::Publish), None).await?;
        }
        Order::ResetPassword => {
            let reset = host.reset_password(&player, password.as_ref()).await?;
            let made_up = password.is_none().then_some(reset.password);
            return Ok(Report::of(Done::PasswordReset, reset.player, made_up));
        }
        Order::Register | Order::RegisterBot => {
            // The service makes a password up only in a reset, so one that nobody knows stands in until then.
            let first = password.clone().unwrap_or_else(|| rand::random::<u128>().to_string().into());
            let account = host.register_other(&subject, &first, order == Order::RegisterBot).await?;
            let made_up = match password {
                Some(_) => None,
                None => Some(host.reset_password(&account.id.as_str().into(), None).await?.password),
            };
            return Ok(Report::of(Done::Registered, Some(account), made_up));
        }
        Order::Appoint | Order::Dismiss => {
            let account = host.appoint_host(&player, order == Order::Appoint, None).await?;
            let done = if order == Order::Appoint { Done::Appointed } else { Done::Dismissed };
            return Ok(Report::of(done, Some(account), None));
        }
        Order::CloseRoom => {
            host.close_room(&subject.clone().into(), None).await?;
            return Ok(Report { message: Some(Message::Done(Done::Closed, subject)), secret: None });
        }
        Order::IssueToken => {
            let text = host.issue_service_token(&subject, None).await?.token.into();
            let secret = ui::Secret { text, owner: subject.into(), is_token: true };
            return Ok(Report { message: None, secret: Some(secret) });
        }
    }
    Ok(Report::default())
}

fn rows(SanctionedPlayer { player, mute, ban }: &SanctionedPlayer) -> impl Iterator<Item = ui::SanctionRow> {
    [(true, ban), (false, mute)].into_iter().filter_map(|(ban, sanction)| {
        sanction.as_ref().map(|sanction| ui::SanctionRow {
            player: players::view(player.as_ref()),
            ban,
            reason: sanction.reason.as_str().into(),
            until: dates::moment(sanction.expire_time),
        })
    })
}
