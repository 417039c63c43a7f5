//! Streams that notice a dead link and resume by themselves.
//!
//! Each is read by a task of its own, so a busy consumer never stalls the link. `resume` is that task's
//! loop; `play`, `watch` and `lobby` say what each kind of stream does within it.

mod cursor;
mod lobby;
mod play;
mod resume;
mod session;
mod update;
mod watch;

pub use lobby::{Lobby, LobbyUpdate};
pub use resume::Link;
pub use session::Session;
pub use update::Update;
pub use watch::{Watch, WatchOptions};
