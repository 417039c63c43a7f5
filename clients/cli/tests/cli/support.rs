//! Runs the command with a home and a service of its own.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::SocketAddr;
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use serde_json::Value;
use tempfile::TempDir;
use tokio::runtime::Runtime;
use xiangqi_match::{Config, Server};

/// Red mates with the last of these.
pub(crate) const QUICK_MATE: [&str; 7] = ["h2e2", "b7e7", "e2e6", "e7e3", "b2b4", "a9a8", "b4e4"];

pub(crate) const PASSWORD: &str = "open sesame";

pub(crate) struct World {
    server: Option<Server>,
    pub(crate) address: SocketAddr,
    runtime: Runtime,
    home: TempDir,
    configure: fn(&mut Config),
}

impl World {
    pub(crate) fn new() -> World {
        World::with_config(|_| {})
    }

    pub(crate) fn with_config(configure: fn(&mut Config)) -> World {
        let (home, runtime) = (TempDir::new().unwrap(), Runtime::new().unwrap());
        let mut world = World { server: None, address: ([127, 0, 0, 1], 0).into(), runtime, home, configure };
        world.start_service();
        world
    }

    /// A room in which the profile `red` has a game on against the profile `black`.
    pub(crate) fn with_game() -> (World, String) {
        let world = World::new();
        let room = world.host("red", &["--side", "red"]);
        world.ok("black", &["login", "black"]);
        world.ok("black", &["room", "join", &room]);
        (world, room)
    }

    pub(crate) fn host(&self, profile: &str, flags: &[&str]) -> String {
        self.ok(profile, &["login", profile]);
        self.ok(profile, &[&["room", "create"], flags].concat()).strip_suffix('\n').unwrap().to_owned()
    }

    /// Makes an account, on the profile of the same name.
    pub(crate) fn register(&self, name: &str) {
        self.piped(name, &["register", name, "--password-stdin"], PASSWORD).ok();
    }

    pub(crate) fn as_host(&self, arguments: &[&str]) -> Finished {
        let mut command = self.command("nobody", arguments);
        command.env("XIANGQI_TOKEN_FILE", self.config().host_token_file);
        Running::start(command).finish()
    }

    /// The command may well end without reading its input.
    pub(crate) fn piped(&self, profile: &str, arguments: &[&str], input: &str) -> Finished {
        let mut running = self.spawn(profile, arguments);
        let _ = running.child.stdin.as_mut().unwrap().write_all(input.as_bytes());
        running.finish()
    }

    /// Lets later commands hear a hangup, even if the tests run under `nohup`: a child inherits an ignored
    /// signal, but not a handled one.
    #[cfg(unix)]
    pub(crate) fn allow_hangups(&self) {
        use tokio::signal::unix::{SignalKind, signal};
        let _entered = self.runtime.enter();
        drop(signal(SignalKind::hangup()).unwrap());
    }

    fn config(&self) -> Config {
        Config::new(self.home.path().join("service.db"))
    }

    pub(crate) fn start_service(&mut self) {
        let mut config = self.config();
        config.listen = self.address;
        (self.configure)(&mut config);
        let server = self.runtime.block_on(Server::start(config)).unwrap();
        self.address = server.address();
        self.server = Some(server);
    }

    pub(crate) fn stop_service(&mut self) {
        self.runtime.block_on(self.server.take().unwrap().shutdown());
    }

    pub(crate) fn command(&self, profile: &str, arguments: &[&str]) -> Command {
        let mut command = xiangqi(arguments);
        command.env("XIANGQI_HOME", self.home.path()).env("XIANGQI_PROFILE", profile);
        command.env("XIANGQI_SERVER", self.address.to_string());
        command
    }

    pub(crate) fn spawn(&self, profile: &str, arguments: &[&str]) -> Running {
        Running::start(self.command(profile, arguments))
    }

    pub(crate) fn run(&self, profile: &str, arguments: &[&str]) -> Finished {
        self.spawn(profile, arguments).finish()
    }

