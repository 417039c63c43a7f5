//! The stubs generated from `proto/xiangqi.proto`, whose comments are the API reference.

#[allow(missing_docs, clippy::large_enum_variant, reason = "generated code")]
mod generated {
    tonic::include_proto!("xiangqi.v1");
}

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
