//! `xiangqi register`, `login` and `logout`: the commands that change the profile's login.

use xiangqi_client::Identity;
use xiangqi_proto::{ErrorReason, LoginResponse, LogoutResponse, PlayerKind};

use crate::args::{NewAccount, PasswordSource};
use crate::context::Context;
use crate::failure::{Failure, Result};
use crate::output;
use crate::show::people;

pub(super) async fn register(context: &Context, NewAccount { name, source, bot }: NewAccount) -> Result {
    expect_profile(context)?;
    let earlier = guest(context);
    let identity = context.client.register(&name, &source.new_one()?, bot).await?;
    match earlier {
        Some(guest) if guest.player == identity.player => {
            output::hint("The account has your games as a guest.")
        }
        Some(_) => {
            output::hint("Your login as a guest had lapsed, so the account does not have those games.")
        }
        None => {}
    }
    // A RegisterResponse has the same fields as a LoginResponse, and so the same JSON.
    keep(context, identity, "Registered on")
}

pub(super) async fn login(context: &Context, name: &str, source: PasswordSource) -> Result {
    expect_profile(context)?;
    if !source.password_stdin {
        match context.client.login(name).await {
            Err(error) if error.reason() == Some(ErrorReason::PasswordRequired) => output::hint(error),
            guest => return keep(context, guest?, "Logged in to"),
        }
    }
    // Said before the prompt, while there is time to think again.
    if let Some(Identity { nickname, .. }) = guest(context) {
        output::hint(format_args!(
            "The games of the guest {nickname} stay behind when this profile logs in to an account."
        ));
    }
    let identity = context.client.login_with_password(name, &source.existing("password")?).await?;
    keep(context, identity, "Logged in to")
}

/// Each server of a list has a login of its own.
pub(super) async fn logout(context: &Context) -> Result {
    expect_profile(context)?;
    for server in context.client.servers().iter() {
        let client = context.profile.client(Some(server.clone().into()))?;
        let Some(identity) = client.identity() else {
            output::hint(format_args!("This profile is not logged in to {server}."));
            continue;
        };
        client.logout().await?;
        context.profile.forget_login(server)?;
        context.print(&LogoutResponse {}, [format!("Logged out of {server}.")])?;
        if identity.kind == PlayerKind::Guest {
            output::hint("A guest cannot log in again: the next login makes a new player.");
        }
    }
    Ok(())
}

fn guest(context: &Context) -> Option<Identity> {
    context.client.identity().filter(|identity| identity.kind == PlayerKind::Guest)
}

fn keep(context: &Context, identity: Identity, done: &str) -> Result {
    let server = context.client.server();
    context.profile.save_login(server, &identity)?;
    let response = LoginResponse::from(identity);
    context.print(&response, [format!("{done} {server} as {}.", people::name(response.player.as_ref()))])
}

fn expect_profile(context: &Context) -> Result {
    if context.has_token_file {
        let sentence = "This changes the profile's login, so leave out --token-file and XIANGQI_TOKEN_FILE. \
                        A host makes an account for somebody else with `xiangqi host register`.";
        return Err(Failure::Usage(sentence.to_owned()));
    }
    Ok(())
}
