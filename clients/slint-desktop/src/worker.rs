//! The thread that waits, so that the UI thread never does.

use std::io;
use std::sync::{Arc, mpsc};

use tokio::runtime::{Builder, Runtime};
use tokio_util::sync::{CancellationToken, DropGuard};

use crate::app::App;

type Action = Box<dyn FnOnce(&mut App) + Send>;

pub(crate) struct Worker {
    /// `None` once it has been shut down.
    runtime: Option<Runtime>,
    sender: mpsc::Sender<(CancellationToken, Action)>,
    inbox: mpsc::Receiver<(CancellationToken, Action)>,
    wake: Arc<dyn Fn() + Send + Sync>,
}

/// Interest in a task. Once this is dropped, nothing more that the task posts reaches the app.
pub(crate) struct Task {
    _interest: DropGuard,
}

/// A task's way back to the UI thread.
#[derive(Clone)]
pub(crate) struct Post {
    unwanted: CancellationToken,
    sender: mpsc::Sender<(CancellationToken, Action)>,
    wake: Arc<dyn Fn() + Send + Sync>,
}

impl Post {
    pub(crate) fn send(&self, action: impl FnOnce(&mut App) + Send + 'static) {
        if self.sender.send((self.unwanted.clone(), Box::new(action))).is_ok() {
            (self.wake)();
        }
    }
}

impl Worker {
    /// `wake` must get the UI thread to call [`next`](Self::next).
    pub(crate) fn start(wake: impl Fn() + Send + Sync + 'static) -> io::Result<Worker> {
        let runtime =
            Builder::new_multi_thread().worker_threads(1).thread_name("worker").enable_all().build()?;
        let (sender, inbox) = mpsc::channel();
        Ok(Worker { runtime: Some(runtime), sender, inbox, wake: Arc::new(wake) })
    }

    /// Runs `work` to its end even if interest in it is lost, and gives its output to `then`.
    pub(crate) fn request<T: Send + 'static>(
        &self,
        work: impl Future<Output = T> + Send + 'static,
        then: impl FnOnce(&mut App, T) + Send + 'static,
    ) -> Task {
        let (post, task) = self.post();
        self.detach(async move {
            let output = work.await;
            post.send(|app| then(app, output));
        });
        task
    }

    /// Runs `work` for as long as the returned task is kept.
    pub(crate) fn stream<F: Future<Output = ()> + Send + 'static>(
        &self,
        work: impl FnOnce(Post) -> F,
    ) -> Task {
        let (post, task) = self.post();
        let work = post.unwanted.clone().run_until_cancelled_owned(work(post));
        self.detach(async move { work.await.unwrap_or_default() });
        task
    }

    pub(crate) fn detach(&self, work: impl Future<Output = ()> + Send + 'static) {
        if let Some(runtime) = &self.runtime {
            runtime.spawn(work);
        }
    }

    /// The next thing that a task which is still wanted has posted.
    pub(crate) fn next(&self) -> Option<Action> {
        self.inbox.try_iter().find(|(unwanted, _)| !unwanted.is_cancelled()).map(|(_, action)| action)
    }

    /// Waits for `last_work` and abandons all else, such as a name lookup that cannot be cancelled.
    pub(crate) fn shut_down(&mut self, last_work: impl Future<Output = ()>) {
        if let Some(runtime) = self.runtime.take() {
            runtime.block_on(last_work);
            runtime.shutdown_background();
        }
    }

    /// A way back for work that runs on a thread of its own.
    pub(crate) fn post(&self) -> (Post, Task) {
        let unwanted = CancellationToken::new();
        let task = Task { _interest: unwanted.clone().drop_guard() };
        (Post { unwanted, sender: self.sender.clone(), wake: self.wake.clone() }, task)
    }
}
