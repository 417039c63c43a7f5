//! The app's state, on the UI thread. Every callback changes it and then shows it afresh.

mod account;
mod advising;
mod archive;
mod confirm;
mod connecting;
mod editing;
mod engine;
mod entering;
mod input;
mod keys;
mod lobby;
mod managing;
mod navigation;
mod records;
mod render;
mod saving;
mod standings;
mod wiring;

use std::cell::RefCell;
use std::net::{IpAddr, SocketAddr};
use std::rc::Rc;
use std::sync::Arc;

use slint::ComponentHandle;
use xiangqi_client::{Error, Home, ProfileError};
use xiangqi_proto::ListLeadersResponse;
use xiangqi_rules::xiangqi::Setup;

use self::archive::Search;
use self::confirm::Confirmation;
use self::lobby::Lobby;
use crate::advice::{Adviser, Job, Opinion};
use crate::editor::Editor;
use crate::embedded::{Embedded, Port};
use crate::files::Draft;
use crate::language::Language;
use crate::line::Script;
use crate::message::Message;
use crate::replay::Replay;
use crate::saved::{Memory, Preferences, Saved};
use crate::site::Site;
use crate::sound::Cue;
use crate::table::{Effect, Table};
use crate::worker::{Task, Worker};
use crate::{fonts, ui};

/// What the app takes from the machine that it runs on.
pub struct Options {
    /// Where profiles and settings are kept.
    pub home: Home,
    /// The address that hosted games listen on.
    pub host_ip: IpAddr,
    /// The user's languages, the most preferred first.
    pub system_locales: Vec<String>,
    /// Plays a sound without waiting for it.
    pub sound: Box<dyn Fn(Cue)>,
}

