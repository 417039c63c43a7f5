//! The stubs generated from `proto/xiangqi.proto`, whose comments are the API reference.
//!
//! Any release may add fields, enum values, oneof kinds and calls. So build a message with
//! `..Default::default()`, and give each `match` on a generated enum a wildcard arm. A server trait's
//! methods answer `UNIMPLEMENTED` unless they are overridden.
//!
//! ```
//! use xiangqi_proto::MakeMoveRequest;
//!
//! let request = MakeMoveRequest { room_id: "k3x9".into(), r#move: "h2e2".into(), ..Default::default() };
//! assert!(request.request_id.is_empty());
//! ```

mod codec;

#[allow(missing_docs, clippy::large_enum_variant, reason = "generated code")]
mod generated {
    tonic::include_proto!("xiangqi.v1");
}

use std::fmt;
use std::time::Duration;

pub use generated::*;

/// The encoded `FileDescriptorSet` of the API, with its imports and comments.
pub const FILE_DESCRIPTOR_SET: &[u8] = tonic::include_file_descriptor_set!("descriptor");

/// The domain of every `google.rpc.ErrorInfo` that the service sends.
pub const ERROR_DOMAIN: &str = "xiangqi.v1";

const REASON_PREFIX: &str = "ERROR_REASON_";

impl ErrorReason {
    /// The reason as an `ErrorInfo` spells it, such as `HORSE_LEG_BLOCKED`.
    pub fn name(self) -> &'static str {
        self.as_str_name().trim_start_matches(REASON_PREFIX)
    }

    /// The inverse of [`name`](Self::name). `None` for a reason from a later version.
    pub fn from_name(name: &str) -> Option<Self> {
        Self::from_str_name(&format!("{REASON_PREFIX}{name}"))
    }
}

/// As in `10+5, move cap 60s, byoyomi 30s`.
impl fmt::Display for TimeControl {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let seconds = |part: Option<prost_types::Duration>| {
            part.and_then(|part| Duration::try_from(part).ok()).unwrap_or_default().as_secs_f64()
        };
        let minutes = (seconds(self.bank) / 60.0 * 1e4).round() / 1e4;
        let parts = [
            self.bank.or(self.increment).map(|_| format!("{minutes}+{}", seconds(self.increment))),
            self.move_cap.map(|_| format!("move cap {}s", seconds(self.move_cap))),
            self.byoyomi.map(|_| format!("byoyomi {}s", seconds(self.byoyomi))),
        ];
        f.write_str(&parts.into_iter().flatten().collect::<Vec<_>>().join(", "))
    }
}
