//! The requests that lead into a lobby or a room.

use slint::ComponentHandle;
use xiangqi_client::{NewRoom, RoomId};
use xiangqi_engine::Level;
use xiangqi_proto::ErrorReason;
use xiangqi_rules::Game;

use super::{App, Page, Place, Plan};
use crate::computer::Computer;
use crate::message::Message;
use crate::site::{Arrival, Site, Venue};
use crate::table::Table;
use crate::{forms, ui};

/// For a game that is resumed while the forms hold no nickname.
const DEFAULT_NICKNAME: &str = "Player";

impl App {
    /// Shows the screen as busy until `work` is done, and its failure as a message.
    pub(super) fn request<T: Send + 'static>(
        &mut self,
        work: impl Future<Output = Result<T, Message>> + Send + 'static,
        then: impl FnOnce(&mut App, T) -> Result<(), Message> + Send + 'static,
    ) {
        self.message = None;
        self.request = Some(self.worker.request(work, |app, outcome| {
            app.request = None;
            app.attempt(|app| then(app, outcome?));
        }));
    }

    /// A [request](Self::request) to the service that the player is at.
    pub(super) fn ask<T: Send + 'static, F>(
        &mut self,
        work: impl FnOnce(Site) -> F,
        then: impl FnOnce(&mut App, T) + Send + 'static,
    ) where
        F: Future<Output = Result<T, Message>> + Send + 'static,
    {
        let Some(site) = self.site().cloned() else { return };
        self.request(work(site), |app, answer| {
            then(app, answer);
            Ok(())
        });
    }

    pub(super) fn attempt(&mut self, action: impl FnOnce(&mut App) -> Result<(), Message>) {
        if let Err(trouble) = action(self) {
            self.message = Some(trouble);
        }
    }

    pub(super) fn travel(
        &mut self,
        journey: impl Future<Output = Result<Arrival, Message>> + Send + 'static,
    ) {
        self.request(journey, App::arrive);
    }

    pub(super) fn arrive(&mut self, arrival: Arrival) -> Result<(), Message> {
        let table = Table::new(arrival, &self.worker)?;
        self.window.global::<ui::GameModel>().set_draft("".into());
        self.go(Place::Table(Box::new(table)));
        // A diagnosis that is on its way is about another room.
        self.engine_check = None;
        self.diagnose_engine_at_table();
        Ok(())
    }

    /// Gets to a service as whoever the window is there. If that takes a password, the login form opens.
    fn reach(&mut self, venue: Venue, then: impl FnOnce(&mut App, Site) + Send + 'static) {
        let nickname = self.memory.value.forms.nickname().unwrap_or_else(|_| DEFAULT_NICKNAME.to_owned());
        let reaching = Site::reach(self.embedded.clone(), venue.clone(), nickname);
        self.request(async { Ok(reaching.await) }, move |app, site| {
            let site = site.inspect_err(|trouble| {
                if trouble.calls_for_password() {
                    app.ask_for_password(&venue);
                }
            })?;
            then(app, site);
            Ok(())
        });
    }

    fn ask_for_password(&mut self, venue: &Venue) {
        match venue {
            Venue::Local => return,
            Venue::Hosted(port) => self.open_connect(Some(*port)),
            Venue::Remote(address) => {
                self.memory.value.forms.remember_address(address);
                self.open_connect(None);
            }
        }
        self.window.global::<ui::ConnectModel>().set_entrance(ui::Entrance::Password);
    }

    pub(super) fn submit_setup(&mut self) -> Result<(), Message> {
        let (None, Some(Page::Setup(plan))) = (&self.request, self.pages.last()) else { return Ok(()) };
        let (plan, fields) = (plan.clone(), self.window.global::<ui::SetupModel>());
        self.memory.value.forms.take_setup(&fields);
        self.show_forms();
        let mut room = forms::room(&fields, self.start_fen.clone())?;
        if room.opponent.is_some() && fields.get_opponent() == self.challenged.name {
            // A guest's nickname may be another's too.
            room.opponent = Some(self.challenged.id.as_str().into());
        }
        if Computer::of_room(Some(room.settings)) == Some(Computer::External)
            && self.engine_is_unfit_for(forms::game(&fields))
        {
            room.settings.computer = Some(Computer::Level(Level::STRONGEST).into());
        }
        self.check_opponent(Computer::of_room(Some(room.settings)))?;
        let forms = &self.memory.value.forms;
        let venue = match plan {
            Plan::Computer | Plan::Local => Venue::Local,
            Plan::Host => {
                let port = forms.nickname().and(forms.port())?;
                // The service is about to move to that port, from under any game on show.
                self.place = Place::Home;
                Venue::Hosted(port)
            }
            Plan::At(site) => {
                self.travel(site.create(room));
                return Ok(());
            }
        };
        self.reach(venue, |app, site| app.open_first_room(site, room));
        Ok(())
    }

    /// A host who is a guest from before guests were turned off gets as far as this, and needs an account.
    fn open_first_room(&mut self, site: Site, room: NewRoom) {
        let venue = site.venue.clone();
        self.request(async { Ok(site.create(room).await) }, |app, arrival| match (arrival, venue) {
            (Err(trouble), Venue::Hosted(port)) if trouble.calls_for_password() => {
                app.open_connect(Some(port));
                app.window.global::<ui::ConnectModel>().set_entrance(ui::Entrance::Register);
                Ok(())
            }
            (Err(trouble), Venue::Local) if trouble.reason() == Some(ErrorReason::EngineUnavailable) => {
                let game = Game::new(forms::game(&app.window.global()), None)?;
                app.diagnose_engine(game, |app, cause| app.message = Some(cause));
                Err(trouble)
            }
            (arrival, _) => app.arrive(arrival?),
        });
    }

    /// While this computer hosts, its one service has no external engine.
    fn check_opponent(&self, computer: Option<Computer>) -> Result<(), Message> {
        match (computer, self.embedded.hosted_port()) {
            (Some(Computer::External), Some(_)) => Err(Message::EngineWhileHosting),
            _ => Ok(()),
        }
    }

    pub(super) fn enter_room(&mut self, id: &str, as_player: bool) {
        let (Place::Lobby(lobby), false) = (&self.place, id.trim().is_empty()) else { return };
        let (site, room) = (lobby.site.clone(), RoomId::from(id.to_owned()));
        if as_player { self.travel(site.join(room)) } else { self.travel(site.open(room)) }
    }

    pub(super) fn resume(&mut self, index: usize) -> Result<(), Message> {
        if let Some(bookmark) = self.memory.value.unfinished.get(index).cloned() {
            self.check_opponent(bookmark.computer.filter(|_| bookmark.venue == Venue::Local))?;
            self.reach(bookmark.venue, |app, site| app.travel(site.open(bookmark.room)));
        }
        Ok(())
    }

    pub(super) fn forget(&mut self, index: usize) {
        if index < self.memory.value.unfinished.len() {
            self.memory.value.unfinished.remove(index);
            self.save();
        }
    }

    pub(super) fn open_hosted_lobby(&mut self) {
        if let Some(port) = self.embedded.hosted_port() {
            self.reach(Venue::Hosted(port), App::enter_lobby);
        }
    }

    pub(super) fn stop_hosting(&mut self) {
        let embedded = self.embedded.clone();
        let stop = async move {
            embedded.stop().await;
            Ok(())
        };
        self.request(stop, |_, ()| Ok(()));
    }
}
