//! The harness: games through a bad proxy while the service is killed again and again, and then the audit.

use std::time::{Duration, Instant};
use std::{env, fmt};

use rand::rngs::StdRng;
use rand::{RngExt, SeedableRng};
use tokio::task::{JoinSet, block_in_place};
use tokio::time::{sleep, timeout};
use tokio_util::sync::CancellationToken;

use crate::audit::{Findings, Promise};
use crate::ledger::Ledger;
use crate::proxy::{Harm, Proxy};
use crate::service::{LONG_OUTAGE, Site};
use crate::support::{FOREVER, eventually};
use crate::table::Table;

const TABLES: usize = 8;
/// Each life of the service acknowledges at least this many commands. It is more than the players can have
/// pending, so some of them are new.
const COMMANDS_PER_LIFE: usize = 2 * TABLES + 4;
/// Of so many outages, the third is a long one.
const OUTAGE_CYCLE: usize = 25;

#[derive(Clone, Copy)]
struct Plan {
    seed: u64,
    kills: usize,
    /// After the last kill, the files go back to how the one before left them, as if nothing since was committed.
    skip_commits: bool,
}

struct Report {
    plan: Plan,
    took: Duration,
    long_outages: usize,
    harm: Harm,
    ledger: Ledger,
    findings: Findings,
}

impl Plan {
    async fn run(self) -> Report {
        let (began, site, mut lots) = (Instant::now(), Site::new(), StdRng::seed_from_u64(self.seed));
        let mut service = site.start();
        let proxy = Proxy::new(service.address, &mut lots).await;
        let mut tables = Vec::new();
        for number in 0..TABLES {
            tables.push(Table::new(proxy.address, number).await);
        }
        let (ledger, closing_time, mut games) = (Ledger::default(), CancellationToken::new(), JoinSet::new());
        for table in tables.clone() {
            games.spawn(table.play(ledger.clone(), StdRng::from_rng(&mut lots), closing_time.clone()));
        }

        proxy.set_stormy(true);
        let (mut findings, mut long_outages, mut earlier_files) = (Findings::default(), 0, None);
        for kill in 1..=self.kills {
            let enough = ledger.acknowledged() + COMMANDS_PER_LIFE;
            if !eventually(async || ledger.acknowledged() >= enough).await {
                findings.add(Promise::PlayGoesOn, format!("the games stood still before kill {kill}"));
                break;
            }
            sleep(Duration::from_millis(lots.random_range(0..400))).await;
            proxy.lead_to(None);
            if !service.is_running() {
                findings.add(Promise::PlayGoesOn, format!("the service ended by itself before kill {kill}"));
            }
            findings.read_service_log(&block_in_place(|| service.kill()));
            if self.skip_commits
                && let Some(files) = earlier_files.replace(site.files()).filter(|_| kill == self.kills)
            {
                site.put_back(&files);
            }
            let long = kill % OUTAGE_CYCLE == 3;
            long_outages += usize::from(long);
            sleep(if long { LONG_OUTAGE } else { Duration::from_millis(lots.random_range(0..100)) }).await;
            service = block_in_place(|| site.start());
            proxy.lead_to(Some(service.address));
        }

        proxy.set_stormy(false);
        closing_time.cancel();
        // A client whose room has lost its past may wait for ever, and the audit needs no more from it.
        let wait = if self.skip_commits { Duration::from_secs(3) } else { FOREVER };
        let ends = timeout(wait, games.join_all()).await;
        let ends = ends.unwrap_or_else(|_| vec![Err(anyhow::anyhow!("some games never ended"))]);
        for error in ends.into_iter().filter_map(Result::err) {
            findings.add(Promise::PlayGoesOn, format!("{error:#}"));
        }
        let players: Vec<_> = tables.into_iter().flat_map(|table| table.clients).collect();
        findings.audit(&ledger, &players).await;
        findings.read_service_log(&service.kill());
        if let Err(error) = xiangqi_match::check(&site.database()) {
            findings.add(Promise::StoredExactlyOnce, error.to_string());
        }
        Report { plan: self, took: began.elapsed(), long_outages, harm: proxy.harm(), ledger, findings }
    }
}

impl Findings {
    /// The service gets over a room's panic, so only its log would show one.
    fn read_service_log(&mut self, log: &str) {
        for line in log.lines().filter(|line| line.contains("panicked") || line.contains("ERROR")) {
            self.add(Promise::PlayGoesOn, format!("the service logged: {line}"));
        }
    }
}

impl Report {
    fn assert_clean(&self) {
        println!("{self}");
        assert!(self.findings.0.is_empty(), "{:#?}", self.findings);
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Report {
            plan: Plan { seed, kills, .. }, long_outages, harm: Harm { delays, stalls, cuts }, ..
        } = self;
        write!(
            f,
            "seed {seed}: {kills} kills ({long_outages} long outages), {cuts} cuts, {stalls} stalls, {delays} delays; \
             {games} games, {commands} acknowledged commands, {faults} faults, in {seconds} s",
            games = self.ledger.games().len(),
            commands = self.ledger.acknowledged(),
            faults = self.findings.0.values().map(Vec::len).sum::<usize>(),
            seconds = self.took.as_secs(),
        )
    }
}

#[tokio::test(flavor = "multi_thread", worker_threads = 2)]
async fn a_short_run_loses_nothing() {
    let report = Plan { seed: 1, kills: 6, skip_commits: false }.run().await;
    report.assert_clean();
    assert!(report.long_outages > 0 && report.harm.cuts > 0 && report.harm.stalls > 0, "{report}");
}

#[tokio::test(flavor = "multi_thread", worker_threads = 2)]
async fn skipped_commits_are_found_out() {
    let Report { findings, .. } = Plan { seed: 2, kills: 2, skip_commits: true }.run().await;
    let lost = findings.0.contains_key(&Promise::StoredExactlyOnce);
    assert!(lost && findings.0.contains_key(&Promise::ShownIsStored), "{findings:#?}");
}

#[tokio::test(flavor = "multi_thread", worker_threads = 2)]
#[ignore = "takes minutes; FAULT_SEED and FAULT_KILLS set the run"]
async fn a_long_run_loses_nothing() {
    let seed =
        env::var("FAULT_SEED").map_or_else(|_| rand::random(), |seed| seed.parse().expect("FAULT_SEED"));
    let kills = env::var("FAULT_KILLS").map_or(200, |kills| kills.parse().expect("FAULT_KILLS"));
    Plan { seed, kills, skip_commits: false }.run().await.assert_clean();
}