/// Why the app cannot run.
#[derive(Debug, thiserror::Error)]
pub enum OpenError {
    /// There is no display, or a library for it is missing.
    #[error("Cannot open a window. The app needs a graphical display; in a terminal, use `xiangqi play`.")]
    Window(#[from] slint::PlatformError),
    /// There is nowhere to keep games.
    #[error(transparent)]
    Profile(#[from] ProfileError),
    /// The system refused a thread.
    #[error("Cannot start: {0}")]
    Worker(#[from] std::io::Error),
}

/// The running app. Dropping it stops the embedded service gracefully.
pub struct Desktop(Rc<RefCell<App>>);

impl Desktop {
    /// Claims a local profile and builds the window, which is not yet shown.
    ///
    /// # Errors
    ///
    /// If there is no display, or no folder to keep a profile in.
    pub fn open(options: Options) -> Result<Desktop, OpenError> {
        let app = Rc::new(RefCell::new(App::new(options)?));
        wiring::connect(&app);
        Ok(Desktop(app))
    }

    /// The window. It has news from the network only while the event loop runs, or `Shell.wake` is invoked.
    pub fn window(&self) -> ui::MainWindow {
        self.0.borrow().window.clone_strong()
    }
}

/// Where the player is.
enum Place {
    Home,
    Lobby(Box<Lobby>),
    Table(Box<Table>),
}

/// What lies over the place. A game between two people goes on beneath.
enum Page {
    Setup(Plan),
    /// With a port, it is to the window's own server.
    Connect(Option<Port>),
    Account,
    Profile,
    /// With the last page that was added to it.
    Leaders(ListLeadersResponse),
    Archive(Box<Search>),
    Manage,
    /// With the diagram that an earlier visit left.
    Editor(Box<Editor>, Option<Box<Setup>>),
    Open,
    Collection,
    Replay(Box<Replay>),
    Save(Box<Draft>),
    Confirm(Confirmation),
    Settings,
    Keys,
    About,
}

/// Where the room that is being set up will be.
#[derive(Clone)]
enum Plan {
    Computer,
    Local,
    Host,
    At(Box<Site>),
}

pub(crate) struct App {
    window: ui::MainWindow,
    place: Place,
    pages: Vec<Page>,
    message: Option<Message>,
    /// The request whose answer will change the place.
    request: Option<Task>,
    admission_check: Option<Task>,
    /// Whose profile led to the challenge that is being set up.
    challenged: ui::Occupant,
    /// For the next room. `None` is the standard position.
    start_fen: Option<String>,
    hosted_at: Vec<SocketAddr>,
    preferences: Saved<Preferences>,
    memory: Saved<Memory>,
    system_language: Language,
    sound: Box<dyn Fn(Cue)>,
    ticker: slint::Timer,
    /// The hint or analysis on show.
    opinion: Option<Opinion>,
    engine_check: Option<Job>,
    // These wait for their threads when dropped, so they come after everything that holds a job.
    adviser: Adviser,
    /// Apart from the adviser, so that analysis need not wait for a review.
    reviewer: Adviser,
    embedded: Arc<Embedded>,
    worker: Worker,
}

impl App {
    fn new(Options { home, host_ip, system_locales, sound }: Options) -> Result<App, OpenError> {
        let window = ui::MainWindow::new()?;
        fonts::prefer_embedded();
        let weak = window.as_weak();
        // This fails only when there is no event loop to wake.
        let wake =
            move || drop(weak.upgrade_in_event_loop(|window| window.global::<ui::Shell>().invoke_wake()));
        let profile = home.claim_local()?;
        let (preferences, bad_preferences) = Saved::<Preferences>::load(home.settings());
        let (memory, bad_memory) = Saved::<Memory>::load(profile.folder().clone());
        let mut app = App {
            window,
            place: Place::Home,
            pages: Vec::new(),
            message: bad_preferences.or(bad_memory).map(Message::from),
            request: None,
            admission_check: None,
            challenged: ui::Occupant::default(),
            start_fen: None,
            hosted_at: Vec::new(),
            preferences,
            memory,
            system_language: Language::of_system(&system_locales),
            sound,
            ticker: slint::Timer::default(),
            opinion: None,
            engine_check: None,
            adviser: Adviser::start("adviser")?,
            reviewer: Adviser::start("reviewer")?,
            embedded: Arc::new(Embedded::new(profile, host_ip)),
            worker: Worker::start(wake)?,
        };
        app.window.global::<ui::Shell>().set_version(env!("CARGO_PKG_VERSION").into());
        app.show_forms();
        app.show_preferences();
        app.announce_engine();
        Ok(app)
    }

    fn language(&self) -> Language {
        self.preferences.value.language.unwrap_or(self.system_language)
    }

    fn script(&self) -> Script {
        Script { notation: self.preferences.value.notation(self.language()), language: self.language() }
    }

    fn take_preferences(&mut self) {
        let language = self.language();
        self.preferences.value.take(&self.window.global(), language);
        self.show_preferences();
        self.save();
    }

    fn take_news(&mut self) {
        while let Some(action) = self.worker.next() {
            action(self);
        }
    }

    /// Does something at the table, if there is one, and then whatever that leads to.
    pub(crate) fn at_table(&mut self, action: impl FnOnce(&mut Table)) {
        let Place::Table(table) = &mut self.place else { return };
        action(table);
        let (site, orientation, effects) =
            (table.site.clone(), table.orientation(), std::mem::take(&mut table.effects));
        for effect in effects {
            let in_view = self.pages.is_empty();
            match effect {
                Effect::Sound(cue) if !self.preferences.value.muted => (self.sound)(cue),
                Effect::Fly(flight) if in_view => flight.start(&self.window.global(), orientation),
                Effect::Tell(message) if in_view => self.message = message,
                Effect::Unsaid(text) => {
                    let game = self.window.global::<ui::GameModel>();
                    game.set_draft(format!("{text} {}", game.get_draft()).trim_end().into());
                }
                Effect::Rematch(room) => self.travel(site.clone().open(room)),
                Effect::Leave => self.leave_table(),
                Effect::LeaveKeepingSeat => self.open_my_games(site.clone()),
                Effect::EngineFailed => self.diagnose_engine_at_table(),
                Effect::Sound(_) | Effect::Fly(_) | Effect::Tell(_) => {}
            }
        }
    }

    /// The service refused to go on with the lobby or the room.
    pub(crate) fn stream_ended(&mut self, error: Error) {
        let has_host_token = self.site().is_some_and(|site| site.host.is_some());
        if has_host_token && matches!(self.pages.last(), Some(Page::Manage)) {
            // It needs no login, and may be about to show the window's own new password.
            self.place = Place::Home;
        } else {
            self.go(Place::Home);
        }
        self.message = Some(error.into());
    }

    fn save(&mut self) {
        if let Err(error) = self.preferences.save().and(self.memory.save()) {
            self.message = Some(error.into());
        }
    }
}

impl Drop for App {
    fn drop(&mut self) {
        self.save();
        // With the table still open, so that a guest is not told that the host walked out.
        self.worker.shut_down(self.embedded.stop());
    }
}
