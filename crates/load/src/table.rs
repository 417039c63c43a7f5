//! Two players who play one game after another.

use std::sync::Arc;

use tokio::sync::SemaphorePermit;
use tokio::time::{Instant, sleep_until};
use xiangqi_proto::Room;
use xiangqi_rules::{BySeat, Seat};

use crate::guest::Guest;
use crate::run::Run;
use crate::sitting::Sitting;
use crate::{Fault, Schedule};

struct Table<'a> {
    run: &'a Run,
    index: usize,
    players: BySeat<Guest>,
    /// Held until the first game is ready to begin.
    arriving: Option<SemaphorePermit<'a>>,
    games_played: usize,
    schedule: Option<Schedule>,
}

pub(crate) async fn play(run: Arc<Run>, index: usize) -> Result<(), Fault> {
    let Some(permit) = run.admit().await else { return Ok(()) };
    // Boxed, here and below, so that what is rarely needed does not stay in every task.
    let log_in = |endpoint, letter| Box::pin(Guest::log_in(endpoint, format!("bench {}{letter}", index + 1)));
    let at = run.routes.of_table(index);
    let players = BySeat { first: log_in(at.first, 'a').await?, second: log_in(at.second, 'b').await? };
    let mut table =
        Table { run: &run, index, players, arriving: Some(permit), games_played: 0, schedule: None };
    while !run.is_over() {
        let room =
            Box::pin(table.players[Seat::First].create_room(&run.plan, run.routes.owner.clone())).await?;
        if let Err(fault) = table.play_in(&room).await {
            Box::pin(table.players[Seat::First].end_room(&room)).await;
            return Err(fault);
        }
    }
    Ok(())
}

impl Table<'_> {
    async fn play_in(&mut self, room: &Room) -> Result<(), Fault> {
        let Table { run, index, .. } = *self;
        let script = &run.scripts[(index + self.games_played) % run.scripts.len()];
        let room = Box::pin(self.players[Seat::Second].join(room)).await?;
        let mut sitting = Box::pin(Sitting::open(&mut self.players, &room, script)).await?;
        let showing = (index == 0).then(|| run.audience.show(room));

        let mut plies = script.moves.len();
        if let Some(permit) = self.arriving.take() {
            drop(permit);
            run.note_ready(Seat::BOTH.len());
            let start = sitting.listen_during(run.opened()).await?;
            self.schedule = run.plan.interval.map(|every| Schedule::new(start, every, index, run.plan.games));
            // Or else the first games would all end together.
            plies -= plies * index / run.plan.games;
        }

        let over = run.over();
        tokio::pin!(over);
        for _ in 0..plies {
            let due = self.schedule.as_mut().map(Schedule::take);
            if let Some(due) = due {
                let slot = async {
                    tokio::select! {
                        () = sleep_until(due) => {}
                        () = &mut over => {}
                    }
                };
                sitting.listen_during(slot).await?;
            }
            if run.is_over() {
                break;
            }
            let due = due.unwrap_or_else(Instant::now);
            let event = sitting.make_move().await?;
            if let Some(showing) = &showing {
                showing.opponent_has(event);
            }
            run.note_move(due.elapsed());
        }
        sitting.finish().await?;
        run.note_game();
        self.games_played += 1;
        // Setting up the next room has a slot of its own.
        self.schedule.as_mut().map(Schedule::take);
        Ok(())
    }
}
