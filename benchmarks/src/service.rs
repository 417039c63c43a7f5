//! The real service, as a child process.

use std::env;
use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Child, Command, Stdio};

use anyhow::Context;
use xiangqi_client::{Client, ServerAddress};

pub(crate) struct Service {
    child: Child,
    address: ServerAddress,
}

impl Service {
    pub(crate) fn start(database: &Path) -> anyhow::Result<Service> {
        let program = env::current_exe()?.with_file_name("xiangqi-server");
        let mut command = Command::new(&program);
        command.args(["--listen", "127.0.0.1:0", "--no-rate-limits", "--database"]).arg(database);
        let child = command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn();
        let child = child.with_context(|| format!("cannot run {}", program.display()))?;
        let mut service = Service { child, address: ServerAddress::default() };

        let mut line = String::new();
        BufReader::new(service.child.stdout.as_mut().context("no output")?).read_line(&mut line)?;
        service.address = line.trim().strip_prefix("Listening on ").context("it did not start")?.parse()?;
        Ok(service)
    }

    pub(crate) fn client(&self) -> Client {
        Client::new(self.address.clone())
    }
}

impl Drop for Service {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}
