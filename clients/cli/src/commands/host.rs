//! `xiangqi host …`

use xiangqi_client::{RequestId, Restriction};
use xiangqi_proto::{
    AppointHostResponse, GetAdmissionResponse, ListSanctionsResponse, Player, RegisterResponse, Sanction,
    SanctionedPlayer,
};

use super::{account, change};
use crate::args::{HostCommand, NewAccount, ServiceTokenCommand, Subject, Switch};
use crate::context::Context;
use crate::failure::Result;
use crate::output;
use crate::show::{columns, people, words};

pub(super) async fn run(context: &Context, command: HostCommand) -> Result {
    let client = &context.client;
    match command {
        HostCommand::Mute(sentence) => mute(context, sentence.restriction(), sentence.subject).await,
        HostCommand::Unmute(subject) => mute(context, Restriction::Lift, subject).await,
        HostCommand::Ban(sentence) => ban(context, sentence.restriction(), sentence.subject).await,
        HostCommand::Unban(subject) => ban(context, Restriction::Lift, subject).await,
        HostCommand::Sanctions => sanctions(context).await,
        HostCommand::ResetPassword { player, source } => {
            source.warn_if_exposed(client.servers())?;
            let password = source.password_stdin.then(|| source.new_one()).transpose()?;
            let reset = client.reset_password(&player, password.as_ref()).await?;
            let name = people::name(reset.player.as_ref());
            output::hint(format_args!("{name} has a new password, and is logged out everywhere."));
            context.print(&reset, password.is_none().then_some(&reset.password))
        }
        HostCommand::Close(change) => {
            change::print(context, client.close_room(&change.room, change.retry.request_id).await?)
        }
        HostCommand::Tokens(command) => service_token(context, command).await,
        HostCommand::Appoint(subject) => appoint(context, subject, true).await,
        HostCommand::Dismiss(subject) => appoint(context, subject, false).await,
        HostCommand::Register(NewAccount { name, source, bot }) => {
            source.warn_if_exposed(client.servers())?;
            let player = Some(client.register_other(&name, &source.new_one()?, bot).await?);
            let done = format!("Registered {}.", people::name(player.as_ref()));
            context.print(&RegisterResponse { player, ..RegisterResponse::default() }, [done])
        }
        HostCommand::Admission { guests, registration, publish, retry } => {
            admission(context, [guests, registration, publish], retry.request_id).await
        }
    }
}

async fn mute(context: &Context, restriction: Restriction, Subject { player, retry }: Subject) -> Result {
    let muted = before_lifting(context, &restriction, |listed| listed.mute.is_some()).await?;
    let response = context.client.mute(&player, restriction, retry.request_id).await?;
    context.print(&response, [verdict(response.player.as_ref(), "muted", response.mute.as_ref(), &muted)])
}

async fn ban(context: &Context, restriction: Restriction, Subject { player, retry }: Subject) -> Result {
    let banned = before_lifting(context, &restriction, |listed| listed.ban.is_some()).await?;
    let response = context.client.ban(&player, restriction, retry.request_id).await?;
    context.print(&response, [verdict(response.player.as_ref(), "banned", response.ban.as_ref(), &banned)])
}

/// Who is under a sanction, since the answer to lifting it does not say whether there was one.
async fn before_lifting(
    context: &Context,
    restriction: &Restriction,
    applies: fn(&SanctionedPlayer) -> bool,
) -> Result<Vec<Player>> {
    if !matches!(restriction, Restriction::Lift) {
        return Ok(Vec::new());
    }
    Ok(context
        .client
        .sanctions()
        .await?
        .into_iter()
        .filter(applies)
        .filter_map(|listed| listed.player)
        .collect())
}

fn verdict(player: Option<&Player>, state: &str, sanction: Option<&Sanction>, before: &[Player]) -> String {
    let name = people::name(player);
    let was_listed = player.is_some_and(|player| before.iter().any(|listed| listed.id == player.id));
    match sanction {
        Some(sanction) => format!("{name} is {}.", people::sanction(state, sanction)),
        None if was_listed => format!("{name} is no longer {state}."),
        None => format!("{name} was not {state}, so nothing changed."),
    }
}

async fn sanctions(context: &Context) -> Result {
    let players = context.client.sanctions().await?;
    if players.is_empty() {
        output::hint("Nobody is muted or banned.");
    }
    let row = |SanctionedPlayer { player, mute, ban }: &SanctionedPlayer| {
        let states = [("banned", ban), ("muted", mute)].into_iter();
        let states = states.filter_map(|(state, sanction)| Some(people::sanction(state, sanction.as_ref()?)));
        let id = player.as_ref().map(|player| player.id.clone()).unwrap_or_default();
        [id, people::name(player.as_ref()), states.collect::<Vec<_>>().join("; ")]
    };
    let lines = columns::aligned(players.iter().map(row));
    context.print(&ListSanctionsResponse { players, next_page_token: String::new() }, lines)
}

async fn service_token(context: &Context, command: ServiceTokenCommand) -> Result {
    match command {
        ServiceTokenCommand::Issue { name, lifetime } => {
            let issued = context.client.issue_service_token(&name, lifetime).await?;
            context.print(&issued, [&issued.token])?;
            let info = issued.info.unwrap_or_default();
            let expiry = words::local_time(info.expire_time.unwrap_or_default());
            output::hint(format_args!("Token {} works until {expiry}. It cannot be shown again.", info.id));
            Ok(())
        }
        ServiceTokenCommand::List => account::print_tokens(context, context.client.service_tokens().await?),
        ServiceTokenCommand::Revoke(revocation) => account::revoke(context, revocation).await,
    }
}

async fn appoint(context: &Context, Subject { player, retry }: Subject, appointed: bool) -> Result {
    let player = Some(context.client.appoint_host(&player, appointed, retry.request_id).await?);
    let done = format!(
        "{} is {}a host.",
        people::name(player.as_ref()),
        if appointed { "now " } else { "no longer " }
    );
    context.print(&AppointHostResponse { player }, [done])
}

async fn admission(
    context: &Context,
    switches: [Option<Switch>; 3],
    request_id: Option<RequestId>,
) -> Result {
    let admission = match switches.map(|switch| switch.map(|switch| switch == Switch::On)) {
        [None, None, None] => context.client.admission().await?,
        [guests, registration, publish] => {
            context.client.set_admission(guests, registration, publish, request_id).await?
        }
    };
    let lines = [
        ("Guests", admission.guests),
        ("Registration", admission.registration),
        ("Publish", admission.publish),
    ]
    .map(|(what, is_on)| format!("{what}: {}", if is_on { "on" } else { "off" }));
    context.print(&GetAdmissionResponse { admission: Some(admission) }, lines)
}
