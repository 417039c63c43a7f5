//! A bounded set of threads, apart from the async runtime. Each owns an `M`, and exists only while it has work.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::pin::Pin;
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::task::{Context, Poll};
use std::thread;
use std::time::{Duration, Instant};

use tokio::sync::oneshot;
use tokio_util::task::TaskTracker;
use xiangqi_engine::{Stop, StopOnDrop};

use super::queue::{Queue, Share};

/// How long a thread with nothing to do keeps its engine's memory or process.
const LINGER: Duration = Duration::from_mins(10);
/// Added to the process's own. At the very lowest priority, a busy machine would run the computer's clock out.
#[cfg(target_os = "linux")]
const NICENESS: i32 = 5;

type Job<M> = Box<dyn FnOnce(&mut M, &Share) + Send>;

pub(super) struct Pool<M> {
    shared: Arc<Shared<M>>,
    most_threads: usize,
    tracker: TaskTracker,
}

struct Shared<M> {
    state: Mutex<State<M>>,
    changed: Condvar,
}

struct State<M> {
    queue: Queue<Job<M>>,
    /// The numbers of the threads that are alive.
    threads: Vec<usize>,
    closed: bool,
}

/// A job's result, or `None` if it panicked or could not be run. Dropping this stops the job.
pub(crate) struct Pending<T> {
    result: oneshot::Receiver<T>,
    _stop: StopOnDrop,
}

impl<T> Future for Pending<T> {
    type Output = Option<T>;

    fn poll(mut self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<Option<T>> {
        Pin::new(&mut self.result).poll(context).map(Result::ok)
    }
}

impl<M: Default + 'static> Pool<M> {
    pub(super) fn new(threads: usize, think_time: Duration) -> Pool<M> {
        let state = State { queue: Queue::new(threads, think_time), threads: Vec::new(), closed: false };
        let shared = Arc::new(Shared { state: Mutex::new(state), changed: Condvar::new() });
        Pool { shared, most_threads: threads, tracker: TaskTracker::new() }
    }

    /// `time_left` is how soon a flag falls without the result.
    pub(super) fn run<T: Send + 'static>(
        &self,
        time_left: Option<Duration>,
        work: impl FnOnce(&mut M, &Share) -> T + Send + 'static,
    ) -> Pending<T> {
        let ((reply, result), stop) = (oneshot::channel(), Stop::default());
        let mut state = self.shared.state();
        if !state.closed {
            let job: Job<M> = Box::new(|memory, share| drop(reply.send(work(memory, share))));
            state.queue.push(job, stop.clone(), time_left, Instant::now());
            self.add_thread_if_needed(&mut state);
            self.shared.changed.notify_one();
        }
        Pending { result, _stop: stop.on_drop() }
    }

    /// Returns once every thread has dropped its `M`.
    pub(super) async fn stop(&self) {
        self.shared.close();
        self.tracker.close();
        self.tracker.wait().await;
    }

    fn add_thread_if_needed(&self, state: &mut State<M>) {
        let needed = state.queue.demand().min(self.most_threads);
        let free_number = (0..needed).find(|number| !state.threads.contains(number));
        let Some(number) = free_number.filter(|_| state.threads.len() < needed) else { return };
        let (shared, token) = (self.shared.clone(), self.tracker.token());
        let spawned = thread::Builder::new().name(format!("computer-{number}")).spawn(move || {
            // Elsewhere this would lower the whole process. A search runs all the same if it is refused.
            #[cfg(target_os = "linux")]
            let _ = rustix::process::nice(NICENESS);
            shared.work(number);
            drop(token);
        });
        match spawned {
            Ok(_) => state.threads.push(number),
            Err(error) => {
                tracing::error!(%error, "cannot start a thread for the computer");
                if state.threads.is_empty() {
                    state.queue.abandon_all();
                }
            }
        }
    }
}

impl<M> Drop for Pool<M> {
    fn drop(&mut self) {
        self.shared.close();
    }
}

impl<M> Shared<M> {
    fn work(&self, thread: usize)
    where
        M: Default,
    {
        let mut memory = M::default();
        while let Some((job, share)) = self.next_job(thread) {
            if catch_unwind(AssertUnwindSafe(|| job(&mut memory, &share))).is_err() {
                tracing::error!("a search panicked");
                memory = M::default();
            }
        }
    }

    /// `None` when the thread is to end.
    fn next_job(&self, thread: usize) -> Option<(Job<M>, Share)> {
        let (mut state, idle_since) = (self.state(), Instant::now());
        state.queue.finish(thread);
        loop {
            if let Some(started) = state.queue.start(thread, Instant::now()) {
                return Some(started);
            }
            let Some(patience) = LINGER.checked_sub(idle_since.elapsed()).filter(|_| !state.closed) else {
                state.threads.retain(|&alive| alive != thread);
                return None;
            };
            (state, _) = self.changed.wait_timeout(state, patience).unwrap_or_else(PoisonError::into_inner);
        }
    }

    fn close(&self) {
        let mut state = self.state();
        state.closed = true;
        state.queue.abandon_all();
        self.changed.notify_all();
    }

    fn state(&self) -> MutexGuard<'_, State<M>> {
        crate::lock(&self.state)
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use futures_util::future::join_all;

    use super::*;

    fn pool(threads: usize) -> Pool<u32> {
        Pool::new(threads, Duration::from_secs(3))
    }

    /// Returns once the job has begun. It ends only when it is stopped.
    async fn endless(pool: &Pool<u32>) -> Pending<()> {
        let (begin, begun) = oneshot::channel();
        let pending = pool.run(None, |_, share| {
            begin.send(()).unwrap();
            while !share.stop.is_stopped() {
                thread::sleep(Duration::from_millis(1));
            }
        });
        begun.await.unwrap();
        pending
    }

    #[tokio::test]
    async fn a_panic_is_reported_and_the_thread_goes_on_afresh() {
        let pool = pool(1);
        let panicked = pool.run(None, |memory, _| {
            *memory = 1;
            panic!("on purpose");
        });
        assert_eq!(panicked.await, None::<()>);
        assert_eq!(pool.run(None, |memory, _| *memory).await, Some(0));
    }

    #[cfg(target_os = "linux")]
    #[tokio::test]
    async fn a_search_is_nicer_than_its_caller_however_nice_that_is() {
        let niceness = || rustix::process::getpriority_process(None).unwrap();
        let own = rustix::process::nice(2).unwrap();
        assert_eq!(pool(1).run(None, move |_, _| niceness()).await, Some((own + NICENESS).min(19)));
        assert_eq!(niceness(), own);
    }

    #[tokio::test]
    async fn any_number_of_jobs_share_the_threads_that_are_allowed() {
        let pool = pool(2);
        let _busy = endless(&pool).await;
        let threads = join_all((0..50).map(|_| pool.run(None, |_, _| thread::current().id()))).await;
        assert_eq!(threads.into_iter().map(Option::unwrap).collect::<HashSet<_>>().len(), 1);
    }

    #[tokio::test]
    async fn a_job_ends_when_nobody_awaits_it_or_the_pool_stops() {
        let pool = pool(1);
        drop(endless(&pool).await);
        let (running, waiting) = (endless(&pool).await, pool.run(None, |_, _| ()));
        pool.stop().await;
        assert_eq!((running.await, waiting.await), (Some(()), None));
    }
}
