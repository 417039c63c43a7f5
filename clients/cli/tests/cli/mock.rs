//! External engines for the tests: the bridge's mock, and our own.

use std::process::Command;
use std::time::Duration;

use tempfile::NamedTempFile;

pub(crate) fn own_engine(level: u8) -> String {
    format!("'{}' engine --level {level}", env!("CARGO_BIN_EXE_xiangqi"))
}

/// It opens with `h2e2`, and meets any other position with its act.
pub(crate) struct Mock {
    log: NamedTempFile,
    pub(crate) command: String,
}

impl Mock {
    pub(crate) fn new(dialect: &str, act: &str) -> Mock {
        Mock::running("mock.sh", dialect, act)
    }

    /// A Piskvork engine, which opens at `1,2` and refuses a board of 20.
    pub(crate) fn brain(dialect: &str, act: &str) -> Mock {
        Mock::running("brain.sh", dialect, act)
    }

    fn running(script: &str, dialect: &str, act: &str) -> Mock {
        let log = NamedTempFile::new().unwrap();
        let command =
            format!("sh ../../crates/bridge/tests/{script} '{}' {dialect} {act}", log.path().display());
        Mock { log, command }
    }

    /// The rest of each line of its log that begins with `start`.
    pub(crate) fn logged(&self, start: &str) -> Vec<String> {
        let log = std::fs::read_to_string(self.log.path()).unwrap();
        log.lines().filter_map(|line| line.strip_prefix(start)).map(str::to_owned).collect()
    }

    pub(crate) fn await_logged(&self, start: &str, count: usize) {
        assert!(eventually(|| self.logged(start).len() >= count), "{:?}", self.logged(""));
    }

    pub(crate) fn assert_gone(&self) {
        let ids = self.logged("pid ").join(",");
        let states = || Command::new("ps").args(["-o", "stat=", "-p", &ids]).output().unwrap().stdout;
        let all_dead =
            || String::from_utf8_lossy(&states()).split_whitespace().all(|state| state.starts_with('Z'));
        assert!(!ids.is_empty() && eventually(all_dead), "one of {ids} is left");
    }
}

fn eventually(holds: impl Fn() -> bool) -> bool {
    (0..1000).any(|_| {
        std::thread::sleep(Duration::from_millis(20));
        holds()
    })
}
