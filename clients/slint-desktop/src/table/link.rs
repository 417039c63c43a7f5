//! The table's end of the worker thread: commands out, news in.

use std::collections::HashMap;

use tokio::sync::mpsc;
use xiangqi_client::{Command, Session, Update};

use crate::worker::Post;

pub(super) async fn run(mut session: Session, mut commands: mpsc::UnboundedReceiver<Command>, post: Post) {
    let mut unanswered = HashMap::new();
    loop {
        tokio::select! {
                   Some(command) = commands.recv() => {
                       unanswered.insert(session.send(command.clone()), command);
                   }
                   update = session.next() => match update {
                       Ok(Update::Answer { request_id, result }) => {
                           if let (Some(command), Err(refusal)) = (unanswered.remove(&request_id), result) {
                               post.send(move |app| app.at_table(|table| table.refused(&command, refusal)));
                           }
                       }
                       Ok(update) => {
                           let mirror = session.mirror().clone();
                           post.send(|app| {
        app.at_table(|table| table.absorb(update, mirror));
        app.keep_bookmark();
        });
                       }
                       Err(error) => return post.send(|app| app.stream_ended(error)),
                   },
               }
    }
}
