//! One blocking interface to our engine and to any UCI, UCCI or Piskvork engine, which runs as a child process.
//!
//! ```no_run
//! use std::time::Duration;
//!
//! use xiangqi_bridge::{EngineChoice, Thinker};
//! use xiangqi_engine::{Limits, Stop};
//! use xiangqi_rules::{Game, GameKind};
//!
//! let mut thinker = Thinker::start(&EngineChoice::External("fairy-stockfish".parse()?), GameKind::Xiangqi)?;
//! let game = Game::new(GameKind::Xiangqi, None)?;
//! let report = thinker.choose(&game, &Limits::time(Duration::from_millis(100)), &Stop::default(), |_| {})?;
//! println!("{} plays {:?}", thinker.name(), report.map(|report| report.best));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod command;
mod error;
mod external;
mod link;
mod patience;
mod piskvork;
mod process;
mod text;
mod thinker;
mod uci;

pub use command::{CommandError, EngineCommand, EngineOption, Protocol};
pub use error::EngineError;
pub use patience::Patience;
pub use piskvork::{PISKVORK_UNLIMITED, PiskvorkPoint};
pub use thinker::{EngineChoice, Launch, Thinker};
pub use uci::UCCI_MATE;