    #[track_caller]
    pub(crate) fn ok(&self, profile: &str, arguments: &[&str]) -> String {
        self.run(profile, arguments).ok()
    }

    #[track_caller]
    pub(crate) fn json(&self, profile: &str, arguments: &[&str]) -> Value {
        serde_json::from_str(&self.ok(profile, &[arguments, &["--json"]].concat())).unwrap()
    }

    pub(crate) fn export(&self, room: &str) -> Value {
        self.json("nobody", &["export", room])["games"][0].take()
    }
}

pub(crate) fn xiangqi(arguments: &[&str]) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_xiangqi"));
    command.args(arguments).env_remove("XIANGQI_SERVER").env_remove("XIANGQI_PROFILE");
    command.env_remove("XIANGQI_TOKEN_FILE").env_remove("XIANGQI_CA");
    command
}

/// Starts a command that needs no service.
pub(crate) fn alone(arguments: &[&str]) -> Running {
    Running::start(xiangqi(arguments))
}

/// A process that is killed if its test fails first.
pub(crate) struct Running {
    child: Child,
    stdout: Receiver<String>,
    stderr: Receiver<String>,
}

#[derive(Debug)]
pub(crate) struct Finished {
    pub(crate) status: Option<i32>,
    pub(crate) stdout: String,
    pub(crate) stderr: String,
}

impl Running {
    pub(crate) fn start(mut command: Command) -> Running {
        let mut child =
            command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        let (stdout, stderr) = (lines(child.stdout.take().unwrap()), lines(child.stderr.take().unwrap()));
        Running { child, stdout, stderr }
    }

    pub(crate) fn typing(mut self, text: &str) -> Running {
        self.child.stdin.as_mut().unwrap().write_all(text.as_bytes()).unwrap();
        self
    }

    pub(crate) fn end_input(mut self) -> Running {
        drop(self.child.stdin.take());
        self
    }

    /// Sends a signal, such as `INT`.
    pub(crate) fn signal(&self, name: &str) {
        let kill = format!("kill -s {name} {}", self.child.id());
        assert!(Command::new("sh").args(["-c", &kill]).status().unwrap().success());
    }

    /// Reads standard output up to a line that contains `text`.
    pub(crate) fn line_with(&self, text: &str) -> String {
        std::iter::from_fn(|| next(&self.stdout)).find(|line| line.contains(text)).expect(text)
    }

    /// Reads standard error up to a line that contains `text`.
    pub(crate) fn hint_with(&self, text: &str) -> String {
        std::iter::from_fn(|| next(&self.stderr)).find(|line| line.contains(text)).expect(text)
    }

    /// Ends its input, and gives the output that has not been read yet.
    pub(crate) fn finish(mut self) -> Finished {
        self = self.end_input();
        let rest = |lines| std::iter::from_fn(|| next(lines)).map(|line| line + "\n").collect();
        let (stdout, stderr) = (rest(&self.stdout), rest(&self.stderr));
        Finished { status: self.child.wait().unwrap().code(), stdout, stderr }
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

impl Finished {
    /// Standard output, after a success.
    #[track_caller]
    pub(crate) fn ok(self) -> String {
        assert_eq!(self.status, Some(0), "{self:?}");
        self.stdout
    }

    /// Checks for a failure that prints no result, and says all of `texts`.
    #[track_caller]
    pub(crate) fn fails(self, status: i32, texts: &[&str]) {
        assert_eq!((self.status, self.stdout.as_str()), (Some(status), ""), "{self:?}");
        assert!(texts.iter().all(|text| self.stderr.contains(text)), "{self:?}");
    }
}

fn lines(pipe: impl Read + Send + 'static) -> Receiver<String> {
    let (sender, receiver) = mpsc::channel();
    thread::spawn(move || BufReader::new(pipe).lines().try_for_each(|line| sender.send(line.unwrap())));
    receiver
}

fn next(lines: &Receiver<String>) -> Option<String> {
    match lines.recv_timeout(Duration::from_secs(30)) {
        Err(RecvTimeoutError::Timeout) => panic!("the command hangs"),
        line => line.ok(),
    }
}
