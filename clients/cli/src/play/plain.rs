//! `play --plain`: lines in, lines out.

use std::io::{self, BufRead, IsTerminal};
use std::thread;

use tokio::sync::mpsc;
use xiangqi_client::Update;
use xiangqi_proto::event::Kind;

use super::input;
use super::note::Note;
use super::table::{Arrival, Reaction, Table};
use crate::failure::Result;
use crate::output;
use crate::show::{self, board, json, people, words};

pub(super) async fn run(mut table: Table, as_json: bool) -> Result {
    let scripted = !io::stdin().is_terminal();
    let (mut lines, mut next_line) = (read_lines(), None);
    if as_json {
        json::update(&Update::Snapshot(Box::new(table.mirror().room().clone())))?;
    } else {
        output::line(format_args!("Room {}", table.mirror().id()))?;
        output::lines(table.mirror().room().chat.iter().filter_map(people::chat))?;
        draw(&table)?;
    }
    if !scripted {
        output::hint("Type a move, or /help.");
    }
    loop {
        if let Some(line) = next_line.take_if(|line: &mut String| !(scripted && is_early(line, &table))) {
            match table.submit(&line) {
                Reaction::Redraw if !as_json => draw(&table)?,
                Reaction::Nothing | Reaction::Redraw => {}
                Reaction::Help => input::help(table.game().kind()).for_each(output::hint),
                Reaction::Complain(complaint) => output::hint(complaint),
                Reaction::Quit => break,
            }
        }
        tokio::select! {
            // A line is read only once the one before has taken effect, and the news before either.
            biased;
            arrival = table.next() => match arrival? {
                Arrival::Update(update) => tell(&update, &mut table, as_json).await?,
                Arrival::Note(note) => output::hint(note.text()),
                Arrival::Hint(text) if as_json => output::hint(text),
                Arrival::Hint(text) => {
                    draw(&table)?;
                    output::line(text)?;
                }
            },
            line = lines.recv(), if next_line.is_none() && !table.awaits_answer() => match line {
                Some(line) => next_line = Some(line?),
                None => break,
            },
        }
    }
    table.correspondence_advice().into_iter().for_each(output::hint);
    Ok(())
}

/// A script cannot see the board, so its move or hint waits for its turn.
fn is_early(line: &str, table: &Table) -> bool {
    let mirror = table.mirror();
    input::is_for_my_turn(line) && mirror.is_seated() && !mirror.is_my_turn() && !mirror.is_finished()
}

async fn tell(update: &Update, table: &mut Table, as_json: bool) -> Result {
    match table.absorb(update).await? {
        Some(Note::Trouble(text)) => output::hint(text),
        _ if as_json => json::update(update)?,
        Some(Note::Board(text)) => {
            output::line(text)?;
            draw(table)?;
        }
        Some(Note::News(text) | Note::Hint(text) | Note::Chat(_, text)) => {
            output::line(text)?;
            let Update::Event(event) = update else { return Ok(()) };
            match event.kind {
                Some(Kind::GameStarted(_)) => output::line(show::room::status(table.mirror()))?,
                Some(Kind::GameResumed(_)) if table.mirror().first_move_countdown().is_some() => {
                    output::line(show::room::status(table.mirror()))?;
                }
                Some(Kind::GameFinished(_)) => table.review_advice().into_iter().for_each(output::hint),
                _ => {}
            }
        }
        None => {}
    }
    Ok(())
}

fn draw(table: &Table) -> Result {
    let (mirror, game) = (table.mirror(), table.game());
    output::lines(board::text(game, table.look(false)))?;
    let last = game.write_moves(table.notation.into()).pop();
    output::lines(last.map(|last| format!("Last move: {last}")))?;
    for mut seat in mirror.room().seats.clone() {
        if let Some(player) = seat.player.as_mut().filter(|_| table.is_offline()) {
            player.rating = None;
        }
        output::line(show::room::seat_line(mirror, &seat))?;
    }
    // After a deciding move the result is the very next event, and nobody is to move.
    if mirror.is_finished() || game.outcome().is_none() {
        output::line(show::room::status(mirror))?;
    }
    output::lines(show::room::new_ratings(mirror))?;
    output::lines(show::room::warning(mirror).map(|warning| words::warning(&warning.description)))?;
    output::lines(mirror.offer_awaiting_me().map(|offer| format!("{}.", words::offer(offer))))
}

/// A read of standard input cannot be cancelled, so it has a thread that the process does not wait for.
fn read_lines() -> mpsc::Receiver<io::Result<String>> {
    let (sender, receiver) = mpsc::channel(1);
    thread::spawn(move || {
        let lines = io::stdin().lock().split(b'\n');
        lines
            .map(|line| line.map(|bytes| String::from_utf8_lossy(&bytes).into_owned()))
            .try_for_each(|line| sender.blocking_send(line))
    });
    receiver
}
