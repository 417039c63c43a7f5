//! A loopback proxy that delays, stalls, silences and cuts its links, by seeded lot.

use std::io;
use std::net::SocketAddr;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use rand::rngs::StdRng;
use rand::{RngExt, SeedableRng};
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::tcp::{ReadHalf, WriteHalf};
use tokio::net::{TcpListener, TcpStream};
use tokio::time::sleep;
use tokio_util::task::AbortOnDropHandle;

use crate::service::HEARTBEAT_DEADLINE;

pub(crate) struct Proxy {
    pub(crate) address: SocketAddr,
    weather: Arc<Mutex<Weather>>,
    _task: AbortOnDropHandle<()>,
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Harm {
    pub(crate) delays: usize,
    pub(crate) stalls: usize,
    pub(crate) cuts: usize,
}

struct Weather {
    /// With none, new connections are closed at once.
    target: Option<SocketAddr>,
    stormy: bool,
    lots: StdRng,
    harm: Harm,
}

/// What becomes of some bytes.
enum Fate {
    PassAfter(Duration),
    /// They are lost, and the link closes after this silence.
    CutAfter(Duration),
}

impl Weather {
    fn draw(&mut self) -> Option<Fate> {
        let Weather { stormy: true, lots, harm, .. } = self else { return None };
        let (count, fate) = match lots.random_range(0..1000) {
            0 => (&mut harm.cuts, Fate::CutAfter(HEARTBEAT_DEADLINE.mul_f32(1.2))),
            1..12 => (&mut harm.cuts, Fate::CutAfter(Duration::ZERO)),
            12..22 => (&mut harm.stalls, Fate::PassAfter(Duration::from_millis(lots.random_range(100..500)))),
            22..220 => (&mut harm.delays, Fate::PassAfter(Duration::from_millis(lots.random_range(1..30)))),
            _ => return None,
        };
        *count += 1;
        Some(fate)
    }
}

impl Proxy {
    /// It does no harm until it is made stormy.
    pub(crate) async fn new(target: SocketAddr, lots: &mut StdRng) -> Proxy {
        let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
        let (target, lots) = (Some(target), StdRng::from_rng(lots));
        let weather = Arc::new(Mutex::new(Weather { target, stormy: false, lots, harm: Harm::default() }));
        let (address, shared) = (listener.local_addr().unwrap(), weather.clone());
        let task = tokio::spawn(async move {
            loop {
                tokio::spawn(relay(listener.accept().await.unwrap().0, shared.clone()));
            }
        });
        Proxy { address, weather, _task: AbortOnDropHandle::new(task) }
    }

    pub(crate) fn lead_to(&self, target: Option<SocketAddr>) {
        self.weather.lock().unwrap().target = target;
    }

    pub(crate) fn set_stormy(&self, stormy: bool) {
        self.weather.lock().unwrap().stormy = stormy;
    }

    pub(crate) fn harm(&self) -> Harm {
        self.weather.lock().unwrap().harm
    }
}

async fn relay(mut near: TcpStream, weather: Arc<Mutex<Weather>>) -> io::Result<()> {
    let Some(target) = weather.lock().unwrap().target else { return Ok(()) };
    let mut far = TcpStream::connect(target).await?;
    [&near, &far].into_iter().try_for_each(|socket| socket.set_nodelay(true))?;
    let ((requests, to_client), (replies, to_service)) = (near.split(), far.split());
    tokio::select! {
        end = carry(requests, to_service, &weather) => end,
        end = carry(replies, to_client, &weather) => end,
    }
}

async fn carry(mut from: ReadHalf<'_>, mut to: WriteHalf<'_>, weather: &Mutex<Weather>) -> io::Result<()> {
    let mut bytes = Vec::with_capacity(16 * 1024);
    while from.read_buf(&mut bytes).await? > 0 {
        let fate = weather.lock().unwrap().draw();
        if let Some(Fate::PassAfter(wait) | Fate::CutAfter(wait)) = fate {
            sleep(wait).await;
        }
        if let Some(Fate::CutAfter(_)) = fate {
            break;
        }
        to.write_all(&bytes).await?;
        bytes.clear();
    }
    Ok(())
}
