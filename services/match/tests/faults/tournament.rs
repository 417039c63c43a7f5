//! The games of one run, and the audit that ends it.

use std::fmt;
use std::time::{Duration, Instant};

use rand::SeedableRng;
use rand::rngs::StdRng;
use tokio::task::JoinSet;
use tokio::time::timeout;
use tokio_util::sync::CancellationToken;
use xiangqi_client::{Client, ServerList};

use crate::audit::{Findings, Promise};
use crate::ledger::Ledger;
use crate::proxy::{Harm, Proxy};
use crate::support::eventually;
use crate::table::Table;

const TABLES: usize = 8;
/// At least this many commands are acknowledged between two faults. It is more than the players can have
/// pending, so some of them are new.
const COMMANDS_PER_LIFE: usize = 2 * TABLES + 4;

pub(crate) struct Tournament {
    /// One for each node.
    pub(crate) proxies: Vec<Proxy>,
    pub(crate) ledger: Ledger,
    pub(crate) findings: Findings,
    began: Instant,
    players: Vec<Client>,
    games: JoinSet<anyhow::Result<()>>,
    closing_time: CancellationToken,
}

impl Tournament {
    /// Seats the players, each with their own first choice of proxy, and starts the storm.
    pub(crate) async fn begin(proxies: Vec<Proxy>, lots: &mut StdRng) -> Tournament {
        let (began, mut tables) = (Instant::now(), Vec::new());
        let servers = |first: usize| -> ServerList {
            let in_turn = proxies.iter().cycle().skip(first).take(proxies.len());
            in_turn.map(|proxy| proxy.address.to_string()).collect::<Vec<_>>().join(",").parse().unwrap()
        };
        for number in 0..TABLES {
            tables.push(Table::new([servers(number), servers(number + 1)], number).await);
        }
        let (ledger, closing_time, mut games) = (Ledger::default(), CancellationToken::new(), JoinSet::new());
        for table in tables.clone() {
            games.spawn(table.play(ledger.clone(), StdRng::from_rng(lots), closing_time.clone()));
        }
        proxies.iter().for_each(|proxy| proxy.set_stormy(true));
        let players = tables.into_iter().flat_map(|table| table.clients).collect();
        Tournament { proxies, ledger, findings: Findings::default(), began, players, games, closing_time }
    }

    /// Waits for more play, and says whether there was any.
    pub(crate) async fn goes_on_before(&mut self, fault: usize) -> bool {
        let enough = self.ledger.acknowledged() + COMMANDS_PER_LIFE;
        let went_on = eventually(async || self.ledger.acknowledged() >= enough).await;
        if !went_on {
            self.findings.add(Promise::PlayGoesOn, format!("the games stood still before fault {fault}"));
        }
        went_on
    }

    /// Gives the games this long to end, and audits them.
    pub(crate) async fn end(&mut self, wait: Duration) {
        self.proxies.iter().for_each(|proxy| proxy.set_stormy(false));
        self.closing_time.cancel();
        let ends = timeout(wait, std::mem::take(&mut self.games).join_all()).await;
        let ends = ends.unwrap_or_else(|_| vec![Err(anyhow::anyhow!("some games never ended"))]);
        for error in ends.into_iter().filter_map(Result::err) {
            self.findings.add(Promise::PlayGoesOn, format!("{error:#}"));
        }
        self.findings.audit(&self.ledger, &self.players).await;
    }

    /// The service gets over a room's panic, so only its log would show one.
    pub(crate) fn read_service_log<'a>(&mut self, log: impl Iterator<Item = &'a str>) {
        for line in log.filter(|line| line.contains("panicked") || line.contains("ERROR")) {
            self.findings.add(Promise::PlayGoesOn, format!("the service logged: {line}"));
        }
    }

    pub(crate) fn harm(&self) -> Harm {
        self.proxies.iter().map(Proxy::harm).fold(Harm::default(), |sum, harm| Harm {
            delays: sum.delays + harm.delays,
            stalls: sum.stalls + harm.stalls,
            cuts: sum.cuts + harm.cuts,
        })
    }

    #[track_caller]
    pub(crate) fn assert_clean(&self) {
        println!("{self}");
        assert!(self.findings.0.is_empty(), "{:#?}", self.findings);
        assert!(self.harm().cuts > 0 && self.harm().stalls > 0, "the links came to no harm");
    }
}

impl fmt::Display for Tournament {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Harm { delays, stalls, cuts } = self.harm();
        write!(
            f,
            "{cuts} cuts, {stalls} stalls, {delays} delays; \
             {games} games, {commands} acknowledged commands, {faults} faults, in {seconds} s",
            games = self.ledger.games().len(),
            commands = self.ledger.acknowledged(),
            faults = self.findings.0.values().map(Vec::len).sum::<usize>(),
            seconds = self.began.elapsed().as_secs(),
        )
    }
}
