//! A run from start to end, and what its tasks share.

use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use tokio::sync::{Semaphore, SemaphorePermit, watch};
use tokio::task::{JoinError, JoinSet};
use tokio::time::{Instant, sleep};
use tonic::transport::Endpoint;

use crate::audience::{self, Audience};
use crate::routes::Routes;
use crate::script::Script;
use crate::{Counts, Fault, Plan, Progress, Report, table};

/// How many connections are being set up at any moment.
pub const CONNECTING_AT_ONCE: usize = 64;

const PROGRESS_INTERVAL: Duration = Duration::from_millis(100);
/// For the files that are not connections.
const SPARE_FILES: u64 = 64;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Phase {
    Connecting,
    Measuring { since: Instant },
    Over,
}

pub(crate) struct Run {
    pub(crate) routes: Routes,
    pub(crate) plan: Plan,
    pub(crate) scripts: Vec<Script>,
    pub(crate) audience: Audience,
    phase: watch::Sender<Phase>,
    door: Semaphore,
    ready: AtomicUsize,
    report: Mutex<Report>,
}

type Tasks = JoinSet<Result<(), Fault>>;

/// Raises this process's limit on open files as far as it goes.
///
/// # Errors
///
/// If that is too low for so many connections.
pub fn allow_open_files(connections: usize) -> Result<(), Fault> {
    let allowed =
        rlimit::increase_nofile_limit(u64::MAX).map_err(|error| Fault::Generator(error.to_string()))?;
    let needed = connections as u64 + SPARE_FILES;
    if allowed < needed {
        return Err(Fault::Generator(format!(
            "it takes {needed} open files, and `ulimit -Hn` is {allowed}."
        )));
    }
    Ok(())
}

/// Connects everyone, plays until the plan's time is up or `stop` completes, and ends every room.
///
/// `endpoints` are the addresses of one service. `observe` is called at both edges of the measured window, and ten times a second.
///
/// # Errors
///
/// If not everyone could connect and sit down. Later faults are in the report.
pub async fn run(
    endpoints: &[Endpoint],
    plan: Plan,
    stop: impl Future<Output = ()>,
    mut observe: impl FnMut(Progress),
) -> Result<Report, Fault> {
    allow_open_files(plan.connections())?;
    let run = Arc::new(Run {
        routes: Routes::new(endpoints, &plan)?,
        plan,
        scripts: Script::pool(&plan),
        audience: Audience::default(),
        phase: watch::Sender::new(Phase::Connecting),
        door: Semaphore::new(CONNECTING_AT_ONCE),
        ready: AtomicUsize::new(0),
        report: Mutex::default(),
    });
    let _ending = Ending(&run);
    let mut tasks: Tasks = (0..plan.games).map(|index| table::play(run.clone(), index)).collect();
    let spectators = (plan.spectators > 0).then(|| {
        let run = run.clone();
        tokio::task::spawn_blocking(move || audience::attend(&run).unwrap_or_else(|fault| run.note(fault)))
    });

    tokio::pin!(stop);
    let connected = tokio::select! {
        biased;
        () = &mut stop => Ok(false),
        connected = run.connect(&mut tasks, &mut observe) => connected.map(|()| true),
    };
    let (elapsed, counts) = match connected {
        Ok(true) => run.measure(&mut tasks, stop, &mut observe).await,
        _ => Default::default(),
    };

    run.phase.send_replace(Phase::Over);
    while let Some(ended) = tasks.join_next().await {
        run.note_end(ended);
    }
    if let Some(spectators) = spectators {
        run.note_end(spectators.await.map(Ok));
    }
    connected?;
    let report = run.report().clone();
    let counts = Counts { errors: report.counts.errors, ..counts };
    Ok(Report { elapsed, counts, audience: run.audience.report(), ..report })
}

/// Releases the spectators' thread if the run is dropped half-way.
struct Ending<'a>(&'a Run);

impl Drop for Ending<'_> {
    fn drop(&mut self) {
        self.0.phase.send_replace(Phase::Over);
    }
}

impl Run {
    async fn connect(&self, tasks: &mut Tasks, observe: &mut impl FnMut(Progress)) -> Result<(), Fault> {
        loop {
            self.reap(tasks);
            if let Some(faults) = self.report().faults.values().next() {
                return Err(faults.first.clone());
            }
            let ready = self.ready.load(Relaxed);
            observe(Progress::Connecting(ready));
            if ready == self.plan.connections() {
                return Ok(());
            }
            sleep(PROGRESS_INTERVAL).await;
        }
    }

    async fn measure(
        &self,
        tasks: &mut Tasks,
        stop: impl Future<Output = ()>,
        observe: &mut impl FnMut(Progress),
    ) -> (Duration, Counts) {
        observe(Progress::Opening);
        let since = Instant::now();
        self.phase.send_replace(Phase::Measuring { since });
        let while_any_plays = async {
            while !tasks.is_empty() {
                sleep(PROGRESS_INTERVAL).await;
                self.reap(tasks);
                let counts = self.report().counts;
                observe(Progress::Measuring(since.elapsed(), counts));
            }
        };
        tokio::select! {
            () = while_any_plays => {}
            () = sleep(self.plan.duration) => {}
            () = stop => {}
        }
        let measured = (since.elapsed(), self.report().counts);
        observe(Progress::Closed);
        measured
    }

    fn reap(&self, tasks: &mut Tasks) {
        while let Some(ended) = tasks.try_join_next() {
            self.note_end(ended);
        }
    }

    /// Waits for a turn to connect. `None` if the run has ended meanwhile.
    pub(crate) async fn admit(&self) -> Option<SemaphorePermit<'_>> {
        self.door.acquire().await.ok().filter(|_| !self.is_over())
    }

    /// Waits until everyone is connected, and returns when the window opened.
    pub(crate) async fn opened(&self) -> Instant {
        match self.phase.subscribe().wait_for(|&phase| phase != Phase::Connecting).await.as_deref() {
            Ok(&Phase::Measuring { since }) => since,
            _ => Instant::now(),
        }
    }

    pub(crate) async fn over(&self) {
        let _ = self.phase.subscribe().wait_for(|&phase| phase == Phase::Over).await;
    }

    pub(crate) fn is_over(&self) -> bool {
        *self.phase.borrow() == Phase::Over
    }

    pub(crate) fn note_ready(&self, connections: usize) {
        self.ready.fetch_add(connections, Relaxed);
    }

    pub(crate) fn note_move(&self, latency: Duration) {
        let mut report = self.report();
        report.counts.moves += 1;
        report.latencies.record(latency);
    }

    pub(crate) fn note_game(&self) {
        self.report().counts.games_finished += 1;
    }

    pub(crate) fn note_end(&self, ended: Result<Result<(), Fault>, JoinError>) {
        if let Err(fault) = ended.unwrap_or_else(|panic| Err(Fault::Generator(panic.to_string()))) {
            self.note(fault);
        }
    }

    fn note(&self, fault: Fault) {
        self.report().note(fault);
    }

    fn report(&self) -> MutexGuard<'_, Report> {
        self.report.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
