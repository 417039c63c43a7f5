//! The form that logs in to a server.

use slint::ComponentHandle;
use xiangqi_client::{Profile, ServerAddress, Trust};
use xiangqi_proto::{Admission, PlayerKind};

use super::{App, Page};
use crate::embedded::Port;
use crate::login::{self, Credentials};
use crate::message::Message;
use crate::site::{Door, Site};
use crate::{files, forms, ui};

/// What the form makes of an address as it is typed. Nothing is sent to it.
pub(super) fn describe_address(typed: &str, logins: &Profile) -> ui::AddressFacts {
    let Ok(servers) = forms::servers(typed) else { return ui::AddressFacts::default() };
    // A profile that cannot be read is reported when the form is submitted.
    let authority = logins.authority_file(&servers).ok().flatten();
    ui::AddressFacts {
        uses_tls: servers.iter().any(ServerAddress::uses_tls),
        exposed: servers.first_exposed().is_some(),
        ca_file: authority.unwrap_or_default().to_string_lossy().as_ref().into(),
    }
}

impl App {
    /// With a port, the form is for the server that this window hosts there.
    pub(super) fn open_connect(&mut self, own: Option<Port>) {
        self.show_forms();
        let form = self.window.global::<ui::ConnectModel>();
        form.set_own_server(own.is_some());
        form.set_ca_file(form.invoke_describe(form.get_address()).ca_file);
        form.set_guests(true);
        form.set_registration(true);
        form.set_logged_in_as("".into());
        self.open(Page::Connect(own));
        self.ask_admission();
    }

    /// Takes in the form as it stands.
    fn door(&mut self) -> Result<Door, Message> {
        self.memory.value.forms.take_connect(&self.window.global());
        if let Some(Page::Connect(Some(port))) = self.pages.last() {
            return Ok(Door::Own(*port));
        }
        let servers = self.memory.value.forms.address()?;
        let trust = match files::typed_path(&self.window.global::<ui::ConnectModel>().get_ca_file()) {
            Ok(file) if servers.iter().any(ServerAddress::uses_tls) => Trust::read_file(&file)?,
            _ => Trust::default(),
        };
        Ok(Door::Other(servers, Some(trust)))
    }

    /// Quietly: what is wrong with an address is told when the form is submitted.
    pub(super) fn ask_admission(&mut self) {
        let (Some(Page::Connect(_)), embedded) = (self.pages.last(), self.embedded.clone()) else { return };
        let Ok(door) = self.door() else { return };
        let ask = async move {
            let (client, _) = door.clients(&embedded).await.ok()?;
            // A token that has died would have the question refused.
            let admission = client.as_nobody().admission().await.ok()?;
            Some((admission, client.caller().await.ok().and(client.identity())))
        };
        self.admission_check = Some(self.worker.request(ask, |app, answer| {
            let (admission, me) =
                answer.unwrap_or((Admission { guests: true, registration: true, publish: false }, None));
            let is_guest = me.as_ref().is_some_and(|me| me.kind == PlayerKind::Guest);
            let form = app.window.global::<ui::ConnectModel>();
            form.set_guests(admission.guests || is_guest);
            form.set_registration(admission.registration);
            form.set_logged_in_as(me.filter(|_| !is_guest).map(|me| me.nickname).unwrap_or_default().into());
            if matches!(
                (form.get_entrance(), form.get_guests(), admission.registration || form.get_own_server()),
                (ui::Entrance::Guest, false, _) | (ui::Entrance::Register, _, false)
            ) {
                form.set_entrance(ui::Entrance::Password);
            }
        }));
    }

    pub(super) fn submit_connect(&mut self, password: &str, repeated: &str) -> Result<(), Message> {
        if self.request.is_some() {
            return Ok(());
        }
        let door = self.door()?;
        let name = self.memory.value.forms.nickname();
        let credentials = match self.window.global::<ui::ConnectModel>().get_entrance() {
            ui::Entrance::Guest => Credentials::Guest(name?),
            ui::Entrance::Password => {
                Credentials::Account(name.or(Err(Message::NoName))?, login::typed_password(password))
            }
            ui::Entrance::Register => Credentials::Register(
                name.or(Err(Message::NoName))?,
                login::new_password(password, repeated)?,
            ),
        };
        let entering = Site::enter(self.embedded.clone(), door, credentials);
        self.request(async { Ok(entering.await) }, |app, site| {
            let site = site.inspect_err(|trouble| {
                if trouble.calls_for_password() {
                    app.window.global::<ui::ConnectModel>().set_entrance(ui::Entrance::Password);
                }
                app.ask_admission();
            })?;
            app.enter_lobby(site);
            Ok(())
        });
        Ok(())
    }
}
