//! The thread that searches, so that input is always read. It does its jobs in the order given.

use std::sync::mpsc;
use std::thread::{self, JoinHandle};
use std::time::Duration;

use xiangqi_engine::{Engine, Level, Limits, Report, Stop};
use xiangqi_rules::{Game, Move};

use super::voice::Voice;

const STOP_POLL: Duration = Duration::from_millis(2);

type Job = Box<dyn FnOnce(Engine) -> Engine + Send>;

pub(super) struct Search {
    pub(super) game: Game,
    pub(super) banned: Vec<Move>,
    pub(super) limits: Limits,
    /// At full strength, and the answer waits for `stop`.
    pub(super) endless: bool,
    pub(super) level: Level,
    pub(super) voice: Voice,
}

pub(super) struct Searcher {
    jobs: mpsc::Sender<Job>,
    thread: JoinHandle<Engine>,
    /// One for each search. A search that ends sets its own.
    stops: Vec<Stop>,
    /// That of the last search, if it is endless.
    endless: Option<Stop>,
}

impl Searcher {
    pub(super) fn start(engine: Engine) -> Searcher {
        let (jobs, queue) = mpsc::channel::<Job>();
        let thread = thread::spawn(move || queue.iter().fold(engine, |engine, job| job(engine)));
        Searcher { jobs, thread, stops: Vec::new(), endless: None }
    }

    pub(super) fn then(&self, job: impl FnOnce(&mut Engine) + Send + 'static) {
        let _ = self.jobs.send(Box::new(|mut engine| {
            job(&mut engine);
            engine
        }));
    }

    pub(super) fn resize_table(&self, megabytes: usize) {
        let _ = self.jobs.send(Box::new(move |engine| engine.with_table_megabytes(megabytes)));
    }

    /// Waits its turn behind a bounded search, and ends an endless one.
    pub(super) fn search(&mut self, search: Search) {
        let stop = Stop::default();
        if let Some(earlier) = std::mem::replace(&mut self.endless, search.endless.then(|| stop.clone())) {
            earlier.stop();
        }
        self.stops.retain(|stop| !stop.is_stopped());
        self.stops.push(stop.clone());
        self.then(move |engine| search.run(engine, &stop));
    }

    pub(super) fn is_searching(&self) -> bool {
        self.stops.iter().any(|stop| !stop.is_stopped())
    }

    pub(super) fn stop(&self) {
        self.stops.iter().for_each(Stop::stop);
    }

    /// Lets bounded searches give their answers.
    pub(super) fn finish(self) {
        self.endless.iter().for_each(Stop::stop);
        drop(self.jobs);
        let _ = self.thread.join();
    }
}

impl Search {
    fn run(&self, engine: &mut Engine, stop: &Stop) {
        let mut told = None;
        let mut tell = |report: &Report| {
            let news = Some((report.depth, report.score, report.line.clone()));
            if told != news {
                told = news;
                if self.voice.info(report).is_err() {
                    // Nobody is listening.
                    stop.stop();
                }
            }
        };
        engine.ban(self.banned.clone());
        let report = if self.endless {
            engine.analyse(&self.game, &Limits::default(), stop, &mut tell)
        } else {
            engine.choose(&self.game, self.level, &self.limits, stop, &mut tell)
        };

        while self.endless && !stop.is_stopped() {
            thread::sleep(STOP_POLL);
        }
        stop.stop();
        let _ = self.voice.best(report.as_ref());
    }
}
