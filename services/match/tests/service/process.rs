//! The service as a process of its own.

use std::io::{BufRead, BufReader};
use std::net::SocketAddr;
use std::path::Path;
use std::process::{Child, Command, Stdio};

/// The real binary. Dropping it is `kill -9`.
pub(crate) struct Process(Child, pub(crate) SocketAddr);

impl Process {
    pub(crate) fn start(home: &Path) -> Process {
        Process::with_flags(home, &[])
    }

    pub(crate) fn with_flags(home: &Path, flags: &[&str]) -> Process {
        let mut command = Command::new(env!("CARGO_BIN_EXE_xiangqi-server"));
        command.env_clear().env("XIANGQI_HOME", home).args(["--listen", "127.0.0.1:0"]).args(flags);
        let mut child = command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
        let greeting = BufReader::new(child.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        Process(child, greeting.strip_prefix("Listening on ").unwrap().parse().unwrap())
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.0.kill().unwrap();
        self.0.wait().unwrap();
    }
}
