//! The host's screen.

use std::time::Duration;

use slint::ComponentHandle;
use xiangqi_client::{Client, Error, Password, PlayerName, Restriction};
use xiangqi_proto::{Player, SanctionedPlayer};

use super::{App, Page};
use crate::message::{Done, Message};
use crate::site::Site;
use crate::ui::{self, Order};
use crate::{dates, login, models, players};

/// What an order has to say, beyond what the lists will show.
#[derive(Default)]
struct Report {
    message: Option<Message>,
    secret: Option<String>,
}

impl Report {
    fn of(done: Done, player: Option<Player>, secret: Option<String>) -> Report {
        Report { message: Some(Message::Done(done, player.unwrap_or_default().nickname)), secret }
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
        self.manage(|host| carry_out(host, order, subject, terms, password));
    }

    /// Does something as the host, and then shows how things stand.
    fn manage<F>(&mut self, work: impl FnOnce(Client) -> F)
    where
        F: Future<Output = Result<Report, Error>> + Send + 'static,
    {
        let work = |site: Site| {
            let host = site.host.unwrap_or(site.client);
            let work = work(host.clone());
            async move {
                let report = work.await?;
                Ok((report, tokio::try_join!(host.sanctions(), host.service_tokens(), host.admission())?))
            }
        };
        self.ask(work, |app, (report, (sanctioned, tokens, admission))| {
            let shown = app.window.global::<ui::ManageModel>();
            shown.set_sanctions(models::updated(shown.get_sanctions(), sanctioned.iter().flat_map(rows)));
            shown.set_tokens(models::updated(shown.get_tokens(), tokens.iter().map(players::token)));
            shown.set_guests(admission.guests);
            shown.set_registration(admission.registration);
            shown.set_secret(report.secret.unwrap_or_default().into());
            app.open(Page::Manage);
            app.message = report.message;
        });
    }
}

async fn carry_out(
    host: Client,
    order: Order,
    subject: String,
    terms: Restriction,
    password: Option<Password>,
) -> Result<Report, Error> {
    let player = PlayerName::from(subject.as_str());
    let made_up = password.is_none().then(login::made_up_password);
    let password = password.unwrap_or_else(|| made_up.clone().unwrap_or_default().into());
    match order {
        Order::Mute => drop(host.mute(&player, terms, None).await?),
        Order::Unmute => drop(host.mute(&player, Restriction::Lift, None).await?),
        Order::Ban => drop(host.ban(&player, terms, None).await?),
        Order::Unban => drop(host.ban(&player, Restriction::Lift, None).await?),
        Order::RevokeToken => host.revoke_token(&subject.into(), None).await?,
        Order::AdmitGuests | Order::RefuseGuests => {
            host.set_admission(Some(order == Order::AdmitGuests), None, None).await?;
        }
        Order::OpenRegistration | Order::CloseRegistration => {
            host.set_admission(None, Some(order == Order::OpenRegistration), None).await?;
        }
        Order::ResetPassword => {
            let reset = host.reset_password(&player, Some(&password)).await?;
            return Ok(Report::of(Done::PasswordReset, reset.player, made_up));
        }
        Order::Register | Order::RegisterBot => {
            let account = host.register_other(&subject, &password, order == Order::RegisterBot).await?;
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
            return Ok(Report {
                message: None,
                secret: Some(host.issue_service_token(&subject, None).await?.token),
            });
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
