//! Xiangqi in UCI and UCCI.

mod request;
mod searcher;
mod voice;

use std::io;

use xiangqi_engine::{Engine, Level};
use xiangqi_rules::{Game, Move};

use self::request::{Request, Setting};
use self::searcher::{Search, Searcher};
use self::voice::{Dialect, Voice};
use super::input::{Line, TOO_LONG};
use crate::failure::Result;

struct Conversation {
    voice: Voice,
    searcher: Searcher,
    level: Level,
    /// Whether UCCI times are in milliseconds rather than seconds.
    milliseconds: bool,
    /// `None` after a position that was refused, so that the one before is not searched in its place.
    game: Option<Game>,
    banned: Vec<Move>,
}

pub(super) fn converse(
    engine: Engine,
    level: Level,
    lines: impl Iterator<Item = io::Result<Line>>,
) -> Result {
    let mut conversation = Conversation {
        voice: Voice(Dialect::Uci),
        searcher: Searcher::start(engine),
        level,
        milliseconds: false,
        game: Some(request::new_game(None)?),
        banned: Vec::new(),
    };
    for line in lines {
        let request = match line? {
            Line::Text(line) => request::read(&line, conversation.milliseconds),
            Line::TooLong => Request::Position(Err(TOO_LONG.to_owned())),
        };
        if let Request::Quit = request {
            conversation.searcher.stop();
            conversation.searcher.finish();
            return conversation.voice.farewell();
        }
        conversation.obey(request);
    }
    conversation.searcher.finish();
    Ok(())
}

impl Conversation {
    fn obey(&mut self, request: Request) {
        let voice = self.voice;
        match request {
            Request::Hello(dialect) => {
                self.voice = Voice(dialect);
                let level = self.level;
                self.say(move |voice| voice.introduce(level));
            }
            Request::IsReady => self.say(Voice::ready),
            Request::NewGame => self.searcher.then(Engine::new_game),
            Request::Set(Setting::Level(level)) => self.level = level,
            Request::Set(Setting::Milliseconds(on)) => self.milliseconds = on,
            Request::Set(Setting::Hash(megabytes)) => self.searcher.resize_table(megabytes),
            Request::Position(game) => {
                self.banned.clear();
                self.game = game.map(|game| *game).map_err(|why| self.complain(why)).ok();
            }
            Request::Ban(moves) => self.banned = moves,
            Request::Go(go) => match (go, self.game.clone()) {
                (Ok(go), Some(game)) => {
                    let mut banned = game.legal_moves();
                    let is_wanted = |legal: &Move| go.only.as_ref().is_none_or(|only| only.contains(legal));
                    if go.only.is_some() && !banned.iter().any(is_wanted) {
                        self.complain("`searchmoves` names no legal move.".to_owned());
                    }
                    banned.retain(|legal| self.banned.contains(legal) || !is_wanted(legal));
                    let (limits, endless) = (go.limits(game.turn()), go.endless);
                    self.searcher.search(Search { game, banned, limits, endless, level: self.level, voice });
                }
                (go, _) => {
                    self.complain(go.err().unwrap_or_else(|| "The last position was refused.".to_owned()));
                    self.searcher.then(move |_| drop(voice.best(None)));
                }
            },
            Request::Stop => self.searcher.stop(),
            Request::Bad(why) => self.complain(why),
            Request::Nothing | Request::Quit => {}
        }
    }

    fn complain(&self, why: String) {
        self.say(move |voice| voice.complain(&why));
    }

    /// Speaks at once during a search, and otherwise in its turn. A reader that has gone is no reason to fail.
    fn say(&self, speech: impl FnOnce(Voice) -> Result + Send + 'static) {
        let voice = self.voice;
        if self.searcher.is_searching() {
            let _ = speech(voice);
        } else {
            self.searcher.then(move |_| drop(speech(voice)));
        }
    }
}
