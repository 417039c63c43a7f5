//! The harness on SQLite: games through a bad proxy while the service is killed again and again.

use std::time::Duration;

use rand::rngs::StdRng;
use rand::{RngExt, SeedableRng};
use tokio::task::block_in_place;
use tokio::time::sleep;

use crate::audit::Promise;
use crate::proxy::Proxy;
use crate::service::{LONG_OUTAGE, Site};
use crate::support::{FOREVER, setting};
use crate::tournament::Tournament;

/// Of so many outages, the third is a long one.
const OUTAGE_CYCLE: usize = 25;

struct Plan {
    seed: u64,
    kills: usize,
    /// After the last kill, the files go back to how the one before left them, as if nothing since was committed.
    skip_commits: bool,
}

impl Plan {
    async fn run(self) -> Tournament {
        let (site, mut lots) = (Site::new(), StdRng::seed_from_u64(self.seed));
        let mut service = site.start();
        let proxy = Proxy::new(service.address, &mut lots).await;
        let mut games = Tournament::begin(vec![proxy], &mut lots).await;

        let (mut long_outages, mut earlier_files) = (0, None);
        for kill in 1..=self.kills {
            if !games.goes_on_before(kill).await {
                break;
            }
            sleep(Duration::from_millis(lots.random_range(0..400))).await;
            games.proxies[0].lead_to(None);
            if !service.is_running() {
                games.findings.add(Promise::PlayGoesOn, format!("the service ended before kill {kill}"));
            }
            games.read_service_log(block_in_place(|| service.kill()).lines());
            if self.skip_commits
                && let Some(files) = earlier_files.replace(site.files()).filter(|_| kill == self.kills)
            {
                site.put_back(&files);
            }
            let long = kill % OUTAGE_CYCLE == 3;
            long_outages += usize::from(long);
            sleep(if long { LONG_OUTAGE } else { Duration::from_millis(lots.random_range(0..100)) }).await;
            service = block_in_place(|| site.start());
            games.proxies[0].lead_to(Some(service.address));
        }

        // A client whose room has lost its past may wait for ever, and the audit needs no more from it.
        games.end(if self.skip_commits { Duration::from_secs(3) } else { FOREVER }).await;
        games.read_service_log(service.kill().lines());
        if let Err(error) = xiangqi_match::check(&site.database()) {
            games.findings.add(Promise::StoredExactlyOnce, error.to_string());
        }
        println!("seed {}: {} kills ({long_outages} long outages)", self.seed, self.kills);
        games
    }
}

#[tokio::test(flavor = "multi_thread", worker_threads = 2)]
async fn a_short_run_loses_nothing() {
    Plan { seed: 1, kills: 6, skip_commits: false }.run().await.assert_clean();
}

#[tokio::test(flavor = "multi_thread", worker_threads = 2)]
async fn skipped_commits_are_found_out() {
    let findings = Plan { seed: 2, kills: 2, skip_commits: true }.run().await.findings;
    let lost = findings.0.contains_key(&Promise::StoredExactlyOnce);
    assert!(lost && findings.0.contains_key(&Promise::ShownIsStored), "{findings:#?}");
}

#[tokio::test(flavor = "multi_thread", worker_threads = 2)]
#[ignore = "takes minutes; FAULT_SEED and FAULT_KILLS set the run"]
async fn a_long_run_loses_nothing() {
    let (seed, kills) = (setting("FAULT_SEED", rand::random()), setting("FAULT_KILLS", 200));
    Plan { seed, kills, skip_commits: false }.run().await.assert_clean();
}
