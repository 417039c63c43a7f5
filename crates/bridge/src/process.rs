//! A child process that is talked to in lines. Nothing that it does can block its owner or fill memory.

use std::io::{self, BufReader, Read, Write};
use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use crate::EngineCommand;
use crate::text::complaint;

/// The rest of a longer line is dropped.
const LONGEST_LINE: usize = 16 * 1024;
/// A process that is this many lines ahead of its owner has to wait.
const QUEUED_LINES: usize = 256;
/// The longest that [`Process::listen`] waits, and so the longest that a request to stop goes unnoticed.
const TICK: Duration = Duration::from_millis(5);
/// How long a process that is ending may take over it.
const FAREWELL: Duration = Duration::from_millis(300);

pub(crate) enum Heard {
    Line(String),
    Nothing,
    /// The process has gone.
    End,
}

/// Dropping it kills and reaps the process, and on Unix kills whatever that started.
pub(crate) struct Process {
    child: Child,
    input: Sender<String>,
    output: Receiver<String>,
    /// Gives the last line on standard error, once that is closed.
    complaint: Option<JoinHandle<Option<String>>>,
    ended: Option<io::Result<ExitStatus>>,
}

impl Process {
    pub(crate) fn spawn(engine: &EngineCommand) -> io::Result<Process> {
        let mut command = Command::new(&engine.program);
        command.args(&engine.arguments).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(&mut command, 0);
        let mut child = command.spawn()?;
        let pipes = child.stdin.take().zip(child.stdout.take()).zip(child.stderr.take());
        let ((mut stdin, stdout), stderr) = pipes.expect("all three are piped");

        let (input, unsent) = mpsc::channel::<String>();
        let (heard, output) = mpsc::sync_channel(QUEUED_LINES);
        let mut process = Process { child, input, output, complaint: None, ended: None };
        let worker = || thread::Builder::new().name("engine-pipe".to_owned());
        worker().spawn(move || unsent.iter().try_for_each(|line| stdin.write_all(line.as_bytes())))?;
        worker().spawn(move || lines(stdout).try_for_each(|line| heard.send(line)))?;
        process.complaint = Some(worker().spawn(move || lines(stderr).last())?);
        Ok(process)
    }

    /// A process that no longer reads is found out by the answer that does not come.
    pub(crate) fn send(&self, text: String) {
        let _ = self.input.send(text);
    }

    /// Waits a moment for a line, and no later than `deadline`.
    pub(crate) fn listen(&mut self, deadline: Instant) -> Heard {
        if self.ended.is_some() {
            return Heard::End;
        }
        match self.output.recv_timeout(deadline.saturating_duration_since(Instant::now()).min(TICK)) {
            Ok(line) => Heard::Line(line),
            // A process that it started may be holding the pipe open.
            Err(RecvTimeoutError::Timeout) if matches!(self.child.try_wait(), Ok(None)) => Heard::Nothing,
            Err(_) => self.output.recv_timeout(FAREWELL).map_or(Heard::End, Heard::Line),
        }
    }

    /// Gives a process that has been told to quit a moment to do so.
    pub(crate) fn await_exit(&mut self) {
        let deadline = Instant::now() + FAREWELL;
        while Instant::now() < deadline && !matches!(self.listen(deadline), Heard::End) {}
    }

    pub(crate) fn kill(&mut self) -> &io::Result<ExitStatus> {
        self.ended.get_or_insert_with(|| {
            // Both fail only if there is nothing left to kill.
            #[cfg(unix)]
            {
                use rustix::process::{Pid, Signal, kill_process_group};
                let _ = kill_process_group(Pid::from_child(&self.child), Signal::KILL);
            }
            let _ = self.child.kill();
            self.child.wait()
        })
    }

    /// Says how a process that has gone ended.
    pub(crate) fn post_mortem(&mut self) -> String {
        // A program may close its output just before it exits, and a kill would hide its status.
        linger(|| self.ended.is_some() || !matches!(self.child.try_wait(), Ok(None)));
        let status = self.kill().as_ref().map_or_else(ToString::to_string, ToString::to_string);
        let reader = self.complaint.take().filter(|reader| linger(|| reader.is_finished()));
        match reader.and_then(|reader| reader.join().ok()?) {
            Some(line) => format!("it ended ({status}) after saying \"{}\"", complaint(&line)),
            None => format!("it ended ({status})"),
        }
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.kill();
    }
}

/// Whether `done` comes true within a farewell.
fn linger(mut done: impl FnMut() -> bool) -> bool {
    let deadline = Instant::now() + FAREWELL;
    while !done() && Instant::now() < deadline {
        thread::sleep(TICK);
    }
    done()
}

/// The lines that are not blank. Piskvork lets a line end with a lone CR.
fn lines(pipe: impl Read) -> impl Iterator<Item = String> {
    let mut bytes = BufReader::new(pipe).bytes().map_while(Result::ok).peekable();
    let next_line = move || {
        bytes.peek()?;
        let mut rest = bytes.by_ref().take_while(|byte| !matches!(byte, b'\r' | b'\n')).fuse();
        let line: Vec<u8> = rest.by_ref().take(LONGEST_LINE).collect();
        rest.for_each(drop);
        Some(String::from_utf8_lossy(&line).trim().to_owned())
    };
    std::iter::from_fn(next_line).filter(|line| !line.is_empty())
}
